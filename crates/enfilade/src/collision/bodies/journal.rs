//! Tells an index that is kept elsewhere which bodies have changed since it last looked.

/// A restore starts a new epoch, so no two states of one world's bodies have the same [`Mark`].
#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// Any body may change from one epoch to the next.
    epoch: u64,
    /// The slots that have changed in this epoch. One may be listed many times.
    slots: Vec<u32>,
}

/// A place in a [`Journal`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    epoch: u64,
    length: usize,
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.start_epoch();
    }
}

impl Journal {
    pub(super) fn start_epoch(&mut self) {
        self.epoch += 1;
        self.slots.clear();
    }

    /// A list of more than `slot_count` changes would be slower to read than the bodies.
    #[inline]
    pub(super) fn note(&mut self, slot: usize, slot_count: usize) {
        if self.slots.len() >= slot_count {
            self.start_epoch();
        }
        self.slots.reserve(slot_count - self.slots.len());
        self.slots.push(slot as u32);
    }

    pub fn mark(&self) -> Mark {
        Mark {
            epoch: self.epoch,
            length: self.slots.len(),
        }
    }

    /// The slots that have changed since a mark, or `None` if all may have.
    #[inline]
    pub fn since(&self, mark: Mark) -> Option<&[u32]> {
        (mark.epoch == self.epoch).then(|| &self.slots[mark.length..])
    }
}
