//! The file that a command works on.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use enfilade::{AnyScene, Bounds, Loader, Settings};

use crate::output;
use crate::picture::Sprites;

#[derive(Clone, clap::Args)]
pub struct Source {
    /// A scene, a file of patterns, or a BulletML file.
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// Play this pattern, in place of the file's emitters.
    #[arg(long, value_name = "NAME")]
    pub pattern: Option<String>,
    /// The difficulty from 0 to 1, in place of the scene's.
    #[arg(long)]
    rank: Option<f64>,
    /// In place of the scene's.
    #[arg(long)]
    seed: Option<u64>,
    /// Ticks a second, in place of the scene's.
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
}

impl Source {
    /// Loads the scene for a command that is to write `outputs`.
    pub fn load<'a>(&self, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<AnyScene> {
        let mut inputs = Vec::new();
        let scene = self.load_listing_files(&mut inputs)?;
        let sprites = match &scene {
            AnyScene::D2(scene) => Sprites::files(scene),
            AnyScene::D3(scene) => Sprites::files(scene),
        };
        inputs.extend(sprites.into_values());
        output::check_distinct(outputs, &inputs)?;
        Ok(scene)
    }

    /// Loads the scene, and adds to `files` each file that it read or tried to read.
    pub fn load_listing_files(&self, files: &mut Vec<PathBuf>) -> Result<AnyScene> {
        let mut loader = match &self.pattern {
            Some(pattern) => Loader::new().pattern(pattern),
            None => Loader::new(),
        };
        let loaded = loader.preview(&self.path);
        files.extend_from_slice(loader.files());
        let mut scene = loaded?;
        match &mut scene {
            AnyScene::D2(scene) => self.override_settings(&mut scene.settings)?,
            AnyScene::D3(scene) => self.override_settings(&mut scene.settings)?,
        }
        Ok(scene)
    }

    fn override_settings<const N: usize>(&self, settings: &mut Settings<N>) -> Result<()> {
        settings.rank = self.rank.unwrap_or(settings.rank);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.tick_rate = self.tick_rate.unwrap_or(settings.tick_rate);
        Ok(settings.faults().first()?)
    }
}

/// Checks that the time which `option` gives is from 0 to `max_seconds`.
pub fn check_seconds(option: &str, seconds: f64, max_seconds: f64) -> Result<()> {
    ensure!(
        (0.0..=max_seconds).contains(&seconds),
        "{option} must be from 0 to {max_seconds}"
    );
    Ok(())
}

/// Checks the time that `option` gives, and rounds it to the nearest tick.
pub fn seconds_to_ticks<const N: usize>(
    option: &str,
    seconds: f64,
    max_seconds: f64,
    settings: &Settings<N>,
) -> Result<u64> {
    check_seconds(option, seconds, max_seconds)?;
    Ok((seconds * settings.tick_rate).round() as u64)
}

/// The playfield, or else the bounds.
pub fn play_area<const N: usize>(settings: &Settings<N>) -> Option<Bounds<N>> {
    match settings.field {
        Some(field) => Some(Bounds::new(field.min, field.max)),
        None => settings.bounds,
    }
}
