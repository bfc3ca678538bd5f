//! The control facade: a player's wishes, and the guns that they work.

use bevy::prelude::*;
use enfilade::{Pointer, Vector};

use crate::arena::{Arenas, logged};
use crate::pointer::Sight;
use crate::poses::Poses;
use crate::{PointerRay, VectorExt};

/// What a player wants of their [`Loadout`]. Write it from any device, or from an AI.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone)]
pub struct Controls {
    /// The place in the loadout of the gun in hand. One past the end holds none.
    pub weapon: usize,
    /// The trigger is down.
    pub fire: bool,
    /// They are asking to reload.
    pub reload: bool,
}

impl enfilade::Controls for Controls {
    fn active_weapon(&self) -> usize {
        self.weapon
    }

    fn wants_to_fire(&self) -> bool {
        self.fire
    }

    fn wants_to_reload(&self) -> bool {
        self.reload
    }
}

/// A player's guns. This entity's [`Controls`] work them, and its [`PointerRay`], if it has one, points them.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Controls)]
pub struct Loadout {
    /// Entities with a [`Gun`](crate::Gun), all in one arena.
    #[entities]
    pub guns: Vec<Entity>,
    /// How far along the pointer shots converge when nothing nearer is under it; 1,000 by default. A 2D cursor
    /// counts as something.
    pub fallback_distance: f32,
}

impl Loadout {
    /// A loadout of these guns.
    pub fn new(guns: impl Into<Vec<Entity>>) -> Self {
        Self {
            guns: guns.into(),
            fallback_distance: enfilade::Loadout::new([]).fallback_distance,
        }
    }
}

pub(super) fn control<const N: usize>(
    players: Query<(NameOrEntity, &Loadout, &Controls, Option<&PointerRay<N>>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (frame, open) in arenas.iter() {
        let to_arena = poses.global(frame).compute_affine().inverse();
        for (name, loadout, controls, pointer) in &players {
            // A gun that is gone keeps its place, so that the others' numbers stay.
            let handles = || loadout.guns.iter().map(|&gun| open.guns.handle(gun));
            let in_hand = handles().nth(controls.weapon).flatten();
            let guns: Vec<_> = handles().flatten().collect();
            let weapon = guns
                .iter()
                .position(|&gun| Some(gun) == in_hand)
                .unwrap_or(guns.len());

            let sight = pointer.and_then(|pointer| pointer.sight);
            let [origin, direction] = sight.map_or([Vec3::ZERO; 2], |Sight { ray, .. }| {
                [
                    to_arena.transform_point3(ray.origin),
                    to_arena.transform_vector3(*ray.direction),
                ]
            });
            let reach = sight.map_or(f32::INFINITY, |sight| sight.reach * direction.length());
            let loadout = enfilade::Loadout {
                guns,
                fallback_distance: loadout.fallback_distance.min(reach),
            };
            let [origin, direction] = [origin, direction].map(Vector::from_vec3);
            let updated = loadout.update(
                &mut open.world,
                &Controls {
                    weapon,
                    ..*controls
                },
                &Pointer { origin, direction },
            );
            logged(&name, "loadout", updated);
        }
    }
}
