//! Guns, with bodies to aim at but no world and no projectiles.

use super::{Claim, Command, GunContext, Guns, Pellet};
use crate::collision::CollisionWorld;
use crate::defs::{Beam, Body, Burst, Definitions, Gun, Magazine, ProjectileDef, WeaponDef};
use crate::handle::{BodyHandle, GunHandle, ProjectileHandle};
use crate::targeting::Strategies;
use crate::tick::{Budget, Queue, TestContext};

/// One gun, at ten ticks a second.
struct Range {
    context: TestContext<2>,
    collision: CollisionWorld<2>,
    guns: Guns<2>,
    gun: GunHandle,
}

impl Range {
    fn new(weapon: WeaponDef, gun: Gun<2>) -> Self {
        let slug = ProjectileDef {
            damage: 10.0,
            ..ProjectileDef::default()
        };
        let context = TestContext::new(
            Definitions::default()
                .projectile("slug", slug)
                .weapon("it", weapon),
        );
        let mut guns = Guns::default();
        let gun = guns.add(gun, 0, context.context());
        Self {
            context,
            collision: CollisionWorld::default(),
            guns,
            gun,
        }
    }

    fn add_target(&mut self, position: [f32; 2], health: f32) -> BodyHandle {
        self.collision
            .bodies
            .add(Body::circle(0.5).at(position).health(health))
    }

    /// Runs ticks, and gives every command that the gun writes.
    fn run(&mut self, ticks: u32) -> Vec<Command<2>> {
        let mut all = Vec::new();
        for _ in 0..ticks {
            self.collision.bodies.advance(0.1, 1.0);
            let mut queue = Queue::default();
            self.turn(&mut queue, &mut all, |guns, context| guns.decide(context));
            while let Some(item) = queue.pop() {
                self.context.timing.now = item.time;
                self.turn(&mut queue, &mut all, |guns, context| {
                    assert!(guns.begin_turn(item.index, context));
                    guns.finish_turn(item.index, context);
                });
            }
            self.context.next_tick();
        }
        all
    }

    fn turn(
        &mut self,
        queue: &mut Queue,
        all: &mut Vec<Command<2>>,
        run: impl FnOnce(&mut Guns<2>, &mut GunContext<'_, 2>),
    ) {
        let first = all.len();
        let mut context = GunContext {
            queries: self.collision.queries(self.context.context(), None),
            strategies: &Strategies::default(),
            budget: &mut Budget::new(64),
            commands: all,
        };
        run(&mut self.guns, &mut context);
        for command in &all[first..] {
            match *command {
                Command::Schedule(item) => queue.push(item),
                Command::Fire(Pellet {
                    expectation: Some(expectation),
                    ..
                }) => {
                    let projectile = ProjectileHandle::from_bits(1 << 32).unwrap();
                    self.guns.claims.add(Claim {
                        projectile,
                        expectation,
                    });
                }
                _ => {}
            }
        }
    }

    fn pellets(&mut self, ticks: u32) -> Vec<Pellet<2>> {
        let pellet = |command| {
            if let Command::Fire(pellet) = command {
                Some(pellet)
            } else {
                None
            }
        };
        self.run(ticks).into_iter().filter_map(pellet).collect()
    }

    /// The millisecond of each shot.
    fn shot_times(&mut self, ticks: u32) -> Vec<i64> {
        let millisecond =
            |pellet: &Pellet<2>| (pellet.spawn.local_time.seconds() * 1e3).round() as i64;
        self.pellets(ticks).iter().map(millisecond).collect()
    }

    fn target(&self) -> Option<BodyHandle> {
        self.guns.slots.find(self.gun).unwrap().target
    }
}

fn rifle(cooldown: f64) -> WeaponDef {
    WeaponDef {
        projectile: "slug".into(),
        speed: Some(50.0),
        cooldown,
        ..WeaponDef::default()
    }
}

fn held_down() -> Gun<2> {
    Gun {
        trigger: None,
        ..Gun::new("it".into())
    }
}

fn automatic() -> Gun<2> {
    Gun::new("it".into()).automatic()
}

#[test]
fn shots_fall_at_their_own_moments_within_ticks() {
    assert_eq!(
        Range::new(rifle(0.035), held_down()).shot_times(2),
        [0, 35, 70, 105, 140, 175]
    );
}

#[test]
fn bursts_charges_and_reloads_add_up() {
    let weapon = WeaponDef {
        charge: 0.02,
        burst: Some(Burst {
            count: 2,
            interval: 0.01,
            ..Burst::default()
        }),
        magazine: Some(Magazine {
            size: 3,
            reload: 0.25,
            reserve: 1,
        }),
        ..rifle(0.1)
    };
    // The third shot empties the magazine and cuts its burst short. The reserve gives one more.
    assert_eq!(
        Range::new(weapon, held_down()).shot_times(10),
        [20, 30, 150, 420]
    );
}

#[test]
fn an_automatic_gun_leads_a_crossing_target() {
    let mut range = Range::new(rifle(1.0), automatic());
    range
        .collision
        .bodies
        .add(Body::circle(0.5).at([40.0, 0.0]).velocity([0.0, 30.0]));
    // After one second the target is at (40, 30), which is 50 away.
    let velocity = range.pellets(1)[0].spawn.motion.velocity();
    assert!(
        (velocity - [40.0, 30.0].into()).length() < 1e-3,
        "{velocity:?}"
    );
}

#[test]
fn a_target_is_kept_while_a_search_would_accept_it() {
    let mut range = Range::new(
        WeaponDef {
            range: Some(20.0),
            ..rifle(1.0)
        },
        automatic(),
    );
    let first = range.add_target([10.0, 0.0], 100.0);
    range.run(1);
    let nearer = range.add_target([0.0, 5.0], 100.0);
    range.run(1);
    assert_eq!(range.target(), Some(first));

    range
        .collision
        .bodies
        .set_destinations(&[first], &[[21.0, 0.0].into()])
        .unwrap();
    range.run(2);
    assert_eq!(range.target(), Some(nearer));
    range.collision.bodies.set_enabled(nearer, false).unwrap();
    range.run(1);
    assert_eq!(range.target(), None);
}

#[test]
fn no_more_is_fired_at_a_body_than_will_destroy_it() {
    let mut range = Range::new(
        WeaponDef {
            avoid_overkill: true,
            ..rifle(0.1)
        },
        automatic(),
    );
    let near = range.add_target([10.0, 0.0], 25.0);
    let far = range.add_target([20.0, 0.0], 10.0);
    let targets: Vec<BodyHandle> = range
        .pellets(10)
        .iter()
        .filter_map(|pellet| pellet.spawn.target)
        .collect();
    assert_eq!(targets, [near, near, near, far]);
}

#[test]
fn a_beam_asks_for_its_damage_as_each_tick_ends() {
    let beam = Some(Beam {
        damage_per_second: 20.0,
        damage_type: None,
    });
    let mut range = Range::new(
        WeaponDef {
            beam,
            ..WeaponDef::default()
        },
        held_down(),
    );
    let target = range.add_target([10.0, 0.0], 100.0);
    let damage = |command| {
        if let Command::Damage { body, amount, .. } = command {
            Some((body, amount))
        } else {
            None
        }
    };
    let dealt: Vec<_> = range.run(3).into_iter().filter_map(damage).collect();
    assert_eq!(dealt, [(target, 2.0); 3]);
}

#[test]
fn a_gun_is_locked_on_between_its_shots() {
    let weapon = WeaponDef {
        projectile: "slug".into(),
        speed: Some(100.0),
        cooldown: 1.0,
        ..WeaponDef::default()
    };
    let mut range = Range::new(weapon, Gun::new("it".into()).automatic());
    range.add_target([10.0, 0.0], 1e6);
    let is_locked: Vec<bool> = (0..21)
        .map(|_| {
            range.run(1);
            range.guns.locks.get(range.gun).is_some()
        })
        .collect();
    let thinking: Vec<usize> = (0..21).filter(|&tick| !is_locked[tick]).collect();
    assert_eq!(thinking, [0, 10, 20]);
}
