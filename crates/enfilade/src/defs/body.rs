//! A body, as users describe it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::geometry::Shape;
use crate::math::{Coords, Rotation, Vector};
use crate::tag::Tag;

/// A collider that moves, can be aimed at or can be hurt, such as a player or an enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default = "Body::<N>::default")]
pub struct Body<const N: usize> {
    /// Its position in the world.
    pub position: Vector<N>,
    /// Its rotation in the world.
    pub rotation: Rotation<N>,
    /// Its velocity, in units per second. This moves it in each tick for which the game has not
    /// said where it goes.
    pub velocity: Vector<N>,
    /// Its angular velocity, in degrees per second: anticlockwise in 2D, and about +y in 3D. It
    /// applies in the same ticks as `velocity`.
    pub spin: f32,
    /// Its hitbox. With neither this nor zones, nothing hits it.
    pub shape: Option<Shape>,
    /// More hitboxes, each with its own pose. It is still one body for pierce and splash.
    pub zones: Vec<Zone<N>>,
    /// The surface tag that hits on it report, unless the zone that was hit has its own.
    pub surface: Option<Tag>,
    /// Its health. By default it has none, and is indestructible.
    pub health: Option<f32>,
    /// The fraction of each damage type that it stops. A negative fraction is a weakness.
    pub armour: BTreeMap<Tag, f32>,
    /// Its mass. With this, impulses change its velocity; they are reported either way.
    pub mass: Option<f32>,
    /// Its team. Shots from the same team pass through it.
    pub team: Option<Tag>,
    /// Its collision layers, which are matched against a projectile's `mask`; 1 by default.
    pub layers: u32,
    /// The target sets that it is in.
    pub sets: Vec<Tag>,
    /// Whether it stops and bounces shots, blocks sight and shields from splash, as a wall does.
    pub solid: bool,
    /// Whether it only reports each projectile that enters it, once, and stops none.
    pub sensor: bool,
    /// The distance from its shapes within which a passing projectile is reported as a graze, once.
    pub graze: f32,
    /// Its weight for weapons that choose by priority, such as its progress along a lane.
    pub priority: f32,
    /// A value of your own, which its events report.
    pub user: u64,
}

impl<const N: usize> Default for Body<N> {
    fn default() -> Self {
        Self {
            position: Vector::ZERO,
            rotation: Rotation::IDENTITY,
            velocity: Vector::ZERO,
            spin: 0.0,
            shape: None,
            zones: Vec::new(),
            surface: None,
            health: None,
            armour: BTreeMap::new(),
            mass: None,
            team: None,
            layers: 1,
            sets: Vec::new(),
            solid: false,
            sensor: false,
            graze: 0.0,
            priority: 0.0,
            user: 0,
        }
    }
}

impl Body<2> {
    /// Makes a circular body at the origin.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }
}

impl Body<3> {
    /// Makes a spherical body at the origin.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere(radius))
    }
}

impl<const N: usize> Body<N> {
    /// Makes a body of any shape at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape: Some(shape),
            ..Self::default()
        }
    }

    /// Makes a box-shaped body of these full sizes at the origin.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self::new(Shape::Box(Coords::from(size)))
    }

    /// Makes an upright capsule of this full height at the origin.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// Sets its position.
    pub fn at(self, position: impl Into<Vector<N>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    /// Adds it to a target set.
    pub fn in_set(mut self, set: impl Into<Tag>) -> Self {
        self.sets.push(set.into());
        self
    }

    /// Adds a zone.
    pub fn zone(mut self, zone: Zone<N>) -> Self {
        self.zones.push(zone);
        self
    }

    crate::setters! {
        rotation: plain Rotation<N>,
        velocity: plain impl Into<Vector<N>>,
        spin: plain f32,
        surface: some impl Into<Tag>,
        health: some f32,
        team: some impl Into<Tag>,
        layers: plain u32,
        solid: plain bool,
        sensor: plain bool,
        graze: plain f32,
        priority: plain f32,
        user: plain u64,
    }

    /// Lists everything for which a world would refuse it.
    pub fn faults(&self) -> Faults {
        let is_solid_sensor = self.sensor && self.solid;
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::rotation("rotation", self.rotation),
            check::vector("velocity", self.velocity),
            check::turn_rate("spin", self.spin),
            check::not_negative("graze", self.graze),
            check::number("priority", self.priority),
            check::some(self.shape, |shape| shape.check(Some(N))),
            check::some(self.health, |health| check::positive("health", health)),
            check::some(self.mass, |mass| check::positive("mass", mass)),
            check::that("sensor", !is_solid_sensor, "cannot go with `solid`"),
        ]);
        for &fraction in self.armour.values() {
            faults.note([check::range("armour", fraction, -1e3, 1.0)]);
        }
        for (index, zone) in self.zones.iter().enumerate() {
            let checks = [
                zone.shape.check(Some(N)),
                check::vector("position", zone.position),
                check::rotation("rotation", zone.rotation),
                check::range("multiplier", zone.multiplier, 0.0, 1e6),
            ];
            faults.under(format_args!("zones.{index}"), checks);
        }
        faults
    }
}

/// A named hitbox on a body, such as a head.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Zone<const N: usize> {
    /// The name that hits on it report.
    pub name: Tag,
    /// Its shape.
    pub shape: Shape,
    /// Its position in the body's local space.
    #[serde(default)]
    pub position: Vector<N>,
    /// Its rotation in the body's local space.
    #[serde(default)]
    pub rotation: Rotation<N>,
    /// Multiplies the damage of hits on it; 1 by default.
    #[serde(default = "one")]
    pub multiplier: f32,
    /// Its surface tag, instead of the body's.
    pub surface: Option<Tag>,
}

fn one() -> f32 {
    1.0
}

impl<const N: usize> Zone<N> {
    /// Makes a zone at a position in its body's local space.
    pub fn new(name: impl Into<Tag>, shape: Shape, position: impl Into<Vector<N>>) -> Self {
        Self {
            name: name.into(),
            shape,
            position: position.into(),
            rotation: Rotation::IDENTITY,
            multiplier: 1.0,
            surface: None,
        }
    }

    crate::setters! {
        multiplier: plain f32,
        surface: some impl Into<Tag>,
    }
}

/// The parts of a body that seldom change, and so are shared with snapshots.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct SharedBodyData<const N: usize> {
    pub zones: Vec<Zone<N>>,
    pub armour: BTreeMap<Tag, f32>,
    pub sets: Vec<Tag>,
}

impl<const N: usize> SharedBodyData<N> {
    /// A body whose data would be empty has none, so that equal bodies have equal checksums.
    pub fn is_empty(&self) -> bool {
        self.zones.is_empty() && self.armour.is_empty() && self.sets.is_empty()
    }
}
