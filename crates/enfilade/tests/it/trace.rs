//! What happened in a run, as text to keep beside a stored file.
//!
//! Each tick lists its events, and every tenth also its projectiles and bodies, with their main
//! values and a hash of the rest. A last line has a hash of each part of the whole observation.

use std::fmt::Write;

use enfilade::{Playback, Player, World};

use crate::gallery;
use crate::observe::{self, Item, PARTS, Value};

/// The fields that a trace spells out.
const SHOWN: [&str; 6] = ["time", "serial", "position", "point", "damage", "health"];
const TICKS_PER_LISTING: u64 = 10;
/// Keeps the traces of crowded scenes small. The hashes cover what is not listed.
const MOST_LISTED: usize = 24;

pub struct Line {
    /// As it is stored.
    pub text: String,
    /// The number of ticks since the trace began.
    pub tick: u64,
    /// The item with all its fields, to explain a difference.
    pub detail: String,
}

#[derive(Default)]
pub struct Trace {
    pub lines: Vec<Line>,
    tick: u64,
}

/// The item, with the fields that `is_wanted` picks.
pub fn describe(item: &Item, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut text = item.kind.to_owned();
    let mut last_name = "";
    for &(name, value) in item.fields.iter().filter(|(name, _)| is_wanted(name)) {
        if name != last_name {
            write!(text, " {name}").unwrap();
        }
        last_name = name;
        match value {
            Value::Whole(u64::MAX) => write!(text, " none"),
            Value::Whole(number) => write!(text, " {number}"),
            Value::Single(number) => write!(text, " {:.3}", number + 0.0),
            Value::Double(number) => write!(text, " {:.4}", number + 0.0),
        }
        .unwrap();
    }
    text
}

fn hashes<const N: usize>(world: &World<N>) -> String {
    let mut text = String::new();
    for (part, hash) in PARTS.iter().zip(observe::hashes(world)) {
        write!(text, " {part} #{:06x}", hash >> 40).unwrap();
    }
    text
}

fn without_events(line: &str) -> String {
    line[line.find("projectiles").unwrap()..].to_owned()
}

/// The hashes of all but the events, which a stored world does not keep.
pub fn state<const N: usize>(world: &World<N>) -> String {
    without_events(&hashes(world))
}

/// The [`state`] that a stored trace gives for a tick.
pub fn stored_state(stored: &str, tick: u64) -> String {
    let start = format!("tick {tick} ");
    let line = stored.lines().find(|line| line.starts_with(&start));
    without_events(line.unwrap())
}

/// The part of a save's stored trace that comes before its first tick.
pub fn opening(stored: &str) -> &str {
    let last_line = stored.find("tick 0 ").unwrap();
    &stored[..last_line + stored[last_line..].find('\n').unwrap()]
}

impl Trace {
    fn push(&mut self, text: String, detail: String) {
        self.lines.push(Line {
            text,
            tick: self.tick,
            detail,
        });
    }

    fn add<const N: usize>(&mut self, world: &World<N>) {
        let is_listing = self.tick.is_multiple_of(TICKS_PER_LISTING);
        let mut items = Vec::new();
        observe::observe(world, &mut |item| {
            let part = PARTS[item.part];
            if part == "events" || is_listing && matches!(part, "projectiles" | "bodies") {
                items.push(item.clone());
            }
        });
        items.sort_by_key(|item| (item.part, item.id));
        for part in items.chunk_by(|a, b| a.part == b.part) {
            let is_crowded = world.projectile_count() > 500;
            let most = if is_crowded { MOST_LISTED } else { usize::MAX };
            for item in part.iter().take(most) {
                let shown = describe(item, |name| SHOWN.contains(&name));
                let text = format!("{shown} #{:02x}", item.hash() as u8);
                self.push(text, describe(item, |_| true));
            }
        }
        let text = format!("tick {}{}", self.tick, hashes(world));
        self.push(text, "the hash of a part that is not listed differs".into());
        self.tick += 1;
    }

    /// What a world shows that has just been opened.
    pub fn of_opening<const N: usize>(world: &World<N>) -> Self {
        let mut trace = Self::default();
        let mut drawn = 0u64;
        observe::observe_drawing(world, 0.5, &mut |item| {
            drawn = drawn.wrapping_add(item.hash())
        });
        trace.push(
            format!("between ticks #{drawn:016x}"),
            "interpolated draw data".into(),
        );
        trace.add(world);
        trace
    }

    /// Two seconds of a world that has just been opened. With `makes_calls`, the host joins in
    /// for the second one, which shows state that ticks alone do not use.
    pub fn of_save<const N: usize>(mut world: World<N>, makes_calls: bool) -> Self {
        let mut trace = Self::of_opening(&world);
        let ticks_per_second = world.settings().tick_rate.ceil() as u64;
        for tick in 0..2 * ticks_per_second {
            if makes_calls && tick >= ticks_per_second {
                gallery::tick(&mut world, 0);
            } else {
                world.step();
            }
            trace.add(&world);
        }
        trace
    }

    /// A whole replay, and then some seeks back and forth in it.
    pub fn of_replay<const N: usize>(mut player: Player<N>) -> Self {
        let mut trace = Self::default();
        trace.add(player.world());
        loop {
            match player.step().unwrap() {
                Playback::Ended => break,
                Playback::Differed => panic!("tick {} gave another checksum", player.tick()),
                Playback::Matched | Playback::Approximate => trace.add(player.world()),
            }
        }
        let ticks = player.tick();
        for tick in [1, ticks - 3, ticks / 2 + 1] {
            player.seek(tick).unwrap();
            trace.add(player.world());
        }
        trace
    }

    pub fn text(&self) -> String {
        let lines = self.lines.iter();
        lines.flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// Says where it first departs from the text of another trace.
    pub fn first_difference(&self, stored: &str) -> Option<String> {
        let mut stored = stored.lines();
        for line in &self.lines {
            let expected = stored.next().unwrap_or("nothing more");
            if line.text != expected {
                return Some(format!(
                    "after {} ticks\nexpected: {expected}\n   found: {}\n          {}",
                    line.tick, line.text, line.detail
                ));
            }
        }
        let expected = stored.next()?;
        Some(format!("it ended early\nexpected: {expected}"))
    }
}
