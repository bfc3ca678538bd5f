//! Keeps the proxy of each projectile that can be shot down on that projectile's path.
//!
//! Other projectiles are swept against a proxy's move for the whole tick. So when one is born or
//! turned aside within a tick, those near it are swept again.

use super::pool::Motions;
use super::segment::{Outcome, Segment};
use super::{ProjectileSystem, Projectiles};
use crate::collision::Collider;
use crate::flight::FlightMode;
use crate::geometry::{Bounds, MovingShape, SweptBounds, slop};
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::math::Vector;

/// A proxy keeps its move while that is out by less than this fraction of its size.
const TOLERANCE: f64 = 0.01;
/// The index of bodies is brought up to date once it lacks this many proxies.
const MOST_UNINDEXED: usize = 128;
/// A segment that is less than this fraction of a tick is too short to tell a velocity from.
const SHORTEST_SEGMENT: f64 = 1e-3;

impl<const N: usize> Projectiles<N> {
    /// To be called when a projectile that can be shot down starts a new segment.
    #[inline]
    pub(super) fn note_proxy_stale(&mut self, slot: u32) {
        self.stale_proxies.push(self.handle(slot));
    }

    #[inline]
    pub fn has_stale_proxies(&self) -> bool {
        !self.stale_proxies.is_empty()
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Adds, changes or ends the proxy of a projectile whose path has just begun, to suit its kind.
    pub(super) fn fit_proxy(&mut self, slot: u32) {
        let kind = self.kind_of(slot);
        let bodies = &mut self.collision.bodies;
        let handle = self.projectiles.handle(slot);
        let position = self.projectiles.origin(slot).position;
        let data = self.projectiles.data_mut(slot);
        match (data.proxy, kind.def.health) {
            (None, None) => return,
            (None, Some(_)) => {
                data.proxy = Some(bodies.add_proxy(handle, kind, &data.source, position));
            }
            (Some(proxy), Some(_)) => bodies.fit_proxy(proxy, kind),
            (Some(proxy), None) => {
                data.proxy = None;
                bodies.end_proxy(proxy);
            }
        }
        self.projectiles.note_proxy_stale(slot);
    }

    /// Gives each proxy the move that its projectile is about to make.
    pub(super) fn move_proxies(&mut self) {
        self.for_each_in_groups(
            |kind, group| kind.def.health.is_some() && group.mode != FlightMode::Delayed,
            |system, slot| {
                if let Some(proxy) = system.projectiles.data(slot).proxy {
                    let segment = system.current_segment(slot);
                    system.move_proxy(proxy, &segment, &system.path_of(&segment));
                }
            },
        );
    }

    /// All that happens at one instant sees the same bodies. This then takes out those that were
    /// destroyed, and gives proxies their new moves.
    pub fn end_instant(&mut self) {
        while let Some(body) = self
            .collision
            .bodies
            .finish_dying(self.cx.timing.fraction())
        {
            self.remove_if_proxy(body);
        }

        let mut changed = Bounds::EMPTY;
        for index in 0..self.projectiles.stale_proxies.len() {
            if let Some(bounds) = self.update_proxy(self.projectiles.stale_proxies[index]) {
                changed = changed.union(bounds);
            }
        }
        self.projectiles.stale_proxies.clear();

        // The kernel reads only the grid.
        let awaits_kernel = self.projectiles.pool.awaits_kernel;
        let most_unindexed = if awaits_kernel { 0 } else { MOST_UNINDEXED };
        let bodies = &self.collision.bodies;
        if bodies.is_indexed() && bodies.unindexed_count() > most_unindexed {
            self.index_bodies();
        }
        let timing = self.cx.timing;
        if changed != Bounds::EMPTY && !awaits_kernel && timing.now < timing.tick.end {
            self.sweep_again_near(&changed);
        }
    }

    /// A proxy that is destroyed takes its projectile with it.
    fn remove_if_proxy(&mut self, body: BodyHandle) {
        let bodies = &mut self.collision.bodies;
        let Some(projectile) = bodies.find(body).and_then(|body| body.proxy_of) else {
            return;
        };
        let position = bodies.motion(body).to;
        bodies.remove(body);
        if let Ok(slot) = self.projectiles.find(projectile)
            && self.projectiles.data(slot).proxy == Some(body)
        {
            self.remove_at(slot, position);
        }
    }

    /// If it gives a projectile's proxy a new move, this gives the bounds of the rest of that.
    fn update_proxy(&mut self, projectile: ProjectileHandle) -> Option<Bounds<N>> {
        let slot = self.projectiles.find(projectile).ok()?;
        let proxy = self.projectiles.data(slot).proxy?;
        if self.projectiles.group(slot).mode == FlightMode::Delayed {
            return None;
        }
        let segment = self.current_segment(slot);
        let path = self.path_of(&segment);
        let bodies = &self.collision.bodies;
        let radius = bodies.motion(proxy).bounding_radius;
        let fractions = [self.cx.timing.fraction(), 1.0];
        let holds_at = |fraction: f64| {
            let centre = path.centre_at(fraction);
            let error = (bodies.position(proxy, fraction).to_f64() - centre).length();
            error <= TOLERANCE * f64::from(radius) + slop(centre)
        };
        if bodies.is_hittable(proxy) && fractions.into_iter().all(holds_at) {
            return None;
        }
        self.move_proxy(proxy, &segment, &path);
        let ends = fractions.map(|fraction| path.centre_at(fraction).to_f32());
        Some(Bounds::from_points(ends).expanded(radius))
    }

    /// The hitbox on a segment, carried on both ways to the ends of the tick.
    pub(super) fn path_of(&self, segment: &Segment<N>) -> MovingShape<N> {
        let timing = self.cx.timing;
        let kind = self.cx.catalog.kind(segment.group.kind);
        let hitbox = kind.hitbox(&segment.from, &segment.to);
        let before = timing.tick.fraction(segment.span.start);
        let after = 1.0 - timing.tick.fraction(segment.span.end);
        let within = 1.0 - before - after;
        let [from, to] = hitbox.pivot;
        let per_tick = if within < SHORTEST_SEGMENT {
            let seconds = timing.tick_on(segment.group.clock).length().seconds();
            segment.from.velocity().to_f64() * seconds
        } else {
            (to - from) / within
        };
        MovingShape {
            pivot: [from - per_tick * before, to + per_tick * after],
            ..hitbox
        }
    }

    fn move_proxy(&mut self, proxy: BodyHandle, segment: &Segment<N>, path: &MovingShape<N>) {
        let timing = self.cx.timing;
        let scale = timing.clock(segment.group.clock).scale;
        let seconds = segment.span.length().seconds();
        let mut acceleration = Vector::ZERO;
        if seconds > 0.0 {
            let change = segment.to.velocity() - segment.from.velocity();
            acceleration = (change.to_f64() * (scale / seconds)).to_f32();
        }
        self.collision
            .bodies
            .move_proxy(proxy, path, acceleration, timing.now);
    }

    /// Sweeps again each projectile that may enter some bounds in the rest of the tick, or that
    /// was about to hit a proxy which has just changed its move.
    fn sweep_again_near(&mut self, bounds: &Bounds<N>) {
        let cx = self.cx;
        let bodies = &self.collision.bodies;
        let Projectiles {
            pool,
            proposals,
            selection,
            ..
        } = &mut *self.projectiles;
        for proposal in proposals.pending() {
            let Segment { from, to, .. } = &proposal.segment;
            let reach = cx.catalog.kind(proposal.segment.group.kind).sensing_radius;
            let is_near =
                !SweptBounds::new(from.position, to.position).misses(&bounds.expanded(reach));
            let is_misled = match proposal.outcome {
                Outcome::Contact(hit) => (hit.collider.body())
                    .is_some_and(|body| bodies.proxy_since(body) == cx.timing.now),
                _ => false,
            };
            if (is_near || is_misled) && pool.slots.serial(proposal.segment.slot) == proposal.serial
            {
                selection.push(proposal.segment.slot);
            }
        }

        // The paths of the rest lead to the end of the tick.
        let mut scratch = Motions::ZERO;
        for (header, chunk) in pool.rows.used() {
            let group = header.group;
            let tick = cx.timing.tick_on(group.clock);
            let motions = chunk.motions_at(cx, header, tick.end, &mut scratch);
            let seconds = tick.length().seconds() as f32;
            let falling = group.dynamics(cx).gravity.length() * seconds * seconds;
            let kind = cx.catalog.kind(group.kind);
            let near = bounds.expanded(kind.sensing_radius + falling);
            // A row does not show where a frame has carried it, or where its trail is.
            let is_unknown = group.mode == FlightMode::Attached || kind.def.trail.is_some();
            for row in 0..header.len as usize {
                let motion = motions.get(row);
                // Twice its travel, as it may have slowed.
                let reach = 2.0 * motion.speed.abs() * seconds;
                if is_unknown || near.expanded(reach).contains_lanes(motion.position) {
                    selection.push(chunk.slot[row]);
                }
            }
        }
        selection.sort_unstable();
        selection.dedup();
        self.visit_selection(Self::sweep_again);
    }

    /// Two projectiles that meet hit each other at one instant, though rounding may have given the
    /// other's hit a later time.
    pub fn hasten_return_hit(&mut self, slot: u32, other: ProjectileHandle) {
        let (Some(proxy), Ok(other)) = (
            self.projectiles.data(slot).proxy,
            self.projectiles.find(other),
        ) else {
            return;
        };
        let Some(mut proposal) = self.projectiles.pending_proposal(other) else {
            return;
        };
        if let Outcome::Contact(hit) = proposal.outcome
            && matches!(hit.collider, Collider::Body { body, .. } if body == proxy)
            && proposal.time > self.cx.timing.now
        {
            proposal.time = self.cx.timing.now;
            self.projectiles.withdraw_proposal(other);
            self.projectiles
                .proposals
                .push(&proposal, &mut self.output.queue);
        }
    }
}
