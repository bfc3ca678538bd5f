//! A match with no window, as fast as it will go.

use std::time::Duration;

use anyhow::Result;
use enfilade_kits::versus::{Input, Screen, Side};

use crate::session::Session;

/// How many more ticks it tries after a network match, so that it can resend what the peer missed.
const EXTRA_TICKS: u32 = 1000;

pub fn play(mut session: Session) -> Result<()> {
    while session.arcade.screen() != Screen::Over {
        tick(&mut session)?;
    }
    // That screen comes long after the last input that matters, so no rollback can change this.
    let game = session.arcade.game();
    for side in Side::BOTH {
        let field = game.field(side);
        let name = &field.avatar().character().name;
        let has_won = game.winner() == Some(side);
        let outcome = if has_won { "wins" } else { "loses" };
        let wins = game.wins(side);
        let score = field.score();
        println!("{side:?}: {name} {outcome}; rounds {wins}, score {score}");
    }
    println!("checksum {:016x}", game.checksum());

    if let Some(netplay) = &session.netplay {
        eprintln!("rollbacks {}", netplay.rollbacks());
        for _ in 0..EXTRA_TICKS {
            // An error here only means that the peer has left.
            if tick(&mut session).is_err() {
                break;
            }
        }
    }
    Ok(())
}

fn tick(session: &mut Session) -> Result<()> {
    let has_run = session.tick([&mut Input::default(), &mut Input::default()])?;
    if !has_run {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
