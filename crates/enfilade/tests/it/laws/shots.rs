//! Every kind of shot obeys the same rules.

use enfilade::{Shot, World};

use super::compare::Tolerance;
use super::dice::Dice;
use super::history::History;
use super::levels::{HALF, Recipe, slabs};
use super::projectiles::{Feature, Without};
use super::setup::{Launcher, Setup};
use super::{check, laws};
use crate::support::run;

laws!(
    a_hitscan_equals_a_very_fast_shot,
    a_fired_shot_equals_a_launched_one,
    a_rewound_shot_equals_one_fired_then,
);

fn a_hitscan_equals_a_very_fast_shot<const N: usize>() {
    // All that needs time to pass is left out. The range of a hitscan counts as its speed.
    let recipe = Recipe {
        features: Without(&[
            Feature::Curves,
            Feature::Homing,
            Feature::TimedChildren,
            Feature::TimedFuse,
            Feature::Delay,
            Feature::Sticking,
            Feature::Health,
            Feature::Motion,
        ]),
        launchers: &[Launcher::Gun],
        speeds: [5000.0, 9000.0],
        ..Recipe::ANYTHING
    };
    let generate = |dice: &mut Dice| {
        let mut setup: Setup<N> = recipe.scene(dice);
        // One runs out of range, and the other out of time, so both must be stopped before that.
        for shot in &mut setup.shots {
            for key in &mut shot.projectile.keys {
                *key = key.replace("count = 'unlimited'", "count = 2");
                *key = key.replace("count = 6", "count = 3");
                *key = key.replace("restitution = 0.2", "restitution = 0.6");
                *key = key.replace("inherit_velocity = 1", "inherit_velocity = 0");
                *key = key.replace("inherit_velocity = 0.5", "inherit_velocity = 0");
            }
        }
        setup
    };
    let tolerance = Tolerance {
        seconds: 0.25,
        ..Tolerance::ROUNDING
    };
    check(generate, |contents, _| {
        let mut setup = contents.clone();
        setup.walls.extend(slabs(HALF, 0.5, 1.0));
        let found = setup.fired_by(Launcher::Hitscan).history();
        tolerance.compare(&setup, Setup::history, &found, "As a hitscan")
    });
}

fn a_fired_shot_equals_a_launched_one<const N: usize>() {
    let recipe = Recipe {
        launchers: &[Launcher::Host],
        ..Recipe::ANYTHING
    };
    check(
        |dice| recipe.scene_in_room::<N>(dice),
        |setup, dice| {
            let launcher = dice.pick(&[Launcher::Gun, Launcher::PatternGun, Launcher::Emitter]);
            let found = setup.fired_by(launcher).history();
            let other = format!("Fired by {launcher:?}");
            Tolerance::ROUNDING.compare(setup, Setup::history, &found, other)
        },
    );
}

fn a_rewound_shot_equals_one_fired_then<const N: usize>() {
    // Splash, the choice of a target and the health that a hit takes are those of the present.
    let recipe = Recipe {
        features: Without(&[Feature::Splash, Feature::Seeking, Feature::Health]),
        launchers: &[
            Launcher::HostWithTarget,
            Launcher::Gun,
            Launcher::PatternGun,
            Launcher::Hitscan,
        ],
        ..Recipe::ANYTHING
    };
    check(
        |dice| recipe.scene_in_room::<N>(dice),
        |setup, dice| {
            let lag = dice.pick(&[0.05, 0.2, 0.4]);
            // What a shot does while it catches up is reported when it is fired.
            let fired_then = |setup: &Setup<N>| {
                let history = setup.history();
                history.map(|record| record.time = record.time.max(lag))
            };
            let found = fired_late(setup, lag);
            let other = format!("Fired at {lag} s, and rewound by as much");
            Tolerance::ROUNDING.compare(setup, fired_then, &found, other)
        },
    );
}

fn fired_late<const N: usize>(setup: &Setup<N>, lag: f64) -> History<N> {
    let mut world = setup.world();
    let guns: Vec<_> = world.guns().collect();
    let launched: Vec<_> = world.projectiles().collect();
    for &gun in &guns {
        world.set_trigger(gun, false).unwrap();
    }
    for projectile in &launched {
        world.remove_projectile(projectile.identity.handle).unwrap();
    }
    run(&mut world, lag);

    for &gun in &guns {
        world.set_rewind(gun, lag).unwrap();
        world.set_trigger(gun, true).unwrap();
    }
    for projectile in launched {
        let identity = projectile.identity;
        let velocity = projectile.heading * projectile.speed;
        let shot = Shot {
            target: projectile.target,
            user: identity.user,
            rewind: lag as f32,
            ..Shot::new(identity.definition, projectile.position, velocity)
        };
        world.launch(shot).unwrap();
    }
    History::record(world, World::step)
}
