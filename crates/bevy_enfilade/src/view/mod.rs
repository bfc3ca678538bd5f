//! Views: what to draw of a world, whether the plugin or the game owns that world.

mod effect_queue;
mod looks;
mod sprite_files;
mod tracers;

use bevy::asset::AssetPath;
use bevy::prelude::*;
pub(crate) use effect_queue::{EffectEnd, EffectQueue, EffectRequest};
use enfilade::{DrawData, Effect, EffectStage, Event, EventKind, GunHandle, Tag, Vector};
pub use looks::Looks;
pub(crate) use looks::{BEAM_SHAPE, BeamLook, Drawable, SHAPES};
pub(crate) use tracers::LineKind;
use tracers::Tracers;

use crate::math::facing;
use crate::{EnfiladeSystems, VectorExt};

pub(crate) fn plugin(app: &mut App) {
    let loading = (
        looks::load_look_assets::<2>,
        looks::load_look_assets::<3>,
        sprite_files::prepare_images,
    )
        .chain();
    app.init_resource::<Looks>()
        .add_systems(PostUpdate, loading.after(EnfiladeSystems::Show));
}

/// Draws a world: its projectiles, beams, tracers and effects.
///
/// Projectiles take one instanced draw call for each look. Everything follows this entity's
/// `Transform`, `Visibility` and `RenderLayers`.
///
/// Every [`Arena`](crate::Arena) has a view, which the plugin updates. You need this type only to
/// draw a world that you step yourself, as in a rollback game. Call [`play`](Self::play) after each
/// step, and [`fill`](Self::fill) in each frame:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// #[derive(Component)]
/// struct Field(bevy_enfilade::enfilade::World2);
///
/// fn step(mut fields: Query<(&mut Field, &mut View2d)>) {
///     for (mut field, mut view) in &mut fields {
///         field.0.step();
///         view.play(field.0.events());
///     }
/// }
///
/// fn draw(mut fields: Query<(&Field, &mut View2d)>, time: Res<Time<Fixed>>) {
///     for (field, mut view) in &mut fields {
///         view.fill(&field.0, time.overstep_fraction());
///     }
/// }
/// ```
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct View<const N: usize> {
    pub(crate) data: DrawData<N>,
    pub(crate) tracers: Tracers,
    pub(crate) effects: EffectQueue,
    /// The file that the paths of looks' sprites are relative to.
    pub(crate) arsenal_path: Option<AssetPath<'static>>,
}

/// A 2D [`View`].
pub type View2d = View<2>;
/// A 3D [`View`].
pub type View3d = View<3>;

impl<const N: usize> View<N> {
    /// Copies what there is to draw from a world. `fraction` is how far through the world's last
    /// tick to draw it, from 0 to 1.
    pub fn fill(&mut self, world: &enfilade::World<N>, fraction: f32) {
        // Unlike `clamp`, this turns a NaN into 1.
        let fraction = if fraction < 1.0 {
            fraction.max(0.0)
        } else {
            1.0
        };
        world.write_instances_at(fraction, &mut self.data);
        self.tracers.fill(world, fraction, &mut self.data);
        self.effects.follow_flights(world, fraction);
    }

    /// Starts and stops effects and tracers from a step's events.
    ///
    /// It skips events that it has been given before, so ticks that a rollback runs again show
    /// nothing twice.
    pub fn play(&mut self, events: &[Event<N>]) {
        for event in events {
            match event.kind {
                EventKind::EffectStarted(effect) => {
                    let pose = facing(self.drawn_position(&effect), effect.normal);
                    self.effects.start(event, &effect, pose);
                }
                EventKind::EffectStopped(effect) => self.effects.stop(&effect),
                _ => self.tracers.read_event(event),
            }
        }
        if let Some(last) = events.last() {
            self.effects.finish_step(last.tick);
            self.tracers.finish_step(last.tick);
        }
    }

    /// A muzzle effect is drawn at its gun's visual muzzle, if that has one.
    fn drawn_position(&self, effect: &Effect<N>) -> Vec3 {
        if effect.stage == EffectStage::Muzzle
            && let Some(gun) = effect.projectile.gun
            && let Some(muzzle) = self.tracers.muzzle_position(gun)
        {
            return muzzle;
        }
        effect.position.to_vec3()
    }

    /// Shows a pooled effect that no event asked for, such as an enemy's explosion. `position` is
    /// in the world's coordinates. The effect lasts until everything that plays in it has finished.
    pub fn show_effect(&mut self, name: impl Into<Tag>, position: Vec3) {
        self.effects.requests.push(EffectRequest {
            name: name.into(),
            pose: facing(position, Vector::<N>::X),
            end: EffectEnd::Playback,
        });
    }

    /// Sets or clears a gun's visual muzzle. In an arena, use
    /// [`VisualMuzzle`](crate::VisualMuzzle).
    ///
    /// `muzzle` is a position in the world's coordinates, and the distance over which shots blend
    /// from there onto their true paths. The gun's beam and muzzle effect start there too. Only the
    /// drawing changes.
    pub fn set_muzzle(&mut self, gun: GunHandle, muzzle: Option<(Vec3, f32)>) {
        let Some((position, blend_distance)) = muzzle else {
            self.tracers.remove_muzzle(gun);
            return;
        };
        // Blending needs each instance's handle and age.
        if !self.tracers.has_muzzles() {
            self.data = DrawData::with_details();
        }
        self.tracers.set_muzzle(gun, position, blend_distance);
    }

    /// Forgets the world that it was drawing, and ends its effects. Call it for a new round.
    pub fn clear(&mut self) {
        *self = Self {
            effects: self.effects.cleared(),
            arsenal_path: self.arsenal_path.take(),
            ..default()
        };
    }

    /// Returns the instances and batches of the last [`fill`](Self::fill).
    pub fn draw_data(&self) -> &DrawData<N> {
        &self.data
    }
}
