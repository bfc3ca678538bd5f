//! Shapes for skies, effects and gauges.

use enfilade_games::Pen;

use super::Picture;

/// The size of a bead's white middle, as a fraction of its picture.
pub const BEAD_CORE: f32 = 0.55;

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
    /// Returns the most texels across that are worth drawing.
    pub(super) fn max_side(self) -> u32 {
        match self {
            Self::Block => 8,
            Self::Sky | Self::Ribbon | Self::Glow | Self::Vignette => 64,
            Self::Sigil => 512,
            _ => 256,
        }
    }

    pub(super) fn draw(self, pen: &mut Pen) {
        match self {
            Self::Block => pen.wash(|_, _| (0.5, 1.0)),
            Self::Sky => pen.wash(|x, y| {
                let light = falloff(x.hypot(1.0 - y) / 2.2).powi(2);
                (0.03 + 0.13 * light, 1.0)
            }),
            Self::Ribbon => pen.wash(|x, _| (0.5, falloff(x.abs().powi(4)))),
            Self::Glow => pen.wash(|x, y| {
                let light = falloff(x.hypot(y)).powi(3);
                (0.5 + 0.5 * light, light)
            }),
            Self::Bubble => pen.wash(bubble),
            Self::Vignette => pen.wash(|x, y| {
                let clearness = (1.0 - x.powi(6)) * (1.0 - y.powi(8));
                (0.5, 1.0 - clearness)
            }),
            Self::Sparkle => pen.wash(|x, y| {
                let light = falloff((x.abs().sqrt() + y.abs().sqrt()) / 1.1);
                (0.5 + 1.5 * light, 4.0 * light)
            }),
            Self::Bead => {
                pen.ball((0.0, 0.0), 0.92, [0.6, 0.4]);
                pen.dot((0.0, 0.0), BEAD_CORE, 1.0);
            }
            Self::Heart => heart(pen),
            Self::Reticle => {
                pen.ring((0.0, 0.0), 0.7, 0.025, 0.6);
                let bracket = [(-0.22, 0.72), (0.0, 0.95), (0.22, 0.72)];
                pen.round(4, 0.0, |pen| pen.line(&bracket, 0.05, 0.85));
            }
            Self::Sigil => sigil(pen),
        }
    }
}

/// Falls from 1 at a distance of 0, to 0 at a distance of 1.
fn falloff(distance: f32) -> f32 {
    (1.0 - distance).clamp(0.0, 1.0)
}

/// Returns the shade and the opacity of a bubble at a point.
fn bubble(x: f32, y: f32) -> (f32, f32) {
    const RADIUS: f32 = 0.96;

    let distance = x.hypot(y);
    let outward = (distance / RADIUS).min(1.0);
    let rim = outward.powi(30);
    let opacity = (0.3 * outward.powi(5) + 0.7 * rim) * falloff((distance - RADIUS) * 25.0);
    (0.5 + 0.4 * rim, opacity)
}

fn heart(pen: &mut Pen) {
    let tip = (0.0, -0.9);
    let notch = (0.0, 0.4);
    let right_lobe = [(1.0, 0.1), (0.85, 0.9), (0.2, 0.85)];
    let mut outline = vec![tip, tip];
    outline.extend(right_lobe);
    outline.extend([notch, notch]);
    outline.extend(right_lobe.iter().rev().map(|&(x, y)| (-x, y)));
    pen.blob(&outline, [0.8, 0.38]);
}

fn sigil(pen: &mut Pen) {
    const THIN: f32 = 0.007;
    for (radius, width) in [(0.98, 0.014), (0.86, THIN), (0.43, 0.014), (0.39, THIN)] {
        pen.ring((0.0, 0.0), radius, width, 0.6);
    }
    let tooth = [(-0.03, 0.89), (0.0, 0.95), (0.03, 0.89)];
    pen.round(36, 0.0, |pen| pen.line(&tooth, THIN, 0.6));
    pen.round(9, 0.0, |pen| {
        pen.line(&[(-0.745, 0.43), (0.745, 0.43)], THIN, 0.6);
        pen.ring((0.0, 0.86), 0.03, THIN, 0.6);
        pen.ring((0.0, 0.195), 0.195, THIN, 0.6);
    });
}
