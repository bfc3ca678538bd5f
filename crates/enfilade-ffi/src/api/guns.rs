//! Guns, weapons and player control.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Clock, Pointing, WeaponId};

use super::{
    BodyHandle, Count, GunHandle, List, Maybe, Result, Tag, Target, Vec3, World, given, namesakes,
};

/// Who aims a gun.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u8)]
pub enum AimMode {
    /// It fires where it is pointed.
    Manual,
    /// It fires at the candidate nearest to where it is pointed, or with none, there.
    Assisted,
    /// It fires at the best candidate, and holds fire without one. Its trigger starts down.
    Automatic,
}
namesakes!(AimMode => enfilade::AimMode: Manual, Assisted, Automatic);

/// The angles that a turret keeps between, in degrees.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Limits {
    /// The lesser.
    pub least: f32,
    /// The greater.
    pub most: f32,
}

/// A mount that takes time to turn. Its angles are in degrees from the gun's direction.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Turret {
    /// Degrees a second.
    pub turn_rate: f32,
    /// By default it turns all the way round.
    pub arc: Maybe<Limits>,
    /// Its first angle.
    pub angle: f32,
    /// In 3D; by default from -90 to 90.
    pub pitch: Maybe<Limits>,
    /// Degrees a second; by default the turn rate.
    pub pitch_rate: f32,
}

impl Turret {
    fn get(self) -> enfilade::Turret {
        let [arc, pitch] =
            [self.arc, self.pitch].map(|limits| limits.get().map(|it| [it.least, it.most]));
        let Self {
            turn_rate,
            angle,
            pitch_rate,
            ..
        } = self;
        enfilade::Turret {
            turn_rate,
            arc,
            angle,
            pitch,
            pitch_rate: given(pitch_rate),
        }
    }
}

/// What a tower's event says to play.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct TowerCue {
    /// The name of a clip.
    pub clip: Tag,
    /// The name of a sound.
    pub sound: Tag,
}

/// Makes a gun a tower, which fires only once it has deployed.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Tower {
    /// The seconds that it takes to deploy.
    pub deploy: f64,
    /// The seconds that it takes to stow.
    pub stow: f64,
    /// Played as it falls idle.
    pub on_idle: TowerCue,
    /// Played as it starts to deploy.
    pub on_deploy: TowerCue,
    /// Played as it starts to fire.
    pub on_firing: TowerCue,
    /// Played as it starts to stow.
    pub on_stow: TowerCue,
    /// Played as it dies.
    pub on_dead: TowerCue,
}

impl Tower {
    fn get(self) -> enfilade::Tower {
        let [idle, deploy, firing, stow, dead] = [
            self.on_idle,
            self.on_deploy,
            self.on_firing,
            self.on_stow,
            self.on_dead,
        ]
        .map(|cue| enfilade::Animation {
            clip: cue.clip.optional(),
            sound: cue.sound.optional(),
        });
        let animations = enfilade::Animations {
            idle,
            deploy,
            firing,
            stow,
            dead,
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
    /// The name of what it fires.
    pub weapon: Tag,
    /// The body that carries and owns it, and whose team it takes.
    pub carrier: BodyHandle,
    /// Its pivot; in the carrier's frame, if it has one.
    pub position: Vec3,
    /// Where its mount points; in the carrier's frame, if it has one. +x by default.
    pub direction: Vec3,
    /// The muzzle's distance from the pivot.
    pub barrel: f32,
    /// Who aims it.
    pub aim: AimMode,
    /// The clock that it and its shots run on.
    pub clock: u8,
    /// Without one it aims at once.
    pub turret: Maybe<Turret>,
    /// Makes it a tower.
    pub tower: Maybe<Tower>,
    /// In place of its carrier's.
    pub team: Tag,
    /// Keys its random spread, so that guns in two worlds can agree.
    pub id: Maybe<u64>,
    /// Yours, reported in its events and passed on to its shots.
    pub user: u64,
}

/// What a gun is doing.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum GunState {
    /// Nothing, though it may be reloading or overheated.
    #[default]
    Idle,
    /// Waiting before a shot.
    Charging,
    /// About to fire. This takes no time.
    WillFire,
    /// Cooling down after a shot, or firing a beam.
    Fired,
}
namesakes!(enfilade::GunState => GunState: Idle, Charging, WillFire, Fired);

/// What a tower is doing.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum TowerState {
    /// Waiting for a target.
    #[default]
    Idle,
    /// Unfolding.
    Deploy,
    /// Free to fire.
    Firing,
    /// Folding away.
    Stow,
    /// Its carrier has been destroyed or removed.
    Dead,
}
namesakes!(enfilade::TowerState => TowerState: Idle, Deploy, Firing, Stow, Dead);

/// A gun's state.
#[repr(C)]
pub struct GunInfo {
    /// The name of what it fires.
    pub weapon: Tag,
    /// The body that carries it.
    pub carrier: BodyHandle,
    /// What it is doing.
    pub state: GunState,
    /// What its tower is doing.
    pub tower: Maybe<TowerState>,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// The seconds of cooldown that it has left.
    pub cooldown_left: f64,
    /// What it is tracking.
    pub target: Target,
    /// Its pivot in the world; not set once its carrier is gone.
    pub pivot: Maybe<Vec3>,
    /// The unit vector that its barrel points along.
    pub aim: Vec3,
    /// Its turret's angle.
    pub turret_angle: f32,
    /// Its turret's pitch.
    pub turret_pitch: f32,
    /// Where its beam starts, while that burns.
    pub beam_start: Maybe<Vec3>,
    /// Where its beam ends, while that burns.
    pub beam_end: Maybe<Vec3>,
    /// In its magazine; 4,294,967,295 if it has none.
    pub rounds: u32,
    /// Besides those; 4,294,967,295 is unlimited.
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1.
    pub reloading: Maybe<f32>,
    /// From 0 to 1.
    pub heat: f32,
    /// From cold at 0 to its full rate at 1.
    pub spin: f32,
    /// The full angle within which its next shot would stray.
    pub spread: f32,
    /// The degrees by which its aim has climbed.
    pub recoil: f32,
    /// The shots that it has fired.
    pub shots: Count,
    /// Its user value.
    pub user: u64,
}

impl<const N: usize> World<N> {
    /// Adds a gun.
    pub fn add_gun(&mut self, gun: &Gun) -> Result<GunHandle> {
        let plain = enfilade::Gun::new(WeaponId(gun.weapon.get()));
        let gun = enfilade::Gun {
            carrier: gun.carrier.optional(),
            position: gun.position.get(),
            direction: gun.direction.direction(),
            barrel: gun.barrel,
            aim: gun.aim.into(),
            turret: gun.turret.get().map(Turret::get),
            tower: gun.tower.get().map(Tower::get),
            team: gun.team.optional(),
            clock: Clock(gun.clock),
            id: gun.id.get(),
            user: gun.user,
            ..if gun.aim == AimMode::Automatic {
                plain.automatic()
            } else {
                plain
            }
        };
        self.inner.add_gun(gun).map(Into::into)
    }

    /// Removes a gun. Its shots fly on.
    pub fn remove_gun(&mut self, gun: GunHandle) -> Result {
        self.inner.remove_gun(gun.get())
    }

    /// Every gun, in the order of adding.
    pub fn guns(&mut self) -> Result<List<GunHandle>> {
        Ok(List::keep(&mut self.lent.guns, self.inner.guns()))
    }

    /// A gun's state.
    pub fn gun(&self, gun: GunHandle) -> Result<GunInfo> {
        let it = self.inner.gun(gun.get())?;
        let [turret_angle, turret_pitch] = it.turret.unwrap_or_default();
        let [beam_start, beam_end] = [0, 1].map(|end| it.beam.map(|ends| ends[end].into()).into());
        Ok(GunInfo {
            weapon: it.weapon.0.into(),
            carrier: it.carrier.into(),
            state: it.state.into(),
            tower: it.tower.map(Into::into).into(),
            progress: it.progress,
            cooldown_left: it.cooldown_left,
            target: it.target.map(Into::into).unwrap_or_default(),
            pivot: it.pivot.map(Into::into).into(),
            aim: it.aim.into(),
            turret_angle,
            turret_pitch,
            beam_start,
            beam_end,
            rounds: it.rounds,
            reserve: it.reserve,
            reloading: it.reloading.into(),
            heat: it.heat,
            spin: it.spin,
            spread: it.spread,
            recoil: it.recoil,
            shots: it.shots,
            user: it.user,
        })
    }

    /// Presses or lets go of a gun's trigger. A press and release between two steps still counts.
    pub fn set_trigger(&mut self, gun: GunHandle, down: bool) -> Result {
        self.inner.set_trigger(gun.get(), down)
    }

    /// Lets go of a gun's trigger, and drops its charge or the rest of its burst unfired.
    pub fn cancel_fire(&mut self, gun: GunHandle) -> Result {
        self.inner.cancel_fire(gun.get())
    }

    /// Points a gun so that its shots land on a point in the world, allowing for their fall.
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

    /// Moves a gun's mount; in its carrier's frame, if it has one.
    pub fn move_gun(&mut self, gun: GunHandle, position: Vec3, direction: Vec3) -> Result {
        self.inner
            .move_gun(gun.get(), position.get(), direction.get())
    }

    /// Gives a gun another weapon. Its cooldown, reload and heat run on.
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

    /// Keeps a gun from beginning a shot for at least this many seconds, as while it is drawn.
    pub fn hold_gun(&mut self, gun: GunHandle, seconds: f64) -> Result {
        self.inner.hold_gun(gun.get(), seconds)
    }

    /// Fires a gun's shots as of this many seconds ago, as far back as the world's history goes.
    pub fn set_rewind(&mut self, gun: GunHandle, seconds: f64) -> Result {
        self.inner.set_rewind(gun.get(), seconds)
    }
}
