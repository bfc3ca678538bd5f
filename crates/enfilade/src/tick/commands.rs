//! What guns, scripts and the host ask of the projectile system.

use serde::Serialize;

use crate::colour::Colour;
use crate::flight::{FlightMode, Motion, Steering};
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle};
use crate::math::Vector;
use crate::tag::Tag;
use crate::time::{Clock, Time};

/// Who fired a projectile. Its children inherit this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Source {
    pub owner: Option<BodyHandle>,
    pub gun: Option<GunHandle>,
    pub emitter: Option<EmitterHandle>,
    pub team: Option<Tag>,
    pub user: u64,
}

impl Source {
    pub const NONE: Self = Self {
        owner: None,
        gun: None,
        emitter: None,
        team: None,
        user: 0,
    };
}

/// A projectile to launch. Every projectile begins as one of these.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Spawn<const N: usize> {
    /// The number of its kind in the catalog.
    pub kind: u32,
    pub motion: Motion<N>,
    pub clock: Clock,
    /// The moment of its launch, on that clock.
    pub local_time: Time,
    /// This and the next two replace the definition's values.
    pub delay: Option<Time>,
    pub turn_rate: Option<f32>,
    pub acceleration: Option<f32>,
    pub source: Source,
    /// Becomes its [`key`](crate::ProjectileRef::key). With 0 it takes its serial number.
    pub key: u64,
    pub target: Option<BodyHandle>,
    pub colour: Option<Colour>,
    pub damage_scale: f32,
    /// From its position, which is a gun's pivot, to the muzzle. It covers this in no time.
    pub muzzle_offset: Vector<N>,
    /// The gun that it comes out of, whether as a pellet or from the gun's pattern.
    pub barrel: Option<Barrel<N>>,
    /// For its definition's timeline. By default that is where it starts.
    pub home: Option<Home<N>>,
    /// Only the first of a volley shows the muzzle effect.
    pub shows_muzzle_effect: bool,
    /// What fires it gives it a script, in place of its definition's timeline.
    pub is_scripted: bool,
}

impl<const N: usize> Spawn<N> {
    #[inline]
    pub fn new(kind: u32, motion: Motion<N>, clock: Clock, local_time: Time) -> Self {
        Self {
            kind,
            motion,
            clock,
            local_time,
            delay: None,
            turn_rate: None,
            acceleration: None,
            source: Source::NONE,
            key: 0,
            target: None,
            colour: None,
            damage_scale: 1.0,
            muzzle_offset: Vector::ZERO,
            barrel: None,
            home: None,
            shows_muzzle_effect: true,
            is_scripted: false,
        }
    }

    /// Where events say that it was launched.
    #[inline]
    pub fn muzzle(&self) -> Vector<N> {
        self.motion.position + self.muzzle_offset
    }
}

/// What a gun passes on to every shot that comes out of it.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Barrel<const N: usize> {
    pub pivot: Vector<N>,
    pub muzzle: Vector<N>,
    /// How long ago the shot is taken to have been fired.
    pub rewind: Time,
}

impl<const N: usize> Barrel<N> {
    /// The same in another frame.
    pub fn map(self, change_frame: impl Fn(Vector<N>) -> Vector<N>) -> Self {
        Self {
            pivot: change_frame(self.pivot),
            muzzle: change_frame(self.muzzle),
            ..self
        }
    }
}

/// Where a projectile was fired from, which its script can orbit or aim back at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Home<const N: usize> {
    pub anchor: Option<BodyHandle>,
    /// From the anchor, or in the world if there is none.
    pub position: Vector<N>,
    /// The projectile that fired it. While that lasts, it takes the place of `position` in orbits.
    pub parent: Option<ProjectileHandle>,
}

/// A change that a script makes to its own projectile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edit<const N: usize> {
    /// Gives it this motion at this moment on its clock.
    Motion(Motion<N>, Time),
    /// Changes the rates that are given, and makes a coasting projectile a steered one.
    Rates {
        turn_rate: Option<f32>,
        acceleration: Option<f32>,
    },
    Steering(Steering<N>),
    Mode(FlightMode),
    /// Turns it into the kind of this number.
    Kind(u32),
    Colour(Colour),
    /// Circles a point at `spin` degrees a second.
    Orbit {
        home: Home<N>,
        spin: f32,
    },
    /// Lets go of whatever holds it.
    Release,
    /// Notes whether something other than its script has changed its heading or speed.
    Redirected(bool),
}
