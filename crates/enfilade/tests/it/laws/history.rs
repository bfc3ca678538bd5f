//! What each shot did in a run, in a form that does not depend on handles or on the order of events.

use std::collections::BTreeMap;

use enfilade::{Contact, Event, EventKind, Tag, Target, Vector, World};

use super::setup::Setup;
use crate::support::stage;

/// Every gun has stopped firing by this time.
pub const CEASEFIRE: f64 = 0.5;
/// No shot and its children last this long.
const LONGEST_RUN: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Record<const N: usize> {
    pub kind: &'static str,
    /// The number of the body or shot that it happened to, or 0 for any wall.
    pub target: u64,
    pub surface: Option<Tag>,
    pub time: f64,
    pub point: Option<Vector<N>>,
    pub damage: f32,
}

/// The records of each shot and its children, by the shot's number.
#[derive(Clone, Default)]
pub struct History<const N: usize>(pub BTreeMap<u64, Vec<Record<N>>>);

impl<const N: usize> Setup<N> {
    pub fn world(&self) -> World<N> {
        stage(&self.to_string()).1
    }

    pub fn history(&self) -> History<N> {
        History::record(self.world(), World::step)
    }
}

impl<const N: usize> Record<N> {
    fn at(kind: &'static str, time: f64, point: Vector<N>) -> Self {
        Self {
            kind,
            target: 0,
            surface: None,
            time,
            point: Some(point),
            damage: 0.0,
        }
    }

    fn touch(kind: &'static str, time: f64, contact: Contact<N>, damage: f32) -> Self {
        let is_wall = matches!(contact.target, Target::Wall(_) | Target::Host(_));
        Self {
            target: if is_wall { 0 } else { contact.target_user },
            surface: contact.surface,
            damage,
            ..Self::at(kind, time, contact.point)
        }
    }

    /// With the number of the shot that it is about.
    fn of(event: &Event<N>) -> Option<(u64, Self)> {
        let time = event.time;
        Some(match event.kind {
            EventKind::Hit {
                projectile,
                contact,
                damage,
                ..
            } => (projectile.user, Self::touch("hit", time, contact, damage)),
            EventKind::Bounced {
                projectile,
                contact,
                ..
            } => (projectile.user, Self::touch("bounced", time, contact, 0.0)),
            EventKind::Exited {
                projectile,
                contact,
            } => (projectile.user, Self::touch("exited", time, contact, 0.0)),
            EventKind::Sensed {
                projectile,
                contact,
            } => (projectile.user, Self::touch("sensed", time, contact, 0.0)),
            EventKind::Detonated {
                projectile,
                position,
            } => (projectile.user, Self::at("detonated", time, position)),
            EventKind::Expired {
                projectile,
                position,
            } => (projectile.user, Self::at("expired", time, position)),
            EventKind::Splashed {
                projectile,
                target_user,
                damage,
                ..
            } => {
                let record = Self {
                    target: target_user,
                    point: None,
                    damage,
                    ..Self::at("splashed", time, Vector::ZERO)
                };
                (projectile.user, record)
            }
            EventKind::Burned {
                user,
                contact,
                damage,
                ..
            } => {
                let record = Self {
                    point: None,
                    ..Self::touch("burned", LONGEST_RUN, contact, damage)
                };
                (user, record)
            }
            EventKind::Fault { name, fault } => panic!("{name} {fault}"),
            _ => return None,
        })
    }
}

impl<const N: usize> History<N> {
    /// Calls `step` until all shots have ended.
    pub fn record(mut world: World<N>, mut step: impl FnMut(&mut World<N>)) -> Self {
        let mut events = Vec::new();
        while world.time() < CEASEFIRE + 0.1 || world.projectile_count() > 0 {
            assert!(world.time() < LONGEST_RUN, "a shot outlived its lifetime");
            step(&mut world);
            events.extend(world.events());
        }
        world.validate().unwrap();
        Self::of(&events)
    }

    fn of(events: &[Event<N>]) -> Self {
        let mut history = Self::default();
        for (shot, record) in events.iter().filter_map(Record::of) {
            let records = history.0.entry(shot).or_default();
            // A beam has an event for each tick. Only its sum on each target is kept.
            let is_same_burn =
                |other: &&mut Record<N>| other.kind == "burned" && other.target == record.target;
            match records.iter_mut().find(is_same_burn) {
                Some(burn) => burn.damage += record.damage,
                None => records.push(record),
            }
        }
        history
    }

    pub fn of_shot(&self, shot: u64) -> &[Record<N>] {
        self.0.get(&shot).map_or(&[], Vec::as_slice)
    }

    pub fn map(mut self, change: impl Fn(&mut Record<N>)) -> Self {
        self.0.values_mut().flatten().for_each(change);
        self
    }

    pub fn shots_that_touched(&self) -> usize {
        let touched = |records: &&Vec<Record<N>>| records.iter().any(|it| it.kind != "expired");
        self.0.values().filter(touched).count()
    }
}
