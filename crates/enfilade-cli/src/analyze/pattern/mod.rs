//! Finds out whether a pattern can be dodged, and how hard that is.

mod arena;
mod census;
mod heat_map;
mod report;
mod survival;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use enfilade::{BodyHandle, Scene, Settings, World2};
use enfilade_kits::dodge::{self, Avatar, Danger, Route};

use self::arena::Arena;
use self::census::Census;
use self::report::Dodging;
pub use self::report::Report;
use super::PendingFiles;
use crate::replay::start_recording;
use crate::source::seconds_to_ticks;

const MAX_SECONDS: f64 = 600.0;

#[derive(clap::Args)]
#[group(id = "dodging")]
pub struct Options {
    /// How long the player must survive.
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    #[command(flatten)]
    player: arena::PlayerOptions,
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

    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.heat_map.iter().chain(&self.replay)
    }

    fn ticks<const N: usize>(&self, settings: &Settings<N>) -> Result<usize> {
        Ok(seconds_to_ticks("--seconds", self.seconds, MAX_SECONDS, settings)? as usize)
    }
}

pub fn analyze_2d(
    scene: &Scene<2>,
    options: &Options,
    file: &str,
    pending: &mut PendingFiles,
) -> Result<Report> {
    let settings = &scene.settings;
    let ticks = options.ticks(settings)?;
    let threat_count =
        scene.emitters().count() + scene.guns().count() + scene.world()?.projectile_count();
    ensure!(
        threat_count > 0,
        "{file} has no emitter, gun or shot to dodge"
    );
    let arena = Arena::new(scene, &options.player)?;
    let (mut world, player) = arena.world(settings.rank, settings.seed, arena.start)?;

    let (searched, survival) = rayon::join(
        || search(&world, player, arena.avatar, ticks, options.effort),
        || survival::measure(&arena, ticks, options.games),
    );
    let (route, danger) = searched?;
    let survival = survival?;

    // Playing the route gives its path, its replay and the count of bullets.
    if options.replay.is_some() && route.hurt.is_none() {
        start_recording(&mut world);
    }
    let mut census = Census::default();
    let mut path = vec![arena.start];
    for &input in &route.moves {
        arena.avatar.play(&mut world, player, input)?;
        census.add_tick(scene, &world);
        path.push(world.body(player)?.position);
    }
    if let Some(hit_tick) = route.hurt {
        // The start, and the end of each tick up to that of the hit.
        path.truncate(hit_tick + 2);
    }
    if let Some(out) = &options.replay
        && let Some(replay) = world.stop_recording()
    {
        pending.add(out, &replay.to_bytes())?;
    }
    census.count_survivors(scene, world)?;

    let dodging = Dodging::new(&arena, &route, &danger, survival);
    let report = Report::new(settings, ticks, census, Some(dodging));
    if let Some(out) = &options.heat_map {
        let picture = heat_map::draw(file, &report, &danger, &route, &path);
        pending.add(out, &picture.encode_png()?)?;
    }
    Ok(report)
}

fn search(
    world: &World2,
    player: BodyHandle,
    avatar: Avatar,
    ticks: usize,
    effort: f32,
) -> Result<(Route, Danger)> {
    let route = dodge::find_route(world, player, avatar, ticks, effort)?;
    let danger = dodge::map_danger(world, player, avatar, &route)?;
    Ok((route, danger))
}

/// In 3D, the analysis only counts bullets.
pub fn analyze_3d(
    scene: &Scene<3>,
    options: &Options,
    file: &str,
    _: &mut PendingFiles,
) -> Result<Report> {
    ensure!(
        !options.is_asked_for(),
        "{file} is in 3D, and dodging is analyzed only in 2D"
    );
    let ticks = options.ticks(&scene.settings)?;
    let mut world = scene.world()?;
    let mut census = Census::default();
    for _ in 0..ticks {
        world.step();
        census.add_tick(scene, &world);
    }
    census.count_survivors(scene, world)?;
    Ok(Report::new(&scene.settings, ticks, census, None))
}
