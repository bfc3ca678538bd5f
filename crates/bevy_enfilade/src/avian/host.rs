//! Answers the library's queries from avian's colliders, and pushes its rigid bodies.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use enfilade::{Answer, Shape, Vector};

use super::avian::*;
use super::{AvianVector, Dir, N, ball, cuboid, from_avian, to_avian, to_avian_rotation};
use crate::hierarchy::Poses;
use crate::{
    Arena, AvianCollision, Body, ColliderSurface, EnfiladeSystems, Hit, Loadout, PointerRay,
    RotationExt, Touched, VectorExt,
};

pub(crate) fn add(app: &mut App, schedule: InternedScheduleLabel) {
    app.add_systems(schedule, step.in_set(EnfiladeSystems::Step))
        .add_systems(PreUpdate, clip_pointers.after(EnfiladeSystems::Point))
        .add_observer(|hit: On<Hit>, mut bodies: RigidBodies| {
            bodies.push(hit.arena, hit.entity, hit.impulse, hit.point)
        })
        .add_observer(|touch: On<Touched>, mut bodies: RigidBodies| {
            bodies.push(touch.arena, touch.entity, touch.impulse, touch.point);
        });
}

fn step(
    mut arenas: Query<(Entity, &mut Arena<N>), With<AvianCollision>>,
    host: Option<Host>,
    poses: Poses,
    time: Res<Time>,
) {
    for (entity, mut arena) in &mut arenas {
        let Some(state) = arena.state_mut() else {
            continue;
        };
        // If it cannot step, its last events must not be reported again.
        state.clear_results();
        let Some(host) = &host else {
            bevy::log::error_once!(
                "the arena {entity} has `AvianCollision`, but avian's `PhysicsPlugins` are missing"
            );
            continue;
        };
        let Some(to_global) = isometry_of(poses.global(entity)) else {
            bevy::log::error_once!(
                "the arena {entity} waits, as avian cannot be asked from its `Transform`"
            );
            continue;
        };
        state.advance(&time, |world| {
            let mut answer = |query: &enfilade::Query<N>| host.answer(query, to_global);
            if let Err(error) = world.step_with(&mut answer) {
                error!("the arena {entity} lost a tick, as avian's answer was refused: {error}");
            }
        });
    }
}

/// Drops a transform's scale. Returns `None` if it is not finite or has no valid rotation.
fn isometry_of(transform: Transform) -> Option<Isometry3d> {
    if !transform.translation.is_finite() {
        return None;
    }
    let rotation = Quat::from_vec4(Vec4::from(transform.rotation).try_normalize()?);
    Some(Isometry3d::new(transform.translation, rotation))
}

/// Ends each loadout's pointer ray at the first collider, so that its shots converge there.
fn clip_pointers(
    mut players: Query<(&Loadout, &mut PointerRay<N>)>,
    arenas: Query<&Arena<N>, With<AvianCollision>>,
    host: If<Host>,
) {
    for (loadout, mut pointer) in &mut players {
        let has_gun = |arena: &Arena<N>| loadout.guns.iter().any(|&gun| arena.gun(gun).is_some());
        if !arenas.iter().any(has_gun) {
            continue;
        }
        let Some(global) = &mut pointer.global else {
            continue;
        };
        let Ok(direction) = Dir::new(to_avian(*global.ray.direction)) else {
            continue;
        };
        let max_distance = global.max_distance.min(loadout.fallback_distance);
        let hit = host.space.cast_ray_predicate(
            to_avian(global.ray.origin),
            direction,
            max_distance,
            false,
            &default(),
            &|collider| host.is_wall(collider),
        );
        global.max_distance = hit.map_or(max_distance, |hit| hit.distance);
    }
}

/// How far inside a collider the ray that measures its thickness starts, relative to the size of
/// the coordinates there.
const THICKNESS_INSET: f32 = 1e-4;

type SurfaceData = (
    &'static ColliderSurface,
    &'static Collider,
    &'static Position,
    &'static Rotation,
);

/// Avian's world, as the library's collision host.
#[derive(SystemParam)]
struct Host<'w, 's> {
    space: SpatialQuery<'w, 's>,
    colliders: Query<'w, 's, Option<&'static ColliderOf>, (Without<Sensor>, Without<Body<N>>)>,
    surfaces: Query<'w, 's, SurfaceData>,
    bodies: Query<'w, 's, (), With<Body<N>>>,
}

/// The first collider that a cast met, in global space.
struct CastHit {
    collider: Entity,
    distance: f32,
    point: AvianVector,
    normal: AvianVector,
}

impl Host<'_, '_> {
    /// Returns whether a collider stops shots. A sensor does not, nor does the collider of an
    /// entity that has a [`Body`].
    fn is_wall(&self, collider: Entity) -> bool {
        match self.colliders.get(collider) {
            Ok(Some(collider_of)) => !self.bodies.contains(collider_of.body),
            Ok(None) => true,
            Err(_) => false,
        }
    }

    fn answer(&self, query: &enfilade::Query<N>, to_global: Isometry3d) -> Option<Answer<N>> {
        let from = to_avian(to_global * query.from.to_vec3());
        let to = to_avian(to_global * query.to.to_vec3());
        let (direction, length) = Dir::new_and_length(to - from).unwrap_or((Dir::X, 0.0));
        let hit = self.cast(query, to_global.rotation, from, direction, length)?;

        // A cast that starts inside a collider can have no point or normal.
        let point = if hit.point.is_finite() {
            hit.point
        } else {
            from
        };
        let normal = hit.normal.normalize_or(-*direction);
        let fraction = if length > 0.0 {
            (hit.distance / length).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let mut answer = Answer::new(
            fraction,
            Vector::from_vec3(to_global.inverse() * from_avian(point)),
            Vector::from_vec3(to_global.rotation.inverse() * from_avian(normal)),
            hit.collider.to_bits(),
        );
        if let Ok((surface, shape, &position, &rotation)) = self.surfaces.get(hit.collider) {
            let inset = THICKNESS_INSET * (1.0 + point.abs().max_element());
            let inside = point + direction * inset;
            let exit = shape.cast_ray(position, rotation, inside, *direction, f32::MAX, false);
            answer.surface = Some(surface.0);
            answer.thickness = exit.map_or(0.0, |(distance, _)| distance + inset);
        }
        Some(answer)
    }

    /// Casts a query's shape, or a ray if it has none, against the colliders that act as walls.
    fn cast(
        &self,
        query: &enfilade::Query<N>,
        arena_rotation: Quat,
        from: AvianVector,
        direction: Dir,
        length: f32,
    ) -> Option<CastHit> {
        let filter = SpatialQueryFilter::from_mask(query.mask);
        let can_hit =
            |collider: Entity| Some(collider.to_bits()) != query.ignore && self.is_wall(collider);
        let space = &self.space;
        let Some(shape) = cast_shape_for(query.shape) else {
            let hit = space.cast_ray_predicate(from, direction, length, true, &filter, &can_hit)?;
            return Some(CastHit {
                collider: hit.entity,
                distance: hit.distance,
                point: from + direction * hit.distance,
                normal: hit.normal,
            });
        };
        let rotation = to_avian_rotation(arena_rotation * query.rotation.to_quat());
        let config = ShapeCastConfig::from_max_distance(length);
        let hit = space.cast_shape_predicate(
            &shape, from, rotation, direction, &config, &filter, &can_hit,
        )?;
        Some(CastHit {
            collider: hit.entity,
            distance: hit.distance,
            point: hit.point1,
            normal: hit.normal1,
        })
    }
}

/// Returns the collider to cast for a projectile's shape, or `None` if a ray will do.
fn cast_shape_for(shape: Shape) -> Option<Collider> {
    match shape {
        Shape::Point => None,
        Shape::Circle(radius) | Shape::Sphere(radius) => (radius > 0.0).then(|| ball(radius)),
        Shape::Box(size) => Some(cuboid(size.as_slice())),
        Shape::Capsule { radius, height } => Some(Collider::capsule(radius, height - 2.0 * radius)),
    }
}

#[derive(SystemParam)]
struct RigidBodies<'w, 's> {
    arenas: Query<'w, 's, (), (With<Arena<N>>, With<AvianCollision>)>,
    colliders: Query<'w, 's, &'static ColliderOf>,
    forces: Query<'w, 's, (&'static RigidBody, Forces)>,
}

impl RigidBodies<'_, '_> {
    /// Applies an impulse to the rigid body that `entity` is, or is a collider of.
    fn push(&mut self, arena: Entity, entity: Entity, impulse: Vec3, point: Vec3) {
        let body = self.colliders.get(entity).map_or(entity, |of| of.body);
        if impulse != Vec3::ZERO
            && self.arenas.contains(arena)
            && let Ok((RigidBody::Dynamic, mut forces)) = self.forces.get_mut(body)
        {
            forces.apply_linear_impulse_at_point(to_avian(impulse), to_avian(point));
        }
    }
}
