//! Turrets on parry. Each keeps its target while that is in range and in sight, and otherwise takes
//! the nearest body that is.

use enfilade::Vector;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vec2;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};

use super::bullets_2d::Parry;
use crate::jobs::{Cover, HORDE_BODY_RADIUS, TICK, TOWER_RANGE, TOWER_SHOT_SPEED, TOWER_TURN_RATE};

pub struct Turret {
    position: Vec2,
    angle: f32,
    pub target: Option<u32>,
}

impl Turret {
    /// Turns toward the point at which a shot would meet a target with this offset and velocity.
    #[inline]
    fn track(&mut self, offset: Vec2, velocity: Vec2) {
        // Solve |offset + velocity * t| = speed * t, as a * t² + 2 * b * t + c = 0.
        let a = velocity.length_squared() - TOWER_SHOT_SPEED.powi(2);
        let b = offset.dot(velocity);
        let c = offset.length_squared();
        let flight_time = c / ((b * b - a * c).sqrt() - b);
        let wanted = (offset + velocity * flight_time).to_angle().to_degrees();
        let shortest_turn = (wanted - self.angle + 180.0).rem_euclid(360.0) - 180.0;
        let max_turn = TOWER_TURN_RATE * TICK;
        self.angle += shortest_turn.clamp(-max_turn, max_turn);
    }
}

struct Walls {
    boxes: Vec<Aabb>,
    tree: Bvh,
}

impl Walls {
    #[inline]
    fn block(&self, origin: Vec2, offset: Vec2) -> bool {
        let ray = Ray::new(origin, offset);
        let cast =
            |wall: u32, limit: f32| self.boxes[wall as usize].cast_local_ray(&ray, limit, true);
        self.tree.cast_ray(&ray, 1.0, cast).is_some()
    }
}

struct Candidate {
    distance: f32,
    body: u32,
}

pub struct Towers {
    pub turrets: Vec<Turret>,
    walls: Walls,
    bodies: Parry,
    candidates: Vec<Candidate>,
}

impl Towers {
    pub fn new(sites: &[Vector<2>], cover: &[Cover]) -> Self {
        let to_box = |wall: &Cover| {
            Aabb::from_half_extents(wall.centre.0.into(), Vec2::from(wall.size.0) / 2.0)
        };
        let boxes: Vec<Aabb> = cover.iter().map(to_box).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        let turret = |site: &Vector<2>| Turret {
            position: site.0.into(),
            angle: 0.0,
            target: None,
        };
        Self {
            turrets: sites.iter().map(turret).collect(),
            walls: Walls { boxes, tree },
            bodies: Parry::default(),
            candidates: Vec::new(),
        }
    }

    pub fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>]) {
        let half_extents = Vec2::splat(HORDE_BODY_RADIUS);
        let boxes = from
            .iter()
            .map(|position| Aabb::from_half_extents(position.0.into(), half_extents));
        self.bodies.refit(boxes);
        for turret in &mut self.turrets {
            let origin = turret.position;
            let offset_to = |body: u32| Vec2::from(from[body as usize].0) - origin;
            let if_in_range = |body: u32| {
                let distance = offset_to(body).length() - HORDE_BODY_RADIUS;
                (distance <= TOWER_RANGE).then_some(Candidate { distance, body })
            };
            let is_in_sight = |body: u32| !self.walls.block(origin, offset_to(body));

            let is_valid = |body: u32| if_in_range(body).is_some() && is_in_sight(body);
            if !turret.target.is_some_and(is_valid) {
                let area = Aabb::from_half_extents(origin, Vec2::splat(TOWER_RANGE));
                let nearby = self.bodies.tree.intersect_aabb(&area);
                self.candidates.clear();
                self.candidates.extend(nearby.filter_map(if_in_range));
                self.candidates
                    .sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
                let mut bodies = self.candidates.iter().map(|candidate| candidate.body);
                turret.target = bodies.find(|&body| is_in_sight(body));
            }
            if let Some(body) = turret.target {
                let step = to[body as usize] - from[body as usize];
                turret.track(offset_to(body), Vec2::from(step.0) / TICK);
            }
        }
    }
}
