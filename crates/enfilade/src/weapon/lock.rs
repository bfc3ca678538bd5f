//! Guns that are locked on, and need not think again until something changes.
//!
//! In most ticks a tower only follows its target. So after it has decided, it notes the conditions
//! under which it would decide the same again. While those hold, a tick only solves its aim and
//! turns its turret. A lock is a cache: it gives the same bits as deciding does.

use super::aim::MountPose;
use super::fire::{Trigger, Turn};
use super::forecast::Forecast;
use super::line_of_fire::Choice;
use super::{Claims, MountedGun};
use crate::collision::{Bodies, Queries};
use crate::defs::{GunState, Strategy, Turret};
use crate::flight::StraightShot;
use crate::handle::{BodyHandle, GunHandle, Handle};
use crate::limits;
use crate::math::{Rotation, Vector};
use crate::store::reusing_clone;
use crate::tag::Tag;
use crate::targeting::{ClearZone, Tracks};
use crate::time::Time;

/// A lock's range is shorter by this factor, which outweighs the rounding of any distance.
const RANGE_MARGIN: f32 = 0.999;

/// The locks of all the guns. Whatever changes a gun must [`release`](Self::release) its lock.
#[derive(Default)]
pub(super) struct Locks<const N: usize> {
    /// By the gun's slot.
    locks: Vec<Option<Lock<N>>>,
    setting: Setting,
}
reusing_clone!([const N: usize] Locks<N> { locks, setting });

/// What every lock takes to stay the same.
#[derive(Clone, Copy, Default, PartialEq)]
struct Setting {
    walls_digest: u64,
    has_other_obstacles: bool,
    is_at_full_speed: [bool; limits::CLOCKS as usize],
}

impl<const N: usize> Locks<N> {
    /// Releases every lock if the setting has changed.
    pub fn begin_tick(&mut self, slot_count: usize, queries: &Queries<'_, N>) {
        let setting = Setting {
            walls_digest: queries.walls.digest(),
            has_other_obstacles: queries.has_obstacles_besides_walls(),
            is_at_full_speed: queries.cx.timing.clocks.map(|clock| clock.scale == 1.0),
        };
        // A lock cannot tell that its target is dying.
        let may_hold = setting == self.setting && !queries.bodies.has_dying();
        if !may_hold || !queries.cx.options.uses_caches {
            self.locks.clear();
        }
        self.setting = setting;
        self.locks.resize(slot_count, None);
    }

    #[inline(always)]
    pub fn get(&self, gun: GunHandle) -> Option<&Lock<N>> {
        self.locks.get(gun.slot())?.as_ref()
    }

    /// For a gun that was there when the tick began.
    #[inline(always)]
    pub fn insert(&mut self, gun: GunHandle, lock: Lock<N>) {
        self.locks[gun.slot()] = Some(lock);
    }

    #[inline(always)]
    pub fn release(&mut self, gun: GunHandle) {
        if let Some(lock) = self.locks.get_mut(gun.slot()) {
            *lock = None;
        }
    }
}

/// An automatic gun on a mount that stands still, whose aim is on its target.
#[derive(Clone, Copy)]
pub(super) struct Lock<const N: usize> {
    target: Revised,
    carrier: Option<Revised>,
    pivot: Vector<N>,
    rotation: Rotation<N>,
    /// That rotation is not the identity.
    pub is_turned: bool,
    team: Option<Tag>,
    pub shot: StraightShot<N>,
    /// The bounding radius that the shot's lifetime allows for.
    target_radius: f32,
    /// The target is in range while its centre is this near.
    range: f32,
    /// Where a shot can meet the target with nothing in the way.
    clear_zone: ClearZone<N>,
    /// Its turret's rates of turn and of pitch.
    turn_rates: Option<[f32; 2]>,
    avoids_overkill: bool,
    /// When it next has something to do, in the world's time.
    until: Time,
}

/// A body, at one of its [revisions](Bodies::revision).
#[derive(Clone, Copy)]
struct Revised {
    body: BodyHandle,
    revision: u32,
}

impl Revised {
    fn of<const N: usize>(body: BodyHandle, bodies: &Bodies<N>) -> Self {
        let revision = bodies.revision(body);
        Self { body, revision }
    }

    #[inline(always)]
    fn is_current<const N: usize>(self, bodies: &Bodies<N>) -> bool {
        bodies.revision(self.body) == self.revision
    }
}

impl<const N: usize> Lock<N> {
    #[inline(always)]
    pub fn target(&self) -> BodyHandle {
        self.target.body
    }

    #[inline(always)]
    pub fn mount(&self) -> MountPose<N> {
        MountPose {
            pivot: self.pivot,
            rotation: self.rotation,
            velocity: Vector::ZERO,
            team: self.team,
        }
    }

    /// From the pivot to the target as the tick starts. `None` if the lock is broken.
    #[inline(always)]
    pub fn offset(&self, queries: &Queries<'_, N>, tracks: &Tracks<N>) -> Option<Vector<N>> {
        let bodies = queries.bodies;
        let target = self.target();
        let motion = bodies.motion(target);
        let offset = bodies.position(target, 0.0) - self.pivot;
        let is_carrier_still =
            |carrier: Revised| carrier.is_current(bodies) && is_still(carrier.body, bodies);
        let holds = queries.cx.timing.tick.end <= self.until
            && self.carrier.is_none_or(is_carrier_still)
            && self.target.is_current(bodies)
            && motion.is_hittable
            && motion.bounding_radius == self.target_radius
            && !tracks.may_curve(target)
            && offset.length_squared() < self.range * self.range;
        holds.then_some(offset)
    }

    /// Follows the target through a tick. It changes nothing, and says so, if the gun must decide.
    #[inline(always)]
    pub fn follow(
        &self,
        gun: &mut MountedGun<N>,
        forecast: &Forecast<N>,
        tick_seconds: f32,
        claims: &Claims,
    ) -> bool {
        if !self.clear_zone.contains(forecast.solution.point)
            || (self.avoids_overkill && claims.is_doomed(self.target()))
        {
            return false;
        }
        if let Some([turn_rate, pitch_rate]) = self.turn_rates {
            let turret = Turret {
                pitch_rate: Some(pitch_rate),
                ..Turret::new(turn_rate)
            };
            let mut angles = gun.cycle.angles;
            if !turret.turn(&mut angles, forecast.angles, tick_seconds) {
                return false;
            }
            gun.cycle.angles = angles;
        }
        gun.aim = forecast.solution.direction;
        true
    }
}

#[inline(always)]
fn is_still<const N: usize>(body: BodyHandle, bodies: &Bodies<N>) -> bool {
    let motion = bodies.motion(body);
    motion.is_alive && !motion.is_turning && motion.from == motion.to
}

impl<const N: usize> Turn<'_, '_, '_, N> {
    /// The lock of a gun that has just decided to keep the target of its forecast.
    #[inline(always)]
    pub fn lock(
        &self,
        mount: &MountPose<N>,
        choice: &Choice<N>,
        trigger: Trigger,
    ) -> Option<Lock<N>> {
        let gun = &*self.gun;
        let def = &self.weapon.def;
        let queries = &self.context.queries;
        let bodies = queries.bodies;
        let timing = queries.cx.timing;
        let has_steady_trigger =
            !trigger.was_pressed && (gun.trigger.is_some() || gun.spec.trigger.is_none());
        let is_settled = gun.tick.slew.ends <= self.now
            && !gun.tick.has_turn
            && gun.cycle.state != GunState::Charging
            && gun.spec.carrier.is_none_or(|it| is_still(it, bodies))
            && timing.clock(gun.spec.clock).scale == 1.0
            && has_steady_trigger;
        // Any other test of a target would have to be made again in each tick.
        let has_only_a_range = def.target_cone >= 180.0
            && def.min_range == 0.0
            && !matches!(def.strategy, Strategy::Custom(_))
            && !gun.spec.turret.is_some_and(|turret| turret.is_limited());
        if !(is_settled && has_only_a_range && choice.offset == Vector::ZERO) {
            return None;
        }

        let aimer = self.aimer(mount);
        let clear_zone = aimer.clear_zone(&gun.sight)?;
        if !clear_zone.contains(choice.solution.point) {
            return None;
        }
        let body = bodies.find(choice.target)?;
        let shape = body.shape.filter(|_| body.proxy_of.is_none())?;
        let target_radius = bodies.motion(choice.target).bounding_radius;
        let rates = |turret: Turret| [turret.turn_rate, turret.pitch_rate()];
        Some(Lock {
            target: Revised::of(choice.target, bodies),
            carrier: gun.spec.carrier.map(|it| Revised::of(it, bodies)),
            pivot: mount.pivot,
            rotation: mount.rotation,
            is_turned: mount.rotation != Rotation::IDENTITY,
            team: mount.team,
            shot: aimer.shot(self.weapon.straight_lifetime?, target_radius),
            target_radius,
            range: RANGE_MARGIN * (self.weapon.range + shape.radius),
            clear_zone,
            turn_rates: gun.spec.turret.map(rates),
            avoids_overkill: def.avoid_overkill,
            until: timing.tick.start + (self.next_moment() - self.now),
        })
    }
}
