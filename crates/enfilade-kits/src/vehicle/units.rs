//! A battle's cars and towers, and how they are spawned.

use enfilade::{Body, BodyHandle, Error, GunHandle, Tag, Vec3, Vector};

use super::city::box_centre;
use super::driver::Driver;
use super::heading::heading_of;
use super::{Battle, Mount, Rules, Vehicle};

const PLAYER: Tag = Tag::new("player");
const ENEMY: Tag = Tag::new("enemy");

/// An armed vehicle in a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Car {
    /// The index of its kind in [`Rules::chasers`], or `None` for the player's car.
    pub chaser: Option<usize>,
    /// The vehicle, which holds its motion and health.
    pub vehicle: Vehicle,
    /// Its body in the world, which shots hit.
    pub body: BodyHandle,
    /// Its guns, in the order of the rules. The player's are the gun and then the mortar.
    pub guns: Vec<GunHandle>,
    pub(super) driver: Driver,
    pub(super) wrecked_at: Option<f64>,
}

/// A fixed tower in a battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emplacement {
    /// The point on the ground under its centre.
    pub position: Vec3,
    /// Its body in the world, which holds its health. A destroyed tower still blocks cars.
    pub body: BodyHandle,
    /// Its guns, in the order of the rules.
    pub guns: Vec<GunHandle>,
}

/// A chaser that has yet to enter.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingChaser {
    time: f64,
    kind: usize,
}

/// Every chaser of the rules, with the first to enter last.
pub(super) fn chaser_schedule(rules: &Rules) -> Vec<PendingChaser> {
    let mut schedule = Vec::new();
    for (kind, def) in rules.chasers.iter().enumerate() {
        for &time in &def.times {
            schedule.push(PendingChaser { time, kind });
        }
    }
    schedule.sort_by(|a, b| b.time.total_cmp(&a.time));
    schedule
}

impl Battle {
    pub(super) fn spawn_towers(&mut self) -> Result<(), Error> {
        let rules = self.rules.clone();
        let def = &rules.towers;
        let size = Vector([def.side, def.height, def.side]);
        for index in 0..def.count as usize {
            let position = self.city.squares()[index];
            let body = Body::cuboid(size.0)
                .at(box_centre(position, size))
                .health(def.health)
                .team(ENEMY);
            let body = self.world.add_body(body)?;
            let guns = self.add_guns(body, &def.guns, ENEMY)?;
            self.towers.push(Emplacement {
                position,
                body,
                guns,
            });
        }
        Ok(())
    }

    pub(super) fn spawn_player(&mut self) -> Result<(), Error> {
        let score = |position: Vec3| {
            let is_on_diagonal = position[0].abs() == position[2].abs();
            if is_on_diagonal {
                0.0
            } else {
                self.distance_to_nearest_tower(position)
            }
        };
        let start = self
            .city
            .crossings()
            .max_by(|&a, &b| score(a).total_cmp(&score(b)));
        let rules = self.rules.clone();
        let mounts = [rules.player.gun.clone(), rules.player.mortar.clone()];
        self.spawn_car(
            None,
            &rules.player.vehicle,
            &mounts,
            start.unwrap_or_default(),
        )
    }

    /// Each enters at a random one of the half of the crossroads that are furthest from the player.
    pub(super) fn spawn_due_chasers(&mut self) -> Result<(), Error> {
        let now = self.world.time();
        while let Some(chaser) = self.pending_chasers.pop_if(|next| next.time <= now) {
            let player = self.player().vehicle.state().position;
            let distance = |position: Vec3| (position - player).length();
            let mut crossings: Vec<Vec3> = self.city.crossings().collect();
            crossings.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
            let choice = self.random.u32(..crossings.len() as u32 / 2);
            let position = crossings[choice as usize];

            let rules = self.rules.clone();
            let def = &rules.chasers[chaser.kind];
            self.spawn_car(Some(chaser.kind), &def.vehicle, &def.guns, position)?;
        }
        Ok(())
    }

    fn distance_to_nearest_tower(&self, position: Vec3) -> f32 {
        let distances = self
            .towers
            .iter()
            .map(|tower| (tower.position - position).length());
        distances.fold(f32::MAX, f32::min)
    }

    fn spawn_car(
        &mut self,
        chaser: Option<usize>,
        vehicle_name: &str,
        mounts: &[Mount],
        position: Vec3,
    ) -> Result<(), Error> {
        let def = self.rules.vehicles[vehicle_name];
        // Face along whichever street leads more directly to the city's centre.
        let heading = (heading_of(-position) / 90.0).round() * 90.0;
        let vehicle = Vehicle::new(def, position, heading)?;
        let team = if chaser.is_some() { ENEMY } else { PLAYER };
        let body = Body::cuboid(def.size.0)
            .at(box_centre(position, def.size))
            .rotation(vehicle.state().rotation())
            .health(def.health)
            .team(team);
        let body = self.world.add_body(body)?;
        let guns = self.add_guns(body, mounts, team)?;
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

    /// The player's guns have aim assist, and all others aim by themselves.
    fn add_guns(
        &mut self,
        carrier: BodyHandle,
        mounts: &[Mount],
        team: Tag,
    ) -> Result<Vec<GunHandle>, Error> {
        let mut guns = Vec::new();
        for mount in mounts {
            let gun = mount.gun().carrier(carrier);
            let gun = if team == PLAYER {
                gun.assisted()
            } else {
                gun.automatic()
            };
            guns.push(self.world.add_gun(gun)?);
        }
        Ok(guns)
    }
}
