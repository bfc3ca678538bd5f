//! Whether the shot that a gun would fire gets to its target, and at which part of it to aim.

use super::aim::Aimer;
use crate::collision::{BodyState, Filter, Hull, Sight};
use crate::defs::Sighting;
use crate::flight::Solution;
use crate::handle::BodyHandle;
use crate::math::{DVector, Vector};
use crate::targeting::{ClearZone, Cluster, Ranked, SightCache};

/// The most straight stretches that stand for an arc.
const MAX_STRETCHES: usize = 24;
/// There are enough of them to stay within this fraction of its length.
const ARC_TOLERANCE: f32 = 5e-4;

/// A target, and the aim that meets it.
#[derive(Clone, Copy)]
pub(super) struct Choice<const N: usize> {
    pub target: BodyHandle,
    /// From its centre to the part of it that is aimed at.
    pub offset: Vector<N>,
    pub solution: Solution<N>,
}

/// The points of an arc, from the pivot to the meeting.
struct Arc<const N: usize> {
    points: [DVector<N>; MAX_STRETCHES + 2],
    count: usize,
}

impl<const N: usize> Arc<N> {
    fn path(&self) -> &[DVector<N>] {
        &self.points[..self.count]
    }
}

impl<'a, const N: usize> Aimer<'a, N> {
    /// A shot that gets to a candidate, given the solution for its centre.
    #[inline(always)]
    pub fn clear_shot(
        &self,
        candidate: &Ranked<N>,
        solution: Solution<N>,
        cache: &mut SightCache<N>,
    ) -> Option<Choice<N>> {
        let at_centre = Choice {
            target: candidate.body,
            offset: Vector::ZERO,
            solution,
        };
        // The usual case: it keeps a target in plain view.
        let is_kept = self.gun.target == Some(candidate.body);
        let is_in_view = |zone: ClearZone<N>| zone.contains(solution.point);
        if self.is_unobstructed() || (is_kept && self.clear_zone(cache).is_some_and(is_in_view)) {
            return Some(at_centre);
        }
        self.find_clear_shot(candidate, at_centre, cache)
    }

    /// Whether there is nothing that could stand in the way of its shots.
    #[inline(always)]
    fn is_unobstructed(&self) -> bool {
        self.weapon.sighting == Sighting::Blind || !self.queries.has_obstacles()
    }

    /// Where it knows that a shot can meet its present target, with nothing in the way.
    #[inline(always)]
    pub fn clear_zone(&self, cache: &SightCache<N>) -> Option<ClearZone<N>> {
        let Self {
            weapon, queries, ..
        } = *self;
        if self.is_unobstructed() {
            return Some(ClearZone::EVERYWHERE);
        }
        let is_straight = match weapon.sighting {
            Sighting::Path => weapon.straight_lifetime.is_some(),
            Sighting::Line => weapon.def.speed.is_none(),
            Sighting::Blind | Sighting::Lane => false,
        };
        if !is_straight || queries.has_obstacles_besides_walls() {
            return None;
        }
        cache.clear_zone(
            queries,
            self.mount.pivot,
            weapon.mask,
            weapon.shot_radius.into(),
        )
    }

    /// False only if there is no [`clear_shot`](Self::clear_shot) at any of some bodies, other than
    /// its present target.
    pub fn may_see(&self, cluster: &Cluster<N>, cache: &mut SightCache<N>) -> bool {
        let Self {
            weapon, queries, ..
        } = *self;
        let needs_straight_line = match weapon.sighting {
            Sighting::Blind => false,
            Sighting::Lane | Sighting::Line => true,
            Sighting::Path => weapon.straight_lifetime.is_some(),
        };
        let eye = self.mount.pivot;
        let radius = weapon.shot_radius.into();
        !(needs_straight_line && cache.is_hidden(queries, eye, cluster.bounds, weapon.mask, radius))
    }

    #[inline(never)]
    fn find_clear_shot(
        &self,
        candidate: &Ranked<N>,
        at_centre: Choice<N>,
        cache: &mut SightCache<N>,
    ) -> Option<Choice<N>> {
        let target = candidate.body;
        let body = self.queries.bodies.find(target)?;
        let still = DVector::default();
        let offset = match self.weapon.sighting {
            Sighting::Blind => Vector::ZERO,
            Sighting::Lane => {
                let path = [self.mount.pivot.to_f64(), candidate.sight_point];
                return cache
                    .is_clear(&self.sight(target, &path))
                    .then_some(at_centre);
            }
            Sighting::Line => self.exposed_on_line(target, body, still, cache)?,
            Sighting::Path => {
                let lead = (at_centre.solution.point - self.queries.aim_point(target)).to_f64();
                if let Some(arc) = self.arc_of(&at_centre.solution) {
                    return self.clear_arc(at_centre, body, &arc, lead);
                }
                // It does not take up a target that has yet to come into view.
                if self.gun.target != Some(target) && lead != still {
                    self.exposed_on_line(target, body, still, cache)?;
                }
                self.exposed_on_line(target, body, lead, cache)?
            }
        };
        if offset == Vector::ZERO {
            return Some(at_centre);
        }
        self.aim_off_centre(target, offset)
    }

    fn aim_off_centre(&self, target: BodyHandle, offset: Vector<N>) -> Option<Choice<N>> {
        let solution = self.lead(target, offset)?;
        self.is_in_arc(target, &solution).then_some(Choice {
            target,
            offset,
            solution,
        })
    }

    fn sight<'p>(&'p self, target: BodyHandle, path: &'p [DVector<N>]) -> Sight<'p, N> {
        // A gun sees through its team, as its shots pass through them.
        let blockers = Filter {
            ignore: Some(target),
            ..self.filter()
        };
        let hull = match self.gun.spec.carrier {
            Some(carrier) if self.present.bodies.has_solids() => {
                Hull::under(self.mount.pivot, carrier, blockers.mask, self.present)
            }
            _ => None,
        };
        Sight {
            hull,
            radius: self.weapon.shot_radius.into(),
            barrel: self.gun.spec.barrel.into(),
            ..Sight::new(self.queries, path, blockers)
        }
    }

    /// From a body's centre to a part of it that a straight line gets to, once it has moved by
    /// `lead`.
    fn exposed_on_line(
        &self,
        target: BodyHandle,
        body: &BodyState<N>,
        lead: DVector<N>,
        cache: &mut SightCache<N>,
    ) -> Option<Vector<N>> {
        let centre = self.queries.aim_point(target).to_f64() + lead;
        let path = [self.mount.pivot.to_f64(), centre];
        let sight = Sight {
            lead,
            // A shot that flies goes on past the range within which its gun looks.
            reach: match self.weapon.def.speed {
                Some(_) => f64::INFINITY,
                None => self.weapon.range.into(),
            },
            ..self.sight(target, &path)
        };
        if cache.is_clear(&sight) {
            return Some(Vector::ZERO);
        }
        if let Some(blocker) = cache.blocker(self.queries)
            && sight.is_all_behind(&blocker, target, body)
        {
            return None;
        }
        let point = sight.find_exposed(target, body)?;
        Some((point - centre).to_f32())
    }

    fn clear_arc(
        &self,
        at_centre: Choice<N>,
        body: &BodyState<N>,
        arc: &Arc<N>,
        lead: DVector<N>,
    ) -> Option<Choice<N>> {
        let target = at_centre.target;
        let sight = Sight {
            lead,
            ..self.sight(target, arc.path())
        };
        if sight.is_clear() {
            return Some(at_centre);
        }
        let point = sight.find_exposed(target, body)?;
        let choice = self.aim_off_centre(target, point.to_f32() - at_centre.solution.point)?;

        // That was found on a sheared copy of the first arc, which is not quite the real one.
        let Some(arc) = self.arc_of(&choice.solution) else {
            return Some(choice);
        };
        let centre = choice.solution.point - choice.offset;
        let sight = Sight {
            lead: (centre - self.queries.aim_point(target)).to_f64(),
            ..self.sight(target, arc.path())
        };
        sight.reaches(target, body).then_some(choice)
    }

    /// The arc that a shot flies, or `None` if it is as good as straight.
    fn arc_of(&self, solution: &Solution<N>) -> Option<Arc<N>> {
        if self.weapon.straight_lifetime.is_some() {
            return None;
        }
        let ballistics = self.ballistics_of_shot(0.0)?;
        let chord = solution.point - self.mount.pivot;
        let launch = solution.direction * ballistics.speed + ballistics.inherited;
        // A parabola strays from its chord by a quarter of what it falls below its tangent.
        let seconds = solution.time as f32;
        let tangent = launch.unit_or(solution.direction);
        let sag = if ballistics.gravity == Vector::ZERO {
            chord.reject_from_unit(tangent).length() / 4.0
        } else {
            ballistics.gravity.length() * seconds * seconds / 8.0
        };
        let length = chord.length() + sag;
        let stretches = (sag / (ARC_TOLERANCE * length)).sqrt();
        if stretches.is_nan() || stretches <= 1.0 || seconds <= 0.0 {
            return None;
        }
        let steps = (stretches as usize).saturating_add(1).min(MAX_STRETCHES);

        let pivot = self.mount.pivot.to_f64();
        let mut points = [pivot; MAX_STRETCHES + 2];
        let muzzle = usize::from(ballistics.barrel > 0.0);
        let flight = ballistics.flight(solution.direction, solution.time, steps as u32);
        for (point, motion) in points[muzzle..].iter_mut().zip(flight) {
            *point = pivot + motion.position.to_f64();
        }
        // So few steps leave an error with some kinds of drag, which is spread along the arc.
        let error = solution.point.to_f64() - points[muzzle + steps];
        for step in 1..=steps {
            points[muzzle + step] += error * (step as f64 / steps as f64);
        }
        Some(Arc {
            points,
            count: muzzle + steps + 1,
        })
    }
}
