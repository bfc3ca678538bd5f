//! The aim solver.

use enfilade::{Ballistics, Body, EventKind, Gun, Vector};
use fastrand::Rng;

use crate::support::{assert_near, between, direction, each, run, stage, within};

fn solved_shots_hit<const N: usize>() {
    let (random, mut fired) = (&mut Rng::with_seed(N as u64), 0);
    for case in 0..400 {
        let flight = [
            "",
            "drag = 0.3",
            "quadratic_drag = 0.004",
            "acceleration = 15\nmax_speed = 90",
            "drag = 0.2\nphysical = { thrust = 5 }",
        ][case % 5];
        let (gravity, wind) = (
            Vector::<N>::Y * [0.0, -9.8, -9.8][case % 3],
            within::<N>(random, 8.0),
        );
        let weapon = format!(
            "speed = {}\nlob = {}\ninherit_velocity = {}",
            between(random, 40.0, 90.0),
            random.bool(),
            random.u8(..2)
        );
        let text = format!(
            "[world]\ngravity = {:?}\nwind = {:?}\n[projectile.p]\nlifetime = 25\n{flight}\n[weapon.w]\nprojectile = 'p'\ncooldown = 99\n{weapon}",
            gravity.0, wind.0
        );
        let mut world = stage::<N>(&text).1;
        let carrier = world
            .add_body(Body::default().velocity(within(random, 10.0)))
            .unwrap();
        world
            .add_body(
                Body::new(enfilade::Shape::Sphere(0.4))
                    .at(direction::<N>(random) * between(random, 5.0, 150.0))
                    .velocity(within(random, 8.0)),
            )
            .unwrap();
        let gun = world
            .add_gun(
                Gun::new("w".into())
                    .automatic()
                    .carrier(carrier)
                    .barrel(between(random, 0.0, 3.0)),
            )
            .unwrap();
        world.step();
        let (shots, mut events) = (
            world.gun(gun).unwrap().shots as usize,
            world.events().to_vec(),
        );
        world.remove_gun(gun).unwrap();
        events.extend(run(&mut world, 25.0));
        assert_eq!(
            each!(events, _, EventKind::Hit { .. } => ()).len(),
            shots,
            "case {case}: {text}"
        );
        fired += shots;
    }
    assert!(fired > 280, "only {fired} had a solution");
}

#[test]
fn the_solvers_shots_hit() {
    solved_shots_hit::<2>();
    solved_shots_hit::<3>();
}

#[test]
fn the_solver_knows_the_edge_of_its_range() {
    let mortar = Ballistics {
        gravity: Vector([0.0, -10.0]),
        ..Ballistics::new(50.0)
    };
    assert_near(
        mortar
            .solve([0.0; 2], [249.99, 0.0], [0.0; 2])
            .unwrap()
            .direction,
        [0.71, 0.704],
        0.003,
    );
    assert_eq!(mortar.solve([0.0; 2], [250.01, 0.0], [0.0; 2]), None);
    assert_eq!(
        Ballistics::new(5.0).solve([0.0; 2], [10.0, 0.0], [6.0, 0.0]),
        None
    );
    assert_eq!(
        Ballistics {
            lifetime: 1.9,
            ..Ballistics::new(5.0)
        }
        .solve([0.0; 2], [10.0, 0.0], [0.0; 2]),
        None
    );
}
