//! The pattern language, BulletML, and what the genre needs.

use enfilade::{
    Area, Arsenal, Body, BulletMl, Definitions, Emitter, EventKind, Fault, Firing, PatternDef,
    ProjectileDef, Rotation, Settings, Shot, Vector, Wave, World, World2,
};

use crate::support::{assert_near, each, launch_times, run, stage};

/// An emitter at the origin that runs `steps`, with a target at (0, 10).
fn emitting<const N: usize>(tick_rate: u32, steps: &str) -> World<N> {
    let target = Vector::<N>::Y * 10.0;
    let definitions = "[projectile]\na = {}\nb = { lifetime = 1 }\n[pattern.sub]\nparameters = { n = 2, v = 3 }\nsteps = [{ fire = 'a', stack = 'n', speed_step = 1, speed = 'v' }]";
    let placements = format!(
        "[[body]]\nname = 't'\nposition = {:?}\n[[emitter]]\npattern = 'p'\ntarget = 't'",
        target.0
    );
    stage(&format!("[world]\ntick_rate = {tick_rate}\ncapacity = 5000\n{definitions}\n[pattern.p]\nvariables = {{ phase = 0 }}\nsteps = [{steps}]\n{placements}")).1
}

/// Checks where the bullets are after two seconds, at three tick rates.
#[track_caller]
fn ends_at<const N: usize>(steps: &str, places: &[[f32; N]], within: f32) {
    for rate in [20, 60, 144] {
        let mut world = emitting::<N>(rate, steps);
        run(&mut world, 2.0);
        let got: Vec<_> = world.projectiles().map(|it| it.position).collect();
        assert_eq!(got.len(), places.len(), "{steps}");
        got.into_iter()
            .zip(places)
            .for_each(|(got, &want)| assert_near(got, want, within));
    }
}

#[test]
fn shapes_put_bullets_where_they_say() {
    ends_at(
        "{ fire = 'a', ring = 4, speed = 1, radius = 1 }",
        &[[3.0, 0.0], [0.0, 3.0], [-3.0, 0.0], [0.0, -3.0]],
        1e-4,
    );
    ends_at(
        "{ fire = 'a', fan = 3, spread = 180, aim = true, speed = '1 + k' }",
        &[[2.0, 0.0], [0.0, 4.0], [-6.0, 0.0]],
        1e-4,
    );
    ends_at(
        "{ fire = 'a', line = 2, width = 6, angle = 90, speed = 1 }",
        &[[3.0, 2.0], [-3.0, 2.0]],
        1e-4,
    );
    let square = [
        [2.0, 0.0],
        [1.0, 1.0],
        [0.0, 2.0],
        [-1.0, 1.0],
        [-2.0, 0.0],
        [-1.0, -1.0],
        [0.0, -2.0],
        [1.0, -1.0],
    ];
    ends_at(
        "{ fire = 'a', polygon = 4, per_side = 2, speed = 1 }",
        &square,
        1e-4,
    );
    ends_at(
        "{ ring = 2, radius = 10, steps = [{ fire = 'a', aim = true, speed = 7.0711 }, { fire = 'a', absolute = true, speed = 1 }] }",
        &[[0.0, 10.0], [12.0, 0.0], [0.0, 10.0], [-8.0, 0.0]],
        1e-3,
    );
    ends_at(
        "{ call = 'sub', offset = [0, 5], with = { v = 'target_distance' } }",
        &[[20.0, 5.0], [22.0, 5.0]],
        1e-4,
    );
    ends_at(
        "{ fire = 'a', cone = 2, spread = 180, speed = 1 }, { fire = 'a', angle = 90, pitch = 30, speed = 1 }",
        &[[0.0, 2.0, 0.0], [0.0, -2.0, 0.0], [0.0, 1.0, -1.732]],
        1e-3,
    );

    let mut world = emitting::<3>(
        60,
        "{ fire = 'a', sphere = 200, speed = 1 }, { fire = 'b', scatter = 200, spread = 60, speed = 1 }",
    );
    let ways = each!(run(&mut world, 0.1), _, EventKind::Launched { velocity, .. } => velocity);
    assert_near(
        ways[..200].iter().fold(Vector::ZERO, |sum, &way| sum + way),
        [0.0; 3],
        1.0,
    );
    assert!(
        ways[200..].iter().all(|way| way[0] >= 0.866)
            && ways[200..].iter().any(|way| way[0] < 0.87)
    );
}

#[test]
fn waits_are_exact_at_any_tick_rate() {
    let steps = "{ parallel = [[{ repeat = 3, every = 0.0123, steps = [{ fire = 'a' }, { wait = 0.01 }] }], [{ wait = 0.02 }, { fire = 'a' }]] },
                 { repeat = 2, counter = 'j', steps = [{ wait = '0.5 * j + 0.001' }, { fire = 'a' }] }";
    for rate in [20, 60, 144, 333] {
        assert_eq!(
            launch_times(&run(&mut emitting::<2>(rate, steps), 1.0)),
            [0.0, 0.0123, 0.02, 0.0246, 0.0379, 0.5389]
        );
    }
}

#[test]
fn timelines_have_worked_paths() {
    let flown = |speed: f32, timeline: &str| {
        format!("{{ fire = 'a', speed = {speed}, timeline = [{timeline}] }}")
    };
    ends_at(
        &flown(
            10.0,
            "{ speed = 0, over = 0.73 }, { aim_back = true, speed = 1 }",
        ),
        &[[3.65 - 1.27, 0.0]],
        1e-3,
    );
    ends_at(
        &flown(0.0, "{ speed = 9, over = 1, ease = 'in' }"),
        &[[12.0, 0.0]],
        3e-3,
    );
    ends_at(
        &flown(std::f32::consts::PI, "{ angle = 180, over = 1 }"),
        &[[-std::f32::consts::PI, 2.0]],
        1e-3,
    );
    ends_at(
        &flown(
            5.0,
            "{ wait = 0.31 }, { aim = true, speed = 'target_distance / (2 - t)' }",
        ),
        &[[0.0, 10.0]],
        1e-3,
    );
    ends_at(
        &flown(4.0, "{ wait = 1 }, { speed = 0, orbit = 90 }"),
        &[[0.0, 4.0]],
        1e-3,
    );
    // Its mean progress is J0(30°) of its speed.
    ends_at(
        &flown(1.0, "{ weave = 30, period = 0.5 }"),
        &[[2.0 * 0.9326, 0.0]],
        5e-3,
    );
    ends_at(
        &flown(
            2.0,
            "{ wait = 1 }, { fire = 'a', fan = 2, spread = 180, speed = 1 }, { vanish = true }",
        ),
        &[[2.0, -1.0], [2.0, 1.0]],
        1e-3,
    );
    ends_at::<2>(&flown(2.0, "{ wait = 0.5 }, { kind = 'b' }"), &[], 0.0);
    ends_at(
        "{ fire = 'a', speed = 3, delay = 0.77 }",
        &[[3.69, 0.0]],
        1e-3,
    );

    let mut world = emitting::<2>(
        60,
        &flown(
            0.0,
            "{ colour = '#000000', over = 1 }, { turn_rate = 60, over = 1 }",
        ),
    );
    run(&mut world, 0.55);
    assert_eq!(
        world.projectiles().next().unwrap().colour.0,
        [119, 119, 119, 255]
    );
    run(&mut world, 2.45);
    assert_near(
        world.projectiles().next().unwrap().heading,
        [0.0, 1.0],
        1e-4,
    );
}

#[test]
fn a_pattern_waits_on_the_host_and_signals_back() {
    let mut world = emitting::<2>(
        60,
        "{ until = 'phase >= 2' }, { emit = 'stomp' }, { fire = 'a', speed = 'phase' }",
    );
    assert!(run(&mut world, 0.5).is_empty() && world.set_variable(None, "phaze", 1.0).is_err());
    world.set_variable(None, "phase", 3.0).unwrap();
    let events = run(&mut world, 0.5);
    assert_eq!(
        each!(events, time, EventKind::Signal { name, .. } => (time, name)),
        [(0.5, "stomp".into())]
    );
    assert_eq!(
        each!(events, _, EventKind::Launched { velocity, .. } => velocity[0]),
        [3.0]
    );
    assert_eq!(
        each!(events, _, EventKind::Finished { emitter, .. } => world.is_emitting(emitter)),
        [Ok(false)]
    );
}

#[test]
fn an_emitter_rides_its_carrier_and_stops_with_or_without_its_bullets() {
    fn stream(firing: &mut Firing<2>) -> Option<f64> {
        firing.straight("a".into(), firing.position, 90.0, 1.0, 0.0);
        Some(0.33)
    }
    let mut world = stage::<2>("[projectile.a]").1;
    let (pattern, boss) = (
        world.register_pattern("stream", stream),
        world
            .add_body(Body::circle(1.0).velocity([10.0, 0.0]))
            .unwrap(),
    );
    let [kept, cleared] = [0; 2].map(|_| {
        world
            .add_emitter(Emitter::new(pattern).carrier(boss).at([0.0, 0.5]))
            .unwrap()
    });
    let places = each!(run(&mut world, 0.5), _, EventKind::Launched { position, .. } => position);
    assert_near(places[3], [3.3, 0.5], 1e-4);
    world
        .stop_emitter(kept)
        .and(world.clear_emitter(cleared))
        .unwrap();
    assert_eq!(
        each!(run(&mut world, 1.0), _, EventKind::Cancelled { projectile, .. } => projectile.emitter),
        [Some(cleared); 2]
    );
    assert_eq!(world.projectile_count(), 2);
}

#[test]
fn a_runaway_pattern_is_stopped_by_name_and_the_world_goes_on() {
    let cases = [
        ("{ repeat = 'forever', steps = [] }", Fault::Endless),
        ("{ call = 'p' }", Fault::Endless),
        (
            "{ repeat = 'forever', steps = [{ wait = 1e-9 }] }",
            Fault::Endless,
        ),
        ("{ call = 'p' }, { wait = 1 }", Fault::TooDeep),
        (
            "{ parallel = [[{ call = 'p' }], [{ call = 'p' }]] }",
            Fault::TooDeep,
        ),
        ("{ wait = '1 / phase' }", Fault::BadNumber),
        ("{ fire = 'a', ring = 1e9 }", Fault::TooManyLaunches),
        (
            "{ fire = 'a', ring = 2, timeline = [{ repeat = 'forever', steps = [{ wait = 0.05 }, { call = 'p' }] }] }",
            Fault::FilledThePool,
        ),
    ];
    for (steps, expected) in cases {
        let mut world = emitting::<2>(60, steps);
        let faults =
            each!(run(&mut world, 1.0), _, EventKind::Fault { name, fault } => (name, fault));
        assert_eq!(
            (faults.first(), world.tick()),
            (Some(&("p".into(), expected)), 60),
            "{steps}"
        );
    }
    let looping = run(
        &mut emitting::<2>(60, "{ fire = 'b' }, { wait = 0.001 }, { call = 'p' }"),
        3.0,
    );
    assert_eq!(launch_times(&looping).len(), 3000);
}

fn bulletml(tick_rate: f64, xml: &[u8]) -> World2 {
    let pattern = PatternDef {
        bulletml: Some(BulletMl::parse("test.xml", xml).unwrap()),
        projectile: Some("a".into()),
        ..PatternDef::default()
    };
    let arsenal = Arsenal::new(
        Definitions::default()
            .projectile("a", ProjectileDef::default())
            .pattern("p", pattern),
    )
    .unwrap();
    let mut world = World2::new(
        &arsenal,
        Settings {
            tick_rate,
            ..Settings::default()
        },
    )
    .unwrap();
    world.add_emitter(Emitter::new("p".into())).unwrap();
    world
}

#[test]
fn bulletml_moves_in_whole_frames_at_any_tick_rate() {
    // Launched as frame 0 ends. It flies right at 1, 2, 3, 4 and 5, and then up at 5 with a drift
    // of 1 to the left.
    let xml = "<bulletml><action label='top'><fireRef label='f'><param>-(-2) * 4.5e1</param></fireRef></action>
        <fire label='f'><bullet><action>
          <changeSpeed><speed>+12 % 7</speed><term>4</term></changeSpeed><wait>4</wait>
          <changeDirection><direction type='absolute'>0</direction><term>0</term></changeDirection>
          <accel label='x'><horizontal>-$10</horizontal><term>1</term></accel>
        </action></bullet><direction type='absolute'>$1</direction></fire></bulletml>";
    for rate in [20.0, 60.0, 144.0] {
        let mut world = bulletml(rate, xml.as_bytes());
        run(&mut world, 1.0);
        assert_near(
            world.projectiles().next().unwrap().position,
            [15.0 - 54.0, 270.0],
            1e-2,
        );
    }
}

#[test]
fn bulletml_is_read_in_the_encoding_that_it_declares() {
    let xml = |encoding: &str| {
        format!(
            "<?xml version='1.0' encoding='{encoding}'?>\r\n<!DOCTYPE bulletml SYSTEM 'bulletml.dtd'><bulletml><action label='top'><fire><bulletRef label='弾'/></fire></action><bullet label='弾'/></bulletml>"
        )
    };
    let shift_jis = xml("Shift_JIS")
        .split('弾')
        .map(str::as_bytes)
        .collect::<Vec<_>>()
        .join(&[0x92, 0x65][..]);
    let utf16: Vec<u8> = format!("\u{feff}{}", xml("UTF-16"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let plain = BulletMl::parse("a", xml("UTF-8").as_bytes()).unwrap();
    let code_page = [b"<?xml version='1.0' encoding='CP932'?>", &shift_jis[42..]].concat();
    for bytes in [
        &shift_jis,
        &code_page,
        &utf16,
        format!("\u{feff}{}", xml("UTF-8")).as_bytes(),
    ] {
        assert_eq!(BulletMl::parse("a", bytes).unwrap(), plain);
    }
    assert!(
        BulletMl::parse("a", &shift_jis[44..])
            .unwrap_err()
            .to_string()
            .contains("is not valid UTF-8")
    );
}

/// The headings, in whole degrees, of all that a document has fired after ten frames.
fn bulletml_headings(xml: &str) -> Vec<i32> {
    let scene = enfilade::Loader::new()
        .with_file("a.BML", xml.as_bytes())
        .preview("a.BML");
    let enfilade::AnyScene::D2(scene) = scene.unwrap_or_else(|error| panic!("{error}")) else {
        panic!("BulletML is 2D")
    };
    let mut world = scene.world().unwrap();
    run(&mut world, 10.0 / 60.0);
    let degrees = |[x, y]: [f32; 2]| y.atan2(x).to_degrees().round() as i32;
    world
        .projectiles()
        .map(|it| degrees(it.heading.0))
        .collect()
}

#[test]
fn a_bulletml_repeat_runs_all_its_children() {
    let fire = |direction: u32| {
        format!("<fire><direction type='absolute'>{direction}</direction><bullet/></fire>")
    };
    let (right, up) = (fire(90), fire(0));
    let repeat = |children: &str| {
        bulletml_headings(&format!(
            "<bulletml><action label='top'><repeat><times>3</times>{children}</repeat></action>
             <action label='right'>{right}</action><action label='up'>{up}</action></bulletml>"
        ))
    };
    let both = "<actionRef label='right'/><actionRef label='up'/>";
    assert_eq!(repeat(both), [0, 90, 0, 90, 0, 90]);
    assert_eq!(
        repeat(&format!("<action>{up}</action><wait>6</wait>")),
        [90, 90]
    );
    // The frame in which it vanishes runs to its end.
    assert_eq!(repeat(&format!("<action>{up}</action><vanish/>")), [90; 3]);
    assert_eq!(repeat(&format!("{up}<vanish/><wait>1</wait>")), [90]);
}

#[test]
fn bulletml_may_have_empty_directions_and_other_tools_attributes() {
    let xml = "<bulletml name='a' xmlns:x='b' x:typ='c'><action label='top'>
        <fire><direction type='absolute'/><bullet sprite='orb'/></fire>
        <fire><direction> </direction><bullet/></fire>
    </action></bulletml>";
    assert_eq!(bulletml_headings(xml), [90, -90]);
}

#[test]
fn bulletml_with_nothing_to_run_is_refused() {
    let xml = b"<bulletml><action label='Top'><fire><bullet/></fire></action></bulletml>";
    let refusal = BulletMl::parse("a.xml", xml).unwrap_err().to_string();
    assert!(
        refusal.contains("whose label starts with `top`"),
        "{refusal}"
    );
}

#[test]
fn a_runaway_pattern_leaves_nothing_to_the_next() {
    let (scene, mut world) = stage::<2>(
        "projectile.b = {}
         pattern.bad.steps = [{ parallel = [[{ call = 'bad' }]] }]
         pattern.good.steps = [{ parallel = [[{ fire = 'b', speed = 1 }], [{ wait = 1 }]] }]
         emitter = [{ pattern = 'bad' }]",
    );
    let events = run(&mut world, 0.05);
    assert_eq!(each!(events, _, EventKind::Fault { .. } => ()).len(), 1);
    let good = scene.arsenal.pattern("good").unwrap();
    world.add_emitter(enfilade::Emitter::new(good)).unwrap();
    let events = run(&mut world, 0.05);
    assert_eq!(each!(events, _, EventKind::Fault { .. } => ()).len(), 0);
    assert_eq!(world.projectile_count(), 1);
}

#[test]
fn bad_bulletml_is_refused_at_its_place() {
    let cases = [
        (
            "<actionRef label='tpo'/>",
            1,
            "<actionRef> has an unknown label `tpo`; did you mean `top`?",
        ),
        (
            "<wiat>1</wiat>",
            1,
            "<wiat> cannot be in <action>; did you mean `wait`?",
        ),
        (
            "<fire><speed type='aim'>1</speed><bullet/></fire>",
            7,
            "<speed> has an unknown type `aim`",
        ),
        ("<repeat><action/></repeat>", 1, "<repeat> needs a <times>"),
        (
            "<repeat><times>2</times></repeat>",
            1,
            "<repeat> needs an <action>",
        ),
        (
            "<action lable='a'/>",
            9,
            "<action> has an unknown attribute `lable`; did you mean `label`?",
        ),
        (
            "<fire><direction mode='absolute'>1</direction><bullet/></fire>",
            18,
            "<direction> has an unknown attribute `mode`; did you mean `type`?",
        ),
        (
            "<changeSpeed><speed>1</speed></changeSpeed>",
            1,
            "<changeSpeed> needs a <term>",
        ),
        (
            "<wait></wait>",
            1,
            "<wait> needs a number or a name at its end",
        ),
        ("<wait>1</wiat>", 8, "this is not well-formed XML"),
        (
            &("<action>".repeat(100_000) + &"</action>".repeat(100_000)),
            497,
            "elements are nested past the limit of 64",
        ),
    ];
    for (body, column, message) in cases {
        let refusal = BulletMl::parse(
            "a.xml",
            format!("<bulletml><action label='top'>\n{body}</action></bulletml>").as_bytes(),
        );
        let Err(enfilade::Error::Load(faults)) = refusal else {
            panic!("{message}")
        };
        assert!(
            (faults[0].line, faults[0].column) == (2, column)
                && faults[0].message.starts_with(message),
            "{faults:?}"
        );
    }
}

const GENRE: &str = "
    [world]
    field = { min = [0, 0], max = [100, 200], margin = 10 }
    [projectile]
    rice = {}
    heavy = { immune = true }
    laser = { laser = { length = 80, width = 2, warning = 0.5 }, lifetime = 1, turn_rate = 90 }
    snake = { shape = { circle = 1 }, trail = { seconds = 1 } }
";

fn genre(shots: &[(&str, [f32; 2], [f32; 2])]) -> World2 {
    let mut world = stage::<2>(GENRE).1;
    shots.iter().for_each(|&(name, place, velocity)| {
        _ = world
            .launch(Shot::new(name.into(), place, velocity))
            .unwrap()
    });
    world
}

#[test]
fn a_bullet_grazes_once_and_can_still_hit() {
    let mut world = genre(&[
        ("rice", [0.0, 53.0], [10.0, 0.0]),
        ("rice", [0.0, 50.0], [20.0, 0.0]),
    ]);
    world
        .add_body(Body::circle(1.0).at([20.0, 50.0]).graze(4.0))
        .unwrap();
    let events = run(&mut world, 4.0);
    assert_eq!(
        each!(events, time, EventKind::Grazed { projectile, .. } => (projectile.serial, (time * 100.0).round())),
        [(2, 75.0), (1, 160.0)]
    );
    assert_eq!(
        each!(events, _, EventKind::Hit { projectile, .. } => projectile.serial),
        [2]
    );
}

#[test]
fn cancelling_reports_places_and_spares_the_immune() {
    let mut world = genre(&[
        ("rice", [5.0, 0.0], [0.0; 2]),
        ("heavy", [5.0, 0.0], [0.0; 2]),
        ("rice", [30.1, 0.0], [0.0; 2]),
        ("rice", [60.0, 0.0], [0.0; 2]),
    ]);
    world
        .launch(Shot::new("rice".into(), [1.0, 1.0], [0.0; 2]).team("blue"))
        .unwrap();
    assert_eq!(
        world.cancel(Area::ball([0.0; 2], 10.0), Some("blue".into())),
        Ok(1)
    );
    world
        .add_wave(Wave {
            sparing: Some("blue".into()),
            ..Wave::new([0.0; 2], 60.0, 50.0)
        })
        .unwrap();
    let cancelled = each!(run(&mut world, 2.0), time, EventKind::Cancelled { position, .. } => ((time * 60.0).round(), position[0]));
    assert_eq!(
        (cancelled, world.projectile_count()),
        (vec![(0.0, 5.0), (31.0, 30.1)], 3)
    );
}

#[test]
fn a_reflected_bullet_goes_back_and_hurts_its_owner() {
    let mut world = genre(&[]);
    let [boss, player] = [([50.0, 150.0], "red"), ([20.0, 20.0], "blue")].map(|(place, team)| {
        world
            .add_body(Body::circle(2.0).at(place).team(team))
            .unwrap()
    });
    world
        .launch(
            Shot::new("rice".into(), [20.0, 25.0], [0.0, -100.0])
                .owner(boss)
                .turn_rate(40.0),
        )
        .unwrap();
    assert_eq!(
        [0; 2].map(|_| world
            .reflect(Area::ball([20.0, 20.0], 9.0), player)
            .unwrap()),
        [1, 0]
    );
    assert_eq!(
        each!(run(&mut world, 2.0), _, EventKind::Hit { projectile, contact, .. } => (projectile.owner, contact.target)),
        [(Some(player), enfilade::Target::Body(boss))]
    );
}

#[test]
fn a_laser_warns_and_then_sweeps_without_skipping() {
    let mut world = genre(&[
        ("laser", [0.0; 2], [0.0; 2]),
        ("laser", [0.0, 100.0], [0.0; 2]),
    ]);
    for place in [Vector([30.0, 100.0]), Vector::from_angle(45.0) * 75.0] {
        world.add_body(Body::circle(0.01).at(place)).unwrap();
    }
    let hits = each!(run(&mut world, 2.0), time, EventKind::Hit { .. } => time);
    assert!(
        hits.len() == 2
            && hits[0] == 0.5
            && (hits[1] - (1.0 - (1.01f64 / 75.0).asin().to_degrees() / 90.0)).abs() < 1e-4,
        "{hits:?}"
    );
}

#[test]
fn a_curvy_laser_hurts_along_its_tail_until_that_has_passed() {
    for (height, hits) in [(10.0, 1), (20.0, 0)] {
        let mut world = genre(&[("snake", [50.0, 0.0], [100.0, 0.0])]);
        world
            .add_body(Body::circle(1.0).at([70.0, height]).velocity([0.0, -10.0]))
            .unwrap();
        assert_eq!(
            (
                each!(run(&mut world, 3.0), _, EventKind::Hit { .. } => ()).len(),
                world.projectile_count()
            ),
            (hits, 0)
        );
    }
}

#[test]
fn bullets_cross_to_the_same_place_in_another_field() {
    let mut left = genre(&[
        ("rice", [25.0, 150.0], [0.0, -10.0]),
        ("rice", [95.0, 10.0], [10.0, 0.0]),
    ]);
    let mut right = stage::<2>(&GENRE.replace(
        "min = [0, 0], max = [100, 200]",
        "min = [200, 0], max = [240, 80]",
    ))
    .1;
    assert_eq!(
        left.transfer(
            Area {
                rotation: Rotation::IDENTITY,
                ..Area::ball([25.0, 150.0], 5.0)
            },
            None,
            &mut right,
            None
        ),
        Ok(1)
    );
    assert_near(
        right.projectiles().next().unwrap().position,
        [210.0, 60.0],
        1e-4,
    );
    assert_near(
        right.settings().field.unwrap().point([1.5, -0.25]),
        [260.0, -20.0],
        0.0,
    );
    assert_near(
        each!(run(&mut left, 2.0), _, EventKind::Expired { position, .. } => position)[0],
        [110.0, 10.0],
        1e-4,
    );
}
