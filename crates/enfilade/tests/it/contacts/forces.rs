//! Force fields act on all of a flight, however it starts and however thin they are.

use super::{at_each_rate, only_projectile};
use crate::support::{assert_near, run};

#[test]
fn a_force_acts_in_a_guns_first_tick_and_in_its_catch_up() {
    for weapon in ["projectile = 'round', speed = 100", "pattern = 'one'"] {
        let scene = format!(
            "
            world.history = 0.5
            projectile.round.physical.mass = 2
            pattern.one.steps = [{{ fire = 'round', speed = 100 }}]
            weapon.w = {{ charge = 0.513, cooldown = 9, {weapon} }}
            gun = [{{ weapon = 'w' }}]
            force = [{{ uniform.force = [0, 80] }}]"
        );
        for rewind in [0.0, 0.005, 0.2] {
            for mut world in at_each_rate(&scene) {
                let gun = world.guns().next().unwrap();
                world.set_rewind(gun, rewind).unwrap();
                run(&mut world, 1.5);
                let age = (1.5 - 0.513 + rewind) as f32;
                assert_near(
                    only_projectile(&world).position,
                    [100.0 * age, 20.0 * age * age],
                    0.005,
                );
            }
        }
    }
}

#[test]
fn a_force_acts_in_a_childs_first_tick() {
    let scene = "
        projectile.pod = { lifetime = 0.013, children = [{ projectile = 'seed', on = 'expiry', inherit_velocity = 1 }] }
        projectile.seed.physical = {}
        shot = [{ projectile = 'pod', velocity = [100, 0] }]
        force = [{ uniform.force = [0, 40] }]";
    for mut world in at_each_rate(scene) {
        run(&mut world, 1.0);
        assert_near(
            only_projectile(&world).position,
            [100.0, 20.0 * 0.987 * 0.987],
            0.005,
        );
    }
}

/// A shot along the x axis, and a field from x = 10.13 to 10.23.
fn thin_field(speed: f32, force: [f32; 2]) -> String {
    format!("
        projectile.round.physical = {{}}
        shot = [{{ projectile = 'round', velocity = [{speed}, 0] }}]
        force = [{{ uniform = {{ force = {force:?}, bounds = {{ min = [10.13, -9], max = [10.23, 9] }} }} }}]")
}

#[test]
fn a_thin_field_gives_its_whole_impulse() {
    // It is crossed in 0.1 / speed, and so adds 2 to the velocity, in effect at its middle.
    for speed in [20.0, 200.0, 2000.0] {
        for mut world in at_each_rate(&thin_field(speed, [0.0, 20.0 * speed])) {
            run(&mut world, 1.0);
            let end = only_projectile(&world);
            assert_near(end.velocity, [speed, 2.0], 0.01);
            assert_near(end.position, [speed, 2.0 * (1.0 - 10.18 / speed)], 0.02);
        }
    }
}

#[test]
fn a_thin_field_turns_back_a_shot_that_is_too_slow_for_it() {
    // It goes in at 1.013 s, to a depth of 10² / 2000, and is out again 0.02 s later. A step
    // is at least 1 ms, and so changes its speed by 1. It may be out by half of that.
    for mut world in at_each_rate(&thin_field(10.0, [-1000.0, 0.0])) {
        run(&mut world, 1.5);
        let end = only_projectile(&world);
        assert_near(end.velocity, [-10.0, 0.0], 0.5);
        assert_near(end.position, [10.13 - 10.0 * 0.467, 0.0], 0.25);
    }
}
