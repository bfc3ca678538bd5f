//! Vector drawing for the games' sprites.

use enfilade::Colour;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Shader, SpreadMode, Stroke, Transform,
};

/// An x and a y, each from -1 to 1, with y up.
pub type Point = (f32, f32);

const OUTLINE_WIDTH: f32 = 0.035;
const OUTLINE_SHADE: f32 = 0.08;

/// Draws a square picture in shades of one tint.
///
/// A shade of 0 is black, 0.5 is the tint, and 1 is white. A pair of shades is a gradient from the
/// top of a shape to its bottom.
pub struct Pen {
    pixmap: Pixmap,
    tint: Colour,
    transform: Transform,
}

impl Pen {
    /// Starts a transparent picture that is `side` pixels square.
    pub fn new(side: u32, tint: Colour) -> Self {
        let half = side as f32 / 2.0;
        Self {
            pixmap: Pixmap::new(side, side).expect("a side is at least 8"),
            tint,
            transform: Transform::from_row(half, 0.0, 0.0, -half, half, half),
        }
    }

    pub fn finish(self) -> Pixmap {
        self.pixmap
    }

    /// Draws something, and then its mirror image across the y axis.
    pub fn mirrored(&mut self, draw: impl Fn(&mut Self)) {
        for x_scale in [1.0, -1.0] {
            self.transformed(Transform::from_scale(x_scale, 1.0), &draw);
        }
    }

    /// Draws `count` copies of something, evenly round the centre, starting at `first_degrees`.
    pub fn round(&mut self, count: u16, first_degrees: f32, draw: impl Fn(&mut Self)) {
        for copy in 0..count {
            let degrees = first_degrees + 360.0 * f32::from(copy) / f32::from(count);
            self.transformed(Transform::from_rotate(degrees), &draw);
        }
    }

    fn transformed(&mut self, transform: Transform, draw: impl Fn(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(transform);
        draw(self);
        self.transform = outer;
    }

    /// Draws an outlined polygon.
    pub fn facet(&mut self, corners: &[Point], shades: [f32; 2]) {
        let mut path = polyline(corners);
        path.close();
        self.fill_outlined(path.finish(), shades);
    }

    /// Draws an outlined polygon with rounded corners. A corner that is given twice stays sharp.
    pub fn blob(&mut self, corners: &[Point], shades: [f32; 2]) {
        let middle_of_edge = |index: usize| {
            let from = corners[index];
            let to = corners[(index + 1) % corners.len()];
            (from.0.midpoint(to.0), from.1.midpoint(to.1))
        };
        let mut path = polyline(&[middle_of_edge(corners.len() - 1)]);
        for (index, &(x, y)) in corners.iter().enumerate() {
            let (end_x, end_y) = middle_of_edge(index);
            path.quad_to(x, y, end_x, end_y);
        }
        path.close();
        self.fill_outlined(path.finish(), shades);
    }

    /// Draws a filled circle with an outline.
    pub fn ball(&mut self, (x, y): Point, radius: f32, shades: [f32; 2]) {
        self.fill_outlined(PathBuilder::from_circle(x, y, radius), shades);
    }

    /// Draws a filled circle with no outline.
    pub fn dot(&mut self, (x, y): Point, radius: f32, shade: f32) {
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.fill(&circle, [shade; 2]);
        }
    }

    /// Draws a circle's rim.
    pub fn ring(&mut self, (x, y): Point, radius: f32, width: f32, shade: f32) {
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.stroke(&circle, width, self.solid(shade));
        }
    }

    pub fn line(&mut self, points: &[Point], width: f32, shade: f32) {
        self.shaded_line(points, width, [shade; 2]);
    }

    /// Draws a line whose gradient runs from the top of the picture to its bottom.
    pub fn shaded_line(&mut self, points: &[Point], width: f32, shades: [f32; 2]) {
        if let Some(path) = polyline(points).finish() {
            self.stroke(&path, width, self.gradient(1.0, -1.0, shades));
        }
    }

    /// Fills the picture with the shade and the opacity that `formula` gives for each x and y.
    pub fn wash(&mut self, formula: impl Fn(f32, f32) -> (f32, f32)) {
        let side = self.pixmap.width() as usize;
        let coordinate = |texel: usize| (texel as f32 + 0.5) / side as f32 * 2.0 - 1.0;
        for index in 0..side * side {
            let (shade, opacity) = formula(coordinate(index % side), -coordinate(index / side));
            let colour = self.colour(shade, opacity);
            self.pixmap.pixels_mut()[index] = colour.premultiply().to_color_u8();
        }
    }

    fn fill_outlined(&mut self, path: Option<Path>, shades: [f32; 2]) {
        let Some(path) = path else { return };
        // The fill covers the inner half of the stroke.
        self.stroke(&path, 2.0 * OUTLINE_WIDTH, self.solid(OUTLINE_SHADE));
        self.fill(&path, shades);
    }

    fn fill(&mut self, path: &Path, shades: [f32; 2]) {
        // To tiny-skia y is down, so its "bottom" is our top.
        let bounds = path.bounds();
        let paint = Paint {
            shader: self.gradient(bounds.bottom(), bounds.top(), shades),
            ..Paint::default()
        };
        self.pixmap
            .fill_path(path, &paint, FillRule::Winding, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, shader: Shader) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        self.pixmap
            .stroke_path(path, &paint, &stroke, self.transform, None);
    }

    fn gradient(&self, top: f32, bottom: f32, [first, last]: [f32; 2]) -> Shader<'static> {
        if first == last {
            return self.solid(first);
        }
        // The tint is not linear in the shade, so two stops are not enough.
        let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(|fraction: f32| {
            let shade = first + (last - first) * fraction;
            GradientStop::new(fraction, self.colour(shade, 1.0))
        });
        let gradient = LinearGradient::new(
            (0.0, top).into(),
            (0.0, bottom).into(),
            stops.into(),
            SpreadMode::Pad,
            Transform::identity(),
        );
        gradient.unwrap_or(self.solid(first))
    }

    fn solid(&self, shade: f32) -> Shader<'static> {
        Shader::SolidColor(self.colour(shade, 1.0))
    }

    fn colour(&self, shade: f32, opacity: f32) -> Color {
        let tinted = self.tint.tint([shade, shade, shade, opacity]);
        let [red, green, blue, alpha] = tinted.map(|value| value.clamp(0.0, 1.0));
        Color::from_rgba(red, green, blue, alpha).unwrap_or(Color::TRANSPARENT)
    }
}

fn polyline(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, &(x, y)) in points.iter().enumerate() {
        if index == 0 {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
    path
}
