//! Pixels, and the anti-aliased marks that can be made on them.

use std::sync::Arc;

use enfilade::{Colour, Vec2, Vector};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke,
    Transform,
};

use super::camera::{Quad, Spot};
use super::sprites::Sprite;
use super::text;

pub const BACKGROUND: [u8; 4] = [10, 11, 22, 255];

/// For text that matters, and for the rest.
pub const INK: Colour = Colour([232, 235, 245, 255]);
pub const FAINT: Colour = Colour([165, 172, 195, 255]);

/// Which part of a line of text is at its place.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    /// By pixel, the [`Spot::scale`] of the nearest wall; empty in 2D.
    pub nearness: Arc<[f32]>,
}

/// The part of a line or a closed outline on the picture's side of a limit. Where it is cut, it runs along that.
fn cut(points: &[[f64; 2]], is_closed: bool, axis: usize, limit: f64) -> Vec<[f64; 2]> {
    let is_kept = |at: f64| {
        if limit < 0.0 {
            at >= limit
        } else {
            at <= limit
        }
    };
    let mut kept = Vec::from_iter(points.first().copied().filter(|first| is_kept(first[axis])));
    let ends = points
        .iter()
        .skip(1)
        .chain(points.first().filter(|_| is_closed));
    for (from, to) in points.iter().zip(ends) {
        if is_kept(from[axis]) != is_kept(to[axis]) {
            let share = (limit - from[axis]) / (to[axis] - from[axis]);
            kept.push([0, 1].map(|it| {
                if it == axis {
                    limit
                } else {
                    from[it] + (to[it] - from[it]) * share
                }
            }));
        }
        kept.extend(is_kept(to[axis]).then_some(to));
    }
    kept
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// What a level is drawn with, on a canvas or in a window.
pub trait Marks {
    fn stroke(&mut self, spots: &[Spot], width: f32, colour: Colour);

    /// Fills everything within `radius` pixels of the hull of some spots.
    fn blob(&mut self, spots: &[Spot], radius: f32, colour: Colour);
}

/// Round a blob: the furthest spot in each of some directions, moved out by the radius.
pub fn outline(spots: &[Spot], radius: f32, sides: u8) -> impl Iterator<Item = Vec2> {
    (0..sides).filter_map(move |side| {
        let outward = Vector::from_angle((f32::from(side) + 0.5) * 360.0 / f32::from(sides));
        let spot = spots
            .iter()
            .max_by(|a, b| a.pixel.dot(outward).total_cmp(&b.pixel.dot(outward)))?;
        Some(spot.pixel + outward * radius)
    })
}

impl Marks for Canvas {
    fn stroke(&mut self, spots: &[Spot], width: f32, colour: Colour) {
        self.line(
            &spots.iter().map(|spot| spot.pixel).collect::<Vec<_>>(),
            width,
            colour,
        );
    }

    fn blob(&mut self, spots: &[Spot], radius: f32, colour: Colour) {
        if let Some(path) = self.path(&outline(spots, radius, 96).collect::<Vec<_>>(), true) {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }
}

impl Canvas {
    pub fn new([width, height]: [u16; 2]) -> Self {
        let pixmap =
            Pixmap::new(width.into(), height.into()).expect("a picture has at least one pixel");
        let mut canvas = Self {
            pixmap,
            nearness: Arc::default(),
        };
        canvas.pixels().fill(BACKGROUND);
        canvas
    }

    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub fn encode_png(&self) -> anyhow::Result<Vec<u8>> {
        Ok(self.pixmap.encode_png()?)
    }

    /// It is cut just out of sight, as the rasteriser overflows on what lies far outside.
    fn path(&self, points: &[Vec2], is_closed: bool) -> Option<Path> {
        const MARGIN: f64 = 32.0;
        let mut points: Vec<[f64; 2]> = points.iter().map(|point| point.0.map(f64::from)).collect();
        for (axis, side) in [self.pixmap.width(), self.pixmap.height()]
            .into_iter()
            .enumerate()
        {
            for limit in [-MARGIN, f64::from(side) + MARGIN] {
                points = cut(&points, is_closed, axis, limit);
            }
        }
        let (mut path, &[x, y]) = (PathBuilder::new(), points.first()?);
        path.move_to(x as f32, y as f32);
        points
            .iter()
            .for_each(|&[x, y]| path.line_to(x as f32, y as f32));
        path.finish()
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
        if let Some(path) = self.path(points, false) {
            self.pixmap
                .stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, colour: Colour) {
        if let Some(rectangle) = Rect::from_xywh(corner[0], corner[1], size[0], size[1]) {
            self.pixmap
                .fill_rect(rectangle, &paint(colour), Transform::identity(), None);
        }
    }

    /// Writes a line of text, centred on its place from top to bottom.
    pub fn text(&mut self, text: &str, place: Vec2, pixels: f32, align: Align, colour: Colour) {
        let (Some(outline), width) = text::outline(text, pixels) else {
            return;
        };
        let left = place[0] - width * f32::from(align as u8) / 2.0;
        let shift = Transform::from_translate(left, (place[1] + 0.35 * pixels).round());
        self.pixmap
            .fill_path(&outline, &paint(colour), FillRule::Winding, shift, None);
        // The font is too light to read at small sizes.
        self.pixmap.stroke_path(
            &outline,
            &paint(colour),
            &Stroke {
                width: 0.3,
                ..Stroke::default()
            },
            shift,
            None,
        );
    }

    pub fn width_of(text: &str, pixels: f32) -> f32 {
        text::outline(text, pixels).1
    }

    pub fn paste(&mut self, picture: &Self, [left, top]: [u16; 2]) {
        let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
        self.pixmap.draw_pixmap(
            left.into(),
            top.into(),
            picture.pixmap.as_ref(),
            &paint,
            unmoved,
            None,
        );
    }

    pub fn stamp(
        &mut self,
        sprite: &Sprite,
        quad: &Quad,
        tint: Colour,
        opacity: f32,
        additive: bool,
    ) {
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let (Quad { centre, along, .. }, size) = (quad, quad.size * sprite.overhang);
        let across = Vector([-along[1], along[0]]);
        let range = |axis: usize, most: usize| {
            let reach = (along[axis].abs() * size[0] + across[axis].abs() * size[1]) / 2.0 + 1.0;
            (centre.pixel[axis] - reach) as usize
                ..((centre.pixel[axis] + reach + 1.0) as usize).min(most)
        };
        let level = sprite.level(size[0].min(size[1]));
        let (nearness, pixels) = (
            &self.nearness,
            self.pixmap.data_mut().as_chunks_mut::<4>().0,
        );
        for y in range(1, height) {
            for x in range(0, width) {
                let offset = Vector([x as f32 + 0.5, y as f32 + 0.5]) - centre.pixel;
                let texel = level.sample(
                    offset.dot(*along) / size[0] + 0.5,
                    offset.dot(across) / size[1] + 0.5,
                );
                if texel[3] <= 0.0
                    || nearness
                        .get(y * width + x)
                        .is_some_and(|&wall| wall > centre.scale * 1.005)
                {
                    continue;
                }
                let [tinted @ .., alpha] = tint.tint(texel);
                let (alpha, pixel) = (alpha * opacity, &mut pixels[y * width + x]);
                for (behind, light) in pixel.iter_mut().zip(tinted) {
                    let kept = if additive { 1.0 } else { 1.0 - alpha };
                    *behind = (f32::from(*behind) * kept + 255.0 * light * alpha + 0.5) as u8;
                }
            }
        }
    }
}
