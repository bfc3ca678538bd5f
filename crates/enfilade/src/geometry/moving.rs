//! Sweeps between two shapes that both move, and may rotate.

use super::{CastHit, Convex, ROUND_UP, RoundedBox};
use crate::math::{DVector, Rotation, Vec3, Vector};

/// A rotation is swept in substeps of at most this many degrees, each exact at its ends. Between
/// them a surface is out by at most a hundredth of the sum of the bounding radii, and by far less
/// unless it is also crossed within the substep.
const DEGREES_PER_SUBSTEP: f32 = 1.0;
/// The substep that holds a contact is halved this many times, so that the contact is as exact as
/// rounding allows, and a bounce starts on the right side of a thin door.
const HALVINGS: u32 = 6;

/// A shape that goes from one pose to another at a steady rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingShape<const N: usize> {
    pub shape: RoundedBox<N>,
    /// The shape's centre relative to the pivot, before rotation.
    pub offset: Vector<N>,
    /// The point that it rotates about, at the start and at the end.
    pub pivot: [DVector<N>; 2],
    /// At the start and at the end.
    pub rotation: [Rotation<N>; 2],
}

impl<const N: usize> MovingShape<N> {
    /// An unrotated shape that moves in a straight line.
    #[inline]
    pub fn linear(shape: RoundedBox<N>, from: DVector<N>, to: DVector<N>) -> Self {
        Self {
            shape,
            offset: Vector::ZERO,
            pivot: [from, to],
            rotation: [Rotation::IDENTITY; 2],
        }
    }

    /// A capsule that stands still between two points.
    pub fn capsule_between(from: Vector<N>, to: Vector<N>, radius: f32) -> Self {
        let half = Vector::Y * (from.distance(to) / 2.0);
        let y_to_x = Rotation::about_unit_axis(Vec3::Z, -90.0);
        Self {
            shape: RoundedBox { half, radius },
            offset: Vector::ZERO,
            pivot: [from.to_f64().lerp(to.to_f64(), 0.5); 2],
            rotation: [Rotation::facing(to - from) * y_to_x; 2],
        }
    }

    /// The radius of a ball about the pivot that holds it at every rotation.
    #[inline]
    pub fn bounding_radius(&self) -> f32 {
        let arm = if self.offset == Vector::ZERO {
            0.0
        } else {
            self.offset.length() * ROUND_UP
        };
        self.shape.bounding_radius() + arm
    }

    #[inline]
    fn translation(&self) -> DVector<N> {
        self.pivot[1] - self.pivot[0]
    }

    #[inline]
    fn pivot_at(&self, fraction: f64) -> DVector<N> {
        // Interpolation may round to just beside the end, where the next move begins.
        if fraction == 1.0 {
            self.pivot[1]
        } else {
            self.pivot[0].lerp(self.pivot[1], fraction)
        }
    }

    #[inline]
    fn rotation_at(&self, fraction: f64) -> Rotation<N> {
        self.rotation[0].slerp(self.rotation[1], fraction as f32)
    }

    #[inline]
    pub fn centre_at(&self, fraction: f64) -> DVector<N> {
        let pivot = self.pivot_at(fraction);
        if self.offset == Vector::ZERO {
            return pivot;
        }
        pivot + self.rotation_at(fraction).apply_f64(self.offset.to_f64())
    }

    #[inline]
    pub fn convex_at(&self, fraction: f64) -> Convex<N> {
        let centre = self.centre_at(fraction);
        self.shape.to_convex(centre, self.rotation_at(fraction))
    }

    /// The velocity of the shape's material at `point`, at `fraction` of the move. Its unit of time
    /// is the whole move.
    pub fn point_velocity(&self, point: DVector<N>, fraction: f64) -> DVector<N> {
        let (axis, degrees) = self.rotation[0].axis_angle_to(self.rotation[1]);
        let angular_velocity = (axis * degrees.to_radians()).to_f64();
        let arm = point - self.pivot_at(fraction);
        self.translation() + angular_velocity.cross(arm.resize()).resize()
    }

    /// The part of the move between two fractions of it.
    #[inline]
    pub fn interval(&self, from: f64, to: f64) -> Self {
        if from == 0.0 && to == 1.0 {
            return *self;
        }
        Self {
            pivot: [self.pivot_at(from), self.pivot_at(to)],
            rotation: [self.rotation_at(from), self.rotation_at(to)],
            ..*self
        }
    }

    /// The last contact with `target` as both make their moves. See [`Convex::last_contact`].
    pub fn last_contact(&self, target: &Self) -> Option<CastHit<N>> {
        let hit = self.interval(1.0, 0.0).sweep(&target.interval(1.0, 0.0))?;
        Some(hit.reversed())
    }

    /// The degrees through which it rotates, or 0 if that does not move its surface.
    #[inline]
    fn swept_degrees(&self) -> f32 {
        let [start, end] = self.rotation;
        if start == end || (self.shape.is_ball() && self.offset == Vector::ZERO) {
            0.0
        } else {
            start.angle_between(end)
        }
    }

    /// The first contact with `target` as both make their moves.
    #[inline]
    pub fn sweep(&self, target: &Self) -> Option<CastHit<N>> {
        let our_degrees = self.swept_degrees();
        let their_degrees = target.swept_degrees();
        if our_degrees + their_degrees > 0.0 {
            let sweep = RotatingSweep {
                caster: self,
                caster_degrees: our_degrees,
                target,
                target_degrees: their_degrees,
            };
            return sweep.first_hit();
        }
        let relative = self.translation() - target.translation();
        let hit = self
            .convex_at(0.0)
            .sweep(relative, &target.convex_at(0.0))?;
        Some(hit.carried_by(target.translation()))
    }
}

/// A sweep in which one shape or both rotate.
struct RotatingSweep<'a, const N: usize> {
    caster: &'a MovingShape<N>,
    caster_degrees: f32,
    target: &'a MovingShape<N>,
    target_degrees: f32,
}

impl<const N: usize> RotatingSweep<'_, N> {
    fn first_hit(&self) -> Option<CastHit<N>> {
        if self.is_out_of_reach() {
            return None;
        }
        let [enter, exit] = self.bounding_overlap()?;
        let degrees = (self.caster_degrees + self.target_degrees) * (exit - enter) as f32;
        let substeps = (degrees / DEGREES_PER_SUBSTEP) as u32 + 1;
        let fraction_at = |substep: f64| enter + (exit - enter) * substep / f64::from(substeps);
        let frame = self.frame();

        (0..substeps).map(f64::from).find_map(|substep| {
            frame.first_hit([fraction_at(substep), fraction_at(substep + 1.0)], HALVINGS)
        })
    }

    /// The caster's pivot relative to the target's, at the start and at the end.
    fn separation(&self) -> [DVector<N>; 2] {
        [0, 1].map(|end| self.caster.pivot[end] - self.target.pivot[end])
    }

    /// Whether the shapes start further apart than all their motion can close.
    fn is_out_of_reach(&self) -> bool {
        let Self { caster, target, .. } = *self;
        let [start, end] = self.separation();
        let caster_arc = caster.bounding_radius() * self.caster_degrees.to_radians();
        let target_arc = target.bounding_radius() * self.target_degrees.to_radians();
        let closing = (end - start).length() + f64::from(caster_arc) + f64::from(target_arc);

        // The smaller shape loses least by standing in as a ball.
        let (large, small) = if caster.shape.bounding_radius() > target.shape.bounding_radius() {
            (caster, target)
        } else {
            (target, caster)
        };
        let large = large.convex_at(0.0);
        let nearest = large.nearest(small.centre_at(0.0), DVector::default());
        nearest.distance > (closing + f64::from(small.shape.bounding_radius())) * 1.01
    }

    /// The fractions between which the bounding balls overlap. Only that part needs substeps.
    fn bounding_overlap(&self) -> Option<[f64; 2]> {
        let [start, end] = self.separation();
        let radii = self.caster.bounding_radius() + self.target.bounding_radius();
        let both = Convex::ball(DVector::default(), f64::from(radii) * 1.001);
        let forward = Convex::ball(start, 0.0).sweep(end - start, &both)?;
        let backward = Convex::ball(end, 0.0).sweep(start - end, &both);
        let exit = 1.0 - backward.map_or(0.0, |hit| hit.fraction);
        Some([forward.fraction, exit])
    }

    /// The frame of the shape whose rotation moves its surface most, as it has no error there.
    fn frame(&self) -> LocalFrame<'_, N> {
        let Self { caster, target, .. } = *self;
        let is_target = self.target_degrees * target.bounding_radius()
            >= self.caster_degrees * caster.bounding_radius();
        let owner = if is_target { target } else { caster };
        let other = if is_target { caster } else { target };
        let centre = owner.offset.to_f64();
        LocalFrame {
            owner,
            other,
            is_target,
            still: owner.shape.to_convex(centre, Rotation::IDENTITY),
        }
    }
}

/// Coordinates that move with one of the two shapes in a sweep.
struct LocalFrame<'a, const N: usize> {
    owner: &'a MovingShape<N>,
    other: &'a MovingShape<N>,
    /// Whether the owner is the sweep's target.
    is_target: bool,
    /// The owner in these coordinates.
    still: Convex<N>,
}

impl<const N: usize> LocalFrame<'_, N> {
    /// The first contact between two fractions of the whole sweep, once that span has been halved
    /// some times.
    fn first_hit(&self, [start, end]: [f64; 2], halvings: u32) -> Option<CastHit<N>> {
        let rough = self.hit_between(start, end)?;
        if halvings == 0 {
            return Some(rough);
        }
        // The rough contact is nearly always close, which spares the halving.
        let reach = (end - start) / f64::from(2 << halvings);
        let near_start = start.max(rough.fraction - reach);
        if let Some(hit) = self.hit_between(near_start, end.min(rough.fraction + reach))
            && (hit.fraction > near_start || near_start == start)
        {
            return Some(hit);
        }
        let middle = (start + end) / 2.0;
        self.first_hit([start, middle], halvings - 1)
            .or_else(|| self.first_hit([middle, end], halvings - 1))
    }

    /// As [`first_hit`](Self::first_hit), in one straight step.
    fn hit_between(&self, start: f64, end: f64) -> Option<CastHit<N>> {
        let from = self.other_centre_at(start);
        let to = self.other_centre_at(end);
        let rotation = self.other_rotation_at((start + end) / 2.0);
        let mut hit = self.sweep(from, to, rotation)?;
        // The rotation between two steps has closed the gap. A sweep from further back finds the
        // faces that met.
        if hit.initial_overlap
            && start > 0.0
            && let Some(from_behind) = self.sweep(from.lerp(to, -512.0), to, rotation)
        {
            hit.normal = from_behind.normal;
        }
        Some(self.hit_in_world(hit, start + (end - start) * hit.fraction))
    }

    fn other_centre_at(&self, fraction: f64) -> DVector<N> {
        let offset = self.other.centre_at(fraction) - self.owner.pivot_at(fraction);
        self.owner.rotation_at(fraction).inverse().apply_f64(offset)
    }

    fn other_rotation_at(&self, fraction: f64) -> Rotation<N> {
        self.owner.rotation_at(fraction).inverse() * self.other.rotation_at(fraction)
    }

    /// The hit on the target as the other shape moves in a straight line at a fixed rotation.
    fn sweep(&self, from: DVector<N>, to: DVector<N>, rotation: Rotation<N>) -> Option<CastHit<N>> {
        let other = self.other.shape.to_convex(from, rotation);
        if self.is_target {
            return other.sweep(to - from, &self.still);
        }
        let hit = self.still.sweep(from - to, &other)?;
        Some(hit.carried_by(to - from))
    }

    /// `fraction` is the time of the hit in the whole sweep.
    fn hit_in_world(&self, hit: CastHit<N>, fraction: f64) -> CastHit<N> {
        let rotation = self.owner.rotation_at(fraction);
        CastHit {
            fraction,
            point: self.owner.pivot_at(fraction) + rotation.apply_f64(hit.point),
            normal: rotation.apply_f64(hit.normal),
            initial_overlap: hit.initial_overlap && fraction == 0.0,
        }
    }
}
