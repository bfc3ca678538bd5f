//! The API for guns and weapons.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::record::Call;
use crate::time::Time;
use crate::weapon::{Cycle, Mounted, Weapon};
use crate::{
    Ballistics, BodyHandle, Error, EventKind, Gun, GunHandle, GunState, Pointing, ProjectileDef,
    Strategy, Tag, Target, TargetStrategy, TowerState, UNLIMITED, Vector, WeaponDef, WeaponId,
    WeaponStats, World, check,
};

/// A gun's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunInfo<const N: usize> {
    /// What it fires.
    pub weapon: WeaponId,
    /// The body that carries it.
    pub carrier: Option<BodyHandle>,
    /// What it is doing.
    pub state: GunState,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// The seconds of cooldown that it has left.
    pub cooldown_left: f64,
    /// What it is tracking.
    pub target: Option<Target>,
    /// Its pivot in the world; `None` once its carrier is gone.
    pub pivot: Option<Vector<N>>,
    /// The unit vector that its barrel points along.
    pub aim: Vector<N>,
    /// Its turret's angle and pitch.
    pub turret: Option<[f32; 2]>,
    /// What its tower is doing.
    pub tower: Option<TowerState>,
    /// The two ends of its beam, while that burns.
    pub beam: Option<[Vector<N>; 2]>,
    /// In its magazine, or [`UNLIMITED`].
    pub rounds: u32,
    /// Besides those, or [`UNLIMITED`].
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1.
    pub reloading: Option<f32>,
    /// From 0 to 1.
    pub heat: f32,
    /// From cold at 0 to its full rate at 1.
    pub spin: f32,
    /// The full angle within which its next shot would stray.
    pub spread: f32,
    /// The degrees by which its aim has climbed.
    pub recoil: f32,
    /// The shots that it has fired.
    pub shots: u64,
    /// Its user value.
    pub user: u64,
}

/// One gun's waits, ammunition, heat, turret angles and place in its run of random spreads, apart from any world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GunSnapshot(Cycle);

impl<const N: usize> World<N> {
    /// Makes a strategy of yours available to [`Strategy::Custom`].
    pub fn register_strategy(
        &mut self,
        name: impl Into<Tag>,
        strategy: impl TargetStrategy<N> + 'static,
    ) {
        Arc::make_mut(&mut self.extensions)
            .strategies
            .insert(name.into(), Arc::new(strategy));
    }

    /// Adds a gun.
    pub fn add_gun(&mut self, gun: Gun<N>) -> Result<GunHandle, Error> {
        self.record(|| Call::add_gun(gun.clone()));
        gun.faults().first()?;
        check::some(gun.carrier, |carrier| self.own_body(carrier).map(drop))?;
        let (weapon, now) = (
            self.usable_weapon(gun.weapon)?,
            self.timing.now_on(gun.clock),
        );
        let (direction, angles) = (
            gun.direction.unit_or(Vector::X),
            gun.turret.map_or([0.0; 2], |turret| turret.first_angles()),
        );
        self.guns.added += 1;
        let handle = self.guns.slots.insert(Mounted {
            serial: self.guns.added,
            weapon,
            position: gun.position,
            direction,
            pointing: Pointing::Mount,
            is_held: None,
            is_tapped: false,
            cycle: Cycle::new(&self.catalog.weapon(weapon).def, now, angles),
            due: now,
            rewind: Time::ZERO,
            target: None,
            is_aligned: false,
            aim: direction,
            tower: (TowerState::Idle, now),
            sight: Default::default(),
            burning: None,
            spec: Arc::new(gun),
        });
        self.guns.order.push(handle);
        Ok(handle)
    }

    fn usable_weapon(&self, id: WeaponId) -> Result<u32, Error> {
        let number = self.catalog.weapon_number(id)?;
        self.check_strategies(number).map(|()| number)
    }

    pub(crate) fn check_strategies(&self, weapon: u32) -> Result<(), Error> {
        let weapon = self.catalog.weapon(weapon);
        let seek = weapon
            .kind
            .and_then(|kind| self.catalog.kind(kind).def.seek);
        for strategy in seek
            .map(|seek| seek.strategy)
            .into_iter()
            .chain([weapon.def.strategy])
        {
            if let Strategy::Custom(name) = strategy
                && !self.extensions.strategies.contains_key(&name)
            {
                return Err(Error::unregistered("strategy.custom", name));
            }
        }
        Ok(())
    }

    /// Removes a gun. Its shots fly on.
    pub fn remove_gun(&mut self, gun: GunHandle) -> Result<(), Error> {
        self.record(|| Call::remove_gun(gun));
        self.guns.slots.remove(gun).map(drop)
    }

    /// Every gun, in the order of adding.
    pub fn guns(&self) -> impl Iterator<Item = GunHandle> {
        self.guns
            .order
            .iter()
            .copied()
            .filter(|&gun| self.guns.slots.is_current(gun))
    }

    /// A gun's state.
    pub fn gun(&self, gun: GunHandle) -> Result<GunInfo<N>, Error> {
        let gun = self.guns.slots.get(gun)?;
        let (Weapon { id, def, .. }, now, mut cycle) = (
            &**self.catalog.weapon(gun.weapon),
            self.timing.now_on(gun.spec.clock),
            gun.cycle,
        );
        cycle.gauge(def, now);
        let progress = match cycle.state {
            GunState::Charging => cycle.charge_at(def, now),
            GunState::Fired => cycle.span.fraction(now) as f32,
            _ => 0.0,
        };
        Ok(GunInfo {
            weapon: *id,
            carrier: gun.spec.carrier,
            state: cycle.state,
            progress,
            cooldown_left: if cycle.state == GunState::Fired {
                (cycle.span.end - now).seconds().max(0.0)
            } else {
                0.0
            },
            target: gun
                .target
                .and_then(|target| Some(self.bodies.present(target)?.target(target))),
            pivot: self.stance(gun).map(|stance| stance.pivot),
            aim: gun.aim,
            turret: gun.spec.turret.map(|_| cycle.angles),
            tower: gun.spec.tower.map(|_| gun.tower.0),
            beam: gun.burning.map(|burning| burning.ends),
            rounds: cycle.rounds,
            reserve: cycle.reserve,
            reloading: cycle.reload.map(|reload| reload.fraction(now) as f32),
            heat: cycle.heat.min(1.0) as f32,
            spin: cycle.spin as f32,
            spread: def.spread + cycle.bloom,
            recoil: cycle.recoil,
            shots: cycle.shots,
            user: gun.spec.user,
        })
    }

    /// Presses or lets go of a gun's trigger. A press and release between two steps still counts.
    pub fn set_trigger(&mut self, gun: GunHandle, down: bool) -> Result<(), Error> {
        self.record(|| Call::set_trigger(gun, down));
        let gun = self.guns.slots.get_mut(gun)?;
        gun.is_tapped |= down && !gun.is_held.unwrap_or(gun.cycle.is_held);
        gun.is_held = Some(down);
        Ok(())
    }

    /// Lets go of a gun's trigger, and drops its charge or the rest of its burst unfired. No wait is skipped.
    pub fn cancel_fire(&mut self, gun: GunHandle) -> Result<(), Error> {
        self.record(|| Call::cancel_fire(gun));
        self.interrupt(gun)?;
        let gun = self.guns.slots.get_mut(gun)?;
        (gun.is_held, gun.is_tapped) = (Some(false), false);
        Ok(())
    }

    fn interrupt(&mut self, handle: GunHandle) -> Result<(), Error> {
        let gun = self.guns.slots.get_mut(handle)?;
        gun.cycle.end_burst(&self.catalog.weapon(gun.weapon).def);
        if gun.cycle.state == GunState::Charging || gun.burning.take().is_some() {
            let now = self.timing.now_on(gun.spec.clock);
            self.enter(handle, GunState::Idle, now, Time::ZERO);
        }
        Ok(())
    }

    /// Points a gun apart from its mount.
    pub fn point_gun(&mut self, gun: GunHandle, pointing: Pointing<N>) -> Result<(), Error> {
        self.record(|| Call::point_gun(gun, pointing));
        self.guns.slots.get_mut(gun)?.pointing = match pointing {
            Pointing::Mount => pointing,
            Pointing::Along(direction) => {
                Pointing::Along(check::direction("direction", direction)?)
            }
            Pointing::At(point) => check::vector("point", point).map(|()| pointing)?,
        };
        Ok(())
    }

    /// Moves a gun's mount; in its carrier's frame, if it has one.
    pub fn move_gun(
        &mut self,
        gun: GunHandle,
        position: impl Into<Vector<N>>,
        direction: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let (position, direction) = (position.into(), direction.into());
        self.record(|| Call::move_gun(gun, position, direction));
        check::vector("position", position)?;
        let (unit, gun) = (
            check::direction("direction", direction)?,
            self.guns.slots.get_mut(gun)?,
        );
        (gun.position, gun.direction) = (position, unit);
        Ok(())
    }

    /// Gives a gun another weapon. Its cooldown, reload and heat run on, and its shots in flight stay as they are.
    pub fn set_weapon(&mut self, gun: GunHandle, weapon: WeaponId) -> Result<(), Error> {
        self.record(|| Call::set_weapon(gun, weapon));
        let number = self.usable_weapon(weapon)?;
        self.rearm(gun, number)
    }

    pub(crate) fn rearm(&mut self, handle: GunHandle, weapon: u32) -> Result<(), Error> {
        let old = self
            .catalog
            .weapon(self.guns.slots.get(handle)?.weapon)
            .clone();
        if old.def != self.catalog.weapon(weapon).def {
            self.interrupt(handle)?;
        }
        let (gun, def) = (
            self.guns.slots.get_mut(handle)?,
            &self.catalog.weapon(weapon).def,
        );
        let (now, cycle) = (self.timing.now_on(gun.spec.clock), &mut gun.cycle);
        cycle.gauge(&old.def, now);
        match def.magazine {
            Some(magazine) if old.def.magazine.is_none() => {
                (cycle.rounds, cycle.reserve) = (magazine.size, magazine.reserve)
            }
            Some(magazine) => {
                let spare = cycle.rounds.saturating_sub(magazine.size);
                (cycle.rounds, cycle.reserve) =
                    (cycle.rounds - spare, cycle.reserve.saturating_add(spare));
            }
            None => (cycle.rounds, cycle.reserve) = (UNLIMITED, UNLIMITED),
        }
        gun.weapon = weapon;
        Ok(())
    }

    /// Starts a reload, unless one is under way, the magazine is full, or there is nothing to load.
    pub fn reload(&mut self, handle: GunHandle) -> Result<(), Error> {
        self.record(|| Call::reload(handle));
        self.start_reload(handle)
    }

    fn start_reload(&mut self, handle: GunHandle) -> Result<(), Error> {
        let gun = self.guns.slots.get_mut(handle)?;
        let (before, user) = (gun.cycle.reload, gun.spec.user);
        gun.cycle.start_reload(
            &self.catalog.weapon(gun.weapon).def,
            self.timing.now_on(gun.spec.clock),
        );
        if gun.cycle.reload != before {
            self.interrupt(handle)?;
            self.emit(EventKind::Reloading { gun: handle, user });
        }
        Ok(())
    }

    /// Sets the rounds that a gun has besides its magazine. An empty gun then reloads.
    pub fn set_reserve(&mut self, gun: GunHandle, rounds: u32) -> Result<(), Error> {
        self.record(|| Call::set_reserve(gun, rounds));
        let cycle = &mut self.guns.slots.get_mut(gun)?.cycle;
        cycle.reserve = rounds;
        if cycle.rounds == 0 {
            self.start_reload(gun)
        } else {
            Ok(())
        }
    }

    /// Keeps a gun from beginning a shot for at least this many seconds, as while it is drawn.
    pub fn hold_gun(&mut self, gun: GunHandle, seconds: f64) -> Result<(), Error> {
        self.record(|| Call::hold_gun(gun, seconds));
        check::seconds("seconds", seconds)?;
        let gun = self.guns.slots.get_mut(gun)?;
        let until = self.timing.now_on(gun.spec.clock) + Time::from_seconds(seconds);
        gun.cycle.blocked_until = gun.cycle.blocked_until.max(until);
        Ok(())
    }

    /// Fires a gun's shots as of this many seconds ago, for a player who sees the world that late. They catch up at
    /// once against where bodies were, as far back as [`Settings::history`](crate::Settings::history) goes.
    pub fn set_rewind(&mut self, gun: GunHandle, seconds: f64) -> Result<(), Error> {
        self.record(|| Call::set_rewind(gun, seconds));
        self.settings.check_rewind("seconds", seconds)?;
        self.guns.slots.get_mut(gun)?.rewind = Time::from_seconds(seconds);
        Ok(())
    }

    /// Copies a gun's state out, for client prediction. Give both guns the same [`Gun::id`](field@Gun::id) and both
    /// worlds the same seed, and their spreads agree too.
    pub fn save_gun(&self, gun: GunHandle) -> Result<GunSnapshot, Error> {
        let gun = self.guns.slots.get(gun)?;
        Ok(GunSnapshot(
            gun.cycle
                .shifted(Time::ZERO - self.timing.now_on(gun.spec.clock)),
        ))
    }

    /// Gives a gun the state of one in this world or another, with its waits counted from now.
    pub fn restore_gun(&mut self, gun: GunHandle, snapshot: &GunSnapshot) -> Result<(), Error> {
        self.record(|| Call::restore_gun(gun, *snapshot));
        check::that("snapshot", snapshot.0.is_sound(), "is damaged")?;
        let gun = self.guns.slots.get_mut(gun)?;
        (gun.cycle, gun.burning) = (snapshot.0.shifted(self.timing.now_on(gun.spec.clock)), None);
        Ok(())
    }

    /// Defines a weapon as another with changes to it and to its projectile, and gives its id. It can be the base of
    /// the next, which is how upgrades stack. Its shots still report the base projectile's id.
    ///
    /// A name that is taken now means the new weapon, but guns keep what they hold until they are given it.
    pub fn derive_weapon(
        &mut self,
        name: &str,
        base: WeaponId,
        change: impl FnOnce(&mut WeaponDef, &mut ProjectileDef),
    ) -> Result<WeaponId, Error> {
        let base = self.catalog.weapon(self.catalog.weapon_number(base)?);
        let (mut weapon, mut projectile) = (
            base.def.clone(),
            base.kind
                .map(|kind| self.catalog.kind(kind).def.clone())
                .unwrap_or_default(),
        );
        change(&mut weapon, &mut projectile);
        // Naming another projectile takes that one as it is.
        let projectile =
            (base.kind.is_some() && weapon.projectile == base.def.projectile).then_some(projectile);
        self.define(crate::world::Layer::Derived(Arc::new((
            name.to_owned(),
            weapon,
            projectile,
        ))))?;
        Ok(name.into())
    }

    /// A weapon's damage per second and true reach, in this world's gravity.
    pub fn weapon_stats(&self, weapon: WeaponId) -> Result<WeaponStats, Error> {
        Ok(self.stats_of(self.catalog.weapon(self.catalog.weapon_number(weapon)?)))
    }

    /// How a weapon's shots fly in this world, for the aim solver; `None` if they need no lead.
    pub fn ballistics(&self, weapon: WeaponId) -> Result<Option<Ballistics<N>>, Error> {
        Ok(self.ballistics_of(self.catalog.weapon(self.catalog.weapon_number(weapon)?)))
    }
}
