//! Keeps each arena's [`View`] up to date.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;

use super::{Arena, StepClock};
use crate::effects::ShowSystems;
use crate::hierarchy::Poses;
use crate::{EnfiladeSystems, View, VisualMuzzle};

pub(super) fn add<const N: usize>(app: &mut App, schedule: InternedScheduleLabel) {
    let after_step = (place_muzzles::<N>, play_events::<N>).chain();
    let each_frame = (place_muzzles::<N>, fill_views::<N>).chain();
    app.register_required_components::<Arena<N>, View<N>>()
        .add_observer(reset_view::<N>)
        .add_systems(schedule, after_step.in_set(EnfiladeSystems::Report))
        .add_systems(PostUpdate, each_frame.in_set(ShowSystems::Fill));
}

fn place_muzzles<const N: usize>(
    mut arenas: Query<(Entity, &Arena<N>, &mut View<N>)>,
    muzzles: Query<(Entity, &VisualMuzzle)>,
    mut removed: RemovedComponents<VisualMuzzle>,
    poses: Poses,
) {
    let removed: Vec<Entity> = removed.read().collect();
    for (arena_entity, arena, mut view) in &mut arenas {
        for &entity in &removed {
            if let Some(gun) = arena.gun(entity) {
                view.set_muzzle(gun, None);
            }
        }
        for (entity, muzzle) in &muzzles {
            let Some(gun) = arena.gun(entity) else {
                continue;
            };
            if poses.exists(muzzle.entity) {
                let position = poses.relative_to(muzzle.entity, arena_entity).translation;
                view.set_muzzle(gun, Some((position, muzzle.blend_distance)));
            } else {
                view.set_muzzle(gun, None);
            }
        }
    }
}

fn play_events<const N: usize>(mut arenas: Query<(&Arena<N>, &mut View<N>)>) {
    for (arena, mut view) in &mut arenas {
        view.play(arena.events());
    }
}

fn fill_views<const N: usize>(mut arenas: Query<(&Arena<N>, &mut View<N>)>, clock: StepClock) {
    for (arena, mut view) in &mut arenas {
        if let Some(state) = arena.state() {
            view.fill(&state.world, state.tick_fraction(&clock));
        }
    }
}

/// Clears the view when an entity is given a new arena.
fn reset_view<const N: usize>(
    inserted: On<Insert, Arena<N>>,
    mut arenas: Query<(&Arena<N>, &mut View<N>)>,
) {
    let Ok((arena, mut view)) = arenas.get_mut(inserted.entity) else {
        return;
    };
    view.clear();
    let config = arena.config.as_ref();
    view.arsenal_path = config.and_then(|config| config.asset.path().cloned());
}
