use bevy::prelude::*;
use bevy_enfilade::enfilade::Tag;
use bevy_enfilade::prelude::*;

use crate::support::*;

const CANNON: &str =
    "projectile.ball = { shape = { circle = 0.5 }, damage = 5, physical = { mass = 2 } }
    projectile.dart = { surfaces.wood = { pass = 30 } }
    projectile.rubber = { bounce = {}, mask = 1 }
    weapon.cannon = { projectile = 'ball', speed = 600, cooldown = 99 }
    weapon.darts = { extends = 'cannon', projectile = 'dart' }
    weapon.toy = { extends = 'cannon', projectile = 'rubber' }";

/// The same tests, for each of avian's crates.
macro_rules! tests {
    ($avian:ident, $n:literal, $cube:expr) => {
        mod $avian {
            use ::$avian::prelude::*;

            use super::*;

            fn range() -> (App, Entity) {
                let mut app = app_with((
                    MinimalPlugins,
                    TransformPlugin,
                    PhysicsPlugins::default(),
                    EnfiladePlugin::default(),
                ));
                app.insert_resource(Gravity::ZERO).listen::<Hit>();
                app.listen::<Touched>();
                let arena = app.arena::<$n>(CANNON);
                app.insert(
                    arena,
                    (
                        AvianCollision,
                        at(3.0, 50.0).with_rotation(Quat::from_rotation_z(1.0)),
                    ),
                );
                (app, arena)
            }

            fn fire(app: &mut App, weapon: &'static str) {
                app.frames(2);
                app.spawn(Gun::new(weapon).firing());
                app.frames(4);
            }

            #[test]
            fn a_shot_hits_a_child_collider_and_pushes_its_body() {
                let (mut app, _) = range();
                app.spawn((RigidBody::Static, $cube, Sensor, at(5.0, 0.0)));
                let body = app.spawn((RigidBody::Dynamic, Mass(400.0), NoAutoMass, at(15.0, 0.0)));
                let collider = app.spawn(($cube, Transform::default(), ChildOf(body)));
                fire(&mut app, "cannon");
                let [hit] = app.heard::<Hit>()[..] else {
                    panic!("not one hit")
                };
                assert_eq!(hit.entity, collider);
                assert!((hit.point.x - 14.0).abs() < 0.01);
                assert_near(hit.normal, Vec3::NEG_X);
                assert!((app.get::<LinearVelocity>(body).x - 3.0).abs() < 0.01);
            }

            #[test]
            fn an_entity_with_a_body_is_hurt_and_pushed_and_does_not_block_its_own_gun() {
                let (mut app, _) = range();
                let shooter = app.spawn((RigidBody::Kinematic, $cube, Body::cuboid([2.0; $n])));
                let target = app.spawn((
                    RigidBody::Dynamic,
                    Mass(400.0),
                    $cube,
                    Body::cuboid([2.0; $n]),
                    Health(9.0),
                    at(15.0, 0.0),
                ));
                app.frames(2);
                app.insert(shooter, Gun::new("cannon").firing());
                app.frames(4);
                assert_eq!(app.get::<Health>(target).0, 4.0);
                assert!((app.get::<LinearVelocity>(target).x - 3.0).abs() < 0.01);
            }

            #[test]
            fn a_loadout_converges_on_the_collider_under_its_pointer() {
                let (mut app, _) = range();
                app.spawn((RigidBody::Static, $cube, at(20.0, 0.0)));
                let eye = app.spawn(if $n == 2 {
                    at(0.0, 0.0)
                } else {
                    at(0.0, 0.0).looking_to(Vec3::X, Vec3::Y)
                });
                let gun = app.spawn((Gun::new("darts"), at(0.0, -9.0)));
                let player = app.spawn((Loadout::new([gun]), PointerRay::<$n>::pose(eye)));
                app.frames(3);
                app.get_mut::<Controls>(player).fire = true;
                app.frames(4);
                assert_near(app.heard::<Hit>()[0].point, vec3(19.0, 0.0, 0.0));
            }

            #[test]
            fn shots_bounce_and_heed_layers() {
                let (mut app, _) = range();
                app.spawn((
                    RigidBody::Static,
                    $cube,
                    CollisionLayers::new(2, 0),
                    at(5.0, 0.0),
                ));
                let walls = [10.0, -5.0].map(|x| app.spawn((RigidBody::Static, $cube, at(x, 0.0))));
                fire(&mut app, "toy");
                assert_eq!(
                    app.heard::<Touched>()
                        .iter()
                        .map(|touch| touch.entity)
                        .collect::<Vec<_>>()[..2],
                    walls
                );
            }

            #[test]
            fn an_arena_that_is_nowhere_waits_and_repeats_no_event() {
                let (mut app, arena) = range();
                app.listen::<Fired>();
                app.spawn((RigidBody::Static, $cube, at(50.0, 0.0)));
                app.insert(arena, Transform::IDENTITY);
                app.spawn((Gun::new("cannon").firing(), ChildOf(arena)));
                app.update();
                app.insert(arena, Transform::from_rotation(Quat::NAN));
                app.frames(9);
                app.insert(arena, Transform::IDENTITY);
                app.frames(9);
                assert_eq!(
                    (app.heard::<Fired>().len(), app.heard::<Hit>().len()),
                    (1, 1)
                );
            }

            #[test]
            fn a_tagged_collider_costs_speed_by_its_thickness() {
                let (mut app, arena) = range();
                app.spawn((
                    RigidBody::Static,
                    $cube,
                    ColliderSurface(Tag::new("wood")),
                    at(5.0, 0.0),
                ));
                fire(&mut app, "darts");
                let speed = app.inner::<$n>(arena).projectiles().next().unwrap().speed;
                assert!((speed - 540.0).abs() < 0.5, "{speed}");
            }
        }
    };
}
tests!(avian2d, 2, Collider::rectangle(2.0, 2.0));
tests!(avian3d, 3, Collider::cuboid(2.0, 2.0, 2.0));
