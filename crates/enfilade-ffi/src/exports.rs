// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.

use std::ffi::c_char;

use crate::api::*;
use crate::boundary;

/// The layouts that the TypeScript classes count on.
#[cfg(target_arch = "wasm32")]
const _: () = {
    use std::mem::offset_of;
    assert!(offset_of!(Vec3, z) == 8 && size_of::<Vec3>() == 12);
    assert!(offset_of!(Quat, w) == 12 && size_of::<Quat>() == 16);
    assert!(offset_of!(Colour, a) == 3 && size_of::<Colour>() == 4);
    assert!(offset_of!(Shape, size) == 12 && size_of::<Shape>() == 24);
    assert!(offset_of!(Region, max) == 12 && size_of::<Region>() == 24);
    assert!(offset_of!(Diagnostic, message) == 12 && size_of::<Diagnostic>() == 16);
    assert!(offset_of!(Failure, diagnostics) == 8 && size_of::<Failure>() == 16);
    assert!(offset_of!(Field, margin) == 24 && size_of::<Field>() == 28);
    assert!(offset_of!(Settings, report_expiries) == 153 && size_of::<Settings>() == 160);
    assert!(offset_of!(StepCounters, script_steps) == 24 && size_of::<StepCounters>() == 32);
    assert!(offset_of!(Body, user) == 112 && size_of::<Body>() == 120);
    assert!(offset_of!(Zone, surface) == 72 && size_of::<Zone>() == 80);
    assert!(offset_of!(Armour, share) == 8 && size_of::<Armour>() == 16);
    assert!(offset_of!(ZonePose, rotation) == 12 && size_of::<ZonePose>() == 28);
    assert!(offset_of!(BodyInfo, user) == 64 && size_of::<BodyInfo>() == 72);
    assert!(offset_of!(Wall, user) == 48 && size_of::<Wall>() == 56);
    assert!(offset_of!(UniformForce, bounds) == 12 && size_of::<UniformForce>() == 40);
    assert!(offset_of!(RadialForce, fades) == 24 && size_of::<RadialForce>() == 28);
    assert!(offset_of!(Shot, user) == 96 && size_of::<Shot>() == 104);
    assert!(offset_of!(ProjectileInfo, at_rest) == 133 && size_of::<ProjectileInfo>() == 136);
    assert!(offset_of!(Change, anchor) == 112 && size_of::<Change>() == 128);
    assert!(offset_of!(Area, rotation) == 36 && size_of::<Area>() == 52);
    assert!(offset_of!(Wave, delay) == 32 && size_of::<Wave>() == 40);
    assert!(offset_of!(Filter, sensors) == 34 && size_of::<Filter>() == 40);
    assert!(offset_of!(Contact, surface) == 80 && size_of::<Contact>() == 88);
    assert!(offset_of!(ShapeHit, contact) == 8 && size_of::<ShapeHit>() == 96);
    assert!(offset_of!(Limits, most) == 4 && size_of::<Limits>() == 8);
    assert!(offset_of!(Turret, pitch_rate) == 32 && size_of::<Turret>() == 36);
    assert!(offset_of!(TowerCue, sound) == 8 && size_of::<TowerCue>() == 16);
    assert!(offset_of!(Tower, on_dead) == 80 && size_of::<Tower>() == 96);
    assert!(offset_of!(Gun, user) == 216 && size_of::<Gun>() == 224);
    assert!(offset_of!(GunInfo, user) == 184 && size_of::<GunInfo>() == 192);
    assert!(offset_of!(Controls, reload) == 33 && size_of::<Controls>() == 36);
    assert!(offset_of!(WeaponStats, reach) == 16 && size_of::<WeaponStats>() == 20);
    assert!(offset_of!(Emitter, user) == 72 && size_of::<Emitter>() == 80);
    assert!(offset_of!(Parameter, value) == 8 && size_of::<Parameter>() == 16);
    assert!(offset_of!(Target, host) == 32 && size_of::<Target>() == 40);
    assert!(offset_of!(WorldEvent, effect) == 200 && size_of::<WorldEvent>() == 208);
    assert!(offset_of!(DrawOptions, share) == 4 && size_of::<DrawOptions>() == 12);
    assert!(offset_of!(Batch, harmless) == 29 && size_of::<Batch>() == 32);
    assert!(offset_of!(Detail, age) == 16 && size_of::<Detail>() == 24);
    assert!(offset_of!(Drawing, details) == 32 && size_of::<Drawing>() == 40);
    assert!(offset_of!(Query, ignore) == 72 && size_of::<Query>() == 88);
    assert!(offset_of!(Answer, id) == 48 && size_of::<Answer>() == 56);
};

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_arsenal_free(object: *mut Arsenal) {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::free(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_free(object: *mut AnyScene) {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::free(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_free(object: *mut Loader) {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::free(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_free(object: *mut AnyWorld) {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::free(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_snapshot_free(object: *mut AnySnapshot) {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::free(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_rotation_from_degrees(degrees: f32, result: *mut Quat, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        result.write(rotation_from_degrees(degrees)?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_rotation_from_angles(yaw: f32, pitch: f32, roll: f32, result: *mut Quat, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        result.write(rotation_from_angles(yaw, pitch, roll)?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_arsenal_load(path: *const c_char, result: *mut *mut Arsenal, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let path = boundary::text("path", path)?;
        result.write(boundary::boxed(Arsenal::load(path)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_arsenal_parse(toml: *const c_char, result: *mut *mut Arsenal, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let toml = boundary::text("toml", toml)?;
        result.write(boundary::boxed(Arsenal::parse(toml)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_load(path: *const c_char, result: *mut *mut AnyScene, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let path = boundary::text("path", path)?;
        result.write(boundary::boxed(AnyScene::load(path)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_parse(toml: *const c_char, result: *mut *mut AnyScene, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let toml = boundary::text("toml", toml)?;
        result.write(boundary::boxed(AnyScene::parse(toml)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_make_world(scene: *mut AnyScene, result: *mut *mut AnyWorld, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        result.write(boundary::boxed(match scene { Any::D2(scene) => scene.make_world().map(Any::D2), Any::D3(scene) => scene.make_world().map(Any::D3) }?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_make_arsenal(scene: *mut AnyScene, result: *mut *mut Arsenal, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        result.write(boundary::boxed(match scene { Any::D2(scene) => scene.make_arsenal(), Any::D3(scene) => scene.make_arsenal() }?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_settings(scene: *mut AnyScene, result: *mut Settings, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        result.write(match scene { Any::D2(scene) => scene.settings(), Any::D3(scene) => scene.settings() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_set_settings(scene: *mut AnyScene, settings: *const Settings, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let scene = boundary::object_mut("scene", scene)?;
        let settings = &boundary::value("settings", settings, false)?;
        match scene { Any::D2(scene) => scene.set_settings(settings), Any::D3(scene) => scene.set_settings(settings) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_body(scene: *mut AnyScene, name: *const c_char, result: *mut BodyHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        let name = boundary::text("name", name)?;
        result.write(match scene { Any::D2(scene) => scene.body(name), Any::D3(scene) => scene.body(name) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_gun(scene: *mut AnyScene, name: *const c_char, result: *mut GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        let name = boundary::text("name", name)?;
        result.write(match scene { Any::D2(scene) => scene.gun(name), Any::D3(scene) => scene.gun(name) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_emitter(scene: *mut AnyScene, name: *const c_char, result: *mut EmitterHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object("scene", scene)?;
        let name = boundary::text("name", name)?;
        result.write(match scene { Any::D2(scene) => scene.emitter(name), Any::D3(scene) => scene.emitter(name) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_scene_text_of(scene: *mut AnyScene, tag: Tag, result: *mut Text, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let scene = boundary::object_mut("scene", scene)?;
        result.write(match scene { Any::D2(scene) => scene.text_of(tag), Any::D3(scene) => scene.text_of(tag) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_new(result: *mut *mut Loader, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        result.write(boundary::boxed(Loader::new()?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_for_mod(folder: *const c_char, result: *mut *mut Loader, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let folder = boundary::text("folder", folder)?;
        result.write(boundary::boxed(Loader::for_mod(folder)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_add_file(loader: *mut Loader, path: *const c_char, bytes: *const u8, bytes_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let loader = boundary::object_mut("loader", loader)?;
        let path = boundary::text("path", path)?;
        let bytes = boundary::slice("bytes", bytes, bytes_count)?;
        loader.add_file(path, bytes)?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_load_arsenal(loader: *mut Loader, path: *const c_char, result: *mut *mut Arsenal, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let loader = boundary::object_mut("loader", loader)?;
        let path = boundary::text("path", path)?;
        result.write(boundary::boxed(loader.load_arsenal(path)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_load_scene(loader: *mut Loader, path: *const c_char, result: *mut *mut AnyScene, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let loader = boundary::object_mut("loader", loader)?;
        let path = boundary::text("path", path)?;
        result.write(boundary::boxed(loader.load_scene(path)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_loader_preview(loader: *mut Loader, path: *const c_char, result: *mut *mut AnyScene, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let loader = boundary::object_mut("loader", loader)?;
        let path = boundary::text("path", path)?;
        result.write(boundary::boxed(loader.preview(path)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_new(arsenal: *mut Arsenal, settings: *const Settings, result: *mut *mut AnyWorld, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let arsenal = boundary::object("arsenal", arsenal)?;
        let settings = &boundary::value("settings", settings, true)?;
        result.write(boundary::boxed(AnyWorld::new(arsenal, settings)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_step(world: *mut AnyWorld, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.step(), Any::D3(world) => world.step() }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_advance(world: *mut AnyWorld, seconds: f64, result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.advance(seconds), Any::D3(world) => world.advance(seconds) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_spread_moves(world: *mut AnyWorld, seconds: f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.spread_moves(seconds), Any::D3(world) => world.spread_moves(seconds) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_counters(world: *mut AnyWorld, result: *mut StepCounters, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.counters(), Any::D3(world) => world.counters() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_tick(world: *mut AnyWorld, result: *mut Count, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.tick(), Any::D3(world) => world.tick() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_time(world: *mut AnyWorld, result: *mut f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.time(), Any::D3(world) => world.time() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_settings(world: *mut AnyWorld, result: *mut Settings, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.settings(), Any::D3(world) => world.settings() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_arsenal(world: *mut AnyWorld, arsenal: *mut Arsenal, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let arsenal = boundary::object("arsenal", arsenal)?;
        match world { Any::D2(world) => world.set_arsenal(arsenal), Any::D3(world) => world.set_arsenal(arsenal) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_clock_scale(world: *mut AnyWorld, clock: u8, scale: f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_clock_scale(clock, scale), Any::D3(world) => world.set_clock_scale(clock, scale) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_body(world: *mut AnyWorld, body: *const Body, sets: *const Tag, sets_count: usize, zones: *const Zone, zones_count: usize, armour: *const Armour, armour_count: usize, result: *mut BodyHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let body = &boundary::value("body", body, false)?;
        let sets = boundary::slice("sets", sets, sets_count)?;
        let zones = boundary::slice("zones", zones, zones_count)?;
        let armour = boundary::slice("armour", armour, armour_count)?;
        result.write(match world { Any::D2(world) => world.add_body(body, sets, zones, armour), Any::D3(world) => world.add_body(body, sets, zones, armour) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_remove_body(world: *mut AnyWorld, body: BodyHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.remove_body(body), Any::D3(world) => world.remove_body(body) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_body(world: *mut AnyWorld, body: BodyHandle, result: *mut BodyInfo, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.body(body), Any::D3(world) => world.body(body) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_bodies(world: *mut AnyWorld, set: Tag, result: *mut List<BodyHandle>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.bodies(set), Any::D3(world) => world.bodies(set) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_body_shapes(world: *mut AnyWorld, body: BodyHandle, result: *mut List<Area>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.body_shapes(body), Any::D3(world) => world.body_shapes(body) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_move_body(world: *mut AnyWorld, body: BodyHandle, position: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.move_body(body, position), Any::D3(world) => world.move_body(body, position) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_move_bodies(world: *mut AnyWorld, bodies: *const BodyHandle, bodies_count: usize, positions: *const f32, positions_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let bodies = boundary::slice("bodies", bodies, bodies_count)?;
        let positions = boundary::slice("positions", positions, positions_count)?;
        match world { Any::D2(world) => world.move_bodies(bodies, positions), Any::D3(world) => world.move_bodies(bodies, positions) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_turn_body(world: *mut AnyWorld, body: BodyHandle, rotation: Quat, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.turn_body(body, rotation), Any::D3(world) => world.turn_body(body, rotation) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_teleport_body(world: *mut AnyWorld, body: BodyHandle, position: Vec3, rotation: Quat, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.teleport_body(body, position, rotation), Any::D3(world) => world.teleport_body(body, position, rotation) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_pose_zones(world: *mut AnyWorld, bodies: *const BodyHandle, bodies_count: usize, poses: *const ZonePose, poses_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let bodies = boundary::slice("bodies", bodies, bodies_count)?;
        let poses = boundary::slice("poses", poses, poses_count)?;
        match world { Any::D2(world) => world.pose_zones(bodies, poses), Any::D3(world) => world.pose_zones(bodies, poses) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_velocity(world: *mut AnyWorld, body: BodyHandle, velocity: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_velocity(body, velocity), Any::D3(world) => world.set_velocity(body, velocity) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_health(world: *mut AnyWorld, body: BodyHandle, health: f32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_health(body, health), Any::D3(world) => world.set_health(body, health) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_healths(world: *mut AnyWorld, bodies: *const BodyHandle, bodies_count: usize, healths: *const f32, healths_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let bodies = boundary::slice("bodies", bodies, bodies_count)?;
        let healths = boundary::slice("healths", healths, healths_count)?;
        match world { Any::D2(world) => world.set_healths(bodies, healths), Any::D3(world) => world.set_healths(bodies, healths) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_priorities(world: *mut AnyWorld, bodies: *const BodyHandle, bodies_count: usize, priorities: *const f32, priorities_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let bodies = boundary::slice("bodies", bodies, bodies_count)?;
        let priorities = boundary::slice("priorities", priorities, priorities_count)?;
        match world { Any::D2(world) => world.set_priorities(bodies, priorities), Any::D3(world) => world.set_priorities(bodies, priorities) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_enabled(world: *mut AnyWorld, body: BodyHandle, enabled: u8, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let enabled = enabled != 0;
        match world { Any::D2(world) => world.set_enabled(body, enabled), Any::D3(world) => world.set_enabled(body, enabled) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_team(world: *mut AnyWorld, body: BodyHandle, team: Tag, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_team(body, team), Any::D3(world) => world.set_team(body, team) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_sets(world: *mut AnyWorld, body: BodyHandle, sets: *const Tag, sets_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let sets = boundary::slice("sets", sets, sets_count)?;
        match world { Any::D2(world) => world.set_sets(body, sets), Any::D3(world) => world.set_sets(body, sets) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_box_wall(world: *mut AnyWorld, wall: *const Wall, size: Vec3, result: *mut WallHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let wall = &boundary::value("wall", wall, false)?;
        result.write(match world { Any::D2(world) => world.add_box_wall(wall, size), Any::D3(world) => world.add_box_wall(wall, size) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_ball_wall(world: *mut AnyWorld, wall: *const Wall, radius: f32, result: *mut WallHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let wall = &boundary::value("wall", wall, false)?;
        result.write(match world { Any::D2(world) => world.add_ball_wall(wall, radius), Any::D3(world) => world.add_ball_wall(wall, radius) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_polyline_wall(world: *mut AnyWorld, wall: *const Wall, vertices: *const f32, vertices_count: usize, result: *mut WallHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let wall = &boundary::value("wall", wall, false)?;
        let vertices = boundary::slice("vertices", vertices, vertices_count)?;
        result.write(match world { Any::D2(world) => world.add_polyline_wall(wall, vertices), Any::D3(world) => world.add_polyline_wall(wall, vertices) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_mesh_wall(world: *mut AnyWorld, wall: *const Wall, vertices: *const f32, vertices_count: usize, indices: *const u32, indices_count: usize, surfaces: *const Tag, surfaces_count: usize, result: *mut WallHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let wall = &boundary::value("wall", wall, false)?;
        let vertices = boundary::slice("vertices", vertices, vertices_count)?;
        let indices = boundary::slice("indices", indices, indices_count)?;
        let surfaces = boundary::slice("surfaces", surfaces, surfaces_count)?;
        result.write(match world { Any::D2(world) => world.add_mesh_wall(wall, vertices, indices, surfaces), Any::D3(world) => world.add_mesh_wall(wall, vertices, indices, surfaces) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_remove_wall(world: *mut AnyWorld, wall: WallHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.remove_wall(wall), Any::D3(world) => world.remove_wall(wall) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_uniform_force(world: *mut AnyWorld, force: *const UniformForce, result: *mut ForceHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let force = &boundary::value("force", force, false)?;
        result.write(match world { Any::D2(world) => world.add_uniform_force(force), Any::D3(world) => world.add_uniform_force(force) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_radial_force(world: *mut AnyWorld, force: *const RadialForce, result: *mut ForceHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let force = &boundary::value("force", force, false)?;
        result.write(match world { Any::D2(world) => world.add_radial_force(force), Any::D3(world) => world.add_radial_force(force) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_remove_force(world: *mut AnyWorld, force: ForceHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.remove_force(force), Any::D3(world) => world.remove_force(force) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_wind(world: *mut AnyWorld, wind: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_wind(wind), Any::D3(world) => world.set_wind(wind) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_launch(world: *mut AnyWorld, shot: *const Shot, result: *mut ProjectileHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let shot = &boundary::value("shot", shot, false)?;
        result.write(match world { Any::D2(world) => world.launch(shot), Any::D3(world) => world.launch(shot) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_launch_batch(world: *mut AnyWorld, shots: *const Shot, shots_count: usize, result: *mut List<ProjectileHandle>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let shots = boundary::slice("shots", shots, shots_count)?;
        result.write(match world { Any::D2(world) => world.launch_batch(shots), Any::D3(world) => world.launch_batch(shots) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_projectile_count(world: *mut AnyWorld, result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.projectile_count(), Any::D3(world) => world.projectile_count() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_projectile(world: *mut AnyWorld, projectile: ProjectileHandle, result: *mut ProjectileInfo, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.projectile(projectile), Any::D3(world) => world.projectile(projectile) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_has_projectile(world: *mut AnyWorld, projectile: ProjectileHandle, result: *mut bool, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.has_projectile(projectile), Any::D3(world) => world.has_projectile(projectile) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_projectiles(world: *mut AnyWorld, result: *mut List<ProjectileInfo>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.projectiles(), Any::D3(world) => world.projectiles() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_change_projectile(world: *mut AnyWorld, projectile: ProjectileHandle, change: *const Change, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let change = &boundary::value("change", change, false)?;
        match world { Any::D2(world) => world.change_projectile(projectile, change), Any::D3(world) => world.change_projectile(projectile, change) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_remove_projectile(world: *mut AnyWorld, projectile: ProjectileHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.remove_projectile(projectile), Any::D3(world) => world.remove_projectile(projectile) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_cancel(world: *mut AnyWorld, area: *const Area, sparing: Tag, result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let area = &boundary::value("area", area, false)?;
        result.write(match world { Any::D2(world) => world.cancel(area, sparing), Any::D3(world) => world.cancel(area, sparing) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_wave(world: *mut AnyWorld, wave: *const Wave, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let wave = &boundary::value("wave", wave, false)?;
        match world { Any::D2(world) => world.add_wave(wave), Any::D3(world) => world.add_wave(wave) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_reflect(world: *mut AnyWorld, area: *const Area, by: BodyHandle, result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let area = &boundary::value("area", area, false)?;
        result.write(match world { Any::D2(world) => world.reflect(area, by), Any::D3(world) => world.reflect(area, by) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_transfer(world: *mut AnyWorld, area: *const Area, other: *mut AnyWorld, sparing: Tag, team: Tag, result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        boundary::distinct("other", other, world)?;
        let world = boundary::object_mut("world", world)?;
        let area = &boundary::value("area", area, false)?;
        let other = boundary::object_mut("other", other)?;
        result.write(match (world, other) { (Any::D2(world), Any::D2(other)) => world.transfer(area, other, sparing, team), (Any::D3(world), Any::D3(other)) => world.transfer(area, other, sparing, team), _ => Err(invalid("other", "has other dimensions than this world")) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_raycast(world: *mut AnyWorld, from: Vec3, to: Vec3, shooter: BodyHandle, result: *mut Contact, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.raycast(from, to, shooter), Any::D3(world) => world.raycast(from, to, shooter) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_raycast_filtered(world: *mut AnyWorld, from: Vec3, to: Vec3, filter: *const Filter, result: *mut Contact, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        let filter = &boundary::value("filter", filter, false)?;
        result.write(match world { Any::D2(world) => world.raycast_filtered(from, to, filter), Any::D3(world) => world.raycast_filtered(from, to, filter) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_shape_cast(world: *mut AnyWorld, start: *const Area, to: Vec3, filter: *const Filter, result: *mut ShapeHit, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        let start = &boundary::value("start", start, false)?;
        let filter = &boundary::value("filter", filter, true)?;
        result.write(match world { Any::D2(world) => world.shape_cast(start, to, filter), Any::D3(world) => world.shape_cast(start, to, filter) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_bodies_in_area(world: *mut AnyWorld, area: *const Area, filter: *const Filter, result: *mut List<BodyHandle>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let area = &boundary::value("area", area, false)?;
        let filter = &boundary::value("filter", filter, true)?;
        result.write(match world { Any::D2(world) => world.bodies_in_area(area, filter), Any::D3(world) => world.bodies_in_area(area, filter) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_projectiles_in(world: *mut AnyWorld, area: *const Area, result: *mut List<ProjectileHandle>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let area = &boundary::value("area", area, false)?;
        result.write(match world { Any::D2(world) => world.projectiles_in(area), Any::D3(world) => world.projectiles_in(area) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_gun(world: *mut AnyWorld, gun: *const Gun, result: *mut GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let gun = &boundary::value("gun", gun, false)?;
        result.write(match world { Any::D2(world) => world.add_gun(gun), Any::D3(world) => world.add_gun(gun) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_remove_gun(world: *mut AnyWorld, gun: GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.remove_gun(gun), Any::D3(world) => world.remove_gun(gun) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_guns(world: *mut AnyWorld, result: *mut List<GunHandle>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.guns(), Any::D3(world) => world.guns() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_gun(world: *mut AnyWorld, gun: GunHandle, result: *mut GunInfo, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.gun(gun), Any::D3(world) => world.gun(gun) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_trigger(world: *mut AnyWorld, gun: GunHandle, down: u8, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let down = down != 0;
        match world { Any::D2(world) => world.set_trigger(gun, down), Any::D3(world) => world.set_trigger(gun, down) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_cancel_fire(world: *mut AnyWorld, gun: GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.cancel_fire(gun), Any::D3(world) => world.cancel_fire(gun) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_point_gun_at(world: *mut AnyWorld, gun: GunHandle, point: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.point_gun_at(gun, point), Any::D3(world) => world.point_gun_at(gun, point) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_point_gun_along(world: *mut AnyWorld, gun: GunHandle, direction: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.point_gun_along(gun, direction), Any::D3(world) => world.point_gun_along(gun, direction) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_point_gun_ahead(world: *mut AnyWorld, gun: GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.point_gun_ahead(gun), Any::D3(world) => world.point_gun_ahead(gun) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_move_gun(world: *mut AnyWorld, gun: GunHandle, position: Vec3, direction: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.move_gun(gun, position, direction), Any::D3(world) => world.move_gun(gun, position, direction) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_weapon(world: *mut AnyWorld, gun: GunHandle, weapon: Tag, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_weapon(gun, weapon), Any::D3(world) => world.set_weapon(gun, weapon) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_reload(world: *mut AnyWorld, gun: GunHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.reload(gun), Any::D3(world) => world.reload(gun) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_reserve(world: *mut AnyWorld, gun: GunHandle, rounds: u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_reserve(gun, rounds), Any::D3(world) => world.set_reserve(gun, rounds) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_hold_gun(world: *mut AnyWorld, gun: GunHandle, seconds: f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.hold_gun(gun, seconds), Any::D3(world) => world.hold_gun(gun, seconds) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_rewind(world: *mut AnyWorld, gun: GunHandle, seconds: f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_rewind(gun, seconds), Any::D3(world) => world.set_rewind(gun, seconds) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_control(world: *mut AnyWorld, guns: *const GunHandle, guns_count: usize, controls: *const Controls, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let guns = boundary::slice("guns", guns, guns_count)?;
        let controls = &boundary::value("controls", controls, false)?;
        match world { Any::D2(world) => world.control(guns, controls), Any::D3(world) => world.control(guns, controls) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_derive_weapon(world: *mut AnyWorld, name: *const c_char, original: Tag, changes: *const c_char, result: *mut Tag, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let name = boundary::text("name", name)?;
        let changes = boundary::text("changes", changes)?;
        result.write(match world { Any::D2(world) => world.derive_weapon(name, original, changes), Any::D3(world) => world.derive_weapon(name, original, changes) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_weapon_stats(world: *mut AnyWorld, weapon: Tag, result: *mut WeaponStats, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.weapon_stats(weapon), Any::D3(world) => world.weapon_stats(weapon) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_add_emitter(world: *mut AnyWorld, emitter: *const Emitter, parameters: *const Parameter, parameters_count: usize, result: *mut EmitterHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let emitter = &boundary::value("emitter", emitter, false)?;
        let parameters = boundary::slice("parameters", parameters, parameters_count)?;
        result.write(match world { Any::D2(world) => world.add_emitter(emitter, parameters), Any::D3(world) => world.add_emitter(emitter, parameters) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_is_emitting(world: *mut AnyWorld, emitter: EmitterHandle, result: *mut bool, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.is_emitting(emitter), Any::D3(world) => world.is_emitting(emitter) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_move_emitter(world: *mut AnyWorld, emitter: EmitterHandle, position: Vec3, direction: Vec3, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.move_emitter(emitter, position, direction), Any::D3(world) => world.move_emitter(emitter, position, direction) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_emitter_target(world: *mut AnyWorld, emitter: EmitterHandle, target: BodyHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_emitter_target(emitter, target), Any::D3(world) => world.set_emitter_target(emitter, target) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_stop_emitter(world: *mut AnyWorld, emitter: EmitterHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.stop_emitter(emitter), Any::D3(world) => world.stop_emitter(emitter) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_clear_emitter(world: *mut AnyWorld, emitter: EmitterHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.clear_emitter(emitter), Any::D3(world) => world.clear_emitter(emitter) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_variable(world: *mut AnyWorld, name: Tag, value: f64, emitter: EmitterHandle, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_variable(name, value, emitter), Any::D3(world) => world.set_variable(name, value, emitter) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_set_rank(world: *mut AnyWorld, rank: f64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.set_rank(rank), Any::D3(world) => world.set_rank(rank) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_events(world: *mut AnyWorld, result: *mut List<WorldEvent>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.events(), Any::D3(world) => world.events() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_event_ids(world: *mut AnyWorld, result: *mut List<u64>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.event_ids(), Any::D3(world) => world.event_ids() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_draw(world: *mut AnyWorld, options: *const DrawOptions, result: *mut Drawing, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let options = &boundary::value("options", options, true)?;
        result.write(match world { Any::D2(world) => world.draw(options), Any::D3(world) => world.draw(options) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_begin_step(world: *mut AnyWorld, result: *mut List<Query>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.begin_step(), Any::D3(world) => world.begin_step() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_resume_step(world: *mut AnyWorld, answers: *const Answer, answers_count: usize, result: *mut List<Query>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let answers = boundary::slice("answers", answers, answers_count)?;
        result.write(match world { Any::D2(world) => world.resume_step(answers), Any::D3(world) => world.resume_step(answers) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_simulation_version(result: *mut u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        result.write(simulation_version()?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_from_bytes(bytes: *const u8, bytes_count: usize, result: *mut *mut AnyWorld, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let bytes = boundary::slice("bytes", bytes, bytes_count)?;
        result.write(boundary::boxed(AnyWorld::from_bytes(bytes)?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_checksum(world: *mut AnyWorld, result: *mut u64, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(match world { Any::D2(world) => world.checksum(), Any::D3(world) => world.checksum() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_first_difference(world: *mut AnyWorld, snapshot: *mut AnySnapshot, result: *mut Text, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        let snapshot = boundary::object("snapshot", snapshot)?;
        result.write(match (world, snapshot) { (Any::D2(world), Any::D2(snapshot)) => world.first_difference(snapshot), (Any::D3(world), Any::D3(snapshot)) => world.first_difference(snapshot), _ => Err(invalid("snapshot", "has other dimensions than this world")) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_make_snapshot(world: *mut AnyWorld, result: *mut *mut AnySnapshot, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object("world", world)?;
        result.write(boundary::boxed(match world { Any::D2(world) => world.make_snapshot().map(Any::D2), Any::D3(world) => world.make_snapshot().map(Any::D3) }?));
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_save(world: *mut AnyWorld, snapshot: *mut AnySnapshot, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object("world", world)?;
        let snapshot = boundary::object_mut("snapshot", snapshot)?;
        match (world, snapshot) { (Any::D2(world), Any::D2(snapshot)) => world.save(snapshot), (Any::D3(world), Any::D3(snapshot)) => world.save(snapshot), _ => Err(invalid("snapshot", "has other dimensions than this world")) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_restore(world: *mut AnyWorld, snapshot: *mut AnySnapshot, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let snapshot = boundary::object("snapshot", snapshot)?;
        match (world, snapshot) { (Any::D2(world), Any::D2(snapshot)) => world.restore(snapshot), (Any::D3(world), Any::D3(snapshot)) => world.restore(snapshot), _ => Err(invalid("snapshot", "has other dimensions than this world")) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_to_bytes(world: *mut AnyWorld, result: *mut List<u8>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.to_bytes(), Any::D3(world) => world.to_bytes() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_start_recording(world: *mut AnyWorld, ticks: u32, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        match world { Any::D2(world) => world.start_recording(ticks), Any::D3(world) => world.start_recording(ticks) }?;
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_stop_recording(world: *mut AnyWorld, result: *mut List<u8>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.stop_recording(), Any::D3(world) => world.stop_recording() }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_save_gun(world: *mut AnyWorld, gun: GunHandle, result: *mut List<u8>, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let result = boundary::result(result)?;
        let world = boundary::object_mut("world", world)?;
        result.write(match world { Any::D2(world) => world.save_gun(gun), Any::D3(world) => world.save_gun(gun) }?);
        Ok(())
    }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_world_restore_gun(world: *mut AnyWorld, gun: GunHandle, bytes: *const u8, bytes_count: usize, failure: *mut *mut Failure) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { boundary::guard(failure, || {
        let world = boundary::object_mut("world", world)?;
        let bytes = boundary::slice("bytes", bytes, bytes_count)?;
        match world { Any::D2(world) => world.restore_gun(gun, bytes), Any::D3(world) => world.restore_gun(gun, bytes) }?;
        Ok(())
    }) }
}
