//! Score, lives, gauge, rounds and timer.

use bevy::prelude::*;
use enfilade_kits::versus::Side;

use super::{GOLD, GREY, Pose, RED, SLATE, Scene, WHITE, paint_figure, rect};
use crate::art::Ornament::{Bead, Block, Heart, Ribbon};
use crate::controls::shares_keys;
use crate::painter::Painter;
use crate::stage::Stage;

/// What is there on every screen: the fields' borders, the name of the game, and the keys.
pub fn paint_frames(painter: &mut Painter, scene: &Scene) {
    for side in Side::BOTH {
        let (area, colour) = (scene.stage.field(side), scene.character(side).colour);
        for (width, opacity) in [(8.0, 0.05), (2.0, 0.9)] {
            let outer = area.inflate(width);
            let sides = [
                Rect::new(outer.min.x, outer.min.y, outer.max.x, area.min.y),
                Rect::new(outer.min.x, area.max.y, outer.max.x, outer.max.y),
                Rect::new(outer.min.x, area.min.y, area.min.x, area.max.y),
                Rect::new(area.max.x, area.min.y, outer.max.x, area.max.y),
            ];
            for edge in sides {
                painter.fill(Block.into(), colour, edge).opacity(opacity);
            }
        }
    }
    painter.title("enfilade", GREY, Vec2::new(0.0, 322.0), 15.0, 1.0);
    painter.title("versus", GOLD, Vec2::new(0.0, 288.0), 36.0, 1.0);

    let keys = [
        ["move", "arrows", "WASD", "arrows"],
        ["shoot", "Z", "V", ","],
        ["charge", "hold X", "B", "."],
        ["focus", "Shift", "N", "/"],
        ["pause", "Esc", "Esc", "Esc"],
    ];
    for (line, [action, alone, left, right]) in keys.into_iter().enumerate() {
        let columns: &[_] = if shares_keys(scene.session) {
            &[
                (left, -72.0, WHITE),
                (action, 0.0, GREY),
                (right, 72.0, WHITE),
            ]
        } else {
            &[(action, -40.0, GREY), (alone, 40.0, WHITE)]
        };
        for &(text, x, colour) in columns {
            painter.note(
                text,
                colour,
                Vec2::new(x, -232.0 - 20.0 * line as f32),
                13.0,
            );
        }
    }
}

pub fn paint(painter: &mut Painter, scene: &Scene) {
    let game = scene.session.arcade.game();
    let round = if game.is_sudden_death() {
        "sudden death".into()
    } else {
        format!("round {}", game.round())
    };
    painter.title(&round, WHITE, Vec2::new(0.0, 205.0), 16.0, 1.0);
    let left = game.seconds_left().ceil() as u32;
    let colour = if left <= 10 { RED } else { WHITE };
    painter.title(
        &format!("{}:{:02}", left / 60, left % 60),
        colour,
        Vec2::new(0.0, 156.0),
        44.0,
        1.0,
    );
    painter.fill(
        Ribbon.into(),
        SLATE,
        rect(Vec2::new(0.0, 105.0), 210.0, 2.0),
    );
    painter.fill(
        Ribbon.into(),
        SLATE,
        rect(Vec2::new(0.0, -205.0), 210.0, 2.0),
    );

    for side in Side::BOTH {
        paint_standing(painter, scene, side);
        paint_top_line(painter, scene, side);
        paint_gauge(painter, scene, side);
    }
}

/// A side's portrait in the middle column, with the rounds that it has won and the patterns that it is sending.
fn paint_standing(painter: &mut Painter, scene: &Scene, side: Side) {
    let (game, character) = (scene.session.arcade.game(), scene.character(side));
    let x = 58.0 * Stage::outward(side);
    let pose = Pose::new(
        Vec2::new(x, 32.0 + 3.0 * (2.0 * scene.clock + x).sin()),
        100.0,
        0.4 * scene.clock,
    );
    paint_figure(painter, &character.sprite, character.colour, pose);
    painter.note(
        super::select::who(scene, side),
        GREY,
        Vec2::new(x, -40.0),
        13.0,
    );

    let (wins, rounds) = (
        game.wins(side),
        game.rules().rounds_to_win.max(game.wins(side)),
    );
    let pitch = (100.0 / rounds as f32).min(26.0);
    for round in 0..rounds {
        let at = Vec2::new(
            x + pitch * (round as f32 - (rounds - 1) as f32 / 2.0),
            -72.0,
        );
        if round < wins {
            painter.stamp(Bead.into(), GOLD, at, 20.0);
        } else {
            painter.stamp(Bead.into(), SLATE, at, 12.0).opacity(0.15);
        }
    }
    if let Some(attack) = scene
        .field(side.other())
        .attacks()
        .iter()
        .max_by_key(|attack| attack.level)
    {
        let name = &character.levels[attack.level - 1].name;
        let text = if side == Side::Left {
            format!("{name} >")
        } else {
            format!("< {name}")
        };
        painter.title(
            &text,
            character.colour,
            Vec2::new(0.0, -124.0 - 38.0 * side.index() as f32),
            19.0,
            1.0,
        );
    }
}

fn paint_top_line(painter: &mut Painter, scene: &Scene, side: Side) {
    let (slot, field, character) = (Stage::slot(side), scene.field(side), scene.character(side));
    let (y, score) = (slot.max.y + 23.0, format!("{:07}", field.score()));
    let half_width = |text: &str| Painter::title_width(text, 19.0) / 2.0;
    painter.title(
        &character.name,
        character.colour,
        Vec2::new(slot.min.x + half_width(&character.name), y),
        19.0,
        1.0,
    );
    painter.title(
        &score,
        WHITE,
        Vec2::new(slot.max.x - half_width(&score), y),
        19.0,
        1.0,
    );

    let game = scene.session.arcade.game();
    let lives = if game.is_sudden_death() {
        field.avatar().lives().max(1)
    } else {
        game.rules().lives
    };
    let pitch = (200.0 / lives as f32).min(27.0);
    for life in 0..lives {
        let at = Vec2::new(
            slot.center().x + pitch * (life as f32 - (lives - 1) as f32 / 2.0),
            y,
        );
        let beat = if field.avatar().lives() == 1 && life == 0 {
            3.0 * (9.0 * scene.clock).sin()
        } else {
            0.0
        };
        let (colour, opacity) = if life < field.avatar().lives() {
            (RED, 1.0)
        } else {
            (SLATE, 0.25)
        };
        painter
            .stamp(Heart.into(), colour, at, 24.0 + beat)
            .opacity(opacity);
    }
}

/// A bar for each level: dim as far as the gauge reaches, and bright as far as the charge.
fn paint_gauge(painter: &mut Painter, scene: &Scene, side: Side) {
    const GAP: f32 = 6.0;
    let (slot, avatar, character) = (
        Stage::slot(side),
        scene.field(side).avatar(),
        scene.character(side),
    );
    let pitch = (slot.width() + GAP) / character.levels.len() as f32;
    for (index, level) in character.levels.iter().enumerate() {
        let left = slot.min.x + pitch * index as f32;
        let bar = |levels: f32| {
            let share = (levels - index as f32).clamp(0.0, 1.0);
            Rect::new(
                left,
                slot.min.y - 19.0,
                left + (pitch - GAP) * share,
                slot.min.y - 10.0,
            )
        };
        let is_ready = avatar.gauge() >= index as f32 + 1.0;
        painter.fill(Block.into(), SLATE, bar(f32::MAX));
        painter
            .fill(Block.into(), character.colour, bar(avatar.gauge()))
            .opacity(if is_ready { 1.0 } else { 0.25 });
        painter.fill(Block.into(), enfilade::Colour::WHITE, bar(avatar.charge()));
        let at = Vec2::new(bar(f32::MAX).center().x, slot.min.y - 29.0);
        painter.note(&level.name, if is_ready { WHITE } else { GREY }, at, 12.0);
    }
}
