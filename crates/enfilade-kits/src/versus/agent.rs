//! What drives an avatar.

use serde::{Deserialize, Serialize};

use super::Match;

/// One of the two players, or their field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first of any pair.
    Left,
    /// The second.
    Right,
}

impl Side {
    /// In the order of any pair.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Its place in a pair.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// What a player is holding down in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Right if above 0, and left if below.
    pub x: i8,
    /// Up if above 0, and down if below.
    pub y: i8,
    /// Moves slowly, with the focused shot.
    pub focus: bool,
    /// Shoots; in a menu, chooses.
    pub fire: bool,
    /// Charges, in place of shooting; in a menu, goes back.
    pub charge: bool,
    /// Pauses an [`Arcade`](super::Arcade), or resumes it.
    pub pause: bool,
}

impl Input {
    /// What is down now that was not down before.
    pub(super) fn since(self, before: Self) -> Self {
        let pushed = |now: i8, before: i8| {
            if now.signum() == before.signum() {
                0
            } else {
                now.signum()
            }
        };
        Self {
            x: pushed(self.x, before.x),
            y: pushed(self.y, before.y),
            focus: self.focus && !before.focus,
            fire: self.fire && !before.fire,
            charge: self.charge && !before.charge,
            pause: self.pause && !before.pause,
        }
    }

    pub(super) fn word(self) -> u64 {
        let [focus, fire, charge, pause] =
            [self.focus, self.fire, self.charge, self.pause].map(u8::from);
        u64::from_le_bytes([self.x as u8, self.y as u8, focus, fire, charge, pause, 0, 0])
    }
}

/// Drives an avatar: a keyboard, a gamepad, the [`Computer`](super::Computer) or a remote player.
pub trait Agent {
    /// Its input for the next tick.
    fn input(&mut self, game: &Match, side: Side) -> Input;
}

/// An input that is already known, as one from a remote player or a recording is.
impl Agent for Input {
    fn input(&mut self, _: &Match, _: Side) -> Input {
        *self
    }
}
