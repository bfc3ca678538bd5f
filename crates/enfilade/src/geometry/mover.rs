//! Sweeps between two shapes that both move, and may turn.

use super::{Convex, Form, Touch};
use crate::math::Precise;
use crate::{Rotation, Vector};

/// A turn is swept in pieces of at most this many degrees, each exact at its ends. Between them a surface is out by
/// at most a hundredth of the shapes' joint reach, and by far less unless it is also crossed within the piece.
const DEGREES_A_PIECE: f32 = 1.0;

/// A shape going steadily from one pose to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover<const N: usize> {
    pub form: Form<N>,
    /// Of the shape's centre from the pivot, in the mover's own frame.
    pub offset: Vector<N>,
    pub pivot: [Precise<N>; 2],
    pub rotation: [Rotation<N>; 2],
}

impl<const N: usize> Mover<N> {
    #[inline]
    pub fn straight(form: Form<N>, from: Precise<N>, to: Precise<N>) -> Self {
        Self {
            form,
            offset: Vector::ZERO,
            pivot: [from, to],
            rotation: [Rotation::IDENTITY; 2],
        }
    }

    /// A capsule that stands still between two points.
    pub fn between(from: Vector<N>, to: Vector<N>, radius: f32) -> Self {
        let form = Form {
            half: Vector::Y * ((to - from).length() / 2.0),
            radius,
        };
        let lying = Rotation::facing(to - from) * Rotation::about(Vector::axis(2), -90.0);
        let middle = from.precise().lerp(to.precise(), 0.5);
        Self {
            form,
            offset: Vector::ZERO,
            pivot: [middle; 2],
            rotation: [lying; 2],
        }
    }

    /// How far it reaches from its pivot.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.form.reach()
            + if self.offset == Vector::ZERO {
                0.0
            } else {
                self.offset.length() * 1.000_001
            }
    }

    #[inline]
    fn pivot_at(&self, share: f64) -> Precise<N> {
        if share == 1.0 {
            self.pivot[1]
        } else {
            self.pivot[0].lerp(self.pivot[1], share)
        }
    }

    #[inline]
    fn rotation_at(&self, share: f64) -> Rotation<N> {
        self.rotation[0].toward(self.rotation[1], share as f32)
    }

    #[inline]
    pub fn centre_at(&self, share: f64) -> Precise<N> {
        if self.offset == Vector::ZERO {
            return self.pivot_at(share);
        }
        self.pivot_at(share)
            + self
                .rotation_at(share)
                .apply_precisely(self.offset.precise())
    }

    #[inline]
    pub fn at(&self, share: f64) -> Convex<N> {
        self.form
            .placed(self.centre_at(share), self.rotation_at(share))
    }

    /// How far the point of it that is at `point` would go in the whole of its move, at its rate at `share`.
    pub fn movement_of(&self, point: Precise<N>, share: f64) -> Precise<N> {
        let (axis, degrees) = self.rotation[0].turn_to(self.rotation[1]);
        let turning = (axis * degrees.to_radians())
            .precise()
            .cross((point - self.pivot_at(share)).resize());
        self.pivot[1] - self.pivot[0] + turning.resize()
    }

    /// The same motion between two shares of it.
    #[inline]
    pub fn part(&self, from: f64, to: f64) -> Self {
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
            && !(self.form.is_ball() && self.offset == Vector::ZERO);
        if matters {
            self.rotation[0].turn_to(self.rotation[1]).1
        } else {
            0.0
        }
    }

    /// The first contact with `target` as both make their moves.
    #[inline]
    pub fn sweep(&self, target: &Self) -> Option<Touch<N>> {
        let (ours, theirs) = (self.turning(), target.turning());
        if ours + theirs > 0.0 {
            return self.sweep_turning(target, ours, theirs);
        }
        let carried = target.pivot[1] - target.pivot[0];
        let touch = self
            .at(0.0)
            .sweep(self.pivot[1] - self.pivot[0] - carried, &target.at(0.0))?;
        Some(Touch {
            point: touch.point + carried * touch.share,
            ..touch
        })
    }

    fn sweep_turning(&self, target: &Self, ours: f32, theirs: f32) -> Option<Touch<N>> {
        // Only the stretch in which the two are within reach needs cutting into pieces.
        let gap = [0, 1].map(|end| self.pivot[end] - target.pivot[end]);
        let sweep = |mover: &Self, degrees: f32| f64::from(mover.reach() * degrees.to_radians());
        let closing = (gap[1] - gap[0]).length() + sweep(self, ours) + sweep(target, theirs);
        let (large, small) = if self.form.reach() > target.form.reach() {
            (self, target)
        } else {
            (target, self)
        };
        let distance = large
            .at(0.0)
            .nearest(small.centre_at(0.0), Precise::default())
            .distance;
        if distance > (closing + f64::from(small.form.reach())) * 1.01 {
            return None;
        }
        let within = Convex::ball(
            Precise::default(),
            f64::from(self.reach() + target.reach()) * 1.001,
        );
        let enter = Convex::ball(gap[0], 0.0)
            .sweep(gap[1] - gap[0], &within)?
            .share;
        let leave = 1.0
            - Convex::ball(gap[1], 0.0)
                .sweep(gap[0] - gap[1], &within)
                .map_or(0.0, |touch| touch.share);
        let pieces = ((ours + theirs) * (leave - enter) as f32 / DEGREES_A_PIECE) as u32 + 1;

        // Seen from the one whose turn moves its surface most, that one stands still.
        let from_target = theirs * target.reach() >= ours * self.reach();
        let (frame, other) = if from_target {
            (target, self)
        } else {
            (self, target)
        };
        let still = frame
            .form
            .placed(frame.offset.precise(), Rotation::IDENTITY);
        let seen = |share: f64| {
            frame
                .rotation_at(share)
                .inverse()
                .apply_precisely(other.centre_at(share) - frame.pivot_at(share))
        };
        let share_at = |piece: f64| enter + (leave - enter) * piece / f64::from(pieces);

        (0..pieces).map(f64::from).find_map(|piece| {
            let (from, to, middle) = (
                seen(share_at(piece)),
                seen(share_at(piece + 1.0)),
                share_at(piece + 0.5),
            );
            let turned = frame.rotation_at(middle).inverse() * other.rotation_at(middle);
            let sweep_from = |from: Precise<N>| {
                let moving = other.form.placed(from, turned);
                if from_target {
                    return moving.sweep(to - from, &still);
                }
                still.sweep(from - to, &moving).map(|touch| Touch {
                    point: touch.point + (to - from) * touch.share,
                    ..touch
                })
            };
            let mut touch = sweep_from(from)?;
            if touch.embedded && share_at(piece) > 0.0 {
                // The turn between two pieces has closed the gap. A run-up finds the sides that met.
                touch.normal = sweep_from(from.lerp(to, -8.0)).unwrap_or(touch).normal;
            }
            let share = share_at(piece + touch.share);
            let rotation = frame.rotation_at(share);
            Some(Touch {
                share,
                point: frame.pivot_at(share) + rotation.apply_precisely(touch.point),
                normal: rotation.apply_precisely(touch.normal),
                embedded: touch.embedded && share == 0.0,
            })
        })
    }
}
