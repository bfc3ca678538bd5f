//! The API for colliding with the host's own physics world.
//!
//! A step that meets a question which the host has not answered notes it, goes on as if the answer
//! were a miss, and is then undone. Once the host has answered the batch, the step runs again. So
//! each round settles one more bounce or splash of every projectile at once, and the step that is
//! kept is an ordinary one, in exact time order.

use super::World;
use crate::check::{self, Checked};
use crate::collision::{Answer, HostAnswers, HostCollision, Query};
use crate::error::Error;
use crate::math::Flush;
use crate::precompiled::precompiled;
use crate::step::Simulation;
use crate::tick::StepCounters;

/// A tick against the host's world that may be waiting for answers.
#[derive(Default)]
pub(super) struct HostedStep<const N: usize> {
    known: HostAnswers<N>,
    /// The queries that the host is to answer next.
    batch: Vec<Query<N>>,
    /// Where [`World::step_with`] has the host answer them.
    answers: Vec<Option<Answer<N>>>,
    /// All that the host has answered in this tick, in order, for a recording.
    answered: Vec<(Query<N>, Option<Answer<N>>)>,
    /// The state before the attempt, to go back to.
    before: Option<Box<Simulation<N>>>,
}

impl<const N: usize> HostedStep<N> {
    fn check(&self, answers: &[Option<Answer<N>>]) -> Checked {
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
        answers.iter().flatten().try_for_each(Answer::check)
    }

    /// Takes in `answers`.
    fn accept_answers(&mut self) {
        self.answers.flush();
        self.known.add_round(&self.batch, &self.answers);
        self.answered
            .extend(self.batch.iter().copied().zip(self.answers.iter().copied()));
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
                world.begin_step();
                while !world.hosted_step.batch.is_empty() {
                    let step = &mut world.hosted_step;
                    step.answers.clear();
                    step.answers.resize(step.batch.len(), None);
                    host.answer(&step.batch, &mut step.answers);
                    step.check(&step.answers)?;
                    step.accept_answers();
                    world.attempt_step();
                }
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
            world.hosted_step.known.begin_tick();
            world.hosted_step.answered.clear();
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
                let step = &mut world.hosted_step;
                step.check(answers)?;
                answers.clone_into(&mut step.answers);
                step.accept_answers();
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
        let before = step
            .before
            .get_or_insert_with(|| Box::new(self.simulation.clone()));
        Simulation::clone_from(before, &self.simulation);
        self.simulation.output.counters = StepCounters::default();
        self.simulation.step(Some(&step.known));
        step.known.take_unanswered(&mut step.batch);
        if !step.batch.is_empty() {
            return std::mem::swap(&mut self.simulation, before);
        }
        self.events.clear();
        self.finish_tick();
        self.record_hosted_tick();
    }

    fn record_hosted_tick(&mut self) {
        let answers = self
            .recording
            .get()
            .is_some()
            .then(|| self.hosted_step.answered.clone());
        self.record_tick(answers);
    }
}
