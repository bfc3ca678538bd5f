//! A kind of projectile, as a designer describes it.

mod impact;
mod look;
mod seek;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::impact::{
    Bounce, Child, Critical, Cue, DamageFalloff, Falloff, Fuse, Response, Splash,
};
pub use self::look::{Effects, Look};
pub use self::seek::Seek;
use super::pattern;
use crate::check::{self, Faults};
use crate::{Coords, Definitions, Shape, Step, Tag, limits, spelling};

/// A kind of projectile. Times are in seconds and angles in degrees. Its own +x is its heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ProjectileDef {
    /// Its hitbox.
    pub shape: Shape,
    /// Of the hitbox from its position.
    pub offset: Option<Coords>,
    /// Sizes the hitbox, its offset and the look, on each axis. A radius takes the largest.
    pub scale: Option<Coords>,
    /// How it is drawn.
    pub look: Look,
    /// The effects that its events start and stop.
    pub effects: Effects,
    /// Infinite for ever. By default for ever in a world with bounds, and otherwise 10.
    #[serde(deserialize_with = "spelling::seconds_or_forever")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::SecondsOrForever"))]
    pub lifetime: Option<f64>,
    /// How long it waits, still and harmless, before its life begins.
    pub delay: f64,
    /// Places in the pool that only this definition may take.
    pub reserve: u32,

    /// Along its heading. A negative one slows it, and then sends it backward.
    pub acceleration: f32,
    /// Where a negative acceleration stops.
    pub min_speed: Option<f32>,
    /// Where a positive acceleration stops.
    pub max_speed: Option<f32>,
    /// Degrees a second: anticlockwise in 2D, and about `turn_axis` in 3D.
    pub turn_rate: f32,
    /// In 3D; +y by default.
    pub turn_axis: Option<Coords>,
    /// Its share of the world's gravity; 1 by default.
    pub gravity_scale: f32,
    /// Linear drag: v' = -drag · v.
    pub drag: f32,
    /// Quadratic drag: v' = -quadratic_drag · |v| · v.
    pub quadratic_drag: f32,
    /// Steers it toward its target.
    pub homing: Option<Homing>,
    /// Lets it pick its own targets.
    pub seek: Option<Seek>,
    /// Steps that it runs as it flies, unless what fires it gives it others.
    pub timeline: Vec<Step>,
    /// Gives it a mass, so that wind, forces and impulses act on it and it hands on an impulse.
    pub physical: Option<Physical>,
    /// Flies it in its owner's frame.
    pub attach: Option<Attach>,

    /// Taken from the health of what it hits.
    pub damage: f32,
    /// Looked up in the armour of what it hurts.
    pub damage_type: Option<Tag>,
    /// Weakens it with distance.
    pub falloff: Option<DamageFalloff>,
    /// Gives each hit a chance of more damage.
    pub critical: Option<Critical>,
    /// It hits and splashes its own team.
    pub friendly_fire: bool,
    /// It splashes its owner, and hits it on coming back from outside.
    pub self_hits: bool,
    /// It meets the bodies and walls whose `layers` share a bit with this; all by default.
    pub mask: u32,
    /// It ignores walls.
    pub through_walls: bool,
    /// The bodies that it passes through before it stops in one, or [`UNLIMITED`](crate::UNLIMITED).
    #[serde(deserialize_with = "spelling::count_or_unlimited")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub pierce: u32,
    /// How long after piercing a body it may hit it again; by default never.
    pub rehit: Option<f64>,
    /// Bounces it off walls.
    pub bounce: Option<Bounce>,
    /// It stays on what would have stopped it, harmless, until its fuse or lifetime ends.
    pub sticky: bool,
    /// What it does at tagged surfaces, in place of its usual.
    pub surfaces: BTreeMap<Tag, Response>,
    /// Hurts everything near a hit or a detonation.
    pub splash: Option<Splash>,
    /// Detonates it.
    pub fuse: Option<Fuse>,
    /// The projectiles that it launches.
    pub children: Vec<Child>,

    /// Makes it a straight laser, in place of a shape.
    pub laser: Option<Laser>,
    /// Makes it a curvy laser: its path behind it is as wide as its hitbox, and hurts too.
    pub trail: Option<Trail>,
    /// It cannot be cancelled, reflected or sent to another field.
    pub immune: bool,

    /// With health, other projectiles can shoot it down.
    pub health: Option<f32>,
    /// The target sets that it is in, if it has health.
    pub sets: Vec<Tag>,
}

impl Default for ProjectileDef {
    fn default() -> Self {
        Self {
            shape: Shape::Point,
            offset: None,
            scale: None,
            look: Look::default(),
            effects: Effects::default(),
            lifetime: None,
            delay: 0.0,
            reserve: 0,
            acceleration: 0.0,
            min_speed: None,
            max_speed: None,
            turn_rate: 0.0,
            turn_axis: None,
            gravity_scale: 1.0,
            drag: 0.0,
            quadratic_drag: 0.0,
            homing: None,
            seek: None,
            timeline: Vec::new(),
            physical: None,
            attach: None,
            damage: 0.0,
            damage_type: None,
            falloff: None,
            critical: None,
            friendly_fire: false,
            self_hits: false,
            mask: u32::MAX,
            through_walls: false,
            pierce: 0,
            rehit: None,
            bounce: None,
            sticky: false,
            surfaces: BTreeMap::new(),
            splash: None,
            fuse: None,
            children: Vec::new(),
            laser: None,
            trail: None,
            immune: false,
            health: None,
            sets: Vec::new(),
        }
    }
}

/// Steering toward a target, decided once a tick. A projectile that cannot turn tightly enough flies off first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Homing {
    /// The fastest that it turns, in degrees a second.
    pub turn_rate: f32,
}

/// What a physical projectile has that a kinematic one has not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Physical {
    /// 1 by default.
    pub mass: f32,
    /// A force along its heading.
    pub thrust: f32,
    /// How long the thrust lasts; by default for its whole life.
    pub burn: Option<f64>,
}

impl Default for Physical {
    fn default() -> Self {
        Self {
            mass: 1.0,
            thrust: 0.0,
            burn: None,
        }
    }
}

/// Flight in the frame of the owner, free of gravity and drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Attach {
    /// The frame turns as the owner does, rather than only moving with it.
    pub turns: bool,
    /// The frame spins about the owner, in degrees a second.
    pub spin: f32,
    /// The age at which it lets go and keeps the frame's velocity; by default when the owner is gone.
    pub release: Option<f64>,
}

/// A straight laser, which reaches forward from its position. It is immune, and passes through walls and bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Laser {
    /// How far it reaches.
    pub length: f32,
    /// Its full width.
    pub width: f32,
    /// The seconds for which it shows, harmless, before its lifetime begins.
    #[serde(default)]
    pub warning: f64,
}

/// A curvy laser's tail. It passes through bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Trail {
    /// How far back in time it reaches.
    pub seconds: f64,
}

impl ProjectileDef {
    pub(crate) fn faults(&self, all: &Definitions, dimensions: Option<usize>) -> Faults {
        let mut faults = Faults::default();
        let speed_limits_cross = self
            .min_speed
            .zip(self.max_speed)
            .is_some_and(|(least, most)| least > most);
        faults.note([
            self.shape.check(dimensions),
            check::some(self.offset, |offset| {
                check::coords("offset", offset, dimensions)
            }),
            check::some(self.scale, |scale| {
                check::coords("scale", scale, dimensions)?;
                scale
                    .as_slice()
                    .iter()
                    .try_for_each(|&factor| check::range("scale", factor, 1e-3, 1e3))
            }),
            check::some(
                self.lifetime.filter(|&life| life != f64::INFINITY),
                |life| check::interval("lifetime", life),
            ),
            check::seconds("delay", self.delay),
            check::number("acceleration", self.acceleration),
            check::some(self.min_speed, |speed| check::number("min_speed", speed)),
            check::some(self.max_speed, |speed| check::number("max_speed", speed)),
            check::that(
                "max_speed",
                !speed_limits_cross,
                "must be at least `min_speed`",
            ),
            check::turn_rate("turn_rate", self.turn_rate),
            check::some(self.turn_axis, |axis| {
                check::that("turn_axis", dimensions != Some(2), "is only for 3D")?;
                check::coords("turn_axis", axis, Some(3))?;
                check::direction("turn_axis", axis.vector::<3>()).map(drop)
            }),
            check::range("gravity_scale", self.gravity_scale, -1e3, 1e3),
            check::not_negative("drag", self.drag),
            check::not_negative("quadratic_drag", self.quadratic_drag),
            check::some(self.homing, |homing| {
                check::positive("homing.turn_rate", homing.turn_rate)?;
                check::turn_rate("homing.turn_rate", homing.turn_rate)
            }),
            check::not_negative("damage", self.damage),
            check::some(self.rehit, |rehit| check::interval("rehit", rehit)),
            check::some(self.health, |health| check::positive("health", health)),
            check::that(
                "sets",
                self.sets.is_empty() || self.health.is_some(),
                "needs `health`, to be shot at",
            ),
            check::that(
                "health",
                self.health.is_none() || self.shape != Shape::Point,
                "needs a `shape`, as nothing can hit a point",
            ),
        ]);
        if let Some(Physical { mass, thrust, burn }) = self.physical {
            let burn = check::some(burn, |burn| check::interval("burn", burn));
            faults.under(
                "physical",
                [
                    check::range("mass", mass, 1e-6, 1e9),
                    check::number("thrust", thrust),
                    burn,
                ],
            );
        }
        if let Some(Attach { spin, release, .. }) = self.attach {
            let release = check::some(release, |release| check::interval("release", release));
            faults.under("attach", [check::turn_rate("spin", spin), release]);
        }
        if let Some(Laser {
            length,
            width,
            warning,
        }) = self.laser
        {
            faults.under(
                "laser",
                [
                    check::positive("length", length),
                    check::positive("width", width),
                    check::seconds("warning", warning),
                ],
            );
            let is_bare =
                self.shape == Shape::Point && self.offset.is_none() && self.trail.is_none();
            faults.note([check::that(
                "laser",
                is_bare,
                "cannot go with `shape`, `offset` or `trail`",
            )]);
        }
        if let Some(Trail { seconds }) = self.trail {
            let is_round =
                matches!(self.shape, Shape::Circle(_) | Shape::Sphere(_)) && self.offset.is_none();
            faults.note([check::that(
                "trail",
                is_round,
                "needs a circle or sphere with no `offset`",
            )]);
            faults.note([check::range(
                "trail.seconds",
                seconds,
                limits::INTERVAL,
                limits::HISTORY,
            )]);
        }
        faults.0.extend(
            pattern::compile_timeline("", &self.timeline, all, dimensions, [&|_| 0; 2])
                .1
                .0,
        );
        faults.under("seek", self.seek.iter().flat_map(Seek::checks));
        faults.under("look", self.look.checks(dimensions));
        faults.under("effects", self.effects.checks());
        faults.under(
            "falloff",
            self.falloff.iter().flat_map(DamageFalloff::checks),
        );
        faults.under("critical", self.critical.iter().flat_map(Critical::checks));
        faults.under("bounce", self.bounce.iter().flat_map(Bounce::checks));
        faults.under("splash", self.splash.iter().flat_map(Splash::checks));
        faults.under("fuse", self.fuse.iter().flat_map(Fuse::checks));
        faults.under("surfaces", self.surfaces.values().map(Response::check));
        faults.each("children", self.children.iter().enumerate(), |child| {
            Faults::of(child.checks(all, self.fuse.is_some()))
        });
        faults
    }
}
