//! What is in a field besides its bullets, and what flies between the two.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Cargo, Phase, Screen, Side};

use super::{GOLD, Pose, RED, Scene, WHITE, ease_out, paint_figure};
use crate::art::Ornament::{Bead, Bubble, Glow, Reticle, Sigil, Sky, Sparkle};
use crate::painter::{Layer, Painter};

const AVATAR_SIZE: f32 = 58.0;

pub fn paint(painter: &mut Painter, scene: &Scene, side: Side) {
    painter.layer = Layer::Under(side);
    paint_sky(painter, scene, side);
    paint_attackers(painter, scene, side);

    let (field, stage) = (scene.field(side), scene.stage);
    for burst in field.bursts() {
        let (at, size) = (
            stage.position(side, burst.position),
            2.0 * burst.radius * stage.scale(),
        );
        painter
            .stamp(Glow.into(), burst.kind.colour, at, 1.8 * size)
            .opacity(1.0 - burst.progress);
        painter
            .stamp(Bubble.into(), burst.kind.colour, at, size)
            .opacity(1.0 - burst.progress.powi(3));
    }
    for enemy in field.enemies() {
        let at = stage.position(side, enemy.position - enemy.stride * scene.lag);
        let pose = Pose::new(
            at,
            3.4 * enemy.kind.radius * stage.scale(),
            scene.clock + at.x / 200.0,
        );
        let lean = (0.12 * enemy.stride[0] * stage.scale()).clamp(-0.5, 0.5);
        paint_figure(
            painter,
            &enemy.kind.sprite,
            enemy.kind.colour,
            Pose { lean, ..pose },
        );
    }
    if field.avatar().lives() > 0 {
        paint_avatar(painter, scene, side);
    }
}

fn paint_sky(painter: &mut Painter, scene: &Scene, side: Side) {
    let (area, game) = (scene.stage.field(side), scene.session.arcade.game());
    let colour = if game.seconds_left() > 0.0 {
        scene.character(side).colour
    } else {
        RED
    };
    // Half violet, as a dark orange alone would be brown.
    let dusk = Colour(std::array::from_fn(|channel| {
        colour.0[channel].midpoint([110, 40, 255, 255][channel])
    }));
    painter.fill(Sky.into(), dusk, area.inflate(12.0));
    let centre = area.center() + Vec2::Y * 110.0;
    painter
        .stamp(Sigil.into(), colour, centre, 560.0)
        .turned(0.05 * scene.clock)
        .opacity(0.014);

    let mut random = fastrand::Rng::with_seed(side.index() as u64);
    for _ in 0..44 {
        let (x, y, nearness) = (random.f32(), random.f32(), random.f32().powi(2));
        let place = Vec2::new(
            x,
            (y - scene.clock * (0.03 + 0.3 * nearness)).rem_euclid(1.0) * 1.1 - 0.05,
        );
        let star = painter.stamp(Glow.into(), colour, area.min + area.size() * place, 7.0);
        star.stretched(1.0, 1.0 + 7.0 * nearness)
            .opacity(0.45 - 0.25 * nearness);
    }
}

/// The opponent's likeness hangs where each of their patterns runs.
fn paint_attackers(painter: &mut Painter, scene: &Scene, side: Side) {
    let is_rehearsal = scene.session.arcade.screen() == Screen::Select;
    let sender = scene.character(if is_rehearsal { side } else { side.other() });
    for attack in scene.field(side).attacks() {
        let (at, size) = (
            scene.stage.place(side, attack.place),
            44.0 + 16.0 * attack.level as f32,
        );
        painter
            .stamp(Sigil.into(), sender.colour, at, 2.0 * size)
            .turned(-1.5 * scene.clock)
            .opacity(0.4);
        paint_figure(
            painter,
            &sender.sprite,
            sender.colour,
            Pose {
                lean: PI,
                ..Pose::new(at, size, scene.clock)
            },
        );
    }
}

fn paint_avatar(painter: &mut Painter, scene: &Scene, side: Side) {
    let (avatar, stage, character) = (
        scene.field(side).avatar(),
        scene.stage,
        scene.character(side),
    );
    let at = stage.position(side, avatar.position() - avatar.stride() * scene.lag);
    let is_shielded =
        avatar.is_invulnerable() && scene.session.arcade.game().phase() == Phase::Fight;
    if is_shielded {
        painter
            .stamp(Bubble.into(), WHITE, at, 76.0)
            .opacity(0.35 + 0.15 * (20.0 * scene.clock).sin());
    }

    let charge = avatar.charge();
    if charge > 0.0 {
        let sigil = painter.stamp(Sigil.into(), character.colour, at, 70.0 + 30.0 * charge);
        sigil.turned(3.0 * scene.clock).opacity(0.25 * charge);
    }
    for level in 0..charge as usize {
        let around = Vec2::from_angle(5.0 * scene.clock + TAU * level as f32 / charge.floor());
        painter.stamp(Sparkle.into(), character.colour, at + 36.0 * around, 30.0);
    }

    let lean = (-0.05 * avatar.stride()[0] * stage.scale()).clamp(-0.3, 0.3);
    let pose = Pose {
        lean,
        opacity: if is_shielded { 0.45 } else { 1.0 },
        ..Pose::new(at, AVATAR_SIZE, scene.clock)
    };
    paint_figure(painter, &character.sprite, character.colour, pose);

    painter.layer = Layer::Over(side);
    if avatar.is_focused() {
        painter
            .stamp(Reticle.into(), character.colour, at, 62.0)
            .turned(-2.0 * scene.clock)
            .opacity(0.6);
    }
    // Its white middle is the hitbox.
    painter.stamp(
        Bead.into(),
        RED,
        at,
        2.0 * character.hitbox * stage.scale() / 0.55,
    );
}

pub fn paint_crossings(painter: &mut Painter, scene: &Scene) {
    for side in Side::BOTH {
        for crossing in scene.field(side).incoming() {
            let (from, to) = (
                scene.stage.place(side.other(), crossing.from),
                scene.stage.place(side, crossing.to),
            );
            let along = |share: f32| {
                let share = ease_out(share).midpoint(share.max(0.0));
                from.lerp(to, share) + Vec2::Y * 240.0 * share * (1.0 - share)
            };
            let (colour, size) = match crossing.cargo {
                Cargo::Bullet { crossings: 0 } => (scene.character(side.other()).colour, 18.0),
                Cargo::Bullet { .. } => (GOLD, 24.0),
                Cargo::Attack { level } => (
                    scene.character(side.other()).colour,
                    40.0 + 16.0 * level as f32,
                ),
            };
            let (head, tail) = (along(crossing.progress), along(crossing.progress - 0.16));
            let trail = painter
                .stamp(Glow.into(), colour, head.midpoint(tail), size)
                .opacity(0.6);
            trail
                .turned((head - tail).to_angle())
                .stretched(1.0 + 2.0 * head.distance(tail) / size, 0.8);
            painter
                .stamp(Sparkle.into(), colour, head, size)
                .turned(9.0 * crossing.progress);
        }
    }
}
