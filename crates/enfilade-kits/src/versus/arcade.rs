//! The menus around a match. They run on the players' inputs alone, so they roll back with it.

use std::sync::Arc;

use enfilade::Error;

use super::select::{move_cursor, step_preview, update_seats};
use super::{Agent, Computer, Input, Match, Rules, Seat, Side};
use crate::checksum::Checksum;
use crate::random::derive_seed;

/// How long the winner is shown before the menu, so that nobody skips it by accident.
const WINNER_SECONDS: f32 = 1.5;

/// What an [`Arcade`] is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// Character select, over a preview of the characters under the cursors.
    Select,
    /// The match is being played.
    Play,
    /// A menu, over the paused match.
    Paused,
    /// A menu, over a match that has ended.
    Over,
}

/// An entry in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Goes on with the match.
    Resume,
    /// Starts another match with the same characters.
    Rematch,
    /// Goes to character select.
    Select,
}

impl Screen {
    /// Returns the entries of this screen's menu, from the top. A screen with no menu has none.
    pub fn choices(self) -> &'static [Choice] {
        match self {
            Self::Select | Self::Play => &[],
            Self::Paused => &[Choice::Resume, Choice::Rematch, Choice::Select],
            Self::Over => &[Choice::Rematch, Choice::Select],
        }
    }
}

/// A whole game: character select, matches, pause and rematch.
///
/// It plays the computer's seats itself. A clone is a snapshot of it, for rollback.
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
    previous_inputs: [Input; 2],
}

impl Arcade {
    /// Starts at character select, or at the match if both seats are ready.
    ///
    /// # Errors
    ///
    /// Those of [`Match::new`], given the seats' characters.
    pub fn new(rules: impl Into<Arc<Rules>>, seats: [Seat; 2], seed: u64) -> Result<Self, Error> {
        let rules = rules.into();
        let game = Match::new(rules.clone(), seats.map(|seat| seat.character), seed)?;
        let mut arcade = Self {
            rules,
            seed,
            tick: 0,
            seats,
            computers: [None, None],
            screen: Screen::Select,
            cursor: 0,
            game,
            previous_inputs: [Input::default(); 2],
        };
        arcade.play_if_ready()?;
        Ok(arcade)
    }

    /// Asks the left and right agents for their inputs, and runs one tick.
    ///
    /// # Errors
    ///
    /// Those of [`Match::step`].
    pub fn play(&mut self, [left, right]: [&mut dyn Agent; 2]) -> Result<(), Error> {
        let left = left.input(&self.game, Side::Left);
        let right = right.input(&self.game, Side::Right);
        self.step([left, right])
    }

    /// Runs one tick, with the left and right inputs. Either side can work the menus.
    ///
    /// # Errors
    ///
    /// Those of [`Match::step`].
    pub fn step(&mut self, inputs: [Input; 2]) -> Result<(), Error> {
        let pressed = [0, 1].map(|side| inputs[side].pressed_since(self.previous_inputs[side]));
        self.previous_inputs = inputs;
        self.tick += 1;
        match self.screen {
            Screen::Select => self.update_select(pressed)?,
            Screen::Play => self.update_play(pressed),
            Screen::Paused | Screen::Over => self.update_menu(pressed)?,
        }
        // The screen may have just changed.
        match self.screen {
            Screen::Select => step_preview(&mut self.game),
            Screen::Paused => Ok(()),
            Screen::Play | Screen::Over => self.step_match(inputs),
        }
    }

    fn update_select(&mut self, pressed: [Input; 2]) -> Result<(), Error> {
        let characters_before = self.characters();
        let character_count = self.rules.characters.len();
        for side in Side::BOTH {
            update_seats(
                &mut self.seats,
                side,
                pressed[side.index()],
                character_count,
            );
        }
        if self.characters() != characters_before {
            self.start_match(Screen::Select)?;
        }
        self.play_if_ready()
    }

    fn update_play(&mut self, [left, right]: [Input; 2]) {
        if self.game.winner().is_some() {
            if self.game.phase_seconds() >= WINNER_SECONDS {
                self.show(Screen::Over);
            }
        } else if left.pause || right.pause {
            self.show(Screen::Paused);
        }
    }

    fn update_menu(&mut self, [left, right]: [Input; 2]) -> Result<(), Error> {
        let choices = self.screen.choices();
        for pressed in [left, right] {
            self.cursor = move_cursor(self.cursor, -pressed.y, choices.len());
        }
        if self.screen == Screen::Paused && (left.pause || right.pause) {
            self.choose(Choice::Resume)?;
        } else if left.fire || right.fire {
            self.choose(choices[self.cursor])?;
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice) -> Result<(), Error> {
        match choice {
            Choice::Resume => self.show(Screen::Play),
            Choice::Rematch => self.start_match(Screen::Play)?,
            Choice::Select => {
                for seat in &mut self.seats {
                    seat.is_ready = false;
                }
                self.start_match(Screen::Select)?;
            }
        }
        Ok(())
    }

    fn step_match(&mut self, mut inputs: [Input; 2]) -> Result<(), Error> {
        for side in Side::BOTH {
            if let Some(computer) = &mut self.computers[side.index()] {
                inputs[side.index()] = computer.input(&self.game, side);
            }
        }
        self.game.step(inputs)
    }

    fn play_if_ready(&mut self) -> Result<(), Error> {
        if self.seats.iter().all(|seat| seat.is_ready) {
            self.start_match(Screen::Play)?;
        }
        Ok(())
    }

    /// Starts a new match, and shows it on `screen`.
    fn start_match(&mut self, screen: Screen) -> Result<(), Error> {
        // The tick is part of the seed, so that no two matches are alike.
        let seed = derive_seed(&[self.seed, self.tick]);
        self.game = Match::new(self.rules.clone(), self.characters(), seed)?;
        self.computers = self.seats.map(|seat| seat.computer.map(Computer::new));
        self.show(screen);
        Ok(())
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.cursor = 0;
    }

    fn characters(&self) -> [usize; 2] {
        self.seats.map(|seat| seat.character)
    }

    /// Returns the screen that is showing.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Returns the menu entry under the cursor, or `None` if no menu is showing.
    pub fn choice(&self) -> Option<Choice> {
        self.screen.choices().get(self.cursor).copied()
    }

    /// Returns who plays a side.
    pub fn seat(&self, side: Side) -> Seat {
        self.seats[side.index()]
    }

    /// Returns the match or, at character select, the preview.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Returns a hash of the arcade's state, which is the same on every CPU.
    pub fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        checksum.add(self.seed);
        checksum.add(self.tick);
        checksum.add(self.screen as u64);
        checksum.add(self.cursor as u64);
        checksum.add(self.game.checksum());
        for seat in self.seats {
            seat.add_to(&mut checksum);
        }
        for input in self.previous_inputs {
            input.add_to(&mut checksum);
        }
        checksum.finish()
    }
}
