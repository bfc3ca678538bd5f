//! The Rust side. `side.c`, `Side.cs` and `side.mjs` do the same.

use std::hint::black_box;

use anyhow::Result;
use enfilade::{DrawData, EventKind, Scene, Shot, Vec2};

/// The frames over which the pool fills.
pub const FILLING: usize = 600;

fn floats(path: &str) -> Result<Vec<f32>> {
    let bytes = std::fs::read(path)?;
    let (words, _) = bytes.as_chunks();
    Ok(words.iter().copied().map(f32::from_ne_bytes).collect())
}

pub fn run() -> Result<()> {
    let mut world = Scene::<2>::load("scene.toml")?.world()?;
    let bodies: Vec<_> = world.bodies().collect();
    let capacity = world.settings().capacity as usize;
    let places = floats("places.f32")?;
    let walk: Vec<&[Vec2]> = bytemuck::cast_slice(&places).chunks(bodies.len()).collect();
    let shot = |&[x, y, dx, dy, turn]: &[f32; 5]| {
        Shot::new("bullet".into(), [x, y], [dx, dy])
            .turn_rate(turn)
            .owner(bodies[0])
    };
    let launches = floats("launches.f32")?;
    let (launches, _) = launches.as_chunks();
    let shots: Vec<_> = launches.iter().map(shot).collect();
    let mut draw = DrawData::default();
    let mut frame = 0;
    let mut next = 0;
    let mut hits = 0;
    let mut drawn = 0;

    for line in std::io::stdin().lines() {
        let frames: usize = line?.parse()?;
        for _ in 0..frames {
            frame += 1;
            let goal = capacity * frame.min(FILLING) / FILLING;
            let wanted = goal
                .saturating_sub(world.projectile_count())
                .min(shots.len());
            if next + wanted > shots.len() {
                next = 0;
            }
            world.launch_batch(&shots[next..next + wanted])?;
            next += wanted;
            world.move_bodies(&bodies, walk[frame % walk.len()])?;
            world.step();
            for event in world.events() {
                if let EventKind::Hit { projectile, .. } = &event.kind {
                    hits += projectile.serial;
                }
            }
            world.write_instances(&mut draw);
            drawn += black_box(&draw).instances.len();
        }
        if frames == 0 {
            println!("{:016x} {hits} {drawn}", world.checksum())
        } else {
            println!()
        }
    }
    Ok(())
}
