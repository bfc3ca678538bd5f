//! The pool, under random changes, against a plain list.

use std::collections::BTreeMap;

use super::Projectiles;
use super::testing::Rig;
use crate::defs::ProjectileDef;
use crate::flight::FlightMode;
use crate::handle::ProjectileHandle;
use crate::math::InstructionSet;
use crate::tick::Edit;

/// Each projectile's kind, and its speed, which no other has.
type Model = BTreeMap<ProjectileHandle, (u32, f32)>;

fn change_at_random(rig: &mut Rig, model: &mut Model, random: &mut fastrand::Rng, turn: u16) {
    // It grows past several chunks, and then shrinks.
    let is_growing = (turn / 1500).is_multiple_of(2);
    let kind = random.u32(0..2);
    if model.is_empty() || random.f32() < if is_growing { 0.7 } else { 0.1 } {
        if let Some(slot) = rig.spawn(kind, [f32::from(turn), 0.0]) {
            model.insert(rig.projectiles.handle(slot), (kind, turn.into()));
        }
        return;
    }
    let handle = *model.keys().nth(random.usize(0..model.len())).unwrap();
    let slot = rig.projectiles.find(handle).unwrap();
    match random.u32(0..5) {
        0 => rig.system().edit(
            slot,
            Edit::Mode([FlightMode::Coasting, FlightMode::Resting][kind as usize]),
        ),
        1 => {
            rig.system().edit(slot, Edit::Kind(kind));
            model.get_mut(&handle).unwrap().0 = kind;
        }
        _ => {
            rig.system().remove(slot);
            model.remove(&handle);
            assert!(rig.projectiles.find(handle).is_err());
        }
    }
}

#[test]
fn rows_and_slots_stay_in_step_and_survive_saving() {
    let mut rig = Rig::new([
        ("a", ProjectileDef::default()),
        ("b", ProjectileDef::default()),
    ]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut model = Model::new();
    let mut most = 0;
    for turn in 0..6000 {
        change_at_random(&mut rig, &mut model, &mut random, turn);
        most = most.max(model.len());
        if turn % 50 != 0 {
            continue;
        }
        let catalog = &rig.context.catalog;
        let copy = Projectiles::from_saved(
            rig.projectiles.save_pool(),
            rig.context.settings.capacity,
            catalog,
        )
        .unwrap();
        for projectiles in [&rig.projectiles, &copy] {
            assert!(projectiles.validate(catalog, &rig.collision), "turn {turn}");
            let state = |slot: u32| {
                (
                    projectiles.handle(slot),
                    (projectiles.group(slot).kind, projectiles.origin(slot).speed),
                )
            };
            assert_eq!(
                projectiles.live_slots().map(state).collect::<Model>(),
                model
            );
        }
        let set = InstructionSet::default();
        assert_eq!(copy.digest_pool(set), rig.projectiles.digest_pool(set));
    }
    assert!(most > 700, "only {most}");
}

#[test]
fn a_reserve_is_kept_for_its_own_kind() {
    let reserved = ProjectileDef {
        reserve: 3,
        ..ProjectileDef::default()
    };
    let mut rig = Rig::new([("common", ProjectileDef::default()), ("reserved", reserved)]);
    let capacity = rig.context.settings.capacity as usize;
    let mut fill = |kind: u32| std::iter::from_fn(|| rig.spawn(kind, [1.0, 0.0])).count();
    assert_eq!([fill(0), fill(1)], [capacity - 3, 3]);
}
