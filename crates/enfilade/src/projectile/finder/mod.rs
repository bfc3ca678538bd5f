//! Finds projectiles by place or by emitter, between steps.
//!
//! A few searches each scan all the rows. For any more it builds an index, which is a cache that
//! lasts until the next step.

mod cells;

use std::sync::{Mutex, PoisonError};

use fearless_simd::{Simd, dispatch};

use self::cells::Cells;
use super::pool::{ChunkHeader, Pool};
use crate::defs::Kind;
use crate::geometry::Ball;
use crate::handle::EmitterHandle;
use crate::math::simd::{Columns, Lanes, ROWS, RowList, RowMask, bitmask, blocks, read_row};
use crate::math::{Real, Vector};
use crate::tick::Context;

/// An index costs about as much to build as this many scans do.
const SCANS: u32 = 10;

/// Which part of a projectile counts as near.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Hitbox,
    HitboxOrTrail,
}

#[derive(Default)]
pub(super) struct Finder<const N: usize> {
    by_place: Mutex<PlaceIndex<N>>,
    emitter_searches: u32,
    /// Sorted. Emitters fire only within a step, so it lacks none that are launched later.
    by_emitter: Vec<(EmitterHandle, u32)>,
}

#[derive(Default)]
struct PlaceIndex<const N: usize> {
    /// The cells are filled once there have been more than [`SCANS`].
    searches: u32,
    least_radius: f32,
    /// A ball around each hitbox and its trail.
    cells: Cells<N>,
    /// The slots whose balls are out of date.
    changed: Vec<u32>,
    /// With more of those than this, it is cheaper to start again.
    most_changes: usize,
}

/// A copy has no index.
impl<const N: usize> Clone for Finder<N> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.forget();
    }
}

impl<const N: usize> Finder<N> {
    /// To be called when time goes on.
    #[inline]
    pub fn forget(&mut self) {
        self.place_index().searches = 0;
        self.emitter_searches = 0;
    }

    /// To be called for a projectile that has been launched or moved.
    #[inline(always)]
    pub fn note_change(&mut self, slot: u32) {
        let index = self.place_index();
        if index.searches > SCANS {
            index.note_change(slot);
        }
    }

    #[inline(always)]
    fn place_index(&mut self) -> &mut PlaceIndex<N> {
        let index = self.by_place.get_mut();
        index.unwrap_or_else(PoisonError::into_inner)
    }

    /// Visits, once each and in no set order, the slots of all projectiles that come within
    /// `radius` of `centre`, and of some others.
    pub fn visit_near(
        &self,
        (pool, cx): (&Pool<N>, Context<'_, N>),
        Ball { centre, radius }: Ball<N>,
        part: Part,
        visit: &mut dyn FnMut(u32),
    ) {
        // A little more, for rounding.
        let radius = radius * 1.000_01 + centre.max_abs() * 1e-6;
        let ball = Ball { centre, radius };
        // No thread waits for another's search.
        let is_done = cx.options.uses_caches
            && (self.by_place.try_lock())
                .is_ok_and(|mut index| index.search(pool, cx, ball, visit));
        if !is_done {
            scan(pool, cx, ball, part, visit);
        }
    }

    /// Adds to `found`, in order, the slots of an emitter's bullets and theirs.
    pub fn find_from(&mut self, pool: &Pool<N>, emitter: EmitterHandle, found: &mut Vec<u32>) {
        let emitter_of = |slot: u32| pool.slots.data(slot).source.emitter;
        let is_its_own = |&slot: &u32| emitter_of(slot) == Some(emitter);
        self.emitter_searches = self.emitter_searches.saturating_add(1);
        if self.emitter_searches <= SCANS {
            return found.extend(pool.slots.live().filter(is_its_own));
        }
        if self.emitter_searches == SCANS + 1 {
            let entries = pool.slots.live();
            let entries = entries.filter_map(|slot| Some((emitter_of(slot)?, slot)));
            self.by_emitter.clear();
            self.by_emitter.extend(entries);
            self.by_emitter.sort_unstable();
        }
        let first = self.by_emitter.partition_point(|entry| entry.0 < emitter);
        let entries = self.by_emitter[first..].iter();
        let slots = entries.map_while(|&(of, slot)| (of == emitter).then_some(slot));
        let live = slots.filter(|&slot| pool.slots.serial(slot) != 0);
        found.extend(live.filter(is_its_own));
    }
}

impl<const N: usize> PlaceIndex<N> {
    /// False if this search had better be a scan.
    fn search(
        &mut self,
        pool: &Pool<N>,
        cx: Context<'_, N>,
        ball: Ball<N>,
        visit: &mut dyn FnMut(u32),
    ) -> bool {
        if self.searches == 0 || ball.radius < self.least_radius {
            self.least_radius = ball.radius;
        }
        if self.searches < SCANS {
            self.searches += 1;
            return false;
        }
        if self.searches == SCANS || self.cells.is_overfull() {
            self.build(pool, cx);
        }
        let is_live = |slot: u32| pool.slots.serial(slot) != 0;
        for slot in self.changed.drain(..).filter(|&slot| is_live(slot)) {
            let kind = cx.catalog.kind(pool.group(slot).kind);
            let ball = ball_of(pool, kind, slot, head_of(pool, cx, slot));
            self.cells.insert(slot, ball);
        }
        self.cells.search(ball, |slot| {
            if is_live(slot) {
                visit(slot);
            }
        })
    }

    fn build(&mut self, pool: &Pool<N>, cx: Context<'_, N>) {
        let kind_of = |header: &ChunkHeader| cx.catalog.kind(header.group.kind);
        let mut sum_of_radii = 0.0;
        for (header, chunk) in pool.rows.used() {
            let head = head_of(pool, cx, chunk.slot[0]);
            let sample = ball_of(pool, kind_of(header), chunk.slot[0], head);
            sum_of_radii += sample.radius * header.len as f32;
        }
        let mean_radius = sum_of_radii / pool.len().max(1) as f32;
        let widest = (2.0 * mean_radius).max(self.least_radius / 4.0);
        self.cells.reset(pool.len(), widest, self.least_radius);

        let mut scratch = [[0.0; ROWS]; N];
        for (header, chunk) in pool.rows.used() {
            let now = cx.timing.now_on(header.group.clock);
            let positions = chunk.positions_at(cx, header, now, &mut scratch);
            let kind = kind_of(header);
            for (row, &slot) in chunk.slots(header).iter().enumerate() {
                let ball = ball_of(pool, kind, slot, read_row(positions, row));
                self.cells.insert(slot, ball);
            }
        }
        self.changed.clear();
        self.most_changes = pool.len();
        self.searches = SCANS + 1;
    }

    #[cold]
    fn note_change(&mut self, slot: u32) {
        self.changed.push(slot);
        if self.changed.len() > self.most_changes {
            self.searches = 0;
        }
    }
}

fn head_of<const N: usize>(pool: &Pool<N>, cx: Context<'_, N>, slot: u32) -> Vector<N> {
    let group = pool.group(slot);
    let now = cx.timing.now_on(group.clock);
    pool.path(slot).at(&group.dynamics(cx), now).position
}

#[inline]
fn ball_of<const N: usize>(pool: &Pool<N>, kind: &Kind<N>, slot: u32, head: Vector<N>) -> Ball<N> {
    let mut radius = kind.bounding_radius;
    if kind.def.trail.is_some() {
        radius += pool.slots.cold(slot).trail.tail_and_length(head).1;
    }
    Ball {
        centre: head,
        radius: radius * 1.000_01,
    }
}

fn scan<const N: usize>(
    pool: &Pool<N>,
    cx: Context<'_, N>,
    ball: Ball<N>,
    part: Part,
    visit: &mut dyn FnMut(u32),
) {
    let mut scratch = [[0.0; ROWS]; N];
    let mut list = RowList::EMPTY;
    for (header, chunk) in pool.rows.used() {
        let kind = cx.catalog.kind(header.group.kind);
        let rows = header.len as usize;
        let mut near = RowMask::ALL;
        if part == Part::Hitbox || kind.def.trail.is_none() {
            let now = cx.timing.now_on(header.group.clock);
            let positions = chunk.positions_at(cx, header, now, &mut scratch);
            let radius = ball.radius + kind.bounding_radius * 1.000_01;
            let set = cx.options.instruction_set;
            near =
                dispatch!(set.0, simd => rows_in(simd, positions, rows, Ball { radius, ..ball }));
        }
        near.collect_into(rows, &mut list);
        for row in list.iter() {
            visit(chunk.slot[row]);
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn rows_in<S: Simd, const N: usize>(
    simd: S,
    positions: &Columns<N>,
    rows: usize,
    ball: Ball<N>,
) -> RowMask {
    let radius = Lanes::splat(simd, ball.radius);
    let centre = Vector::broadcast(radius, ball.centre);
    let mut inside = RowMask::NONE;
    for row in blocks(rows) {
        let offset = Lanes::load_vector(simd, positions, row) - centre;
        let is_inside = offset.length_squared().less_or_equal(radius * radius);
        inside.insert_block(row, bitmask(simd, is_inside));
    }
    inside
}
