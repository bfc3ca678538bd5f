//! Damage to every body near a hit or a detonation.

use super::ImpactSystem;
use super::damage::{DamageSource, damage_body};
use crate::collision::{Filter, Queries, Reach};
use crate::defs::Splash;
use crate::event::EventKind;
use crate::geometry::slop;
use crate::handle::{BodyHandle, Handle};
use crate::math::{DVector, Vector};
use crate::projectile::ProjectileSystem;

/// Where a splash goes off.
pub(super) struct Blast<const N: usize> {
    /// Distance is measured from here.
    pub centre: DVector<N>,
    /// Lines of sight run from here.
    pub eye: DVector<N>,
    /// The body that was hit. It takes the full splash, whatever lies between.
    pub direct_hit: Option<BodyHandle>,
}

impl<const N: usize> ImpactSystem<'_, N> {
    pub(super) fn splash(&mut self, source: &DamageSource<'_, N>, blast: &Blast<N>) {
        let Some(splash) = &source.kind.def.splash else {
            return;
        };
        let Self {
            system,
            splash_targets: targets,
        } = self;
        let queries = system.queries();
        targets.clear();
        let search_radius = splash.radius + 2.0 * slop(blast.centre) as f32;
        queries
            .bodies
            .visit_near(blast.centre.to_f32(), search_radius, |slot| {
                targets.push(slot)
            });
        targets.extend(blast.direct_hit.map(|body| body.slot() as u32));
        targets.sort_unstable();
        targets.dedup();
        // All are judged first, so that a shield which this splash destroys still shields from it.
        let filter = source.data.filter(&source.kind.def);
        targets.retain(|&slot| blast.reaches(slot, splash.radius, &filter, &queries));

        system
            .output
            .may_work(system.cx.timing, source.kind.id.0, targets.len() as u32);
        for &slot in targets.iter() {
            splash_body(system, source, splash, blast, slot);
        }
    }
}

impl<const N: usize> Blast<N> {
    fn reaches(
        &self,
        body_slot: u32,
        radius: f32,
        filter: &Filter,
        queries: &Queries<'_, N>,
    ) -> bool {
        let Some((handle, body)) = queries.bodies.hittable_at(body_slot) else {
            return false;
        };
        let is_direct = self.direct_hit == Some(handle);
        if (is_direct && body.health == 0.0) || !filter.accepts(handle, body) {
            return false;
        }
        let reach = Reach {
            centre: self.centre,
            eye: self.eye,
            radius,
            mask: filter.mask,
        };
        is_direct || reach.touches(handle, queries)
    }
}

fn splash_body<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    source: &DamageSource<'_, N>,
    splash: &Splash,
    blast: &Blast<N>,
    body_slot: u32,
) {
    let bodies = &system.collision.bodies;
    let Some((handle, body)) = bodies.hittable_at(body_slot) else {
        return;
    };
    let fraction = system.cx.timing.fraction();
    let distance = match bodies.closest_point(handle, body, blast.centre, fraction) {
        Some((distance, _)) if blast.direct_hit != Some(handle) => distance as f32,
        _ => 0.0,
    };
    let strength = splash.falloff.at(distance, splash.radius);
    let vulnerability = body.vulnerability(source.kind.def.damage_type);
    let damage = splash.damage * strength * source.data.damage_scale * vulnerability;
    let outward = (bodies.position(handle, fraction) - blast.centre.to_f32()).unit_or(Vector::Y);
    let impulse = outward * (splash.impulse * strength);

    system.emit(EventKind::Splashed {
        projectile: source.projectile,
        target: body.as_target(handle),
        target_user: body.user,
        damage,
        impulse,
    });
    system.collision.bodies.apply_impulse(handle, impulse);
    damage_body(system, handle, damage, source.projectile.owner);
}
