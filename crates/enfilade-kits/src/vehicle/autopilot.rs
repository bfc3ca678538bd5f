//! A computer player for a battle.

use enfilade::{BodyHandle, Pointer, Target, Vec3};

use super::driver::Driver;
use super::heading::horizontal;
use super::{Battle, Command, Drive};

/// A computer player, for tests, demonstrations and balancing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Autopilot(Driver);

impl Autopilot {
    /// Returns the player's command for the next tick.
    ///
    /// It drives toward the nearest tower, or toward a chaser when no tower is left, and stops a
    /// block short. It fires both weapons at the nearest enemy in sight. With none in sight, it
    /// fires the mortar at the nearest enemy of all.
    pub fn command(&mut self, battle: &Battle) -> Command {
        let vehicle = &battle.player().vehicle;
        let chasers = battle.cars()[1..].iter().map(|car| car.body);
        let towers = battle.towers().iter().map(|tower| tower.body);
        let enemies = chasers.chain(towers.clone());

        let visible = enemies.clone().filter(|&body| is_in_sight(battle, body));
        let visible_target = nearest_living(battle, visible);
        let target = visible_target.or_else(|| nearest_living(battle, enemies));
        let goal = nearest_living(battle, towers).or(target).map(horizontal);

        let stand_off = battle.city().def().block;
        let is_far = |goal: Vec3| (goal - vehicle.state().position).length() > stand_off;
        let drive = match goal {
            Some(goal) if visible_target.is_none() || is_far(goal) => {
                self.0
                    .drive(battle.city(), vehicle, goal, battle.tick_seconds())
            }
            // Brake to a stop.
            _ => Drive {
                throttle: -vehicle.state().speed,
                steering: 0.0,
            },
        };
        // Point straight down at the target, as a camera above it would.
        let pointer = target.map(|target| Pointer {
            origin: target + Vec3::Y * stand_off,
            direction: -Vec3::Y,
        });
        Command {
            drive,
            pointer,
            gun: visible_target.is_some(),
            mortar: target.is_some(),
        }
    }
}

/// The position of the body that is nearest to the player, of those that have health left.
fn nearest_living(battle: &Battle, bodies: impl Iterator<Item = BodyHandle>) -> Option<Vec3> {
    let player = battle.player().vehicle.state().position;
    let distance = |position: Vec3| (position - player).length();
    bodies
        .filter_map(|body| battle.living_position(body))
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

/// Whether a ray from the roof of the player's car reaches a body.
fn is_in_sight(battle: &Battle, body: BodyHandle) -> bool {
    let player = battle.player();
    let eye = player.vehicle.state().position + Vec3::Y * player.vehicle.def().size[1];
    let Ok(info) = battle.world().body(body) else {
        return false;
    };
    let hit = battle
        .world()
        .raycast(eye, info.position, Some(player.body));
    matches!(hit, Ok(Some(contact)) if contact.target == Target::Body(body))
}
