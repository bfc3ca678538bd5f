//! Force fields, which act on physical projectiles.

use serde::{Deserialize, Serialize};

use super::Falloff;
use crate::check::{self, Faults};
use crate::geometry::Bounds;
use crate::math::{Flush, Rotation, Vector};
use crate::tag::{ProjectileId, Tag};

/// A force field. It acts on a physical projectile for as long as that is inside it, whatever the
/// tick rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Force<const N: usize> {
    /// The same force throughout a box, or everywhere.
    Uniform {
        /// The force on each projectile.
        force: Vector<N>,
        /// The box in which it acts; by default everywhere.
        bounds: Option<Bounds<N>>,
    },
    /// A push from a point, and a swirl around it.
    Radial {
        /// Its centre.
        position: Vector<N>,
        /// The distance from the centre within which it acts.
        radius: f32,
        /// The force away from the centre. A negative one attracts.
        #[serde(default)]
        push: f32,
        /// The force around the centre: anticlockwise in 2D, and about +y in 3D.
        #[serde(default)]
        swirl: f32,
        /// How both forces weaken toward the radius.
        #[serde(default)]
        falloff: Falloff,
    },
    /// A [`ForceField`] of yours. It is sampled in the middle of each projectile's flight through a
    /// tick, so it should change little over that distance.
    Custom {
        /// The name that it was registered under.
        name: Tag,
        /// Bytes that are passed to it on each call, and saved with the world.
        #[serde(default)]
        state: Vec<u8>,
    },
}

/// The projectile for which a [`ForceField`] is asked for a force.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<const N: usize> {
    /// The projectile's definition.
    pub projectile: ProjectileId,
    /// Its position.
    pub position: Vector<N>,
    /// Its velocity, in units per second.
    pub velocity: Vector<N>,
    /// Its mass.
    pub mass: f32,
    /// The world's time, in seconds.
    pub time: f64,
}

/// A force field written in code. Its answer must depend only on its arguments, or rollback and
/// replays break.
pub trait ForceField<const N: usize>: Send + Sync {
    /// Returns the force on a projectile. A force that is not finite counts as zero.
    fn force(&self, sample: &Sample<N>, state: &[u8]) -> Vector<N>;
}

impl<const N: usize> Force<N> {
    /// The force on a projectile. `custom` finds the field that was registered under a name.
    pub(crate) fn at<'a>(
        &self,
        sample: &Sample<N>,
        custom: impl Fn(Tag) -> Option<&'a dyn ForceField<N>>,
    ) -> Vector<N> {
        match *self {
            Self::Uniform { force, bounds } => {
                let is_inside = bounds.is_none_or(|bounds| bounds.contains(sample.position));
                if is_inside { force } else { Vector::ZERO }
            }
            Self::Radial {
                position,
                radius,
                push,
                swirl,
                falloff,
            } => {
                let offset = sample.position - position;
                let distance = offset.length();
                if distance <= radius {
                    let outward = offset.unit_or(Vector::ZERO);
                    let tangent = Rotation::<N>::YAW_AXIS.cross(offset.resize()).resize();
                    let tangent = tangent.unit_or(Vector::ZERO);
                    (outward * push + tangent * swirl) * falloff.at(distance, radius)
                } else {
                    Vector::ZERO
                }
            }
            Self::Custom { name, ref state } => {
                let Some(field) = custom(name) else {
                    return Vector::ZERO;
                };
                let force = field.force(sample, state).flushed();
                let is_valid = check::vector("", force).is_ok();
                if is_valid { force } else { Vector::ZERO }
            }
        }
    }

    pub(crate) fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        match *self {
            Self::Uniform { force, bounds } => {
                faults.under("uniform", [check::vector("force", force)]);
                faults.under("uniform.bounds", bounds.map(|bounds| bounds.check()));
            }
            Self::Radial {
                position,
                radius,
                push,
                swirl,
                ..
            } => {
                let checks = [
                    check::vector("position", position),
                    check::positive("radius", radius),
                    check::number("push", push),
                    check::number("swirl", swirl),
                ];
                faults.under("radial", checks);
            }
            Self::Custom { .. } => {}
        }
        faults
    }
}
