//! How long computer players last.

use anyhow::Result;
use enfilade::Vector;
use enfilade_kits::dodge::{Dodger, Move, Strength};
use rayon::prelude::*;
use serde::Serialize;

use super::player::Arena;

const RANKS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// One strength at one rank.
#[derive(Serialize)]
pub struct Survival {
    pub strength: Strength,
    /// `None` if it makes no difference.
    pub rank: Option<f64>,
    /// The median of `games`.
    pub seconds: f64,
    /// The games with no hit.
    pub survived: usize,
    /// The seconds of each until its first hit, or its end.
    pub games: Vec<f64>,
}

/// Strength by strength, each at every rank.
pub fn measure(arena: &Arena, ticks: usize, games: u8) -> Result<Vec<Survival>> {
    // Formulas are kept as text, in which they would name it.
    let reads_rank = serde_json::to_string(arena.scene.arsenal.definitions())?.contains("rank");
    let ranks: &[Option<f64>] = if reads_rank {
        &RANKS.map(Some)
    } else {
        &[None]
    };
    let cases = Strength::ALL
        .into_iter()
        .flat_map(|strength| ranks.iter().map(move |&rank| (strength, rank)));
    let survival = |(strength, rank): (Strength, Option<f64>)| {
        let hits = (0..games)
            .into_par_iter()
            .map(|game| first_hit(arena, strength, rank.unwrap_or(0.0), game, ticks));
        let hits: Vec<Option<usize>> = hits.collect::<Result<_>>()?;
        let games: Vec<f64> = hits
            .iter()
            .map(|hit| hit.unwrap_or(ticks) as f64 / arena.scene.settings.tick_rate)
            .collect();
        let mut sorted = games.clone();
        sorted.sort_by(f64::total_cmp);
        let survived = hits.iter().filter(|hit| hit.is_none()).count();
        Ok(Survival {
            strength,
            rank,
            seconds: sorted[(sorted.len() - 1) / 2],
            survived,
            games,
        })
    };
    cases
        .filter(|_| games > 0)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(survival)
        .collect()
}

/// Games differ in their seed and, as many patterns draw no random numbers, a little in where the player starts.
fn first_hit(
    arena: &Arena,
    strength: Strength,
    rank: f64,
    game: u8,
    ticks: usize,
) -> Result<Option<usize>> {
    let (avatar, size) = (arena.avatar, arena.avatar.area.max - arena.avatar.area.min);
    let aside = Vector::from_angle(137.5 * f32::from(game))
        * if game == 0 { 0.0 } else { size.length() / 40.0 };
    let home = avatar.moved(arena.start + aside, Move::STILL, 0.0);
    let (mut world, body) = arena.world(
        rank,
        arena.scene.settings.seed.wrapping_add(game.into()),
        home,
    )?;
    let mut dodger = Dodger::new(avatar, strength.limits(size[0].max(size[1])))?;
    for tick in 0..ticks {
        let input = dodger.steer(&world, body, Some(home))?;
        if avatar.play(&mut world, body, input)? {
            return Ok(Some(tick));
        }
    }
    Ok(None)
}
