//! A player's weapons: controlling them, upgrading them and describing them.

use bytemuck::CheckedBitPattern;
use enfilade::{Loadout, Pointer, WeaponId};

use super::{GunHandle, Result, Tag, Vec3, World, convert_all, non_zero};

/// A player's input for one frame.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Controls {
    /// The start of the aiming ray from their mouse, stick or camera.
    pub origin: Vec3,
    /// The direction of the aiming ray. Zero leaves the guns pointed as they were.
    pub direction: Vec3,
    /// The distance along the ray at which shots converge if it hits nothing nearer; 1,000 by
    /// default.
    pub fallback_distance: f32,
    /// The index of the gun in hand. An index past the last gun means that they hold none.
    pub active_weapon: u32,
    /// Whether the trigger is pressed.
    pub fire: bool,
    /// Whether they are asking to reload.
    pub reload: bool,
}

impl enfilade::Controls for Controls {
    fn active_weapon(&self) -> usize {
        self.active_weapon as usize
    }

    fn wants_to_fire(&self) -> bool {
        self.fire
    }

    fn wants_to_reload(&self) -> bool {
        self.reload
    }
}

/// What a weapon does when every shot hits, with no armour, zones or falloff.
#[repr(C)]
pub struct WeaponStats {
    /// The damage of one shot. It counts all pellets and barrels, splash, a full charge and the
    /// average of critical hits.
    pub damage_per_shot: f32,
    /// The full rate of fire.
    pub shots_per_second: f32,
    /// The damage per second at the full rate of fire.
    pub burst_damage_per_second: f32,
    /// The damage per second in the long run, with reloading and overheating.
    pub sustained_damage_per_second: f32,
    /// The furthest distance that a shot travels.
    pub reach: f32,
}

impl<const N: usize> World<N> {
    /// Applies a player's input to their guns; call it each frame. It points every gun at what the
    /// ray hits, and works the trigger of the gun in hand. That gun waits for the cooldowns of the
    /// others, so switching weapons never skips a cooldown.
    pub fn control(&mut self, guns: &[GunHandle], controls: &Controls) -> Result {
        // The loadout borrows the buffer for this call, so that nothing is allocated.
        convert_all(&mut self.inputs.guns, guns, GunHandle::get);
        let mut loadout = Loadout::new(std::mem::take(&mut self.inputs.guns));
        if let Some(distance) = non_zero(controls.fallback_distance) {
            loadout.fallback_distance = distance;
        }
        let pointer = Pointer {
            origin: controls.origin.get(),
            direction: controls.direction.get(),
        };
        let outcome = loadout.update(&mut self.inner, controls, &pointer);
        self.inputs.guns = loadout.guns;
        outcome
    }

    /// Defines a weapon as a copy of another with changes, and returns the tag of its name.
    /// `changes` is TOML, such as "weapon.pellets = 3" or "projectile.pierce = 1". To stack
    /// upgrades, derive the next weapon from this one.
    pub fn derive_weapon(&mut self, name: &str, original: Tag, changes: &str) -> Result<Tag> {
        let original = WeaponId(original.get());
        let weapon = self
            .inner
            .derive_weapon_from_toml(name, original, changes)?;
        Ok(weapon.into())
    }

    /// Returns a weapon's damage per second, and its reach in this world's gravity.
    pub fn weapon_stats(&self, weapon: Tag) -> Result<WeaponStats> {
        let stats = self.inner.weapon_stats(WeaponId(weapon.get()))?;
        Ok(WeaponStats {
            damage_per_shot: stats.damage_per_shot,
            shots_per_second: stats.shots_per_second,
            burst_damage_per_second: stats.burst_damage_per_second,
            sustained_damage_per_second: stats.sustained_damage_per_second,
            reach: stats.reach,
        })
    }
}
