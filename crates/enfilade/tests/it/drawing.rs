//! Draw data between two ticks.

use std::collections::BTreeMap;

use enfilade::{Change, DrawData, ProjectileHandle, Shot, Vector, World};
use fastrand::Rng;

use crate::support::{assert_near, between, direction, stage, within};

const KINDS: &str = "[projectile]
    straight = { lifetime = 0.4 }
    bouncing = { lifetime = 0.5, bounce = { count = 9 } }
    falling = { lifetime = 0.3, drag = 2 }
    ordered = { lifetime = 0.3, look = { ordered = true, layer = 1 } }
    scripted = { lifetime = 0.6, timeline = [{ wait = 0.1 }, { angle = 90 }, { wait = 0.11 }, { speed = 5 }] }\n";

fn drawn<const N: usize>(world: &World<N>, share: f32) -> BTreeMap<ProjectileHandle, Vector<N>> {
    let mut data = DrawData::with_details();
    world.write_instances_at(share, &mut data);
    data.details
        .iter()
        .zip(&data.instances)
        .map(|(detail, instance)| (detail.handle, instance.position()))
        .collect()
}

fn a_tick_starts_where_the_last_ended<const N: usize>() {
    let (mut world, random) = (
        stage::<N>(&format!("[world]\ndimensions = {N}\n{KINDS}")).1,
        &mut Rng::with_seed(1),
    );
    world
        .add_wall(enfilade::Wall::cuboid([8.0; N]).at(Vector::X * 12.0))
        .unwrap();
    let mut compared = 0;
    for _ in 0..60 {
        for name in ["straight", "bouncing", "falling", "ordered", "scripted"].repeat(30) {
            let shot = Shot::new(
                name.into(),
                within::<N>(random, 5.0),
                direction::<N>(random) * 40.0,
            );
            world
                .launch(shot.turn_rate(if random.bool() {
                    between(random, -900.0, 900.0)
                } else {
                    0.0
                }))
                .unwrap();
        }
        let before = drawn(&world, 1.0);
        world.step();
        for projectile in world
            .projectiles()
            .step_by(7)
            .map(|it| it.identity.handle)
            .collect::<Vec<_>>()
        {
            let change = Change {
                heading: Some(direction(random)),
                turn_rate: Some(50.0),
                ..Change::new()
            };
            if random.bool() {
                world.change_projectile(projectile, change)
            } else {
                world.remove_projectile(projectile)
            }
            .unwrap();
        }
        for (handle, position) in drawn(&world, 0.0) {
            assert_near(position, before[&handle].0, 1e-4);
            compared += 1;
        }
    }
    assert!(compared > 30_000, "{compared}");
}

#[test]
fn a_tick_is_drawn_from_where_the_last_ended() {
    a_tick_starts_where_the_last_ended::<2>();
    a_tick_starts_where_the_last_ended::<3>();
}
