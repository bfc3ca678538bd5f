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

/// Adds what the world shows after a tick.
pub fn add<const N: usize>(listing: &mut String, world: &World<N>) {
    let lists_state = world.tick().is_multiple_of(TICKS_PER_STATE);
    observe::observe(world, &mut |item| {
        // The order in which slots are reused is not a rule, and an event's time says more than its
        // tick.
        let line = || describe(item, |name| !matches!(name, "handle" | "tick"));
        match PARTS[item.part] {
            "events" => *listing += &format!("{}\n", line()),
            "projectiles" | "bodies" | "guns" if lists_state => {
                *listing += &format!("at {} {}\n", world.tick(), line());
            }
            _ => {}
        }
    });
}

/// A line's words and whole numbers, and apart from them its other numbers.
fn split(line: &str) -> (Vec<&str>, Vec<f64>) {
    let (measures, words): (Vec<_>, _) = line.split(' ').partition(|word| word.contains('.'));
    let measures = measures.iter().map(|word| word.parse().unwrap());
    (words, measures.collect())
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
