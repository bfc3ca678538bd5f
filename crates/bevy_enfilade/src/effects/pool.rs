//! Pools of effect entities, which are reused instead of despawned.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::Tag;

/// The most entities in one pool. When all are in use, a further effect is not shown.
const CAPACITY: usize = 4096;

/// Says how to build each effect that a definition's `effects` table names: muzzle flashes, trails
/// and impacts.
///
/// An effect's entity is spawned when it is first needed. When it ends it is hidden, and is reused
/// the next time. A name that you have not added shows nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn add_effects(mut pools: ResMut<EffectPools>) {
///     pools.add("flash", |effect| {
///         let sprite = Sprite::from_color(Color::WHITE, Vec2::splat(20.0));
///         effect.insert((sprite, EffectTimer::new(0.1)));
///     });
/// }
/// ```
#[derive(Resource, Default)]
pub struct EffectPools(HashMap<Tag, Pool>);

struct Pool {
    make: Box<dyn Fn(&mut EntityCommands) + Send + Sync>,
    idle: Vec<Entity>,
    /// The number of its entities, idle or not.
    size: usize,
}

impl EffectPools {
    /// Registers the effect called `name`. `make` inserts the components and children of each new
    /// entity.
    ///
    /// A `Transform` that it inserts is an offset from wherever the effect is shown, with +x along
    /// the shot or the surface's normal.
    pub fn add(
        &mut self,
        name: impl Into<Tag>,
        make: impl Fn(&mut EntityCommands) + Send + Sync + 'static,
    ) -> &mut Self {
        let name = name.into();
        let make = Box::new(make);
        if let Some(pool) = self.0.get_mut(&name) {
            pool.make = make;
        } else {
            let pool = Pool {
                make,
                idle: Vec::new(),
                size: 0,
            };
            self.0.insert(name, pool);
        }
        self
    }

    /// Takes an idle entity from a pool, or spawns one. Returns `None` if there is no such pool, or
    /// if it is full.
    pub(super) fn acquire(&mut self, name: Tag, commands: &mut Commands) -> Option<Entity> {
        let pool = self.0.get_mut(&name)?;
        if let Some(idle) = pool.idle.pop() {
            return Some(idle);
        }
        if pool.size >= CAPACITY {
            return None;
        }
        pool.size += 1;
        let mut effect = commands.spawn((Transform::default(), Visibility::Hidden));
        (pool.make)(&mut effect);
        effect.queue_silenced(move |mut effect: EntityWorldMut| {
            let offset = effect.get::<Transform>().copied().unwrap_or_default();
            effect.insert(Pooled { name, offset });
        });
        Some(effect.id())
    }

    pub(super) fn release(&mut self, name: Tag, entity: Entity) {
        if let Some(pool) = self.0.get_mut(&name) {
            pool.idle.push(entity);
        }
    }

    fn forget(&mut self, name: Tag, entity: Entity) {
        if let Some(pool) = self.0.get_mut(&name) {
            pool.idle.retain(|&idle| idle != entity);
            // The game may have replaced the pools since the entity was spawned.
            pool.size = pool.size.saturating_sub(1);
        }
    }
}

/// Marks the root of a pooled effect. The root has no parent, so that despawning a gun, a target or
/// a view never takes it from its pool.
#[derive(Component)]
#[component(on_remove = leave_pool)]
pub(super) struct Pooled {
    pub name: Tag,
    /// The transform that it was built with.
    offset: Transform,
}

impl Pooled {
    /// Moves the effect to a global pose. Leaves the scale alone, which is the game's to animate.
    pub fn place(&self, transform: &mut Transform, pose: Transform) {
        let placed = pose * self.offset;
        transform.translation = placed.translation;
        transform.rotation = placed.rotation;
    }
}

/// If the game despawns a pooled effect, its pool may spawn another.
fn leave_pool(mut world: DeferredWorld, context: HookContext) {
    if let Some(&Pooled { name, .. }) = world.get::<Pooled>(context.entity)
        && let Some(mut pools) = world.get_resource_mut::<EffectPools>()
    {
        pools.forget(name, context.entity);
    }
}
