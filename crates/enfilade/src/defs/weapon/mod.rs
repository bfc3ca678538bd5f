//! A weapon, as a designer describes it.

use serde::{Deserialize, Serialize};

use super::{Definitions, Strategy};
use crate::check::{self, Faults};
use crate::limits;
use crate::math::Coords;
use crate::spelling::{self, UNLIMITED};
use crate::tag::Tag;
use crate::time::Time;

/// A weapon. Times are in seconds and angles in degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WeaponDef {
    /// The name of what it fires.
    pub projectile: String,
    /// In place of a projectile, the name of a pattern that each shot starts at the muzzle.
    pub pattern: Option<String>,
    /// In place of a projectile, speed and cooldown: it burns while the trigger is down.
    pub beam: Option<Beam>,
    /// Of its shots. For a pattern, the speed that its aim allows for.
    pub speed: Option<f32>,
    /// In place of a speed: its shots arrive at once, within `range`.
    pub hitscan: bool,
    /// The share of the carrier's velocity that its shots take.
    pub inherit_velocity: f32,

    /// The wait before each shot or burst.
    pub charge: f64,
    /// The wait after each shot or burst.
    pub cooldown: f64,
    /// Each shot or burst needs a new press of the trigger.
    pub semi_automatic: bool,
    /// Several shots for each charge.
    pub burst: Option<Burst>,
    /// It charges while the trigger is down, and fires when that is let go.
    pub hold: Option<Hold>,
    /// Its rate of fire climbs while the trigger is down.
    pub spin_up: Option<SpinUp>,
    /// It has to reload.
    pub magazine: Option<Magazine>,
    /// It overheats.
    pub heat: Option<Heat>,

    /// The projectiles in each shot; 1 by default.
    pub pellets: u32,
    /// The full angle within which each pellet strays.
    pub spread: f32,
    /// Its pellets are spaced evenly over the spread, rather than at random.
    pub even: bool,
    /// More spread with each shot.
    pub bloom: Option<Bloom>,
    /// Its aim climbs with each shot: up in 3D, and anticlockwise in 2D.
    pub recoil: Option<Bloom>,
    /// Its muzzles, from the end of the gun's barrel, with +x along the aim. They take turns.
    pub barrels: Vec<Coords>,
    /// All its barrels fire at once, for one round.
    pub salvo: bool,

    /// How far it looks for targets, and how far a hitscan or beam reaches.
    pub range: Option<f32>,
    /// Nothing nearer is a candidate.
    pub min_range: f32,
    /// The half angle that it looks in, about the gun's direction; 180 by default. At 0 it fires along its line.
    pub target_cone: f32,
    /// Only bodies and projectiles in this set are candidates. Projectiles never are without one.
    pub target_set: Option<Tag>,
    /// How it chooses among candidates.
    pub strategy: Strategy,
    /// How far its aim at a target may be out, as a share of the distance to it.
    pub tracking_error: f32,
    /// How far assisted aim bends a shot toward its target, from 0 to 1; 1 by default.
    pub assist: f32,
    /// Of two ballistic solutions it takes the high one, and it needs no line of sight.
    pub lob: bool,
    /// A body that shots in flight will destroy is no candidate.
    pub avoid_overkill: bool,
}

impl Default for WeaponDef {
    fn default() -> Self {
        Self {
            projectile: String::new(),
            pattern: None,
            beam: None,
            speed: None,
            hitscan: false,
            inherit_velocity: 0.0,
            charge: 0.0,
            cooldown: 0.0,
            semi_automatic: false,
            burst: None,
            hold: None,
            spin_up: None,
            magazine: None,
            heat: None,
            pellets: 1,
            spread: 0.0,
            even: false,
            bloom: None,
            recoil: None,
            barrels: Vec::new(),
            salvo: false,
            range: None,
            min_range: 0.0,
            target_cone: 180.0,
            target_set: None,
            strategy: Strategy::Nearest,
            tracking_error: 0.0,
            assist: 1.0,
            lob: false,
            avoid_overkill: false,
        }
    }
}

/// A ray that burns the first thing in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Beam {
    /// Before zones and armour.
    pub damage_per_second: f32,
    /// Looked up in the armour of what it burns.
    pub damage_type: Option<Tag>,
}

/// Several shots in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// From one to the next.
    pub interval: f64,
    /// The full angle within which the burst as a whole strays.
    #[serde(default)]
    pub spread: f32,
    /// Letting go ends it early. The cooldown still follows in full.
    #[serde(default)]
    pub interruptible: bool,
}

/// Hold-to-charge fire. The weapon's `charge` is the time to a full charge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Hold {
    /// The share of a full charge below which letting go fires nothing.
    pub least: f32,
    /// What a full charge multiplies damage by; no charge leaves it as it is.
    pub damage: f32,
    /// What a full charge multiplies speed by.
    pub speed: f32,
}

impl Default for Hold {
    fn default() -> Self {
        Self {
            least: 0.0,
            damage: 1.0,
            speed: 1.0,
        }
    }
}

/// A rate of fire that climbs steadily while the trigger is down, and falls as fast while it is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SpinUp {
    /// From cold to the full rate.
    pub time: f64,
    /// The share of the full rate that it has when cold.
    pub start: f64,
}

/// Ammunition. An empty magazine reloads by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Magazine {
    /// The rounds that it holds.
    pub size: u32,
    /// The time to reload.
    pub reload: f64,
    /// The rounds that a new gun has besides; unlimited by default.
    #[serde(
        default = "unlimited",
        deserialize_with = "spelling::count_or_unlimited"
    )]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub reserve: u32,
}

fn unlimited() -> u32 {
    UNLIMITED
}

/// Heat, from 0 to 1. At 1 the gun stops until it has cooled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Heat {
    /// Added by each shot, or by each second of a beam.
    pub per_shot: f64,
    /// Lost each second, firing or not.
    pub cooling: f64,
    /// The heat at which an overheated gun fires again.
    #[serde(default)]
    pub resume: f64,
}

/// An angle that grows with each shot and shrinks with time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bloom {
    /// Added after each shot.
    pub per_shot: f32,
    /// The most that it can be.
    pub max: f32,
    /// Lost each second.
    pub recovery: f32,
}

impl WeaponDef {
    pub(crate) fn faults(&self, all: &Definitions, dimensions: Option<usize>) -> Faults {
        let mut faults = Faults::of([
            check::some(self.speed, |speed| check::not_negative("speed", speed)),
            check::range("inherit_velocity", self.inherit_velocity, -10.0, 10.0),
            check::seconds("charge", self.charge),
            check::seconds("cooldown", self.cooldown),
            check::range("pellets", self.pellets, 1.0, limits::VOLLEY.into()),
            check::range("spread", self.spread, 0.0, 360.0),
            check::some(self.range, |range| check::positive("range", range)),
            check::range(
                "min_range",
                self.min_range,
                0.0,
                self.range.map_or(limits::MAGNITUDE, f64::from),
            ),
            check::range("target_cone", self.target_cone, 0.0, 180.0),
            check::share("tracking_error", self.tracking_error),
            check::share("assist", self.assist),
        ]);
        faults.note(
            self.barrels
                .iter()
                .map(|&barrel| check::coords("barrels", barrel, dimensions)),
        );
        self.check_payload(all, &mut faults);
        if let Some(Burst {
            count,
            interval,
            spread,
            ..
        }) = self.burst
        {
            let count = check::range("count", count, 1.0, limits::VOLLEY.into());
            faults.under(
                "burst",
                [
                    count,
                    check::interval("interval", interval),
                    check::range("spread", spread, 0.0, 360.0),
                ],
            );
        }
        if let Some(Hold {
            least,
            damage,
            speed,
        }) = self.hold
        {
            faults.note([check::that(
                "hold",
                self.charge > 0.0,
                "needs a `charge` above 0",
            )]);
            let factors = [
                check::range("damage", damage, 0.0, 1e6),
                check::range("speed", speed, 0.0, 1e3),
            ];
            faults.under(
                "hold",
                factors.into_iter().chain([check::share("least", least)]),
            );
        }
        if let Some(SpinUp { time, start }) = self.spin_up {
            faults.under(
                "spin_up",
                [
                    check::interval("time", time),
                    check::range("start", start, 0.001, 1.0),
                ],
            );
        }
        if let Some(Magazine { size, reload, .. }) = self.magazine {
            faults.under(
                "magazine",
                [
                    check::positive("size", size),
                    check::seconds("reload", reload),
                ],
            );
        }
        if let Some(Heat {
            per_shot,
            cooling,
            resume,
        }) = self.heat
        {
            let resume = check::range("resume", resume, 0.0, 0.99);
            faults.under(
                "heat",
                [
                    check::range("per_shot", per_shot, 0.0, 1e3),
                    check::range("cooling", cooling, 1e-6, 1e3),
                    resume,
                ],
            );
        }
        for (key, bloom) in [("bloom", self.bloom), ("recoil", self.recoil)] {
            let Some(Bloom {
                per_shot,
                max,
                recovery,
            }) = bloom
            else {
                continue;
            };
            let angles = [
                check::range("per_shot", per_shot, 0.0, 360.0),
                check::range("max", max, 0.0, 360.0),
            ];
            faults.under(
                key,
                angles
                    .into_iter()
                    .chain([check::not_negative("recovery", recovery)]),
            );
        }
        faults
    }

    fn check_payload(&self, all: &Definitions, faults: &mut Faults) {
        if let Some(beam) = self.beam {
            let for_shots = [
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
            faults.note(
                for_shots.map(|(key, is_set)| check::that(key, !is_set, "cannot go with `beam`")),
            );
            return faults.note([check::not_negative(
                "beam.damage_per_second",
                beam.damage_per_second,
            )]);
        }
        let wait = Time::from_seconds(self.charge) + Time::from_seconds(self.cooldown);
        faults.note([check::that(
            "cooldown",
            wait != Time::ZERO,
            "and `charge` must add up to more than 0",
        )]);
        faults.note(match &self.pattern {
            Some(pattern) => [
                all.has_pattern("pattern", pattern),
                check::that(
                    "pattern",
                    self.projectile.is_empty(),
                    "cannot go with `projectile`",
                ),
                check::that("hitscan", !self.hitscan, "cannot go with `pattern`"),
            ],
            None => [
                all.has_projectile("projectile", &self.projectile),
                check::that(
                    "speed",
                    self.hitscan || self.speed.is_some(),
                    "is missing; or set `hitscan = true`",
                ),
                check::that(
                    "speed",
                    !self.hitscan || self.speed.is_none(),
                    "cannot go with `hitscan`",
                ),
            ],
        });
    }
}
