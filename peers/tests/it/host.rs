//! Hosted on a rapier world, the library gives the hits and bounces that it does with its own
//! walls.

use enfilade::{
    Answer, Body, Error, Event, EventKind, Playback, Player, Query, Shape, Shot, Vector, Wall,
    World3,
};
use fastrand::Rng;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, QueryFilter, Ray, SharedShape};

use crate::support::{between, direction, each, stage, within};

const ARSENAL: &str = "
    [world]
    gravity = [0, -9, 0]
    [projectile.point]
    bounce = { count = 3, restitution = 0.9 }
    [projectile.ball]
    extends = 'point'
    shape = { sphere = 0.2 }
    [projectile.bomb]
    splash = { radius = 7, damage = 1 }
    [weapon.sentry]
    projectile = 'point'
    speed = 80
    cooldown = 0.3
    [[gun]]
    weapon = 'sentry'
    aim = 'automatic'
    position = [0, 14, 0]
";

fn answer(physics: &PhysicsWorld, query: &Query<3>) -> Option<Answer<3>> {
    let (from, delta, filter) = (
        query.from.0.into(),
        (query.to - query.from).0.into(),
        QueryFilter::default(),
    );
    let (collider, share, point, normal) = if let Shape::Sphere(radius) = query.shape {
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: true,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (collider, hit) = physics.cast_shape(
            &Pose::from_translation(from),
            delta,
            &*SharedShape::ball(radius),
            options,
            filter,
        )?;
        (collider, hit.time_of_impact, hit.witness1, hit.normal1)
    } else {
        let (collider, hit) =
            physics.cast_ray_and_get_normal(&Ray::new(from, delta), 1.0, true, filter)?;
        (
            collider,
            hit.time_of_impact,
            from + delta * hit.time_of_impact,
            hit.normal,
        )
    };
    Some(Answer::new(
        share,
        point.to_array(),
        normal.to_array(),
        physics.colliders[collider].user_data as u64,
    ))
}

/// A room with pillars: all of it our own walls, and all but the floor the host's.
fn worlds() -> (World3, World3, PhysicsWorld) {
    let ([mut own, mut hosted], mut physics) =
        ([0; 2].map(|_| stage::<3>(ARSENAL).1), PhysicsWorld::new());
    let random = &mut Rng::with_seed(1);
    let sides = (0..6).map(|side| {
        (
            Vector(std::array::from_fn(|axis| {
                if axis == side / 2 {
                    [-16.0, 16.0][side % 2]
                } else {
                    0.0
                }
            })),
            side / 2,
        )
    });
    let sides = sides.map(|(centre, thin)| {
        (
            centre,
            Vector(std::array::from_fn(
                |axis| if axis == thin { 2.0 } else { 34.0 },
            )),
        )
    });
    let pillars = [
        [-8.0, 0.0, -8.0],
        [8.0, 0.0, -8.0],
        [-8.0, 0.0, 8.0],
        [8.0, 0.0, 8.0],
    ]
    .map(|centre| (Vector(centre), Vector([3.0, 30.0, 3.0])));
    for ((centre, size), user) in sides.chain(pillars).zip(1..) {
        let wall = Wall::cuboid(size).at(centre).user(user);
        own.add_wall(wall.clone()).unwrap();
        if user == 3 {
            hosted.add_wall(wall).unwrap();
        } else {
            let collider = ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0)
                .translation(centre.0.into());
            physics.insert_collider(collider.user_data(user.into()), None);
        }
    }
    physics.step();
    for index in 0..330 {
        let (place, velocity) = (
            within::<3>(random, 14.0),
            direction::<3>(random) * between(random, 20.0, 300.0),
        );
        for world in [&mut own, &mut hosted] {
            if index < 30 {
                world
                    .add_body(Body::sphere(0.5).at(place).user(100 + index))
                    .unwrap();
            } else {
                world
                    .launch(Shot::new(
                        ["point", "ball", "bomb"][index as usize % 3].into(),
                        place * 0.4,
                        velocity,
                    ))
                    .unwrap();
            }
        }
    }
    (own, hosted, physics)
}

#[test]
fn rapier_gives_the_same_hits_and_bounces() {
    let (mut own, mut hosted, physics) = worlds();
    let (mut ours, mut theirs): (Vec<Event<3>>, Vec<Event<3>>) = Default::default();
    for _ in 0..120 {
        own.step();
        hosted
            .step_with(&mut |query: &Query<3>| answer(&physics, query))
            .unwrap();
        ours.extend(own.events());
        theirs.extend(hosted.events());
    }
    let story = |events: &[Event<3>], serial: u64| {
        let bounces = each!(events, time, EventKind::Bounced { projectile, contact, .. } => (projectile.serial, 0, contact.target_user, time));
        let hits = each!(events, time, EventKind::Hit { projectile, contact, .. } => (projectile.serial, 1, contact.target_user, time));
        let splashes = each!(events, time, EventKind::Splashed { projectile, target_user, .. } => (projectile.serial, 2, target_user, time));
        [bounces, hits, splashes]
            .concat()
            .into_iter()
            .filter(|it| it.0 == serial)
            .collect::<Vec<_>>()
    };
    let differs = |&serial: &u64| {
        let (a, b) = (story(&ours, serial), story(&theirs, serial));
        a.len() != b.len()
            || a.iter()
                .zip(&b)
                .any(|(a, b)| (a.1, a.2) != (b.1, b.2) || (a.3 - b.3).abs() > 2e-3)
    };
    assert!(
        each!(theirs, _, EventKind::Bounced { .. } => ()).len() > 400
            && each!(theirs, _, EventKind::Splashed { .. } => ()).len() > 20
    );
    assert_eq!(
        each!(ours, _, EventKind::Volley { target, .. } => target),
        each!(theirs, _, EventKind::Volley { target, .. } => target)
    );
    // Rapier sweeps a ball by iteration, so only balls may part ways, at a pillar's edge.
    let differing: Vec<u64> = (1..=300).filter(differs).collect();
    assert!(
        differing.len() <= 3 && differing.iter().all(|serial| serial % 3 == 2),
        "{differing:?}"
    );
}

#[test]
fn a_paused_step_has_changed_nothing_and_replays_without_the_host() {
    let (_, mut world, physics) = worlds();
    world.start_recording(600);
    let (before, queries) = (world.checksum(), world.begin_step().to_vec());
    assert_eq!((world.checksum(), world.tick()), (before, 0));
    assert!(matches!(world.resume_step(&[]), Err(Error::Invalid { .. })));
    assert!(queries.len() >= 300);
    (0..20).for_each(|_| {
        world
            .step_with(&mut |query: &Query<3>| answer(&physics, query))
            .unwrap()
    });

    let mut player = Player::new(world.stop_recording().unwrap()).unwrap();
    (0..20).for_each(|_| assert_eq!(player.step(), Ok(Playback::Matched)));
    assert_eq!(player.world().checksum(), world.checksum());
}
