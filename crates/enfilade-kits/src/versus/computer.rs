//! The computer player: a dodger that also lines up shots and spends its gauge.

use std::ops::Range;

use enfilade::{Error, Vec2};

use super::{Agent, Input, Match, Phase, Playfield, Side, TICK_SECONDS};
use crate::dodge::{Dodger, Obstacle, Strength};
use crate::random::derive_seed;

/// The normalised height at which it prefers to fly.
const CRUISING_HEIGHT: f32 = 0.2;
/// The normalised columns in which it chases enemies. Near an edge it has less room to dodge.
const CHASE_COLUMNS: Range<f32> = 0.1..0.9;
const CENTRE_COLUMN: f32 = 0.5;
/// How far ahead of an enemy it aims.
const LEAD_TICKS: f32 = 25.0;

/// A computer player. Given the same match, it plays the same way on every CPU.
#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    round: Option<RoundState>,
}

/// What it remembers during one round.
#[derive(Clone, Debug)]
struct RoundState {
    dodger: Dodger,
    random: fastrand::Rng,
    /// The field's tick when it was last asked for input.
    tick: u64,
    /// The level of the attack that it means to send next.
    attack_level: f32,
    /// It does not start charging before this tick.
    next_charge_tick: u64,
}

impl Computer {
    /// Creates a computer player. A stronger one dodges better, and attacks harder and more often.
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            round: None,
        }
    }

    fn decide(&mut self, field: &Playfield, side: Side) -> Result<Input, Error> {
        let world = field.world();
        let avatar = field.avatar();
        // If the field's clock has gone back, this is another round or match.
        let mut round = match self.round.take() {
            Some(round) if round.tick <= world.tick() => round,
            _ => RoundState::new(field, side, self.strength)?,
        };
        round.tick = world.tick();

        let goal = Some(firing_position(field));
        let keys = round
            .dodger
            .steer_among(world, avatar.body(), goal, &obstacles(field))?;
        let charge = round.wants_to_charge(field, self.strength);
        self.round = Some(round);
        Ok(Input {
            x: keys.x,
            y: keys.y,
            focus: keys.focused,
            fire: true,
            charge,
            pause: false,
        })
    }
}

impl Agent for Computer {
    fn input(&mut self, game: &Match, side: Side) -> Input {
        if game.phase() != Phase::Fight {
            self.round = None;
            return Input::default();
        }
        // A match's rules have been checked and its avatars are never removed, so the dodger
        // refuses nothing.
        self.decide(game.field(side), side).unwrap_or_default()
    }
}

impl RoundState {
    fn new(field: &Playfield, side: Side, strength: Strength) -> Result<Self, Error> {
        let world = field.world();
        let height = field.frame().max[1] - field.frame().min[1];
        // Each side has its own seed, or a mirror match would be drawn for ever.
        let seed = derive_seed(&[world.settings().seed, side.index() as u64]);
        let mut round = Self {
            dodger: Dodger::new(field.avatar().movement(), strength.limits(height))?,
            random: fastrand::Rng::with_seed(seed),
            tick: world.tick(),
            attack_level: 1.0,
            next_charge_tick: 0,
        };
        round.plan_attack(field, strength);
        Ok(round)
    }

    /// Whether to hold the charge button. On releasing it, this plans the next attack.
    fn wants_to_charge(&mut self, field: &Playfield, strength: Strength) -> bool {
        let avatar = field.avatar();
        // A release clears the bullets nearby, so any level will do when a hit is coming.
        let is_cornered = strength != Strength::Weak && self.dodger.clearance() <= 0.0;
        let release_level = if is_cornered { 1.0 } else { self.attack_level };
        if avatar.charge() >= release_level {
            self.plan_attack(field, strength);
            return false;
        }
        self.tick >= self.next_charge_tick && avatar.gauge() >= self.attack_level
    }

    fn plan_attack(&mut self, field: &Playfield, strength: Strength) {
        let levels = match strength {
            Strength::Weak => 1..=2,
            Strength::Fair => 1..=3,
            Strength::Strong => 2..=3,
        };
        let wait_ticks = match strength {
            Strength::Weak => 225..900,
            Strength::Fair => 105..420,
            Strength::Strong => 30..120,
        };
        let top_level = field.avatar().character().levels.len() as u32;
        self.attack_level = self.random.u32(levels).min(top_level) as f32;
        self.next_charge_tick = self.tick + self.random.u64(wait_ticks);
    }
}

fn obstacles(field: &Playfield) -> Vec<Obstacle> {
    let obstacles = field.enemies().iter().map(|enemy| Obstacle {
        position: enemy.position,
        velocity: enemy.stride / TICK_SECONDS,
        radius: enemy.kind.radius,
    });
    obstacles.collect()
}

/// The position below the enemy that the avatar can line up with soonest.
fn firing_position(field: &Playfield) -> Vec2 {
    let frame = field.frame();
    let position = field.avatar().position();
    let own_column = frame.normalise(position)[0];
    let mut best_column = CENTRE_COLUMN;
    let mut best_distance = f32::INFINITY;
    for enemy in field.enemies() {
        let can_be_shot = enemy.kind.health.is_some() && enemy.position[1] > position[1];
        let [column, height] = frame
            .normalise(enemy.position + enemy.stride * LEAD_TICKS)
            .0;
        let is_in_view = height < 1.0 && CHASE_COLUMNS.contains(&column);
        let distance = (column - own_column).abs();
        if can_be_shot && is_in_view && distance < best_distance {
            best_column = column;
            best_distance = distance;
        }
    }
    frame.point([best_column, CRUISING_HEIGHT])
}
