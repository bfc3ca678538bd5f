//! The simulation: every system's state, and the tick that runs them.
//!
//! Decisions are taken at the start of a tick. Then the kernel flies every projectile through the
//! whole tick, and for the few that may meet something it proposes what would happen first. One
//! queue commits the proposals in time order, and whatever flies on afterward proposes again.

mod checksum;
mod define;
mod guns;
mod phases;
mod scripts;

use std::sync::Arc;

pub(crate) use self::scripts::attach_timeline;
use crate::collision::{CollisionWorld, Host, Queries};
use crate::defs::{Catalog, Force, Settings};
use crate::impact::ImpactSystem;
use crate::pattern::Patterns;
use crate::projectile::{ProjectileSystem, Projectiles};
use crate::store::reusing_clone;
use crate::tag::Tag;
use crate::targeting::Strategies;
use crate::tick::{Context, Options, Output, Timing};
use crate::weapon::{Command, Guns};

/// All the state of a world, one field for each system.
pub(crate) struct Simulation<const N: usize> {
    pub settings: Settings<N>,
    pub catalog: Arc<Catalog<N>>,
    pub timing: Timing,
    pub options: Options,
    pub collision: CollisionWorld<N>,
    pub strategies: Strategies<N>,
    pub projectiles: Projectiles<N>,
    pub guns: Guns<N>,
    pub patterns: Patterns<N>,
    pub output: Output<N>,
    gun_commands: Vec<Command<N>>,
    splash_targets: Vec<u32>,
}
reusing_clone!([const N: usize] Simulation<N> {
    settings, catalog, timing, options, collision, strategies, projectiles, guns, patterns, output,
} scratch {
    gun_commands, splash_targets,
});

/// The systems that change things, borrowed apart so that they can call each other.
struct Systems<'a, const N: usize> {
    impacts: ImpactSystem<'a, N>,
    guns: &'a mut Guns<N>,
    gun_commands: &'a mut Vec<Command<N>>,
    patterns: &'a mut Patterns<N>,
}

impl<const N: usize> Simulation<N> {
    /// An empty world, with settings that have been checked.
    pub fn new(settings: Settings<N>, catalog: Catalog<N>) -> Self {
        Self {
            settings,
            timing: Timing::default(),
            options: Options::default(),
            collision: CollisionWorld::default(),
            strategies: Strategies::default(),
            projectiles: Projectiles::new(settings.capacity, &catalog),
            guns: Guns::default(),
            patterns: Patterns::default(),
            output: Output::default(),
            catalog: Arc::new(catalog),
            gun_commands: Vec::new(),
            splash_targets: Vec::new(),
        }
    }

    #[inline]
    pub fn context(&self) -> Context<'_, N> {
        Context {
            settings: &self.settings,
            catalog: &self.catalog,
            timing: &self.timing,
            options: self.options,
        }
    }

    /// Between steps.
    #[inline]
    pub fn queries(&self) -> Queries<'_, N> {
        self.collision.queries(self.context(), None)
    }

    #[inline(always)]
    fn systems<'a>(&'a mut self, host: Option<&'a Host<'a, N>>) -> Systems<'a, N> {
        let system = ProjectileSystem {
            cx: Context {
                settings: &self.settings,
                catalog: &self.catalog,
                timing: &self.timing,
                options: self.options,
            },
            projectiles: &mut self.projectiles,
            collision: &mut self.collision,
            host,
            strategies: &self.strategies,
            output: &mut self.output,
        };
        Systems {
            impacts: ImpactSystem {
                system,
                splash_targets: &mut self.splash_targets,
            },
            guns: &mut self.guns,
            gun_commands: &mut self.gun_commands,
            patterns: &mut self.patterns,
        }
    }

    /// Changes projectiles between steps, and starts or stops their scripts to match.
    #[inline]
    pub fn with_projectiles<T>(
        &mut self,
        change: impl FnOnce(&mut ProjectileSystem<'_, N>) -> T,
    ) -> T {
        let mut systems = self.systems(None);
        let result = change(systems.projectiles());
        systems.sync_scripts();
        systems.end_instant();
        result
    }

    /// Changes guns between steps, and applies any commands that the guns write.
    #[inline]
    pub fn with_guns<T>(
        &mut self,
        change: impl FnOnce(&mut Guns<N>, Context<'_, N>, &mut Vec<Command<N>>) -> T,
    ) -> T {
        let mut systems = self.systems(None);
        let result = change(
            systems.guns,
            systems.impacts.system.cx,
            systems.gun_commands,
        );
        systems.apply_gun_commands();
        result
    }

    /// Changes emitters between steps.
    pub fn with_patterns<T>(
        &mut self,
        change: impl FnOnce(&mut Patterns<N>, Context<'_, N>) -> T,
    ) -> T {
        let systems = self.systems(None);
        change(systems.patterns, systems.impacts.system.cx)
    }

    /// Takes on the code that a game has registered with another.
    pub fn copy_extensions(&mut self, other: &Self) {
        self.strategies = other.strategies.clone();
        self.projectiles.forces.custom = other.projectiles.forces.custom.clone();
        self.patterns.code = other.patterns.code.clone();
    }

    /// The kind and name of an extension that it needs, and that has not been registered.
    pub fn missing_extension(&self) -> Option<(&'static str, Tag)> {
        let forces = &self.projectiles.forces;
        for (_, force) in forces.fields.iter() {
            if let Force::Custom { name, .. } = **force
                && !forces.custom.contains_key(&name)
            {
                return Some(("force", name));
            }
        }
        for (_, gun) in self.guns.slots.iter() {
            if let Some(name) = self.strategies.missing_for(&self.catalog, gun.weapon) {
                return Some(("strategy", name));
            }
        }
        let pattern = self.patterns.missing_code()?;
        Some(("pattern", pattern.0))
    }

    /// Checks every system's invariants, between steps. The error names the first part that fails.
    pub fn validate(&self) -> Result<(), &'static str> {
        let require = |holds: bool, part: &'static str| if holds { Ok(()) } else { Err(part) };
        let forces = &self.projectiles.forces.fields;
        let are_forces_valid = forces
            .iter()
            .all(|(_, force)| force.faults().first().is_ok());
        let are_waves_valid = self
            .projectiles
            .waves
            .iter()
            .all(|it| it.wave.faults().first().is_ok());
        require(self.timing.validate(&self.settings), "clocks")?;
        require(
            self.collision.bodies.validate() && self.collision.history.validate(),
            "bodies",
        )?;
        require(self.collision.walls.slots().validate(), "walls")?;
        require(
            self.projectiles.validate(&self.catalog, &self.collision),
            "projectiles",
        )?;
        require(forces.validate() && are_forces_valid, "forces")?;
        require(are_waves_valid, "waves")?;
        require(self.guns.validate(&self.catalog), "guns")?;
        require(
            self.patterns.validate(&self.catalog) && self.validate_timelines(),
            "patterns",
        )
    }

    /// Whether projectiles and the pattern system agree on who has which script, and when it is
    /// due.
    fn validate_timelines(&self) -> bool {
        let scripted = self
            .projectiles
            .live_slots()
            .filter(|&slot| self.projectiles.data(slot).script.is_some());
        scripted.count() == self.patterns.timelines().count()
            && self.patterns.timelines().all(|(slot, script)| {
                let data = self.projectiles.data(slot);
                data.script == Some(script)
                    && data.script_due == self.patterns.scripts[script].state.due
            })
    }
}

impl<'a, const N: usize> Systems<'a, N> {
    #[inline(always)]
    fn projectiles(&mut self) -> &mut ProjectileSystem<'a, N> {
        &mut self.impacts.system
    }
}
