//! Gives the projectiles of each side a [`Horizon`], which holds only the bodies that they can meet.
//!
//! The bullets of fifty enemies can hit one player. So they are among few bodies, and may sleep.

use super::Horizon;
use crate::collision::{Bodies, BodyState, BodyType};
use crate::defs::Catalog;
use crate::geometry::Ball;
use crate::projectile::pool::Pool;
use crate::store::reusing_clone;
use crate::tag::Tag;

/// The projectiles of any more sides are tested against all bodies in each tick.
pub(in crate::projectile) const MOST_SIDES: usize = 8;
/// In place of the index of a side.
const UNSEEN: u8 = u8::MAX;
/// Among many bodies, a side's own are picked out only if it has this many rows for each body.
const ROWS_PER_BODY: usize = 2;
/// How often the teams of kinds are counted again. It divides 256.
const TICKS_PER_RECOUNT: u8 = 64;

/// The part of a [`Filter`](crate::collision::Filter) that all the projectiles of a kind share.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    mask: u32,
    spared_team: Option<Tag>,
}

impl Side {
    fn of<const N: usize>(kind: u32, pool: &Pool<N>, catalog: &Catalog<N>) -> Self {
        let def = &catalog.kind(kind).def;
        let spares_team = !def.friendly_fire && !def.self_hits;
        Self {
            mask: def.mask,
            spared_team: pool.teams.of(kind).filter(|_| spares_team),
        }
    }

    fn may_meet<const N: usize>(self, body: &BodyState<N>) -> bool {
        let is_spared = self.spared_team.is_some()
            && body.team == self.spared_team
            && body.body_type != BodyType::Sensor;
        body.layers & self.mask != 0 && !is_spared
    }
}

#[derive(Default)]
pub(in crate::projectile) struct Sides<const N: usize> {
    sides: [Option<Side>; MOST_SIDES],
    horizons: [Horizon<N>; MOST_SIDES],
    /// For those that have no side. It is never updated.
    fallback: Horizon<N>,
    /// These two hold for one tick. The last count is of the rows that have no side.
    by_kind: Vec<u8>,
    row_counts: [usize; MOST_SIDES + 1],
}
reusing_clone!([const N: usize] Sides<N> { sides, horizons } scratch {
    fallback, by_kind, row_counts,
});

impl<const N: usize> Sides<N> {
    /// For a kind that has rows. It is [`MOST_SIDES`] for one that has no side.
    #[inline]
    pub fn index_of(&self, kind: u32) -> usize {
        usize::from(self.by_kind[kind as usize])
    }

    #[inline]
    pub fn horizon_of(&self, kind: u32) -> &Horizon<N> {
        let horizon = self.horizons.get(self.index_of(kind));
        horizon.unwrap_or(&self.fallback)
    }

    /// To be called before the kernel runs.
    pub fn update(
        &mut self,
        pool: &mut Pool<N>,
        catalog: &Catalog<N>,
        bodies: &Bodies<N>,
        may_sleep: bool,
    ) {
        let grid = bodies.grid();
        if grid.has_cells() && pool.next_tick.is_multiple_of(TICKS_PER_RECOUNT) {
            pool.recount_teams();
        }
        // A row that has changed sides went to sleep without knowing of its new side's bodies.
        if std::mem::take(&mut pool.teams.has_changed) {
            self.sides = Default::default();
        }
        self.count_rows(pool, catalog);

        for (index, place) in self.sides.iter_mut().enumerate() {
            let rows = self.row_counts[index];
            *place = place.filter(|_| rows > 0);
            let Some(side) = *place else { continue };
            let may_meet = |&(slot, _): &(u32, Ball<N>)| {
                let body = bodies.hittable_at(slot);
                body.is_some_and(|(_, body)| side.may_meet(body))
            };
            let horizon = &mut self.horizons[index];
            if grid.has_cells() && rows < ROWS_PER_BODY * bodies.motions().len() {
                horizon.leave_to_grid();
            } else {
                horizon.update(grid.balls().filter(may_meet), may_sleep);
            }
        }
    }

    fn count_rows(&mut self, pool: &Pool<N>, catalog: &Catalog<N>) {
        self.by_kind.clear();
        self.by_kind.resize(catalog.kinds.len(), UNSEEN);
        self.row_counts = Default::default();
        for header in pool.rows.headers().iter().filter(|it| it.len > 0) {
            let kind = header.group.kind;
            if self.by_kind[kind as usize] == UNSEEN {
                self.by_kind[kind as usize] = self.find_or_add(Side::of(kind, pool, catalog)) as u8;
            }
            self.row_counts[self.index_of(kind)] += header.len as usize;
        }
    }

    fn find_or_add(&mut self, side: Side) -> usize {
        let find = |wanted: Option<Side>| self.sides.iter().position(|&it| it == wanted);
        if let Some(index) = find(Some(side)) {
            return index;
        }
        let Some(free) = find(None) else {
            return MOST_SIDES;
        };
        self.sides[free] = Some(side);
        self.horizons[free] = Horizon::default();
        free
    }

    /// Takes note of how many of each side's rows were due in this tick.
    pub fn note_due(&mut self, due_counts: [usize; MOST_SIDES]) {
        for (index, due) in due_counts.into_iter().enumerate() {
            self.horizons[index].note_due(due, self.row_counts[index]);
        }
    }
}
