//! Draws in a square from -1 to 1, with y up. An ink is a grey: 0 is black, 0.5 the tint, and 1 white.

use enfilade::Colour;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Shader, SpreadMode, Stroke, Transform,
};

pub type Point = (f32, f32);

const OUTLINE: f32 = 0.035;
const OUTLINE_INK: f32 = 0.08;

pub struct Pen {
    pixmap: Pixmap,
    tint: Colour,
    transform: Transform,
}

impl Pen {
    pub fn new(side: u32, tint: Colour) -> Self {
        let (pixmap, half) = (
            Pixmap::new(side, side).expect("a side is at least 8"),
            side as f32 / 2.0,
        );
        Self {
            pixmap,
            tint,
            transform: Transform::from_row(half, 0.0, 0.0, -half, half, half),
        }
    }

    pub fn finish(self) -> Pixmap {
        self.pixmap
    }

    /// Draws something, and its mirror image.
    pub fn mirrored(&mut self, draw: impl Fn(&mut Self)) {
        [1.0, -1.0]
            .into_iter()
            .for_each(|x| self.within(Transform::from_scale(x, 1.0), &draw));
    }

    /// Draws something so many times round the centre, from an angle in degrees.
    pub fn round(&mut self, count: u16, from: f32, draw: impl Fn(&mut Self)) {
        for turn in 0..count {
            self.within(
                Transform::from_rotate(from + 360.0 * f32::from(turn) / f32::from(count)),
                &draw,
            );
        }
    }

    fn within(&mut self, transform: Transform, draw: impl Fn(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(transform);
        draw(self);
        self.transform = outer;
    }

    /// An outlined polygon, shaded from its top to its bottom.
    pub fn facet(&mut self, corners: &[Point], inks: [f32; 2]) {
        let mut path = polyline(corners);
        path.close();
        self.solid(path.finish(), inks);
    }

    /// The same, with its corners rounded off. One that is given twice stays sharp.
    pub fn blob(&mut self, corners: &[Point], inks: [f32; 2]) {
        let middle = |index: usize| {
            let [a, b] = [index, index + 1].map(|index| corners[index % corners.len()]);
            (a.0.midpoint(b.0), a.1.midpoint(b.1))
        };
        let mut path = polyline(&[middle(corners.len() - 1)]);
        corners
            .iter()
            .enumerate()
            .for_each(|(index, &(x, y))| path.quad_to(x, y, middle(index).0, middle(index).1));
        path.close();
        self.solid(path.finish(), inks);
    }

    /// An outlined circle.
    pub fn ball(&mut self, (x, y): Point, radius: f32, inks: [f32; 2]) {
        self.solid(PathBuilder::from_circle(x, y, radius), inks);
    }

    /// A plain circle.
    pub fn dot(&mut self, (x, y): Point, radius: f32, ink: f32) {
        self.fill(PathBuilder::from_circle(x, y, radius).as_ref(), [ink; 2]);
    }

    pub fn ring(&mut self, (x, y): Point, radius: f32, width: f32, ink: f32) {
        self.stroke(
            PathBuilder::from_circle(x, y, radius).as_ref(),
            width,
            Shader::SolidColor(self.colour(ink, 1.0)),
        );
    }

    pub fn line(&mut self, points: &[Point], width: f32, ink: f32) {
        self.shaded_line(points, width, [ink; 2]);
    }

    /// A line that is shaded from the top of the square to its bottom.
    pub fn shaded_line(&mut self, points: &[Point], width: f32, inks: [f32; 2]) {
        self.stroke(
            polyline(points).finish().as_ref(),
            width,
            self.shading(1.0, -1.0, inks),
        );
    }

    /// Fills the square with the ink and opacity that a formula gives at each point.
    pub fn wash(&mut self, formula: impl Fn(f32, f32) -> (f32, f32)) {
        let side = self.pixmap.width() as usize;
        let place = |texel: usize| (texel as f32 + 0.5) / side as f32 * 2.0 - 1.0;
        for index in 0..side * side {
            let (ink, opacity) = formula(place(index % side), -place(index / side));
            self.pixmap.pixels_mut()[index] = self.colour(ink, opacity).premultiply().to_color_u8();
        }
    }

    fn solid(&mut self, path: Option<Path>, inks: [f32; 2]) {
        self.stroke(
            path.as_ref(),
            2.0 * OUTLINE,
            Shader::SolidColor(self.colour(OUTLINE_INK, 1.0)),
        );
        self.fill(path.as_ref(), inks);
    }

    fn fill(&mut self, path: Option<&Path>, inks: [f32; 2]) {
        if let Some(path) = path {
            let paint = Paint {
                shader: self.shading(path.bounds().bottom(), path.bounds().top(), inks),
                ..Paint::default()
            };
            self.pixmap
                .fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    fn stroke(&mut self, path: Option<&Path>, width: f32, shader: Shader) {
        if let Some(path) = path {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(
                path,
                &Paint {
                    shader,
                    ..Paint::default()
                },
                &stroke,
                self.transform,
                None,
            );
        }
    }

    fn shading(&self, top: f32, bottom: f32, [first, last]: [f32; 2]) -> Shader<'static> {
        let stop =
            |share: f32| GradientStop::new(share, self.colour(first + (last - first) * share, 1.0));
        let (from, to, stops) = (
            (0.0, top).into(),
            (0.0, bottom).into(),
            [0.0, 0.25, 0.5, 0.75, 1.0].map(stop),
        );
        let gradient = || {
            LinearGradient::new(
                from,
                to,
                stops.into(),
                SpreadMode::Pad,
                Transform::identity(),
            )
        };
        (first != last)
            .then(gradient)
            .flatten()
            .unwrap_or(Shader::SolidColor(self.colour(first, 1.0)))
    }

    fn colour(&self, ink: f32, opacity: f32) -> Color {
        let [red, green, blue, alpha] = self
            .tint
            .tint([ink, ink, ink, opacity])
            .map(|value| value.clamp(0.0, 1.0));
        Color::from_rgba(red, green, blue, alpha).unwrap_or(Color::TRANSPARENT)
    }
}

fn polyline(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, &(x, y)) in points.iter().enumerate() {
        if index == 0 {
            path.move_to(x, y)
        } else {
            path.line_to(x, y)
        }
    }
    path
}
