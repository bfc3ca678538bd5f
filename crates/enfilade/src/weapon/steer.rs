//! Turns a gun toward what it wants to hit, and says from which moment it is on target.

use super::MountedGun;
use super::aim::MountPose;
use crate::defs::Turret;
use crate::math::Vector;
use crate::time::{Span, Time};

/// Where a gun wants to point.
#[derive(Clone, Copy)]
pub(super) struct Goal<const N: usize> {
    pub direction: Vector<N>,
    /// The turret angles of that direction, if they are known.
    pub angles: Option<[f32; 2]>,
    /// If it was on this same goal a tick ago, the seconds of a tick.
    pub followed_for: Option<f32>,
}

/// A turret's move through the rest of a tick. Its own angles are those that it has at the end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slew {
    from: [f32; 2],
    since: Time,
    /// From when the gun is on target, on its clock. It is never, if not within this tick.
    pub ends: Time,
}

impl<const N: usize> MountedGun<N> {
    /// Its turret's angles at a moment of this tick.
    pub(super) fn angles_at(&self, turret: &Turret, time: Time) -> [f32; 2] {
        let slew = &self.tick.slew;
        if time >= slew.ends {
            return self.cycle.angles;
        }
        let mut angles = slew.from;
        let seconds = (time - slew.since).seconds().max(0.0) as f32;
        turret.turn(&mut angles, self.cycle.angles, seconds);
        angles
    }

    /// Plans its move for what is left of the tick. With no goal it stays as it is.
    #[inline(always)]
    pub(super) fn steer(&mut self, mount: &MountPose<N>, goal: Option<Goal<N>>, time_left: Span) {
        self.is_aligned = goal.is_some();
        self.tick.slew = Slew {
            from: self.cycle.angles,
            since: time_left.start,
            ends: goal.map_or(Time::NEVER, |_| time_left.start),
        };
        self.aim = goal.map_or(self.aim, |goal| goal.direction);
        let Some(turret) = &self.spec.turret else {
            return;
        };
        if let Some(goal) = goal {
            let wanted = goal
                .angles
                .unwrap_or_else(|| mount.angles_of(goal.direction));
            // A turret that follows its goal has been turning with it all through the last tick.
            let has_kept_up = goal
                .followed_for
                .is_some_and(|seconds| turret.turn(&mut self.cycle.angles, wanted, seconds));
            if !has_kept_up {
                let slew = &mut self.tick.slew;
                self.cycle.angles = slew.from;
                let seconds = time_left.length().seconds() as f32;
                self.is_aligned = turret.turn(&mut self.cycle.angles, wanted, seconds);
                slew.ends = if self.is_aligned {
                    let needed = Time::from_seconds(turret.seconds_to_turn(slew.from, wanted));
                    time_left.end.min(time_left.start + needed)
                } else {
                    Time::NEVER
                };
            }
        }
        if !self.is_aligned || turret.is_limited() {
            self.aim = mount.direction_of(self.cycle.angles);
        }
    }
}
