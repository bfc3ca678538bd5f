//! A versus bullet hell. Its rules are in `enfilade_kits::versus`; this program adds drawing and
//! input.

mod art;
mod controls;
mod headless;
mod options;
mod painter;
mod screen;
mod session;
mod stage;

use anyhow::Result;
use bevy::prelude::*;
use bevy_enfilade::prelude::EnfiladePlugin;
use clap::Parser;
use enfilade_kits::versus::{Rules, TICK_RATE};

use options::Options;

fn main() -> Result<AppExit> {
    let options = Options::parse();
    if options.print_rules {
        print!("{}", Rules::STANDARD);
        return Ok(AppExit::Success);
    }
    let session = options.session()?;
    if options.headless {
        headless::play(session)?;
        return Ok(AppExit::Success);
    }
    let mut app = enfilade_games::app("Enfilade Versus");
    app.add_plugins(EnfiladePlugin::default())
        .insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()))
        .insert_resource(stage::Stage::new(session.arcade.game().rules().field))
        .insert_resource(session)
        .add_plugins((
            controls::plugin,
            session::plugin,
            stage::plugin,
            painter::plugin,
            screen::plugin,
        ));
    Ok(app.run())
}
