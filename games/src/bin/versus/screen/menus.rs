//! Announcements, and the menus for a pause and a winner.

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Choice, Phase, Screen, Side};

use super::{Frame, GOLD, GREY, NIGHT, Pose, RED, WHITE, ease_out, paint_figure, rect};
use crate::art::Ornament::{Block, Ribbon, Sigil};
use crate::painter::Painter;
use crate::stage::{self, Stage};

/// The age of a banner that is fully open from the start.
const ALREADY_OPEN: f32 = f32::MAX;

pub fn paint(painter: &mut Painter, frame: &Frame) {
    let session = frame.session;
    if let Some(error) = &session.error {
        paint_notice(painter, "game stopped", error);
    } else if let Some(netplay) = &session.netplay
        && !netplay.is_connected()
    {
        let text = "for the other player to start their game";
        paint_notice(painter, "waiting", text);
    } else if session.arcade.screen() == Screen::Paused {
        dim(painter, 1.0);
        let at = Vec2::new(0.0, 110.0);
        paint_banner(painter, "paused", WHITE, at, ALREADY_OPEN);
        paint_choices(painter, frame, 10.0);
    } else if let Some(winner) = frame.game().winner() {
        paint_winner(painter, frame, winner);
    } else if session.arcade.screen() == Screen::Play {
        for side in Side::BOTH {
            paint_announcement(painter, frame, side);
        }
    }
}

fn paint_announcement(painter: &mut Painter, frame: &Frame, side: Side) {
    let game = frame.game();
    let age = game.phase_seconds();
    let overtime = age - game.rules().round_seconds;
    let at = Stage::slot(side).center() + Vec2::Y * 60.0;
    let mut banner = |text: &str, colour: Colour| paint_banner(painter, text, colour, at, age);
    match game.phase() {
        Phase::Ready if game.is_sudden_death() => banner("sudden death", RED),
        Phase::Ready => banner(&format!("round {}", game.round()), WHITE),
        Phase::KnockOut { winner: None } => banner("double K.O.", GOLD),
        Phase::KnockOut { winner } if winner == Some(side) => banner("round won", GOLD),
        Phase::KnockOut { .. } => banner("K.O.", RED),
        Phase::Fight if age < 0.7 => {
            painter.title("fight!", GOLD, at, 56.0 + 30.0 * age, 2.0 - age / 0.35);
        }
        Phase::Fight if (0.0..2.0).contains(&overtime) => {
            let opacity = 0.6 + 0.4 * (12.0 * overtime).sin();
            painter.title("the guardian", RED, at, 34.0, opacity);
        }
        _ => {}
    }
}

/// Paints text on a band that slides open. `age` is the seconds since it appeared.
fn paint_banner(painter: &mut Painter, text: &str, colour: Colour, at: Vec2, age: f32) {
    let open = ease_out(age / 0.35);
    painter
        .fill(Ribbon, NIGHT, rect(at, 480.0, 84.0 * open))
        .opacity(0.9);
    for sign in [-1.0, 1.0] {
        let edge = at + Vec2::Y * 42.0 * open * sign;
        painter.fill(Ribbon, colour, rect(edge, 480.0 * open, 2.0));
    }
    painter.title(text, colour, at + Vec2::X * 90.0 * (1.0 - open), 38.0, open);
}

fn paint_winner(painter: &mut Painter, frame: &Frame, winner: Side) {
    let game = frame.game();
    let character = frame.character(winner);
    let fade_in = ease_out(game.phase_seconds());
    dim(painter, fade_in);

    let centre = Vec2::new(0.0, 150.0);
    painter
        .sprite(Sigil, character.colour, centre, 360.0)
        .rotation(0.25 * frame.menu_time)
        .opacity(0.5 * fade_in);
    let rising = centre - Vec2::Y * 60.0 * (1.0 - fade_in);
    let mut pose = Pose::new(rising, 250.0, 0.5 * frame.menu_time);
    pose.opacity = fade_in;
    paint_figure(painter, &character.sprite, character.colour, pose);

    let headline = format!("{} wins", character.name);
    let at = Vec2::new(0.0, -80.0);
    painter.title(&headline, character.colour, at, 56.0, fade_in);
    let [left, right] = Side::BOTH.map(|side| game.wins(side));
    let result = format!("{}  {left}-{right}", frame.agent_name(winner));
    painter.title(&result, WHITE, Vec2::new(0.0, -140.0), 20.0, fade_in);
    paint_choices(painter, frame, -215.0);
}

fn paint_choices(painter: &mut Painter, frame: &Frame, top: f32) {
    let arcade = &frame.session.arcade;
    for (row, &choice) in arcade.screen().choices().iter().enumerate() {
        let text = match choice {
            Choice::Resume => "resume",
            Choice::Rematch => "rematch",
            Choice::Select => "character select",
        };
        let at = Vec2::new(0.0, top - 50.0 * row as f32);
        if arcade.choice() == Some(choice) {
            painter
                .fill(Ribbon, GOLD, rect(at, 480.0, 42.0))
                .opacity(0.05 + 0.02 * (5.0 * frame.menu_time).sin());
            painter.title(&format!("> {text} <"), GOLD, at, 24.0, 1.0);
        } else {
            painter.title(text, GREY, at, 22.0, 1.0);
        }
    }
}

fn paint_notice(painter: &mut Painter, title: &str, text: &str) {
    dim(painter, 1.0);
    paint_banner(painter, title, WHITE, Vec2::new(0.0, 50.0), ALREADY_OPEN);
    painter.label(text, WHITE, Vec2::new(0.0, -45.0), 16.0);
}

/// Darkens the stage, most of all in the middle, behind a menu.
fn dim(painter: &mut Painter, strength: f32) {
    let whole_stage = Rect::from_center_size(Vec2::ZERO, stage::SIZE);
    let middle = rect(Vec2::ZERO, 800.0, stage::SIZE.y);
    painter
        .fill(Block, NIGHT, whole_stage)
        .opacity(0.93 * strength);
    painter.fill(Ribbon, NIGHT, middle).opacity(strength);
}
