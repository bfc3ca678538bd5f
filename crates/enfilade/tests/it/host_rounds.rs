//! The limit on how often a step asks its host. `peers/` tests hosting on a real physics engine.

use enfilade::{Answer, Body, Gun, Query, Target};

use crate::support::stage;

#[test]
fn rounds_are_bounded_and_nothing_gets_through() {
    let mut world = stage::<2>(
        "[projectile.ball]\nbounce = {}\n[[shot]]\nprojectile = 'ball'\nvelocity = [60000, 0]",
    )
    .1;
    let mut rounds = 0;
    let mut gap = |query: &Query<2>| {
        rounds += 1;
        let side = query.to[0].signum();
        (query.to[0].abs() > 1.0).then(|| {
            Answer::new(
                (side - query.from[0]) / (query.to[0] - query.from[0]),
                [side, 0.0],
                [-side, 0.0],
                1,
            )
        })
    };
    world.step_with(&mut gap).unwrap();
    assert_eq!(rounds, enfilade::limits::HOST_ROUNDS);
    assert!(world.projectiles().next().unwrap().position[0].abs() < 1.0);
}

#[test]
fn a_crowd_behind_the_hosts_wall_does_not_hide_the_target_in_the_open() {
    for hidden in [0u16, 30, 3000] {
        let mut world = stage::<2>(
            "projectile.p = {}
             weapon.w = { projectile = 'p', speed = 300, cooldown = 0.1 }",
        )
        .1;
        for index in 0..hidden {
            let position = [10.0 + f32::from(index % 30), -f32::from(index / 30) / 10.0];
            world.add_body(Body::circle(0.3).at(position)).unwrap();
        }
        let open = world.add_body(Body::circle(0.3).at([0.0, 50.0])).unwrap();
        let gun = Gun::new("w".into());
        let guns = [gun.clone().automatic(), gun.assisted()].map(|gun| world.add_gun(gun).unwrap());
        let mut wall = |query: &Query<2>| {
            let fraction = (5.0 - query.from[0]) / (query.to[0] - query.from[0]);
            let point = query.from.lerp(query.to, fraction);
            let crosses = (0.0..=1.0).contains(&fraction);
            crosses.then(|| Answer::new(fraction, point, [-1.0, 0.0], 1))
        };
        world.step_with(&mut wall).unwrap();
        for gun in guns {
            assert_eq!(
                world.gun(gun).unwrap().target,
                Some(Target::Body(open)),
                "{hidden}"
            );
        }
    }
}
