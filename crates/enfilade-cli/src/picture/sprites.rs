//! Sprites: the built-in set, which is drawn from formulas, and users' PNGs.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use enfilade::Scene;
use tiny_skia::Pixmap;

use super::mip::Mip;
use crate::input;

/// The limits on all of a scene's own sprites together, and on the file of each.
const MAX_PIXELS: u64 = 4096 * 4096;
const MAX_MEBIBYTES: u64 = 256;
/// A mip level with a side this short is the last.
const MIN_MIP_SIDE: usize = 4;

/// How far the built-in sprites glow from their centre, where their hitbox ends at 1.
const GLOW: f32 = 1.75;
/// The texels along each side of a built-in sprite.
const BUILT_IN_SIDE: usize = 128;

/// A point of a built-in sprite. When it is tinted, a grey of 0.5 is the tint and 1 is white.
struct Shade {
    grey: f32,
    alpha: f32,
}

/// Shades the point (x, y), where the hitbox spans -1 to 1 and +x is forward.
type Shader = fn(f32, f32) -> Shade;

/// The first serves for every name that is not here.
const BUILT_IN: [(&str, Shader); 9] = [
    ("orb", |x, y| glowing(x.hypot(y))),
    ("rice", |x, y| glowing(y.abs() + x * x)),
    ("diamond", |x, y| glowing((x.abs() + y.abs()) / 1.2)),
    ("arrow", |x, y| {
        let front = (0.5 * x + y.abs()) / 0.6;
        let notch = (-x - 0.5 * y.abs()) / 0.55;
        glowing(front.max(notch))
    }),
    ("star", |x, y| {
        let radius = 1.25 - 0.65 * (2.5 * y.atan2(x)).sin().abs();
        glowing(x.hypot(y) / radius)
    }),
    ("ring", |x, y| glowing((x.hypot(y) - 0.78).abs() / 0.26)),
    ("beam", |x, y| {
        let ends = 1.0 - 40.0 * (1.0 - x.abs());
        glowing(y.abs().max(ends))
    }),
    ("streak", |x, y| Shade {
        grey: 0.5 + 0.25 * (x + 1.0),
        alpha: fade(y.hypot(x.max(0.6) * 2.5 - 1.5), 0.3, 1.2) * fade(-x, -0.8, 1.4),
    }),
    ("spark", |x, y| Shade {
        grey: 0.5 + 0.4 * fade(x.hypot(y), 0.0, 0.8),
        alpha: fade(x.hypot(y), 0.0, GLOW).powi(2),
    }),
];

/// A smoothstep that falls from 1 at `from` to 0 at `to`.
fn fade(value: f32, from: f32, to: f32) -> f32 {
    let fraction = ((to - value) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// A white core, a coloured rim and a soft glow. `distance` is 0 in the middle and 1 at the rim.
fn glowing(distance: f32) -> Shade {
    let body = fade(distance, 0.92, 1.05);
    let glow = 0.4 * fade(distance, 0.6, GLOW).powi(2);
    Shade {
        grey: 0.5 + 0.5 * fade(distance, 0.3, 0.75),
        alpha: body.max(glow),
    }
}

pub struct Sprite {
    /// From the largest down.
    mips: Vec<Mip>,
    /// How many times larger it is drawn than its instance.
    pub relative_size: f32,
}

impl Sprite {
    fn new(full_size: Mip, relative_size: f32) -> Self {
        let mut mips = vec![full_size];
        while let Some(last) = mips.last()
            && last.shorter_side() > MIN_MIP_SIDE
        {
            mips.push(last.halved());
        }
        Self {
            mips,
            relative_size,
        }
    }

    fn from_shader(shader: Shader) -> Self {
        let coordinate =
            |texel: usize| ((texel as f32 + 0.5) / BUILT_IN_SIDE as f32 * 2.0 - 1.0) * GLOW;
        let full_size = Mip::from_fn([BUILT_IN_SIDE; 2], |x, y| {
            let Shade { grey, alpha } = shader(coordinate(x), coordinate(y));
            let premultiplied = grey.min(1.0) * alpha;
            [premultiplied, premultiplied, premultiplied, alpha]
        });
        Self::new(full_size, GLOW)
    }

    fn from_image(image: &Pixmap) -> Self {
        let width = image.width() as usize;
        let height = image.height() as usize;
        let texels = image.data().as_chunks::<4>().0;
        let full_size = Mip::from_fn([width, height], |x, y| {
            texels[y * width + x].map(|byte| f32::from(byte) / 255.0)
        });
        Self::new(full_size, 1.0)
    }

    /// The smallest mip level that has at least `pixels` along each side, or else the largest.
    pub fn mip_for(&self, pixels: f32) -> &Mip {
        let is_enough = |mip: &&Mip| mip.shorter_side() as f32 >= pixels;
        self.mips.iter().rfind(is_enough).unwrap_or(&self.mips[0])
    }
}

/// Takes the image's pixels from `pixel_budget` before it decodes them, as a small file can hold
/// very many.
fn read_png(path: &Path, pixel_budget: &mut u64) -> Result<Pixmap> {
    const WIDTH_AND_HEIGHT: Range<usize> = 16..24;
    let bytes = input::read(path, MAX_MEBIBYTES)?;
    ensure!(bytes.starts_with(b"\x89PNG"), "it is not a PNG");
    let header = bytes.get(WIDTH_AND_HEIGHT).context("it is cut short")?;
    let sides = header.as_chunks().0.iter().copied().map(u32::from_be_bytes);
    let pixels: u64 = sides.map(u64::from).product();
    ensure!(
        pixels <= *pixel_budget,
        "a scene's sprites are limited to {MAX_PIXELS} pixels in all"
    );
    *pixel_budget -= pixels;
    Ok(Pixmap::decode_png(&bytes)?)
}

/// Every sprite that a scene can use, by name.
pub struct Sprites(HashMap<String, Sprite>);

impl Sprites {
    /// Draws the built-in sprites, and reads the scene's own.
    pub fn load<const N: usize>(scene: &Scene<N>) -> Result<Self> {
        let mut sprites = HashMap::new();
        for (name, shader) in BUILT_IN {
            sprites.insert(name.to_owned(), Sprite::from_shader(shader));
        }
        let mut pixel_budget = MAX_PIXELS;
        for (name, path) in Self::files(scene) {
            let image = read_png(&path, &mut pixel_budget)
                .with_context(|| format!("cannot read the sprite {}", path.display()))?;
            sprites.insert(name.to_owned(), Sprite::from_image(&image));
        }
        Ok(Self(sprites))
    }

    /// The files of a scene's own sprites, by name. A name that ends in `.png` is a path from the
    /// scene's folder.
    pub fn files<const N: usize>(scene: &Scene<N>) -> BTreeMap<&str, PathBuf> {
        let scene_file = scene.files().first().cloned().unwrap_or_default();
        let mut files = BTreeMap::new();
        for projectile in scene.arsenal.definitions().projectiles.values() {
            if let Some(name) = projectile.look.sprite.as_deref()
                && name.to_lowercase().ends_with(".png")
            {
                // Either slash works everywhere, as in the scene's other paths.
                files.insert(name, scene_file.with_file_name(name.replace('\\', "/")));
            }
        }
        files
    }

    pub fn get(&self, name: Option<&str>) -> &Sprite {
        let (default_name, _) = BUILT_IN[0];
        name.and_then(|name| self.0.get(name))
            .unwrap_or_else(|| &self.0[default_name])
    }
}
