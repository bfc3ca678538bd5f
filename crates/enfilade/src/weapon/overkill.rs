//! The damage that is on its way to each body, so that guns need not waste more on it.

use serde::{Deserialize, Serialize};

use crate::handle::{Handle, reusing_clone};
use crate::time::Time;
use crate::{BodyHandle, ProjectileHandle, World};

/// A shot that is expected to hit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub projectile: ProjectileHandle,
    pub target: BodyHandle,
    pub damage: f32,
    /// If it is still flying at this time on its clock, it has missed.
    pub until: Time,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Claims {
    claims: Vec<Claim>,
    /// By the body's slot. It is made anew in each tick.
    #[serde(skip)]
    incoming: Vec<f32>,
}
reusing_clone!([] Claims { claims, incoming });

impl Claims {
    pub(super) fn add(&mut self, claim: Claim) {
        self.expect(claim.target, claim.damage);
        self.claims.push(claim);
    }

    /// Counts damage until the next [`World::tally_claims`].
    pub(super) fn expect(&mut self, target: BodyHandle, damage: f32) {
        if self.incoming.len() <= target.slot() {
            self.incoming.resize(target.slot() + 1, 0.0);
        }
        self.incoming[target.slot()] += damage;
    }
}

impl<const N: usize> World<N> {
    /// Whether shots in flight will destroy a body.
    pub(super) fn is_doomed(&self, body: BodyHandle) -> bool {
        let incoming = self.guns.claims.incoming.get(body.slot());
        incoming
            .zip(self.bodies.slots.find(body))
            .is_some_and(|(&incoming, body)| incoming >= body.health)
    }

    /// Drops the claims of shots that have ended, hit, missed or turned elsewhere, and adds up the rest.
    pub(super) fn tally_claims(&mut self) {
        let mut claims = std::mem::take(&mut self.guns.claims.claims);
        claims.retain(|claim| {
            self.pool.find(claim.projectile).is_ok_and(|slot| {
                self.bodies.is_alive(claim.target)
                    && self.pool.extra(slot).target == Some(claim.target)
                    && self.pool.story(slot).spared_until(claim.target).is_none()
                    && self.timing.now_on(self.pool.group(slot).clock) < claim.until
            })
        });
        self.guns.claims.incoming.clear();
        claims
            .iter()
            .for_each(|claim| self.guns.claims.expect(claim.target, claim.damage));
        self.guns.claims.claims = claims;
    }
}
