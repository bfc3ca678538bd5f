//! Checksums, rollback, saved games and replays.

use enfilade::Error;

use super::{Any, AnyWorld, GunHandle, List, Result, Text, World, invalid};

/// The whole state of a world at one moment, for rollback. Save into it again: it reuses its memory.
pub struct Snapshot<const N: usize>(enfilade::Snapshot<N>);

/// A snapshot in either number of dimensions.
pub type AnySnapshot = Any<Snapshot<2>, Snapshot<3>>;

/// It goes up whenever the same calls may give other bits. Peers must agree on it.
pub fn simulation_version() -> Result<u32> {
    Ok(enfilade::SIMULATION_VERSION)
}

impl AnyWorld {
    /// Opens a saved game, from any platform or language.
    pub fn from_bytes(bytes: &[u8]) -> Result<AnyWorld> {
        Ok(match enfilade::inspect(bytes)?.dimensions {
            3 => Self::D3(enfilade::World::from_bytes(bytes)?.into()),
            _ => Self::D2(enfilade::World::from_bytes(bytes)?.into()),
        })
    }
}

impl<const N: usize> World<N> {
    fn lend(&mut self, bytes: Vec<u8>) -> Result<List<u8>> {
        self.lent.bytes = bytes;
        Ok(List::of(&self.lent.bytes))
    }

    /// A hash of the whole state. Worlds that were given the same calls have the same one, on every CPU and in every
    /// language.
    pub fn checksum(&self) -> Result<u64> {
        Ok(self.inner.checksum())
    }

    /// Names the first thing that differs from a snapshot, to find a desync; empty if nothing does. It is slow.
    pub fn first_difference(&mut self, snapshot: &Snapshot<N>) -> Result<Text> {
        Ok(Text::keep(
            &mut self.lent.text,
            &self
                .inner
                .first_difference(snapshot.0.world())
                .unwrap_or_default(),
        ))
    }

    /// Makes a snapshot of it as it is now.
    pub fn make_snapshot(&self) -> Result<Snapshot<N>> {
        Ok(Snapshot(enfilade::Snapshot::new(&self.inner)))
    }

    /// Copies it into a snapshot.
    pub fn save(&self, snapshot: &mut Snapshot<N>) -> Result {
        self.inner.save(&mut snapshot.0);
        Ok(())
    }

    /// Goes back to a snapshot. The handles of that moment are good again, and the same calls give the same future.
    pub fn restore(&mut self, snapshot: &Snapshot<N>) -> Result {
        self.inner.restore(&snapshot.0);
        Ok(())
    }

    /// A saved game: the whole world, with its definitions and walls, which any later release can open.
    pub fn to_bytes(&mut self) -> Result<List<u8>> {
        self.lend(self.inner.to_bytes())
    }

    /// Starts to keep every call, and a keyframe after each run of this many ticks.
    pub fn start_recording(&mut self, ticks: u32) -> Result {
        self.inner.start_recording(ticks);
        Ok(())
    }

    /// Stops recording, and gives a file for the command "enfilade replay".
    pub fn stop_recording(&mut self) -> Result<List<u8>> {
        let replay = self
            .inner
            .stop_recording()
            .ok_or_else(|| invalid("world", "is not recording"))?;
        self.lend(replay.to_bytes())
    }

    /// One gun's waits, ammunition, heat and place in its run of random spreads, for client prediction.
    pub fn save_gun(&mut self, gun: GunHandle) -> Result<List<u8>> {
        let bytes = rmp_serde::to_vec(&self.inner.save_gun(gun.get())?);
        self.lend(bytes.map_err(|error| Error::Stored(format!("cannot be written: {error}")))?)
    }

    /// Gives a gun what `save_gun()` gave, in this world or another of the same release.
    pub fn restore_gun(&mut self, gun: GunHandle, bytes: &[u8]) -> Result {
        let state = rmp_serde::from_slice(bytes)
            .map_err(|error| Error::Stored(format!("is damaged: {error}")))?;
        self.inner.restore_gun(gun.get(), &state)
    }
}
