//! The public names, grouped by subject for the documentation.
//!
//! These groups are for readers, and need not follow the folders. Every name is also at the root.

pub mod spatial {
    //! Vectors, rotations and shapes. Their results are the same on every CPU.

    pub use crate::geometry::{Bounds, Shape};
    pub use crate::math::{Coords, Rotation, Vec2, Vec3, Vector};
}

pub mod handles {
    //! How things are named. A handle refers to one thing in a world, an id to a definition, and a
    //! tag is any other name.

    pub use crate::handle::{
        BodyHandle, EmitterHandle, ForceHandle, GunHandle, ProjectileHandle, WallHandle,
    };
    pub use crate::tag::{PatternId, ProjectileId, Tag, WeaponId};
}

pub mod level {
    //! What projectiles fly among: bodies, walls and force fields.

    pub use crate::collision::BodyInfo;
    pub use crate::defs::{Body, Force, ForceField, Mesh, Sample, Wall, WallShape, Zone};
}

pub mod projectiles {
    //! Projectiles. A [`ProjectileDef`] describes a kind, and a [`Shot`] launches one.

    pub use crate::defs::{
        Attach, Bounce, Child, Critical, Cue, DamageFalloff, Effects, Falloff, Fuse, Homing, Laser,
        Physical, ProjectileDef, Response, Seek, Shot, Splash, Trail, Wave,
    };
    pub use crate::projectile::{Change, ProjectileInfo};
}

pub mod weapons {
    //! Weapons. A [`WeaponDef`] describes one, and a [`Gun`] mounts it in a world.

    pub use crate::control::{Controls, Loadout, Pointer, PointerSource};
    pub use crate::defs::{
        AimMode, Animation, Animations, Beam, Bloom, Burst, Gun, GunState, Heat, Hold, Magazine,
        Pointing, SpinUp, Strategy, Tower, TowerState, Turret, WeaponDef,
    };
    pub use crate::flight::{Ballistics, Solution};
    pub use crate::targeting::{Candidate, TargetStrategy};
    pub use crate::weapon::{GunInfo, GunSnapshot, WeaponStats};
}

pub mod patterns {
    //! Bullet patterns. A [`PatternDef`] describes one, and an [`Emitter`] runs it in a world.

    pub use crate::defs::{BulletMl, Ease, Emitter, Expr, PatternDef, Step};
    pub use crate::pattern::{Firing, Pattern};
    pub use crate::tick::Origin;
}

pub mod events {
    //! What happened in a step. [`World::events`](crate::World::events) lists each [`Event`].

    pub use crate::event::{
        Contact, Effect, EffectStage, Event, EventKind, Fault, ProjectileRef, Target,
    };
}

pub mod queries {
    //! What ray casts, shape casts and other questions to a world take and give.

    pub use crate::collision::{Area, Filter, ShapeHit};
    pub use crate::projectile::Threat;
}

pub mod hosting {
    //! Colliding with your engine's own physics world. See
    //! [`World::step_with`](crate::World::step_with).

    pub use crate::collision::{Answer, HostCollision, Query};
}

pub mod drawing {
    //! How projectiles look, and the buffer that
    //! [`World::write_instances`](crate::World::write_instances) fills for a GPU.

    pub use crate::colour::Colour;
    pub use crate::defs::Look;
    pub use crate::projectile::{Batch, Detail, DrawData, Instance};
}

pub mod saving {
    //! Snapshots for rollback, saved games and replays.

    pub use crate::persist::{FORMAT_VERSION, SIMULATION_VERSION, Stored, inspect};
    pub use crate::world::{Playback, Player, Replay, Snapshot};
}

#[cfg(feature = "toml")]
pub mod loading {
    //! Scenes, mods and a game's own data, from files. For definitions alone, see
    //! [`Arsenal::load`](crate::Arsenal::load).

    pub use crate::load::*;
}
