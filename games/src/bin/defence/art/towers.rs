//! Towers: a stone base, and a head that turns.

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

/// Each level has one more stud at each corner.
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

/// A barrel from the middle to `tip`.
fn barrel(pen: &mut Pen, x: f32, half: f32, tip: f32) {
    pen.facet(
        &[
            (x - half, 0.0),
            (x - half, tip),
            (x + half, tip),
            (x + half, 0.0),
        ],
        [0.85, 0.3],
    );
}

/// A kind that has no picture of its own looks like the gun.
pub fn draw_head(pen: &mut Pen, name: &str, [open, kick]: [f32; 2]) {
    // While it is shut, a kick is the blink of its lamp.
    let (reach, lamp) = (open * (1.0 - 0.25 * kick), 0.3 + 0.4 * open + 0.3 * kick);
    match name {
        "piercing" => {
            pen.mirrored(|pen| barrel(pen, 0.05 + 0.05 * open, 0.035, 0.25 + 0.66 * reach));
            pen.mirrored(|pen| {
                pen.facet(
                    &[(0.1, 0.2), (0.25 + 0.3 * open, -0.38), (0.1, -0.22)],
                    [0.7, 0.35],
                )
            });
            pen.facet(
                &[(0.0, 0.4), (0.24, -0.05), (0.0, -0.42), (-0.24, -0.05)],
                [0.68, 0.38],
            );
        }
        "ricochet" => {
            pen.mirrored(|pen| {
                pen.facet(
                    &[
                        (0.3, -0.1),
                        (0.3 + 0.2 * open, 0.1 + 0.2 * open),
                        (0.14, 0.2 + 0.5 * reach),
                        (0.16, 0.0),
                    ],
                    [0.85, 0.4],
                )
            });
            pen.round(6, 60.0 * (open + kick), |pen| {
                pen.facet(
                    &[(-0.12, 0.2), (0.08, 0.3 + 0.16 * open), (0.12, 0.2)],
                    [0.8, 0.7],
                )
            });
            pen.ball((0.0, 0.0), 0.28, [0.62, 0.36]);
        }
        "mortar" => {
            pen.round(3, 60.0, |pen| barrel(pen, 0.0, 0.07, 0.3 + 0.3 * open));
            pen.ball((0.0, 0.0), 0.38, [0.55, 0.32]);
            pen.ball((0.0, 0.22 * reach), 0.18 + 0.13 * open, [0.75, 0.45]);
            pen.dot(
                (0.0, 0.26 * reach),
                0.02 + 0.19 * open,
                0.05 + 0.9 * kick * open,
            );
        }
        "beam" => {
            pen.round(4, 45.0, |pen| {
                pen.facet(
                    &[
                        (0.0, 0.3 + 0.32 * open),
                        (0.17, 0.2),
                        (0.0, 0.0),
                        (-0.17, 0.2),
                    ],
                    [0.6, 0.34],
                )
            });
            pen.facet(
                &[
                    (0.0, 0.25 + 0.45 * reach),
                    (0.17, 0.08),
                    (0.0, -0.25),
                    (-0.17, 0.08),
                ],
                [0.6 + 0.4 * open, 0.5],
            );
        }
        "splitting" => {
            pen.mirrored(|pen| {
                pen.facet(
                    &[
                        (0.0, 0.0),
                        (0.1 + 0.2 * open, 0.2 + 0.4 * reach),
                        (0.24 + 0.24 * open, 0.15 + 0.3 * reach),
                        (0.2, -0.1),
                    ],
                    [0.85, 0.35],
                )
            });
            barrel(pen, 0.0, 0.09, 0.25 + 0.45 * reach);
            pen.blob(
                &[(-0.42, 0.3), (0.42, 0.3), (0.34, -0.42), (-0.34, -0.42)],
                [0.66, 0.36],
            );
        }
        _ => {
            pen.mirrored(|pen| barrel(pen, 0.11, 0.055, 0.25 + 0.52 * reach));
            pen.mirrored(|pen| barrel(pen, 0.2 + 0.17 * open, 0.07, -0.26));
            pen.facet(
                &[
                    (-0.2, 0.28),
                    (0.2, 0.28),
                    (0.3, 0.0),
                    (0.24, -0.32),
                    (-0.24, -0.32),
                    (-0.3, 0.0),
                ],
                [0.68, 0.38],
            );
        }
    }
    pen.dot(
        (0.0, if name == "mortar" { -0.24 } else { -0.04 }),
        0.09,
        lamp,
    );
}
