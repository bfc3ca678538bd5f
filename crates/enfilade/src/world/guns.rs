//! The API for guns.

use std::sync::Arc;

use super::World;
use crate::check::{self, Checked};
use crate::defs::{Gun, Pointing};
use crate::error::Error;
use crate::handle::GunHandle;
use crate::math::{Flush, Vector};
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::tag::{Tag, WeaponId};
use crate::targeting::TargetStrategy;
use crate::tick::Context;
use crate::time::Time;
use crate::weapon::{Command, GunInfo, GunSnapshot, MountedGun};

/// A change to one gun, which may write commands.
type GunChange<'a, const N: usize> =
    &'a dyn Fn(&mut MountedGun<N>, Context<'_, N>, &mut Vec<Command<N>>);

/// # Guns
///
/// Each call that takes a gun's handle fails with [`Error::Stale`] if that gun has been removed.
impl<const N: usize> World<N> {
    /// Adds a gun: a weapon on a mount.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Gun, Pointing, Settings, World2};
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.slug = { damage = 10 }
    ///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.1 }",
    /// )?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let player = world.add_body(Body::circle(0.5))?;
    /// let rifle = world.add_gun(Gun::new(arsenal.weapon("rifle")?).carrier(player))?;
    ///
    /// world.point_gun(rifle, Pointing::At([30.0, 10.0].into()))?;
    /// world.set_trigger(rifle, true)?;
    /// world.advance(1.0)?;
    /// assert_eq!(world.gun(rifle)?.shots, 10);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::Unknown`] if the world has no weapon of that name.
    /// - [`Error::Invalid`] if a number is out of range, or the weapon names a custom strategy that
    ///   has not been registered.
    /// - [`Error::Stale`] if the carrier has been removed.
    pub fn add_gun(&mut self, gun: Gun<N>) -> Result<GunHandle, Error> {
        precompiled!(
            |world: &mut World<N>, gun: Gun<N>| -> Result<GunHandle, Error> {
                world.record(|| Call::AddGun(gun.clone()));
                gun.faults().first()?;
                world.check_body(gun.carrier)?;
                let weapon = world.usable_weapon(gun.weapon)?;
                Ok(world
                    .simulation
                    .with_guns(|guns, cx, _| guns.add(gun.flushed(), weapon, cx)))
            }
        )(self, gun)
    }

    /// Makes a target strategy of your own available to
    /// [`Strategy::Custom`](crate::Strategy::Custom).
    pub fn register_strategy(
        &mut self,
        name: impl Into<Tag>,
        strategy: impl TargetStrategy<N> + 'static,
    ) {
        precompiled!(
            |world: &mut World<N>, name: Tag, strategy: Arc<dyn TargetStrategy<N>>| {
                world.simulation.strategies.register(name, strategy);
            }
        )(self, name.into(), Arc::new(strategy));
    }

    /// Removes a gun. Its shots fly on.
    ///
    /// A gun whose carrier has been removed lasts for one more step, and is then removed too. This
    /// call still succeeds for such a gun.
    pub fn remove_gun(&mut self, gun: GunHandle) -> Result<(), Error> {
        self.record(|| Call::RemoveGun(gun));
        let guns = &mut self.simulation.guns;
        if !guns.orphans.may_have_been(gun) {
            guns.slots.remove(gun)?;
        }
        Ok(())
    }

    /// The handle of every gun, in the order of adding.
    pub fn guns(&self) -> impl Iterator<Item = GunHandle> {
        self.simulation.guns.handles()
    }

    /// The state of a gun: its target, aim, ammunition, heat and so on.
    pub fn gun(&self, gun: GunHandle) -> Result<GunInfo<N>, Error> {
        precompiled!(
            |world: &World<N>, gun: GunHandle| -> Result<GunInfo<N>, Error> {
                Ok(world
                    .simulation
                    .guns
                    .slots
                    .get(gun)?
                    .info(&world.simulation.queries()))
            }
        )(self, gun)
    }

    /// Presses or lets go of a gun's trigger. A press and a release between two steps still fire.
    pub fn set_trigger(&mut self, gun: GunHandle, down: bool) -> Result<(), Error> {
        self.record(|| Call::SetTrigger(gun, down));
        self.gun_mut(gun)?.set_trigger(down);
        Ok(())
    }

    /// Lets go of a gun's trigger, and drops its charge or the rest of its burst unfired. No wait
    /// is skipped.
    pub fn cancel_fire(&mut self, gun: GunHandle) -> Result<(), Error> {
        self.record(|| Call::CancelFire(gun));
        self.change_gun(gun, &|it, cx, commands| it.cancel_fire(gun, cx, commands))
    }

    /// Points a manual or assisted gun: along a direction, at a point, or along its mount again.
    /// A beam that is on swings there in the course of the next tick.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the point is out of range, or the direction is zero.
    pub fn point_gun(&mut self, gun: GunHandle, pointing: Pointing<N>) -> Result<(), Error> {
        self.record(|| Call::PointGun(gun, pointing));
        let checked = match pointing {
            Pointing::Mount => pointing,
            Pointing::Along(direction) => {
                Pointing::Along(check::direction("direction", direction)?)
            }
            Pointing::At(point) => {
                check::vector("point", point)?;
                Pointing::At(point.flushed())
            }
        };
        let gun = self.gun_mut(gun)?;
        gun.pointing = checked;
        gun.was_pointed = true;
        Ok(())
    }

    /// Moves and turns a gun's mount. If it has a carrier, both are in the carrier's frame.
    pub fn move_gun(
        &mut self,
        gun: GunHandle,
        position: impl Into<Vector<N>>,
        direction: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let position = position.into();
        let direction = direction.into();
        self.record(|| Call::MoveGun(gun, position, direction));
        check::vector("position", position)?;
        let direction = check::direction("direction", direction)?;
        let gun = self.gun_mut(gun)?;
        gun.position = position.flushed();
        gun.direction = direction;
        gun.was_pointed = true;
        Ok(())
    }

    /// Gives a gun another weapon. Its cooldown, reload and heat run on, and its shots in flight
    /// stay as they are. So do its charge and its burst, if the new weapon has those too. It keeps
    /// the ammunition that it has.
    ///
    /// # Errors
    ///
    /// As for [`add_gun`](Self::add_gun).
    pub fn set_weapon(&mut self, gun: GunHandle, weapon: WeaponId) -> Result<(), Error> {
        self.record(|| Call::SetWeapon(gun, weapon));
        let weapon = self.usable_weapon(weapon)?;
        self.change_gun(gun, &|it, cx, commands| {
            it.set_weapon(gun, weapon, cx, commands)
        })
    }

    /// Starts a reload. It does nothing if one is under way, the magazine is full, or there is
    /// nothing to load.
    pub fn reload(&mut self, gun: GunHandle) -> Result<(), Error> {
        self.record(|| Call::Reload(gun));
        self.change_gun(gun, &|it, cx, commands| it.reload(gun, cx, commands))
    }

    /// Sets the rounds that a gun has besides its magazine. An empty gun then starts to reload.
    pub fn set_reserve(&mut self, gun: GunHandle, rounds: u32) -> Result<(), Error> {
        self.record(|| Call::SetReserve(gun, rounds));
        self.change_gun(gun, &|it, cx, commands| {
            it.set_reserve(gun, rounds, cx, commands)
        })
    }

    /// Keeps a gun from firing for at least this many seconds, as while it is drawn. A charge or a
    /// burst that is under way waits.
    pub fn hold_gun(&mut self, gun: GunHandle, seconds: f64) -> Result<(), Error> {
        self.record(|| Call::HoldGun(gun, seconds));
        check::seconds("seconds", seconds)?;
        self.change_gun(gun, &|it, cx, _| it.hold(Time::from_seconds(seconds), cx))
    }

    /// Fires a gun's shots as of this many seconds ago, for a player who sees the world that late.
    ///
    /// The shots catch up at once against where bodies were, as far back as
    /// [`Settings::history`](crate::Settings::history) goes. The gun aims at those bodies, and its
    /// beam burns them.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `seconds` is negative, or is above 0 in a world with no history.
    pub fn set_rewind(&mut self, gun: GunHandle, seconds: f64) -> Result<(), Error> {
        self.record(|| Call::SetRewind(gun, seconds));
        self.settings().check_rewind("seconds", seconds)?;
        self.gun_mut(gun)?.rewind = Time::from_seconds(seconds);
        Ok(())
    }

    /// Copies a gun's state out, for client prediction.
    ///
    /// Give both guns the same [`Gun::id`](field@Gun::id) and both worlds the same seed, and their
    /// random spreads agree too.
    pub fn save_gun(&self, gun: GunHandle) -> Result<GunSnapshot, Error> {
        Ok(self
            .simulation
            .guns
            .slots
            .get(gun)?
            .snapshot(self.simulation.context()))
    }

    /// Gives a gun the state of one in this world or another. Its waits count from now.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the snapshot holds numbers that no gun could have.
    pub fn restore_gun(&mut self, gun: GunHandle, snapshot: &GunSnapshot) -> Result<(), Error> {
        self.record(|| Call::RestoreGun(gun, snapshot.0.into()));
        check::that("snapshot", snapshot.0.validate(), "is damaged")?;
        self.change_gun(gun, &|it, cx, _| it.restore(snapshot, cx))
    }

    /// The number of a weapon whose strategies have been registered.
    fn usable_weapon(&self, id: WeaponId) -> Result<u32, Error> {
        let catalog = &self.simulation.catalog;
        let weapon = catalog.weapon_number(id)?;
        self.simulation.strategies.check_weapon(catalog, weapon)?;
        Ok(weapon)
    }

    fn gun_mut(&mut self, gun: GunHandle) -> Result<&mut MountedGun<N>, Error> {
        self.simulation.guns.edit(gun)
    }

    fn change_gun(&mut self, gun: GunHandle, change: GunChange<'_, N>) -> Checked {
        precompiled!(
            |world: &mut World<N>, gun: GunHandle, change: GunChange<'_, N>| -> Checked {
                world.simulation.with_guns(|guns, cx, commands| {
                    change(guns.edit(gun)?, cx, commands);
                    Ok(())
                })
            }
        )(self, gun, change)
    }
}
