//! A battle in play, and its tick.

use std::sync::Arc;

use enfilade::{
    Arsenal, Body, BodyHandle, Controls, Error, EventKind, GameData, GunHandle, Loadout, Pointer,
    Tag, Target, Vec3, Wall, World3,
};

use super::driver::Driver;
use super::motion::heading_of;
use super::{City, Crash, Drive, Mount, Parts, Rules, Vehicle};
use crate::checksum;

const PLAYER: Tag = Tag::new("player");
const ENEMY: Tag = Tag::new("enemy");

/// One player's car against a city's towers and chasers. A clone is a snapshot of it.
#[derive(Clone, Debug)]
pub struct Battle {
    world: World3,
    rules: Arc<Rules>,
    city: Arc<City>,
    random: fastrand::Rng,
    /// The player's is first.
    cars: Vec<Car>,
    towers: Vec<Emplacement>,
    /// The time and kind of each chaser to come, last first.
    coming: Vec<(f64, usize)>,
    outcome: Option<Outcome>,
    notices: Vec<Notice>,
}

/// An armed vehicle.
#[derive(Clone, Debug, PartialEq)]
pub struct Car {
    /// Its place in [`Rules::chasers`], or `None` for the player's.
    pub chaser: Option<usize>,
    /// How it moves and fares.
    pub vehicle: Vehicle,
    /// What shots hit.
    pub body: BodyHandle,
    /// In the rules' order: for the player, the gun and then the mortar.
    pub guns: Vec<GunHandle>,
    driver: Driver,
    wrecked_at: Option<f64>,
}

/// A fixed tower.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emplacement {
    /// The ground under its middle.
    pub position: Vec3,
    /// Its body, which has its health. Its stump stays in the way of cars.
    pub body: BodyHandle,
    /// In the rules' order.
    pub guns: Vec<GunHandle>,
}

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// The pedals and wheel.
    pub drive: Drive,
    /// Both weapons aim at what is under it, however the car turns. `None` leaves them as they were.
    pub pointer: Option<Pointer<3>>,
    /// The gun's trigger is down.
    pub gun: bool,
    /// The mortar's trigger is down.
    pub mortar: bool,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every tower and chaser has been destroyed.
    Won,
    /// The player's car has been.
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
        /// Whose.
        body: BodyHandle,
        /// The ground under it.
        position: Vec3,
    },
}

struct Trigger(bool);

impl Controls for Trigger {
    fn active_weapon(&self) -> usize {
        0
    }

    fn wants_to_fire(&self) -> bool {
        self.0
    }
}

impl Battle {
    /// Builds the city, with the player at the crossroads furthest from any tower, and if it can be, not in a corner.
    pub fn new(arsenal: &Arsenal, rules: &Rules) -> Result<Self, Error> {
        rules.faults(arsenal.definitions()).first()?;
        let mut random = fastrand::Rng::with_seed(rules.world.seed);
        let city = Arc::new(City::new(
            rules.city,
            rules.towers.count,
            rules.towers.side,
            &mut random,
        ));
        let times = rules
            .chasers
            .iter()
            .enumerate()
            .flat_map(|(kind, def)| def.times.iter().map(move |&time| (time, kind)));
        let mut coming: Vec<(f64, usize)> = times.collect();
        coming.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut battle = Self {
            world: World3::new(arsenal, rules.world)?,
            rules: Arc::new(rules.clone()),
            city: city.clone(),
            random,
            cars: Vec::new(),
            towers: Vec::new(),
            coming,
            outcome: None,
            notices: Vec::new(),
        };

        let side = city.half_side() * 8.0;
        battle
            .world
            .add_wall(Wall::cuboid([side, 2.0, side]).at([0.0, -1.0, 0.0]))?;
        for building in city.buildings() {
            battle.world.add_wall(
                Wall::cuboid(building.size).at(middle(building.position, building.size)),
            )?;
        }
        let (def, sites) = (
            &rules.towers,
            &city.squares()[..rules.towers.count as usize],
        );
        for &position in sites {
            let size = [def.side, def.height, def.side];
            let body = Body::cuboid(size)
                .at(middle(position, size.into()))
                .health(def.health)
                .team(ENEMY);
            let (body, guns) = battle.arm(body, &def.guns)?;
            battle.towers.push(Emplacement {
                position,
                body,
                guns,
            });
        }
        let safety = |place: Vec3| {
            sites
                .iter()
                .map(|&site| (site - place).length())
                .fold(f32::MAX, f32::min)
        };
        let merit = |place: Vec3| {
            if place[0].abs() == place[2].abs() {
                0.0
            } else {
                safety(place)
            }
        };
        let start = city
            .crossings()
            .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))
            .unwrap_or_default();
        battle.add_car(None, start)?;
        Ok(battle)
    }

    fn arm(
        &mut self,
        body: Body<3>,
        mounts: &[Mount],
    ) -> Result<(BodyHandle, Vec<GunHandle>), Error> {
        let is_player = body.team == Some(PLAYER);
        let body = self.world.add_body(body)?;
        let guns = mounts.iter().map(|mount| mount.gun().carrier(body));
        let guns = guns.map(|gun| {
            self.world.add_gun(if is_player {
                gun.assisted()
            } else {
                gun.automatic()
            })
        });
        Ok((body, guns.collect::<Result<_, _>>()?))
    }

    fn add_car(&mut self, chaser: Option<usize>, position: Vec3) -> Result<(), Error> {
        let rules = self.rules.clone();
        let (name, mounts, team) = match chaser.map(|kind| &rules.chasers[kind]) {
            Some(def) => (&def.vehicle, def.guns.clone(), ENEMY),
            None => (
                &rules.player.vehicle,
                vec![rules.player.gun.clone(), rules.player.mortar.clone()],
                PLAYER,
            ),
        };
        // Along whichever street leads more nearly to the middle.
        let (def, heading) = (
            rules.vehicles[name],
            (heading_of(-position) / 90.0).round() * 90.0,
        );
        let vehicle = Vehicle::new(def, position, heading)?;
        let body = Body::cuboid(def.size.0)
            .at(middle(position, def.size))
            .rotation(vehicle.state().rotation());
        let (body, guns) = self.arm(body.health(def.health).team(team), &mounts)?;
        self.cars.push(Car {
            chaser,
            vehicle,
            body,
            guns,
            driver: Driver::default(),
            wrecked_at: None,
        });
        Ok(())
    }

    /// Runs one tick of the world. It goes on after the outcome is settled, with no more chasers.
    pub fn step(&mut self, command: &Command) -> Result<(), Error> {
        for (&gun, is_down) in self.cars[0].guns.iter().zip([command.gun, command.mortar]) {
            let nowhere = Pointer {
                origin: Vec3::ZERO,
                direction: Vec3::ZERO,
            };
            Loadout::new([gun]).update(
                &mut self.world,
                &Trigger(is_down),
                &command.pointer.unwrap_or(nowhere),
            )?;
        }
        self.notices.clear();
        self.send_chasers()?;
        self.drive(command.drive)?;
        self.world.step();
        self.take_damage()?;
        self.clear_wrecks()?;
        if self.player().wrecked_at.is_some() {
            self.outcome.get_or_insert(Outcome::Lost);
        } else if self.towers_left() + self.chasers_left() == 0 {
            self.outcome.get_or_insert(Outcome::Won);
        }
        Ok(())
    }

    fn send_chasers(&mut self) -> Result<(), Error> {
        let is_due = |now: f64, outcome: Option<Outcome>| {
            move |next: &mut (f64, usize)| next.0 <= now && outcome.is_none()
        };
        while let Some((_, kind)) = self.coming.pop_if(is_due(self.world.time(), self.outcome)) {
            let player = self.player().vehicle.state().position;
            let mut places: Vec<Vec3> = self.city.crossings().collect();
            places.sort_by(|&a, &b| (b - player).length().total_cmp(&(a - player).length()));
            let place = places[self.random.u32(..places.len() as u32 / 2) as usize];
            self.add_car(Some(kind), place)?;
        }
        Ok(())
    }

    fn drive(&mut self, player: Drive) -> Result<(), Error> {
        let (seconds, quarry, now) = (
            self.tick_seconds(),
            *self.player().vehicle.state(),
            self.world.time(),
        );
        for first in 1..self.cars.len() {
            let (earlier, later) = self.cars.split_at_mut(first);
            let crashes = earlier
                .iter_mut()
                .filter_map(|car| car.vehicle.ram(&mut later[0].vehicle));
            self.notices.extend(crashes.map(Notice::Crashed));
        }
        for car in &mut self.cars {
            let mut drive = match car.chaser {
                None => player,
                Some(_) if quarry.destroyed => Drive::default(),
                Some(_) => car
                    .driver
                    .drive(&self.city, &car.vehicle, quarry.position, seconds),
            };
            let parts = Parts {
                controller: Some(&mut drive),
                collider: Some(&mut &*self.city),
                renderer: None,
            };
            let (report, state) = (car.vehicle.tick(seconds, parts)?, car.vehicle.state());
            self.notices.extend(report.crash.map(Notice::Crashed));
            if report.destroyed {
                car.wrecked_at = Some(now);
                self.notices.push(Notice::Destroyed {
                    body: car.body,
                    position: state.position,
                });
            }
            self.world.set_health(car.body, state.health)?;
            self.world
                .move_body(car.body, middle(state.position, car.vehicle.def().size))?;
            self.world.turn_body(car.body, state.rotation())?;
        }
        Ok(())
    }

    fn take_damage(&mut self) -> Result<(), Error> {
        for car in &mut self.cars {
            car.vehicle
                .set_health(self.world.body(car.body)?.health.unwrap_or_default())?;
        }
        for event in self.world.events() {
            if let EventKind::Destroyed {
                target: Target::Body(body),
                ..
            } = event.kind
                && let Some(tower) = self.towers.iter().find(|tower| tower.body == body)
            {
                self.notices.push(Notice::Destroyed {
                    body,
                    position: tower.position,
                });
                let player = &mut self.cars[0].vehicle;
                player.change_health(player.state().health + self.rules.player.repair);
            }
        }
        Ok(())
    }

    fn clear_wrecks(&mut self) -> Result<(), Error> {
        let cleared = self.world.time() - self.rules.wreck_time;
        for car in self.cars.extract_if(1.., |car| {
            car.wrecked_at.is_some_and(|time| time <= cleared)
        }) {
            car.guns
                .iter()
                .try_for_each(|&gun| self.world.remove_gun(gun))?;
            self.world.remove_body(car.body)?;
        }
        Ok(())
    }

    pub(super) fn tick_seconds(&self) -> f32 {
        (1.0 / self.rules.world.tick_rate) as f32
    }

    /// The world, for its projectiles, guns and events.
    pub fn world(&self) -> &World3 {
        &self.world
    }

    /// What it is fought by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where it is fought.
    pub fn city(&self) -> &City {
        &self.city
    }

    /// The player's car.
    pub fn player(&self) -> &Car {
        &self.cars[0]
    }

    /// The player's car, and then the chasers and their wrecks.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The towers, fallen ones too.
    pub fn towers(&self) -> &[Emplacement] {
        &self.towers
    }

    /// How many towers stand.
    pub fn towers_left(&self) -> usize {
        self.towers
            .iter()
            .filter(|tower| {
                self.world
                    .body(tower.body)
                    .is_ok_and(|body| body.health != Some(0.0))
            })
            .count()
    }

    /// How many chasers are driving, or still to come.
    pub fn chasers_left(&self) -> usize {
        self.coming.len()
            + self.cars[1..]
                .iter()
                .filter(|car| car.wrecked_at.is_none())
                .count()
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// What happened in the last step.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// A hash of the whole battle. Those that were given the same commands agree on every CPU.
    pub fn checksum(&self) -> u64 {
        let cars = self.cars.iter().flat_map(|car| {
            let state = car.vehicle.state();
            let motion = [
                state.heading,
                state.speed,
                state.slip,
                state.steer_angle,
                state.health,
                car.driver.stuck,
            ];
            state
                .position
                .0
                .into_iter()
                .chain(motion)
                .map(|number| number.to_bits().into())
        });
        let own = [
            self.world.checksum(),
            self.random.get_seed(),
            self.coming.len() as u64,
        ];
        checksum::of(own.into_iter().chain(cars))
    }
}

/// The middle of a box that stands on the ground.
fn middle(ground: Vec3, size: Vec3) -> Vec3 {
    ground + Vec3::Y * (size[1] / 2.0)
}
