//! Rasterises flat-shaded triangles, with a depth test and supersampling.

use enfilade::{Colour, Vector};

use super::canvas::{BACKGROUND, Canvas};
use super::triangles::ShadedTriangle;

/// The most samples along a side of the image, which bounds their memory, and of a pixel.
const MAX_SAMPLES_PER_SIDE: usize = 8192;
const MAX_SUPERSAMPLING: usize = 3;

#[derive(Clone, Copy, Default)]
struct Sample {
    /// The `ScreenPoint::scale` of the nearest triangle, or 0 if there is none.
    scale: f32,
    brightness: f32,
}

pub struct Raster {
    /// Samples along each side of a pixel.
    supersampling: usize,
    /// The width and height in samples.
    size: [usize; 2],
    samples: Vec<Sample>,
}

/// Twice the signed area of a triangle.
fn edge_function(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

impl Raster {
    pub fn new(image_size: [u16; 2]) -> Self {
        let longer_side = usize::from(image_size[0].max(image_size[1]));
        let supersampling = (MAX_SAMPLES_PER_SIDE / longer_side).clamp(1, MAX_SUPERSAMPLING);
        let size = image_size.map(|pixels| usize::from(pixels) * supersampling);
        Self {
            supersampling,
            size,
            samples: vec![Sample::default(); size[0] * size[1]],
        }
    }

    pub fn fill(&mut self, triangle: ShadedTriangle) {
        let ShadedTriangle {
            corners,
            brightness,
        } = triangle;
        let to_samples = |pixels: f32| f64::from(pixels) * self.supersampling as f64;
        let [a, b, c] = corners.map(|corner| corner.pixel.0.map(to_samples));
        let scales = Vector(corners.map(|corner| corner.scale));
        let [columns, rows] = [0, 1].map(|axis| {
            let start = a[axis].min(b[axis]).min(c[axis]) as usize;
            let end = (a[axis].max(b[axis]).max(c[axis]) + 1.0) as usize;
            start..end.min(self.size[axis])
        });
        let area = edge_function(a, b, c);
        for y in rows {
            for x in columns.clone() {
                let point = [x as f64 + 0.5, y as f64 + 0.5];
                let barycentric = [(b, c), (c, a), (a, b)]
                    .map(|(from, to)| (edge_function(from, to, point) / area) as f32);
                let is_inside = barycentric.iter().all(|&weight| weight >= 0.0);
                let scale = Vector(barycentric).dot(scales);
                let sample = &mut self.samples[y * self.size[0] + x];
                if is_inside && scale > sample.scale {
                    *sample = Sample { scale, brightness };
                }
            }
        }
    }

    /// Averages the samples into a canvas, and gives each pixel the depth of its furthest sample.
    pub fn resolve(&self, canvas: &mut Canvas, colour: Colour) {
        let width = self.size[0] / self.supersampling;
        let sample_count = (self.supersampling * self.supersampling) as f32;
        let pixels = canvas.pixels();
        let mut wall_scales = Vec::with_capacity(pixels.len());
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let mut sums = [0.0; 3];
            let mut furthest = f32::INFINITY;
            for sample in self.samples_of(index % width, index / width) {
                let (base, brightness) = if sample.scale > 0.0 {
                    (colour.0, sample.brightness)
                } else {
                    (BACKGROUND, 1.0)
                };
                for (sum, channel) in sums.iter_mut().zip(base) {
                    *sum += f32::from(channel) * brightness;
                }
                furthest = furthest.min(sample.scale);
            }
            pixel[..3].copy_from_slice(&sums.map(|sum| (sum / sample_count) as u8));
            wall_scales.push(furthest);
        }
        canvas.wall_scales = wall_scales.into();
    }

    fn samples_of(&self, x: usize, y: usize) -> impl Iterator<Item = &Sample> {
        let first = (y * self.size[0] + x) * self.supersampling;
        (0..self.supersampling).flat_map(move |row| {
            let start = first + row * self.size[0];
            &self.samples[start..start + self.supersampling]
        })
    }
}
