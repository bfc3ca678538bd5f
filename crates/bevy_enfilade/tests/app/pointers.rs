use bevy::camera::{CameraProjection, RenderTargetInfo};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_enfilade::enfilade::PointerSource;
use bevy_enfilade::prelude::*;

use crate::support::*;

fn ray<const N: usize>(app: &mut App, player: Entity) -> Option<[Vec3; 2]> {
    app.update();
    let pointer = app.get::<PointerRay<N>>(player).pointer()?;
    Some([
        pointer.origin.to_vec3(),
        pointer.direction.to_vec3().normalize(),
    ])
}

/// A window of 1280 by 720 with the cursor in it, and a camera as the renderer would leave it.
fn camera(
    app: &mut App,
    mut projection: impl CameraProjection,
    pose: Transform,
    cursor: Vec2,
) -> [Entity; 2] {
    let mut window = Window::default();
    let mut camera = Camera::default();
    window.set_cursor_position(Some(cursor));
    projection.update(1280.0, 720.0);
    camera.computed.clip_from_view = projection.get_clip_from_view();
    camera.computed.target_info = Some(RenderTargetInfo {
        physical_size: uvec2(1280, 720),
        scale_factor: 1.0,
    });
    [
        app.spawn((window, PrimaryWindow)),
        app.spawn((camera, pose)),
    ]
}

#[test]
fn in_2d_the_mouse_points_from_the_player_in_the_views_frame() {
    let mut app = app();
    let [window, camera] = camera(
        &mut app,
        OrthographicProjection::default_2d(),
        at(50.0, 0.0),
        vec2(740.0, 160.0),
    );
    let view = app.spawn(at(100.0, 0.0).with_scale(Vec3::splat(2.0)));
    let player = app.spawn((
        Pointer2d::mouse(camera).in_frame_of(view),
        at(25.0, 10.0),
        ChildOf(view),
    ));
    let [origin, direction] = ray::<2>(&mut app, player).unwrap();
    assert_near(origin, vec3(25.0, 10.0, 0.0));
    assert_near(direction, Vec3::Y);
    assert_near(
        app.get::<Pointer2d>(player).cursor().unwrap().extend(0.0),
        vec3(25.0, 100.0, 0.0),
    );

    app.get_mut::<Window>(window).set_cursor_position(None);
    assert_eq!(ray::<2>(&mut app, player), None);
}

#[test]
fn in_2d_a_loadouts_falling_shots_land_on_the_cursor() {
    let mut app = app();
    let arena = app.arena::<2>(&format!("{RIFLE}world.gravity = [0, -500]"));
    let [_, camera] = camera(
        &mut app,
        OrthographicProjection::default_2d(),
        at(0.0, 0.0),
        vec2(840.0, 360.0),
    );
    let gun = app.spawn((Gun::new("rifle"), Pointer2d::mouse(camera)));
    app.insert(
        gun,
        (
            Loadout::new([gun]),
            Controls {
                fire: true,
                ..default()
            },
        ),
    );
    app.frames(21);
    let first = app
        .inner::<2>(arena)
        .projectiles()
        .find(|shot| shot.identity.serial == 1)
        .unwrap();
    assert!(
        first.position[1].abs() < 3.0 && (first.position[0] - 200.0).abs() < 10.0,
        "{:?}",
        first.position
    );
}

#[test]
fn in_3d_the_mouse_points_from_the_camera() {
    let mut app = app();
    let projection = PerspectiveProjection {
        fov: 90f32.to_radians(),
        near: 0.001,
        ..default()
    };
    let [_, camera] = camera(&mut app, projection, at(1.0, 2.0), vec2(1000.0, 360.0));
    let player = app.spawn(Pointer3d::mouse(camera));
    let [origin, direction] = ray::<3>(&mut app, player).unwrap();
    assert_near(origin, vec3(1.0, 2.0, 0.0));
    assert_near(direction, vec3(1.0, 0.0, -1.0).normalize());
}

#[test]
fn a_stick_points_only_while_it_is_tilted() {
    let mut app = app();
    let gamepad = app.spawn(Gamepad::default());
    let player = app.spawn((
        Pointer2d::stick(gamepad),
        Pointer3d::stick(gamepad),
        at(3.0, 4.0),
    ));
    app.get_mut::<Gamepad>(gamepad)
        .analog_mut()
        .set(GamepadAxis::RightStickY, 0.1);
    assert_eq!(ray::<2>(&mut app, player), None);
    app.get_mut::<Gamepad>(gamepad)
        .analog_mut()
        .set(GamepadAxis::RightStickY, 1.0);
    assert_eq!(
        ray::<2>(&mut app, player),
        Some([vec3(3.0, 4.0, 0.0), Vec3::Y])
    );
    assert_eq!(
        ray::<3>(&mut app, player),
        Some([vec3(3.0, 4.0, 0.0), Vec3::NEG_Z])
    );
}

#[test]
fn a_pose_points_nowhere_once_its_entity_is_gone() {
    let mut app = app();
    let hand = app.spawn(at(1.0, 0.0).with_rotation(Quat::from_rotation_z(90f32.to_radians())));
    let player = app.spawn(Pointer2d::pose(hand));
    assert_near(ray::<2>(&mut app, player).unwrap()[1], Vec3::Y);
    app.world_mut().despawn(hand);
    assert_eq!(ray::<2>(&mut app, player), None);
}
