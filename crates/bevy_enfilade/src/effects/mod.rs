//! Pooled effects, and the timers and animations that play in them.

#[cfg(feature = "2d")]
mod animation;
mod playback;
mod pool;
mod showing;
#[cfg(feature = "audio")]
mod sound;
mod timer;

#[cfg(feature = "2d")]
pub use animation::{Clip, SpriteAnimation};
use bevy::prelude::*;
pub use playback::EffectAppExt;
pub use pool::EffectPools;
pub use showing::{EffectShown, Showing};
pub use timer::EffectTimer;

use crate::EnfiladeSystems;

/// The parts of [`EnfiladeSystems::Show`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShowSystems {
    /// Fills each arena's view.
    Fill,
    /// Advances timers and animations.
    Advance,
    /// Finds out which effects are still playing.
    CheckPlayback,
    /// Moves, releases and shows pooled effects.
    Pool,
    /// Sets sprites to their animations' frames.
    Apply,
}

pub(crate) fn plugin(app: &mut App) {
    use ShowSystems::{Advance, Apply, CheckPlayback, Fill, Pool};
    let sets = (Fill, Advance, CheckPlayback, Pool, Apply).chain();
    let pooling = (
        showing::release_orphans,
        showing::update_effects::<2>,
        showing::update_effects::<3>,
        showing::start_effects::<2>,
        showing::start_effects::<3>,
    );
    app.init_resource::<EffectPools>()
        .configure_sets(PostUpdate, sets.in_set(EnfiladeSystems::Show))
        .add_systems(PostUpdate, pooling.chain().in_set(Pool));
    timer::add(app);
    #[cfg(feature = "2d")]
    animation::add(app);
    #[cfg(feature = "audio")]
    sound::add(app);
}
