//! Tells whether two simulations are the same, and if not, where they first differ.

use std::fmt::Debug;

use serde::Serialize;

use super::Simulation;
use crate::defs::Settings;
use crate::digest;
use crate::pattern::Script;
use crate::store::Key;

impl<const N: usize> Simulation<N> {
    /// Caches are left out. So is the history, which follows from earlier ticks.
    pub fn checksum(&self) -> u64 {
        let rules = (self.rules(), self.catalog.digest);
        let collision = (&self.collision.bodies, self.collision.walls.digest());
        let projectiles = (
            self.projectiles.digest_pool(self.options.instruction_set),
            &self.projectiles.forces.fields,
            &self.projectiles.waves,
            &self.projectiles.effects,
        );
        digest::of(&(
            &self.timing,
            rules,
            collision,
            projectiles,
            &self.guns,
            self.patterns.digest(),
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

    fn script(&self, key: Option<Key>) -> Option<&Script<N>> {
        key.map(|key| &self.patterns.scripts[key])
    }

    pub fn first_difference(&self, other: &Self) -> Option<String> {
        /// Returns the first difference in a list that both simulations can give.
        macro_rules! compare {
            ($name:literal, |$it:ident| $items:expr) => {
                let [ours, theirs] = [self, other].map(|$it| $items);
                if let Some(difference) = first_unequal($name, ours, theirs) {
                    return Some(difference);
                }
            };
        }
        compare!("time", |it| [&it.timing]);
        compare!("settings", |it| [it.rules()]);
        compare!("definitions", |it| it
            .catalog
            .revisions
            .iter()
            .map(|(_, revision)| revision));
        compare!("walls", |it| {
            let walls = it.collision.walls.slots().entries();
            walls.map(|(handle, wall)| (handle, wall.map(|wall| &wall.wall)))
        });
        compare!("forces", |it| it.projectiles.forces.fields.entries());
        compare!("bodies", |it| it.collision.bodies.motions());
        compare!("bodies", |it| it.collision.bodies.slots().entries());
        compare!("guns", |it| it.guns.slots.entries());
        compare!("emitters", |it| it.patterns.emitters.entries());
        compare!("projectiles", |it| it.projectiles.save_pool().comparable());
        compare!("timelines", |it| {
            it.projectiles
                .live_slots()
                .map(move |slot| it.script(it.projectiles.data(slot).script))
        });
        compare!("patterns", |it| it
            .patterns
            .emitters
            .iter()
            .map(move |(_, emitter)| it.script(emitter.script)));
        compare!("variables", |it| [&it.patterns.variables]);
        compare!("pending bullets", |it| {
            it.patterns
                .pending
                .iter()
                .map(move |pending| (pending, it.script(pending.script)))
        });
        compare!("claims", |it| &it.guns.claims.claims);
        compare!("tracks", |it| [&it.guns.tracks]);
        compare!("waves", |it| &it.projectiles.waves);
        compare!("effects", |it| [&it.projectiles.effects]);
        (self.checksum() != other.checksum())
            .then(|| "the handles that will be given out next".into())
    }
}

fn first_unequal<T: Debug + Serialize>(
    name: &str,
    ours: impl IntoIterator<Item = T>,
    theirs: impl IntoIterator<Item = T>,
) -> Option<String> {
    let mut ours = ours.into_iter();
    let mut theirs = theirs.into_iter();
    let mut index = 0;
    loop {
        match (ours.next(), theirs.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if digest::of(&a) == digest::of(&b) => index += 1,
            (Some(a), Some(b)) => return Some(format!("{name}[{index}]{}", describe(&a, &b))),
            _ => return Some(format!("{name}[{index}] is in only one")),
        }
    }
}

/// The path to the first line that differs between two values' pretty `Debug` prints, and the two
/// values on that line.
fn describe(ours: &dyn Debug, theirs: &dyn Debug) -> String {
    const INDENT: usize = 4;
    let value_on = |line: &str| {
        let value = line.rsplit(": ").next().unwrap_or(line);
        value.trim_matches([' ', ',', '(', '{', '[']).to_owned()
    };
    let ours = format!("{ours:#?}");
    let theirs = format!("{theirs:#?}");
    let mut path: Vec<Option<&str>> = Vec::new();
    for (a, b) in ours.lines().zip(theirs.lines()) {
        let depth = (a.len() - a.trim_start().len()) / INDENT;
        path.resize(depth, None);
        path.push(a.trim_start().split_once(": ").map(|(field, _)| field));
        if a != b {
            let path: String = path
                .iter()
                .flatten()
                .map(|field| format!(".{field}"))
                .collect();
            return format!("{path}: {} and {}", value_on(a), value_on(b));
        }
    }
    String::new()
}
