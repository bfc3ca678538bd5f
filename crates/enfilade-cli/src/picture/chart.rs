//! The axes of a chart, with their tick marks and labels.

use enfilade::{Colour, Vec2, Vector};

use super::canvas::{Canvas, DIM_TEXT, TEXT};
use super::text::TextStyle;

const GRID_LINE: Colour = Colour([255, 255, 255, 26]);
const X_VALUE: TextStyle = TextStyle::centred(13.0, DIM_TEXT);
const Y_VALUE: TextStyle = TextStyle::right(13.0, DIM_TEXT);
const X_LABEL: TextStyle = TextStyle::centred(14.0, DIM_TEXT);
const Y_LABEL: TextStyle = TextStyle::left(15.0, TEXT);

/// A linear axis has at most this many intervals between its marks.
const MAX_INTERVALS: u8 = 8;
/// A log axis whose ends are further apart than this factor is marked only at powers of ten.
const WIDE_LOG_RATIO: f32 = 500.0;

/// Rounds a number to three significant digits, but keeps all of its whole part and at most four
/// decimals.
pub fn format_number(value: impl Into<f64>) -> String {
    let value = value.into();
    let decimals = if value == 0.0 {
        0.0
    } else {
        (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0)
    };
    let rounded = format!("{value:.*}", decimals as usize);
    let mut text = rounded.as_str();
    if text.contains('.') {
        text = text.trim_end_matches('0').trim_end_matches('.');
    }
    if text == "-0" {
        text = "0";
    }
    text.to_owned()
}

#[derive(Clone, Copy)]
pub struct Axis {
    min: f32,
    max: f32,
    is_log: bool,
}

impl Axis {
    pub fn linear(min: f32, max: f32) -> Self {
        Self {
            min,
            max: if max > min { max } else { min + 1.0 },
            is_log: false,
        }
    }

    /// Both ends must be above 0.
    pub fn log(min: f32, max: f32) -> Self {
        Self {
            min,
            max: max.max(min * 2.0),
            is_log: true,
        }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn fraction(&self, value: f32) -> f32 {
        let scaled = |value: f32| {
            if self.is_log {
                value.max(self.min).ln()
            } else {
                value
            }
        };
        (scaled(value) - scaled(self.min)) / (scaled(self.max) - scaled(self.min))
    }

    /// A few round values at which to mark the axis.
    pub fn marks(&self) -> Vec<f32> {
        let mut values: Vec<f32> = if !self.is_log {
            self.evenly_spaced_values()
        } else if self.max / self.min > WIDE_LOG_RATIO {
            round_numbers(&[1.0]).collect()
        } else {
            round_numbers(&[1.0, 2.0, 5.0]).collect()
        };
        values.retain(|value| (self.min..=self.max).contains(value));
        values
    }

    /// Multiples of a round step, which cover the axis and may pass its ends.
    fn evenly_spaced_values(&self) -> Vec<f32> {
        let step = round_numbers(&[1.0, 2.0, 5.0])
            .find(|step| step * f32::from(MAX_INTERVALS) >= self.max - self.min)
            .unwrap_or(1.0);
        let first = (self.min / step).floor();
        (0..=MAX_INTERVALS + 1)
            .map(|index| (first + f32::from(index)) * step)
            .collect()
    }
}

/// Each of `digits` times each power of ten, in rising order.
fn round_numbers(digits: &[f32]) -> impl Iterator<Item = f32> {
    (-12..12).flat_map(move |power| digits.iter().map(move |digit| digit * 10f32.powi(power)))
}

/// A rectangle of a canvas, in pixels, that shows two axes.
pub struct Chart {
    pub top_left: Vec2,
    pub size: Vec2,
    pub x: Axis,
    pub y: Axis,
}

impl Chart {
    /// The pixel at which a pair of values is plotted.
    pub fn pixel(&self, Vector([x, y]): Vec2) -> Vec2 {
        let right = self.x.fraction(x) * self.size[0];
        let down = (1.0 - self.y.fraction(y)) * self.size[1];
        self.top_left + Vector([right, down])
    }

    /// Draws the grid, the axes and their labels. The y axis's label goes above it.
    pub fn draw_axes(&self, canvas: &mut Canvas, x_label: &str, y_label: &str) {
        let Vector([left, top]) = self.top_left;
        let Vector([right, bottom]) = self.top_left + self.size;
        for value in self.x.marks() {
            let x = self.pixel(Vector([value, self.y.min]))[0];
            canvas.line(&[[x, top], [x, bottom + 4.0]].map(Vector), 1.0, GRID_LINE);
            canvas.text(&format_number(value), Vector([x, bottom + 14.0]), X_VALUE);
        }
        for value in self.y.marks() {
            let y = self.pixel(Vector([self.x.min, value]))[1];
            canvas.line(&[[left - 4.0, y], [right, y]].map(Vector), 1.0, GRID_LINE);
            canvas.text(&format_number(value), Vector([left - 8.0, y]), Y_VALUE);
        }
        let axes = [[left, top], [left, bottom], [right, bottom]].map(Vector);
        canvas.line(&axes, 1.0, DIM_TEXT);
        let middle = (left + right) / 2.0;
        canvas.text(x_label, Vector([middle, bottom + 33.0]), X_LABEL);
        canvas.text(y_label, Vector([left - 8.0, top - 16.0]), Y_LABEL);
    }
}

/// The closed outline of a marker, with its first corner at `first_angle` degrees.
pub fn regular_polygon(centre: Vec2, radius: f32, sides: u8, first_angle: f32) -> Vec<Vec2> {
    let corner = |index: u8| {
        let angle = 360.0 * f32::from(index) / f32::from(sides) + first_angle;
        centre + Vector::from_angle(angle) * radius
    };
    (0..=sides).map(corner).collect()
}
