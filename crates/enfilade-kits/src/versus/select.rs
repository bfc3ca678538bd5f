//! Character select: who plays each side, and a preview of the characters that they have picked.

use enfilade::Error;

use super::{Input, Match, Side, TICK_RATE};
use crate::checksum::Checksum;
use crate::dodge::Strength;

/// The preview shows one attack in each cycle, and is focused in every second cycle.
const PREVIEW_CYCLE_TICKS: u64 = 4 * TICK_RATE as u64;
/// The horizontal inputs that the preview holds in turn during one cycle.
const PREVIEW_MOVES: [i8; 8] = [1, 0, -1, 0, -1, 0, 1, 0];

/// Who plays a side, and as which character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    /// The index of the character in [`Rules::characters`](super::Rules::characters).
    pub character: usize,
    /// The computer's strength if it plays this side, or `None` if a player does.
    pub computer: Option<Strength>,
    /// Whether the choice of character has been confirmed.
    pub is_ready: bool,
}

impl Seat {
    /// Left and right change the character, up and down the computer's strength, and fire confirms.
    fn edit(&mut self, pressed: Input, character_count: usize) {
        self.character = move_cursor(self.character, pressed.x, character_count);
        if let Some(strength) = &mut self.computer {
            let index = move_cursor(*strength as usize, pressed.y, Strength::ALL.len());
            *strength = Strength::ALL[index];
        }
        self.is_ready = pressed.fire;
    }

    pub(super) fn add_to(self, checksum: &mut Checksum) {
        let strength = self.computer.map_or(0, |strength| strength as u64 + 1);
        checksum.add((self.character as u64) << 8 | strength << 1 | u64::from(self.is_ready));
    }
}

/// Acts on what one side has just pressed.
///
/// A player picks for themselves and then for the computer. Anyone can take the computer's seat by
/// pressing fire, and give it back by pressing charge.
pub(super) fn update_seats(
    seats: &mut [Seat; 2],
    side: Side,
    pressed: Input,
    character_count: usize,
) {
    let [left, right] = seats;
    let [own, other] = match side {
        Side::Left => [left, right],
        Side::Right => [right, left],
    };
    if own.computer.is_some() {
        if pressed.fire {
            own.computer = None;
            own.is_ready = false;
        }
    } else if pressed.charge {
        if !own.is_ready && other.computer.is_none() {
            own.computer = Some(Strength::Fair);
        }
        own.is_ready = false;
    } else if !own.is_ready {
        own.edit(pressed, character_count);
    } else if !other.is_ready && other.computer.is_some() {
        other.edit(pressed, character_count);
    }
}

/// Moves a cursor by -1, 0 or 1 among `count` entries, wrapping at both ends.
pub(super) fn move_cursor(cursor: usize, step: i8, count: usize) -> usize {
    (cursor + count).wrapping_add_signed(step.into()) % count
}

/// Runs a tick in which each avatar shows its shots and, in its own field, its attacks.
pub(super) fn step_preview(game: &mut Match) -> Result<(), Error> {
    for field in &mut game.fields {
        let tick = field.world().tick();
        let cycle = tick / PREVIEW_CYCLE_TICKS;
        let tick_in_cycle = tick % PREVIEW_CYCLE_TICKS;
        if tick == 0 {
            field.begin_preview()?;
        }
        if tick_in_cycle == 0 {
            // Strongest first.
            let levels = field.avatar().character().levels.len();
            field.preview_attack(levels - cycle as usize % levels);
        }
        let move_index = tick_in_cycle * PREVIEW_MOVES.len() as u64 / PREVIEW_CYCLE_TICKS;
        field.step(Input {
            x: PREVIEW_MOVES[move_index as usize],
            focus: cycle % 2 == 1,
            fire: true,
            ..Input::default()
        })?;
        field.outgoing.clear();
    }
    Ok(())
}
