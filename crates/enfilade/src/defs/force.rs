//! Force fields, which act on physical projectiles.

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::{Bounds, Falloff, ProjectileId, Rotation, Tag, Vector};

/// A force field. It is sampled once a tick, where each physical projectile will be in the middle of that tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Force<const N: usize> {
    /// The same force throughout a box, or everywhere.
    Uniform {
        /// The force.
        force: Vector<N>,
        /// Where it acts.
        bounds: Option<Bounds<N>>,
    },
    /// A push from a point, and a swirl around it.
    Radial {
        /// Its centre.
        position: Vector<N>,
        /// How far it acts.
        radius: f32,
        /// Away from the centre; negative to attract.
        #[serde(default)]
        push: f32,
        /// Around the centre: anticlockwise in 2D, about +y in 3D.
        #[serde(default)]
        swirl: f32,
        /// How both weaken toward the radius.
        #[serde(default)]
        falloff: Falloff,
    },
    /// A [`ForceField`] of yours.
    Custom {
        /// The name that it was registered under.
        name: Tag,
        /// Passed to it on each call, and saved with the world.
        #[serde(default)]
        state: Vec<u8>,
    },
}

/// Where a force field is asked for its force.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<const N: usize> {
    /// The projectile's definition.
    pub projectile: ProjectileId,
    /// Its position.
    pub position: Vector<N>,
    /// Its velocity.
    pub velocity: Vector<N>,
    /// Its mass.
    pub mass: f32,
    /// The world's time, in seconds.
    pub time: f64,
}

/// A force field in code. Its answer must follow from its arguments alone, or rollback and replays break.
pub trait ForceField<const N: usize>: Send + Sync {
    /// The force on a projectile. One that is not finite counts as none.
    fn force(&self, sample: &Sample<N>, state: &[u8]) -> Vector<N>;
}

impl<const N: usize> Force<N> {
    pub(crate) fn at<'a>(
        &self,
        sample: &Sample<N>,
        custom: impl Fn(Tag) -> Option<&'a dyn ForceField<N>>,
    ) -> Vector<N> {
        match *self {
            Self::Uniform { force, bounds }
                if bounds.is_none_or(|bounds| bounds.contains(sample.position)) =>
            {
                force
            }
            Self::Radial {
                position,
                radius,
                push,
                swirl,
                falloff,
            } if (sample.position - position).length() <= radius => {
                let offset = sample.position - position;
                let around = Rotation::<N>::YAW_AXIS
                    .cross(offset.resize())
                    .resize()
                    .unit_or(Vector::ZERO);
                (offset.unit_or(Vector::ZERO) * push + around * swirl)
                    * falloff.at(offset.length(), radius)
            }
            Self::Custom { name, ref state } => {
                let force = custom(name).map(|field| field.force(sample, state));
                force
                    .filter(|&force| check::vector("", force).is_ok())
                    .unwrap_or_default()
            }
            _ => Vector::ZERO,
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
                faults.under(
                    "radial",
                    [
                        check::vector("position", position),
                        check::positive("radius", radius),
                    ],
                );
                faults.under(
                    "radial",
                    [check::number("push", push), check::number("swirl", swirl)],
                );
            }
            Self::Custom { .. } => {}
        }
        faults
    }
}
