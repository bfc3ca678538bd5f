//! Debug drawing.

use bevy::color::palettes::tailwind::{AMBER_300, GRAY_500, LIME_400, RED_400, SKY_400};
use bevy::gizmos::gizmos::GizmoBuffer;
use bevy::prelude::*;
use enfilade::{Rotation, Shape, Target, Vector, WallShape};

use crate::{Arena, RotationExt, VectorExt};

/// Draws every arena with [`draw_world`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfiladeDebugPlugin;

/// The gizmo group of [`EnfiladeDebugPlugin`]: turn it on and off in Bevy's `GizmoConfigStore`.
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
    if gizmos.config.enabled {
        for (world, frame) in arenas
            .iter()
            .filter_map(|(arena, frame)| Some((arena.world()?, frame)))
        {
            draw_world(&mut gizmos, world, frame);
        }
    }
}

/// Outlines a world's bodies, zones, walls and bounds, and draws each gun's line to its target and each projectile's
/// way in a tick.
pub fn draw_world<const N: usize, Group: GizmoConfigGroup, Clear: Send + Sync + 'static>(
    gizmos: &mut GizmoBuffer<Group, Clear>,
    world: &enfilade::World<N>,
    frame: &GlobalTransform,
) {
    let mut pen = Pen {
        gizmos,
        frame: *frame,
        colour: GRAY_500,
    };
    let settings = world.settings();
    if let Some((min, max)) = settings
        .bounds
        .map(|b| (b.min, b.max))
        .or(settings.field.map(|f| (f.min, f.max)))
    {
        pen.placed(frame, (min + max) * 0.5, Rotation::IDENTITY)
            .shape::<N>(Shape::Box((max - min).0.into()));
    }
    for body in world.bodies() {
        let is_present = world
            .body(body)
            .is_ok_and(|body| body.enabled && body.health != Some(0.0));
        pen.colour = if is_present { LIME_400 } else { GRAY_500 };
        for (shape, position, rotation) in world.body_shapes(body).into_iter().flatten() {
            pen.placed(frame, position, rotation).shape::<N>(shape);
        }
    }
    pen.colour = SKY_400;
    for (_, wall) in world.walls() {
        pen.placed(frame, wall.position, wall.rotation)
            .wall(&wall.shape);
    }
    (pen.frame, pen.colour) = (*frame, RED_400);
    for gun in world.guns().filter_map(|gun| world.gun(gun).ok()) {
        if let (Some(pivot), Some(Target::Body(target))) = (gun.pivot, gun.target) {
            pen.path(
                [pivot]
                    .into_iter()
                    .chain(world.body(target).map(|body| body.position))
                    .map(Vector::to_vec3),
            );
        }
    }
    pen.colour = AMBER_300;
    for shot in world.projectiles() {
        pen.path(
            [
                shot.position,
                shot.position + shot.velocity / settings.tick_rate as f32,
            ]
            .map(Vector::to_vec3),
        );
    }
}

struct Pen<'a, Group: GizmoConfigGroup, Clear: Send + Sync + 'static> {
    gizmos: &'a mut GizmoBuffer<Group, Clear>,
    frame: GlobalTransform,
    colour: Srgba,
}

impl<Group: GizmoConfigGroup, Clear: Send + Sync> Pen<'_, Group, Clear> {
    fn placed<const N: usize>(
        &mut self,
        frame: &GlobalTransform,
        position: Vector<N>,
        rotation: Rotation<N>,
    ) -> &mut Self {
        self.frame = *frame
            * Transform::from_translation(position.to_vec3()).with_rotation(rotation.to_quat());
        self
    }

    fn path(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.gizmos.linestrip(
            points.into_iter().map(|point| self.frame * point),
            self.colour,
        );
    }

    fn shape<const N: usize>(&mut self, shape: Shape) {
        match shape {
            Shape::Point => {}
            Shape::Circle(radius) | Shape::Sphere(radius) => self.capsule::<N>(radius, 0.0),
            Shape::Capsule { radius, height } => self.capsule::<N>(radius, height / 2.0 - radius),
            Shape::Box(size) => {
                let size = Vec3::from_array(std::array::from_fn(|axis| {
                    size.as_slice().get(axis).copied().unwrap_or(0.0)
                }));
                self.gizmos
                    .cube(self.frame * Transform::from_scale(size), self.colour);
            }
        }
    }

    fn capsule<const N: usize>(&mut self, radius: f32, half_length: f32) {
        const STEPS: u16 = 16;
        // Two half circles, each with both its ends, and back to the start.
        let round = (0..=STEPS)
            .chain(STEPS..=2 * STEPS)
            .chain([0])
            .zip(0..)
            .map(|(step, index)| {
                let shift = if (STEPS + 1..=2 * STEPS + 1).contains(&index) {
                    -half_length
                } else {
                    half_length
                };
                (
                    Vec2::from_angle(f32::from(step) / f32::from(STEPS) * std::f32::consts::PI)
                        * radius,
                    shift,
                )
            });
        self.path(
            round
                .clone()
                .map(|(point, shift)| vec3(point.x, point.y + shift, 0.0)),
        );
        if N == 3 {
            self.path(
                round
                    .clone()
                    .map(|(point, shift)| vec3(0.0, point.y + shift, point.x)),
            );
            self.path(round.map(|(point, _)| vec3(point.x, 0.0, point.y)));
        }
    }

    fn wall<const N: usize>(&mut self, shape: &WallShape<N>) {
        match shape {
            WallShape::Box(size) => self.shape::<N>(Shape::Box(size.0.into())),
            WallShape::Circle(radius) | WallShape::Sphere(radius) => {
                self.capsule::<N>(*radius, 0.0)
            }
            WallShape::Polyline(points) => self.path(points.iter().map(|point| point.to_vec3())),
            WallShape::Mesh(mesh) => {
                for &[a, b, c] in &mesh.triangles {
                    self.path([a, b, c, a].map(|corner| mesh.vertices[corner as usize].to_vec3()));
                }
            }
        }
    }
}
