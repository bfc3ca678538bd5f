//! The pools: they show, move and put back effects' entities.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::Tag;

use crate::View;
use crate::poses::Poses;
use crate::view::{Cue, Ending};

/// The most entities in one pool. Past it, an effect is not shown.
const CAPACITY: usize = 4096;
/// The seconds after which an effect that waits for a stop event is put back without one, as a rollback can lose it.
const PATIENCE: f32 = 60.0;

/// The entities that definitions' `effects` name. Each is made when it is first needed, and used again and again.
#[derive(Resource, Default)]
pub struct EffectPools(HashMap<Tag, Pool>);

struct Pool {
    make: Box<dyn Fn(&mut EntityCommands) + Send + Sync>,
    idle: Vec<Entity>,
    size: usize,
}

impl EffectPools {
    /// Says how to make an effect: `make` inserts its components and children. Its `Transform` is taken as relative
    /// to each place where it is shown, with +x along the shot or the surface's normal.
    pub fn add(
        &mut self,
        name: impl Into<Tag>,
        make: impl Fn(&mut EntityCommands) + Send + Sync + 'static,
    ) -> &mut Self {
        let name = name.into();
        let (idle, size) = self
            .0
            .remove(&name)
            .map(|old| (old.idle, old.size))
            .unwrap_or_default();
        self.0.insert(
            name,
            Pool {
                make: Box::new(make),
                idle,
                size,
            },
        );
        self
    }
}

/// On a pooled effect's root while it shows.
#[derive(Component, Debug)]
#[component(storage = "SparseSet")]
pub struct Showing {
    /// The [`View`] that it shows in.
    pub view: Entity,
    round: u32,
    pose: Transform,
    ending: Ending,
    is_stopped: bool,
    age: f32,
    /// Whether anything in it plays in this frame; `None` if nothing in it can.
    is_playing: Option<bool>,
}

impl Showing {
    #[cfg(feature = "audio")]
    pub(super) fn is_flight(&self) -> bool {
        matches!(self.ending, Ending::WithFlight(_))
    }

    pub(super) fn hear(&mut self, is_playing: bool) {
        self.is_playing = Some(is_playing || self.is_playing == Some(true));
    }
}

/// Triggered on a pooled effect's root each time it is shown, so that you can restart what it plays.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectShown {
    /// The effect.
    pub entity: Entity,
    /// Its name.
    pub name: Tag,
    /// The [`View`] that it shows in.
    pub view: Entity,
}

/// It has no parent, so that despawning a gun, a target or a view never takes it from its pool.
#[derive(Component)]
#[component(on_remove = leave_pool)]
pub(super) struct Pooled {
    name: Tag,
    /// The transform that it was made with.
    offset: Transform,
}

/// If a game does despawn one, the pool makes another.
fn leave_pool(mut world: DeferredWorld, context: HookContext) {
    if let Some(name) = world
        .get::<Pooled>(context.entity)
        .map(|pooled| pooled.name)
        && let Some(mut pools) = world.get_resource_mut::<EffectPools>()
        && let Some(pool) = pools.0.get_mut(&name)
    {
        pool.idle.retain(|&idle| idle != context.entity);
        // The game may have replaced the pools since it was made.
        pool.size = pool.size.saturating_sub(1);
    }
}

impl Pooled {
    /// Leaves the scale alone, which is the game's to animate.
    fn place(&self, transform: &mut Transform, pose: Transform) {
        let placed = pose * self.offset;
        (transform.translation, transform.rotation) = (placed.translation, placed.rotation);
    }
}

fn put_back(mut effect: EntityWorldMut) {
    let (entity, name) = (
        effect.id(),
        effect.get::<Pooled>().map(|pooled| pooled.name),
    );
    if let Some(pool) = name.and_then(|name| {
        effect
            .resource_mut::<EffectPools>()
            .into_inner()
            .0
            .get_mut(&name)
    }) {
        pool.idle.push(entity);
    }
    // Last, as an observer of this may despawn it.
    effect.insert(Visibility::Hidden).remove::<Showing>();
}

pub(super) fn forget_lost_views(
    mut commands: Commands,
    effects: Query<(Entity, &Showing)>,
    views: Query<(), Or<(With<View<2>>, With<View<3>>)>>,
) {
    for (effect, _) in effects
        .iter()
        .filter(|(_, showing)| !views.contains(showing.view))
    {
        commands.entity(effect).queue_silenced(put_back);
    }
}

pub(super) fn follow<const N: usize>(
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
        let Ok((View { cues, .. }, is_visible)) = views.get(showing.view) else {
            continue;
        };
        showing.age += time.delta_secs();
        let (is_playing, pose) = (showing.is_playing.take(), Some(showing.pose));
        let pose = match showing.ending {
            Ending::ByItself => pose.filter(|_| is_playing == Some(true)),
            Ending::AtStop(id) => {
                showing.is_stopped |= cues.stopped.contains(&id) || showing.age > PATIENCE;
                pose.filter(|_| is_playing.unwrap_or(!showing.is_stopped))
            }
            Ending::WithFlight(key) => cues.flight(key),
        };
        if let Some(pose) = pose.filter(|_| showing.round == cues.round) {
            pooled.place(&mut transform, poses.global(showing.view) * pose);
            visibility.set_if_neq(if is_visible.get() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        } else {
            commands.entity(effect).queue_silenced(put_back);
        }
    }
}

pub(super) fn show<const N: usize>(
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
    for (view, mut state, is_visible, layers) in &mut views {
        let cues = &mut state.cues;
        for Cue { name, pose, ending } in std::mem::take(&mut cues.queue) {
            let pose = if let Ending::WithFlight(key) = ending {
                cues.flight(key)
            } else {
                Some(pose)
            };
            let Some((pose, pool)) = pose.zip(pools.0.get_mut(&name)) else {
                continue;
            };
            let Some(effect) = pool.take(name, &mut commands) else {
                continue;
            };
            let is_stopped = matches!(ending, Ending::AtStop(id) if cues.stopped.contains(&id));
            let showing = Showing {
                view,
                round: cues.round,
                pose,
                ending,
                is_stopped,
                age: 0.0,
                is_playing: None,
            };
            let visibility = if is_visible.get() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            };
            let (pose, layers) = (
                poses.global(view) * pose,
                layers.cloned().unwrap_or_default(),
            );
            commands
                .entity(effect)
                .queue_silenced(move |mut effect: EntityWorldMut| {
                    let mut transform = effect.get::<Transform>().copied().unwrap_or_default();
                    effect
                        .get::<Pooled>()
                        .inspect(|pooled| pooled.place(&mut transform, pose));
                    effect
                        .insert_recursive::<Children>(layers)
                        .insert((showing, transform, visibility));
                    if !effect.is_despawned() {
                        effect.trigger(|entity| EffectShown { entity, name, view });
                    }
                });
        }
        cues.stopped.clear();
    }
}

impl Pool {
    fn take(&mut self, name: Tag, commands: &mut Commands) -> Option<Entity> {
        self.idle.pop().or_else(|| {
            (self.size < CAPACITY).then(|| {
                self.size += 1;
                let mut effect = commands.spawn((Transform::default(), Visibility::Hidden));
                (self.make)(&mut effect);
                effect.queue_silenced(move |mut effect: EntityWorldMut| {
                    let offset = effect.get::<Transform>().copied().unwrap_or_default();
                    effect.insert(Pooled { name, offset });
                });
                effect.id()
            })
        })
    }
}
