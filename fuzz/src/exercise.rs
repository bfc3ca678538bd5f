//! What a game would do with a world, and what must hold afterwards.

use enfilade::{Area, DrawData, EventKind, Vector, World};

/// Steps a world, and then runs every kind of query on it. A query may return an error, but must
/// not panic.
pub fn exercise<const N: usize>(world: &mut World<N>, ticks: u32, after_each_tick: fn(&World<N>)) {
    for _ in 0..ticks {
        world.step();
        after_each_tick(world);
    }
    world.write_instances_at(0.5, &mut DrawData::with_details());
    let _ = world.projectiles_in(Area::ball(Vector::ZERO, 30.0), &mut Vec::new());
    let _ = world.raycast(Vector::X * -50.0, Vector::X * 50.0, None);
    world.projectiles().for_each(drop);
    for body in world.bodies() {
        let _ = world.body(body);
        let _ = world.body_shapes(body).map(Iterator::count);
        let _ = world.threats(body, 9.0, &mut Vec::new());
    }
    for gun in world.guns() {
        let _ = world.gun(gun);
        let _ = world.save_gun(gun);
    }
    let _ = world.checksum();
    let _ = world.to_bytes();
}

fn assert_same<const N: usize>(left: &World<N>, right: &World<N>) {
    assert_eq!(
        left.checksum(),
        right.checksum(),
        "{:?}",
        left.first_difference(right)
    );
}

/// Asserts that a world's save loads as the same world. This need not hold for a world that came
/// from an edited save.
pub fn assert_reopens<const N: usize>(world: &World<N>) {
    let mut copy = world.clone();
    copy.load(&world.to_bytes()).expect("a world's own save");
    assert_same(&copy, world);
}

/// Steps two copies of a world, one with its caches turned off, and asserts that they agree.
pub fn assert_caches_change_nothing<const N: usize>(world: &World<N>, ticks: u32) {
    let mut cached = world.clone();
    let mut uncached = world.clone();
    uncached.disable_caches();
    for _ in 0..ticks {
        cached.step();
        uncached.step();
    }
    assert_same(&cached, &uncached);
}

pub fn assert_finite<const N: usize>(world: &World<N>) {
    let is_finite = |vector: Vector<N>| vector.0.into_iter().all(f32::is_finite);
    for projectile in world.projectiles() {
        assert!(
            is_finite(projectile.position) && is_finite(projectile.velocity),
            "a projectile is not finite"
        );
    }
    for body in world.bodies().filter_map(|body| world.body(body).ok()) {
        assert!(
            is_finite(body.position) && is_finite(body.velocity),
            "a body is not finite"
        );
    }
    for event in world.events() {
        if let EventKind::Hit {
            contact, damage, ..
        } = event.kind
        {
            assert!(
                is_finite(contact.point) && is_finite(contact.normal) && damage.is_finite(),
                "a hit is not finite"
            );
        }
    }
}
