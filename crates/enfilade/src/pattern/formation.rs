//! Places to fire from, and the figures that multiply them.

use super::expression::Formula;
use crate::math::cos_sin;
use crate::step::spaced;
use crate::{Rotation, Vector};

/// Where and how a shot leaves, relative to whatever fires it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place<const N: usize> {
    /// Takes +x to its direction: in the world if it is fixed, and otherwise in the frame of what fires it.
    pub rotation: Rotation<N>,
    pub is_fixed: bool,
    /// Along the world's axes.
    pub offset: Vector<N>,
    pub speed_scale: f32,
    pub speed_gain: f32,
}

/// The numbers that a place takes on a thread's stack.
pub(super) const PLACE_SIZE: u32 = 10;

impl<const N: usize> Place<N> {
    pub const START: Self = Self {
        rotation: Rotation::IDENTITY,
        is_fixed: false,
        offset: Vector::ZERO,
        speed_scale: 1.0,
        speed_gain: 0.0,
    };

    pub fn to_values(self) -> [f64; PLACE_SIZE as usize] {
        let ([a, b, c, d], [x, y, z]) = (self.rotation.quaternion(), self.offset.resize().0);
        [
            a,
            b,
            c,
            d,
            self.is_fixed.into(),
            x,
            y,
            z,
            self.speed_scale,
            self.speed_gain,
        ]
        .map(f64::from)
    }

    pub fn from_values(values: &[f64; PLACE_SIZE as usize]) -> Self {
        let [a, b, c, d, is_fixed, x, y, z, speed_scale, speed_gain] =
            values.map(|value| value as f32);
        let (rotation, offset) = (
            Rotation::from_unit_quaternion([a, b, c, d]),
            Vector([x, y, z]).resize(),
        );
        Self {
            rotation,
            is_fixed: is_fixed != 0.0,
            offset,
            speed_scale,
            speed_gain,
        }
    }

    /// Its rotation in the world, when what fires it faces along `heading`.
    pub fn in_world(&self, heading: Vector<N>) -> Rotation<N> {
        if self.is_fixed || heading == Vector::X {
            self.rotation
        } else {
            Rotation::facing(heading) * self.rotation
        }
    }

    fn turned(self, turn: Rotation<N>) -> Self {
        Self {
            rotation: self.rotation * turn,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bearing {
    /// The way that it faces already.
    Same,
    Absolute,
    Target,
    Owner,
}

#[derive(Clone, Debug)]
pub(super) struct Orientation {
    pub offset: Vec<Formula>,
    pub bearing: Bearing,
    pub angle: Option<Formula>,
    pub pitch: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outline {
    Ring,
    /// Its size is the places on each side.
    Polygon,
    Sphere,
    Cone,
    Fan,
    Scatter,
    Line,
    Stack,
    /// Not a figure, but a move of one place along its direction.
    Outward,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub outline: Outline,
    /// Its spread, width or step.
    pub size: Formula,
}

impl Outline {
    /// The `index`th of `count` places. `heading` is that of what fires it.
    pub fn place<const N: usize>(
        self,
        from: Place<N>,
        (index, count): (f32, f32),
        size: f32,
        heading: Vector<N>,
        mut random: impl FnMut() -> f32,
    ) -> Place<N> {
        let across = if count > 1.0 {
            index / (count - 1.0) - 0.5
        } else {
            0.0
        };
        let moved = |local: Vector<N>| Place {
            offset: from.offset + from.in_world(heading).apply(local),
            ..from
        };
        let toward = |direction: Vector<N>| from.turned(Rotation::facing(direction));
        match self {
            Self::Ring => from.turned(Rotation::yaw(360.0 * index / count)),
            Self::Fan => from.turned(Rotation::yaw(size * across)),
            Self::Sphere => toward(spaced(Vector::X, 360.0, index as u32, count as u32)),
            Self::Cone => toward(Vector::X.cone_direction(size / 2.0, 1.0, 360.0 * index / count)),
            Self::Scatter => toward(Vector::X.cone_direction(
                size / 2.0,
                random(),
                if N == 3 { 360.0 * random() } else { 0.0 },
            )),
            Self::Line => moved(Rotation::yaw(90.0).apply(Vector::X * (size * across))),
            Self::Stack => Place {
                speed_gain: from.speed_gain + size * index,
                ..from
            },
            Self::Outward => moved(Vector::X * size),
            Self::Polygon => {
                let per_side = size.floor().max(1.0);
                let (side, corner) = ((index / per_side).floor(), 360.0 * per_side / count);
                let (cos, sin) = cos_sin(corner);
                let point = Vector([1.0, 0.0]).lerp(Vector([cos, sin]), index / per_side - side);
                let turn = Rotation::yaw(side * corner + crate::math::atan2(point[1], point[0]));
                Place {
                    speed_scale: from.speed_scale * point.length(),
                    ..from.turned(turn)
                }
            }
        }
    }
}
