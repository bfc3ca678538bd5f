//! A player's weapons: controlling them, upgrading them and describing them.

use bytemuck::CheckedBitPattern;
use enfilade::{Loadout, Pointer, WeaponId};

use super::{GunHandle, Result, Tag, Vec3, World, given, take};

/// Where a player is pointing, and what they want of their weapons.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Controls {
    /// Where the ray of their mouse, stick or camera starts.
    pub origin: Vec3,
    /// The ray's direction. Zero leaves the guns pointed as they were.
    pub direction: Vec3,
    /// How far along the ray shots converge when nothing nearer is on it; 1,000 by default.
    pub fallback_distance: f32,
    /// The place among the guns of the one in hand. One past the end holds none.
    pub active_weapon: u32,
    /// The trigger is down.
    pub fire: bool,
    /// They are asking to reload.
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
    /// Of one shot: all its pellets and barrels, with splash, a full charge and the mean of its critical hits.
    pub damage_per_shot: f32,
    /// At its full rate.
    pub shots_per_second: f32,
    /// At its full rate.
    pub burst_damage_per_second: f32,
    /// In the long run, with reloading and overheating.
    pub sustained_damage_per_second: f32,
    /// The furthest that a shot gets.
    pub reach: f32,
}

impl<const N: usize> World<N> {
    /// Call this each frame with a player's guns. It points them all at what is on the ray, and works the trigger of
    /// the one in hand. That waits out the others' cooldowns, so switching never skips one.
    pub fn control(&mut self, guns: &[GunHandle], controls: &Controls) -> Result {
        take(&mut self.taken.guns, guns, GunHandle::get);
        let mut loadout = Loadout::new(std::mem::take(&mut self.taken.guns));
        loadout.fallback_distance =
            given(controls.fallback_distance).unwrap_or(loadout.fallback_distance);
        let pointer = Pointer {
            origin: controls.origin.get(),
            direction: controls.direction.get(),
        };
        let outcome = loadout.update(&mut self.inner, controls, &pointer);
        self.taken.guns = loadout.guns;
        outcome
    }

    /// Defines a weapon as another with changes, in TOML such as "weapon.pellets = 3" or "projectile.pierce = 1",
    /// and gives the tag of its name. It can be the base of the next, which is how upgrades stack.
    pub fn derive_weapon(&mut self, name: &str, original: Tag, changes: &str) -> Result<Tag> {
        self.inner
            .derive_weapon_from_toml(name, WeaponId(original.get()), changes)
            .map(|id| id.0.into())
    }

    /// A weapon's damage per second and true reach, in this world's gravity.
    pub fn weapon_stats(&self, weapon: Tag) -> Result<WeaponStats> {
        self.inner
            .weapon_stats(WeaponId(weapon.get()))
            .map(|it| WeaponStats {
                damage_per_shot: it.damage_per_shot,
                shots_per_second: it.shots_per_second,
                burst_damage_per_second: it.burst_damage_per_second,
                sustained_damage_per_second: it.sustained_damage_per_second,
                reach: it.reach,
            })
    }
}
