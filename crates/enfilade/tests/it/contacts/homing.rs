//! Where a homing shot steers, and from when.

use std::f32::consts::FRAC_PI_2;

use super::{assert_list, at_each_rate, hits, only_projectile};
use crate::support::{assert_near, run};

#[test]
fn homing_acts_in_a_guns_first_tick_and_in_its_catch_up() {
    // The target is far to the left, so it turns as hard as it can, on a circle.
    for weapon in ["projectile = 'missile', speed = 100", "pattern = 'one'"] {
        let scene = format!(
            "
            world.history = 0.5
            projectile.missile = {{ homing.turn_rate = 90, seek = {{}} }}
            pattern.one.steps = [{{ fire = 'missile', speed = 100 }}]
            weapon.w = {{ charge = 0.513, cooldown = 9, {weapon} }}
            gun = [{{ weapon = 'w' }}]
            body = [{{ shape.circle = 1, position = [0, 500] }}]"
        );
        for rewind in [0.0, 0.005, 0.2] {
            for mut world in at_each_rate(&scene) {
                let gun = world.guns().next().unwrap();
                world.set_rewind(gun, rewind).unwrap();
                run(&mut world, 1.0);
                let (sin, cos) = (FRAC_PI_2 * (1.0 - 0.513 + rewind) as f32).sin_cos();
                let radius = 100.0 / FRAC_PI_2;
                assert_near(
                    only_projectile(&world).position,
                    [radius * sin, radius * (1.0 - cos)],
                    0.01,
                );
            }
        }
    }
}

/// A missile at 50 that turns at once, and a car 100 away that crosses at 30.
fn pursuit(chase: bool) -> String {
    format!(
        "
        projectile.missile = {{ homing.turn_rate = 3600, chase = {chase} }}
        shot = [{{ projectile = 'missile', velocity = [50, 0], target = 'car' }}]
        body = [{{ name = 'car', shape.circle = 1, position = [100, 0], velocity = [0, 30] }}]"
    )
}

#[test]
fn homing_steers_for_the_meeting_point() {
    // It matches the car's 30, and closes the 99 to its surface at 40. It makes up a little for
    // the tick that it takes to turn.
    for mut world in at_each_rate(&pursuit(false)) {
        run(&mut world, 1.0);
        assert_near(only_projectile(&world).velocity, [40.0, 30.0], 0.5);
        assert_list(&hits(&run(&mut world, 3.0)), &[(0, 99.0 / 40.0)], 0.01);
    }
}

#[test]
fn a_chase_follows_the_curve_of_pursuit() {
    // The curve takes 100 × 50 / (50² − 30²) s. The last 1 of it is closed from behind, at 20.
    for mut world in at_each_rate::<2>(&pursuit(true)) {
        assert_list(&hits(&run(&mut world, 4.0)), &[(0, 3.125 - 0.05)], 0.03);
    }
}
