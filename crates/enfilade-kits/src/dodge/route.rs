//! The search for a route through a pattern.
//!
//! It plans a few seconds against the true future, and then simulates that plan. Aimed shots follow
//! the new route, which changes the future, so it keeps only the first half of what went well and
//! plans again from there. At a dead end it backtracks, and searches more thoroughly each time.

use std::ops::Range;

use enfilade::{BodyHandle, Error, Vec2, World2, check};

use super::hazard::Hazard;
use super::planner::{Planner, Resolution};
use super::recorder::HazardRecorder;
use super::simulation::{Simulation, Squeeze};
use super::walls::Walls;
use super::{Avatar, Move};

/// How far ahead it plans.
const HORIZON_SECONDS: f32 = 3.0;
/// Two hits within this time of each other are taken to have the same cause.
const SAME_HIT_SECONDS: f32 = 0.25;
/// The work that it may do for each second of the pattern before it gives up. One unit is about one
/// hazard or move looked at in one time slice.
const WORK_PER_SECOND: f64 = 1e7;
/// A shorter pattern gets as much work as one of this length.
const MIN_BUDGET_SECONDS: f64 = 30.0;
const MAX_CHECKPOINTS: usize = 12;
const MIN_CHECKPOINT_GAP_SECONDS: f32 = 1.0;
const SLICES_PER_SEGMENT: usize = 2;
const MIN_BEAM_WIDTH: usize = 8;
/// A near miss with less than this fraction of the planned clearance was caused by an aimed shot.
const UNPLANNED_CLEARANCE: f32 = 0.7;
/// Guesses at a hidden hazard's radius grow from the avatar's safe clearance divided by this.
const HIDDEN_RADIUS_DIVISOR: f32 = 6.0;
/// Each guess at a hidden hazard has this many times the radius of the last.
const HIDDEN_RADIUS_GROWTH: f32 = 3.0;

/// The settings for one attempt to get past a dead end.
struct Attempt {
    /// How far before the dead end it starts planning again.
    backtrack_seconds: f32,
    slice_seconds: f32,
    cell_fraction: f32,
    beam_width: usize,
}

/// The first is used while all goes well. The rest are tried in turn at a dead end.
const ATTEMPTS: [Attempt; 6] = [
    Attempt {
        backtrack_seconds: 0.0,
        slice_seconds: 0.05,
        cell_fraction: 0.3,
        beam_width: 72,
    },
    Attempt {
        backtrack_seconds: 1.5,
        slice_seconds: 0.05,
        cell_fraction: 0.4,
        beam_width: 288,
    },
    Attempt {
        backtrack_seconds: 1.0,
        slice_seconds: 0.017,
        cell_fraction: 0.4,
        beam_width: 288,
    },
    Attempt {
        backtrack_seconds: 4.0,
        slice_seconds: 0.05,
        cell_fraction: 0.6,
        beam_width: 2048,
    },
    Attempt {
        backtrack_seconds: 2.0,
        slice_seconds: 0.017,
        cell_fraction: 0.4,
        beam_width: 1152,
    },
    Attempt {
        backtrack_seconds: 8.0,
        slice_seconds: 0.033,
        cell_fraction: 0.6,
        beam_width: 4096,
    },
];

/// What [`find_route`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// One move for each tick, to give to [`Avatar::play`].
    pub moves: Vec<Move>,
    /// The index of the first move in which the player is hurt; after that they stand still.
    ///
    /// If this is `None`, the moves were played from the start and the player was never hurt.
    /// Otherwise they are the attempt that lasted longest, which does not prove that there is no
    /// route.
    pub hurt: Option<usize>,
    /// The nearest miss before any hit, or `None` if nothing was fired. A wider route may exist.
    pub narrowest: Option<Squeeze>,
}

/// Searches for moves with which `body` is not hurt for `ticks` ticks. `world` is not changed.
///
/// The body's shape should be the avatar's circle. An `effort` of 1 suits most patterns; a higher
/// one searches more widely and gives up later. The result is the same on every CPU.
///
/// ```
/// use enfilade::{Arsenal, Body, Bounds, Settings, Shot, World2};
/// use enfilade_kits::dodge::{Avatar, find_route};
///
/// let arsenal = Arsenal::from_toml("projectile.orb = { shape = { circle = 8 } }")?;
/// let mut world = World2::new(&arsenal, Settings::default())?;
/// let player = world.add_body(Body::circle(3.0))?;
/// world.launch(Shot::new(arsenal.projectile("orb")?, [0.0, 100.0], [0.0, -150.0]))?;
///
/// let area = Bounds::new([-200.0; 2], [200.0; 2]);
/// let avatar = Avatar { speed: 240.0, focused_speed: 100.0, radius: 3.0, area };
/// let route = find_route(&world, player, avatar, 60, 1.0)?;
/// assert_eq!(route.hurt, None);
/// for input in route.moves {
///     let is_hurt = avatar.play(&mut world, player, input)?;
///     assert!(!is_hurt);
/// }
/// # Ok::<(), enfilade::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`] if `effort` is outside 0.01 to 1,000, `ticks` is over ten million, a field of
/// `avatar` is out of range, or the body starts outside the avatar's area. [`Error::Stale`] if the
/// body has been removed. Finding no route is not an error: see [`Route::hurt`].
pub fn find_route(
    world: &World2,
    body: BodyHandle,
    avatar: Avatar,
    ticks: usize,
    effort: f32,
) -> Result<Route, Error> {
    check::range("effort", effort, 0.01, 1000.0)?;
    check::range("ticks", ticks as f64, 0.0, 1e7)?;
    let mut start = Simulation::new(world, body, avatar)?;
    let mut moves = Search::new(&start, ticks, effort).run()?;
    let trial = start.play_until_hurt(&moves)?;
    if let Some(tick) = trial.hurt {
        moves[tick + 1..].fill(Move::STILL);
    }
    Ok(Route {
        moves,
        hurt: trial.hurt,
        narrowest: trial.narrowest,
    })
}

/// A guess at something that hurt the player and was not foreseen, such as a stray hitscan.
struct HiddenHazard {
    tick: usize,
    position: Vec2,
    radius: f32,
}

/// A copy of the world at one tick of the route, to backtrack to.
struct Checkpoint {
    tick: usize,
    simulation: Simulation,
}

/// What the planner expects of the moves that it has just chosen.
struct Plan {
    /// The tick up to which it sees no hit.
    clear_until: usize,
    segment_ticks: usize,
}

struct Search<'a> {
    start: &'a Simulation,
    effort: f32,
    /// The route so far, with a move for every tick.
    moves: Vec<Move>,
    /// Sorted by tick. The first is the start.
    checkpoints: Vec<Checkpoint>,
    hidden_hazards: Vec<HiddenHazard>,
    planner: Planner,
    /// The work done in recording hazards. The planner counts its own.
    work: u64,
}

impl<'a> Search<'a> {
    fn new(start: &'a Simulation, ticks: usize, effort: f32) -> Self {
        Self {
            start,
            effort,
            moves: vec![Move::STILL; ticks],
            checkpoints: vec![Checkpoint {
                tick: 0,
                simulation: start.clone(),
            }],
            hidden_hazards: Vec::new(),
            planner: Planner::new(start.avatar, Walls::of(&start.world)),
            work: 0,
        }
    }

    /// Returns the moves that survive longest.
    fn run(mut self) -> Result<Vec<Move>, Error> {
        let ticks = self.moves.len();
        let horizon = self.start.ticks_in(HORIZON_SECONDS);
        let same_hit_ticks = self.start.ticks_in(SAME_HIT_SECONDS);
        let mut from = 0;
        let mut attempt = 0;
        let mut latest_dead_end = 0;
        let mut best_moves = self.moves.clone();
        let mut best_survived = 0;

        while self.has_budget() {
            let until = (from + horizon)
                .max(latest_dead_end + horizon / 2)
                .min(ticks);
            let mut simulation = self.simulation_at(from)?;
            let plan = self.plan(simulation.clone(), from..until, &ATTEMPTS[attempt])?;
            let trial = simulation.play_until_hurt(&self.moves[from..until])?;
            let survived = trial.hurt.map_or(until, |hurt| from + hurt);
            if survived > best_survived {
                best_survived = survived;
                best_moves.clone_from(&self.moves);
            }

            // Before this tick, it is too late to avoid a hit by planning again from `from`.
            let first_avoidable = from + 2 * plan.segment_ticks;
            let is_sudden = survived < first_avoidable;
            let was_expected =
                plan.clear_until < until && survived + plan.segment_ticks >= plan.clear_until;
            let is_dead_end = trial.hurt.is_some() && (is_sudden || was_expected);
            if is_dead_end {
                if is_sudden && survived < plan.clear_until {
                    self.add_hidden_hazard(survived, simulation.player_position()?);
                }
                let is_new_dead_end = survived > latest_dead_end + same_hit_ticks;
                attempt = if is_new_dead_end { 1 } else { attempt + 1 };
                latest_dead_end = latest_dead_end.max(survived);
                let Some(next) = ATTEMPTS.get(attempt) else {
                    break;
                };
                let backtrack = self.start.ticks_in(next.backtrack_seconds);
                from = from.min(survived.saturating_sub(backtrack));
                continue;
            }

            let good_until = match self.unplanned_near_miss(trial.narrowest) {
                Some(tick) if tick >= first_avoidable => tick.min(survived),
                _ => survived,
            };
            if good_until == ticks {
                return Ok(self.moves);
            }
            from += ((good_until - from) / 2).max(1);
            if from > latest_dead_end {
                attempt = 0;
            }
        }
        Ok(best_moves)
    }

    fn has_budget(&self) -> bool {
        let seconds = f64::from(self.moves.len() as f32 * self.start.tick_seconds());
        let budget = WORK_PER_SECOND * seconds.max(MIN_BUDGET_SECONDS) * f64::from(self.effort);
        self.work + self.planner.work < budget as u64
    }

    /// The tick of a near miss that was much narrower than planned. The next plan sees the aimed
    /// shot that caused it, and can go around that.
    fn unplanned_near_miss(&self, narrowest: Option<Squeeze>) -> Option<usize> {
        let squeeze = narrowest?;
        let is_unplanned = squeeze.clearance < self.planner.best_clearance() * UNPLANNED_CLEARANCE;
        let seconds = (squeeze.time - self.start.world.time()) as f32;
        is_unplanned.then(|| self.start.ticks_in(seconds))
    }

    /// Plans the moves of some ticks, starting from `simulation`, and writes them into the route.
    fn plan(
        &mut self,
        simulation: Simulation,
        ticks: Range<usize>,
        attempt: &Attempt,
    ) -> Result<Plan, Error> {
        let slice_ticks = simulation.ticks_in(attempt.slice_seconds);
        let segment_ticks = slice_ticks * SLICES_PER_SEGMENT;
        let beam_width = (attempt.beam_width as f32 * self.effort) as usize;
        let resolution = Resolution {
            slice_seconds: simulation.tick_seconds() * slice_ticks as f32,
            slices_per_segment: SLICES_PER_SEGMENT,
            cell_fraction: attempt.cell_fraction,
            beam_width: beam_width.max(MIN_BEAM_WIDTH),
        };
        self.planner
            .start(simulation.player_position()?, None, resolution);

        // Shots are aimed at a ghost that follows the previous plan.
        let mut ghost_moves = self.moves[ticks.clone()].to_vec();
        ghost_moves.resize(ticks.len().next_multiple_of(segment_ticks), Move::STILL);
        let mut recorder = HazardRecorder::new(simulation)?;
        let mut clear_until = ticks.end;
        let mut tick = ticks.start;
        for segment_moves in ghost_moves.chunks(segment_ticks) {
            let slices = self.planner.next_slices();
            for (slice, moves) in slices.iter_mut().zip(segment_moves.chunks(slice_ticks)) {
                // The last segment may run past the end, where projectiles do not count.
                if tick < ticks.end {
                    let hazards = recorder.record(moves)?;
                    for &hazard in hazards {
                        slice.add(hazard);
                    }
                    self.work += (hazards.len() * (1 + slice_ticks)) as u64;
                }
                for hidden in &self.hidden_hazards {
                    if hidden.tick.abs_diff(tick) <= segment_ticks {
                        slice.add(Hazard::circle(
                            hidden.position,
                            hidden.position,
                            hidden.radius,
                        ));
                    }
                }
                tick += slice_ticks;
            }
            let is_clear = self.planner.extend();
            if !is_clear {
                clear_until = tick - segment_ticks;
                break;
            }
        }
        self.adopt_best_moves(ticks, segment_ticks);
        Ok(Plan {
            clear_until,
            segment_ticks,
        })
    }

    /// Writes the planner's moves into the route from the start of `ticks`. The player then stands
    /// still for as many ticks again, in place of what is left of older plans.
    fn adopt_best_moves(&mut self, ticks: Range<usize>, segment_ticks: usize) {
        let mut planned = Vec::new();
        for input in self.planner.best_moves() {
            planned.extend(std::iter::repeat_n(input, segment_ticks));
        }
        planned.extend(std::iter::repeat_n(Move::STILL, ticks.len()));
        for (old, new) in self.moves[ticks.start..].iter_mut().zip(planned) {
            *old = new;
        }
    }

    /// The hazard's size is unknown, so each guess at about the same time is larger than the last.
    fn add_hidden_hazard(&mut self, tick: usize, position: Vec2) {
        let same_hit_ticks = self.start.ticks_in(SAME_HIT_SECONDS);
        let mut largest = self.start.avatar.safe_clearance() / HIDDEN_RADIUS_DIVISOR;
        for hidden in &self.hidden_hazards {
            if hidden.tick.abs_diff(tick) <= same_hit_ticks {
                largest = largest.max(hidden.radius);
            }
        }
        let radius = HIDDEN_RADIUS_GROWTH * largest;
        self.hidden_hazards.push(HiddenHazard {
            tick,
            position,
            radius,
        });
    }

    /// Replays the route up to `tick` from the last checkpoint before it. Later checkpoints are
    /// dropped, because the route is about to change there.
    fn simulation_at(&mut self, tick: usize) -> Result<Simulation, Error> {
        self.checkpoints
            .retain(|checkpoint| checkpoint.tick <= tick);
        let last = &self.checkpoints[self.checkpoints.len() - 1];
        let mut simulation = last.simulation.clone();
        simulation.play(&self.moves[last.tick..tick])?;
        if tick >= last.tick + simulation.ticks_in(MIN_CHECKPOINT_GAP_SECONDS) {
            self.checkpoints.push(Checkpoint {
                tick,
                simulation: simulation.clone(),
            });
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            // Keep the start.
            self.checkpoints.remove(1);
        }
        Ok(simulation)
    }
}
