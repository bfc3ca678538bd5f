//! A program of its own, as it counts all of its allocations.

use enfilade::{DrawData, Scene, Snapshot};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const BUSY: &str = "
    [world]
    history = 0.25
    bounds = { min = [-300, -300], max = [300, 300] }
    [projectile.rice]
    shape = { circle = 1 }
    look = { ordered = true }
    lifetime = 2
    bounce = { count = 1 }
    pierce = 1
    [projectile.shell]
    homing = { turn_rate = 90 }
    splash = { radius = 30 }
    effects = { hit = 'boom' }
    children = [{ projectile = 'rice', count = 5, speed = 50 }]
    [weapon.cannon]
    projectile = 'shell'
    speed = 200
    cooldown = 0.05
    [weapon.ray]
    beam = { damage_per_second = 1 }
    [pattern.storm]
    steps = [{ repeat = 'forever', every = 0.05, steps = [
        { fire = 'rice', ring = 60, angle = '6 * (i % 4)', speed = 150, timeline = [{ angle = 30, over = 0.5 }] },
    ] }]
    [[emitter]]
    pattern = 'storm'
    [[gun]]
    weapon = 'cannon'
    aim = 'automatic'
    [[gun]]
    weapon = 'ray'
    aim = 'automatic'
    turret = { turn_rate = 90 }
    [[body]]
    position = [0, 40]
    shape = { box = [8, 2] }
    spin = 100
    health = 1e6
    [[body]]
    position = [0, -40]
    spin = 40
    health = 1e6
    zones = [{ name = 'arm', shape = { circle = 4 }, position = [6, 0] }]
    [[wall]]
    position = [100, 0]
    shape = { box = [5, 200] }
";

#[test]
fn a_warm_step_draw_save_and_restore_allocate_nothing() {
    let mut world = Scene::<2>::from_toml(BUSY).unwrap().world().unwrap();
    // Enough bodies for each past tick to keep its grid.
    for index in 0..80 {
        world
            .add_body(
                enfilade::Body::circle(5.0)
                    .at(enfilade::Vector::from_angle(18.0 * index as f32) * (70 + index) as f32),
            )
            .unwrap();
    }
    let gun = world.guns().next().unwrap();
    world.set_rewind(gun, 0.1).unwrap();
    let (mut snapshot, mut data, mut events) = (Snapshot::new(&world), DrawData::with_details(), 0);
    let mut frames = |count: u32| {
        for _ in 0..count {
            world.save(&mut snapshot);
            world.step();
            world.restore(&snapshot);
            world.step();
            world.write_instances(&mut data);
            std::hint::black_box(world.checksum());
            events += world.events().len();
        }
    };
    frames(1500);
    let region = Region::new(HEAP);
    frames(300);
    std::hint::black_box(enfilade::Tag::from("a name that is new to the process"));
    assert_eq!(
        (region.change().allocations, region.change().reallocations),
        (0, 0)
    );
    assert!(events > 10_000 && data.instances.len() > 1000);
}
