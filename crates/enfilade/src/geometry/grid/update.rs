//! Keeps the grid up to date.

use super::{Ball, END, Grid, Layout, MAX_UNGRIDDED};
use crate::Bounds;

/// Up to this many balls are quicker to test one by one.
const FEW: usize = 8;
/// A ball wider than this many cells is tested one by one too.
const WIDEST: i32 = 12;

impl<const N: usize> Grid<N> {
    /// Takes a padded ball for each id. `reach` is half the length, plus the radius, of the sweeps that should be quickest.
    pub fn update(
        &mut self,
        balls: impl ExactSizeIterator<Item = Ball<N>>,
        reach: impl FnOnce() -> f32,
    ) {
        self.balls.resize(balls.len(), Ball::ABSENT);
        self.filed.resize(balls.len(), (Ball::ABSENT, END));
        self.strays.reserve(balls.len());
        for (id, ((new, ball), (filed, _))) in
            balls.zip(&mut self.balls).zip(&self.filed).enumerate()
        {
            *ball = new;
            let stays = (new.centre - filed.centre).max_abs() <= filed.radius - new.radius;
            if !stays && new.is_present() {
                self.strays.push(id as u32);
            }
        }
        if present(&self.balls).nth(FEW).is_none() {
            self.squares.clear();
            self.loose.clear();
            self.strays.clear();
            return self.loose.extend(present(&self.balls));
        }
        let reach = reach();
        let suits = !self.squares.is_empty()
            && (reach..=2.0 * reach + self.layout.slack).contains(&self.layout.reach);
        if !(suits && self.file_strays()) {
            self.layout = self.choose_layout(1.05 * reach);
            while !self.file_all() {
                self.layout.squares_per_length /= 4.0;
            }
        }
        self.strays.clear();
    }

    fn choose_layout(&self, reach: f32) -> Layout {
        const SAMPLES: usize = 16;
        let start = |sample: usize| sample * self.balls.len() / SAMPLES;
        let from = |start: usize| {
            self.balls[start..]
                .iter()
                .chain(&self.balls)
                .copied()
                .find(Ball::is_present)
                .unwrap_or(Ball::ABSENT)
        };
        let sample: [Ball<N>; SAMPLES] = std::array::from_fn(|sample| from(start(sample)));
        let mut radii = sample.map(|ball| ball.radius);
        radii.sort_unstable_by(f32::total_cmp);
        let spread = Bounds::from_points(sample.map(|ball| ball.centre))
            .size()
            .resize::<3>();
        let flattest = (0..3)
            .rev()
            .min_by(|&a, &b| spread[a].total_cmp(&spread[b]))
            .unwrap_or(2);
        let axes = [
            usize::from(flattest == 0),
            if flattest == 2 { 1 } else { 2 },
        ];
        let bits = ((4 * self.balls.len())
            .next_power_of_two()
            .ilog2()
            .div_ceil(2))
        .clamp(5, 11);

        // Where balls are sparse, cells and slack can both be generous.
        let (sparse, width) = (
            spread[axes[0]].min(spread[axes[1]]) / (1 << bits) as f32,
            2.0 * (radii[SAMPLES * 3 / 4] + reach),
        );
        let cell = (if reach == 0.0 { 2.0 * sparse } else { sparse })
            .clamp(1.4 * width, 8.0 * width)
            .max(1e-6);
        let slack = if reach == 0.0 {
            (cell - width) / 2.0
        } else {
            width / 10.0
        };
        Layout {
            axes,
            bits,
            squares_per_length: 4.0 / cell,
            reach,
            slack,
        }
    }

    /// Files again the balls that have left their slack. Fails if that is too many.
    fn file_strays(&mut self) -> bool {
        self.refilings_left = self.refilings_left.saturating_sub(self.strays.len());
        self.refilings_left > 0
            && (0..self.strays.len()).all(|stray| self.file(self.strays[stray] as usize))
    }

    /// Fails if the cells are too small for too many of the balls.
    fn file_all(&mut self) -> bool {
        self.squares.clear();
        self.squares.resize(1 << (2 * self.layout.bits), 0);
        self.first.resize(self.squares.len(), END);
        self.entries.clear();
        self.entries.reserve(5 * self.balls.len());
        self.loose.clear();
        self.filed.fill((Ball::ABSENT, END));
        self.refilings_left = self.balls.len() / 8 + 2;
        (0..self.balls.len()).all(|id| !self.balls[id].is_present() || self.file(id))
    }

    #[inline]
    fn file(&mut self, id: usize) -> bool {
        let (layout, ball) = (self.layout, self.balls[id]);
        let roomy = Ball {
            radius: ball.radius + layout.slack,
            ..ball
        };
        let [[left, right], [bottom, top]] =
            layout.cover(roomy.centre, roomy.radius + layout.reach);
        if ![right - left, top - bottom]
            .iter()
            .all(|across| (0..=4 * WIDEST).contains(across))
        {
            self.filed[id] = (
                Ball {
                    radius: f32::INFINITY,
                    ..ball
                },
                END,
            );
            self.loose.push(id as u32);
            return self.loose.len() <= MAX_UNGRIDDED;
        }
        self.filed[id] = (roomy, self.entries.len() as u32);
        let (width, height) = (
            (right >> 2) - (left >> 2) + 1,
            (top >> 2) - (bottom >> 2) + 1,
        );
        // Bit n says whether the nth square from the first cell's edge is covered.
        let covered = |first: i32, last: i32| (2u64 << (last - (first & !3))) - (1 << (first & 3));
        let (columns, rows) = (covered(left, right), covered(bottom, top));
        let mut count = self.entries.len();
        // Most balls fit two cells by two. Always visiting that many, with no branch on which count, is quickest.
        let (width, height) = (width.max(2), height.max(2));
        self.entries
            .resize(count + (width * height) as usize, [0; 2]);
        for y in 0..height {
            let rows = ((rows >> (4 * y)) & 15) as u32;
            let rows = (rows & 1) | (rows & 2) << 3 | (rows & 4) << 6 | (rows & 8) << 9;
            for x in 0..width {
                let (mask, cell) = (
                    rows * ((columns >> (4 * x)) & 15) as u32,
                    layout.cell((left >> 2) + x, (bottom >> 2) + y),
                );
                let next =
                    std::hint::select_unpredictable(self.squares[cell] == 0, END, self.first[cell]);
                self.entries[count] = [id as u32, next];
                self.squares[cell] |= mask as u16;
                self.first[cell] = std::hint::select_unpredictable(mask == 0, next, count as u32);
                count += usize::from(mask != 0);
            }
        }
        self.entries.truncate(count);
        true
    }
}

fn present<const N: usize>(balls: &[Ball<N>]) -> impl Iterator<Item = u32> {
    (0..)
        .zip(balls)
        .filter(|(_, ball)| ball.is_present())
        .map(|(id, _)| id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Vector;

    #[test]
    fn a_ball_of_negative_size_does_not_hide_the_others() {
        let ball = |id: u32| Ball {
            centre: Vector([id as f32 * 9.0; 2]),
            radius: if id == 0 { -99.0 } else { 1.0 },
        };
        let (mut grid, mut found) = (Grid::default(), Vec::new());
        grid.update((0..40).map(ball), || 1.0);
        grid.query_radius(ball(30).centre, 2.0, |id| found.push(id));
        assert_eq!(found, [30]);
    }
}
