//! Score, lives, gauge, rounds and timer.

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::Side;

use super::{
    Frame, GOLD, GREY, HEADING_HEIGHT, Pose, RED, SLATE, WHITE, heading_y, paint_figure, rect,
};
use crate::art::Ornament::{Bead, Block, Heart, Ribbon};
use crate::controls::shares_keys;
use crate::painter::Painter;
use crate::stage::Stage;

/// Paints what is on every screen: the fields' borders, the name of the game, and the keys.
pub fn paint_surround(painter: &mut Painter, frame: &Frame) {
    for side in Side::BOTH {
        let area = frame.stage.field(side);
        let colour = frame.character(side).colour;
        paint_border(painter, area, 8.0, colour, 0.05);
        paint_border(painter, area, 2.0, colour, 0.9);
    }
    painter.title("enfilade", GREY, Vec2::new(0.0, 322.0), 15.0, 1.0);
    painter.title("versus", GOLD, Vec2::new(0.0, 288.0), 36.0, 1.0);
    paint_keys(painter, frame);
}

fn paint_border(painter: &mut Painter, area: Rect, width: f32, colour: Colour, opacity: f32) {
    let outer = area.inflate(width);
    let edges = [
        Rect::new(outer.min.x, outer.min.y, outer.max.x, area.min.y),
        Rect::new(outer.min.x, area.max.y, outer.max.x, outer.max.y),
        Rect::new(outer.min.x, area.min.y, area.min.x, area.max.y),
        Rect::new(area.max.x, area.min.y, outer.max.x, area.max.y),
    ];
    for edge in edges {
        painter.fill(Block, colour, edge).opacity(opacity);
    }
}

fn paint_keys(painter: &mut Painter, frame: &Frame) {
    let rows = [
        ["move", "arrows", "WASD", "arrows"],
        ["shoot", "Z", "V", ","],
        ["charge", "hold X", "B", "."],
        ["focus", "Shift", "N", "/"],
        ["pause", "Esc", "Esc", "Esc"],
    ];
    for (row, [action, one_player, left, right]) in rows.into_iter().enumerate() {
        let y = -232.0 - 20.0 * row as f32;
        let mut column = |text: &str, x: f32, colour: Colour| {
            painter.label(text, colour, Vec2::new(x, y), 13.0);
        };
        if shares_keys(frame.session) {
            column(left, -72.0, WHITE);
            column(action, 0.0, GREY);
            column(right, 72.0, WHITE);
        } else {
            column(action, -40.0, GREY);
            column(one_player, 40.0, WHITE);
        }
    }
}

pub fn paint(painter: &mut Painter, frame: &Frame) {
    paint_round_and_timer(painter, frame);
    for divider_y in [105.0, -205.0] {
        painter.fill(Ribbon, SLATE, rect(Vec2::new(0.0, divider_y), 210.0, 2.0));
    }
    for side in Side::BOTH {
        paint_standing(painter, frame, side);
        paint_attack_name(painter, frame, side);
        paint_name_and_score(painter, frame, side);
        paint_lives(painter, frame, side);
        paint_gauge(painter, frame, side);
    }
}

fn paint_round_and_timer(painter: &mut Painter, frame: &Frame) {
    let game = frame.game();
    let round = if game.is_sudden_death() {
        "sudden death".into()
    } else {
        format!("round {}", game.round())
    };
    painter.title(&round, WHITE, Vec2::new(0.0, 205.0), 16.0, 1.0);

    let seconds = game.seconds_left().ceil() as u32;
    let timer = format!("{}:{:02}", seconds / 60, seconds % 60);
    let colour = if seconds <= 10 { RED } else { WHITE };
    painter.title(&timer, colour, Vec2::new(0.0, 156.0), 44.0, 1.0);
}

/// Returns how far item `index` of a row of `count` is from the row's centre, in items.
fn offset_in_row(index: u32, count: u32) -> f32 {
    index as f32 - (count - 1) as f32 / 2.0
}

/// Paints a side's portrait in the middle column, with who plays it and the rounds that it has won.
fn paint_standing(painter: &mut Painter, frame: &Frame, side: Side) {
    let character = frame.character(side);
    let x = 58.0 * Stage::outward(side);
    let bob = 3.0 * (2.0 * frame.field_time + x).sin();
    let pose = Pose::new(Vec2::new(x, 32.0 + bob), 100.0, 0.4 * frame.field_time);
    paint_figure(painter, &character.sprite, character.colour, pose);
    painter.label(frame.agent_name(side), GREY, Vec2::new(x, -40.0), 13.0);

    let wins = frame.game().wins(side);
    let rounds = frame.game().rules().rounds_to_win.max(wins);
    let pitch = (100.0 / rounds as f32).min(26.0);
    for round in 0..rounds {
        let at = Vec2::new(x + pitch * offset_in_row(round, rounds), -72.0);
        if round < wins {
            painter.sprite(Bead, GOLD, at, 20.0);
        } else {
            painter.sprite(Bead, SLATE, at, 12.0).opacity(0.15);
        }
    }
}

/// Names the strongest pattern that a side is running in the other's field.
fn paint_attack_name(painter: &mut Painter, frame: &Frame, side: Side) {
    let attacks = frame.field(side.other()).attacks();
    let Some(level) = attacks.iter().map(|attack| attack.level).max() else {
        return;
    };
    let character = frame.character(side);
    let name = &character.levels[level - 1].name;
    let text = match side {
        Side::Left => format!("{name} >"),
        Side::Right => format!("< {name}"),
    };
    let at = Vec2::new(0.0, -124.0 - 38.0 * side.index() as f32);
    painter.title(&text, character.colour, at, 19.0, 1.0);
}

fn paint_name_and_score(painter: &mut Painter, frame: &Frame, side: Side) {
    let slot = Stage::slot(side);
    let y = heading_y(side);
    let half_width = |text: &str| Painter::title_width(text, HEADING_HEIGHT) / 2.0;

    let character = frame.character(side);
    let at = Vec2::new(slot.min.x + half_width(&character.name), y);
    painter.title(&character.name, character.colour, at, HEADING_HEIGHT, 1.0);

    let score = format!("{:07}", frame.field(side).score());
    let at = Vec2::new(slot.max.x - half_width(&score), y);
    painter.title(&score, WHITE, at, HEADING_HEIGHT, 1.0);
}

fn paint_lives(painter: &mut Painter, frame: &Frame, side: Side) {
    let lives = frame.field(side).avatar().lives();
    let hearts = if frame.game().is_sudden_death() {
        lives.max(1)
    } else {
        frame.game().rules().lives
    };
    let pitch = (200.0 / hearts as f32).min(27.0);
    for heart in 0..hearts {
        let x = Stage::slot(side).center().x + pitch * offset_in_row(heart, hearts);
        let at = Vec2::new(x, heading_y(side));
        if heart >= lives {
            painter.sprite(Heart, SLATE, at, 24.0).opacity(0.25);
        } else if lives == 1 {
            let beat = 3.0 * (9.0 * frame.field_time).sin();
            painter.sprite(Heart, RED, at, 24.0 + beat);
        } else {
            painter.sprite(Heart, RED, at, 24.0);
        }
    }
}

/// Paints a bar for each level: coloured as far as the gauge is full, and white as far as the
/// charge.
fn paint_gauge(painter: &mut Painter, frame: &Frame, side: Side) {
    const GAP: f32 = 6.0;

    let slot = Stage::slot(side);
    let avatar = frame.field(side).avatar();
    let character = avatar.character();
    let pitch = (slot.width() + GAP) / character.levels.len() as f32;
    for (index, level) in character.levels.iter().enumerate() {
        let left = slot.min.x + pitch * index as f32;
        let bar_filled_to = |levels: f32| {
            let fraction = (levels - index as f32).clamp(0.0, 1.0);
            let right = left + (pitch - GAP) * fraction;
            Rect::new(left, slot.min.y - 19.0, right, slot.min.y - 10.0)
        };
        let track = bar_filled_to(f32::MAX);
        let is_ready = avatar.gauge() >= index as f32 + 1.0;
        painter.fill(Block, SLATE, track);
        painter
            .fill(Block, character.colour, bar_filled_to(avatar.gauge()))
            .opacity(if is_ready { 1.0 } else { 0.25 });
        painter.fill(Block, Colour::WHITE, bar_filled_to(avatar.charge()));
        let at = Vec2::new(track.center().x, slot.min.y - 29.0);
        painter.label(&level.name, if is_ready { WHITE } else { GREY }, at, 12.0);
    }
}
