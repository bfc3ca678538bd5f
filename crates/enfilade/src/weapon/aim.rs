//! Where a gun is, and the direction that it wants to fire in.

use super::MountedGun;
use super::lead::AimTarget;
use crate::collision::{Filter, Queries};
use crate::defs::{AimMode, Pointing, Weapon, angles_of, direction_of};
use crate::flight::{Ballistics, Solution, StraightShot};
use crate::handle::BodyHandle;
use crate::math::{Random, Real, Rotation, Vector, atan2, mix};
use crate::tag::Tag;
use crate::targeting::{TargetQuery, Tracks};
use crate::time::Time;

/// A gun's mount at one moment.
#[derive(Clone, Copy)]
pub(super) struct MountPose<const N: usize> {
    pub pivot: Vector<N>,
    /// Takes +x to the mount's direction.
    pub rotation: Rotation<N>,
    /// The carrier's.
    pub velocity: Vector<N>,
    /// The gun's own, or else the carrier's.
    pub team: Option<Tag>,
}

impl<const N: usize> MountPose<N> {
    /// `None` once the gun's carrier is destroyed or removed.
    #[inline(always)]
    pub fn of(gun: &MountedGun<N>, queries: &Queries<'_, N>) -> Option<Self> {
        let on_carrier = if gun.direction == Vector::X {
            Rotation::IDENTITY
        } else {
            Rotation::facing(gun.direction)
        };
        let Some(carrier) = gun.spec.carrier else {
            let team = gun.spec.team;
            return Some(Self {
                pivot: gun.position,
                rotation: on_carrier,
                velocity: Vector::ZERO,
                team,
            });
        };
        if !queries.bodies.is_alive(carrier) {
            return None;
        }
        let body = queries.bodies.find(carrier)?;
        let pose = queries.bodies.pose(carrier, queries.cx.timing.fraction());
        let is_turned = pose.rotation != Rotation::IDENTITY;
        Some(Self {
            pivot: pose.position + pose.rotation.apply(gun.position),
            rotation: if is_turned {
                pose.rotation * on_carrier
            } else {
                on_carrier
            },
            velocity: queries.velocity_of(carrier),
            team: gun.spec.team.or(body.team),
        })
    }

    /// The turret angles of a direction in the world.
    #[inline]
    pub fn angles_of(&self, direction: Vector<N>) -> [f32; 2] {
        angles_of(self.rotation.inverse().apply(direction))
    }

    /// The direction in the world of turret angles.
    #[inline]
    pub fn direction_of(&self, angles: [f32; 2]) -> Vector<N> {
        self.rotation.apply(direction_of(angles))
    }
}

/// A gun on its mount, and what it can see.
#[derive(Clone, Copy)]
pub(super) struct Aimer<'a, const N: usize> {
    pub gun: &'a MountedGun<N>,
    pub weapon: &'a Weapon,
    pub mount: &'a MountPose<N>,
    /// The world that it aims in.
    pub queries: &'a Queries<'a, N>,
    /// The world that it stands in. The two differ only once it is [`rewound`](Self::rewound).
    pub present: &'a Queries<'a, N>,
    pub tracks: &'a Tracks<N>,
}

impl<'a, const N: usize> Aimer<'a, N> {
    /// Lets `read` aim at the bodies as the gun's shots will meet them, which may be in the past.
    #[inline(always)]
    pub fn rewound<T>(&self, read: impl FnOnce(Aimer<'_, N>) -> T) -> T {
        let time = self.present.cx.timing.now - self.gun.rewind;
        self.present.at(
            time,
            #[inline(always)]
            |queries| read(Aimer { queries, ..*self }),
        )
    }

    /// What its beam may hit, and what it may aim at.
    #[inline(always)]
    pub fn filter(&self) -> Filter {
        Filter {
            mask: self.weapon.mask,
            owner: self.gun.spec.carrier,
            team: self.mount.team,
            ..Filter::default()
        }
    }

    #[inline(always)]
    pub fn target_query(&self) -> TargetQuery<'a, N> {
        let def = &self.weapon.def;
        TargetQuery {
            origin: self.mount.pivot,
            axis: self.line(),
            cone: def.target_cone,
            range: self.weapon.range,
            min_range: def.min_range,
            set: def.target_set,
            filter: self.filter(),
            // A gun checks its own line of fire.
            needs_sight: false,
            strategy: def.strategy,
            strategy_state: &self.gun.spec.strategy_state,
            random_key: mix(self.gun.random_key()) ^ self.gun.cycle.shots,
        }
    }

    /// The straight line that it is pointed along, which is the middle of its cone.
    #[inline(always)]
    fn line(&self) -> Vector<N> {
        let forward = self.mount.rotation.apply(Vector::X);
        match self.gun.pointing {
            Pointing::Mount => forward,
            Pointing::Along(direction) => direction,
            Pointing::At(point) => (point - self.mount.pivot).unit_or(forward),
        }
    }

    /// What this gun makes of its weapon's speed and lifetime, against a target of a radius.
    #[inline(always)]
    pub fn shot(&self, lifetime: f64, target_radius: f32) -> StraightShot<N> {
        let def = &self.weapon.def;
        let speed = def.speed.unwrap_or_default() * self.gun.cycle.speed_scale(def);
        StraightShot {
            speed,
            barrel: self.gun.spec.barrel,
            inherited: self.mount.velocity * def.inherit_velocity,
            lifetime: lifetime + leeway(target_radius, speed),
        }
    }

    fn ballistics(&self) -> Option<Ballistics<N>> {
        self.weapon
            .ballistics(self.queries.cx.catalog, self.queries.cx.settings)
    }

    /// How this gun's next shot flies, against a target of a radius. `None` if it needs no lead.
    pub fn ballistics_of_shot(&self, target_radius: f32) -> Option<Ballistics<N>> {
        let ballistics = self.ballistics()?;
        let shot = self.shot(ballistics.lifetime, target_radius);
        Some(Ballistics {
            speed: shot.speed,
            barrel: shot.barrel,
            inherited: shot.inherited,
            lifetime: shot.lifetime,
            ..ballistics
        })
    }

    /// The aim that meets a target, or `None` if no shot can.
    pub fn solve(&self, target: &AimTarget<N>) -> Option<Solution<N>> {
        let Some(ballistics) = self.ballistics_of_shot(target.radius) else {
            let forward = self.mount.rotation.apply(Vector::X);
            let direction = (target.position - self.mount.pivot).unit_or(forward);
            return Some(Solution {
                direction,
                time: 0.0,
                point: target.position,
            });
        };
        let Ballistics {
            speed, inherited, ..
        } = ballistics;
        let solution = ballistics.solve(self.mount.pivot, target.position, target.velocity)?;
        // How long a shot lives can depend on how high it is aimed.
        let Some(kind) = self.weapon.kind else {
            return Some(solution);
        };
        let lifetime = &self.queries.cx.catalog.kind(kind).lifetime;
        let seconds = lifetime
            .of_shot(solution.direction * speed + inherited)
            .seconds();
        (solution.time <= seconds + leeway(target.radius, speed)).then_some(solution)
    }

    /// The direction that it is pointed in, before any assistance.
    fn pointed(&self) -> Vector<N> {
        let line = self.line();
        let Pointing::At(position) = self.gun.pointing else {
            return line;
        };
        let Some(ballistics) = self.ballistics() else {
            return line;
        };
        if let Some(solution) = self.solve(&AimTarget {
            position,
            velocity: Vector::ZERO,
            radius: 0.0,
        }) {
            return solution.direction;
        }
        // The point is out of reach, so the shot goes as far that way as it can.
        let down = ballistics.gravity.unit_or(Vector::ZERO);
        (line - down * f32::from(ballistics.lob)).unit_or(line)
    }

    /// The direction that it wants, given the solution for its target if it has one.
    #[inline(always)]
    pub fn wanted_direction(&self, solution: Option<&Solution<N>>) -> Vector<N> {
        let def = &self.weapon.def;
        let Some(solution) = solution else {
            return self.pointed();
        };
        if def.target_cone == 0.0 {
            return self.line();
        }
        if self.gun.spec.aim != AimMode::Assisted || def.assist >= 1.0 {
            return solution.direction;
        }
        let pointed = self.pointed();
        let axis = pointed
            .cross(solution.direction)
            .unit_or(Rotation::<N>::YAW_AXIS);
        let degrees = pointed.angle_between(solution.direction) * def.assist;
        Rotation::about_unit_axis(axis, degrees).apply(pointed)
    }

    /// Whether its turret, if it has one, can point at some part of a target.
    #[inline(always)]
    pub fn is_in_arc(&self, target: BodyHandle, solution: &Solution<N>) -> bool {
        let Some(turret) = self
            .gun
            .spec
            .turret
            .as_ref()
            .filter(|turret| turret.is_limited())
        else {
            return true;
        };
        let radius = self.queries.bodies.motion(target).bounding_radius;
        let distance = (solution.point - self.mount.pivot).length();
        let half_width = atan2(
            radius,
            (distance * distance - radius * radius).max(0.0).sqrt(),
        );
        let wanted = self.mount.rotation.inverse().apply(solution.direction);
        let nearest = direction_of(turret.confine(angles_of(wanted), self.gun.cycle.angles[0]));
        wanted.angle_between(nearest) <= half_width + 1e-3
    }

    /// Where a shot goes, and the solution for its target if it has one. `now` is the moment of the
    /// queries, on the gun's clock.
    pub fn aim_at(&self, now: Time, random: &mut Random) -> (Vector<N>, Option<Solution<N>>) {
        let gun = self.gun;
        let solution = self.rewound(|aimer| aimer.solve_with_error(random));
        let has_lost_target = gun.spec.aim == AimMode::Automatic && solution.is_none();
        let wanted = if has_lost_target {
            gun.aim
        } else {
            self.wanted_direction(solution.as_ref())
        };
        let direction = match &gun.spec.turret {
            Some(turret) if now < gun.tick.slew.ends => {
                self.mount.direction_of(gun.angles_at(turret, now))
            }
            Some(turret) if turret.is_limited() => {
                let angles = turret.confine(self.mount.angles_of(wanted), gun.cycle.angles[0]);
                self.mount.direction_of(angles)
            }
            _ => wanted,
        };
        (direction, solution)
    }

    /// The solution for its target, with the weapon's tracking error.
    fn solve_with_error(&self, random: &mut Random) -> Option<Solution<N>> {
        let body = self
            .gun
            .target
            .filter(|&body| self.queries.bodies.is_hittable(body))?;
        let mut offset = self.gun.tick.aim_offset;
        let error = self.weapon.def.tracking_error;
        if error > 0.0 {
            let stray = random.in_cone(Vector::X, 180.0) * random.next_f32().sqrt();
            let distance = (self.queries.aim_point(body) - self.mount.pivot).length();
            offset += stray * (error * distance);
        }
        self.lead(body, offset)
    }
}

/// The seconds by which a shot may fall short of a target's centre. It need only live to reach the
/// surface.
#[inline(always)]
fn leeway(radius: f32, speed: f32) -> f64 {
    f64::from(radius / speed.exact_max(radius + f32::MIN_POSITIVE))
}
