//! Changes to a projectile that take time.
//!
//! A change is flown as a turn rate or an acceleration, so the kernel does the work. One that is not steady is cut
//! into steady pieces at fixed times, so its path does not depend on the tick rate.

use serde::{Deserialize, Serialize};

use super::Ease;
use super::formation::{Bearing, Place};
use super::program::Alteration;
use super::runner::Runner;
use crate::math::{cos_sin, wrap_degrees};
use crate::projectile::Frame;
use crate::time::{Span, Time};
use crate::{Colour, Fault, Rotation, Vec3, Vector};

const PIECE: Time = Time(2 * Time::FRAME.0);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Tween {
    subject: Subject,
    span: Span,
    ease: Ease,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Subject {
    Speed([f32; 2]),
    Acceleration([f32; 2]),
    TurnRate([f32; 2]),
    /// By these degrees about an axis.
    Turn(f32, Vec3),
    Colour([Colour; 2]),
    /// By these degrees each way, with this period.
    Weave(f32, Time),
    Orbit,
}

impl Tween {
    fn share(&self, time: Time) -> f32 {
        self.ease.at(self.span.fraction(time) as f32)
    }

    fn between(&self, [from, to]: [f32; 2], time: Time) -> f32 {
        from + (to - from) * self.share(time)
    }

    /// The degrees by which it has turned the heading.
    fn turned(&self, time: Time) -> f32 {
        match self.subject {
            Subject::Turn(degrees, _) => degrees * self.share(time),
            // From the furthest swing, so that the path keeps to its line.
            Subject::Weave(degrees, period) => {
                let phase = (time - self.span.start).0.rem_euclid(period.0.max(1)) as f64
                    / period.0.max(1) as f64;
                degrees * cos_sin(360.0 * phase as f32).0
            }
            _ => 0.0,
        }
    }

    fn next_piece(&self, now: Time) -> Time {
        let piece = match self.subject {
            Subject::Speed(_) | Subject::Turn(..) if self.ease == Ease::Linear => {
                return self.span.end;
            }
            Subject::Orbit => return self.span.end,
            Subject::Weave(_, period) => Time(period.0 / 16).max(Time(PIECE.0 / 8)),
            _ => PIECE,
        };
        self.span
            .end
            .min(self.span.start + (now - self.span.start).next_multiple(piece))
    }
}

impl<const N: usize> Runner<'_, N> {
    pub(super) fn change(&mut self, change: &Alteration) -> Result<(), Fault> {
        let (now, over) = (
            self.actor.now,
            change.over.map(|over| self.duration(over)).transpose()?,
        );
        self.registers.clock += over.unwrap_or_default();
        let Some(slot) = self.actor.slot else {
            return Ok(());
        };
        if let Some(kind) = change.kind {
            self.world.transform(slot, kind);
        }
        if self.script.tweens.is_empty() {
            let steering = self.world.pool.steering(slot);
            self.script.core.resting_rates = [steering.turn_rate, steering.acceleration];
        }
        let [turn_rate, acceleration] = self.script.core.resting_rates;
        let colour = self.world.pool.extra(slot).colour.unwrap_or(
            self.catalog
                .kind(self.world.pool.group(slot).kind)
                .def
                .look
                .colour,
        );
        let weave = change.weave.map(|(degrees, period)| {
            Ok(Subject::Weave(
                wrap_degrees(self.value(degrees)? as f32),
                self.duration(period)?,
            ))
        });
        let subjects = [
            weave.transpose()?,
            self.optional(change.speed)?
                .map(|to| Subject::Speed([self.actor.motion.speed, to])),
            self.optional(change.acceleration)?
                .map(|to| Subject::Acceleration([acceleration, to])),
            self.turn_rate(change.turn_rate)?
                .map(|to| Subject::TurnRate([turn_rate, to])),
            self.colour(change.colour)?
                .map(|to| Subject::Colour([colour, to])),
            change
                .heading
                .as_ref()
                .map(|heading| self.turn_for(slot, heading))
                .transpose()?,
            change.orbit.map(|_| Subject::Orbit),
        ];

        for subject in subjects.into_iter().flatten() {
            let is_lasting = matches!(subject, Subject::Weave(..) | Subject::Orbit);
            let end = over.map_or(if is_lasting { Time::NEVER } else { now }, |over| {
                now + over
            });
            let tween = Tween {
                subject,
                span: Span { start: now, end },
                ease: change.ease,
            };
            let is_rival = |other: &Tween| {
                std::mem::discriminant(&other.subject) == std::mem::discriminant(&subject)
            };
            if let Some(rival) = self
                .script
                .tweens
                .iter()
                .position(is_rival)
                .map(|index| self.script.tweens.remove(index))
                && let Subject::Weave(..) = subject
            {
                self.turn(slot, -rival.turned(now), None);
            }
            match subject {
                Subject::Weave(0.0, _) => continue,
                Subject::Weave(degrees, _) => self.turn(slot, degrees, None),
                Subject::Turn(degrees, axis) if end == now => self.turn(slot, degrees, Some(axis)),
                _ => {}
            }
            self.script.tweens.push(tween);
        }
        if let Some(spin) = self.turn_rate(change.orbit)? {
            let (anchor, centre) = self.script.core.home;
            if spin == 0.0 || anchor.is_some_and(|anchor| !self.world.bodies.is_alive(anchor)) {
                self.world.set_free(slot);
            } else {
                self.world.attach(
                    slot,
                    Frame {
                        anchor,
                        centre,
                        spin,
                        ..Frame::default()
                    },
                );
            }
        }
        self.finish_tweens();
        Ok(())
    }

    fn turn_for(
        &mut self,
        slot: u32,
        orientation: &super::formation::Orientation,
    ) -> Result<Subject, Fault> {
        let (heading, axis) = (self.actor.motion.heading, self.axis(slot));
        let (place, angle, pitch) = self.bear(Place::START, orientation)?;
        if orientation.bearing == Bearing::Same && pitch == 0.0 {
            return Ok(Subject::Turn(angle, axis));
        }
        let goal = (place.in_world(heading) * Rotation::euler(angle, pitch, 0.0)).apply(Vector::X);
        let (normal, degrees) = (heading.cross(goal), heading.angle_between(goal));
        Ok(if N == 2 {
            Subject::Turn(degrees.copysign(normal[2]), axis)
        } else {
            Subject::Turn(degrees, normal.unit_or(axis))
        })
    }

    fn axis(&self, slot: u32) -> Vec3 {
        self.catalog
            .kind(self.world.pool.group(slot).kind)
            .turn_axis
    }

    fn turn(&mut self, slot: u32, degrees: f32, axis: Option<Vec3>) {
        let heading = self.actor.motion.heading;
        self.actor.motion.heading =
            Rotation::about_unit_axis(axis.unwrap_or(self.axis(slot)), degrees)
                .apply(heading)
                .unit_or(heading);
        self.world.place(slot, &self.actor.motion, self.actor.now);
    }

    /// Brings the projectile to where its tweens should have it, and drops those that are over.
    pub(super) fn finish_tweens(&mut self) {
        let Some(slot) = self.actor.slot.filter(|_| !self.script.tweens.is_empty()) else {
            return;
        };
        let now = self.actor.now;
        for index in 0..self.script.tweens.len() {
            let tween = self.script.tweens[index];
            let is_over = tween.span.end <= now;
            let value = |ends: [f32; 2]| {
                if is_over {
                    ends[1]
                } else {
                    tween.between(ends, now)
                }
            };
            match tween.subject {
                Subject::Speed(ends) => self.actor.motion.speed = value(ends),
                Subject::TurnRate(ends) => self.script.core.resting_rates[0] = value(ends),
                Subject::Acceleration(ends) => self.script.core.resting_rates[1] = value(ends),
                Subject::Colour([from, to]) => {
                    let channel = |channel: usize| {
                        (value([from.0[channel].into(), to.0[channel].into()]) + 0.5) as u8
                    };
                    self.world.pool.extra_mut(slot).colour =
                        Some(Colour(std::array::from_fn(channel)));
                }
                Subject::Weave(..) if is_over => self.turn(slot, -tween.turned(now), None),
                Subject::Orbit if is_over => self.world.set_free(slot),
                _ => {}
            }
        }
        self.world.place(slot, &self.actor.motion, now);
        self.script.tweens.retain(|tween| tween.span.end > now);
        if self.script.tweens.is_empty() {
            let [turn_rate, acceleration] = self.script.core.resting_rates;
            self.world.steer(slot, Some(turn_rate), Some(acceleration));
        }
    }

    /// Sets the rates for the stretch up to the next piece or to `wake`, and gives the end of that stretch.
    pub(super) fn drive_tweens(&mut self, wake: Time) -> Time {
        let Some(slot) = self.actor.slot.filter(|_| !self.script.tweens.is_empty()) else {
            return wake;
        };
        let now = self.actor.now;
        let next = self
            .script
            .tweens
            .iter()
            .map(|tween| tween.next_piece(now))
            .fold(wake, Time::min);
        let (seconds, middle) = (
            (next - now).seconds() as f32,
            Span {
                start: now,
                end: next,
            }
            .at(0.5),
        );
        let ([mut turn_rate, mut acceleration], mut axis) =
            (self.script.core.resting_rates, self.axis(slot));
        let (mut turning, mut gaining) = (0.0, None);
        for tween in &self.script.tweens {
            turning += (tween.turned(next) - tween.turned(now)) / seconds;
            match tween.subject {
                Subject::Speed(ends) => {
                    gaining = Some((tween.between(ends, next) - tween.between(ends, now)) / seconds)
                }
                Subject::TurnRate(ends) => turn_rate = tween.between(ends, middle),
                Subject::Acceleration(ends) => acceleration = tween.between(ends, middle),
                Subject::Turn(_, own) => axis = own,
                _ => {}
            }
        }
        let most = crate::limits::TURN_RATE as f32;
        self.world
            .steer(slot, None, Some(gaining.unwrap_or(acceleration)));
        let steering = crate::projectile::Steering {
            turn_rate: (turn_rate + turning).clamp(-most, most),
            axis,
            ..self.world.pool.steering(slot)
        };
        self.world.pool.set_steering(slot, &steering);
        next
    }

    /// Leaves the projectile flying steadily, as its script is being stopped.
    pub(super) fn stop_changes(&mut self) {
        let Some(slot) = self.actor.slot else { return };
        if !self.script.tweens.is_empty() || !self.script.ramps.is_empty() {
            let [turn_rate, acceleration] = self.script.core.resting_rates;
            self.world.steer(slot, Some(turn_rate), Some(acceleration));
        }
    }
}
