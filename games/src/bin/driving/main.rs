//! Armed driving. Its rules are in `enfilade_kits::vehicle`; this program adds drawing and input.

mod camera;
mod cars;
mod effects;
mod guns;
mod hud;
mod model;
mod radar;
mod scenery;
mod session;
mod sights;
mod towers;

use bevy::prelude::*;
use bevy_enfilade::prelude::EnfiladePlugin;
use clap::Parser;
use enfilade_games::{LONGEST_HEADLESS, Solo, SoloOptions};
use enfilade_kits::vehicle::{Battle, Rules};

use session::Session;

const RULES: &str = include_str!("../../../assets/driving/rules.toml");

/// Armed driving through a generated city, made with Enfilade.
#[derive(Parser)]
struct Options {
    /// Makes another city
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    solo: SoloOptions,
}

fn main() -> anyhow::Result<AppExit> {
    let options = Options::parse();
    let (arsenal, mut rules) = options.solo.rules::<Rules>(RULES)?;
    if let Some(seed) = options.seed {
        rules.world.seed = seed;
    }
    let mut session = Session::new(Battle::new(&arsenal, &rules)?);
    session.is_computer = options.solo.is_computer();
    if options.solo.headless {
        play_headless(session)?;
        return Ok(AppExit::Success);
    }
    let mut app = enfilade_games::app("Enfilade Driving");
    app.add_plugins(EnfiladePlugin::default())
        .insert_resource(Time::<Fixed>::from_hz(rules.world.tick_rate))
        .insert_resource(session)
        .add_plugins((session::plugin, camera::plugin, scenery::plugin))
        .add_plugins((cars::plugin, towers::plugin, guns::plugin))
        .add_plugins((effects::plugin, sights::plugin, hud::plugin, radar::plugin));
    Ok(app.run())
}

fn play_headless(mut session: Session) -> anyhow::Result<()> {
    while !session.is_over() && session.battle.world().time() < LONGEST_HEADLESS {
        session.step()?;
    }
    let battle = &session.battle;
    let outcome = match battle.outcome() {
        Some(outcome) => format!("{outcome:?}"),
        None => "Undecided".into(),
    };
    println!(
        "{outcome} after {:.0} s, with {:.0} health",
        battle.world().time(),
        battle.player().vehicle.state().health
    );
    println!("checksum {:016x}", battle.checksum());
    Ok(())
}
