//! The limit on how often a step asks its host. `peers/` tests hosting on a real physics engine.

use enfilade::{Answer, Query};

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
