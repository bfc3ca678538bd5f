//! Pooled effects, and the timers and animations that play in them.

#[cfg(feature = "2d")]
mod animation;
mod playback;
mod pool;
#[cfg(feature = "audio")]
mod sound;

#[cfg(feature = "2d")]
pub use animation::{Clip, SpriteAnimation};
use bevy::prelude::*;
pub use playback::{EffectAppExt, EffectTimer};
pub use pool::{EffectPools, EffectShown, Showing};

use crate::EnfiladeSystems;

/// The parts of [`EnfiladeSystems::Show`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ShowSystems {
    Fill,
    Advance,
    Listen,
    Pool,
    Apply,
}

pub(crate) fn plugin(app: &mut App) {
    use ShowSystems::{Advance, Apply, Fill, Listen, Pool};
    let pooling = (
        pool::forget_lost_views,
        pool::follow::<2>,
        pool::follow::<3>,
        pool::show::<2>,
        pool::show::<3>,
    );
    app.init_resource::<EffectPools>()
        .configure_sets(
            PostUpdate,
            (Fill, Advance, Listen, Pool, Apply)
                .chain()
                .in_set(EnfiladeSystems::Show),
        )
        .add_systems(
            PostUpdate,
            (
                playback::tick_timers.in_set(Advance),
                pooling.chain().in_set(Pool),
            ),
        )
        .add_effect_playback(
            |timer: &EffectTimer| !timer.is_finished(),
            |mut part| {
                part.entry::<EffectTimer>()
                    .and_modify(|mut timer| timer.reset());
            },
        );
    #[cfg(feature = "2d")]
    app.add_systems(
        PostUpdate,
        (
            (animation::advance, animation::follow_towers)
                .chain()
                .in_set(Advance),
            animation::apply.in_set(Apply),
        ),
    )
    .add_effect_playback(SpriteAnimation::is_playing, |mut part| {
        part.entry::<SpriteAnimation>()
            .and_modify(|mut animation| animation.restart());
    });
    #[cfg(feature = "audio")]
    sound::add(app);
}
