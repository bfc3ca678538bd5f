//! Shots that overlap a wall, or each other.

use enfilade::EventKind;

use super::{assert_list, at_each_rate, hits};
use crate::support::{assert_near, each, run};

#[test]
fn a_wide_shot_that_pokes_through_a_wall_hits_only_on_its_own_side() {
    // It reaches 0.4 past the wall. Each body is 0.3 to one side of its path, so it touches the near
    // one from 0.6 away, which is 0.52 short of it.
    let scene = "
        projectile.ball = { shape.circle = 0.5, damage = 1 }
        shot = [{ projectile = 'ball', position = [0, 0.1], velocity = [10, 0] }]
        wall = [{ shape.polyline = [[-5, 0], [30, 0]] }]
        body = [
          { user = 1, shape.circle = 0.1, position = [5, -0.2] },
          { user = 2, shape.circle = 0.1, position = [10, 0.4] },
        ]";
    for mut world in at_each_rate::<2>(scene) {
        assert_list(&hits(&run(&mut world, 2.0)), &[(2, 0.948)], 1e-3);
    }
}

#[test]
fn a_blast_in_a_bush_reaches_what_is_in_the_bush() {
    let scene = "
        shot = [{ projectile = 'grenade', velocity = [10, 0] }]
        wall = [{ shape.box = [4, 4], position = [10, 0], surface = 'leaves' }]
        body = [
          { user = 1, shape.circle = 0.3, position = [10, 1] },
          { user = 2, shape.circle = 0.3, position = [10, -3] },
        ]
        [projectile.grenade]
        surfaces.leaves.pass = 0
        fuse.time = 1
        splash = { radius = 5, damage = 10 }";
    for mut world in at_each_rate::<2>(scene) {
        let events = run(&mut world, 2.0);
        let splashed = each!(events, _, EventKind::Splashed { target_user, .. } => target_user);
        assert_eq!(splashed, [1]);
    }
}

#[test]
fn a_proximity_fuse_is_armed_at_the_muzzle() {
    // The body is in range of the pivot, and out of range of the muzzle.
    let scene = "
        projectile.flak = { fuse.proximity = 2, lifetime = 0.5 }
        weapon.gun = { projectile = 'flak', speed = 10, cooldown = 9 }
        gun = [{ weapon = 'gun', barrel = 2 }]
        body = [{ shape.circle = 0.5, position = [-1.5, 0] }]";
    for mut world in at_each_rate::<2>(scene) {
        let events = run(&mut world, 1.0);
        let ends = each!(events, _, EventKind::Expired { position, .. } => position);
        assert_eq!(ends.len(), 1);
        assert_near(ends[0], [7.0, 0.0], 1e-3);
    }
}

#[test]
fn two_projectiles_that_bounce_off_each_other_swap_their_velocities() {
    let scene = "
        projectile.ball = { shape.circle = 0.5, health = 5, bounce.bodies = true }
        shot = [
          { projectile = 'ball', position = [-5.03, 0], velocity = [10, 0] },
          { projectile = 'ball', position = [5, 0], velocity = [-4, 0] },
        ]";
    for mut world in at_each_rate::<2>(scene) {
        run(&mut world, 1.0);
        let velocities: Vec<_> = world.projectiles().map(|it| it.velocity).collect();
        assert_near(velocities[0], [-4.0, 0.0], 0.01);
        assert_near(velocities[1], [10.0, 0.0], 0.01);
    }
}
