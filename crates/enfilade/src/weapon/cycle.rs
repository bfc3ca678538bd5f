//! A gun's firing cycle: its waits, ammunition and heat.
//!
//! Every wait is a moment on the gun's clock, and never a count of ticks.

use serde::{Deserialize, Serialize};

use crate::defs::{Bloom, GunState, WeaponDef};
use crate::spelling::UNLIMITED;
use crate::time::{Span, Time};

/// One gun's waits, ammunition, heat, turret angles and position in its run of random spreads.
///
/// It belongs to no world. See [`World::save_gun`](crate::World::save_gun).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GunSnapshot(pub(crate) Cycle);

/// Games send this to each other inside a [`GunSnapshot`], so its serialised names are fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cycle {
    pub state: GunState,
    /// When the state began, and when it is due to end.
    pub span: Span,
    /// It may not fire before this, as it is overheated or the host is holding it.
    pub blocked_until: Time,
    pub reload: Option<Span>,
    pub rounds: u32,
    pub reserve: u32,
    /// The shots still to come in this burst.
    pub burst_left: u32,
    /// The shots that it has ever fired.
    pub shots: u64,
    /// Its trigger is down and it has what it needs to fire, as it last decided.
    #[serde(rename = "is_willing")]
    pub wants_to_fire: bool,
    /// Its trigger was down at the start of the tick, and not only tapped before it.
    pub is_held: bool,
    /// A press of its trigger has not yet fired anything.
    pub is_pressed: bool,
    /// The fraction of a full charge at which it was let go.
    pub charge: f32,
    /// The moment as of which the next four hold.
    #[serde(rename = "gauged")]
    pub updated_at: Time,
    pub heat: f64,
    pub spin: f64,
    pub bloom: f32,
    pub recoil: f32,
    /// Its turret's angle and pitch.
    pub angles: [f32; 2],
}

impl Cycle {
    pub(super) fn new(def: &WeaponDef, now: Time, angles: [f32; 2]) -> Self {
        let mut cycle = Self {
            span: Span {
                start: now,
                end: now,
            },
            blocked_until: now,
            updated_at: now,
            angles,
            ..Self::default()
        };
        cycle.fill(def);
        cycle
    }

    /// Gives it the ammunition of a new gun.
    fn fill(&mut self, def: &WeaponDef) {
        self.rounds = def.magazine.map_or(UNLIMITED, |magazine| magazine.size);
        self.reserve = def.magazine.map_or(UNLIMITED, |magazine| magazine.reserve);
    }

    /// The same, with each moment later by `by`.
    pub(super) fn shifted(self, by: Time) -> Self {
        let later = |span: Span| Span {
            start: span.start + by,
            end: span.end + by,
        };
        Self {
            span: later(self.span),
            reload: self.reload.map(later),
            blocked_until: self.blocked_until + by,
            updated_at: self.updated_at + by,
            ..self
        }
    }

    /// Whether one from outside the world can be trusted.
    pub fn validate(&self) -> bool {
        let [angle, pitch] = self.angles;
        let gauges = [
            self.charge,
            self.heat as f32,
            self.spin as f32,
            self.bloom,
            self.recoil,
        ];
        let is_in_range = |number: &f32| number.abs() <= 1e6;
        gauges.iter().chain(&[angle, pitch]).all(is_in_range) && self.shots < 1 << 62
    }

    /// Brings heat, spin, bloom and recoil up to `now`.
    pub(super) fn update(&mut self, def: &WeaponDef, now: Time) {
        let seconds = (now - self.updated_at).seconds().max(0.0);
        self.updated_at = now;
        let recovered = |angle: f32, rule: Option<Bloom>| {
            rule.map_or(0.0, |rule| {
                (angle - rule.recovery * seconds as f32).max(0.0)
            })
        };
        self.bloom = recovered(self.bloom, def.bloom);
        self.recoil = recovered(self.recoil, def.recoil);
        self.heat = def
            .heat
            .map_or(0.0, |heat| (self.heat - heat.cooling * seconds).max(0.0));
        let spun = if self.wants_to_fire {
            seconds
        } else {
            -seconds
        };
        self.spin = def.spin_up.map_or(0.0, |spin_up| {
            (self.spin + spun / spin_up.time).clamp(0.0, 1.0)
        });
    }

    /// Takes on another weapon. Rounds that do not fit its magazine go to the reserve. While it has
    /// no magazine, the rounds and the reserve are put aside in `kept`.
    pub(super) fn change_weapon(
        &mut self,
        old: &WeaponDef,
        new: &WeaponDef,
        kept: &mut Option<[u32; 2]>,
        now: Time,
    ) {
        self.update(old, now);
        if old.magazine.is_some() {
            *kept = Some([self.rounds, self.reserve]);
        }
        let (Some(magazine), Some(ammunition)) = (new.magazine, *kept) else {
            return self.fill(new);
        };
        *kept = None;
        [self.rounds, self.reserve] = ammunition;
        let spare = self.rounds.saturating_sub(magazine.size);
        self.rounds -= spare;
        if self.reserve != UNLIMITED {
            self.reserve = self.reserve.saturating_add(spare).min(UNLIMITED - 1);
        }
    }

    /// Carries a charge or a burst over to another weapon, and says whether that can have it.
    pub(super) fn carry_over(&mut self, old: &WeaponDef, new: &WeaponDef) -> bool {
        if self.rounds == 0 || old.beam.is_some() != new.beam.is_some() {
            return false;
        }
        if self.state == GunState::Charging {
            if new.charge == 0.0 || old.hold.is_some() != new.hold.is_some() {
                return false;
            }
            // One that waits for its trigger to be let go has no end.
            if self.span.end < Time::NEVER {
                self.span.end = self.span.start + Time::from_seconds(new.charge);
            }
        }
        if self.burst_left > 0 {
            let count = |def: &WeaponDef| def.burst.map_or(1, |burst| burst.count);
            let fired = count(old).saturating_sub(self.burst_left);
            if count(new) <= fired {
                return false;
            }
            self.burst_left = count(new) - fired;
        }
        true
    }

    /// While it is charging, the fraction of a full charge that it has by `now`.
    pub(super) fn charge_at(&self, def: &WeaponDef, now: Time) -> f32 {
        ((now - self.span.start).seconds() / def.charge).min(1.0) as f32
    }

    /// What the charge that it was let go with multiplies speed by.
    #[inline]
    pub(super) fn speed_scale(&self, def: &WeaponDef) -> f32 {
        def.hold
            .map_or(1.0, |hold| self.scale_by_charge(hold.speed))
    }

    /// What the charge that it was let go with multiplies damage by.
    pub(super) fn damage_scale(&self, def: &WeaponDef) -> f32 {
        def.hold
            .map_or(1.0, |hold| self.scale_by_charge(hold.damage))
    }

    #[inline]
    fn scale_by_charge(&self, at_full_charge: f32) -> f32 {
        1.0 + (at_full_charge - 1.0) * self.charge
    }

    /// From when it could begin a shot, if nothing changes.
    #[inline]
    pub(super) fn ready_at(&self) -> Time {
        match self.reload {
            Some(reload) => reload.end.max(self.blocked_until),
            None if self.rounds == 0 => Time::NEVER,
            None => self.blocked_until,
        }
    }

    /// Starts a reload and says so, unless one is under way or there is nothing to load.
    pub(super) fn start_reload(&mut self, def: &WeaponDef, now: Time) -> bool {
        let Some(magazine) = def.magazine else {
            return false;
        };
        let can_start = self.reload.is_none() && self.rounds < magazine.size && self.reserve > 0;
        if can_start {
            self.reload = Some(Span {
                start: now,
                end: now + Time::from_seconds(magazine.reload),
            });
        }
        can_start
    }

    pub(super) fn finish_reload(&mut self, def: &WeaponDef) {
        let room = def
            .magazine
            .map_or(0, |magazine| magazine.size.saturating_sub(self.rounds));
        let loaded = room.min(self.reserve);
        self.rounds += loaded;
        if self.reserve != UNLIMITED {
            self.reserve -= loaded;
        }
        self.reload = None;
    }

    /// Adds the heat of so many shots, and says whether that overheats it.
    pub(super) fn add_heat(&mut self, def: &WeaponDef, shots: f64, now: Time) -> bool {
        let Some(heat) = def.heat else {
            return false;
        };
        self.heat += heat.per_shot * shots;
        // Ten shots of 0.1 must overheat it, though their sum is rounded.
        let is_overheated = self.heat >= 1.0 - 1e-6;
        if is_overheated {
            let cooling_time = Time::from_seconds((self.heat - heat.resume) / heat.cooling);
            self.blocked_until = self.blocked_until.max(now + cooling_time);
        }
        is_overheated
    }

    /// Pays for a shot whose heat has been added, and gives the wait until the next.
    pub(super) fn pay_for_shot(&mut self, def: &WeaponDef, is_overheated: bool, now: Time) -> Time {
        let grown = |angle: f32, rule: Option<Bloom>| {
            rule.map_or(0.0, |rule| (angle + rule.per_shot).min(rule.max))
        };
        self.bloom = grown(self.bloom, def.bloom);
        self.recoil = grown(self.recoil, def.recoil);
        self.shots += 1;
        self.is_pressed = false;
        self.burst_left = self.burst_left.saturating_sub(1);
        if def.magazine.is_some() {
            self.rounds = self.rounds.saturating_sub(1);
        }
        if is_overheated {
            self.burst_left = 0;
        }
        if self.rounds == 0 {
            self.burst_left = 0;
            self.start_reload(def, now);
        }
        match def.burst {
            Some(burst) if self.burst_left > 0 => Time::from_seconds(burst.interval),
            _ => self.cooldown(def),
        }
    }

    fn cooldown(&self, def: &WeaponDef) -> Time {
        let rate = def.spin_up.map_or(1.0, |spin_up| {
            spin_up.start + (1.0 - spin_up.start) * self.spin
        });
        Time::from_seconds(def.cooldown / rate)
    }

    /// Ends a burst early. The whole cooldown follows the last shot that it did fire.
    pub(super) fn end_burst(&mut self, def: &WeaponDef) {
        if self.burst_left > 0 && self.state == GunState::Fired {
            self.span.end = self.span.end.max(self.span.start + self.cooldown(def));
        }
        self.burst_left = 0;
    }
}
