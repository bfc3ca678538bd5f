//! A computer driver, which finds its way through a city's streets.

use enfilade::Vec3;

use super::heading::{heading_of, wrap_degrees};
use super::{City, Drive, Vehicle};

/// Below this fraction of its top speed, a vehicle counts as stuck.
const STUCK_SPEED: f32 = 0.06;
/// How long a driver is stuck before it reverses, and how long it then reverses for.
const STUCK_SECONDS: f32 = 0.7;
const REVERSE_SECONDS: f32 = 0.9;
/// A driver brakes for a turn of more than this angle, down to this fraction of its top speed.
const SHARP_TURN_DEGREES: f32 = 30.0;
const SHARP_TURN_SPEED: f32 = 0.45;
/// The room that a straight path to the goal must have, in the vehicle's own radii.
const GOAL_PATH_RADIUS: f32 = 1.3;
/// The fraction of that room which is enough on the way to a crossroads.
const CROSSING_PATH_FRACTION: f32 = 0.7;
/// The drive after a waypoint counts for a little more than the drive to it, so that of two
/// waypoints on one route the further is chosen.
const REMAINING_WEIGHT: f32 = 1.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Driver {
    /// How long it has been stuck. While it reverses this is negative, and counts up to 0.
    pub stuck_seconds: f32,
}

impl Driver {
    pub fn drive(&mut self, city: &City, vehicle: &Vehicle, goal: Vec3, seconds: f32) -> Drive {
        let def = vehicle.def();
        let state = vehicle.state();
        let waypoint = next_waypoint(city, state.position, goal, def.radius() * GOAL_PATH_RADIUS);
        let turn = wrap_degrees(heading_of(waypoint - state.position) - state.heading);

        let is_stuck = state.speed.abs() < def.top_speed * STUCK_SPEED;
        self.update_stuck_timer(is_stuck, seconds);
        if self.is_reversing() {
            return Drive {
                throttle: -1.0,
                steering: -turn.signum(),
            };
        }
        let is_too_fast =
            turn.abs() > SHARP_TURN_DEGREES && state.speed > def.top_speed * SHARP_TURN_SPEED;
        Drive {
            throttle: if is_too_fast { -1.0 } else { 1.0 },
            steering: (turn / def.max_steer).clamp(-1.0, 1.0),
        }
    }

    fn is_reversing(&self) -> bool {
        self.stuck_seconds < 0.0
    }

    fn update_stuck_timer(&mut self, is_stuck: bool, seconds: f32) {
        if is_stuck || self.is_reversing() {
            self.stuck_seconds += seconds;
        } else {
            self.stuck_seconds = 0.0;
        }
        if self.stuck_seconds > STUCK_SECONDS {
            self.stuck_seconds = -REVERSE_SECONDS;
        }
    }
}

/// The goal if the path to it is clear. Otherwise, the crossroads in sight that gives the shortest
/// drive.
fn next_waypoint(city: &City, from: Vec3, goal: Vec3, radius: f32) -> Vec3 {
    // The path stops short of the goal, which may be a tower or lie against a wall.
    let margin = city.def().street / 3.0;
    let near_goal = goal + (from - goal).unit_or(Vec3::ZERO) * margin;
    if city.is_path_clear(from, near_goal, radius) {
        return goal;
    }
    let mut crossings = city.crossings_near(from);
    crossings.retain(|&crossing| {
        let has_arrived = (crossing - from).length() <= margin;
        !has_arrived && city.is_path_clear(from, crossing, radius * CROSSING_PATH_FRACTION)
    });
    let cost = |crossing: Vec3| {
        let remaining = goal - crossing;
        let along_streets = remaining[0].abs() + remaining[2].abs();
        (crossing - from).length() + REMAINING_WEIGHT * along_streets
    };
    let best = crossings
        .into_iter()
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    best.unwrap_or(goal)
}
