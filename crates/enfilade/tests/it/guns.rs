//! Guns, targeting, the aim solver and player control.

use enfilade::{
    Ballistics, Body, Candidate, Controls, EventKind, Gun, GunState, Loadout, Pointer, Pointing,
    Rotation, Target, TargetStrategy, Tower, TowerState, Turret, Vector, Wall, World, World2,
};
use fastrand::Rng;

use crate::support::{assert_near, between, direction, each, launch_times, run, stage, within};

/// A world with the weapon `w`, which fires `p`.
fn armed<const N: usize>(weapon: &str) -> World<N> {
    stage(&format!("[projectile.p]\ndamage = 10\n[weapon.base]\nprojectile = 'p'\nspeed = 100\ncooldown = 1\n[weapon.w]\nextends = 'base'\n{weapon}")).1
}

fn held<const N: usize>(world: &mut World<N>, gun: Gun<N>) -> enfilade::GunHandle {
    let gun = world.add_gun(gun).unwrap();
    world.set_trigger(gun, true).unwrap();
    gun
}

fn solved_shots_hit<const N: usize>() {
    let (random, mut fired) = (&mut Rng::with_seed(N as u64), 0);
    for case in 0..400 {
        let flight = [
            "",
            "drag = 0.3",
            "quadratic_drag = 0.004",
            "acceleration = 15\nmax_speed = 90",
            "drag = 0.2\nphysical = { thrust = 5 }",
        ][case % 5];
        let (gravity, wind) = (
            Vector::<N>::Y * [0.0, -9.8, -9.8][case % 3],
            within::<N>(random, 8.0),
        );
        let weapon = format!(
            "speed = {}\nlob = {}\ninherit_velocity = {}",
            between(random, 40.0, 90.0),
            random.bool(),
            random.u8(..2)
        );
        let text = format!(
            "[world]\ngravity = {:?}\nwind = {:?}\n[projectile.p]\nlifetime = 25\n{flight}\n[weapon.w]\nprojectile = 'p'\ncooldown = 99\n{weapon}",
            gravity.0, wind.0
        );
        let mut world = stage::<N>(&text).1;
        let carrier = world
            .add_body(Body::default().velocity(within(random, 10.0)))
            .unwrap();
        world
            .add_body(
                Body::new(enfilade::Shape::Sphere(0.4))
                    .at(direction::<N>(random) * between(random, 5.0, 150.0))
                    .velocity(within(random, 8.0)),
            )
            .unwrap();
        let gun = world
            .add_gun(
                Gun::new("w".into())
                    .automatic()
                    .carrier(carrier)
                    .barrel(between(random, 0.0, 3.0)),
            )
            .unwrap();
        world.step();
        let (shots, mut events) = (
            world.gun(gun).unwrap().shots as usize,
            world.events().to_vec(),
        );
        world.remove_gun(gun).unwrap();
        events.extend(run(&mut world, 25.0));
        assert_eq!(
            each!(events, _, EventKind::Hit { .. } => ()).len(),
            shots,
            "case {case}: {text}"
        );
        fired += shots;
    }
    assert!(fired > 280, "only {fired} had a solution");
}

#[test]
fn the_solvers_shots_hit() {
    solved_shots_hit::<2>();
    solved_shots_hit::<3>();
}

#[test]
fn the_solver_knows_the_edge_of_its_range() {
    let mortar = Ballistics {
        gravity: Vector([0.0, -10.0]),
        ..Ballistics::new(50.0)
    };
    assert_near(
        mortar
            .solve([0.0; 2], [249.99, 0.0], [0.0; 2])
            .unwrap()
            .direction,
        [0.71, 0.704],
        0.003,
    );
    assert_eq!(mortar.solve([0.0; 2], [250.01, 0.0], [0.0; 2]), None);
    assert_eq!(
        Ballistics::new(5.0).solve([0.0; 2], [10.0, 0.0], [6.0, 0.0]),
        None
    );
    assert_eq!(
        Ballistics {
            lifetime: 1.9,
            ..Ballistics::new(5.0)
        }
        .solve([0.0; 2], [10.0, 0.0], [0.0; 2]),
        None
    );
}

#[test]
fn shots_come_at_the_same_moments_at_any_tick_rate() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let mut text = format!(
            "[projectile.p]\n[[gun]]\nweapon = 'w'\ntrigger = [[0, 1], [2, 4]]\n[weapon.w]\nprojectile = 'p'\nspeed = 1\ncooldown = {}\n",
            between(random, 0.02, 0.5).powi(2)
        );
        let options = [
            format!("charge = {}", between(random, 0.0, 0.1)),
            format!(
                "burst = {{ count = 3, interval = {} }}",
                between(random, 0.001, 0.05)
            ),
            format!(
                "magazine = {{ size = 7, reload = {}, reserve = 90 }}",
                random.f32()
            ),
            format!(
                "heat = {{ per_shot = 0.11, cooling = {} }}",
                between(random, 0.5, 2.0)
            ),
            format!(
                "spin_up = {{ time = {}, start = 0.2 }}",
                between(random, 0.3, 2.0)
            ),
        ];
        options
            .iter()
            .filter(|_| random.bool())
            .for_each(|option| text += &format!("{option}\n"));
        let times = |rate: u32| {
            launch_times(&run(
                &mut stage::<2>(&format!("[world]\ntick_rate = {rate}\n{text}")).1,
                5.0,
            ))
        };
        assert!(times(60).len() > 2);
        [20, 144, 500, random.u32(20..500)]
            .into_iter()
            .for_each(|rate| assert_eq!(times(rate), times(60), "{rate} Hz: {text}"));
    }
}

#[test]
fn taps_count_and_semi_automatics_need_them() {
    let mut world = armed::<2>("cooldown = 0.001\nsemi_automatic = true");
    let gun = held(&mut world, Gun::new("w".into()));
    assert_eq!(launch_times(&run(&mut world, 1.0)), [0.0]);
    for weapon in ["w", "base"] {
        world.set_weapon(gun, weapon.into()).unwrap();
        [false, true, false]
            .into_iter()
            .for_each(|down| world.set_trigger(gun, down).unwrap());
        assert_eq!(launch_times(&run(&mut world, 2.0)).len(), 1);
    }
}

#[test]
fn cancelling_a_burst_or_switching_never_skips_a_wait() {
    let mut world = armed::<2>("burst = { count = 5, interval = 0.07 }");
    let gun = held(&mut world, Gun::new("w".into()));
    let mut events = run(&mut world, 0.1);
    world
        .cancel_fire(gun)
        .and(world.set_trigger(gun, true))
        .unwrap();
    events.extend(run(&mut world, 1.0));
    world.set_weapon(gun, "base".into()).unwrap();
    events.extend(run(&mut world, 0.5));
    let halfway = world.gun(gun).unwrap();
    events.extend(run(&mut world, 1.0));
    assert_eq!(launch_times(&events), [0.0, 0.07, 1.07, 2.07]);
    assert!(halfway.state == GunState::Fired && (halfway.progress - 0.53).abs() < 1e-6);
}

#[test]
fn bloom_recoil_and_barrels_shape_the_stream() {
    let growth = "bloom = { per_shot = 3, max = 5, recovery = 10 }\nrecoil = { per_shot = 4, max = 90, recovery = 10 }";
    let mut world = armed::<2>(&format!(
        "cooldown = 0.1\npellets = 2\neven = true\nbarrels = [[0, 1], [0, -1]]\n{growth}"
    ));
    held(&mut world, Gun::new("w".into()).barrel(2.0));
    let shots = each!(run(&mut world, 0.35), _, EventKind::Launched { position, velocity, .. } => (position.0, (Rotation::facing(velocity).angle() * 100.0).round() / 100.0));
    let (left, right) = ([2.0, 1.0], [2.0, -1.0]);
    assert_eq!(
        shots,
        [
            (left, 0.0),
            (left, 0.0),
            (right, 2.0),
            (right, 4.0),
            (left, 4.0),
            (left, 8.0),
            (right, 7.0),
            (right, 11.0)
        ]
    );
}

#[test]
fn tracking_error_grows_with_distance() {
    let hits = [5.0, 40.0].map(|distance| {
        let mut world = armed::<3>("cooldown = 0.01\ntracking_error = 0.1");
        world
            .add_body(Body::sphere(1.0).at([distance, 0.0, 0.0]))
            .and(world.add_gun(Gun::new("w".into()).automatic()))
            .unwrap();
        each!(run(&mut world, 3.0), _, EventKind::Hit { .. } => ()).len()
    });
    assert!(hits[0] > 290 && (10..80).contains(&hits[1]), "{hits:?}");
}

#[test]
fn upgrades_stack_and_shots_in_flight_keep_theirs() {
    let mut world = armed::<2>("cooldown = 0.5\nmagazine = { size = 4, reload = 2.5 }");
    (1..=3).for_each(|index| {
        _ = world
            .add_body(Body::circle(1.0).at([80.0 + 3.0 * index as f32, 0.0]))
            .unwrap()
    });
    let gun = held(&mut world, Gun::new("w".into()));
    run(&mut world, 0.25);
    let piercing = world
        .derive_weapon("piercing", "w".into(), |_, shot| shot.pierce += 1)
        .unwrap();
    let doubled = world
        .derive_weapon("doubled", piercing, |weapon, _| weapon.pellets += 1)
        .unwrap();
    world.set_weapon(gun, doubled).unwrap();
    assert_eq!(
        each!(run(&mut world, 1.25), _, EventKind::Hit { projectile, .. } => projectile.serial),
        [1, 2, 3, 2, 3]
    );
    assert_eq!(
        world
            .derive_weapon("bad", doubled, |_, shot| shot.damage = -1.0)
            .unwrap_err()
            .to_string(),
        "`projectile.damage` must be at least 0, not -1"
    );

    let stats = world.weapon_stats(doubled).unwrap();
    assert_eq!(
        (
            stats.burst_damage_per_second,
            stats.sustained_damage_per_second,
            stats.reach.round()
        ),
        (40.0, 20.0, 1000.0)
    );
}

#[test]
fn stats_agree_with_what_happens() {
    let weapon = "projectile = 'p'\nspeed = 50\ncooldown = 0.1\nburst = { count = 3, interval = 0.02 }\nheat = { per_shot = 0.2, cooling = 1, resume = 0.3 }";
    let mut world = stage::<2>(&format!(
        "[world]\ngravity = [0, -10]\n[projectile.p]\ndamage = 2\n[weapon.w]\n{weapon}\n[[gun]]\nweapon = 'w'"
    ))
    .1;
    let stats = world.weapon_stats("w".into()).unwrap();
    let measured = 2.0 * launch_times(&run(&mut world, 200.0)).len() as f32 / 200.0;
    assert!(
        (stats.sustained_damage_per_second - measured).abs() < 0.1
            && (stats.reach - 250.0).abs() < 0.5,
        "{stats:?} {measured}"
    );
}

struct OddUsers;

impl TargetStrategy<2> for OddUsers {
    fn weight(&self, candidate: &Candidate<2>, state: &[u8]) -> Option<f32> {
        (candidate.user % 2 == 1).then_some(candidate.distance * f32::from(state[0]))
    }
}

fn target_user(world: &World2, gun: enfilade::GunHandle) -> Option<u64> {
    let Target::Body(body) = world.gun(gun).unwrap().target? else {
        return None;
    };
    Some(world.body(body).unwrap().user)
}

#[test]
fn each_strategy_takes_its_best() {
    let chosen = |strategy: &str, id: u64| {
        let mut world = armed::<2>(&format!("strategy = {strategy}\nmin_range = 5"));
        world.register_strategy("odd", OddUsers);
        for (user, (health, priority)) in (0..).zip([
            (1.0, 9.0),
            (50.0, 0.0),
            (20.0, 0.0),
            (90.0, 0.0),
            (50.0, 7.0),
            (50.0, 0.0),
            (50.0, 0.0),
        ]) {
            world
                .add_body(
                    Body::circle(1.0)
                        .at([3.0 + 10.0 * user as f32, 0.0])
                        .health(health)
                        .priority(priority)
                        .user(user),
                )
                .unwrap();
        }
        let gun = world
            .add_gun(Gun {
                strategy_state: vec![1],
                ..Gun::new("w".into()).automatic().id(id)
            })
            .unwrap();
        world.step();
        target_user(&world, gun).unwrap()
    };
    assert_eq!(
        [
            "'nearest'",
            "'weakest'",
            "'strongest'",
            "'priority'",
            "{ custom = 'odd' }"
        ]
        .map(|strategy| chosen(strategy, 0)),
        [1, 2, 3, 4, 5]
    );
    assert_eq!(
        (0..60)
            .map(|id| chosen("'random'", id))
            .collect::<std::collections::BTreeSet<_>>(),
        (1..=6).collect()
    );
    assert!(
        armed::<2>("strategy = { custom = 'odd' }")
            .add_gun(Gun::new("w".into()))
            .is_err()
    );
}

#[test]
fn a_target_is_kept_while_it_is_valid() {
    let mut world = armed::<2>("target_set = 'air'\nrange = 50");
    let flyer = |place: [f32; 2], user: u64| Body::circle(1.0).at(place).in_set("air").user(user);
    let (far, gun) = (
        world.add_body(flyer([40.0, 0.0], 1)).unwrap(),
        world.add_gun(Gun::new("w".into()).automatic()).unwrap(),
    );
    let after_a_tick = |world: &mut World2| {
        world.step();
        target_user(world, gun)
    };
    assert_eq!(after_a_tick(&mut world), Some(1));
    let near = world.add_body(flyer([0.0, 10.0], 2)).unwrap();
    assert_eq!(after_a_tick(&mut world), Some(1));
    world.set_enabled(far, false).unwrap();
    assert_eq!(
        (
            after_a_tick(&mut world),
            world.bodies_in("air").collect::<Vec<_>>()
        ),
        (Some(2), vec![near])
    );
    world
        .set_enabled(far, true)
        .and(world.add_body(Body::cuboid([4.0, 1.0]).at([0.0, 5.0]).solid(true)))
        .unwrap();
    assert_eq!(after_a_tick(&mut world), Some(1));
    world.set_sets(far, &[]).unwrap();
    assert_eq!(after_a_tick(&mut world), None);
}

#[test]
fn assistance_has_a_strength_and_weight_settles_near_ties() {
    let mut world = armed::<2>("target_cone = 30\nassist = 0.5\nstrategy = 'weakest'");
    for (angle, health) in [(10.0, 50.0), (-11.0, 40.0), (20.0, 1.0)] {
        world
            .add_body(
                Body::circle(0.1)
                    .at(Vector::from_angle(angle) * 30.0)
                    .health(health),
            )
            .unwrap();
    }
    held(&mut world, Gun::new("w".into()).assisted());
    assert_near(
        each!(run(&mut world, 0.1), _, EventKind::Volley { direction, .. } => direction)[0],
        Vector::from_angle(-5.5).0,
        1e-5,
    );
}

#[test]
fn a_miss_frees_a_doomed_target() {
    let mut world = armed::<2>("cooldown = 0.1\navoid_overkill = true");
    let body = world
        .add_body(Body::circle(1.0).at([50.0, 0.0]).health(15.0))
        .unwrap();
    world.add_gun(Gun::new("w".into()).automatic()).unwrap();
    let mut events = run(&mut world, 0.25);
    world
        .teleport_body(body, [0.0, 50.0], Rotation::IDENTITY)
        .unwrap();
    events.extend(run(&mut world, 2.0));
    assert_eq!(
        (launch_times(&events), world.body(body).unwrap().health),
        (vec![0.0, 0.1, 0.533333, 0.633333], Some(0.0))
    );
}

#[test]
fn a_platforms_turrets_move_apart_and_keep_to_their_arcs() {
    let mut world = armed::<3>("");
    let ship = world
        .add_body(Body::cuboid([20.0, 2.0, 4.0]).rotation(Rotation::yaw_pitch_roll(90.0, 0.0, 0.0)))
        .unwrap();
    let turret = Turret {
        arc: Some([-100.0, 100.0]),
        pitch: Some([0.0, 60.0]),
        pitch_rate: Some(30.0),
        ..Turret::new(90.0)
    };
    let [bow, stern] = [1.0, -1.0].map(|end| {
        Gun::new("w".into())
            .automatic()
            .carrier(ship)
            .at([8.0 * end, 0.0, 0.0])
            .direction([end, 0.0, 0.0])
            .turret(turret)
    });
    let [bow, stern] = [bow, stern].map(|gun| world.add_gun(gun).unwrap());
    for place in [[0.0, 30.0, -38.0], [-30.0, 0.0, 38.0], [0.0, 20.0, 8.0]] {
        world.add_body(Body::sphere(1.0).at(place)).unwrap();
    }
    let first_shots = each!(run(&mut world, 1.7), time, EventKind::Volley { gun, .. } => (gun, (time * 10.0).round()));
    assert_eq!(
        (
            first_shots[0],
            first_shots.iter().find(|shot| shot.0 == bow)
        ),
        ((stern, 5.0), Some(&(bow, 15.0)))
    );
    assert_near(
        Vector(world.gun(bow).unwrap().turret.unwrap()),
        [0.0, 45.0],
        1e-3,
    );
    assert_near(
        Vector(world.gun(stern).unwrap().turret.unwrap()),
        [-45.0, 0.0],
        1e-3,
    );

    let mut world = armed::<2>("");
    let gun = world
        .add_gun(Gun::new("w".into()).turret(Turret {
            arc: Some([-135.0, 135.0]),
            angle: 120.0,
            ..Turret::new(100.0)
        }))
        .unwrap();
    world
        .point_gun(gun, Pointing::Along(Vector::from_angle(-120.0)))
        .unwrap();
    run(&mut world, 1.0);
    assert_near(
        Vector(world.gun(gun).unwrap().turret.unwrap()),
        [20.0, 0.0],
        1e-3,
    );
}

#[test]
fn a_tower_dies_with_its_carrier_and_falls_silent_at_that_moment() {
    let mut world = armed::<2>("cooldown = 0.001");
    let base = world.add_body(Body::circle(1.0).health(10.0)).unwrap();
    let mut tower = Tower::default();
    tower.animations.dead.sound = Some("crash".into());
    world
        .add_gun(Gun::new("w".into()).automatic().carrier(base).tower(tower))
        .and(world.add_body(Body::circle(1.0).at([900.0, 0.0])))
        .unwrap();
    world
        .launch(enfilade::Shot::new("p".into(), [0.0, 1.55], [0.0, -100.0]))
        .unwrap();
    let events = run(&mut world, 0.1);
    assert_eq!(launch_times(&events).last(), Some(&0.005));
    let states =
        each!(events, _, EventKind::Tower { state, animation, .. } => (state, animation.sound));
    assert_eq!(
        states,
        [
            (TowerState::Deploy, None),
            (TowerState::Firing, None),
            (TowerState::Dead, Some("crash".into()))
        ]
    );
}

struct Hands(usize);

impl Controls for Hands {
    fn active_weapon(&self) -> usize {
        self.0
    }

    fn wants_to_fire(&self) -> bool {
        true
    }
}

#[test]
fn a_loadout_converges_on_the_crosshair_and_waits_out_a_switch() {
    let mut world = armed::<3>("cooldown = 0.1");
    let player = world.add_body(Body::capsule(0.4, 4.0)).unwrap();
    world
        .add_wall(Wall::cuboid([2.0; 3]).at([21.0, 1.5, 0.0]))
        .unwrap();
    let guns = ["base", "w"].map(|weapon| {
        world
            .add_gun(Gun::new(weapon.into()).carrier(player).at([0.0, 0.5, 0.6]))
            .unwrap()
    });
    let (loadout, mut events) = (
        Loadout {
            fallback_distance: 50.0,
            ..Loadout::new(guns)
        },
        Vec::new(),
    );
    for tick in 0..63 {
        let direction = if tick < 10 {
            Vector::X
        } else {
            Vector([0.0, 0.0, -3.0])
        };
        loadout
            .update(
                &mut world,
                &Hands(usize::from(tick >= 10)),
                &Pointer {
                    origin: Vector([0.0, 1.5, 0.0]),
                    direction,
                },
            )
            .unwrap();
        events.extend(run(&mut world, 1.0 / 60.0));
    }
    assert_eq!(launch_times(&events), [0.0, 1.0]);
    assert_near(
        each!(events, _, EventKind::Hit { contact, .. } => contact.point)[0],
        [20.0, 1.5, 0.0],
        1e-3,
    );
    let thin_air = each!(events, _, EventKind::Launched { position, velocity, .. } => position + velocity * 0.506_098_8)
        [1];
    assert_near(thin_air, [0.0, 1.5, -50.0], 1e-2);
}

/// Turrets in, beside and behind walls, among bodies that come and go from sight.
#[test]
fn what_turrets_remember_of_walls_changes_no_target() {
    let (mut world, random) = (armed::<2>("range = 60"), &mut Rng::with_seed(5));
    for _ in 0..25 {
        world
            .add_wall(Wall::cuboid([30.0, 8.0]).at(within::<2>(random, 100.0)))
            .unwrap();
        world
            .add_body(
                Body::circle(1.0)
                    .at(within::<2>(random, 100.0))
                    .velocity(within::<2>(random, 30.0)),
            )
            .unwrap();
    }
    let turret = |_| {
        Gun::new("w".into())
            .automatic()
            .at(within::<2>(random, 100.0))
            .turret(Turret::new(90.0))
    };
    let guns: Vec<_> = (0..70)
        .map(turret)
        .map(|gun| world.add_gun(gun).unwrap())
        .collect();
    let (mut forgetful, mut changes) = (world.clone(), 0);
    forgetful.disable_caches();
    let targets = |world: &World2| {
        guns.iter()
            .map(|&gun| world.gun(gun).unwrap().target)
            .collect::<Vec<_>>()
    };
    for tick in 0..180 {
        let before = targets(&world);
        for world in [&mut world, &mut forgetful] {
            let wall = world
                .walls()
                .next()
                .filter(|_| tick % 20 == 19)
                .map(|(wall, _)| wall);
            wall.into_iter()
                .for_each(|wall| world.remove_wall(wall).unwrap());
            world.step();
        }
        assert_eq!(targets(&world), targets(&forgetful), "in tick {tick}");
        changes += before
            .into_iter()
            .zip(targets(&world))
            .filter(|(before, now)| before != now)
            .count();
    }
    assert!(changes > 100, "{changes}");
}

#[test]
fn deriving_a_weapon_makes_every_change_or_refuses() {
    let (_, mut world) = stage::<2>(
        "projectile = { p = { damage = 10 }, q = { damage = 3 } }
         pattern.ring.steps = [{ fire = 'p', ring = 4, speed = 9 }]
         weapon.rifle = { projectile = 'p', speed = 100, cooldown = 1 }
         weapon.wand = { pattern = 'ring', cooldown = 1 }
         weapon.ray = { beam = { damage_per_second = 5 } }",
    );
    let before = world.checksum();
    for (base, changes, cause) in [
        (
            "wand",
            "projectile.damage = 20",
            "`projectile` cannot be changed",
        ),
        (
            "wand",
            "projectile.damage = 0",
            "`projectile` cannot be changed",
        ),
        (
            "wand",
            "weapon.inherit_velocity = 1",
            "`weapon.inherit_velocity` has no effect",
        ),
        (
            "ray",
            "projectile.pierce = 1",
            "`projectile` cannot be changed",
        ),
        (
            "ray",
            "weapon.pellets = 2",
            "`weapon.pellets` has no effect",
        ),
        (
            "rifle",
            "projectile.reserve = 5",
            "`projectile.reserve` cannot be changed",
        ),
        (
            "rifle",
            "weapon.projectile = 'q'\nprojectile.damage = 20",
            "derive once for each",
        ),
    ] {
        let refusal = world.derive_weapon_from_toml("new", base.into(), changes);
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let doubled = world.derive_weapon("new", "wand".into(), |_, shot| shot.damage *= 2.0);
    assert!(doubled.is_err());
    assert_eq!(world.checksum(), before);

    for (base, changes, damage_per_second) in [
        ("rifle", "weapon.projectile = 'q'", 3.0),
        ("new", "projectile.damage = 20", 20.0),
        ("ray", "weapon.beam.damage_per_second = 7", 7.0),
    ] {
        let new = world.derive_weapon_from_toml("new", base.into(), changes);
        let stats = world.weapon_stats(new.unwrap()).unwrap();
        assert_eq!(stats.burst_damage_per_second, damage_per_second);
    }
    let quick = world.derive_weapon("quick", "wand".into(), |weapon, _| weapon.cooldown = 0.5);
    assert_eq!(
        world.weapon_stats(quick.unwrap()).unwrap().shots_per_second,
        2.0
    );
}
