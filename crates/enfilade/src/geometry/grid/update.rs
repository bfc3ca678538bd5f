//! Keeps the grid up to date.

use std::hint::select_unpredictable;

use super::layout::SUBCELLS;
use super::{Ball, Entry, FEW_BALLS, Grid, Layout, MAX_UNGRIDDED, NO_ENTRY, Proxy, Rect};

/// A ball wider than this many cells is tested one by one too.
const MAX_CELLS_ACROSS: i32 = 12;

// A ball's span of subcells must fit the `u64` of `span_mask`.
const _: () = assert!((MAX_CELLS_ACROSS + 1) * SUBCELLS < 64);

impl<const N: usize> Grid<N> {
    /// The [padded](Ball::padded) ball of each of `count` ids. Once one has changed, no query may
    /// be made before an [`update`](Self::update).
    #[inline]
    pub fn balls_mut(&mut self, count: usize) -> &mut [Ball<N>] {
        self.balls.resize(count, Ball::ABSENT);
        &mut self.balls
    }

    /// Brings the cells up to date with the balls. `reach` gives half the length, plus the radius,
    /// of the sweeps that should be quickest.
    pub fn update(&mut self, reach: impl FnOnce() -> f32) {
        self.list_moved();
        let has_few = present_ids(&self.balls).nth(FEW_BALLS).is_none();
        if has_few {
            self.masks.clear();
            self.ungridded.clear();
            self.ungridded.extend(present_ids(&self.balls));
        } else {
            self.update_cells(reach());
        }
        self.moved.clear();
        debug_assert!(self.ungridded.len() <= MAX_UNGRIDDED);
    }

    /// Changes one [padded](Ball::padded) ball, in constant time on average.
    pub fn set(&mut self, id: u32, ball: Ball<N>) {
        let index = id as usize;
        if self.balls.len() <= index {
            self.balls.resize(index + 1, Ball::ABSENT);
            self.proxies.resize(index + 1, Proxy::NONE);
        }
        self.balls[index] = ball;
        if !ball.is_present() {
            return;
        }
        let has_place = if self.has_cells() {
            self.proxies[index].encloses(&ball) || self.insert_one(index)
        } else {
            self.ungridded
                .retain(|&other| other != id && self.balls[other as usize].is_present());
            self.ungridded.push(id);
            self.ungridded.len() <= FEW_BALLS
        };
        if !has_place {
            self.lay_out(self.layout.reach);
        }
    }

    /// Returns false if the grid needs rebuilding instead, as it has outgrown its layout.
    fn insert_one(&mut self, id: usize) -> bool {
        self.reinsertions_left = self.reinsertions_left.saturating_sub(1);
        self.insert(id) && self.entries.len() <= 2 * self.rebuilt_entries + self.balls.len() / 8
    }

    /// Lists the balls that have left their proxies.
    #[inline(never)]
    fn list_moved(&mut self) {
        debug_assert!(self.moved.is_empty());
        self.proxies.resize(self.balls.len(), Proxy::NONE);
        self.moved.reserve(self.balls.len());
        for (id, (ball, proxy)) in self.balls.iter().zip(&self.proxies).enumerate() {
            if !proxy.encloses(ball) && ball.is_present() {
                self.moved.push(id as u32);
            }
        }
    }

    fn update_cells(&mut self, reach: f32) {
        let suitable_reaches = reach..=2.0 * reach + self.layout.margin;
        let layout_suits = self.has_cells() && suitable_reaches.contains(&self.layout.reach);
        if layout_suits && self.reinsert_moved() {
            return;
        }
        // The extra reach lets sweeps grow a little without another rebuild.
        self.lay_out(1.05 * reach);
    }

    fn lay_out(&mut self, reach: f32) {
        self.layout = Layout::choose(&self.balls, reach);
        while !self.rebuild() {
            self.layout.subcells_per_unit /= 4.0;
        }
    }

    /// Returns false if the grid needs rebuilding instead, as too many balls have moved.
    fn reinsert_moved(&mut self) -> bool {
        self.reinsertions_left = self.reinsertions_left.saturating_sub(self.moved.len());
        if self.reinsertions_left == 0 {
            return false;
        }
        for index in 0..self.moved.len() {
            if !self.insert(self.moved[index] as usize) {
                return false;
            }
        }
        true
    }

    /// Returns false if the cells are too small for too many of the balls.
    fn rebuild(&mut self) -> bool {
        self.masks.clear();
        self.masks.resize(self.layout.cell_count(), 0);
        self.heads.resize(self.layout.cell_count(), NO_ENTRY);
        self.entries.clear();
        self.entries.reserve(5 * self.balls.len());
        self.ungridded.clear();
        self.proxies.fill(Proxy::NONE);
        self.reinsertions_left = self.balls.len() / 8 + 2;
        for id in 0..self.balls.len() {
            if self.balls[id].is_present() && !self.insert(id) {
                return false;
            }
        }
        self.rebuilt_entries = self.entries.len();
        true
    }

    /// Returns false if the ball is too wide for the cells, and so are too many others.
    #[inline]
    fn insert(&mut self, id: usize) -> bool {
        let mut proxy = Proxy {
            fat: self.balls[id],
            first_entry: self.entries.len() as u32,
        };
        proxy.fat.radius += self.layout.margin;
        let subcells = proxy.subcells(&self.layout);
        let fits = |span: i32| (0..=SUBCELLS * MAX_CELLS_ACROSS).contains(&span);
        if fits(subcells.right - subcells.left) && fits(subcells.top - subcells.bottom) {
            self.proxies[id] = proxy;
            self.add_entries(id as u32, subcells);
            return true;
        }
        // It can never leave this proxy, so it is listed only once.
        proxy.fat.radius = f32::INFINITY;
        proxy.first_entry = NO_ENTRY;
        self.proxies[id] = proxy;
        self.ungridded.push(id as u32);
        self.ungridded.len() <= MAX_UNGRIDDED
    }

    /// Adds a ball to the list and the mask of each cell that holds any of `subcells`.
    #[inline]
    fn add_entries(&mut self, id: u32, subcells: Rect) {
        let layout = self.layout;
        let cells = subcells.cells();
        let columns = span_mask(subcells.left, subcells.right);
        let rows = span_mask(subcells.bottom, subcells.top);
        // Most balls fit two cells by two. It is quickest always to visit that many, with no branch
        // on which of them the ball covers. An entry for a cell that it misses is overwritten.
        let width = (cells.right - cells.left + 1).max(2);
        let height = (cells.top - cells.bottom + 1).max(2);
        let mut count = self.entries.len();
        let most_entries = count + (width * height) as usize;
        self.entries.resize(most_entries, Entry::default());
        for y in 0..height {
            // Each row's bit moves to that row's first subcell, so a product gives the whole mask.
            let rows = bits_in_cell(rows, y);
            let row_starts = (rows & 1) | (rows & 2) << 3 | (rows & 4) << 6 | (rows & 8) << 9;
            for x in 0..width {
                let mask = row_starts * bits_in_cell(columns, x);
                let cell = layout.cell_index(cells.left + x, cells.bottom + y);
                let next = select_unpredictable(self.masks[cell] == 0, NO_ENTRY, self.heads[cell]);
                self.entries[count] = Entry { id, next };
                self.masks[cell] |= mask as u16;
                self.heads[cell] = select_unpredictable(mask == 0, next, count as u32);
                count += usize::from(mask != 0);
            }
        }
        self.entries.truncate(count);
    }
}

/// A bit for each subcell from `first` to `last`, counted from the edge of the cell of `first`.
#[inline]
fn span_mask(first: i32, last: i32) -> u64 {
    let cell_edge = first & !(SUBCELLS - 1);
    (2u64 << (last - cell_edge)) - (1 << (first - cell_edge))
}

/// The four bits of a [`span_mask`] that lie in its nth cell.
#[inline]
fn bits_in_cell(span: u64, cell: i32) -> u32 {
    (span >> (SUBCELLS * cell)) as u32 & 0b1111
}

fn present_ids<const N: usize>(balls: &[Ball<N>]) -> impl Iterator<Item = u32> {
    (0..balls.len() as u32).filter(|&id| balls[id as usize].is_present())
}
