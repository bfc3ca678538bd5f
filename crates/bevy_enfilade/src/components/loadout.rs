//! A player's input, and the guns that it works.

use bevy::math::Affine3A;
use bevy::prelude::*;
use enfilade::{GunHandle, Pointer, Vector};

use crate::arena::{Arenas, log_error};
use crate::hierarchy::Poses;
use crate::pointer::GlobalRay;
use crate::{PointerRay, VectorExt};

/// The input for the [`Loadout`] on this entity. Write it from any device, or from an AI.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone)]
pub struct Controls {
    /// The index in [`Loadout::guns`] of the selected gun. An index past the end selects none.
    pub weapon: usize,
    /// Whether the trigger is down.
    pub fire: bool,
    /// Whether the player is asking to reload.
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

/// The guns that a player can switch between.
///
/// The [`Controls`] on this entity select, fire and reload them. A [`PointerRay`] on this entity,
/// if there is one, aims them.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn spawn_player(mut commands: Commands) {
///     let player = commands.spawn(Body::circle(14.0)).id();
///     let rifle = commands.spawn((Gun::new("rifle"), ChildOf(player))).id();
///     commands.entity(player).insert(Loadout::new([rifle]));
/// }
///
/// fn read_input(mut controls: Single<&mut Controls>, keys: Res<ButtonInput<KeyCode>>) {
///     controls.fire = keys.pressed(KeyCode::Space);
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Controls)]
pub struct Loadout {
    /// Entities that have a [`Gun`](crate::Gun). They must all be in one arena.
    #[entities]
    pub guns: Vec<Entity>,
    /// The distance along the pointer's ray at which shots converge, when the ray meets nothing
    /// nearer. The default is 1,000. In 2D, the ray also ends at the mouse's cursor.
    pub fallback_distance: f32,
}

impl Loadout {
    /// Makes a loadout of these gun entities.
    pub fn new(guns: impl Into<Vec<Entity>>) -> Self {
        Self {
            guns: guns.into(),
            fallback_distance: enfilade::Loadout::new([]).fallback_distance,
        }
    }
}

pub(super) fn apply_controls<const N: usize>(
    players: Query<(NameOrEntity, &Loadout, &Controls, Option<&PointerRay<N>>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (arena, state) in arenas.iter_mut() {
        let to_arena = poses.global(arena).compute_affine().inverse();
        for (name, loadout, controls, pointer) in &players {
            let handle_of = |&gun: &Entity| state.guns.handle(gun);
            let guns: Vec<GunHandle> = loadout.guns.iter().filter_map(handle_of).collect();
            // The game's index counts guns that are gone, but the library's list leaves them out.
            let selected = loadout.guns.get(controls.weapon).and_then(handle_of);
            let index = guns.iter().position(|&gun| Some(gun) == selected);
            let controls = Controls {
                weapon: index.unwrap_or(guns.len()),
                ..*controls
            };

            let ray = pointer.and_then(|pointer| pointer.global);
            let (pointer, max_distance) = pointer_in_arena(ray, to_arena);
            let loadout = enfilade::Loadout {
                guns,
                fallback_distance: loadout.fallback_distance.min(max_distance),
            };
            let updated = loadout.update(&mut state.world, &controls, &pointer);
            log_error(&name, "loadout", updated);
        }
    }
}

/// Returns a ray in an arena's space, and its greatest distance in the arena's units.
fn pointer_in_arena<const N: usize>(
    global: Option<GlobalRay>,
    to_arena: Affine3A,
) -> (Pointer<N>, f32) {
    let Some(GlobalRay { ray, max_distance }) = global else {
        // The library takes a ray with no direction as no pointer.
        let no_pointer = Pointer {
            origin: Vector::ZERO,
            direction: Vector::ZERO,
        };
        return (no_pointer, f32::INFINITY);
    };
    let direction = to_arena.transform_vector3(*ray.direction);
    let pointer = Pointer {
        origin: Vector::from_vec3(to_arena.transform_point3(ray.origin)),
        direction: Vector::from_vec3(direction),
    };
    (pointer, max_distance * direction.length())
}
