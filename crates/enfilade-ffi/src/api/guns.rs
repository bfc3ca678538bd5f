//! Guns, turrets and towers.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Clock, Pointing, WeaponId};

use super::{
    BodyHandle, Count, GunHandle, GunState, List, Maybe, Result, Tag, Target, TowerState, Vec3,
    World, non_zero,
};

/// How a gun chooses where to fire.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u8)]
pub enum AimMode {
    /// It fires where it is pointed.
    Manual,
    /// It fires at the target nearest to where it is pointed. With no target, it fires where it is
    /// pointed.
    Assisted,
    /// It fires at the best target, and holds fire without one. Its trigger starts pressed.
    Automatic,
}

impl AimMode {
    fn get(self) -> enfilade::AimMode {
        match self {
            Self::Manual => enfilade::AimMode::Manual,
            Self::Assisted => enfilade::AimMode::Assisted,
            Self::Automatic => enfilade::AimMode::Automatic,
        }
    }
}

/// The angles that a turret stays between, in degrees.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Limits {
    /// The lower limit.
    pub least: f32,
    /// The upper limit.
    pub most: f32,
}

impl Limits {
    fn get(self) -> [f32; 2] {
        [self.least, self.most]
    }
}

/// A mount that takes time to turn. Its angles are in degrees from the gun's direction.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Turret {
    /// How fast it turns, in degrees a second.
    pub turn_rate: f32,
    /// The limits of its angle. By default it turns all the way round.
    pub arc: Maybe<Limits>,
    /// The angle that it starts at.
    pub angle: f32,
    /// The limits of its pitch, in 3D; by default from -90 to 90.
    pub pitch: Maybe<Limits>,
    /// How fast it pitches, in degrees a second; by default the turn rate.
    pub pitch_rate: f32,
}

impl Turret {
    fn get(self) -> enfilade::Turret {
        enfilade::Turret {
            turn_rate: self.turn_rate,
            arc: self.arc.get().map(Limits::get),
            angle: self.angle,
            pitch: self.pitch.get().map(Limits::get),
            pitch_rate: non_zero(self.pitch_rate),
        }
    }
}

/// The animation clip and the sound that a tower's event tells the game to play.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct TowerCue {
    /// The name of the animation clip.
    pub clip: Tag,
    /// The name of the sound.
    pub sound: Tag,
}

impl TowerCue {
    fn get(self) -> enfilade::Animation {
        enfilade::Animation {
            clip: self.clip.optional(),
            sound: self.sound.optional(),
        }
    }
}

/// Makes a gun a tower, which fires only once it has deployed.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Tower {
    /// The seconds that it takes to deploy.
    pub deploy: f64,
    /// The seconds that it takes to stow.
    pub stow: f64,
    /// What to play when it becomes idle.
    pub on_idle: TowerCue,
    /// What to play when it starts to deploy.
    pub on_deploy: TowerCue,
    /// What to play when it starts to fire.
    pub on_firing: TowerCue,
    /// What to play when it starts to stow.
    pub on_stow: TowerCue,
    /// What to play when it dies.
    pub on_dead: TowerCue,
}

impl Tower {
    fn get(self) -> enfilade::Tower {
        let animations = enfilade::Animations {
            idle: self.on_idle.get(),
            deploy: self.on_deploy.get(),
            firing: self.on_firing.get(),
            stow: self.on_stow.get(),
            dead: self.on_dead.get(),
        };
        enfilade::Tower {
            deploy: self.deploy,
            stow: self.stow,
            animations,
        }
    }
}

/// A weapon on a mount.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Gun {
    /// The name of the weapon that it fires.
    pub weapon: Tag,
    /// The body that carries and owns it. The gun is on that body's team.
    pub carrier: BodyHandle,
    /// The position of its pivot, relative to the carrier if it has one.
    pub position: Vec3,
    /// The direction of its mount, relative to the carrier if it has one; +x by default.
    pub direction: Vec3,
    /// The muzzle's distance from the pivot.
    pub barrel: f32,
    /// How it chooses where to fire.
    pub aim: AimMode,
    /// The clock that it and its shots run on.
    pub clock: u8,
    /// Its turret. Without one it aims instantly.
    pub turret: Maybe<Turret>,
    /// If this is set, the gun is a tower.
    pub tower: Maybe<Tower>,
    /// A team to use instead of its carrier's.
    pub team: Tag,
    /// Seeds its random spread, so that guns with the same id in two worlds get the same spread.
    pub id: Maybe<u64>,
    /// A value of your own, which its events report and its shots inherit.
    pub user: u64,
}

/// A gun's current state.
#[repr(C)]
pub struct GunInfo {
    /// The name of the weapon that it fires.
    pub weapon: Tag,
    /// The body that carries it.
    pub carrier: BodyHandle,
    /// What it is doing.
    pub state: GunState,
    /// What its tower is doing, if it is one.
    pub tower: Maybe<TowerState>,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// The seconds of cooldown that it has left.
    pub cooldown_left: f64,
    /// What it is tracking.
    pub target: Target,
    /// The position of its pivot in the world. It is unset once its carrier is gone.
    pub pivot: Maybe<Vec3>,
    /// The unit vector that its barrel points along.
    pub aim: Vec3,
    /// Its turret's angle, in degrees.
    pub turret_angle: f32,
    /// Its turret's pitch, in degrees.
    pub turret_pitch: f32,
    /// Where its beam starts, while the beam is on.
    pub beam_start: Maybe<Vec3>,
    /// Where its beam ends, while the beam is on.
    pub beam_end: Maybe<Vec3>,
    /// The rounds in its magazine, or 4,294,967,295 if it has no magazine.
    pub rounds: u32,
    /// The rounds that it has besides its magazine. 4,294,967,295 means unlimited.
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1. It is unset if it is not reloading.
    pub reloading: Maybe<f32>,
    /// Its heat, from 0 to 1.
    pub heat: f32,
    /// How far it has spun up, from 0 at rest to 1 at its full rate of fire.
    pub spin: f32,
    /// The full angle of its next shot's spread, in degrees.
    pub spread: f32,
    /// The degrees by which recoil has raised its aim.
    pub recoil: f32,
    /// The number of shots that it has fired.
    pub shots: Count,
    /// Its user value.
    pub user: u64,
}

impl<const N: usize> World<N> {
    /// Adds a gun.
    pub fn add_gun(&mut self, gun: &Gun) -> Result<GunHandle> {
        let mut defaults = enfilade::Gun::new(WeaponId(gun.weapon.get()));
        if gun.aim == AimMode::Automatic {
            defaults = defaults.automatic();
        }
        let gun = enfilade::Gun {
            carrier: gun.carrier.optional(),
            position: gun.position.get(),
            direction: gun.direction.direction(),
            barrel: gun.barrel,
            aim: gun.aim.get(),
            turret: gun.turret.get().map(Turret::get),
            tower: gun.tower.get().map(Tower::get),
            team: gun.team.optional(),
            clock: Clock(gun.clock),
            id: gun.id.get(),
            user: gun.user,
            ..defaults
        };
        self.inner.add_gun(gun).map(Into::into)
    }

    /// Removes a gun. The shots that it has fired keep flying.
    pub fn remove_gun(&mut self, gun: GunHandle) -> Result {
        self.inner.remove_gun(gun.get())
    }

    /// Returns every gun, in the order in which they were added.
    pub fn guns(&mut self) -> Result<List<GunHandle>> {
        Ok(List::store(&mut self.outputs.guns, self.inner.guns()))
    }

    /// Returns a gun's current state.
    pub fn gun(&self, gun: GunHandle) -> Result<GunInfo> {
        let info = self.inner.gun(gun.get())?;
        let [turret_angle, turret_pitch] = info.turret.unwrap_or_default();
        Ok(GunInfo {
            weapon: info.weapon.into(),
            carrier: info.carrier.into(),
            state: info.state.into(),
            tower: info.tower.map(Into::into).into(),
            progress: info.progress,
            cooldown_left: info.cooldown_left,
            target: info.target.map(Into::into).unwrap_or_default(),
            pivot: info.pivot.map(Into::into).into(),
            aim: info.aim.into(),
            turret_angle,
            turret_pitch,
            beam_start: info.beam.map(|[start, _]| start.into()).into(),
            beam_end: info.beam.map(|[_, end]| end.into()).into(),
            rounds: info.rounds,
            reserve: info.reserve,
            reloading: info.reloading.into(),
            heat: info.heat,
            spin: info.spin,
            spread: info.spread,
            recoil: info.recoil,
            shots: info.shots,
            user: info.user,
        })
    }

    /// Presses or releases a gun's trigger. A press and a release between two steps still count as
    /// a press.
    pub fn set_trigger(&mut self, gun: GunHandle, down: bool) -> Result {
        self.inner.set_trigger(gun.get(), down)
    }

    /// Releases a gun's trigger, and drops its charge or the rest of its burst without firing.
    pub fn cancel_fire(&mut self, gun: GunHandle) -> Result {
        self.inner.cancel_fire(gun.get())
    }

    /// Points a gun so that its shots land on a point in the world, allowing for their drop.
    pub fn point_gun_at(&mut self, gun: GunHandle, point: Vec3) -> Result {
        self.inner.point_gun(gun.get(), Pointing::At(point.get()))
    }

    /// Points a gun along a direction in the world, however its carrier turns.
    pub fn point_gun_along(&mut self, gun: GunHandle, direction: Vec3) -> Result {
        self.inner
            .point_gun(gun.get(), Pointing::Along(direction.get()))
    }

    /// Points a gun along its mount again.
    pub fn point_gun_ahead(&mut self, gun: GunHandle) -> Result {
        self.inner.point_gun(gun.get(), Pointing::Mount)
    }

    /// Moves a gun's mount. Both vectors are relative to its carrier, if it has one.
    pub fn move_gun(&mut self, gun: GunHandle, position: Vec3, direction: Vec3) -> Result {
        self.inner
            .move_gun(gun.get(), position.get(), direction.get())
    }

    /// Gives a gun another weapon. Its cooldown, reload and heat carry over.
    pub fn set_weapon(&mut self, gun: GunHandle, weapon: Tag) -> Result {
        self.inner.set_weapon(gun.get(), WeaponId(weapon.get()))
    }

    /// Starts a reload, unless one is under way, the magazine is full, or there is nothing to load.
    pub fn reload(&mut self, gun: GunHandle) -> Result {
        self.inner.reload(gun.get())
    }

    /// Sets the rounds that a gun has besides its magazine. An empty gun then reloads.
    pub fn set_reserve(&mut self, gun: GunHandle, rounds: u32) -> Result {
        self.inner.set_reserve(gun.get(), rounds)
    }

    /// Stops a gun from starting a shot for at least this many seconds, such as while it is being
    /// drawn.
    pub fn hold_gun(&mut self, gun: GunHandle, seconds: f64) -> Result {
        self.inner.hold_gun(gun.get(), seconds)
    }

    /// For lag compensation: fires a gun's shots as if this many seconds ago, as far back as the
    /// world's history goes.
    pub fn set_rewind(&mut self, gun: GunHandle, seconds: f64) -> Result {
        self.inner.set_rewind(gun.get(), seconds)
    }
}
