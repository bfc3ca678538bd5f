//! What a weapon's definition adds up to.

use super::{Ballistics, Weapon};
use crate::{Vector, World};

/// What a weapon does when every shot hits, with no armour, zones or falloff. A pattern's damage is not counted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponStats {
    /// Of one shot: all its pellets and barrels, with splash, a full charge and the mean of its critical hits.
    pub damage_per_shot: f32,
    /// At its full rate.
    pub shots_per_second: f32,
    /// At its full rate.
    pub burst_damage_per_second: f32,
    /// In the long run, with reloading and overheating.
    pub sustained_damage_per_second: f32,
    /// The furthest that a shot gets within its lifetime; under gravity, before it falls below the muzzle.
    pub reach: f32,
}

impl<const N: usize> World<N> {
    pub(crate) fn stats_of(&self, weapon: &Weapon) -> WeaponStats {
        let def = &weapon.def;
        let pellet = weapon.kind.map_or(0.0, |kind| {
            let def = &self.catalog.kind(kind).def;
            let critical = def.critical.map_or(1.0, |critical| {
                1.0 + critical.chance * (critical.multiplier - 1.0)
            });
            def.damage * critical + def.splash.map_or(0.0, |splash| splash.damage)
        });
        let pellets = (def.pellets as usize * weapon.barrels_at_once()) as f32;
        let shot = def.beam.map_or(
            pellet * pellets * def.hold.map_or(1.0, |hold| hold.damage),
            |beam| beam.damage_per_second,
        );
        let (count, interval) = def
            .burst
            .map_or((1.0, 0.0), |burst| (f64::from(burst.count), burst.interval));
        // A beam counts as a shot each second.
        let each = if def.beam.is_some() {
            1.0
        } else {
            (def.charge + def.cooldown + (count - 1.0) * interval) / count
        };

        // A reload runs beside the cooldown of the last round, and cooling goes on while it fires.
        let loading = def.magazine.map_or(0.0, |magazine| {
            (magazine.reload - def.cooldown).max(0.0) / f64::from(magazine.size)
        });
        let sustained =
            (each + loading).max(def.heat.map_or(0.0, |heat| heat.per_shot / heat.cooling));
        let fastest = |ballistics: Ballistics<N>| Ballistics {
            speed: ballistics.speed * def.hold.map_or(1.0, |hold| hold.speed),
            ..ballistics
        };
        let instant = if def.hitscan || def.beam.is_some() {
            weapon.ray_length()
        } else {
            0.0
        };
        WeaponStats {
            damage_per_shot: if def.beam.is_some() { 0.0 } else { shot },
            shots_per_second: if def.beam.is_some() {
                0.0
            } else {
                (1.0 / each) as f32
            },
            burst_damage_per_second: shot / each as f32,
            sustained_damage_per_second: shot / sustained as f32,
            reach: self
                .ballistics_of(weapon)
                .map(fastest)
                .map_or(instant, |ballistics| reach(&ballistics)),
        }
    }
}

fn reach<const N: usize>(ballistics: &Ballistics<N>) -> f32 {
    const STEPS: u32 = 1000;
    let fall = ballistics.gravity.length();
    let level = Ballistics {
        gravity: Vector::Y * -fall,
        wind: Vector::ZERO,
        ..*ballistics
    };
    let aloft = if fall > ballistics.acceleration {
        2.0 * ballistics.speed / (fall - ballistics.acceleration.max(0.0))
    } else {
        1e6
    };
    let seconds = ballistics
        .lifetime
        .min(if fall > 0.0 { aloft.into() } else { 1e6 });
    let elevations = if fall > 0.0 { 0..90u8 } else { 0..1 };
    let range_at = |degrees: u8| {
        let flight = level.flight(Vector::from_angle(degrees.into()), seconds, STEPS);
        flight
            .take_while(|motion| motion.position[1] >= 0.0)
            .map(|motion| motion.position[0])
            .fold(0.0, f32::max)
    };
    elevations.map(range_at).fold(0.0, f32::max)
}
