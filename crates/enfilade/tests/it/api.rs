//! The pool, live projectiles, bodies, walls, draw data and bad values.

use enfilade::{
    Area, Arsenal, Body, Bounds, Change, Clock, Colour, Definitions, DrawData, Error, EventKind,
    Force, ForceField, ProjectileDef, Rotation, Sample, Settings, Shape, Shot, Vector, Wall,
    World2, World3, Zone,
};
use fastrand::Rng;

use crate::support::{assert_near, between, each, run, stage, within};

fn shot(name: &str, position: [f32; 2], velocity: [f32; 2]) -> Shot<2> {
    Shot::new(name.into(), position, velocity)
}

#[test]
fn a_reserve_cannot_be_starved() {
    let mut world =
        stage::<2>("[world]\ncapacity = 10\n[projectile.boss]\n[projectile.player]\nreserve = 3").1;
    let launched = |world: &mut World2, name: &str| {
        world
            .launch_batch(&[shot(name, [0.0; 2], [0.0; 2]); 20])
            .unwrap()
            .iter()
            .flatten()
            .count()
    };
    assert_eq!(
        [launched(&mut world, "boss"), launched(&mut world, "player")],
        [7, 3]
    );
    assert_eq!(
        world.launch(shot("boss", [0.0; 2], [0.0; 2])),
        Err(Error::PoolFull { capacity: 10 })
    );
    assert_eq!(
        each!(run(&mut world, 11.0), _, EventKind::Dropped { .. } => ()).len(),
        31
    );
    assert_eq!(
        [launched(&mut world, "player"), launched(&mut world, "boss")],
        [10, 0]
    );
}

#[test]
fn bad_values_name_their_field_and_change_nothing() {
    let mut world = stage::<2>("[projectile.a]").1;
    let (body, gone) = (
        world.add_body(Body::circle(1.0)).unwrap(),
        world.add_body(Body::circle(1.0)).unwrap(),
    );
    let (good, ended) = (
        shot("a", [0.0; 2], [1.0, 0.0]),
        world.launch(shot("a", [0.0; 2], [0.0; 2])).unwrap(),
    );
    world
        .remove_body(gone)
        .and(world.remove_projectile(ended))
        .unwrap();
    // These take the places of the two that are gone.
    let live = world
        .add_body(Body::circle(1.0))
        .and(world.launch(good))
        .unwrap();
    let before = world.checksum();
    let refusals = [
        (
            world.launch(shot("a", [f32::NAN, 0.0], [0.0; 2])).map(drop),
            "`position` must be a finite number, not NaN",
        ),
        (
            world
                .launch_batch(&[good, shot("a", [0.0; 2], [1e30, 0.0])])
                .map(drop),
            "`shots.1.velocity` must be at most 1000000000, not 1e30",
        ),
        (
            world.launch(shot("b", [0.0; 2], [0.0; 2])).map(drop),
            "there is no projectile `b`",
        ),
        (
            world.launch(good.owner(gone)).map(drop),
            "the body handle is stale",
        ),
        (
            world.add_body(Body::circle(-1.0)).map(drop),
            "`shape.circle` must be at least 0, not -1",
        ),
        (
            world
                .add_body(Body::new(Shape::Box([1.0; 3].into())))
                .map(drop),
            "`shape.box` needs 2 numbers, not 3",
        ),
        (
            world
                .add_wall(Wall::polyline([[0.0, 0.0], [f32::INFINITY, 0.0]]))
                .map(drop),
            "`shape.polyline.1` must be a finite number, not inf",
        ),
        (
            world.move_bodies(&[body, gone], &[Vector::X; 2]),
            "the body handle is stale",
        ),
        (
            world.set_healths(&[body, body], &[5.0, -1.0]),
            "`health` must be at least 0, not -1",
        ),
        (
            world.change_projectile(live, Change::new().speed(9.0).heading([0.0; 2])),
            "`heading` must not be zero, as it is a direction",
        ),
        (
            world.change_projectile(live, Change::new().impulse([1.0; 2])),
            "`impulse` needs a `physical` projectile",
        ),
        (
            world.remove_projectile(ended),
            "the projectile handle is stale",
        ),
        (
            world.set_clock_scale(Clock(16), 1.0),
            "`clock` must be at most 15, not 16",
        ),
        (
            world.advance(f64::NAN).map(drop),
            "`seconds` must be a finite number, not NaN",
        ),
    ];
    refusals
        .into_iter()
        .for_each(|(result, message)| assert_eq!(result.unwrap_err().to_string(), message));
    assert_eq!(world.checksum(), before);

    let flat = Definitions::default().projectile(
        "a",
        ProjectileDef {
            offset: Some([1.0, 0.0].into()),
            ..ProjectileDef::default()
        },
    );
    let refusal = World3::new(&Arsenal::new(flat).unwrap(), Settings::default()).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "`projectile.a.offset` needs 3 numbers, not 2"
    );
}

#[test]
fn a_live_projectile_can_be_changed() {
    let mut world = stage::<2>(
        "[projectile.a]\nhoming = { turn_rate = 400 }\n[projectile.b]\nphysical = { mass = 2 }",
    )
    .1;
    let [a, b] = ["a", "b"].map(|name| {
        world
            .launch(shot(name, [0.0; 2], [5.0, 0.0]).user(7))
            .unwrap()
    });
    world
        .change_projectile(a, Change::new().speed(0.0))
        .and(world.change_projectile(b, Change::new().impulse([0.0, 6.0])))
        .unwrap();
    run(&mut world, 1.0);
    world
        .change_projectile(a, Change::new().acceleration(4.0))
        .unwrap();
    run(&mut world, 1.0);
    assert_near(world.projectile(a).unwrap().position, [2.0, 0.0], 1e-4);
    assert_near(world.projectile(b).unwrap().position, [10.0, 6.0], 1e-4);

    let [friend, foe] = [[2.0, 3.0], [2.0, 20.0]]
        .map(|place| world.add_body(Body::circle(1.0).at(place).user(9)).unwrap());
    world.set_team(friend, Some("blue".into())).unwrap();
    let change = Change::new()
        .heading([0.0, 2.0])
        .target(foe)
        .team(Some("blue".into()))
        .colour(Colour([1, 2, 3, 4]));
    world.change_projectile(a, change).unwrap();
    assert_eq!(
        world.projectile(a).map(|it| (it.colour, it.target, it.age)),
        Ok((Colour([1, 2, 3, 4]), Some(foe), 2.0))
    );
    let hits = each!(run(&mut world, 3.0), _, EventKind::Hit { projectile, contact, .. } => (projectile.user, contact.target_user, contact.target));
    assert_eq!(hits, [(7, 9, enfilade::Target::Body(foe))]);
}

#[test]
fn speed_limits_and_quadratic_drag_do_not_depend_on_the_tick_rate() {
    for rate in [20, 60, 144] {
        let definitions = "capped = { acceleration = 10, max_speed = 12.3 }\nbraked = { acceleration = -7, min_speed = 0 }\ndragged = { quadratic_drag = 0.1 }";
        let mut world = stage::<2>(&format!(
            "[world]\ntick_rate = {rate}\n[projectile]\n{definitions}"
        ))
        .1;
        let shots = ["capped", "braked", "dragged"]
            .map(|name| world.launch(shot(name, [0.0; 2], [5.0, 0.0])).unwrap());
        run(&mut world, 2.0);
        for (shot, reach) in
            shots
                .into_iter()
                .zip([24.6 - 7.3 * 0.73 / 2.0, 25.0 / 14.0, 10.0 * 2f32.ln()])
        {
            assert_near(world.projectile(shot).unwrap().position, [reach, 0.0], 3e-4);
        }
    }
}

#[test]
fn mixed_flight_is_second_order() {
    let end = |rate: u32| {
        let mixed = "turn_rate = 50\nturn_axis = [1, 2, 0]\nacceleration = 9\ndrag = 0.3\nquadratic_drag = 0.02\nphysical = {}";
        let mut world = stage::<3>(&format!(
            "[world]\ntick_rate = {rate}\ngravity = [0, -9, 0]\nwind = [4, 0, 1]\n[projectile.a]\n{mixed}"
        ))
        .1;
        let shot = world
            .launch(Shot::new("a".into(), [0.0; 3], [20.0, 5.0, 3.0]))
            .unwrap();
        run(&mut world, 2.0);
        world.projectile(shot).unwrap().position
    };
    let [coarse, fine] = [10, 20].map(|rate| (end(rate) - end(400)).length());
    assert!(
        (3.5..4.6).contains(&(coarse / fine)) && fine < 0.02,
        "{coarse} {fine}"
    );
}

#[test]
fn homing_hits_from_anywhere() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let mut world = stage::<3>(
            "[world]\ntick_rate = 30\n[projectile.a]\nhoming = { turn_rate = 120 }\nlifetime = 12",
        )
        .1;
        let target = world
            .add_body(
                Body::sphere(0.5)
                    .at(within(random, 15.0))
                    .velocity(within(random, 2.0)),
            )
            .unwrap();
        world
            .launch(
                Shot::new(
                    "a".into(),
                    [0.0; 3],
                    [between(random, 10.0, 25.0), 0.0, 0.0],
                )
                .target(target),
            )
            .unwrap();
        assert_eq!(
            each!(run(&mut world, 12.0), _, EventKind::Hit { .. } => ()).len(),
            1
        );
    }
}

#[test]
fn walls_come_and_go_in_flight() {
    let mut world = stage::<2>("[projectile.a]\n[projectile.glue]\nsticky = true").1;
    let walls: Vec<_> = (0..300)
        .map(|index| {
            world
                .add_wall(
                    Wall::cuboid([0.1, 1.0])
                        .at([50.0 + index as f32, 0.0])
                        .user(index),
                )
                .unwrap()
        })
        .collect();
    world.launch(shot("a", [0.0; 2], [10.0, 0.0])).unwrap();
    run(&mut world, 0.5);
    world
        .add_wall(Wall::polyline([[6.0, -1.0], [6.0, 1.0]]).user(1000))
        .unwrap();
    world.launch(shot("a", [7.0, 0.0], [100.0, 0.0])).unwrap();
    walls[..3]
        .iter()
        .for_each(|&wall| world.remove_wall(wall).unwrap());
    assert_eq!(
        each!(run(&mut world, 1.0), _, EventKind::Hit { contact, .. } => contact.target_user),
        [1000, 3]
    );

    let glue = world
        .launch(shot("glue", [52.0, 0.0], [10.0, 0.0]))
        .unwrap();
    run(&mut world, 1.0);
    assert!(world.projectile(glue).unwrap().at_rest);
    world.remove_wall(walls[3]).unwrap();
    assert!(!world.projectile(glue).unwrap().at_rest && world.remove_wall(walls[3]).is_err());
}

#[test]
fn a_move_or_pose_is_swept_but_a_teleport_is_not() {
    type Action = fn(&mut World2, enfilade::BodyHandle) -> Result<(), Error>;
    let actions: [(Action, usize); 5] = [
        (|world, body| world.move_body(body, [0.0, 20.0]), 1),
        (
            |world, body| world.pose_zones(&[body], &[(Vector([0.0, 20.0]), Rotation::IDENTITY)]),
            1,
        ),
        (
            |world, body| world.teleport_body(body, [0.0, 20.0], Rotation::IDENTITY),
            0,
        ),
        (
            |world, body| {
                world
                    .set_enabled(body, false)
                    .and(world.move_body(body, [0.0, 20.0]))
            },
            0,
        ),
        (
            |world, body| {
                world
                    .set_health(body, 0.0)
                    .and(world.move_body(body, [0.0, 20.0]))
            },
            0,
        ),
    ];
    for (action, hits) in actions {
        let mut world = stage::<2>("[projectile.a]\n[projectile.masked]\nmask = 2").1;
        let body = world
            .add_body(Body::default().zone(Zone::new("hand", Shape::Circle(1.0), [0.0; 2])))
            .unwrap();
        world
            .launch_batch(&["a", "masked"].map(|name| shot(name, [0.0, 10.0], [0.0; 2])))
            .and(Ok(()))
            .and(action(&mut world, body))
            .unwrap();
        assert_eq!(
            each!(run(&mut world, 0.1), _, EventKind::Hit { .. } => ()).len(),
            hits
        );
    }
}

#[test]
fn a_body_wins_a_tie_with_a_wall() {
    let mut world = stage::<2>("[projectile.a]").1;
    world
        .add_wall(Wall::cuboid([0.2, 9.0]).at([3.1, 0.0]))
        .unwrap();
    world
        .add_body(Body::circle(0.7).at([3.7, 0.0]).user(1))
        .and(world.launch(shot("a", [0.0; 2], [77.0, 0.0])))
        .unwrap();
    assert_eq!(
        each!(run(&mut world, 1.0), _, EventKind::Hit { contact, .. } => contact.target_user),
        [1]
    );
}

#[test]
fn a_mesh_has_a_thickness_and_tags_by_triangle() {
    let sheet = |x: f32| format!("[{x}, -9, -9], [{x}, 9, -9], [{x}, 0, 9]");
    let mesh = format!(
        "vertices = [{}, {}, {}], triangles = [[0, 1, 2], [5, 4, 3], [6, 7, 8]], surfaces = ['wood', 'wood', 'glass']",
        sheet(5.0),
        sheet(7.0),
        sheet(9.0)
    );
    let text = format!(
        "[projectile.a]\nsurfaces = {{ wood = {{ pass = 3 }}, glass = {{ pass = 50 }} }}\n[[wall]]\nshape = {{ mesh = {{ {mesh} }} }}"
    );
    let mut world = stage::<3>(&text).1;
    let shot = world
        .launch(Shot::new("a".into(), [0.0; 3], [10.0, 0.0, 0.0]))
        .unwrap();
    let exits = each!(run(&mut world, 2.0), _, EventKind::Exited { contact, .. } => (contact.point[0].round(), contact.surface.unwrap()));
    assert_eq!(exits, [(7.0, "wood".into()), (9.0, "glass".into())]);
    assert_near(
        world.projectile(shot).unwrap().position,
        [11.0, 0.0, 0.0],
        1e-3,
    );
}

#[test]
fn a_force_of_the_users_acts_only_on_physical_projectiles() {
    struct Spring;
    impl ForceField<2> for Spring {
        fn force(&self, sample: &Sample<2>, state: &[u8]) -> Vector<2> {
            sample.position * -f32::from(state[0])
        }
    }
    let mut world = stage::<2>("[projectile.a]\n[projectile.b]\nphysical = { mass = 2 }").1;
    let spring = Force::Custom {
        name: "spring".into(),
        state: vec![8],
    };
    assert!(world.add_force(spring.clone()).is_err());
    world.register_force("spring", Spring);
    let force = world.add_force(spring).unwrap();
    let [a, b] = ["a", "b"].map(|name| world.launch(shot(name, [1.0, 0.0], [0.0; 2])).unwrap());
    run(&mut world, 1.0);
    world.remove_force(force).unwrap();
    run(&mut world, 1.0);
    assert_near(world.projectile(a).unwrap().position, [1.0, 0.0], 0.0);
    assert_near(
        world.projectile(b).unwrap().position,
        [2f32.cos() - 2.0 * 2f32.sin(), 0.0],
        2e-3,
    );
}

#[test]
fn critical_hits_come_at_their_chance() {
    let mut world = stage::<2>(
        "[projectile.a]\ncritical = { chance = 0.25, multiplier = 2 }\n[[body]]\nshape = { circle = 1 }",
    )
    .1;
    world
        .launch_batch(&[shot("a", [0.0; 2], [0.0; 2]); 4000])
        .unwrap();
    assert!((900..1100).contains(
        &each!(run(&mut world, 0.1), _, EventKind::Hit { critical: true, .. } => ()).len()
    ));
}

#[test]
fn an_area_holds_the_hitboxes_that_overlap_it() {
    let mut world = stage::<2>(
        "[projectile.point]\n[projectile.plank]\nshape = { box = [4, 1] }\nscale = [2, 1]",
    )
    .1;
    let places = [
        ("plank", [8.5, 0.0]),
        ("point", [5.1, 0.0]),
        ("point", [4.5, 4.5]),
        ("plank", [0.0, 5.6]),
        ("point", [0.0, 0.0]),
    ];
    let handles = places.map(|(name, place)| world.launch(shot(name, place, [1.0, 0.0])).unwrap());
    let mut found = Vec::new();
    world
        .projectiles_in(Area::ball([0.0; 2], 5.0), &mut found)
        .unwrap();
    assert_eq!(found, [handles[0], handles[4]]);
    world
        .projectiles_in(Bounds::new([-5.0; 2], [5.0; 2]), &mut found)
        .unwrap();
    assert_eq!(found, [handles[0], handles[2], handles[4]]);
}

#[test]
fn draw_data_is_grouped_ordered_and_interpolated() {
    let text = "
        [world]
        tick_rate = 10
        [projectile]
        top = { look = { sprite = 'orb', layer = 2, faces = false, colour = '#ff000080' }, shape = { circle = 2 }, scale = [1, 3] }
        rice = { look = { sprite = 'rice', ordered = true } }
        long_rice = { extends = 'rice', look = { size = [5, 1] } }
    ";
    let mut world = stage::<2>(text).1;
    let names = ["top", "rice", "rice", "long_rice", "rice", "long_rice"];
    let handles: Vec<_> = names
        .iter()
        .zip(0..)
        .map(|(name, user)| {
            world
                .launch(shot(name, [0.0; 2], [0.0, 10.0]).user(user))
                .unwrap()
        })
        .collect();
    world
        .remove_projectile(handles[1])
        .and(world.change_projectile(handles[4], Change::new().colour(Colour([9; 4]))))
        .unwrap();
    assert_eq!(world.advance(0.225), Ok(2));

    let mut data = DrawData::with_details();
    world.write_instances(&mut data);
    let batches: Vec<_> = data
        .batches
        .iter()
        .map(|batch| (batch.look.sprite.as_deref().unwrap(), batch.range.clone()))
        .collect();
    assert_eq!(batches, [("rice", 0..4), ("orb", 4..5)]);
    assert_eq!(
        data.details
            .iter()
            .map(|detail| detail.user)
            .collect::<Vec<_>>(),
        [2, 3, 4, 5, 0]
    );
    assert_eq!(
        (data.details[0].handle, data.details[0].age),
        (handles[2], 0.125)
    );
    data.instances
        .iter()
        .for_each(|instance| assert_near(instance.position(), [0.0, 1.25], 1e-5));
    let looks = [1, 2, 4]
        .map(|index| data.instances[index])
        .map(|it| (it.direction().0, it.size().0, it.colour().0));
    assert_eq!(
        looks,
        [
            ([0.0, 1.0], [5.0, 1.0], [255; 4]),
            ([0.0, 1.0], [1.0, 1.0], [9; 4]),
            ([1.0, 0.0], [4.0, 12.0], [255, 0, 0, 128])
        ]
    );
}

#[test]
fn the_tint_keeps_black_and_white() {
    let tinted = [0.0, 0.25, 0.5, 0.75, 1.0]
        .map(|grey| Colour([255, 0, 0, 255]).tint([grey, grey, grey, 1.0]));
    assert_eq!(
        tinted,
        [
            [0.0, 0.0, 0.0, 1.0],
            [0.5, 0.0, 0.0, 1.0],
            [1.0, 0.0, 0.0, 1.0],
            [1.0, 0.5, 0.5, 1.0],
            [1.0; 4]
        ]
    );
}

#[test]
fn a_shot_from_outside_the_bounds_expires_at_once_with_or_without_walls() {
    let text = "world.bounds = { min = [0, 0], max = [100, 100] }\n[projectile.a]\n";
    for walls in [
        "",
        "[[wall]]\nposition = [90, 90]\nshape = { box = [1, 1] }",
    ] {
        let mut world = stage::<2>(&format!("{text}{walls}")).1;
        world.launch(shot("a", [-1.0, 5.0], [120.0, 0.0])).unwrap();
        assert_eq!(
            each!(run(&mut world, 0.1), time, EventKind::Expired { .. } => time),
            [0.0]
        );
    }
}

#[test]
fn a_threat_that_was_just_attached_is_the_same_without_caches() {
    let velocities = [false, true].map(|is_plain| {
        let mut world = stage::<2>("[projectile.a]\nturn_rate = 70").1;
        if is_plain {
            world.disable_caches();
        }
        let [anchor, victim] =
            [0.0, 5.0].map(|y| world.add_body(Body::circle(1.0).at([0.0, y])).unwrap());
        let shots = (0..50).map(|speed| {
            world
                .launch(shot("a", [700.3, 9.1], [speed as f32, 3.7]))
                .unwrap()
        });
        let shots: Vec<_> = shots.collect();
        run(&mut world, 0.3);
        shots.iter().for_each(|&it| {
            world
                .change_projectile(it, Change::new().anchor(anchor))
                .unwrap()
        });
        let mut threats = Vec::new();
        world.threats(victim, 1e4, &mut threats).unwrap();
        threats.sort_by_key(|threat| threat.projectile);
        threats
            .iter()
            .map(|threat| threat.velocity)
            .collect::<Vec<_>>()
    });
    assert_eq!((velocities[0].len(), &velocities[0]), (50, &velocities[1]));
}
