//! Replays, and playing them back.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::World;
use crate::error::Error;
use crate::persist::{self, AssetReader, Entry, Keyframe, SIMULATION_VERSION, StoredReplay};
use crate::precompiled::precompiled;

/// A recording: every call that was made on a world, with the host's collision answers, its
/// definitions and keyframes.
///
/// [`World::start_recording`] begins one, and a [`Player`] plays it. Store it with
/// [`to_bytes`](Self::to_bytes), or with serde as part of a file of your own.
#[derive(Clone, Debug)]
pub struct Replay<const N: usize> {
    simulation_version: u32,
    stored: StoredReplay<N>,
}

impl<const N: usize> Replay<N> {
    pub(super) fn recorded(stored: StoredReplay<N>) -> Self {
        Self {
            simulation_version: SIMULATION_VERSION,
            stored,
        }
    }

    /// Returns it as bytes that any platform and any later release can open.
    pub fn to_bytes(&self) -> Vec<u8> {
        precompiled!(|replay: &Replay<N>| -> Vec<u8> {
            persist::encode_replay(&replay.stored, replay.simulation_version)
        })(self)
    }

    /// Opens what [`to_bytes`](Self::to_bytes) returned.
    ///
    /// # Errors
    ///
    /// [`Error::Stored`] if the bytes are damaged, are not a replay of these dimensions, or are
    /// from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        precompiled!(|bytes: &[u8]| -> Result<Replay<N>, Error> {
            let (stored, simulation_version) = persist::decode_replay(bytes)?;
            Ok(Replay {
                simulation_version,
                stored,
            })
        })(bytes)
    }

    /// Returns the number of ticks that it holds.
    pub fn ticks(&self) -> u64 {
        self.stored.ticks
    }

    /// Returns the [`SIMULATION_VERSION`] that recorded it. Under another version it still plays,
    /// but only its keyframes are sure to be exact.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }
}

impl<const N: usize> Serialize for Replay<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        persist::serialize_replay(self.to_bytes(), self.ticks(), serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Replay<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (stored, simulation_version) = persist::deserialize_replay(deserializer)?;
        Ok(Self {
            simulation_version,
            stored,
        })
    }
}

/// How one tick of a replay went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// The tick gave the checksum that was recorded.
    Matched,
    /// The tick gave another checksum. Play can go on, and is put right at the next keyframe.
    Differed,
    /// The replay is from another simulation version, so the tick cannot be checked and may have
    /// drifted. Play is put right at each keyframe.
    Approximate,
    /// There are no more ticks.
    Ended,
}

/// Plays a [`Replay`], and seeks in it. [`World::start_recording`] has an example.
#[derive(Debug)]
pub struct Player<const N: usize> {
    replay: Replay<N>,
    assets: AssetReader<N>,
    world: World<N>,
    next_entry: usize,
    next_keyframe: usize,
    ticks_played: u64,
    /// A tick since the last keyframe was not known to match.
    may_have_drifted: bool,
}

impl<const N: usize> Player<N> {
    /// Makes a player at the start of a replay. If the replay used a custom force, strategy or
    /// pattern, use [`in_world`](Self::in_world).
    ///
    /// # Errors
    ///
    /// Those of [`in_world`](Self::in_world).
    pub fn new(replay: Replay<N>) -> Result<Self, Error> {
        Self::in_world(replay, World::empty()?)
    }

    /// Makes a player that takes over a world, and keeps only what has been registered in it.
    ///
    /// # Errors
    ///
    /// [`Error::Stored`] if the first keyframe is damaged, or needs something that is not
    /// registered.
    pub fn in_world(replay: Replay<N>, world: World<N>) -> Result<Self, Error> {
        let mut player = Self {
            replay,
            assets: AssetReader::default(),
            world,
            next_entry: 0,
            next_keyframe: 0,
            ticks_played: 0,
            may_have_drifted: false,
        };
        player.jump_to(0)?;
        Ok(player)
    }

    /// Returns the world as it is at this point, with the last tick's events.
    pub fn world(&self) -> &World<N> {
        &self.world
    }

    /// Returns the number of ticks that have been played.
    pub fn tick(&self) -> u64 {
        self.ticks_played
    }

    /// Plays the calls up to the next tick, and that tick.
    ///
    /// # Errors
    ///
    /// [`Error::Stored`] if it reaches a part of the replay that is damaged, or that needs
    /// something that is not registered.
    pub fn step(&mut self) -> Result<Playback, Error> {
        precompiled!(Player::<N>::play_tick => fn(&mut Player<N>) -> Result<Playback, Error>)(self)
    }

    /// Goes forward or back to where `tick` ticks have been played, or to the end.
    ///
    /// # Errors
    ///
    /// Those of [`step`](Self::step).
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let keyframes = &self.replay.stored.keyframes;
        let later = keyframes.partition_point(|keyframe| keyframe.ticks_before <= tick);
        let nearest = later.saturating_sub(1);
        if tick < self.ticks_played || keyframes[nearest].ticks_before > self.ticks_played {
            self.jump_to(nearest)?;
        }
        while self.ticks_played < tick && self.step()? != Playback::Ended {}
        Ok(())
    }

    fn play_tick(&mut self) -> Result<Playback, Error> {
        loop {
            self.pass_keyframes()?;
            let Some(entry) = self.replay.stored.entries.get(self.next_entry) else {
                return Ok(Playback::Ended);
            };
            self.next_entry += 1;
            match persist::decode_entry(entry)? {
                Entry::Call(call) => {
                    // A call that was refused when it was recorded is refused again.
                    self.world.play(call).ok();
                }
                Entry::Tick {
                    answers,
                    ran_out_of_rounds,
                    checksum,
                } => {
                    match answers {
                        Some(answers) => {
                            self.world.step_with_answers(answers, ran_out_of_rounds)?
                        }
                        None => self.world.step(),
                    }
                    self.ticks_played += 1;
                    let playback = self.compare(checksum);
                    self.may_have_drifted |= playback != Playback::Matched;
                    return Ok(playback);
                }
            }
        }
    }

    fn compare(&self, recorded_checksum: u64) -> Playback {
        if self.replay.simulation_version != SIMULATION_VERSION {
            Playback::Approximate
        } else if self.world.checksum() == recorded_checksum {
            Playback::Matched
        } else {
            Playback::Differed
        }
    }

    /// Goes past the keyframes before the next entry. It loads one only where the world may not
    /// already be in that state.
    fn pass_keyframes(&mut self) -> Result<(), Error> {
        let first = self.next_keyframe;
        let coming = &self.replay.stored.keyframes[first..];
        let reached = coming.partition_point(|keyframe| keyframe.entries_before <= self.next_entry);
        let is_needed = |keyframe: &Keyframe| keyframe.is_cut || self.may_have_drifted;
        if let Some(last_needed) = coming[..reached].iter().rposition(is_needed) {
            self.jump_to(first + last_needed)?;
        }
        self.next_keyframe = first + reached;
        Ok(())
    }

    fn jump_to(&mut self, keyframe: usize) -> Result<(), Error> {
        precompiled!(Player::<N>::load_keyframe => fn(&mut Player<N>, usize) -> Result<(), Error>)(
            self, keyframe,
        )
    }

    fn load_keyframe(&mut self, index: usize) -> Result<(), Error> {
        let stored = &self.replay.stored;
        let simulation = persist::decode_keyframe(stored, index, &mut self.assets)?;
        self.world.replace_simulation(simulation)?;
        self.next_entry = stored.keyframes[index].entries_before;
        self.ticks_played = stored.keyframes[index].ticks_before;
        self.next_keyframe = index + 1;
        self.may_have_drifted = false;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::persist::Call;
    use crate::{Arsenal, Definitions, ProjectileDef, Settings, Shot, World2};

    /// A recording of 30 ticks whose one launch has been tampered with, and the true checksum
    /// after each tick.
    fn tampered(simulation_version: u32) -> (Player<2>, Vec<u64>) {
        let definitions = Definitions::default().projectile("slug", ProjectileDef::default());
        let arsenal = Arsenal::new(definitions).unwrap();
        let mut world = World2::new(&arsenal, Settings::default()).unwrap();
        let shot = |speed: f32| Shot::new("slug".into(), [0.0, 0.0], [speed, 0.0]);
        world.start_recording(10);
        let mut checksums = Vec::new();
        for tick in 0..30 {
            if tick == 3 {
                world.launch(shot(1.0)).unwrap();
            }
            world.step();
            checksums.push(world.checksum());
        }
        let mut replay = world.stop_recording().unwrap();
        replay.simulation_version = simulation_version;
        replay.stored.entries[3] = persist::encode_entry(&Entry::Call(Call::Launch(shot(2.0))));
        let reopened = Replay::from_bytes(&replay.to_bytes()).unwrap();
        (Player::new(reopened).unwrap(), checksums)
    }

    #[test]
    fn names_the_ticks_that_differ_and_rejoins() {
        let mut player = tampered(SIMULATION_VERSION).0;
        let differing: Vec<_> = (0..30)
            .filter(|_| player.step().unwrap() == Playback::Differed)
            .collect();
        assert_eq!(differing, (3..10).collect::<Vec<_>>());
        assert_eq!(player.step(), Ok(Playback::Ended));
    }

    #[test]
    fn another_simulation_version_plays_and_rejoins_at_each_keyframe() {
        let (mut player, checksums) = tampered(SIMULATION_VERSION + 1);
        for (tick, checksum) in checksums.into_iter().enumerate() {
            assert_eq!(player.step(), Ok(Playback::Approximate));
            let is_right = player.world().checksum() == checksum;
            assert_eq!(is_right, !(3..10).contains(&tick), "tick {tick}");
        }
    }
}
