//! Changes to a projectile that take time.
//!
//! A change is flown as a turn rate or an acceleration, so the kernel does the work. One that is
//! not steady is cut into steady pieces at fixed times, so its path does not depend on the tick
//! rate.

use std::mem::discriminant;

use serde::Serialize;

use super::ScriptHost;
use super::fire::Aimed;
use super::fire_point::FirePoint;
use super::formulas::clamp_turn_rate;
use super::interpreter::Interpreter;
use super::runner::Runner;
use crate::colour::Colour;
use crate::defs::Ease;
use crate::defs::pattern::program::{BaseDirection, ChangeStep, Orientation};
use crate::event::Fault;
use crate::flight::{FlightMode, Steering};
use crate::math::{Rotation, Vec3, Vector, cos_sin, wrap_degrees};
use crate::tick::Edit;
use crate::time::{Span, Time};

/// The length of each steady piece.
const PIECE: Time = Time(2 * Time::FRAME.0);
const PIECES_PER_WEAVE: i64 = 16;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Tween {
    pub tweened: Tweened,
    pub span: Span,
    pub ease: Ease,
}

/// What a tween changes. A pair is its first value and its last.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Tweened {
    Speed([f32; 2]),
    Acceleration([f32; 2]),
    TurnRate([f32; 2]),
    Turn {
        degrees: f32,
        axis: Vec3,
    },
    Colour([Colour; 2]),
    /// By these degrees to each side.
    Weave {
        degrees: f32,
        period: Time,
    },
    Orbit,
}

impl Tween {
    fn progress(&self, time: Time) -> f32 {
        self.ease.at(self.span.fraction(time) as f32)
    }

    fn value_at(&self, [first, last]: [f32; 2], time: Time) -> f32 {
        first + (last - first) * self.progress(time)
    }

    /// The degrees by which it has turned the heading.
    fn turned_at(&self, time: Time) -> f32 {
        match self.tweened {
            Tweened::Turn { degrees, .. } => degrees * self.progress(time),
            // It starts from the furthest swing, so that the path keeps to its line.
            Tweened::Weave { degrees, period } => {
                let period = period.0.max(1);
                let phase = (time - self.span.start).0.rem_euclid(period) as f64 / period as f64;
                let (cos, _) = cos_sin(360.0 * phase as f32);
                degrees * cos
            }
            _ => 0.0,
        }
    }

    fn end_of_piece(&self, now: Time) -> Time {
        let piece = match self.tweened {
            Tweened::Speed(_) | Tweened::Turn { .. } if self.ease == Ease::Linear => {
                return self.span.end;
            }
            Tweened::Orbit => return self.span.end,
            Tweened::Weave { period, .. } => {
                Time(period.0 / PIECES_PER_WEAVE).max(Time(PIECE.0 / 8))
            }
            _ => PIECE,
        };
        self.span
            .end
            .min(self.span.start + (now - self.span.start).next_multiple(piece))
    }
}

impl<H: ScriptHost<N>, const N: usize> Interpreter<'_, '_, H, N> {
    /// Runs a step that changes the projectile. An emitter only waits for as long as that takes.
    pub fn start_change(&mut self, change: &ChangeStep) -> Result<(), Fault> {
        let duration = self.optional_duration(change.over)?;
        self.thread.registers.clock += duration.unwrap_or_default();
        let Some(slot) = self.runner.actor.slot else {
            return Ok(());
        };
        if let Some(kind) = change.kind {
            self.runner.host.edit(slot, Edit::Kind(kind));
        }
        for tweened in self.evaluate_change(slot, change)?.into_iter().flatten() {
            self.runner.add_tween(slot, tweened, duration, change.ease);
        }
        if let Some(spin) = self.optional_turn_rate(change.orbit)? {
            let runner = &mut *self.runner;
            let home = runner.state.home;
            let is_home_gone = home
                .anchor
                .is_some_and(|anchor| !runner.host.queries().bodies.is_alive(anchor));
            let edit = if spin == 0.0 || is_home_gone {
                Edit::Release
            } else {
                Edit::Orbit { home, spin }
            };
            runner.host.edit(slot, edit);
        }
        self.runner.update_tweens();
        Ok(())
    }

    /// Formulas draw random numbers, so their order counts.
    fn evaluate_change(
        &mut self,
        slot: u32,
        change: &ChangeStep,
    ) -> Result<[Option<Tweened>; 7], Fault> {
        let runner = &mut *self.runner;
        let flight = runner.host.flight(slot);
        if runner.tweens.is_empty() {
            runner.state.base_turn_rate = flight.steering.turn_rate;
            runner.state.base_acceleration = flight.steering.acceleration;
        }
        let speed = runner.actor.motion.speed;
        let turn_rate = runner.state.base_turn_rate;
        let acceleration = runner.state.base_acceleration;
        let colour = flight.colour;

        let weave = match change.weave {
            Some((degrees, period)) => Some(Tweened::Weave {
                degrees: wrap_degrees(self.value(degrees)? as f32),
                period: self.duration(period)?,
            }),
            None => None,
        };
        Ok([
            weave,
            self.optional(change.speed)?
                .map(|last| Tweened::Speed([speed, last])),
            self.optional(change.acceleration)?
                .map(|last| Tweened::Acceleration([acceleration, last])),
            self.optional_turn_rate(change.turn_rate)?
                .map(|last| Tweened::TurnRate([turn_rate, last])),
            self.optional_colour(change.colour)?
                .map(|last| Tweened::Colour([colour, last])),
            change
                .heading
                .as_ref()
                .map(|heading| self.evaluate_turn(slot, heading))
                .transpose()?,
            change.orbit.map(|_| Tweened::Orbit),
        ])
    }

    fn evaluate_turn(&mut self, slot: u32, orientation: &Orientation) -> Result<Tweened, Fault> {
        let heading = self.runner.actor.motion.heading;
        let axis = self.runner.turn_axis(slot);
        let Aimed {
            point,
            angle,
            pitch,
        } = self.aim(FirePoint::AHEAD, orientation)?;
        // A plain turn goes as far as it says. A turn to a direction goes the short way.
        if orientation.base == BaseDirection::Unchanged && pitch == 0.0 {
            return Ok(Tweened::Turn {
                degrees: angle,
                axis,
            });
        }
        let goal =
            (point.world_rotation(heading) * Rotation::euler(angle, pitch, 0.0)).apply(Vector::X);
        let normal = heading.cross(goal);
        let degrees = heading.angle_between(goal);
        Ok(if N == 2 {
            Tweened::Turn {
                degrees: degrees.copysign(normal[2]),
                axis,
            }
        } else {
            Tweened::Turn {
                degrees,
                axis: normal.unit_or(axis),
            }
        })
    }
}

impl<H: ScriptHost<N>, const N: usize> Runner<'_, H, N> {
    fn turn_axis(&self, slot: u32) -> Vec3 {
        self.cx.catalog.kind(self.host.flight(slot).kind).turn_axis
    }

    /// Starts a tween, in place of any other of the same thing.
    fn add_tween(&mut self, slot: u32, tweened: Tweened, duration: Option<Time>, ease: Ease) {
        let now = self.actor.now;
        let end = match (duration, tweened) {
            (Some(duration), _) => now + duration,
            (None, Tweened::Weave { .. } | Tweened::Orbit) => Time::NEVER,
            (None, _) => now,
        };
        let is_rival = |old: &Tween| discriminant(&old.tweened) == discriminant(&tweened);
        if let Some(index) = self.tweens.iter().position(is_rival) {
            let rival = self.tweens.remove(index);
            if let Tweened::Weave { .. } = rival.tweened {
                self.turn(slot, -rival.turned_at(now), self.turn_axis(slot));
            }
        }
        match tweened {
            Tweened::Weave { degrees: 0.0, .. } => return,
            Tweened::Weave { degrees, .. } => self.turn(slot, degrees, self.turn_axis(slot)),
            Tweened::Turn { degrees, axis } if end == now => self.turn(slot, degrees, axis),
            _ => {}
        }
        self.tweens.push(Tween {
            tweened,
            span: Span { start: now, end },
            ease,
        });
    }

    /// Turns the projectile at once.
    fn turn(&mut self, slot: u32, degrees: f32, axis: Vec3) {
        let heading = self.actor.motion.heading;
        self.actor.motion.heading = Rotation::about_unit_axis(axis, degrees)
            .apply(heading)
            .unit_or(heading);
        self.host
            .edit(slot, Edit::Motion(self.actor.motion, self.actor.now));
    }

    /// Brings the projectile to where its tweens should have it, and drops those that are over.
    pub fn update_tweens(&mut self) {
        let Some(slot) = self.actor.slot.filter(|_| !self.tweens.is_empty()) else {
            return;
        };
        let now = self.actor.now;
        for index in 0..self.tweens.len() {
            let tween = self.tweens[index];
            let is_over = tween.span.end <= now;
            let value = |ends: [f32; 2]| {
                if is_over {
                    ends[1]
                } else {
                    tween.value_at(ends, now)
                }
            };
            match tween.tweened {
                Tweened::Speed(ends) => self.actor.motion.speed = value(ends),
                Tweened::TurnRate(ends) => self.state.base_turn_rate = value(ends),
                Tweened::Acceleration(ends) => self.state.base_acceleration = value(ends),
                Tweened::Colour([first, last]) => {
                    let channel =
                        |i: usize| (value([first.0[i].into(), last.0[i].into()]) + 0.5) as u8;
                    self.host
                        .edit(slot, Edit::Colour(Colour(std::array::from_fn(channel))));
                }
                Tweened::Weave { .. } if is_over => {
                    self.turn(slot, -tween.turned_at(now), self.turn_axis(slot))
                }
                Tweened::Orbit if is_over => self.host.edit(slot, Edit::Release),
                _ => {}
            }
        }
        self.host.edit(slot, Edit::Motion(self.actor.motion, now));
        self.tweens.retain(|tween| tween.span.end > now);
        if self.tweens.is_empty() {
            self.restore_rates(slot);
        }
    }

    /// Sets the rates for the next steady piece. `due` is when a thread next runs, and this gives
    /// when the script must.
    pub fn drive_tweens(&mut self, due: Time) -> Time {
        let Some(slot) = self.actor.slot.filter(|_| !self.tweens.is_empty()) else {
            return due;
        };
        let now = self.actor.now;
        let end = self
            .tweens
            .iter()
            .map(|tween| tween.end_of_piece(now))
            .fold(due, Time::min);
        let seconds = (end - now).seconds() as f32;
        let middle = || Span { start: now, end }.at(0.5);

        let mut turn_rate = self.state.base_turn_rate;
        let mut acceleration = self.state.base_acceleration;
        let flight = self.host.flight(slot);
        let mut axis = self.cx.catalog.kind(flight.kind).turn_axis;
        let mut added_turn_rate = 0.0;
        // A tween of speed overrides any acceleration.
        let mut forced_acceleration = None;
        for tween in self.tweens.iter() {
            added_turn_rate += (tween.turned_at(end) - tween.turned_at(now)) / seconds;
            match tween.tweened {
                Tweened::Speed(ends) => {
                    let gain = tween.value_at(ends, end) - tween.value_at(ends, now);
                    forced_acceleration = Some(gain / seconds);
                }
                Tweened::TurnRate(ends) => turn_rate = tween.value_at(ends, middle()),
                Tweened::Acceleration(ends) => acceleration = tween.value_at(ends, middle()),
                Tweened::Turn { axis: own, .. } => axis = own,
                _ => {}
            }
        }

        if flight.mode == FlightMode::Coasting {
            self.host.edit(slot, Edit::Mode(FlightMode::Steered));
        }
        let steering = Steering {
            turn_rate: clamp_turn_rate(turn_rate + added_turn_rate),
            axis,
            acceleration: forced_acceleration.unwrap_or(acceleration),
            ..flight.steering
        };
        self.host.edit(slot, Edit::Steering(steering));
        end
    }

    /// Leaves the projectile flying steadily, as its script is being stopped.
    pub fn stop_changes(&mut self) {
        if let Some(slot) = self.actor.slot
            && (!self.tweens.is_empty() || !self.ramps.is_empty())
        {
            self.restore_rates(slot);
        }
    }

    fn restore_rates(&mut self, slot: u32) {
        let turn_rate = Some(self.state.base_turn_rate);
        let acceleration = Some(self.state.base_acceleration);
        self.host.edit(
            slot,
            Edit::Rates {
                turn_rate,
                acceleration,
            },
        );
    }
}
