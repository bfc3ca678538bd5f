//! Enfilade's side, through its public API alone.

use enfilade::{
    Arsenal, Body, BodyHandle, Bounce, Definitions, EventKind, InstructionSet, ProjectileDef,
    Settings, Shape, Shot, Vector, Wall, WallShape, World,
};

use crate::jobs::{Job, Launch};
use crate::side::Side;

pub struct Ours<const N: usize> {
    pub world: World<N>,
    pub bodies: Vec<BodyHandle>,
}

impl<const N: usize> Ours<N> {
    pub fn new(job: &Job<N>, set: InstructionSet) -> Self {
        Self::with_definitions(job, set, Definitions::default())
    }

    /// The world has `definitions` as well as the job's own projectile.
    pub fn with_definitions(job: &Job<N>, set: InstructionSet, definitions: Definitions) -> Self {
        let bullet = ProjectileDef {
            shape: Shape::Circle(job.radius),
            lifetime: Some(job.lifetime.into()),
            quadratic_drag: job.quadratic_drag,
            bounce: (job.bounces > 0).then(|| Bounce {
                count: job.bounces,
                ..Bounce::default()
            }),
            ..ProjectileDef::default()
        };
        let arsenal =
            Arsenal::new(definitions.projectile("bullet", bullet)).expect("valid definitions");
        let settings = Settings {
            capacity: job.n as u32,
            gravity: Vector::Y * -job.gravity,
            bounds: job.bounds,
            ..Settings::default()
        };
        let mut world = World::new(&arsenal, settings).expect("valid settings");
        world.set_instruction_set(set);
        if let Some(level) = &job.level {
            world
                .add_wall(Wall::new(WallShape::Mesh(level.clone())))
                .expect("a valid mesh");
        }
        let mut bodies = Vec::new();
        for (&position, &shape) in job.crowd.to.iter().zip(&job.shapes) {
            let body = Body::new(shape).at(position);
            bodies.push(world.add_body(body).expect("a valid body"));
        }
        Self { world, bodies }
    }
}

impl<const N: usize> Side<N> for Ours<N> {
    fn launch(&mut self, _: u32, launches: &[Launch<N>]) {
        let bullet = "bullet".into();
        for launch in launches {
            let shot =
                Shot::new(bullet, launch.position, launch.velocity).turn_rate(launch.turn_rate);
            self.world.launch(shot).expect("room in the pool");
        }
    }

    fn step(&mut self, _: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>) {
        self.world
            .move_bodies(&self.bodies, to)
            .expect("live bodies");
        self.world.step();
        for event in self.world.events() {
            if let EventKind::Hit { projectile, .. } = &event.kind {
                // Serials count from 1, and ids from 0.
                hits.push(projectile.serial as u32 - 1);
            }
        }
    }

    fn projectile_count(&self) -> usize {
        self.world.projectile_count()
    }
}
