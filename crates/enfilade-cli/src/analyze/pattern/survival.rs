//! How long computer players last.

use anyhow::Result;
use enfilade::Vector;
use enfilade_kits::dodge::{Dodger, Move, Strength};
use rayon::prelude::*;
use serde::Serialize;

use super::arena::{Arena, longer_side};

const RANKS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Its multiples spread the starts of any number of games evenly round a circle.
const GOLDEN_ANGLE: f32 = 137.5;

/// How a computer player of one strength did at one rank.
#[derive(Serialize)]
pub struct Survival {
    pub strength: Strength,
    /// `None` if rank makes no difference to the pattern.
    pub rank: Option<f64>,
    /// The median of `games`.
    pub seconds: f64,
    /// The number of games with no hit.
    pub survived: usize,
    /// The seconds of each game until its first hit, or else until its end.
    pub games: Vec<f64>,
}

/// Plays `games` of each strength at each rank. The results are in order of strength, then rank.
pub fn measure(arena: &Arena, ticks: usize, games: u8) -> Result<Vec<Survival>> {
    if games == 0 {
        return Ok(Vec::new());
    }
    // Formulas are kept as text, so one that reads the rank has the word in it.
    let reads_rank = serde_json::to_string(arena.scene.arsenal.definitions())?.contains("rank");
    let ranks: &[Option<f64>] = if reads_rank {
        &RANKS.map(Some)
    } else {
        &[None]
    };
    let mut cases = Vec::new();
    for strength in Strength::ALL {
        cases.extend(ranks.iter().map(|&rank| (strength, rank)));
    }
    cases
        .into_par_iter()
        .map(|(strength, rank)| play_games(arena, strength, rank, games, ticks))
        .collect()
}

fn play_games(
    arena: &Arena,
    strength: Strength,
    rank: Option<f64>,
    games: u8,
    ticks: usize,
) -> Result<Survival> {
    let hit_ticks: Vec<Option<usize>> = (0..games)
        .into_par_iter()
        .map(|game| first_hit(arena, strength, rank.unwrap_or(0.0), game, ticks))
        .collect::<Result<_>>()?;
    let durations: Vec<f64> = hit_ticks
        .iter()
        .map(|hit| hit.unwrap_or(ticks) as f64 / arena.scene.settings.tick_rate)
        .collect();
    let mut sorted = durations.clone();
    sorted.sort_by(f64::total_cmp);
    Ok(Survival {
        strength,
        rank,
        seconds: sorted[(sorted.len() - 1) / 2],
        survived: hit_ticks.iter().filter(|hit| hit.is_none()).count(),
        games: durations,
    })
}

/// Plays one game, and gives the tick in which the player is first hit.
fn first_hit(
    arena: &Arena,
    strength: Strength,
    rank: f64,
    game: u8,
    ticks: usize,
) -> Result<Option<usize>> {
    let avatar = arena.avatar;
    // Many patterns draw no random numbers, so games differ in their start as well as their seed.
    let diagonal = (avatar.area.max - avatar.area.min).length();
    let distance = if game == 0 { 0.0 } else { diagonal / 40.0 };
    let offset = Vector::from_angle(GOLDEN_ANGLE * f32::from(game)) * distance;
    // A move of no length clamps it to the field.
    let start = avatar.moved(arena.start + offset, Move::STILL, 0.0);
    let seed = arena.scene.settings.seed.wrapping_add(game.into());

    let (mut world, player) = arena.world(rank, seed, start)?;
    let mut dodger = Dodger::new(avatar, strength.limits(longer_side(avatar.area)))?;
    for tick in 0..ticks {
        let input = dodger.steer(&world, player, Some(start))?;
        let is_hit = avatar.play(&mut world, player, input)?;
        if is_hit {
            return Ok(Some(tick));
        }
    }
    Ok(None)
}
