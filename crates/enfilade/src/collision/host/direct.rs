//! A host that answers while the step waits.

use std::cell::RefCell;

use super::{Answer, AnswerSource, Answered, HostCollision, OutOfRounds, Query};
use crate::check::Checked;
use crate::math::Flush;

pub(crate) struct DirectHost<'a, const N: usize>(RefCell<Asking<'a, N>>);

struct Asking<'a, const N: usize> {
    host: &'a mut dyn HostCollision<N>,
    hits: Option<&'a mut Vec<Answered<N>>>,
    /// Once an answer has been refused, the host is not asked again.
    checked: Checked,
}

impl<'a, const N: usize> DirectHost<'a, N> {
    /// Each query that hits anything is added to `hits`, for a recording.
    pub fn new(host: &'a mut dyn HostCollision<N>, hits: Option<&'a mut Vec<Answered<N>>>) -> Self {
        Self(RefCell::new(Asking {
            host,
            hits,
            checked: Ok(()),
        }))
    }

    /// Fails if any answer was out of range.
    pub fn finish(self) -> Checked {
        self.0.into_inner().checked
    }
}

impl<const N: usize> Asking<'_, N> {
    fn ask(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) {
        if self.checked.is_err() {
            return;
        }
        self.host.answer(queries, answers);
        for index in 0..answers.len() {
            let Some(answer) = &mut answers[index] else {
                continue;
            };
            self.checked = answer.check();
            if self.checked.is_err() {
                return answers.fill(None);
            }
            answer.flush();
            if let Some(hits) = &mut self.hits {
                hits.push((queries[index], Some(*answer)));
            }
        }
    }
}

impl<const N: usize> AnswerSource<N> for DirectHost<'_, N> {
    fn answer(&self, query: &Query<N>) -> Result<Option<Answer<N>>, OutOfRounds> {
        let mut answer = [None];
        self.0.borrow_mut().ask(&[*query], &mut answer);
        Ok(answer[0])
    }

    fn answer_first_casts(&self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) -> bool {
        self.0.borrow_mut().ask(queries, answers);
        true
    }
}
