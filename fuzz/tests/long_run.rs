//! Runs a busy scene for ten minutes of game time, or for as many hours as `ENFILADE_HOURS` says.

use std::collections::VecDeque;

use enfilade::{Body, BodyHandle, EventKind, Loader, Target, Wall, WallHandle, World2};
use fastrand::Rng;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const TICKS_PER_HOUR: f64 = 216_000.0;
/// After two minutes, every buffer should have reached its size.
const WARM_TICK: u64 = 7200;
const RIFLE_COOLDOWN: f64 = 0.07;
/// The seconds that the rifle's shots take to reach the post.
const FLIGHT_TIME: f64 = 0.123;

/// Only the rifle and the post are timed. The rest keeps the world busy.
const SCENE: &str = "
    [world]
    capacity = 2000
    history = 0.05
    bounds = { min = [-100, -100], max = [2000, 100] }
    [projectile]
    slug = {}
    aura = { shape = { circle = 30 }, pierce = 'unlimited', lifetime = 1e7, through_walls = true, damage = 0.1 }
    rice = { shape = { circle = 1 }, lifetime = 1.5, bounce = { count = 1 }, damage = 0.1 }
    shell = { homing = { turn_rate = 200 }, lifetime = 2, splash = { radius = 9, damage = 1 }, effects = { flight = 'smoke', hit = 'boom' }, children = [{ projectile = 'rice', count = 4, speed = 50 }] }
    [weapon]
    rifle = { projectile = 'slug', speed = 100, cooldown = 0.07 }
    cannon = { projectile = 'shell', speed = 80, cooldown = 0.11, range = 150, avoid_overkill = true, magazine = { size = 9, reload = 0.4 } }
    [pattern]
    storm = { steps = [{ repeat = 'forever', every = 0.25, steps = [{ fire = 'rice', ring = 20, angle = 'rand(0, 18)', speed = 70, timeline = [{ angle = 40, over = 0.5 }] }] }] }
    [[body]]
    name = 'post'
    position = [1013.3, 0]
    shape = { circle = 1 }
    [[gun]]
    name = 'rifle'
    weapon = 'rifle'
    position = [1000, 0]
    [[gun]]
    weapon = 'cannon'
    aim = 'automatic'
    [[emitter]]
    pattern = 'storm'
    [[shot]]
    projectile = 'aura'
    velocity = [0, 0]";

fn heap_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Adds a body and a wall, and removes the oldest pair once there are more than 15.
fn churn(world: &mut World2, added: &mut VecDeque<(BodyHandle, WallHandle)>, random: &mut Rng) {
    let mut random_vector = |size: f32| [0; 2].map(|_| size * (2.0 * random.f32() - 1.0));
    let body = Body::circle(3.0).at(random_vector(80.0)).health(3.0);
    let wall = Wall::cuboid([9.0, 2.0]).at(random_vector(80.0));
    let body = world.add_body(body.velocity(random_vector(20.0))).unwrap();
    let wall = world.add_wall(wall).unwrap();
    added.push_back((body, wall));
    if added.len() > 15 {
        let (body, wall) = added.pop_front().unwrap();
        world.remove_body(body).unwrap();
        world.remove_wall(wall).unwrap();
    }
}

#[test]
fn memory_stays_flat_and_times_stay_exact() {
    let hours: f64 =
        std::env::var("ENFILADE_HOURS").map_or(1.0 / 6.0, |hours| hours.parse().unwrap());
    let ticks = (hours * TICKS_PER_HOUR) as u64;
    let scene = Loader::new()
        .with_file("a.toml", SCENE.as_bytes())
        .scene::<2>("a.toml")
        .unwrap();
    let mut world = scene.world().unwrap();
    let post = scene.body("post").unwrap();
    let rifle = scene.gun("rifle").unwrap();
    let mut added = VecDeque::new();
    let mut random = Rng::with_seed(1);
    let mut shots = 0.0;
    let mut hits = 0.0;
    let mut other_hits = 0;
    let mut warm_bytes = 0;
    for tick in 0..ticks {
        if tick % 10 == 0 {
            churn(&mut world, &mut added, &mut random);
        }
        world.step();
        for event in world.events() {
            match event.kind {
                EventKind::Volley { gun, .. } if gun == rifle => {
                    assert!(
                        (event.time - RIFLE_COOLDOWN * shots).abs() < 1e-9,
                        "shot {shots} at {}",
                        event.time
                    );
                    shots += 1.0;
                }
                EventKind::Hit { contact, .. } if contact.target == Target::Body(post) => {
                    assert!(
                        (event.time - RIFLE_COOLDOWN * hits - FLIGHT_TIME).abs() < 5e-6,
                        "hit {hits} at {}",
                        event.time
                    );
                    hits += 1.0;
                }
                EventKind::Hit { .. } => other_hits += 1,
                _ => {}
            }
        }
        if tick == WARM_TICK {
            warm_bytes = heap_bytes();
        }
    }
    let final_bytes = heap_bytes();
    println!("{hours} hours: {shots} shots, {other_hits} other hits");
    println!("{warm_bytes} bytes after 2 minutes, and {final_bytes} at the end");
    assert!((shots - world.time() / RIFLE_COOLDOWN).abs() <= 1.0);
    assert!(shots - hits <= 2.0);
    assert!(other_hits > ticks / 10);
    assert!(final_bytes < warm_bytes + warm_bytes / 4);
}
