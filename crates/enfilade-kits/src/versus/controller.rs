//! The match controller: rounds, their timer, and who has won.

use std::sync::Arc;

use enfilade::{Error, GameData, check};

use super::{Agent, Input, Playfield, Rules, Side, TICK_RATE, seconds, ticks};
use crate::checksum;

const READY_SECONDS: f32 = 2.0;
const KNOCK_OUT_SECONDS: f32 = 2.5;

/// Where a match has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A round is about to begin. Avatars can move, and no more.
    Ready,
    /// A round is being fought.
    Fight,
    /// A round has ended.
    KnockOut {
        /// `None` after a double knock-out, which scores for both.
        winner: Option<Side>,
    },
    /// The match has ended.
    Over {
        /// Who won it.
        winner: Side,
    },
}

/// A match between two characters. A clone is a saved state, for rollback.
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
    age: u64,
    /// The ticks until the guardian enters.
    timer: u64,
}

impl Match {
    /// A match between two of the rules' characters, by their places. All its chance follows from the seed.
    pub fn new(
        rules: impl Into<Arc<Rules>>,
        characters: [usize; 2],
        seed: u64,
    ) -> Result<Self, Error> {
        let rules = rules.into();
        rules.faults(rules.arsenal.definitions()).first()?;
        let (count, highest) = (rules.characters.len(), characters[0].max(characters[1]));
        check::that(
            "characters",
            highest < count,
            &format!("must be below {count}, not {highest}"),
        )?;
        let (fields, timer) = (
            fields(&rules, characters, rules.lives, [seed, 1])?,
            ticks(rules.round_seconds),
        );
        Ok(Self {
            rules,
            characters,
            seed,
            fields,
            wins: [0; 2],
            round: 1,
            phase: Phase::Ready,
            age: 0,
            timer,
        })
    }

    /// Runs one tick, on what two agents ask for.
    pub fn play(&mut self, [left, right]: [&mut dyn Agent; 2]) -> Result<(), Error> {
        self.step([left.input(self, Side::Left), right.input(self, Side::Right)])
    }

    /// Runs one tick.
    pub fn step(&mut self, inputs: [Input; 2]) -> Result<(), Error> {
        for (field, input) in self.fields.iter_mut().zip(inputs) {
            field.step(match self.phase {
                Phase::Ready => Input {
                    fire: false,
                    charge: false,
                    ..input
                },
                Phase::Fight => input,
                Phase::KnockOut { .. } | Phase::Over { .. } => Input::default(),
            })?;
        }
        let [left, right] = &mut self.fields;
        left.receive(right.outgoing.drain(..));
        right.receive(left.outgoing.drain(..));

        self.age += 1;
        match self.phase {
            Phase::Ready if self.age >= ticks(READY_SECONDS) => {
                self.fields.iter_mut().for_each(Playfield::begin_waves);
                self.enter(Phase::Fight);
            }
            Phase::Fight => self.referee()?,
            Phase::KnockOut { .. } if self.age >= ticks(KNOCK_OUT_SECONDS) => self.move_on()?,
            _ => {}
        }
        Ok(())
    }

    fn referee(&mut self) -> Result<(), Error> {
        if self.timer == 1 {
            self.fields.iter_mut().for_each(Playfield::summon_guardian);
        }
        self.timer = self.timer.saturating_sub(1);
        if self.timer.is_multiple_of(TICK_RATE.into()) {
            let rank = 1.0 - self.timer as f64 / ticks(self.rules.round_seconds) as f64;
            self.fields
                .iter_mut()
                .try_for_each(|field| field.set_rank(rank))?;
        }

        let scores = Side::BOTH.map(|side| self.field(side.other()).avatar().lives() == 0);
        if scores.contains(&true) {
            self.wins
                .iter_mut()
                .zip(scores)
                .for_each(|(wins, scores)| *wins += u32::from(scores));
            self.fields.iter_mut().try_for_each(Playfield::wind_down)?;
            let winner = Side::BOTH
                .into_iter()
                .find(|side| !scores[side.other().index()]);
            self.enter(Phase::KnockOut { winner });
        }
        Ok(())
    }

    /// Goes from a knock-out to the next round, or to the end.
    fn move_on(&mut self) -> Result<(), Error> {
        let has_won = |&side: &Side| {
            self.wins(side) >= self.rules.rounds_to_win.max(self.wins(side.other()) + 1)
        };
        if let Some(winner) = Side::BOTH.into_iter().find(has_won) {
            self.enter(Phase::Over { winner });
            return Ok(());
        }
        let (lives, timer) = if self.is_sudden_death() {
            (1, 1)
        } else {
            (self.rules.lives, ticks(self.rules.round_seconds))
        };
        let mut fields = fields(
            &self.rules,
            self.characters,
            lives,
            [self.seed, u64::from(self.round) + 1],
        )?;
        fields
            .iter_mut()
            .zip(&self.fields)
            .for_each(|(new, old)| new.score = old.score);
        (self.fields, self.timer, self.round) = (fields, timer, self.round + 1);
        self.enter(Phase::Ready);
        Ok(())
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.age) = (phase, 0);
    }

    /// What it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A side's field. Each round has new ones.
    pub fn field(&self, side: Side) -> &Playfield {
        &self.fields[side.index()]
    }

    /// Where it has got to.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The time since the phase began.
    pub fn phase_seconds(&self) -> f32 {
        seconds(self.age)
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The rounds that a side has won.
    pub fn wins(&self, side: Side) -> u32 {
        self.wins[side.index()]
    }

    /// The time until the guardian enters, or 0 once it has.
    pub fn seconds_left(&self) -> f32 {
        seconds(self.timer)
    }

    /// Whether the sides are tied at the winning score. A round is then for one life, with the guardian from the start.
    pub fn is_sudden_death(&self) -> bool {
        self.wins[0] == self.wins[1] && self.wins[0] >= self.rules.rounds_to_win
    }

    /// Who has won the match, once it is over.
    pub fn winner(&self) -> Option<Side> {
        if let Phase::Over { winner } = self.phase {
            Some(winner)
        } else {
            None
        }
    }

    /// A hash of its state, the same on every CPU.
    pub fn checksum(&self) -> u64 {
        let phase = match self.phase {
            Phase::Ready => 0,
            Phase::Fight => 1,
            Phase::KnockOut { .. } => 2,
            Phase::Over { .. } => 3,
        };
        let counts = [self.wins[0], self.wins[1], self.round, phase].map(u64::from);
        let fields = self.fields.iter().map(Playfield::checksum);
        checksum::of(
            fields
                .chain(counts)
                .chain([self.seed, self.age, self.timer]),
        )
    }
}

/// Both get the same seed, so that neither has better luck.
fn fields(
    rules: &Arc<Rules>,
    characters: [usize; 2],
    lives: u32,
    seed: [u64; 2],
) -> Result<[Playfield; 2], Error> {
    let [left, right] = characters.map(|index| &rules.characters[index]);
    let field = |characters| Playfield::new(rules, characters, lives, checksum::of(seed));
    Ok([field([left, right])?, field([right, left])?])
}
