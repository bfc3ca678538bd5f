//! The game that is being played.

use bevy::prelude::*;
use enfilade_games::Solo;
use enfilade_kits::defence::{Defence, Notice, Order};

pub fn plugin(app: &mut App) {
    let is_running = |session: Res<Session>| !session.game.is_over();
    app.add_plugins(Session::plugin)
        .add_systems(FixedUpdate, step.in_set(Tick))
        .configure_sets(FixedUpdate, Tick.run_if(is_running));
}

/// A step of the game, and the systems that read its events. None run once the game is over.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

#[derive(Resource)]
pub struct Session {
    pub game: Defence,
    /// Whether the computer is playing.
    pub is_computer: bool,
    /// The game as it began, to restart from.
    start: Defence,
}

impl Session {
    pub fn new(game: Defence) -> Self {
        Self {
            start: game.clone(),
            game,
            is_computer: false,
        }
    }

    pub fn order(&mut self, order: Order) {
        match self.game.order(order) {
            Ok(()) => info!("{order:?} leaves {}", self.game.money()),
            Err(refusal) => info!("{order:?} is refused: {refusal}"),
        }
    }

    pub fn step(&mut self) -> Result<(), enfilade::Error> {
        if self.is_computer
            && let Some(order) = self.game.suggestion()
        {
            self.order(order);
        }
        self.game.step()
    }

    /// Returns how far through the last tick this frame should be drawn, from 0 to 1.
    pub fn tick_fraction(&self, time: &Time<Fixed>) -> f32 {
        if self.game.is_over() {
            1.0
        } else {
            time.overstep_fraction()
        }
    }
}

impl Solo for Session {
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn restart(&mut self) {
        self.game = self.start.clone();
    }

    fn hand_over(&mut self) {
        self.is_computer = !self.is_computer;
    }
}

pub fn step(mut session: ResMut<Session>) -> Result {
    session.step()?;
    let game = &session.game;
    for notice in game.notices() {
        if let Notice::WaveCleared(wave) = notice {
            info!("wave {} is cleared, with {} lives", wave + 1, game.lives());
        }
    }
    if game.is_over() {
        info!("{:?}", game.phase());
    }
    Ok(())
}
