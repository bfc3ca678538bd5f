//! Answers the library's queries from avian's colliders, and pushes its bodies.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use enfilade::{Answer, Shape, Vector};

use super::avian::*;
use super::{Dir, N, ball, cuboid, narrow, turn, widen};
use crate::poses::Poses;
use crate::{
    Arena, AvianCollision, Body, ColliderSurface, EnfiladeSystems, Hit, Loadout, PointerRay,
    RotationExt, Touched, VectorExt,
};

pub(crate) fn add(app: &mut App, schedule: InternedScheduleLabel) {
    app.add_systems(schedule, step.in_set(EnfiladeSystems::Step))
        .add_systems(PreUpdate, sight_colliders.after(EnfiladeSystems::Point))
        .add_observer(|hit: On<Hit>, mut bodies: Bodies| {
            bodies.push(hit.arena, hit.entity, hit.impulse, hit.point)
        })
        .add_observer(|touch: On<Touched>, mut bodies: Bodies| {
            bodies.push(touch.arena, touch.entity, touch.impulse, touch.point);
        });
}

fn step(
    mut arenas: Query<(Entity, &mut Arena<N>), With<AvianCollision>>,
    host: Option<Host>,
    poses: Poses,
    time: Res<Time>,
) {
    for (entity, arena) in &mut arenas {
        let Some(open) = &mut arena.into_inner().open else {
            continue;
        };
        // If it cannot step, its last events must not be reported again.
        open.events.clear();
        let Some(host) = &host else {
            bevy::log::error_once!(
                "the arena {entity} has `AvianCollision`, but avian's `PhysicsPlugins` are missing"
            );
            continue;
        };
        let Transform {
            translation,
            rotation,
            ..
        } = poses.global(entity);
        let Some(rotation) = Vec4::from(rotation)
            .try_normalize()
            .filter(|_| translation.is_finite())
        else {
            bevy::log::error_once!(
                "the arena {entity} waits, as avian cannot be asked from its `Transform`"
            );
            continue;
        };
        let frame = Isometry3d::new(translation, Quat::from_vec4(rotation));
        open.advance(&time, |world| {
            if let Err(error) =
                world.step_with(&mut |query: &enfilade::Query<N>| host.answer(query, frame))
            {
                error!("the arena {entity} lost a tick, as avian's answer was refused: {error}");
            }
        });
    }
}

/// Makes a loadout's shots converge on the collider under its pointer.
fn sight_colliders(
    mut players: Query<(&Loadout, &mut PointerRay<N>)>,
    arenas: Query<&Arena<N>, With<AvianCollision>>,
    host: If<Host>,
) {
    for (loadout, mut pointer) in &mut players {
        let is_hosted = arenas
            .iter()
            .any(|arena| loadout.guns.iter().any(|&gun| arena.gun(gun).is_some()));
        if let Some(sight) = pointer.sight.as_mut().filter(|_| is_hosted)
            && let Ok(direction) = Dir::new(narrow(*sight.ray.direction))
        {
            let (origin, reach) = (
                narrow(sight.ray.origin),
                sight.reach.min(loadout.fallback_distance),
            );
            let is_wall = |collider| host.is_wall(collider);
            let hit = host.space.cast_ray_predicate(
                origin,
                direction,
                reach,
                false,
                &default(),
                &is_wall,
            );
            sight.reach = hit.map_or(reach, |hit| hit.distance);
        }
    }
}

#[derive(SystemParam)]
struct Host<'w, 's> {
    space: SpatialQuery<'w, 's>,
    colliders: Query<'w, 's, Option<&'static ColliderOf>, (Without<Sensor>, Without<Body<N>>)>,
    surfaces: Query<
        'w,
        's,
        (
            &'static ColliderSurface,
            &'static Collider,
            &'static Position,
            &'static Rotation,
        ),
    >,
    bodies: Query<'w, 's, (), With<Body<N>>>,
}

impl Host<'_, '_> {
    fn is_wall(&self, collider: Entity) -> bool {
        self.colliders
            .get(collider)
            .is_ok_and(|of| of.is_none_or(|of| !self.bodies.contains(of.body)))
    }

    fn answer(&self, query: &enfilade::Query<N>, frame: Isometry3d) -> Option<Answer<N>> {
        let [from, to] = [query.from, query.to].map(|point| narrow(frame * point.to_vec3()));
        let (direction, length) = Dir::new_and_length(to - from).unwrap_or((Dir::X, 0.0));
        let filter = SpatialQueryFilter::from_mask(query.mask);
        let is_met =
            |collider: Entity| Some(collider.to_bits()) != query.ignore && self.is_wall(collider);
        let (collider, distance, point, normal) = if let Some(shape) = collider_of(query.shape) {
            let (rotation, config) = (
                turn(frame.rotation * query.rotation.to_quat()),
                ShapeCastConfig::from_max_distance(length),
            );
            let hit = self.space.cast_shape_predicate(
                &shape, from, rotation, direction, &config, &filter, &is_met,
            )?;
            (hit.entity, hit.distance, hit.point1, hit.normal1)
        } else {
            let hit = self
                .space
                .cast_ray_predicate(from, direction, length, true, &filter, &is_met)?;
            (
                hit.entity,
                hit.distance,
                from + direction * hit.distance,
                hit.normal,
            )
        };
        // A cast that starts inside can have no point or normal.
        let (point, normal) = (
            if point.is_finite() { point } else { from },
            normal.normalize_or(-*direction),
        );
        let mut answer = Answer::new(
            if length > 0.0 {
                (distance / length).clamp(0.0, 1.0)
            } else {
                0.0
            },
            Vector::from_vec3(frame.inverse() * widen(point)),
            Vector::from_vec3(frame.rotation.inverse() * widen(normal)),
            collider.to_bits(),
        );
        if let Ok((surface, shape, &position, &rotation)) = self.surfaces.get(collider) {
            let depth = 1e-4 * (1.0 + point.abs().max_element());
            let far_side = shape.cast_ray(
                position,
                rotation,
                point + direction * depth,
                *direction,
                f32::MAX,
                false,
            );
            (answer.surface, answer.thickness) = (
                Some(surface.0),
                far_side.map_or(0.0, |(distance, _)| distance + depth),
            );
        }
        Some(answer)
    }
}

/// `None` for a point.
fn collider_of(shape: Shape) -> Option<Collider> {
    match shape {
        Shape::Point => None,
        Shape::Circle(radius) | Shape::Sphere(radius) => (radius > 0.0).then(|| ball(radius)),
        Shape::Box(size) => Some(cuboid(size.as_slice())),
        Shape::Capsule { radius, height } => Some(Collider::capsule(radius, height - 2.0 * radius)),
    }
}

#[derive(SystemParam)]
struct Bodies<'w, 's> {
    arenas: Query<'w, 's, (), (With<Arena<N>>, With<AvianCollision>)>,
    colliders: Query<'w, 's, &'static ColliderOf>,
    forces: Query<'w, 's, (&'static RigidBody, Forces)>,
}

impl Bodies<'_, '_> {
    fn push(&mut self, arena: Entity, struck: Entity, impulse: Vec3, point: Vec3) {
        let body = self.colliders.get(struck).map_or(struck, |of| of.body);
        if impulse != Vec3::ZERO
            && self.arenas.contains(arena)
            && let Ok((RigidBody::Dynamic, mut forces)) = self.forces.get_mut(body)
        {
            forces.apply_linear_impulse_at_point(narrow(impulse), narrow(point));
        }
    }
}
