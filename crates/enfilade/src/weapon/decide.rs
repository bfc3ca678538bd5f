//! What each gun decides at the start of a tick: its target, its aim, and whether it wants to fire.

use std::cell::Cell;

use super::tracker::{Search, Sight};
use super::turret::{angles_of, direction_of};
use super::{AimMode, Ballistics, GunState, Mounted, Pointing, Ranked, Solution, TowerState, Weapon};
use crate::handle::Handle;
use crate::math::{atan2, mix};
use crate::projectile::{Group, Mode};
use crate::time::Time;
use crate::{BodyHandle, EventKind, GunHandle, Rotation, Tag, Vector, World};

/// A gun's mount at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Stance<const N: usize> {
    pub pivot: Vector<N>,
    /// Takes +x to the mount's direction.
    pub rotation: Rotation<N>,
    /// The carrier's.
    pub velocity: Vector<N>,
    pub team: Option<Tag>,
}

impl<const N: usize> World<N> {
    /// Gives `None` once its carrier is gone.
    pub(crate) fn stance(&self, gun: &Mounted<N>) -> Option<Stance<N>> {
        let mount = if gun.direction == Vector::X { Rotation::IDENTITY } else { Rotation::facing(gun.direction) };
        let Some(carrier) = gun.spec.carrier else {
            return Some(Stance {
                pivot: gun.position,
                rotation: mount,
                velocity: Vector::ZERO,
                team: gun.spec.team,
            });
        };
        let body = self.bodies.slots.find(carrier).filter(|_| self.bodies.is_alive(carrier))?;
        let (position, rotation) = self.bodies.pose(carrier, self.timing.share());
        let (pivot, velocity) = (position + rotation.apply(gun.position), self.velocity_of(carrier));
        let rotation = if rotation == Rotation::IDENTITY { mount } else { rotation * mount };
        Some(Stance { pivot, rotation, velocity, team: gun.spec.team.or(body.team) })
    }

    /// The point of a body that is aimed at.
    pub(crate) fn centre_now(&self, handle: BodyHandle) -> Vector<N> {
        self.bodies
            .slots
            .find(handle)
            .map_or(Vector::ZERO, |body| self.bodies.centre(handle, body, self.timing.share()))
    }

    /// How a weapon's shots fly, or `None` if they need no lead.
    pub(crate) fn ballistics_of(&self, weapon: &Weapon) -> Option<Ballistics<N>> {
        let straight = Ballistics { lob: weapon.def.lob, ..Ballistics::new(weapon.def.speed?) };
        let Some(number) = weapon.kind else { return Some(straight) };
        let (kind, dynamics) = (
            self.catalog.kind(number),
            self.dynamics(Group { kind: number, clock: Default::default(), mode: Mode::Coasting }),
        );
        let fuse = kind.def.fuse.and_then(|fuse| fuse.time).unwrap_or(f64::INFINITY);
        (kind.def.attach.is_none() && (straight.speed > 0.0 || kind.acceleration > 0.0)).then(|| Ballistics {
            gravity: dynamics.gravity,
            wind: dynamics.wind,
            drag: dynamics.drag,
            quadratic_drag: dynamics.quadratic_drag,
            acceleration: kind.acceleration,
            speed_limit: kind.speed_limit(straight.speed),
            lifetime: kind.lifetime.seconds().min(fuse),
            ..straight
        })
    }

    /// The aim that meets something of a radius, which is at `point` and keeps its velocity.
    pub(super) fn solve(
        &self,
        (gun, weapon, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        (point, velocity, radius): (Vector<N>, Vector<N>, f32),
    ) -> Option<Solution<N>> {
        let Some(mut ballistics) = self.ballistics_of(weapon) else {
            let direction = (point - stance.pivot).unit_or(stance.rotation.apply(Vector::X));
            return Some(Solution { direction, time: 0.0, point });
        };
        ballistics.speed *= weapon.def.hold.map_or(1.0, |hold| gun.cycle.charged(hold.speed));
        (ballistics.barrel, ballistics.inherited) =
            (gun.spec.barrel, stance.velocity * weapon.def.inherit_velocity);
        // It need only live to reach the surface.
        ballistics.lifetime += f64::from(radius / ballistics.speed.max(radius + f32::MIN_POSITIVE));
        // On a slowed clock, everything else moves faster.
        let scale = self.timing.clocks[usize::from(gun.spec.clock.0)].0;
        ballistics.solve(
            stance.pivot,
            point,
            if scale == 1.0 { velocity } else { velocity / scale.max(1e-3) as f32 },
        )
    }

    pub(super) fn solve_for(
        &self,
        of: (&Mounted<N>, &Weapon, &Stance<N>),
        target: BodyHandle,
    ) -> Option<Solution<N>> {
        self.solve(of, (self.centre_now(target), self.velocity_of(target), self.bodies.tracks[target.slot()].reach))
    }

    /// The direction in which a gun is pointed, before any assistance.
    pub(super) fn pointed(&self, of @ (gun, _, stance): (&Mounted<N>, &Weapon, &Stance<N>)) -> Vector<N> {
        let line = Self::line(gun, stance);
        let Pointing::At(point) = gun.pointing else { return line };
        let Some(ballistics) = self.ballistics_of(of.1) else { return line };
        // Out of reach, it goes as far that way as it can.
        let furthest =
            || (line - ballistics.gravity.unit_or(Vector::ZERO) * f32::from(ballistics.lob)).unit_or(line);
        self.solve(of, (point, Vector::ZERO, 0.0)).map_or_else(furthest, |solution| solution.direction)
    }

    /// The middle of a gun's cone.
    fn line(gun: &Mounted<N>, stance: &Stance<N>) -> Vector<N> {
        let mount = stance.rotation.apply(Vector::X);
        match gun.pointing {
            Pointing::Mount => mount,
            Pointing::Along(direction) => direction,
            Pointing::At(point) => (point - stance.pivot).unit_or(mount),
        }
    }

    /// The direction that a gun wants, given the solution for its target.
    pub(super) fn wanted(
        &self,
        of @ (gun, weapon, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        solution: Option<Solution<N>>,
    ) -> Vector<N> {
        match solution {
            Some(_) if weapon.def.target_cone == 0.0 => Self::line(gun, stance),
            Some(solution) if gun.spec.aim == AimMode::Assisted && weapon.def.assist < 1.0 => {
                let pointed = self.pointed(of);
                let axis = pointed.cross(solution.direction).unit_or(Rotation::<N>::PLAIN_AXIS);
                Rotation::about(axis, pointed.angle_to(solution.direction) * weapon.def.assist).apply(pointed)
            }
            Some(solution) => solution.direction,
            None => self.pointed(of),
        }
    }

    fn choose(
        &self,
        of: (&Mounted<N>, &Weapon, &Stance<N>),
        found: &mut Vec<Ranked<N>>,
        sight: &Cell<Sight<N>>,
    ) -> Option<(BodyHandle, Solution<N>)> {
        let (gun, Weapon { def, kind, .. }, stance) = of;
        let projectile = kind.map(|kind| &self.catalog.kind(kind).def);
        let search = Search {
            origin: stance.pivot,
            line: Self::line(gun, stance),
            cone: def.target_cone,
            range: if def.hitscan || def.beam.is_some() {
                of.1.ray_length()
            } else {
                def.range.unwrap_or(f32::INFINITY)
            },
            min_range: def.min_range,
            set: def.target_set,
            mask: projectile.map_or(u32::MAX, |projectile| projectile.mask),
            owner: gun.spec.carrier,
            team: stance.team,
            needs_sight: !def.lob && !projectile.is_some_and(|projectile| projectile.through_walls),
            strategy: def.strategy,
            state: &gun.spec.strategy_state,
            sight,
            key: mix(gun.random_key()) ^ gun.cycle.shots,
        };
        let accept = |target: BodyHandle| {
            let solution =
                self.solve_for(of, target).filter(|_| !(def.avoid_overkill && self.is_doomed(target)))?;
            let is_in_arc = gun.spec.turret.filter(|turret| turret.is_limited()).is_none_or(|turret| {
                let local = stance.rotation.inverse().apply(solution.direction);
                let (radius, distance) =
                    (self.bodies.tracks[target.slot()].reach, (solution.point - stance.pivot).length());
                let half_width = atan2(radius, (distance * distance - radius * radius).max(0.0).sqrt());
                local.angle_to(direction_of(turret.confine(angles_of(local), gun.cycle.angles[0])))
                    <= half_width + 1e-3
            });
            is_in_arc.then_some(solution)
        };
        match gun.spec.aim {
            AimMode::Manual => None,
            AimMode::Assisted => self.track_along(&search, gun.target, found, accept),
            AimMode::Automatic => self.track(&search, gun.target, found, accept),
        }
    }

    pub(crate) fn decide_for_guns(&mut self) {
        let (mut order, mut found) =
            (std::mem::take(&mut self.guns.order), std::mem::take(&mut self.scratch.candidates));
        order.retain(|&gun| self.guns.slots.is_current(gun));
        self.tally_claims();
        let catalog = self.catalog.clone();
        for (place, &handle) in order.iter().enumerate() {
            self.prefetch_for(&order[place..]);
            let Some(gun) = self.guns.slots.find(handle) else { continue };
            if self.timing.on(gun.spec.clock).length() > Time::ZERO {
                self.decide(handle, catalog.weapon(gun.weapon), &mut found);
            }
        }
        self.tally_claims();
        (self.guns.order, self.scratch.candidates) = (order, found);
    }

    /// Fetches what the next guns will read: their targets, which are anywhere in memory.
    #[inline]
    fn prefetch_for(&self, coming: &[GunHandle]) {
        coming.get(6).into_iter().for_each(|gun| self.guns.slots.prefetch(gun.slot()));
        if let Some(gun) = coming.get(3).and_then(|&gun| self.guns.slots.find(gun)) {
            crate::math::simd::prefetch_all(std::sync::Arc::as_ptr(&gun.spec));
            gun.target.into_iter().for_each(|target| self.bodies.prefetch(target.slot() as u32));
        }
    }

    fn decide(&mut self, handle: GunHandle, weapon: &Weapon, found: &mut Vec<Ranked<N>>) -> Option<()> {
        let gun = self.guns.slots.find(handle)?;
        let (stance, tick) = (self.stance(gun), self.timing.on(gun.spec.clock));
        let sight = Cell::new(gun.sight);
        let choice = stance.and_then(|stance| self.choose((gun, weapon, &stance), found, &sight));
        let is_idle = gun.spec.aim == AimMode::Automatic && choice.is_none();
        let wanted = stance
            .filter(|_| !is_idle)
            .map(|stance| self.wanted((gun, weapon, &stance), choice.map(|choice| choice.1)));
        let (is_held, is_pressed) = self.read_trigger(gun);

        let gun = self.guns.slots.find_mut(handle)?;
        (gun.target, gun.sight) = (choice.map(|choice| choice.0), sight.get());
        gun.is_aligned = wanted.is_some();
        gun.aim = wanted.unwrap_or(gun.aim);
        if let Some((turret, stance)) = gun.spec.turret.zip(stance) {
            if let Some(wanted) = wanted {
                let wanted = angles_of(stance.rotation.inverse().apply(wanted));
                gun.is_aligned = turret.turn(&mut gun.cycle.angles, wanted, tick.length().seconds() as f32);
            }
            if !gun.is_aligned || turret.is_limited() {
                gun.aim = stance.rotation.apply(direction_of(gun.cycle.angles));
            }
        }
        // A player's gun fires when told to, wherever its turret has got to.
        let is_steered = gun.spec.aim != AimMode::Automatic && gun.pointing != Pointing::Mount;
        let may_fire = stance.is_some() && (gun.is_aligned || is_steered);
        let has_target = gun.target.is_some() || (gun.spec.aim != AimMode::Automatic && (is_held || is_pressed));
        let may_fire = self.run_tower(handle, stance.is_some(), has_target)? && may_fire;
        self.pull_trigger(handle, weapon, (is_held, is_pressed), may_fire);

        let gun = self.guns.slots.find(handle)?;
        let (cycle, target) = (&gun.cycle, gun.target.filter(|_| self.catalog.minds_overkill)?);
        let is_due = cycle.state == GunState::Charging || cycle.span.end.max(cycle.ready_at()) < tick.end;
        let damage =
            self.expected_damage(weapon, target) * (weapon.def.pellets as usize * weapon.barrels_at_once()) as f32;
        (cycle.is_willing && is_due).then(|| self.guns.claims.expect(target, damage))
    }

    /// Whether the trigger is down, and whether it has been pressed since the last tick began.
    fn read_trigger(&self, gun: &Mounted<N>) -> (bool, bool) {
        let (Some(spans), None) = (&gun.spec.trigger, gun.is_held) else {
            let is_held = gun.is_held.unwrap_or(true);
            return (is_held, gun.is_tapped || (is_held && !gun.cycle.is_held));
        };
        let now = self.timing.tick.start;
        let before = self
            .timing
            .ticks
            .checked_sub(1)
            .map_or(Time(-1), |tick| Time::of_tick(tick, self.settings.millihertz()));
        let begun = spans.iter().map(|span| span.map(Time::from_seconds)).filter(|&[start, _]| start <= now);
        begun.fold((false, false), |(is_held, is_pressed), [start, end]| {
            (is_held || now < end, is_pressed || start > before)
        })
    }

    /// Moves a tower on, and says whether the gun may fire.
    fn run_tower(&mut self, handle: GunHandle, is_alive: bool, has_target: bool) -> Option<bool> {
        loop {
            let gun = self.guns.slots.find_mut(handle)?;
            let (Some(tower), (state, since)) = (&gun.spec.tower, gun.tower) else { return Some(true) };
            let now = self.timing.on(gun.spec.clock).start;
            let next = tower.next(state, now - since, is_alive, has_target);
            if next == state {
                return Some(state == TowerState::Firing);
            }
            let (animation, user) = (tower.animation(next), gun.spec.user);
            gun.tower = (next, now);
            self.emit(EventKind::Tower { gun: handle, user, state: next, animation });
        }
    }
}
