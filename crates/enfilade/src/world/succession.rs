//! Hands a value from an owner that is dropped to one of its clones.
//!
//! Games roll back with `world = earlier.clone()`, which drops the world that was recording.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Holds a value, or is in line for one.
pub(super) struct Succession<T> {
    held: Option<T>,
    estate: Arc<Estate<T>>,
}

/// What an owner has left, shared among all its heirs.
struct Estate<T> {
    /// Spares each call of an heir the lock.
    is_unclaimed: AtomicBool,
    value: Mutex<Option<T>>,
}

impl<T> Estate<T> {
    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn leave(&self, value: T) {
        let mut left = self.lock();
        *left = Some(value);
        self.is_unclaimed.store(true, Ordering::Relaxed);
    }

    #[cold]
    fn claim(&self) -> Option<T> {
        let mut left = self.lock();
        self.is_unclaimed.store(false, Ordering::Relaxed);
        left.take()
    }
}

impl<T> Default for Succession<T> {
    fn default() -> Self {
        let estate = Estate {
            is_unclaimed: AtomicBool::new(false),
            value: Mutex::new(None),
        };
        Self {
            held: None,
            estate: Arc::new(estate),
        }
    }
}

impl<T> Succession<T> {
    /// One that holds nothing yet, and is in line for what this one or its other heirs leave.
    pub fn heir(&self) -> Self {
        Self {
            held: None,
            estate: self.estate.clone(),
        }
    }

    /// Holds a value, in place of any that it held or could have claimed.
    pub fn hold(&mut self, value: T) {
        self.get();
        self.held = Some(value);
    }

    /// The value that it holds. If it has none, it claims any that has been left.
    #[inline]
    pub fn get(&mut self) -> Option<&mut T> {
        if self.held.is_none() && self.estate.is_unclaimed.load(Ordering::Relaxed) {
            self.held = self.estate.claim();
        }
        self.held.as_mut()
    }

    /// As [`get`](Self::get), and gives the value up.
    pub fn take(&mut self) -> Option<T> {
        self.get();
        self.held.take()
    }
}

impl<T> Drop for Succession<T> {
    fn drop(&mut self) {
        if let Some(value) = self.held.take() {
            self.estate.leave(value);
        }
    }
}
