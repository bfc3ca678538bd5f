//! Rewound shots that wait, and bodies that have changed since.

use enfilade::{Gun, Rotation, Shot, World2};

use super::{assert_list, at_each_rate, hits};
use crate::support::run;

fn range(delay: f64) -> String {
    format!(
        "
        world.history = 0.5
        projectile.round = {{ damage = 1, delay = {delay} }}
        pattern.one.steps = [{{ fire = 'round', speed = 100 }}]
        weapon.rifle = {{ projectile = 'round', speed = 100, cooldown = 9 }}
        weapon.wand = {{ pattern = 'one', cooldown = 9 }}
        body = [{{ shape.circle = 1, position = [21, 0], health = 9 }}]"
    )
}

/// With no weapon, the game launches the round itself.
const WEAPONS: [Option<&str>; 3] = [None, Some("rifle"), Some("wand")];

/// Fires a round that has 0.2 s to fly, and gives its hits.
fn fire(world: &mut World2, weapon: Option<&str>, rewind: f32) -> Vec<(u64, f64)> {
    println!("{weapon:?}, rewound by {rewind}");
    if let Some(weapon) = weapon {
        let gun = world.add_gun(Gun::new(weapon.into())).unwrap();
        world.set_rewind(gun, rewind.into()).unwrap();
        world.set_trigger(gun, true).unwrap();
    } else {
        let shot = Shot::new("round".into(), [0.0, 0.0], [100.0, 0.0]);
        world.launch(shot.rewind(rewind)).unwrap();
    }
    hits(&run(world, 1.0))
}

#[test]
fn a_rewound_shot_keeps_its_delay() {
    for delay in [0.03, 0.13, 0.31] {
        for weapon in WEAPONS {
            for mut world in at_each_rate(&range(delay)) {
                run(&mut world, 0.5);
                assert_list(
                    &fire(&mut world, weapon, 0.13),
                    &[(0, 0.5 - 0.13 + delay + 0.2)],
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn a_rewound_shot_spares_a_body_that_has_since_respawned() {
    // It would have been hit at 0.35 s. It leaves at 0.5 s, and the round is fired at 0.6 s.
    for (has_died, want) in [(false, &[(0, 0.6)][..]), (true, &[])] {
        for weapon in WEAPONS {
            for mut world in at_each_rate(&range(0.0)) {
                let body = world.bodies().next().unwrap();
                run(&mut world, 0.5);
                if has_died {
                    world.set_health(body, 0.0).unwrap();
                }
                run(&mut world, 0.05);
                world
                    .teleport_body(body, [0.0, 50.0], Rotation::IDENTITY)
                    .unwrap();
                world.set_health(body, 9.0).unwrap();
                run(&mut world, 0.05);
                assert_list(&fire(&mut world, weapon, 0.45), want, 1e-4);
            }
        }
    }
}
