//! Which target a gun takes.

use enfilade::{
    Body, Candidate, EventKind, Gun, Rotation, Target, TargetStrategy, Turret, Vector, Wall, World2,
};
use fastrand::Rng;

use super::{armed, held};
use crate::support::{assert_near, each, launch_times, run, stage, within};

struct OddUsers;

impl TargetStrategy<2> for OddUsers {
    fn weight(&self, candidate: &Candidate<2>, state: &[u8]) -> Option<f32> {
        (candidate.user % 2 == 1).then_some(candidate.distance * f32::from(state[0]))
    }
}

fn target_user(world: &World2, gun: enfilade::GunHandle) -> Option<u64> {
    let Target::Body(body) = world.gun(gun).unwrap().target? else {
        return None;
    };
    Some(world.body(body).unwrap().user)
}

#[test]
fn each_strategy_takes_its_best() {
    let chosen = |strategy: &str, id: u64| {
        let mut world = armed::<2>(&format!("strategy = {strategy}\nmin_range = 5"));
        world.register_strategy("odd", OddUsers);
        for (user, (health, priority)) in (0..).zip([
            (1.0, 9.0),
            (50.0, 0.0),
            (20.0, 0.0),
            (90.0, 0.0),
            (50.0, 7.0),
            (50.0, 0.0),
            (50.0, 0.0),
        ]) {
            world
                .add_body(
                    Body::circle(1.0)
                        .at([3.0 + 10.0 * user as f32, 0.0])
                        .health(health)
                        .priority(priority)
                        .user(user),
                )
                .unwrap();
        }
        let gun = world
            .add_gun(Gun {
                strategy_state: vec![1],
                ..Gun::new("w".into()).automatic().id(id)
            })
            .unwrap();
        world.step();
        target_user(&world, gun).unwrap()
    };
    assert_eq!(
        [
            "'nearest'",
            "'weakest'",
            "'strongest'",
            "'priority'",
            "{ custom = 'odd' }"
        ]
        .map(|strategy| chosen(strategy, 0)),
        [1, 2, 3, 4, 5]
    );
    assert_eq!(
        (0..60)
            .map(|id| chosen("'random'", id))
            .collect::<std::collections::BTreeSet<_>>(),
        (1..=6).collect()
    );
    assert!(
        armed::<2>("strategy = { custom = 'odd' }")
            .add_gun(Gun::new("w".into()))
            .is_err()
    );
}

#[test]
fn a_target_is_kept_while_it_is_valid() {
    let mut world = armed::<2>("target_set = 'air'\nrange = 50");
    let flyer = |place: [f32; 2], user: u64| Body::circle(1.0).at(place).in_set("air").user(user);
    let (far, gun) = (
        world.add_body(flyer([40.0, 0.0], 1)).unwrap(),
        world.add_gun(Gun::new("w".into()).automatic()).unwrap(),
    );
    let after_a_tick = |world: &mut World2| {
        world.step();
        target_user(world, gun)
    };
    assert_eq!(after_a_tick(&mut world), Some(1));
    let near = world.add_body(flyer([0.0, 10.0], 2)).unwrap();
    assert_eq!(after_a_tick(&mut world), Some(1));
    world.set_enabled(far, false).unwrap();
    assert_eq!(
        (
            after_a_tick(&mut world),
            world.bodies_in("air").collect::<Vec<_>>()
        ),
        (Some(2), vec![near])
    );
    world
        .set_enabled(far, true)
        .and(world.add_body(Body::cuboid([4.0, 1.0]).at([0.0, 5.0]).solid(true)))
        .unwrap();
    assert_eq!(after_a_tick(&mut world), Some(1));
    world.set_sets(far, &[]).unwrap();
    assert_eq!(after_a_tick(&mut world), None);
}

#[test]
fn assistance_has_a_strength_and_weight_settles_near_ties() {
    let mut world = armed::<2>("target_cone = 30\nassist = 0.5\nstrategy = 'weakest'");
    for (angle, health) in [(10.0, 50.0), (-11.0, 40.0), (20.0, 1.0)] {
        world
            .add_body(
                Body::circle(0.1)
                    .at(Vector::from_angle(angle) * 30.0)
                    .health(health),
            )
            .unwrap();
    }
    held(&mut world, Gun::new("w".into()).assisted());
    assert_near(
        each!(run(&mut world, 0.1), _, EventKind::Volley { direction, .. } => direction)[0],
        Vector::from_angle(-5.5).0,
        1e-5,
    );
}

#[test]
fn a_miss_frees_a_doomed_target() {
    let mut world = armed::<2>("cooldown = 0.1\navoid_overkill = true");
    let body = world
        .add_body(Body::circle(1.0).at([50.0, 0.0]).health(15.0))
        .unwrap();
    world.add_gun(Gun::new("w".into()).automatic()).unwrap();
    let mut events = run(&mut world, 0.25);
    world
        .teleport_body(body, [0.0, 50.0], Rotation::IDENTITY)
        .unwrap();
    events.extend(run(&mut world, 2.0));
    assert_eq!(
        (launch_times(&events), world.body(body).unwrap().health),
        (vec![0.0, 0.1, 0.533333, 0.633333], Some(0.0))
    );
}

/// Turrets in, beside and behind walls, among bodies that come and go from sight.
#[test]
fn what_turrets_remember_of_walls_changes_no_target() {
    let (mut world, random) = (armed::<2>("range = 60"), &mut Rng::with_seed(5));
    for _ in 0..25 {
        world
            .add_wall(Wall::cuboid([30.0, 8.0]).at(within::<2>(random, 100.0)))
            .unwrap();
        world
            .add_body(
                Body::circle(1.0)
                    .at(within::<2>(random, 100.0))
                    .velocity(within::<2>(random, 30.0)),
            )
            .unwrap();
    }
    let turret = |_| {
        Gun::new("w".into())
            .automatic()
            .at(within::<2>(random, 100.0))
            .turret(Turret::new(90.0))
    };
    let guns: Vec<_> = (0..70)
        .map(turret)
        .map(|gun| world.add_gun(gun).unwrap())
        .collect();
    let (mut forgetful, mut changes) = (world.clone(), 0);
    forgetful.disable_caches();
    let targets = |world: &World2| {
        guns.iter()
            .map(|&gun| world.gun(gun).unwrap().target)
            .collect::<Vec<_>>()
    };
    for tick in 0..180 {
        let before = targets(&world);
        for world in [&mut world, &mut forgetful] {
            let wall = world
                .walls()
                .next()
                .filter(|_| tick % 20 == 19)
                .map(|(wall, _)| wall);
            wall.into_iter()
                .for_each(|wall| world.remove_wall(wall).unwrap());
            world.step();
        }
        assert_eq!(targets(&world), targets(&forgetful), "in tick {tick}");
        changes += before
            .into_iter()
            .zip(targets(&world))
            .filter(|(before, now)| before != now)
            .count();
    }
    assert!(changes > 100, "{changes}");
}

#[test]
fn guns_and_seekers_pass_over_scenery_unless_it_is_in_their_set() {
    for (pillar, set, is_chosen) in [
        ("solid = true", "", false),
        ("solid = true, health = 5", "", true),
        ("solid = true, team = 'b'", "", true),
        ("solid = false", "", true),
        ("solid = true, sets = ['marked']", "set = 'marked'", true),
    ] {
        let target_set = set.replace("set", ", target_set");
        let (_, mut world) = stage::<2>(&format!(
            "projectile = {{ p = {{}}, seeker.seek = {{ {set} }} }}
             weapon.w = {{ projectile = 'p', speed = 100, cooldown = 1 {target_set} }}
             body = [{{ position = [0, 8], shape.circle = 1, user = 1, {pillar} }},
                     {{ position = [20, 0], shape.circle = 1, user = 2 }}]
             shot = [{{ projectile = 'seeker', velocity = [1, 0] }}]"
        ));
        let gun = world.add_gun(Gun::new("w".into()).automatic()).unwrap();
        world.step();
        let want = if is_chosen { 1 } else { 2 };
        assert_eq!(target_user(&world, gun), Some(want), "{pillar}");
        let sought = world.projectiles().next().unwrap().target;
        assert_eq!(
            sought.map(Target::Body),
            world.gun(gun).unwrap().target,
            "{pillar}"
        );
    }
}

#[test]
fn falloff_counts_against_overkill() {
    // A shot straight there flies 49.5, and does 7.525. A lob flies 101.2, and does 5.
    for (lob, shots) in [(false, 4), (true, 6)] {
        let (_, mut world) = stage::<2>(&format!(
            "world.gravity = [0, {}]
             projectile.p = {{ damage = 10, falloff = {{ end = 100, least = 0.5 }} }}
             weapon.w = {{ projectile = 'p', speed = 31, cooldown = 20, avoid_overkill = true, lob = {lob} }}
             body = [{{ position = [50, 0], shape.circle = 0.5, health = 30 }}]",
            if lob { -10 } else { 0 }
        ));
        for _ in 0..8 {
            world.add_gun(Gun::new("w".into()).automatic()).unwrap();
        }
        assert_eq!(launch_times(&run(&mut world, 1.0)), vec![0.0; shots]);
    }
}
