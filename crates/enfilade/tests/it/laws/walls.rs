//! A wall acts the same however it is made, and whoever holds it.

use enfilade::{Answer, Area, Query, World};

use super::compare::Tolerance;
use super::dice::Dice;
use super::history::History;
use super::levels::{AIMED_BY_HAND, Recipe};
use super::projectiles::{Feature, REACH, Without};
use super::setup::{Block, Form, Setup};
use super::{check, laws};

laws!(a_mesh_equals_its_boxes, host_walls_equal_our_own);

fn a_mesh_equals_its_boxes<const N: usize>() {
    let generate = |dice: &mut Dice| {
        // A mesh has no inside for a child to be born in, or for a body to carry a shot into.
        let left_out = dice.pick(&[
            &[Feature::Children][..],
            &[Feature::Penetration, Feature::Motion],
        ]);
        let recipe = Recipe {
            features: Without(left_out),
            launchers: &AIMED_BY_HAND,
            forms: &[Form::Box],
            ..Recipe::ANYTHING
        };
        recipe.scene_in_room::<N>(dice)
    };
    check(generate, |setup, dice| {
        let form = dice.pick(&[Form::Mesh, Form::LevelMesh]);
        // In one mesh, solids of one surface that touch are one solid.
        let setup = &match form {
            Form::LevelMesh => with_panes_apart(setup),
            _ => setup.clone(),
        };
        let mut meshed = setup.clone();
        for wall in &mut meshed.walls {
            wall.form = form;
        }
        let other = format!("With each box as a {form:?}");
        Tolerance::ROUNDING.compare(setup, Setup::history, &meshed.history(), other)
    });
}

fn host_walls_equal_our_own<const N: usize>() {
    let generate = |dice: &mut Dice| {
        // An answer gives a wall's thickness only along the straight path of a point. It does not
        // say what is inside the wall, or how a hitbox that has swung into it lies.
        let left_out = dice.pick(&[
            &[Feature::Penetration, Feature::Offset][..],
            &[
                Feature::Hitbox,
                Feature::Curves,
                Feature::Homing,
                Feature::Bouncing,
                Feature::Splash,
                Feature::ProximityFuse,
            ],
        ]);
        let recipe = Recipe {
            features: Without(left_out),
            // A beam asks the host only a few times in a tick.
            launchers: &AIMED_BY_HAND[..5],
            forms: &[Form::Box, Form::Box, Form::Ball],
            ..Recipe::ANYTHING
        };
        // A query can skip only one wall.
        with_panes_apart(&recipe.scene_in_room::<N>(dice))
    };
    check(generate, |setup, _| {
        let other = "With the host holding the walls";
        Tolerance::ROUNDING.compare(setup, Setup::history, &hosted(setup), other)
    });
}

/// Turns to stone each wall that shots can pass and that is near an earlier one.
fn with_panes_apart<const N: usize>(setup: &Setup<N>) -> Setup<N> {
    let mut setup = setup.clone();
    let mut panes: Vec<Block<N>> = Vec::new();
    for wall in &mut setup.walls {
        let reach = wall.size.length() / 2.0 + 2.0 * REACH;
        if !matches!(wall.surface, "wood" | "glass") {
            continue;
        }
        if panes
            .iter()
            .all(|pane| pane.clearance(wall.position) > reach)
        {
            panes.push(*wall);
        } else {
            wall.surface = "stone";
        }
    }
    setup
}

/// Runs the scene with each wall in a world of its own, which stands for a collider of the host's.
fn hosted<const N: usize>(setup: &Setup<N>) -> History<N> {
    let mut world = setup.world();
    let mut colliders = Vec::new();
    while let Some((handle, wall)) = { world.walls().next() } {
        let mut collider = World::new(&Default::default(), Default::default()).unwrap();
        collider.add_wall(wall.clone()).unwrap();
        colliders.push(collider);
        world.remove_wall(handle).unwrap();
    }
    let mut host = |query: &Query<N>| {
        let answers = (0..).zip(&colliders);
        let answers = answers.filter_map(|(id, collider)| cast(collider, id, query));
        answers.min_by(|a, b| a.share.total_cmp(&b.share))
    };
    History::record(world, |world| world.step_with(&mut host).unwrap())
}

fn cast<const N: usize>(collider: &World<N>, id: u64, query: &Query<N>) -> Option<Answer<N>> {
    if query.ignore == Some(id) {
        return None;
    }
    let start = Area {
        shape: query.shape,
        position: query.from,
        rotation: query.rotation,
    };
    let hit = collider.shape_cast(start, query.to, None).unwrap()?;
    let mut entry = hit.contact;
    if hit.fraction == 0.0 {
        // The way out is the shortest from the shape's centre, which is what a ball finds.
        let ball = Area::ball(query.from, REACH);
        entry = collider.shape_cast(ball, query.to, None).unwrap()?.contact;
    }

    // The far side of a convex collider is where a ray from beyond it comes in.
    let direction = (query.to - query.from).unit_or(-entry.normal);
    let near = if hit.fraction == 0.0 {
        query.from
    } else {
        entry.point
    };
    let exit = collider
        .raycast(near + direction * 30.0, near, None)
        .unwrap();
    Some(Answer {
        surface: entry.surface,
        thickness: exit.map_or(0.0, |exit| exit.point.distance(near)),
        ..Answer::new(hit.fraction, entry.point, entry.normal, id)
    })
}
