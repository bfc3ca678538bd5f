//! Computer drivers: the chasers', and one that plays the player's part.

use enfilade::{Pointer, Target, Vec3};

use super::motion::{heading_of, wrapped};
use super::{Battle, City, Command, Drive, Vehicle};

/// How long a driver goes nowhere before it backs up, and for how long it then does.
const PATIENCE: f32 = 0.7;
const BACKING: f32 = 0.9;

/// Finds its way through a city's streets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Driver {
    /// The seconds for which it has been stuck; below 0, those of backing up that are left.
    pub stuck: f32,
}

impl Driver {
    pub fn drive(&mut self, city: &City, vehicle: &Vehicle, goal: Vec3, seconds: f32) -> Drive {
        let (def, state) = (vehicle.def(), vehicle.state());
        let way = waypoint(city, state.position, goal, def.radius() * 1.3) - state.position;
        let error = wrapped(heading_of(way) - state.heading);
        let steering = (error / def.max_steer).clamp(-1.0, 1.0);

        let is_waiting = self.stuck < 0.0 || state.speed.abs() < def.top_speed * 0.06;
        self.stuck = if is_waiting {
            self.stuck + seconds
        } else {
            0.0
        };
        if self.stuck > PATIENCE {
            self.stuck = -BACKING;
        }
        if self.stuck < 0.0 {
            return Drive {
                throttle: -1.0,
                steering: -error.signum(),
            };
        }
        let is_too_fast = error.abs() > 30.0 && state.speed > def.top_speed * 0.45;
        Drive {
            throttle: if is_too_fast { -1.0 } else { 1.0 },
            steering,
        }
    }
}

/// The goal if the way to it is clear, and otherwise the crossroads in sight that leaves the shortest drive.
fn waypoint(city: &City, from: Vec3, goal: Vec3, radius: f32) -> Vec3 {
    // Short of the goal, which may be a tower or lie against a wall.
    let margin = city.def().street / 3.0;
    if city.is_clear(
        from,
        goal + (from - goal).unit_or(Vec3::ZERO) * margin,
        radius,
    ) {
        return goal;
    }
    // What is left counts for a little more, so that of two on one way it takes the further.
    let cost =
        |via: Vec3| (via - from).length() + 1.1 * ((goal - via)[0].abs() + (goal - via)[2].abs());
    let usable =
        |&via: &Vec3| (via - from).length() > margin && city.is_clear(from, via, radius * 0.7);
    city.crossings_near(from)
        .filter(usable)
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
        .unwrap_or(goal)
}

/// A computer player, for tests, demonstrations and balancing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Autopilot(Driver);

impl Autopilot {
    /// Its command for the next tick. It makes for the nearest tower, or with none left the nearest chaser, and
    /// stops short of it. It points at the nearest enemy in sight, and otherwise shells the nearest of all.
    pub fn command(&mut self, battle: &Battle) -> Command {
        let (world, player) = (battle.world(), battle.player());
        let (here, speed) = (
            player.vehicle.state().position,
            player.vehicle.state().speed,
        );
        let cars = battle.cars()[1..].iter().map(|car| car.body);
        let towers = battle.towers().iter().map(|tower| tower.body);
        let nearest = |bodies: &mut dyn Iterator<Item = _>| {
            let alive = bodies
                .filter_map(|body| world.body(body).ok())
                .filter(|body| body.health != Some(0.0));
            alive
                .map(|body| body.position)
                .min_by(|&a, &b| (a - here).length().total_cmp(&(b - here).length()))
        };
        let eye = here + Vec3::Y * player.vehicle.def().size[1];
        let is_in_sight = |&body: &_| {
            let hit = world
                .body(body)
                .and_then(|info| world.raycast(eye, info.position, Some(player.body)));
            hit.is_ok_and(|hit| hit.is_some_and(|contact| contact.target == Target::Body(body)))
        };
        let seen = nearest(&mut cars.clone().chain(towers.clone()).filter(is_in_sight));
        let mark = seen.or_else(|| nearest(&mut cars.clone().chain(towers.clone())));
        let goal = nearest(&mut towers.clone())
            .or(mark)
            .map(|goal| Vec3::from([goal[0], 0.0, goal[2]]));

        let stand_off = battle.city().def().block;
        let drive = match goal.filter(|&goal| seen.is_none() || (goal - here).length() > stand_off)
        {
            Some(goal) => self
                .0
                .drive(battle.city(), &player.vehicle, goal, battle.tick_seconds()),
            None => Drive {
                throttle: -speed,
                steering: 0.0,
            },
        };
        let pointer = mark.map(|mark| Pointer {
            origin: mark + Vec3::Y * stand_off,
            direction: -Vec3::Y,
        });
        Command {
            drive,
            pointer,
            gun: seen.is_some(),
            mortar: mark.is_some(),
        }
    }
}
