//! What happened in a field, for sounds and effects.

use enfilade::Vec2;

/// Something that happened in a field in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The normalised place at which it happened.
    pub place: Vec2,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The avatar's shot struck an enemy.
    Struck,
    /// An enemy was destroyed, and burst.
    Burst {
        /// The length of the chain, including this burst.
        link: u32,
    },
    /// A bullet passed close to the avatar.
    Grazed,
    /// A bullet was cleared away, and did not cross.
    Cleared,
    /// The avatar lost a life.
    Hit,
    /// The avatar's charge reached another level.
    Charged,
    /// The avatar released a charge.
    Released {
        /// The level of the charge, counting from 1.
        level: usize,
    },
}
