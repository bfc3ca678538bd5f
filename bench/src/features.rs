//! Each feature on its own, at three sizes, to find the slow ones.

use std::fmt::Write;
use std::process::Command;

use enfilade::{
    Area, Arsenal, Body, BodyHandle, Bounds, DrawData, Rotation, Scene, Settings, Shape, Shot,
    Vector, Wall, WallShape, World2, World3, Zone,
};
use fastrand::Rng;

use crate::duel::{nanoseconds, percentile};
use crate::jobs::{self, any_way, somewhere};
use crate::table::Table;

const SIZES: [usize; 3] = [100, 10_000, 1_000_000];

/// Each with the keys that its projectile has besides a lifetime.
const PROJECTILES: [(&str, &str); 13] = [
    ("plain", ""),
    ("homing", "homing = { turn_rate = 200 }"),
    (
        "seeking",
        "homing = { turn_rate = 200 }\nseek = { range = 300 }",
    ),
    ("pierce", "pierce = 5"),
    ("bounce", "bounce = { count = 5 }"),
    ("splash", "splash = { radius = 60, damage = 1 }"),
    ("box hitboxes", "shape = { box = [12, 3] }"),
    ("hit zones", ""),
    ("graze", ""),
    (
        "lasers",
        "shape = 'point'\nlaser = { length = 200, width = 4 }\nturn_rate = 30",
    ),
    ("curvy lasers", "trail = { seconds = 0.25 }\nturn_rate = 60"),
    (
        "timelines",
        "timeline = [{ speed = 40, over = 0.5 }, { angle = 90, speed = 300, over = 0.5, ease = 'out' }]",
    ),
    ("200 definitions", ""),
];

/// A field that is kept full. It grows with the count, so that the rate of hits stays the same.
struct Stage {
    world: World2,
    bodies: Vec<BodyHandle>,
    shots: Vec<Shot<2>>,
    launched: usize,
    side: f32,
    random: Rng,
}

impl Stage {
    fn new(table: &Table, n: usize, feature: &str, keys: &str) -> Self {
        let (side, mut random) = (60.0 * (n as f32).sqrt(), Rng::with_seed(9));
        let kinds = if feature == "200 definitions" { 200 } else { 1 };
        let base = "[projectile.base]\nlifetime = 2\nshape = { circle = 2 }\n";
        let text: String = (0..kinds)
            .map(|kind| format!("[projectile.p{kind}]\nextends = 'base'\n{keys}\n"))
            .chain([base.into()])
            .collect();
        let settings = Settings {
            capacity: n as u32,
            bounds: Some(Bounds::new([0.0; 2], [side; 2])),
            ..Settings::default()
        };
        let mut world = World2::new(&Arsenal::from_toml(&text).expect("valid TOML"), settings)
            .expect("valid settings");
        world.set_instruction_set(table.set);

        let zones = (0..6).map(|zone| {
            Zone::new(
                "limb",
                Shape::Capsule {
                    radius: 2.0,
                    height: 9.0,
                },
                Vector::from_angle(60.0 * zone as f32) * 6.0,
            )
        });
        let body = match feature {
            "hit zones" => zones.fold(Body::default().spin(90.0), Body::zone),
            "graze" => Body::circle(2.0).graze(20.0),
            _ => Body::circle(10.0),
        };
        let place = |_| {
            world.add_body(
                body.clone()
                    .at(somewhere(&mut random, [side; 2]))
                    .velocity(any_way(&mut random, 0.0, 20.0)),
            )
        };
        let bodies: Vec<_> = (0..n / 25)
            .map(place)
            .collect::<Result<_, _>>()
            .expect("valid bodies");
        for _ in 0..if feature == "bounce" { n / 25 } else { 0 } {
            let wall = Wall::cuboid([120.0, 8.0])
                .at(somewhere(&mut random, [side; 2]))
                .rotation(Rotation::degrees(360.0 * random.f32()));
            world.add_wall(wall).expect("a valid wall");
        }
        let shot = |index: usize| {
            let shot = Shot::new(
                format!("p{}", index % kinds).as_str().into(),
                somewhere(&mut random, [side; 2]),
                any_way(&mut random, 100.0, 400.0),
            );
            if feature == "homing" {
                shot.target(bodies[index % bodies.len()])
            } else {
                shot
            }
        };
        let shots = (0..n + 997).map(shot).collect();
        Self {
            world,
            bodies,
            shots,
            launched: 0,
            side,
            random,
        }
    }

    fn fill(&mut self, wanted: usize) {
        for _ in self.world.projectile_count()..wanted {
            self.world
                .launch(self.shots[self.launched % self.shots.len()])
                .expect("room");
            self.launched += 1;
        }
    }

    /// The mean time of a tick with `more` work in it, once it has filled up.
    fn time(&mut self, n: usize, mut more: impl FnMut(&mut Self)) -> f64 {
        let (warming, ticks) = (120, if n > 100_000 { 20 } else { 240 });
        let mut tick = |wanted: usize| {
            self.fill(wanted);
            more(self);
            self.world.step();
        };
        (1..=warming).for_each(|done| tick(n * done / warming));
        nanoseconds(|| (0..ticks).for_each(|_| tick(n))) / ticks as f64
    }

    fn somewhere(&mut self) -> Vector<2> {
        somewhere(&mut self.random, [self.side; 2])
    }
}

pub fn run(table: &Table) {
    for (feature, keys) in PROJECTILES {
        SIZES.into_iter().for_each(|n| {
            table.figure(feature, n, "ns", || {
                Stage::new(table, n, feature, keys).time(n, |_| {})
            })
        });
    }
    // Each of these is a plain tick with one thing more in it.
    let with = |name: &str, more: &mut dyn FnMut(&mut Stage)| {
        SIZES.into_iter().for_each(|n| {
            table.figure(name, n, "ns", || {
                Stage::new(table, n, "plain", "").time(n, &mut *more)
            })
        });
    };
    with("cancel", &mut |stage| {
        let area = Area::ball(stage.somewhere(), stage.side / 20.0);
        stage.world.cancel(area, None).expect("a valid area");
    });
    with("a body in and out", &mut |stage| {
        let (place, index) = (stage.somewhere(), stage.random.usize(..stage.bodies.len()));
        stage
            .world
            .remove_body(stage.bodies[index])
            .expect("a live body");
        stage.bodies[index] = stage
            .world
            .add_body(Body::circle(10.0).at(place))
            .expect("a valid body");
    });
    with("a wall in and out", &mut |stage| {
        let (place, oldest) = (
            stage.somewhere(),
            stage.world.walls().nth(20).map(|(wall, _)| wall),
        );
        oldest
            .into_iter()
            .for_each(|wall| stage.world.remove_wall(wall).expect("a live wall"));
        stage
            .world
            .add_wall(Wall::cuboid([120.0, 8.0]).at(place))
            .expect("a valid wall");
    });
    let mut data = DrawData::default();
    with("draw data", &mut |stage| {
        stage.world.write_instances(&mut data)
    });
    once(table);
    command(table);
}

/// What is done once, rather than in each tick.
fn once(table: &Table) {
    table.figure("launched in one tick", 50_000, "ns", || {
        let mut stage = Stage::new(table, 50_000, "plain", "");
        nanoseconds(|| {
            stage
                .world
                .launch_batch(&stage.shots[..50_000])
                .expect("valid shots");
            stage.world.step();
        })
    });
    table.figure("bodies moved", 10_000, "ns", || {
        let mut stage = Stage::new(table, 250_000, "plain", "");
        let places: Vec<_> = stage
            .bodies
            .iter()
            .map(|&body| stage.world.body(body).expect("a live body").position)
            .collect();
        stage.time(1, |stage| {
            stage
                .world
                .move_bodies(&stage.bodies, &places)
                .expect("live bodies")
        })
    });
    for n in [100, 10_000] {
        table.figure("hits of one aura", n, "ns", || {
            let mut stage = Stage::new(
                table,
                25 * n,
                "plain",
                "shape = { circle = 1e5 }\npierce = 'unlimited'",
            );
            let times = (0..9).map(|_| {
                let aura = stage.world.launch(stage.shots[0]).expect("room");
                let time = nanoseconds(|| stage.world.step());
                assert_eq!(stage.world.events().len(), n);
                stage.world.remove_projectile(aura).expect("a live aura");
                time
            });
            percentile(times.collect(), 0.5)
        });
    }
    let mut text = String::from("[projectile.slug]\n");
    for index in 0..45_000 {
        write!(text, "[[body]]\nname = 'b{index}'\nposition = [{index}.5, 2.25]\nshape = {{ circle = 0.5 }}\nhealth = 100\nteam = 'red'\nlayers = 3\n").expect("text");
    }
    table.figure("scene bytes loaded", text.len(), "ns", || {
        nanoseconds(|| {
            _ = Scene::<2>::from_toml(&text)
                .and_then(|scene| scene.world())
                .expect("a valid scene")
        })
    });
    let level = jobs::town(700);
    table.figure("triangles built", level.triangles.len(), "ns", || {
        let mut world =
            World3::new(&Arsenal::default(), Settings::default()).expect("valid settings");
        nanoseconds(|| {
            _ = world
                .add_wall(Wall::new(WallShape::Mesh(level)))
                .expect("a valid mesh")
        })
    });
}

/// `enfilade run --json`, from start to exit, on a ring of bullets that each hit a body.
fn command(table: &Table) {
    let program = std::env::current_exe()
        .expect("a path")
        .with_file_name("enfilade");
    if !program.exists() {
        return eprintln!("To time `enfilade run --json` too, first run `cargo build --release`.");
    }
    for n in SIZES {
        table.figure("run --json, a hit", n, "ns", || {
            let mut scene = tempfile::Builder::new().suffix(".toml").tempfile().expect("a temporary file");
            // One script may not fire a million in a tick.
            let (fan, emitters) = (n / 10, "[[emitter]]\npattern = 'fan'\n".repeat(10));
            let text = format!(
                "[world]\ncapacity = {n}\n[projectile.slug]\n[[body]]\nposition = [30, 0]\nshape = {{ circle = 20 }}\n\
                 [pattern.fan]\nsteps = [{{ fire = 'slug', fan = {fan}, spread = 40, speed = 100 }}]\n{emitters}"
            );
            std::io::Write::write_all(&mut scene, text.as_bytes()).expect("a temporary file");
            let mut run = Command::new(&program);
            run.arg("run").arg(scene.path()).args(["--ticks", "12", "--json"]);
            let mut lines = 0;
            let time = nanoseconds(|| lines = run.output().expect("a run").stdout.split(|&byte| byte == b'\n').count());
            assert!(lines > n, "only {lines} lines");
            time
        });
    }
}
