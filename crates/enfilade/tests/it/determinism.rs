//! The same bits after a rollback, and checksums that notice every change.

use std::collections::HashSet;

use enfilade::{Change, Snapshot};
use fastrand::Rng;

use crate::chaos::{self, TICKS};

fn kinds_of_event<const N: usize>() -> usize {
    let (mut world, mut kinds, mut peak) = (chaos::world::<N>(), HashSet::new(), 0);
    for tick in 1..=TICKS {
        chaos::play(&mut world, 0, tick);
        assert_eq!(world.validate(), Ok(()), "tick {tick}");
        peak = peak.max(world.projectile_count());
        kinds.extend(
            world
                .events()
                .iter()
                .map(|event| std::mem::discriminant(&event.kind)),
        );
        assert!(world.events().is_sorted_by(|a, b| a.time <= b.time));
    }
    assert!(peak > 4096, "enough to be shared among threads");
    kinds.len()
}

#[test]
fn the_chaos_is_real() {
    let kinds = [kinds_of_event::<2>(), kinds_of_event::<3>()];
    assert!(kinds.iter().all(|&count| count >= 19), "{kinds:?}");
}

fn restores_at_random<const N: usize>(seed: u64) {
    let (random, mut straight) = (&mut Rng::with_seed(seed), chaos::world::<N>());
    let mut rolled = straight.clone();
    rolled.disable_caches();
    let mut snapshot = Snapshot::new(&rolled);
    for until in (15..=120).step_by(15) {
        chaos::play(&mut rolled, seed, until - random.u64(1..15));
        rolled.save(&mut snapshot);
        let bytes = random.bool().then(|| rolled.to_bytes());
        chaos::play(&mut rolled, seed + 100, until + random.u64(..5));
        match bytes {
            Some(bytes) => rolled.load(&bytes).unwrap(),
            None => rolled.restore(&snapshot),
        }
        assert_eq!(rolled.validate(), Ok(()), "seed {seed}, tick {until}");
        chaos::play(&mut rolled, seed, until);
        chaos::play(&mut straight, seed, until);
        assert_eq!(
            straight.first_difference(&rolled),
            None,
            "seed {seed}, tick {until}"
        );
        assert_eq!(straight.events(), rolled.events());
    }
}

#[test]
fn a_restored_world_has_the_same_future() {
    (1..=4).for_each(restores_at_random::<2>);
    (5..=8).for_each(restores_at_random::<3>);
}

#[test]
fn the_first_difference_is_named() {
    let (scene, mut world) = crate::support::stage::<2>(
        "[projectile.a]\n[[shot]]\nprojectile = 'a'\nvelocity = [3, 0]\n[[body]]\nname = 'b'\nhealth = 9",
    );
    let (mut other, projectile) = (
        world.clone(),
        world.projectiles().next().unwrap().identity.handle,
    );
    assert_eq!(world.first_difference(&other), None);
    other
        .change_projectile(projectile, Change::new().speed(3.5))
        .unwrap();
    assert_ne!(world.checksum(), other.checksum());
    assert_eq!(
        world.first_difference(&other).unwrap(),
        "projectiles[0].path.origin.speed: 3.0 and 3.5"
    );
    world.set_health(scene.body("b").unwrap(), 4.0).unwrap();
    assert_eq!(
        world.first_difference(&other).unwrap(),
        "bodies[0].health: 4.0 and 9.0"
    );
}

#[test]
fn an_event_keeps_its_identity_when_a_rollback_changes_other_things() {
    let text = "[projectile.a]\n[weapon.w]\nprojectile = 'a'\nspeed = 90\ncooldown = 0.004\npellets = 2\n[[gun]]\nweapon = 'w'\n[[body]]\nposition = [5, 0]\nshape = { circle = 1 }";
    let [mut first, mut again] = [0; 2].map(|_| crate::support::stage::<2>(text).1);
    again
        .launch(enfilade::Shot::new("a".into(), [0.0, 9.0], [0.0, 1.0]))
        .unwrap();
    let [first, again] = [&mut first, &mut again].map(|world| {
        crate::support::run(world, 0.2)
            .iter()
            .map(|event| event.id())
            .collect::<Vec<_>>()
    });
    assert_eq!(first, again[1..]);
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), first.len());
}
