//! Makes arenas' worlds from their assets, and gives them changed definitions.

use bevy::prelude::*;
use enfilade::{Error, Settings, check};

use super::{Arena, Open, Pace, Plan};
use crate::ArsenalAsset;

pub(super) fn open<const N: usize>(
    mut arenas: Query<(NameOrEntity, &mut Arena<N>)>,
    assets: Res<Assets<ArsenalAsset>>,
    (pace, fixed): (Res<Pace>, Res<Time<Fixed>>),
) {
    let fixed_rate = pace
        .is_fixed
        .then(|| (1000.0 / fixed.timestep().as_secs_f64()).round() / 1000.0);
    for (name, mut arena) in arenas.iter_mut().filter(|(_, arena)| arena.open.is_none()) {
        let Some(plan) = arena.plan.as_mut().filter(|plan| !plan.has_failed) else {
            continue;
        };
        match assets
            .get(&plan.asset)
            .map(|asset| plan.world(asset, fixed_rate))
        {
            Some(Ok(world)) => arena.open = Some(Open::new(world)),
            Some(Err(error)) => {
                plan.has_failed = true;
                error!("the arena {name} cannot open: {error}");
            }
            None => {}
        }
    }
}

impl<const N: usize> Plan<N> {
    fn world(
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
        let mut settings = self
            .settings
            .or(scene.map(|scene| scene.settings))
            .unwrap_or_default();
        // One tick to each run of the schedule is the smoothest, so only a rate that was asked for stands against it.
        if !self.has_placements && settings.tick_rate == Settings::<N>::default().tick_rate {
            settings.tick_rate = fixed_rate.unwrap_or(settings.tick_rate);
        }
        let mut world = enfilade::World::new(asset.arsenal(), settings)?;
        self.setup.iter().for_each(|setup| setup(&mut world));
        scene
            .filter(|_| self.has_placements)
            .map_or(Ok(()), |scene| scene.place_in(&mut world))?;
        Ok(world)
    }
}

pub(super) fn reload<const N: usize>(
    mut changes: MessageReader<AssetEvent<ArsenalAsset>>,
    mut arenas: Query<(NameOrEntity, &mut Arena<N>)>,
    assets: Res<Assets<ArsenalAsset>>,
) {
    for change in changes.read() {
        for (name, mut arena) in &mut arenas {
            let Arena {
                plan: Some(plan),
                open,
            } = &mut *arena
            else {
                continue;
            };
            let Some(asset) = assets
                .get(&plan.asset)
                .filter(|_| change.is_modified(&plan.asset))
            else {
                continue;
            };
            plan.has_failed = false;
            let Some(open) = open else { continue };
            if let Err(error) = open.world.set_arsenal(asset.arsenal()) {
                error!("the arena {name} keeps its old definitions: {error}");
            }
            open.guns.forget_refusals();
            open.emitters.forget_refusals();
        }
    }
}
