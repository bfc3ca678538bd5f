//! Debug drawing with gizmos.

use std::f32::consts::PI;

use bevy::color::palettes::tailwind::{AMBER_300, GRAY_500, LIME_400, RED_400, SKY_400};
use bevy::gizmos::gizmos::GizmoBuffer;
use bevy::prelude::*;
use enfilade::{Rotation, Shape, Target, Vector, WallShape};

use crate::{Arena, RotationExt, VectorExt};

const BOUNDS_COLOUR: Srgba = GRAY_500;
const BODY_COLOUR: Srgba = LIME_400;
const INACTIVE_BODY_COLOUR: Srgba = GRAY_500;
const WALL_COLOUR: Srgba = SKY_400;
const AIM_COLOUR: Srgba = RED_400;
const PROJECTILE_COLOUR: Srgba = AMBER_300;

/// Outlines the bodies, walls and projectiles of every arena with gizmos. See [`draw_world`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfiladeDebugPlugin;

/// The gizmo group of [`EnfiladeDebugPlugin`]. Turn it on and off in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
pub struct EnfiladeGizmos;

impl Plugin for EnfiladeDebugPlugin {
    fn build(&self, app: &mut App) {
        let drawing = (draw_arenas::<2>, draw_arenas::<3>).after(TransformSystems::Propagate);
        app.init_gizmo_group::<EnfiladeGizmos>()
            .add_systems(PostUpdate, drawing);
    }
}

fn draw_arenas<const N: usize>(
    mut gizmos: Gizmos<EnfiladeGizmos>,
    arenas: Query<(&Arena<N>, &GlobalTransform)>,
) {
    if !gizmos.config.enabled {
        return;
    }
    for (arena, transform) in &arenas {
        if let Some(world) = arena.world() {
            draw_world(&mut gizmos, world, transform);
        }
    }
}

/// Draws any world with gizmos, placed by the transform `frame`.
///
/// It outlines the bounds, bodies, hit zones and walls. It draws a line from each gun to its
/// target, and along the distance that each projectile covers in a tick.
pub fn draw_world<const N: usize, Group: GizmoConfigGroup, Clear: Send + Sync + 'static>(
    gizmos: &mut GizmoBuffer<Group, Clear>,
    world: &enfilade::World<N>,
    frame: &GlobalTransform,
) {
    let placed = |position: Vector<N>, rotation: Rotation<N>| {
        *frame * Transform::from_translation(position.to_vec3()).with_rotation(rotation.to_quat())
    };

    let settings = world.settings();
    let bounds = settings.bounds.map(|bounds| (bounds.min, bounds.max));
    let field = settings.field.map(|field| (field.min, field.max));
    if let Some((min, max)) = bounds.or(field) {
        let centre = placed((min + max) * 0.5, Rotation::IDENTITY);
        Pen::new(gizmos, centre, BOUNDS_COLOUR).shape::<N>(Shape::Box((max - min).0.into()));
    }

    for handle in world.bodies() {
        let Ok(body) = world.body(handle) else {
            continue;
        };
        let colour = if body.enabled && body.health != Some(0.0) {
            BODY_COLOUR
        } else {
            INACTIVE_BODY_COLOUR
        };
        for (shape, position, rotation) in world.body_shapes(handle).into_iter().flatten() {
            Pen::new(gizmos, placed(position, rotation), colour).shape::<N>(shape);
        }
    }

    for (_, wall) in world.walls() {
        Pen::new(gizmos, placed(wall.position, wall.rotation), WALL_COLOUR).wall(&wall.shape);
    }

    let mut pen = Pen::new(gizmos, *frame, AIM_COLOUR);
    for handle in world.guns() {
        if let Ok(gun) = world.gun(handle)
            && let Some(pivot) = gun.pivot
            && let Some(Target::Body(target)) = gun.target
            && let Ok(target) = world.body(target)
        {
            pen.polyline([pivot.to_vec3(), target.position.to_vec3()]);
        }
    }

    let mut pen = Pen::new(gizmos, *frame, PROJECTILE_COLOUR);
    for projectile in world.projectiles() {
        let next = projectile.position + projectile.velocity / settings.tick_rate as f32;
        pen.polyline([projectile.position.to_vec3(), next.to_vec3()]);
    }
}

/// Draws outlines in one colour, in the local space of a transform.
struct Pen<'a, Group: GizmoConfigGroup, Clear: Send + Sync + 'static> {
    gizmos: &'a mut GizmoBuffer<Group, Clear>,
    transform: GlobalTransform,
    colour: Srgba,
}

impl<'a, Group: GizmoConfigGroup, Clear: Send + Sync> Pen<'a, Group, Clear> {
    fn new(
        gizmos: &'a mut GizmoBuffer<Group, Clear>,
        transform: GlobalTransform,
        colour: Srgba,
    ) -> Self {
        Self {
            gizmos,
            transform,
            colour,
        }
    }

    fn polyline(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let points = points.into_iter().map(|point| self.transform * point);
        self.gizmos.linestrip(points, self.colour);
    }

    fn shape<const N: usize>(&mut self, shape: Shape) {
        match shape {
            Shape::Point => {}
            Shape::Circle(radius) | Shape::Sphere(radius) => self.capsule::<N>(radius, 0.0),
            Shape::Capsule { radius, height } => self.capsule::<N>(radius, height / 2.0 - radius),
            Shape::Box(size) => {
                let side = |axis: usize| size.as_slice().get(axis).copied().unwrap_or(0.0);
                let scale = Transform::from_scale(vec3(side(0), side(1), side(2)));
                self.gizmos.cube(self.transform * scale, self.colour);
            }
        }
    }

    fn capsule<const N: usize>(&mut self, radius: f32, half_length: f32) {
        let outline = || capsule_outline(radius, half_length);
        self.polyline(outline().map(|point| point.extend(0.0)));
        if N == 3 {
            self.polyline(outline().map(|point| vec3(0.0, point.y, point.x)));
            let equator = capsule_outline(radius, 0.0);
            self.polyline(equator.map(|point| vec3(point.x, 0.0, point.y)));
        }
    }

    fn wall<const N: usize>(&mut self, shape: &WallShape<N>) {
        match shape {
            WallShape::Box(size) => self.shape::<N>(Shape::Box(size.0.into())),
            WallShape::Circle(radius) | WallShape::Sphere(radius) => {
                self.capsule::<N>(*radius, 0.0);
            }
            WallShape::Polyline(points) => {
                self.polyline(points.iter().map(|point| point.to_vec3()));
            }
            WallShape::Mesh(mesh) => {
                for &[a, b, c] in &mesh.triangles {
                    let corners = [a, b, c, a].map(|index| mesh.vertices[index as usize]);
                    self.polyline(corners.map(Vector::to_vec3));
                }
            }
        }
    }
}

/// Returns the closed outline of an upright capsule: its top half circle, and then its bottom one.
fn capsule_outline(radius: f32, half_length: f32) -> impl Iterator<Item = Vec2> {
    const STEPS_PER_HALF: u16 = 16;
    let point = move |step: u16, centre_y: f32| {
        let angle = f32::from(step) / f32::from(STEPS_PER_HALF) * PI;
        Vec2::from_angle(angle) * radius + vec2(0.0, centre_y)
    };
    let top = (0..=STEPS_PER_HALF).map(move |step| point(step, half_length));
    let bottom = (STEPS_PER_HALF..=2 * STEPS_PER_HALF).map(move |step| point(step, -half_length));
    top.chain(bottom).chain([point(0, half_length)])
}
