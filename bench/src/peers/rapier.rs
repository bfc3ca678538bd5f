//! Bullets as rigid bodies with continuous collision detection, for scale.

use enfilade::{Shape, Vector};
use rapier2d::prelude::{
    ColliderBuilder, Group, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use crate::duel::Side;
use crate::jobs::{Job, Launch, TICK};

pub struct Rapier<'a> {
    job: &'a Job<2>,
    world: PhysicsWorld,
    targets: Vec<RigidBodyHandle>,
    /// Each with its id, its turn in a tick, and its seconds left.
    bullets: Vec<(RigidBodyHandle, u32, f32, f32)>,
}

fn groups(member: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::all()
        .with_memberships(member)
        .with_filter(meets)
}

impl<'a> Rapier<'a> {
    pub fn new(job: &'a Job<2>) -> Self {
        let mut world = PhysicsWorld {
            gravity: Default::default(),
            ..PhysicsWorld::new()
        };
        world.integration_parameters.length_unit = 100.0;
        let target = |(place, shape): (&Vector<2>, &Shape)| {
            let Shape::Circle(radius) = *shape else {
                unreachable!("2D jobs have round bodies")
            };
            let collider = ColliderBuilder::ball(radius)
                .collision_groups(groups(Group::GROUP_1, Group::GROUP_2));
            world
                .insert(
                    RigidBodyBuilder::kinematic_position_based().translation(place.0.into()),
                    collider,
                )
                .0
        };
        let targets = job.crowd.to.iter().zip(&job.shapes).map(target).collect();
        Self {
            job,
            world,
            targets,
            bullets: Vec::new(),
        }
    }
}

impl Side<2> for Rapier<'_> {
    fn launch(&mut self, first: u32, launches: &[Launch<2>]) {
        for (id, launch) in (first..).zip(launches) {
            let body = RigidBodyBuilder::dynamic()
                .translation(launch.position.0.into())
                .linvel(launch.velocity.0.into())
                .ccd_enabled(true);
            let collider = ColliderBuilder::ball(self.job.radius)
                .collision_groups(groups(Group::GROUP_2, Group::GROUP_1));
            self.bullets.push((
                self.world.insert(body, collider).0,
                id,
                (launch.turn_rate * TICK).to_radians(),
                self.job.lifetime,
            ));
        }
    }

    fn step(&mut self, _: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        let world = &mut self.world;
        self.targets.iter().zip(to).for_each(|(&target, to)| {
            world.bodies[target].set_next_kinematic_translation(to.0.into())
        });
        world.step();
        self.bullets.retain_mut(|(handle, id, turn, seconds)| {
            let has_hit = world
                .contact_pairs_with(world.bodies[*handle].colliders()[0])
                .any(|pair| pair.has_any_active_contact());
            let body = &mut world.bodies[*handle];
            if *turn != 0.0 {
                body.set_linvel(
                    rapier2d::math::Vector::from_angle(*turn).rotate(body.linvel()),
                    false,
                );
            }
            *seconds -= TICK;
            hits.extend(has_hit.then_some(*id));
            let lives = !has_hit
                && *seconds > 0.0
                && self
                    .job
                    .bounds
                    .is_none_or(|bounds| bounds.contains(body.translation().to_array()));
            lives || world.remove_body(*handle).is_none()
        });
    }

    fn live(&self) -> usize {
        self.bullets.len()
    }
}
