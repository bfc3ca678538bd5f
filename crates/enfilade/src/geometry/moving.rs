//! Sweeps between two shapes that both move, and may turn.

use super::{CastHit, Convex, RoundedBox};
use crate::math::DVector;
use crate::{Rotation, Vector};

/// A turn is swept in pieces of at most this many degrees, each exact at its ends. Between them a surface is out by
/// at most a hundredth of the shapes' joint reach, and by far less unless it is also crossed within the piece.
const DEGREES_A_PIECE: f32 = 1.0;

/// A shape going steadily from one pose to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingShape<const N: usize> {
    pub shape: RoundedBox<N>,
    /// Of the shape's centre from the pivot, in the mover's own frame.
    pub offset: Vector<N>,
    pub pivot: [DVector<N>; 2],
    pub rotation: [Rotation<N>; 2],
}

impl<const N: usize> MovingShape<N> {
    #[inline]
    pub fn linear(form: RoundedBox<N>, from: DVector<N>, to: DVector<N>) -> Self {
        Self {
            shape: form,
            offset: Vector::ZERO,
            pivot: [from, to],
            rotation: [Rotation::IDENTITY; 2],
        }
    }

    /// A capsule that stands still between two points.
    pub fn capsule_between(from: Vector<N>, to: Vector<N>, radius: f32) -> Self {
        let form = RoundedBox {
            half: Vector::Y * ((to - from).length() / 2.0),
            radius,
        };
        let lying = Rotation::facing(to - from) * Rotation::about_unit_axis(Vector::axis(2), -90.0);
        let middle = from.to_f64().lerp(to.to_f64(), 0.5);
        Self {
            shape: form,
            offset: Vector::ZERO,
            pivot: [middle; 2],
            rotation: [lying; 2],
        }
    }

    /// How far it reaches from its pivot.
    #[inline]
    pub fn bounding_radius(&self) -> f32 {
        self.shape.bounding_radius()
            + if self.offset == Vector::ZERO {
                0.0
            } else {
                self.offset.length() * 1.000_001
            }
    }

    #[inline]
    fn pivot_at(&self, share: f64) -> DVector<N> {
        if share == 1.0 {
            self.pivot[1]
        } else {
            self.pivot[0].lerp(self.pivot[1], share)
        }
    }

    #[inline]
    fn rotation_at(&self, share: f64) -> Rotation<N> {
        self.rotation[0].slerp(self.rotation[1], share as f32)
    }

    #[inline]
    pub fn centre_at(&self, share: f64) -> DVector<N> {
        if self.offset == Vector::ZERO {
            return self.pivot_at(share);
        }
        self.pivot_at(share) + self.rotation_at(share).apply_f64(self.offset.to_f64())
    }

    #[inline]
    pub fn convex_at(&self, share: f64) -> Convex<N> {
        self.shape
            .to_convex(self.centre_at(share), self.rotation_at(share))
    }

    /// How far the point of it that is at `point` would go in the whole of its move, at its rate at `share`.
    pub fn point_velocity(&self, point: DVector<N>, share: f64) -> DVector<N> {
        let (axis, degrees) = self.rotation[0].axis_angle_to(self.rotation[1]);
        let turning = (axis * degrees.to_radians())
            .to_f64()
            .cross((point - self.pivot_at(share)).resize());
        self.pivot[1] - self.pivot[0] + turning.resize()
    }

    /// The same motion between two shares of it.
    #[inline]
    pub fn interval(&self, from: f64, to: f64) -> Self {
        if from == 0.0 && to == 1.0 {
            return *self;
        }
        let (pivot, rotation) = (
            [self.pivot_at(from), self.pivot_at(to)],
            [self.rotation_at(from), self.rotation_at(to)],
        );
        Self {
            pivot,
            rotation,
            ..*self
        }
    }

    /// The degrees through which it turns, where that makes a difference to its shape.
    #[inline]
    fn turning(&self) -> f32 {
        let matters = self.rotation[0] != self.rotation[1]
            && !(self.shape.is_ball() && self.offset == Vector::ZERO);
        if matters {
            self.rotation[0].axis_angle_to(self.rotation[1]).1
        } else {
            0.0
        }
    }

    /// The first contact with `target` as both make their moves.
    #[inline]
    pub fn sweep(&self, target: &Self) -> Option<CastHit<N>> {
        let (ours, theirs) = (self.turning(), target.turning());
        if ours + theirs > 0.0 {
            return self.sweep_turning(target, ours, theirs);
        }
        let carried = target.pivot[1] - target.pivot[0];
        let touch = self.convex_at(0.0).sweep(
            self.pivot[1] - self.pivot[0] - carried,
            &target.convex_at(0.0),
        )?;
        Some(CastHit {
            point: touch.point + carried * touch.fraction,
            ..touch
        })
    }

    fn sweep_turning(&self, target: &Self, ours: f32, theirs: f32) -> Option<CastHit<N>> {
        // Only the stretch in which the two are within reach needs cutting into pieces.
        let gap = [0, 1].map(|end| self.pivot[end] - target.pivot[end]);
        let sweep =
            |mover: &Self, degrees: f32| f64::from(mover.bounding_radius() * degrees.to_radians());
        let closing = (gap[1] - gap[0]).length() + sweep(self, ours) + sweep(target, theirs);
        let (large, small) = if self.shape.bounding_radius() > target.shape.bounding_radius() {
            (self, target)
        } else {
            (target, self)
        };
        let distance = large
            .convex_at(0.0)
            .nearest(small.centre_at(0.0), DVector::default())
            .distance;
        if distance > (closing + f64::from(small.shape.bounding_radius())) * 1.01 {
            return None;
        }
        let within = Convex::ball(
            DVector::default(),
            f64::from(self.bounding_radius() + target.bounding_radius()) * 1.001,
        );
        let enter = Convex::ball(gap[0], 0.0)
            .sweep(gap[1] - gap[0], &within)?
            .fraction;
        let leave = 1.0
            - Convex::ball(gap[1], 0.0)
                .sweep(gap[0] - gap[1], &within)
                .map_or(0.0, |touch| touch.fraction);
        let pieces = ((ours + theirs) * (leave - enter) as f32 / DEGREES_A_PIECE) as u32 + 1;

        // Seen from the one whose turn moves its surface most, that one stands still.
        let from_target = theirs * target.bounding_radius() >= ours * self.bounding_radius();
        let (frame, other) = if from_target {
            (target, self)
        } else {
            (self, target)
        };
        let still = frame
            .shape
            .to_convex(frame.offset.to_f64(), Rotation::IDENTITY);
        let seen = |share: f64| {
            frame
                .rotation_at(share)
                .inverse()
                .apply_f64(other.centre_at(share) - frame.pivot_at(share))
        };
        let share_at = |piece: f64| enter + (leave - enter) * piece / f64::from(pieces);

        (0..pieces).map(f64::from).find_map(|piece| {
            let (from, to, middle) = (
                seen(share_at(piece)),
                seen(share_at(piece + 1.0)),
                share_at(piece + 0.5),
            );
            let turned = frame.rotation_at(middle).inverse() * other.rotation_at(middle);
            let sweep_from = |from: DVector<N>| {
                let moving = other.shape.to_convex(from, turned);
                if from_target {
                    return moving.sweep(to - from, &still);
                }
                still.sweep(from - to, &moving).map(|touch| CastHit {
                    point: touch.point + (to - from) * touch.fraction,
                    ..touch
                })
            };
            let mut touch = sweep_from(from)?;
            if touch.initial_overlap && share_at(piece) > 0.0 {
                // The turn between two pieces has closed the gap. A run-up finds the sides that met.
                touch.normal = sweep_from(from.lerp(to, -8.0)).unwrap_or(touch).normal;
            }
            let share = share_at(piece + touch.fraction);
            let rotation = frame.rotation_at(share);
            Some(CastHit {
                fraction: share,
                point: frame.pivot_at(share) + rotation.apply_f64(touch.point),
                normal: rotation.apply_f64(touch.normal),
                initial_overlap: touch.initial_overlap && share == 0.0,
            })
        })
    }
}
