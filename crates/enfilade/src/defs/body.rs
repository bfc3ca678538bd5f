//! A body, as users describe it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::{Coords, Rotation, Shape, Tag, Vector};

/// Anything that moves, can be aimed at, or can be hurt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default = "Body::<N>::default")]
pub struct Body<const N: usize> {
    /// Where it is.
    pub position: Vector<N>,
    /// How it is turned.
    pub rotation: Rotation<N>,
    /// Moves it in each tick for which it has not been told where to go.
    pub velocity: Vector<N>,
    /// Turns it likewise, in degrees a second: anticlockwise in 2D, about +y in 3D.
    pub spin: f32,
    /// With neither this nor zones, nothing hits it.
    pub shape: Option<Shape>,
    /// More shapes, each posed on its own. It is still one body for pierce and splash.
    pub zones: Vec<Zone<N>>,
    /// Reported by hits on it, and on its zones that have none of their own.
    pub surface: Option<Tag>,
    /// Indestructible by default.
    pub health: Option<f32>,
    /// By damage type, the share that it stops. A negative share is a weakness.
    pub armour: BTreeMap<Tag, f32>,
    /// With a mass, impulses change its velocity. They are reported either way.
    pub mass: Option<f32>,
    /// Shots from its own team pass it by.
    pub team: Option<Tag>,
    /// Matched against a projectile's `mask`; 1 by default.
    pub layers: u32,
    /// The target sets that it is in.
    pub sets: Vec<Tag>,
    /// It stops and bounces shots, blocks sight and shields splash, as a wall does.
    pub solid: bool,
    /// It reports each projectile that enters it, once, and stops none.
    pub sensor: bool,
    /// A projectile that comes this near to its shapes is reported as a graze, once.
    pub graze: f32,
    /// Its weight for weapons that choose by priority, such as its progress along a lane.
    pub priority: f32,
    /// Yours, reported in its events.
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
    /// A round body at the origin.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }
}

impl Body<3> {
    /// A round body at the origin.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere(radius))
    }
}

impl<const N: usize> Body<N> {
    /// A body at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape: Some(shape),
            ..Self::default()
        }
    }

    /// A box of these full sizes, at the origin.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self::new(Shape::Box(Coords::from(size)))
    }

    /// An upright capsule of this full height, at the origin.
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

    /// What a world would refuse it for.
    pub fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        faults.note([
            check::vector("position", self.position),
            check::rotation("rotation", self.rotation),
            check::vector("velocity", self.velocity),
            check::turn_rate("spin", self.spin),
            check::not_negative("graze", self.graze),
            check::number("priority", self.priority),
            check::some(self.shape, |shape| shape.check(Some(N))),
            check::some(self.health, |health| check::positive("health", health)),
            check::some(self.mass, |mass| check::positive("mass", mass)),
            check::that(
                "sensor",
                !(self.sensor && self.solid),
                "cannot go with `solid`",
            ),
        ]);
        faults.note(
            self.armour
                .values()
                .map(|&share| check::range("armour", share, -1e3, 1.0)),
        );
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

/// A named part of a body, such as a head.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Zone<const N: usize> {
    /// Reported by hits on it.
    pub name: Tag,
    /// Its shape.
    pub shape: Shape,
    /// In the body's frame.
    #[serde(default)]
    pub position: Vector<N>,
    /// In the body's frame.
    #[serde(default)]
    pub rotation: Rotation<N>,
    /// Of the damage of hits on it; 1 by default.
    #[serde(default = "one")]
    pub multiplier: f32,
    /// In place of the body's.
    pub surface: Option<Tag>,
}

fn one() -> f32 {
    1.0
}

impl<const N: usize> Zone<N> {
    /// A zone at a position in its body's frame.
    pub fn new(name: impl Into<Tag>, shape: Shape, position: impl Into<Vector<N>>) -> Self {
        let (name, position) = (name.into(), position.into());
        Self {
            name,
            shape,
            position,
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
