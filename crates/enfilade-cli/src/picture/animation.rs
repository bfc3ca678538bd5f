//! A GIF. Its frames share one palette, as colours would flicker between palettes of their own.

use std::collections::BTreeSet;

use anyhow::Result;
use color_quant::NeuQuant;

use super::canvas::{BACKGROUND, Canvas};
use crate::output::Output;

/// A GIF's delays are in hundredths of a second.
const DELAY: u16 = 4;
/// The most pixels that a palette learns from.
const LESSONS: usize = 200_000;

pub struct Animation {
    encoder: gif::Encoder<Output>,
    size: [u16; 2],
    /// The first is the background.
    palette: Vec<[u8; 3]>,
    /// By colour, its place in the palette, or 0 until it has been looked up.
    places: Vec<u8>,
    frames: u32,
}

/// Up to 255 colours for some pixels: their own, if they have so few.
fn colours_for(pixels: &[[u8; 4]]) -> Vec<[u8; 3]> {
    let mut own = BTreeSet::new();
    for &[red, green, blue, _] in pixels {
        if own.insert([red, green, blue]) && own.len() > 255 {
            let lessons = pixels
                .iter()
                .step_by(pixels.len().div_ceil(LESSONS))
                .cycle()
                .take(LESSONS);
            let learnt = NeuQuant::new(1, 255, &lessons.flatten().copied().collect::<Vec<u8>>())
                .color_map_rgb();
            return learnt.as_chunks().0.to_vec();
        }
    }
    own.into_iter().collect()
}

impl Animation {
    /// Its palette suits some pixels of its frames, which need not include the background.
    pub fn new(output: Output, size: [u16; 2], pixels: &[[u8; 4]]) -> Result<Self> {
        let [background @ .., _] = BACKGROUND;
        let palette = [vec![background], colours_for(pixels)].concat();
        let mut encoder = gif::Encoder::new(output, size[0], size[1], palette.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            size,
            palette,
            places: vec![0; 1 << 24],
            frames: 0,
        })
    }

    /// The time of the next frame, from the first.
    pub fn next_time(&self) -> f64 {
        f64::from(self.frames) * f64::from(DELAY) / 100.0
    }

    pub fn add(&mut self, mut picture: Canvas) -> Result<()> {
        let place_of = |&pixel: &[u8; 4]| {
            if pixel == BACKGROUND {
                return 0;
            }
            let place = &mut self.places[(u32::from_be_bytes(pixel) >> 8) as usize];
            if *place == 0 {
                let error = |colour: &[u8; 3]| -> u32 {
                    colour
                        .iter()
                        .zip(pixel)
                        .map(|(ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2))
                        .sum()
                };
                *place = self
                    .palette
                    .iter()
                    .zip(0..=255)
                    .min_by_key(|(colour, _)| error(colour))
                    .map_or(0, |it| it.1);
            }
            *place
        };
        let places: Vec<u8> = picture.pixels().iter().map(place_of).collect();
        let frame = gif::Frame::from_indexed_pixels(self.size[0], self.size[1], places, None);
        self.frames += 1;
        Ok(self.encoder.write_frame(&gif::Frame {
            delay: DELAY,
            ..frame
        })?)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?.finish()
    }
}
