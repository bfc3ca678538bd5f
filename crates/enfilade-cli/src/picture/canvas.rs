//! An image, and the anti-aliased lines, fills, text and sprites that can be drawn on it.

use std::sync::Arc;

use enfilade::{Colour, Vec2, Vector};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke,
    Transform,
};

use super::camera::{Quad, ScreenPoint};
use super::sprites::Sprite;
use super::text::{self, Align, TextStyle};

pub const BACKGROUND: [u8; 4] = [10, 11, 22, 255];
pub const TEXT: Colour = Colour([232, 235, 245, 255]);
pub const DIM_TEXT: Colour = Colour([165, 172, 195, 255]);

/// Paths are clipped this many pixels outside the image.
const CLIP_MARGIN: f64 = 32.0;
/// A wall hides a sprite only if it is nearer by this factor, so a shot that touches it shows.
const DEPTH_BIAS: f32 = 1.005;
/// The sides of the polygon that stands for a rounded outline.
const HULL_SIDES: u8 = 96;

/// What a level can be drawn on: a canvas, or the window.
pub trait DrawTarget {
    fn polyline(&mut self, points: &[ScreenPoint], width: f32, colour: Colour);

    /// Fills everything within `radius` pixels of the convex hull of some points.
    fn fill_hull(&mut self, points: &[ScreenPoint], radius: f32, colour: Colour);
}

/// A polygon around the convex hull of some points, grown by `radius` pixels. It has the support
/// point in each of `sides` directions.
pub fn hull_outline(points: &[ScreenPoint], radius: f32, sides: u8) -> impl Iterator<Item = Vec2> {
    (0..sides).filter_map(move |side| {
        let outward = Vector::from_angle((f32::from(side) + 0.5) * 360.0 / f32::from(sides));
        let support = points
            .iter()
            .max_by(|a, b| a.pixel.dot(outward).total_cmp(&b.pixel.dot(outward)))?;
        Some(support.pixel + outward * radius)
    })
}

#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    /// For each pixel, the [`ScreenPoint::scale`] of the wall that covers it. Empty in 2D.
    pub wall_scales: Arc<[f32]>,
}

impl DrawTarget for Canvas {
    fn polyline(&mut self, points: &[ScreenPoint], width: f32, colour: Colour) {
        let pixels: Vec<Vec2> = points.iter().map(|point| point.pixel).collect();
        self.line(&pixels, width, colour);
    }

    fn fill_hull(&mut self, points: &[ScreenPoint], radius: f32, colour: Colour) {
        let outline: Vec<Vec2> = hull_outline(points, radius, HULL_SIDES).collect();
        if let Some(path) = self.clipped_path(&outline, true) {
            self.fill_path(&path, colour, Transform::identity());
        }
    }
}

impl Canvas {
    pub fn new([width, height]: [u16; 2]) -> Self {
        let pixmap =
            Pixmap::new(width.into(), height.into()).expect("a picture has at least one pixel");
        let mut canvas = Self {
            pixmap,
            wall_scales: Arc::default(),
        };
        canvas.pixels().fill(BACKGROUND);
        canvas
    }

    /// The RGBA pixels, row by row from the top.
    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub fn encode_png(&self) -> anyhow::Result<Vec<u8>> {
        Ok(self.pixmap.encode_png()?)
    }

    /// A path is clipped just out of sight, as the rasteriser overflows on what lies far outside.
    fn clipped_path(&self, points: &[Vec2], is_closed: bool) -> Option<Path> {
        let mut points: Vec<[f64; 2]> = points.iter().map(|point| point.0.map(f64::from)).collect();
        let size = [self.pixmap.width(), self.pixmap.height()];
        for (axis, side) in size.into_iter().enumerate() {
            for limit in [-CLIP_MARGIN, f64::from(side) + CLIP_MARGIN] {
                points = clip(&points, is_closed, axis, limit);
            }
        }
        let &[x, y] = points.first()?;
        let mut path = PathBuilder::new();
        path.move_to(x as f32, y as f32);
        for [x, y] in points {
            path.line_to(x as f32, y as f32);
        }
        path.finish()
    }

    fn fill_path(&mut self, path: &Path, colour: Colour, transform: Transform) {
        self.pixmap
            .fill_path(path, &paint(colour), FillRule::Winding, transform, None);
    }

    fn stroke_path(&mut self, path: &Path, stroke: &Stroke, colour: Colour, transform: Transform) {
        self.pixmap
            .stroke_path(path, &paint(colour), stroke, transform, None);
    }

    pub fn line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        let line_cap = if width > 1.0 {
            LineCap::Round
        } else {
            LineCap::Butt
        };
        let stroke = Stroke {
            width,
            line_cap,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = self.clipped_path(points, false) {
            self.stroke_path(&path, &stroke, colour, Transform::identity());
        }
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, colour: Colour) {
        if let Some(rectangle) = Rect::from_xywh(corner[0], corner[1], size[0], size[1]) {
            self.pixmap
                .fill_rect(rectangle, &paint(colour), Transform::identity(), None);
        }
    }

    /// Writes a line of text, centred on `anchor` from top to bottom.
    pub fn text(&mut self, text: &str, anchor: Vec2, style: TextStyle) {
        let line = text::lay_out(text, style.size);
        let Some(outline) = line.outline else {
            return;
        };
        let left = match style.align {
            Align::Left => anchor[0],
            Align::Centre => anchor[0] - line.width / 2.0,
            Align::Right => anchor[0] - line.width,
        };
        let baseline = (anchor[1] + 0.35 * style.size).round();
        let transform = Transform::from_translate(left, baseline);
        self.fill_path(&outline, style.colour, transform);
        // The font is too light to read at small sizes.
        let thickening = Stroke {
            width: 0.3,
            ..Stroke::default()
        };
        self.stroke_path(&outline, &thickening, style.colour, transform);
    }

    /// Copies a picture onto this one.
    pub fn paste(&mut self, picture: &Self, [left, top]: [u16; 2]) {
        self.pixmap.draw_pixmap(
            left.into(),
            top.into(),
            picture.pixmap.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }

    pub fn sprite(
        &mut self,
        sprite: &Sprite,
        quad: &Quad,
        tint: Colour,
        opacity: f32,
        is_additive: bool,
    ) {
        let width = self.pixmap.width() as usize;
        let height = self.pixmap.height() as usize;
        let Quad { centre, along, .. } = *quad;
        let across = quad.across();
        let size = quad.size * sprite.relative_size;
        let covered = |axis: usize, image_side: usize| {
            let reach = (along[axis].abs() * size[0] + across[axis].abs() * size[1]) / 2.0 + 1.0;
            let start = (centre.pixel[axis] - reach) as usize;
            let end = (centre.pixel[axis] + reach + 1.0) as usize;
            start..end.min(image_side)
        };
        let mip = sprite.mip_for(size[0].min(size[1]));
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for y in covered(1, height) {
            for x in covered(0, width) {
                let index = y * width + x;
                let offset = Vector([x as f32 + 0.5, y as f32 + 0.5]) - centre.pixel;
                let u = offset.dot(along) / size[0] + 0.5;
                let v = offset.dot(across) / size[1] + 0.5;
                let texel = mip.sample(u, v);
                if texel[3] <= 0.0 {
                    continue;
                }
                let wall_scale = self.wall_scales.get(index);
                if wall_scale.is_some_and(|&wall| wall > centre.scale * DEPTH_BIAS) {
                    continue;
                }
                let [rgb @ .., alpha] = tint.tint(texel);
                blend(&mut pixels[index], rgb, alpha * opacity, is_additive);
            }
        }
    }
}

fn blend(pixel: &mut [u8; 4], rgb: [f32; 3], alpha: f32, is_additive: bool) {
    let kept = if is_additive { 1.0 } else { 1.0 - alpha };
    for (destination, source) in pixel.iter_mut().zip(rgb) {
        *destination = (f32::from(*destination) * kept + 255.0 * source * alpha + 0.5) as u8;
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// One pass of Sutherland-Hodgman clipping. It keeps the part of a polyline or polygon that is on
/// the image's side of `limit`, and runs along the limit in place of the rest.
fn clip(points: &[[f64; 2]], is_closed: bool, axis: usize, limit: f64) -> Vec<[f64; 2]> {
    let is_inside = |point: &[f64; 2]| {
        if limit < 0.0 {
            point[axis] >= limit
        } else {
            point[axis] <= limit
        }
    };
    let mut kept = Vec::new();
    let Some(first) = points.first() else {
        return kept;
    };
    if is_inside(first) {
        kept.push(*first);
    }
    let edge_count = if is_closed {
        points.len()
    } else {
        points.len() - 1
    };
    for edge in 0..edge_count {
        let from = &points[edge];
        let to = &points[(edge + 1) % points.len()];
        if is_inside(from) != is_inside(to) {
            let fraction = (limit - from[axis]) / (to[axis] - from[axis]);
            let other = 1 - axis;
            let mut crossing = [limit; 2];
            crossing[other] = from[other] + (to[other] - from[other]) * fraction;
            kept.push(crossing);
        }
        if is_inside(to) {
            kept.push(*to);
        }
    }
    kept
}
