//! Announcements, and the menus for a pause and a winner.

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Choice, Phase, Screen, Side};

use super::{GOLD, GREY, NIGHT, Pose, RED, Scene, WHITE, ease_out, paint_figure, rect};
use crate::art::Ornament::{Block, Ribbon, Sigil};
use crate::painter::Painter;
use crate::stage::{self, Stage};

pub fn paint(painter: &mut Painter, scene: &Scene) {
    let (session, game) = (scene.session, scene.session.arcade.game());
    if let Some(trouble) = &session.trouble {
        paint_notice(painter, "game stopped", trouble);
    } else if session
        .netplay
        .as_ref()
        .is_some_and(|netplay| !netplay.is_connected())
    {
        paint_notice(
            painter,
            "waiting",
            "for the other player to start their game",
        );
    } else if session.arcade.screen() == Screen::Paused {
        dim(painter, 1.0);
        paint_banner(painter, "paused", WHITE, Vec2::new(0.0, 110.0), f32::MAX);
        paint_choices(painter, scene, 10.0);
    } else if let Some(winner) = game.winner() {
        paint_winner(painter, scene, winner);
    } else if session.arcade.screen() == Screen::Play {
        Side::BOTH
            .into_iter()
            .for_each(|side| announce(painter, scene, side));
    }
}

fn announce(painter: &mut Painter, scene: &Scene, side: Side) {
    let game = scene.session.arcade.game();
    let (age, at) = (
        game.phase_seconds(),
        Stage::slot(side).center() + Vec2::Y * 60.0,
    );
    let overtime = age - game.rules().round_seconds;
    match game.phase() {
        Phase::Ready if game.is_sudden_death() => {
            paint_banner(painter, "sudden death", RED, at, age)
        }
        Phase::Ready => paint_banner(painter, &format!("round {}", game.round()), WHITE, at, age),
        Phase::Fight if age < 0.7 => {
            painter.title("fight!", GOLD, at, 56.0 + 30.0 * age, 2.0 - age / 0.35)
        }
        Phase::Fight if (0.0..2.0).contains(&overtime) => {
            painter.title(
                "the guardian",
                RED,
                at,
                34.0,
                0.6 + 0.4 * (12.0 * overtime).sin(),
            );
        }
        Phase::KnockOut { winner: None } => paint_banner(painter, "double K.O.", GOLD, at, age),
        Phase::KnockOut { winner } if winner == Some(side) => {
            paint_banner(painter, "round won", GOLD, at, age)
        }
        Phase::KnockOut { .. } => paint_banner(painter, "K.O.", RED, at, age),
        _ => {}
    }
}

/// Words on a band that opens over its first moments.
fn paint_banner(painter: &mut Painter, text: &str, colour: Colour, at: Vec2, age: f32) {
    let open = ease_out(age / 0.35);
    painter
        .fill(Ribbon.into(), NIGHT, rect(at, 480.0, 84.0 * open))
        .opacity(0.9);
    for way in [-1.0, 1.0] {
        painter.fill(
            Ribbon.into(),
            colour,
            rect(at + Vec2::Y * 42.0 * open * way, 480.0 * open, 2.0),
        );
    }
    painter.title(text, colour, at + Vec2::X * 90.0 * (1.0 - open), 38.0, open);
}

fn paint_winner(painter: &mut Painter, scene: &Scene, winner: Side) {
    let (game, character) = (scene.session.arcade.game(), scene.character(winner));
    let (open, at) = (ease_out(game.phase_seconds()), Vec2::new(0.0, 150.0));
    dim(painter, open);
    painter
        .stamp(Sigil.into(), character.colour, at, 360.0)
        .turned(0.25 * scene.time)
        .opacity(0.5 * open);
    let pose = Pose {
        opacity: open,
        ..Pose::new(at - Vec2::Y * 60.0 * (1.0 - open), 250.0, 0.5 * scene.time)
    };
    paint_figure(painter, &character.sprite, character.colour, pose);
    painter.title(
        &format!("{} wins", character.name),
        character.colour,
        Vec2::new(0.0, -80.0),
        56.0,
        open,
    );
    let [left, right] = Side::BOTH.map(|side| game.wins(side));
    let result = format!("{}  {left}-{right}", super::select::who(scene, winner));
    painter.title(&result, WHITE, Vec2::new(0.0, -140.0), 20.0, open);
    paint_choices(painter, scene, -215.0);
}

fn paint_choices(painter: &mut Painter, scene: &Scene, top: f32) {
    let arcade = &scene.session.arcade;
    for (row, &choice) in arcade.screen().choices().iter().enumerate() {
        let text = match choice {
            Choice::Resume => "resume",
            Choice::Rematch => "rematch",
            Choice::Select => "character select",
        };
        let at = Vec2::new(0.0, top - 50.0 * row as f32);
        if arcade.choice() == Some(choice) {
            painter
                .fill(Ribbon.into(), GOLD, rect(at, 480.0, 42.0))
                .opacity(0.05 + 0.02 * (5.0 * scene.time).sin());
            painter.title(&format!("> {text} <"), GOLD, at, 24.0, 1.0);
        } else {
            painter.title(text, GREY, at, 22.0, 1.0);
        }
    }
}

fn paint_notice(painter: &mut Painter, title: &str, text: &str) {
    dim(painter, 1.0);
    paint_banner(painter, title, WHITE, Vec2::new(0.0, 50.0), f32::MAX);
    painter.note(text, WHITE, Vec2::new(0.0, -45.0), 16.0);
}

fn dim(painter: &mut Painter, share: f32) {
    painter
        .fill(
            Block.into(),
            NIGHT,
            Rect::from_center_size(Vec2::ZERO, stage::SIZE),
        )
        .opacity(0.93 * share);
    painter
        .fill(Ribbon.into(), NIGHT, rect(Vec2::ZERO, 800.0, stage::SIZE.y))
        .opacity(share);
}
