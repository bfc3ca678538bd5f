//! Beams are swept over the tick, and go by the same rules as shots.

use enfilade::{
    Arsenal, Body, EventKind, Gun, Pointing, Shape, Target, Turret, Vector, Wall, World,
};

use super::tick_rates::kill_times;
use super::{Boxes, TICK_RATES, assert_all_near, at_rate, healths, held, point};
use crate::support::{each, run};

fn beam_world<const N: usize>(rate: u32) -> World<N> {
    let scene = "world.history = 0.5\nweapon.w.beam.damage_per_second = 1000";
    at_rate(rate, scene)
}

fn ball<const N: usize>(radius: f32, position: Vector<N>) -> Body<N> {
    Body::new(Shape::Sphere(radius)).at(position).health(1000.0)
}

/// The milliseconds for which each body has been in the beam.
fn burnt<const N: usize>(world: &World<N>) -> Vec<f32> {
    healths(world).iter().map(|left| 1000.0 - left).collect()
}

/// The milliseconds that a beam which turns at a rate spends on a ball.
fn time_across(radius: f64, distance: f64, degrees_per_second: f64) -> f64 {
    2000.0 * (radius / distance).asin().to_degrees() / degrees_per_second
}

fn crossing<const N: usize>() {
    for rate in TICK_RATES {
        let mut world = beam_world::<N>(rate);
        // The second passes behind the first, which hides it for 5 of its 25 ms.
        for (radius, x, y, z) in [
            (0.1, 10.0, -20.7, 0.0),
            (0.5, 20.0, -20.7, 0.0),
            (0.5, 30.0, -3.3, 0.4),
        ] {
            let body = ball(radius, point(x, y, z)).velocity(point(0.0, 40.0, 0.0));
            world.add_body(body).unwrap();
        }
        held(&mut world, Gun::new("w".into()));
        run(&mut world, 1.0);
        let off_centre = if N == 3 { 15.0 } else { 25.0 };
        assert_all_near(&burnt(&world), &[5.0, 20.0, off_centre], 0.01);
    }
}

#[test]
fn a_body_burns_for_as_long_as_it_is_in_the_beam() {
    crossing::<2>();
    crossing::<3>();
}

#[test]
fn a_turning_body_burns_while_its_arm_is_in_the_beam() {
    // A corner is √(2² + 0.05²) from the middle, and the beam is 1.9 from it.
    let degrees = (1.9f64 / 2.0f64.hypot(0.05)).acos() + (0.05f64 / 2.0).atan();
    let want = 2.0 * 2000.0 * degrees.to_degrees() / 720.0;
    for rate in TICK_RATES {
        let mut world = beam_world::<2>(rate);
        let blade = Body::cuboid([4.0, 0.1]).at([20.0, 1.9]).spin(720.0);
        world.add_body(blade.health(1000.0)).unwrap();
        held(&mut world, Gun::new("w".into()));
        run(&mut world, 0.5);
        assert_all_near(&burnt(&world), &[want], 0.3);
    }
}

#[test]
fn a_turning_beam_burns_all_that_it_passes() {
    let want = [time_across(0.2, 30.0, 200.0), time_across(0.2, 60.0, 200.0)];
    for rate in TICK_RATES {
        for way in ["carrier", "turret", "host"] {
            let mut world = beam_world::<2>(rate);
            for (angle, distance) in [(33.0, 30.0), (36.0, 60.0)] {
                let body = ball(0.2, Vector::from_angle(angle) * distance);
                world.add_body(body).unwrap();
            }
            let spinner = world.add_body(Body::default().spin(200.0)).unwrap();
            let gun = Gun::new("w".into());
            let gun = match way {
                "carrier" => gun.carrier(spinner),
                "turret" => gun.turret(Turret::new(200.0)),
                _ => gun,
            };
            let gun = held(&mut world, gun);
            for tick in 0..rate * 2 / 5 {
                let angle = match way {
                    "turret" => Some(90.0),
                    "host" => Some(200.0 * tick as f32 / rate as f32),
                    _ => None,
                };
                if let Some(angle) = angle {
                    let pointing = Pointing::Along(Vector::from_angle(angle));
                    world.point_gun(gun, pointing).unwrap();
                }
                world.step();
            }
            assert_all_near(&burnt(&world), &want, 0.01);
        }
    }
}

#[test]
fn a_moving_beam_is_cut_by_walls_and_by_the_host() {
    // The body is in line from y = 4 to 6, and the post hides it from 4.5 to 5.5.
    for rate in TICK_RATES {
        for is_hosted in [false, true] {
            let mut world = beam_world::<2>(rate);
            world.add_body(ball(1.0, Vector([20.0, 5.0]))).unwrap();
            let carrier = Body::default().at([0.0, 0.1]).velocity([0.0, 10.0]);
            let carrier = world.add_body(carrier).unwrap();
            held(&mut world, Gun::new("w".into()).carrier(carrier));
            if is_hosted {
                Boxes(vec![[[9.5, 4.5], [10.5, 5.5]]]).run(&mut world, 1.0);
            } else {
                let post = Wall::cuboid([1.0, 1.0]).at([10.0, 5.0]);
                world.add_wall(post).unwrap();
                run(&mut world, 1.0);
            }
            assert_all_near(&burnt(&world), &[100.0], if is_hosted { 4.2 } else { 0.01 });
        }
    }
}

#[test]
fn a_beam_moves_on_after_each_kill_and_keeps_its_charge() {
    let weapon = "beam.damage_per_second = 1000, charge = 0.1";
    let gun = || Gun::new("w".into());
    for rate in TICK_RATES {
        // The third is behind the second.
        let times = kill_times(rate, weapon, gun(), &[0.0, 10.0, 10.0, 80.0]);
        assert_all_near(&times, &[0.11, 0.12, 0.13, 0.14], 1e-5);
        let turret = gun().turret(Turret::new(1000.0));
        let times = kill_times(rate, weapon, turret, &[0.0, 10.0, 80.0]);
        assert_all_near(&times, &[0.11, 0.13, 0.21], 1e-5);
    }
}

#[test]
fn a_rewound_beam_burns_bodies_where_they_were_unless_they_have_gone() {
    for rate in TICK_RATES {
        for (rewind, is_respawned, want) in
            [(0.0, false, 0.0), (0.23, false, 25.0), (0.23, true, 0.0)]
        {
            let mut world = beam_world::<2>(rate);
            // It crosses from 0.3875 to 0.4125 s.
            let body = ball(0.5, Vector([20.0, -16.0])).velocity([0.0, 40.0]);
            let body = world.add_body(body).unwrap();
            run(&mut world, 0.5);
            if is_respawned {
                world.set_health(body, 0.0).unwrap();
                world.set_health(body, 1000.0).unwrap();
            }
            let gun = held(&mut world, Gun::new("w".into()));
            world.set_rewind(gun, rewind).unwrap();
            run(&mut world, 0.5);
            assert_all_near(&burnt(&world), &[want], 0.01);
        }
    }
}

#[test]
fn beams_and_pattern_weapons_go_by_their_layers() {
    let scene = "projectile.p = { mask = 2 }
        pattern.inner.steps = [{ fire = 'p', speed = 100 }]
        pattern.outer.steps = [{ call = 'inner' }]
        weapon.wand = { pattern = 'outer', cooldown = 9 }
        weapon.ray = { beam.damage_per_second = 10, mask = 2 }
        wall = [{ position = [5, 0], shape.box = [1, 9], layers = 1 }]
        body = [{ position = [10, 0], shape.circle = 1, health = 50, layers = 1 },
                { position = [20, 0], shape.circle = 1, health = 50, layers = 2, user = 7 }]
        gun = [{ weapon = 'wand', aim = 'automatic' }, { weapon = 'ray', aim = 'automatic' }]";
    let mut world = at_rate::<2>(60, scene);
    let events = run(&mut world, 1.0);
    let far = Target::Body(world.bodies().last().unwrap());
    assert_eq!(
        each!(events, _, EventKind::Volley { target, .. } => target),
        [Some(far)]
    );
    assert_all_near(&healths(&world), &[50.0, 40.0], 1e-3);

    let rifle =
        "projectile.p = {}\nweapon.w = { projectile = 'p', speed = 1, cooldown = 1, mask = 2 }";
    let refusal = Arsenal::from_toml(rifle).unwrap_err().to_string();
    assert!(refusal.contains("is only for a `beam`"), "{refusal}");
}
