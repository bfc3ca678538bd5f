//! `enfilade analyze`, on patterns and weapons whose answers are known.

mod common;

use std::path::Path;

use common::{enfilade, folder_with, printed, project};
use enfilade::{EventKind, Playback, Player, Replay, Vec2};
use serde_json::Value;

fn copy_of(scene: &str) -> tempfile::TempDir {
    folder_with(&std::fs::read_to_string(project(scene)).unwrap())
}

fn analyze(folder: &Path, options: &str) -> Value {
    let run = enfilade(folder, &format!("analyze scene.toml --json {options}")).success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!(
        value
            .as_f64()
            .is_some_and(|value| (value - expected).abs() <= within),
        "{value} is not {expected}"
    );
}

/// Plays `route.replay`, in which nothing may hurt the player. Gives where it was after each tick.
fn play_back(folder: &Path) -> Vec<Vec2> {
    enfilade(folder, "replay route.replay").success();
    let replay =
        Replay::<2>::from_bytes(&std::fs::read(folder.join("route.replay")).unwrap()).unwrap();
    let (mut player, mut path, mut peak) = (Player::new(replay).unwrap(), Vec::new(), 0);
    while player.step().unwrap() != Playback::Ended {
        let (world, body) = (player.world(), player.world().bodies().last().unwrap());
        let is_harm = |kind| matches!(kind, EventKind::Hit { .. } | EventKind::Splashed { .. });
        assert!(
            !world.events().iter().any(|event| is_harm(event.kind)),
            "{:?}",
            world.events()
        );
        assert!(world.body(body).unwrap().enabled && world.body_shapes(body).unwrap().count() == 1);
        path.push(world.body(body).unwrap().position);
        peak = peak.max(world.projectile_count());
    }
    assert!(peak > 0);
    path
}

#[test]
fn it_finds_the_one_gap_in_a_wall() {
    let folder = copy_of("scenes/dodging/gap.toml");
    let report = analyze(
        folder.path(),
        "--seconds 5 --games 0 --speed 240 --require-route --replay route.replay",
    );
    let route = &report["pattern"]["route"];
    assert_eq!(route["found"], true);
    // The gap is 8 wide, and the player 6.
    assert_near(&route["narrowest"]["position"][0], 230.0, 1.0);
    assert_near(&route["narrowest"]["clearance"], 0.75, 0.251);
    assert_eq!(report["pattern"]["bullets"]["peak"], 60);
    assert_near(
        &report["pattern"]["safe_spots"][0]["position"][0],
        230.0,
        1.0,
    );

    let path = play_back(folder.path());
    assert_eq!(path.len(), 300);
    assert!(
        path.windows(2)
            .all(|pair| (pair[1] - pair[0]).length() <= 4.001),
        "it keeps to its speed"
    );
    assert!(
        path.iter()
            .all(|place| place[0].abs() <= 300.0 && place[1].abs() <= 400.0),
        "and to the field"
    );
}

#[test]
fn it_finds_no_route_once_the_gap_is_closed_or_out_of_reach() {
    let folder = copy_of("scenes/dodging/gap.toml");
    for change in ["--rank 1", "--radius 4.1", "--speed 90"] {
        let options =
            format!("--seconds 5 --games 0 --require-route --replay route.replay {change}");
        let text =
            printed(&enfilade(folder.path(), &format!("analyze scene.toml {options}")).code(1));
        assert!(
            text.contains("none found, which is not proof") && text.contains("--require-route"),
            "{text}"
        );
        assert!(!folder.path().join("route.replay").exists());
    }
}

#[test]
fn it_finds_the_safe_spot_and_draws_it() {
    let folder = copy_of("scenes/dodging/crossing.toml");
    let report = &analyze(folder.path(), "--seconds 6 --games 0 --heat-map heat.png")["pattern"];
    let [spot] = &report["safe_spots"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_near(&spot["position"][0], 120.0, 3.0);
    assert_near(&spot["position"][1], -70.0, 3.0);
    assert_near(&spot["clearance"], 10.0, 3.0);
    assert_near(&report["safe_share"], (22.0f64 / 600.0).powi(2), 4e-4);

    let map = tiny_skia::Pixmap::load_png(folder.path().join("heat.png")).unwrap();
    let is_green = |x: f32, y: f32| {
        let pixel = map
            .pixel(
                (64.0 + (x + 300.0) * 1.2) as u32,
                (92.0 + (300.0 - y) * 1.2) as u32,
            )
            .unwrap();
        pixel.red() < 30 && pixel.green() > 50
    };
    assert!(is_green(128.0, -62.0) && !is_green(-128.0, 262.0) && !is_green(128.0, 262.0));
}

const STAGE: &str = "
    world.field = { min = [-200, -240], max = [200, 240], margin = 20 }
    emitter = [{ pattern = 'it', position = [0, 200], direction = [0, -1] }]
    projectile.orb = { shape = { circle = 6 } }";

fn staged(text: &str) -> tempfile::TempDir {
    folder_with(&format!("{STAGE}\n{text}"))
}

#[test]
fn aimed_shots_follow_the_route_and_the_safe_spots() {
    let stream = "pattern.it.steps = [{ repeat = 'forever', every = 0.1, steps = [
        { fire = 'orb', aim = true, fan = FAN, spread = 40, speed = 260 }] }]";
    let folder = staged(&stream.replace("FAN", "5"));
    let report = &analyze(
        folder.path(),
        "--seconds 12 --games 0 --require-route --replay route.replay",
    )["pattern"];
    assert_eq!(
        (&report["reacts_to_player"], &report["safe_spots"]),
        (&true.into(), &Value::Array(vec![]))
    );
    let path = play_back(folder.path());
    assert!(
        path.windows(2)
            .map(|pair| (pair[1] - pair[0]).length())
            .sum::<f32>()
            > 100.0
    );

    // An even fan misses whoever stands still.
    let report = &analyze(
        staged(&stream.replace("FAN", "4")).path(),
        "--seconds 4 --games 0",
    )["pattern"];
    assert!(
        report["safe_spots"].as_array().unwrap().len() > 1 && report["safe_share"].is_null(),
        "{report}"
    );
}

#[test]
fn bare_bulletml_is_played_at_each_rank_if_it_reads_that() {
    let folder = folder_with("");
    for (speed, rows) in [("2", 3), ("2 + $rank", 15)] {
        let text = format!(
            "<bulletml><action label='top'><fire><speed>{speed}</speed><bullet/></fire></action></bulletml>"
        );
        std::fs::write(folder.path().join("boss.xml"), text).unwrap();
        let run = enfilade(
            folder.path(),
            "analyze boss.xml --seconds 3 --games 1 --json --require-route",
        )
        .success();
        let report: Value = serde_json::from_str(&printed(&run)).unwrap();
        assert_eq!(
            report["pattern"]["survival"].as_array().unwrap().len(),
            rows
        );
    }
}

#[test]
fn a_route_keeps_out_of_splash() {
    let folder = staged(
        "projectile.bomb = { fuse = { time = 2 }, splash = { radius = 90, damage = 1 } }
         pattern.it.steps = [{ fire = 'bomb', speed = 175 }]",
    );
    let report = analyze(
        folder.path(),
        "--seconds 3 --games 0 --require-route --replay route.replay",
    );
    assert!(
        (play_back(folder.path())[119] - Vec2::from([0.0, -150.0])).length() > 90.0,
        "{report}"
    );
}

#[test]
fn it_counts_bullets_that_never_end_and_how_long_players_last() {
    let folder = staged(
        "projectile.\"mine \\\"弾\\u001b\" = {}
         pattern.it.steps = [{ fire = \"mine \\\"弾\\u001b\", ring = 3, radius = 20, speed = 0 },
           { repeat = 'forever', every = '1.5 - 1.4 * rank', steps = [
             { fire = 'orb', ring = 14, angle = 'rand(0, 360)', speed = 'rand(100, 200)' },
             { fire = 'orb', aim = true, speed = '60 + 200 * rank' }] }]",
    );
    let report = &analyze(folder.path(), "--seconds 10")["pattern"];
    assert_eq!(
        report["bullets"]["never_end"],
        serde_json::json!({ "mine \"弾\u{1b}": 3 })
    );
    let seconds = |strength: &str, rank: f64| {
        let mut all = report["survival"].as_array().unwrap().iter();
        all.find(|it| it["strength"] == strength && it["rank"] == rank)
            .unwrap()["seconds"]
            .as_f64()
            .unwrap()
    };
    assert!(
        seconds("weak", 1.0) < seconds("weak", 0.0)
            && seconds("weak", 1.0) < seconds("strong", 1.0),
        "{report}"
    );
    let text = printed(&enfilade(folder.path(), "analyze scene.toml --seconds 1").success());
    assert!(
        text.contains("3 of `mine \"弾\\u{1b}`") && text.contains("strong"),
        "{text}"
    );
}

const WEAPONS: &str = "
    world = { dimensions = 3, gravity = [0, -10, 0] }
    projectile.round = { damage = 20, lifetime = 1 }
    projectile.dart = { damage = 10, gravity_scale = 0 }
    [weapon]
    rifle = { projectile = 'round', speed = 200, cooldown = 0.1, magazine = { size = 4, reload = 1.7, reserve = 1 } }
    shotgun = { projectile = 'dart', speed = 300, cooldown = 0.5, pellets = 20, spread = 10 }
    bow = { projectile = 'dart', speed = 20, charge = 1, hold = { damage = 3, speed = 2 } }
    pistol = { projectile = 'dart', hitscan = true, range = 80, charge = 0.2, cooldown = 0.3, semi_automatic = true }
    '<b>\"光\"' = { beam = { damage_per_second = 50 }, range = 30, heat = { per_shot = 1, cooling = 0.25 } }";

#[test]
fn weapons_measure_as_they_work_out_by_hand() {
    let folder = folder_with(WEAPONS);
    let report = analyze(folder.path(), "--distances 20,100,300 --plot plot.png");
    let weapon = |name: &str| {
        &report["weapons"]["list"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name)
            .unwrap()["distances"]
    };
    let rifle = &weapon("rifle")[1];
    assert_near(&rifle["burst_dps"], 200.0, 0.1);
    assert_near(&rifle["sustained_dps"], 80.0 / 2.0, 0.1);
    assert_near(&rifle["flight_time"], 99.5 / 200.0, 0.001);
    assert_near(&rifle["time_to_kill"], 2.0 + 99.5 / 200.0, 0.02);
    assert_near(&rifle["drop"], 5.0 * 0.5 * 0.5, 0.001);
    assert_near(&rifle["hit_rate"], 1.0, 0.0);
    let beyond = &weapon("rifle")[2];
    assert!(
        beyond["hit_rate"] == 0.0 && beyond["time_to_kill"].is_null() && beyond["drop"].is_null(),
        "{beyond}"
    );

    // The target's share of the cone.
    let share = (0.5f64 / 20.0).asin().to_degrees().powi(2) / 25.0;
    assert_near(&weapon("shotgun")[0]["hit_rate"], share, 0.012);
    assert_near(&weapon("shotgun")[0]["sustained_dps"], 400.0 * share, 5.0);
    assert_near(&weapon("bow")[0]["sustained_dps"], 30.0, 1.0);
    assert_near(&weapon("bow")[0]["flight_time"], 19.5 / 40.0, 0.001);
    assert_near(&weapon("pistol")[0]["burst_dps"], 20.0, 0.7);
    assert_near(&weapon("pistol")[1]["hit_rate"], 0.0, 0.0);
    assert_near(&weapon("<b>\"光\"")[0]["burst_dps"], 50.0, 0.5);
    assert_near(&weapon("<b>\"光\"")[0]["sustained_dps"], 12.5, 0.5);
    assert!(
        tiny_skia::Pixmap::load_png(folder.path().join("plot.png"))
            .unwrap()
            .width()
            > 1000
    );
}

#[test]
fn what_cannot_be_analyzed_is_refused_with_its_cause() {
    let (pattern, weapons, empty) = (
        copy_of("scenes/dodging/gap.toml"),
        folder_with(WEAPONS),
        folder_with(""),
    );
    let open = folder_with(
        "projectile.a = {}\npattern.it.steps = [{ fire = 'a' }]\nemitter = [{ pattern = 'it' }]",
    );
    let cases = [
        (&pattern, "--speed NaN", "speed"),
        (&pattern, "--seconds 1e9", "--seconds must be from 0 to 600"),
        (&pattern, "--start 900,0", "outside the field"),
        (&pattern, "--player palyer", "did you mean `player`"),
        (&pattern, "--rank 2", "rank"),
        (&pattern, "--plot out.png", "no weapon"),
        (
            &pattern,
            "--seconds 1 --replay route.replay --heat-map gone/out.png",
            "cannot write gone/out.png",
        ),
        (&weapons, "--weapon rifel", "did you mean `rifle`"),
        (&weapons, "--distances 0.1", "--distances"),
        (&weapons, "--require-route", "only in 2D"),
        (&open, "--require-route", "pass --field"),
        (&empty, "--json", "no pattern to dodge and no weapon"),
    ];
    for (folder, options, cause) in cases {
        let text =
            printed(&enfilade(folder.path(), &format!("analyze scene.toml {options}")).code(1));
        assert!(text.contains(cause), "{options}: {text}");
        assert_eq!(
            std::fs::read_dir(folder.path()).unwrap().count(),
            1,
            "nothing is written"
        );
    }
}
