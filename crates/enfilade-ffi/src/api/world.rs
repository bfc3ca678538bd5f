//! Making and stepping a world.

use std::ffi::CString;

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::check;

use super::{
    Any, Area, Arsenal, BodyHandle, Count, DrawBuffers, GunHandle, Maybe, Optional,
    ProjectileHandle, ProjectileInfo, Query, Region, Result, Vec3, WorldEvent, non_zero,
};

/// A playfield: the rectangle or box that a player sees.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Field {
    /// The bottom left corner.
    pub min: Vec3,
    /// The top right corner.
    pub max: Vec3,
    /// How far outside the playfield a projectile may go before it expires.
    pub margin: f32,
}

impl Field {
    fn get<const N: usize>(self) -> enfilade::Field<N> {
        enfilade::Field {
            min: self.min.get(),
            max: self.max.get(),
            margin: self.margin,
        }
    }
}

impl<const N: usize> From<enfilade::Field<N>> for Field {
    fn from(field: enfilade::Field<N>) -> Self {
        Self {
            min: field.min.into(),
            max: field.max.into(),
            margin: field.margin,
        }
    }
}

/// The settings that a world is made with.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Settings {
    /// The number of dimensions: 2, which is the default, or 3.
    pub dimensions: u32,
    /// The most projectiles that can be alive at once; 100,000 by default.
    pub capacity: u32,
    /// The number of ticks in a second; 60 by default.
    pub tick_rate: f64,
    /// The acceleration of gravity. It acts on projectiles, but not on bodies.
    pub gravity: Vec3,
    /// The velocity of the air. Drag pulls physical projectiles toward it.
    pub wind: Vec3,
    /// The world's bounds. A projectile that leaves them expires.
    pub bounds: Maybe<Region>,
    /// A playfield, to use instead of bounds.
    pub field: Maybe<Field>,
    /// The difficulty that patterns read, from 0 to 1; 0.5 by default.
    pub rank: Maybe<f64>,
    /// For debugging: the value that every random number in a pattern takes.
    pub fixed_random: Maybe<f64>,
    /// How many seconds of bodies' past positions to keep, for lag compensation.
    pub history: f64,
    /// The seed of every random number.
    pub seed: u64,
    /// Whether to report each projectile's launch as an event.
    pub report_launches: bool,
    /// Whether to report each projectile's expiry as an event.
    pub report_expiries: bool,
}

impl Settings {
    pub(super) fn get<const N: usize>(&self) -> Result<enfilade::Settings<N>> {
        let dimensions = self.dimensions as usize;
        check::that(
            "dimensions",
            [0, 2, 3].contains(&dimensions),
            "must be 2 or 3",
        )?;
        check::that(
            "dimensions",
            [0, N].contains(&dimensions),
            "cannot be changed",
        )?;
        let defaults = enfilade::Settings::<N>::default();
        let settings = enfilade::Settings {
            tick_rate: non_zero(self.tick_rate).unwrap_or(defaults.tick_rate),
            capacity: non_zero(self.capacity).unwrap_or(defaults.capacity),
            gravity: self.gravity.get(),
            wind: self.wind.get(),
            bounds: self.bounds.get().map(Region::get),
            field: self.field.get().map(Field::get),
            rank: self.rank.get().unwrap_or(defaults.rank),
            fixed_random: self.fixed_random.get(),
            history: self.history,
            seed: self.seed,
            report_launches: self.report_launches,
            report_expiries: self.report_expiries,
        };
        settings.faults().first()?;
        Ok(settings)
    }
}

impl<const N: usize> From<enfilade::Settings<N>> for Settings {
    fn from(settings: enfilade::Settings<N>) -> Self {
        Self {
            dimensions: N as u32,
            capacity: settings.capacity,
            tick_rate: settings.tick_rate,
            gravity: settings.gravity.into(),
            wind: settings.wind.into(),
            bounds: settings.bounds.map(Into::into).into(),
            field: settings.field.map(Into::into).into(),
            rank: Some(settings.rank).into(),
            fixed_random: settings.fixed_random.into(),
            history: settings.history,
            seed: settings.seed,
            report_launches: settings.report_launches,
            report_expiries: settings.report_expiries,
        }
    }
}

/// How much work the last step did, for a profiler or a debug overlay.
#[repr(C)]
pub struct StepCounters {
    /// The projectiles that were moved in bulk: every one that was alive as the tick began.
    pub rows: Count,
    /// The stretches of flight that came near a body or a wall, and so were swept exactly. It
    /// depends on caches, so it can differ between two worlds that are otherwise the same.
    pub sweeps: Count,
    /// The contacts that those sweeps led to: hits, bounces, grazes, and entries into a sensor or
    /// the range of a proximity fuse.
    pub hits: Count,
    /// The times that a pattern, or a projectile's timeline, woke and ran up to its next wait.
    pub script_steps: Count,
}

/// A 2D or 3D simulation: projectiles, and everything that fires them or that they can hit.
pub struct World<const N: usize> {
    pub(super) inner: enfilade::World<N>,
    pub(super) outputs: Outputs,
    pub(super) inputs: Inputs<N>,
    pub(super) draw_buffers: DrawBuffers<N>,
}

/// A 2D or 3D world.
pub type AnyWorld = Any<World<2>, World<3>>;

/// The last list of each type that a world returned. The caller's pointers point into these.
#[derive(Default)]
pub(super) struct Outputs {
    pub areas: Vec<Area>,
    pub bodies: Vec<BodyHandle>,
    pub bytes: Vec<u8>,
    pub events: Vec<WorldEvent>,
    pub guns: Vec<GunHandle>,
    pub ids: Vec<u64>,
    pub infos: Vec<ProjectileInfo>,
    pub projectiles: Vec<ProjectileHandle>,
    pub queries: Vec<Query>,
    pub text: CString,
}

/// Arrays in the library's types, such as callers' arrays once converted. They are reused so that a
/// bulk call allocates nothing.
#[derive(Default)]
pub(super) struct Inputs<const N: usize> {
    pub answers: Vec<Option<enfilade::Answer<N>>>,
    pub bodies: Vec<enfilade::BodyHandle>,
    pub guns: Vec<enfilade::GunHandle>,
    pub poses: Vec<(enfilade::Vector<N>, enfilade::Rotation<N>)>,
    pub projectiles: Vec<enfilade::ProjectileHandle>,
    pub shots: Vec<enfilade::Shot<N>>,
}

/// Replaces a buffer's contents with a caller's array, converted.
#[inline]
pub(super) fn convert_all<'a, A: Copy, T>(
    buffer: &'a mut Vec<T>,
    items: &[A],
    convert: impl Fn(A) -> T,
) -> &'a [T] {
    buffer.clear();
    buffer.extend(items.iter().copied().map(convert));
    buffer
}

impl<const N: usize> From<enfilade::World<N>> for World<N> {
    fn from(inner: enfilade::World<N>) -> Self {
        Self {
            inner,
            outputs: Outputs::default(),
            inputs: Inputs::default(),
            draw_buffers: DrawBuffers::default(),
        }
    }
}

impl AnyWorld {
    /// Makes an empty world.
    pub fn new(arsenal: &Arsenal, settings: Optional<&Settings>) -> Result<AnyWorld> {
        Ok(match settings.dimensions {
            3 => Self::D3(enfilade::World::new(&arsenal.0, settings.get()?)?.into()),
            _ => Self::D2(enfilade::World::new(&arsenal.0, settings.get()?)?.into()),
        })
    }
}

impl<const N: usize> World<N> {
    /// Runs one tick.
    pub fn step(&mut self) -> Result {
        self.inner.step();
        Ok(())
    }

    /// Runs as many whole ticks as fit in these seconds plus the time left over from earlier calls,
    /// and returns how many. `events()` then has the events of them all, and `draw()` interpolates
    /// by the time that is left over.
    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        self.inner.advance(seconds)
    }

    /// Says that the poses which bodies have been given are for this many seconds from now, so that
    /// each tick until then makes its part of the move. `advance()` does this itself. Call it if your
    /// own loop runs the ticks of a frame, with all the time that is yet to be simulated.
    pub fn spread_moves(&mut self, seconds: f64) -> Result {
        self.inner.spread_moves(seconds)
    }

    /// Returns how much work the last `step()` or `advance()` did.
    pub fn counters(&self) -> Result<StepCounters> {
        let counters = self.inner.counters();
        Ok(StepCounters {
            rows: counters.rows,
            sweeps: counters.sweeps,
            hits: counters.hits,
            script_steps: counters.script_steps,
        })
    }

    /// Returns the number of ticks that have run.
    pub fn tick(&self) -> Result<Count> {
        Ok(self.inner.tick())
    }

    /// Returns the number of seconds that have been simulated.
    pub fn time(&self) -> Result<f64> {
        Ok(self.inner.time())
    }

    /// Returns the world's current settings.
    pub fn settings(&self) -> Result<Settings> {
        Ok((*self.inner.settings()).into())
    }

    /// Gives a running world changed definitions. Guns and emitters find their new definitions by
    /// name, and projectiles in flight finish with their old ones.
    pub fn set_arsenal(&mut self, arsenal: &Arsenal) -> Result {
        self.inner.set_arsenal(&arsenal.0)
    }

    /// Sets how fast one of the 16 clocks runs: 1 is normal speed, and 0 stops it.
    pub fn set_clock_scale(&mut self, clock: u8, scale: f64) -> Result {
        self.inner.set_clock_scale(enfilade::Clock(clock), scale)
    }
}
