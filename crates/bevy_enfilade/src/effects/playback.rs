//! What plays in an effect, and so keeps it showing.

use std::time::Duration;

use bevy::prelude::*;

use super::{EffectShown, ShowSystems, Showing};
use crate::poses::MOST_RELATIVES;

/// Keeps a pooled effect showing for a time. Its [`fraction`](Timer::fraction) suits a fade.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct EffectTimer(Timer);

impl EffectTimer {
    /// A timer of this many seconds.
    pub fn new(seconds: f32) -> Self {
        Self(Timer::new(
            Duration::try_from_secs_f32(seconds.max(0.0)).unwrap_or(Duration::MAX),
            TimerMode::Once,
        ))
    }
}

pub(super) fn tick_timers(mut timers: Query<&mut EffectTimer>, time: Res<Time>) {
    for mut timer in timers.iter_mut().filter(|timer| !timer.is_finished()) {
        timer.tick(time.delta());
    }
}

/// Teaches the effect pools about other things that play.
pub trait EffectAppExt {
    /// An effect with a `C` on it or on a descendant is put back only once `is_playing` is false, and `restart` is
    /// called on that entity each time it is shown.
    fn add_effect_playback<C: Component>(
        &mut self,
        is_playing: fn(&C) -> bool,
        restart: fn(EntityCommands),
    ) -> &mut Self;
}

impl EffectAppExt for App {
    fn add_effect_playback<C: Component>(
        &mut self,
        is_playing: fn(&C) -> bool,
        restart: fn(EntityCommands),
    ) -> &mut Self {
        let listen = move |mut effects: Query<(Entity, &mut Showing)>,
                           parts: Query<&C>,
                           tree: Query<&Children>| {
            for (effect, mut showing) in &mut effects {
                parts
                    .iter_many(family(effect, &tree))
                    .for_each(|part| showing.hear(is_playing(part)));
            }
        };
        let rewind = move |shown: On<EffectShown>,
                           parts: Query<Entity, With<C>>,
                           tree: Query<&Children>,
                           mut commands: Commands| {
            for part in parts.iter_many(family(shown.entity, &tree)) {
                // Another observer may despawn it first.
                commands.queue(move |world: &mut World| {
                    _ = world.commands().get_entity(part).map(restart)
                });
            }
        };
        self.add_systems(PostUpdate, listen.in_set(ShowSystems::Listen))
            .add_observer(rewind)
    }
}

/// An entity and its descendants.
pub(crate) fn family(entity: Entity, tree: &Query<&Children>) -> impl Iterator<Item = Entity> {
    std::iter::once(entity)
        .chain(tree.iter_descendants(entity))
        .take(MOST_RELATIVES)
}
