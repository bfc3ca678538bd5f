//! Finds the balls near one point or one sweep.

use std::cell::Cell;

use super::ball::PADDING;
use super::{Ball, Grid, SweptBall};
use crate::math::Vector;

impl<const N: usize> Grid<N> {
    /// Visits the ids of the balls that may come within `radius` of `centre`, once each and in no
    /// set order.
    pub fn query_radius(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(u32)) {
        let radius = radius * (1.0 + PADDING);
        let test = |ball: &Ball<N>| ball.overlaps(centre, radius);
        if self.has_cells() && self.is_scan_cheaper(radius) {
            self.visit_among(self.all_ids(), test, visit);
            return;
        }
        self.visit_among(self.ungridded.iter().copied(), test, &mut visit);
        if self.has_cells() {
            self.visit_in_cells(centre, radius, test, visit);
        }
    }

    /// Visits the ids of the balls that a moving ball may touch, perhaps more than once each.
    /// `visit` returns the fraction of the sweep beyond which nothing matters any more.
    #[inline]
    pub fn query_sweep(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        radius: f32,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let sweep = SweptBall::new(from, to, radius);
        let max_fraction = Cell::new(1.0);
        let test = |ball: &Ball<N>| sweep.may_touch(ball);
        let mut visit = |id: u32| max_fraction.set(visit(id));
        self.visit_among(self.ungridded.iter().copied(), test, &mut visit);
        if !self.has_cells() {
            return;
        }

        let half_length = sweep.delta.length() / 2.0;
        if half_length + sweep.radius <= self.layout.reach {
            let middle = from + sweep.delta * 0.5;
            let cell = self.layout.subcells_under(middle, 0.0).cells();
            let ids = self.entries_in(cell.left, cell.bottom).map(|(_, id)| id);
            self.visit_among(ids, test, visit);
            return;
        }

        // A longer sweep is covered by a row of balls, which are searched nearest first.
        let pieces = half_length / (sweep.radius + self.layout.cell_size());
        let pieces = (pieces as u32).saturating_add(1);
        let piece_radius = half_length / pieces as f32 + sweep.radius;
        if pieces as f32 * self.cells_searched(piece_radius) > self.balls.len() as f32 {
            self.visit_among(self.all_ids(), test, visit);
            return;
        }
        for piece in 0..pieces {
            let start = f64::from(piece) / f64::from(pieces);
            if start > max_fraction.get() + 1e-5 {
                break;
            }
            let middle = from + sweep.delta * ((piece as f32 + 0.5) / pieces as f32);
            self.visit_in_cells(middle, piece_radius, test, &mut visit);
        }
    }

    /// Whether a query of this radius would do no better than testing every ball.
    pub fn is_scan_cheaper(&self, radius: f32) -> bool {
        !self.has_cells() || self.cells_searched(radius) > self.balls.len() as f32
    }

    /// A radius within which a query costs little: that of three cells.
    pub fn cheap_query_radius(&self) -> f32 {
        if self.has_cells() {
            12.0 / self.layout.subcells_per_unit
        } else {
            f32::INFINITY
        }
    }

    /// About how many cells a query of this radius looks in.
    pub fn cells_searched(&self, radius: f32) -> f32 {
        let beyond_reach = (radius - self.layout.reach).max(0.0);
        let across = 1.0 + beyond_reach * self.layout.subcells_per_unit / 2.0;
        across * across
    }

    #[inline]
    fn all_ids(&self) -> std::ops::Range<u32> {
        0..self.balls.len() as u32
    }

    /// Visits those of `ids` whose balls pass `test`.
    #[inline]
    fn visit_among(
        &self,
        ids: impl Iterator<Item = u32>,
        test: impl Fn(&Ball<N>) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        for id in ids {
            if test(&self.balls[id as usize]) {
                visit(id);
            }
        }
    }

    /// Visits, once each, the balls that pass `test` in the cells within `radius` of `centre`.
    #[inline]
    fn visit_in_cells(
        &self,
        centre: Vector<N>,
        radius: f32,
        test: impl Fn(&Ball<N>) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let layout = &self.layout;
        let beyond_reach = (radius - layout.reach).max(0.0);
        let searched = layout.subcells_under(centre, beyond_reach).cells();
        // Exclusive ranges compile to simpler loops.
        for y in searched.bottom..searched.top + 1 {
            for x in searched.left..searched.right + 1 {
                for (entry, id) in self.entries_in(x, y) {
                    if !test(&self.balls[id as usize]) {
                        continue;
                    }
                    // A ball is reported only from the first cell that it shares with the search.
                    let proxy = self.proxies[id as usize];
                    let covered = proxy.subcells(layout).cells();
                    let is_first_shared = covered.left.max(searched.left) == x
                        && covered.bottom.max(searched.bottom) == y;
                    if entry >= proxy.first_entry && is_first_shared {
                        visit(id);
                    }
                }
            }
        }
    }
}
