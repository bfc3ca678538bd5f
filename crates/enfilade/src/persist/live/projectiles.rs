//! Stores and restores projectiles.

use super::bodies::{restore_pose, store_pose};
use super::stored::{self, unless_origin, unless_zero};
use super::{Directory, coords, restore_count, scripts};
use crate::flight::{FlightMode, Motion, Path, PathTime, Steering};
use crate::math::{Coords, Vector};
use crate::projectile::{
    Attachment, ColdData, Group, HitEntry, Parent, Penetration, Projectiles, SavedPool,
    SavedProjectile, ShotData, TrailPoint,
};
use crate::step::{Simulation, attach_timeline};
use crate::tick::Source;
use crate::time::Time;

pub(super) fn store<const N: usize>(
    simulation: &Simulation<N>,
    directory: &Directory<'_>,
) -> stored::Projectiles {
    let pool = simulation.projectiles.save_pool();
    let mut table = stored::ProjectilesBuilder::default();
    for projectile in &pool.projectiles {
        let SavedProjectile {
            group, path, data, ..
        } = projectile;
        let now = simulation.timing.tick_on(group.clock).end;
        let motion = path.origin;
        let steering = path.steering;
        let group = table.group_index(stored::Group {
            definition: directory.projectiles[group.kind as usize],
            clock: group.clock,
            flight: group.mode.into(),
            source: data.source.into(),
            target: data.target,
        });
        let script = data
            .script
            .map(|key| scripts::store(&simulation.patterns.scripts[key], directory));
        table.push(stored::Row {
            slot: projectile.slot,
            serial: projectile.serial,
            group,
            key: projectile.key.to_le_bytes(),
            user: data.source.user,
            birth: projectile.born.0,
            path_age: (path.start != PathTime::of(projectile.born))
                .then(|| path.start.steps_until(now)),
            position: coords(motion.position),
            previous_position: projectile.previous.map(coords),
            heading: coords(motion.heading),
            speed: motion.speed,
            turn_rate: unless_zero(steering.turn_rate),
            turn_axis: unless_origin(coords(steering.axis)),
            acceleration: unless_zero(steering.acceleration),
            push: unless_origin(coords(steering.push)),
            colour: data.has_own_colour.then_some(projectile.colour),
            damage_scale: (data.damage_scale != 1.0).then_some(data.damage_scale),
            distance: unless_zero(data.distance),
            last_bend: unless_origin(coords(data.last_bend)),
            timers_done: data.timers_done.0,
            details: store_details(data, &projectile.cold).unless_default(),
            script: script.map(Box::new),
        });
    }
    table.finish(pool.free_slots, pool.last_serial)
}

/// Replaces the simulation's projectiles, and adds their scripts to its pattern system.
pub(super) fn restore<const N: usize>(
    mut table: stored::Projectiles,
    simulation: &mut Simulation<N>,
    directory: &Directory<'_>,
) -> Option<()> {
    let mut pool = SavedPool {
        projectiles: Vec::new(),
        free_slots: std::mem::take(&mut table.free_slots),
        last_serial: table.last_serial,
    };
    let mut timelines = Vec::new();
    table.read_rows(|mut row, group| {
        if let Some(script) = row.script.take() {
            let key = scripts::restore(*script, &mut simulation.patterns, directory)?;
            timelines.push((row.slot, key));
        }
        pool.projectiles
            .push(restore_row(row, group, simulation, directory)?);
        Some(())
    })?;
    let capacity = simulation.settings.capacity;
    simulation.projectiles = Projectiles::from_saved(pool, capacity, &simulation.catalog)?;
    for (slot, key) in timelines {
        attach_timeline(
            &mut simulation.projectiles,
            slot,
            &mut simulation.patterns,
            key,
        );
    }
    Some(())
}

fn vector_or_zero<const N: usize>(coords: Option<Coords>) -> Vector<N> {
    coords.map_or(Vector::ZERO, Coords::vector)
}

fn restore_row<const N: usize>(
    row: stored::Row,
    group: &stored::Group,
    simulation: &Simulation<N>,
    directory: &Directory<'_>,
) -> Option<SavedProjectile<N>> {
    let details = row
        .details
        .map_or_else(stored::Details::default, |details| *details);
    let data = ShotData {
        source: restore_source(group.source, row.user),
        target: group.target,
        has_own_colour: row.colour.is_some(),
        distance: row.distance.unwrap_or(0.0),
        last_bend: vector_or_zero(row.last_bend),
        damage_scale: row.damage_scale.unwrap_or(1.0),
        pierced: details.pierced,
        bounces: details.bounces,
        timers_done: Time(row.timers_done),
        may_overlap: details.may_overlap,
        is_flying_away: details.is_flying_away,
        has_flight_effect: details.has_flight_effect,
        is_stuck: details.is_stuck,
        was_redirected: details.was_redirected,
        proxy: details.proxy,
        // These are set as its script and its cold data are attached.
        script_due: Time::NEVER,
        script: None,
        cold: None,
    };
    let kind = directory.kind_number(group.definition)?;
    let usual_colour = simulation.catalog.kinds.get(kind as usize)?.def.look.colour;
    let now = simulation.timing.tick_on(group.clock).end;
    Some(SavedProjectile {
        slot: row.slot,
        serial: restore_count(row.serial)?,
        key: u64::from_le_bytes(row.key),
        born: Time(row.birth),
        group: Group {
            kind,
            clock: group.clock,
            mode: group.flight.into(),
        },
        path: Path {
            origin: Motion {
                position: row.position.vector(),
                heading: row.heading.vector(),
                speed: row.speed,
            },
            start: (row.path_age).map_or(PathTime::of(Time(row.birth)), |age| {
                PathTime::before(now, age)
            }),
            steering: Steering {
                turn_rate: row.turn_rate.unwrap_or(0.0),
                axis: vector_or_zero(row.turn_axis),
                acceleration: row.acceleration.unwrap_or(0.0),
                push: vector_or_zero(row.push),
            },
        },
        previous: row.previous_position.map(Coords::vector),
        colour: row.colour.unwrap_or(usual_colour),
        data,
        cold: restore_cold_data(details),
    })
}

fn store_details<const N: usize>(data: &ShotData<N>, cold: &ColdData<N>) -> stored::Details {
    let hit_list = cold.hit_list.iter().map(|entry| stored::HitEntry {
        body: entry.body,
        ignored_until: entry.ignored_until.0,
        was_grazed: entry.was_grazed,
    });
    let attachment = cold.attachment.map(|attachment| stored::Attachment {
        anchor: attachment.anchor,
        centre: coords(attachment.centre),
        turns: attachment.turns,
        spin: attachment.spin,
        anchor_pose: store_pose(attachment.last_pose),
        parent: attachment.parent.map(|parent| stored::Parent {
            projectile: parent.handle,
            path: parent.path.map(coords),
        }),
    });
    let penetrations = cold
        .penetrations
        .iter()
        .map(|penetration| stored::Penetration {
            target: penetration.target,
            zone: penetration.zone,
            surface: penetration.surface,
            is_inside_out: penetration.is_inside_out,
            exit_point: coords(penetration.exit_point),
            exit_normal: coords(penetration.exit_normal),
        });
    let trail = cold.trail.points().iter().map(|point| stored::TrailPoint {
        position: coords(point.position),
        time: point.time.0,
    });
    stored::Details {
        pierced: data.pierced,
        bounces: data.bounces,
        may_overlap: data.may_overlap,
        is_flying_away: data.is_flying_away,
        has_flight_effect: data.has_flight_effect,
        is_stuck: data.is_stuck,
        was_redirected: data.was_redirected,
        proxy: data.proxy,
        hit_list: hit_list.collect(),
        attachment,
        penetrations: penetrations.collect(),
        rests_on: cold.rests_on,
        lifetime: cold.lifetime.map(|lifetime| lifetime.0),
        trail: trail.collect(),
    }
}

fn restore_cold_data<const N: usize>(details: stored::Details) -> ColdData<N> {
    let hit_list = details.hit_list.iter().map(|entry| HitEntry {
        body: entry.body,
        ignored_until: Time(entry.ignored_until),
        was_grazed: entry.was_grazed,
    });
    let attachment = details.attachment.map(|attachment| Attachment {
        anchor: attachment.anchor,
        centre: attachment.centre.vector(),
        turns: attachment.turns,
        spin: attachment.spin,
        last_pose: restore_pose(attachment.anchor_pose),
        parent: attachment.parent.map(|parent| Parent {
            handle: parent.projectile,
            path: parent.path.map(Coords::vector),
        }),
    });
    let penetrations = details.penetrations.iter().map(|penetration| Penetration {
        target: penetration.target,
        zone: penetration.zone,
        surface: penetration.surface,
        is_inside_out: penetration.is_inside_out,
        exit_point: penetration.exit_point.vector(),
        exit_normal: penetration.exit_normal.vector(),
    });
    let trail = details.trail.iter().map(|point| TrailPoint {
        position: point.position.vector(),
        time: Time(point.time),
    });
    ColdData {
        hit_list: hit_list.collect(),
        attachment,
        penetrations: penetrations.collect(),
        rests_on: details.rests_on,
        lifetime: details.lifetime.map(Time),
        trail: trail.collect(),
    }
}

impl From<Source> for stored::Source {
    fn from(
        Source {
            owner,
            gun,
            emitter,
            team,
            user: _,
        }: Source,
    ) -> Self {
        Self {
            owner,
            gun,
            emitter,
            team,
        }
    }
}

pub(super) fn restore_source(source: stored::Source, user: u64) -> Source {
    let stored::Source {
        owner,
        gun,
        emitter,
        team,
    } = source;
    Source {
        owner,
        gun,
        emitter,
        team,
        user,
    }
}

impl From<FlightMode> for stored::FlightMode {
    fn from(mode: FlightMode) -> Self {
        match mode {
            FlightMode::Coasting => Self::Coasting,
            FlightMode::Steered => Self::Steered,
            FlightMode::WholeFrames => Self::WholeFrames,
            FlightMode::Attached => Self::Attached,
            FlightMode::Resting => Self::Resting,
            FlightMode::Delayed => Self::Delayed,
        }
    }
}

impl From<stored::FlightMode> for FlightMode {
    fn from(mode: stored::FlightMode) -> Self {
        match mode {
            stored::FlightMode::Coasting => Self::Coasting,
            stored::FlightMode::Steered => Self::Steered,
            stored::FlightMode::WholeFrames => Self::WholeFrames,
            stored::FlightMode::Attached => Self::Attached,
            stored::FlightMode::Resting => Self::Resting,
            stored::FlightMode::Delayed => Self::Delayed,
        }
    }
}
