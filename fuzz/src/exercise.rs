//! What a game would do with a world.

use enfilade::{Area, DrawData, EventKind, Vector, World};

/// Steps a world, and asks it everything.
pub fn exercise<const N: usize>(world: &mut World<N>, ticks: u32, after_each: fn(&World<N>)) {
    for _ in 0..ticks {
        world.step();
        after_each(world);
    }
    world.write_instances_at(0.5, &mut DrawData::with_details());
    _ = world.projectiles_in(Area::ball(Vector::ZERO, 30.0), &mut Vec::new());
    _ = world.raycast(Vector::X * -50.0, Vector::X * 50.0, None);
    world.projectiles().for_each(drop);
    for body in world.bodies() {
        _ = (
            world.body(body),
            world.body_shapes(body).map(Iterator::count),
            world.threats(body, 9.0, &mut Vec::new()),
        );
    }
    for gun in world.guns() {
        _ = (world.gun(gun), world.save_gun(gun));
    }
    _ = (world.checksum(), world.to_bytes());
}

/// For a world that was not forged: its save opens, as the same world.
pub fn assert_reopens<const N: usize>(world: &World<N>) {
    let mut copy = world.clone();
    copy.load(&world.to_bytes()).expect("a world's own save");
    assert_eq!(
        copy.checksum(),
        world.checksum(),
        "{:?}",
        copy.first_difference(world)
    );
}

/// Steps a world and a copy of it that uses no caches, which must stay the same.
pub fn assert_caches_change_nothing<const N: usize>(world: &World<N>, ticks: u32) {
    let (mut cached, mut plain) = (world.clone(), world.clone());
    plain.disable_caches();
    for _ in 0..ticks {
        cached.step();
        plain.step();
    }
    assert_eq!(
        cached.checksum(),
        plain.checksum(),
        "{:?}",
        cached.first_difference(&plain)
    );
}

pub fn assert_finite<const N: usize>(world: &World<N>) {
    let is_finite = |vectors: &[Vector<N>]| {
        vectors
            .iter()
            .flat_map(|vector| vector.0)
            .all(f32::is_finite)
    };
    assert!(
        world
            .projectiles()
            .all(|it| is_finite(&[it.position, it.velocity])),
        "a projectile is not finite"
    );
    let bodies = world.bodies().filter_map(|body| world.body(body).ok());
    assert!(
        { bodies }.all(|it| is_finite(&[it.position, it.velocity])),
        "a body is not finite"
    );
    for event in world.events() {
        if let EventKind::Hit {
            contact, damage, ..
        } = event.kind
        {
            assert!(
                is_finite(&[contact.point, contact.normal]) && damage.is_finite(),
                "a hit is not finite"
            );
        }
    }
}
