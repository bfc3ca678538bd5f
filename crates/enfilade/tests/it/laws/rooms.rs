//! Nothing leaves a closed room.

use enfilade::{BodyHandle, Rotation, Vector, World};

use super::dice::Dice;
use super::history::History;
use super::levels::{HALF, Recipe, slabs};
use super::projectiles::{Feature, REACH, Without};
use super::setup::{Block, Body, Form, Isometry, Launcher, Setup, axis};
use super::{Evidence, Verdict, check, laws};

laws!(
    nothing_leaves_a_mesh,
    nothing_leaves_a_room_of_boxes,
    nothing_leaves_a_moving_room,
);

/// The number of a body that surrounds the room, and that no shot, splash or beam may reach.
const OUTSIDE: u64 = 100;

fn nothing_leaves_a_mesh<const N: usize>() {
    check(contents_of_still_room::<N>, |contents, dice| {
        let mut setup = contents.clone();
        setup.walls.push(Block {
            form: dice.pick(&[Form::Mesh, Form::LevelMesh]),
            position: Vector::ZERO,
            rotation: Rotation::IDENTITY,
            size: Vector::splat(2.0 * HALF),
            surface: "stone",
        });
        stays_inside(setup, Body::default(), dice)
    });
}

fn nothing_leaves_a_room_of_boxes<const N: usize>() {
    check(contents_of_still_room::<N>, |contents, dice| {
        let mut setup = contents.clone();
        let slabs = slabs(HALF, dice.pick(&[0.02, 0.5]), 1.0);
        let is_tiled = dice.chance(0.5);
        for slab in slabs {
            let tiles = if is_tiled { tiles(slab) } else { vec![slab] };
            setup.walls.extend(tiles);
        }
        stays_inside(setup, Body::default(), dice)
    });
}

fn nothing_leaves_a_moving_room<const N: usize>() {
    // The room would rightly leave behind a shot that waits, or is stuck to something else.
    let generate = |dice: &mut Dice| {
        if dice.chance(0.5) {
            return contents::<N>(dice, &[Feature::Delay, Feature::Sticking]);
        }
        let mut setup = contents(dice, &[Feature::Delay, Feature::Health]);
        setup.bodies.clear();
        setup.walls.clear();
        setup
    };
    check(generate, |contents, dice| {
        let mut room = Body {
            number: OUTSIDE + 1,
            velocity: dice.direction() * dice.often_zero(30.0),
            spin: dice.often_zero(120.0),
            zones: slabs(HALF, dice.pick(&[0.05, 0.5]), 1.0),
            keys: vec!["solid = true".into()],
            ..Body::default()
        };
        if dice.chance(0.5) {
            room.zones.extend(linings(dice, &[Form::Box]));
        }
        let mut setup = contents.clone();
        // It leaves the guns behind too, so none may fire after the start.
        for shot in &mut setup.shots {
            if matches!(shot.launcher, Launcher::AutomaticGun | Launcher::Beam) {
                shot.launcher = Launcher::Gun;
            }
        }
        setup.bodies.push(room.clone());
        stays_inside(setup, room, dice)
    });
}

/// Four boxes that meet flush in place of one, or two in 2D.
fn tiles<const N: usize>(slab: Block<N>) -> Vec<Block<N>> {
    let mut tiles = vec![slab];
    for index in (0..N).filter(|&index| slab.size[index] > HALF) {
        let quarter = axis(index) * (slab.size[index] / 4.0);
        let halves = |tile: &Block<N>| {
            [-quarter, quarter].map(|shift| Block {
                position: tile.position + shift,
                size: tile.size - quarter * 2.0,
                ..*tile
            })
        };
        tiles = tiles.iter().flat_map(halves).collect();
    }
    tiles
}

/// Panels that shots can pass, which are flush with the room's walls or run through them.
fn linings<const N: usize>(dice: &mut Dice, forms: &[Form]) -> Vec<Block<N>> {
    let mut panels = slabs(HALF - 0.04, 0.04, 0.0);
    panels.retain(|_| dice.chance(0.6));
    for panel in &mut panels {
        panel.form = dice.pick(forms);
        panel.surface = dice.pick(&["wood", "glass"]);
        if dice.chance(0.4) {
            let outward = panel.position.normalize();
            panel.position += outward * 0.4;
            panel.size += outward.abs() * 0.8;
        }
    }
    panels
}

fn contents_of_still_room<const N: usize>(dice: &mut Dice) -> Setup<N> {
    // A body that walks through the wall rightly takes along what is stuck to it.
    let left_out = dice.pick(&[Feature::Sticking, Feature::Motion]);
    let mut setup = contents(dice, &[left_out]);
    let forms = [Form::Box, Form::Mesh, Form::LevelMesh];
    setup.walls.extend(linings(dice, &forms));
    setup
}

fn contents<const N: usize>(dice: &mut Dice, left_out: &[Feature]) -> Setup<N> {
    let recipe = Recipe {
        features: Without(left_out),
        speeds: dice.pick(&[[2.0, 20.0], [8.0, 60.0], [60.0, 600.0]]),
        ..Recipe::ANYTHING
    };
    let mut setup = recipe.scene(dice);
    for shot in &mut setup.shots {
        shot.projectile.lifetime *= 2.0;
        if dice.chance(0.3) {
            // At a corner, an edge or the middle of a wall.
            let mark = Vector([0; N].map(|_| dice.pick(&[-HALF, 0.0, HALF])));
            shot.direction = (mark - shot.position).unit_or(Vector::X);
        }
        // Only the pivot of a gun need be in the room.
        if shot.launcher.has_barrel() && dice.chance(0.4) {
            let pivot = shot.position;
            shot.barrel = dice.number(1.0, HALF);
            shot.position = pivot + shot.direction * shot.barrel;
        }
    }
    setup
}

/// Runs the scene somewhere else and turned. The room moves as the body `room` does.
fn stays_inside<const N: usize>(mut setup: Setup<N>, room: Body<N>, dice: &mut Dice) -> Verdict {
    setup.bodies.push(Body {
        number: OUTSIDE,
        zones: slabs(HALF + REACH + 0.5, 1.0, 1.0),
        keys: Vec::new(),
        ..room
    });
    let has_square_field = !setup.fields.is_empty();
    let setup = setup.moved(Isometry {
        mirrors: false,
        degrees: dice.often_zero(180.0) * f32::from(!has_square_field),
        shift: dice.direction() * dice.often_zero(300.0),
    });

    let world = setup.world();
    let frame = world.bodies().last().unwrap();
    let mut first_leak = None;
    let history = History::record(world, |world| {
        world.step();
        let leak = shot_outside(world, frame).map(|shot| (shot, world.time()));
        first_leak = first_leak.or(leak);
    });
    if let Some((shot, time)) = first_leak {
        return Err(format!("# Shot {shot} is outside at {time:.4} s.\n{setup}"));
    }
    for (shot, records) in &history.0 {
        if let Some(record) = records.iter().find(|record| record.target == OUTSIDE) {
            return Err(format!("# Shot {shot} got out: {record:?}\n{setup}"));
        }
    }
    Ok(Evidence {
        shots: history.shots_that_touched(),
        grazes: 0,
    })
}

/// The number of a shot that is outside the room. An offset hitbox swings round as its shot turns,
/// so either its centre or the shot's position may be in the wall, but never both.
fn shot_outside<const N: usize>(world: &World<N>, frame: BodyHandle) -> Option<u64> {
    let frame = world.body(frame).unwrap();
    let room = Block {
        form: Form::Box,
        position: frame.position,
        rotation: frame.rotation,
        size: Vector::splat(2.0 * HALF),
        surface: "",
    };
    let outside = world.projectiles().find(|shot| {
        let (_, centre, _) = world.projectile_shape(shot.identity.handle).unwrap();
        room.clearance(centre).min(room.clearance(shot.position)) > 0.005
    });
    outside.map(|shot| shot.identity.user)
}
