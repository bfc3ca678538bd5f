//! The API for recording what is done to a world.

use super::World;
use crate::collision::{Answer, Query};
use crate::persist::Call;
use crate::step::Simulation;

/// A point in a recording: the number of entries before it, and their hash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark {
    entries: usize,
    hash: u64,
}

/// A recording under way. It is a trait so that a game that never records links no code for it.
pub(super) trait Recorder<const N: usize>: Send + Sync {
    /// Catches up with a world that may have been restored or loaded since it was at `mark`.
    fn sync(&mut self, simulation: &Simulation<N>, mark: Option<Mark>);
    fn add_call(&mut self, call: Call<N>);
    fn add_tick(
        &mut self,
        simulation: &Simulation<N>,
        answers: Option<Vec<(Query<N>, Option<Answer<N>>)>>,
    );
    fn end(&self) -> Mark;
}

impl<const N: usize> World<N> {
    /// To be called before a call changes anything.
    #[inline]
    pub(super) fn record(&mut self, call: impl FnOnce() -> Call<N>) {
        self.sync_recording();
        if let Some(recorder) = &mut self.recorder {
            recorder.add_call(call());
            self.recording_mark = Some(recorder.end());
        }
    }

    /// To be called before a tick changes anything.
    #[inline]
    pub(super) fn sync_recording(&mut self) {
        let Some(recorder) = &mut self.recorder else {
            // It is leaving the path of any recording that it came from.
            self.recording_mark = None;
            return;
        };
        recorder.sync(&self.simulation, self.recording_mark);
        self.recording_mark = Some(recorder.end());
    }

    /// To be called once a tick is done, with the host's answers if it was a hosted one.
    pub(super) fn record_tick(&mut self, answers: Option<Vec<(Query<N>, Option<Answer<N>>)>>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.add_tick(&self.simulation, answers);
            self.recording_mark = Some(recorder.end());
        }
    }
}
// STUB
impl<const N: usize> World<N> {
    /// Stub
    pub fn start_recording(&mut self, _: u32) {
        todo!()
    }
    /// Stub
    pub fn stop_recording(&mut self) -> Option<super::Replay<N>> {
        todo!()
    }
}
