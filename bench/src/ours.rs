//! Enfilade's side, through its public API alone.

use enfilade::{
    Arsenal, Body, BodyHandle, Bounce, Colour, Definitions, EventKind, HostCollision,
    InstructionSet, ProjectileDef, Settings, Shape, Shot, Vector, Wall, WallShape, World,
};

use crate::jobs::{Job, Launch};
use crate::side::Side;

/// The shots come from this many owners in turn.
const OWNERS: usize = 8;

pub struct Ours<const N: usize> {
    pub world: World<N>,
    pub bodies: Vec<BodyHandle>,
    owners: [BodyHandle; OWNERS],
}

/// Adds a body that fires shots and has a team. It cannot be hit, as the peers have no such body.
pub fn add_owner<const N: usize>(world: &mut World<N>) -> BodyHandle {
    let owner = world
        .add_body(Body::default().team("shooters"))
        .expect("a valid body");
    world.set_enabled(owner, false).expect("a live body");
    owner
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
        let owners = std::array::from_fn(|_| add_owner(&mut world));
        Self {
            world,
            bodies,
            owners,
        }
    }

    #[inline]
    fn step_by(&mut self, to: &[Vector<N>], hits: &mut Vec<u32>, step: impl FnOnce(&mut World<N>)) {
        self.world
            .move_bodies(&self.bodies, to)
            .expect("live bodies");
        step(&mut self.world);
        for event in self.world.events() {
            if let EventKind::Hit { projectile, .. } = &event.kind {
                // Serials count from 1, and ids from 0.
                hits.push(projectile.serial as u32 - 1);
            }
        }
    }
}

impl<const N: usize> Side<N> for Ours<N> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<N>]) {
        let bullet = "bullet".into();
        for (id, launch) in (first_id..).zip(launches) {
            let shot = Shot::new(bullet, launch.position, launch.velocity)
                .turn_rate(launch.turn_rate)
                .owner(self.owners[id as usize % OWNERS])
                .colour(Colour(id.to_ne_bytes()));
            self.world.launch(shot).expect("room in the pool");
        }
    }

    fn step(&mut self, _: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>) {
        self.step_by(to, hits, World::step);
    }

    fn projectile_count(&self) -> usize {
        self.world.projectile_count()
    }
}

/// Enfilade, stepped against a host's physics world.
pub struct Hosted<const N: usize, H>(pub Ours<N>, pub H);

impl<const N: usize, H: HostCollision<N>> Side<N> for Hosted<N, H> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<N>]) {
        self.0.launch(first_id, launches);
    }

    fn step(&mut self, _: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>) {
        let Self(ours, host) = self;
        ours.step_by(to, hits, |world| {
            world.step_with(host).expect("valid answers");
        });
    }

    fn projectile_count(&self) -> usize {
        self.0.projectile_count()
    }
}
