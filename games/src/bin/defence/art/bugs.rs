//! The enemies' pictures.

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

/// Draws an enemy with its legs at `stride`, from -1 to 1. A kind that has no picture of its own
/// looks like the crawler.
pub fn draw(pen: &mut Pen, name: &str, stride: f32) {
    let girth = match name {
        "runner" => 0.34,
        "beetle" | "mite" => 0.66,
        _ => 0.52,
    };
    draw_legs(pen, stride);
    draw_head(pen);
    let shell = [
        (-girth, 0.36),
        (girth, 0.36),
        (girth * 1.1, -0.45),
        (0.0, -1.0),
        (-girth * 1.1, -0.45),
    ];
    pen.blob(&shell, [0.66, 0.36]);
    match name {
        "runner" | "queen" => draw_stripes(pen, girth * 0.7),
        "beetle" => draw_spots(pen, 0.8),
        _ => draw_spots(pen, 0.16),
    }
}

fn draw_legs(pen: &mut Pen, stride: f32) {
    for (y, swing) in [(0.3, 1.0), (-0.05, -1.0), (-0.4, 1.0)] {
        for side in [-1.0, 1.0] {
            let foot_y = y * 1.7 + 0.16 * stride * swing * side;
            let hip = (0.0, y * 0.5);
            let knee = (side * 0.62, y.midpoint(foot_y) + 0.08);
            let foot = (side * 0.84, foot_y);
            pen.line(&[hip, knee, foot], 0.11, 0.12);
        }
    }
}

fn draw_head(pen: &mut Pen) {
    let jaw = [(0.1, 0.6), (0.26, 0.78), (0.12, 0.92)];
    pen.mirrored(|pen| pen.line(&jaw, 0.09, 0.15));
    pen.ball((0.0, 0.44), 0.26, [0.4, 0.24]);
    let eye = (0.13, 0.55);
    pen.mirrored(|pen| pen.dot(eye, 0.07, 1.0));
}

fn draw_stripes(pen: &mut Pen, half_width: f32) {
    for y in [0.05, -0.22, -0.49] {
        let left = (-half_width, y + 0.06);
        let right = (half_width, y + 0.06);
        pen.line(&[left, (0.0, y - 0.06), right], 0.1, 0.86);
    }
}

fn draw_spots(pen: &mut Pen, shade: f32) {
    let seam = [(0.0, 0.33), (0.0, -0.8)];
    pen.line(&seam, 0.06, 0.14);
    pen.mirrored(|pen| pen.dot((0.26, -0.2), 0.11, shade));
}
