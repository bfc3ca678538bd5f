//! Shots that stay where they hit.

use enfilade::EventKind;

use super::at_each_rate;
use crate::support::{each, run};

#[test]
fn stuck_arrows_do_not_fill_the_pool() {
    // Each flies for 0.19 s and is stuck for 10 s. At 30 s, those fired from 19.9 s on are left.
    for (target, keys) in [("wall", ""), ("body", ""), ("body", ", solid = true")] {
        let scene = format!(
            "
            world.capacity = 120
            world.bounds = {{ min = [-50, -50], max = [50, 50] }}
            projectile.arrow.sticky = true
            weapon.bow = {{ projectile = 'arrow', speed = 50, cooldown = 0.1 }}
            gun = [{{ weapon = 'bow', trigger = [[0, 29.95]] }}]
            {target} = [{{ shape.box = [1, 9], position = [10, 0]{keys} }}]"
        );
        for mut world in at_each_rate::<2>(&scene) {
            let events = run(&mut world, 30.0);
            assert_eq!(
                each!(events, _, EventKind::Launched { .. } => ()).len(),
                300
            );
            assert_eq!(world.projectile_count(), 101);
        }
    }
}
