//! Where systems write what has happened, and what is to happen later in the tick.

use super::{Budget, Grant, Queue, StepCounters, Timing, Tracer};
use crate::event::{Event, EventKind, Fault, Repeats};
use crate::store::reusing_clone;
use crate::tag::Tag;

#[derive(Default)]
pub(crate) struct Output<const N: usize> {
    /// The events that the world has not yet collected. Between steps, those that calls have
    /// caused.
    pub events: Vec<Event<N>>,
    repeats: Repeats,
    pub counters: StepCounters,
    pub queue: Queue,
    pub budget: Budget,
    pub tracer: Option<Box<Tracer>>,
    /// The faults that have been reported in this tick.
    faults: Vec<(Tag, Fault)>,
}
reusing_clone!([const N: usize] Output<N> { events, repeats, counters } scratch { queue, budget, tracer, faults });

impl<const N: usize> Output<N> {
    pub fn begin_tick(&mut self, capacity: u32) {
        self.budget = Budget::new(capacity);
        self.faults.clear();
        self.repeats.follow(&mut self.events);
    }

    /// Reports something that is happening now.
    #[inline]
    pub fn emit(&mut self, timing: &Timing, kind: EventKind<N>) {
        let event = Event {
            tick: timing.ticks,
            time: timing.now.seconds(),
            kind,
            repeat: 0,
        };
        self.repeats.push(&mut self.events, event);
    }

    /// Reports a runaway definition, at most once a tick.
    #[cold]
    pub fn report_fault(&mut self, timing: &Timing, name: Tag, fault: Fault) {
        if !self.faults.contains(&(name, fault)) {
            self.faults.push((name, fault));
            self.emit(timing, EventKind::Fault { name, fault });
        }
    }

    /// Takes one launch from the budget, on behalf of the definition `name`.
    #[inline]
    pub fn may_launch(&mut self, timing: &Timing, name: Tag) -> bool {
        let grant = self.budget.take_launch();
        if grant == Grant::RanOut {
            self.report_fault(timing, name, Fault::TooManyLaunches);
        }
        grant == Grant::Granted
    }

    /// Takes work from the budget, on behalf of the definition `name`.
    #[inline]
    pub fn may_work(&mut self, timing: &Timing, name: Tag, amount: u32) -> bool {
        let grant = self.budget.take_work(amount);
        if grant == Grant::RanOut {
            self.report_fault(timing, name, Fault::TooMuchWork);
        }
        grant == Grant::Granted
    }
}
