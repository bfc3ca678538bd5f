//! Records what is done to a world.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::succession::Succession;
use super::{Replay, World};
use crate::collision::Answered;
use crate::persist::{self, AssetWriter, Call, Encoded, Entry, Keyframe, StoredReplay};
use crate::precompiled::precompiled;
use crate::step::Simulation;

/// The point of a recording that led to a world's state. It is copied with that state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mark {
    entries: usize,
    ticks: u64,
    /// Of all that came before, which tells this point from one that a rollback has discarded.
    hash: u64,
}

/// A trait object, so that a program that never records links none of the code that does.
pub(super) trait Recorder<const N: usize>: Send + Sync {
    /// Catches up with a world that may have been restored or loaded. If it went back to an
    /// earlier point, what followed is dropped. So a game under rollback records only what
    /// finally happened.
    fn sync(&mut self, simulation: &Simulation<N>, mark: Option<Mark>);
    fn add_call(&mut self, call: Call<N>);
    fn add_tick(
        &mut self,
        simulation: &Simulation<N>,
        answers: Option<Vec<Answered<N>>>,
        ran_out_of_rounds: bool,
    );
    fn end(&self) -> Mark;
    fn finish(self: Box<Self>) -> StoredReplay<N>;
}

pub(super) type Recording<const N: usize> = Succession<Box<dyn Recorder<N>>>;

struct ReplayWriter<const N: usize> {
    assets: AssetWriter<N>,
    entries: Vec<Encoded>,
    keyframes: Vec<Keyframe>,
    /// Before the first entry, and after each.
    marks: Vec<Mark>,
    ticks_per_keyframe: u64,
}

impl<const N: usize> ReplayWriter<N> {
    fn add_entry(&mut self, entry: &Entry<N>) {
        let encoded = persist::encode_entry(entry);
        let before = self.end();
        self.marks.push(Mark {
            entries: before.entries + 1,
            ticks: before.ticks + u64::from(matches!(entry, Entry::Tick { .. })),
            hash: xxh3_64_with_seed(&encoded.0, before.hash),
        });
        self.entries.push(encoded);
    }

    fn add_keyframe(&mut self, simulation: &Simulation<N>, is_cut: bool) {
        let state = persist::encode_keyframe(simulation, &mut self.assets);
        let end = &mut self.marks[self.entries.len()];
        if is_cut {
            end.hash = xxh3_64_with_seed(&state.0, end.hash);
        }
        self.keyframes.push(Keyframe {
            entries_before: end.entries,
            ticks_before: end.ticks,
            is_cut,
            state,
        });
    }
}

impl<const N: usize> Recorder<N> for ReplayWriter<N> {
    fn sync(&mut self, simulation: &Simulation<N>, mark: Option<Mark>) {
        match mark {
            Some(mark) if self.marks.get(mark.entries) == Some(&mark) => {
                let is_kept = |keyframe: &Keyframe| keyframe.entries_before <= mark.entries;
                self.keyframes
                    .truncate(self.keyframes.partition_point(is_kept));
                self.entries.truncate(mark.entries);
                self.marks.truncate(mark.entries + 1);
            }
            _ => self.add_keyframe(simulation, true),
        }
    }

    fn add_call(&mut self, call: Call<N>) {
        self.add_entry(&Entry::Call(call));
    }

    fn add_tick(
        &mut self,
        simulation: &Simulation<N>,
        answers: Option<Vec<Answered<N>>>,
        ran_out_of_rounds: bool,
    ) {
        let checksum = simulation.checksum();
        self.add_entry(&Entry::Tick {
            answers,
            ran_out_of_rounds,
            checksum,
        });
        if self.end().ticks.is_multiple_of(self.ticks_per_keyframe) {
            self.add_keyframe(simulation, false);
        }
    }

    fn end(&self) -> Mark {
        self.marks[self.entries.len()]
    }

    fn finish(self: Box<Self>) -> StoredReplay<N> {
        StoredReplay {
            ticks: self.end().ticks,
            assets: self.assets.assets,
            entries: self.entries,
            keyframes: self.keyframes,
        }
    }
}

impl<const N: usize> World<N> {
    /// Starts to record every call and tick, in place of any recording under way.
    ///
    /// The whole world is kept now and after every `ticks_a_keyframe` ticks. A
    /// [`Player`](crate::Player) seeks from the nearest of those, so more of them make seeking
    /// quicker and the replay larger.
    ///
    /// The recording follows the world through [`restore`](Self::restore), [`load`](Self::load)
    /// and `world = earlier.clone()`: when a world that is recording is dropped, the first of its
    /// clones to be used takes the recording over.
    ///
    /// ```
    /// use enfilade::{Arsenal, Playback, Player, Replay, Settings, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// world.start_recording(600);
    /// world.set_wind([3.0, 0.0])?;
    /// world.step();
    /// let bytes = world.stop_recording().expect("it was recording").to_bytes();
    ///
    /// let mut player = Player::new(Replay::<2>::from_bytes(&bytes)?)?;
    /// assert_eq!(player.step()?, Playback::Matched);
    /// assert_eq!(player.step()?, Playback::Ended);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn start_recording(&mut self, ticks_a_keyframe: u32) {
        precompiled!(|world: &mut World<N>, ticks_per_keyframe: u32| {
            world.recording.hold(Box::new(ReplayWriter {
                assets: AssetWriter::default(),
                entries: Vec::new(),
                keyframes: Vec::new(),
                marks: vec![Mark::default()],
                ticks_per_keyframe: ticks_per_keyframe.max(1).into(),
            }));
            world.recording_mark = None;
            world.sync_recording();
        })(self, ticks_a_keyframe);
    }

    /// Ends the recording and returns it, or returns `None` if there is none.
    pub fn stop_recording(&mut self) -> Option<Replay<N>> {
        let mut recorder = self.recording.take()?;
        recorder.sync(&self.simulation, self.recording_mark);
        Some(Replay::recorded(recorder.finish()))
    }

    /// To be called before a call changes anything.
    #[inline]
    pub(super) fn record(&mut self, call: impl FnOnce() -> Call<N>) {
        self.sync_recording();
        if let Some(recorder) = self.recording.get() {
            recorder.add_call(call());
            self.recording_mark = Some(recorder.end());
        }
    }

    /// To be called before a tick changes anything.
    #[inline]
    pub(super) fn sync_recording(&mut self) {
        let Some(recorder) = self.recording.get() else {
            // It is leaving the path of any recording that it came from.
            self.recording_mark = None;
            return;
        };
        recorder.sync(&self.simulation, self.recording_mark);
        self.recording_mark = Some(recorder.end());
    }

    /// To be called once a tick is done, with the host's answers if it was a hosted one.
    pub(super) fn record_tick(
        &mut self,
        answers: Option<Vec<Answered<N>>>,
        ran_out_of_rounds: bool,
    ) {
        if let Some(recorder) = self.recording.get() {
            recorder.add_tick(&self.simulation, answers, ran_out_of_rounds);
            self.recording_mark = Some(recorder.end());
        }
    }
}
