//! Checksums, rollback, saved games and replays.

use enfilade::Error;

use super::{Any, AnyWorld, GunHandle, List, Result, Text, World, invalid};

/// The whole state of a world at one moment, for rollback. Saving into the same snapshot again
/// reuses its memory.
pub struct Snapshot<const N: usize>(enfilade::Snapshot<N>);

/// A 2D or 3D snapshot.
pub type AnySnapshot = Any<Snapshot<2>, Snapshot<3>>;

/// Returns a number that goes up whenever the same calls may give different results. Network peers
/// must have the same one.
pub fn simulation_version() -> Result<u32> {
    Ok(enfilade::SIMULATION_VERSION)
}

impl AnyWorld {
    /// Opens a saved game, which may come from any platform or language.
    pub fn from_bytes(bytes: &[u8]) -> Result<AnyWorld> {
        Ok(match enfilade::inspect(bytes)?.dimensions {
            3 => Self::D3(enfilade::World::from_bytes(bytes)?.into()),
            _ => Self::D2(enfilade::World::from_bytes(bytes)?.into()),
        })
    }
}

impl<const N: usize> World<N> {
    fn return_bytes(&mut self, bytes: Vec<u8>) -> Result<List<u8>> {
        self.outputs.bytes = bytes;
        Ok(List::of(&self.outputs.bytes))
    }

    /// Returns a hash of the whole state. Worlds that were given the same calls have the same
    /// checksum, on every CPU and in every language.
    pub fn checksum(&self) -> Result<u64> {
        Ok(self.inner.checksum())
    }

    /// Describes the first thing that differs from a snapshot, to track down a desync. It returns
    /// an empty string if nothing differs. It is slow.
    pub fn first_difference(&mut self, snapshot: &Snapshot<N>) -> Result<Text> {
        let difference = self.inner.first_difference(snapshot.0.world());
        Ok(Text::store(
            &mut self.outputs.text,
            &difference.unwrap_or_default(),
        ))
    }

    /// Makes a snapshot of the world as it is now.
    pub fn make_snapshot(&self) -> Result<Snapshot<N>> {
        Ok(Snapshot(enfilade::Snapshot::new(&self.inner)))
    }

    /// Copies the world into an existing snapshot.
    pub fn save(&self, snapshot: &mut Snapshot<N>) -> Result {
        self.inner.save(&mut snapshot.0);
        Ok(())
    }

    /// Rolls the world back to a snapshot. The handles of that moment are valid again, and the same
    /// calls give the same results.
    pub fn restore(&mut self, snapshot: &Snapshot<N>) -> Result {
        self.inner.restore(&snapshot.0);
        Ok(())
    }

    /// Returns a saved game: the whole world, with its definitions and walls. Any later release can
    /// open it.
    pub fn to_bytes(&mut self) -> Result<List<u8>> {
        self.return_bytes(self.inner.to_bytes())
    }

    /// Starts to record every call, with a keyframe each time that this many ticks have run.
    pub fn start_recording(&mut self, ticks: u32) -> Result {
        self.inner.start_recording(ticks);
        Ok(())
    }

    /// Stops recording, and returns the bytes of a file for the command "enfilade replay".
    pub fn stop_recording(&mut self) -> Result<List<u8>> {
        let Some(replay) = self.inner.stop_recording() else {
            return Err(invalid("world", "is not recording"));
        };
        self.return_bytes(replay.to_bytes())
    }

    /// Returns one gun's timers, ammunition, heat and position in its sequence of random spreads,
    /// for client prediction.
    pub fn save_gun(&mut self, gun: GunHandle) -> Result<List<u8>> {
        let state = self.inner.save_gun(gun.get())?;
        let bytes = rmp_serde::to_vec(&state)
            .map_err(|error| Error::Stored(format!("cannot be written: {error}")))?;
        self.return_bytes(bytes)
    }

    /// Gives a gun the state that `save_gun()` returned, in this world or in another of the same
    /// release.
    pub fn restore_gun(&mut self, gun: GunHandle, bytes: &[u8]) -> Result {
        let state = rmp_serde::from_slice(bytes)
            .map_err(|error| Error::Stored(format!("is damaged: {error}")))?;
        self.inner.restore_gun(gun.get(), &state)
    }
}
