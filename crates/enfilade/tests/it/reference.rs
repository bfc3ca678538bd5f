//! The whole step against a plain loop, on random scenes.
//!
//! Every shape here is a ball; `sweeps` covers the others.

mod arsenal;
mod plain;

use std::collections::BTreeSet;

use enfilade::{
    Arsenal, Body, Clock, EffectStage, EventKind, Force, Settings, Shape, Shot, Wall, WallShape,
    World, Zone,
};
use fastrand::Rng;

use self::arsenal::definitions;
use self::plain::{Grazes, Happened, Plain, TICK, Thing, wide};
use crate::support::{between, direction, run, within};

const SLOW: f64 = 0.5;

/// Gives what each side says happened.
fn play<const N: usize>(seed: u64, grazes: Grazes) -> [Vec<Happened>; 2] {
    let random = &mut Rng::with_seed(seed);
    let (definitions, force, half) = (
        definitions(random),
        within::<N>(random, 10.0),
        if N == 2 { 40.0 } else { 16.0 },
    );
    let settings = Settings {
        tick_rate: 1.0 / TICK,
        gravity: within(random, 3.0),
        wind: within(random, 9.0),
        report_expiries: true,
        ..Settings::default()
    };
    let mut world = World::<N>::new(&Arsenal::new(definitions.clone()).unwrap(), settings).unwrap();
    world.set_clock_scale(Clock(1), SLOW).unwrap();
    world
        .add_force(Force::Uniform {
            force,
            bounds: None,
        })
        .unwrap();
    let (things, bullets, log) = Default::default();
    let mut plain = Plain {
        definitions,
        settings,
        force: wide(force),
        grazes,
        things,
        bullets,
        launched: 0,
        tick_start: 0.0,
        now: 0.0,
        log,
    };

    // Few bodies take one path through the index, and many another.
    let (mut owners, bodies) = (Vec::new(), if seed.is_multiple_of(4) { 6 } else { 30 });
    for index in 0..bodies + 6 {
        let (size, is_wall) = (between(random, 0.8, 3.0), index >= bodies);
        let mut body = Body::new(Shape::Sphere(size))
            .at(within(random, half))
            .user(index + 1);
        if is_wall {
            body = body.surface(["wood", "sand", "steel", "stone"][random.usize(..4)]);
            world
                .add_wall(Wall {
                    position: body.position,
                    surface: body.surface,
                    user: body.user,
                    ..Wall::new(WallShape::Sphere(size))
                })
                .unwrap();
        } else {
            body = body.velocity(within(random, 4.0));
            match index % 6 {
                0 | 1 => body = body.team(["red", "blue"][index as usize % 2]),
                2 => {
                    body = body.zone(
                        Zone::new("head", Shape::Sphere(0.7), direction::<N>(random) * size)
                            .multiplier(3.0)
                            .surface("sand"),
                    )
                }
                3 => body.armour = [("fire".into(), 0.6)].into(),
                4 => body = body.health(30.0),
                _ if index % 12 == 5 => body = body.solid(true).layers(2).surface("wood"),
                _ => body.sensor = true,
            }
            let handle = world.add_body(body.clone()).unwrap();
            owners.extend((index % 6 < 2).then_some((handle, index as usize)));
        }
        let health = body.health.map_or(f64::INFINITY, f64::from);
        plain.things.push(Thing {
            is_wall,
            position: wide(body.position),
            velocity: wide(body.velocity),
            health,
            life: [0.0, f64::MAX],
            body,
        });
    }
    let names: Vec<String> = plain.definitions.projectiles.keys().cloned().collect();
    let mut neighbours = BTreeSet::new();
    for name in names.iter().cycle().take(2 * names.len()) {
        let (owner, is_slow) = (owners[random.usize(..owners.len())], random.u8(..4) == 0);
        let velocity = direction::<N>(random) * between(random, 20.0, 70.0);
        // Some start so near to a wall or to scenery that their hitboxes overlap it.
        let beside = random.usize(..plain.things.len());
        let is_beside = plain.things[beside].is_hard() && neighbours.insert(beside);
        let size = |thing: usize| plain.things[thing].balls().last().unwrap().1;
        let position = if is_beside {
            let way = direction::<N>(random) * (size(beside) as f32 + 0.05);
            plain.things[beside].body.position + way
        } else {
            within::<N>(random, half)
        };
        let is_open = |thing: usize| {
            (is_beside && thing == beside)
                || (plain.things[thing].position - wide(position)).length() > size(thing) + 3.0
        };
        if (0..plain.things.len()).all(is_open) {
            world
                .launch(
                    Shot::new(name.as_str().into(), position, velocity)
                        .owner(owner.0)
                        .clock(Clock(is_slow.into())),
                )
                .unwrap();
            plain.launch(
                name,
                wide(position),
                wide(velocity),
                Some(owner.1),
                if is_slow { SLOW } else { 1.0 },
            );
        }
    }

    (0..48).for_each(|_| plain.tick());
    let ours = run(&mut world, 48.0 * TICK)
        .into_iter()
        .filter_map(|event| {
            let (kind, projectile, target, amount) = match event.kind {
                EventKind::Hit {
                    projectile,
                    contact,
                    damage,
                    ..
                } => ("hit", projectile.serial, contact.target_user, damage),
                EventKind::Bounced {
                    projectile,
                    contact,
                    impulse,
                } => (
                    "bounced",
                    projectile.serial,
                    contact.target_user,
                    impulse.length(),
                ),
                EventKind::Exited {
                    projectile,
                    contact,
                } => ("exited", projectile.serial, contact.target_user, 0.0),
                EventKind::Sensed {
                    projectile,
                    contact,
                } => ("sensed", projectile.serial, contact.target_user, 0.0),
                EventKind::Splashed {
                    projectile,
                    target_user,
                    damage,
                    ..
                } => ("splashed", projectile.serial, target_user, damage),
                EventKind::Detonated { projectile, .. } => ("detonated", projectile.serial, 0, 0.0),
                EventKind::Expired { projectile, .. } => ("expired", projectile.serial, 0, 0.0),
                EventKind::Destroyed { target_user, .. } => ("destroyed", 0, target_user, 0.0),
                EventKind::EffectStarted(effect) if effect.stage == EffectStage::Hit => {
                    ("effect", effect.projectile.serial, 0, 0.0)
                }
                _ => return None,
            };
            Some(Happened {
                kind,
                projectile,
                target,
                time: event.time,
                amount: amount.into(),
            })
        });
    [ours.collect(), plain.log].map(|mut log| {
        log.sort_by_key(|it| (it.projectile, it.kind, it.target));
        log
    })
}

/// The first thing that the two sides disagree on.
fn difference([ours, plain]: &[Vec<Happened>; 2]) -> Option<String> {
    let agree = |(a, b): (&Happened, &Happened)| {
        (a.kind, a.projectile, a.target) == (b.kind, b.projectile, b.target)
            && (a.time - b.time).abs() < 1e-3
            && (a.amount - b.amount).abs() < 0.05 + 0.01 * b.amount
    };
    let at = (0..ours.len().max(plain.len()))
        .find(|&at| !ours.get(at).zip(plain.get(at)).is_some_and(agree))?;
    Some(format!("{:?} against {:?}", ours.get(at), plain.get(at)))
}

fn compare<const N: usize>() {
    const SCENES: u64 = 300;
    let (mut kinds, mut differing) = (BTreeSet::new(), Vec::new());
    for seed in 0..SCENES {
        let logs = play::<N>(seed, Grazes::Exactly);
        kinds.extend(logs[1].iter().map(|it| it.kind));
        // A difference is a graze only if judging grazes the other way removes all of it.
        let is_explained_by = |grazes| difference(&play::<N>(seed, grazes)).is_none();
        if let Some(difference) = difference(&logs)
            && !is_explained_by(Grazes::AsMisses)
            && !is_explained_by(Grazes::AsTouches)
        {
            differing.push(format!("seed {seed}: {difference}"));
        }
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
    assert!(differing.is_empty(), "{differing:#?}");
}

#[test]
fn in_2d() {
    compare::<2>();
}

#[test]
fn in_3d() {
    compare::<3>();
}
