//! The damage that is on its way to each body, so that guns need not waste more on it.

use serde::Serialize;

use super::Expectation;
use super::aim::Aimer;
use crate::collision::Bodies;
use crate::defs::{Criticals, Weapon};
use crate::flight::Solution;
use crate::handle::{BodyHandle, Handle, ProjectileHandle};
use crate::store::reusing_clone;

/// A shot in flight that is expected to hit.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Claim {
    pub projectile: ProjectileHandle,
    pub expectation: Expectation,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Claims {
    pub claims: Vec<Claim>,
    /// By the body's slot, the health that it will have left, if it is claimed. It is worked out
    /// again in each tick. A claimed shot that hits in between changes nothing here.
    #[serde(skip)]
    health_left: Vec<Option<f32>>,
}
reusing_clone!([] Claims { claims } scratch { health_left });

impl Claims {
    /// Keeps a claim for later ticks. The gun that made it has counted it in this one.
    pub fn add(&mut self, claim: Claim) {
        self.claims.push(claim);
    }

    /// Counts damage against a body until the next [`recount`](Self::recount).
    pub(super) fn count<const N: usize>(
        &mut self,
        target: BodyHandle,
        damage: f32,
        bodies: &Bodies<N>,
    ) {
        let Some(body) = bodies.find(target) else {
            return;
        };
        if self.health_left.len() <= target.slot() {
            self.health_left.resize(target.slot() + 1, None);
        }
        let left = &mut self.health_left[target.slot()];
        *left = Some(left.unwrap_or(body.health) - damage);
    }

    /// Adds up the damage of the claims, and of nothing else.
    pub(super) fn recount<const N: usize>(&mut self, bodies: &Bodies<N>) {
        self.health_left.clear();
        for index in 0..self.claims.len() {
            let Expectation { target, damage, .. } = self.claims[index].expectation;
            self.count(target, damage, bodies);
        }
    }

    /// Whether a weapon should spare its shots, as those in flight will destroy a body.
    #[inline]
    pub(super) fn is_overkill(&self, weapon: &Weapon, target: BodyHandle) -> bool {
        weapon.def.avoid_overkill && self.is_doomed(target)
    }

    /// Whether the shots in flight will destroy a body.
    #[inline]
    pub(super) fn is_doomed(&self, target: BodyHandle) -> bool {
        matches!(self.health_left.get(target.slot()), Some(&Some(left)) if left <= 0.0)
    }
}

impl<const N: usize> Aimer<'_, N> {
    /// What one pellet is sure to take from a body, if it hits.
    pub fn expected_damage(&self, target: BodyHandle, solution: &Solution<N>) -> f32 {
        let (Some(kind), Some(body)) = (self.weapon.kind, self.queries.bodies.find(target)) else {
            return 0.0;
        };
        let kind = self.queries.cx.catalog.kind(kind);
        let mut damage = kind.expected_damage(Criticals::Never);
        if let Some(falloff) = kind.def.falloff {
            let fraction = self.queries.cx.timing.fraction();
            let pivot = self.mount.pivot;
            let bodies = self.queries.bodies;
            let to_centre = (self.queries.aim_point(target) - pivot).length();
            let to_surface = bodies.distance(target, body, pivot.to_f64(), fraction);
            let depth = to_surface.map_or(0.0, |to_surface| to_centre - to_surface as f32);
            let distance = self.distance_flown(solution) - depth;
            damage -= kind.def.damage * (1.0 - falloff.at(distance));
        }
        damage * body.vulnerability(kind.def.damage_type)
    }

    /// The length of a shot's path from the muzzle to the meeting.
    fn distance_flown(&self, solution: &Solution<N>) -> f32 {
        const STEPS: u32 = 16;
        let straight = (solution.point - self.mount.pivot).length() - self.gun.spec.barrel;
        let Some(ballistics) = self.ballistics_of_shot(0.0).filter(|it| !it.is_straight()) else {
            return straight;
        };
        let mut distance = 0.0;
        let mut last = solution.direction * ballistics.barrel;
        for motion in ballistics.flight(solution.direction, solution.time, STEPS) {
            distance += (motion.position - last).length();
            last = motion.position;
        }
        distance
    }
}
