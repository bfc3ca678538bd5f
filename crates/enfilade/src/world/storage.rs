//! The API for saved games.

use super::World;
use crate::defs::{Arsenal, Settings};
use crate::error::Error;
use crate::persist;
use crate::precompiled::precompiled;
use crate::step::Simulation;

impl<const N: usize> World<N> {
    /// Returns the whole world as bytes, with its definitions and walls. Any platform and any
    /// later release can open them.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let hero = world.add_body(Body::circle(0.5).health(80.0))?;
    ///
    /// let opened = World2::from_bytes(&world.to_bytes())?;
    /// assert_eq!(opened.body(hero)?.health, Some(80.0));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        precompiled!(|world: &World<N>| -> Vec<u8> { persist::encode_save(&world.simulation) })(
            self,
        )
    }

    /// Opens what [`to_bytes`](Self::to_bytes) returned. If that world used a custom force,
    /// strategy or pattern, use [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        precompiled!(|bytes: &[u8]| -> Result<World<N>, Error> {
            let mut world = World::empty()?;
            world.load(bytes)?;
            Ok(world)
        })(bytes)
    }

    /// Becomes the world that [`to_bytes`](Self::to_bytes) saved, with the definitions that it had
    /// then. The custom forces, strategies and patterns that are registered here stay registered.
    ///
    /// # Errors
    ///
    /// [`Error::Stored`] if the bytes are damaged, are not a saved game of these dimensions, are
    /// from a later release, or need something that is not registered. The world is then unchanged.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>, bytes: &[u8]| -> Result<(), Error> {
            world.replace_simulation(persist::decode_save(bytes)?)
        })(self, bytes)
    }

    /// The smallest world, to load into.
    pub(super) fn empty() -> Result<Self, Error> {
        Self::new(
            &Arsenal::default(),
            Settings {
                capacity: 1,
                ..Settings::default()
            },
        )
    }

    pub(super) fn replace_simulation(&mut self, mut opened: Simulation<N>) -> Result<(), Error> {
        opened.copy_extensions(&self.simulation);
        if let Some((kind, name)) = opened.missing_extension() {
            let problem = format!("needs a custom {kind}, `{name}`, that has not been registered");
            return Err(Error::Stored(problem));
        }
        opened.options = self.simulation.options;
        self.simulation = opened;
        self.events.clear();
        self.recording_mark = None;
        Ok(())
    }
}
