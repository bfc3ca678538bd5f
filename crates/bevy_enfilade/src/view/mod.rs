//! Views: what is to be shown of a world, whoever owns that.

mod cues;
mod looks;
mod sprite_files;
mod tracers;

use bevy::asset::AssetPath;
use bevy::prelude::*;
pub(crate) use cues::{Cue, Cues, Ending};
use enfilade::{DrawData, Event, EventKind, GunHandle, Tag, Vector};
pub use looks::Looks;
pub(crate) use looks::{Form, SHAPES};
use tracers::Tracers;

use crate::math::facing;
use crate::{EnfiladeSystems, VectorExt};

pub(crate) fn plugin(app: &mut App) {
    let loading = (
        looks::load_named::<2>,
        looks::load_named::<3>,
        sprite_files::make_drawable,
    )
        .chain();
    app.init_resource::<Looks>()
        .add_systems(PostUpdate, loading.after(EnfiladeSystems::Show));
}

/// Shows a world: its projectiles, with one instanced draw call for each look, and its beams and effects. All follow
/// this entity's `Transform`, `Visibility` and `RenderLayers`.
///
/// An [`Arena`](crate::Arena) has one, and keeps it filled. For a world of your own, call [`play`](Self::play)
/// after each step and [`fill`](Self::fill) each frame.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct View<const N: usize> {
    pub(crate) data: DrawData<N>,
    pub(crate) tracers: Tracers,
    pub(crate) cues: Cues,
    /// The file that sprites' paths count from.
    pub(crate) source: Option<AssetPath<'static>>,
}

/// A 2D [`View`].
pub type View2d = View<2>;
/// A 3D [`View`].
pub type View3d = View<3>;

impl<const N: usize> View<N> {
    /// Takes what there is to draw, at a share from 0 to 1 of the way through the world's last tick.
    pub fn fill(&mut self, world: &enfilade::World<N>, share: f32) {
        let share = if share < 1.0 { share.max(0.0) } else { 1.0 };
        world.write_instances_at(share, &mut self.data);
        self.tracers.fill(world, share, &mut self.data);
        self.cues.follow_flights(world, share);
    }

    /// Takes a step's events, to start and stop effects and tracers. Those that an earlier call gave are passed over,
    /// so the ticks that a rollback runs again show nothing twice.
    pub fn play(&mut self, events: &[Event<N>]) {
        for event in events {
            match event.kind {
                EventKind::EffectStarted(effect) => {
                    let is_muzzle = effect.stage == enfilade::EffectStage::Muzzle;
                    let muzzle = effect
                        .projectile
                        .gun
                        .filter(|_| is_muzzle)
                        .and_then(|gun| self.tracers.muzzle(gun));
                    self.cues.start(
                        event,
                        &effect,
                        facing(muzzle.unwrap_or(effect.position.to_vec3()), effect.normal),
                    );
                }
                EventKind::EffectStopped(effect) => self.cues.stop(&effect),
                _ => self.tracers.note(event),
            }
        }
        self.cues.finish_step(events.last().map(|event| event.tick));
        self.tracers
            .finish_step(events.last().map(|event| event.tick));
    }

    /// Shows a pooled effect at a point in the world, for a moment of the game's own.
    pub fn show_effect(&mut self, name: impl Into<Tag>, position: Vec3) {
        let pose = facing(position, Vector::<N>::X);
        self.cues.queue.push(Cue {
            name: name.into(),
            pose,
            ending: Ending::ByItself,
        });
    }

    /// Says where in the world a gun's muzzle appears to be, and the distance over which its shots blend from there
    /// onto their true paths. Its beam and muzzle effect start there too. Only the drawing changes.
    pub fn set_muzzle(&mut self, gun: GunHandle, muzzle: Option<(Vec3, f32)>) {
        if muzzle.is_some() && !self.tracers.has_muzzles() {
            self.data = DrawData::with_details();
        }
        self.tracers.set_muzzle(gun, muzzle);
    }

    /// Forgets the world that it was showing and puts back its effects, as for a new round.
    pub fn clear(&mut self) {
        *self = Self {
            cues: self.cues.cleared(),
            source: self.source.take(),
            ..default()
        };
    }

    /// What it draws.
    pub fn draw_data(&self) -> &DrawData<N> {
        &self.data
    }
}
