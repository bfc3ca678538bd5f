//! Migrates projectiles.

use super::scripts::Scripts;
use super::{bodies, new, old};

/// Ends the list of free slots.
const NO_SLOT: u32 = u32::MAX;

pub(super) fn migrate(mut pool: old::Pool, scripts: &mut Scripts<'_>) -> Option<new::Projectiles> {
    let free_slots = free_slots(&pool)?;
    let mut table = new::ProjectilesBuilder::default();
    for (slot, row) in (0..).zip(pool.rows) {
        let old::Row::Live(row) = row else { continue };
        let extra = match row.extra {
            Some(key) => pool.extras.take(key)?,
            None => old::Extra::default(),
        };
        let story = match extra.story {
            Some(key) => pool.stories.take(key)?,
            None => old::Story::default(),
        };
        let mut details = migrate_details(&extra, story);
        let mut script = None;
        if let Some(key) = extra.script {
            let record = scripts.records.take(key)?;
            details.was_redirected = record.core.is_redirected;
            script = Some(Box::new(scripts.migrate(record)?));
        }
        let group = table.group_index(new::Group {
            definition: scripts.numbering.projectile(row.group.kind)?,
            clock: row.group.clock,
            flight: row.group.mode.into(),
            source: extra.source.into(),
            target: extra.target,
        });
        let steering = row.steering;
        // Only a shot whose damage fell off kept its launch point. Any other counts from here.
        let last_bend = (extra.origin.and_then(new::unless_origin))
            .or(script.is_some().then_some(row.motion.position));
        table.push(new::Row {
            slot,
            serial: row.serial,
            group,
            key: extra.lineage.to_le_bytes(),
            user: extra.source.user,
            birth: row.born,
            path_age: Some(0),
            position: row.motion.position,
            previous_position: Some(row.previous),
            heading: row.motion.heading,
            speed: row.motion.speed,
            turn_rate: steering.and_then(|steering| new::unless_zero(steering.turn_rate)),
            turn_axis: steering.and_then(|steering| new::unless_origin(steering.axis)),
            acceleration: steering.and_then(|steering| new::unless_zero(steering.acceleration)),
            push: steering.and_then(|steering| new::unless_origin(steering.push)),
            colour: extra.colour,
            damage_scale: extra.power.filter(|&scale| scale != 1.0),
            distance: None,
            last_bend,
            timers_done: extra.settled,
            details: details.unless_default(),
            script,
        });
    }
    Some(table.finish(free_slots, pool.last_serial))
}

fn free_slots(pool: &old::Pool) -> Option<Vec<u32>> {
    let mut slots = Vec::new();
    let mut slot = pool.free_slot;
    while slot != NO_SLOT {
        let &old::Row::Free(next) = pool.rows.get(slot as usize)? else {
            return None;
        };
        let is_a_loop = slots.len() == pool.rows.len();
        if is_a_loop {
            return None;
        }
        slots.push(slot);
        slot = next;
    }
    Some(slots)
}

fn migrate_details(extra: &old::Extra, story: old::Story) -> new::Details {
    let hit_list = story.met.iter().map(|meeting| new::HitEntry {
        body: meeting.body,
        ignored_until: meeting.until,
        was_grazed: meeting.grazed,
    });
    let attachment = story.frame.map(|frame| new::Attachment {
        anchor: frame.anchor,
        centre: frame.centre,
        turns: frame.turns,
        spin: frame.spin,
        anchor_pose: bodies::pose(frame.seen),
        parent: None,
    });
    let penetration = story.passage.map(|passage| new::Penetration {
        target: passage.through,
        zone: None,
        surface: passage.surface,
        is_inside_out: false,
        exit_point: passage.exit,
        exit_normal: passage.normal,
    });
    let trail = story
        .trail
        .iter()
        .map(|&(position, time)| new::TrailPoint { position, time });
    new::Details {
        pierced: extra.pierced,
        bounces: extra.bounces,
        may_overlap: extra.forgiven,
        is_flying_away: extra.opening,
        has_flight_effect: extra.showing,
        is_stuck: extra.stuck,
        was_redirected: false,
        proxy: extra.proxy,
        hit_list: hit_list.collect(),
        attachment,
        penetrations: penetration.into_iter().collect(),
        rests_on: story.rests_on,
        lifetime: None,
        trail: trail.collect(),
    }
}

impl From<old::Mode> for new::FlightMode {
    fn from(mode: old::Mode) -> Self {
        match mode {
            old::Mode::Coasting => Self::Coasting,
            old::Mode::Steered | old::Mode::Passing => Self::Steered,
            old::Mode::Framed => Self::WholeFrames,
            old::Mode::Attached => Self::Attached,
            old::Mode::Resting => Self::Resting,
            old::Mode::Waiting => Self::Delayed,
        }
    }
}

impl From<old::Source> for new::Source {
    fn from(
        old::Source {
            owner,
            gun,
            emitter,
            team,
            ..
        }: old::Source,
    ) -> Self {
        Self {
            owner,
            gun,
            emitter,
            team,
        }
    }
}
