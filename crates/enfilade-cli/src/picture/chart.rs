//! Axes, with their ticks and labels.

use enfilade::{Colour, Vec2, Vector};

use super::canvas::{Align, Canvas, FAINT, INK};

const RULE: Colour = Colour([255, 255, 255, 26]);

/// A number to three figures, or to the whole.
pub fn figure(value: f64) -> String {
    let decimals = if value == 0.0 {
        0.0
    } else {
        (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0)
    };
    let text = format!("{value:.*}", decimals as usize);
    let text = if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.')
    } else {
        &text
    };
    if text == "-0" { "0" } else { text }.to_owned()
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub least: f32,
    pub most: f32,
    pub is_log: bool,
}

impl Axis {
    pub fn linear(least: f32, most: f32) -> Self {
        Self {
            least,
            most: if most > least { most } else { least + 1.0 },
            is_log: false,
        }
    }

    /// Both ends must be above 0.
    pub fn log(least: f32, most: f32) -> Self {
        Self {
            least,
            most: most.max(least * 2.0),
            is_log: true,
        }
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        let warp = |value: f32| {
            if self.is_log {
                value.max(self.least).ln()
            } else {
                value
            }
        };
        (warp(value) - warp(self.least)) / (warp(self.most) - warp(self.least))
    }

    /// A few round values on it.
    pub fn ticks(&self) -> Vec<f32> {
        let round = |steps: &'static [f32]| {
            (-12..12).flat_map(move |power| steps.iter().map(move |step| step * 10f32.powi(power)))
        };
        let values: Vec<f32> = if self.is_log {
            round(if self.most / self.least > 500.0 {
                &[1.0]
            } else {
                &[1.0, 2.0, 5.0]
            })
            .collect()
        } else {
            let step = round(&[1.0, 2.0, 5.0])
                .find(|step| step * 8.0 >= self.most - self.least)
                .unwrap_or(1.0);
            (0..10u8)
                .map(|index| ((self.least / step).floor() + f32::from(index)) * step)
                .collect()
        };
        values
            .into_iter()
            .filter(|&value| (self.least..=self.most).contains(&value))
            .collect()
    }
}

/// A rectangle of a canvas, in pixels, that shows two axes.
pub struct Chart {
    pub corner: Vec2,
    pub size: Vec2,
    pub x: Axis,
    pub y: Axis,
}

impl Chart {
    pub fn pixel(&self, Vector([x, y]): Vec2) -> Vec2 {
        self.corner
            + Vector([
                self.x.share(x) * self.size[0],
                (1.0 - self.y.share(y)) * self.size[1],
            ])
    }

    /// The y axis's label goes above it.
    pub fn draw_axes(&self, canvas: &mut Canvas, x_label: &str, y_label: &str) {
        let (Vector([left, top]), Vector([right, bottom])) = (self.corner, self.corner + self.size);
        for value in self.x.ticks() {
            let x = self.pixel(Vector([value, self.y.least]))[0];
            canvas.line(&[Vector([x, top]), Vector([x, bottom + 4.0])], 1.0, RULE);
            canvas.text(
                &figure(value.into()),
                Vector([x, bottom + 14.0]),
                13.0,
                Align::Centre,
                FAINT,
            );
        }
        for value in self.y.ticks() {
            let y = self.pixel(Vector([self.x.least, value]))[1];
            canvas.line(&[Vector([left - 4.0, y]), Vector([right, y])], 1.0, RULE);
            canvas.text(
                &figure(value.into()),
                Vector([left - 8.0, y]),
                13.0,
                Align::Right,
                FAINT,
            );
        }
        canvas.line(
            &[
                Vector([left, top]),
                Vector([left, bottom]),
                Vector([right, bottom]),
            ],
            1.0,
            FAINT,
        );
        canvas.text(
            x_label,
            Vector([(left + right) / 2.0, bottom + 33.0]),
            14.0,
            Align::Centre,
            FAINT,
        );
        canvas.text(
            y_label,
            Vector([left - 8.0, top - 16.0]),
            15.0,
            Align::Left,
            INK,
        );
    }
}
