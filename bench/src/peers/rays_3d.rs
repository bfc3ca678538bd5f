//! 3D peers: a ray for each shot in each tick.

use enfilade::{Mesh, Shape, Vector};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{Capsule, TriMesh};

use crate::duel::Side;
use crate::jobs::{Job, Launch, TICK};

pub trait Level {
    fn new(mesh: &Mesh<3>) -> Self;
    /// The share of `step` before the first triangle, and that triangle's normal, of any length.
    fn cast(&self, from: Vec3, step: Vec3) -> Option<(f32, Vec3)>;
}

impl Level for TriMesh {
    fn new(mesh: &Mesh<3>) -> Self {
        TriMesh::new(
            mesh.vertices.iter().map(|vertex| vertex.0.into()).collect(),
            mesh.triangles.clone(),
        )
        .expect("a valid mesh")
    }

    #[inline]
    fn cast(&self, from: Vec3, step: Vec3) -> Option<(f32, Vec3)> {
        self.cast_local_ray_and_get_normal(&Ray::new(from, step), 1.0, false)
            .map(|hit| (hit.time_of_impact, hit.normal))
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
        let (level, capsules) = (
            L::new(job.level.as_ref().expect("a level")),
            job.shapes.iter().map(capsule).collect(),
        );
        Self {
            job,
            level,
            shots: Vec::with_capacity(job.n),
            capsules,
            bodies: Bvh::new(),
            workspace: BvhWorkspace::default(),
        }
    }

    fn move_bodies(&mut self, from: &[Vector<3>], to: &[Vector<3>]) {
        let bounds = self
            .capsules
            .iter()
            .zip(from.iter().zip(to))
            .map(|(capsule, (from, to))| {
                let (from, to, own) = (Vec3::from(from.0), Vec3::from(to.0), capsule.local_aabb());
                Aabb::new(own.mins + from.min(to), own.maxs + from.max(to))
            });
        if self.bodies.is_empty() {
            self.bodies = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        } else {
            bounds.zip(0..).for_each(|(bounds, index)| {
                _ = self.bodies.insert_or_update_partially(bounds, index, 0.0)
            });
            self.bodies.refit(&mut self.workspace);
        }
    }

    /// Whether it hits.
    #[inline]
    fn fly(&self, shot: &mut Shot, from: &[Vector<3>], to: &[Vector<3>]) -> bool {
        let fall = Vec3::NEG_Y * (self.job.gravity * TICK);
        let drag = self.job.quadratic_drag * TICK * (shot.velocity + fall / 2.0).length();
        let mut step = (shot.velocity + fall / 2.0) * (TICK / (1.0 + drag / 2.0));
        shot.velocity = shot.velocity / (1.0 + drag) + fall / (1.0 + drag / 2.0);

        let meets_body = |index: u32, limit: f32| {
            let (from, to) = (
                Vec3::from(from[index as usize].0),
                Vec3::from(to[index as usize].0),
            );
            self.capsules[index as usize].cast_local_ray(
                &Ray::new(shot.position - from, step - (to - from)),
                limit,
                true,
            )
        };
        if !from.is_empty()
            && self
                .bodies
                .cast_ray(&Ray::new(shot.position, step), 1.0, meets_body)
                .is_some()
        {
            return true;
        }
        while let Some((share, normal)) = self.level.cast(shot.position, step) {
            if shot.bounces_left == 0 {
                return true;
            }
            let normal = normal.normalize() * -normal.dot(step).signum();
            shot.position += step * share + normal * 5e-4;
            (step, shot.velocity) = (
                step.reflect(normal) * (1.0 - share),
                shot.velocity.reflect(normal),
            );
            shot.bounces_left -= 1;
        }
        shot.position += step;
        false
    }
}

impl<L: Level> Side<3> for Rays<'_, L> {
    fn launch(&mut self, first: u32, launches: &[Launch<3>]) {
        let (ticks_left, bounces_left) =
            ((self.job.lifetime / TICK).round() as u32, self.job.bounces);
        let shot = |(id, launch): (u32, &Launch<3>)| Shot {
            position: launch.position.0.into(),
            velocity: launch.velocity.0.into(),
            ticks_left,
            bounces_left,
            id,
        };
        self.shots.extend((first..).zip(launches).map(shot));
    }

    fn step(&mut self, from: &[Vector<3>], to: &[Vector<3>], hits: &mut Vec<u32>) {
        self.move_bodies(from, to);
        let (mut shots, mut index) = (std::mem::take(&mut self.shots), 0);
        while let Some(shot) = shots.get_mut(index) {
            let has_hit = self.fly(shot, from, to);
            hits.extend(has_hit.then_some(shot.id));
            shot.ticks_left -= 1;
            if has_hit || shot.ticks_left == 0 {
                _ = shots.swap_remove(index)
            } else {
                index += 1
            }
        }
        self.shots = shots;
    }

    fn live(&self) -> usize {
        self.shots.len()
    }
}
