//! A player's controls.

use enfilade::{Body, Controls, EventKind, Gun, Loadout, Pointer, Vector, Wall};

use super::armed;
use crate::support::{assert_near, each, launch_times, run};

struct Hands(usize);

impl Controls for Hands {
    fn active_weapon(&self) -> usize {
        self.0
    }

    fn wants_to_fire(&self) -> bool {
        true
    }
}

#[test]
fn a_loadout_converges_on_the_crosshair_and_waits_out_a_switch() {
    let mut world = armed::<3>("cooldown = 0.1");
    let player = world.add_body(Body::capsule(0.4, 4.0)).unwrap();
    world
        .add_wall(Wall::cuboid([2.0; 3]).at([21.0, 1.5, 0.0]))
        .unwrap();
    let guns = ["base", "w"].map(|weapon| {
        world
            .add_gun(Gun::new(weapon.into()).carrier(player).at([0.0, 0.5, 0.6]))
            .unwrap()
    });
    let (loadout, mut events) = (
        Loadout {
            fallback_distance: 50.0,
            ..Loadout::new(guns)
        },
        Vec::new(),
    );
    for tick in 0..63 {
        let direction = if tick < 10 {
            Vector::X
        } else {
            Vector([0.0, 0.0, -3.0])
        };
        loadout
            .update(
                &mut world,
                &Hands(usize::from(tick >= 10)),
                &Pointer {
                    origin: Vector([0.0, 1.5, 0.0]),
                    direction,
                },
            )
            .unwrap();
        events.extend(run(&mut world, 1.0 / 60.0));
    }
    assert_eq!(launch_times(&events), [0.0, 1.0]);
    assert_near(
        each!(events, _, EventKind::Hit { contact, .. } => contact.point)[0],
        [20.0, 1.5, 0.0],
        1e-3,
    );
    let thin_air = each!(events, _, EventKind::Launched { position, velocity, .. } => position + velocity * 0.506_098_8)
        [1];
    assert_near(thin_air, [0.0, 1.5, -50.0], 1e-2);
}
