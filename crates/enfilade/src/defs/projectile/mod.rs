//! A kind of projectile, as a designer describes it.

mod checks;
mod flight;
mod impact;
mod look;
mod seek;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::flight::{Attach, Homing, Laser, Physical, Trail};
pub use self::impact::{
    Bounce, Child, Critical, Cue, DamageFalloff, Falloff, Fuse, Response, Splash,
};
pub use self::look::{Effects, Look};
pub use self::seek::Seek;
use super::Step;
use crate::geometry::Shape;
use crate::math::Coords;
use crate::spelling;
use crate::tag::Tag;

/// A kind of projectile. Times are in seconds and angles in degrees. Its local +x axis is its
/// heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ProjectileDef {
    /// The shape of its hitbox.
    pub shape: Shape,
    /// The offset of its hitbox from its position, in its local space.
    pub offset: Option<Coords>,
    /// Scales its hitbox, offset and look on each axis. A radius uses the largest factor.
    pub scale: Option<Coords>,
    /// How it is drawn.
    pub look: Look,
    /// The effects that its events start and stop.
    pub effects: Effects,
    /// The seconds until it expires, or `f64::INFINITY`. By default a stray lives for 10
    /// seconds, or until it leaves the world's `bounds` or `field`. That default never cuts short a
    /// fuse, a mine or a lob.
    #[serde(deserialize_with = "spelling::seconds_or_forever")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::SecondsOrForever"))]
    pub lifetime: Option<f64>,
    /// The seconds for which it waits, still and harmless, before its lifetime begins.
    pub delay: f64,
    /// The number of pool slots kept for this definition alone.
    pub reserve: u32,

    /// Its acceleration along its heading, in units per second squared. A negative one slows it,
    /// and then sends it backward.
    pub acceleration: f32,
    /// The speed at which a negative acceleration stops.
    pub min_speed: Option<f32>,
    /// The speed at which a positive acceleration stops.
    pub max_speed: Option<f32>,
    /// Its steady turn in degrees per second: anticlockwise in 2D, and about `turn_axis` in 3D.
    pub turn_rate: f32,
    /// The axis of its turn in 3D; +y by default.
    pub turn_axis: Option<Coords>,
    /// Multiplies the world's gravity for this projectile; 1 by default.
    pub gravity_scale: f32,
    /// The coefficient of linear drag: dv/dt = -drag · v.
    pub drag: f32,
    /// The coefficient of quadratic drag: dv/dt = -quadratic_drag · |v| · v.
    pub quadratic_drag: f32,
    /// Steers it to meet its target.
    pub homing: Option<Homing>,
    /// Makes its `homing` a plain chase, toward where the target is instead of where they would
    /// meet.
    pub chase: bool,
    /// Lets it choose its own targets.
    pub seek: Option<Seek>,
    /// The steps that it runs as it flies, unless the step that fires it gives it others.
    pub timeline: Vec<Step>,
    /// Gives it a mass. Wind, force fields and impulses then act on it, and it gives an impulse to
    /// what it hits.
    pub physical: Option<Physical>,
    /// Makes it fly relative to its owner.
    pub attach: Option<Attach>,

    /// The health that a hit takes away, before zones and armour.
    pub damage: f32,
    /// The type to look up in the `armour` of what it hurts.
    pub damage_type: Option<Tag>,
    /// Reduces its damage with distance.
    pub falloff: Option<DamageFalloff>,
    /// Gives each hit a chance of more damage.
    pub critical: Option<Critical>,
    /// Whether it hits and splashes its own team.
    pub friendly_fire: bool,
    /// Whether it can hurt its owner, by splash or by leaving the owner and coming back.
    pub self_hits: bool,
    /// Its layer mask. It collides with bodies and walls whose `layers` have a bit in common with
    /// this; all by default.
    pub mask: u32,
    /// Whether it ignores walls.
    pub through_walls: bool,
    /// How many bodies it passes through before it stops in one, or
    /// [`UNLIMITED`](crate::UNLIMITED).
    #[serde(deserialize_with = "spelling::count_or_unlimited")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub pierce: u32,
    /// The seconds before it can hit a body that it has pierced again; by default never.
    pub rehit: Option<f64>,
    /// Bounces it off walls.
    pub bounce: Option<Bounce>,
    /// Whether it sticks to whatever stops it, harmless, until its fuse or lifetime ends.
    pub sticky: bool,
    /// What it does at each surface tag, instead of what its other keys say.
    pub surfaces: BTreeMap<Tag, Response>,
    /// Hurts everything near a hit or a detonation.
    pub splash: Option<Splash>,
    /// Detonates it after a time, or near a body.
    pub fuse: Option<Fuse>,
    /// The sub-munitions that it launches.
    pub children: Vec<Child>,

    /// Makes it a straight laser, instead of having a `shape`.
    pub laser: Option<Laser>,
    /// Makes it a curvy laser: the path behind it is as wide as its hitbox, and also hurts.
    pub trail: Option<Trail>,
    /// Whether it is safe from being cancelled, reflected or transferred to another playfield.
    pub immune: bool,

    /// Its health. With this, other projectiles can shoot it down.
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
            chase: false,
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
