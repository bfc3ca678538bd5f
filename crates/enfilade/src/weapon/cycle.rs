//! A gun's states, and the waits between them. Every wait is a moment on the gun's clock, never a count of ticks.

use serde::{Deserialize, Serialize};

use super::{Bloom, WeaponDef};
use crate::UNLIMITED;
use crate::time::{Span, Time};

/// What a gun is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GunState {
    /// Nothing, though it may be reloading or overheated.
    #[default]
    Idle,
    /// Waiting before a shot.
    Charging,
    /// About to fire. This takes no time.
    WillFire,
    /// Cooling down after a shot, or firing a beam.
    Fired,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cycle {
    pub state: GunState,
    /// When the state began, and when it is due to end.
    pub span: Span,
    /// It may not begin a shot before this: it is overheated, or the host is holding it.
    pub blocked_until: Time,
    pub reload: Option<Span>,
    pub rounds: u32,
    pub reserve: u32,
    /// The shots still to come in this burst.
    pub burst_left: u32,
    /// The shots that it has fired.
    pub shots: u64,
    /// Its trigger is down and it has what it needs to fire, as decided at the start of the tick.
    pub is_willing: bool,
    /// Its trigger was down at the start of the tick, and not only tapped before it.
    pub is_held: bool,
    /// A press of its trigger has not yet fired anything.
    pub is_pressed: bool,
    /// The share of a full charge at which it was let go.
    pub charge: f32,
    /// The moment as of which the four below hold.
    pub gauged: Time,
    pub heat: f64,
    pub spin: f64,
    pub bloom: f32,
    pub recoil: f32,
    /// Its turret's angle and pitch.
    pub angles: [f32; 2],
}

impl Cycle {
    pub fn new(def: &WeaponDef, now: Time, angles: [f32; 2]) -> Self {
        let (rounds, reserve) = def.magazine.map_or((UNLIMITED, UNLIMITED), |magazine| {
            (magazine.size, magazine.reserve)
        });
        Self {
            rounds,
            reserve,
            angles,
            span: Span {
                start: now,
                end: now,
            },
            blocked_until: now,
            gauged: now,
            ..Self::default()
        }
    }

    /// The same, with each moment later by `by`.
    pub fn shifted(self, by: Time) -> Self {
        let later = |span: Span| Span {
            start: span.start + by,
            end: span.end + by,
        };
        let (span, reload) = (later(self.span), self.reload.map(later));
        Self {
            span,
            reload,
            blocked_until: self.blocked_until + by,
            gauged: self.gauged + by,
            ..self
        }
    }

    /// Whether one from outside the world can be trusted.
    pub fn is_sound(&self) -> bool {
        let numbers = [
            self.charge,
            self.heat as f32,
            self.spin as f32,
            self.bloom,
            self.recoil,
            self.angles[0],
            self.angles[1],
        ];
        numbers.iter().all(|number| number.abs() <= 1e6) && self.shots < 1 << 62
    }

    /// Brings heat, spin, bloom and recoil up to `now`.
    pub fn gauge(&mut self, def: &WeaponDef, now: Time) {
        let seconds = (now - std::mem::replace(&mut self.gauged, now))
            .seconds()
            .max(0.0);
        let recovered = |angle: f32, rule: Option<Bloom>| {
            rule.map_or(0.0, |rule| {
                (angle - rule.recovery * seconds as f32).max(0.0)
            })
        };
        (self.bloom, self.recoil) = (
            recovered(self.bloom, def.bloom),
            recovered(self.recoil, def.recoil),
        );
        self.heat = def
            .heat
            .map_or(0.0, |heat| (self.heat - heat.cooling * seconds).max(0.0));
        let spun = if self.is_willing { seconds } else { -seconds };
        self.spin = def.spin_up.map_or(0.0, |spin_up| {
            (self.spin + spun / spin_up.time).clamp(0.0, 1.0)
        });
    }

    /// While it is charging, the share of a full charge that it has by `now`.
    pub fn charge_at(&self, def: &WeaponDef, now: Time) -> f32 {
        ((now - self.span.start).seconds() / def.charge).min(1.0) as f32
    }

    /// A factor that is 1 with no charge and `full` with a full one, at the charge that it was let go with.
    #[inline]
    pub fn charged(&self, full: f32) -> f32 {
        1.0 + (full - 1.0) * self.charge
    }

    /// From when it could begin a shot, if nothing changes.
    pub fn ready_at(&self) -> Time {
        match self.reload {
            Some(reload) => reload.end.max(self.blocked_until),
            None if self.rounds == 0 => Time::NEVER,
            None => self.blocked_until,
        }
    }

    pub fn start_reload(&mut self, def: &WeaponDef, now: Time) {
        if let Some(magazine) = def
            .magazine
            .filter(|magazine| self.rounds < magazine.size && self.reserve > 0)
        {
            self.reload.get_or_insert(Span {
                start: now,
                end: now + Time::from_seconds(magazine.reload),
            });
        }
    }

    pub fn finish_reload(&mut self, def: &WeaponDef) {
        let taken = def.magazine.map_or(0, |magazine| {
            magazine.size.saturating_sub(self.rounds).min(self.reserve)
        });
        self.rounds += taken;
        self.reserve -= if self.reserve == UNLIMITED { 0 } else { taken };
        self.reload = None;
    }

    /// Adds heat, and says whether that overheats it.
    pub fn warm(&mut self, def: &WeaponDef, shots: f64, now: Time) -> bool {
        let Some(heat) = def.heat else { return false };
        self.heat += heat.per_shot * shots;
        let is_overheated = self.heat >= 1.0 - 1e-6;
        if is_overheated {
            self.blocked_until = self
                .blocked_until
                .max(now + Time::from_seconds((self.heat - heat.resume) / heat.cooling));
        }
        is_overheated
    }

    /// Pays for a shot, and gives the wait until the next.
    pub fn spend(&mut self, def: &WeaponDef, now: Time) -> Time {
        let grown = |angle: f32, rule: Option<Bloom>| {
            rule.map_or(0.0, |rule| (angle + rule.per_shot).min(rule.max))
        };
        (self.bloom, self.recoil) = (grown(self.bloom, def.bloom), grown(self.recoil, def.recoil));
        self.shots += 1;
        self.is_pressed = false;
        self.rounds = self.rounds.saturating_sub(def.magazine.is_some().into());
        let is_stopped = self.warm(def, 1.0, now) | (self.rounds == 0);
        self.burst_left = if is_stopped {
            0
        } else {
            self.burst_left.saturating_sub(1)
        };
        if self.rounds == 0 {
            self.start_reload(def, now);
        }
        match def.burst {
            Some(burst) if self.burst_left > 0 => Time::from_seconds(burst.interval),
            _ => self.cooldown(def),
        }
    }

    fn cooldown(&self, def: &WeaponDef) -> Time {
        Time::from_seconds(
            def.cooldown
                / def.spin_up.map_or(1.0, |spin_up| {
                    spin_up.start + (1.0 - spin_up.start) * self.spin
                }),
        )
    }

    /// Ends a burst early. The whole cooldown follows the last shot that it did fire.
    pub fn end_burst(&mut self, def: &WeaponDef) {
        if std::mem::take(&mut self.burst_left) > 0 && self.state == GunState::Fired {
            self.span.end = self.span.end.max(self.span.start + self.cooldown(def));
        }
    }
}
