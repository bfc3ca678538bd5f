//! Stores and restores guns.

use std::sync::Arc;

use super::{Directory, coords, restore_count, restore_slots, store_slots, stored};
use crate::math::{Coords, Vector};
use crate::targeting::{SightCache, Tracks};
use crate::time::Time;
use crate::weapon::{Burn, BurnTarget, Claim, Cycle, Expectation, Guns, MountedGun, TickState};

pub(super) fn store<const N: usize>(guns: &Guns<N>, directory: &Directory<'_>) -> stored::Guns<N> {
    let expected_hits = guns.claims.claims.iter().map(|claim| stored::ExpectedHit {
        projectile: claim.projectile,
        target: claim.expectation.target,
        damage: claim.expectation.damage,
        deadline: claim.expectation.deadline.0,
    });
    stored::Guns {
        slots: store_slots(&guns.slots, |_, gun| store_gun(gun, directory)),
        order: guns.order.clone(),
        added: guns.added,
        expected_hits: expected_hits.collect(),
        orphans: guns.orphans.due.clone(),
        removed_orphans: guns.orphans.removed.clone(),
        tracks: store_tracks(&guns.tracks),
    }
}

pub(super) fn restore<const N: usize>(
    stored: stored::Guns<N>,
    directory: &Directory<'_>,
) -> Option<Guns<N>> {
    let mut guns = Guns::default();
    guns.slots = restore_slots(stored.slots, |gun| restore_gun(gun, directory))?;
    guns.order = stored.order;
    guns.added = restore_count(stored.added)?;
    guns.orphans.due = stored.orphans;
    guns.orphans.removed = stored.removed_orphans;
    guns.tracks = restore_tracks(stored.tracks);
    for hit in stored.expected_hits {
        let expectation = Expectation {
            target: hit.target,
            damage: hit.damage,
            deadline: Time(hit.deadline),
        };
        // The next tick adds up the claims, once it has dropped those that are stale.
        guns.claims.claims.push(Claim {
            projectile: hit.projectile,
            expectation,
        });
    }
    Some(guns)
}

fn store_tracks<const N: usize>(tracks: &Tracks<N>) -> stored::Tracks {
    let store_sample = |sample: &Vec<Vector<N>>| sample.iter().copied().map(coords).collect();
    stored::Tracks {
        samples: tracks.samples.each_ref().map(store_sample),
        fitted: tracks.fitted.clone(),
        sampled_at: tracks.sampled_at,
    }
}

fn restore_tracks<const N: usize>(tracks: stored::Tracks) -> Tracks<N> {
    let restore_sample = |sample: Vec<Coords>| sample.iter().map(|it| it.vector()).collect();
    Tracks {
        samples: tracks.samples.map(restore_sample),
        fitted: tracks.fitted,
        sampled_at: tracks.sampled_at,
    }
}

fn store_gun<const N: usize>(gun: &MountedGun<N>, directory: &Directory<'_>) -> stored::Gun<N> {
    let beam = gun.burn.map(|burn| stored::Beam {
        settled_until: burn.since.0,
        start: coords(burn.ends[0]),
        end: coords(burn.ends[1]),
        contact: burn.contact,
        victim: burn.target.map(|target| stored::BeamVictim {
            body: target.body,
            damage_per_second: target.damage_per_second,
        }),
    });
    stored::Gun {
        placement: gun.spec.as_ref().clone(),
        serial: gun.serial,
        weapon: directory.weapons[gun.weapon as usize],
        position: coords(gun.position),
        direction: coords(gun.direction),
        pointing: gun.pointing,
        trigger: gun.trigger,
        was_tapped: gun.was_tapped,
        was_pointed: gun.was_pointed,
        kept_ammunition: gun.kept_ammunition,
        firing: gun.cycle.into(),
        due: gun.turn_time.0,
        rewind: gun.rewind.0,
        target: gun.target,
        aim: coords(gun.aim),
        is_on_target: gun.is_aligned,
        tower_state: gun.tower_state,
        tower_state_since: gun.tower_since.0,
        beam,
    }
}

fn restore_gun<const N: usize>(
    gun: stored::Gun<N>,
    directory: &Directory<'_>,
) -> Option<MountedGun<N>> {
    let burn = gun.beam.map(|beam| Burn {
        since: Time(beam.settled_until),
        ends: [beam.start.vector(), beam.end.vector()],
        contact: beam.contact,
        target: beam.victim.map(|victim| BurnTarget {
            body: victim.body,
            damage_per_second: victim.damage_per_second,
        }),
    });
    Some(MountedGun {
        spec: Arc::new(gun.placement),
        serial: gun.serial,
        weapon: directory.weapon_number(gun.weapon)?,
        position: gun.position.vector(),
        direction: gun.direction.vector(),
        pointing: gun.pointing,
        trigger: gun.trigger,
        was_tapped: gun.was_tapped,
        was_pointed: gun.was_pointed,
        kept_ammunition: gun.kept_ammunition,
        cycle: gun.firing.into(),
        turn_time: Time(gun.due),
        rewind: Time(gun.rewind),
        target: gun.target,
        is_aligned: gun.is_on_target,
        aim: gun.aim.vector(),
        tower_state: gun.tower_state,
        tower_since: Time(gun.tower_state_since),
        burn,
        sight: SightCache::default(),
        tick: TickState::default(),
    })
}

impl From<Cycle> for stored::FiringState {
    fn from(cycle: Cycle) -> Self {
        Self {
            state: cycle.state,
            state_span: cycle.span.into(),
            blocked_until: cycle.blocked_until.0,
            reload: cycle.reload.map(Into::into),
            rounds: cycle.rounds,
            reserve: cycle.reserve,
            burst_left: cycle.burst_left,
            shots_fired: cycle.shots,
            wants_to_fire: cycle.wants_to_fire,
            is_trigger_held: cycle.is_held,
            has_unused_press: cycle.is_pressed,
            charge: cycle.charge,
            updated: cycle.updated_at.0,
            heat: cycle.heat,
            spin: cycle.spin,
            bloom: cycle.bloom,
            recoil: cycle.recoil,
            turret_angle: cycle.angles[0],
            turret_pitch: cycle.angles[1],
        }
    }
}

impl From<stored::FiringState> for Cycle {
    fn from(firing: stored::FiringState) -> Self {
        Self {
            state: firing.state,
            span: firing.state_span.into(),
            blocked_until: Time(firing.blocked_until),
            reload: firing.reload.map(Into::into),
            rounds: firing.rounds,
            reserve: firing.reserve,
            burst_left: firing.burst_left,
            shots: firing.shots_fired,
            wants_to_fire: firing.wants_to_fire,
            is_held: firing.is_trigger_held,
            is_pressed: firing.has_unused_press,
            charge: firing.charge,
            updated_at: Time(firing.updated),
            heat: firing.heat,
            spin: firing.spin,
            bloom: firing.bloom,
            recoil: firing.recoil,
            angles: [firing.turret_angle, firing.turret_pitch],
        }
    }
}
