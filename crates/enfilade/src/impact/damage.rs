//! The damage and the impulse of a hit.

use super::Impact;
use crate::collision::Collider;
use crate::defs::{Critical, Kind};
use crate::event::{EffectStage, EventKind, ProjectileRef};
use crate::handle::BodyHandle;
use crate::math::{Random, Vector};
use crate::projectile::{ProjectileSystem, ShotData};
use crate::tag::Tag;
use crate::time::Clock;

/// Keeps the random draws for critical hits apart from all others.
const CRITICAL_STREAM: u64 = Tag::new("critical").to_bits();

/// What a splash and children need of their projectile, which may have ended by then.
pub(super) struct DamageSource<'a, const N: usize> {
    pub kind: &'a Kind<N>,
    pub projectile: ProjectileRef,
    pub data: ShotData<N>,
    pub clock: Clock,
}

impl<'a, const N: usize> DamageSource<'a, N> {
    #[inline]
    pub fn of(system: &ProjectileSystem<'a, N>, slot: u32) -> Self {
        Self {
            kind: system.kind_of(slot),
            projectile: system.identify(slot),
            data: *system.projectiles.data(slot),
            clock: system.projectiles.group(slot).clock,
        }
    }

    #[inline]
    pub fn start_hit_effect(
        &self,
        system: &mut ProjectileSystem<'_, N>,
        point: Vector<N>,
        normal: Vector<N>,
    ) {
        system.start_effect(self.kind, EffectStage::Hit, self.projectile, point, normal);
    }
}

/// Reports a hit and deals its damage. A physical projectile hands on the velocity that it loses.
pub(super) fn deal_hit<'a, const N: usize>(
    system: &mut ProjectileSystem<'a, N>,
    impact: &Impact<'_, N>,
    lost_velocity: Vector<N>,
) -> DamageSource<'a, N> {
    let def = &impact.kind.def;
    let source = DamageSource::of(system, impact.slot);
    let critical = roll_critical(system, &source, impact.body());

    let multiplier = critical.map_or(1.0, |critical| critical.multiplier);
    let mut damage = def.damage * source.data.damage_scale * multiplier;
    if let Some(falloff) = def.falloff {
        damage *= falloff.at(source.data.distance_at(impact.motion.position));
    }
    if let Collider::Body { body, zone } = impact.hit.collider
        && let Some(body) = system.collision.bodies.find(body)
    {
        damage *= body.multiplier_of(zone) * body.vulnerability(def.damage_type);
    }
    // It meets each part of a solid body that it is passing through, but hurts the body once.
    if impact.is_solid
        && let Some(body) = impact.body()
        && let Some(until) = system.projectiles.cold(impact.slot).ignores_until(body)
        && until > impact.next.local_time
    {
        damage = 0.0;
    }

    let impulse = transfer_momentum(system, impact, lost_velocity);
    system.emit(EventKind::Hit {
        projectile: source.projectile,
        contact: impact.contact,
        damage,
        critical: critical.is_some(),
        impulse,
    });
    source.start_hit_effect(system, impact.contact.point, impact.contact.normal);
    if let Some(body) = impact.body() {
        damage_body(system, body, damage, source.projectile.owner);
    }
    source
}

/// The draw follows from the shot and the body, so a rollback that changes other things keeps it.
fn roll_critical<const N: usize>(
    system: &ProjectileSystem<'_, N>,
    source: &DamageSource<'_, N>,
    body: Option<BodyHandle>,
) -> Option<Critical> {
    let def = &source.kind.def;
    let critical = def.critical?;
    let shot = Random::new(
        system.cx.settings.seed,
        CRITICAL_STREAM,
        source.projectile.key,
    )
    .next_u64();
    // A projectile that can hit one body many times draws again for each.
    let millisecond = def
        .rehit
        .map_or(0, |_| (system.cx.timing.now.seconds() * 1e3) as u64);
    let draw = Random::new(shot, body.map_or(0, BodyHandle::to_bits), millisecond).next_f32();
    (draw < critical.chance).then_some(critical)
}

/// Gives the impulse of the velocity that a physical projectile loses, and applies it to the body.
pub(super) fn transfer_momentum<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    impact: &Impact<'_, N>,
    lost_velocity: Vector<N>,
) -> Vector<N> {
    let Some(physical) = impact.kind.def.physical else {
        return Vector::ZERO;
    };
    let impulse = lost_velocity * physical.mass;
    if let Some(body) = impact.body() {
        system.collision.bodies.apply_impulse(body, impulse);
    }
    impulse
}

/// Takes health from a body, and reports if that destroys it.
pub(crate) fn damage_body<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    body: BodyHandle,
    damage: f32,
    by: Option<BodyHandle>,
) {
    if let Some(destroyed) = system.collision.bodies.take_damage(body, damage, by) {
        system.emit(destroyed);
    }
}
