//! The menus round a match. They run on the players' inputs alone, so they roll back as the match does.

use std::sync::Arc;

use enfilade::Error;

use super::select::{choose, rehearse, turned};
use super::{Agent, Computer, Input, Match, Rules, Seat, Side};
use crate::checksum;

/// How long the winner is shown before the menu, so that nobody skips it by accident.
const APPLAUSE_SECONDS: f32 = 1.5;

/// What an arcade is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// Character select, over a rehearsal of the characters under the cursors.
    Select,
    /// The match.
    Play,
    /// A menu, over the match at a standstill.
    Paused,
    /// A menu, over a match that has ended.
    Over,
}

/// An entry in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Goes on with the match.
    Resume,
    /// Starts another, with the same characters.
    Rematch,
    /// Goes to character select.
    Select,
}

impl Screen {
    /// Its menu, from the top.
    pub fn choices(self) -> &'static [Choice] {
        match self {
            Self::Select | Self::Play => &[],
            Self::Paused => &[Choice::Resume, Choice::Rematch, Choice::Select],
            Self::Over => &[Choice::Rematch, Choice::Select],
        }
    }
}

/// A whole game: character select, matches, pause and rematch. It plays the computer's seats itself. A clone is a
/// saved state, for rollback.
#[derive(Clone, Debug)]
pub struct Arcade {
    rules: Arc<Rules>,
    seed: u64,
    tick: u64,
    seats: [Seat; 2],
    computers: [Option<Computer>; 2],
    screen: Screen,
    cursor: usize,
    game: Match,
    held: [Input; 2],
}

impl Arcade {
    /// Starts at character select, or at the match if both seats are ready.
    pub fn new(rules: impl Into<Arc<Rules>>, seats: [Seat; 2], seed: u64) -> Result<Self, Error> {
        let rules = rules.into();
        let game = Match::new(rules.clone(), seats.map(|seat| seat.character), seed)?;
        let (computers, screen, held) = ([None, None], Screen::Select, [Input::default(); 2]);
        let mut arcade = Self {
            rules,
            seed,
            tick: 0,
            seats,
            computers,
            screen,
            cursor: 0,
            game,
            held,
        };
        arcade.begin_if_ready()?;
        Ok(arcade)
    }

    /// Runs one tick, on what two agents ask for.
    pub fn play(&mut self, [left, right]: [&mut dyn Agent; 2]) -> Result<(), Error> {
        self.step([
            left.input(&self.game, Side::Left),
            right.input(&self.game, Side::Right),
        ])
    }

    /// Runs one tick. Either side's input works the menus.
    pub fn step(&mut self, mut inputs: [Input; 2]) -> Result<(), Error> {
        let pressed = Side::BOTH.map(|side| inputs[side.index()].since(self.held[side.index()]));
        (self.held, self.tick) = (inputs, self.tick + 1);
        match self.screen {
            Screen::Select => self.select(pressed)?,
            Screen::Play
                if self.game.winner().is_some()
                    && self.game.phase_seconds() >= APPLAUSE_SECONDS =>
            {
                self.show(Screen::Over);
            }
            Screen::Play
                if self.game.winner().is_none() && pressed.iter().any(|pressed| pressed.pause) =>
            {
                self.show(Screen::Paused);
            }
            Screen::Play => {}
            Screen::Paused | Screen::Over => self.work_menu(pressed)?,
        }
        match self.screen {
            Screen::Select => rehearse(&mut self.game),
            Screen::Paused => Ok(()),
            Screen::Play | Screen::Over => {
                for side in Side::BOTH {
                    if let Some(computer) = &mut self.computers[side.index()] {
                        inputs[side.index()] = computer.input(&self.game, side);
                    }
                }
                self.game.step(inputs)
            }
        }
    }

    fn select(&mut self, pressed: [Input; 2]) -> Result<(), Error> {
        let before = self.characters();
        for side in Side::BOTH {
            choose(
                &mut self.seats,
                side,
                pressed[side.index()],
                self.rules.characters.len(),
            );
        }
        if self.characters() != before {
            self.renew(Screen::Select)?;
        }
        self.begin_if_ready()
    }

    fn work_menu(&mut self, pressed: [Input; 2]) -> Result<(), Error> {
        let choices = self.screen.choices();
        self.cursor = pressed.iter().fold(self.cursor, |cursor, pressed| {
            turned(cursor, -pressed.y, choices.len())
        });
        let resumes = self.screen == Screen::Paused && pressed.iter().any(|pressed| pressed.pause);
        let chosen = pressed
            .iter()
            .any(|pressed| pressed.fire)
            .then_some(choices[self.cursor]);
        match if resumes {
            Some(Choice::Resume)
        } else {
            chosen
        } {
            Some(Choice::Resume) => self.show(Screen::Play),
            Some(Choice::Rematch) => self.renew(Screen::Play)?,
            Some(Choice::Select) => {
                self.seats.iter_mut().for_each(|seat| seat.is_ready = false);
                self.renew(Screen::Select)?;
            }
            None => {}
        }
        Ok(())
    }

    fn begin_if_ready(&mut self) -> Result<(), Error> {
        if self.seats.iter().all(|seat| seat.is_ready) {
            self.renew(Screen::Play)
        } else {
            Ok(())
        }
    }

    /// Shows a new match. The moment is part of its seed, so that no two are alike.
    fn renew(&mut self, screen: Screen) -> Result<(), Error> {
        self.game = Match::new(
            self.rules.clone(),
            self.characters(),
            checksum::of([self.seed, self.tick]),
        )?;
        self.computers = self.seats.map(|seat| seat.computer.map(Computer::new));
        self.show(screen);
        Ok(())
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.cursor) = (screen, 0);
    }

    fn characters(&self) -> [usize; 2] {
        self.seats.map(|seat| seat.character)
    }

    /// What it is showing.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The entry under the cursor, if there is a menu.
    pub fn choice(&self) -> Option<Choice> {
        self.screen.choices().get(self.cursor).copied()
    }

    /// Who plays a side.
    pub fn seat(&self, side: Side) -> Seat {
        self.seats[side.index()]
    }

    /// The match or, at character select, the rehearsal.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// A hash of its state, the same on every CPU.
    pub fn checksum(&self) -> u64 {
        let own = [
            self.seed,
            self.tick,
            self.screen as u64,
            self.cursor as u64,
            self.game.checksum(),
        ];
        checksum::of(
            own.into_iter()
                .chain(self.seats.iter().map(Seat::word))
                .chain(self.held.map(Input::word)),
        )
    }
}
