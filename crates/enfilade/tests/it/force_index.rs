//! The index of force fields, against a plain scan of every field.

use enfilade::{Bounds, Falloff, Force, ForceHandle, Shot, Vector, World};
use fastrand::Rng;

use crate::support::{between, direction, stage, within};

const FIELD: f32 = 50.0;

fn force<const N: usize>(random: &mut Rng) -> Force<N> {
    let position = within::<N>(random, FIELD);
    // Some cover all the rest.
    let radius = [0.01, 3.0, 8.0, 8.0, 8.0, 1e9][random.usize(..6)];
    if random.bool() {
        let half = Vector::splat(radius / 2.0);
        return Force::Uniform {
            force: direction::<N>(random) * 30.0,
            bounds: Some(Bounds::new(position - half, position + half)),
        };
    }
    Force::Radial {
        position,
        radius,
        push: between(random, -50.0, 50.0),
        swirl: 10.0,
        falloff: Falloff::default(),
    }
}

fn play<const N: usize>(world: &mut World<N>, forces: &mut Vec<ForceHandle>, seed: u64) {
    let random = &mut Rng::with_seed(seed);
    for _ in 0..5 {
        forces.push(world.add_force(force(random)).unwrap());
        let velocity = direction::<N>(random) * [0.0, 20.0, 900.0][random.usize(..3)];
        let leaf = Shot::new("leaf".into(), within::<N>(random, FIELD), velocity);
        world.launch(leaf).unwrap();
    }
    let removed = forces.remove(random.usize(..forces.len()));
    world.remove_force(removed).unwrap();
    world.step();
}

fn check_against_a_scan<const N: usize>() {
    let (_, mut indexed) = stage::<N>("[projectile.leaf]\nlifetime = 0.5\nphysical = {}");
    let mut scanned = indexed.clone();
    scanned.disable_caches();
    let [mut indexed_forces, mut scanned_forces] = [Vec::new(), Vec::new()];
    for tick in 0..70 {
        if tick % 20 == 19 {
            indexed = World::from_bytes(&indexed.to_bytes()).unwrap();
        }
        play(&mut indexed, &mut indexed_forces, tick);
        play(&mut scanned, &mut scanned_forces, tick);
        assert_eq!(
            indexed.first_difference(&scanned),
            None,
            "{N}D, tick {tick}"
        );
    }
    assert!(indexed.projectile_count() > 50);
}

#[test]
fn an_index_gives_the_pushes_that_a_scan_does() {
    check_against_a_scan::<2>();
    check_against_a_scan::<3>();
}
