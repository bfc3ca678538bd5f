//! Runs the guns, and applies the commands that they write.

use super::Systems;
use crate::event::{EventKind, Target};
use crate::impact::damage_body;
use crate::projectile::ProjectileSystem;
use crate::tick::{Barrel, Spawn};
use crate::time::Time;
use crate::weapon::{Claim, Command, GunContext, Guns, Pellet};

impl<const N: usize> Systems<'_, N> {
    pub(super) fn decide_for_guns(&mut self) {
        if self.guns.order.is_empty() {
            return;
        }
        let system = &self.impacts.system;
        self.guns
            .claims
            .claims
            .retain(|claim| may_still_hit(claim, system));
        self.run_guns(Guns::decide);
    }

    pub(super) fn run_gun(&mut self, slot: u32) {
        if self.run_guns(|guns, context| guns.begin_turn(slot, context)) {
            self.run_guns(|guns, context| guns.finish_turn(slot, context));
        }
    }

    pub(super) fn wake_guns_for_dying(&mut self) {
        self.run_guns(Guns::wake_for_dying);
    }

    /// A body that is hit while beams are on it lasts less long than they had reckoned.
    #[inline(always)]
    pub(super) fn wake_beams_for_hits(&mut self, first_event: usize) {
        if !self.guns.has_beams_on_bodies() {
            return;
        }
        for index in first_event..self.impacts.system.output.events.len() {
            let target = match self.impacts.system.output.events[index].kind {
                EventKind::Hit { contact, .. } => contact.target,
                EventKind::Splashed { target, .. } => target,
                _ => continue,
            };
            if let Target::Body(body) = target {
                self.run_guns(|guns, context| guns.wake_beams_on(body, Time::NEVER, context));
            }
        }
    }

    /// Lets the guns read the world, and then applies what they have asked for.
    #[inline(always)]
    fn run_guns<T>(&mut self, run: impl FnOnce(&mut Guns<N>, &mut GunContext<'_, N>) -> T) -> T {
        let system = &mut self.impacts.system;
        let mut context = GunContext {
            queries: system.collision.queries(system.cx, system.host),
            strategies: system.strategies,
            budget: &mut system.output.budget,
            commands: self.gun_commands,
        };
        let result = run(self.guns, &mut context);
        self.apply_gun_commands();
        result
    }

    #[inline]
    pub(super) fn apply_gun_commands(&mut self) {
        let system = &mut self.impacts.system;
        for command in self.gun_commands.iter() {
            match *command {
                Command::Emit(event) => system.emit(event),
                Command::ReportFault(name, fault) => {
                    system.output.report_fault(system.cx.timing, name, fault)
                }
                Command::Schedule(item) => system.output.queue.push(item),
                Command::Fire(ref pellet) => fire(pellet, system, self.guns),
                Command::StartPattern {
                    program,
                    ref shot,
                    direction,
                } => {
                    let gun = shot.source.gun.and_then(|gun| self.guns.slots.find(gun));
                    let rewind = gun.map_or(Time::ZERO, |gun| gun.rewind);
                    let queries = system.collision.queries(system.cx, system.host);
                    self.patterns.add_muzzle_emitter(
                        program,
                        &with_barrel(shot, rewind),
                        direction,
                        &queries,
                        system.output,
                    );
                }
                Command::Damage { body, amount, by } => damage_body(system, body, amount, by),
            }
        }
        self.gun_commands.clear();
    }
}

fn fire<const N: usize>(
    pellet: &Pellet<N>,
    system: &mut ProjectileSystem<'_, N>,
    guns: &mut Guns<N>,
) {
    let spawn = with_barrel(&pellet.spawn, pellet.rewind);
    let Some(slot) = system.launch(&spawn, pellet.range) else {
        return;
    };
    if let Some(expectation) = pellet.expectation {
        guns.claims.add(Claim {
            projectile: system.projectiles.handle(slot),
            expectation,
        });
    }
}

/// For a shot that starts at a gun's pivot.
#[inline]
fn with_barrel<const N: usize>(shot: &Spawn<N>, rewind: Time) -> Spawn<N> {
    let barrel = Barrel {
        pivot: shot.motion.position,
        muzzle: shot.muzzle(),
        rewind,
    };
    Spawn {
        barrel: Some(barrel),
        ..*shot
    }
}

/// False for a shot that has ended, has hit, has missed or has turned to another target.
fn may_still_hit<const N: usize>(claim: &Claim, system: &ProjectileSystem<'_, N>) -> bool {
    let projectiles = &*system.projectiles;
    let Ok(slot) = projectiles.find(claim.projectile) else {
        return false;
    };
    let target = claim.expectation.target;
    system.collision.bodies.is_alive(target)
        && projectiles.data(slot).target == Some(target)
        && projectiles.cold(slot).ignores_until(target).is_none()
        && system.cx.timing.now_on(projectiles.group(slot).clock) < claim.expectation.deadline
}
