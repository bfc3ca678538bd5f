//! One tick.
//!
//! Decisions are taken at the tick's start. Then the kernel flies every projectile through the whole tick, and for
//! the few that may meet something it proposes what would happen first. One queue commits the proposals in time
//! order; whatever flies on afterward proposes again.

mod attach;
mod bounce;
mod budget;
mod crowd;
mod damage;
mod effects;
mod fly;
mod foresight;
mod history;
mod homing;
mod impact;
mod kernel;
mod leg;
mod queue;
mod search;
mod spawn;
mod steer;
mod timers;

pub(crate) use effects::Showings;
pub(crate) use history::History;
pub(crate) use leg::Cursor;
pub(crate) use queue::Rank;
pub(crate) use spawn::{Spawn, spaced};

use self::queue::Queue;
use crate::handle::Handle;
use crate::math::simd::prefetch_all;
use crate::pattern::{Alarm, Script};
use crate::precompiled::precompiled;
use crate::projectile::{Group, Kind};
use crate::time::{Span, Time};
use crate::weapon::Ranked;
use crate::world::{Catalog, Exchange};
use crate::{InstructionSet, ProjectileHandle, World};

/// Buffers and choices that belong to one `World` value rather than to its state. Restoring a world leaves them be.
pub(crate) struct Scratch<const N: usize> {
    pub instruction_set: InstructionSet,
    pub uses_caches: bool,
    pub is_parallel: bool,
    pub is_stepping: bool,
    pub tape: Option<Box<crate::record::Tape<N>>>,
    pub tracer: Option<Box<crate::world::Tracer>>,
    benches: Vec<fly::Bench<N>>,
    /// The time that [`World::advance`] has been given and not yet run.
    pub owed: Option<Time>,
    pub host: Exchange<N>,
    pub launched: Vec<Option<ProjectileHandle>>,
    pub candidates: Vec<Ranked<N>>,
    pub alarms: Vec<Alarm>,
    /// Holds the place of the script that is running.
    pub spare_script: Option<Box<Script<N>>>,
    pub queue: Queue<N>,
    pub budget: budget::Budget,
    crowds: crowd::Crowds,
    /// Lists of slots, to be borrowed and given back.
    lists: Vec<Vec<u32>>,
}

impl<const N: usize> Default for Scratch<N> {
    fn default() -> Self {
        Self {
            instruction_set: InstructionSet::default(),
            uses_caches: true,
            is_parallel: false,
            is_stepping: false,
            tape: None,
            tracer: None,
            benches: Vec::new(),
            owed: None,
            host: Exchange::default(),
            launched: Vec::new(),
            candidates: Vec::new(),
            alarms: Vec::new(),
            spare_script: None,
            queue: Queue::default(),
            budget: Default::default(),
            crowds: Default::default(),
            lists: Vec::new(),
        }
    }
}

impl<const N: usize> Clone for Scratch<N> {
    fn clone(&self) -> Self {
        let Self {
            instruction_set,
            uses_caches,
            is_parallel,
            ..
        } = *self;
        Self {
            instruction_set,
            uses_caches,
            is_parallel,
            ..Self::default()
        }
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<const N: usize> World<N> {
    pub(crate) fn run_tick(&mut self) {
        precompiled!(World::<N>::run_phases => fn(&mut World<N>))(self);
    }

    fn run_phases(&mut self) {
        // Held apart from the world, so that what changes the world can keep its definitions in hand.
        let catalog = &*self.catalog.clone();
        self.open_tick();
        self.bodies
            .advance(self.timing.tick.length().seconds() as f32);
        self.spread_waves();
        self.follow_anchors();
        if !self.forces.is_empty() {
            self.sample_forces();
        }
        if self.catalog.has_deciders {
            self.extend_trails();
            self.home();
            self.move_proxies();
        }
        self.index();
        if self.catalog.has_deciders {
            self.seek_lost_targets();
        }
        if !self.guns.order.is_empty() {
            self.decide_for_guns(catalog);
        }
        self.schedule_patterns();
        self.schedule_effects();
        self.ring_alarms(catalog);
        self.fly();
        self.commit(catalog);
        self.close_tick();
    }

    fn open_tick(&mut self) {
        let tick = self.next_tick();
        self.timing.tick = tick;
        for (scale, span) in &mut self.timing.clocks {
            *span = Span {
                start: span.end,
                end: span.end + Time((tick.length().0 as f64 * *scale + 0.5) as i64),
            };
        }
        (self.scratch.is_stepping, self.pool.awaits_flight) = (true, true);
        self.scratch.owed = None;
        self.scratch.budget.renew(self.settings.capacity);
        self.scratch.crowds.used = 0;
        self.events.append(&mut self.early_events);
    }

    fn index(&mut self) {
        if self.walls.needs_index() {
            std::sync::Arc::make_mut(&mut self.walls).index();
        }
        if std::mem::take(&mut self.wakes_are_stale) {
            self.pool.wake_all(|clock| self.timing.on(clock).start);
        }
        if let Some(walls) = self.new_walls.take() {
            self.wake_near(walls);
        }
        if self.pool.len() > 0 || !self.guns.slots.is_empty() || !self.patterns.emitters.is_empty()
        {
            self.index_bodies();
        }
    }

    pub(crate) fn index_bodies(&mut self) {
        self.bodies
            .index(|| fly::typical_reach(&self.pool, &self.catalog, &self.timing));
    }

    fn commit(&mut self, catalog: &Catalog<N>) {
        while let Some((time, rank, subject)) = self.scratch.queue.pop() {
            self.timing.now = self.timing.now.max(time);
            self.prefetch_coming();
            match rank {
                Rank::Contact | Rank::Timer => {
                    let proposal = self.scratch.queue.take_proposal(subject);
                    self.commit_flight(catalog, &proposal);
                }
                Rank::Launch => self.commit_launch(subject),
                Rank::Gun => _ = self.commit_gun(catalog, subject),
                Rank::Emitter => _ = self.commit_emitter(catalog, subject),
                Rank::StopEffect => self.stop_effect(subject),
            }
        }
    }

    /// Time order is no order in memory, so each level of what the next commits need is fetched some turns ahead.
    #[inline]
    fn prefetch_coming(&self) {
        let queue = &self.scratch.queue;
        queue
            .coming(9)
            .into_iter()
            .for_each(|proposal| prefetch_all(proposal));
        queue
            .coming(6)
            .into_iter()
            .for_each(|proposal| self.pool.prefetch_slot(proposal.leg.slot));
        if let Some(proposal) = queue.coming(3) {
            self.pool.prefetch_row(proposal.leg.slot);
            proposal
                .body()
                .into_iter()
                .for_each(|body| self.bodies.prefetch(body.slot() as u32));
        }
    }

    fn close_tick(&mut self) {
        self.timing.now = self.timing.tick.end;
        self.settle_effects();
        self.settle_patterns();
        if self.settings.history > 0.0 {
            self.remember_tick();
        }
        self.timing.ticks += 1;
        self.scratch.is_stepping = false;
    }

    /// Lends an empty list of slots.
    pub(crate) fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<u32>) -> T) -> T {
        let mut list = self.scratch.lists.pop().unwrap_or_default();
        list.clear();
        let result = work(self, &mut list);
        self.scratch.lists.push(list);
        result
    }

    /// Visits the slots of the chosen groups. They come in row order, which must not affect any result.
    pub(crate) fn for_each_projectile(
        &mut self,
        wanted: impl Fn(&Kind<N>, Group) -> bool,
        mut visit: impl FnMut(&mut Self, u32),
    ) {
        if self.pool.len() > 0 {
            self.with_list(|world, slots| {
                world
                    .pool
                    .gather(slots, |group| wanted(world.catalog.kind(group.kind), group));
                slots.iter().for_each(|&slot| visit(world, slot));
            });
        }
    }
}
