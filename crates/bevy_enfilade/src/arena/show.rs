//! Keeps each arena's view filled.

use bevy::prelude::*;

use super::{Arena, Pace};
use crate::poses::Poses;
use crate::{View, VisualMuzzle};

pub(super) fn place_muzzles<const N: usize>(
    mut arenas: Query<(Entity, &Arena<N>, &mut View<N>)>,
    muzzles: Query<(Entity, &VisualMuzzle)>,
    mut removed: RemovedComponents<VisualMuzzle>,
    poses: Poses,
) {
    let removed: Vec<Entity> = removed.read().collect();
    for (frame, arena, mut view) in &mut arenas {
        removed
            .iter()
            .filter_map(|&gun| arena.gun(gun))
            .for_each(|gun| view.set_muzzle(gun, None));
        for (gun, muzzle) in muzzles
            .iter()
            .filter_map(|(gun, muzzle)| Some((arena.gun(gun)?, muzzle)))
        {
            let position = poses
                .exists(muzzle.entity)
                .then(|| poses.within(muzzle.entity, frame).translation);
            view.set_muzzle(
                gun,
                position.map(|position| (position, muzzle.blend_distance)),
            );
        }
    }
}

pub(super) fn play<const N: usize>(mut arenas: Query<(&Arena<N>, &mut View<N>)>) {
    for (arena, mut view) in &mut arenas {
        view.play(arena.events());
    }
}

pub(super) fn fill<const N: usize>(
    mut arenas: Query<(&Arena<N>, &mut View<N>)>,
    pace: Res<Pace>,
    fixed: Res<Time<Fixed>>,
) {
    for (arena, mut view) in &mut arenas {
        if let Some(open) = &arena.open {
            view.fill(&open.world, open.share(&pace, &fixed));
        }
    }
}

/// A new arena on an entity starts its view afresh.
pub(super) fn reset<const N: usize>(
    new: On<Insert, Arena<N>>,
    mut arenas: Query<(&Arena<N>, &mut View<N>)>,
) {
    if let Ok((arena, mut view)) = arenas.get_mut(new.entity) {
        view.clear();
        view.source = arena
            .plan
            .as_ref()
            .and_then(|plan| plan.asset.path().cloned());
    }
}
