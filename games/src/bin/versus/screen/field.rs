//! What is in a field besides its bullets, and what flies between the two.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Cargo, Crossing, Phase, Screen, Side};

use super::{Frame, GOLD, Pose, RED, WHITE, ease_out, paint_figure};
use crate::art::BEAD_CORE;
use crate::art::Ornament::{Bead, Bubble, Glow, Reticle, Sigil, Sky, Sparkle};
use crate::painter::{Layer, Painter};

const AVATAR_SIZE: f32 = 58.0;

pub fn paint(painter: &mut Painter, frame: &Frame, side: Side) {
    painter.layer = Layer::Under(side);
    paint_sky(painter, frame, side);
    paint_attackers(painter, frame, side);
    paint_bursts(painter, frame, side);
    paint_enemies(painter, frame, side);
    if frame.field(side).avatar().lives() > 0 {
        paint_avatar(painter, frame, side);
    }
}

fn paint_sky(painter: &mut Painter, frame: &Frame, side: Side) {
    const VIOLET: [u8; 4] = [110, 40, 255, 255];
    const STARS: usize = 44;

    let area = frame.stage.field(side);
    let colour = if frame.game().seconds_left() > 0.0 {
        frame.character(side).colour
    } else {
        RED
    };
    // Half violet, as a dark orange alone would be brown.
    let dusk = std::array::from_fn(|channel| colour.0[channel].midpoint(VIOLET[channel]));
    painter.fill(Sky, Colour(dusk), area.inflate(12.0));
    painter
        .sprite(Sigil, colour, area.center() + Vec2::Y * 110.0, 560.0)
        .rotation(0.05 * frame.field_time)
        .opacity(0.014);

    // The same seed in each frame gives the same stars.
    let mut random = fastrand::Rng::with_seed(side.index() as u64);
    for _ in 0..STARS {
        let x = random.f32();
        let start_y = random.f32();
        let nearness = random.f32().powi(2);
        let fallen = frame.field_time * (0.03 + 0.3 * nearness);
        let y = (start_y - fallen).rem_euclid(1.0) * 1.1 - 0.05;
        painter
            .sprite(Glow, colour, area.min + area.size() * Vec2::new(x, y), 7.0)
            .scale(1.0, 1.0 + 7.0 * nearness)
            .opacity(0.45 - 0.25 * nearness);
    }
}

/// Paints the opponent's figure, upside down, wherever one of their patterns is running.
fn paint_attackers(painter: &mut Painter, frame: &Frame, side: Side) {
    // On the select screen, a field previews its own character's patterns.
    let is_preview = frame.session.arcade.screen() == Screen::Select;
    let sender = frame.character(if is_preview { side } else { side.other() });
    for attack in frame.field(side).attacks() {
        let at = frame.stage.normalised_to_stage(side, attack.place);
        let size = 44.0 + 16.0 * attack.level as f32;
        painter
            .sprite(Sigil, sender.colour, at, 2.0 * size)
            .rotation(-1.5 * frame.field_time)
            .opacity(0.4);
        let mut pose = Pose::new(at, size, frame.field_time);
        pose.lean = PI;
        paint_figure(painter, &sender.sprite, sender.colour, pose);
    }
}

fn paint_bursts(painter: &mut Painter, frame: &Frame, side: Side) {
    for burst in frame.field(side).bursts() {
        let at = frame.stage.world_to_stage(side, burst.position);
        let size = 2.0 * burst.radius * frame.stage.scale();
        painter
            .sprite(Glow, burst.kind.colour, at, 1.8 * size)
            .opacity(1.0 - burst.progress);
        painter
            .sprite(Bubble, burst.kind.colour, at, size)
            .opacity(1.0 - burst.progress.powi(3));
    }
}

fn paint_enemies(painter: &mut Painter, frame: &Frame, side: Side) {
    let stage = frame.stage;
    for enemy in frame.field(side).enemies() {
        let at = stage.world_to_stage(side, enemy.position - enemy.stride * frame.lag);
        let size = 3.4 * enemy.kind.radius * stage.scale();
        // The offset by x keeps them from all flapping together.
        let mut pose = Pose::new(at, size, frame.field_time + at.x / 200.0);
        pose.lean = (0.12 * enemy.stride[0] * stage.scale()).clamp(-0.5, 0.5);
        paint_figure(painter, &enemy.kind.sprite, enemy.kind.colour, pose);
    }
}

fn paint_avatar(painter: &mut Painter, frame: &Frame, side: Side) {
    let stage = frame.stage;
    let avatar = frame.field(side).avatar();
    let character = avatar.character();
    let at = stage.world_to_stage(side, avatar.position() - avatar.stride() * frame.lag);
    let mut pose = Pose::new(at, AVATAR_SIZE, frame.field_time);
    pose.lean = (-0.05 * avatar.stride()[0] * stage.scale()).clamp(-0.3, 0.3);

    if avatar.is_invulnerable() && frame.game().phase() == Phase::Fight {
        pose.opacity = 0.45;
        painter
            .sprite(Bubble, WHITE, at, 76.0)
            .opacity(0.35 + 0.15 * (20.0 * frame.field_time).sin());
    }
    paint_charge(painter, frame, character.colour, at, avatar.charge());
    paint_figure(painter, &character.sprite, character.colour, pose);

    painter.layer = Layer::Over(side);
    if avatar.is_focused() {
        painter
            .sprite(Reticle, character.colour, at, 62.0)
            .rotation(-2.0 * frame.field_time)
            .opacity(0.6);
    }
    // The bead's white middle is the hitbox.
    let hitbox_size = 2.0 * character.hitbox * stage.scale();
    painter.sprite(Bead, RED, at, hitbox_size / BEAD_CORE);
}

/// Paints a sigil that grows with the charge, and an orbiting sparkle for each full level.
fn paint_charge(painter: &mut Painter, frame: &Frame, colour: Colour, at: Vec2, charge: f32) {
    if charge > 0.0 {
        painter
            .sprite(Sigil, colour, at, 70.0 + 30.0 * charge)
            .rotation(3.0 * frame.field_time)
            .opacity(0.25 * charge);
    }
    for level in 0..charge as usize {
        let angle = 5.0 * frame.field_time + TAU * level as f32 / charge.floor();
        painter.sprite(Sparkle, colour, at + 36.0 * Vec2::from_angle(angle), 30.0);
    }
}

/// Paints the bullets and attacks that are on their way from one field to the other.
pub fn paint_crossings(painter: &mut Painter, frame: &Frame) {
    for side in Side::BOTH {
        for crossing in frame.field(side).incoming() {
            paint_crossing(painter, frame, side, crossing);
        }
    }
}

fn paint_crossing(painter: &mut Painter, frame: &Frame, to_side: Side, crossing: &Crossing) {
    let from_side = to_side.other();
    let from = frame.stage.normalised_to_stage(from_side, crossing.from);
    let to = frame.stage.normalised_to_stage(to_side, crossing.to);
    let point_on_arc = |progress: f32| {
        let eased = ease_out(progress).midpoint(progress.max(0.0));
        from.lerp(to, eased) + Vec2::Y * 240.0 * eased * (1.0 - eased)
    };
    let sender_colour = frame.character(from_side).colour;
    let (colour, size) = match crossing.cargo {
        Cargo::Bullet { crossings: 0 } => (sender_colour, 18.0),
        Cargo::Bullet { .. } => (GOLD, 24.0),
        Cargo::Attack { level } => (sender_colour, 40.0 + 16.0 * level as f32),
    };

    let head = point_on_arc(crossing.progress);
    let tail = point_on_arc(crossing.progress - 0.16);
    painter
        .sprite(Glow, colour, head.midpoint(tail), size)
        .opacity(0.6)
        .rotation((head - tail).to_angle())
        .scale(1.0 + 2.0 * head.distance(tail) / size, 0.8);
    painter
        .sprite(Sparkle, colour, head, size)
        .rotation(9.0 * crossing.progress);
}
