//! Shapes for skies, effects and gauges.

use super::Picture;
use enfilade_games::Pen;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ornament {
    /// Solid tint.
    Block,
    /// Night, with a little tint toward the top.
    Sky,
    /// A band that fades toward both ends.
    Ribbon,
    Glow,
    /// A bright rim that fades inward.
    Bubble,
    /// Clear in the middle, and tinted at the edges.
    Vignette,
    Sparkle,
    /// A hitbox, or a round that has been won.
    Bead,
    Heart,
    /// Four brackets round a circle.
    Reticle,
    /// A magic circle.
    Sigil,
}

impl From<Ornament> for Picture {
    fn from(ornament: Ornament) -> Self {
        Self::Ornament(ornament)
    }
}

impl Ornament {
    /// The most texels across that are worth drawing.
    pub(super) fn detail(self) -> u32 {
        match self {
            Self::Block => 8,
            Self::Sky | Self::Ribbon | Self::Glow | Self::Vignette => 64,
            Self::Sigil => 512,
            _ => 256,
        }
    }

    pub(super) fn draw(self, pen: &mut Pen) {
        let fall = |distance: f32| (1.0 - distance).clamp(0.0, 1.0);
        match self {
            Self::Block => pen.wash(|_, _| (0.5, 1.0)),
            Self::Sky => pen.wash(|x, y| (0.03 + 0.13 * fall(x.hypot(1.0 - y) / 2.2).powi(2), 1.0)),
            Self::Ribbon => pen.wash(|x, _| (0.5, fall(x.abs().powi(4)))),
            Self::Glow => pen.wash(|x, y| {
                (
                    0.5 + 0.5 * fall(x.hypot(y)).powi(3),
                    fall(x.hypot(y)).powi(3),
                )
            }),
            Self::Bubble => pen.wash(|x, y| {
                let out = (x.hypot(y) / 0.96).min(1.0);
                (
                    0.5 + 0.4 * out.powi(30),
                    (0.3 * out.powi(5) + 0.7 * out.powi(30)) * fall((x.hypot(y) - 0.96) * 25.0),
                )
            }),
            Self::Vignette => pen.wash(|x, y| (0.5, 1.0 - (1.0 - x.powi(6)) * (1.0 - y.powi(8)))),
            Self::Sparkle => pen.wash(|x, y| {
                let light = fall((x.abs().sqrt() + y.abs().sqrt()) / 1.1);
                (0.5 + 1.5 * light, 4.0 * light)
            }),
            Self::Bead => {
                pen.ball((0.0, 0.0), 0.92, [0.6, 0.4]);
                pen.dot((0.0, 0.0), 0.55, 1.0);
            }
            Self::Heart => {
                let outline = [
                    (0.0, -0.9),
                    (0.0, -0.9),
                    (1.0, 0.1),
                    (0.85, 0.9),
                    (0.2, 0.85),
                    (0.0, 0.4),
                    (0.0, 0.4),
                ];
                let mirror = outline[2..5].iter().rev().map(|&(x, y)| (-x, y));
                pen.blob(
                    &outline.into_iter().chain(mirror).collect::<Vec<_>>(),
                    [0.8, 0.38],
                );
            }
            Self::Reticle => {
                pen.ring((0.0, 0.0), 0.7, 0.025, 0.6);
                pen.round(4, 0.0, |pen| {
                    pen.line(&[(-0.22, 0.72), (0.0, 0.95), (0.22, 0.72)], 0.05, 0.85)
                });
            }
            Self::Sigil => sigil(pen),
        }
    }
}

fn sigil(pen: &mut Pen) {
    const THIN: f32 = 0.007;
    for (radius, width) in [(0.98, 0.014), (0.86, THIN), (0.43, 0.014), (0.39, THIN)] {
        pen.ring((0.0, 0.0), radius, width, 0.6);
    }
    pen.round(36, 0.0, |pen| {
        pen.line(&[(-0.03, 0.89), (0.0, 0.95), (0.03, 0.89)], THIN, 0.6)
    });
    pen.round(9, 0.0, |pen| {
        pen.line(&[(-0.745, 0.43), (0.745, 0.43)], THIN, 0.6);
        pen.ring((0.0, 0.86), 0.03, THIN, 0.6);
        pen.ring((0.0, 0.195), 0.195, THIN, 0.6);
    });
}
