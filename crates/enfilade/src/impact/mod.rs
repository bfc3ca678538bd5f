//! What a contact or a timer does: damage, bouncing, passing through, splash and children.

mod bounce;
mod children;
mod contact;
mod damage;
mod penetrate;
mod placement;
mod splash;
#[cfg(test)]
mod tests;
mod timers;

pub(crate) use self::damage::damage_body;
pub(crate) use self::timers::AfterTimers;
use crate::collision::ColliderHit;
use crate::defs::Kind;
use crate::event::Contact;
use crate::flight::Motion;
use crate::handle::BodyHandle;
use crate::projectile::{ProjectileSystem, Segment, SegmentStart};

/// The projectile system, and the memory that a splash needs.
pub(crate) struct ImpactSystem<'a, const N: usize> {
    pub system: ProjectileSystem<'a, N>,
    pub splash_targets: &'a mut Vec<u32>,
}

/// A projectile at the moment of a contact.
struct Impact<'a, const N: usize> {
    slot: u32,
    kind: &'a Kind<N>,
    segment: &'a Segment<N>,
    hit: &'a ColliderHit<N>,
    motion: Motion<N>,
    /// The hit, as events report it.
    contact: Contact<N>,
    /// It has met a wall or a solid body.
    is_solid: bool,
    /// Where the rest of its tick begins.
    next: SegmentStart<N>,
}

impl<const N: usize> Impact<'_, N> {
    fn body(&self) -> Option<BodyHandle> {
        self.hit.collider.body()
    }
}
