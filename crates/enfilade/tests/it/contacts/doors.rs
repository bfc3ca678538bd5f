//! Bouncing shots, and solid bodies that move or turn.

use enfilade::{EventKind, Shot, Vector, World2};
use fastrand::Rng;

use super::{assert_list, at_each_rate, hits, only_projectile};
use crate::support::{assert_near, between, each, run};

/// Throws 300 boxes at a door that stands along the y axis, and gives their velocities.
fn throw_boxes(world: &mut World2) -> Vec<Vector<2>> {
    let random = &mut Rng::with_seed(1);
    let throw = |index| {
        let position = [between(random, 1.0, 3.0), between(random, -3.0, 3.0)];
        let velocity = Vector([between(random, -60.0, -20.0), between(random, -40.0, 40.0)]);
        world
            .launch(Shot::new("box".into(), position, velocity).user(index))
            .unwrap();
        velocity
    };
    (0..300).map(throw).collect()
}

fn door(movement: &str) -> String {
    format!(
        "
        projectile.box = {{ shape.box = [0.6, 0.1], bounce = {{}} }}
        body = [{{ shape.box = [0.05, 400], solid = true, {movement} }}]"
    )
}

#[test]
fn each_box_bounces_once_off_a_moving_door() {
    for speed in [10.0, -10.0] {
        for mut world in at_each_rate(&door(&format!("velocity = [{speed}, 0]"))) {
            let thrown = throw_boxes(&mut world);
            let events = run(&mut world, 0.5);
            assert_eq!(each!(events, _, EventKind::Bounced { .. } => ()).len(), 300);
            assert_eq!(world.projectile_count(), 300);
            for end in world.projectiles() {
                let [x, y] = thrown[end.identity.user as usize].0;
                assert_near(end.velocity, [2.0 * speed - x, y], 0.01);
                assert!(end.position[0] > 0.5 * speed);
            }
        }
    }
}

#[test]
fn no_box_passes_a_turning_door() {
    for spin in [45.0, -200.0] {
        for mut world in at_each_rate(&door(&format!("spin = {spin}"))) {
            throw_boxes(&mut world);
            while world.time() < 0.5 {
                world.step();
                let (sin, cos) = (spin * world.time() as f32).to_radians().sin_cos();
                let in_front = world
                    .projectiles()
                    .filter(|it| it.position.dot(Vector([cos, sin])) > 0.0);
                assert_eq!(in_front.count(), 300, "at {} s", world.time());
            }
        }
    }
}

/// A room 10 wide, about the origin.
const LIFT: &str = "
    [[body]]
    solid = true
    zones = [
      { name = 'left', shape.box = [0.05, 10.2], position = [-5.025, 0] },
      { name = 'right', shape.box = [0.05, 10.2], position = [5.025, 0] },
      { name = 'floor', shape.box = [10.2, 0.05], position = [0, -5.025] },
      { name = 'roof', shape.box = [10.2, 0.05], position = [0, 5.025] },
    ]";

#[test]
fn children_that_are_wider_than_the_floor_of_a_lift_stay_in_it() {
    let scene = format!("
        world.gravity = [0, -9.81]
        projectile.shell.children = [{{ projectile = 'ball', on = 'hit', count = 4, speed = 20, inherit_velocity = 1 }}]
        projectile.ball = {{ shape.circle = 0.3, bounce = {{}} }}
        shot = [{{ projectile = 'shell', position = [0.9468055, -1.3630717], velocity = [37.4429284, -1.678534] }}]
        {LIFT}
        velocity = [30, 5]");
    for mut world in at_each_rate::<2>(&scene) {
        while world.time() < 4.0 {
            world.step();
            let centre = Vector([30.0, 5.0]) * world.time() as f32;
            for ball in world.projectiles() {
                let offset = ball.position - centre;
                assert!(offset.0.iter().all(|it| it.abs() <= 5.001), "{offset:?}");
            }
        }
        assert_eq!(world.projectile_count(), 4);
    }
}

#[test]
fn a_grenade_lies_in_the_corner_of_a_moving_lift() {
    // Gravity slants, so that it presses the grenade on both the floor and the wall.
    for [x, y] in [[0.0, 3.0], [0.0, -3.0], [4.0, 1.0], [-4.0, 0.0]] {
        for friction in [0.0, 0.3] {
            let scene = format!("
                world.gravity = [-5, -9]
                projectile.grenade = {{ shape.circle = 0.1, bounce = {{ restitution = 0.3, friction = {friction} }} }}
                shot = [{{ projectile = 'grenade', position = [-4.5, -4.7], velocity = [{x}, {y}] }}]
                {LIFT}
                velocity = [{x}, {y}]");
            for mut world in at_each_rate(&scene) {
                assert_eq!(hits(&run(&mut world, 5.0)), []);
                let corner = [5.0 * x - 4.9, 5.0 * y - 4.9];
                assert_near(only_projectile(&world).position, corner, 0.02);
            }
        }
    }
}

/// A grenade lies at x = 3. The face of a door sets off from x = 0, at 4.
const SWEPT_FLOOR: &str = "
    world.gravity = [0, -10]
    projectile.grenade = { shape.circle = 0.1, bounce = { restitution = 0.5, friction = 0.2 } }
    shot = [{ projectile = 'grenade', position = [3, 0.101] }]
    body = [{ shape.box = [0.2, 4], position = [-0.1, 1], velocity = [4, 0], solid = true }]
    [[wall]]
    shape.box = [40, 1]
    position = [0, -0.5]";

#[test]
fn a_door_knocks_a_resting_grenade_on() {
    // It is met at 2.9 / 4 s, and leaves at 4 × 1.5. Friction then takes 2 a second for 0.775 s.
    for mut world in at_each_rate(SWEPT_FLOOR) {
        run(&mut world, 0.5);
        assert!(only_projectile(&world).at_rest);
        let events = run(&mut world, 1.0);
        let first = each!(events, time, EventKind::Bounced { .. } => ((), time));
        assert_list(&first, &[((), 0.725)], 1e-3);
        let end = only_projectile(&world);
        assert!(!end.at_rest);
        assert_near(end.position, [3.0 + 6.0 * 0.775 - 0.775 * 0.775, 0.1], 0.05);
    }
}

#[test]
fn a_grenade_that_a_door_crushes_on_a_wall_is_stopped() {
    // The gap is as wide as the grenade at 4.8 / 4 s, and is shut at 5 / 4 s.
    let scene = format!("{SWEPT_FLOOR}\n[[wall]]\nshape.polyline = [[5, -1], [5, 9]]");
    for mut world in at_each_rate::<2>(&scene) {
        let events = run(&mut world, 2.0);
        assert_list(&hits(&events), &[(0, 1.225)], 0.026);
        assert_eq!(world.projectile_count(), 0);
    }
}

#[test]
fn a_child_is_mirrored_off_a_door_as_the_door_sees_it() {
    // The child would go on at 10. It does so only if the door gets away faster than that.
    for (door, want) in [(0.0, -10.0), (-30.0, -70.0), (8.0, 6.0), (15.0, 10.0)] {
        let scene = format!("
            projectile.shell.children = [{{ projectile = 'shard', on = 'hit', inherit_velocity = 0.25 }}]
            projectile.shard = {{}}
            shot = [{{ projectile = 'shell', velocity = [40, 0] }}]
            body = [{{ shape.box = [0.1, 9], position = [5, 0], velocity = [{door}, 0], solid = true }}]");
        for mut world in at_each_rate(&scene) {
            assert_eq!(hits(&run(&mut world, 0.5)).len(), 1);
            assert_near(only_projectile(&world).velocity, [want, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_grenade_that_two_doors_crush_is_stopped() {
    // They close the gap of 4 at 5 a second, until it is as wide as the grenade, or shut.
    for hitbox in [
        "shape = 'point'",
        "shape.circle = 0.1",
        "shape.box = [0.2, 0.2]",
    ] {
        let scene = format!(
            "
            projectile.grenade = {{ {hitbox}, bounce.restitution = 0.5 }}
            shot = [{{ projectile = 'grenade' }}]
            body = [
              {{ shape.box = [0.2, 4], position = [-2.1, 0], velocity = [4, 0], solid = true }},
              {{ shape.box = [0.2, 4], position = [2.1, 0], velocity = [-1, 0], solid = true }},
            ]"
        );
        for mut world in at_each_rate::<2>(&scene) {
            assert_list(&hits(&run(&mut world, 1.5)), &[(0, 0.78)], 0.021);
        }
    }
}

#[test]
fn a_grenade_rides_a_lift_that_rises_through_the_floor_it_rests_on() {
    // The lift's top gets to the floor at 0.513 s, and carries it up at 2 from then.
    let scene = "
        world.gravity = [0, -10]
        projectile.grenade = { shape.circle = 0.1, bounce = { restitution = 0, friction = 0.5 } }
        shot = [{ projectile = 'grenade', position = [0, 0.101] }]
        wall = [{ shape.polyline = [[-9, 0], [9, 0]] }]
        body = [{ shape.box = [4, 1], position = [0, -1.526], velocity = [0, 2], solid = true }]";
    for mut world in at_each_rate(scene) {
        assert_eq!(hits(&run(&mut world, 2.0)), []);
        assert_near(
            only_projectile(&world).position,
            [0.0, 0.1 + 2.0 * 1.487],
            0.01,
        );
    }
}
