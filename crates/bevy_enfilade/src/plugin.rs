//! The plugin, and the order of its systems.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::input::InputSystems;
use bevy::prelude::*;

/// Adds Enfilade to an app, for 2D and 3D alike.
#[derive(Clone, Debug)]
pub struct EnfiladePlugin {
    schedule: InternedScheduleLabel,
}

impl EnfiladePlugin {
    /// Steps in this schedule, in place of `FixedUpdate`.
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

/// The plugin's systems, to order yours against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnfiladeSystems {
    /// In `PreUpdate`: reads the mouse, sticks and poses into each [`PointerRay`](crate::PointerRay).
    Point,
    /// In the plugin's schedule: takes components and transforms to the arenas. Move things before it.
    Sync,
    /// Next: runs the ticks that are due.
    Step,
    /// Next: writes components back, sends messages and triggers observers. Read them after it.
    Report,
    /// In `PostUpdate`, before transforms propagate: fills views, and shows effects and animations.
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
        crate::avian::flat::add(app, self.schedule);
        #[cfg(feature = "avian3d")]
        crate::avian::solid::add(app, self.schedule);
        #[cfg(feature = "view")]
        app.add_plugins((crate::view::plugin, crate::effects::plugin));
    }

    /// Takes what it needs of Bevy's own plugins, which may have been added after it.
    fn finish(&self, app: &mut App) {
        crate::asset::add(app);
        #[cfg(feature = "view")]
        crate::render::add(app);
    }
}
