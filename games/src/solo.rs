//! What the single-player games share: their options, and the keys that pause, restart and let the
//! computer play.

use std::path::PathBuf;

use anyhow::Context;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use enfilade::{Arsenal, GameData};

/// A game with no window stops after this many simulated seconds, as some rules let nobody win.
pub const LONGEST_HEADLESS: f64 = 3600.0;

#[derive(clap::Args)]
pub struct SoloOptions {
    /// A file of rules, in place of the game's own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Let the computer play
    #[arg(long)]
    computer: bool,
    /// Let the computer play to the end with no window, and print the result
    #[arg(long)]
    pub headless: bool,
}

impl SoloOptions {
    /// Loads the file that `--rules` names, or else the `built_in` text. That is compiled in, so
    /// that the game runs from any folder.
    pub fn rules<T: GameData>(&self, built_in: &str) -> anyhow::Result<(Arsenal, T)> {
        let loaded = match &self.rules {
            Some(path) => Arsenal::load_with(path),
            None => Arsenal::from_toml_with(built_in),
        };
        loaded.context("cannot load the rules")
    }

    pub fn is_computer(&self) -> bool {
        self.computer || self.headless
    }
}

/// A single-player game in progress, held as a resource.
pub trait Solo: Resource<Mutability = Mutable> + Sized {
    fn is_over(&self) -> bool;
    fn restart(&mut self);
    /// Switches control between the player and the computer.
    fn hand_over(&mut self);

    fn plugin(app: &mut App) {
        let keys = read_keys::<Self>
            .in_set(SoloKeys)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
        app.add_systems(RunFixedMainLoop, keys);
    }
}

/// The system that reads the keys C, P and R. It runs before a frame's ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoloKeys;

/// Triggered when the game has been restarted.
#[derive(Event)]
pub struct Restarted;

fn read_keys<Game: Solo>(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut time: ResMut<Time<Virtual>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    // The order is fixed, as several presses can come in one slow frame.
    if keys.just_pressed(KeyCode::KeyC) {
        game.hand_over();
    }
    if keys.any_just_pressed([KeyCode::KeyP, KeyCode::Escape]) {
        time.toggle();
    }
    if keys.just_pressed(KeyCode::KeyR) && (game.is_over() || time.is_paused()) {
        game.restart();
        time.unpause();
        commands.trigger(Restarted);
        info!("restarted");
    }
}
