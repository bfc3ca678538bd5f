//! Finds projectiles by place or by emitter, between steps.
//!
//! A few searches each scan all the rows. For any more it builds an index, which is a cache that
//! lasts until the next step.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Simd, dispatch};

use super::pool::Pool;
use crate::geometry::{Ball, Grid};
use crate::handle::EmitterHandle;
use crate::math::simd::{Columns, Lanes, ROWS, RowList, RowMask, bitmask, blocks};
use crate::math::{Real, Vector};
use crate::tick::Context;

/// An index costs about as much to build as this many scans do.
const SCANS: u32 = 48;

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
    /// The grid holds once there have been more than [`SCANS`].
    searches: u32,
    least_radius: f32,
    /// By slot, a ball around the hitbox and the trail.
    grid: Grid<N>,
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
        match self.grid_for(pool, cx, radius) {
            Some(index) => index.grid.query_radius(centre, radius, |slot| {
                if pool.slots.serial(slot) != 0 {
                    visit(slot);
                }
            }),
            None => scan(pool, cx, Ball { centre, radius }, part, visit),
        }
    }

    /// Counts a search. `None` if that had better be a scan.
    fn grid_for(
        &self,
        pool: &Pool<N>,
        cx: Context<'_, N>,
        radius: f32,
    ) -> Option<MutexGuard<'_, PlaceIndex<N>>> {
        // No thread waits for another's search.
        let mut guard = self.by_place.try_lock().ok()?;
        let index = &mut *guard;
        if index.searches == 0 || radius < index.least_radius {
            index.least_radius = radius;
        }
        if index.searches < SCANS || !cx.options.uses_caches {
            index.searches = SCANS.min(index.searches + 1);
            return None;
        }
        if index.searches == SCANS {
            index.build(pool, cx);
        }
        for slot in index.changed.drain(..) {
            index.grid.set(slot, ball_of(pool, cx, slot));
        }
        (!index.grid.is_scan_cheaper(radius)).then_some(guard)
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
    fn build(&mut self, pool: &Pool<N>, cx: Context<'_, N>) {
        let slots = 0..pool.slots.len() as u32;
        let balls = slots.map(|slot| ball_of(pool, cx, slot));
        self.grid.update(balls, || self.least_radius);
        self.changed.clear();
        self.most_changes = pool.slots.len();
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

fn ball_of<const N: usize>(pool: &Pool<N>, cx: Context<'_, N>, slot: u32) -> Ball<N> {
    if pool.slots.serial(slot) == 0 {
        return Ball::ABSENT;
    }
    let group = pool.group(slot);
    let now = cx.timing.now_on(group.clock);
    let head = pool.path(slot).at(&group.dynamics(cx), now).position;
    let (_, trail) = pool.slots.cold(slot).trail.tail_and_length(head);
    let radius = cx.catalog.kind(group.kind).bounding_radius + trail;
    Ball::padded(head, radius * 1.000_01)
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
