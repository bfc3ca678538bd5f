//! What happens at one instant happens together.

use enfilade::EventKind;

use super::{assert_list, at_each_rate, hits};
use crate::support::{each, run};

#[test]
fn a_body_takes_each_shot_of_the_instant_in_which_it_is_destroyed() {
    // Two get to it at 0.113 s. The third is 1 ms later, and flies through.
    let scene = "
        projectile.slug.damage = 10
        body = [{ shape.circle = 1, health = 5, user = 1 }]
        shot = [
          { projectile = 'slug', position = [0, 12.4], velocity = [0, -100] },
          { projectile = 'slug', position = [-12.3, 0], velocity = [100, 0] },
          { projectile = 'slug', position = [12.3, 0], velocity = [-100, 0] },
        ]";
    for mut world in at_each_rate::<2>(scene) {
        let events = run(&mut world, 0.5);
        assert_list(&hits(&events), &[(1, 0.113); 2], 1e-6);
        assert_eq!(each!(events, _, EventKind::Destroyed { .. } => ()).len(), 1);
        assert_eq!(world.projectile_count(), 1);
    }
}

#[test]
fn two_drones_that_meet_hit_each_other_in_either_order() {
    // The gap of 10 − 0.7 closes at 100.
    let slow = "{ projectile = 'small', velocity = [30, 0], team = 'red' }";
    let fast = "{ projectile = 'large', position = [10, 0], velocity = [-70, 0], team = 'blue' }";
    for [first, second] in [[slow, fast], [fast, slow]] {
        let scene = format!(
            "
            projectile.small = {{ shape.circle = 0.2, health = 1, damage = 1, pierce = 9 }}
            projectile.large = {{ extends = 'small', shape.circle = 0.5 }}
            shot = [{first}, {second}]"
        );
        for mut world in at_each_rate::<2>(&scene) {
            assert_list(&hits(&run(&mut world, 0.5)), &[(0, 0.093); 2], 1e-6);
            assert_eq!(world.projectile_count(), 0);
        }
    }
}
