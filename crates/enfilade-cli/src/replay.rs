//! `enfilade replay`, and the start of the recordings that other commands make.

use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use enfilade::{Playback, Player, Replay, SIMULATION_VERSION, World};

use crate::input;
use crate::progress::Progress;

const MAX_MEBIBYTES: u64 = 1024;
const SECONDS_PER_KEYFRAME: f64 = 10.0;

pub fn start_recording<const N: usize>(world: &mut World<N>) {
    let ticks_per_keyframe = SECONDS_PER_KEYFRAME * world.settings().tick_rate;
    world.start_recording(ticks_per_keyframe as u32);
}

struct Verdict {
    status: ExitCode,
    message: String,
}

/// Plays a replay. The status is a failure if a tick differs from the recording.
pub fn replay(path: &Path) -> Result<ExitCode> {
    let name = path.display();
    let bytes = input::read(path, MAX_MEBIBYTES).with_context(|| format!("cannot read {name}"))?;
    let verdict = play_any(&bytes).with_context(|| format!("cannot play {name}"))?;
    writeln!(stdout(), "{name}: {}", verdict.message)?;
    Ok(verdict.status)
}

fn play_any(bytes: &[u8]) -> Result<Verdict, enfilade::Error> {
    if enfilade::inspect(bytes)?.dimensions == 2 {
        play::<2>(bytes)
    } else {
        play::<3>(bytes)
    }
}

fn play<const N: usize>(bytes: &[u8]) -> Result<Verdict, enfilade::Error> {
    let replay = Replay::<N>::from_bytes(bytes)?;
    let ticks = replay.ticks();
    let version = replay.simulation_version();
    let mut player = Player::new(replay)?;
    let mut progress = Progress::new(ticks);
    loop {
        match player.step()? {
            Playback::Matched | Playback::Approximate => progress.set_tick(player.tick()),
            Playback::Ended => break,
            Playback::Differed => {
                let tick = player.world().tick() - 1;
                return Ok(Verdict {
                    status: ExitCode::FAILURE,
                    message: format!("tick {tick} is the first that differs"),
                });
            }
        }
    }
    let message = if version == SIMULATION_VERSION {
        let checksum = player.world().checksum();
        format!("all {ticks} ticks match, ending at checksum {checksum:016x}")
    } else {
        format!(
            "played {ticks} ticks, rejoining at each keyframe, as it is from simulation version \
             {version} and this is {SIMULATION_VERSION}"
        )
    };
    Ok(Verdict {
        status: ExitCode::SUCCESS,
        message,
    })
}
