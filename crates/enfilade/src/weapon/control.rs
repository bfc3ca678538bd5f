//! Player control, in parts that do not know each other, on the public API alone.

use crate::{Error, GunHandle, Pointing, Vector, World};

/// Where a player is pointing: a mouse's ray, a stick, a hand or a headset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer<const N: usize> {
    /// Where the ray starts.
    pub origin: Vector<N>,
    /// Of any length but zero.
    pub direction: Vector<N>,
}

/// Something that a player points with.
pub trait PointerSource<const N: usize> {
    /// `None` leaves the guns pointed as they were, as when a stick is centred.
    fn pointer(&self) -> Option<Pointer<N>>;
}

impl<const N: usize> PointerSource<N> for Pointer<N> {
    fn pointer(&self) -> Option<Pointer<N>> {
        Some(*self).filter(|pointer| pointer.direction != Vector::ZERO)
    }
}

/// What a player wants of their weapons, whatever the device.
pub trait Controls {
    /// The place in the loadout of the weapon in hand. One past the end holds none.
    fn active_weapon(&self) -> usize;
    /// The trigger is down.
    fn wants_to_fire(&self) -> bool;
    /// They are asking to reload.
    fn wants_to_reload(&self) -> bool {
        false
    }
}

/// The bridge from a player's controls and pointer to their guns.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// The guns to choose from.
    pub guns: Vec<GunHandle>,
    /// How far along the pointer shots converge when nothing nearer is under it; 1,000 by default.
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

    /// Call this each frame. It points every gun at what is under the pointer, and works the active one's trigger.
    /// That gun waits out the others' cooldowns, so switching never skips one. It keeps no state, and so needs no
    /// care under rollback.
    pub fn update<const N: usize>(
        &self,
        world: &mut World<N>,
        controls: &impl Controls,
        source: &impl PointerSource<N>,
    ) -> Result<(), Error> {
        let active = self.guns.get(controls.active_weapon()).copied();
        let mut wait: f64 = 0.0;
        for &gun in &self.guns {
            let cooldown_left = world.gun(gun)?.cooldown_left;
            wait = if Some(gun) == active {
                wait
            } else {
                wait.max(cooldown_left)
            };
        }
        if let Some((&first, Pointer { origin, direction })) =
            self.guns.first().zip(source.pointer())
        {
            let far =
                origin + crate::check::direction("direction", direction)? * self.fallback_distance;
            let crosshair = world
                .raycast(origin, far, world.gun(first)?.carrier)?
                .map_or(far, |contact| contact.point);
            self.guns
                .iter()
                .try_for_each(|&gun| world.point_gun(gun, Pointing::At(crosshair)))?;
        }
        for &gun in self.guns.iter().filter(|&&gun| Some(gun) != active) {
            world.cancel_fire(gun)?;
        }
        let Some(gun) = active else { return Ok(()) };
        world.hold_gun(gun, wait)?;
        world.set_trigger(gun, controls.wants_to_fire())?;
        if controls.wants_to_reload() {
            world.reload(gun)
        } else {
            Ok(())
        }
    }
}
