//! The arcade that is being played, and its tick.

use bevy::prelude::*;
use enfilade_kits::versus::{Agent, Arcade, Computer, NetError, Netplay, Screen, Side};

use crate::controls::Controls;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (tick, log_changes).chain());
}

#[derive(Resource)]
pub struct Session {
    pub arcade: Arcade,
    pub netplay: Option<Netplay>,
    /// In a network match, plays the local side instead of a person.
    local_computer: Option<Computer>,
    /// Whether the last tick moved the match on.
    pub has_advanced: bool,
    /// Why the game has stopped.
    pub error: Option<String>,
}

impl Session {
    pub fn new(arcade: Arcade, netplay: Option<Netplay>, local_computer: Option<Computer>) -> Self {
        Self {
            arcade,
            netplay,
            local_computer,
            has_advanced: false,
            error: None,
        }
    }

    /// Runs a tick unless it must wait for a remote player, and returns whether it did. In a
    /// network match, `players[0]` is the local player.
    pub fn tick(&mut self, players: [&mut dyn Agent; 2]) -> Result<bool, NetError> {
        let Some(netplay) = &mut self.netplay else {
            self.arcade.play(players)?;
            return Ok(true);
        };
        match &mut self.local_computer {
            Some(computer) => netplay.play(&mut self.arcade, computer),
            None => netplay.play(&mut self.arcade, players[0]),
        }
    }

    /// Returns the local side of a network match, or `None` if both sides are local.
    pub fn local_side(&self) -> Option<Side> {
        self.netplay.as_ref().map(Netplay::side)
    }
}

pub fn tick(mut session: ResMut<Session>, mut controls: ResMut<Controls>) {
    session.has_advanced = false;
    if session.error.is_some() {
        return;
    }
    let [left, right] = &mut controls.0;
    match session.tick([left, right]) {
        Ok(has_run) => session.has_advanced = has_run && session.arcade.screen() != Screen::Paused,
        Err(error) => {
            error!("{error}");
            session.error = Some(error.to_string());
        }
    }
}

/// Logs what is on the screen, whenever that changes.
fn log_changes(session: Res<Session>, mut last_line: Local<String>) {
    let arcade = &session.arcade;
    let line = format!(
        "{:?}: round {} {:?}, {} v {}",
        arcade.screen(),
        arcade.game().round(),
        arcade.game().phase(),
        describe_side(arcade, Side::Left),
        describe_side(arcade, Side::Right)
    );
    if *last_line != line {
        info!("{line}");
        *last_line = line;
    }
}

fn describe_side(arcade: &Arcade, side: Side) -> String {
    let seat = arcade.seat(side);
    let avatar = arcade.game().field(side).avatar();
    let agent = seat.computer.map_or("player", |strength| strength.name());
    let state = match arcade.screen() {
        Screen::Select if seat.is_ready => "ready".to_owned(),
        Screen::Select => "choosing".to_owned(),
        _ => {
            let attacks = arcade.game().field(side.other()).attacks().len();
            format!("lives {}, attacks {attacks}", avatar.lives())
        }
    };
    format!("{} ({agent}, {state})", avatar.character().name)
}
