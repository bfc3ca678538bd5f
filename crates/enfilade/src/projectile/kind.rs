//! A definition made ready for one world.

use std::sync::Arc;

use super::{Cue, Dynamics, Mode, Motion, ProjectileDef, Steering};
use crate::geometry::{MovingShape, RoundedBox};
use crate::level::Traits;
use crate::time::Time;
use crate::{Laser, Look, ProjectileId, Rotation, Settings, Shape, UNLIMITED, Vec3, Vector};

/// A capsule along the heading that holds a hitbox, however that is rolled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spine {
    /// How far ahead of the position its middle is.
    pub middle: f32,
    pub half_length: f32,
    pub girth: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Kind<const N: usize> {
    pub id: ProjectileId,
    pub def: ProjectileDef,
    /// Definitions that replace or derive from one another share their count and reserve in the pool.
    pub family: u32,
    pub form: RoundedBox<N>,
    pub offset: Vector<N>,
    /// How far its hitbox reaches from its position.
    pub reach: f32,
    /// How far from its position it can affect a body.
    pub sense: f32,
    /// For a hitbox that is much longer than it is wide.
    pub spine: Option<Spine>,
    pub look: Arc<Look>,
    pub draw_size: Vector<N>,
    /// How far ahead of its position it is drawn.
    pub draw_shift: f32,
    pub turn_axis: Vec3,
    /// With thrust.
    pub acceleration: f32,
    pub lifetime: Time,
    pub delay: Time,
    /// Its launch needs more than a row.
    pub is_special: bool,
    /// It has timers besides its lifetime.
    pub timed: bool,
    /// The kinds of `def.children`.
    pub children: Vec<u32>,
    /// The number of the program for `def.timeline`.
    pub timeline: Option<u32>,
    /// For the body that stands in for it when it can be shot down.
    pub traits: Option<Arc<Traits<N>>>,
}

impl<const N: usize> Kind<N> {
    pub fn new(
        id: ProjectileId,
        def: &ProjectileDef,
        family: u32,
        (children, timeline): (Vec<u32>, Option<u32>),
        bounded: bool,
    ) -> Self {
        let def = &Self::spelt_out(def);
        let scale: Vector<N> = def.scale.map_or(Vector([1.0; N]), |scale| scale.vector());
        let scaled = |vector: Vector<N>| vector.zip_map(scale, |length, factor| length * factor);
        let (unscaled, offset) = (
            def.shape.rounded_box(),
            def.offset
                .map_or(Vector::ZERO, |offset| scaled(offset.vector())),
        );
        let form = unscaled.scaled(scale);
        let reach = MovingShape {
            offset,
            ..MovingShape::linear(form, Vector::default(), Vector::default())
        }
        .bounding_radius();
        let hitbox_size = unscaled.half.map(|half| {
            if reach == 0.0 {
                1.0
            } else {
                2.0 * (half + unscaled.radius)
            }
        });
        let plain_axis = Rotation::<N>::YAW_AXIS;
        let sense = reach.max(def.fuse.and_then(|fuse| fuse.proximity).unwrap_or(0.0));
        let girth = form.half.reject_from_unit(Vector::X).length()
            + offset.reject_from_unit(Vector::X).length()
            + form.radius;
        let is_long = 4.0 * girth < reach && def.fuse.is_none_or(|fuse| fuse.proximity.is_none());
        Self {
            id,
            family,
            form,
            offset,
            reach,
            sense,
            spine: is_long.then_some(Spine {
                middle: offset[0],
                half_length: form.half[0],
                girth,
            }),
            draw_size: scaled(def.look.size.map_or(hitbox_size, |size| size.vector())),
            turn_axis: def
                .turn_axis
                .map_or(plain_axis, |axis| axis.vector().unit_or(plain_axis)),
            acceleration: def.acceleration
                + def
                    .physical
                    .map_or(0.0, |physical| physical.thrust / physical.mass),
            lifetime: Time::from_seconds(def.lifetime.unwrap_or(if bounded {
                f64::INFINITY
            } else {
                10.0
            })),
            delay: Time::from_seconds(def.delay),
            is_special: def.effects.muzzle.or(def.effects.flight).is_some()
                || def.attach.is_some()
                || def.health.is_some()
                || def.seek.is_some()
                || def.trail.is_some()
                || timeline.is_some(),
            timed: def.fuse.is_some()
                || def.physical.is_some()
                || def.attach.is_some()
                || def
                    .children
                    .iter()
                    .any(|child| matches!(child.on, Cue::Every(_))),
            children,
            timeline,
            look: Arc::new(def.look.clone()),
            draw_shift: if def.laser.is_some() { offset[0] } else { 0.0 },
            traits: (!def.sets.is_empty()).then(|| {
                Arc::new(Traits {
                    sets: def.sets.clone(),
                    ..Traits::default()
                })
            }),
            def: def.clone(),
        }
    }

    /// The definition with a laser's shorthand written out in full.
    fn spelt_out(def: &ProjectileDef) -> ProjectileDef {
        let mut def = def.clone();
        if let Some(Laser {
            length,
            width,
            warning,
        }) = def.laser
        {
            def.shape = Shape::Box(Vector([length, width, width]).resize::<N>().0.into());
            def.offset = Some((Vector::<N>::X * (length / 2.0)).0.into());
            (def.delay, def.through_walls, def.immune) = (def.delay.max(warning), true, true);
        }
        if def.laser.is_some() || def.trail.is_some() {
            def.pierce = UNLIMITED;
            def.look.sprite.get_or_insert_with(|| "beam".into());
        }
        def
    }

    /// The speed at which its acceleration stops, from a speed at launch.
    pub fn speed_limit(&self, launch: f32) -> Option<f32> {
        if self.acceleration > 0.0 {
            self.def.max_speed.map(|most| most.max(launch))
        } else {
            self.def.min_speed.map(|least| least.min(launch))
        }
    }

    /// How it is moved when nothing holds it.
    #[inline]
    pub fn free_mode(&self, steering: &Steering<N>) -> Mode {
        let is_steered = steering.turn_rate != 0.0 || steering.acceleration != 0.0;
        if is_steered || self.def.homing.is_some() || self.def.physical.is_some() {
            Mode::Steered
        } else {
            Mode::Coasting
        }
    }

    #[inline]
    pub fn dynamics(&self, mode: Mode, settings: &Settings<N>) -> Dynamics<N> {
        let def = &self.def;
        let speed_limits = (def.min_speed.is_some() || def.max_speed.is_some()).then(|| {
            [
                def.min_speed.unwrap_or(f32::NEG_INFINITY),
                def.max_speed.unwrap_or(f32::INFINITY),
            ]
        });
        let none = Dynamics::default();
        match mode {
            Mode::Resting | Mode::Waiting => Dynamics {
                still: true,
                ..none
            },
            Mode::Passing => none,
            Mode::Framed => Dynamics {
                framed: true,
                steered: true,
                pushed: true,
                ..none
            },
            Mode::Attached => Dynamics {
                steered: true,
                speed_limits,
                ..none
            },
            Mode::Coasting | Mode::Steered => Dynamics {
                gravity: settings.gravity * def.gravity_scale,
                wind: if def.physical.is_some() {
                    settings.wind
                } else {
                    Vector::ZERO
                },
                drag: def.drag,
                quadratic_drag: def.quadratic_drag,
                speed_limits,
                steered: mode == Mode::Steered,
                pushed: def.physical.is_some(),
                ..none
            },
        }
    }

    /// Its hitbox on the way from one state to another.
    #[inline]
    pub fn hitbox(&self, from: &Motion<N>, to: &Motion<N>) -> MovingShape<N> {
        let straight = MovingShape::linear(self.form, from.position.to_f64(), to.position.to_f64());
        if self.reach == self.form.radius {
            return straight;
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
            ..straight
        }
    }
}
