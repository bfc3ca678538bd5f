//! Fire points, and the figures that make many of one.

use crate::defs::pattern::program::{FIRE_POINT_SIZE, FormationKind};
use crate::flight::even_direction;
use crate::math::{Rotation, Vector, atan2, cos_sin};

/// Where and how a shot leaves, relative to whatever fires it.
#[derive(Clone, Copy, Debug)]
pub(super) struct FirePoint<const N: usize> {
    /// Takes +x to its direction.
    pub rotation: Rotation<N>,
    /// That rotation is in the world, and not in the frame of what fires it.
    pub is_absolute: bool,
    /// Along the world's axes.
    pub offset: Vector<N>,
    pub speed_scale: f32,
    pub speed_gain: f32,
}

/// One of the points of a formation.
pub(super) struct FormationPoint {
    pub kind: FormationKind,
    pub index: f32,
    pub count: f32,
    /// The formation's spread, width or step.
    pub size: f32,
}

impl<const N: usize> FirePoint<N> {
    /// Straight ahead, from where the actor is.
    pub const AHEAD: Self = Self {
        rotation: Rotation::IDENTITY,
        is_absolute: false,
        offset: Vector::ZERO,
        speed_scale: 1.0,
        speed_gain: 0.0,
    };

    /// As a thread keeps it on its stack.
    pub fn to_values(self) -> [f64; FIRE_POINT_SIZE as usize] {
        let [a, b, c, d] = self.rotation.quaternion();
        let [x, y, z] = self.offset.resize().0;
        [
            a,
            b,
            c,
            d,
            self.is_absolute.into(),
            x,
            y,
            z,
            self.speed_scale,
            self.speed_gain,
        ]
        .map(f64::from)
    }

    pub fn from_values(values: &[f64; FIRE_POINT_SIZE as usize]) -> Self {
        let [a, b, c, d, is_absolute, x, y, z, speed_scale, speed_gain] =
            values.map(|value| value as f32);
        Self {
            rotation: Rotation::from_unit_quaternion([a, b, c, d]),
            is_absolute: is_absolute != 0.0,
            offset: Vector([x, y, z]).resize(),
            speed_scale,
            speed_gain,
        }
    }

    /// Its rotation in the world, when what fires it faces along `heading`.
    pub fn world_rotation(&self, heading: Vector<N>) -> Rotation<N> {
        if self.is_absolute || heading == Vector::X {
            return self.rotation;
        }
        Rotation::facing(heading) * self.rotation
    }

    pub fn turned(self, turn: Rotation<N>) -> Self {
        Self {
            rotation: self.rotation * turn,
            ..self
        }
    }

    /// A point of a formation about this one. `heading` is that of what fires it.
    pub fn spread(
        self,
        point: FormationPoint,
        heading: Vector<N>,
        mut random: impl FnMut() -> f32,
    ) -> Self {
        let FormationPoint {
            kind,
            index,
            count,
            size,
        } = point;
        // From -0.5 at the first point to 0.5 at the last.
        let across = if count > 1.0 {
            index / (count - 1.0) - 0.5
        } else {
            0.0
        };
        let around = 360.0 * index / count;
        let toward = |direction: Vector<N>| self.turned(Rotation::facing(direction));
        let moved = |local: Vector<N>| Self {
            offset: self.offset + self.world_rotation(heading).apply(local),
            ..self
        };
        match kind {
            FormationKind::Ring => self.turned(Rotation::yaw(around)),
            FormationKind::Fan => self.turned(Rotation::yaw(size * across)),
            FormationKind::Sphere => {
                toward(even_direction(Vector::X, 360.0, index as u32, count as u32))
            }
            FormationKind::Cone => toward(Vector::X.cone_direction(size / 2.0, 1.0, around)),
            FormationKind::Scatter => {
                let outward = random();
                let around = if N == 3 { 360.0 * random() } else { 0.0 };
                toward(Vector::X.cone_direction(size / 2.0, outward, around))
            }
            FormationKind::Line => moved(Rotation::yaw(90.0).apply(Vector::X * (size * across))),
            FormationKind::Stack => Self {
                speed_gain: self.speed_gain + size * index,
                ..self
            },
            FormationKind::Outward => moved(Vector::X * size),
            FormationKind::Polygon => self.on_polygon(index, count, size.floor().max(1.0)),
        }
    }

    /// Points between two corners are slower, so that the polygon keeps its shape as it grows.
    fn on_polygon(self, index: f32, count: f32, per_side: f32) -> Self {
        let side = (index / per_side).floor();
        let degrees_per_side = 360.0 * per_side / count;
        let (cos, sin) = cos_sin(degrees_per_side);
        let point = Vector([1.0, 0.0]).lerp(Vector([cos, sin]), index / per_side - side);
        let turn = Rotation::yaw(side * degrees_per_side + atan2(point[1], point[0]));
        Self {
            speed_scale: self.speed_scale * point.length(),
            ..self.turned(turn)
        }
    }
}
