//! Flat-shaded triangles with a depth test, at several samples a pixel.

use enfilade::{Colour, Vector};

use super::camera::{Camera, Spot};
use super::canvas::{BACKGROUND, Canvas};

/// The most samples along a side, which bounds their memory.
const LONGEST: usize = 8192;

pub struct Raster {
    /// Samples along each side of a pixel.
    fineness: usize,
    size: [usize; 2],
    /// Each sample's nearness and brightness.
    samples: Vec<(f32, f32)>,
}

impl Raster {
    pub fn new(camera: &Camera) -> Self {
        let fineness = (LONGEST / usize::from(camera.size[0].max(camera.size[1]))).clamp(1, 3);
        let size = camera.size.map(|pixels| usize::from(pixels) * fineness);
        Self {
            fineness,
            size,
            samples: vec![(0.0, 0.0); size[0] * size[1]],
        }
    }

    pub fn fill(&mut self, spots: [Spot; 3], brightness: f32) {
        let points = spots.map(|spot| {
            spot.pixel
                .0
                .map(|pixels| f64::from(pixels) * self.fineness as f64)
        });
        let range = |axis: usize| {
            let [a, b, c] = points.map(|point| point[axis]);
            a.min(b).min(c) as usize..((a.max(b).max(c) + 1.0) as usize).min(self.size[axis])
        };
        let area = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| {
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        let ([a, b, c], columns) = (points, range(0));
        for y in range(1) {
            for x in columns.clone() {
                let at = [x as f64 + 0.5, y as f64 + 0.5];
                let weights = [area(b, c, at), area(c, a, at), area(a, b, at)]
                    .map(|part| (part / area(a, b, c)) as f32);
                let nearness = Vector(weights).dot(Vector(spots.map(|spot| spot.scale)));
                let sample = &mut self.samples[y * self.size[0] + x];
                if weights.iter().all(|&weight| weight >= 0.0) && nearness > sample.0 {
                    *sample = (nearness, brightness);
                }
            }
        }
    }

    pub fn resolve(&self, canvas: &mut Canvas, colour: Colour) {
        let (fineness, width) = (self.fineness, self.size[0] / self.fineness);
        let resolve = |(index, pixel): (usize, &mut [u8; 4])| {
            let first = (index / width * self.size[0] + index % width) * fineness;
            let samples = (0..fineness)
                .flat_map(|row| &self.samples[first + row * self.size[0]..][..fineness]);
            let (mut sum, mut furthest) = ([0.0; 3], f32::INFINITY);
            for &(nearness, brightness) in samples {
                let (seen, light) = if nearness > 0.0 {
                    (colour.0, brightness)
                } else {
                    (BACKGROUND, 1.0)
                };
                sum.iter_mut()
                    .zip(seen)
                    .for_each(|(sum, channel)| *sum += f32::from(channel) * light);
                furthest = furthest.min(nearness);
            }
            pixel[..3].copy_from_slice(&sum.map(|sum| (sum / (fineness * fineness) as f32) as u8));
            furthest
        };
        canvas.nearness = canvas
            .pixels()
            .iter_mut()
            .enumerate()
            .map(resolve)
            .collect();
    }
}
