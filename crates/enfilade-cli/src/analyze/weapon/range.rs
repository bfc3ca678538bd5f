//! A firing range: one gun and one still target, in a scene's gravity and wind.

use std::collections::HashMap;

use anyhow::Result;
use enfilade::{
    AimMode, Body, Bounds, Event, EventKind, Gun, GunHandle, GunState, Pointing, ProjectileDef,
    ProjectileId, Scene, Settings, Shape, Target, UNLIMITED, Vector, WeaponDef, WeaponId, World,
};

use super::report::Row;

/// The trials at each distance, each with its own seed.
const TRIALS: u64 = 5;
/// A trial fires at least this many volleys, and until the target would be dead; but not past its patience.
const VOLLEYS: usize = 40;
pub const PATIENCE: f64 = 30.0;
/// Nothing is fired for longer than this many seconds, or more often than this.
const LONGEST: f64 = 600.0;
const MOST_VOLLEYS: usize = 20_000;

/// Volleys a second. Each tick of a beam is a volley.
#[derive(Clone, Copy)]
pub struct Rates {
    burst: f64,
    sustained: f64,
}

pub struct Range<'a, const N: usize> {
    scene: &'a Scene<N>,
    id: WeaponId,
    weapon: &'a WeaponDef,
    radius: f32,
    health: f32,
}

/// A gun, and a player who fires it as fast as it goes.
struct Shooter<'a, const N: usize> {
    world: World<N>,
    gun: GunHandle,
    weapon: &'a WeaponDef,
    /// The time of each volley so far.
    volleys: Vec<f64>,
}

impl<const N: usize> Shooter<'_, N> {
    fn fire(&mut self) -> Result<&[Event<N>]> {
        let gun = self.world.gun(self.gun)?;
        let is_drawn =
            self.weapon.hold.is_some() && gun.state == GunState::Charging && gun.progress >= 1.0;
        if is_drawn || (self.weapon.semi_automatic && gun.state == GunState::Idle) {
            self.world.set_trigger(self.gun, false)?;
        }
        self.world.set_trigger(self.gun, !is_drawn)?;
        self.world.step();
        if self.weapon.beam.is_none() {
            let volleys = self
                .world
                .events()
                .iter()
                .filter(|event| matches!(event.kind, EventKind::Volley { .. }));
            self.volleys.extend(volleys.map(|event| event.time));
        } else if self.world.gun(self.gun)?.beam.is_some() {
            self.volleys.push(self.world.time());
        }
        Ok(self.world.events())
    }

    fn is_spent(&self) -> bool {
        self.world.time() >= LONGEST || self.volleys.len() >= MOST_VOLLEYS
    }
}

/// What the trials at one distance add up to.
#[derive(Default)]
struct Tally {
    volleys: usize,
    launched: usize,
    hits: usize,
    flight: f64,
    damage: f64,
    /// Of each trial; infinite for none.
    kills: Vec<f64>,
}

impl<'a, const N: usize> Range<'a, N> {
    pub fn new(scene: &'a Scene<N>, name: &str, radius: f32, health: f32) -> Result<Self> {
        let id = scene.arsenal.weapon(name)?;
        Ok(Self {
            scene,
            id,
            weapon: &scene.arsenal.definitions().weapons[name],
            radius,
            health,
        })
    }

    /// A weapon that fires a pattern has no known reach.
    pub fn reach(&self) -> Result<f32> {
        let reach = self.world(self.radius, 0)?.weapon_stats(self.id)?.reach;
        Ok(if self.weapon.pattern.is_some() {
            f32::INFINITY
        } else {
            reach
        })
    }

    fn world(&self, distance: f32, trial: u64) -> Result<World<N>> {
        let own = self.scene.settings;
        // Lifetimes default to for ever within bounds, so a scene that has any keeps some, well out of the way.
        let far = Vector([(100.0 * distance).min(1e9); N]);
        let bounds = (own.bounds.is_some() || own.field.is_some()).then_some(Bounds {
            min: -far,
            max: far,
        });
        let settings = Settings {
            bounds,
            field: None,
            seed: own.seed.wrapping_add(trial),
            report_launches: true,
            ..own
        };
        Ok(World::new(&self.scene.arsenal, settings)?)
    }

    fn shooter(&self, mut world: World<N>, weapon: WeaponId) -> Result<Shooter<'a, N>> {
        let gun = world.add_gun(Gun {
            aim: AimMode::Assisted,
            ..Gun::new(weapon)
        })?;
        world.set_reserve(gun, UNLIMITED)?;
        Ok(Shooter {
            world,
            gun,
            weapon: self.weapon,
            volleys: Vec::new(),
        })
    }

    fn variant(
        &self,
        distance: f32,
        change: fn(&mut WeaponDef, &mut ProjectileDef),
    ) -> Result<Shooter<'a, N>> {
        let mut world = self.world(distance, 0)?;
        let weapon = world.derive_weapon("variant", self.id, change)?;
        self.shooter(world, weapon)
    }

    pub fn rates(&self) -> Result<Rates> {
        let unhindered = self.variant(self.radius, |weapon, _| {
            (weapon.magazine, weapon.heat, weapon.spin_up) = (None, None, None)
        })?;
        let burst = self.rate(unhindered, false)?;
        let rests = self.weapon.magazine.is_some() || self.weapon.heat.is_some();
        let sustained = self.rate(self.shooter(self.world(self.radius, 0)?, self.id)?, rests)?;
        Ok(Rates { burst, sustained })
    }

    /// Volleys a second over whole cycles, from one longest pause to another.
    fn rate(&self, mut shooter: Shooter<'_, N>, must_rest: bool) -> Result<f64> {
        let enough = 6 * self.weapon.burst.map_or(1, |burst| burst.count as usize);
        let warm_up = self.weapon.spin_up.map_or(0.0, |spin_up| spin_up.time);
        let mut rests = 0;
        while !shooter.is_spent()
            && (shooter.world.time() < 10.0 + 4.0 * warm_up
                || shooter.volleys.len() < enough
                || (must_rest && rests < 12))
        {
            let is_rest = |event: &&Event<N>| {
                matches!(
                    event.kind,
                    EventKind::Reloading { .. } | EventKind::Overheated { .. }
                )
            };
            rests += shooter.fire()?.iter().filter(is_rest).count();
        }
        // The first part is left out, as a gun starts cold.
        let times = &shooter.volleys[shooter.volleys.len() / 3..];
        let longest = times
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .fold(0.0, f64::max);
        let mut starts =
            (1..times.len()).filter(|&index| times[index] - times[index - 1] >= 0.9 * longest);
        Ok(match (starts.next(), starts.next_back()) {
            (Some(first), Some(last)) if times[last] > times[first] => {
                (last - first) as f64 / (times[last] - times[first])
            }
            _ => shooter.volleys.len() as f64 / shooter.world.time(),
        })
    }

    pub fn row(&self, distance: f32, rates: Rates) -> Result<Row> {
        let mut tally = Tally::default();
        (0..TRIALS).try_for_each(|trial| self.trial(distance, trial, &mut tally))?;
        tally.kills.sort_by(f64::total_cmp);
        let per_volley = tally.damage / tally.volleys.max(1) as f64;
        Ok(Row {
            distance,
            hit_rate: tally.hits as f64 / tally.launched.max(1) as f64,
            burst_dps: per_volley * rates.burst,
            sustained_dps: per_volley * rates.sustained,
            time_to_kill: Some(tally.kills[tally.kills.len() / 2]).filter(|time| time.is_finite()),
            flight_time: (tally.hits > 0).then(|| tally.flight / tally.hits as f64),
            drop: self.drop_at(distance)?,
        })
    }

    fn trial(&self, distance: f32, trial: u64, tally: &mut Tally) -> Result<()> {
        let (mut world, place) = (self.world(distance, trial)?, Vector::X * distance);
        let seekers = self
            .scene
            .arsenal
            .definitions()
            .projectiles
            .values()
            .filter_map(|it| it.seek?.set);
        let sets = seekers.chain(self.weapon.target_set).collect();
        let target = world.add_body(Body {
            sets,
            ..Body::new(Shape::Sphere(self.radius))
                .at(place)
                .layers(u32::MAX)
        })?;
        let mut shooter = self.shooter(world, self.id)?;
        shooter.world.point_gun(shooter.gun, Pointing::At(place))?;

        let own = self
            .weapon
            .pattern
            .is_none()
            .then(|| ProjectileId::from(self.weapon.projectile.as_str()));
        let (mut flying, mut dealt, mut kill) = (HashMap::new(), 0.0, f64::INFINITY);
        let mut count = |events: &[Event<N>]| {
            for event in events {
                let (projectile, damage) = match event.kind {
                    EventKind::Launched { projectile, .. }
                        if own.is_none_or(|own| own == projectile.definition) =>
                    {
                        flying.insert(projectile.serial, event.time);
                        tally.launched += 1;
                        continue;
                    }
                    EventKind::Hit {
                        projectile,
                        contact,
                        damage,
                        ..
                    } if contact.target == Target::Body(target) => (Some(projectile), damage),
                    EventKind::Splashed {
                        projectile,
                        target: struck,
                        damage,
                        ..
                    } if struck == Target::Body(target) => (Some(projectile), damage),
                    EventKind::Burned { damage, .. } => (None, damage),
                    _ => continue,
                };
                if let Some(launch) =
                    projectile.map_or(Some(event.time), |it| flying.remove(&it.serial))
                {
                    (tally.hits, tally.flight) =
                        (tally.hits + 1, tally.flight + event.time - launch);
                }
                dealt += f64::from(damage);
                // A hair is allowed for the rounding of many small damages.
                if dealt >= f64::from(self.health) * (1.0 - 1e-6) {
                    kill = kill.min(event.time);
                }
            }
            kill.is_finite()
        };

        while !shooter.is_spent() {
            let is_dead = count(shooter.fire()?);
            let is_patient = shooter.world.time() < PATIENCE || shooter.volleys.is_empty();
            if !is_patient || (is_dead && shooter.volleys.len() >= VOLLEYS) {
                break;
            }
        }
        shooter.world.cancel_fire(shooter.gun)?;
        // A pattern may wait before it fires.
        let (least, most) = (
            shooter.world.time() + if own.is_none() { PATIENCE } else { 0.0 },
            shooter.world.time() + PATIENCE,
        );
        while shooter.world.time() < most
            && (shooter.world.projectile_count() > 0 || shooter.world.time() < least)
        {
            shooter.world.step();
            count(shooter.world.events());
        }
        tally.launched += if self.weapon.beam.is_some() {
            shooter.volleys.len()
        } else {
            0
        };
        (tally.volleys, tally.damage) =
            (tally.volleys + shooter.volleys.len(), tally.damage + dealt);
        tally.kills.push(kill);
        Ok(())
    }

    /// How far a shot that is fired level has fallen by a distance, if it gets there.
    fn drop_at(&self, distance: f32) -> Result<Option<f64>> {
        if self.weapon.pattern.is_some() {
            return Ok(None);
        } else if self.weapon.hitscan || self.weapon.beam.is_some() {
            return Ok((distance - self.radius <= self.reach()?).then_some(0.0));
        }
        let mut shooter = self.variant(distance, |weapon, _| {
            (
                weapon.pellets,
                weapon.spread,
                weapon.bloom,
                weapon.recoil,
                weapon.burst,
            ) = (1, 0.0, None, None, None);
        })?;
        shooter
            .world
            .point_gun(shooter.gun, Pointing::Along(Vector::X))?;
        let mut launch = None;
        while launch.is_none() && !shooter.is_spent() {
            launch = shooter.fire()?.iter().find_map(|event| match event.kind {
                EventKind::Launched {
                    projectile,
                    position,
                    ..
                } => Some((projectile.handle, position)),
                _ => None,
            });
        }
        let Some((shot, muzzle)) = launch else {
            return Ok(None);
        };
        let (mut world, mut from) = (shooter.world, muzzle);
        world.remove_gun(shooter.gun)?;
        let end = world.time() + PATIENCE;
        while let Some(to) = world
            .projectile(shot)
            .ok()
            .map(|it| it.position)
            .filter(|_| world.time() < end)
        {
            if to[0] >= distance && to[0] > from[0] {
                return Ok(Some(
                    (muzzle[1] - from.lerp(to, (distance - from[0]) / (to[0] - from[0]))[1]).into(),
                ));
            }
            from = to;
            world.step();
        }
        Ok(None)
    }
}
