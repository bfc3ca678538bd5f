//! Lets components that play, such as timers and sounds, decide when a pooled effect ends.

use bevy::prelude::*;

use super::{EffectShown, ShowSystems, Showing};
use crate::hierarchy::self_and_descendants;

/// Adds [`add_effect_playback`](Self::add_effect_playback) to `App`.
pub trait EffectAppExt {
    /// Makes pooled effects wait for a component of yours, such as a particle system.
    ///
    /// An effect with a `C` on it or on a descendant stays visible while `is_playing` is true. Each
    /// time the effect is shown, `restart` is called on the entity that has the `C`.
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
        let check_playback = move |mut effects: Query<(Entity, &mut Showing)>,
                                   players: Query<&C>,
                                   children: Query<&Children>| {
            for (effect, mut showing) in &mut effects {
                for player in players.iter_many(self_and_descendants(effect, &children)) {
                    showing.note_playback(is_playing(player));
                }
            }
        };
        let restart_players = move |shown: On<EffectShown>,
                                    players: Query<Entity, With<C>>,
                                    children: Query<&Children>,
                                    mut commands: Commands| {
            for player in players.iter_many(self_and_descendants(shown.entity, &children)) {
                commands.queue(move |world: &mut World| {
                    // Another observer may have despawned it.
                    if let Ok(player) = world.commands().get_entity(player) {
                        restart(player);
                    }
                });
            }
        };
        self.add_systems(
            PostUpdate,
            check_playback.in_set(ShowSystems::CheckPlayback),
        )
        .add_observer(restart_players)
    }
}
