//! The game that is being played.

use bevy::prelude::*;
use enfilade_games::Solo;
use enfilade_kits::defence::{Defence, Notice, Order};

pub fn plugin(app: &mut App) {
    app.add_plugins(Session::plugin)
        .add_systems(FixedUpdate, step.in_set(Tick))
        .configure_sets(
            FixedUpdate,
            Tick.run_if(|session: Res<Session>| !session.game.is_over()),
        );
}

/// A step of the game, and what reads its events. Once the game is over, none of it runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

#[derive(Resource)]
pub struct Session {
    pub game: Defence,
    pub is_computer: bool,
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
        if let Some(order) = self.is_computer.then(|| self.game.suggestion()).flatten() {
            self.order(order);
        }
        self.game.step()
    }

    /// The share of the last tick that a frame shows.
    pub fn share(&self, time: &Time<Fixed>) -> f32 {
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
        self.is_computer ^= true;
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
