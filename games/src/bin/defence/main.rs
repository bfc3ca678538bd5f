//! A tower defence. Its rules are in `enfilade_kits::defence`; this program adds drawing and input.

mod art;
mod board;
mod camera;
mod effects;
mod hud;
mod input;
mod session;
mod units;

use bevy::prelude::*;
use bevy_enfilade::prelude::EnfiladePlugin;
use clap::Parser;
use enfilade_games::{LONGEST_HEADLESS, SoloOptions};
use enfilade_kits::defence::Defence;

use session::Session;

const RULES: &str = include_str!("../../../assets/defence/rules.toml");

/// A tower defence, made with Enfilade.
#[derive(Parser)]
struct Options {
    /// The map: `meadow`, or `stress` for 2,000 towers and 10,000 enemies
    #[arg(long, default_value = "meadow")]
    map: String,
    #[command(flatten)]
    solo: SoloOptions,
}

fn main() -> anyhow::Result<AppExit> {
    let options = Options::parse();
    let (arsenal, rules) = options.solo.rules(RULES)?;
    let mut session = Session::new(Defence::new(&arsenal, &rules, &options.map)?);
    session.is_computer = options.solo.is_computer();
    if options.solo.headless {
        play_headless(session)?;
        return Ok(AppExit::Success);
    }
    let mut app = enfilade_games::app("Enfilade Defence");
    app.add_plugins(EnfiladePlugin::default())
        .insert_resource(Time::<Fixed>::from_hz(rules.world.tick_rate))
        .insert_resource(session)
        .init_resource::<art::Art>()
        .add_plugins((session::plugin, input::plugin, camera::plugin))
        .add_plugins((board::plugin, units::plugin, effects::plugin, hud::plugin));
    Ok(app.run())
}

fn play_headless(mut session: Session) -> anyhow::Result<()> {
    while !session.game.is_over() && session.game.world().time() < LONGEST_HEADLESS {
        session.step()?;
    }
    let game = &session.game;
    let outcome = if game.is_over() {
        format!("{:?}", game.phase())
    } else {
        "Undecided".into()
    };
    println!(
        "{outcome} at wave {} after {:.0} s, with {} lives",
        game.wave() + 1,
        game.world().time(),
        game.lives()
    );
    println!("checksum {:016x}", game.checksum());
    Ok(())
}
