//! Making and stepping a world.

use std::ffi::CString;

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::check;

use super::{
    Any, Area, Arsenal, BodyHandle, Canvas, Count, GunHandle, Maybe, Optional, ProjectileHandle,
    ProjectileInfo, Query, Region, Result, Vec3, WorldEvent, given,
};

/// A playfield.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Field {
    /// Its bottom left.
    pub min: Vec3,
    /// Its top right.
    pub max: Vec3,
    /// How far outside it a projectile may go before it expires.
    pub margin: f32,
}

/// What a world is made with.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Settings {
    /// 2, which is the default, or 3.
    pub dimensions: u32,
    /// The most projectiles alive at once; 100,000 by default.
    pub capacity: u32,
    /// Ticks a second; 60 by default.
    pub tick_rate: f64,
    /// Acts on projectiles, not on bodies.
    pub gravity: Vec3,
    /// The velocity of the air, toward which drag pulls physical projectiles.
    pub wind: Vec3,
    /// A projectile that leaves them expires.
    pub bounds: Maybe<Region>,
    /// In place of bounds.
    pub field: Maybe<Field>,
    /// The difficulty that patterns read, from 0 to 1; 0.5 by default.
    pub rank: Maybe<f64>,
    /// For debugging: every random draw of a pattern gives this.
    pub fixed_random: Maybe<f64>,
    /// The seconds for which it remembers where bodies were, for lag compensation.
    pub history: f64,
    /// Every random draw follows from it.
    pub seed: u64,
    /// Report each projectile's launch.
    pub report_launches: bool,
    /// Report each projectile's expiry.
    pub report_expiries: bool,
}

impl Settings {
    pub(super) fn get<const N: usize>(&self) -> Result<enfilade::Settings<N>> {
        let (usual, dimensions) = (enfilade::Settings::<N>::default(), self.dimensions as usize);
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
        let field = |Field { min, max, margin }| enfilade::Field {
            min: min.get(),
            max: max.get(),
            margin,
        };
        let settings = enfilade::Settings {
            tick_rate: given(self.tick_rate).unwrap_or(usual.tick_rate),
            capacity: given(self.capacity).unwrap_or(usual.capacity),
            gravity: self.gravity.get(),
            wind: self.wind.get(),
            bounds: self.bounds.get().map(Region::get),
            field: self.field.get().map(field),
            rank: self.rank.get().unwrap_or(usual.rank),
            fixed_random: self.fixed_random.get(),
            history: self.history,
            seed: self.seed,
            report_launches: self.report_launches,
            report_expiries: self.report_expiries,
        };
        settings.faults().first().map(|()| settings)
    }
}

impl<const N: usize> From<enfilade::Settings<N>> for Settings {
    fn from(it: enfilade::Settings<N>) -> Self {
        Self {
            dimensions: N as u32,
            capacity: it.capacity,
            tick_rate: it.tick_rate,
            gravity: it.gravity.into(),
            wind: it.wind.into(),
            bounds: it
                .bounds
                .map(|it| Region {
                    min: it.min.into(),
                    max: it.max.into(),
                })
                .into(),
            field: it
                .field
                .map(|it| Field {
                    min: it.min.into(),
                    max: it.max.into(),
                    margin: it.margin,
                })
                .into(),
            rank: Some(it.rank).into(),
            fixed_random: it.fixed_random.into(),
            history: it.history,
            seed: it.seed,
            report_launches: it.report_launches,
            report_expiries: it.report_expiries,
        }
    }
}

/// Projectiles, and everything that fires them or that they can hit, in 2D or 3D.
pub struct World<const N: usize> {
    pub(super) inner: enfilade::World<N>,
    pub(super) lent: Lent,
    pub(super) taken: Taken<N>,
    pub(super) canvas: Canvas<N>,
}

/// A world in either number of dimensions.
pub type AnyWorld = Any<World<2>, World<3>>;

/// The last list of each type that a world gave.
#[derive(Default)]
pub(super) struct Lent {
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

/// Arrays in the library's types, kept so that a bulk call allocates nothing.
#[derive(Default)]
pub(super) struct Taken<const N: usize> {
    pub answers: Vec<Option<enfilade::Answer<N>>>,
    pub bodies: Vec<enfilade::BodyHandle>,
    pub guns: Vec<enfilade::GunHandle>,
    pub poses: Vec<(enfilade::Vector<N>, enfilade::Rotation<N>)>,
    pub projectiles: Vec<enfilade::ProjectileHandle>,
    pub shots: Vec<enfilade::Shot<N>>,
}

/// Replaces what is in a buffer with a caller's array, converted.
#[inline]
pub(super) fn take<'a, A: Copy, T>(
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
            lent: Lent::default(),
            taken: Taken::default(),
            canvas: Canvas::default(),
        }
    }
}

impl AnyWorld {
    /// An empty world.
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

    /// Runs as many ticks as these seconds and those left over from earlier calls make up, and says how many.
    /// `events()` then has those of them all, and `draw()` is interpolated by what is left.
    pub fn advance(&mut self, seconds: f64) -> Result<u32> {
        self.inner.advance(seconds)
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> Result<Count> {
        Ok(self.inner.tick())
    }

    /// The seconds that have been simulated.
    pub fn time(&self) -> Result<f64> {
        Ok(self.inner.time())
    }

    /// What it was made with, and has been changed to since.
    pub fn settings(&self) -> Result<Settings> {
        Ok((*self.inner.settings()).into())
    }

    /// Gives a running world changed definitions. Guns and emitters carry on by name, and projectiles in flight
    /// finish under their old definitions.
    pub fn set_arsenal(&mut self, arsenal: &Arsenal) -> Result {
        self.inner.set_arsenal(&arsenal.0)
    }

    /// Sets how fast one of the 16 clocks runs: 1 is normal, and 0 stops it.
    pub fn set_clock_scale(&mut self, clock: u8, scale: f64) -> Result {
        self.inner.set_clock_scale(enfilade::Clock(clock), scale)
    }
}
