//! What a weapon's definition adds up to.

use crate::defs::{Catalog, Criticals, Settings, Weapon, WeaponDef};
use crate::flight::Ballistics;
use crate::math::Vector;

/// What a weapon does when every shot hits, with no armour, zones or falloff.
///
/// The damage of a weapon that fires a pattern is not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponStats {
    /// The damage of one shot: all its pellets and barrels, with splash, a full charge and the mean
    /// of its critical hits. It is 0 for a beam.
    pub damage_per_shot: f32,
    /// The shots that it fires each second, at its full rate. It is 0 for a beam.
    pub shots_per_second: f32,
    /// The damage that it deals each second, at its full rate.
    pub burst_damage_per_second: f32,
    /// The damage that it deals each second in the long run, with reloading and overheating.
    pub sustained_damage_per_second: f32,
    /// The furthest that a shot gets within its lifetime. Under gravity, it is the furthest before
    /// the shot falls below the muzzle.
    pub reach: f32,
}

impl WeaponStats {
    pub(crate) fn of<const N: usize>(
        weapon: &Weapon,
        catalog: &Catalog<N>,
        settings: &Settings<N>,
    ) -> Self {
        let def = &weapon.def;
        // A beam counts as one shot a second.
        let (damage, interval) = match def.beam {
            Some(beam) => (beam.damage_per_second, 1.0),
            None => (shot_damage(weapon, catalog), mean_interval(def)),
        };
        // A reload runs beside the cooldown of the last round, and cooling goes on while it fires.
        let reloading_per_shot = def.magazine.map_or(0.0, |magazine| {
            (magazine.reload - def.cooldown).max(0.0) / f64::from(magazine.size)
        });
        let cooling_per_shot = def.heat.map_or(0.0, |heat| heat.per_shot / heat.cooling);
        let sustained_interval = (interval + reloading_per_shot).max(cooling_per_shot);

        let reach = match weapon.ballistics(catalog, settings) {
            Some(mut ballistics) => {
                ballistics.speed *= def.hold.map_or(1.0, |hold| hold.speed);
                reach(&ballistics)
            }
            None if def.hitscan || def.beam.is_some() => weapon.ray_length(),
            None => 0.0,
        };
        let is_beam = def.beam.is_some();
        Self {
            damage_per_shot: if is_beam { 0.0 } else { damage },
            shots_per_second: if is_beam {
                0.0
            } else {
                (1.0 / interval) as f32
            },
            burst_damage_per_second: damage / interval as f32,
            sustained_damage_per_second: damage / sustained_interval as f32,
            reach,
        }
    }
}

fn shot_damage<const N: usize>(weapon: &Weapon, catalog: &Catalog<N>) -> f32 {
    let per_pellet = weapon.kind.map_or(0.0, |kind| {
        catalog.kind(kind).expected_damage(Criticals::Mean)
    });
    per_pellet * weapon.pellets_per_shot() as f32 * weapon.def.hold.map_or(1.0, |hold| hold.damage)
}

/// The seconds from one shot to the next, averaged over a burst.
fn mean_interval(def: &WeaponDef) -> f64 {
    let count = def.burst.map_or(1.0, |burst| f64::from(burst.count));
    let within_burst = def
        .burst
        .map_or(0.0, |burst| (count - 1.0) * burst.interval);
    (def.charge + def.cooldown + within_burst) / count
}

/// Flies a shot over level ground at each whole degree of elevation, and takes the furthest.
fn reach<const N: usize>(ballistics: &Ballistics<N>) -> f32 {
    const STEPS: u32 = 1000;
    const LONGEST_FLIGHT: f32 = 1e6;
    let gravity = ballistics.gravity.length();
    let level = Ballistics {
        gravity: Vector::Y * -gravity,
        wind: Vector::ZERO,
        ..*ballistics
    };
    let must_land = gravity > 0.0 && gravity > ballistics.acceleration;
    let longest = if must_land {
        2.0 * ballistics.speed / (gravity - ballistics.acceleration.max(0.0))
    } else {
        LONGEST_FLIGHT
    };
    let seconds = ballistics.lifetime.min(longest.into());

    let elevations = if gravity > 0.0 { 0..90u8 } else { 0..1 };
    let mut furthest: f32 = 0.0;
    for degrees in elevations {
        let flight = level.flight(Vector::from_angle(degrees.into()), seconds, STEPS);
        for motion in flight.take_while(|motion| motion.position[1] >= 0.0) {
            furthest = furthest.max(motion.position[0]);
        }
    }
    furthest
}
