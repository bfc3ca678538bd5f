//! Contacts, with projectiles and colliders but no world.

use super::bounce::{Approach, Rebound};
use super::{AfterTimers, ImpactSystem};
use crate::collision::WallState;
use crate::defs::{Body, Bounce, Child, Falloff, Fuse, ProjectileDef, Response, Splash, Wall};
use crate::event::{EventKind, Target};
use crate::math::Vector;
use crate::projectile::testing::Rig;
use crate::projectile::{Outcome, SegmentStart};

/// Fires kind 0 along +x, 10 units in the tick, and resolves all that follows in that tick.
fn fire(rig: &mut Rig) -> Vec<EventKind<2>> {
    let slot = rig.spawn(0, [100.0, 0.0]).unwrap();
    let now = rig.context.timing.now;
    rig.system().fly_on(slot, SegmentStart::at(now, now));
    while let Some(item) = rig.output.queue.pop() {
        rig.context.timing.now = item.time;
        let Some(proposal) = rig.projectiles.take_proposal(item.index) else {
            continue;
        };
        let segment = &proposal.segment;
        let mut impacts = ImpactSystem {
            system: rig.system(),
            splash_targets: &mut Vec::new(),
        };
        if let Outcome::Contact(hit) = &proposal.outcome {
            impacts.resolve_contact(segment, hit);
            continue;
        }
        let next = segment.continuation(1.0);
        if impacts.run_timers(segment.slot, segment.group, &segment.to, &next)
            == AfterTimers::Continue
        {
            impacts.system.fly_on(segment.slot, next);
        }
    }
    assert!(
        rig.projectiles
            .validate(&rig.context.catalog, &rig.collision)
    );
    rig.output
        .events
        .drain(..)
        .map(|event| event.kind)
        .collect()
}

fn add_wall(rig: &mut Rig, wall: Wall<2>) {
    std::sync::Arc::make_mut(&mut rig.collision.walls).add(WallState::new(wall));
}

fn damaging(damage: f32) -> ProjectileDef {
    ProjectileDef {
        damage,
        ..ProjectileDef::default()
    }
}

#[track_caller]
fn assert_near(actual: Vector<2>, expected: [f32; 2]) {
    assert!(
        (actual - expected.into()).length() < 1e-3,
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn a_shot_pierces_as_many_as_it_may_and_stops_in_the_next() {
    let mut rig = Rig::new([(
        "slug",
        ProjectileDef {
            pierce: 1,
            ..damaging(30.0)
        },
    )]);
    let bodies = [6.0, 2.0, 4.0].map(|x| {
        rig.collision
            .bodies
            .add(Body::circle(0.5).at([x, 0.0]).health(100.0))
    });
    let events = fire(&mut rig);

    let targets: Vec<Target> = events
        .iter()
        .filter_map(|event| match event {
            EventKind::Hit { contact, .. } => Some(contact.target),
            _ => None,
        })
        .collect();
    assert_eq!(targets, [Target::Body(bodies[1]), Target::Body(bodies[2])]);
    assert_eq!(
        bodies.map(|body| rig.collision.bodies.find(body).unwrap().health),
        [100.0, 70.0, 70.0]
    );
    assert_eq!(rig.projectiles.count(), 0);
}

#[test]
fn a_bounce_flies_on_for_the_rest_of_the_tick() {
    let bounce = Some(Bounce {
        restitution: 0.5,
        ..Bounce::default()
    });
    let mut rig = Rig::new([(
        "ball",
        ProjectileDef {
            bounce,
            ..ProjectileDef::default()
        },
    )]);
    add_wall(&mut rig, Wall::cuboid([2.0, 10.0]).at([5.0, 0.0]));

    // It reaches x = 4 after 0.04 s, and comes back at 50 for 0.06 s.
    assert!(matches!(fire(&mut rig)[..], [EventKind::Bounced { .. }]));
    let end = rig.context.timing.tick.end;
    let motion = rig.system().motion(0, end);
    assert_near(motion.position, [1.0, 0.0]);
    assert_near(motion.velocity(), [-50.0, 0.0]);
}

#[test]
fn passing_through_costs_speed_and_damage_by_thickness() {
    let surfaces = [("wood".into(), Response::Pass(25.0))].into();
    let mut rig = Rig::new([(
        "slug",
        ProjectileDef {
            surfaces,
            ..damaging(40.0)
        },
    )]);
    add_wall(
        &mut rig,
        Wall::cuboid([1.0, 10.0]).at([1.5, 0.0]).surface("wood"),
    );
    let body = rig
        .collision
        .bodies
        .add(Body::circle(0.5).at([5.0, 0.0]).health(100.0));

    let events = fire(&mut rig);
    let [
        EventKind::Hit { .. },
        EventKind::Exited { contact, .. },
        EventKind::Hit { .. },
    ] = events[..]
    else {
        panic!("{events:?}");
    };
    assert_near(contact.point, [2.0, 0.0]);
    // One unit of wood takes a quarter of its speed, and so of its damage.
    assert!((rig.collision.bodies.find(body).unwrap().health - 70.0).abs() < 1e-3);
}

#[test]
fn a_splash_falls_off_and_a_wall_shields_from_it() {
    let grenade = ProjectileDef {
        fuse: Some(Fuse {
            time: Some(0.05),
            proximity: None,
        }),
        splash: Some(Splash {
            radius: 4.0,
            damage: 80.0,
            falloff: Falloff::Linear,
            impulse: 0.0,
        }),
        ..ProjectileDef::default()
    };
    let mut rig = Rig::new([("grenade", grenade)]);
    // It goes off at (5, 0). Each body's surface is 2 from there.
    let [open, hidden] = [3.0, -3.0].map(|y| {
        rig.collision
            .bodies
            .add(Body::circle(1.0).at([5.0, y]).health(100.0))
    });
    add_wall(&mut rig, Wall::cuboid([10.0, 0.2]).at([5.0, -1.0]));

    fire(&mut rig);
    assert!((rig.collision.bodies.find(open).unwrap().health - 60.0).abs() < 1e-3);
    assert_eq!(rig.collision.bodies.find(hidden).unwrap().health, 100.0);
}

#[test]
fn children_leave_a_wall_about_its_normal() {
    let children = vec![Child {
        projectile: "shard".into(),
        count: 3,
        spread: 90.0,
        speed: 10.0,
        ..Child::default()
    }];
    let shell = ProjectileDef {
        children,
        ..ProjectileDef::default()
    };
    let mut rig = Rig::new([("a_shell", shell), ("shard", ProjectileDef::default())]);
    add_wall(&mut rig, Wall::cuboid([2.0, 10.0]).at([5.0, 0.0]));

    fire(&mut rig);
    let mut velocities: Vec<Vector<2>> = rig
        .projectiles
        .live_slots()
        .map(|slot| rig.projectiles.origin(slot).velocity())
        .collect();
    velocities.sort_by(|a, b| a[1].total_cmp(&b[1]));
    assert_eq!(velocities.len(), 3);
    for (velocity, expected) in
        velocities
            .into_iter()
            .zip([[-7.071, -7.071], [-10.0, 0.0], [-7.071, 7.071]])
    {
        assert_near(velocity, expected);
    }
}

fn onto_the_floor(velocity: [f32; 2], bounces: u32) -> Approach<2> {
    Approach {
        velocity: velocity.into(),
        normal: Vector::Y,
        surface_speed: 0.0,
        gravity: [0.0, -10.0].into(),
        tick_seconds: 1.0 / 60.0,
        bounces,
    }
}

#[test]
fn friction_takes_its_part_of_the_impulse_along_the_normal() {
    let bounce = Bounce {
        restitution: 0.5,
        friction: 0.25,
        ..Bounce::default()
    };
    // The normal's impulse is 8 + 4, and friction takes a quarter of that from 10.
    let expected = Rebound {
        tangent_velocity: [7.0, 0.0].into(),
        normal_speed: 4.0,
        is_counted: true,
        can_rest: false,
    };
    assert_eq!(
        onto_the_floor([10.0, -8.0], 0).rebound(&bounce),
        Some(expected)
    );
}

#[test]
fn a_steep_shot_or_a_spent_one_does_not_bounce() {
    let ricochet = Bounce {
        count: 1,
        max_angle: 30.0,
        ..Bounce::default()
    };
    assert!(
        onto_the_floor([100.0, -50.0], 0)
            .rebound(&ricochet)
            .is_some()
    );
    assert!(
        onto_the_floor([100.0, -60.0], 0)
            .rebound(&ricochet)
            .is_none()
    );
    assert!(
        onto_the_floor([100.0, -50.0], 1)
            .rebound(&ricochet)
            .is_none()
    );
}

#[test]
fn a_gentle_landing_is_not_counted_and_can_rest() {
    let rebound = onto_the_floor([0.0, -0.5], 1)
        .rebound(&Bounce {
            count: 1,
            ..Bounce::default()
        })
        .unwrap();
    assert!(!rebound.is_counted && rebound.can_rest && rebound.normal_speed == 0.0);
}
