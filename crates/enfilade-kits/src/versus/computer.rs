//! The computer player: the dodging agent, with an eye for enemies and a plan for its gauge.

use enfilade::{Error, Vec2};

use super::{Agent, Input, Match, Phase, Playfield, Side, TICK};
use crate::checksum;
use crate::dodge::{Dodger, Obstacle, Strength};

/// The normalised height at which it likes to fly.
const CRUISING_HEIGHT: f32 = 0.2;
/// The ticks by which it leads an enemy.
const LEAD: f32 = 25.0;

/// A computer player. It is as deterministic as the match.
#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    round: Option<Round>,
}

/// What it has in mind in one round.
#[derive(Clone, Debug)]
struct Round {
    dodger: Dodger,
    random: fastrand::Rng,
    /// The field's tick when it last looked.
    tick: u64,
    /// The level that it means to send next.
    aim: f32,
    /// The tick before which it will not charge.
    rests_until: u64,
}

impl Computer {
    /// A computer player of a strength.
    pub fn new(strength: Strength) -> Self {
        Self {
            strength,
            round: None,
        }
    }

    fn decide(&mut self, field: &Playfield, side: Side) -> Result<Input, Error> {
        let (world, avatar) = (field.world(), field.avatar());
        let mut round = match self.round.take().filter(|round| round.tick <= world.tick()) {
            Some(round) => round,
            None => Round::new(field, side, self.strength)?,
        };
        round.tick = world.tick();

        let obstacles = field.enemies().iter().map(|enemy| Obstacle {
            position: enemy.position,
            velocity: enemy.stride / TICK,
            radius: enemy.kind.radius,
        });
        let obstacles: Vec<Obstacle> = obstacles.collect();
        let step = round.dodger.steer_among(
            world,
            avatar.body(),
            Some(firing_position(field)),
            &obstacles,
        )?;

        let is_cornered = self.strength != Strength::Weak && round.dodger.clearance() <= 0.0;
        let lets_go = avatar.charge() >= if is_cornered { 1.0 } else { round.aim };
        let charge = !lets_go && round.tick >= round.rests_until && avatar.gauge() >= round.aim;
        if lets_go {
            round.plan_attack(field, self.strength);
        }
        self.round = Some(round);
        Ok(Input {
            x: step.x,
            y: step.y,
            focus: step.focused,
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
        // A match's rules have been checked and its avatars are never removed, so the dodger refuses nothing.
        self.decide(game.field(side), side).unwrap_or_default()
    }
}

impl Round {
    fn new(field: &Playfield, side: Side, strength: Strength) -> Result<Self, Error> {
        let (height, world) = (field.frame().max[1] - field.frame().min[1], field.world());
        let dodger = Dodger::new(field.avatar().movement(), strength.limits(height))?;
        // Each side has its own luck, or a mirror match would be drawn for ever.
        let random =
            fastrand::Rng::with_seed(checksum::of([world.settings().seed, side.index() as u64]));
        let mut round = Self {
            dodger,
            random,
            tick: world.tick(),
            aim: 1.0,
            rests_until: 0,
        };
        round.plan_attack(field, strength);
        Ok(round)
    }

    fn plan_attack(&mut self, field: &Playfield, strength: Strength) {
        let (levels, longest_rest) = match strength {
            Strength::Weak => (1..=2, 900),
            Strength::Fair => (1..=3, 420),
            Strength::Strong => (2..=3, 120),
        };
        self.aim = self
            .random
            .u32(levels)
            .min(field.avatar().character().levels.len() as u32) as f32;
        self.rests_until = self.tick + self.random.u64(longest_rest / 4..longest_rest);
    }
}

/// The place below the enemy that it can line up with soonest.
fn firing_position(field: &Playfield) -> Vec2 {
    let (frame, position) = (field.frame(), field.avatar().position());
    let prey = field
        .enemies()
        .iter()
        .filter(|enemy| enemy.kind.health.is_some() && enemy.position[1] > position[1]);
    let places = prey.map(|enemy| frame.normalise(enemy.position + enemy.stride * LEAD));
    let columns = places
        .filter(|place| place[1] < 1.0)
        .map(|place| place[0])
        .filter(|x| (0.1..0.9).contains(x));
    let own = frame.normalise(position)[0];
    let column = columns.min_by(|a, b| (a - own).abs().total_cmp(&(b - own).abs()));
    frame.point([column.unwrap_or(0.5), CRUISING_HEIGHT])
}
