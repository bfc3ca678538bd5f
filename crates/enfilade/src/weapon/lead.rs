//! Aims where a target will be: on a line, a parabola or a turn.

use super::aim::Aimer;
use crate::flight::Solution;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::targeting::{Cluster, Curve};

/// The most times that the aim at a curving target is improved.
const MAX_ROUNDS: u32 = 12;
/// It is good enough once it moves by less than this fraction of the distance.
const TOLERANCE: f32 = 1e-4;
/// A limit on a shot's reach is widened by this factor, which outweighs the error of any solver.
const REACH_PADDING: f32 = 1.02;

/// Something to lead. It is taken to keep its velocity.
#[derive(Clone, Copy)]
pub(super) struct AimTarget<const N: usize> {
    pub position: Vector<N>,
    /// In the time of the gun's clock.
    pub velocity: Vector<N>,
    pub radius: f32,
}

impl<const N: usize> Aimer<'_, N> {
    /// The seconds of the gun's clock for each of the world's. On a slowed clock, everything else
    /// moves faster.
    #[inline(always)]
    fn clock_scale(&self) -> f32 {
        let clock = self.queries.cx.timing.clock(self.gun.spec.clock);
        (clock.scale as f32).max(1e-3)
    }

    #[inline(always)]
    pub fn aim_target(&self, body: BodyHandle) -> AimTarget<N> {
        let mut velocity = self.queries.velocity_of(body);
        let scale = self.clock_scale();
        if scale != 1.0 {
            velocity /= scale;
        }
        AimTarget {
            position: self.queries.aim_point(body),
            velocity,
            radius: self.queries.bodies.motion(body).bounding_radius,
        }
    }

    /// Whether [`aim_target`](Self::aim_target) is all there is to know about where a body will be.
    #[inline(always)]
    pub fn keeps_its_velocity(&self, body: BodyHandle) -> bool {
        let bodies = self.queries.bodies;
        let is_projectile = || bodies.find(body).is_some_and(|it| it.proxy_of.is_some());
        !(self.tracks.may_curve(body) || (self.weapon.def.target_set.is_some() && is_projectile()))
    }

    /// The aim that meets the point of a body which is `offset` from its centre.
    pub fn lead(&self, body: BodyHandle, offset: Vector<N>) -> Option<Solution<N>> {
        let mut target = self.aim_target(body);
        target.position += offset;
        if self.weapon.def.speed.is_none() || self.keeps_its_velocity(body) {
            return self.solve(&target);
        }
        self.tracks
            .curve(body, self.queries)
            .and_then(|(curve, seconds)| self.solve_on_curve(target, curve, seconds))
            .or_else(|| self.solve(&target))
    }

    /// False only if [`lead`](Self::lead) finds no aim at the centre of any of some bodies.
    pub fn may_reach(&self, cluster: &Cluster<N>) -> bool {
        let Some(shot) = self.ballistics_of_shot(cluster.radius) else {
            return true;
        };
        let pivot = self.mount.pivot;
        let scale = self.clock_scale();
        let tick = 1.0 / self.queries.cx.settings.tick_rate as f32;
        let target_speed = (cluster.speed + cluster.acceleration * tick) / scale;
        let has_drag = shot.drag + shot.quadratic_drag > 0.0;
        // Drag draws a shot's velocity toward the wind's.
        let wind_speed = if has_drag { shot.wind.length() } else { 0.0 };
        let shot_speed = shot.speed.max(shot.speed_limit.unwrap_or(0.0).abs());
        let speed = shot_speed + shot.inherited.length() + 2.0 * wind_speed + target_speed;
        let thrust = shot.acceleration.abs() + cluster.acceleration / (scale * scale);
        let gravity = shot.gravity.length();

        let seconds = shot.lifetime as f32;
        let gap = cluster.distance_from(pivot) - shot.barrel;
        let furthest = (speed + (gravity + thrust) * seconds / 2.0) * seconds;
        if gap > REACH_PADDING * furthest {
            return false;
        }
        if gravity == 0.0 || has_drag || thrust > 0.0 {
            return true;
        }
        // The parabola of safety: a thrown ball gets to no point whose height and distance add up
        // to more than speed² / gravity.
        let up = shot.gravity / -gravity;
        let bounds = cluster.bounds;
        let lowest = (bounds.centre() - pivot).dot(up) - bounds.size().dot(up.abs()) / 2.0;
        gap / REACH_PADDING + lowest - shot.barrel <= REACH_PADDING * speed * speed / gravity
    }

    /// `None` unless a shot meets the target within the seconds for which it stays on the curve.
    ///
    /// A target on a curve gets as far in some time as one that keeps its mean velocity over that
    /// time. So this solves for that velocity, and again with the time that it finds.
    fn solve_on_curve(
        &self,
        mut target: AimTarget<N>,
        curve: Curve<N>,
        seconds: f32,
    ) -> Option<Solution<N>> {
        let cx = self.queries.cx;
        let scale = self.clock_scale();
        let curve = curve.on_clock(scale);
        // A body's velocity for a tick is the one that it has in the middle of it.
        let since_middle = (cx.timing.fraction() - 0.5) / cx.settings.tick_rate;
        let velocity = curve.velocity_after(target.velocity, since_middle as f32 * scale);

        let distance = (target.position - self.mount.pivot).length();
        let speed = self.shot(0.0, 0.0).speed;
        let mut time = if speed > 0.0 { distance / speed } else { 0.0 };
        let mut last_try: Option<[f32; 2]> = None;
        for _ in 0..MAX_ROUNDS {
            target.velocity = curve.mean_velocity(velocity, time);
            let solution = self.solve(&target)?;
            let found = solution.time as f32;
            let miss = (curve.mean_velocity(velocity, found) - target.velocity).length() * found;
            if miss <= TOLERANCE * distance {
                return (found <= seconds * scale).then_some(solution);
            }
            // The secant method, as plain repetition is slow for a shot that is not much faster
            // than its target.
            let error = found - time;
            let next = match last_try {
                Some([last, last_error]) => time - error * (time - last) / (error - last_error),
                None => found,
            };
            last_try = Some([time, error]);
            let is_sensible = next > 0.0 && next < 4.0 * found;
            time = if is_sensible { next } else { found };
        }
        None
    }
}
