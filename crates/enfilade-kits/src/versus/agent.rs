//! The two sides, and what controls their avatars.

use serde::{Deserialize, Serialize};

use super::Match;
use crate::checksum::Checksum;

/// One of the two players, or their field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The left side, which comes first in every pair.
    Left,
    /// The right side, which comes second in every pair.
    Right,
}

impl Side {
    /// Both sides, in the order that every pair uses.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Returns its index in a pair: 0 for the left and 1 for the right.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Returns the opponent's side.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The buttons that a player holds during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Moves right if positive, and left if negative.
    pub x: i8,
    /// Moves up if positive, and down if negative.
    pub y: i8,
    /// Moves slowly, and switches to the focused shot.
    pub focus: bool,
    /// Shoots. In a menu, it confirms.
    pub fire: bool,
    /// Charges an attack instead of shooting. In a menu, it goes back.
    pub charge: bool,
    /// Pauses an [`Arcade`](super::Arcade), or resumes it.
    pub pause: bool,
}

impl Input {
    /// The buttons that are held now and were not held before.
    pub(super) fn pressed_since(self, before: Self) -> Self {
        let pressed_axis = |now: i8, before: i8| {
            if now.signum() == before.signum() {
                0
            } else {
                now.signum()
            }
        };
        Self {
            x: pressed_axis(self.x, before.x),
            y: pressed_axis(self.y, before.y),
            focus: self.focus && !before.focus,
            fire: self.fire && !before.fire,
            charge: self.charge && !before.charge,
            pause: self.pause && !before.pause,
        }
    }

    pub(super) fn add_to(self, checksum: &mut Checksum) {
        let [focus, fire, charge, pause] =
            [self.focus, self.fire, self.charge, self.pause].map(u8::from);
        let bytes = [self.x as u8, self.y as u8, focus, fire, charge, pause, 0, 0];
        checksum.add(u64::from_le_bytes(bytes));
    }
}

/// The source of one side's input: a keyboard, a gamepad, the [`Computer`](super::Computer) or a
/// remote player.
pub trait Agent {
    /// Returns the input of `side` for the next tick of `game`.
    fn input(&mut self, game: &Match, side: Side) -> Input;
}

/// An input that is already known, such as one from a recording, is an agent that gives itself.
impl Agent for Input {
    fn input(&mut self, _: &Match, _: Side) -> Input {
        *self
    }
}
