//! Reads any `Deserialize` type from a [`Node`], and logs all its faults, not just the first.
//!
//! Serde stops at the first error. So the faulty entry is logged, and the type is read again with
//! that entry skipped, until it succeeds or there is nothing left to skip.

mod deserializer;
mod error;

use std::cell::RefCell;

use serde::de::DeserializeOwned;

pub(super) use self::deserializer::Reader;
pub(super) use self::error::ReadError;
use super::diagnostics::SourceSpan;
use super::node::{Entry, Node};
use super::sources::Sources;
use crate::check::Faults;
use crate::error::{did_you_mean, nearest};
use crate::{Error, limits};

/// What the attempts to read one value share.
struct Attempts<'s> {
    sources: &'s mut Sources,
    /// The keys of the entries that failed in earlier attempts.
    skipped: Vec<SourceSpan>,
}

impl Sources {
    /// Reads a value. Messages call it `name`. `caller_keys` are the keys of its table that the
    /// caller reads itself, so they are not unknown.
    pub fn read<T: DeserializeOwned>(
        &mut self,
        node: &Node,
        name: &str,
        caller_keys: &[&str],
    ) -> Option<T> {
        let mut value = None;
        self.read_with(node, name, caller_keys, &mut |reader| {
            value = Some(T::deserialize(reader)?);
            Ok(())
        });
        value
    }

    /// Reads one key of a table, if it is there.
    pub fn read_key<T: DeserializeOwned>(&mut self, table: &Node, key: &str) -> Option<T> {
        self.read(table.get(key)?, key, &[])
    }

    /// The part of [`read`](Self::read) that is the same for every type.
    pub fn read_with(
        &mut self,
        node: &Node,
        name: &str,
        caller_keys: &[&str],
        attempt: &mut dyn FnMut(&Reader<'_, '_>) -> Result<(), ReadError>,
    ) {
        let attempts = RefCell::new(Attempts {
            sources: self,
            skipped: Vec::new(),
        });
        let reader = Reader::new(node, name, caller_keys, &attempts);
        let mut cost = 0;
        while let Err(error) = attempt(&reader) {
            let error = error.at(node, name);
            let mut attempts = attempts.borrow_mut();
            let faulty_key = error.faulty_key();
            error.log(attempts.sources);

            // A large value is read again only a few times.
            cost += node.cost();
            if attempts.sources.is_full() || cost >= limits::MARKS {
                return;
            }
            let Some(key) = faulty_key else { return };
            attempts.skipped.push(key);
        }
    }

    /// Logs the faults that a check found in the value read from `node`, each at its field.
    pub fn report(&mut self, node: &Node, faults: Faults) {
        for error in faults.0.iter().take(limits::FAULTS) {
            self.report_error(node, error);
        }
    }

    pub fn report_error(&mut self, node: &Node, error: &Error) {
        let span = match error {
            Error::Invalid { field, .. } => node.locate(field),
            _ => node.span,
        };
        self.fault(span, error.to_string());
    }

    pub fn report_unknown_key<'a>(&mut self, entry: &Entry, known: impl Iterator<Item = &'a str>) {
        // Finding the nearest name is slow, so do it only for a fault that will be kept.
        if self.is_full() || self.has_fault(entry.key_span) {
            return;
        }
        let hint = did_you_mean(nearest(&entry.key, known));
        let message = format!("unknown key `{}`{hint}", entry.key);
        self.fault(entry.key_span, message);
    }
}
