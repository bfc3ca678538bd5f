//! The damage that is on its way to each body, so that guns need not waste more on it.

use serde::Serialize;

use super::Expectation;
use crate::collision::Bodies;
use crate::defs::{Catalog, Criticals, Weapon};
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
    /// By the body's slot. It is added up again in each tick.
    #[serde(skip)]
    incoming: Vec<f32>,
}
reusing_clone!([] Claims { claims, incoming });

impl Claims {
    pub fn add(&mut self, claim: Claim) {
        self.count(claim.expectation.target, claim.expectation.damage);
        self.claims.push(claim);
    }

    /// Counts damage against a body until the next [`recount`](Self::recount).
    pub(super) fn count(&mut self, target: BodyHandle, damage: f32) {
        if self.incoming.len() <= target.slot() {
            self.incoming.resize(target.slot() + 1, 0.0);
        }
        self.incoming[target.slot()] += damage;
    }

    /// Adds up the damage of the claims, and of nothing else.
    pub(super) fn recount(&mut self) {
        self.incoming.clear();
        for index in 0..self.claims.len() {
            let Expectation { target, damage, .. } = self.claims[index].expectation;
            self.count(target, damage);
        }
    }

    /// Whether a weapon should spare its shots, as those in flight will destroy a body.
    #[inline]
    pub(super) fn is_overkill<const N: usize>(
        &self,
        weapon: &Weapon,
        target: BodyHandle,
        bodies: &Bodies<N>,
    ) -> bool {
        if !weapon.def.avoid_overkill {
            return false;
        }
        match (self.incoming.get(target.slot()), bodies.find(target)) {
            (Some(&incoming), Some(body)) => incoming >= body.health,
            _ => false,
        }
    }
}

/// What one pellet is sure to take from a body, if it hits.
pub(super) fn expected_damage<const N: usize>(
    weapon: &Weapon,
    target: BodyHandle,
    catalog: &Catalog<N>,
    bodies: &Bodies<N>,
) -> f32 {
    let (Some(kind), Some(body)) = (weapon.kind, bodies.find(target)) else {
        return 0.0;
    };
    let kind = catalog.kind(kind);
    kind.expected_damage(Criticals::Never) * body.vulnerability(kind.def.damage_type)
}
