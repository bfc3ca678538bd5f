//! A contact sheet: moments of a run, side by side.

use enfilade::Vector;

use super::canvas::{Canvas, DIM_TEXT};
use super::text::TextStyle;

/// The pixels between tiles, and under each tile for its time.
const GAP: u16 = 6;
const CAPTION_HEIGHT: u16 = 20;
const CAPTION: TextStyle = TextStyle::centred(13.0, DIM_TEXT);
const BORDER: [u8; 4] = [30, 33, 50, 255];

pub struct ContactSheet {
    pub canvas: Canvas,
    columns: u16,
    tile_size: [u16; 2],
    tile_count: u16,
    tiles_added: u16,
}

impl ContactSheet {
    /// Makes the grid a little wider than tall, and with no empty cell where it can.
    pub fn columns(tile_count: u16) -> u16 {
        let square = (tile_count - 1).isqrt() + 1;
        (square..=square + 1)
            .find(|&columns| tile_count.is_multiple_of(columns))
            .unwrap_or(square)
    }

    pub fn new(tile_count: u16, tile_size: [u16; 2]) -> Self {
        let columns = Self::columns(tile_count);
        let rows = tile_count.div_ceil(columns);
        let mut canvas = Canvas::new([
            columns * (tile_size[0] + GAP) + GAP,
            rows * (tile_size[1] + CAPTION_HEIGHT + GAP) + GAP,
        ]);
        canvas.pixels().fill(BORDER);
        Self {
            canvas,
            columns,
            tile_size,
            tile_count,
            tiles_added: 0,
        }
    }

    /// Whether the next tile is due at `tick` of a run. The last tile shows the run's end.
    pub fn is_due(&self, tick: u64, total_ticks: u64) -> bool {
        let next = self.tiles_added + 1;
        next <= self.tile_count
            && tick * u64::from(self.tile_count) >= total_ticks * u64::from(next)
    }

    pub fn add(&mut self, tile: &Canvas, time: f64) {
        let [width, height] = self.tile_size;
        let column = self.tiles_added % self.columns;
        let row = self.tiles_added / self.columns;
        let left = GAP + column * (width + GAP);
        let top = GAP + row * (height + CAPTION_HEIGHT + GAP);
        self.canvas.paste(tile, [left, top]);

        let anchor = [left + width / 2, top + height + CAPTION_HEIGHT / 2 + 1].map(f32::from);
        let caption = format!("{time:.2} s");
        self.canvas.text(&caption, Vector(anchor), CAPTION);
        self.tiles_added += 1;
    }
}
