//! Scenery, and the plain shapes that effects are made of.

use enfilade::Colour;
use enfilade_games::Pen;

#[derive(Clone, Copy)]
pub enum Prop {
    Disc,
    Glow,
    Burst,
    Tree,
    Rock,
    Tuft,
    Keep,
}

impl Prop {
    pub const ALL: [Self; 7] = [
        Self::Disc,
        Self::Glow,
        Self::Burst,
        Self::Tree,
        Self::Rock,
        Self::Tuft,
        Self::Keep,
    ];

    pub(super) fn tint(self) -> Colour {
        Colour(match self {
            Self::Tree => [48, 122, 70, 255],
            Self::Tuft => [120, 170, 90, 255],
            Self::Keep => [130, 160, 205, 255],
            _ => [140, 144, 150, 255],
        })
    }

    pub(super) fn draw(self, pen: &mut Pen) {
        match self {
            Self::Disc => pen.dot((0.0, 0.0), 0.96, 1.0),
            Self::Glow => pen.wash(|x, y| {
                let radius = x.hypot(y);
                let edge_fade = ((0.95 - radius) * 2.5).min(1.0);
                (1.0, edge_fade * (0.55 + 0.45 * radius))
            }),
            Self::Burst => {
                let ray = [(0.0, 0.55), (0.0, 0.85)];
                pen.round(9, 10.0, |pen| pen.line(&ray, 0.14, 1.0));
            }
            Self::Tree => draw_tree(pen),
            Self::Rock => draw_rock(pen),
            Self::Tuft => {
                pen.mirrored(|pen| pen.line(&[(0.2, -0.5), (0.55, 0.2)], 0.18, 0.5));
                pen.line(&[(0.0, -0.5), (0.0, 0.55)], 0.18, 0.56);
            }
            Self::Keep => draw_keep(pen),
        }
    }
}

fn draw_tree(pen: &mut Pen) {
    pen.round(7, 12.0, |pen| pen.ball((0.0, 0.54), 0.35, [0.42, 0.36]));
    pen.dot((0.0, 0.0), 0.66, 0.42);
    pen.round(5, 0.0, |pen| pen.dot((0.0, 0.3), 0.27, 0.5));
    pen.dot((-0.1, 0.12), 0.27, 0.57);
}

fn draw_rock(pen: &mut Pen) {
    let outline = [
        (-0.7, -0.35),
        (-0.55, 0.35),
        (0.0, 0.65),
        (0.6, 0.3),
        (0.7, -0.4),
        (0.0, -0.62),
    ];
    pen.facet(&outline, [0.58, 0.32]);
    let highlight = [(-0.35, 0.2), (0.05, 0.35), (0.35, 0.1)];
    pen.line(&highlight, 0.08, 0.72);
}

fn draw_keep(pen: &mut Pen) {
    let walls = [(-0.62, 0.62), (0.62, 0.62), (0.62, -0.62), (-0.62, -0.62)];
    pen.facet(&walls, [0.6, 0.36]);
    let corner_tower = (0.6, 0.6);
    pen.round(4, 0.0, |pen| {
        pen.ball(corner_tower, 0.29, [0.7, 0.55]);
        pen.dot(corner_tower, 0.15, 0.3);
    });
    let emblem = [(0.0, 0.42), (0.34, 0.0), (0.0, -0.42), (-0.34, 0.0)];
    pen.facet(&emblem, [1.0, 0.6]);
}
