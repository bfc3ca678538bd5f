//! What the games for one player share: their options, and the keys that pause, restart and hand over.

use std::path::PathBuf;

use anyhow::Context;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use enfilade::{Arsenal, GameData};

/// Some rules let nobody win, so a game with no window stops after this many of its seconds.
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
    /// The rules in the file, or else those that are built into the game, so that it runs from any folder.
    pub fn rules<T: GameData>(&self, built_in: &str) -> anyhow::Result<(Arsenal, T)> {
        let loaded = self
            .rules
            .as_ref()
            .map_or_else(|| Arsenal::from_toml_with(built_in), Arsenal::load_with);
        loaded.context("cannot load the rules")
    }

    pub fn is_computer(&self) -> bool {
        self.computer || self.headless
    }
}

/// A game in progress.
pub trait Solo: Resource<Mutability = Mutable> + Sized {
    fn is_over(&self) -> bool;
    fn restart(&mut self);
    /// Gives it to the computer, or takes it back.
    fn hand_over(&mut self);

    fn plugin(app: &mut App) {
        let keys = press_keys::<Self>
            .in_set(SoloKeys)
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
        app.add_systems(RunFixedMainLoop, keys);
    }
}

/// Reads those keys, before a frame's ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoloKeys;

/// The game has been started again.
#[derive(Event)]
pub struct Restarted;

fn press_keys<Game: Solo>(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut time: ResMut<Time<Virtual>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    // In a set order, as several can come in one slow frame.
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
