//! Flip-book animations for sprites.

use std::ops::Range;

use bevy::prelude::*;
use enfilade::{Tag, TowerState};

use super::{EffectAppExt, ShowSystems};
use crate::hierarchy::self_and_descendants;
use crate::{GunStatus, Tower};

pub(super) fn add(app: &mut App) {
    let advancing = (advance, follow_towers).chain();
    app.add_systems(PostUpdate, advancing.in_set(ShowSystems::Advance))
        .add_systems(PostUpdate, set_sprite_frames.in_set(ShowSystems::Apply))
        .add_effect_playback(SpriteAnimation::is_playing, |mut entity| {
            entity
                .entry::<SpriteAnimation>()
                .and_modify(|mut animation| animation.restart());
        });
}

/// One clip of a [`SpriteAnimation`]: a range of cells in the sprite's texture atlas.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    frames: Range<usize>,
    rate: f32,
    loops: bool,
}

impl Clip {
    /// Makes a clip that plays at `rate` frames a second, and then stays on its last frame.
    pub fn once(frames: Range<usize>, rate: f32) -> Self {
        Self {
            frames,
            rate,
            loops: false,
        }
    }

    /// Makes a clip that repeats, at `rate` frames a second.
    pub fn looping(frames: Range<usize>, rate: f32) -> Self {
        Self {
            frames,
            rate,
            loops: true,
        }
    }
}

/// Animates the `Sprite` on this entity with named [`Clip`]s. It starts with the first clip.
///
/// On a [`Tower`] or a descendant of one, it plays a clip for each of the tower's states.
#[derive(Component, Clone, Debug, Default)]
pub struct SpriteAnimation {
    clips: Vec<(Tag, Clip)>,
    current: usize,
    /// How far into the current clip it is, in frames.
    played: f32,
    tower: Option<TowerState>,
}

impl SpriteAnimation {
    /// Adds a clip under a name.
    #[must_use]
    pub fn with(mut self, name: impl Into<Tag>, clip: Clip) -> Self {
        self.clips.push((name.into(), clip));
        self
    }

    /// Plays the named clip from its start. Does nothing if there is no such clip.
    pub fn play(&mut self, name: impl Into<Tag>) {
        let name = name.into();
        if let Some(index) = self.clips.iter().position(|&(other, _)| other == name) {
            self.current = index;
            self.played = 0.0;
        }
    }

    /// Plays the clip for a tower's state, if the state has changed since the last call.
    ///
    /// With no `clip`, it plays the one named after the state: `idle`, `deploy`, `firing`, `stow`
    /// or `dead`. The plugin calls this for towers in an arena.
    pub fn show_tower(&mut self, state: TowerState, clip: Option<Tag>) {
        let name = match state {
            TowerState::Idle => "idle",
            TowerState::Deploy => "deploy",
            TowerState::Firing => "firing",
            TowerState::Stow => "stow",
            TowerState::Dead => "dead",
        };
        if self.tower != Some(state) {
            self.tower = Some(state);
            self.play(clip.unwrap_or_else(|| name.into()));
        }
    }

    /// Returns whether the current clip has yet to end. It is false for a looping clip, so that a
    /// loop does not keep an effect showing for ever.
    pub fn is_playing(&self) -> bool {
        self.clip()
            .is_some_and(|clip| !clip.loops && self.played < clip.frames.len() as f32)
    }

    fn restart(&mut self) {
        self.current = 0;
        self.played = 0.0;
    }

    /// Returns the current clip, unless it has no frames.
    fn clip(&self) -> Option<&Clip> {
        let (_, clip) = self.clips.get(self.current)?;
        (!clip.frames.is_empty()).then_some(clip)
    }
}

fn advance(mut animations: Query<&mut SpriteAnimation>, time: Res<Time>) {
    for mut animation in &mut animations {
        let Some(clip) = animation.clip() else {
            continue;
        };
        let played = animation.played + clip.rate * time.delta_secs();
        let length = clip.frames.len() as f32;
        animation.played = if clip.loops {
            played % length
        } else {
            played.min(length)
        };
    }
}

fn set_sprite_frames(mut sprites: Query<(&SpriteAnimation, &mut Sprite)>) {
    for (animation, mut sprite) in &mut sprites {
        let Some(Clip { frames, .. }) = animation.clip() else {
            continue;
        };
        let frame = frames.start + (animation.played as usize).min(frames.len() - 1);
        // Reading first keeps an unchanged sprite from triggering change detection.
        let shown = sprite.texture_atlas.as_ref().map(|atlas| atlas.index);
        if shown.is_some_and(|shown| shown != frame)
            && let Some(atlas) = &mut sprite.texture_atlas
        {
            atlas.index = frame;
        }
    }
}

fn follow_towers(
    towers: Query<(Entity, &Tower, &GunStatus), Changed<GunStatus>>,
    mut animations: Query<&mut SpriteAnimation>,
    children: Query<&Children>,
) {
    for (entity, tower, status) in &towers {
        let Some(state) = status.tower else { continue };
        let named = match state {
            TowerState::Idle => tower.animations.idle,
            TowerState::Deploy => tower.animations.deploy,
            TowerState::Firing => tower.animations.firing,
            TowerState::Stow => tower.animations.stow,
            TowerState::Dead => tower.animations.dead,
        };
        let mut animations = animations.iter_many_mut(self_and_descendants(entity, &children));
        while let Some(mut animation) = animations.fetch_next() {
            animation.show_tower(state, named.clip);
        }
    }
}
