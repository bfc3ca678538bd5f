//! Turrets on parry. Each keeps its target while that is in range and in sight, and otherwise takes the nearest that is.

use enfilade::Vector;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vec2;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};

use super::flat::Parry;
use crate::jobs::{TICK, TOWER_RANGE, TOWER_SHOT_SPEED, TOWER_TURN_RATE};

const BODY_RADIUS: f32 = 8.0;

pub struct Turret {
    position: Vec2,
    angle: f32,
    pub target: Option<u32>,
}

pub struct Towers {
    pub turrets: Vec<Turret>,
    walls: Vec<Aabb>,
    wall_tree: Bvh,
    bodies: Parry,
    candidates: Vec<(f32, u32)>,
}

impl Towers {
    pub fn new(sites: &[Vector<2>], cover: &[[Vector<2>; 2]]) -> Self {
        let walls: Vec<_> = cover
            .iter()
            .map(|[centre, size]| {
                Aabb::from_half_extents(centre.0.into(), Vec2::from(size.0) / 2.0)
            })
            .collect();
        let turrets = sites
            .iter()
            .map(|site| Turret {
                position: site.0.into(),
                angle: 0.0,
                target: None,
            })
            .collect();
        Self {
            turrets,
            wall_tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &walls),
            walls,
            bodies: Parry::default(),
            candidates: Vec::new(),
        }
    }

    pub fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>]) {
        self.bodies.refit(
            from.iter()
                .map(|place| Aabb::from_half_extents(place.0.into(), Vec2::splat(BODY_RADIUS))),
        );
        for turret in &mut self.turrets {
            let origin = turret.position;
            let way_to = |body: u32| Vec2::from(from[body as usize].0) - origin;
            let in_range = |body: u32| {
                Some((way_to(body).length() - BODY_RADIUS, body))
                    .filter(|&(distance, _)| distance <= TOWER_RANGE)
            };
            let in_sight = |body: &u32| {
                let ray = Ray::new(origin, way_to(*body));
                self.wall_tree
                    .cast_ray(&ray, 1.0, |wall, limit| {
                        self.walls[wall as usize].cast_local_ray(&ray, limit, true)
                    })
                    .is_none()
            };
            turret.target = turret
                .target
                .filter(|&body| in_range(body).is_some())
                .filter(in_sight)
                .or_else(|| {
                    self.candidates.clear();
                    let area = Aabb::from_half_extents(origin, Vec2::splat(TOWER_RANGE));
                    self.candidates
                        .extend(self.bodies.tree.intersect_aabb(&area).filter_map(in_range));
                    self.candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                    self.candidates.iter().map(|&(_, body)| body).find(in_sight)
                });
            if let Some(body) = turret.target {
                let (way, velocity) = (
                    way_to(body),
                    Vec2::from((to[body as usize] - from[body as usize]).0) / TICK,
                );
                let (a, b, c) = (
                    velocity.length_squared() - TOWER_SHOT_SPEED.powi(2),
                    way.dot(velocity),
                    way.length_squared(),
                );
                let wanted = (way + velocity * (c / ((b * b - a * c).sqrt() - b)))
                    .to_angle()
                    .to_degrees();
                let short_way = (wanted - turret.angle + 180.0).rem_euclid(360.0) - 180.0;
                turret.angle += short_way.clamp(-TOWER_TURN_RATE * TICK, TOWER_TURN_RATE * TICK);
            }
        }
    }
}
