//! A weapon's definition, made ready for one world.

use std::collections::BTreeSet;

use super::Catalog;
use crate::defs::pattern::program::Op;
use crate::defs::{Settings, WeaponDef};
use crate::flight::{Ballistics, FlightMode};
use crate::limits;
use crate::math::{Flush, Vector};
use crate::tag::WeaponId;

/// What must be clear for a weapon to take a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sighting {
    /// Nothing.
    Blind,
    /// The one line that it can fire along.
    Lane,
    /// A straight line to where the target is. Its shots get there at once, or go their own way.
    Line,
    /// The path that its shot will fly, to where the two meet.
    Path,
}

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
    pub sighting: Sighting,
    /// The radius of the widest ball that fits in its shots, if their path is checked.
    pub shot_radius: f32,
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
        let fired = pattern.map_or(Vec::from_iter(kind), |pattern| {
            kinds_fired(pattern, catalog)
        });
        let fired = || fired.iter().map(|&kind| &catalog.kind(kind).def);
        let mask_of_shots = fired().map(|shot| shot.mask).reduce(|all, mask| all | mask);
        let ignores_walls = mask_of_shots.is_some() && fired().all(|shot| shot.through_walls);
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
            mask: def.mask.or(mask_of_shots).unwrap_or(u32::MAX),
            sighting: Sighting::Line,
            shot_radius: 0.0,
            straight_lifetime: None,
        };
        let ballistics = weapon.ballistics(catalog, settings);
        let straight = ballistics.filter(Ballistics::is_straight);
        weapon.straight_lifetime = straight.map(|ballistics| ballistics.lifetime);

        let kind = kind.map(|kind| catalog.kind(kind));
        let is_foreseeable = ballistics.is_some()
            && kind.is_some_and(|kind| {
                kind.def.homing.is_none() && kind.def.turn_rate == 0.0 && kind.timeline.is_none()
            });
        let has_high_arc =
            is_foreseeable && ballistics.is_some_and(|it| it.gravity != Vector::ZERO);
        weapon.sighting = if ignores_walls || (def.lob && !has_high_arc) {
            Sighting::Blind
        } else if def.target_cone == 0.0 {
            if def.lob {
                Sighting::Blind
            } else {
                Sighting::Lane
            }
        } else if is_foreseeable {
            Sighting::Path
        } else {
            Sighting::Line
        };
        if let Some(kind) = kind
            && weapon.sighting != Sighting::Lane
            && (is_foreseeable || def.hitscan)
            && kind.offset == Vector::ZERO
        {
            let half_widths = kind.shape.half.0[1..].iter().copied();
            let half_width = half_widths.fold(kind.shape.half[0], f32::min);
            weapon.shot_radius = kind.shape.radius + half_width;
        }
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

/// The kinds that a pattern fires, itself or through the patterns that it calls.
fn kinds_fired<const N: usize>(pattern: u32, catalog: &Catalog<N>) -> Vec<u32> {
    let mut kinds = Vec::new();
    let mut seen = BTreeSet::from([pattern]);
    let mut waiting = vec![pattern];
    while let Some(number) = waiting.pop() {
        for op in &catalog.program(number).ops {
            match *op {
                Op::Fire(ref launch) => kinds.push(launch.kind),
                Op::Shoot { kind, .. } => kinds.push(kind),
                Op::Call {
                    program: Some(called),
                    ..
                } if seen.insert(called) => waiting.push(called),
                _ => {}
            }
        }
    }
    kinds
}
