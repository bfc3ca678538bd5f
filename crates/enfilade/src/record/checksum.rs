//! Tells whether two worlds are the same, and if not, where they first differ.

use std::fmt::Debug;

use serde::Serialize;

use crate::{Settings, World, digest};

impl<const N: usize> World<N> {
    /// A hash of the whole state. Worlds that were given the same calls have the same checksum on every CPU.
    pub fn checksum(&self) -> u64 {
        let pool = (
            self.pool.digest(self.instruction_set()),
            self.pool.records(),
        );
        let level = (&self.bodies, self.walls.digest(), &self.forces, &self.waves);
        let rules = (self.rules(), self.catalog.digest);
        digest::of(&(
            &self.timing,
            rules,
            pool,
            level,
            &self.guns,
            &self.patterns,
            &self.showings,
        ))
    }

    /// The settings, without those that change only what is reported.
    fn rules(&self) -> Settings<N> {
        Settings {
            report_launches: false,
            report_expiries: false,
            ..self.settings
        }
    }

    /// Names the first thing that differs between two worlds, with both values, such as
    /// `projectiles[12].motion.speed: 3.0 and 3.5`. It is slow, and meant for finding a desync.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        macro_rules! compare {
            ($name:literal, |$world:ident| $parts:expr) => {
                let [ours, theirs] = [self, other].map(|$world| $parts);
                if let Some(difference) = first_unequal($name, ours, theirs) {
                    return Some(difference);
                }
            };
        }
        compare!("time", |world| [&world.timing]);
        compare!("settings", |world| [world.rules()]);
        compare!("definitions", |world| world
            .catalog
            .layers
            .iter()
            .map(|(_, layer)| layer));
        compare!("walls", |world| world
            .walls
            .slots
            .entries()
            .map(|(handle, wall)| (handle, wall.map(|wall| &wall.wall))));
        compare!("forces", |world| world.forces.entries());
        compare!("bodies", |world| world.bodies.tracks.iter());
        compare!("bodies", |world| world.bodies.slots.entries());
        compare!("guns", |world| world.guns.slots.entries());
        compare!("emitters", |world| world.patterns.emitters.entries());
        compare!("projectiles", |world| world
            .pool
            .rows()
            .map(|row| row.without_previous()));
        compare!("projectiles", |world| world
            .pool
            .live_slots()
            .map(|slot| (world.pool.extra(slot), world.pool.story(slot))));
        compare!("patterns", |world| [&world.patterns]);
        compare!("guns", |world| [&world.guns]);
        compare!("waves", |world| &world.waves);
        compare!("effects", |world| [&world.showings]);
        (self.checksum() != other.checksum()).then(|| "the places that are free for reuse".into())
    }
}

fn first_unequal<T: Debug + Serialize>(
    name: &str,
    ours: impl IntoIterator<Item = T>,
    theirs: impl IntoIterator<Item = T>,
) -> Option<String> {
    let (mut ours, mut theirs) = (ours.into_iter(), theirs.into_iter());
    let pairs = std::iter::from_fn(|| {
        Some((ours.next(), theirs.next())).filter(|pair| pair.0.is_some() || pair.1.is_some())
    });
    match pairs
        .enumerate()
        .find(|(_, (a, b))| digest::of(a) != digest::of(b))?
    {
        (index, (Some(a), Some(b))) => Some(format!(
            "{name}[{index}]{}",
            describe(&format!("{a:#?}"), &format!("{b:#?}"))
        )),
        (index, _) => Some(format!("{name}[{index}] is in only one")),
    }
}

/// The path to the first line that differs between two pretty `Debug` prints, and its two values.
fn describe(ours: &str, theirs: &str) -> String {
    let mut path: Vec<Option<&str>> = Vec::new();
    for (a, b) in ours.lines().zip(theirs.lines()) {
        path.resize((a.len() - a.trim_start().len()) / 4, None);
        path.push(a.trim_start().split_once(": ").map(|(field, _)| field));
        if a != b {
            let [a, b] = [a, b].map(|line| {
                line.rsplit(": ")
                    .next()
                    .unwrap_or(line)
                    .trim_matches([' ', ',', '(', '{', '['])
            });
            return path
                .iter()
                .flatten()
                .map(|field| format!(".{field}"))
                .chain([format!(": {a} and {b}")])
                .collect();
        }
    }
    String::new()
}
