//! The API for colliding with the host's own physics world.
//!
//! A step that meets a question which the host has not answered notes it, goes on as if the answer were a miss, and
//! is then undone. Once the host has answered the batch, the step runs again. So each round settles one more bounce
//! or splash of every projectile at once, and the step that is kept is an ordinary one, in exact time order.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{Error, Rotation, Shape, Tag, Vector, World, check, digest, limits};

/// Asks for the first thing in the host's world that a shape meets on a straight way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query<const N: usize> {
    /// Where its centre starts.
    pub from: Vector<N>,
    /// Where its centre ends.
    pub to: Vector<N>,
    /// A point asks for a ray cast.
    pub shape: Shape,
    /// How the shape is turned, all the way.
    pub rotation: Rotation<N>,
    /// The projectile's `mask`.
    pub mask: u32,
    /// The id of something to pass over, as the projectile is on its way through it.
    pub ignore: Option<u64>,
}

impl<const N: usize> Query<N> {
    pub(crate) fn ray(from: Vector<N>, to: Vector<N>, mask: u32) -> Self {
        Self {
            from,
            to,
            shape: Shape::Point,
            rotation: Rotation::IDENTITY,
            mask,
            ignore: None,
        }
    }
}

/// What a [`Query`] met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer<const N: usize> {
    /// The share of the way that came before it, from 0 to 1. Give 0 for a shape that starts inside.
    pub share: f32,
    /// On its surface.
    pub point: Vector<N>,
    /// Its normal there.
    pub normal: Vector<N>,
    /// Yours, reported as [`Target::Host`](crate::Target::Host).
    pub id: u64,
    /// Its surface's tag.
    pub surface: Option<Tag>,
    /// How far the way goes on inside it. Only for surfaces that a projectile passes through.
    pub thickness: f32,
}

impl<const N: usize> Answer<N> {
    /// An answer with no surface tag.
    pub fn new(
        share: f32,
        point: impl Into<Vector<N>>,
        normal: impl Into<Vector<N>>,
        id: u64,
    ) -> Self {
        Self {
            share,
            point: point.into(),
            normal: normal.into(),
            id,
            surface: None,
            thickness: 0.0,
        }
    }
}

/// A collision world of the host's, whose contents act as walls.
pub trait HostCollision<const N: usize> {
    /// Fills in the answer to each query. They start as `None`, which is a miss.
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]);
}

impl<const N: usize, F: FnMut(&Query<N>) -> Option<Answer<N>>> HostCollision<N> for F {
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) {
        answers
            .iter_mut()
            .zip(queries)
            .for_each(|(answer, query)| *answer = self(query));
    }
}

/// The questions and answers of one step.
#[derive(Default)]
pub(crate) struct Exchange<const N: usize> {
    pub is_open: bool,
    round: u32,
    /// By the query's digest. Never iterated.
    known: HashMap<u64, Option<Answer<N>>>,
    /// Filled through a shared borrow, by one thread.
    asked: Mutex<Vec<Query<N>>>,
    /// All that is known, in order, for a recording.
    pub answered: Vec<(Query<N>, Option<Answer<N>>)>,
    batch: Vec<Query<N>>,
    answers: Vec<Option<Answer<N>>>,
    before: Option<Box<World<N>>>,
}

/// The rounds have run out, so the way must be taken as blocked.
pub(crate) struct Unanswered;

impl<const N: usize> Exchange<N> {
    pub fn ask(&self, query: Query<N>) -> Result<Option<Answer<N>>, Unanswered> {
        match self.known.get(&digest::of(&query)) {
            Some(&answer) => Ok(answer),
            None if self.round >= limits::HOST_ROUNDS => Err(Unanswered),
            None => {
                self.asked
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(query);
                Ok(None)
            }
        }
    }
}

impl<const N: usize> World<N> {
    /// Runs one tick against the host's collision world, as well as against its own walls.
    pub fn step_with(&mut self, host: &mut impl HostCollision<N>) -> Result<(), Error> {
        let mut answers = std::mem::take(&mut self.scratch.host.answers);
        let mut queries = self.begin_step();
        while !queries.is_empty() {
            answers.clear();
            answers.resize(queries.len(), None);
            host.answer(queries, &mut answers);
            queries = self.resume_step(&answers)?;
        }
        self.scratch.host.answers = answers;
        Ok(())
    }

    /// Starts a tick against the host's collision world. If it gives no queries, the tick is done. Otherwise the
    /// world is as it was, and waits for [`resume_step`](Self::resume_step).
    pub fn begin_step(&mut self) -> &[Query<N>] {
        self.scratch.host.known.clear();
        self.scratch.host.answered.clear();
        self.scratch.host.round = 0;
        self.attempt_step()
    }

    /// Goes on with a tick, given an answer to each of the last queries. If it gives no more, the tick is done.
    pub fn resume_step(&mut self, answers: &[Option<Answer<N>>]) -> Result<&[Query<N>], Error> {
        let host = &mut self.scratch.host;
        check::that(
            "answers",
            !host.batch.is_empty(),
            "were given, but no step is waiting for any",
        )?;
        check::that(
            "answers",
            answers.len() == host.batch.len(),
            "needs one for each query",
        )?;
        for answer in answers.iter().flatten() {
            check::share("share", answer.share)?;
            check::vector("point", answer.point)?;
            check::vector("normal", answer.normal)?;
            check::not_negative("thickness", answer.thickness)?;
        }
        host.known.extend(
            host.batch
                .iter()
                .map(digest::of)
                .zip(answers.iter().copied()),
        );
        host.answered
            .extend(host.batch.iter().copied().zip(answers.iter().copied()));
        host.round += 1;
        Ok(self.attempt_step())
    }

    /// Runs a tick again from the answers that a recording holds. What they do not cover is a miss.
    pub(crate) fn step_with_answers(
        &mut self,
        answered: Vec<(Query<N>, Option<Answer<N>>)>,
    ) -> Result<(), Error> {
        let known: HashMap<u64, _> = answered
            .into_iter()
            .map(|(query, answer)| (digest::of(&query), answer))
            .collect();
        self.step_with(&mut |query: &Query<N>| known.get(&digest::of(query)).copied().flatten())
    }

    fn attempt_step(&mut self) -> &[Query<N>] {
        self.cue_tape();
        let mut before = self
            .scratch
            .host
            .before
            .take()
            .unwrap_or_else(|| Box::new(self.clone()));
        World::clone_from(&mut before, self);
        self.scratch.host.is_open = true;
        self.events.clear();
        self.run_tick();
        let host = &mut self.scratch.host;
        host.is_open = false;
        host.batch.clear();
        host.batch
            .append(host.asked.get_mut().unwrap_or_else(PoisonError::into_inner));
        if host.batch.is_empty() {
            self.record_tick(true);
        } else {
            std::mem::swap(self, &mut before);
            std::mem::swap(&mut self.scratch, &mut before.scratch);
        }
        self.scratch.host.before = Some(before);
        &self.scratch.host.batch
    }
}
