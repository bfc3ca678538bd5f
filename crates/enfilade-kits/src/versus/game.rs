//! A match: its rounds, their timer, and who has won.

use std::sync::Arc;

use enfilade::{Error, GameData, check};

use super::{Agent, Input, Playfield, Rules, Side, TICK_RATE, to_seconds, to_ticks};
use crate::checksum::Checksum;
use crate::random::derive_seed;

const READY_SECONDS: f32 = 2.0;
const KNOCK_OUT_SECONDS: f32 = 2.5;

/// The stage that a match has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A round is about to begin. Avatars can move, but cannot shoot or charge.
    Ready,
    /// A round is being fought.
    Fight,
    /// A round has ended.
    KnockOut {
        /// The side that won the round. It is `None` after a double knock-out, which scores for
        /// both.
        winner: Option<Side>,
    },
    /// The match has ended.
    Over {
        /// The side that won the match.
        winner: Side,
    },
}

/// A match between two characters. A clone is a snapshot of it, for rollback.
///
/// The [module's example](super) plays one.
#[derive(Clone, Debug)]
pub struct Match {
    rules: Arc<Rules>,
    characters: [usize; 2],
    seed: u64,
    pub(super) fields: [Playfield; 2],
    wins: [u32; 2],
    round: u32,
    phase: Phase,
    /// The ticks since the phase began.
    phase_ticks: u64,
    /// The ticks until the guardian enters.
    ticks_left: u64,
}

impl Match {
    /// Starts a match. `characters` holds the left and right indices into [`Rules::characters`].
    /// Everything random in the match follows from `seed`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the rules have no character at one of the indices, hold a value that
    /// is out of range, or name something that is not defined.
    pub fn new(
        rules: impl Into<Arc<Rules>>,
        characters: [usize; 2],
        seed: u64,
    ) -> Result<Self, Error> {
        let rules = rules.into();
        rules.faults(rules.arsenal.definitions()).first()?;
        let count = rules.characters.len();
        let highest = characters[0].max(characters[1]);
        let problem = format!("must be below {count}, not {highest}");
        check::that("characters", highest < count, &problem)?;

        let round = 1;
        Ok(Self {
            fields: new_fields(&rules, characters, rules.lives, seed, round)?,
            ticks_left: to_ticks(rules.round_seconds),
            rules,
            characters,
            seed,
            wins: [0; 2],
            round,
            phase: Phase::Ready,
            phase_ticks: 0,
        })
    }

    /// Asks the left and right agents for their inputs, and runs one tick.
    ///
    /// # Errors
    ///
    /// Those of [`step`](Self::step).
    pub fn play(&mut self, [left, right]: [&mut dyn Agent; 2]) -> Result<(), Error> {
        let left = left.input(self, Side::Left);
        let right = right.input(self, Side::Right);
        self.step([left, right])
    }

    /// Runs one tick, with the left and right inputs.
    ///
    /// # Errors
    ///
    /// Every input is valid. This passes on the error if a field's world refuses a call, and the
    /// tick is then only partly run.
    pub fn step(&mut self, inputs: [Input; 2]) -> Result<(), Error> {
        let inputs = inputs.map(|input| self.allowed_input(input));
        let [left, right] = &mut self.fields;
        left.step(inputs[0])?;
        right.step(inputs[1])?;
        left.receive_from(right);
        right.receive_from(left);

        self.phase_ticks += 1;
        match self.phase {
            Phase::Ready if self.phase_ticks >= to_ticks(READY_SECONDS) => self.begin_fight(),
            Phase::Fight => {
                self.update_timer()?;
                self.check_knock_out()?;
            }
            Phase::KnockOut { .. } if self.phase_ticks >= to_ticks(KNOCK_OUT_SECONDS) => {
                match self.side_with_enough_wins() {
                    Some(winner) => self.set_phase(Phase::Over { winner }),
                    None => self.begin_next_round()?,
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn allowed_input(&self, input: Input) -> Input {
        match self.phase {
            Phase::Ready => Input {
                fire: false,
                charge: false,
                ..input
            },
            Phase::Fight => input,
            Phase::KnockOut { .. } | Phase::Over { .. } => Input::default(),
        }
    }

    fn begin_fight(&mut self) {
        for field in &mut self.fields {
            field.begin_waves();
        }
        self.set_phase(Phase::Fight);
    }

    /// Raises the rank once a second, and sends the guardian when time is up.
    fn update_timer(&mut self) -> Result<(), Error> {
        if self.ticks_left == 1 {
            for field in &mut self.fields {
                field.send_guardian();
            }
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left.is_multiple_of(TICK_RATE.into()) {
            let rank = 1.0 - self.ticks_left as f64 / to_ticks(self.rules.round_seconds) as f64;
            for field in &mut self.fields {
                field.set_rank(rank)?;
            }
        }
        Ok(())
    }

    fn check_knock_out(&mut self) -> Result<(), Error> {
        let is_out = Side::BOTH.map(|side| self.field(side).avatar().lives() == 0);
        let winner = match is_out {
            [false, false] => return Ok(()),
            [false, true] => Some(Side::Left),
            [true, false] => Some(Side::Right),
            [true, true] => None,
        };
        for side in Side::BOTH {
            if is_out[side.other().index()] {
                self.wins[side.index()] += 1;
            }
        }
        for field in &mut self.fields {
            field.end_round()?;
        }
        self.set_phase(Phase::KnockOut { winner });
        Ok(())
    }

    fn side_with_enough_wins(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| {
            let wins = self.wins(side);
            wins >= self.rules.rounds_to_win && wins > self.wins(side.other())
        })
    }

    fn begin_next_round(&mut self) -> Result<(), Error> {
        let is_sudden_death = self.is_sudden_death();
        let lives = if is_sudden_death { 1 } else { self.rules.lives };
        let round = self.round + 1;
        let mut fields = new_fields(&self.rules, self.characters, lives, self.seed, round)?;
        for (new, old) in fields.iter_mut().zip(&self.fields) {
            new.score = old.score;
        }
        self.fields = fields;
        self.round = round;
        self.ticks_left = if is_sudden_death {
            1
        } else {
            to_ticks(self.rules.round_seconds)
        };
        self.set_phase(Phase::Ready);
        Ok(())
    }

    fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    /// Returns the rules that the match was started with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Returns a side's field. Each round has new fields, so handles do not outlive their round.
    pub fn field(&self, side: Side) -> &Playfield {
        &self.fields[side.index()]
    }

    /// Returns the stage that the match has reached.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns the seconds since the phase began.
    pub fn phase_seconds(&self) -> f32 {
        to_seconds(self.phase_ticks)
    }

    /// Returns the number of the round, counting from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Returns how many rounds a side has won.
    pub fn wins(&self, side: Side) -> u32 {
        self.wins[side.index()]
    }

    /// Returns the seconds until the guardian enters, or 0 once it has.
    pub fn seconds_left(&self) -> f32 {
        to_seconds(self.ticks_left)
    }

    /// Returns whether the sides are tied at or above the winning score. A round is then for one
    /// life, and the guardian enters at its start.
    pub fn is_sudden_death(&self) -> bool {
        self.wins[0] == self.wins[1] && self.wins[0] >= self.rules.rounds_to_win
    }

    /// Returns the side that won the match, or `None` until the match is over.
    pub fn winner(&self) -> Option<Side> {
        match self.phase {
            Phase::Over { winner } => Some(winner),
            _ => None,
        }
    }

    /// Returns a hash of the match's state, which is the same on every CPU.
    pub fn checksum(&self) -> u64 {
        let phase: u64 = match self.phase {
            Phase::Ready => 0,
            Phase::Fight => 1,
            Phase::KnockOut { .. } => 2,
            Phase::Over { .. } => 3,
        };
        let mut checksum = Checksum::default();
        for field in &self.fields {
            checksum.add(field.checksum());
        }
        for wins in self.wins {
            checksum.add(wins);
        }
        checksum.add(self.round);
        checksum.add(phase);
        checksum.add(self.seed);
        checksum.add(self.phase_ticks);
        checksum.add(self.ticks_left);
        checksum.finish()
    }
}

fn new_fields(
    rules: &Arc<Rules>,
    characters: [usize; 2],
    lives: u32,
    match_seed: u64,
    round: u32,
) -> Result<[Playfield; 2], Error> {
    let [left, right] = characters.map(|index| &rules.characters[index]);
    // Both get the same seed, so that neither has better luck.
    let seed = derive_seed(&[match_seed, round.into()]);
    Ok([
        Playfield::new(rules, left, right, lives, seed)?,
        Playfield::new(rules, right, left, lives, seed)?,
    ])
}
