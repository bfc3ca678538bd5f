//! A match with no window, as fast as it will go.

use std::time::Duration;

use anyhow::Result;
use enfilade_kits::versus::{Input, Screen, Side};

use crate::session::Session;

/// The tries, a millisecond apart when it must wait, for which it stays after the end to repeat what a peer missed.
const LINGER: u32 = 1000;

pub fn play(mut session: Session) -> Result<()> {
    while session.arcade.screen() != Screen::Over {
        tick(&mut session)?;
    }
    // That screen comes long after the last input that matters, so no rollback can change this.
    let game = session.arcade.game();
    for side in Side::BOTH {
        let (field, outcome) = (
            game.field(side),
            if game.winner() == Some(side) {
                "wins"
            } else {
                "loses"
            },
        );
        let (name, wins, score) = (
            &field.avatar().character().name,
            game.wins(side),
            field.score(),
        );
        println!("{side:?}: {name} {outcome}; rounds {wins}, score {score}");
    }
    println!("checksum {:016x}", game.checksum());

    if let Some(netplay) = &session.netplay {
        eprintln!("rollbacks {}", netplay.rollbacks());
        (0..LINGER).find(|_| tick(&mut session).is_err());
    }
    Ok(())
}

fn tick(session: &mut Session) -> Result<()> {
    if !session.tick([&mut Input::default(), &mut Input::default()])? {
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
