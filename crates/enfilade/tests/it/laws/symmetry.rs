//! Nothing depends on where a scene is, on the order of its parts, or on how time is cut up.

use enfilade::Rotation;

use super::compare::Tolerance;
use super::dice::Dice;
use super::history::History;
use super::levels::{AIMED_BY_HAND, Recipe};
use super::projectiles::{Feature, Without};
use super::setup::{Field, Isometry, Launcher, Setup, turn};
use super::{Verdict, check, laws};

laws!(
    moving_changes_nothing,
    turning_changes_nothing,
    mirroring_changes_nothing,
    reordering_changes_nothing,
    the_tick_rate_changes_no_straight_shot,
    the_tick_rate_hardly_changes_a_curved_shot,
    the_frame_rate_changes_nothing,
);

fn anything<const N: usize>(dice: &mut Dice) -> Setup<N> {
    Recipe::ANYTHING.scene_in_room(dice)
}

/// In 3D, children are spread along a spiral, which has a hand and must start somewhere.
fn without_spirals<const N: usize>(dice: &mut Dice) -> Setup<N> {
    let recipe = Recipe {
        features: Without(if N == 3 { &[Feature::Spread] } else { &[] }),
        ..Recipe::ANYTHING
    };
    recipe.scene_in_room(dice)
}

fn is_unchanged_by<const N: usize>(setup: &Setup<N>, isometry: Isometry<N>) -> Verdict {
    let found = setup.moved(isometry).history();
    let found = found.map(|record| record.point = record.point.map(|it| isometry.undo(it)));
    Tolerance::ROUNDING.compare(setup, Setup::history, &found, format!("After {isometry:?}"))
}

fn moving_changes_nothing<const N: usize>() {
    check(anything::<N>, |setup, dice| {
        let isometry = Isometry {
            shift: dice.vector(-50.0, 50.0),
            ..Isometry::default()
        };
        is_unchanged_by(setup, isometry)
    });
}

fn turning_changes_nothing<const N: usize>() {
    let generate = |dice: &mut Dice| {
        let mut setup = without_spirals::<N>(dice);
        // A level floor can send a shot straight up, and its hitbox then has no roll to keep.
        if N == 3 {
            let tilt = Rotation::yaw_pitch_roll(0.0, 3.0, 2.0).resize();
            let walls = setup.walls.iter_mut().map(|wall| &mut wall.rotation);
            for rotation in walls.chain(setup.bodies.iter_mut().map(|body| &mut body.rotation)) {
                *rotation = tilt * *rotation;
            }
        }
        setup
    };
    check(generate, |setup, dice| {
        let mut isometry = Isometry {
            degrees: dice.number(45.0, 315.0),
            ..Isometry::default()
        };
        // The bounds of a uniform field are square to the axes.
        if (setup.fields.iter()).any(|field| matches!(field, Field::Uniform { .. })) {
            isometry.degrees = (isometry.degrees / 90.0).round() * 90.0;
        }
        is_unchanged_by(setup, isometry)
    });
}

fn mirroring_changes_nothing<const N: usize>() {
    let mirror = Isometry {
        mirrors: true,
        ..Isometry::default()
    };
    check(without_spirals::<N>, |setup, _| {
        is_unchanged_by(setup, mirror)
    });
}

fn reordering_changes_nothing<const N: usize>() {
    let generate = |dice: &mut Dice| {
        // Of hits at one instant, only the one that destroys a body spares it its splash. A child
        // that is born inside two things hits the one that was added first.
        let recipe = Recipe {
            features: Without(&[
                dice.pick(&[Feature::Splash, Feature::Health]),
                dice.pick(&[Feature::Children, Feature::Penetration]),
            ]),
            launchers: &AIMED_BY_HAND,
            ..Recipe::ANYTHING
        };
        recipe.scene_in_room::<N>(dice)
    };
    check(generate, |setup, _| {
        let mut reversed = setup.clone();
        reversed.shots.reverse();
        reversed.walls.reverse();
        reversed.bodies.reverse();
        reversed.fields.reverse();
        let other = "With the placements in reverse order";
        Tolerance::ROUNDING.compare(setup, Setup::history, &reversed.history(), other)
    });
}

fn compare_tick_rates<const N: usize>(left_out: &[Feature], rates: [u32; 2], tolerance: Tolerance) {
    let generate = |dice: &mut Dice| {
        let has_beams = dice.chance(0.5);
        // Until a tick ends, a beam does not see a new projectile, and a destroyed body still carries
        // what is in it or on it.
        let either: &[Feature] = if has_beams {
            &[Feature::Health]
        } else {
            &[Feature::Sticking, Feature::Penetration]
        };
        // A child's hitbox is born overlapping the wall that its parent hit.
        let one_of = [dice.pick(&[Feature::Children, Feature::Hitbox])];
        let left_out = [left_out, either, &one_of].concat();
        let launchers: Vec<_> = (AIMED_BY_HAND.into_iter())
            .filter(|&launcher| has_beams || launcher != Launcher::Beam)
            .collect();
        let recipe = Recipe {
            features: Without(&left_out),
            launchers: &launchers,
            ..Recipe::ANYTHING
        };
        Setup::<N> {
            tick_rate: rates[0],
            ..recipe.scene_in_room(dice)
        }
    };
    check(generate, |setup, _| {
        let other = Setup {
            tick_rate: rates[1],
            ..setup.clone()
        };
        let found = other.history();
        tolerance.compare(setup, Setup::history, &found, format!("At {} Hz", rates[1]))
    });
}

fn the_tick_rate_changes_no_straight_shot<const N: usize>() {
    let left_out = [Feature::Curves, Feature::Homing];
    compare_tick_rates::<N>(&left_out, [20, 144], Tolerance::ROUNDING);
}

/// Within a tick a shot flies along a chord, which at 239 Hz is up to 0.0005 from these paths.
fn the_tick_rate_hardly_changes_a_curved_shot<const N: usize>() {
    let tolerance = Tolerance {
        distance: 0.15,
        seconds: 0.015,
        damage: 0.4,
        nudge: 0.015,
        ..Tolerance::ROUNDING
    };
    compare_tick_rates::<N>(&[Feature::Seeking], [239, 601], tolerance);
}

fn the_frame_rate_changes_nothing<const N: usize>() {
    check(anything::<N>, |setup, dice| {
        let frames_per_second = dice.pick(&[24.0, 50.0, 75.0, 144.0]);
        let found = moved_by_frames(setup, frames_per_second);
        let other = format!("With the bodies moved {frames_per_second} times a second");
        Tolerance::ROUNDING.compare(setup, Setup::history, &found, other)
    });
}

/// Runs the scene as a game would, which says in each frame where the bodies are.
fn moved_by_frames<const N: usize>(setup: &Setup<N>, frames_per_second: f64) -> History<N> {
    let world = setup.world();
    let handles: Vec<_> = world.bodies().collect();
    let mut clock = 0.0;
    History::record(world, |world| {
        clock += 1.0 / frames_per_second;
        for (&handle, body) in handles.iter().zip(&setup.bodies) {
            let position = body.position + body.velocity * clock as f32;
            let rotation = turn(body.spin * clock as f32) * body.rotation;
            world.move_body(handle, position).unwrap();
            world.turn_body(handle, rotation).unwrap();
        }
        world.advance(1.0 / frames_per_second).unwrap();
    })
}
