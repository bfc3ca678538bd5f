//! Records what is done to a world.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::archive::{Assets, SIMULATION_VERSION, encode};
use super::{Call, Replay};
use crate::{Answer, Query, World};

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "kept as bytes")]
pub(super) enum Entry<const N: usize> {
    Call(Call<N>),
    /// With the host's answers, if it had a collision world, and the checksum that came of it.
    Tick {
        answers: Option<Vec<(Query<N>, Option<Answer<N>>)>>,
        checksum: u64,
    },
}

/// Bytes that are stored as such, and not as a list of numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Encoded(#[serde(with = "serde_bytes")] pub Vec<u8>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Keyframe {
    /// The number of entries that come before it, and of ticks among those.
    pub entry: usize,
    pub tick: u64,
    /// The entries before it do not lead to it: the world was replaced.
    pub is_cut: bool,
    pub state: Encoded,
}

/// A recording under way.
pub(crate) struct Tape<const N: usize> {
    assets: Assets<N>,
    entries: Vec<Encoded>,
    keyframes: Vec<Keyframe>,
    /// For each number of entries from none: a hash of those, and the ticks among them.
    marks: Vec<(u64, u64)>,
    ticks_a_keyframe: u64,
}

impl<const N: usize> Tape<N> {
    fn end(&self) -> (usize, u64) {
        (self.entries.len(), self.marks[self.entries.len()].0)
    }

    fn add(&mut self, entry: &Entry<N>) {
        let (bytes, (hash, ticks)) = (encode(entry), self.marks[self.entries.len()]);
        self.marks.push((
            xxh3_64_with_seed(&bytes, hash),
            ticks + u64::from(matches!(entry, Entry::Tick { .. })),
        ));
        self.entries.push(Encoded(bytes));
    }

    fn add_keyframe(&mut self, world: &World<N>, is_cut: bool) {
        let (entry, state) = (
            self.entries.len(),
            Encoded(encode(&world.store(&mut self.assets))),
        );
        if is_cut {
            self.marks[entry].0 = xxh3_64_with_seed(&state.0, self.marks[entry].0);
        }
        self.keyframes.push(Keyframe {
            entry,
            tick: self.marks[entry].1,
            is_cut,
            state,
        });
    }

    /// Catches up with a world that may have been restored or loaded. Going back along the tape rewinds it, so a
    /// game under rollback records only what finally happened.
    fn follow(&mut self, world: &World<N>) {
        match world
            .tape_mark
            .filter(|&(entries, hash)| self.marks.get(entries).is_some_and(|mark| mark.0 == hash))
        {
            Some((entries, _)) => {
                self.entries.truncate(entries);
                self.marks.truncate(entries + 1);
                self.keyframes.truncate(
                    self.keyframes
                        .partition_point(|keyframe| keyframe.entry <= entries),
                );
            }
            None => self.add_keyframe(world, true),
        }
    }
}

impl<const N: usize> World<N> {
    /// Starts to record every call and tick, in place of any recording under way. The whole world is kept now and
    /// every `ticks_a_keyframe`, which is what seeking starts from.
    pub fn start_recording(&mut self, ticks_a_keyframe: u32) {
        let (assets, entries, keyframes) = Default::default();
        let tape = Tape {
            assets,
            entries,
            keyframes,
            marks: vec![(0, 0)],
            ticks_a_keyframe: ticks_a_keyframe.max(1).into(),
        };
        (self.scratch.tape, self.tape_mark) = (Some(Box::new(tape)), None);
        self.with_tape(|_, _| {});
    }

    /// Ends the recording, if there is one.
    pub fn stop_recording(&mut self) -> Option<Replay<N>> {
        self.with_tape(|_, _| {});
        let Tape {
            assets,
            entries,
            keyframes,
            marks,
            ..
        } = *self.scratch.tape.take()?;
        Some(Replay::new(
            SIMULATION_VERSION,
            marks[entries.len()].1,
            assets,
            entries,
            keyframes,
        ))
    }

    #[cold]
    fn with_tape(&mut self, work: impl FnOnce(&mut Tape<N>, &Self)) {
        if let Some(mut tape) = self.scratch.tape.take() {
            tape.follow(self);
            work(&mut tape, self);
            (self.tape_mark, self.scratch.tape) = (Some(tape.end()), Some(tape));
        }
    }

    /// To be called before a call changes anything.
    #[inline]
    pub(crate) fn record(&mut self, call: impl FnOnce() -> Call<N>) {
        if self.scratch.tape.is_some() {
            self.with_tape(|tape, _| tape.add(&Entry::Call(call())));
        } else {
            self.tape_mark = None;
        }
    }

    /// To be called before a tick changes anything.
    pub(crate) fn cue_tape(&mut self) {
        if self.scratch.tape.is_some() {
            self.with_tape(|_, _| {})
        } else {
            self.tape_mark = None
        }
    }

    /// To be called once a tick is done.
    pub(crate) fn record_tick(&mut self, is_hosted: bool) {
        if self.scratch.tape.is_some() {
            self.with_tape(|tape, world| {
                tape.add(&Entry::Tick {
                    answers: is_hosted.then(|| world.scratch.host.answered.clone()),
                    checksum: world.checksum(),
                });
                if tape.marks[tape.entries.len()].1 % tape.ticks_a_keyframe == 0 {
                    tape.add_keyframe(world, false);
                }
            });
        }
    }
}
