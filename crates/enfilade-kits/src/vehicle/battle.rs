//! A battle in play, and its tick.

use std::sync::Arc;

use enfilade::{
    Arsenal, BodyHandle, Controls, Error, EventKind, GameData, Loadout, Pointer, Target, Vec3,
    World3,
};

use super::city::box_centre;
use super::units::{PendingChaser, chaser_schedule};
use super::{Car, City, Crash, Drive, Emplacement, Parts, Rules};
use crate::checksum::Checksum;

/// One player's car against a city's towers and chasers. A clone is a snapshot of it, for rollback.
///
/// ```
/// use enfilade::Arsenal;
/// use enfilade_kits::vehicle::{Autopilot, Battle, Outcome, Rules};
///
/// let (arsenal, rules) = Arsenal::from_toml_with::<Rules>(
///     "projectile.round = { damage = 10, lifetime = 2 }
///      weapon.gun = { projectile = 'round', speed = 100, cooldown = 0.2 }
///      city = { blocks = 2, block = 30, street = 14, heights = [10, 20] }
///      vehicle.car = { health = 100 }
///      player = { vehicle = 'car', gun = { weapon = 'gun' }, mortar = { weapon = 'gun' } }
///      towers = { count = 1, health = 50, side = 4, height = 6 }",
/// )?;
/// let mut battle = Battle::new(&arsenal, &rules)?;
/// let mut autopilot = Autopilot::default();
/// for _ in 0..30 * 60 {
///     let command = autopilot.command(&battle);
///     battle.step(&command)?;
/// }
/// assert_eq!(battle.outcome(), Some(Outcome::Won));
/// # Ok::<(), enfilade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    pub(super) world: World3,
    pub(super) rules: Arc<Rules>,
    pub(super) city: Arc<City>,
    pub(super) random: fastrand::Rng,
    /// The player's is first.
    pub(super) cars: Vec<Car>,
    pub(super) towers: Vec<Emplacement>,
    /// The next to enter is last.
    pub(super) pending_chasers: Vec<PendingChaser>,
    outcome: Option<Outcome>,
    notices: Vec<Notice>,
}

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// The throttle and steering.
    pub drive: Drive,
    /// Both weapons aim at what is under this pointer, however the car turns. With `None`, their
    /// aim does not change.
    pub pointer: Option<Pointer<3>>,
    /// Whether the gun's trigger is held.
    pub gun: bool,
    /// Whether the mortar's trigger is held.
    pub mortar: bool,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every tower and chaser has been destroyed.
    Won,
    /// The player's car has been destroyed.
    Lost,
}

/// Something that happened in a step, besides the world's own events.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A car ran into a wall or another car.
    Crashed(Crash),
    /// A car or tower was destroyed, by a shot or a crash.
    Destroyed {
        /// The body of the car or tower.
        body: BodyHandle,
        /// The point on the ground under its centre.
        position: Vec3,
    },
}

/// The controls of a loadout that has one gun.
struct Trigger {
    is_held: bool,
}

impl Controls for Trigger {
    fn active_weapon(&self) -> usize {
        0
    }

    fn wants_to_fire(&self) -> bool {
        self.is_held
    }
}

/// A pointer with no direction leaves a gun's aim as it is.
const NO_POINTER: Pointer<3> = Pointer {
    origin: Vec3::ZERO,
    direction: Vec3::ZERO,
};

impl Battle {
    /// Generates the city from the rules' seed, and starts a battle in it. The player starts at the
    /// crossroads furthest from any tower, avoiding the city's corners and diagonals if it can.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the rules hold a value that is out of range, or name something that is
    /// not defined.
    pub fn new(arsenal: &Arsenal, rules: &Rules) -> Result<Self, Error> {
        rules.faults(arsenal.definitions()).first()?;
        let mut random = fastrand::Rng::with_seed(rules.world.seed);
        let city = City::new(
            rules.city,
            rules.towers.count,
            rules.towers.side,
            &mut random,
        );
        let mut battle = Self {
            world: World3::new(arsenal, rules.world)?,
            rules: Arc::new(rules.clone()),
            city: Arc::new(city),
            random,
            cars: Vec::new(),
            towers: Vec::new(),
            pending_chasers: chaser_schedule(rules),
            outcome: None,
            notices: Vec::new(),
        };
        battle.city.add_walls(&mut battle.world)?;
        battle.spawn_towers()?;
        battle.spawn_player()?;
        Ok(battle)
    }

    /// Runs one tick. The battle goes on after its outcome is settled, but no more chasers enter.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the command's pointer is out of range. The battle is then unchanged.
    pub fn step(&mut self, command: &Command) -> Result<(), Error> {
        self.control_weapons(command)?;
        self.notices.clear();
        if self.outcome.is_none() {
            self.spawn_due_chasers()?;
        }
        self.move_cars(command.drive)?;
        self.world.step();
        self.read_car_health()?;
        self.reward_fallen_towers();
        self.remove_old_wrecks()?;
        self.update_outcome();
        Ok(())
    }

    fn control_weapons(&mut self, command: &Command) -> Result<(), Error> {
        let pointer = command.pointer.unwrap_or(NO_POINTER);
        for (&gun, is_held) in self.cars[0].guns.iter().zip([command.gun, command.mortar]) {
            Loadout::new([gun]).update(&mut self.world, &Trigger { is_held }, &pointer)?;
        }
        Ok(())
    }

    fn move_cars(&mut self, player_drive: Drive) -> Result<(), Error> {
        let seconds = self.tick_seconds();
        let player = *self.player().vehicle.state();
        self.collide_cars();
        for car in &mut self.cars {
            let mut drive = if car.chaser.is_none() {
                player_drive
            } else if player.destroyed {
                Drive::default()
            } else {
                car.driver
                    .drive(&self.city, &car.vehicle, player.position, seconds)
            };
            let mut city: &City = &self.city;
            let parts = Parts {
                controller: Some(&mut drive),
                collider: Some(&mut city),
                renderer: None,
            };
            let report = car.vehicle.tick(seconds, parts)?;

            let state = car.vehicle.state();
            if let Some(crash) = report.crash {
                self.notices.push(Notice::Crashed(crash));
            }
            if report.destroyed {
                car.wrecked_at = Some(self.world.time());
                self.notices.push(Notice::Destroyed {
                    body: car.body,
                    position: state.position,
                });
            }
            let centre = box_centre(state.position, car.vehicle.def().size);
            self.world.set_health(car.body, state.health)?;
            self.world.move_body(car.body, centre)?;
            self.world.turn_body(car.body, state.rotation())?;
        }
        Ok(())
    }

    fn collide_cars(&mut self) {
        for index in 1..self.cars.len() {
            let (earlier, later) = self.cars.split_at_mut(index);
            for car in earlier {
                if let Some(crash) = car.vehicle.ram(&mut later[0].vehicle) {
                    self.notices.push(Notice::Crashed(crash));
                }
            }
        }
    }

    /// Shots damage a car's body, so its vehicle takes its health from there.
    fn read_car_health(&mut self) -> Result<(), Error> {
        for car in &mut self.cars {
            let health = self.world.body(car.body)?.health.unwrap_or_default();
            car.vehicle.set_health(health)?;
        }
        Ok(())
    }

    fn reward_fallen_towers(&mut self) {
        for event in self.world.events() {
            let EventKind::Destroyed {
                target: Target::Body(body),
                ..
            } = event.kind
            else {
                continue;
            };
            let Some(tower) = self.towers.iter().find(|tower| tower.body == body) else {
                continue;
            };
            self.notices.push(Notice::Destroyed {
                body,
                position: tower.position,
            });
            let player = &mut self.cars[0].vehicle;
            player.set_health_clamped(player.state().health + self.rules.player.repair);
        }
    }

    /// The player's wreck is never removed.
    fn remove_old_wrecks(&mut self) -> Result<(), Error> {
        let cutoff = self.world.time() - self.rules.wreck_time;
        let is_old_wreck = |car: &mut Car| car.wrecked_at.is_some_and(|time| time <= cutoff);
        for car in self.cars.extract_if(1.., is_old_wreck) {
            for gun in car.guns {
                self.world.remove_gun(gun)?;
            }
            self.world.remove_body(car.body)?;
        }
        Ok(())
    }

    fn update_outcome(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        if self.player().wrecked_at.is_some() {
            self.outcome = Some(Outcome::Lost);
        } else if self.towers_left() + self.chasers_left() == 0 {
            self.outcome = Some(Outcome::Won);
        }
    }

    pub(super) fn tick_seconds(&self) -> f32 {
        (1.0 / self.rules.world.tick_rate) as f32
    }

    /// Returns the world, which holds the projectiles, guns and events.
    pub fn world(&self) -> &World3 {
        &self.world
    }

    /// Returns the rules that the battle was started with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Returns the city that the battle is fought in.
    pub fn city(&self) -> &City {
        &self.city
    }

    /// Returns the player's car.
    pub fn player(&self) -> &Car {
        &self.cars[0]
    }

    /// Returns every car: first the player's, and then the chasers and their wrecks.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// Returns every tower, including those that have been destroyed.
    pub fn towers(&self) -> &[Emplacement] {
        &self.towers
    }

    /// Returns how many towers are still standing.
    pub fn towers_left(&self) -> usize {
        let is_standing = |tower: &&Emplacement| self.living_position(tower.body).is_some();
        self.towers.iter().filter(is_standing).count()
    }

    /// The centre of a car or tower, unless it has been destroyed.
    pub(super) fn living_position(&self, body: BodyHandle) -> Option<Vec3> {
        let body = self.world.body(body).ok()?;
        (body.health != Some(0.0)).then_some(body.position)
    }

    /// Returns how many chasers are driving, or have yet to enter.
    pub fn chasers_left(&self) -> usize {
        let driving = self.cars[1..].iter().filter(|car| car.wrecked_at.is_none());
        driving.count() + self.pending_chasers.len()
    }

    /// Returns how the battle ended, or `None` while it is undecided.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Returns what happened in the last step.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Returns a hash of the whole battle. Battles that were given the same commands have the same
    /// checksum on every CPU.
    pub fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        checksum.add(self.world.checksum());
        checksum.add(self.random.get_seed());
        checksum.add(self.pending_chasers.len() as u64);
        for car in &self.cars {
            let state = car.vehicle.state();
            for coordinate in state.position.0 {
                checksum.add(coordinate.to_bits());
            }
            checksum.add(state.heading.to_bits());
            checksum.add(state.speed.to_bits());
            checksum.add(state.slip.to_bits());
            checksum.add(state.steer_angle.to_bits());
            checksum.add(state.health.to_bits());
            checksum.add(car.driver.stuck_seconds.to_bits());
        }
        checksum.finish()
    }
}
