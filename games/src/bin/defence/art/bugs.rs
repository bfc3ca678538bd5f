//! Enemies.

use enfilade::Colour;
use enfilade_games::Pen;

pub fn tint_of(name: &str) -> Colour {
    Colour(match name {
        "runner" => [255, 150, 30, 255],
        "mite" => [240, 235, 215, 255],
        "beetle" => [60, 105, 200, 255],
        "queen" => [170, 50, 190, 255],
        _ => [225, 55, 55, 255],
    })
}

/// `stride` is from -1 to 1. A kind that has no picture of its own looks like the crawler.
pub fn draw(pen: &mut Pen, name: &str, stride: f32) {
    let girth = match name {
        "runner" => 0.34,
        "beetle" | "mite" => 0.66,
        _ => 0.52,
    };
    for (y, swing) in [(0.3, 1.0), (-0.05, -1.0), (-0.4, 1.0)] {
        for side in [-1.0, 1.0] {
            let foot = y * 1.7 + 0.16 * stride * swing * side;
            pen.line(
                &[
                    (0.0, y * 0.5),
                    (side * 0.62, y.midpoint(foot) + 0.08),
                    (side * 0.84, foot),
                ],
                0.11,
                0.12,
            );
        }
    }
    pen.mirrored(|pen| pen.line(&[(0.1, 0.6), (0.26, 0.78), (0.12, 0.92)], 0.09, 0.15));
    pen.ball((0.0, 0.44), 0.26, [0.4, 0.24]);
    pen.mirrored(|pen| pen.dot((0.13, 0.55), 0.07, 1.0));
    pen.blob(
        &[
            (-girth, 0.36),
            (girth, 0.36),
            (girth * 1.1, -0.45),
            (0.0, -1.0),
            (-girth * 1.1, -0.45),
        ],
        [0.66, 0.36],
    );
    match name {
        "runner" | "queen" => {
            for y in [0.05, -0.22, -0.49] {
                pen.line(
                    &[
                        (-girth * 0.7, y + 0.06),
                        (0.0, y - 0.06),
                        (girth * 0.7, y + 0.06),
                    ],
                    0.1,
                    0.86,
                );
            }
        }
        _ => {
            pen.line(&[(0.0, 0.33), (0.0, -0.8)], 0.06, 0.14);
            pen.mirrored(|pen| {
                pen.dot(
                    (0.26, -0.2),
                    0.11,
                    if name == "beetle" { 0.8 } else { 0.16 },
                )
            });
        }
    }
}
