//! What the sides play. It is written as files, so that no side times its own arithmetic.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use enfilade::{Scene, Shape, Vec2};

use crate::jobs::Job;
use crate::{fight, side};

/// A job's bodies walk out for this many frames, and then back.
const WALK_FRAMES: usize = 8;

pub struct Workload {
    pub name: &'static str,
    /// The number of projectiles.
    pub n: usize,
    /// The frames after which projectiles end as fast as they are launched.
    pub settling: usize,
    scene: String,
    /// A position, a velocity and a turn rate for each launch that the game makes.
    launches: Vec<f32>,
    /// The bodies' positions, for each frame of a walk that repeats.
    places: Vec<Vec2>,
}

impl Workload {
    pub fn of_job(name: &'static str, job: &Job<2>) -> Result<Self> {
        let mut launches = Vec::new();
        for launch in &job.launches {
            launches.extend(launch.position.0);
            launches.extend(launch.velocity.0);
            launches.push(launch.turn_rate);
        }

        let mut crowd = job.crowd.clone();
        let mut walk = Vec::new();
        for _ in 0..WALK_FRAMES {
            walk.push(crowd.to.clone());
            crowd.advance();
        }
        let way_back = walk[1..WALK_FRAMES - 1].iter().rev();
        Ok(Self {
            name,
            n: job.n,
            settling: side::FILLING + job.settling,
            scene: scene_toml(job)?,
            launches,
            places: walk.iter().chain(way_back).flatten().copied().collect(),
        })
    }

    /// Its guns and patterns fire all its projectiles.
    pub fn fight(n: usize) -> Result<Self> {
        let scene = fight::text(n);
        let world = Scene::<2>::from_toml(&scene)?.world()?;
        let mut places = Vec::new();
        for frame in 0..fight::FRAMES_PER_LAP {
            places.push(fight::player_position(frame));
            for enemy in world.bodies().skip(1) {
                places.push(world.body(enemy)?.position);
            }
        }
        Ok(Self {
            name: "fight",
            n,
            settling: fight::WARM_UP_FRAMES,
            scene,
            launches: Vec::new(),
            places,
        })
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::write(folder.join("scene.toml"), &self.scene)?;
        fs::write(
            folder.join("launches.f32"),
            bytemuck::cast_slice(&self.launches),
        )?;
        fs::write(
            folder.join("places.f32"),
            bytemuck::cast_slice(&self.places),
        )?;
        Ok(())
    }
}

fn scene_toml(job: &Job<2>) -> Result<String> {
    let Job {
        n,
        radius,
        lifetime,
        ..
    } = job;
    let max = job.bounds.context("the job needs bounds")?.max.0;
    let mut scene = format!(
        "world = {{ capacity = {n}, bounds = {{ min = [0, 0], max = {max:?} }} }}
        projectile.bullet = {{ shape = {{ circle = {radius} }}, lifetime = {lifetime} }}\n"
    );
    for (position, shape) in job.crowd.to.iter().zip(&job.shapes) {
        let Shape::Circle(radius) = shape else {
            bail!("the job needs round bodies")
        };
        let position = position.0;
        scene += &format!("[[body]]\nposition = {position:?}\nshape = {{ circle = {radius} }}\n");
    }
    Ok(scene)
}
