//! A contact sheet: moments of a run, side by side.

use enfilade::Vector;

use super::canvas::{Align, Canvas, FAINT};

/// Between pictures, and under each for its time, in pixels.
const GAP: u16 = 6;
const CAPTION: u16 = 20;

pub struct Sheet {
    pub canvas: Canvas,
    columns: u16,
    tile: [u16; 2],
    count: u16,
    done: u16,
}

impl Sheet {
    pub fn columns(count: u16) -> u16 {
        // A little wider than tall, and with no holes where that can be.
        let least = (count - 1).isqrt() + 1;
        (least..=least + 1)
            .find(|&columns| count.is_multiple_of(columns))
            .unwrap_or(least)
    }

    pub fn new(count: u16, tile: [u16; 2]) -> Self {
        let columns = Self::columns(count);
        let size = [
            columns * (tile[0] + GAP) + GAP,
            count.div_ceil(columns) * (tile[1] + CAPTION + GAP) + GAP,
        ];
        let mut canvas = Canvas::new(size);
        canvas.pixels().fill([30, 33, 50, 255]);
        Self {
            canvas,
            columns,
            tile,
            count,
            done: 0,
        }
    }

    /// Whether the next picture is due, in a run of some ticks. The last is of its end.
    pub fn is_due(&self, tick: u64, ticks: u64) -> bool {
        self.done < self.count && tick * u64::from(self.count) >= ticks * u64::from(self.done + 1)
    }

    pub fn add(&mut self, picture: &Canvas, time: f64) {
        let [width, height] = self.tile;
        let (left, top) = (
            GAP + self.done % self.columns * (width + GAP),
            GAP + self.done / self.columns * (height + CAPTION + GAP),
        );
        self.canvas.paste(picture, [left, top]);
        let under = Vector([left + width / 2, top + height + CAPTION / 2 + 1].map(f32::from));
        self.canvas
            .text(&format!("{time:.2} s"), under, 13.0, Align::Centre, FAINT);
        self.done += 1;
    }
}
