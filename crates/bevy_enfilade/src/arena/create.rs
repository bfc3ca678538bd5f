//! Creates each arena's world from its asset, and swaps in new definitions when that changes.

use bevy::prelude::*;
use enfilade::{Error, Settings, check};

use super::{Arena, ArenaState, StepClock};
use crate::ArsenalAsset;

/// How to create an arena's world.
pub(super) struct ArenaConfig<const N: usize> {
    pub asset: Handle<ArsenalAsset>,
    pub has_placements: bool,
    pub settings: Option<Settings<N>>,
    pub setup: Option<Box<dyn Fn(&mut enfilade::World<N>) + Send + Sync>>,
    /// Stops further tries until the asset changes.
    has_failed: bool,
}

impl<const N: usize> ArenaConfig<N> {
    pub fn new(asset: Handle<ArsenalAsset>) -> Self {
        Self {
            asset,
            has_placements: false,
            settings: None,
            setup: None,
            has_failed: false,
        }
    }

    fn create_world(
        &self,
        asset: &ArsenalAsset,
        fixed_rate: Option<f64>,
    ) -> Result<enfilade::World<N>, Error> {
        let scene = asset.scene::<N>();
        let needs_scene = self.has_placements || (self.settings.is_none() && asset.has_settings());
        check::that(
            "world.dimensions",
            scene.is_some() || !needs_scene,
            &format!("must be {N} in its file"),
        )?;

        let file_settings = scene.map(|scene| scene.settings);
        let mut settings = self.settings.or(file_settings).unwrap_or_default();
        // One tick for each run of the schedule draws most smoothly, so take the schedule's rate
        // unless the game chose another.
        let has_default_rate = settings.tick_rate == Settings::<N>::default().tick_rate;
        if has_default_rate
            && !self.has_placements
            && let Some(fixed_rate) = fixed_rate
        {
            settings.tick_rate = fixed_rate;
        }

        let mut world = enfilade::World::new(asset.arsenal(), settings)?;
        if let Some(setup) = &self.setup {
            setup(&mut world);
        }
        if self.has_placements
            && let Some(scene) = scene
        {
            scene.place_in(&mut world)?;
        }
        Ok(world)
    }
}

pub(super) fn create_worlds<const N: usize>(
    mut arenas: Query<(NameOrEntity, &mut Arena<N>)>,
    assets: Res<Assets<ArsenalAsset>>,
    clock: StepClock,
) {
    for (name, mut arena) in &mut arenas {
        if arena.state.is_some() {
            continue;
        }
        let Some(config) = &mut arena.config else {
            continue;
        };
        if config.has_failed {
            continue;
        }
        let Some(asset) = assets.get(&config.asset) else {
            continue;
        };
        match config.create_world(asset, clock.fixed_rate()) {
            Ok(world) => arena.state = Some(Box::new(ArenaState::new(world))),
            Err(error) => {
                config.has_failed = true;
                error!("the arena {name} cannot open: {error}");
            }
        }
    }
}

pub(super) fn hot_reload<const N: usize>(
    mut changes: MessageReader<AssetEvent<ArsenalAsset>>,
    mut arenas: Query<(NameOrEntity, &mut Arena<N>)>,
    assets: Res<Assets<ArsenalAsset>>,
) {
    for change in changes.read() {
        for (name, mut arena) in &mut arenas {
            let Some(config) = &mut arena.config else {
                continue;
            };
            if !change.is_modified(&config.asset) {
                continue;
            }
            let Some(asset) = assets.get(&config.asset) else {
                continue;
            };
            config.has_failed = false;
            let Some(state) = arena.state_mut() else {
                continue;
            };
            if let Err(error) = state.world.set_arsenal(asset.arsenal()) {
                error!("the arena {name} keeps its old definitions: {error}");
            }
            // The new definitions may have the weapons and patterns that these were missing.
            state.guns.retry_rejected();
            state.emitters.retry_rejected();
        }
    }
}
