//! The world: the public face of the simulation.
//!
//! Each call records itself, checks its arguments, and hands the work to a system. Calls that bring
//! in much code are `precompiled!`, so that a game does not compile that again.

mod bodies;
mod calls;
mod clearing;
mod definitions;
mod drawing;
mod emitters;
mod guns;
mod hosting;
mod level;
mod projectiles;
mod queries;
mod recording;
mod replay;
mod snapshot;
mod stepping;
mod storage;
mod succession;

use std::fmt;

pub use self::replay::{Playback, Player, Replay};
pub use self::snapshot::Snapshot;
use crate::defs::{Arsenal, Catalog, Revision, Settings};
use crate::error::Error;
use crate::event::Event;
use crate::handle::ProjectileHandle;
use crate::math::{Flush, InstructionSet};
use crate::precompiled::precompiled;
use crate::step::Simulation;
use crate::time::Time;

/// Projectiles, and everything that fires them or that they can hit, in `N` dimensions.
///
/// Your game owns the loop. It changes the world, calls [`step`](Self::step) or
/// [`advance`](Self::advance), reads the [`events`](Self::events), and
/// [draws](Self::write_instances).
///
/// ```
/// use enfilade::{Arsenal, Body, EventKind, Gun, Settings, World2};
///
/// let arsenal = Arsenal::from_toml(
///     "projectile.slug = { damage = 40 }
///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.1 }",
/// )?;
/// let mut world = World2::new(&arsenal, Settings::default())?;
/// world.add_body(Body::circle(0.5).at([40.0, 0.0]).health(100.0))?;
/// world.add_gun(Gun::new(arsenal.weapon("rifle")?).automatic())?;
///
/// world.advance(0.5)?;
/// let mut kinds = world.events().iter().map(|event| event.kind);
/// assert!(kinds.any(|kind| matches!(kind, EventKind::Destroyed { .. })));
/// # Ok::<(), enfilade::Error>(())
/// ```
///
/// A call that returns an error has changed nothing. The errors that many calls share are
/// [`Error::Stale`], for a handle whose subject is gone, and [`Error::Invalid`], for a number that
/// is not finite or is past the [`limits`](crate::limits).
pub struct World<const N: usize> {
    simulation: Simulation<N>,
    /// Those of the last step.
    events: Vec<Event<N>>,
    /// Where in a recording this state is, so that restoring it can rewind the recording.
    recording_mark: Option<recording::Mark>,

    // The rest belongs to this value and not to its state, so restoring leaves it alone.
    recording: recording::Recording<N>,
    /// The time that [`advance`](Self::advance) has been given and has not yet run.
    time_left_over: Option<Time>,
    hosted_step: hosting::HostedStep<N>,
    /// What the last [`launch_batch`](Self::launch_batch) gave.
    launched: Vec<Option<ProjectileHandle>>,
}

/// A 2D world.
pub type World2 = World<2>;
/// A 3D world.
pub type World3 = World<3>;

impl<const N: usize> World<N> {
    /// Makes an empty world that can fire what is in an arsenal.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World3};
    ///
    /// let settings = Settings { gravity: [0.0, -9.81, 0.0].into(), ..Settings::default() };
    /// let world = World3::new(&Arsenal::default(), settings)?;
    /// assert_eq!(world.tick(), 0);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a setting is out of range, if a definition is for the other number of
    /// dimensions, or if the projectiles reserve more than the world's capacity.
    pub fn new(arsenal: &Arsenal, settings: Settings<N>) -> Result<Self, Error> {
        const { assert!(N == 2 || N == 3, "a world has 2 or 3 dimensions") };
        precompiled!(
            |arsenal: &Arsenal, settings: Settings<N>| -> Result<World<N>, Error> {
                let settings = settings.flushed();
                settings.faults().first()?;
                let catalog = Catalog::new([Revision::Arsenal(arsenal.0.clone())], &settings)?;
                Ok(World::around(Simulation::new(settings, catalog)))
            }
        )(arsenal, settings)
    }

    fn around(simulation: Simulation<N>) -> Self {
        Self {
            simulation,
            events: Vec::new(),
            recording_mark: None,
            recording: recording::Recording::default(),
            time_left_over: None,
            hosted_step: hosting::HostedStep::default(),
            launched: Vec::new(),
        }
    }

    /// The settings that the world was made with, and any changes to them since.
    pub fn settings(&self) -> &Settings<N> {
        &self.simulation.settings
    }

    /// Spreads the flight of projectiles over the threads of the current rayon pool, or stops doing
    /// so. This changes the world's speed, and none of its results.
    #[cfg(feature = "parallel")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.simulation.options.is_parallel = parallel;
    }

    /// The SIMD instructions that the world runs on. By default they are the best that the CPU has.
    pub fn instruction_set(&self) -> InstructionSet {
        self.simulation.options.instruction_set
    }

    /// Runs on other SIMD instructions. This changes the world's speed, and none of its results.
    pub fn set_instruction_set(&mut self, set: InstructionSet) {
        self.simulation.options.instruction_set = set;
    }

    /// Makes every projectile sweep in every tick, to test that the caches change nothing.
    #[doc(hidden)]
    pub fn disable_caches(&mut self) {
        self.simulation.options.uses_caches = false;
    }

    /// Checks the invariants of every system, for tests. The error names the first that fails.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        precompiled!(|world: &World<N>| -> Result<(), &'static str> { world.simulation.validate() })(
            self,
        )
    }

    /// Whether nothing has ever been added to it, so that it will give out the first handles.
    #[cfg(feature = "toml")]
    pub(crate) fn is_untouched(&self) -> bool {
        let Simulation {
            collision,
            guns,
            patterns,
            ..
        } = &self.simulation;
        self.tick() == 0
            && guns.slots.slot_count() == 0
            && patterns.emitters.slot_count() == 0
            && collision.bodies.slots().slot_count() == 0
            && collision.walls.slots().slot_count() == 0
    }
}

/// A clone has the same state and runs on the same instructions. It is not recording, unless it
/// [takes over](World::start_recording) from a world that has been dropped.
impl<const N: usize> Clone for World<N> {
    fn clone(&self) -> Self {
        precompiled!(|world: &World<N>| -> World<N> {
            World {
                events: world.events.clone(),
                recording_mark: world.recording_mark,
                recording: world.recording.heir(),
                ..World::around(world.simulation.clone())
            }
        })(self)
    }

    /// Takes on another's state, and reuses its own memory.
    fn clone_from(&mut self, source: &Self) {
        precompiled!(|world: &mut World<N>, source: &World<N>| {
            let options = world.simulation.options;
            world.simulation.clone_from(&source.simulation);
            world.simulation.options = options;
            world.events.clone_from(&source.events);
            world.recording_mark = source.recording_mark;
        })(self, source);
    }
}

impl<const N: usize> fmt::Debug for World<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("World")
            .field("tick", &self.tick())
            .field("projectiles", &self.projectile_count())
            .finish_non_exhaustive()
    }
}
