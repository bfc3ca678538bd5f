//! Text as outlines, in a font that is built in.

use enfilade::Colour;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

/// Which part of a line of text is at its anchor.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    /// The font's size in pixels.
    pub size: f32,
    pub colour: Colour,
    pub align: Align,
}

impl TextStyle {
    pub const fn left(size: f32, colour: Colour) -> Self {
        Self {
            size,
            colour,
            align: Align::Left,
        }
    }

    pub const fn centred(size: f32, colour: Colour) -> Self {
        Self {
            align: Align::Centre,
            ..Self::left(size, colour)
        }
    }

    pub const fn right(size: f32, colour: Colour) -> Self {
        Self {
            align: Align::Right,
            ..Self::left(size, colour)
        }
    }

    /// The width of a line of text in pixels.
    pub fn width_of(self, text: &str) -> f32 {
        lay_out(text, self.size).width
    }
}

/// A line of text that starts at the origin, with y down.
pub struct Line {
    /// `None` if the line is blank.
    pub outline: Option<Path>,
    pub width: f32,
}

struct Pen {
    path: PathBuilder,
    /// Where the current glyph starts.
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x0, -y0, self.left + x, -y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.path
            .cubic_to(self.left + x0, -y0, self.left + x1, -y1, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Lays out a line at a size in pixels. A character that the font lacks is escaped by its number,
/// so that two names never look the same.
pub fn lay_out(text: &str, size: f32) -> Line {
    let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("a built-in font");
    let size = Size::new(size);
    let charmap = font.charmap();
    let outlines = font.outline_glyphs();
    let metrics = font.glyph_metrics(size, LocationRef::default());

    let mut glyphs = Vec::new();
    for character in text.chars() {
        match charmap.map(character) {
            Some(glyph) if !character.is_control() => glyphs.push(glyph),
            _ => glyphs.extend(character.escape_default().filter_map(|c| charmap.map(c))),
        }
    }
    let mut pen = Pen {
        path: PathBuilder::new(),
        left: 0.0,
    };
    for glyph in glyphs {
        if let Some(outline) = outlines.get(glyph) {
            outline.draw(size, &mut pen).expect("a built-in glyph");
        }
        pen.left += metrics.advance_width(glyph).unwrap_or(0.0);
    }
    Line {
        outline: pen.path.finish(),
        width: pen.left,
    }
}
