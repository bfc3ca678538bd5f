//! The vehicle kit, against worked values, and the driving game's own rules played to their end.

use enfilade::{Arsenal, Error, EventKind, Pointer, Target, Vec3};
use enfilade_kits::vehicle::{
    Autopilot, Battle, Collider, Command, Drive, Notice, Outcome, Overlap, Parts, Report, Rules,
    Vehicle, VehicleDef, VehicleState,
};

const GAME: &str = include_str!("../../../games/assets/driving/rules.toml");

const CAR: VehicleDef = VehicleDef {
    size: enfilade::Vector([4.0, 1.5, 2.0]),
    mass: 1000.0,
    acceleration: 12.0,
    reverse_acceleration: 6.0,
    top_speed: 20.0,
    reverse_top_speed: 8.0,
    friction: 2.0,
    steering_friction: 4.0,
    grip: 30.0,
    steer_rate: 60.0,
    max_steer: 30.0,
    radius_factor: 5.0,
    health: 100.0,
    impact_resistance: 8.0,
    impact_damage: 3.0,
};

#[track_caller]
fn assert_near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

fn car() -> Vehicle {
    Vehicle::new(CAR, Vec3::ZERO, 0.0).unwrap()
}

/// Holds the controls for a time at 60 ticks a second, with a wall across x = `wall`.
fn drive_at(
    car: &mut Vehicle,
    [throttle, steering]: [f32; 2],
    seconds: f32,
    wall: f32,
) -> Vec<Report> {
    let mut wall = |centre: Vec3, radius: f32| {
        Some(Overlap {
            normal: -Vec3::X,
            depth: centre[0] + radius - wall,
        })
    };
    let mut tick = |_| {
        let parts = Parts {
            controller: Some(&mut Drive { throttle, steering }),
            collider: Some(&mut wall),
            renderer: None,
        };
        car.tick(1.0 / 60.0, parts).unwrap()
    };
    (0..(seconds * 60.0).round() as u32)
        .map(&mut tick)
        .collect()
}

fn drive(car: &mut Vehicle, controls: [f32; 2], seconds: f32) -> VehicleState {
    drive_at(car, controls, seconds, 1e6);
    *car.state()
}

#[test]
fn it_accelerates_to_a_top_speed_each_way() {
    let mut ahead = car();
    let state = drive(&mut ahead, [1.0, 0.0], 1.0);
    assert_near(state.speed, 10.0);
    assert_near(state.position[0], 5.0);
    assert_eq!(drive(&mut ahead, [1.0, 0.0], 3.0).speed, 20.0);
    // Reverse brakes at 6, with 2 of friction.
    assert_near(drive(&mut ahead, [-1.0, 0.0], 1.0).speed, 12.0);

    let mut back = car();
    assert_near(drive(&mut back, [-1.0, 0.0], 1.0).speed, -4.0);
    assert_eq!(drive(&mut back, [-5.0, f32::NAN], 3.0).speed, -8.0);
    assert_near(drive(&mut car(), [0.5, 0.0], 1.0).speed, 4.0);
}

#[test]
fn friction_grows_with_steering_and_stops_at_rest() {
    for (steering, friction) in [(0.0, 2.0), (0.5, 4.0), (-1.0, 6.0)] {
        let mut car = car();
        drive(&mut car, [1.0, steering], 6.0);
        assert_near(drive(&mut car, [0.0, steering], 1.0).speed, 20.0 - friction);
        assert_eq!(drive(&mut car, [0.0, steering], 10.0).speed, 0.0);
    }
}

#[test]
fn the_wheel_turns_at_its_rate_up_to_its_largest_angle() {
    let mut car = car();
    assert_near(drive(&mut car, [0.0, 1.0], 0.25).steer_angle, 15.0);
    assert_eq!(drive(&mut car, [0.0, 1.0], 1.0).steer_angle, 30.0);
    assert_near(drive(&mut car, [0.0, -1.0], 0.75).steer_angle, -15.0);
    let state = drive(&mut car, [0.0, 0.0], 0.5);
    assert_eq!((state.steer_angle, state.heading), (0.0, 0.0));
}

#[test]
fn the_turn_radius_is_the_factor_over_the_wheel_angle() {
    for (throttle, steering) in [(1.0, 1.0), (1.0, -0.5), (-1.0, 0.5)] {
        let mut car = car();
        let radius = 5.0 / (30f32 * steering).to_radians();
        drive(&mut car, [0.0, steering], 1.0);
        // Left is toward -z.
        let centre = Vec3::from([0.0, 0.0, -radius]);
        for _ in 0..20 {
            assert_near(
                (drive(&mut car, [throttle, steering], 0.25).position - centre).length(),
                radius.abs(),
            );
        }
        assert!(car.state().position.length() > 1.0);
    }
}

#[test]
fn any_loop_can_tick_it() {
    let end = |rate: u32| {
        let mut car = car();
        for _ in 0..rate * 3 {
            let parts = Parts {
                controller: Some(&mut Drive {
                    throttle: 1.0,
                    steering: 0.4,
                }),
                ..Parts::default()
            };
            car.tick(1.0 / rate as f32, parts).unwrap();
        }
        car.state().position
    };
    for rate in [1, 7, 30, 240] {
        assert!((end(rate) - end(60)).length() < 0.05, "{rate}");
    }
    let mut car = car();
    for seconds in [f32::NAN, -1.0, 2.0] {
        assert!(
            matches!(car.tick(seconds, Parts::default()), Err(Error::Invalid { field, .. }) if field == "seconds")
        );
    }
}

#[test]
fn each_part_is_optional() {
    let mut car = car();
    drive(&mut car, [1.0, 0.0], 1.0);
    assert_eq!(car.tick(1.0, Parts::default()), Ok(Report::default()));
    assert_near(car.state().speed, 8.0);
    assert_near(car.state().position[0], 14.0);

    let mut shown = Vec::new();
    let mut controller = |state: &VehicleState| Drive {
        throttle: 0.0,
        steering: state.speed,
    };
    let mut renderer = |state: &VehicleState| shown.push(*state);
    car.tick(
        0.25,
        Parts {
            controller: Some(&mut controller),
            renderer: Some(&mut renderer),
            collider: None,
        },
    )
    .unwrap();
    assert_eq!(shown, [*car.state()]);
    assert_near(shown[0].steer_angle, 15.0);
}

#[test]
fn a_crash_hurts_by_its_speed_past_the_resistance() {
    // The nose starts at x = 2, and gains 10 a second: 7 after 2.45, and the top speed after 20.
    for (wall, health) in [(4.45, 100.0), (40.0, 100.0 - 3.0 * (20.0 - 8.0))] {
        let mut car = car();
        let reports = drive_at(&mut car, [1.0, 0.0], 5.0, wall);
        assert_near(
            reports
                .iter()
                .find_map(|report| report.crash)
                .unwrap()
                .point[0],
            wall,
        );
        assert_near(car.state().health, health);
        assert_near(car.state().position[0], wall - 2.0);
    }
}

#[test]
fn a_long_tick_does_not_pass_through_a_thin_wall() {
    let mut car = car();
    drive(&mut car, [1.0, 0.0], 2.0);
    let mut sheet = |centre: Vec3, radius: f32| {
        let gap = centre[0] - 30.0;
        Some(Overlap {
            normal: Vec3::X * gap.signum(),
            depth: radius - gap.abs(),
        })
    };
    car.tick(
        1.0,
        Parts {
            collider: Some(&mut sheet),
            ..Parts::default()
        },
    )
    .unwrap();
    assert_near(car.state().position[0], 28.0);
}

#[test]
fn it_slides_along_a_wall() {
    let mut car = Vehicle::new(
        VehicleDef {
            friction: 0.0,
            ..CAR
        },
        Vec3::ZERO,
        60.0,
    )
    .unwrap();
    drive(&mut car, [1.0, 0.0], 2.0);
    let wall = car.state().position[0] + 3.0;
    let crash = loop {
        if let Some(crash) = drive_at(&mut car, [0.0, 0.0], 1.0 / 60.0, wall)[0].crash {
            break crash;
        }
    };
    // It loses 20 cos 60° and keeps 20 sin 60°.
    assert_near(crash.speed, 10.0);
    assert_near(car.state().velocity()[0], 0.0);
    assert_near(car.state().velocity()[2], -17.32);
    drive_at(&mut car, [1.0, 0.0], 2.0, wall);
    let state = car.state();
    assert_near(state.health, 94.0);
    assert!(
        (state.heading - 90.0).abs() < 3.0
            && state.speed > 19.0
            && state.position[0] <= wall - 0.99,
        "{state:?}"
    );
}

#[test]
fn ramming_hurts_both_sides() {
    let mut rammer = car();
    drive(&mut rammer, [1.0, 0.0], 3.0);
    let lorry = VehicleDef {
        mass: 3000.0,
        impact_resistance: 15.0,
        ..CAR
    };
    let mut far = Vehicle::new(lorry, rammer.state().position + Vec3::X * 4.1, 0.0).unwrap();
    assert_eq!(rammer.ram(&mut far), None);

    let mut lorry = Vehicle::new(lorry, rammer.state().position + Vec3::X * 3.8, 0.0).unwrap();
    assert_near(rammer.ram(&mut lorry).unwrap().speed, 20.0);
    let rammer = rammer.state();
    let lorry = lorry.state();
    assert_eq!(
        (rammer.health, lorry.health),
        (100.0 - 3.0 * 12.0, 100.0 - 3.0 * 5.0)
    );
    assert_near(rammer.speed, 5.0);
    assert_near(lorry.speed, 5.0);
    assert_near(lorry.position[0] - rammer.position[0], 4.0);
}

#[test]
fn the_destroyed_notice_is_given_once() {
    let notices = |reports: Vec<Report>| reports.iter().filter(|report| report.destroyed).count();
    let mut crashed = Vehicle::new(
        VehicleDef {
            health: 30.0,
            ..CAR
        },
        Vec3::ZERO,
        0.0,
    )
    .unwrap();
    assert_eq!(notices(drive_at(&mut crashed, [1.0, 0.0], 6.0, 40.0)), 1);

    let mut shot = car();
    shot.set_health(0.0).unwrap();
    assert_eq!(notices(drive_at(&mut shot, [1.0, 0.0], 1.0, 40.0)), 1);
    shot.set_health(0.0).unwrap();
    shot.set_health(50.0).unwrap();
    assert_eq!(notices(drive_at(&mut shot, [1.0, 0.0], 1.0, 40.0)), 0);
    let state = shot.state();
    assert_eq!(
        (state.destroyed, state.health, state.position),
        (true, 0.0, Vec3::ZERO)
    );
}

fn battle(change: impl FnOnce(&mut Rules)) -> Battle {
    let (arsenal, mut rules) =
        Arsenal::from_toml_with::<Rules>(GAME).unwrap_or_else(|error| panic!("{error}"));
    change(&mut rules);
    Battle::new(&arsenal, &rules).unwrap()
}

/// One tower in an open square, 31.1 from the player, and no chasers.
fn duel() -> Battle {
    battle(|rules| {
        (rules.city.blocks, rules.city.squares, rules.towers.count) = (1, 0, 1);
        rules.chasers.clear();
        rules.towers.guns.clear();
    })
}

/// Points straight down at the ground, this far from the player and this many degrees off the line
/// to the tower.
fn pointing(battle: &Battle, degrees: f32, distance: f32) -> Option<Pointer<3>> {
    let here = battle.player().vehicle.state().position;
    let way = enfilade::Rotation::yaw_pitch_roll(degrees, 0.0, 0.0).apply(-here / here.length());
    Some(Pointer {
        origin: here + way * distance + Vec3::Y * 50.0,
        direction: -Vec3::Y,
    })
}

/// Lets the turrets turn, and fires for one tick. Gives the first hit.
fn shoot(battle: &mut Battle, command: Command) -> enfilade::Contact<3> {
    for tick in 0..300 {
        let is_firing = tick == 60;
        battle
            .step(&Command {
                gun: command.gun && is_firing,
                mortar: command.mortar && is_firing,
                ..command
            })
            .unwrap();
        for event in battle.world().events() {
            if let EventKind::Hit { contact, .. } = event.kind {
                return contact;
            }
        }
    }
    panic!("nothing was hit");
}

#[test]
fn aim_assist_works_within_its_cone() {
    for (degrees, hits) in [(10.0, true), (25.0, false)] {
        let mut battle = duel();
        let command = Command {
            pointer: pointing(&battle, degrees, 31.0),
            gun: true,
            ..Command::default()
        };
        let tower = Target::Body(battle.towers()[0].body);
        assert_eq!(
            shoot(&mut battle, command).target == tower,
            hits,
            "{degrees}"
        );
    }
}

#[test]
fn the_mortar_lands_under_the_pointer_however_the_car_turns() {
    let mut battle = duel();
    let pointer = pointing(&battle, 40.0, 40.0);
    let drive = Drive {
        throttle: 0.8,
        steering: -1.0,
    };
    let heading = battle.player().vehicle.state().heading;
    let point = shoot(
        &mut battle,
        Command {
            pointer,
            drive,
            mortar: true,
            gun: false,
        },
    )
    .point;
    assert!(
        (point + Vec3::Y * 50.0 - pointer.unwrap().origin).length() < 0.5,
        "{point:?}"
    );
    assert!((battle.player().vehicle.state().heading - heading).abs() > 10.0);
}

#[test]
fn a_tower_shoots_the_car_and_its_fall_repairs_it() {
    let mut battle = battle(|rules| {
        (
            rules.city.blocks,
            rules.city.squares,
            rules.towers.count,
            rules.player.repair,
        ) = (1, 0, 1, 15.0);
        rules.chasers.clear();
    });
    let health = |battle: &Battle| battle.player().vehicle.state().health;
    while health(&battle) > 450.0 {
        battle.step(&Command::default()).unwrap();
        assert!(battle.world().time() < 20.0);
    }
    assert_eq!(health(&battle), 500.0 - 3.0 * 20.0);

    let command = Command {
        pointer: pointing(&battle, 0.0, 31.0),
        gun: true,
        ..Command::default()
    };
    let mut before = 0.0;
    while battle.outcome().is_none() {
        before = health(&battle);
        battle.step(&command).unwrap();
    }
    assert_eq!(
        (battle.outcome(), health(&battle)),
        (Some(Outcome::Won), before + 15.0)
    );
}

#[test]
fn the_computer_wins_with_the_same_checksum_twice() {
    let play = |seed: u64| {
        let mut battle = battle(|rules| rules.world.seed = seed);
        let mut pilot = Autopilot::default();
        let mut destroyed = 0;
        while battle.outcome().is_none() {
            battle.step(&pilot.command(&battle)).unwrap();
            destroyed += battle
                .notices()
                .iter()
                .filter(|notice| matches!(notice, Notice::Destroyed { .. }))
                .count();
            assert!(battle.world().time() < 600.0, "seed {seed} never ends");
        }
        (battle.outcome(), destroyed, battle.checksum())
    };
    let first = play(3);
    assert_eq!((first.0, first.1), (Some(Outcome::Won), 5 + 12));
    assert_eq!(first, play(3));
    for seed in 4..8 {
        assert_ne!(play(seed).2, first.2);
    }
}

#[test]
fn chasers_find_and_destroy_a_parked_player_and_keep_to_the_streets() {
    for seed in 0..4 {
        let mut battle = battle(|rules| rules.world.seed = seed);
        while battle.outcome().is_none() {
            battle.step(&Command::default()).unwrap();
            for car in battle.cars() {
                assert_eq!(
                    battle.city().overlap(car.vehicle.state().position, 0.7),
                    None
                );
            }
            assert!(battle.world().time() < 120.0, "seed {seed} never ends");
        }
        // The wreck neither drives nor fires.
        let command = Command {
            drive: Drive {
                throttle: 1.0,
                steering: 1.0,
            },
            pointer: None,
            gun: true,
            mortar: true,
        };
        for _ in 0..60 {
            battle.step(&command).unwrap();
        }
        let player = battle.player();
        assert!(
            player
                .guns
                .iter()
                .all(|&gun| battle.world().gun(gun).unwrap().shots == 0)
        );
        assert_eq!(
            (battle.outcome(), player.vehicle.state().steer_angle),
            (Some(Outcome::Lost), 0.0)
        );
    }
}

#[test]
fn faults_are_named_and_placed() {
    let text = GAME
        .replace("max_steer = 34", "max_steer = 340")
        .replace("vehicle = \"gunner\"", "vehicle = \"guner\"");
    let Err(Error::Load(faults)) = Arsenal::from_toml_with::<Rules>(&text) else {
        panic!("it loaded")
    };
    let faults: Vec<_> = faults
        .iter()
        .map(|fault| (text.lines().nth(fault.line - 1).unwrap(), &*fault.message))
        .collect();
    let wanted = [
        (
            "max_steer = 340",
            "`vehicle.ranger.max_steer` must be at most 90, not 340",
        ),
        (
            "vehicle = \"guner\"",
            "`chaser.1.vehicle` names no vehicle: `guner`; did you mean `gunner`?",
        ),
    ];
    assert_eq!(faults, wanted);
}

#[test]
fn a_tower_has_only_so_many_guns() {
    let (arsenal, mut rules) = Arsenal::from_toml_with::<Rules>(GAME).unwrap();
    rules.towers.guns = vec![rules.player.gun.clone(); 65];
    assert_eq!(
        Battle::new(&arsenal, &rules).unwrap_err().to_string(),
        "`towers.guns` must number at most 64"
    );
}

#[test]
fn a_collider_that_talks_nonsense_is_ignored() {
    for (normal, depth) in [
        (1.0, f32::MAX),
        (1.0, f32::NAN),
        (1.0, -1.0),
        (f32::INFINITY, 1.0),
        (f32::NAN, 1.0),
    ] {
        let (mut car, mut wall) = (car(), |_, _| {
            Some(Overlap {
                normal: Vec3::X * normal,
                depth,
            })
        });
        car.tick(
            1.0,
            Parts {
                collider: Some(&mut wall),
                ..Parts::default()
            },
        )
        .unwrap();
        assert_eq!(
            (car.state().position, car.state().speed),
            (Vec3::ZERO, 0.0),
            "{normal} {depth}"
        );
    }
}

#[test]
fn cars_that_meet_head_on_crash_at_any_tick_rate() {
    for ticks_per_second in [1, 2, 3, 5, 10, 60] {
        let mut east = car();
        let mut west = Vehicle::new(CAR, [130.0, 0.0, 0.0], 180.0).unwrap();
        let mut beside = Vehicle::new(CAR, [130.0, 0.0, 2.1], 180.0).unwrap();
        let mut crashes = Vec::new();
        for _ in 0..5 * ticks_per_second {
            for car in [&mut east, &mut west, &mut beside] {
                let mut pedals = Drive {
                    throttle: 1.0,
                    steering: 0.0,
                };
                let parts = Parts {
                    controller: Some(&mut pedals),
                    ..Parts::default()
                };
                car.tick(1.0 / ticks_per_second as f32, parts).unwrap();
            }
            let (mut first, mut passing) = (east, beside);
            assert_eq!(first.ram(&mut passing), None);
            crashes.extend(east.ram(&mut west));
            if !crashes.is_empty() {
                break;
            }
        }
        assert_eq!(crashes.len(), 1, "at {ticks_per_second} Hz");
        assert_near(crashes[0].speed, 40.0);
        assert!((crashes[0].point[0] - 65.0).abs() < 0.5);
        assert_near(west.state().position[0] - east.state().position[0], 4.0);
        assert_near(east.state().health, 4.0);
    }
}
