//! A projectile's definition, made ready for one world.

use std::sync::Arc;

use super::lifetime::Lifetime;
use crate::defs::{Cue, Laser, Look, ProjectileDef, Response, Settings, SharedBodyData};
use crate::flight::{Dynamics, FlightMode, Motion, Steering};
use crate::geometry::{MovingShape, RoundedBox, Shape};
use crate::math::{DVector, Flush, Real, Rotation, Vec3, Vector};
use crate::spelling::UNLIMITED;
use crate::tag::{ProjectileId, Tag};
use crate::time::Time;

/// A capsule along the heading that holds a hitbox, however that is rolled, and its position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundingCapsule {
    /// How far ahead of the projectile's position its middle is.
    pub middle: f32,
    pub half_length: f32,
    pub radius: f32,
}

impl BoundingCapsule {
    /// The two ends and the radius of a capsule that holds the hitbox all through a segment.
    #[inline(always)]
    pub fn swept<const N: usize, T: Real>(
        &self,
        [from, to]: [Vector<N, T>; 2],
        [heading, last_heading]: [Vector<N, T>; 2],
    ) -> ([Vector<N, T>; 2], T) {
        let constant = |value: f32| from[0].constant(value);
        let travel = to - from;
        let ahead = travel.dot(heading);
        let aside = (travel - heading * ahead).length();
        let (back, forth) = ahead.fast_min_max(constant(0.0));
        let tail = from + heading * (constant(self.middle - self.half_length) + back);
        let tip = from + heading * (constant(self.middle + self.half_length) + forth);
        // The constants allow for the error of a turning sweep, and for rounding.
        let turn = (last_heading - heading).length() + constant(0.03);
        let swing = constant(self.middle.abs() + self.half_length + self.radius) * turn;
        let rounding = (from.max_abs() + ahead.abs()) * constant(2e-6);
        (
            [tail, tip],
            constant(self.radius) + swing + aside + rounding,
        )
    }
}

/// How critical hits count toward [`Kind::expected_damage`].
#[derive(Clone, Copy)]
pub(crate) enum Criticals {
    /// As if none happened. A gun that holds its fire must not count on luck.
    Never,
    /// At their mean rate.
    Mean,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind<const N: usize> {
    pub id: ProjectileId,
    /// With the shorthand for lasers written out.
    pub def: ProjectileDef,
    /// Definitions that replace or derive from one another are a family, which shares one count
    /// and one reserve in the pool.
    pub family: u32,
    /// The hitbox, scaled.
    pub shape: RoundedBox<N>,
    pub offset: Vector<N>,
    /// Where its guard is: the point that never goes through a surface which stops it, however its
    /// hitbox overlaps or swings. That is its position, unless the hitbox is to one side of that
    /// and never bounces. Then it is the hitbox's centre.
    pub guard_offset: Vector<N>,
    pub can_bounce: bool,
    /// Some surface lets it through.
    pub can_pass: bool,
    /// How far its hitbox reaches from its position.
    pub bounding_radius: f32,
    /// How far from its position it can meet a body, with its hitbox or its proximity fuse.
    pub sensing_radius: f32,
    /// Only for a hitbox that is much longer than it is wide.
    pub bounding_capsule: Option<BoundingCapsule>,
    pub look: Arc<Look>,
    pub draw_size: Vector<N>,
    /// How far ahead of its position it is drawn.
    pub draw_shift: f32,
    pub turn_axis: Vec3,
    /// With thrust.
    pub acceleration: f32,
    pub lifetime: Lifetime<N>,
    pub delay: Time,
    /// Its launch needs more than a row in the pool.
    pub needs_setup: bool,
    /// It may have timers besides its lifetime.
    pub has_timers: bool,
    /// The number of the kind of each of `def.children`.
    pub children: Vec<u32>,
    /// The number of the program for `def.timeline`.
    pub timeline: Option<u32>,
    /// For its proxy, if it can be shot down.
    pub proxy_data: Option<Arc<SharedBodyData<N>>>,
}

impl<const N: usize> Kind<N> {
    pub(super) fn new(
        id: ProjectileId,
        def: &ProjectileDef,
        family: u32,
        children: Vec<u32>,
        timeline: Option<u32>,
        settings: &Settings<N>,
    ) -> Self {
        let def = expand_lasers::<N>(def).flushed();
        let scale: Vector<N> = def.scale.map_or(Vector([1.0; N]), |scale| scale.vector());
        let scaled = |vector: Vector<N>| vector.zip_map(scale, |length, factor| length * factor);
        let unscaled = def.shape.rounded_box();
        let shape = unscaled.scaled(scale);
        let offset = def
            .offset
            .map_or(Vector::ZERO, |offset| scaled(offset.vector()));
        let still = MovingShape::linear(shape, DVector::default(), DVector::default());
        let bounding_radius = MovingShape { offset, ..still }.bounding_radius();
        let fuse_range = def.fuse.and_then(|fuse| fuse.proximity);

        let off_axis = |vector: Vector<N>| vector.reject_from_unit(Vector::X).length();
        let responses = || def.surfaces.values();
        let can_bounce = def.bounce.is_some() || responses().any(|&it| it == Response::Bounce);
        let is_straight_ahead = off_axis(offset) == 0.0 && offset[0] >= 0.0;
        let guard_offset = if can_bounce || is_straight_ahead {
            Vector::ZERO
        } else {
            offset
        };

        let tail = (offset[0] - shape.half[0]).min(0.0);
        let tip = (offset[0] + shape.half[0]).max(0.0);
        let capsule = BoundingCapsule {
            middle: (tail + tip) / 2.0,
            half_length: (tip - tail) / 2.0,
            radius: off_axis(shape.half) + off_axis(offset) + shape.radius,
        };
        let is_long = 4.0 * capsule.radius < bounding_radius && fuse_range.is_none();

        let draw_size = match def.look.size {
            Some(size) => size.vector(),
            None if bounding_radius == 0.0 => Vector([1.0; N]),
            None => unscaled.half.map(|half| 2.0 * (half + unscaled.radius)),
        };
        let yaw_axis = Rotation::<N>::YAW_AXIS;
        let thrust = def
            .physical
            .map_or(0.0, |physical| physical.thrust / physical.mass);
        let proxy_data = SharedBodyData {
            sets: def.sets.clone(),
            ..SharedBodyData::default()
        };
        Self {
            id,
            family,
            shape,
            offset,
            guard_offset,
            can_bounce,
            can_pass: responses().any(|it| matches!(it, Response::Pass(_))),
            bounding_radius,
            sensing_radius: bounding_radius.max(fuse_range.unwrap_or(0.0)),
            bounding_capsule: is_long.then_some(capsule),
            look: Arc::new(def.look.clone()),
            draw_size: scaled(draw_size),
            draw_shift: if def.laser.is_some() { offset[0] } else { 0.0 },
            turn_axis: def
                .turn_axis
                .map_or(yaw_axis, |axis| axis.vector().unit_or(yaw_axis)),
            acceleration: def.acceleration + thrust,
            lifetime: Lifetime::new(&def, settings),
            delay: Time::from_seconds(def.delay),
            needs_setup: def.effects.muzzle.is_some()
                || def.effects.flight.is_some()
                || def.attach.is_some()
                || def.health.is_some()
                || def.seek.is_some()
                || def.trail.is_some()
                || timeline.is_some(),
            has_timers: def.fuse.is_some()
                || def.physical.is_some()
                || def.attach.is_some()
                || def
                    .children
                    .iter()
                    .any(|child| matches!(child.on, Cue::Every(_))),
            children,
            timeline,
            proxy_data: (!def.sets.is_empty()).then(|| Arc::new(proxy_data)),
            def,
        }
    }

    /// What one hit, with its splash, takes from a body. Armour, zones and falloff are not counted.
    pub fn expected_damage(&self, criticals: Criticals) -> f32 {
        let factor = match (criticals, self.def.critical) {
            (Criticals::Mean, Some(critical)) => {
                1.0 + critical.chance * (critical.multiplier - 1.0)
            }
            _ => 1.0,
        };
        self.def.damage * factor + self.def.splash.map_or(0.0, |splash| splash.damage)
    }

    /// The speed at which its acceleration stops, from a speed at launch.
    pub fn speed_limit(&self, launch_speed: f32) -> Option<f32> {
        if self.acceleration > 0.0 {
            self.def.max_speed.map(|max| max.max(launch_speed))
        } else {
            self.def.min_speed.map(|min| min.min(launch_speed))
        }
    }

    /// How it is moved when nothing holds it, and no force field pushes it.
    #[inline]
    pub fn free_mode(&self, steering: &Steering<N>) -> FlightMode {
        let is_steered =
            steering.turn_rate != 0.0 || steering.acceleration != 0.0 || self.def.homing.is_some();
        if is_steered {
            FlightMode::Steered
        } else {
            FlightMode::Coasting
        }
    }

    /// Whether homing or force fields change its steering as it flies.
    #[inline]
    pub fn is_guided(&self) -> bool {
        self.def.homing.is_some() || self.def.physical.is_some()
    }

    /// The steering that its definition gives it.
    #[inline]
    pub fn steering(&self) -> Steering<N> {
        Steering {
            turn_rate: self.def.turn_rate,
            axis: self.turn_axis,
            acceleration: self.acceleration,
            push: Vector::ZERO,
        }
    }

    #[inline]
    pub fn dynamics(&self, mode: FlightMode, settings: &Settings<N>) -> Dynamics<N> {
        let def = &self.def;
        let has_limits = def.min_speed.is_some() || def.max_speed.is_some();
        let speed_limits = has_limits.then(|| {
            [
                def.min_speed.unwrap_or(f32::NEG_INFINITY),
                def.max_speed.unwrap_or(f32::INFINITY),
            ]
        });
        let none = Dynamics::default();
        match mode {
            FlightMode::Resting | FlightMode::Delayed => Dynamics {
                still: true,
                ..none
            },
            FlightMode::WholeFrames => Dynamics {
                whole_frames: true,
                steered: true,
                pushed: true,
                ..none
            },
            FlightMode::Attached => Dynamics {
                steered: true,
                guided: true,
                speed_limits,
                ..none
            },
            FlightMode::Coasting | FlightMode::Steered => Dynamics {
                gravity: settings.gravity * def.gravity_scale,
                wind: if def.physical.is_some() {
                    settings.wind
                } else {
                    Vector::ZERO
                },
                drag: def.drag,
                quadratic_drag: def.quadratic_drag,
                speed_limits,
                steered: mode == FlightMode::Steered,
                pushed: def.physical.is_some(),
                guided: def.homing.is_some(),
                ..none
            },
        }
    }

    /// Whether its hitbox is a ball about its position, so that its heading makes no difference.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.bounding_radius == self.shape.radius
    }

    /// About how far from the middle of its sweep in one tick it can meet a body.
    pub fn reach(&self, speed: f32, tick_seconds: f32) -> f32 {
        let travel = speed * tick_seconds;
        match (self.def.trail, self.bounding_capsule) {
            (Some(trail), _) => {
                0.65 * (travel + speed * trail.seconds as f32) + self.sensing_radius
            }
            (None, Some(capsule)) => travel + 1.1 * capsule.half_length + capsule.radius,
            (None, None) => travel / 2.0 + self.sensing_radius,
        }
    }

    /// About the most that its turn in one segment moves the surface of its hitbox.
    #[inline]
    pub fn swing(&self) -> f64 {
        f64::from(self.bounding_radius - self.shape.radius) / 4.0
    }

    /// Whether a surface lets it through, if it has the speed.
    #[inline]
    pub fn passes(&self, surface: Option<Tag>) -> bool {
        let response = || self.def.surfaces.get(&surface?);
        self.can_pass && matches!(response(), Some(Response::Pass(_)))
    }

    /// From its position to its guard, when it has a heading.
    #[inline]
    pub fn to_guard(&self, heading: Vector<N>) -> Vector<N> {
        if self.guard_offset == Vector::ZERO {
            return Vector::ZERO;
        }
        Rotation::facing(heading).apply(self.guard_offset)
    }

    /// Its hitbox on the way from one state to another.
    #[inline]
    pub fn hitbox(&self, from: &Motion<N>, to: &Motion<N>) -> MovingShape<N> {
        let linear = MovingShape::linear(self.shape, from.position.to_f64(), to.position.to_f64());
        if self.is_round() {
            return linear;
        }
        let first = Rotation::facing(from.heading);
        let last = if to.heading == from.heading {
            first
        } else {
            Rotation::facing(to.heading)
        };
        MovingShape {
            offset: self.offset,
            rotation: [first, last],
            ..linear
        }
    }
}

/// A definition with what `laser` and `trail` imply written out.
fn expand_lasers<const N: usize>(def: &ProjectileDef) -> ProjectileDef {
    let mut def = def.clone();
    if let Some(Laser {
        length,
        width,
        warning,
    }) = def.laser
    {
        def.shape = Shape::Box(Vector([length, width, width]).resize::<N>().0.into());
        def.offset = Some((Vector::<N>::X * (length / 2.0)).0.into());
        def.delay = def.delay.max(warning);
        def.through_walls = true;
        def.immune = true;
    }
    if def.laser.is_some() || def.trail.is_some() {
        def.pierce = UNLIMITED;
        def.look.sprite.get_or_insert_with(|| "beam".into());
    }
    def
}
