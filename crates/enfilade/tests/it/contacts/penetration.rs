//! Shots that go into walls and solid bodies, and what they meet inside.

use enfilade::{Answer, Event, EventKind, Query, Vector, World3};

use super::{assert_list, at_each_rate, only_projectile};
use crate::support::{assert_near, each, run};

/// Wood takes a tenth of the speed and damage of a shot at 100, for each unit of thickness.
const ROUND: &str = "
    projectile.round.damage = 100
    projectile.round.surfaces = { wood.pass = 10, leaves.pass = 1, steel = 'stop', rubber = 'bounce' }";
const VICTIM: &str = "
    [[body]]
    shape.sphere = 0.5
    position = [30.5, 0, 0]";
const FLYING: &str = "speed = 100";
const HITSCAN: &str = "hitscan = true, range = 100";

/// A surface, between two values of x. It reaches 9 to each side of the x axis.
type Slab = (&'static str, f32, f32);

/// One round along the x axis.
fn fired(weapon: &str, level: &str) -> String {
    format!(
        "{ROUND}
        weapon.rifle = {{ projectile = 'round', cooldown = 9, {weapon} }}
        gun = [{{ weapon = 'rifle' }}]
        {level}"
    )
}

/// Checks what a round does in a level, in flight and as a hitscan.
fn for_each_shot(level: &str, check: impl Fn(&[Event<3>])) {
    for weapon in [FLYING, HITSCAN] {
        at_each_rate(&fired(weapon, level)).for_each(|mut world| check(&run(&mut world, 0.5)));
    }
}

fn boxes(slabs: &[Slab]) -> String {
    let wall = |&(surface, from, to): &Slab| {
        let (x, size) = ((from + to) / 2.0, to - from);
        format!(
            "[[wall]]\nshape.box = [{size}, 18, 18]\nposition = [{x}, 0, 0]\nsurface = '{surface}'\n"
        )
    };
    slabs.iter().map(wall).collect()
}

/// Each slab is two squares, which face away from each other. One at infinity is left out.
fn mesh(slabs: &[Slab]) -> String {
    let (mut vertices, mut triangles, mut surfaces) = (Vec::new(), Vec::new(), Vec::new());
    for &(surface, from, to) in slabs {
        for (x, side) in [(from, -9.0), (to, 9.0)]
            .into_iter()
            .filter(|it| it.0.is_finite())
        {
            let at = vertices.len();
            vertices.extend([
                [x, -9.0, -side],
                [x, 9.0, -side],
                [x, 9.0, side],
                [x, -9.0, side],
            ]);
            triangles.extend([[at, at + 1, at + 2], [at, at + 2, at + 3]]);
            surfaces.extend([surface; 2]);
        }
    }
    format!(
        "[[wall]]\nshape.mesh = {{ vertices = {vertices:?}, triangles = {triangles:?}, surfaces = {surfaces:?} }}\n"
    )
}

/// Each contact, with its x.
fn places(events: &[Event<3>]) -> Vec<(&'static str, f64)> {
    let place = |event: &Event<3>| match event.kind {
        EventKind::Hit { contact, .. } => Some(("hit", contact.point[0].into())),
        EventKind::Bounced { contact, .. } => Some(("bounced", contact.point[0].into())),
        EventKind::Exited { contact, .. } => Some(("exited", contact.point[0].into())),
        _ => None,
    };
    events.iter().filter_map(place).collect()
}

#[track_caller]
fn assert_last_damage(events: &[Event<3>], want: f32) {
    let damages = each!(events, _, EventKind::Hit { damage, .. } => damage);
    assert_near([*damages.last().unwrap()].into(), [want], 0.05);
}

/// The time of the only exit.
#[track_caller]
fn assert_exit_time(events: &[Event<3>], want: f64) {
    assert_list(
        &each!(events, time, EventKind::Exited { .. } => ((), time)),
        &[((), want)],
        1e-3,
    );
}

#[test]
fn a_shot_falls_inside_glass() {
    // It goes in at 0.25 s, with (20, −2.5). Its line through is as long as its speed, so it keeps
    // three quarters: (15, −1.875). It crosses 20 in 4/3 s. At 2 s, y = −0.3125 − 1.875 × 1.75 −
    // 5 × 1.75².
    let scene = "
        world.gravity = [0, -10, 0]
        projectile.round.surfaces.glass.pass = 0.25
        shot = [{ projectile = 'round', velocity = [20, 0, 0] }]
        wall = [{ shape.box = [20, 90, 9], position = [15, 0, 0], surface = 'glass' }]";
    for mut world in at_each_rate(scene) {
        assert_exit_time(&run(&mut world, 2.0), 0.25 + 4.0 / 3.0);
        assert_near(
            only_projectile(&world).position,
            [31.25, -18.906, 0.0],
            0.01,
        );
    }
}

#[test]
fn drag_acts_inside_glass() {
    // x = 40 (1 − e^−t), which is 30 at ln 4.
    let scene = format!(
        "
        projectile.round = {{ drag = 1, surfaces.glass.pass = 0 }}
        shot = [{{ projectile = 'round', velocity = [40, 0, 0] }}]
        {}",
        mesh(&[("glass", 10.0, 30.0)])
    );
    for mut world in at_each_rate(&scene) {
        assert_exit_time(&run(&mut world, 2.0), 4f64.ln());
    }
}

#[test]
fn a_grenade_bounces_on_the_floor_between_two_windows_and_leaves_by_the_second() {
    // It falls 3.2 in 0.8 s, to x = 15.4, and is back at that height 0.8 s later.
    let scene = "
        world.gravity = [0, -10, 0]
        projectile.grenade = { bounce = {}, surfaces.glass.pass = 0 }
        shot = [{ projectile = 'grenade', position = [9, 3.2, 0.3], velocity = [8, 0, 0] }]
        [[wall]]
        shape.mesh.vertices = [[10, 0, -9], [10, 9, -9], [10, 9, 9], [10, 0, 9], [20, 0, -9], [20, 9, -9], [20, 9, 9], [20, 0, 9]]
        shape.mesh.triangles = [[0, 2, 1], [0, 3, 2], [4, 5, 6], [4, 6, 7], [0, 3, 7], [0, 7, 4]]
        shape.mesh.surfaces = ['glass', 'glass', 'glass', 'glass', 'concrete', 'concrete']";
    for mut world in at_each_rate(scene) {
        let events = run(&mut world, 1.6);
        let bounces = each!(events, time, EventKind::Bounced { .. } => ((), time));
        assert_list(&bounces, &[((), 0.8)], 1e-3);
        assert_near(only_projectile(&world).position, [21.8, 3.2, 0.3], 0.02);
    }
}

#[test]
fn a_body_and_a_wall_inside_a_bush_are_met() {
    let slabs = [("leaves", 10.0, 20.0), ("steel", 16.0, 17.0)];
    for walls in [boxes(&slabs), mesh(&slabs)] {
        let level = format!(
            "projectile.round.pierce = 1\n{walls}{VICTIM}\n[[body]]\nshape.sphere = 1\nposition = [13, 0, 0]"
        );
        for_each_shot(&level, |events| {
            assert_list(
                &places(events),
                &[("hit", 10.0), ("hit", 12.0), ("hit", 16.0)],
                1e-3,
            );
            // It paid for all 10 of the bush as it went in.
            assert_last_damage(events, 90.0);
        });
    }
}

/// Two wooden solids of one mesh, that together fill x = 10 to 12.
fn assert_cost_as_one(solids: [(f32, f32); 2]) {
    let level = mesh(&solids.map(|(from, to)| ("wood", from, to))) + VICTIM;
    for_each_shot(&level, |events| {
        assert_list(
            &places(events),
            &[("hit", 10.0), ("exited", 12.0), ("hit", 30.0)],
            1e-3,
        );
        assert_last_damage(events, 80.0);
    });
}

#[test]
fn solids_in_one_mesh_cost_as_their_union() {
    assert_cost_as_one([(10.0, 11.0), (11.0, 12.0)]);
    assert_cost_as_one([(10.0, 11.5), (10.5, 12.0)]);
    assert_cost_as_one([(10.0, 12.0), (10.5, 11.0)]);
    assert_cost_as_one([(10.0, 12.0), (10.0, 12.0)]);
}

#[test]
fn solids_that_share_a_front_face_cost_as_their_union() {
    assert_cost_as_one([(10.0, 12.0), (10.0, 11.0)]);
}

#[test]
fn solids_that_share_a_back_face_cost_as_their_union() {
    assert_cost_as_one([(10.0, 12.0), (11.0, 12.0)]);
}

#[test]
fn the_air_between_two_solids_of_one_mesh_is_free() {
    let level = mesh(&[("wood", 10.0, 11.0), ("wood", 14.0, 15.0)]) + VICTIM;
    for_each_shot(&level, |events| {
        let want = [
            ("hit", 10.0),
            ("exited", 11.0),
            ("hit", 14.0),
            ("exited", 15.0),
            ("hit", 30.0),
        ];
        assert_list(&places(events), &want, 1e-3);
        assert_last_damage(events, 80.0);
    });
}

#[test]
fn a_lone_sheet_is_free_from_either_side() {
    for sheet in [
        ("wood", 10.0, f32::INFINITY),
        ("wood", f32::NEG_INFINITY, 10.0),
    ] {
        for_each_shot(&(mesh(&[sheet]) + VICTIM), |events| {
            assert_list(
                &places(events),
                &[("hit", 10.0), ("exited", 10.0), ("hit", 30.0)],
                1e-3,
            );
            assert_last_damage(events, 100.0);
        });
        // Nor is the air between it and a solid of the same mesh taken for wood.
        let level = mesh(&[sheet, ("wood", 14.0, 15.0)]) + VICTIM;
        for_each_shot(&level, |events| assert_last_damage(events, 90.0));
    }
}

#[test]
fn a_shot_that_bounces_inside_a_bush_comes_out_where_it_went_in() {
    let slabs = [("leaves", 10.0, 20.0), ("rubber", 16.0, 17.0)];
    for level in [boxes(&slabs), mesh(&slabs)] {
        for_each_shot(&level, |events| {
            assert_list(
                &places(events),
                &[("hit", 10.0), ("bounced", 16.0), ("exited", 10.0)],
                1e-3,
            );
        });
        for mut world in at_each_rate(&fired(FLYING, &level)) {
            assert_exit_time(&run(&mut world, 0.5), 0.1 + 12.0 / 90.0);
        }
    }
}

#[test]
fn a_moving_pane_is_crossed_as_it_sees_the_shot() {
    let slanted = 100.0 - 10.0 * 2f64.sqrt();
    for (velocity, speed, exit) in [
        // It is met at 0.2 s, and then the shot gains 90 − 50 on it.
        ([50, 0, 0], 90.0, 0.2 + 1.0 / 40.0),
        ([-25, 0, 0], 90.0, 0.08 + 1.0 / 115.0),
        // To this pane the shot comes in at 45°.
        ([0, 100, 0], slanted, 0.1 + 1.0 / slanted),
    ] {
        let level = format!(
            "body = [{{ shape.box = [1, 90, 9], position = [10.5, 0, 0], velocity = {velocity:?}, solid = true, surface = 'wood' }}]"
        );
        for mut world in at_each_rate(&fired(FLYING, &level)) {
            let events = run(&mut world, 0.5);
            assert_eq!(places(&events).len(), 2);
            assert_exit_time(&events, exit);
            assert_near(
                only_projectile(&world).velocity,
                [speed as f32, 0.0, 0.0],
                0.01,
            );
        }
    }
}

#[test]
fn steel_behind_wood_on_one_body_stops_a_shot_that_hurts_it_once() {
    // The steel is sunk in the wood, flush with it, or apart from it.
    for steel in [10.5, 11.0, 12.0] {
        let level = format!("{VICTIM}
            [[body]]
            solid = true
            health = 500
            zones = [
              {{ name = 'crate', shape.box = [1, 4, 4], position = [10.5, 0, 0], surface = 'wood' }},
              {{ name = 'safe', shape.box = [1, 4, 4], position = [{}, 0, 0], surface = 'steel' }},
            ]", steel + 0.5);
        for_each_shot(&level, |events| {
            let got = each!(events, _, EventKind::Hit { damage, contact, .. } => (damage, contact.point[0].into()));
            assert_list(&got, &[(100.0, 10.0), (0.0, steel)], 1e-3);
        });
    }
}

#[test]
fn a_wide_ball_that_brushes_a_pane_hits_it_once_and_pays_nothing() {
    // Its centre passes 0.3 over the top, so its radius of 0.5 touches from 0.4 before to 0.4 after.
    for pane in [
        "wall = [{ shape.box = [0.5, 2, 2], position = [10.25, -1.3, 0], surface = 'wood' }]"
            .into(),
        mesh(&[("wood", 10.0, 10.5)]) + "position = [0, -9.3, 0]",
    ] {
        let level = format!("projectile.round.shape.sphere = 0.5\n{pane}{VICTIM}");
        for_each_shot(&level, |events| {
            assert_list(
                &places(events),
                &[("hit", 10.0), ("exited", 10.5), ("hit", 30.0)],
                1e-3,
            );
            assert_last_damage(events, 100.0);
        });
        for mut world in at_each_rate(&fired(FLYING, &level)) {
            assert_exit_time(&run(&mut world, 0.5), 0.109);
        }
    }
}

/// Half a second in a host's world of slabs, for rays along the x axis.
fn run_among(world: &mut World3, slabs: &[Slab]) -> Vec<Event<3>> {
    let mut host = |query: &Query<3>| {
        let (start, end) = (query.from[0], query.to[0]);
        let met = (1..)
            .zip(slabs)
            .filter(|&(id, &(_, from, to))| query.ignore != Some(id) && start < to && end >= from);
        let answers = met.map(|(id, &(surface, from, to))| {
            let x = from.max(start);
            let share = if x > start {
                (x - start) / (end - start)
            } else {
                0.0
            };
            Answer {
                surface: Some(surface.into()),
                thickness: to - x,
                ..Answer::new(share, [x, 0.0, 0.0], -Vector::X, id)
            }
        });
        answers.min_by(|a, b| a.share.total_cmp(&b.share))
    };
    let mut events = Vec::new();
    while world.time() < 0.5 {
        world.step_with(&mut host).unwrap();
        events.extend(world.events());
    }
    events
}

#[test]
fn flush_colliders_of_the_host_are_passed_and_overlapping_ones_stop_a_shot() {
    for (second, want, damage) in [
        (("wood", 11.0, 12.0), &[10.0, 11.0, 30.0][..], 80.0),
        (("wood", 10.5, 12.0), &[10.0, 10.5], 90.0),
        (("steel", 11.0, 12.0), &[10.0, 11.0], 90.0),
        (("steel", 10.5, 10.6), &[10.0, 10.5], 90.0),
    ] {
        let want: Vec<_> = want.iter().map(|&x| ("hit", x)).collect();
        for weapon in [FLYING, HITSCAN] {
            for mut world in at_each_rate(&fired(weapon, VICTIM)) {
                let events = run_among(&mut world, &[("wood", 10.0, 11.0), second]);
                let mut got = places(&events);
                got.retain(|place| place.0 == "hit");
                assert_list(&got, &want, 2e-3);
                assert_last_damage(&events, damage);
            }
        }
    }
}
