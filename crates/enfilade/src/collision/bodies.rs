//! All the bodies of a world: adding and changing them, and their moves through the tick.

mod edit;
mod journal;
mod past;
mod proxies;
mod sets;
mod shapes;
mod states;

use serde::Serialize;

use self::journal::Journal;
pub(crate) use self::journal::Mark;
use self::proxies::ProxyPath;
use self::sets::Sets;
use self::states::States;
pub(crate) use self::states::{PastBody, SpareStates};
use super::body::part_way;
use super::{BodyInfo, BodyMotion, BodyState, BodyType, Pose};
use crate::error::Error;
use crate::geometry::{Bounds, Grid, SweptBall};
use crate::handle::{BodyHandle, Handle};
use crate::limits;
use crate::math::simd::{prefetch, prefetch_all};
use crate::math::{Real, Vector};
use crate::store::{Slots, reusing_clone};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Bodies<const N: usize> {
    states: States<N>,
    /// By slot.
    motions: Vec<BodyMotion<N>>,
    solid_count: u32,
    /// By slot. A past tick has none.
    #[serde(skip)]
    revisions: Vec<u32>,
    /// The broad phase.
    #[serde(skip)]
    grid: Grid<N>,
    /// Unless this is set, the grid holds every body that can be hit, where it is now, except those
    /// in `unindexed`. While it is set, the grid has their balls, but its cells are out of date.
    #[serde(skip)]
    is_grid_stale: bool,
    /// The slots, in order, of the proxies whose moves are newer than the grid.
    #[serde(skip)]
    unindexed: Vec<u32>,
    /// A past tick has none.
    #[serde(skip)]
    sets: Sets,
    /// By slot. These hold only while their tick runs.
    #[serde(skip)]
    proxy_paths: Vec<ProxyPath<N>>,
    /// Those whose health has run out at this instant. They act, and can be hit, until it is over.
    #[serde(skip)]
    dying: Vec<BodyHandle>,
}
reusing_clone!([const N: usize] Bodies<N> {
    states, motions, solid_count, revisions, grid, is_grid_stale, unindexed, sets,
} scratch {
    proxy_paths, dying,
});

impl<const N: usize> Bodies<N> {
    /// From stored parts. [`validate`](Self::validate) says whether they fit together.
    pub fn from_parts(slots: Slots<BodyHandle, BodyState<N>>, motions: Vec<BodyMotion<N>>) -> Self {
        let mut bodies = Self::from_states(States::of_present(slots), motions);
        let balls = bodies.grid.balls_mut(bodies.motions.len());
        for (ball, motion) in balls.iter_mut().zip(&bodies.motions) {
            *ball = motion.swept_ball();
        }
        bodies
    }

    fn from_states(states: States<N>, motions: Vec<BodyMotion<N>>) -> Self {
        Self {
            solid_count: count_solids(&states),
            revisions: vec![0; states.present().slot_count()],
            sets: Sets::of(states.present()),
            is_grid_stale: true,
            states,
            motions,
            ..Self::default()
        }
    }

    /// A past tick has none.
    pub fn slots(&self) -> &Slots<BodyHandle, BodyState<N>> {
        self.states.present()
    }

    /// Whether these are the bodies of a past tick.
    #[inline]
    pub fn is_past(&self) -> bool {
        !self.states.past().is_empty()
    }

    /// A past tick has none.
    #[inline]
    pub fn sets(&self) -> &Sets {
        &self.sets
    }

    #[inline]
    pub fn journal(&self) -> &Journal {
        &self.states.journal
    }

    /// One for each slot.
    pub fn motions(&self) -> &[BodyMotion<N>] {
        &self.motions
    }

    pub fn validate(&self) -> bool {
        let is_valid = |body: Option<&BodyState<N>>, motion: &BodyMotion<N>| {
            let points = [motion.from, motion.to, motion.destination];
            let is_in_range = points
                .iter()
                .all(|&point| Bounds::ALL.contains_lanes(point))
                && motion.velocity.is_finite()
                && (0.0..=limits::EDGE_OF_SPACE).contains(&motion.bounding_radius);
            let fits_body = match body {
                Some(body) => body.zone_poses.len() == body.zones().len() && body.health >= 0.0,
                None => !motion.is_alive && !motion.is_hittable,
            };
            is_in_range && fits_body
        };
        let body_at = |slot: usize| self.states.at(slot).map(|(_, body)| body);
        let mut motions = self.motions.iter().enumerate();
        self.slots().validate()
            && self.motions.len() == self.states.slot_count()
            && self.solid_count == count_solids(&self.states)
            && self.sets == Sets::of(self.slots())
            && motions.all(|(slot, motion)| is_valid(body_at(slot), motion))
    }

    #[inline]
    pub fn find(&self, handle: BodyHandle) -> Option<&BodyState<N>> {
        self.states.find(handle)
    }

    /// A body of the game's own. A projectile's proxy is hidden from the game.
    pub fn user_body(&self, handle: BodyHandle) -> Result<&BodyState<N>, Error> {
        match self.states.find(handle) {
            Some(body) if body.proxy_of.is_none() => Ok(body),
            _ => Err(Error::Stale(BodyHandle::NOUN)),
        }
    }

    /// Checks a handle that the game may have left out.
    #[inline]
    pub fn check_optional(&self, handle: Option<BodyHandle>) -> Result<(), Error> {
        if let Some(handle) = handle {
            self.user_body(handle)?;
        }
        Ok(())
    }

    pub fn info(&self, handle: BodyHandle) -> Result<BodyInfo<N>, Error> {
        let body = self.user_body(handle)?;
        let motion = self.motion(handle);
        Ok(BodyInfo {
            position: motion.to,
            rotation: body.rotation.end,
            velocity: motion.velocity,
            health: body.health.is_finite().then_some(body.health),
            team: body.team,
            enabled: body.enabled,
            user: body.user,
        })
    }

    /// For a handle that is not stale.
    #[inline(always)]
    pub fn motion(&self, handle: BodyHandle) -> &BodyMotion<N> {
        &self.motions[handle.slot()]
    }

    /// A number that changes when the body in a handle's slot is replaced, jumps, comes back into
    /// play, or changes its team or sets. A past tick has none.
    #[inline(always)]
    pub fn revision(&self, handle: BodyHandle) -> u32 {
        self.revisions[handle.slot()]
    }

    fn revise(&mut self, handle: BodyHandle) {
        let revision = &mut self.revisions[handle.slot()];
        *revision = revision.wrapping_add(1);
    }

    #[inline]
    pub fn exists(&self, handle: BodyHandle) -> bool {
        self.states.exists(handle)
    }

    #[inline]
    pub fn is_alive(&self, handle: BodyHandle) -> bool {
        self.exists(handle) && self.motion(handle).is_alive
    }

    #[inline]
    pub fn is_hittable(&self, handle: BodyHandle) -> bool {
        self.exists(handle) && self.motion(handle).is_hittable
    }

    /// Whether it can be hit, and is not dying.
    #[inline]
    pub fn is_standing(&self, handle: BodyHandle) -> bool {
        self.hittable(handle).is_some_and(|body| body.health > 0.0)
    }

    /// The body, if it is alive and enabled.
    #[inline]
    pub fn hittable(&self, handle: BodyHandle) -> Option<&BodyState<N>> {
        let body = self.states.find(handle)?;
        self.motion(handle).is_hittable.then_some(body)
    }

    /// The body in a slot, if it is alive and enabled.
    #[inline]
    pub fn hittable_at(&self, slot: u32) -> Option<(BodyHandle, &BodyState<N>)> {
        let found = self.states.at(slot as usize)?;
        self.motions[slot as usize].is_hittable.then_some(found)
    }

    #[inline]
    pub fn has_solids(&self) -> bool {
        self.solid_count > 0
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        self.slots().prefetch(slot as usize);
        prefetch_all(self.motions.as_ptr().wrapping_add(slot as usize));
    }

    #[inline]
    pub fn prefetch_motion(&self, handle: BodyHandle) {
        prefetch_all(self.motions.as_ptr().wrapping_add(handle.slot()));
        prefetch(self.revisions.as_ptr().wrapping_add(handle.slot()));
    }

    /// Works out where each body goes in the tick that is starting. One that the host has given a
    /// pose goes `fraction` of the way there.
    pub fn advance(&mut self, seconds: f32, fraction: f64) {
        // The balls are made here, while each motion is at hand.
        let balls = self.grid.balls_mut(self.motions.len());
        for (slot, (motion, ball)) in self.motions.iter_mut().zip(balls).enumerate() {
            motion.advance(seconds, fraction);
            if motion.is_turning
                && motion.is_alive
                && let Some(body) = self.states.at_mut(slot)
            {
                motion.is_turning = body.advance_rotation(seconds, fraction);
                motion.bounding_radius = body.bounding_radius();
            }
            *ball = motion.swept_ball();
        }
        self.is_grid_stale = true;
        self.states.journal.start_epoch();
        self.proxy_paths.clear();
    }

    /// Where a body is at a fraction of the tick.
    #[inline(always)]
    pub fn position(&self, handle: BodyHandle, fraction: f64) -> Vector<N> {
        let motion = self.motion(handle);
        if fraction == 0.0 {
            motion.from.map(Real::flush_to_zero)
        } else if fraction >= 1.0 {
            motion.to
        } else {
            part_way(motion.from, motion.to, fraction)
        }
    }

    pub fn pose(&self, handle: BodyHandle, fraction: f64) -> Pose<N> {
        let rotation = match self.states.find(handle) {
            Some(body) => body
                .rotation
                .start
                .slerp(body.rotation.end, fraction as f32),
            None => Default::default(),
        };
        Pose {
            position: self.position(handle, fraction),
            rotation,
        }
    }

    /// How far a body goes in the tick.
    #[inline]
    pub fn displacement(&self, handle: BodyHandle) -> Vector<N> {
        let motion = self.motion(handle);
        motion.to - motion.from
    }

    /// The bodies whose health has run out at this instant.
    pub fn dying(&self) -> &[BodyHandle] {
        &self.dying
    }

    pub fn is_indexed(&self) -> bool {
        !self.is_grid_stale
    }

    /// How many bodies every search must try, as the grid is out of date for them.
    pub fn unindexed_count(&self) -> usize {
        self.unindexed.len()
    }

    /// Brings the broad phase up to date. `typical_reach` gives the radius of a typical
    /// projectile's sweep through one tick, which sets the size of its cells.
    pub fn update_index(&mut self, typical_reach: impl FnOnce() -> f32) {
        self.grid.update(typical_reach);
        self.is_grid_stale = false;
        self.unindexed.clear();
    }

    /// Tells the broad phase of a body that has appeared or jumped.
    fn reindex(&mut self, handle: BodyHandle) {
        let ball = self.motion(handle).swept_ball();
        if self.is_indexed() {
            self.grid.set(handle.slot() as u32, ball);
        } else {
            self.grid.balls_mut(self.motions.len())[handle.slot()] = ball;
        }
    }

    #[inline]
    pub fn grid(&self) -> &Grid<N> {
        &self.grid
    }

    /// A radius within which [`visit_near`](Self::visit_near) costs little.
    pub fn cheap_search_radius(&self) -> f32 {
        if self.is_indexed() {
            self.grid.cheap_query_radius()
        } else {
            f32::INFINITY
        }
    }

    /// Visits, once each, the slots of the bodies that may come within `radius` of `centre`.
    pub fn visit_near(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(u32)) {
        let ball = || SweptBall::new(centre, centre, radius);
        if self.is_grid_stale {
            return self.visit_among(0..self.motions.len() as u32, &ball(), visit);
        }
        if !self.unindexed.is_empty() {
            self.visit_among(self.unindexed.iter().copied(), &ball(), &mut visit);
        }
        self.grid.query_radius(centre, radius, |slot| {
            if self.unindexed.binary_search(&slot).is_err() {
                visit(slot);
            }
        });
    }

    /// Visits, perhaps more than once, the slots of the bodies that a moving ball may touch.
    /// `visit` returns the fraction of the move beyond which nothing matters.
    #[inline]
    pub fn visit_along(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        radius: f32,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        if self.motions.is_empty() {
            return;
        }
        let sweep = || SweptBall::new(from, to, radius);
        let visit_all = |slot: u32| {
            visit(slot);
        };
        if self.is_grid_stale {
            return self.visit_among(0..self.motions.len() as u32, &sweep(), visit_all);
        }
        if !self.unindexed.is_empty() {
            self.visit_among(self.unindexed.iter().copied(), &sweep(), visit_all);
        }
        self.grid.query_sweep(from, to, radius, &mut visit);
    }

    fn visit_among(
        &self,
        slots: impl Iterator<Item = u32>,
        sweep: &SweptBall<N>,
        mut visit: impl FnMut(u32),
    ) {
        for slot in slots {
            if sweep.may_touch(&self.motions[slot as usize].swept_ball()) {
                visit(slot);
            }
        }
    }
}

fn count_solids<const N: usize>(states: &States<N>) -> u32 {
    (0..states.slot_count())
        .filter_map(|slot| states.at(slot))
        .filter(|(_, body)| body.body_type == BodyType::Solid)
        .count() as u32
}
