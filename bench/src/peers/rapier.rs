//! Bullets as rigid bodies with continuous collision detection, for scale.

use enfilade::{Shape, Vector};
use rapier2d::prelude::{
    ColliderBuilder, Group, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use crate::jobs::{Job, Launch, TICK};
use crate::side::Side;

const TARGETS: Group = Group::GROUP_1;
const BULLETS: Group = Group::GROUP_2;

struct Bullet {
    body: RigidBodyHandle,
    id: u32,
    radians_per_tick: f32,
    seconds_left: f32,
}

pub struct Rapier<'a> {
    job: &'a Job<2>,
    world: PhysicsWorld,
    targets: Vec<RigidBodyHandle>,
    bullets: Vec<Bullet>,
}

fn groups(member: Group, collides_with: Group) -> InteractionGroups {
    InteractionGroups::all()
        .with_memberships(member)
        .with_filter(collides_with)
}

impl<'a> Rapier<'a> {
    pub fn new(job: &'a Job<2>) -> Self {
        let mut world = PhysicsWorld {
            gravity: Default::default(),
            ..PhysicsWorld::new()
        };
        world.integration_parameters.length_unit = 100.0;
        let mut targets = Vec::new();
        for (position, &shape) in job.crowd.to.iter().zip(&job.shapes) {
            let Shape::Circle(radius) = shape else {
                unreachable!("2D jobs have round bodies")
            };
            let body = RigidBodyBuilder::kinematic_position_based().translation(position.0.into());
            let collider = ColliderBuilder::ball(radius).collision_groups(groups(TARGETS, BULLETS));
            targets.push(world.insert(body, collider).0);
        }
        Self {
            job,
            world,
            targets,
            bullets: Vec::new(),
        }
    }
}

impl Side<2> for Rapier<'_> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<2>]) {
        for (id, launch) in (first_id..).zip(launches) {
            let body = RigidBodyBuilder::dynamic()
                .translation(launch.position.0.into())
                .linvel(launch.velocity.0.into())
                .ccd_enabled(true);
            let collider =
                ColliderBuilder::ball(self.job.radius).collision_groups(groups(BULLETS, TARGETS));
            self.bullets.push(Bullet {
                body: self.world.insert(body, collider).0,
                id,
                radians_per_tick: (launch.turn_rate * TICK).to_radians(),
                seconds_left: self.job.lifetime,
            });
        }
    }

    fn step(&mut self, _: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        let world = &mut self.world;
        for (&target, position) in self.targets.iter().zip(to) {
            world.bodies[target].set_next_kinematic_translation(position.0.into());
        }
        world.step();
        self.bullets.retain_mut(|bullet| {
            let collider = world.bodies[bullet.body].colliders()[0];
            let has_hit = world
                .contact_pairs_with(collider)
                .any(|pair| pair.has_any_active_contact());
            if has_hit {
                hits.push(bullet.id);
            }
            let body = &mut world.bodies[bullet.body];
            if bullet.radians_per_tick != 0.0 {
                let turn = rapier2d::math::Vector::from_angle(bullet.radians_per_tick);
                body.set_linvel(turn.rotate(body.linvel()), false);
            }
            bullet.seconds_left -= TICK;
            let position = body.translation().to_array();
            let is_inside = self
                .job
                .bounds
                .is_none_or(|bounds| bounds.contains(position));
            let is_alive = !has_hit && bullet.seconds_left > 0.0 && is_inside;
            if !is_alive {
                world.remove_body(bullet.body);
            }
            is_alive
        });
    }

    fn projectile_count(&self) -> usize {
        self.bullets.len()
    }
}
