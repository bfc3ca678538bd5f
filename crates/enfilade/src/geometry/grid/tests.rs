use std::collections::BTreeSet;

use super::layout::SUBCELLS;
use super::{Ball, BroadPhaseScratch, Grid, MAX_UNGRIDDED, NO_ENTRY, SweptBall};
use crate::math::simd::{ROWS, RowMask};
use crate::math::{InstructionSet, Random, Vector};

impl<const N: usize> Grid<N> {
    /// Whether the lists are well formed, and each ball is either ungridded or in every cell and
    /// subcell that it covers.
    pub fn validate(&self) -> bool {
        let ungridded: BTreeSet<u32> = self.ungridded.iter().copied().collect();
        if ungridded.len() != self.ungridded.len() || ungridded.len() > MAX_UNGRIDDED {
            return false;
        }
        // Each entry leads to an earlier one, so every list ends.
        for (index, entry) in (0..).zip(&self.entries) {
            let is_linked = entry.next == NO_ENTRY || entry.next < index;
            if self.has_cells() && !(is_linked && (entry.id as usize) < self.balls.len()) {
                return false;
            }
        }
        (0..).zip(&self.balls).all(|(id, ball)| {
            !ball.is_present() || ungridded.contains(&id) != self.is_in_its_cells(id)
        })
    }

    fn is_in_its_cells(&self, id: u32) -> bool {
        let proxy = self.proxies[id as usize];
        let has_entries = self.has_cells() && proxy.first_entry != NO_ENTRY;
        if !has_entries || !proxy.encloses(&self.balls[id as usize]) {
            return false;
        }
        let covered = proxy.subcells(&self.layout);
        for y in covered.bottom..=covered.top {
            for x in covered.left..=covered.right {
                let [cell_x, cell_y] = [x, y].map(|at| at.div_euclid(SUBCELLS));
                let bit = y.rem_euclid(SUBCELLS) * SUBCELLS + x.rem_euclid(SUBCELLS);
                let mask = self.masks[self.layout.cell_index(cell_x, cell_y)];
                let entries = self.entries_in(cell_x, cell_y);
                let live = entries.filter(|&(entry, its)| its == id && entry >= proxy.first_entry);
                if mask >> bit & 1 == 0 || live.count() != 1 {
                    return false;
                }
            }
        }
        true
    }
}

/// Balls that drift, jump, vanish and come back, in a grid that follows them.
struct Crowd<const N: usize> {
    random: Random,
    half_size: f32,
    reach: f32,
    balls: Vec<Ball<N>>,
    grid: Grid<N>,
}

impl<const N: usize> Crowd<N> {
    fn new(seed: u64) -> Self {
        let mut crowd = Self {
            random: Random::new(seed, N as u64, 0),
            half_size: [20.0, 300.0, 1e5][seed as usize % 3],
            reach: [3.0, 0.0][seed as usize / 3 % 2],
            balls: Vec::new(),
            grid: Grid::default(),
        };
        for _ in 0..[5, 9, 60, 300][seed as usize / 6 % 4] {
            crowd.add();
        }
        crowd
    }

    fn random_ball(&mut self) -> Ball<N> {
        let is_huge = self.random.next_f32() < 0.03;
        let radius = self.random.next_f32() * if is_huge { 400.0 } else { 2.0 };
        Ball::padded(self.random.in_box(self.half_size), radius)
    }

    fn add(&mut self) {
        let ball = self.random_ball();
        self.balls.push(ball);
    }

    fn step(&mut self) {
        for id in 0..self.balls.len() {
            match self.random.next_u64() % 100 {
                0 => self.balls[id] = Ball::ABSENT,
                1 => self.balls[id] = self.random_ball(),
                _ => self.balls[id].centre += self.random.in_box(0.1),
            }
        }
        self.add();
        let balls = self.grid.balls_mut(self.balls.len());
        balls.copy_from_slice(&self.balls);
        self.grid.update(|| self.reach);
        // Some change between one update and the next.
        for _ in 0..self.random.next_u64() % 4 * self.balls.len() as u64 / 8 {
            let id = self.random.next_u64() as usize % self.balls.len();
            self.balls[id] = match id % 5 {
                0 => Ball::ABSENT,
                _ => self.random_ball(),
            };
            self.grid.set(id as u32, self.balls[id]);
        }
    }

    /// A point near some ball, so that queries find something however sparse the crowd is.
    fn point(&mut self) -> Vector<N> {
        let ball = self.balls[self.random.next_u64() as usize % self.balls.len()];
        let centre = if ball.is_present() {
            ball.centre
        } else {
            Vector::ZERO
        };
        centre + self.random.in_box(4.0)
    }

    fn ids_where(&self, test: impl Fn(&Ball<N>) -> bool) -> Vec<u32> {
        let ids = 0..self.balls.len() as u32;
        ids.filter(|&id| test(&self.balls[id as usize])).collect()
    }

    fn check_radius_query(&mut self, radius: f32) -> usize {
        let centre = self.point();
        let mut found = Vec::new();
        self.grid.query_radius(centre, radius, |id| found.push(id));
        found.sort_unstable();
        let padded = radius * (1.0 + super::ball::PADDING);
        assert_eq!(found, self.ids_where(|ball| ball.overlaps(centre, padded)));
        found.len()
    }

    fn check_sweep_query(&mut self, length: f32) -> usize {
        let from = self.point();
        let to = from + self.random.in_box(length);
        let mut found = BTreeSet::new();
        self.grid.query_sweep(from, to, 0.5, &mut |id| {
            found.insert(id);
            1.0
        });
        let sweep = SweptBall::new(from, to, 0.5);
        let expected = self.ids_where(|ball| sweep.may_touch(ball));
        assert_eq!(Vec::from_iter(found), expected);
        expected.len()
    }

    fn check_broad_phase(&mut self, rows: usize) {
        let mut ends = [[[0.0; ROWS]; N]; 2];
        let mut expected = Vec::new();
        for row in 0..rows {
            let from = self.point();
            let to = from + self.random.in_box(3.0);
            for (columns, point) in ends.iter_mut().zip([from, to]) {
                for (column, coordinate) in columns.iter_mut().zip(point.0) {
                    column[row] = coordinate;
                }
            }
            let sweep = SweptBall::new(from, to, 0.5);
            let touched = self.ids_where(|ball| sweep.may_touch(ball));
            if touched.iter().any(|id| !self.grid.ungridded.contains(id)) {
                expected.push(row);
            }
        }
        let scratch = &mut BroadPhaseScratch::default();
        for set in InstructionSet::available() {
            let mut near = RowMask::NONE;
            fearless_simd::dispatch!(set.0, simd => {
                self.grid.broad_phase(simd, ends.each_ref(), rows, 0.5, scratch, &mut near, |_| ());
            });
            assert!(expected.iter().all(|&row| near.contains(row)));
        }
    }
}

fn queries_match_a_scan<const N: usize>() {
    let mut found = 0;
    for seed in 0..24 {
        let mut crowd = Crowd::<N>::new(seed);
        for step in 0..12 {
            crowd.step();
            assert!(crowd.grid.validate(), "seed {seed}, step {step}");
            for size in [0.0, 1.0, 10.0, 100.0, 1e6] {
                found += crowd.check_radius_query(size);
                found += crowd.check_sweep_query(size);
            }
            crowd.check_broad_phase(ROWS - 23 * step);
        }
    }
    assert!(found > 10_000);
}

#[test]
fn queries_match_a_scan_in_2d() {
    queries_match_a_scan::<2>();
}

#[test]
fn queries_match_a_scan_in_3d() {
    queries_match_a_scan::<3>();
}

#[test]
fn validate_notices_damage() {
    let mut crowd = Crowd::<2>::new(13);
    crowd.step();
    assert!(crowd.grid.validate());
    let damages: [fn(&mut Grid<2>); 4] = [
        |grid| grid.balls[grid.entries[0].id as usize].centre += Vector::splat(50.0),
        |grid| grid.masks.iter_mut().for_each(|mask| *mask &= 0x7fff),
        |grid| grid.entries[0].next = 0,
        |grid| grid.ungridded.push(grid.entries[0].id),
    ];
    for damage in damages {
        let mut grid = crowd.grid.clone();
        damage(&mut grid);
        assert!(!grid.validate());
    }
}

#[test]
fn a_ball_of_negative_size_does_not_hide_the_others() {
    let ball = |id: u32| Ball {
        centre: Vector([id as f32 * 9.0; 2]),
        radius: if id == 0 { -99.0 } else { 1.0 },
    };
    let mut grid = Grid::default();
    for (id, place) in (0..).zip(grid.balls_mut(40)) {
        *place = ball(id);
    }
    grid.update(|| 1.0);
    let mut found = Vec::new();
    grid.query_radius(ball(30).centre, 2.0, |id| found.push(id));
    assert_eq!(found, [30]);
}
