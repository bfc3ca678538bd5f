//! Plays a recording back.

use serde::{Deserialize, Serialize};

use super::archive::{Assets, REPLAY, SIMULATION_VERSION, damaged, decode, seal, unseal};
use super::tape::{Encoded, Entry, Keyframe};
use crate::{Error, World};

/// Every call that was made on a world, with the host's collision answers, its definitions and keyframes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay<const N: usize> {
    #[serde(skip)]
    simulation_version: u32,
    ticks: u64,
    assets: Assets<N>,
    entries: Vec<Encoded>,
    keyframes: Vec<Keyframe>,
}

impl<const N: usize> Replay<N> {
    pub(super) fn new(
        simulation_version: u32,
        ticks: u64,
        assets: Assets<N>,
        entries: Vec<Encoded>,
        keyframes: Vec<Keyframe>,
    ) -> Self {
        Self {
            simulation_version,
            ticks,
            assets,
            entries,
            keyframes,
        }
    }

    /// As bytes that any platform and any later release can open.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal::<N>(REPLAY, self.simulation_version, self)
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (stored, replay) = unseal::<N, Self>(true, bytes)?;
        let is_in_order = replay
            .keyframes
            .is_sorted_by(|a, b| a.entry <= b.entry && a.tick <= b.tick);
        if !is_in_order
            || replay
                .keyframes
                .first()
                .is_none_or(|first| first.entry != 0 || first.tick != 0)
        {
            return Err(damaged("is damaged: its keyframes do not hold together"));
        }
        Ok(Self {
            simulation_version: stored.simulation_version,
            ..replay
        })
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The [`SIMULATION_VERSION`] that recorded it. Under another it still plays, but only its keyframes are exact.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }
}

/// How one tick of a replay went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// It gave the checksum that was recorded.
    Matched,
    /// It gave another. Play can go on, and rejoins at the next keyframe.
    Differed,
    /// The replay is from another simulation version, so this tick may have drifted. It rejoins at each keyframe.
    Approximate,
    /// There are no more ticks.
    Ended,
}

/// Plays a [`Replay`], and seeks in it.
#[derive(Debug)]
pub struct Player<const N: usize> {
    replay: Replay<N>,
    world: World<N>,
    /// The entries, ticks and keyframes that have been passed.
    entry: usize,
    tick: u64,
    keyframe: usize,
    has_drifted: bool,
}

impl<const N: usize> Player<N> {
    /// A player at the start of a replay that used no extensions.
    pub fn new(replay: Replay<N>) -> Result<Self, Error> {
        Self::in_world(replay, World::blank()?)
    }

    /// A player that takes over a world in which the replay's extensions have been registered.
    pub fn in_world(replay: Replay<N>, world: World<N>) -> Result<Self, Error> {
        let mut player = Self {
            replay,
            world,
            entry: 0,
            tick: 0,
            keyframe: 0,
            has_drifted: false,
        };
        player.jump_to(0).map(|()| player)
    }

    /// The world as it is at this point, with the last tick's events.
    pub fn world(&self) -> &World<N> {
        &self.world
    }

    /// The ticks that have been played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Plays the calls up to the next tick, and that tick.
    pub fn step(&mut self) -> Result<Playback, Error> {
        loop {
            let keyframes = &self.replay.keyframes[self.keyframe..];
            let reached =
                &keyframes[..keyframes.partition_point(|keyframe| keyframe.entry <= self.entry)];
            let (first, count) = (self.keyframe, reached.len());
            if let Some(last) = reached
                .iter()
                .rposition(|keyframe| keyframe.is_cut || self.has_drifted)
            {
                self.jump_to(first + last)?;
            }
            self.keyframe = first + count;
            let Some(Encoded(entry)) = self.replay.entries.get(self.entry) else {
                return Ok(Playback::Ended);
            };
            self.entry += 1;
            let (answers, checksum) = match decode(entry)? {
                Entry::Call(call) => {
                    call.replay(&mut self.world);
                    continue;
                }
                Entry::Tick { answers, checksum } => (answers, checksum),
            };
            match answers {
                Some(answers) => self.world.step_with_answers(answers)?,
                None => self.world.step(),
            }
            self.tick += 1;
            let playback = match self.replay.simulation_version {
                SIMULATION_VERSION if self.world.checksum() == checksum => Playback::Matched,
                SIMULATION_VERSION => Playback::Differed,
                _ => Playback::Approximate,
            };
            self.has_drifted |= playback != Playback::Matched;
            return Ok(playback);
        }
    }

    /// Goes forward or back to where so many ticks have been played, or to the end.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let keyframes = &self.replay.keyframes;
        let nearest = keyframes
            .partition_point(|keyframe| keyframe.tick <= tick)
            .saturating_sub(1);
        if tick < self.tick || keyframes[nearest].tick > self.tick {
            self.jump_to(nearest)?;
        }
        while self.tick < tick && self.step()? != Playback::Ended {}
        Ok(())
    }

    fn jump_to(&mut self, index: usize) -> Result<(), Error> {
        let keyframe = &self.replay.keyframes[index];
        self.world
            .unstore(decode(&keyframe.state.0)?, &mut self.replay.assets)?;
        (self.entry, self.tick, self.keyframe, self.has_drifted) =
            (keyframe.entry, keyframe.tick, index + 1, false);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arsenal, Definitions, ProjectileDef, Settings, Shot, World2};

    /// A recording of 30 ticks whose one launch has been tampered with, and the true checksum after each tick.
    fn tampered(simulation_version: u32) -> (Player<2>, Vec<u64>) {
        let arsenal =
            Arsenal::new(Definitions::default().projectile("slug", ProjectileDef::default()))
                .unwrap();
        let mut world = World2::new(&arsenal, Settings::default()).unwrap();
        world.start_recording(10);
        let mut checksums = Vec::new();
        for tick in 0..30 {
            if tick == 3 {
                world
                    .launch(Shot::new("slug".into(), [0.0, 0.0], [1.0, 0.0]))
                    .unwrap();
            }
            world.step();
            checksums.push(world.checksum());
        }
        let mut replay = Replay {
            simulation_version,
            ..world.stop_recording().unwrap()
        };
        let other = crate::record::Call::launch(Shot::new("slug".into(), [0.0, 0.0], [2.0, 0.0]));
        replay.entries[3] = Encoded(crate::record::archive::encode(&Entry::Call(other)));
        (
            Player::new(Replay::from_bytes(&replay.to_bytes()).unwrap()).unwrap(),
            checksums,
        )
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
            assert_eq!(
                player.world().checksum() == checksum,
                !(3..10).contains(&tick),
                "tick {tick}"
            );
        }
    }
}
