//! The way from a gun's pivot to its muzzle.

use super::{assert_list, at_each_rate, hits};
use crate::support::run;

const RANGE: &str = "
    projectile.ball.shape.circle = 0.2
    projectile.late = { extends = 'ball', delay = 0.2 }
    pattern.plain.steps = [{ fire = 'ball', speed = 100 }]
    pattern.late.steps = [{ fire = 'ball', speed = 100, delay = 0.2 }]
    pattern.waiting.steps = [{ wait = 0.2 }, { fire = 'ball', speed = 100 }]
    pattern.nested.steps = [{ wait = 0.2 }, { call = 'plain' }]
    pattern.ahead.steps = [{ fire = 'ball', speed = 100, radius = 1 }]
    gun = [{ weapon = 'w', barrel = 2 }]
    [[body]]
    shape.circle = 0.8
    position = [13, 0]
    user = 1";

/// What each weapon fires, and when that gets to the body. From the muzzle it has 10 to go.
const WEAPONS: [(&str, f64); 8] = [
    ("projectile = 'ball', speed = 100", 0.1),
    ("projectile = 'ball', hitscan = true", 0.0),
    ("projectile = 'late', speed = 100", 0.3),
    ("pattern = 'plain'", 0.1),
    ("pattern = 'late'", 0.3),
    ("pattern = 'waiting'", 0.3),
    ("pattern = 'nested'", 0.3),
    ("pattern = 'ahead'", 0.09),
];

/// Checks the hits of each weapon, given when it would hit the body.
fn for_each_weapon(obstacle: &str, check: impl Fn(&[(u64, f64)], f64)) {
    for (weapon, arrival) in WEAPONS {
        let scene =
            format!("weapon.w = {{ cooldown = 9, {weapon} }}\n{RANGE}\n{obstacle}\nuser = 2");
        for mut world in at_each_rate::<2>(&scene) {
            check(&hits(&run(&mut world, 0.5)), arrival);
        }
    }
}

#[test]
fn a_wall_between_pivot_and_muzzle_stops_every_kind_of_shot() {
    for obstacle in [
        "[[wall]]\nshape.polyline = [[1, -5], [1, 5]]",
        "[[wall]]\nshape.box = [0.1, 5]\nposition = [0.1, 0]",
        "[[wall]]\nshape.box = [1, 5]\nposition = [2, 0]",
        "[[body]]\nshape.box = [0.1, 5]\nposition = [1, 0]\nsolid = true",
    ] {
        for_each_weapon(obstacle, |hits, _| {
            assert!(matches!(hits, [(2, _)]), "{hits:?}")
        });
    }
}

#[test]
fn a_wall_beside_the_barrel_or_behind_it_stops_none() {
    // Each is nearer to the barrel than the ball's radius.
    for obstacle in [
        "[[wall]]\nshape.box = [1, 1]\nposition = [1, -0.6]",
        "[[wall]]\nshape.polyline = [[1, 0.1], [1, 5]]",
        "[[wall]]\nshape.polyline = [[-0.1, -5], [-0.1, 5]]",
        "[[body]]\nshape.box = [1, 1]\nposition = [1, -0.6]\nsolid = true",
    ] {
        for_each_weapon(obstacle, |hits, arrival| {
            assert_list(hits, &[(1, arrival)], 1e-4)
        });
    }
}
