//! Projectiles and what they can hit, with no world around them, for unit tests.

use super::{ProjectileSystem, Projectiles};
use crate::collision::CollisionWorld;
use crate::defs::{Definitions, ProjectileDef};
use crate::flight::Motion;
use crate::math::Vector;
use crate::targeting::Strategies;
use crate::tick::{Output, Spawn, TestContext};
use crate::time::Clock;

pub(crate) struct Rig {
    pub context: TestContext<2>,
    pub projectiles: Projectiles<2>,
    pub collision: CollisionWorld<2>,
    pub output: Output<2>,
    strategies: Strategies<2>,
}

impl Rig {
    /// Kinds are numbered in the order of their names.
    pub fn new<const COUNT: usize>(kinds: [(&str, ProjectileDef); COUNT]) -> Self {
        let projectiles = kinds.map(|(name, def)| (name.to_owned(), def)).into();
        let context = TestContext::new(Definitions {
            projectiles,
            ..Definitions::default()
        });
        let mut output = Output::default();
        output.begin_tick(context.settings.capacity);
        Self {
            projectiles: Projectiles::new(context.settings.capacity, &context.catalog),
            context,
            collision: CollisionWorld::default(),
            output,
            strategies: Strategies::default(),
        }
    }

    pub fn system(&mut self) -> ProjectileSystem<'_, 2> {
        ProjectileSystem {
            cx: self.context.context(),
            projectiles: &mut self.projectiles,
            collision: &mut self.collision,
            host: None,
            strategies: &self.strategies,
            output: &mut self.output,
        }
    }

    /// From the origin, at the start of the tick. Gives its slot, if there was room.
    pub fn spawn(&mut self, kind: u32, velocity: [f32; 2]) -> Option<u32> {
        let motion = Motion::new(Vector::ZERO, velocity.into(), Vector::X);
        let now = self.context.timing.now;
        self.system()
            .spawn(&Spawn::new(kind, motion, Clock(0), now))
    }
}
