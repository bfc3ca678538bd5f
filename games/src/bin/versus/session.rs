//! The arcade that is being played, and its tick.

use bevy::prelude::*;
use enfilade_kits::versus::{Agent, Arcade, Computer, NetError, Netplay, Screen, Side};

use crate::controls::Controls;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (tick, log).chain());
}

#[derive(Resource)]
pub struct Session {
    pub arcade: Arcade,
    pub netplay: Option<Netplay>,
    /// Plays a remote player, in place of someone here.
    stand_in: Option<Computer>,
    /// The last tick moved the match on.
    pub is_moving: bool,
    /// Why the game has stopped.
    pub trouble: Option<String>,
}

impl Session {
    pub fn new(arcade: Arcade, netplay: Option<Netplay>, stand_in: Option<Computer>) -> Self {
        Self {
            arcade,
            netplay,
            stand_in,
            is_moving: false,
            trouble: None,
        }
    }

    /// Runs a tick unless it must wait for a remote player, and says whether it did. With one, `players[0]` is the
    /// player here.
    pub fn tick(&mut self, players: [&mut dyn Agent; 2]) -> Result<bool, NetError> {
        let Some(netplay) = &mut self.netplay else {
            self.arcade.play(players)?;
            return Ok(true);
        };
        match &mut self.stand_in {
            Some(computer) => netplay.play(&mut self.arcade, computer),
            None => netplay.play(&mut self.arcade, players[0]),
        }
    }

    /// The side that is played here, if the other is remote.
    pub fn local_side(&self) -> Option<Side> {
        self.netplay.as_ref().map(Netplay::side)
    }
}

pub fn tick(mut session: ResMut<Session>, mut controls: ResMut<Controls>) {
    session.is_moving = false;
    if session.trouble.is_none() {
        let [left, right] = &mut controls.0;
        match session.tick([left, right]) {
            Ok(ran) => session.is_moving = ran && session.arcade.screen() != Screen::Paused,
            Err(error) => {
                error!("{error}");
                session.trouble = Some(error.to_string());
            }
        }
    }
}

/// Says in the log what is on the screen, whenever that changes.
fn log(session: Res<Session>, mut said: Local<String>) {
    let (arcade, game) = (&session.arcade, session.arcade.game());
    let [left, right] = Side::BOTH.map(|side| {
        let (avatar, seat) = (game.field(side).avatar(), arcade.seat(side));
        let who = seat.computer.map_or("player", |strength| strength.name());
        let state = match arcade.screen() {
            Screen::Select => if seat.is_ready { "ready" } else { "choosing" }.to_owned(),
            _ => format!(
                "lives {}, attacks {}",
                avatar.lives(),
                game.field(side.other()).attacks().len()
            ),
        };
        format!("{} ({who}, {state})", avatar.character().name)
    });
    let news = format!(
        "{:?}: round {} {:?}, {left} v {right}",
        arcade.screen(),
        game.round(),
        game.phase()
    );
    if *said != news {
        info!("{news}");
        *said = news;
    }
}
