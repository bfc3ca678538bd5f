//! Projectiles that are born, or change their kind, in the middle of a tick.

use enfilade::EventKind;

use super::{assert_list, at_each_rate, hits};
use crate::support::{each, run};

const DRONE: &str = "projectile.drone = { health = 1, shape.circle = 0.5 }";

/// A slug that gets to y = −0.5 at a time, at the x that something at 10 from the origin has then.
fn slug(time: f64) -> String {
    let position = [10.0 * time, -0.5 - 2000.0 * time];
    format!(
        "[projectile.slug]\ndamage = 1\n[[shot]]\nprojectile = 'slug'\nteam = 'blue'\nposition = {position:?}\nvelocity = [0, 2000]"
    )
}

#[test]
fn a_drone_can_be_shot_from_the_moment_that_it_exists() {
    // In each, it starts at 0.101 s, from (1.01, 0), at 10. Both slugs pass within that tick.
    for origin in [
        "weapon.w = { projectile = 'drone', speed = 10, charge = 0.101, cooldown = 9 }
         gun = [{ weapon = 'w', position = [1.01, 0] }]",
        "pattern.p.steps = [{ wait = 0.101 }, { fire = 'drone', speed = 10 }]
         emitter = [{ pattern = 'p', position = [1.01, 0] }]",
        "projectile.egg = { lifetime = 0.101, children = [{ projectile = 'drone', on = 'expiry', inherit_velocity = 1 }] }
         [[shot]]\nprojectile = 'egg'\nvelocity = [10, 0]",
        "projectile.egg.timeline = [{ wait = 0.101 }, { kind = 'drone' }]
         [[shot]]\nprojectile = 'egg'\nvelocity = [10, 0]",
    ] {
        for (time, want, left) in [(0.1002, &[][..], 2), (0.103, &[(0, 0.103)], 0)] {
            for mut world in at_each_rate::<2>(&format!("{DRONE}\n{origin}\n{}", slug(time))) {
                assert_list(&hits(&run(&mut world, 0.2)), want, 1e-5);
                assert_eq!(world.projectile_count(), left);
            }
        }
    }
}

#[test]
fn a_drone_cannot_be_shot_from_the_moment_that_it_is_something_else() {
    for (time, want) in [(0.101, &[(0, 0.101)][..]), (0.103, &[])] {
        let scene = format!("{DRONE}
            projectile.moth = {{ extends = 'drone', timeline = [{{ wait = 0.102 }}, {{ kind = 'spark' }}] }}
            projectile.spark.shape.circle = 0.5
            [[shot]]
            projectile = 'moth'
            velocity = [10, 0]
            {}", slug(time));
        for mut world in at_each_rate::<2>(&scene) {
            assert_list(&hits(&run(&mut world, 0.2)), want, 1e-5);
        }
    }
}

#[test]
fn a_change_of_kind_changes_the_hitbox_at_once() {
    // The ball would brush the post at x = 10.2. The change comes at x = 10.1 or 10.3.
    for (wait, want) in [(0.101, &[][..]), (0.103, &[(0, 0.102)])] {
        let scene = format!("
            projectile.ball = {{ shape.circle = 0.4, timeline = [{{ wait = {wait} }}, {{ kind = 'dot' }}] }}
            projectile.dot = {{}}
            shot = [{{ projectile = 'ball', velocity = [100, 0] }}]
            body = [{{ shape.circle = 0.1, position = [10.6, 0.3] }}]");
        for mut world in at_each_rate::<2>(&scene) {
            assert_list(&hits(&run(&mut world, 0.2)), want, 1e-5);
        }
    }
}

#[test]
fn falloff_counts_a_bent_path_through_a_change_of_kind() {
    // Each flies 40 to the wall, and has 60 left of its 100.
    for timeline in [
        // 20.3 out, and 19.7 up.
        "{ wait = 2.03 }, { angle = 90 }, { kind = 'slug' }",
        "{ wait = 1.01 }, { kind = 'slug' }, { wait = 1.02 }, { angle = 90 }",
        // A quarter circle of length 10 rises 20 / π. That leaves 19.7 − 6.366 to go up.
        "{ wait = 1.6666 }, { turn_rate = 90 }, { wait = 1 }, { turn_rate = 0 }, { kind = 'slug' }",
    ] {
        let scene = format!(
            "
            projectile.shell.timeline = [{timeline}]
            projectile.slug = {{ damage = 100, falloff = {{ start = 0, end = 100, least = 0 }} }}
            shot = [{{ projectile = 'shell', velocity = [10, 0] }}]
            wall = [{{ shape.polyline = [[0, 19.7], [90, 19.7]] }}]"
        );
        for mut world in at_each_rate::<2>(&scene) {
            let got = each!(run(&mut world, 4.5), _, EventKind::Hit { damage, .. } => ((), damage.into()));
            assert_list(&got, &[((), 60.0)], 0.02);
        }
    }
}
