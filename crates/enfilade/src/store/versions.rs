//! Versions of the pages of a large table, so that a snapshot copies only those that have changed,
//! and a checksum reads only those.

use std::sync::atomic::{AtomicU64, Ordering};

/// No two tables in a process use the same version for different contents of a page. Versions are
/// only ever compared with each other, so their values affect no result.
static NEXT: AtomicU64 = AtomicU64::new(1);

/// Two pages that have the same place in their tables, and the same version, hold the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Version(u64);

/// Gives one table the version for the pages that it writes to.
#[derive(Debug)]
pub(crate) struct Versioner(AtomicU64);

impl Default for Versioner {
    fn default() -> Self {
        Self(NEXT.fetch_add(1, Ordering::Relaxed).into())
    }
}

impl Versioner {
    #[inline(always)]
    pub fn current(&mut self) -> Version {
        Version(*self.0.get_mut())
    }

    /// To be called when the table's versions are noted elsewhere. Later writes get a new one.
    pub fn seal(&self) {
        let next = NEXT.fetch_add(1, Ordering::Relaxed);
        self.0.store(next, Ordering::Relaxed);
    }
}

/// The digest that each page of a table had when it was last asked for.
#[derive(Debug, Default)]
pub(crate) struct DigestCache {
    pages: Vec<(Version, u64)>,
}

impl DigestCache {
    pub fn resize(&mut self, pages: usize) {
        self.pages.resize(pages, Default::default());
    }

    /// The digest of a page that has been written to. It is worked out only for a new version.
    #[inline(always)]
    pub fn get(&mut self, page: usize, version: Version, digest: impl FnOnce() -> u64) -> u64 {
        let known = &mut self.pages[page];
        if known.0 != version {
            *known = (version, digest());
        }
        known.1
    }
}
