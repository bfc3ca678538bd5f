//! Every call that changes a world, as data.

use serde::{Deserialize, Serialize};

use crate::world::Layer;
use crate::{
    Area, Body, BodyHandle, Change, Clock, Emitter, EmitterHandle, Force, ForceHandle, Gun,
    GunHandle, GunSnapshot, Pointing, ProjectileHandle, Rotation, Shot, Tag, Vector, Wall,
    WallHandle, Wave, WeaponId, World,
};

/// Each variant is stored under the name of its method, and replays it. `&` marks an argument that is borrowed.
macro_rules! calls {
    ($($method:ident($($argument:ident: $([$borrow:tt])? $type:ident $(<$($parameter:ty),*>)?),*);)*) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[allow(non_camel_case_types, clippy::large_enum_variant, reason = "named after methods, and kept as bytes")]
        pub(crate) enum Call<const N: usize> {
            $($method($($type $(<$($parameter),*>)?),*)),*
        }

        impl<const N: usize> Call<N> {
            /// A call that was refused when it was recorded is refused again, to the same effect.
            pub(super) fn replay(self, world: &mut World<N>) {
                match self {
                    $(Self::$method($($argument),*) => _ = world.$method($($($borrow)? $argument),*)),*
                }
            }
        }
    };
}

calls! {
    launch(shot: Shot<N>);
    launch_batch(shots: [&] Vec<Shot<N>>);
    change_projectile(projectile: ProjectileHandle, change: Change<N>);
    remove_projectile(projectile: ProjectileHandle);
    cancel(area: Area<N>, sparing: Option<Tag>);
    reflect(area: Area<N>, by: BodyHandle);
    add_wave(wave: Wave<N>);
    add_body(body: Body<N>);
    remove_body(body: BodyHandle);
    move_bodies(bodies: [&] Vec<BodyHandle>, positions: [&] Vec<Vector<N>>);
    turn_body(body: BodyHandle, rotation: Rotation<N>);
    teleport_body(body: BodyHandle, position: Vector<N>, rotation: Rotation<N>);
    pose_zones(bodies: [&] Vec<BodyHandle>, poses: [&] Vec<(Vector<N>, Rotation<N>)>);
    set_velocity(body: BodyHandle, velocity: Vector<N>);
    set_healths(bodies: [&] Vec<BodyHandle>, healths: [&] Vec<f32>);
    set_priorities(bodies: [&] Vec<BodyHandle>, priorities: [&] Vec<f32>);
    set_enabled(body: BodyHandle, enabled: bool);
    set_team(body: BodyHandle, team: Option<Tag>);
    set_sets(body: BodyHandle, sets: [&] Vec<Tag>);
    add_wall(wall: Wall<N>);
    remove_wall(wall: WallHandle);
    add_force(force: Force<N>);
    remove_force(force: ForceHandle);
    set_wind(wind: Vector<N>);
    set_clock_scale(clock: Clock, scale: f64);
    add_gun(gun: Gun<N>);
    remove_gun(gun: GunHandle);
    set_trigger(gun: GunHandle, down: bool);
    cancel_fire(gun: GunHandle);
    point_gun(gun: GunHandle, pointing: Pointing<N>);
    move_gun(gun: GunHandle, position: Vector<N>, direction: Vector<N>);
    set_weapon(gun: GunHandle, weapon: WeaponId);
    reload(handle: GunHandle);
    set_reserve(gun: GunHandle, rounds: u32);
    hold_gun(gun: GunHandle, seconds: f64);
    set_rewind(gun: GunHandle, seconds: f64);
    restore_gun(gun: GunHandle, snapshot: [&] GunSnapshot);
    add_emitter(emitter: Emitter<N>);
    move_emitter(emitter: EmitterHandle, position: Vector<N>, direction: Vector<N>);
    set_emitter_target(emitter: EmitterHandle, target: Option<BodyHandle>);
    stop_emitter(emitter: EmitterHandle);
    clear_emitter(emitter: EmitterHandle);
    set_variable(emitter: Option<EmitterHandle>, name: Tag, value: f64);
    set_rank(rank: f64);
    define(layer: Layer);
}
