//! Compares two runs that should be the same.
//!
//! A shot that only just touches something, or has bounced many times, can be sent another way by
//! rounding. So a difference is let pass only if it is shown to be such a graze: nudging the shots
//! by far less than the tolerance must change the same shot, no later, in the reference run itself.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::history::{History, Record};
use super::projectiles::REACH;
use super::setup::Setup;
use super::{Evidence, Verdict};

/// How many pairs of opposite nudges may be tried.
const NUDGES: u64 = 6;

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub distance: f32,
    pub seconds: f64,
    pub damage: f32,
    /// How far a shot is moved to see whether it grazes.
    pub nudge: f32,
    /// How much further apart two points of contact may be.
    pub along_side: f32,
}

impl Tolerance {
    /// For runs that differ only in their rounding.
    pub const ROUNDING: Self = Self {
        distance: 0.01,
        seconds: 0.001,
        damage: 0.05,
        nudge: 0.0005,
        along_side: 0.0,
    };

    fn allows<const N: usize>(self, a: &Record<N>, b: &Record<N>) -> bool {
        let distance = a.point.zip(b.point).map_or(0.0, |(a, b)| a.distance(b));
        let is_touch = matches!(a.kind, "hit" | "bounced" | "sensed");
        (a.kind, a.target, a.surface) == (b.kind, b.target, b.surface)
            && distance <= self.distance + if is_touch { self.along_side } else { 0.0 }
            && (a.time - b.time).abs() <= self.seconds
            && (a.damage - b.damage).abs() <= self.damage
    }

    /// The time of the first record, on either side, that has no match on the other.
    fn first_difference<const N: usize>(self, a: &[Record<N>], b: &[Record<N>]) -> Option<f64> {
        let mut unmatched = b.to_vec();
        let mut times = Vec::new();
        for record in a {
            match (unmatched.iter()).position(|other| self.allows(record, other)) {
                Some(index) => drop(unmatched.remove(index)),
                None => times.push(record.time),
            }
        }
        times.extend(unmatched.iter().map(|record| record.time));
        times.into_iter().min_by(f64::total_cmp)
    }

    /// Judges whether `found` is what `reference` gives for the scene. `other` says how it was got.
    pub fn compare<const N: usize>(
        self,
        setup: &Setup<N>,
        reference: impl Fn(&Setup<N>) -> History<N>,
        found: &History<N>,
        other: impl Display,
    ) -> Verdict {
        let expected = reference(setup);
        let departure = |history: &History<N>, shot: u64| {
            // A box or a capsule that lands flat touches all along its side.
            let tolerance = Self {
                along_side: if setup.has_flat_sides(shot) {
                    REACH
                } else {
                    0.0
                },
                ..self
            };
            tolerance.first_difference(expected.of_shot(shot), history.of_shot(shot))
        };
        let shots: BTreeSet<u64> = expected.0.keys().chain(found.0.keys()).copied().collect();
        let mut differences: Vec<(u64, f64)> = (shots.into_iter())
            .filter_map(|shot| Some((shot, departure(found, shot)?)))
            .collect();
        let evidence = Evidence {
            shots: expected.shots_that_touched(),
            grazes: differences.len(),
        };

        let nudges = (0..NUDGES).flat_map(|seed| [(seed, self.nudge), (seed, -self.nudge)]);
        for (seed, distance) in nudges {
            if differences.is_empty() {
                break;
            }
            let nudged = reference(&setup.nudged(distance, seed));
            differences.retain(|&(shot, time)| {
                departure(&nudged, shot).is_none_or(|graze| graze > time + self.seconds)
            });
        }
        let Some(&(shot, time)) = differences.first() else {
            return Ok(evidence);
        };
        Err(format!(
            "# Shot {shot} departs at {time:.4} s.\n# In this scene:\n{}# {other}:\n{}{setup}",
            list(expected.of_shot(shot), time),
            list(found.of_shot(shot), time),
        ))
    }
}

/// The few records around a time, as comments.
fn list<const N: usize>(records: &[Record<N>], time: f64) -> String {
    let first = records.partition_point(|record| record.time < time);
    let mut text = String::new();
    for record in records.iter().skip(first.saturating_sub(2)).take(6) {
        let Record { kind, target, .. } = record;
        let surface = record.surface.map_or(String::new(), |it| it.to_string());
        let point = record.point.map_or(String::new(), |it| format!("{it:.3}"));
        let (time, damage) = (record.time, record.damage);
        text += &format!("#   {time:.4} {kind} {target} {surface} {point} damage {damage:.2}\n");
    }
    text
}
