use bevy::diagnostic::DiagnosticsStore;
use bevy::gizmos::GizmoAsset;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Area, Filter, Settings, Shot, Target};
use bevy_enfilade::prelude::*;

use crate::support::*;

#[test]
fn arenas_keep_their_own_members_in_their_own_frames() {
    let mut app = app();
    app.listen::<Hit>();
    let left = app.arena::<2>(RIFLE);
    let right = app.arena::<2>(RIFLE);
    let arena_3d = app.arena::<3>(RIFLE);
    app.insert(
        right,
        at(1000.0, 0.0).with_rotation(Quat::from_rotation_z(90f32.to_radians())),
    );
    let gun = app.spawn((Gun::new("rifle").firing(), ChildOf(right)));
    let bystander = app.spawn((Body::circle(1.0), at(20.0, 0.0), ChildOf(left)));
    let group = app.spawn((InArena(right), at(1000.0, 20.0)));
    let target = app.spawn((Body::circle(1.0), at(0.0, 10.0), ChildOf(group)));
    app.frames(4);

    let [hit] = app.heard::<Hit>()[..] else {
        panic!("not one hit")
    };
    assert_eq!(
        (hit.entity, hit.arena, hit.by.gun),
        (target, right, Some(gun))
    );
    assert_near(hit.point, vec3(1000.0, 29.0, 0.0));
    assert_near(hit.normal, Vec3::NEG_Y);

    app.insert(gun, ChildOf(left));
    app.frames(3);
    assert_eq!(
        app.heard::<Hit>()
            .iter()
            .map(|hit| hit.entity)
            .collect::<Vec<_>>(),
        [bystander]
    );
    assert_eq!(
        app.inner::<2>(right).guns().count() + app.inner::<3>(arena_3d).guns().count(),
        0
    );
}

#[test]
fn a_new_arena_on_the_same_entity_takes_in_the_members() {
    let mut app = app();
    let arena = app.arena::<2>(RIFLE);
    app.spawn((Gun::new("rifle").firing(), Body::circle(1.0)));
    app.frames(20);
    let arsenal = app.arsenal(RIFLE);
    app.insert(arena, Arena2d::new(arsenal));
    app.update();
    let world = app.inner::<2>(arena);
    assert_eq!(
        (
            world.tick(),
            world.bodies().count(),
            world.projectile_count()
        ),
        (1, 1, 1)
    );
}

#[test]
fn the_fixed_rate_is_the_tick_rate_unless_another_is_asked_for() {
    let mut app = app();
    app.insert_resource(Time::<Fixed>::from_hz(144.0));
    let plain = app.arena::<2>("");
    let asked = app.arena::<2>("world.tick_rate = 36");
    app.frames(288);
    assert_eq!(
        (
            app.inner::<2>(plain).settings().tick_rate,
            app.inner::<2>(plain).tick()
        ),
        (144.0, 288)
    );
    assert!((71..=72).contains(&app.inner::<2>(asked).tick()));
}

#[test]
fn in_update_the_frame_rate_changes_no_hit() {
    let hits = |frame_rate: usize| {
        let mut app = app_with((MinimalPlugins, EnfiladePlugin::new(Update)));
        app.frame_time(1.0 / frame_rate as f64);
        app.listen::<Hit>();
        app.arena::<2>(RIFLE);
        app.spawn(Gun::new("rifle").firing());
        app.spawn((Body::circle(1.0), at(31.0, 0.0)));
        app.frames(frame_rate);
        app.heard::<Hit>()
            .iter()
            .map(|hit| hit.time)
            .collect::<Vec<_>>()
    };
    assert_eq!(hits(60).len(), 10);
    assert_eq!([hits(7), hits(250)], [hits(60), hits(60)]);
}

#[test]
fn a_long_frame_spreads_a_move_over_its_ticks() {
    let mut app = app_with((MinimalPlugins, EnfiladePlugin::new(Update)));
    app.frame_time(0.1);
    app.listen::<Hit>();
    let arena = app.arena::<2>(RIFLE);
    let body = app.spawn(Body::circle(1.0));
    app.update();
    let mine = Shot::new("slug".into(), [31.0, 0.0], [0.0, 0.0]);
    app.get_mut::<Arena2d>(arena)
        .world_mut()
        .unwrap()
        .launch(mine)
        .unwrap();
    app.insert(body, at(60.0, 0.0));
    app.update();
    assert!((app.heard::<Hit>()[0].time - 0.15).abs() < 1e-4);
}

#[test]
fn settings_come_from_the_file_unless_they_are_given() {
    let mut app = app();
    let file = app.arsenal("world.gravity = [0, -5]");
    let from_file = app.spawn(Arena2d::new(file.clone()));
    let given = app.spawn(Arena3d::new(file.clone()).with_settings(Settings {
        seed: 7,
        ..default()
    }));
    let wrong = app.spawn((Arena3d::new(file), Name::new("too deep")));
    app.frames(3);
    assert_eq!(
        (
            app.inner::<2>(from_file).settings().gravity[1],
            app.inner::<3>(given).settings().seed
        ),
        (-5.0, 7)
    );
    assert!(app.get::<Arena3d>(wrong).world().is_none());
    assert_eq!(
        times_logged("too deep cannot open: `world.dimensions` must be 3"),
        1
    );
}

#[test]
fn setup_runs_before_anything_is_added() {
    let mut app = app();
    app.listen::<Fired>();
    let arsenal = app.arsenal(RIFLE);
    let setup = |world: &mut enfilade::World2| {
        let derived = world.derive_weapon("rifle II", "rifle".into(), |_, _| {});
        derived.unwrap();
    };
    app.spawn(Arena2d::new(arsenal).with_setup(setup));
    app.spawn(Gun::new("rifle II").firing());
    app.update();
    assert_eq!(app.heard::<Fired>().len(), 1);
}

#[test]
fn diagnostics_count_all_arenas() {
    let mut app = app_with((
        MinimalPlugins,
        EnfiladePlugin::default(),
        EnfiladeDiagnosticsPlugin,
    ));
    for arena in [app.arena::<2>(RIFLE), app.arena::<3>(RIFLE)] {
        app.spawn((Gun::new("rifle").firing(), InArena(arena)));
    }
    app.frames(10);
    let value = |path| {
        app.world()
            .resource::<DiagnosticsStore>()
            .get(&path)
            .unwrap()
            .value()
            .unwrap()
    };
    assert_eq!(value(EnfiladeDiagnosticsPlugin::PROJECTILES), 4.0);
    assert!(value(EnfiladeDiagnosticsPlugin::STEP_TIME) > 0.0);
}

#[test]
fn diagnostics_add_up_the_step_counters_of_every_tick_and_arena() {
    use EnfiladeDiagnosticsPlugin as Paths;
    let mut app = app_with((
        MinimalPlugins,
        EnfiladePlugin::new(Update),
        EnfiladeDiagnosticsPlugin,
    ));
    let counters = |app: &App| {
        let store = app.world().resource::<DiagnosticsStore>();
        let paths = [Paths::ROWS, Paths::SWEEPS, Paths::HITS, Paths::SCRIPT_STEPS];
        paths.map(|path| store.get(&path).unwrap().value().unwrap())
    };

    // One shot hits in the first of three ticks. Two fly on, and a pattern wakes in each tick.
    let scene = "projectile.slug = {}
        pattern.pulse.steps = [{ repeat = 'forever', every = 0.018, steps = [{ emit = 'tick' }] }]
        emitter = [{ pattern = 'pulse' }]
        body = [{ position = [4, 0], shape = { circle = 0.5 } }]
        shot = [
            { projectile = 'slug', position = [0, 0], velocity = [600, 0] },
            { projectile = 'slug', position = [0, 0], velocity = [-600, 0] },
            { projectile = 'slug', position = [0, 0], velocity = [-600, 9] },
        ]";
    let scene = app.arsenal(scene);
    app.spawn(Arena2d::scene(scene.clone()));
    app.spawn(Arena2d::scene(scene));
    app.frame_time(3.0 / 60.0);
    app.update();
    let rows = 3.0 + 2.0 + 2.0;
    assert_eq!(counters(&app), [rows, 1.0, 1.0, 3.0].map(|one| 2.0 * one));

    app.frame_time(0.001);
    app.update();
    assert_eq!(counters(&app), [0.0; 4]);
}

#[test]
fn the_worlds_queries_take_and_find_entities() {
    let mut app = app();
    let arena = app.arena::<2>(RIFLE);
    app.insert(arena, at(1000.0, 0.0));
    let mut soldier = |team, x, y| app.spawn((Body::circle(1.0), Team::new(team), at(x, y)));
    let player = soldier("blue", 1000.0, 0.0);
    let friend = soldier("blue", 1005.0, 0.0);
    let enemy = soldier("red", 1010.0, 2.0);
    let wall = app.spawn((Wall::cuboid([2.0, 20.0]), at(1020.0, 0.0)));
    app.update();

    let arena = app.get::<Arena2d>(arena);
    let world = arena.world().unwrap();
    let hostile = Filter::from(arena.body(player));
    let first_on_ray = |filter: Filter| {
        let contact = world.raycast([0.0, 0.0], [30.0, 0.0], filter).unwrap()?;
        arena.entity(contact.target)
    };
    assert_eq!(first_on_ray(hostile), Some(wall));
    assert_eq!(first_on_ray(hostile.friendly_fire(true)), Some(friend));

    let ball = Area::ball([0.0, 0.0], 1.5);
    let hit = world.shape_cast(ball, [30.0, 0.0], hostile).unwrap();
    assert_eq!(arena.entity(hit.unwrap().contact.target), Some(enemy));

    let mut found = Vec::new();
    let nearby = Area::ball([0.0, 0.0], 25.0);
    world.bodies_in_area(nearby, hostile, &mut found).unwrap();
    let entities = found.iter().map(|&body| arena.entity(Target::Body(body)));
    assert_eq!(entities.collect::<Vec<_>>(), [Some(enemy)]);
}

#[test]
fn a_patterns_fault_is_logged_with_its_name() {
    let mut app = app();
    app.arena::<2>(
        "projectile.slug = {}
        pattern.divide = { parameters = { n = 1 }, steps = [{ fire = 'slug', speed = '1 / n' }] }",
    );
    app.spawn(Emitter::new("divide").with_parameter("n", 0.0));
    app.frames(2);
    assert_eq!(times_logged(", `divide` "), 1);
}

#[test]
fn gizmos_outline_bodies_and_walls_in_the_arenas_frame() {
    let mut world = enfilade::World2::new(&default(), default()).unwrap();
    world
        .add_body(enfilade::Body::capsule(1.0, 6.0).at([5.0, 0.0]))
        .unwrap();
    world
        .add_wall(enfilade::Wall::polyline([[-9.0, 0.0], [-8.0, 1.0]]))
        .unwrap();
    let mut gizmos = GizmoAsset::new();
    draw_world(&mut gizmos, &world, &at(100.0, 0.0).into());
    let points = || {
        gizmos
            .buffer()
            .strip_positions
            .clone()
            .into_iter()
            .filter(|point| point.is_finite())
    };
    assert_near(points().reduce(Vec3::min).unwrap(), vec3(91.0, -3.0, 0.0));
    assert_near(points().reduce(Vec3::max).unwrap(), vec3(106.0, 3.0, 0.0));
}
