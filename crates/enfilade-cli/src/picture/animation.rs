//! Encodes a GIF. Its frames share one palette, as colours would flicker if each had its own.

use std::collections::BTreeSet;

use anyhow::Result;
use color_quant::NeuQuant;

use super::canvas::{BACKGROUND, Canvas};
use crate::output::Output;

/// The time between frames, in hundredths of a second.
const DELAY: u16 = 4;
/// A GIF has 256 colours, and the background takes one.
const MAX_FOREGROUND_COLOURS: usize = 255;
/// The number of pixels that the quantiser is trained on.
const TRAINING_PIXELS: usize = 200_000;

pub struct Animation {
    encoder: gif::Encoder<Output>,
    size: [u16; 2],
    palette: Palette,
    frame_count: u32,
}

impl Animation {
    /// The palette is made to suit `sample_pixels`, which need not include the background.
    pub fn new(output: Output, size: [u16; 2], sample_pixels: &[[u8; 4]]) -> Result<Self> {
        let palette = Palette::new(sample_pixels);
        let colours = palette.colours.as_flattened();
        let mut encoder = gif::Encoder::new(output, size[0], size[1], colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            size,
            palette,
            frame_count: 0,
        })
    }

    /// The seconds from the first frame to the next one to be added.
    pub fn next_time(&self) -> f64 {
        f64::from(self.frame_count) * f64::from(DELAY) / 100.0
    }

    pub fn add(&mut self, mut picture: Canvas) -> Result<()> {
        let pixels = picture.pixels().iter();
        let indices: Vec<u8> = pixels.map(|&pixel| self.palette.index_of(pixel)).collect();
        let mut frame = gif::Frame::from_indexed_pixels(self.size[0], self.size[1], indices, None);
        frame.delay = DELAY;
        self.encoder.write_frame(&frame)?;
        self.frame_count += 1;
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?.finish()
    }
}

struct Palette {
    /// The first is the background.
    colours: Vec<[u8; 3]>,
    /// For each 24-bit colour, the index of the nearest in the palette, or 0 if it is not known.
    index_cache: Vec<u8>,
}

impl Palette {
    fn new(sample_pixels: &[[u8; 4]]) -> Self {
        let [background @ .., _] = BACKGROUND;
        let mut colours = vec![background];
        colours.extend(foreground_colours(sample_pixels));
        Self {
            colours,
            index_cache: vec![0; 1 << 24],
        }
    }

    fn index_of(&mut self, pixel: [u8; 4]) -> u8 {
        if pixel == BACKGROUND {
            return 0;
        }
        let rgb = (u32::from_be_bytes(pixel) >> 8) as usize;
        if self.index_cache[rgb] == 0 {
            self.index_cache[rgb] = self.nearest(pixel);
        }
        self.index_cache[rgb]
    }

    fn nearest(&self, pixel: [u8; 4]) -> u8 {
        let squared_distance = |colour: &[u8; 3]| -> u32 {
            let channels = colour.iter().zip(pixel);
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..=u8::MAX)
            .zip(&self.colours)
            .min_by_key(|(_, colour)| squared_distance(colour))
            .map_or(0, |(index, _)| index)
    }
}

/// The pixels' own colours if they fit in a palette, and otherwise quantised ones.
fn foreground_colours(pixels: &[[u8; 4]]) -> Vec<[u8; 3]> {
    let mut distinct = BTreeSet::new();
    for &[red, green, blue, _] in pixels {
        distinct.insert([red, green, blue]);
        if distinct.len() > MAX_FOREGROUND_COLOURS {
            return quantise(pixels);
        }
    }
    distinct.into_iter().collect()
}

fn quantise(pixels: &[[u8; 4]]) -> Vec<[u8; 3]> {
    let stride = pixels.len().div_ceil(TRAINING_PIXELS);
    let repeated = pixels.iter().step_by(stride).cycle();
    let training: Vec<[u8; 4]> = repeated.take(TRAINING_PIXELS).copied().collect();
    let quantiser = NeuQuant::new(1, MAX_FOREGROUND_COLOURS, training.as_flattened());
    quantiser.color_map_rgb().as_chunks().0.to_vec()
}
