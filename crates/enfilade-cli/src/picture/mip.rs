//! The mip levels of a sprite, and how they are sampled.

/// One size of a sprite. Its texels are premultiplied RGBA, from 0 to 1.
pub struct Mip {
    size: [usize; 2],
    texels: Vec<[f32; 4]>,
}

impl Mip {
    pub fn from_fn(size: [usize; 2], texel_at: impl Fn(usize, usize) -> [f32; 4]) -> Self {
        let [width, height] = size;
        let texels = (0..width * height).map(|index| texel_at(index % width, index / width));
        Self {
            size,
            texels: texels.collect(),
        }
    }

    pub fn shorter_side(&self) -> usize {
        self.size[0].min(self.size[1])
    }

    pub fn halved(&self) -> Self {
        let size = self.size.map(|side| side.div_ceil(2));
        Self::from_fn(size, |x, y| {
            let u = (x as f32 + 0.5) / size[0] as f32;
            let v = (y as f32 + 0.5) / size[1] as f32;
            self.bilinear(u, v)
        })
    }

    /// The colour, not premultiplied, and the opacity at a point from (0, 0) to (1, 1).
    pub fn sample(&self, u: f32, v: f32) -> [f32; 4] {
        let [red, green, blue, alpha] = self.bilinear(u, v);
        [red / alpha, green / alpha, blue / alpha, alpha]
    }

    /// Texels beyond the edges are transparent.
    fn bilinear(&self, u: f32, v: f32) -> [f32; 4] {
        let [width, height] = self.size;
        let x = u * width as f32 + 0.5;
        let y = v * height as f32 + 0.5;
        let mut sums = [0.0; 4];
        if x > 0.0 && y > 0.0 {
            for (row, row_weight) in neighbours(y, height) {
                for (column, column_weight) in neighbours(x, width) {
                    let texel = self.texels[row * width + column];
                    for (sum, value) in sums.iter_mut().zip(texel) {
                        *sum += value * column_weight * row_weight;
                    }
                }
            }
        }
        sums
    }
}

/// The index and weight of the texel on each side of a coordinate, in which the centre of texel 0
/// is at 1. One that is not among the `count` texels is left out.
fn neighbours(coordinate: f32, count: usize) -> impl Iterator<Item = (usize, f32)> {
    let after = coordinate as usize;
    let before = after.wrapping_sub(1);
    let fraction = coordinate.fract();
    [(before, 1.0 - fraction), (after, fraction)]
        .into_iter()
        .filter(move |&(index, _)| index < count)
}
