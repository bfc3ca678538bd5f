//! Flip-book animations for sprites.

use std::ops::Range;

use bevy::prelude::*;
use enfilade::{Animations, Tag, TowerState};

use super::playback::family;
use crate::{GunStatus, Tower};

/// A run of cells in a sprite's texture atlas.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    frames: Range<usize>,
    rate: f32,
    loops: bool,
}

impl Clip {
    /// Plays at this many frames a second, and stays on its last.
    pub fn once(frames: Range<usize>, rate: f32) -> Self {
        Self {
            frames,
            rate,
            loops: false,
        }
    }

    /// Plays at this many frames a second, over and over.
    pub fn looping(frames: Range<usize>, rate: f32) -> Self {
        Self {
            frames,
            rate,
            loops: true,
        }
    }
}

/// Named clips for the `Sprite` on this entity. It starts on the first. On a [`Tower`] or a descendant
/// of one, it follows the tower's states.
#[derive(Component, Clone, Debug, Default)]
pub struct SpriteAnimation {
    clips: Vec<(Tag, Clip)>,
    current: usize,
    /// How far into the current clip it is, in frames.
    played: f32,
    tower: Option<TowerState>,
}

impl SpriteAnimation {
    /// Adds a clip.
    #[must_use]
    pub fn with(mut self, name: impl Into<Tag>, clip: Clip) -> Self {
        self.clips.push((name.into(), clip));
        self
    }

    /// Plays a clip from its start, if it has one of that name.
    pub fn play(&mut self, name: impl Into<Tag>) {
        let name = name.into();
        if let Some(index) = self.clips.iter().position(|&(other, _)| other == name) {
            (self.current, self.played) = (index, 0.0);
        }
    }

    /// If a tower's state is not the one last given, plays `clip`, or else the clip that is named after the state:
    /// `idle`, `deploy`, `firing`, `stow` or `dead`.
    pub fn show_tower(&mut self, state: TowerState, clip: Option<Tag>) {
        let name = match state {
            TowerState::Idle => "idle",
            TowerState::Deploy => "deploy",
            TowerState::Firing => "firing",
            TowerState::Stow => "stow",
            TowerState::Dead => "dead",
        };
        if self.tower.replace(state) != Some(state) {
            self.play(clip.unwrap_or_else(|| name.into()));
        }
    }

    /// Whether its clip is one that ends, and has yet to.
    pub fn is_playing(&self) -> bool {
        self.clip()
            .is_some_and(|clip| !clip.loops && self.played < clip.frames.len() as f32)
    }

    pub(super) fn restart(&mut self) {
        (self.current, self.played) = (0, 0.0);
    }

    fn clip(&self) -> Option<&Clip> {
        self.clips
            .get(self.current)
            .map(|(_, clip)| clip)
            .filter(|clip| !clip.frames.is_empty())
    }
}

pub(super) fn advance(mut animations: Query<&mut SpriteAnimation>, time: Res<Time>) {
    for mut animation in &mut animations {
        let Some(clip) = animation.clip() else {
            continue;
        };
        let (played, length) = (
            animation.played + clip.rate * time.delta_secs(),
            clip.frames.len() as f32,
        );
        animation.played = if clip.loops {
            played % length
        } else {
            played.min(length)
        };
    }
}

pub(super) fn apply(mut sprites: Query<(&SpriteAnimation, &mut Sprite)>) {
    for (animation, mut sprite) in &mut sprites {
        let Some(Clip { frames, .. }) = animation.clip() else {
            continue;
        };
        let frame = frames.start + (animation.played as usize).min(frames.len() - 1);
        if sprite
            .texture_atlas
            .as_ref()
            .is_some_and(|atlas| atlas.index != frame)
            && let Some(atlas) = &mut sprite.texture_atlas
        {
            atlas.index = frame;
        }
    }
}

pub(super) fn follow_towers(
    towers: Query<(Entity, &Tower, &GunStatus), Changed<GunStatus>>,
    mut animations: Query<&mut SpriteAnimation>,
    tree: Query<&Children>,
) {
    for (entity, tower, status) in &towers {
        let (
            Some(state),
            Animations {
                idle,
                deploy,
                firing,
                stow,
                dead,
            },
        ) = (status.tower, tower.animations)
        else {
            continue;
        };
        let mut animations = animations.iter_many_mut(family(entity, &tree));
        while let Some(mut animation) = animations.fetch_next() {
            animation.show_tower(
                state,
                [idle, deploy, firing, stow, dead][state as usize].clip,
            );
        }
    }
}
