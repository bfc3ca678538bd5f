//! 3D peers, which cast a ray for each shot in each tick.

use enfilade::{Mesh, Shape, Vector};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{Capsule, TriMesh};

use crate::jobs::{Job, Launch, TICK};
use crate::side::Side;

/// A bounced shot starts this far from the surface, so that it does not hit it again at once.
const BOUNCE_OFFSET: f32 = 5e-4;

pub struct LevelHit {
    /// The fraction of the ray that lies before the hit.
    pub fraction: f32,
    /// The triangle's normal, of any length and facing either way.
    pub normal: Vec3,
}

/// A static mesh that rays can be cast against.
pub trait Level {
    fn new(mesh: &Mesh<3>) -> Self;
    fn cast(&self, from: Vec3, step: Vec3) -> Option<LevelHit>;
}

impl Level for TriMesh {
    fn new(mesh: &Mesh<3>) -> Self {
        let vertices = mesh.vertices.iter().map(|vertex| vertex.0.into()).collect();
        TriMesh::new(vertices, mesh.triangles.clone()).expect("a valid mesh")
    }

    #[inline]
    fn cast(&self, from: Vec3, step: Vec3) -> Option<LevelHit> {
        let hit = self.cast_local_ray_and_get_normal(&Ray::new(from, step), 1.0, false)?;
        Some(LevelHit {
            fraction: hit.time_of_impact,
            normal: hit.normal,
        })
    }
}

struct Shot {
    position: Vec3,
    velocity: Vec3,
    ticks_left: u32,
    bounces_left: u32,
    id: u32,
}

pub struct Rays<'a, L> {
    job: &'a Job<3>,
    level: L,
    shots: Vec<Shot>,
    capsules: Vec<Capsule>,
    bodies: Bvh,
    workspace: BvhWorkspace,
}

impl<'a, L: Level> Rays<'a, L> {
    pub fn new(job: &'a Job<3>) -> Self {
        let capsule = |shape: &Shape| {
            let Shape::Capsule { radius, height } = *shape else {
                unreachable!("3D jobs have capsules")
            };
            Capsule::new_y(height / 2.0 - radius, radius)
        };
        Self {
            job,
            level: L::new(job.level.as_ref().expect("a level")),
            capsules: job.shapes.iter().map(capsule).collect(),
            shots: Vec::with_capacity(job.n),
            bodies: Bvh::new(),
            workspace: BvhWorkspace::default(),
        }
    }

    fn move_bodies(&mut self, from: &[Vector<3>], to: &[Vector<3>]) {
        let moves = self.capsules.iter().zip(from.iter().zip(to));
        let swept_boxes = moves.map(|(capsule, (from, to))| {
            let from = Vec3::from(from.0);
            let to = Vec3::from(to.0);
            let local = capsule.local_aabb();
            Aabb::new(local.mins + from.min(to), local.maxs + from.max(to))
        });
        if self.bodies.is_empty() {
            self.bodies = Bvh::from_iter(BvhBuildStrategy::Binned, swept_boxes.enumerate());
            return;
        }
        for (aabb, index) in swept_boxes.zip(0..) {
            self.bodies.insert_or_update_partially(aabb, index, 0.0);
        }
        self.bodies.refit(&mut self.workspace);
    }

    /// Runs one tick of a shot, and returns whether it ends in a hit.
    #[inline]
    fn fly(&self, shot: &mut Shot, from: &[Vector<3>], to: &[Vector<3>]) -> bool {
        let fall = Vec3::NEG_Y * (self.job.gravity * TICK);
        let mid_velocity = shot.velocity + fall / 2.0;
        let drag = self.job.quadratic_drag * TICK * mid_velocity.length();
        let mut step = mid_velocity * (TICK / (1.0 + drag / 2.0));
        shot.velocity = shot.velocity / (1.0 + drag) + fall / (1.0 + drag / 2.0);

        let cast_at_body = |index: u32, limit: f32| {
            let from = Vec3::from(from[index as usize].0);
            let to = Vec3::from(to[index as usize].0);
            let relative_ray = Ray::new(shot.position - from, step - (to - from));
            self.capsules[index as usize].cast_local_ray(&relative_ray, limit, true)
        };
        let ray = Ray::new(shot.position, step);
        if !from.is_empty() && self.bodies.cast_ray(&ray, 1.0, cast_at_body).is_some() {
            return true;
        }
        while let Some(hit) = self.level.cast(shot.position, step) {
            if shot.bounces_left == 0 {
                return true;
            }
            let normal = hit.normal.normalize() * -hit.normal.dot(step).signum();
            shot.position += step * hit.fraction + normal * BOUNCE_OFFSET;
            step = step.reflect(normal) * (1.0 - hit.fraction);
            shot.velocity = shot.velocity.reflect(normal);
            shot.bounces_left -= 1;
        }
        shot.position += step;
        false
    }
}

impl<L: Level> Side<3> for Rays<'_, L> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<3>]) {
        let ticks_left = (self.job.lifetime / TICK).round() as u32;
        let bounces_left = self.job.bounces;
        let shot = |(id, launch): (u32, &Launch<3>)| Shot {
            position: launch.position.0.into(),
            velocity: launch.velocity.0.into(),
            ticks_left,
            bounces_left,
            id,
        };
        self.shots.extend((first_id..).zip(launches).map(shot));
    }

    fn step(&mut self, from: &[Vector<3>], to: &[Vector<3>], hits: &mut Vec<u32>) {
        self.move_bodies(from, to);
        let mut shots = std::mem::take(&mut self.shots);
        let mut index = 0;
        while let Some(shot) = shots.get_mut(index) {
            let has_hit = self.fly(shot, from, to);
            if has_hit {
                hits.push(shot.id);
            }
            shot.ticks_left -= 1;
            if has_hit || shot.ticks_left == 0 {
                shots.swap_remove(index);
            } else {
                index += 1;
            }
        }
        self.shots = shots;
    }

    fn projectile_count(&self) -> usize {
        self.shots.len()
    }
}
