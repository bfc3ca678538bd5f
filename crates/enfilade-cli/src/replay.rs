//! `enfilade replay`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use enfilade::{Playback, Player, Replay, SIMULATION_VERSION};

use crate::input;
use crate::progress::Progress;

const MOST_MEBIBYTES: u64 = 1024;

/// Says whether every tick came out as it was recorded.
pub fn replay(path: &Path) -> Result<bool> {
    let bytes = input::read(path, MOST_MEBIBYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let played = enfilade::inspect(&bytes).and_then(|stored| {
        if stored.dimensions == 2 {
            play::<2>(&bytes)
        } else {
            play::<3>(&bytes)
        }
    });
    let (is_same, verdict) = played.with_context(|| format!("cannot play {}", path.display()))?;
    writeln!(std::io::stdout(), "{}: {verdict}", path.display())?;
    Ok(is_same)
}

fn play<const N: usize>(bytes: &[u8]) -> Result<(bool, String), enfilade::Error> {
    let replay = Replay::<N>::from_bytes(bytes)?;
    let (ticks, version) = (replay.ticks(), replay.simulation_version());
    let (mut player, mut progress) = (Player::new(replay)?, Progress::new(ticks));
    loop {
        match player.step()? {
            Playback::Differed => {
                return Ok((
                    false,
                    format!(
                        "tick {} is the first that differs",
                        player.world().tick() - 1
                    ),
                ));
            }
            Playback::Ended => break,
            Playback::Matched | Playback::Approximate => progress.reach(player.tick()),
        }
    }
    let verdict = if version == SIMULATION_VERSION {
        format!(
            "all {ticks} ticks match, ending at checksum {:016x}",
            player.world().checksum()
        )
    } else {
        format!(
            "played {ticks} ticks, rejoining at each keyframe, as it is from simulation version {version} and this is {SIMULATION_VERSION}"
        )
    };
    Ok((true, verdict))
}
