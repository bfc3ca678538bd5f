//! Character select: a card on each field, over the rehearsal.

use bevy::prelude::*;
use enfilade_kits::versus::{Character, Side};

use super::{GOLD, GREY, NIGHT, Pose, SLATE, Scene, WHITE, paint_figure, rect};
use crate::art::Ornament::{Block, Ribbon, Sigil};
use crate::painter::Painter;
use crate::stage::Stage;

/// Something that the cards compare; more is better.
type Measure = fn(&Character) -> f32;

const TRAITS: [(&str, Measure); 4] = [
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

pub fn paint(painter: &mut Painter, scene: &Scene) {
    for (index, text) in HOW_TO_PLAY.into_iter().enumerate() {
        let y = 170.0 - 120.0 * index as f32;
        painter.title(&(index + 1).to_string(), GOLD, Vec2::new(0.0, y), 22.0, 1.0);
        painter.note(text, WHITE, Vec2::new(0.0, y - 42.0), 14.0);
    }
    for side in Side::BOTH {
        paint_card(painter, scene, side);
        let slot = Stage::slot(side);
        painter.title(
            &who(scene, side),
            WHITE,
            Vec2::new(slot.center().x, slot.max.y + 23.0),
            19.0,
            1.0,
        );
        painter.note(
            prompt(scene, side),
            WHITE,
            Vec2::new(slot.center().x, slot.min.y - 22.0),
            14.0,
        );
    }
}

pub(super) fn who(scene: &Scene, side: Side) -> String {
    match (
        scene.session.arcade.seat(side).computer,
        scene.session.local_side(),
    ) {
        (Some(strength), _) => format!("{} CPU", strength.name()),
        (None, Some(local)) => if side == local { "you" } else { "remote" }.to_owned(),
        (None, None) => format!("player {}", side.index() + 1),
    }
}

/// Whether someone's keys move a side's cursor now.
fn is_choosing(scene: &Scene, side: Side) -> bool {
    let (own, other) = (
        scene.session.arcade.seat(side),
        scene.session.arcade.seat(side.other()),
    );
    !own.is_ready && (own.computer.is_none() || (other.is_ready && other.computer.is_none()))
}

fn prompt(scene: &Scene, side: Side) -> &'static str {
    let seat = scene.session.arcade.seat(side);
    match (is_choosing(scene, side), seat.computer.is_some(), side) {
        _ if scene.session.local_side() == Some(side.other()) => "",
        (true, true, _) => "up, down: strength    shoot: begin",
        (true, false, _) => "left, right: choose    shoot: confirm",
        (false, true, Side::Left) => "press Z to take this side",
        (false, true, Side::Right) => "second player: press , to join",
        (false, false, _) => "charge: choose again",
    }
}

fn paint_card(painter: &mut Painter, scene: &Scene, side: Side) {
    let (character, seat) = (scene.character(side), scene.session.arcade.seat(side));
    let at = |x: f32, y: f32| Stage::slot(side).center() + Vec2::new(x, y - 75.0);
    painter.fill(Block.into(), NIGHT, rect(at(0.0, 0.0), 430.0, 236.0));
    for y in [-118.0, 118.0] {
        painter.fill(
            Ribbon.into(),
            if seat.is_ready {
                GOLD
            } else {
                character.colour
            },
            rect(at(0.0, y), 430.0, 2.0),
        );
    }
    painter
        .stamp(Sigil.into(), character.colour, at(-118.0, 32.0), 160.0)
        .turned(0.3 * scene.time)
        .opacity(0.2);
    paint_figure(
        painter,
        &character.sprite,
        character.colour,
        Pose::new(at(-118.0, 32.0), 140.0, 0.5 * scene.time),
    );
    painter.title(&character.name, character.colour, at(85.0, 82.0), 32.0, 1.0);
    painter.note(&character.about, WHITE, at(0.0, -82.0), 14.0);

    let cast = &scene.session.arcade.game().rules().characters;
    for (row, (name, measure)) in TRAITS.into_iter().enumerate() {
        let best = cast
            .iter()
            .map(|character| measure(character))
            .fold(f32::MIN_POSITIVE, f32::max);
        let y = 38.0 - 22.0 * row as f32;
        let bar =
            |share: f32| Rect::from_corners(at(60.0, y - 4.0), at(60.0 + 130.0 * share, y + 4.0));
        painter.note(name, GREY, at(15.0, y), 13.0);
        painter.fill(Block.into(), SLATE, bar(1.0));
        painter.fill(
            Block.into(),
            character.colour,
            bar(measure(character) / best),
        );
    }

    if seat.is_ready {
        painter.title("ready", GOLD, at(0.0, 146.0), 28.0, 1.0);
    } else if is_choosing(scene, side) {
        for (arrow, way) in [("<", -1.0), (">", 1.0)] {
            painter.title(
                arrow,
                GOLD,
                at(way * (222.0 + 3.0 * (6.0 * scene.time).sin()), 0.0),
                32.0,
                1.0,
            );
        }
    }
}
