//! Where a gun stands, and the direction that it wants.

use super::{AimMode, Ballistics, Mounted, Pointing, Solution, Weapon, WeaponDef};
use crate::handle::Handle;
use crate::math::Real;
use crate::projectile::{Kind, Mode};
use crate::{BodyHandle, Rotation, Settings, Tag, Vector, World, limits};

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

/// What a gun adds to its weapon's ballistics, against one target.
pub(super) struct Lead<const N: usize> {
    /// Multiplies the weapon's speed.
    pub charge: f32,
    pub inherited: Vector<N>,
    /// The target's, on the gun's clock.
    pub velocity: Vector<N>,
}

impl<const N: usize> Ballistics<N> {
    /// How a weapon's shots fly, or `None` if they need no lead.
    pub(super) fn of(
        weapon: &WeaponDef,
        kind: Option<&Kind<N>>,
        settings: &Settings<N>,
    ) -> Option<Self> {
        let straight = Self {
            lob: weapon.lob,
            ..Self::new(weapon.speed?)
        };
        let Some(kind) = kind else {
            return Some(straight);
        };
        let (dynamics, fuse) = (
            kind.dynamics(Mode::Coasting, settings),
            kind.def.fuse.and_then(|fuse| fuse.time),
        );
        (kind.def.attach.is_none() && (straight.speed > 0.0 || kind.acceleration > 0.0)).then_some(
            Self {
                gravity: dynamics.gravity,
                wind: dynamics.wind,
                drag: dynamics.drag,
                quadratic_drag: dynamics.quadratic_drag,
                acceleration: kind.acceleration,
                speed_limit: kind.speed_limit(straight.speed),
                lifetime: kind.lifetime.seconds().min(fuse.unwrap_or(f64::INFINITY)),
                ..straight
            },
        )
    }
}

/// The seconds by which a shot may fall short of a target's centre, as it need only live to reach the surface.
#[inline(always)]
pub(super) fn leeway(radius: f32, speed: f32) -> f64 {
    f64::from(radius / speed.exact_max(radius + f32::MIN_POSITIVE))
}

impl<const N: usize> World<N> {
    /// Gives `None` once its carrier is gone.
    #[inline(always)]
    pub(crate) fn stance(&self, gun: &Mounted<N>) -> Option<Stance<N>> {
        let mount = if gun.direction == Vector::X {
            Rotation::IDENTITY
        } else {
            Rotation::facing(gun.direction)
        };
        let Some(carrier) = gun.spec.carrier else {
            return Some(Stance {
                pivot: gun.position,
                rotation: mount,
                velocity: Vector::ZERO,
                team: gun.spec.team,
            });
        };
        let body = self
            .bodies
            .slots
            .find(carrier)
            .filter(|_| self.bodies.is_alive(carrier))?;
        let (position, rotation) = self.bodies.pose(carrier, self.timing.share());
        let (pivot, velocity) = (
            position + rotation.apply(gun.position),
            self.velocity_of(carrier),
        );
        let rotation = if rotation == Rotation::IDENTITY {
            mount
        } else {
            rotation * mount
        };
        Some(Stance {
            pivot,
            rotation,
            velocity,
            team: gun.spec.team.or(body.team),
        })
    }

    /// The point of a body that is aimed at.
    #[inline(always)]
    pub(crate) fn centre_now(&self, handle: BodyHandle) -> Vector<N> {
        let Some(body) = self.bodies.slots.find(handle) else {
            return Vector::ZERO;
        };
        self.bodies.centre(handle, body, self.timing.share())
    }

    pub(crate) fn ballistics_of(&self, weapon: &Weapon) -> Option<Ballistics<N>> {
        Ballistics::of(
            &weapon.def,
            weapon.kind.map(|kind| &**self.catalog.kind(kind)),
            &self.settings,
        )
    }

    #[inline(always)]
    pub(super) fn lead(
        &self,
        (gun, weapon, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        velocity: Vector<N>,
    ) -> Lead<N> {
        // On a slowed clock, everything else moves faster.
        let scale = self.timing.clocks[usize::from(gun.spec.clock.0 % limits::CLOCKS)].0;
        Lead {
            charge: weapon
                .def
                .hold
                .map_or(1.0, |hold| gun.cycle.charged(hold.speed)),
            inherited: stance.velocity * weapon.def.inherit_velocity,
            velocity: if scale == 1.0 {
                velocity
            } else {
                velocity / scale.max(1e-3) as f32
            },
        }
    }

    /// For something of a radius, which is at `point` and keeps its velocity.
    pub(super) fn solve(
        &self,
        of @ (gun, weapon, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        (point, velocity, radius): (Vector<N>, Vector<N>, f32),
    ) -> Option<Solution<N>> {
        let Some(ballistics) = self.ballistics_of(weapon) else {
            let direction = (point - stance.pivot).unit_or(stance.rotation.apply(Vector::X));
            return Some(Solution {
                direction,
                time: 0.0,
                point,
            });
        };
        let Lead {
            charge,
            inherited,
            velocity,
        } = self.lead(of, velocity);
        let (speed, barrel) = (ballistics.speed * charge, gun.spec.barrel);
        let lifetime = ballistics.lifetime + leeway(radius, speed);
        Ballistics {
            speed,
            barrel,
            inherited,
            lifetime,
            ..ballistics
        }
        .solve(stance.pivot, point, velocity)
    }

    pub(super) fn solve_for(
        &self,
        of: (&Mounted<N>, &Weapon, &Stance<N>),
        target: BodyHandle,
    ) -> Option<Solution<N>> {
        self.solve(
            of,
            (
                self.centre_now(target),
                self.velocity_of(target),
                self.bodies.tracks[target.slot()].reach,
            ),
        )
    }

    /// The direction in which a gun is pointed, before any assistance.
    pub(super) fn pointed(
        &self,
        of @ (gun, _, stance): (&Mounted<N>, &Weapon, &Stance<N>),
    ) -> Vector<N> {
        let line = Self::line(gun, stance);
        let Pointing::At(point) = gun.pointing else {
            return line;
        };
        let Some(ballistics) = self.ballistics_of(of.1) else {
            return line;
        };
        // Out of reach, it goes as far that way as it can.
        let furthest = || {
            (line - ballistics.gravity.unit_or(Vector::ZERO) * f32::from(ballistics.lob))
                .unit_or(line)
        };
        self.solve(of, (point, Vector::ZERO, 0.0))
            .map_or_else(furthest, |solution| solution.direction)
    }

    /// The middle of a gun's cone.
    #[inline(always)]
    pub(super) fn line(gun: &Mounted<N>, stance: &Stance<N>) -> Vector<N> {
        let mount = stance.rotation.apply(Vector::X);
        match gun.pointing {
            Pointing::Mount => mount,
            Pointing::Along(direction) => direction,
            Pointing::At(point) => (point - stance.pivot).unit_or(mount),
        }
    }

    /// The direction that a gun wants, given the solution for its target.
    #[inline(always)]
    pub(super) fn wanted(
        &self,
        of @ (gun, weapon, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        solution: Option<Solution<N>>,
    ) -> Vector<N> {
        match solution {
            Some(_) if weapon.def.target_cone == 0.0 => Self::line(gun, stance),
            Some(solution) if gun.spec.aim == AimMode::Assisted && weapon.def.assist < 1.0 => {
                let pointed = self.pointed(of);
                let axis = pointed
                    .cross(solution.direction)
                    .unit_or(Rotation::<N>::YAW_AXIS);
                Rotation::about_unit_axis(
                    axis,
                    pointed.angle_between(solution.direction) * weapon.def.assist,
                )
                .apply(pointed)
            }
            Some(solution) => solution.direction,
            None => self.pointed(of),
        }
    }
}
