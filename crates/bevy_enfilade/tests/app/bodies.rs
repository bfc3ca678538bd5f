use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Shot, Tag};
use bevy_enfilade::prelude::*;

use crate::support::*;

fn launch(app: &mut App, arena: Entity, position: [f32; 2], velocity: [f32; 2]) {
    app.get_mut::<Arena2d>(arena)
        .world_mut()
        .unwrap()
        .launch(Shot::new("slug".into(), position, velocity))
        .unwrap();
}

#[test]
fn hits_reach_messages_and_observers_and_wear_health_down() {
    #[derive(Component)]
    struct Observed(f32);
    let mut app = app();
    app.listen::<Hit>();
    app.listen::<Destroyed>();
    app.arena::<3>(RIFLE);
    let shooter = app.spawn((Body::sphere(1.0), Gun::new("rifle").automatic()));
    let target = app.spawn((
        Body::sphere(1.0),
        Health(25.0),
        Observed(0.0),
        Transform::from_xyz(0.0, 0.0, -6.0),
    ));
    let observer = |hit: On<Hit>, mut totals: Query<&mut Observed>| {
        totals.get_mut(hit.entity).unwrap().0 += hit.damage
    };
    app.world_mut().entity_mut(target).observe(observer);
    app.frames(3);
    let hit = app.heard::<Hit>()[0];
    assert_eq!(
        (hit.entity, hit.by.owner, hit.by.gun, hit.kind),
        (target, Some(shooter), Some(shooter), HitKind::Direct)
    );
    assert_near(hit.point, vec3(0.0, 0.0, -5.0));
    assert_eq!(app.get::<Health>(target).0, 15.0);

    app.get_mut::<Health>(target).0 += 20.0;
    app.frames(60);
    assert_eq!(
        (app.get::<Health>(target).0, app.get::<Observed>(target).0),
        (0.0, 50.0)
    );
    let [destroyed] = app.heard::<Destroyed>()[..] else {
        panic!("not destroyed once")
    };
    assert_eq!((destroyed.entity, destroyed.by), (target, Some(shooter)));

    app.insert(target, Health(10.0));
    app.frames(10);
    assert_eq!(app.heard::<Destroyed>().len(), 1);
}

#[test]
fn a_move_sweeps_and_a_teleport_does_not() {
    let mut app = app();
    app.listen::<Hit>();
    let arena = app.arena::<2>(RIFLE);
    let parent = app.spawn(at(0.0, 0.0));
    let body = app.spawn((Body::circle(1.0), ChildOf(parent)));
    app.update();
    launch(&mut app, arena, [50.0, 0.0], [0.0, 0.0]);
    app.insert(body, (at(100.0, 0.0), Teleported));
    app.update();
    assert_eq!(app.heard::<Hit>(), []);
    app.insert(parent, at(-100.0, 0.0));
    app.update();
    assert_near(app.heard::<Hit>()[0].point, vec3(50.0, 0.0, 0.0));
}

#[test]
fn a_body_turns_with_its_transform() {
    let mut app = app();
    app.listen::<Hit>();
    let arena = app.arena::<2>(RIFLE);
    let body = app.spawn(Body::cuboid([20.0, 2.0]));
    app.update();
    app.get_mut::<Transform>(body).rotate_z(90f32.to_radians());
    app.update();
    launch(&mut app, arena, [0.0, 15.0], [0.0, -600.0]);
    app.update();
    assert_near(app.heard::<Hit>()[0].point, vec3(0.0, 10.0, 0.0));
}

#[test]
fn despawning_disabling_and_removing_all_clean_up() {
    let mut app = app();
    let arena = app.arena::<2>(&format!(
        "{RIFLE} pattern.rain.steps = [{{ repeat = 'forever', every = 0.1, steps = [{{ fire = 'slug' }}] }}]"
    ));
    type All = (Body<2>, Wall<2>, Gun, Emitter);
    let all = || {
        (
            Body::circle(1.0),
            Wall::cuboid([1.0; 2]),
            Gun::new("rifle"),
            Emitter::new("rain"),
        )
    };
    let [despawned, disabled, stripped] = [(); 3].map(|()| app.spawn(all()));
    app.spawn((all(), ChildOf(despawned)));
    let counts = |app: &App| {
        let world = app.inner::<2>(arena);
        [
            world.bodies().count(),
            world.walls().count(),
            world.guns().count(),
        ]
    };
    app.update();
    assert_eq!(counts(&app), [4; 3]);
    let emitters = [despawned, disabled, stripped]
        .map(|entity| app.get::<Arena2d>(arena).emitter(entity).unwrap());

    app.world_mut().despawn(despawned);
    app.insert(disabled, Disabled);
    app.world_mut().entity_mut(stripped).remove::<All>();
    app.update();
    assert_eq!(counts(&app), [0; 3]);
    assert!(
        emitters
            .iter()
            .all(|&emitter| app.inner::<2>(arena).is_emitting(emitter).is_err())
    );

    app.world_mut().entity_mut(disabled).remove::<Disabled>();
    app.update();
    assert_eq!(counts(&app), [1; 3]);
}

#[test]
fn teams_and_sets_follow_their_components() {
    let mut app = app();
    app.arena::<2>("projectile.slug = {}\nweapon.flak = { projectile = 'slug', speed = 600, cooldown = 1, target_set = 'air' }");
    let gun = app.spawn((Gun::new("flak").automatic(), Team::new("red")));
    let body = app.spawn((Body::circle(1.0), at(10.0, 0.0)));
    let target = |app: &mut App| {
        app.frames(2);
        app.get::<GunStatus>(gun).target
    };
    assert_eq!(target(&mut app), None);
    app.insert(body, TargetSets::new(["air"]));
    assert_eq!(target(&mut app), Some(body));
    app.insert(body, Team::new("red"));
    assert_eq!(target(&mut app), None);
    app.world_mut().entity_mut(body).remove::<Team>();
    assert_eq!(target(&mut app), Some(body));
    app.world_mut().entity_mut(body).remove::<TargetSets>();
    assert_eq!(target(&mut app), None);
}

#[test]
fn splashes_beams_bounces_and_sensors_carry_entities() {
    let mut app = app();
    app.listen::<Hit>();
    app.listen::<Touched>();
    let arena = app.arena::<2>(
        "projectile.slug = { bounce = { count = 1 }, splash = { radius = 9, damage = 5 } }
         weapon.laser = { beam = { damage_per_second = 60 }, range = 50 }",
    );
    let wall = app.spawn((Wall::cuboid([2.0, 40.0]), at(10.0, 0.0)));
    let sensor = app.spawn((Body(enfilade::Body::circle(1.0).sensor(true)), at(5.0, 0.0)));
    let struck = app.spawn((Body::circle(1.0), at(-5.0, 0.0)));
    let near = app.spawn((Body::circle(1.0), at(-5.0, 5.0)));
    app.update();
    launch(&mut app, arena, [0.0, 0.0], [600.0, 0.0]);
    app.frames(3);
    let touches: Vec<_> = app
        .heard::<Touched>()
        .iter()
        .map(|touch| (touch.kind, touch.entity))
        .collect();
    assert_eq!(
        touches,
        [(TouchKind::Sensed, sensor), (TouchKind::Bounced, wall)]
    );
    let hits: Vec<_> = app
        .heard::<Hit>()
        .iter()
        .map(|hit| (hit.kind, hit.entity))
        .collect();
    assert_eq!(
        hits,
        [
            (HitKind::Direct, struck),
            (HitKind::Splash, struck),
            (HitKind::Splash, near)
        ]
    );

    let gun = app.spawn((Gun::new("laser").firing(), at(-20.0, 5.0)));
    app.frames(2);
    let burn = app.heard::<Hit>()[0];
    assert_eq!(
        (burn.kind, burn.entity, burn.by.gun),
        (HitKind::Beam, near, Some(gun))
    );
}

#[test]
fn walls_take_scale_and_follow_moves() {
    let mut app = app();
    app.listen::<Hit>();
    let arena = app.arena::<2>(RIFLE);
    let wall = app.spawn((
        Wall::cuboid([2.0, 2.0]),
        at(8.0, 0.0).with_scale(vec3(3.0, 1.0, 1.0)),
    ));
    for face in [5.0, 3.0] {
        app.update();
        launch(&mut app, arena, [0.0, 0.0], [600.0, 0.0]);
        app.update();
        let hit = app.heard::<Hit>()[0];
        assert_eq!(hit.entity, wall);
        assert_near(hit.point, Vec3::X * face);
        app.get_mut::<Transform>(wall).translation.x -= 2.0;
    }
    assert_eq!(app.inner::<2>(arena).walls().count(), 1);
}

fn mesh_wall_follows_its_asset<const N: usize>(mesh: fn(f32) -> Mesh) {
    let mut app = app_in(std::path::Path::new("assets"), false);
    app.init_asset::<Mesh>().listen::<Hit>();
    let arena = app.arena::<N>(RIFLE);
    app.spawn(Gun::new("rifle").firing());
    let handle = app.world().resource::<Assets<Mesh>>().reserve_handle();
    let wall = app.spawn((
        MeshWall::<N> {
            mesh: handle.clone(),
            surface: Some(Tag::new("stone")),
        },
        at(10.0, 0.1),
    ));
    for side in [2.0, 6.0] {
        app.frames(2);
        app.world_mut()
            .resource_mut::<Assets<Mesh>>()
            .insert(&handle, mesh(side))
            .unwrap();
        app.frames(12);
        let hit = app.heard::<Hit>().pop().unwrap();
        assert_eq!((hit.entity, hit.surface), (wall, Some(Tag::new("stone"))));
        assert_near(hit.point, Vec3::X * (10.0 - side / 2.0));
    }
    app.world_mut().entity_mut(wall).remove::<MeshWall<N>>();
    app.update();
    assert_eq!(app.inner::<N>(arena).walls().count(), 0);
}

#[test]
fn mesh_walls_wait_for_their_meshes_and_follow_them() {
    mesh_wall_follows_its_asset::<2>(|side| Rectangle::from_length(side).into());
    mesh_wall_follows_its_asset::<3>(|side| Cuboid::from_length(side).into());
    mesh_wall_follows_its_asset::<3>(|side| {
        Mesh::from(Cuboid::from_length(side)).with_duplicated_vertices()
    });
}

#[test]
fn what_is_refused_is_logged_once_by_name() {
    let mut app = app_in(std::path::Path::new("assets"), false);
    app.init_asset::<Mesh>().arena::<2>(RIFLE);
    let ring = app.world_mut().add_asset(Annulus::new(1.0, 2.0));
    app.spawn((Name::new("washer"), MeshWall::<2>::new(ring)));
    app.frames(2);
    app.spawn((Name::new("inside out"), Body::circle(-1.0)));
    app.spawn((Name::new("globe"), Body::sphere(1.0)));
    app.spawn((Name::new("mute"), Emitter::new("rain")));
    let gun = app.spawn((Name::new("typo"), Gun::new("rifel").firing()));
    app.frames(5);
    assert_eq!(times_logged("the body of inside out: `shape.circle`"), 1);
    assert_eq!(
        times_logged("the gun of typo: there is no weapon `rifel`; did you mean `rifle`?"),
        1
    );
    assert_eq!(
        times_logged("the emitter of mute: there is no pattern `rain`"),
        1
    );
    assert_eq!(
        times_logged("globe is a 3D body or wall, but no arena is 3D"),
        1
    );
    assert!(times_logged("the mesh wall of washer: its outline has a hole") >= 1);

    app.listen::<Fired>();
    app.get_mut::<Gun>(gun).weapon = "rifle".into();
    app.update();
    assert_eq!(app.heard::<Fired>().len(), 1);
}

#[test]
fn a_body_whose_health_is_removed_is_indestructible() {
    let mut app = app();
    app.listen::<Hit>();
    app.listen::<Destroyed>();
    app.arena::<2>(RIFLE);
    app.spawn(Gun::new("rifle").firing());
    let body = app.spawn((Body::circle(1.0), Health(15.0), at(5.0, 0.0)));
    app.frames(2);
    app.world_mut().entity_mut(body).remove::<Health>();
    app.frames(25);
    assert_eq!(
        (app.heard::<Hit>().len(), app.heard::<Destroyed>().len()),
        (5, 0)
    );
}
