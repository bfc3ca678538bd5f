//! Player control, in parts that do not know each other. It uses only the world's public API.

use crate::check;
use crate::defs::Pointing;
use crate::error::Error;
use crate::handle::GunHandle;
use crate::math::Vector;
use crate::world::World;

/// Where a player is pointing: the ray of a mouse, a stick, a hand or a headset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer<const N: usize> {
    /// Where the ray starts.
    pub origin: Vector<N>,
    /// The direction of the ray, which may have any length but zero.
    pub direction: Vector<N>,
}

/// Something that a player points with.
pub trait PointerSource<const N: usize> {
    /// Where it points now. `None` leaves the guns pointed as they were, as when a stick is
    /// centred.
    fn pointer(&self) -> Option<Pointer<N>>;
}

impl<const N: usize> PointerSource<N> for Pointer<N> {
    fn pointer(&self) -> Option<Pointer<N>> {
        (self.direction != Vector::ZERO).then_some(*self)
    }
}

/// What a player wants of their weapons, whatever the device.
pub trait Controls {
    /// The index in the loadout of the gun in hand. With an index past the end, they hold none.
    fn active_weapon(&self) -> usize;
    /// Whether the trigger is down.
    fn wants_to_fire(&self) -> bool;
    /// Whether they are asking to reload.
    fn wants_to_reload(&self) -> bool {
        false
    }
}

/// The guns that a player can switch between. It drives them from the player's controls and
/// pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// The guns to choose from.
    pub guns: Vec<GunHandle>,
    /// How far along the pointer shots converge, when nothing nearer is under it. 1,000 by default.
    pub fallback_distance: f32,
}

impl Loadout {
    /// A loadout of these guns.
    pub fn new(guns: impl Into<Vec<GunHandle>>) -> Self {
        Self {
            guns: guns.into(),
            fallback_distance: 1000.0,
        }
    }

    /// Points every gun at what is under the pointer, and works the trigger of the one in hand.
    /// Call it each frame.
    ///
    /// The gun in hand waits out the cooldowns of the others, so switching never skips one. A
    /// loadout keeps no state, and so needs no care under rollback.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if one of the guns has been removed, or [`Error::Invalid`] if the pointer
    /// is out of range.
    pub fn update<const N: usize>(
        &self,
        world: &mut World<N>,
        controls: &impl Controls,
        source: &impl PointerSource<N>,
    ) -> Result<(), Error> {
        let in_hand = self.guns.get(controls.active_weapon()).copied();
        let mut longest_other_cooldown: f64 = 0.0;
        for &gun in &self.guns {
            let cooldown_left = world.gun(gun)?.cooldown_left;
            if Some(gun) != in_hand {
                longest_other_cooldown = longest_other_cooldown.max(cooldown_left);
            }
        }
        if let Some(pointer) = source.pointer() {
            self.point_guns(world, pointer)?;
        }
        for &gun in &self.guns {
            if Some(gun) != in_hand {
                world.cancel_fire(gun)?;
            }
        }

        let Some(gun) = in_hand else {
            return Ok(());
        };
        world.hold_gun(gun, longest_other_cooldown)?;
        world.set_trigger(gun, controls.wants_to_fire())?;
        if controls.wants_to_reload() {
            world.reload(gun)?;
        }
        Ok(())
    }

    fn point_guns<const N: usize>(
        &self,
        world: &mut World<N>,
        pointer: Pointer<N>,
    ) -> Result<(), Error> {
        let Some(&first) = self.guns.first() else {
            return Ok(());
        };
        let direction = check::direction("direction", pointer.direction)?;
        let far = pointer.origin + direction * self.fallback_distance;
        let hit = world.raycast(pointer.origin, far, world.gun(first)?.carrier)?;
        let crosshair = hit.map_or(far, |contact| contact.point);
        for &gun in &self.guns {
            world.point_gun(gun, Pointing::At(crosshair))?;
        }
        Ok(())
    }
}
