//! A timer that keeps an effect showing.

use std::time::Duration;

use bevy::prelude::*;

use super::{EffectAppExt, ShowSystems};

pub(super) fn add(app: &mut App) {
    let is_playing = |timer: &EffectTimer| !timer.is_finished();
    app.add_systems(PostUpdate, tick_timers.in_set(ShowSystems::Advance))
        .add_effect_playback(is_playing, |mut entity| {
            entity
                .entry::<EffectTimer>()
                .and_modify(|mut timer| timer.reset());
        });
}

/// Keeps a pooled effect showing for a set time.
///
/// Put it on the effect or a descendant. The plugin ticks it, and resets it each time the effect is
/// shown. Read its [`fraction`](Timer::fraction) to fade the effect out.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct EffectTimer(Timer);

impl EffectTimer {
    /// Makes a timer that runs for this many seconds.
    pub fn new(seconds: f32) -> Self {
        let duration = Duration::try_from_secs_f32(seconds.max(0.0)).unwrap_or(Duration::MAX);
        Self(Timer::new(duration, TimerMode::Once))
    }
}

fn tick_timers(mut timers: Query<&mut EffectTimer>, time: Res<Time>) {
    for mut timer in &mut timers {
        if !timer.is_finished() {
            timer.tick(time.delta());
        }
    }
}
