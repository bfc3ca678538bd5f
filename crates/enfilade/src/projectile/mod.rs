//! Projectiles: where they are kept, how they fly, and what they meet on the way.
//!
//! This system moves projectiles and proposes what each meets first. It does not decide what a
//! contact does. The pool is private to it, and others name a projectile by its slot.

mod attach;
mod cancel;
mod data;
mod distance;
mod draw;
mod edit;
mod effects;
mod finder;
mod fly;
mod forces;
mod homing;
mod inspect;
mod kernel;
mod launch;
mod pool;
mod proposals;
mod propose;
mod proxy;
mod seek;
mod segment;
mod spawn;
mod sweep;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threats;
mod trail;
mod upkeep;
mod workers;

pub(crate) use self::cancel::RunningWave;
pub(crate) use self::data::{Attachment, ColdData, HitEntry, Parent, Penetration, ShotData};
pub use self::draw::{Batch, Detail, DrawData, Instance};
pub use self::edit::Change;
pub(crate) use self::effects::{RunningEffect, RunningEffects};
pub(crate) use self::forces::ForceFields;
pub use self::inspect::ProjectileInfo;
pub(crate) use self::launch::{check_shot, spawn_for_shot};
use self::pool::Pool;
pub(crate) use self::pool::{Group, SavedPool, SavedProjectile};
pub(crate) use self::segment::{Outcome, Segment, SegmentEnd, SegmentStart, Support, slowed};
pub(crate) use self::spawn::ScriptChange;
use self::sweep::Sweeper;
pub(crate) use self::sweep::{Obstacles, host_margin, with_margin};
pub use self::threats::Threat;
pub(crate) use self::threats::Threatened;
pub(crate) use self::trail::{Trail, TrailPoint};
use crate::collision::{CollisionWorld, Host, Queries};
use crate::colour::Colour;
use crate::defs::{Catalog, Kind};
use crate::error::Error;
use crate::event::{EventKind, ProjectileRef};
use crate::flight::{Dynamics, Motion, PathTime, Steering};
use crate::geometry::Bounds;
use crate::handle::ProjectileHandle;
use crate::math::InstructionSet;
use crate::store::reusing_clone;
use crate::targeting::{Candidates, Strategies};
use crate::tick::{Context, Output};
use crate::time::Time;

/// The state of the projectile system.
pub(crate) struct Projectiles<const N: usize> {
    pool: Pool<N>,
    pub effects: RunningEffects<N>,
    pub forces: ForceFields<N>,
    pub waves: Vec<RunningWave<N>>,
    /// What the pattern system has yet to hear of. It is empty between one call or item and the
    /// next.
    pub script_changes: Vec<ScriptChange<N>>,
    /// Something has changed that every projectile's wake relied on.
    are_wakes_stale: bool,
    /// Around the walls that have been added since the last step.
    new_walls: Option<Bounds<N>>,
    sides: kernel::Sides<N>,
    finder: finder::Finder<N>,
    proposals: proposals::Proposals<N>,
    /// The projectiles whose proxies need new moves when this instant is over.
    stale_proxies: Vec<ProjectileHandle>,
    workers: workers::Workers<N>,
    candidates: Candidates<N>,
    /// The slots that a pass is visiting.
    selection: Vec<u32>,
}
reusing_clone!([const N: usize] Projectiles<N> {
    pool, effects, forces, waves, are_wakes_stale, new_walls, sides, finder,
} scratch {
    script_changes, proposals, stale_proxies, workers, candidates, selection,
});

impl<const N: usize> Projectiles<N> {
    pub fn new(capacity: u32, catalog: &Catalog<N>) -> Self {
        Self::with_pool(Pool::new(capacity, catalog))
    }

    /// With no effects, forces or waves. `None` if the parts do not fit together.
    pub fn from_saved(saved: SavedPool<N>, capacity: u32, catalog: &Catalog<N>) -> Option<Self> {
        let pool = Pool::from_saved(saved, capacity, catalog)?;
        Some(Self {
            are_wakes_stale: true,
            ..Self::with_pool(pool)
        })
    }

    fn with_pool(pool: Pool<N>) -> Self {
        Self {
            pool,
            effects: RunningEffects::default(),
            forces: ForceFields::default(),
            waves: Vec::new(),
            script_changes: Vec::new(),
            are_wakes_stale: false,
            new_walls: None,
            sides: kernel::Sides::default(),
            finder: finder::Finder::default(),
            proposals: Default::default(),
            stale_proxies: Vec::new(),
            workers: workers::Workers::default(),
            candidates: Candidates::default(),
            selection: Vec::new(),
        }
    }

    pub fn save_pool(&self) -> SavedPool<N> {
        self.pool.save()
    }

    pub fn digest_pool(&self, set: InstructionSet) -> u64 {
        self.pool.digest(set)
    }

    pub fn validate(&self, catalog: &Catalog<N>, collision: &CollisionWorld<N>) -> bool {
        let has_its_proxy = |slot: u32| {
            self.data(slot)
                .proxy
                .is_none_or(|proxy| collision.bodies.find(proxy).is_some())
        };
        self.pool.validate(catalog) && self.live_slots().all(has_its_proxy)
    }

    /// Reserves what another has, so that copying that one into this allocates nothing.
    pub fn reserve_like(&mut self, other: &Self) {
        self.pool.reserve_like(&other.pool);
    }

    /// To be called when the catalog has changed.
    pub fn update_reserves(&mut self, catalog: &Catalog<N>) {
        self.pool.quota.set_reserves(&catalog.reserves);
    }

    /// Makes every projectile look for walls again, as the way that they fly has changed.
    pub fn invalidate_wakes(&mut self) {
        self.are_wakes_stale = true;
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.pool.len()
    }

    #[inline]
    pub fn has_room(&self, kind: &Kind<N>) -> bool {
        self.pool.quota.has_room(kind.family)
    }

    /// The slot of a projectile.
    #[inline]
    pub fn find(&self, handle: ProjectileHandle) -> Result<u32, Error> {
        self.pool.slots.find(handle)
    }

    /// In order.
    pub fn live_slots(&self) -> impl Iterator<Item = u32> {
        self.pool.slots.live()
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> ProjectileHandle {
        self.pool.slots.handle(slot)
    }

    /// Its number in launch order. 0 for a free slot.
    #[inline]
    pub fn serial(&self, slot: u32) -> u64 {
        self.pool.slots.serial(slot)
    }

    /// When its life begins, on its clock.
    #[inline]
    pub fn born(&self, slot: u32) -> Time {
        self.pool.slots.born(slot)
    }

    #[inline]
    pub fn group(&self, slot: u32) -> Group {
        self.pool.group(slot)
    }

    /// Its state at a moment on its clock. See [`Path::at`](crate::flight::Path::at).
    #[inline(always)]
    pub fn motion(&self, cx: Context<'_, N>, slot: u32, time: Time) -> Motion<N> {
        let path = self.pool.path(slot);
        if path.start == PathTime::of(time) {
            return path.origin;
        }
        path.at(&self.group(slot).dynamics(cx), time)
    }

    /// Its state at the moment up to which all has been committed.
    #[inline]
    pub fn motion_now(&self, cx: Context<'_, N>, slot: u32) -> Motion<N> {
        self.motion(cx, slot, cx.timing.now_on(self.group(slot).clock))
    }

    /// The state of one whose path has just begun.
    #[inline]
    pub fn origin(&self, slot: u32) -> Motion<N> {
        self.pool.path(slot).origin
    }

    #[inline]
    pub fn colour(&self, slot: u32) -> Colour {
        self.pool.colour(slot)
    }

    #[inline]
    pub fn steering(&self, slot: u32) -> Steering<N> {
        self.pool.path(slot).steering
    }

    #[inline]
    pub fn data(&self, slot: u32) -> &ShotData<N> {
        self.pool.slots.data(slot)
    }

    #[inline]
    pub fn data_mut(&mut self, slot: u32) -> &mut ShotData<N> {
        self.pool.slots.data_mut(slot)
    }

    #[inline]
    pub fn cold(&self, slot: u32) -> &ColdData<N> {
        self.pool.slots.cold(slot)
    }

    pub fn cold_mut(&mut self, slot: u32) -> &mut ColdData<N> {
        self.pool.slots.cold_mut(slot)
    }

    #[inline]
    pub fn prefetch_slot(&self, slot: u32) {
        self.pool.slots.prefetch(slot);
    }

    #[inline]
    pub fn prefetch_row(&self, slot: u32) {
        self.pool.prefetch_row(slot);
    }
}

impl Group {
    #[inline]
    pub fn dynamics<const N: usize>(self, cx: Context<'_, N>) -> Dynamics<N> {
        cx.catalog.kind(self.kind).dynamics(self.mode, cx.settings)
    }
}

/// The projectiles, with all else that changing them may touch.
pub(crate) struct ProjectileSystem<'a, const N: usize> {
    pub cx: Context<'a, N>,
    pub projectiles: &'a mut Projectiles<N>,
    /// This system changes only the proxies in it, and its index.
    pub collision: &'a mut CollisionWorld<N>,
    pub host: Option<&'a Host<'a, N>>,
    pub strategies: &'a Strategies<N>,
    pub output: &'a mut Output<N>,
}

impl<'a, const N: usize> ProjectileSystem<'a, N> {
    #[inline]
    pub fn kind_of(&self, slot: u32) -> &'a Kind<N> {
        self.cx.catalog.kind(self.projectiles.group(slot).kind)
    }

    /// See [`Projectiles::motion`].
    #[inline(always)]
    pub fn motion(&self, slot: u32, time: Time) -> Motion<N> {
        self.projectiles.motion(self.cx, slot, time)
    }

    #[inline]
    pub fn motion_now(&self, slot: u32) -> Motion<N> {
        self.projectiles.motion_now(self.cx, slot)
    }

    /// The moment up to which all has been committed, on a projectile's clock.
    #[inline]
    pub fn now_for(&self, slot: u32) -> Time {
        self.cx.timing.now_on(self.projectiles.group(slot).clock)
    }

    #[inline]
    pub fn identify(&self, slot: u32) -> ProjectileRef {
        self.projectiles.identify(self.cx.catalog, slot)
    }

    #[inline]
    pub fn emit(&mut self, kind: EventKind<N>) {
        self.output.emit(self.cx.timing, kind);
    }

    #[inline]
    pub fn queries(&self) -> Queries<'_, N> {
        self.collision.queries(self.cx, self.host)
    }

    #[inline]
    pub fn obstacles(&self, slot: u32) -> Obstacles<'_, N> {
        Obstacles {
            queries: self.queries(),
            kind: self.kind_of(slot),
            data: self.projectiles.data(slot),
        }
    }

    #[inline]
    fn sweeper(&self) -> Sweeper<'_, N> {
        Sweeper {
            queries: self.queries(),
            slots: &self.projectiles.pool.slots,
            forces: &self.projectiles.forces,
        }
    }

    /// Visits the slots of the chosen groups. They come in row order, which must affect no result.
    fn for_each_in_groups(
        &mut self,
        is_wanted: impl Fn(&Kind<N>, Group) -> bool,
        visit: impl FnMut(&mut Self, u32),
    ) {
        let Projectiles {
            pool, selection, ..
        } = &mut *self.projectiles;
        debug_assert!(selection.is_empty(), "passes do not nest");
        for (header, chunk) in pool.rows.used() {
            if is_wanted(self.cx.catalog.kind(header.group.kind), header.group) {
                selection.extend_from_slice(chunk.slots(header));
            }
        }
        self.visit_selection(visit);
    }

    /// The slots are listed first, as a visit may move rows.
    fn visit_selection(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        for index in 0..self.projectiles.selection.len() {
            visit(self, self.projectiles.selection[index]);
        }
        self.projectiles.selection.clear();
    }

    /// The work at the start of a tick, once the bodies have their moves.
    pub fn begin_tick(&mut self) {
        self.projectiles.pool.awaits_kernel = true;
        self.spread_waves();
        self.projectiles.finder.forget();
        self.end_instant();
        self.count_curved_distances();
        self.follow_anchors();
        if !self.projectiles.forces.is_empty() {
            self.sample_forces();
        }
        if self.cx.catalog.has_active_kinds {
            self.extend_trails();
            self.steer_homing();
            self.move_proxies();
        }
        self.refresh_wakes();
    }
}
