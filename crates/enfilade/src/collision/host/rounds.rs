//! A host that answers between attempts at a tick.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Answer, AnswerSource, OutOfRounds, Query};
use crate::{digest, limits};

/// What the host has answered so far in one tick, and what it has yet to be asked.
#[derive(Default)]
pub(crate) struct HostRounds<const N: usize> {
    /// The batches that the host has answered.
    rounds: u32,
    /// The kernel's queries in the first attempt. Later attempts nearly always repeat them in order.
    first_casts: Vec<Query<N>>,
    first_answers: Vec<Option<Answer<N>>>,
    /// How many of those this attempt has passed.
    cursor: usize,
    /// The other answers, by the query's digest. It is never iterated, so its order affects nothing.
    known: HashMap<u64, Option<Answer<N>>>,
    unanswered: Vec<Query<N>>,
    ran_out: bool,
}

impl<const N: usize> HostRounds<N> {
    pub fn begin_tick(&mut self) {
        self.rounds = 0;
        self.first_casts.clear();
        self.first_answers.clear();
        self.known.clear();
        self.ran_out = false;
    }

    /// Replaces `batch` with the queries that had no answer in the attempt that has just ended.
    pub fn take_unanswered(&mut self, batch: &mut Vec<Query<N>>) {
        batch.clear();
        if self.rounds == 0 {
            batch.extend_from_slice(&self.first_casts);
        }
        batch.append(&mut self.unanswered);
        self.cursor = 0;
    }

    /// Takes the answers to the last batch.
    pub fn add_round(&mut self, batch: &[Query<N>], answers: &[Option<Answer<N>>]) {
        let first_casts = self.first_casts.len() - self.first_answers.len();
        let (first_answers, others) = answers.split_at(first_casts);
        self.first_answers.extend_from_slice(first_answers);
        let digests = batch[first_casts..].iter().map(digest::of);
        self.known.extend(digests.zip(others.iter().copied()));
        self.rounds += 1;
    }

    /// Whether any query has gone without an answer for good.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }
}

/// A step shares its host among its systems. The cell lasts only for that step, as a world must
/// stay `Sync`.
impl<const N: usize> AnswerSource<N> for RefCell<&mut HostRounds<N>> {
    /// A query that has no answer yet is noted, and counts as a miss for now.
    fn answer(&self, query: &Query<N>) -> Result<Option<Answer<N>>, OutOfRounds> {
        let mut host = self.borrow_mut();
        if let Some(&answer) = host.known.get(&digest::of(query)) {
            return Ok(answer);
        }
        if host.rounds >= limits::HOST_ROUNDS {
            host.ran_out = true;
            return Err(OutOfRounds);
        }
        host.unanswered.push(*query);
        Ok(None)
    }

    fn answer_first_casts(&self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) -> bool {
        let mut host = self.borrow_mut();
        if host.rounds == 0 {
            host.first_casts.extend_from_slice(queries);
            return true;
        }
        let range = host.cursor..host.cursor + queries.len();
        host.cursor = range.end;
        let is_repeated = host.first_casts.get(range.clone()) == Some(queries);
        if is_repeated {
            answers.copy_from_slice(&host.first_answers[range]);
        }
        is_repeated
    }

    fn unanswered_count(&self) -> usize {
        self.borrow().unanswered.len()
    }

    /// It doubles with each round, so a search that ends early asks little, and a long one takes
    /// few rounds.
    fn spare_guesses(&self) -> usize {
        (1 << self.borrow().rounds) - 1
    }
}
