//! What a host's calls do to shots, guns and bodies that are in the middle of something.

use enfilade::{Body, Change, EventKind, Gun, Shot, World2};

use crate::support::{assert_near, each, run, stage};

/// When, and for how much, anything is hit or burned in the next `seconds`.
fn hits(world: &mut World2, seconds: f64) -> Vec<(f32, f32)> {
    let events = run(world, seconds);
    each!(events, time, EventKind::Hit { damage, .. } | EventKind::Burned { damage, .. } => (time as f32, damage))
}

#[test]
fn a_change_of_kind_leaves_no_hitbox_behind() {
    let text = "
        [projectile]
        drone = { health = 1, shape.circle = 1, timeline = [{ wait = 0.5 }, { kind = 'spark' }] }
        spark = {}
        slug = { damage = 5 }
        [[shot]]
        projectile = 'drone'
        velocity = [20, 0]
        team = 'red'";
    // The slug crosses the drone's path at x = 10, where it changes, 0.01 s after it is fired.
    for (fired_at, expected) in [(0.45, 1), (0.5, 0), (2.0, 0)] {
        let mut world = stage(text).1;
        run(&mut world, fired_at);
        let slug = Shot::new("slug".into(), [9.5, -5.0], [0.0, 500.0]);
        world.launch(slug.team("blue")).unwrap();
        assert_eq!(hits(&mut world, 0.2).len(), expected, "at {fired_at} s");
    }
}

#[test]
fn falloff_after_a_change_of_kind_counts_from_the_launch() {
    let text = "
        projectile.shell.timeline = [{ wait = 0.1 }, { kind = 'slug' }]
        projectile.slug = { damage = 10, falloff = { start = 5, end = 25 } }
        body = [{ shape.circle = 1, position = [1011, 0] }]
        shot = [{ projectile = 'shell', position = [1000, 0], velocity = [20, 0] }]";
    let [(time, damage)] = hits(&mut stage(text).1, 1.0)[..] else {
        panic!("it did not hit once");
    };
    assert_near([time, damage].into(), [0.5, 7.5], 1e-3);
}

#[test]
fn a_rewound_laser_still_gives_the_rest_of_its_warning() {
    let text = "
        world.history = 0.5
        projectile.laser = { damage = 1, laser = { length = 50, width = 1, warning = 1 } }
        body = [{ shape.circle = 1, position = [20, 0] }]";
    let mut world = stage(text).1;
    run(&mut world, 0.5);
    let laser = Shot::new("laser".into(), [0.0, 0.0], [0.001, 0.0]);
    world.launch(laser.rewind(0.05)).unwrap();
    let [(time, damage)] = hits(&mut world, 1.5)[..] else {
        panic!("it did not hit once");
    };
    assert_near([time, damage].into(), [1.45, 1.0], 1e-3);
}

#[test]
fn a_body_reads_back_from_json() {
    let body = Body::circle(1.0).team("red").health(5.0);
    let json = serde_json::to_string(&body).unwrap();
    assert_eq!(serde_json::from_str::<Body<2>>(&json).unwrap(), body);
}

#[test]
fn a_gun_that_is_held_while_it_charges_waits_and_does_not_overheat() {
    let text = "projectile.p = {}\nweapon.w = { projectile = 'p', speed = 100, charge = 0.5 }";
    let mut world: World2 = stage(text).1;
    let gun = world.add_gun(Gun::new("w".into())).unwrap();
    world.set_trigger(gun, true).unwrap();
    world.step();
    world.hold_gun(gun, 2.0).unwrap();

    let events = run(&mut world, 3.0);
    assert!(each!(events, _, EventKind::Overheated { .. } => ()).is_empty());
    let volleys = each!(events, time, EventKind::Volley { .. } => time);
    assert!((2.0..2.6).contains(&volleys[0]), "{volleys:?}");
}

#[test]
fn a_projectile_that_is_moved_out_of_a_wall_stays_out() {
    let text = "
        projectile.p.surfaces.wood.pass = 0
        wall = [{ shape.box = [100, 10], position = [55, 0], surface = 'wood' }]";
    let mut world: World2 = stage(text).1;
    let shot = Shot::new("p".into(), [0.0, 0.0], [50.0, 0.0]);
    let projectile = world.launch(shot).unwrap();
    run(&mut world, 0.5);
    let mut change = Change::new();
    change.position = Some([0.0, 500.0].into());
    world.change_projectile(projectile, change).unwrap();
    run(&mut world, 2.5);
    let position = world.projectile(projectile).unwrap().position;
    assert_near(position, [125.0, 500.0], 0.01);
}

#[test]
fn a_body_that_was_moved_while_destroyed_does_not_sweep_there_when_it_is_revived() {
    let text = "
        projectile.mine.damage = 1
        body = [{ name = 'player', shape.circle = 1, health = 10 }]
        shot = [{ projectile = 'mine', position = [50, 0], velocity = [0.01, 0] }]";
    let (scene, mut world) = stage(text);
    let player = scene.body("player").unwrap();
    world.set_health(player, 0.0).unwrap();
    world.move_body(player, [100.0, 0.0]).unwrap();
    run(&mut world, 0.1);
    world.set_health(player, 100.0).unwrap();
    assert_eq!(hits(&mut world, 0.1), []);
    assert_near(world.body(player).unwrap().position, [100.0, 0.0], 0.0);
}

#[test]
fn a_beam_passes_a_body_that_is_on_no_layer() {
    let text = "
        weapon.ray.beam.damage_per_second = 10
        gun = [{ weapon = 'ray' }]
        body = [
          { shape.circle = 1, position = [10, 0], layers = 0, user = 1 },
          { shape.circle = 1, position = [20, 0], user = 2 },
        ]";
    let events = run(&mut stage::<2>(text).1, 0.5);
    let mut burned = each!(events, _, EventKind::Burned { contact, .. } => contact.target_user);
    burned.dedup();
    assert_eq!(burned, [2]);
}
