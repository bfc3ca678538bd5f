//! Sounds in pooled effects.

use bevy::audio::{AudioSinkPlayback, PlaybackMode};
use bevy::prelude::*;

use super::{EffectAppExt, EffectShown, Showing};
use crate::hierarchy::self_and_descendants;

pub(super) fn add(app: &mut App) {
    add_sink::<AudioSink>(app);
    add_sink::<SpatialAudioSink>(app);
    app.add_observer(limit_playback_modes);
}

fn add_sink<Sink: Component + AudioSinkPlayback>(app: &mut App) {
    let is_playing = |sink: &Sink| !sink.empty();
    app.add_observer(stop_sounds::<Sink>)
        .add_effect_playback(is_playing, |mut entity| {
            // Bevy plays a sound that has no sink, so removing the sink restarts it.
            entity.remove::<Sink>();
        });
}

fn stop_sounds<Sink: Component + AudioSinkPlayback>(
    released: On<Remove, Showing>,
    sinks: Query<&Sink>,
    children: Query<&Children>,
) {
    for sink in sinks.iter_many(self_and_descendants(released.entity, &children)) {
        sink.stop();
    }
}

/// Makes an effect's sounds play once. A sound that despawned or removed itself would be missing
/// the next time. A loop would never end, except in a flight effect, which ends with its
/// projectile.
fn limit_playback_modes(
    shown: On<EffectShown>,
    effects: Query<&Showing>,
    mut sounds: Query<&mut PlaybackSettings>,
    children: Query<&Children>,
) {
    let may_loop = effects.get(shown.entity).is_ok_and(Showing::is_flight);
    let mut sounds = sounds.iter_many_mut(self_and_descendants(shown.entity, &children));
    while let Some(mut sound) = sounds.fetch_next() {
        let keeps_looping = may_loop && matches!(sound.mode, PlaybackMode::Loop);
        if !keeps_looping {
            sound.mode = PlaybackMode::Once;
        }
    }
}
