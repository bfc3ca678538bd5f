//! Each feature on its own, at three sizes, to find the slow ones.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use enfilade::{
    Area, Arsenal, Body, BodyHandle, Bounds, Colour, DrawData, Rotation, Scene, Settings, Shape,
    Shot, Vec2, Wall, WallShape, World2, World3, Zone,
};
use fastrand::Rng;

use crate::jobs::{self, random_point, random_velocity};
use crate::ours::add_owner;
use crate::table::Table;
use crate::timing::{mean_nanoseconds, median, nanoseconds};

const SIZES: [usize; 3] = [100, 10_000, 1_000_000];
const PROJECTILES_PER_BODY: usize = 25;
const BODY_RADIUS: f32 = 10.0;
const WALL_SIZE: [f32; 2] = [120.0, 8.0];
const WARM_UP_TICKS: usize = 120;

/// The name of each feature, and the keys that its projectile has besides a lifetime and a shape.
/// [`Arena::new`] also sets some of them up by name.
const FEATURES: [(&str, &str); 13] = [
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
        "timeline = [{ speed = 40, over = 0.5 }, \
         { angle = 90, speed = 300, over = 0.5, ease = 'out' }]",
    ),
    ("200 definitions", ""),
];

/// A square field that is kept full. It grows with the number of projectiles, so that the rate of
/// hits for each stays the same.
struct Arena {
    world: World2,
    bodies: Vec<BodyHandle>,
    /// Launched in order, starting again after the last.
    shots: Vec<Shot<2>>,
    launched: usize,
    side: f32,
    random: Rng,
}

impl Arena {
    fn plain(table: &Table, n: usize) -> Self {
        Self::new(table, n, "plain", "")
    }

    fn new(table: &Table, n: usize, feature: &str, keys: &str) -> Self {
        let side = 60.0 * (n as f32).sqrt();
        let definitions = if feature == "200 definitions" { 200 } else { 1 };
        let settings = Settings {
            capacity: n as u32,
            bounds: Some(Bounds::new([0.0; 2], [side; 2])),
            ..Settings::default()
        };
        let mut world = World2::new(&arsenal(definitions, keys), settings).expect("valid settings");
        world.set_instruction_set(table.set);
        let mut arena = Self {
            world,
            bodies: Vec::new(),
            shots: Vec::new(),
            launched: 0,
            side,
            random: Rng::with_seed(9),
        };
        arena.add_bodies(n / PROJECTILES_PER_BODY, &body_for(feature));
        if feature == "bounce" {
            arena.add_walls(n / PROJECTILES_PER_BODY);
        }
        // More than `n`, by a prime, so that the shots in flight are not always the same ones.
        arena.prepare_shots(n + 997, definitions, feature == "homing");
        arena
    }

    fn random_point(&mut self) -> Vec2 {
        random_point(&mut self.random, [self.side; 2])
    }

    fn add_bodies(&mut self, count: usize, template: &Body<2>) {
        for _ in 0..count {
            let position = self.random_point();
            let velocity = random_velocity(&mut self.random, 0.0..20.0);
            let body = template.clone().at(position).velocity(velocity);
            self.bodies
                .push(self.world.add_body(body).expect("a valid body"));
        }
    }

    fn add_walls(&mut self, count: usize) {
        for _ in 0..count {
            let position = self.random_point();
            let rotation = Rotation::degrees(360.0 * self.random.f32());
            let wall = Wall::cuboid(WALL_SIZE).at(position).rotation(rotation);
            self.world.add_wall(wall).expect("a valid wall");
        }
    }

    fn prepare_shots(&mut self, count: usize, definitions: usize, have_targets: bool) {
        self.shots.reserve_exact(count);
        let owner = add_owner(&mut self.world);
        for index in 0..count {
            let name = format!("p{}", index % definitions);
            let position = self.random_point();
            let velocity = random_velocity(&mut self.random, 100.0..400.0);
            let mut shot = Shot::new(name.as_str().into(), position, velocity)
                .owner(owner)
                .colour(Colour((index as u32).to_ne_bytes()));
            if have_targets {
                shot = shot.target(self.bodies[index % self.bodies.len()]);
            }
            self.shots.push(shot);
        }
    }

    fn top_up(&mut self, wanted: usize) {
        for _ in self.world.projectile_count()..wanted {
            let shot = self.shots[self.launched % self.shots.len()];
            self.world.launch(shot).expect("room in the pool");
            self.launched += 1;
        }
    }

    /// Fills up to `n` projectiles, and returns the mean time of a tick that includes `extra_work`.
    fn time_tick(&mut self, n: usize, mut extra_work: impl FnMut(&mut Self)) -> f64 {
        let mut tick = |wanted: usize| {
            self.top_up(wanted);
            extra_work(self);
            self.world.step();
        };
        for done in 1..=WARM_UP_TICKS {
            tick(n * done / WARM_UP_TICKS);
        }
        let timed_ticks = if n > 100_000 { 20 } else { 240 };
        mean_nanoseconds(timed_ticks, || tick(n))
    }

    fn cancel_in_circle(&mut self) {
        let area = Area::ball(self.random_point(), self.side / 20.0);
        self.world.cancel(area, None).expect("a valid area");
    }

    fn replace_body(&mut self) {
        let body = Body::circle(BODY_RADIUS).at(self.random_point());
        let index = self.random.usize(..self.bodies.len());
        self.world
            .remove_body(self.bodies[index])
            .expect("a live body");
        self.bodies[index] = self.world.add_body(body).expect("a valid body");
    }

    /// Adds a wall and, once there are more than twenty, removes one.
    fn replace_wall(&mut self) {
        let wall = Wall::cuboid(WALL_SIZE).at(self.random_point());
        let surplus = self.world.walls().nth(20).map(|(handle, _)| handle);
        if let Some(handle) = surplus {
            self.world.remove_wall(handle).expect("a live wall");
        }
        self.world.add_wall(wall).expect("a valid wall");
    }
}

/// The projectiles `p0`, `p1` and so on, each with the same `keys`.
fn arsenal(definitions: usize, keys: &str) -> Arsenal {
    let mut text = String::new();
    for index in 0..definitions {
        writeln!(text, "[projectile.p{index}]\nextends = 'base'\n{keys}").expect("text");
    }
    text += "[projectile.base]\nlifetime = 2\nshape = { circle = 2 }\n";
    Arsenal::from_toml(&text).expect("valid TOML")
}

fn body_for(feature: &str) -> Body<2> {
    match feature {
        "hit zones" => {
            let limb = Shape::Capsule {
                radius: 2.0,
                height: 9.0,
            };
            let mut body = Body::default().spin(90.0);
            for index in 0..6 {
                let offset = Vec2::from_angle(60.0 * index as f32) * 6.0;
                body = body.zone(Zone::new("limb", limb, offset));
            }
            body
        }
        "graze" => Body::circle(2.0).graze(20.0),
        _ => Body::circle(BODY_RADIUS),
    }
}

pub fn run(table: &Table) {
    for (feature, keys) in FEATURES {
        for n in SIZES {
            table.figure(feature, n, "ns", || {
                Arena::new(table, n, feature, keys).time_tick(n, |_| {})
            });
        }
    }
    plain_tick_with(table, "cancel", &mut Arena::cancel_in_circle);
    plain_tick_with(table, "a body in and out", &mut Arena::replace_body);
    plain_tick_with(table, "a wall in and out", &mut Arena::replace_wall);
    let mut data = DrawData::default();
    plain_tick_with(table, "draw data", &mut |arena| {
        arena.world.write_instances(&mut data)
    });
    launch_batch(table);
    move_bodies(table);
    aura_hits(table);
    load_scene(table);
    build_mesh(table);
    run_json(table);
}

fn plain_tick_with(table: &Table, name: &str, extra_work: &mut dyn FnMut(&mut Arena)) {
    for n in SIZES {
        table.figure(name, n, "ns", || {
            Arena::plain(table, n).time_tick(n, &mut *extra_work)
        });
    }
}

fn launch_batch(table: &Table) {
    const SHOTS: usize = 50_000;
    table.figure("launched in one tick", SHOTS, "ns", || {
        let mut arena = Arena::plain(table, SHOTS);
        nanoseconds(|| {
            arena
                .world
                .launch_batch(&arena.shots[..SHOTS])
                .expect("valid shots");
            arena.world.step();
        })
    });
}

fn move_bodies(table: &Table) {
    const BODIES: usize = 10_000;
    table.figure("bodies moved", BODIES, "ns", || {
        let mut arena = Arena::plain(table, BODIES * PROJECTILES_PER_BODY);
        let position = |&body: &BodyHandle| arena.world.body(body).expect("a live body").position;
        let positions: Vec<Vec2> = arena.bodies.iter().map(position).collect();
        arena.time_tick(1, |arena| {
            arena
                .world
                .move_bodies(&arena.bodies, &positions)
                .expect("live bodies");
        })
    });
}

/// One projectile that covers the field, and hits every body in one tick.
fn aura_hits(table: &Table) {
    let keys = "shape = { circle = 1e5 }\npierce = 'unlimited'";
    for bodies in [100, 10_000] {
        table.figure("hits of one aura", bodies, "ns", || {
            let mut arena = Arena::new(table, bodies * PROJECTILES_PER_BODY, "plain", keys);
            let mut times = Vec::new();
            for _ in 0..9 {
                let aura = arena
                    .world
                    .launch(arena.shots[0])
                    .expect("room in the pool");
                times.push(nanoseconds(|| arena.world.step()));
                assert_eq!(arena.world.events().len(), bodies);
                arena.world.remove_projectile(aura).expect("a live aura");
            }
            median(times)
        });
    }
}

fn load_scene(table: &Table) {
    let mut text = String::from("[projectile.slug]\n");
    for index in 0..45_000 {
        text += &format!("[[body]]\nname = 'b{index}'\nposition = [{index}.5, 2.25]\n");
        text += "shape = { circle = 0.5 }\nhealth = 100\nteam = 'red'\nlayers = 3\n";
    }
    table.figure("scene bytes loaded", text.len(), "ns", || {
        nanoseconds(|| {
            let scene = Scene::<2>::from_toml(&text).expect("a valid scene");
            scene.world().expect("a valid scene");
        })
    });
}

fn build_mesh(table: &Table) {
    let level = jobs::town(700);
    table.figure("triangles built", level.triangles.len(), "ns", || {
        let mut world =
            World3::new(&Arsenal::default(), Settings::default()).expect("valid settings");
        nanoseconds(|| {
            let wall = Wall::new(WallShape::Mesh(level));
            world.add_wall(wall).expect("a valid mesh");
        })
    });
}

/// `enfilade run --json`, from start to exit, on a fan of bullets that each hit a body.
fn run_json(table: &Table) {
    let program = std::env::current_exe()
        .expect("a path")
        .with_file_name("enfilade");
    if !program.exists() {
        eprintln!("To time `enfilade run --json` too, first run `cargo build --release`.");
        return;
    }
    for n in SIZES {
        table.figure("run --json, a hit", n, "ns", || time_run_json(&program, n));
    }
}

fn time_run_json(program: &Path, hits: usize) -> f64 {
    let file = tempfile::Builder::new()
        .suffix(".toml")
        .tempfile()
        .expect("a temporary file");
    std::fs::write(file.path(), fan_scene(hits)).expect("a temporary file");
    let mut command = Command::new(program);
    command
        .arg("run")
        .arg(file.path())
        .args(["--ticks", "12", "--json"]);
    let mut lines = 0;
    let time = nanoseconds(|| {
        let output = command.output().expect("a run");
        lines = output.stdout.split(|&byte| byte == b'\n').count();
    });
    assert!(lines > hits, "only {lines} lines");
    time
}

fn fan_scene(bullets: usize) -> String {
    // One script may not fire a million bullets in a tick, so several share them.
    const EMITTERS: usize = 10;
    let fan = bullets / EMITTERS;
    let emitters = "[[emitter]]\npattern = 'fan'\n".repeat(EMITTERS);
    format!(
        "[world]\ncapacity = {bullets}\n\
         [projectile.slug]\n\
         [[body]]\nposition = [30, 0]\nshape = {{ circle = 20 }}\n\
         [pattern.fan]\nsteps = [{{ fire = 'slug', fan = {fan}, spread = 40, speed = 100 }}]\n\
         {emitters}"
    )
}
