//! One shot: its barrels, its spread and its pellets.

use super::aim::MountPose;
use super::fire::Turn;
use super::{Command, Expectation, Pellet};
use crate::event::{EventKind, Fault};
use crate::flight::{Motion, Solution, even_direction};
use crate::math::{Random, Rotation, Vector};
use crate::tick::{Source, Spawn};
use crate::time::Time;

/// A shot that has not hit by this multiple of its expected time of flight has missed.
const FLIGHT_TIME_MARGIN: f64 = 1.05;

/// The random draws of one shot. They follow from the gun and the number of the shot.
struct Draws {
    spread: Random,
    /// These leave out the world's seed.
    keys: Random,
}

/// One barrel, aimed.
struct Barrel<const N: usize> {
    /// From the pivot.
    muzzle_offset: Vector<N>,
    /// The middle of its spread.
    axis: Vector<N>,
    solution: Option<Solution<N>>,
}

impl<const N: usize> Turn<'_, '_, '_, N> {
    /// False if the tick's launches ran out.
    pub fn fire_volley(&mut self, mount: &MountPose<N>) -> bool {
        let def = &self.weapon.def;
        let key = self.gun.random_key();
        let shot_number = self.gun.cycle.shots;
        let mut draws = Draws {
            spread: Random::new(self.context.queries.cx.settings.seed, key, shot_number),
            keys: Random::new(0, key, shot_number),
        };
        let next_in_turn = (shot_number % def.barrels.len().max(1) as u64) as usize;
        let first = if def.salvo { 0 } else { next_in_turn };

        for index in first..first + self.weapon.barrels_at_once() {
            let barrel = self.aim_barrel(index, mount, &mut draws.spread);
            self.context.emit(EventKind::Volley {
                gun: self.handle,
                user: self.gun.spec.user,
                weapon: self.weapon.id,
                position: mount.pivot + barrel.muzzle_offset,
                direction: barrel.axis,
                target: self.gun.reported_target(self.context.queries.bodies),
            });
            for pellet in 0..def.pellets {
                let grant = self.context.budget.take_launch();
                if !self
                    .context
                    .is_granted(grant, self.weapon.id.0, Fault::TooManyLaunches)
                {
                    return false;
                }
                let command = self.pellet(pellet, mount, &barrel, &mut draws);
                if let Command::Fire(Pellet {
                    expectation: Some(Expectation { target, damage, .. }),
                    ..
                }) = command
                {
                    let bodies = self.context.queries.bodies;
                    self.shared.claims.count(target, damage, bodies);
                }
                self.context.commands.push(command);
            }
        }
        true
    }

    /// Each barrel is aimed from its own side of the pivot, so that they converge.
    fn aim_barrel(&self, index: usize, mount: &MountPose<N>, random: &mut Random) -> Barrel<N> {
        let def = &self.weapon.def;
        let cycle = &self.gun.cycle;
        let side = match def.barrels.get(index) {
            Some(offset) => Rotation::facing(self.gun.aim).apply(offset.vector()),
            None => Vector::ZERO,
        };
        let beside_pivot = MountPose {
            pivot: mount.pivot + side,
            ..*mount
        };
        let (aim, solution) = self.aimer(&beside_pivot).aim_at(self.now, random);

        let mut axis = aim;
        if cycle.recoil > 0.0 {
            axis = Rotation::facing(aim).apply(Vector::from_angle(cycle.recoil));
        }
        if let Some(burst) = def.burst {
            // Every shot of a burst strays the same way.
            let fired_so_far = burst.count.saturating_sub(cycle.burst_left);
            let first_shot = cycle.shots.wrapping_sub(fired_so_far.into());
            let seed = self.context.queries.cx.settings.seed;
            axis = Random::new(seed, !self.gun.random_key(), first_shot)
                .in_cone(axis, burst.spread / 2.0);
        }
        Barrel {
            muzzle_offset: side + aim * self.gun.spec.barrel,
            axis,
            solution,
        }
    }

    fn pellet(
        &self,
        index: u32,
        mount: &MountPose<N>,
        barrel: &Barrel<N>,
        draws: &mut Draws,
    ) -> Command<N> {
        let weapon = self.weapon;
        let def = &weapon.def;
        let gun = &*self.gun;
        let spread = def.spread + gun.cycle.bloom;
        let direction = if def.even {
            even_direction(barrel.axis, spread, index, def.pellets)
        } else {
            draws.spread.in_cone(barrel.axis, spread / 2.0)
        };
        let velocity = match def.speed {
            Some(speed) => {
                direction * (speed * gun.cycle.speed_scale(def))
                    + mount.velocity * def.inherit_velocity
            }
            None => direction * weapon.ray_length(),
        };
        let motion = Motion::new(mount.pivot, velocity, direction);
        let mut spawn = Spawn {
            source: Source {
                owner: gun.spec.carrier,
                gun: Some(self.handle),
                emitter: None,
                team: mount.team,
                user: gun.spec.user,
            },
            key: draws.keys.next_u64(),
            target: gun.target,
            damage_scale: gun.cycle.damage_scale(def),
            muzzle_offset: barrel.muzzle_offset,
            shows_muzzle_effect: index == 0,
            ..Spawn::new(weapon.kind.unwrap_or(0), motion, gun.spec.clock, self.now)
        };
        if let Some(program) = weapon.pattern {
            return Command::StartPattern {
                program,
                shot: spawn,
                direction,
            };
        }

        let mut range = None;
        if def.hitscan {
            spawn.delay = Some(Time::ZERO);
            range = Some((weapon.ray_length() - barrel.muzzle_offset.length()).max(0.0));
        }
        let expectation = self.expectation(&spawn, mount, barrel);
        Command::Fire(Pellet {
            spawn,
            range,
            rewind: gun.rewind,
            expectation,
        })
    }

    fn expectation(
        &self,
        spawn: &Spawn<N>,
        mount: &MountPose<N>,
        barrel: &Barrel<N>,
    ) -> Option<Expectation> {
        let catalog = self.context.queries.cx.catalog;
        // A hitscan has hit or missed before any other gun looks.
        if !catalog.tracks_overkill || self.weapon.def.hitscan {
            return None;
        }
        let target = spawn.target?;
        let solution = barrel.solution?;
        let flight_time = Time::from_seconds(solution.time * FLIGHT_TIME_MARGIN);
        let is_homing = catalog.kind(spawn.kind).def.homing.is_some();
        Some(Expectation {
            target,
            damage: self.aimer(mount).expected_damage(target, &solution) * spawn.damage_scale,
            deadline: if is_homing {
                Time::NEVER
            } else {
                self.now + flight_time
            },
        })
    }
}
