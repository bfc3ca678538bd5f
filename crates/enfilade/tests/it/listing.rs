//! What happened in a run, with every value spelled out, so that it can be compared within a
//! tolerance.
//!
//! A listing has a line for each event, and now and then for each projectile, body and gun.

use std::collections::BTreeMap;

use enfilade::World;

use crate::observe::{self, PARTS};
use crate::trace::describe;

const TICKS_PER_STATE: u64 = 20;
/// For any value that is not a whole number: a length, a time, a damage or an angle.
const TOLERANCE: f64 = 0.005;
/// The longest tick of any listing, in seconds.
const TICK: f64 = 0.02;
/// How the scenes with guns name their tower.
const TOWER: &str = " gun 4294967303 ";

/// Adds what the world shows after a tick.
pub fn add<const N: usize>(listing: &mut String, world: &World<N>) {
    let lists_state = world.tick().is_multiple_of(TICKS_PER_STATE);
    let mut burn: Option<String> = None;
    observe::observe(world, &mut |item| {
        // The order in which slots are reused is not a rule, and an event's time says more than its
        // tick.
        let line = || describe(item, |name| !matches!(name, "handle" | "tick"));
        match PARTS[item.part] {
            "events" if line().starts_with("Burned") => burn = Some(joined(burn.take(), &line())),
            "events" => *listing += &format!("{}\n", line()),
            "projectiles" | "bodies" | "guns" if lists_state => {
                *listing += &format!("at {} {}\n", world.tick(), line());
            }
            _ => {}
        }
    });
    if let Some(burn) = burn {
        *listing += &format!("{burn}\n");
    }
}

/// Listings have one burn for each tick of their one beam, with the damage of that whole tick.
fn joined(earlier: Option<String>, burn: &str) -> String {
    let damage = |line: &str| line.rsplit_once(' ').unwrap().1.parse::<f64>().unwrap();
    let sum = earlier.as_deref().map_or(0.0, damage) + damage(burn);
    format!("{} {sum:.3}", burn.rsplit_once(' ').unwrap().0)
}

/// A line's words and whole numbers, and apart from them its other numbers.
fn split(line: &str) -> (Vec<&str>, Vec<f64>) {
    // A flight effect stopped with the heading of the tick's end, and now has that of its moment.
    let is_flight_end = line.starts_with("EffectStopped") && line.contains(" stage 1 ");
    let cut = line.find(" normal ").filter(|_| is_flight_end);
    let line = &line[..cut.unwrap_or(line.len())];
    let (measures, words): (Vec<_>, _) = line.split(' ').partition(|word| word.contains('.'));
    let measures = measures.iter().map(|word| word.parse().unwrap());
    (words, measures.collect())
}

/// A tower and its turret took whole ticks, and now take their exact time. So what a tower does need
/// only come within a tick of when it did.
fn is_about_tower(line: &str) -> bool {
    let has_tower = line.contains(" tower ") && !line.contains(" tower none ");
    has_tower || line.contains(TOWER)
}

/// The lines of each listing that have no match in the other, in any order.
pub fn differences(expected: &str, found: &str) -> Vec<String> {
    let mut unmatched = BTreeMap::<_, Vec<_>>::new();
    for line in found.lines() {
        let (words, measures) = split(line);
        unmatched.entry(words).or_default().push((line, measures));
    }
    let mut differences = Vec::new();
    for line in expected.lines() {
        let (words, measures) = split(line);
        let alike = unmatched.entry(words).or_default();
        let is_close = |(_, others): &(_, Vec<f64>)| {
            let mut pairs = measures.iter().zip(others);
            if is_about_tower(line) {
                return !line.contains(" time ")
                    || pairs.take(1).all(|(a, b)| (a - b).abs() <= TICK);
            }
            pairs.all(|(a, b)| (a - b).abs() <= TOLERANCE)
        };
        match alike.iter().position(is_close) {
            Some(index) => drop(alike.remove(index)),
            None => differences.push(format!("missing: {line}")),
        }
    }
    let extra = unmatched.into_values().flatten();
    differences.extend(extra.map(|(line, _)| format!("  extra: {line}")));
    differences
}
