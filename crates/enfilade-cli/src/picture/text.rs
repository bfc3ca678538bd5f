//! Text as outlines, in a font that is built in.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

struct Pen {
    path: PathBuilder,
    /// Where the glyph in hand starts.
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

/// A line of text that starts at the origin, with y down, and its width. A character that the font lacks is spelt by
/// its number, so that two names never look the same.
pub fn outline(text: &str, pixels: f32) -> (Option<Path>, f32) {
    let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("a built-in font");
    let (size, characters, outlines) = (Size::new(pixels), font.charmap(), font.outline_glyphs());
    let metrics = font.glyph_metrics(size, LocationRef::default());
    let spell = |character: char| match characters.map(character) {
        Some(_) if !character.is_control() => character.to_string(),
        _ => character.escape_default().to_string(),
    };
    let mut pen = Pen {
        path: PathBuilder::new(),
        left: 0.0,
    };
    for glyph in text
        .chars()
        .map(spell)
        .collect::<String>()
        .chars()
        .filter_map(|it| characters.map(it))
    {
        if let Some(outline) = outlines.get(glyph) {
            outline.draw(size, &mut pen).expect("a built-in glyph");
        }
        pen.left += metrics.advance_width(glyph).unwrap_or(0.0);
    }
    (pen.path.finish(), pen.left)
}
