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
                (
                    1.0,
                    ((0.95 - x.hypot(y)) * 2.5).min(1.0) * (0.55 + 0.45 * x.hypot(y)),
                )
            }),
            Self::Burst => pen.round(9, 10.0, |pen| {
                pen.line(&[(0.0, 0.55), (0.0, 0.85)], 0.14, 1.0)
            }),
            Self::Tree => {
                pen.round(7, 12.0, |pen| pen.ball((0.0, 0.54), 0.35, [0.42, 0.36]));
                pen.dot((0.0, 0.0), 0.66, 0.42);
                pen.round(5, 0.0, |pen| pen.dot((0.0, 0.3), 0.27, 0.5));
                pen.dot((-0.1, 0.12), 0.27, 0.57);
            }
            Self::Rock => {
                pen.facet(
                    &[
                        (-0.7, -0.35),
                        (-0.55, 0.35),
                        (0.0, 0.65),
                        (0.6, 0.3),
                        (0.7, -0.4),
                        (0.0, -0.62),
                    ],
                    [0.58, 0.32],
                );
                pen.line(&[(-0.35, 0.2), (0.05, 0.35), (0.35, 0.1)], 0.08, 0.72);
            }
            Self::Tuft => {
                pen.mirrored(|pen| pen.line(&[(0.2, -0.5), (0.55, 0.2)], 0.18, 0.5));
                pen.line(&[(0.0, -0.5), (0.0, 0.55)], 0.18, 0.56);
            }
            Self::Keep => {
                pen.facet(
                    &[(-0.62, 0.62), (0.62, 0.62), (0.62, -0.62), (-0.62, -0.62)],
                    [0.6, 0.36],
                );
                pen.round(4, 0.0, |pen| {
                    pen.ball((0.6, 0.6), 0.29, [0.7, 0.55]);
                    pen.dot((0.6, 0.6), 0.15, 0.3);
                });
                pen.facet(
                    &[(0.0, 0.42), (0.34, 0.0), (0.0, -0.42), (-0.34, 0.0)],
                    [1.0, 0.6],
                );
            }
        }
    }
}
