//! A busy scene for a long time: ten minutes of it, or as many hours as `ENFILADE_HOURS` says.

use std::collections::VecDeque;

use enfilade::{Body, EventKind, Loader, Target, Wall};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// The rifle fires every 0.07 s, and its shots take 0.123 s to reach the post. The rest is noise.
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

#[test]
fn memory_stays_flat_and_times_stay_exact() {
    let hours: f64 =
        std::env::var("ENFILADE_HOURS").map_or(1.0 / 6.0, |hours| hours.parse().unwrap());
    let scene = Loader::new()
        .with_file("a.toml", SCENE.as_bytes())
        .scene::<2>("a.toml")
        .unwrap();
    let (mut world, post, rifle) = (
        scene.world().unwrap(),
        scene.body("post").unwrap(),
        scene.gun("rifle").unwrap(),
    );
    let (mut bodies, mut walls, random) = (
        VecDeque::new(),
        VecDeque::new(),
        &mut fastrand::Rng::with_seed(1),
    );
    let (ticks, mut shots, mut hits, mut others, mut warm) =
        ((hours * 216_000.0) as u64, 0.0, 0.0, 0, 0);
    let held = || HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated;
    for tick in 0..ticks {
        if tick % 10 == 0 {
            let [place, other, way] =
                [80.0, 80.0, 20.0].map(|size| [0; 2].map(|_| size * (2.0 * random.f32() - 1.0)));
            bodies.push_back(
                world
                    .add_body(Body::circle(3.0).at(place).velocity(way).health(3.0))
                    .unwrap(),
            );
            walls.push_back(world.add_wall(Wall::cuboid([9.0, 2.0]).at(other)).unwrap());
            if bodies.len() > 15 {
                world.remove_body(bodies.pop_front().unwrap()).unwrap();
                world.remove_wall(walls.pop_front().unwrap()).unwrap();
            }
        }
        world.step();
        for event in world.events() {
            match event.kind {
                EventKind::Volley { gun, .. } if gun == rifle => {
                    assert!(
                        (event.time - 0.07 * shots).abs() < 1e-9,
                        "shot {shots} at {}",
                        event.time
                    );
                    shots += 1.0;
                }
                EventKind::Hit { contact, .. } if contact.target == Target::Body(post) => {
                    assert!(
                        (event.time - 0.07 * hits - 0.123).abs() < 5e-6,
                        "hit {hits} at {}",
                        event.time
                    );
                    hits += 1.0;
                }
                EventKind::Hit { .. } => others += 1,
                _ => {}
            }
        }
        warm = if tick == 7200 { held() } else { warm };
    }
    println!(
        "{hours} hours: {shots} shots, {others} other hits, {warm} bytes after 2 minutes and {} at the end",
        held()
    );
    assert!(
        (shots - world.time() / 0.07).abs() <= 1.0 && shots - hits <= 2.0 && others > ticks / 10
    );
    assert!(held() < warm + warm / 4);
}
