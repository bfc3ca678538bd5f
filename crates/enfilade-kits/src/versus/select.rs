//! Character select: who sits on each side, and a rehearsal of what they have picked.

use enfilade::Error;

use super::{Cargo, Input, Match, Side, TICK_RATE};
use crate::dodge::Strength;

/// Who plays a side, and as whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seat {
    /// Its place among the rules' characters.
    pub character: usize,
    /// The computer's strength, if it is the computer's seat.
    pub computer: Option<Strength>,
    /// The choice has been confirmed.
    pub is_ready: bool,
}

impl Seat {
    pub(super) fn word(&self) -> u64 {
        let strength = self.computer.map_or(0, |strength| strength as u64 + 1);
        (self.character as u64) << 8 | strength << 1 | u64::from(self.is_ready)
    }
}

/// Acts on what one side has just pressed. A player picks for themselves and then for the computer, whose seat anyone
/// can take by pressing fire, and give back by pressing charge.
pub(super) fn choose(seats: &mut [Seat; 2], side: Side, pressed: Input, characters: usize) {
    let [own, other] = seats
        .get_disjoint_mut([side.index(), side.other().index()])
        .expect("the sides differ");
    if own.computer.is_some() {
        if pressed.fire {
            (own.computer, own.is_ready) = (None, false);
        }
    } else if pressed.charge {
        if !own.is_ready && other.computer.is_none() {
            own.computer = Some(Strength::Fair);
        }
        own.is_ready = false;
    } else if let Some(seat) =
        [own, other]
            .into_iter()
            .zip([true, false])
            .find_map(|(seat, is_own)| {
                (!seat.is_ready && (is_own || seat.computer.is_some())).then_some(seat)
            })
    {
        seat.character = turned(seat.character, pressed.x, characters);
        seat.computer = seat.computer.map(|strength| {
            Strength::ALL[turned(strength as usize, pressed.y, Strength::ALL.len())]
        });
        seat.is_ready = pressed.fire;
    }
}

/// A cursor, moved by one place or none round a ring.
pub(super) fn turned(cursor: usize, by: i8, count: usize) -> usize {
    (cursor + count).wrapping_add_signed(by.into()) % count
}

/// Runs a tick in which each avatar shows off its shots and, in its own field, its patterns.
pub(super) fn rehearse(game: &mut Match) -> Result<(), Error> {
    const BAR: u64 = 4 * TICK_RATE as u64;
    for field in &mut game.fields {
        let tick = field.world().tick();
        if tick == 0 {
            field.begin_rehearsal()?;
        }
        if tick % BAR == 0 {
            let levels = field.avatar().character().levels.len();
            let level = levels - (tick / BAR) as usize % levels;
            field.receive([(
                Cargo::Attack { level },
                field.frame().normalise(field.avatar().position()),
            )]);
        }
        let x = [1, 0, -1, 0, -1, 0, 1, 0][(tick * 8 / BAR) as usize % 8];
        field.step(Input {
            x,
            focus: tick / BAR % 2 == 1,
            fire: true,
            ..Input::default()
        })?;
        field.outgoing.clear();
    }
    Ok(())
}
