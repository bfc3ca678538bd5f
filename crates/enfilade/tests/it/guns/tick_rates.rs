//! A gun takes its next target at the moment that it needs one, whatever the tick rate.

use enfilade::{Body, EventKind, Gun, Tower, Turret, Vector};
use fastrand::Rng;

use super::{Boxes, TICK_RATES, assert_all_near, at_rate, healths};
use crate::support::{between, direction, each, launch_times, run};

/// The moments at which a gun kills bodies that stand at these angles, each further than the last.
pub fn kill_times(rate: u32, weapon: &str, gun: Gun<2>, angles: &[f32]) -> Vec<f64> {
    let scene = format!("projectile.p.damage = 10\nweapon.w = {{ {weapon} }}");
    let mut world = at_rate::<2>(rate, &scene);
    for (index, &angle) in angles.iter().enumerate() {
        let position = Vector::from_angle(angle) * (20.0 + index as f32 / 100.0);
        let body = Body::circle(0.1).at(position).health(10.0);
        world.add_body(body).unwrap();
    }
    world.add_gun(gun.automatic()).unwrap();
    each!(run(&mut world, 1.0), time, EventKind::Destroyed { .. } => time)
}

fn plain() -> Gun<2> {
    Gun::new("w".into())
}

#[test]
fn a_fast_tower_kills_with_every_shot() {
    let angles: Vec<f32> = (0..40).map(|index| index as f32 * 9.0).collect();
    let want: Vec<f64> = (0..40).map(|index| f64::from(index) * 0.007).collect();
    for rate in TICK_RATES {
        for extra in ["", ", avoid_overkill = true"] {
            let weapon = format!("projectile = 'p', hitscan = true, cooldown = 0.007{extra}");
            assert_all_near(&kill_times(rate, &weapon, plain(), &angles), &want, 1e-6);
        }
    }
}

#[test]
fn a_crowd_behind_the_hosts_wall_does_not_slow_a_fast_tower() {
    let scene = "projectile.p.damage = 10
        weapon.w = { projectile = 'p', hitscan = true, cooldown = 0.007 }
        gun = [{ weapon = 'w', aim = 'automatic' }]";
    let want: Vec<f64> = (0..12).map(|index| f64::from(index) * 0.007).collect();
    for rate in TICK_RATES {
        let mut world = at_rate::<2>(rate, scene);
        let walker = |x: f32, y: f32| Body::circle(0.2).at([x, y]).velocity([0.0, 1.0]);
        for index in 0..24 {
            let hidden = walker(10.0, index as f32 - 12.0);
            world.add_body(hidden.health(10.0)).unwrap();
        }
        for index in 0..12 {
            let in_the_open = walker(-30.0, index as f32);
            world.add_body(in_the_open.health(10.0)).unwrap();
        }
        let events = Boxes(vec![[[5.0, -20.0], [6.0, 20.0]]]).run(&mut world, 0.1);
        assert_all_near(&launch_times(&events), &want, 1e-6);
        assert_eq!(healths(&world)[24..], [0.0; 12]);
    }
}

#[test]
fn a_charge_and_a_burst_go_on_to_the_next_target() {
    let weapon = "projectile = 'p', hitscan = true, charge = 0.11, cooldown = 0.2, \
                  burst = { count = 3, interval = 0.01 }";
    for rate in TICK_RATES {
        let times = kill_times(rate, weapon, plain(), &[0.0, 40.0, 80.0, 120.0]);
        assert_all_near(&times, &[0.11, 0.12, 0.13, 0.44], 1e-6);
    }
}

#[test]
fn a_turret_and_a_tower_take_exactly_their_time() {
    let weapon = "projectile = 'p', hitscan = true, cooldown = 0.5";
    let tower = Tower {
        deploy: 0.123,
        ..Tower::default()
    };
    for rate in TICK_RATES {
        let turning = kill_times(rate, weapon, plain().turret(Turret::new(100.0)), &[31.3]);
        assert_all_near(&turning, &[0.313], 1e-5);
        let deploying = kill_times(rate, weapon, plain().tower(tower), &[31.3]);
        assert_all_near(&deploying, &[0.123], 1e-6);
    }
}

#[test]
fn a_gun_keeps_its_charge_when_its_target_goes() {
    for rate in TICK_RATES {
        for (turn_rate, want) in [(None, 0.5), (Some(900.0), 0.5), (Some(200.0), 0.7)] {
            let scene = "projectile.p = {}
                         weapon.w = { projectile = 'p', speed = 100, charge = 0.5, cooldown = 9 }";
            let mut world = at_rate::<2>(rate, scene);
            let first = world.add_body(Body::circle(1.0).at([10.0, 0.0])).unwrap();
            world.add_body(Body::circle(1.0).at([0.0, 20.0])).unwrap();
            let turret = turn_rate.map(Turret::new);
            world
                .add_gun(Gun { turret, ..plain() }.automatic())
                .unwrap();
            run(&mut world, 0.25);
            world.remove_body(first).unwrap();
            // The slow turret needs 0.45 s for its quarter turn.
            assert_all_near(&launch_times(&run(&mut world, 1.0)), &[want], 1e-5);
        }
    }
}

#[test]
fn shots_that_have_landed_are_not_counted_twice_against_overkill() {
    // Each shot lands 0.0019 s after it is fired, long before the next.
    let scene = "projectile.p.damage = 10
        weapon.w = { projectile = 'p', speed = 5000, cooldown = 0.004, avoid_overkill = true }
        body = [{ position = [10, 0], shape.circle = 0.5, health = 40 },
                { position = [0, 11], shape.circle = 0.5, health = 30 }]
        gun = [{ weapon = 'w', aim = 'automatic' }]";
    for rate in TICK_RATES {
        let mut world = at_rate::<2>(rate, scene);
        let events = run(&mut world, 0.1);
        assert_eq!(launch_times(&events).len(), 7);
        let kills = each!(events, time, EventKind::Destroyed { .. } => time);
        assert_all_near(&kills, &[0.012 + 0.0019, 0.024 + 0.0021], 1e-5);
        assert_eq!(healths(&world), [0.0, 0.0]);
    }
}

#[test]
fn no_shot_is_fired_at_a_target_that_has_left_the_range() {
    // Its surface is 20 away at 0.105 s.
    let scene = "projectile.p = {}
        weapon.w = { projectile = 'p', speed = 500, cooldown = 0.01, range = 20 }
        body = [{ position = [19.45, 0], velocity = [10, 0], shape.circle = 0.5 }]
        gun = [{ weapon = 'w', aim = 'automatic' }]";
    for rate in TICK_RATES {
        let times = launch_times(&run(&mut at_rate::<2>(rate, scene), 0.5));
        assert_eq!(times.last(), Some(&0.1));
    }
}

/// Three guns of random kinds, among walls and bodies that stand still.
fn siege(random: &mut Rng) -> String {
    let mut scene =
        String::from("projectile.p = { damage = 10, splash = { radius = 3, damage = 4 } }\n");
    let place = |random: &mut Rng, distance: f32| (direction::<2>(random) * distance).0;
    for index in 0..3 {
        let [cooldown, charge] = [0; 2].map(|_| between(random, 0.005, 0.05));
        let rate = between(random, 200.0, 900.0);
        let extras = [
            "",
            ", burst = { count = 3, interval = 0.0031 }",
            ", magazine = { size = 3, reload = 0.071 }",
            ", spin_up = { time = 0.2, start = 0.3 }",
            ", pellets = 2",
        ];
        let shot = format!(
            "projectile = 'p', cooldown = {cooldown}{}",
            extras[random.usize(..5)]
        );
        let beam = format!("beam.damage_per_second = {rate}");
        let arms = match random.u8(..4) {
            0 => beam,
            1 => format!("{beam}, heat = {{ per_shot = 19, cooling = 7, resume = 0.3 }}"),
            2 => format!("{shot}, hitscan = true"),
            _ => format!("{shot}, speed = {rate}"),
        };
        let charge = if random.bool() { charge } else { 0.0 };
        scene += &format!("weapon.w{index} = {{ {arms}, charge = {charge} }}\n");
    }
    for index in 0..3 {
        let position = place(random, 2.0);
        scene += &format!("[[gun]]\nweapon = 'w{index}'\naim = 'automatic'\n");
        scene += &format!("position = {position:?}\n");
        if random.bool() {
            scene += &format!("turret.turn_rate = {}\n", between(random, 500.0, 3000.0));
        }
        if random.bool() {
            scene += &format!("tower.deploy = {}\n", between(random, 0.0, 0.1));
        }
        let position = place(random, 7.0);
        scene += &format!("[[wall]]\nposition = {position:?}\nshape.box = [2, 2]\n");
    }
    for user in 0..12 {
        let position = place(random, 10.0 + user as f32);
        let health = between(random, 5.0, 40.0);
        scene += &format!("[[body]]\nposition = {position:?}\nshape.circle = 0.5\n");
        scene += &format!("health = {health}\nuser = {user}\n");
    }
    scene
}

#[test]
fn guns_of_mixed_kinds_make_the_same_kills_at_any_tick_rate() {
    for seed in 0..100 {
        let scene = siege(&mut Rng::with_seed(seed));
        // By body, or -1 if it lives.
        let [slow, usual, fast] = TICK_RATES.map(|rate| {
            let mut deaths = [-1.0; 12];
            for event in run(&mut at_rate::<2>(rate, &scene), 0.5) {
                if let EventKind::Destroyed { target_user, .. } = event.kind {
                    deaths[target_user as usize] = event.time;
                }
            }
            deaths
        });
        assert!(usual.iter().any(|&time| time > 0.0), "{scene}");
        assert_all_near(&slow, &usual, 1e-4);
        assert_all_near(&fast, &usual, 1e-4);
    }
}
