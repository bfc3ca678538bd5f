//! What makes a versus game's rules valid.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use enfilade::check::{self, Checked, Faults};
use enfilade::{Definitions, GameData, Vec2};

use super::enemies::MAX_PATH_POINTS;
use super::{Chains, Character, Crossings, EnemyKind, EnemyWave, Level, Rules, TICK_SECONDS};
use crate::validate::check_each;

const MIN_SIZE: f64 = 0.001;
/// Leaves room, within the library's limit, for what is scaled up or lies outside the field.
const MAX_SIZE: f64 = 1e6;
const MAX_SECONDS: f64 = 3600.0;
/// A normalised place may lie outside the field, up to this coordinate.
const MAX_PLACE: f64 = 10.0;

fn check_size(field: &str, value: f32) -> Checked {
    check::range(field, value, 0.0, MAX_SIZE)
}

fn check_duration(field: &str, seconds: f32) -> Checked {
    check::range(field, seconds, TICK_SECONDS.into(), MAX_SECONDS)
}

fn check_normalised(field: &str, coordinates: [f32; 2]) -> Checked {
    check_each(coordinates, |coordinate| {
        check::range(field, coordinate, -MAX_PLACE, MAX_PLACE)
    })
}

fn check_count(field: &str, count: usize, allowed: RangeInclusive<usize>) -> Checked {
    let problem = format!(
        "needs {} to {} entries, not {count}",
        allowed.start(),
        allowed.end()
    );
    check::that(field, allowed.contains(&count), &problem)
}

fn check_pattern(name: &str, definitions: &Definitions) -> Checked {
    check::known("pattern", name, "pattern", &definitions.patterns)
}

impl GameData for Rules {
    const DIMENSIONS: usize = 2;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let field_size = self.field_size();
        let mut faults = self.settings(0).faults();
        faults.note([
            check::range("lives", self.lives, 1.0, 99.0),
            check::range("rounds_to_win", self.rounds_to_win, 1.0, 99.0),
            check_duration("round_seconds", self.round_seconds),
            check_duration("invulnerability", self.invulnerability),
            check_size("hit_clears", self.hit_clears),
            check_each(field_size.0, |side| {
                check::range("field", side, MIN_SIZE, MAX_SIZE)
            }),
            check_each(self.spawn.0, |fraction| check::share("spawn", fraction)),
            check_size("graze", self.graze),
            check::not_negative("graze_gauge", self.graze_gauge),
            check_each(self.wave_interval, |seconds| {
                check::range("wave_interval", seconds, 0.1, MAX_SECONDS)
            }),
            check_count("character", self.characters.len(), 1..=1000),
        ]);
        faults.under("chain", self.chain.checks());
        faults.under("crossing", self.crossing.checks(definitions));
        faults.each(
            "character",
            self.characters.iter().enumerate(),
            |character| character.faults(field_size, definitions),
        );
        faults.each("enemy", &self.enemies, |kind| {
            Faults::of(kind.checks(definitions))
        });
        faults.each("enemy_wave", self.waves.iter().enumerate(), |wave| {
            Faults::of(wave.checks(&self.enemies))
        });
        faults.under("guardian", self.guardian.checks(&self.enemies));
        faults
    }
}

impl Character {
    fn faults(&self, field_size: Vec2, definitions: &Definitions) -> Faults {
        let check_weapon =
            |field: &str, name: &str| check::known(field, name, "weapon", &definitions.weapons);
        let max_focused_speed = f64::from(self.speed.max(0.0));
        let max_hitbox = f64::from(field_size[0].min(field_size[1]) / 4.0).max(MIN_SIZE);
        let mut faults = Faults::of([
            check::positive("speed", self.speed),
            check::range("focused_speed", self.focused_speed, 0.0, max_focused_speed),
            check::range("hitbox", self.hitbox, MIN_SIZE, max_hitbox),
            check_weapon("shot", &self.shot),
            check_each(&self.focused_shot, |name| {
                check_weapon("focused_shot", name)
            }),
            check::range("burst_scale", self.burst_scale, 0.0, 100.0),
            check_duration("charge_seconds", self.charge_seconds),
            check::not_negative("refill", self.refill),
            check_count("levels", self.levels.len(), 1..=9),
        ]);
        faults.each("levels", self.levels.iter().enumerate(), |level| {
            Faults::of(level.checks(definitions))
        });
        faults
    }
}

impl Level {
    fn checks(&self, definitions: &Definitions) -> [Checked; 3] {
        [
            check_pattern(&self.pattern, definitions),
            check_normalised("place", self.place.0),
            check_size("clears", self.clears),
        ]
    }
}

impl EnemyKind {
    fn checks(&self, definitions: &Definitions) -> [Checked; 4] {
        [
            check::range("radius", self.radius, MIN_SIZE, MAX_SIZE),
            check_each(self.health, |health| check::positive("health", health)),
            check_size("burst", self.burst),
            check_each(&self.pattern, |name| check_pattern(name, definitions)),
        ]
    }
}

impl EnemyWave {
    fn checks(&self, kinds: &BTreeMap<String, Arc<EnemyKind>>) -> [Checked; 6] {
        [
            check_count("enemies", self.enemies.len(), 1..=100),
            check_each(&self.enemies, |name| {
                check::known("enemies", name, "enemy", kinds)
            }),
            check::range("every", self.every, 0.0, 60.0),
            check_count("path", self.path.len(), 1..=MAX_PATH_POINTS),
            check_each(&self.path, |point| check_normalised("path", point.0)),
            check_duration("seconds", self.seconds),
        ]
    }
}

impl Chains {
    fn checks(&self) -> [Checked; 5] {
        [
            check_duration("seconds", self.seconds),
            check::not_negative("damage_per_second", self.damage_per_second),
            check_duration("window", self.window),
            check::not_negative("gauge", self.gauge),
            check::positive("sends_every", self.sends_every),
        ]
    }
}

impl Crossings {
    fn checks(&self, definitions: &Definitions) -> [Checked; 6] {
        [
            check_duration("seconds", self.seconds),
            check_count("projectiles", self.projectiles.len(), 1..=100),
            check_each(&self.projectiles, |name| {
                check::known("projectiles", name, "projectile", &definitions.projectiles)
            }),
            check_normalised("heights", self.heights),
            check_each(self.speeds, |speed| check_size("speeds", speed)),
            check::range("spread", self.spread, 0.0, 360.0),
        ]
    }
}
