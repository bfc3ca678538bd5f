//! The towers' pictures: a stone base, and a head that turns.

use enfilade::Colour;
use enfilade_games::Pen;

pub const STONE: Colour = Colour([104, 112, 128, 255]);

pub fn tint_of(name: &str) -> Colour {
    Colour(match name {
        "piercing" => [70, 180, 240, 255],
        "ricochet" => [140, 220, 70, 255],
        "mortar" => [240, 125, 55, 255],
        "beam" => [165, 115, 255, 255],
        "splitting" => [245, 105, 190, 255],
        _ => [240, 195, 60, 255],
    })
}

/// Draws a base. The second level adds studs, and the third a ring.
pub fn draw_base(pen: &mut Pen, level: usize) {
    let corners = [
        (-0.62, 0.9),
        (0.62, 0.9),
        (0.9, 0.62),
        (0.9, -0.62),
        (0.62, -0.9),
        (-0.62, -0.9),
        (-0.9, -0.62),
        (-0.9, 0.62),
    ];
    pen.facet(&corners, [0.56, 0.36]);
    pen.dot((0.0, 0.0), 0.66, 0.24);
    if level > 0 {
        pen.round(4, 0.0, |pen| pen.dot((0.64, 0.64), 0.12, 0.97));
    }
    if level > 1 {
        pen.ring((0.0, 0.0), 0.72, 0.09, 0.97);
    }
}

/// Draws a head that is `open` from 0 to 1, and has recoiled from 0 to 1. A kind that has no
/// picture of its own looks like the gun.
pub fn draw_head(pen: &mut Pen, name: &str, [open, recoil]: [f32; 2]) {
    let pose = Pose {
        open,
        recoil,
        extension: open * (1.0 - 0.25 * recoil),
    };
    match name {
        "piercing" => draw_piercing(pen, pose),
        "ricochet" => draw_ricochet(pen, pose),
        "mortar" => draw_mortar(pen, pose),
        "beam" => draw_beam(pen, pose),
        "splitting" => draw_splitting(pen, pose),
        _ => draw_gun(pen, pose),
    }
    // While the head is shut, its "recoil" is the blink of this lamp.
    let lamp_y = if name == "mortar" { -0.24 } else { -0.04 };
    pen.dot((0.0, lamp_y), 0.09, 0.3 + 0.4 * open + 0.3 * recoil);
}

#[derive(Clone, Copy)]
struct Pose {
    open: f32,
    recoil: f32,
    /// How far its barrels stick out, from 0 to 1.
    extension: f32,
}

/// Draws a barrel from y = 0 to y = `tip`.
fn draw_barrel(pen: &mut Pen, x: f32, half_width: f32, tip: f32) {
    let left = x - half_width;
    let right = x + half_width;
    let corners = [(left, 0.0), (left, tip), (right, tip), (right, 0.0)];
    pen.facet(&corners, [0.85, 0.3]);
}

fn draw_gun(pen: &mut Pen, pose: Pose) {
    pen.mirrored(|pen| draw_barrel(pen, 0.11, 0.055, 0.25 + 0.52 * pose.extension));
    pen.mirrored(|pen| draw_barrel(pen, 0.2 + 0.17 * pose.open, 0.07, -0.26));
    let housing = [
        (-0.2, 0.28),
        (0.2, 0.28),
        (0.3, 0.0),
        (0.24, -0.32),
        (-0.24, -0.32),
        (-0.3, 0.0),
    ];
    pen.facet(&housing, [0.68, 0.38]);
}

fn draw_piercing(pen: &mut Pen, pose: Pose) {
    let tip = 0.25 + 0.66 * pose.extension;
    pen.mirrored(|pen| draw_barrel(pen, 0.05 + 0.05 * pose.open, 0.035, tip));
    let fin = [(0.1, 0.2), (0.25 + 0.3 * pose.open, -0.38), (0.1, -0.22)];
    pen.mirrored(|pen| pen.facet(&fin, [0.7, 0.35]));
    let housing = [(0.0, 0.4), (0.24, -0.05), (0.0, -0.42), (-0.24, -0.05)];
    pen.facet(&housing, [0.68, 0.38]);
}

fn draw_ricochet(pen: &mut Pen, pose: Pose) {
    let arm = [
        (0.3, -0.1),
        (0.3 + 0.2 * pose.open, 0.1 + 0.2 * pose.open),
        (0.14, 0.2 + 0.5 * pose.extension),
        (0.16, 0.0),
    ];
    pen.mirrored(|pen| pen.facet(&arm, [0.85, 0.4]));
    let tooth = [(-0.12, 0.2), (0.08, 0.3 + 0.16 * pose.open), (0.12, 0.2)];
    let spin = 60.0 * (pose.open + pose.recoil);
    pen.round(6, spin, |pen| pen.facet(&tooth, [0.8, 0.7]));
    pen.ball((0.0, 0.0), 0.28, [0.62, 0.36]);
}

fn draw_mortar(pen: &mut Pen, pose: Pose) {
    let leg_length = 0.3 + 0.3 * pose.open;
    pen.round(3, 60.0, |pen| draw_barrel(pen, 0.0, 0.07, leg_length));
    pen.ball((0.0, 0.0), 0.38, [0.55, 0.32]);
    let tube = (0.0, 0.22 * pose.extension);
    pen.ball(tube, 0.18 + 0.13 * pose.open, [0.75, 0.45]);
    let bore = (0.0, 0.26 * pose.extension);
    let flash = 0.05 + 0.9 * pose.recoil * pose.open;
    pen.dot(bore, 0.02 + 0.19 * pose.open, flash);
}

fn draw_beam(pen: &mut Pen, pose: Pose) {
    let petal_tip = (0.0, 0.3 + 0.32 * pose.open);
    let petal = [petal_tip, (0.17, 0.2), (0.0, 0.0), (-0.17, 0.2)];
    pen.round(4, 45.0, |pen| pen.facet(&petal, [0.6, 0.34]));
    let crystal_tip = (0.0, 0.25 + 0.45 * pose.extension);
    let crystal = [crystal_tip, (0.17, 0.08), (0.0, -0.25), (-0.17, 0.08)];
    pen.facet(&crystal, [0.6 + 0.4 * pose.open, 0.5]);
}

fn draw_splitting(pen: &mut Pen, pose: Pose) {
    let side_barrel = [
        (0.0, 0.0),
        (0.1 + 0.2 * pose.open, 0.2 + 0.4 * pose.extension),
        (0.24 + 0.24 * pose.open, 0.15 + 0.3 * pose.extension),
        (0.2, -0.1),
    ];
    pen.mirrored(|pen| pen.facet(&side_barrel, [0.85, 0.35]));
    draw_barrel(pen, 0.0, 0.09, 0.25 + 0.45 * pose.extension);
    let housing = [(-0.42, 0.3), (0.42, 0.3), (0.34, -0.42), (-0.34, -0.42)];
    pen.blob(&housing, [0.66, 0.36]);
}
