//! Character select: a card on each field, over a preview of the character's patterns.

use bevy::prelude::*;
use enfilade_kits::versus::{Character, Side};

use super::{
    Frame, GOLD, GREY, HEADING_HEIGHT, NIGHT, Pose, SLATE, WHITE, heading_y, paint_figure, rect,
};
use crate::art::Ornament::{Block, Ribbon, Sigil};
use crate::painter::Painter;
use crate::stage::Stage;

/// Gives one of a character's statistics. More is better.
type Stat = fn(&Character) -> f32;

const STATS: [(&str, Stat); 4] = [
    ("speed", |character| character.speed),
    ("slimness", |character| character.hitbox.powi(-2)),
    ("charging", |character| 1.0 / character.charge_seconds),
    ("bursts", |character| character.burst_scale.powi(2)),
];

const HOW_TO_PLAY: [&str; 3] = [
    "Shoot an enemy, and its\nburst sets off the next.",
    "Bullets caught in a burst\ncross to your opponent.",
    "Hold charge, and let go\nto send a pattern over.",
];

pub fn paint(painter: &mut Painter, frame: &Frame) {
    for (index, text) in HOW_TO_PLAY.into_iter().enumerate() {
        let y = 170.0 - 120.0 * index as f32;
        painter.title(&(index + 1).to_string(), GOLD, Vec2::new(0.0, y), 22.0, 1.0);
        painter.label(text, WHITE, Vec2::new(0.0, y - 42.0), 14.0);
    }
    for side in Side::BOTH {
        paint_card(painter, frame, side);
        let slot = Stage::slot(side);
        let above = Vec2::new(slot.center().x, heading_y(side));
        painter.title(&frame.agent_name(side), WHITE, above, HEADING_HEIGHT, 1.0);
        let below = Vec2::new(slot.center().x, slot.min.y - 22.0);
        painter.label(prompt(frame, side), WHITE, below, 14.0);
    }
}

/// Returns whether someone's keys move a side's cursor now.
fn is_choosing(frame: &Frame, side: Side) -> bool {
    let own = frame.session.arcade.seat(side);
    let other = frame.session.arcade.seat(side.other());
    // A player who is ready goes on to choose for the computer.
    let is_chosen_by_other = other.is_ready && other.computer.is_none();
    !own.is_ready && (own.computer.is_none() || is_chosen_by_other)
}

fn prompt(frame: &Frame, side: Side) -> &'static str {
    let is_remote = frame.session.local_side() == Some(side.other());
    if is_remote {
        return "";
    }
    let is_computer = frame.session.arcade.seat(side).computer.is_some();
    match (is_choosing(frame, side), is_computer, side) {
        (true, true, _) => "up, down: strength    shoot: begin",
        (true, false, _) => "left, right: choose    shoot: confirm",
        (false, true, Side::Left) => "press Z to take this side",
        (false, true, Side::Right) => "second player: press , to join",
        (false, false, _) => "charge: choose again",
    }
}

/// Returns the point on the stage that is at an offset from the centre of a side's card.
fn on_card(side: Side, x: f32, y: f32) -> Vec2 {
    Stage::slot(side).center() + Vec2::new(x, y - 75.0)
}

fn paint_card(painter: &mut Painter, frame: &Frame, side: Side) {
    let character = frame.character(side);
    let is_ready = frame.session.arcade.seat(side).is_ready;
    let at = |x: f32, y: f32| on_card(side, x, y);

    painter.fill(Block, NIGHT, rect(at(0.0, 0.0), 430.0, 236.0));
    let edge_colour = if is_ready { GOLD } else { character.colour };
    for y in [-118.0, 118.0] {
        painter.fill(Ribbon, edge_colour, rect(at(0.0, y), 430.0, 2.0));
    }

    let portrait = at(-118.0, 32.0);
    painter
        .sprite(Sigil, character.colour, portrait, 160.0)
        .rotation(0.3 * frame.menu_time)
        .opacity(0.2);
    let pose = Pose::new(portrait, 140.0, 0.5 * frame.menu_time);
    paint_figure(painter, &character.sprite, character.colour, pose);
    painter.title(&character.name, character.colour, at(85.0, 82.0), 32.0, 1.0);
    painter.label(&character.about, WHITE, at(0.0, -82.0), 14.0);
    paint_stats(painter, frame, side);

    if is_ready {
        painter.title("ready", GOLD, at(0.0, 146.0), 28.0, 1.0);
    } else if is_choosing(frame, side) {
        let x = 222.0 + 3.0 * (6.0 * frame.menu_time).sin();
        painter.title("<", GOLD, at(-x, 0.0), 32.0, 1.0);
        painter.title(">", GOLD, at(x, 0.0), 32.0, 1.0);
    }
}

/// Paints a bar for each statistic. The best character's fills it.
fn paint_stats(painter: &mut Painter, frame: &Frame, side: Side) {
    let character = frame.character(side);
    let everyone = &frame.game().rules().characters;
    for (row, (name, stat)) in STATS.into_iter().enumerate() {
        let values = everyone.iter().map(|other| stat(other));
        let best = values.fold(f32::MIN_POSITIVE, f32::max);
        let y = 38.0 - 22.0 * row as f32;
        let bar = |fraction: f32| {
            let right = 60.0 + 130.0 * fraction;
            Rect::from_corners(on_card(side, 60.0, y - 4.0), on_card(side, right, y + 4.0))
        };
        painter.label(name, GREY, on_card(side, 15.0, y), 13.0);
        painter.fill(Block, SLATE, bar(1.0));
        painter.fill(Block, character.colour, bar(stat(character) / best));
    }
}
