//! Starts the effects that views ask for, moves them, and releases them when they end.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use enfilade::Tag;

use super::pool::{EffectPools, Pooled};
use crate::View;
use crate::hierarchy::Poses;
use crate::view::{EffectEnd, EffectQueue, EffectRequest};

/// The seconds after which an effect stops waiting for its stop event, which a rollback can lose.
const STOP_TIMEOUT: f32 = 60.0;

/// Marks the root entity of a pooled effect while it is visible.
///
/// Filter your own systems with `With<Showing>` to skip the effects that are idle in their pools.
#[derive(Component, Debug)]
#[component(storage = "SparseSet")]
pub struct Showing {
    /// The entity with the [`View`] that the effect belongs to.
    pub view: Entity,
    /// The generation of the view's queue when the effect started.
    generation: u32,
    /// In the view's space.
    pose: Transform,
    end: EffectEnd,
    /// Whether its stop event has come.
    is_stopped: bool,
    age: f32,
    /// Whether anything in it is playing in this frame, or `None` if nothing in it can play.
    is_playing: Option<bool>,
}

impl Showing {
    #[cfg(feature = "audio")]
    pub(super) fn is_flight(&self) -> bool {
        matches!(self.end, EffectEnd::Projectile(_))
    }

    /// Notes the state of one of the things that play in the effect.
    pub(super) fn note_playback(&mut self, is_playing: bool) {
        self.is_playing = Some(is_playing || self.is_playing == Some(true));
    }

    /// Ages the effect by a frame. Returns its pose in the view, or `None` if it has ended.
    fn advance(&mut self, seconds: f32, queue: &EffectQueue) -> Option<Transform> {
        self.age += seconds;
        let is_playing = self.is_playing.take();
        if self.generation != queue.generation {
            return None;
        }
        let is_alive = match self.end {
            EffectEnd::Projectile(key) => return queue.flight_pose(key),
            EffectEnd::Playback => is_playing == Some(true),
            EffectEnd::PlaybackOrStop(id) => {
                self.is_stopped |= queue.stopped.contains(&id) || self.age > STOP_TIMEOUT;
                is_playing.unwrap_or(!self.is_stopped)
            }
        };
        is_alive.then_some(self.pose)
    }
}

/// Triggered on the root entity of a pooled effect each time it is shown. Observe it to restart
/// whatever the effect plays.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectShown {
    /// The effect's root entity.
    pub entity: Entity,
    /// The name of its pool.
    pub name: Tag,
    /// The entity with the [`View`] that the effect belongs to.
    pub view: Entity,
}

/// Releases the effects of views that have been despawned.
pub(super) fn release_orphans(
    mut commands: Commands,
    effects: Query<(Entity, &Showing)>,
    views: Query<(), Or<(With<View<2>>, With<View<3>>)>>,
) {
    for (effect, showing) in &effects {
        if !views.contains(showing.view) {
            commands.entity(effect).queue_silenced(release);
        }
    }
}

pub(super) fn update_effects<const N: usize>(
    mut commands: Commands,
    mut effects: Query<(
        Entity,
        &Pooled,
        &mut Showing,
        &mut Transform,
        &mut Visibility,
    )>,
    views: Query<(&View<N>, &InheritedVisibility)>,
    poses: Poses<Without<Pooled>>,
    time: Res<Time>,
) {
    for (effect, pooled, mut showing, mut transform, mut visibility) in &mut effects {
        let Ok((view, &view_visibility)) = views.get(showing.view) else {
            continue;
        };
        if let Some(pose) = showing.advance(time.delta_secs(), &view.effects) {
            pooled.place(&mut transform, poses.global(showing.view) * pose);
            visibility.set_if_neq(visibility_like(view_visibility));
        } else {
            commands.entity(effect).queue_silenced(release);
        }
    }
}

pub(super) fn start_effects<const N: usize>(
    mut commands: Commands,
    mut views: Query<(
        Entity,
        &mut View<N>,
        &InheritedVisibility,
        Option<&RenderLayers>,
    )>,
    mut pools: ResMut<EffectPools>,
    poses: Poses,
) {
    for (view_entity, mut view, &view_visibility, layers) in &mut views {
        let queue = &mut view.effects;
        for request in std::mem::take(&mut queue.requests) {
            let Some(showing) = showing_for(&request, queue, view_entity) else {
                continue;
            };
            let Some(effect) = pools.acquire(request.name, &mut commands) else {
                continue;
            };
            let start = StartEffect {
                name: request.name,
                global_pose: poses.global(view_entity) * showing.pose,
                showing,
                visibility: visibility_like(view_visibility),
                layers: layers.cloned().unwrap_or_default(),
            };
            commands
                .entity(effect)
                .queue_silenced(|effect: EntityWorldMut| start.apply(effect));
        }
        queue.stopped.clear();
    }
}

/// Returns `None` for a flight effect whose projectile is already gone.
fn showing_for(request: &EffectRequest, queue: &EffectQueue, view: Entity) -> Option<Showing> {
    let mut showing = Showing {
        view,
        generation: queue.generation,
        pose: request.pose,
        end: request.end,
        is_stopped: false,
        age: 0.0,
        is_playing: None,
    };
    match request.end {
        EffectEnd::Playback => {}
        EffectEnd::PlaybackOrStop(id) => showing.is_stopped = queue.stopped.contains(&id),
        EffectEnd::Projectile(key) => showing.pose = queue.flight_pose(key)?,
    }
    Some(showing)
}

/// A command that shows an entity from a pool. It is deferred, as the entity may not exist yet.
struct StartEffect {
    name: Tag,
    showing: Showing,
    global_pose: Transform,
    visibility: Visibility,
    layers: RenderLayers,
}

impl StartEffect {
    fn apply(self, mut effect: EntityWorldMut) {
        let mut transform = effect.get::<Transform>().copied().unwrap_or_default();
        if let Some(pooled) = effect.get::<Pooled>() {
            pooled.place(&mut transform, self.global_pose);
        }
        let name = self.name;
        let view = self.showing.view;
        effect.insert_recursive::<Children>(self.layers).insert((
            self.showing,
            transform,
            self.visibility,
        ));
        // An observer of that insertion may have despawned it.
        if !effect.is_despawned() {
            effect.trigger(|entity| EffectShown { entity, name, view });
        }
    }
}

/// Hides an effect, and returns it to its pool.
fn release(mut effect: EntityWorldMut) {
    let entity = effect.id();
    if let Some(&Pooled { name, .. }) = effect.get::<Pooled>() {
        effect.resource_mut::<EffectPools>().release(name, entity);
    }
    // This comes last, as an observer of it may despawn the effect.
    effect.insert(Visibility::Hidden).remove::<Showing>();
}

/// An effect has no parent to inherit from, so it copies its view's visibility.
fn visibility_like(view: InheritedVisibility) -> Visibility {
    if view.get() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}
