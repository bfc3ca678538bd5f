//! A scene gives the same hits in Bevy as anywhere.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_enfilade::enfilade::{AnyScene, EventKind, Scene};
use bevy_enfilade::prelude::*;

use crate::support::*;

const SCENES: &str = "../../scenes";
const TICKS: u64 = 120;

/// The time and damage of each direct hit, and the last checksum.
type Outcome = (Vec<(f64, f32)>, u64);

fn scenes() -> Vec<PathBuf> {
    let files = ["impacts", "weapons"]
        .iter()
        .flat_map(|folder| Path::new(SCENES).join(folder).read_dir().unwrap());
    files
        .map(|file| file.unwrap().path())
        .chain([Path::new(SCENES).join("patterns/peacock.toml")])
        .collect()
}

fn direct_hits(app: &mut App) -> Vec<(f64, f32)> {
    let hits = app
        .heard::<Hit>()
        .into_iter()
        .filter(|hit| matches!(hit.kind, HitKind::Direct | HitKind::Critical));
    hits.map(|hit| (hit.time, hit.damage)).collect()
}

fn in_bevy(app: &mut App, path: &Path) -> Outcome {
    fn run<const N: usize>(app: &mut App, asset: Handle<ArsenalAsset>) -> Outcome {
        let arena = app.spawn(Arena::<N>::scene(asset));
        app.update();
        while app.inner::<N>(arena).tick() < TICKS {
            app.update();
        }
        let checksum = app.inner::<N>(arena).checksum();
        app.world_mut().despawn(arena);
        (direct_hits(app), checksum)
    }
    let asset = app
        .world()
        .resource::<AssetServer>()
        .load(path.strip_prefix(SCENES).unwrap().to_owned());
    app.until("the scene", |app| {
        app.world()
            .resource::<Assets<ArsenalAsset>>()
            .contains(&asset)
    });
    let is_2d = app
        .world()
        .resource::<Assets<ArsenalAsset>>()
        .get(&asset)
        .unwrap()
        .scene::<2>()
        .is_some();
    if is_2d {
        run::<2>(app, asset)
    } else {
        run::<3>(app, asset)
    }
}

fn in_library<const N: usize>(scene: &Scene<N>) -> Outcome {
    let mut world = scene.world().unwrap();
    let mut hits = Vec::new();
    for _ in 0..TICKS {
        world.step();
        for event in world.events() {
            if let EventKind::Hit { damage, .. } = event.kind {
                hits.push((event.time, damage));
            }
        }
    }
    (hits, world.checksum())
}

#[test]
fn scenes_give_the_librarys_hits_and_checksums() {
    let mut app = app_in(Path::new(SCENES), false);
    // Bevy's default rate is not the scenes'.
    app.insert_resource(Time::<Fixed>::default())
        .listen::<Hit>();
    let mut hits = 0;
    for path in scenes() {
        let wanted = match AnyScene::load(&path).unwrap() {
            AnyScene::D2(scene) => in_library(&scene),
            AnyScene::D3(scene) => in_library(&scene),
        };
        assert_eq!(in_bevy(&mut app, &path), wanted, "{}", path.display());
        hits += wanted.0.len();
    }
    assert!(hits > 40, "only {hits} hits");
}

#[test]
#[ignore = "needs the command, from `cargo build`"]
fn scenes_give_the_hits_of_enfilade_run() {
    let command = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(3)
        .unwrap()
        .join("debug/enfilade");
    let mut app = app_in(Path::new(SCENES), false);
    app.listen::<Hit>();
    for path in scenes() {
        let arguments = [
            "run",
            path.to_str().unwrap(),
            "--json",
            "--ticks",
            &TICKS.to_string(),
        ];
        let output = std::process::Command::new(&command)
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success());
        let lines =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
        let theirs: Vec<_> = lines
            .map(Result::unwrap)
            .filter(|line| line["event"] == "hit")
            .collect();
        let ours = in_bevy(&mut app, &path).0;
        assert_eq!(ours.len(), theirs.len(), "{}", path.display());
        for ((time, damage), hit) in ours.into_iter().zip(theirs) {
            assert!(
                (hit["time"].as_f64().unwrap() - time).abs() < 1e-9,
                "{hit} is not at {time}"
            );
            assert_eq!(hit["damage"].as_f64().unwrap() as f32, damage);
        }
    }
}

#[test]
fn components_give_the_hits_of_the_same_placements() {
    let arsenal =
        "projectile.ball = { damage = 7, bounce = {}, critical = { chance = 0.3, multiplier = 2 } }
        weapon.hose = { projectile = 'ball', speed = 90, cooldown = 0.01, spread = 100 }\n";
    let placements = "gun = [{ weapon = 'hose', aim = 'automatic', position = [1, 2], turret = { turn_rate = 200 } }]
        body = [{ position = [9, 9], shape = { circle = 2 }, health = 100 }, { position = [20, 0], shape = { box = [3, 9] } }]
        wall = [{ position = [10, -8], shape = { box = [90, 1] } }]";
    let mut app = app();
    app.listen::<Hit>();
    app.arena::<2>(arsenal);
    app.spawn((
        Gun::new("hose").automatic(),
        Turret::new(200.0),
        at(1.0, 2.0),
    ));
    app.spawn((Body::circle(2.0), Health(100.0), at(9.0, 9.0)));
    app.spawn((Body::cuboid([3.0, 9.0]), at(20.0, 0.0)));
    app.spawn((Wall::cuboid([90.0, 1.0]), at(10.0, -8.0)));
    app.frames(TICKS as usize);
    let wanted = in_library(&Scene::<2>::from_toml(&format!("{arsenal}{placements}")).unwrap()).0;
    assert!(wanted.len() > 30);
    assert_eq!(direct_hits(&mut app), wanted);
}
