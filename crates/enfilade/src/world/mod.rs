//! The world: it owns all state, and each file here is one part of its API.

mod bodies;
mod catalog;
mod clearing;
mod draw;
mod emitters;
mod environment;
mod guns;
mod host;
mod origins;
mod projectiles;
mod query;
mod threats;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bodies::BodyInfo;
pub(crate) use catalog::{Catalog, Layer};
pub use clearing::Wave;
pub use draw::{Batch, Detail, DrawData, Instance};
pub use guns::{GunInfo, GunSnapshot};
pub(crate) use host::Exchange;
pub use host::{Answer, HostCollision, Query};
pub use origins::Origin;
pub(crate) use origins::Tracer;
pub use projectiles::{Change, ProjectileInfo};
pub use query::Area;
use serde::{Deserialize, Serialize};
pub use threats::Threat;

use crate::handle::{Slots, reusing_clone};
use crate::level::{Bodies, Walls};
use crate::pattern::Patterns;
use crate::projectile::Pool;
use crate::record::Call;
use crate::step::{History, Scratch, Showings};
use crate::time::{Span, Time};
use crate::weapon::{Guns, Mounted};
use crate::{
    Arsenal, Clock, Error, Event, EventKind, Force, ForceField, ForceHandle, InstructionSet,
    Settings, Tag, check, limits,
};
use crate::{Bounds, GunHandle};
use crate::{Pattern, PatternId, TargetStrategy};

/// Projectiles, and everything that fires them or that they can hit, in `N` dimensions.
///
/// The host owns the loop: it changes the world, calls [`step`](Self::step) or [`advance`](Self::advance), and reads
/// the [`events`](Self::events).
pub struct World<const N: usize> {
    pub(crate) settings: Settings<N>,
    pub(crate) catalog: Arc<Catalog<N>>,
    pub(crate) timing: Timing,
    pub(crate) pool: Pool<N>,
    pub(crate) bodies: Bodies<N>,
    pub(crate) walls: Arc<Walls<N>>,
    pub(crate) forces: Slots<ForceHandle, Arc<Force<N>>>,
    pub(crate) guns: Guns<N>,
    pub(crate) patterns: Patterns<N>,
    /// Each with its start.
    pub(crate) waves: Vec<(Time, Wave<N>)>,
    pub(crate) history: History<N>,
    pub(crate) showings: Showings<N>,
    pub(crate) events: Vec<Event<N>>,
    /// What calls have caused since the last step. The next reports it.
    pub(crate) early_events: Vec<Event<N>>,
    /// Something has changed that projectiles' [`Wake`](crate::projectile::Wake)s relied on.
    pub(crate) wakes_are_stale: bool,
    /// Around the walls that have been added since the last step.
    pub(crate) new_walls: Option<Bounds<N>>,
    pub(crate) extensions: Arc<Extensions<N>>,
    /// How many entries of a recording led to this state, and their hash.
    pub(crate) tape_mark: Option<(usize, u64)>,
    pub(crate) scratch: Scratch<N>,
}
reusing_clone!([const N: usize] World<N> {
    settings, catalog, timing, pool, bodies, walls, forces, guns, patterns, waves, history, showings, events,
    early_events, wakes_are_stale, new_walls, extensions, tape_mark, scratch,
});

/// A 2D world.
pub type World2 = World<2>;
/// A 3D world.
pub type World3 = World<3>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Timing {
    /// The ticks that are done.
    pub ticks: u64,
    /// The tick that is running, or else the last.
    pub tick: Span,
    /// The moment that has been committed up to; between steps, the end of `tick`.
    pub now: Time,
    /// Each clock's scale, and `tick` in its time.
    pub clocks: [(f64, Span); limits::CLOCKS as usize],
}

impl Timing {
    #[inline]
    pub fn on(&self, clock: Clock) -> Span {
        self.clocks[usize::from(clock.0 % limits::CLOCKS)].1
    }

    #[inline]
    pub fn now_on(&self, clock: Clock) -> Time {
        self.tick.map(self.now, self.on(clock))
    }

    /// The world's time at a moment of this tick on a clock.
    #[inline]
    pub fn world_time(&self, clock: Clock, local: Time) -> Time {
        self.on(clock).map(local, self.tick)
    }

    /// How far through the tick it is now.
    #[inline]
    pub fn share(&self) -> f64 {
        if self.now >= self.tick.end {
            1.0
        } else {
            self.tick.fraction(self.now)
        }
    }
}

/// Users' code, by name.
#[derive(Clone, Default)]
pub(crate) struct Extensions<const N: usize> {
    pub forces: BTreeMap<Tag, Arc<dyn ForceField<N>>>,
    pub strategies: BTreeMap<Tag, Arc<dyn TargetStrategy<N>>>,
    pub patterns: BTreeMap<PatternId, Arc<dyn Pattern<N>>>,
}

impl<const N: usize> World<N> {
    /// An empty world. It fails if a setting is out of range, or a definition is for other dimensions.
    pub fn new(arsenal: &Arsenal, settings: Settings<N>) -> Result<Self, Error> {
        const { assert!(N == 2 || N == 3, "a world has 2 or 3 dimensions") };
        settings.faults().first()?;
        let catalog = Catalog::new([Layer::Arsenal(arsenal.0.clone())], &settings)?;
        let mut pool = Pool::new(settings.capacity, catalog.kinds.len());
        pool.reserve(&catalog.reserves);
        let clocks = [(1.0, Span::default()); limits::CLOCKS as usize];
        Ok(Self {
            settings,
            catalog: Arc::new(catalog),
            timing: Timing {
                ticks: 0,
                tick: Span::default(),
                now: Time::ZERO,
                clocks,
            },
            pool,
            bodies: Bodies::default(),
            walls: Arc::default(),
            forces: Slots::default(),
            guns: Guns::default(),
            patterns: Patterns::default(),
            waves: Vec::new(),
            history: History::default(),
            showings: Showings::default(),
            events: Vec::new(),
            early_events: Vec::new(),
            wakes_are_stale: false,
            new_walls: None,
            extensions: Arc::default(),
            tape_mark: None,
            scratch: Scratch::default(),
        })
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.events.clear();
        self.run_recorded_tick();
    }

    fn run_recorded_tick(&mut self) {
        self.cue_tape();
        self.run_tick();
        self.record_tick(false);
    }

    /// Runs as many ticks as `seconds` and the time left over from earlier calls make up, and says how many.
    /// [`events`](Self::events) then has those of them all, and draw data is interpolated by what is left.
    pub fn advance(&mut self, seconds: f64) -> Result<u32, Error> {
        check::seconds("seconds", seconds)?;
        self.events.clear();
        let mut owed = self.scratch.owed.unwrap_or_default() + Time::from_seconds(seconds);
        let mut ticks = 0;
        while owed >= self.next_tick().length() && ticks < limits::TICKS_PER_ADVANCE {
            owed = owed - self.next_tick().length();
            self.run_recorded_tick();
            ticks += 1;
        }
        self.scratch.owed = Some(Time(owed.0 % self.next_tick().length().0));
        Ok(ticks)
    }

    /// What happened in the last [`step`](Self::step) or [`advance`](Self::advance), and in the calls before it, in
    /// time order.
    pub fn events(&self) -> &[Event<N>] {
        &self.events
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.timing.ticks
    }

    /// The seconds that have been simulated.
    pub fn time(&self) -> f64 {
        self.timing.now.seconds()
    }

    /// What it was made with, and has been changed to since.
    pub fn settings(&self) -> &Settings<N> {
        &self.settings
    }

    /// Gives a running world changed definitions. Guns and emitters carry on by name, and projectiles in flight
    /// finish under their old definitions. A name that the new arsenal lacks keeps its old meaning.
    pub fn set_arsenal(&mut self, arsenal: &Arsenal) -> Result<(), Error> {
        self.define(Layer::Arsenal(arsenal.0.clone()))
    }

    /// The newest definition of each name that it has been given, derived weapons aside.
    pub fn arsenal(&self) -> Arsenal {
        Arsenal(self.catalog.named.clone())
    }

    /// Spreads the flight of projectiles over the threads of the current rayon pool, or stops doing so. This changes
    /// its speed, and nothing else.
    #[cfg(feature = "parallel")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.scratch.is_parallel = parallel;
    }

    /// The SIMD instructions that it runs on.
    pub fn instruction_set(&self) -> InstructionSet {
        self.scratch.instruction_set
    }

    /// Runs on other SIMD instructions than the best. This changes its speed, and nothing else.
    pub fn set_instruction_set(&mut self, set: InstructionSet) {
        self.scratch.instruction_set = set;
    }

    /// Makes every projectile ask everything in every tick, to test that the caches change nothing.
    #[doc(hidden)]
    pub fn disable_caches(&mut self) {
        self.scratch.uses_caches = false;
    }

    #[cfg(feature = "toml")]
    pub(crate) fn is_untouched(&self) -> bool {
        self.tick() == 0
            && self.guns.slots.slot_count()
                + self.patterns.emitters.slot_count()
                + self.bodies.slots.slot_count()
                + self.walls.slots.slot_count()
                == 0
    }

    /// Adds definitions, or changes nothing.
    pub(crate) fn define(&mut self, layer: Layer) -> Result<(), Error> {
        if self.catalog.has(&layer) {
            return Ok(());
        }
        self.record(|| Call::define(layer.clone()));
        if let Layer::Derived(_) = layer {
            return Arc::make_mut(&mut self.catalog).add(layer, &self.settings);
        }
        let mut catalog = Catalog::clone(&self.catalog);
        catalog.add(layer, &self.settings)?;
        let older = std::mem::replace(&mut self.catalog, Arc::new(catalog));
        let is_replaced = |&(_, number): &(GunHandle, u32)| number as usize >= older.weapons.len();
        let newest = |(handle, gun): (GunHandle, &Mounted<N>)| {
            Some((
                handle,
                self.catalog
                    .weapon_number(older.weapon(gun.weapon).id)
                    .ok()?,
            ))
        };
        let guns: Vec<_> = self
            .guns
            .slots
            .iter()
            .filter_map(newest)
            .filter(is_replaced)
            .collect();
        guns.iter()
            .try_for_each(|&(_, weapon)| self.check_strategies(weapon))
            .inspect_err(|_| self.catalog = older)?;
        guns.into_iter()
            .try_for_each(|(gun, weapon)| self.rearm(gun, weapon))?;
        self.relink_emitters();
        self.pool.reserve(&self.catalog.reserves);
        Ok(())
    }

    pub(crate) fn next_tick(&self) -> Span {
        Span {
            start: self.timing.tick.end,
            end: Time::of_tick(self.timing.ticks + 1, self.settings.millihertz()),
        }
    }

    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind<N>) {
        let events = if self.scratch.is_stepping {
            &mut self.events
        } else {
            &mut self.early_events
        };
        events.push(Event {
            tick: self.timing.ticks,
            time: self.timing.now.seconds(),
            kind,
        });
    }
}

impl<const N: usize> std::fmt::Debug for World<N> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_struct("World");
        fields
            .field("tick", &self.tick())
            .field("projectiles", &self.projectile_count())
            .finish_non_exhaustive()
    }
}
