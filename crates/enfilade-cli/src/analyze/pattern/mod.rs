//! Can a pattern be dodged?

mod census;
mod heat_map;
mod player;
mod report;
mod survival;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use enfilade::Scene;
use enfilade_kits::dodge;

use self::census::Census;
use self::player::Arena;
pub use self::report::Report;
use super::Drafts;
use crate::run::SECONDS_A_KEYFRAME;
use crate::source::ticks_in;

const LONGEST: f64 = 600.0;

#[derive(clap::Args)]
#[group(id = "dodging")]
pub struct Options {
    /// How long the player must survive.
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    #[command(flatten)]
    player: player::Options,
    /// Above 1, the search goes wider and gives up later.
    #[arg(long, default_value_t = 1.0)]
    effort: f32,
    /// The games that each computer player plays at each rank; 0 for none.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(0..=99))]
    games: u8,
    /// Exit with status 1 if no route is found.
    #[arg(long)]
    pub require_route: bool,
    /// Draw the danger, the route and the safe spots, as a PNG.
    #[arg(long, value_name = "OUT")]
    heat_map: Option<PathBuf>,
    /// Write the route as a replay, if one is found.
    #[arg(long, value_name = "OUT")]
    replay: Option<PathBuf>,
}

impl Options {
    pub fn is_asked_for(&self) -> bool {
        self.require_route
            || self.heat_map.is_some()
            || self.replay.is_some()
            || self.player.is_given()
    }
}

pub fn study(
    scene: &Scene<2>,
    options: &Options,
    file: &str,
    drafts: &mut Drafts,
) -> Result<Report> {
    let ticks = ticks_in("--seconds", options.seconds, LONGEST, &scene.settings)? as usize;
    let is_armed =
        scene.emitters().count() + scene.guns().count() + scene.world()?.projectile_count() > 0;
    ensure!(is_armed, "{file} has no emitter, gun or shot to dodge");
    let arena = Arena::new(scene, &options.player)?;
    let (world, body) = arena.world(scene.settings.rank, scene.settings.seed, arena.start)?;

    let find = || {
        let route = dodge::find_route(&world, body, arena.avatar, ticks, options.effort)?;
        anyhow::Ok((
            dodge::map_danger(&world, body, arena.avatar, &route)?,
            route,
        ))
    };
    let (found, survival) = rayon::join(find, || survival::measure(&arena, ticks, options.games));
    let ((danger, route), survival) = (found?, survival?);

    let (mut world, mut census, mut path) = (world, Census::default(), vec![arena.start]);
    if options.replay.is_some() && route.hurt.is_none() {
        world.start_recording((SECONDS_A_KEYFRAME * scene.settings.tick_rate) as u32);
    }
    for &input in &route.moves {
        arena.avatar.play(&mut world, body, input)?;
        census.watch(scene, &world);
        path.push(world.body(body)?.position);
    }
    path.truncate(route.hurt.unwrap_or(ticks) + 2);
    if let Some((file, replay)) = options.replay.as_ref().zip(world.stop_recording()) {
        drafts.add(file, &replay.to_bytes())?;
    }
    census.finish(scene, world)?;

    let report =
        Report::new(&scene.settings, ticks, census).with_dodging(&arena, &route, &danger, survival);
    if let Some(out) = &options.heat_map {
        drafts.add(
            out,
            &heat_map::draw(file, &report, &danger, &route, &path).encode_png()?,
        )?;
    }
    Ok(report)
}

/// In 3D, it only counts bullets.
pub fn study_solid(
    scene: &Scene<3>,
    options: &Options,
    file: &str,
    _: &mut Drafts,
) -> Result<Report> {
    ensure!(
        !options.is_asked_for(),
        "{file} is in 3D, and dodging is analyzed only in 2D"
    );
    let ticks = ticks_in("--seconds", options.seconds, LONGEST, &scene.settings)? as usize;
    let (mut world, mut census) = (scene.world()?, Census::default());
    for _ in 0..ticks {
        world.step();
        census.watch(scene, &world);
    }
    census.finish(scene, world)?;
    Ok(Report::new(&scene.settings, ticks, census))
}
