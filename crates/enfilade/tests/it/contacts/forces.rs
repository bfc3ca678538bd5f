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
