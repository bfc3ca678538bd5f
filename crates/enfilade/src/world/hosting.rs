//! The API for colliding with the host's own physics world.
//!
//! A host with a callback answers each question as it comes up. For any other, a step notes what
//! has no answer, goes on as if that were a miss, and is then undone. Once the host has answered
//! the batch, the step runs again. So each round settles one more bounce or splash of every
//! projectile at once, and the step that is kept is an ordinary one, in exact time order.

use std::cell::RefCell;

use super::World;
use crate::check::{self, Checked};
use crate::collision::{Answer, Answered, DirectHost, Host, HostCollision, HostRounds, Query};
use crate::error::Error;
use crate::math::Flush;
use crate::precompiled::precompiled;
use crate::step::Simulation;
use crate::tick::StepCounters;

/// A tick against the host's world that may be waiting for answers.
#[derive(Default)]
pub(super) struct HostedStep<const N: usize> {
    rounds: HostRounds<N>,
    /// The queries that the host is to answer next.
    batch: Vec<Query<N>>,
    answers: Vec<Option<Answer<N>>>,
    /// The queries of this tick that have hit anything, for a recording.
    hits: Vec<Answered<N>>,
    /// The state before the attempt, to go back to.
    before: Option<Box<Simulation<N>>>,
}

impl<const N: usize> HostedStep<N> {
    fn accept(&mut self, answers: &[Option<Answer<N>>]) -> Checked {
        check::that(
            "answers",
            !self.batch.is_empty(),
            "were given, but no step is waiting for any",
        )?;
        check::that(
            "answers",
            answers.len() == self.batch.len(),
            "needs one for each query",
        )?;
        answers.iter().flatten().try_for_each(Answer::check)?;

        answers.clone_into(&mut self.answers);
        self.answers.flush();
        self.rounds.add_round(&self.batch, &self.answers);
        for (query, answer) in self.batch.iter().zip(&self.answers) {
            if answer.is_some() {
                self.hits.push((*query, *answer));
            }
        }
        Ok(())
    }
}

/// A tick that is undone unless it is kept, even if the host's callback panics.
struct Attempt<'a, const N: usize> {
    simulation: &'a mut Simulation<N>,
    before: &'a mut Option<Box<Simulation<N>>>,
    has_ended: bool,
    is_kept: bool,
}

impl<'a, const N: usize> Attempt<'a, N> {
    fn run(
        simulation: &'a mut Simulation<N>,
        before: &'a mut Option<Box<Simulation<N>>>,
        host: &Host<'_, N>,
    ) -> Self {
        let copy = before.get_or_insert_with(|| Box::new(simulation.clone()));
        Simulation::clone_from(copy, simulation);
        let mut attempt = Self {
            simulation,
            before,
            has_ended: false,
            is_kept: false,
        };
        attempt.simulation.output.counters = StepCounters::default();
        attempt.simulation.step(Some(host));
        attempt.has_ended = true;
        attempt
    }

    fn keep_if(mut self, condition: bool) {
        self.is_kept = condition;
    }
}

impl<const N: usize> Drop for Attempt<'_, N> {
    fn drop(&mut self) {
        if let Some(before) = self.before.as_mut().filter(|_| !self.is_kept) {
            std::mem::swap(self.simulation, before);
        }
        if !self.has_ended {
            // Its working memory is in the middle of a tick.
            *self.before = None;
        }
    }
}

/// # The host's physics world
impl<const N: usize> World<N> {
    /// Runs one tick against the host's physics world, as well as against the world's own walls.
    ///
    /// ```
    /// use enfilade::{Answer, Arsenal, EventKind, Query, Settings, Shot, Target, World2};
    ///
    /// // The host's world is one wall, at x = 5.
    /// let mut host = |query: &Query<2>| {
    ///     let fraction = (5.0 - query.from[0]) / (query.to[0] - query.from[0]);
    ///     let point = query.from.lerp(query.to, fraction);
    ///     (0.0..=1.0).contains(&fraction).then(|| Answer::new(fraction, point, [-1.0, 0.0], 42))
    /// };
    /// let arsenal = Arsenal::from_toml("projectile.slug = {}")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.launch(Shot::new(arsenal.projectile("slug")?, [0.0, 0.0], [600.0, 0.0]))?;
    /// world.step_with(&mut host)?;
    ///
    /// let EventKind::Hit { contact, .. } = world.events()[0].kind else { panic!() };
    /// assert_eq!(contact.target, Target::Host(42));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the host gives an answer that is out of range. The tick has not run.
    pub fn step_with(&mut self, host: &mut impl HostCollision<N>) -> Result<(), Error> {
        precompiled!(
            |world: &mut World<N>, host: &mut dyn HostCollision<N>| -> Result<(), Error> {
                world.sync_recording();
                let is_recording = world.recording.get().is_some();
                let step = &mut world.hosted_step;
                step.batch.clear();
                step.hits.clear();
                let direct = DirectHost::new(host, is_recording.then_some(&mut step.hits));
                let attempt =
                    Attempt::run(&mut world.simulation, &mut step.before, &Host::new(&direct));
                let checked = direct.finish();
                attempt.keep_if(checked.is_ok());
                checked?;
                world.finish_hosted_tick(false);
                Ok(())
            }
        )(self, host)
    }

    /// Starts a tick against the host's physics world, for a host that cannot answer in a callback.
    ///
    /// If this returns no queries, the tick is done. Otherwise the world is as it was, and waits
    /// for [`resume_step`](Self::resume_step).
    pub fn begin_step(&mut self) -> &[Query<N>] {
        precompiled!(|world: &mut World<N>| {
            world.hosted_step.rounds.begin_tick();
            world.hosted_step.hits.clear();
            world.attempt_step();
        })(self);
        &self.hosted_step.batch
    }

    /// Goes on with a tick, given one answer for each of the last queries. If this returns no more
    /// queries, the tick is done.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if no tick is waiting, if the number of answers is wrong, or if one is
    /// out of range.
    pub fn resume_step(&mut self, answers: &[Option<Answer<N>>]) -> Result<&[Query<N>], Error> {
        precompiled!(
            |world: &mut World<N>, answers: &[Option<Answer<N>>]| -> Checked {
                world.hosted_step.accept(answers)?;
                world.attempt_step();
                Ok(())
            }
        )(self, answers)?;
        Ok(&self.hosted_step.batch)
    }

    /// Runs the tick, and undoes it if it leaves any queries in the batch.
    fn attempt_step(&mut self) {
        self.sync_recording();
        let step = &mut self.hosted_step;
        let rounds = RefCell::new(&mut step.rounds);
        let attempt = Attempt::run(&mut self.simulation, &mut step.before, &Host::new(&rounds));
        step.rounds.take_unanswered(&mut step.batch);
        attempt.keep_if(step.batch.is_empty());
        if step.batch.is_empty() {
            let ran_out_of_rounds = step.rounds.ran_out();
            self.finish_hosted_tick(ran_out_of_rounds);
        }
    }

    fn finish_hosted_tick(&mut self, ran_out_of_rounds: bool) {
        self.events.clear();
        self.finish_tick();
        let is_recording = self.recording.get().is_some();
        let hits = is_recording.then(|| self.hosted_step.hits.clone());
        self.record_tick(hits, ran_out_of_rounds);
    }
}
