//! The plugin, and the order of its systems.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::input::InputSystems;
use bevy::prelude::*;

/// Adds Enfilade to an app. The one plugin serves both 2D and 3D.
///
/// By default it steps every [`Arena`](crate::Arena) in `FixedUpdate`. Order your own systems
/// against [`EnfiladeSystems`].
#[derive(Clone, Debug)]
pub struct EnfiladePlugin {
    schedule: InternedScheduleLabel,
}

impl EnfiladePlugin {
    /// Makes a plugin that steps the arenas in `schedule` instead of `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for EnfiladePlugin {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

/// The plugin's system sets, in the order in which they run.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// # fn move_player() {}
/// # fn read_hits() {}
/// App::new()
///     .add_systems(FixedUpdate, move_player.before(EnfiladeSystems::Sync))
///     .add_systems(FixedUpdate, read_hits.after(EnfiladeSystems::Report));
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnfiladeSystems {
    /// Updates each [`PointerRay`](crate::PointerRay) from its device. Runs in `PreUpdate`.
    Point,
    /// Copies components and transforms into the arenas. Runs in the plugin's schedule. Move your
    /// entities before it.
    Sync,
    /// Runs the ticks that are due. Runs in the plugin's schedule.
    Step,
    /// Writes [`Health`](crate::Health) and [`GunStatus`](crate::GunStatus), sends messages and
    /// triggers observers. Runs in the plugin's schedule. Read the results after it.
    Report,
    /// Updates what is drawn: views, turret parts, effects and animations. Runs in `PostUpdate`,
    /// before transforms propagate.
    Show,
}

impl Plugin for EnfiladePlugin {
    fn build(&self, app: &mut App) {
        use EnfiladeSystems::{Point, Report, Show, Step, Sync};
        app.configure_sets(PreUpdate, Point.after(InputSystems))
            .configure_sets(self.schedule, (Sync, Step, Report).chain())
            .configure_sets(
                PostUpdate,
                Show.after(Report).before(TransformSystems::Propagate),
            )
            .add_plugins((
                crate::pointer::plugin,
                crate::messages::plugin,
                crate::reflect::plugin,
            ));
        crate::asset::add(app);
        crate::arena::add::<2>(app, self.schedule);
        crate::arena::add::<3>(app, self.schedule);
        #[cfg(feature = "avian2d")]
        crate::avian::dim2::add(app, self.schedule);
        #[cfg(feature = "avian3d")]
        crate::avian::dim3::add(app, self.schedule);
        #[cfg(feature = "view")]
        app.add_plugins((crate::view::plugin, crate::effects::plugin));
    }

    /// Bevy's asset and render plugins may have been added after this one, so look for them now.
    fn finish(&self, app: &mut App) {
        crate::asset::add(app);
        #[cfg(feature = "view")]
        crate::render::add(app);
    }
}
