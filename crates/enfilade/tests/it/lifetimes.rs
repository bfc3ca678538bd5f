//! The default lifetime ends strays, and nothing that still has a job to do.

use enfilade::{EventKind, World2};

use crate::support::{each, run, stage};

const BOUNDS: &str = "world.bounds = { min = [-500, -500], max = [500, 500] }";
const GRAVITY: &str = "world.gravity = [0, -10]";
const FLOOR: &str = "wall = [{ position = [0, -2], shape.box = [9000, 2] }]";

/// How the one projectile of a scene ends within 100 s, and when, to a tenth of a second.
fn end_of(projectile: &str, velocity: [f32; 2], level: &str) -> Option<(&'static str, f64)> {
    let text = format!(
        "world.tick_rate = 20\nprojectile.p = {{ {projectile} }}
         shot = [{{ projectile = 'p', velocity = {velocity:?} }}]\n{level}"
    );
    let mut world: World2 = stage(&text).1;
    let mut events = run(&mut world, 5.0);
    world = World2::from_bytes(&world.to_bytes()).unwrap();
    events.extend(run(&mut world, 95.0));
    let last = events.last().filter(|_| world.projectile_count() == 0)?;
    let how = match last.kind {
        EventKind::Expired { .. } => "expired",
        EventKind::Detonated { .. } => "detonated",
        EventKind::Hit { .. } => "hit",
        other => panic!("{other:?}"),
    };
    Some((how, (last.time * 10.0).round() / 10.0))
}

#[test]
fn a_stray_ends_after_ten_seconds() {
    let expired = Some(("expired", 10.0));
    assert_eq!(end_of("", [9.0, 0.0], ""), expired);
    assert_eq!(end_of("", [0.0; 2], ""), expired);
    assert_eq!(end_of("drag = 1", [90.0, 0.0], GRAVITY), expired);
    assert_eq!(end_of("fuse.proximity = 3", [90.0, 0.0], ""), expired);
}

#[test]
fn a_fuse_goes_off_unless_a_lifetime_is_given() {
    assert_eq!(
        end_of("fuse.time = 15", [1.0, 0.0], ""),
        Some(("detonated", 15.0))
    );
    assert_eq!(
        end_of("fuse.time = 15, lifetime = 12", [1.0, 0.0], ""),
        Some(("expired", 12.0))
    );
}

#[test]
fn a_mine_waits_for_whoever_comes() {
    // It comes within 3 of the origin at 45 s.
    let walker = "body = [{ position = [94, 0], velocity = [-2, 0], shape.circle = 1 }]";
    let goes_off = Some(("detonated", 45.0));
    assert_eq!(end_of("fuse.proximity = 3", [0.0; 2], walker), goes_off);
    assert_eq!(
        end_of("fuse.proximity = 3, drag = 1", [0.0, 0.1], walker),
        goes_off
    );
    for bounds in ["", BOUNDS] {
        let level = format!("{bounds}\n{FLOOR}");
        assert_eq!(
            end_of("fuse.proximity = 3, sticky = true", [0.0, -9.0], &level),
            None
        );
    }
    assert_eq!(
        end_of("fuse.proximity = 3, lifetime = 20", [0.0; 2], walker),
        Some(("expired", 20.0))
    );
}

#[test]
fn a_lob_comes_down() {
    let ground = format!("{GRAVITY}\n{FLOOR}");
    assert_eq!(end_of("", [10.0, 100.0], &ground), Some(("hit", 20.0)));
    assert_eq!(
        end_of(
            "timeline = [{ wait = 1 }, { kind = 'p' }]",
            [10.0, 100.0],
            &ground
        ),
        Some(("hit", 20.0))
    );
    assert_eq!(end_of("", [10.0, 100.0], GRAVITY), Some(("expired", 40.0)));
    assert_eq!(
        end_of("lifetime = 10", [10.0, 100.0], &ground),
        Some(("expired", 10.0))
    );
}

#[test]
fn a_mortar_fires_only_what_will_live_to_arrive() {
    let hits = |lob: bool, target: [f32; 2]| {
        let mut world: World2 = stage(&format!(
            "{GRAVITY}\nworld.tick_rate = 20\nprojectile.p = {{}}
             weapon.w = {{ projectile = 'p', speed = 70, cooldown = 99, lob = {lob} }}
             body = [{{ position = {target:?}, shape.circle = 0.5 }}]
             gun = [{{ weapon = 'w', aim = 'automatic' }}]"
        ))
        .1;
        let events = run(&mut world, 30.0);
        let launches = each!(events, _, EventKind::Launched { .. } => ());
        (
            launches.len(),
            each!(events, _, EventKind::Hit { .. } => ()).len(),
        )
    };
    assert_eq!(hits(true, [200.0, 0.0]), (1, 1));
    // A level shot would take 15 s to fall that far, and lives for 10.
    assert_eq!(hits(false, [1050.0, -1125.0]), (0, 0));
}

#[test]
fn what_lands_within_the_bounds_does_not_stay_for_ever() {
    let level = format!("{BOUNDS}\n{GRAVITY}\n{FLOOR}");
    // It lands after 2 s.
    let velocity = [0.0, 9.5];
    assert_eq!(
        end_of("sticky = true", velocity, &level),
        Some(("expired", 12.0))
    );
    assert_eq!(
        end_of("sticky = true, lifetime = 'forever'", velocity, &level),
        None
    );
    let (how, time) = end_of("bounce.restitution = 0", velocity, &level).unwrap();
    assert!(how == "expired" && (12.0..12.2).contains(&time), "{time}");
}
