//! Sprites: the built-in set, which is drawn from formulas, and users' PNGs.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use enfilade::Scene;
use tiny_skia::Pixmap;

use crate::input;

/// Of all of a scene's own sprites, and of the file of each.
const MOST_PIXELS: u64 = 4096 * 4096;
const MOST_MEBIBYTES: u64 = 256;

/// Each gives the grey and the opacity at a point, with the hitbox from -1 to 1 and +x forward.
type Formula = fn(f32, f32) -> (f32, f32);

/// How far past the hitbox the built-in sprites glow.
const GLOW: f32 = 1.75;

/// The first serves for every name that is not here.
const BUILT_IN: [(&str, Formula); 9] = [
    ("orb", |x, y| gem(x.hypot(y))),
    ("rice", |x, y| gem(y.abs() + x * x)),
    ("diamond", |x, y| gem((x.abs() + y.abs()) / 1.2)),
    ("arrow", |x, y| {
        gem(((0.5 * x + y.abs()) / 0.6).max((-x - 0.5 * y.abs()) / 0.55))
    }),
    ("star", |x, y| {
        gem(x.hypot(y) / (1.25 - 0.65 * (2.5 * y.atan2(x)).sin().abs()))
    }),
    ("ring", |x, y| gem((x.hypot(y) - 0.78).abs() / 0.26)),
    ("beam", |x, y| {
        gem(y.abs().max(1.0 - 40.0 * (1.0 - x.abs())))
    }),
    ("streak", |x, y| {
        (
            0.5 + 0.25 * (x + 1.0),
            fade(y.hypot(x.max(0.6) * 2.5 - 1.5), 0.3, 1.2) * fade(-x, -0.8, 1.4),
        )
    }),
    ("spark", |x, y| {
        (
            0.5 + 0.4 * fade(x.hypot(y), 0.0, 0.8),
            fade(x.hypot(y), 0.0, GLOW).powi(2),
        )
    }),
];

/// 1 up to `from`, and smoothly down to 0 at `to`.
fn fade(value: f32, from: f32, to: f32) -> f32 {
    let share = ((to - value) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A white core, a coloured rim and a soft glow, where `distance` is 0 in the middle and 1 at the outline.
fn gem(distance: f32) -> (f32, f32) {
    (
        0.5 + 0.5 * fade(distance, 0.3, 0.75),
        fade(distance, 0.92, 1.05).max(0.4 * fade(distance, 0.6, GLOW).powi(2)),
    )
}

/// One size of a sprite, in RGBA from 0 to 1 with colour multiplied by opacity.
pub struct Level {
    size: [usize; 2],
    texels: Vec<[f32; 4]>,
}

impl Level {
    fn new(size: [usize; 2], texel: impl Fn(usize, usize) -> [f32; 4]) -> Self {
        Self {
            size,
            texels: (0..size[0] * size[1])
                .map(|index| texel(index % size[0], index / size[0]))
                .collect(),
        }
    }

    fn halved(&self) -> Self {
        let size = self.size.map(|side| side.div_ceil(2));
        Self::new(size, |x, y| {
            self.blend(
                (x as f32 + 0.5) / size[0] as f32,
                (y as f32 + 0.5) / size[1] as f32,
            )
        })
    }

    fn blend(&self, u: f32, v: f32) -> [f32; 4] {
        let (x, y) = (u * self.size[0] as f32 + 0.5, v * self.size[1] as f32 + 0.5);
        let mut sum = [0.0; 4];
        if x > 0.0 && y > 0.0 {
            let around = |at: f32| {
                [
                    ((at as usize).wrapping_sub(1), 1.0 - at.fract()),
                    (at as usize, at.fract()),
                ]
            };
            for (row, row_weight) in around(y).into_iter().filter(|&(row, _)| row < self.size[1]) {
                for (column, weight) in around(x)
                    .into_iter()
                    .filter(|&(column, _)| column < self.size[0])
                {
                    let texel = self.texels[row * self.size[0] + column];
                    sum.iter_mut()
                        .zip(texel)
                        .for_each(|(sum, value)| *sum += value * weight * row_weight);
                }
            }
        }
        sum
    }

    /// The colour and opacity at a place from (0, 0) to (1, 1).
    pub fn sample(&self, u: f32, v: f32) -> [f32; 4] {
        let [red, green, blue, alpha] = self.blend(u, v);
        [red / alpha, green / alpha, blue / alpha, alpha]
    }
}

pub struct Sprite {
    /// From the largest down.
    levels: Vec<Level>,
    /// Its size over its instance's.
    pub overhang: f32,
}

impl Sprite {
    fn new(full: Level, overhang: f32) -> Self {
        let levels = std::iter::successors(Some(full), |level| {
            level
                .size
                .iter()
                .all(|&side| side > 4)
                .then(|| level.halved())
        });
        Self {
            levels: levels.collect(),
            overhang,
        }
    }

    fn drawn(formula: Formula) -> Self {
        const SIDE: usize = 128;
        let place = |texel: usize| ((texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0) * GLOW;
        let texel = |x: usize, y: usize| {
            let (grey, alpha) = formula(place(x), place(y));
            [grey.min(1.0), grey.min(1.0), grey.min(1.0), 1.0].map(|value| value * alpha)
        };
        Self::new(Level::new([SIDE; 2], texel), GLOW)
    }

    fn from_png(image: &Pixmap) -> Self {
        let (size, texels) = (
            [image.width() as usize, image.height() as usize],
            image.data().as_chunks::<4>().0,
        );
        Self::new(
            Level::new(size, |x, y| {
                texels[y * size[0] + x].map(|byte| f32::from(byte) / 255.0)
            }),
            1.0,
        )
    }

    /// The level to draw from at a size in pixels.
    pub fn level(&self, pixels: f32) -> &Level {
        let enough = self
            .levels
            .iter()
            .rfind(|level| level.size[0].min(level.size[1]) as f32 >= pixels);
        enough.unwrap_or(&self.levels[0])
    }
}

/// Takes its pixels from those that are `left` before it unpacks them, as a small file can hold very many.
fn read_png(path: &Path, left: &mut u64) -> Result<Pixmap> {
    let bytes = input::read(path, MOST_MEBIBYTES)?;
    ensure!(bytes.starts_with(b"\x89PNG"), "it is not a PNG");
    let sides = bytes.get(16..24).context("it is cut short")?.as_chunks().0;
    let pixels: u64 = sides
        .iter()
        .map(|&side| u64::from(u32::from_be_bytes(side)))
        .product();
    let refusal = || format!("a scene's sprites are limited to {MOST_PIXELS} pixels in all");
    *left = left.checked_sub(pixels).with_context(refusal)?;
    Ok(Pixmap::decode_png(&bytes)?)
}

pub struct Sprites(HashMap<String, Sprite>);

impl Sprites {
    /// A sprite whose name ends in `.png` is that file, from the scene's folder.
    pub fn load<const N: usize>(scene: &Scene<N>) -> Result<Self> {
        let mut sprites: HashMap<_, _> = BUILT_IN
            .map(|(name, formula)| (name.to_owned(), Sprite::drawn(formula)))
            .into();
        let mut left = MOST_PIXELS;
        for (name, path) in Self::files(scene) {
            let image = read_png(&path, &mut left)
                .with_context(|| format!("cannot read the sprite {}", path.display()))?;
            sprites.insert(name.clone(), Sprite::from_png(&image));
        }
        Ok(Self(sprites))
    }

    /// The names of a scene's own sprites, and their files.
    pub fn files<const N: usize>(scene: &Scene<N>) -> impl Iterator<Item = (&String, PathBuf)> {
        let names = scene
            .arsenal
            .definitions()
            .projectiles
            .values()
            .filter_map(|it| it.look.sprite.as_ref());
        let own: BTreeSet<&String> = names
            .filter(|name| name.to_lowercase().ends_with(".png"))
            .collect();
        let scene = scene
            .files()
            .first()
            .map_or(Path::new(""), PathBuf::as_path);
        // Either slash works everywhere, as in the scene's other paths.
        own.into_iter()
            .map(move |name| (name, scene.with_file_name(name.replace('\\', "/"))))
    }

    pub fn get(&self, name: Option<&str>) -> &Sprite {
        name.and_then(|name| self.0.get(name))
            .unwrap_or_else(|| &self.0[BUILT_IN[0].0])
    }
}
