//! Migrates guns.

use super::numbering::Numbering;
use super::{new, old};

pub(super) fn migrate<const N: usize>(
    guns: old::Guns<N>,
    numbering: &Numbering<'_>,
) -> Option<new::Guns<N>> {
    let expected_hits = guns.claims.claims.iter().map(|claim| new::ExpectedHit {
        projectile: claim.projectile,
        target: claim.target,
        damage: claim.damage,
        deadline: claim.until,
    });
    Some(new::Guns {
        slots: guns.slots.migrate(|_, gun| migrate_gun(gun, numbering))?,
        order: guns.order,
        added: guns.added,
        expected_hits: expected_hits.collect(),
        orphans: Vec::new(),
        removed_orphans: Vec::new(),
        tracks: new::Tracks::default(),
    })
}

fn migrate_gun<const N: usize>(
    gun: old::Mounted<N>,
    numbering: &Numbering<'_>,
) -> Option<new::Gun<N>> {
    let victim = |(body, damage_per_second)| new::BeamVictim {
        body,
        damage_per_second,
    };
    let beam = gun.burning.map(|burning| new::Beam {
        settled_until: burning.since,
        start: burning.ends[0],
        end: burning.ends[1],
        contact: burning.contact,
        victim: burning.body.map(victim),
    });
    Some(new::Gun {
        placement: gun.spec,
        serial: gun.serial,
        weapon: numbering.weapon(gun.weapon)?,
        position: gun.position,
        direction: gun.direction,
        pointing: gun.pointing,
        trigger: gun.is_held,
        was_tapped: gun.is_tapped,
        was_pointed: false,
        kept_ammunition: None,
        firing: gun.cycle.into(),
        due: gun.due,
        rewind: gun.rewind,
        target: gun.target,
        aim: gun.aim,
        is_on_target: gun.is_aligned,
        tower_state: gun.tower.0,
        tower_state_since: gun.tower.1,
        beam,
    })
}

impl From<old::Cycle> for new::FiringState {
    fn from(cycle: old::Cycle) -> Self {
        Self {
            state: cycle.state,
            state_span: cycle.span,
            blocked_until: cycle.blocked_until,
            reload: cycle.reload,
            rounds: cycle.rounds,
            reserve: cycle.reserve,
            burst_left: cycle.burst_left,
            shots_fired: cycle.shots,
            wants_to_fire: cycle.is_willing,
            is_trigger_held: cycle.is_held,
            has_unused_press: cycle.is_pressed,
            charge: cycle.charge,
            updated: cycle.gauged,
            heat: cycle.heat,
            spin: cycle.spin,
            bloom: cycle.bloom,
            recoil: cycle.recoil,
            turret_angle: cycle.angles[0],
            turret_pitch: cycle.angles[1],
        }
    }
}
