//! A weapon's definition, made ready for one world.

use super::Catalog;
use crate::defs::{Settings, WeaponDef};
use crate::flight::{Ballistics, FlightMode};
use crate::limits;
use crate::math::Flush;
use crate::tag::WeaponId;

#[derive(Clone, Debug)]
pub(crate) struct Weapon {
    pub id: WeaponId,
    pub def: WeaponDef,
    /// The number of its projectile's kind.
    pub kind: Option<u32>,
    /// The number of its pattern's program.
    pub pattern: Option<u32>,
    /// How far it looks for targets.
    pub range: f32,
    /// The layers on which it looks.
    pub mask: u32,
    pub needs_sight: bool,
    /// The seconds that its shots last, if they fly straight at a steady speed.
    pub straight_lifetime: Option<f64>,
}

impl Weapon {
    pub(super) fn new<const N: usize>(
        id: WeaponId,
        def: &WeaponDef,
        kind: Option<u32>,
        pattern: Option<u32>,
        catalog: &Catalog<N>,
        settings: &Settings<N>,
    ) -> Self {
        let projectile = kind.map(|kind| &catalog.kind(kind).def);
        let is_ray = def.hitscan || def.beam.is_some();
        let mut weapon = Self {
            id,
            def: def.clone().flushed(),
            kind,
            pattern,
            range: def.range.unwrap_or(if is_ray {
                limits::RAY_LENGTH
            } else {
                f32::INFINITY
            }),
            mask: projectile.map_or(u32::MAX, |projectile| projectile.mask),
            needs_sight: !def.lob && !projectile.is_some_and(|projectile| projectile.through_walls),
            straight_lifetime: None,
        };
        let straight = weapon
            .ballistics(catalog, settings)
            .filter(Ballistics::is_straight);
        weapon.straight_lifetime = straight.map(|ballistics| ballistics.lifetime);
        weapon
    }

    /// How its shots fly, or `None` if they need no lead.
    pub fn ballistics<const N: usize>(
        &self,
        catalog: &Catalog<N>,
        settings: &Settings<N>,
    ) -> Option<Ballistics<N>> {
        let speed = self.def.speed?;
        let straight = Ballistics {
            lob: self.def.lob,
            ..Ballistics::new(speed)
        };
        let Some(kind) = self.kind else {
            return Some(straight);
        };
        let kind = catalog.kind(kind);
        let goes_anywhere = speed > 0.0 || kind.acceleration > 0.0;
        if kind.def.attach.is_some() || !goes_anywhere {
            return None;
        }
        let dynamics = kind.dynamics(FlightMode::Coasting, settings);
        let fuse_time = kind.def.fuse.and_then(|fuse| fuse.time);
        Some(Ballistics {
            gravity: dynamics.gravity,
            wind: dynamics.wind,
            drag: dynamics.drag,
            quadratic_drag: dynamics.quadratic_drag,
            acceleration: kind.acceleration,
            speed_limit: kind.speed_limit(speed),
            lifetime: kind
                .lifetime
                .longest(speed * self.def.hold.map_or(1.0, |hold| hold.speed.max(1.0)))
                .seconds()
                .min(fuse_time.unwrap_or(f64::INFINITY)),
            ..straight
        })
    }

    /// How far a hitscan or a beam reaches.
    pub fn ray_length(&self) -> f32 {
        self.def.range.unwrap_or(limits::RAY_LENGTH)
    }

    /// The number of barrels that fire together.
    pub fn barrels_at_once(&self) -> usize {
        if self.def.salvo {
            self.def.barrels.len().max(1)
        } else {
            1
        }
    }

    /// The number of projectiles that one shot launches, from all its barrels.
    pub fn pellets_per_shot(&self) -> usize {
        self.def.pellets as usize * self.barrels_at_once()
    }
}
