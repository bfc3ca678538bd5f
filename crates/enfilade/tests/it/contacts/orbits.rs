//! Projectiles that circle their owner or their parent.

use std::f64::consts::TAU;

use super::{assert_list, at_each_rate, hits};
use crate::support::{assert_near, run};

#[test]
fn a_fast_blade_hits_each_post_on_each_turn() {
    let angles = (1..31).map(|post| (post, 0.2 * post as f64));
    let posts: String = angles
        .clone()
        .map(|(post, angle)| {
            let position = [4.3 * angle.cos(), 4.3 * angle.sin()];
            format!("{{ shape.circle = 0.1, position = {position:?}, user = {post} }}, ")
        })
        .collect();
    let scene = format!("
        projectile.blade = {{ shape.circle = 0.3, pierce = 'unlimited', rehit = 0.1, attach.spin = 1080 }}
        shot = [{{ projectile = 'blade', owner = 'owner', position = [4, 0] }}]
        body = [{posts}{{ name = 'owner' }}]");

    // By the law of cosines, it touches a post this many radians before it is abreast of it.
    let early = f64::acos((4.0 * 4.0 + 4.3 * 4.3 - 0.4 * 0.4) / (2.0 * 4.0 * 4.3));
    let turn = |turn: f64| {
        angles
            .clone()
            .map(move |(post, angle)| (post, (turn + (angle - early) / TAU) / 3.0))
    };
    let want: Vec<_> = [0.0, 1.0, 2.0].into_iter().flat_map(turn).collect();
    for mut world in at_each_rate::<2>(&scene) {
        assert_list(&hits(&run(&mut world, 1.0)), &want, 1e-4);
    }
}

#[test]
fn an_orbit_follows_a_moving_parent() {
    for degrees_a_second in [45.0f32, 1000.0] {
        let scene = format!("
            projectile.orb = {{}}
            pattern.moon.steps = [{{ fire = 'orb', speed = 100, timeline = [{{ fire = 'orb', radius = 10, timeline = [{{ orbit = {degrees_a_second} }}] }}] }}]
            emitter = [{{ pattern = 'moon' }}]");
        for mut world in at_each_rate(&scene) {
            for time in [0.5, 1.0, 1.5, 2.0] {
                run(&mut world, 0.5);
                let moon = world
                    .projectiles()
                    .max_by_key(|it| it.identity.serial)
                    .unwrap();
                let (sin, cos) = (degrees_a_second * time).to_radians().sin_cos();
                assert_near(moon.position, [100.0 * time + 10.0 * cos, 10.0 * sin], 0.02);
            }
        }
    }
}
