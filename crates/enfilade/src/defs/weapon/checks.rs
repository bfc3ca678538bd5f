//! Checks a weapon's definition.

use super::{Beam, Bloom, Burst, Heat, Hold, Magazine, SpinUp, WeaponDef};
use crate::check::{self, Checked, Faults};
use crate::defs::Definitions;
use crate::limits;
use crate::time::Time;

impl WeaponDef {
    /// `dimensions` is that of the world, once there is one.
    pub(crate) fn faults(&self, all: &Definitions, dimensions: Option<usize>) -> Faults {
        let range = self.range.map_or(limits::MAGNITUDE, f64::from);
        let mut faults = Faults::of([
            check::some(self.speed, |speed| check::not_negative("speed", speed)),
            check::range("inherit_velocity", self.inherit_velocity, -10.0, 10.0),
            check::seconds("charge", self.charge),
            check::seconds("cooldown", self.cooldown),
            check::range("pellets", self.pellets, 1.0, limits::VOLLEY.into()),
            check::range("spread", self.spread, 0.0, 360.0),
            check::some(self.range, |range| check::positive("range", range)),
            check::range("min_range", self.min_range, 0.0, range),
            check::range("target_cone", self.target_cone, 0.0, 180.0),
            check::share("tracking_error", self.tracking_error),
            check::share("assist", self.assist),
        ]);
        for &barrel in &self.barrels {
            faults.note([check::coords("barrels", barrel, dimensions)]);
        }
        match self.beam {
            Some(beam) => self.check_beam(beam, &mut faults),
            None => {
                faults.note(self.shot_checks(all));
                let problem = "is only for a `beam`; give the projectile a `mask`";
                faults.note([check::that("mask", self.mask.is_none(), problem)]);
            }
        }
        faults.optional("burst", self.burst.as_ref().map(Burst::checks));
        if let Some(hold) = self.hold {
            let charges = self.charge > 0.0;
            faults.note([check::that("hold", charges, "needs a `charge` above 0")]);
            faults.under("hold", hold.checks());
        }
        faults.optional("spin_up", self.spin_up.as_ref().map(SpinUp::checks));
        faults.optional("magazine", self.magazine.as_ref().map(Magazine::checks));
        faults.optional("heat", self.heat.as_ref().map(Heat::checks));
        faults.optional("bloom", self.bloom.as_ref().map(Bloom::checks));
        faults.optional("recoil", self.recoil.as_ref().map(Bloom::checks));
        faults
    }

    fn check_beam(&self, beam: Beam, faults: &mut Faults) {
        let keys_for_shots = [
            ("projectile", !self.projectile.is_empty()),
            ("pattern", self.pattern.is_some()),
            ("speed", self.speed.is_some()),
            ("hitscan", self.hitscan),
            ("cooldown", self.cooldown != 0.0),
            ("burst", self.burst.is_some()),
            ("hold", self.hold.is_some()),
            ("magazine", self.magazine.is_some()),
            ("spin_up", self.spin_up.is_some()),
        ];
        for (key, is_set) in keys_for_shots {
            faults.note([check::that(key, !is_set, "cannot go with `beam`")]);
        }
        let damage = beam.damage_per_second;
        faults.note([check::not_negative("beam.damage_per_second", damage)]);
    }

    /// For a weapon that fires a projectile or a pattern.
    fn shot_checks(&self, all: &Definitions) -> [Checked; 4] {
        let cycle = Time::from_seconds(self.charge) + Time::from_seconds(self.cooldown);
        let problem = "and `charge` must add up to more than 0";
        let takes_time = check::that("cooldown", cycle != Time::ZERO, problem);
        let has_projectile = !self.projectile.is_empty();
        let has_speed = self.speed.is_some();
        match &self.pattern {
            Some(pattern) => [
                takes_time,
                all.check_pattern_name("pattern", pattern),
                check::that("pattern", !has_projectile, "cannot go with `projectile`"),
                check::that("hitscan", !self.hitscan, "cannot go with `pattern`"),
            ],
            None => [
                takes_time,
                all.check_projectile_name("projectile", &self.projectile),
                check::that(
                    "speed",
                    self.hitscan || has_speed,
                    "is missing; or set `hitscan = true`",
                ),
                check::that(
                    "speed",
                    !(self.hitscan && has_speed),
                    "cannot go with `hitscan`",
                ),
            ],
        }
    }
}

impl Burst {
    fn checks(&self) -> [Checked; 3] {
        [
            check::range("count", self.count, 1.0, limits::VOLLEY.into()),
            check::interval("interval", self.interval),
            check::range("spread", self.spread, 0.0, 360.0),
        ]
    }
}

impl Hold {
    fn checks(&self) -> [Checked; 3] {
        [
            check::range("damage", self.damage, 0.0, 1e6),
            check::range("speed", self.speed, 0.0, 1e3),
            check::share("least", self.least),
        ]
    }
}

impl SpinUp {
    fn checks(&self) -> [Checked; 2] {
        [
            check::interval("time", self.time),
            check::range("start", self.start, 0.001, 1.0),
        ]
    }
}

impl Magazine {
    fn checks(&self) -> [Checked; 2] {
        [
            check::positive("size", self.size),
            check::seconds("reload", self.reload),
        ]
    }
}

impl Heat {
    fn checks(&self) -> [Checked; 3] {
        [
            check::range("per_shot", self.per_shot, 0.0, 1e3),
            check::range("cooling", self.cooling, 1e-6, 1e3),
            check::range("resume", self.resume, 0.0, 0.99),
        ]
    }
}

impl Bloom {
    fn checks(&self) -> [Checked; 3] {
        [
            check::range("per_shot", self.per_shot, 0.0, 360.0),
            check::range("max", self.max, 0.0, 360.0),
            check::not_negative("recovery", self.recovery),
        ]
    }
}
