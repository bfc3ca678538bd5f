//! A rewound gun aims at bodies where its shots will meet them.

use enfilade::{Body, EventKind, Gun, Pointing, Shape, Vector, World};

use super::{TICK_RATES, assert_all_near, at_rate, healths, held, point};
use crate::support::{each, launch_times, run};

const ARMS: &str = "world.history = 0.5
    projectile.p.damage = 10
    pattern.aimed.steps = [{ fire = 'p', aim = true, speed = 1e5 }]
    [weapon]
    rifle = { projectile = 'p', speed = 200, cooldown = 9, target_cone = 5 }
    laser = { projectile = 'p', hitscan = true, cooldown = 9, target_cone = 5 }
    wand = { pattern = 'aimed', cooldown = 9, target_cone = 5 }
    ray = { beam.damage_per_second = 200, target_cone = 5 }";

/// After half a second, a runner who was 2° above +x at 0.27 s is 14° above it.
fn runner<const N: usize>(rate: u32) -> World<N> {
    let mut world = at_rate::<N>(rate, ARMS);
    let body = Body::new(Shape::Sphere(0.2)).at(point(20.0, -4.7, 0.0));
    let body = body.velocity(Vector::Y * 20.0).health(10.0);
    world.add_body(body).unwrap();
    run(&mut world, 0.5);
    world
}

fn kills<const N: usize>() {
    for rate in TICK_RATES {
        for weapon in ["rifle", "laser", "wand", "ray"] {
            for gun in [Gun::assisted, Gun::automatic] {
                let mut world = runner::<N>(rate);
                let gun = held(&mut world, gun(Gun::new(weapon.into())));
                world.point_gun(gun, Pointing::Along(Vector::X)).unwrap();
                world.set_rewind(gun, 0.23).unwrap();
                run(&mut world, 0.1);
                assert_eq!(healths(&world), [0.0], "{weapon}, {rate} Hz, {N}D");
            }
        }
    }
}

#[test]
fn every_kind_of_weapon_finds_and_hits_what_its_player_saw() {
    kills::<2>();
    kills::<3>();
}

#[test]
fn a_rewound_gun_passes_over_a_body_that_has_been_destroyed_since() {
    let mut world = runner::<2>(60);
    let body = world.bodies().next().unwrap();
    world.set_health(body, 0.0).unwrap();
    let gun = world.add_gun(Gun::new("rifle".into()).automatic()).unwrap();
    world.set_rewind(gun, 0.23).unwrap();
    assert_eq!(launch_times(&run(&mut world, 0.1)), [0.0; 0]);
}

#[test]
fn a_rewound_gun_is_not_blocked_by_where_its_own_hull_was() {
    let mut world = at_rate::<2>(60, ARMS);
    world.add_body(Body::circle(1.0).at([20.0, 0.0])).unwrap();
    let tank = Body::cuboid([2.0, 2.0]).solid(true).velocity([-20.0, 0.0]);
    let tank = world.add_body(tank).unwrap();
    run(&mut world, 0.5);
    let gun = Gun::new("laser".into()).carrier(tank).at([1.5, 0.0]);
    let gun = world.add_gun(gun.automatic()).unwrap();
    world.set_rewind(gun, 0.23).unwrap();
    let hits = each!(run(&mut world, 0.1), time, EventKind::Hit { .. } => time);
    assert_all_near(&hits, &[0.5], 1e-6);
}
