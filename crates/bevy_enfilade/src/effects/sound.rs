//! Sounds in pooled effects.

use bevy::audio::{AudioSinkPlayback, PlaybackMode};
use bevy::prelude::*;

use super::playback::family;
use super::{EffectAppExt, EffectShown, Showing};

pub(super) fn add(app: &mut App) {
    add_sink::<AudioSink>(app);
    add_sink::<SpatialAudioSink>(app);
    app.add_observer(play_once);
}

fn add_sink<Sink: Component + AudioSinkPlayback>(app: &mut App) {
    let silence = |hidden: On<Remove, Showing>, sinks: Query<&Sink>, tree: Query<&Children>| {
        sinks
            .iter_many(family(hidden.entity, &tree))
            .for_each(Sink::stop);
    };
    // Bevy plays a sound that has no sink, so taking that away starts it again.
    app.add_effect_playback(
        |sink: &Sink| !sink.empty(),
        |mut part| _ = part.remove::<Sink>(),
    )
    .add_observer(silence);
}

/// A sound that despawned or removed itself would be gone for the next showing, and only a flight can end a loop.
fn play_once(
    shown: On<EffectShown>,
    effects: Query<&Showing>,
    mut sounds: Query<&mut PlaybackSettings>,
    tree: Query<&Children>,
) {
    let may_loop = effects.get(shown.entity).is_ok_and(Showing::is_flight);
    let mut sounds = sounds.iter_many_mut(family(shown.entity, &tree));
    while let Some(mut sound) = sounds.fetch_next() {
        if !(may_loop && matches!(sound.mode, PlaybackMode::Loop)) {
            sound.mode = PlaybackMode::Once;
        }
    }
}
