//! The file that a command works on.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use enfilade::{AnyScene, Bounds, Loader, Settings};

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
    pub fn load(&self) -> Result<AnyScene> {
        self.load_noting(&mut Vec::new())
    }

    /// Adds to `files` those that it reads or tries to.
    pub fn load_noting(&self, files: &mut Vec<PathBuf>) -> Result<AnyScene> {
        let mut loader = self.pattern.iter().fold(Loader::new(), Loader::pattern);
        let scene = loader.preview(&self.path);
        files.extend_from_slice(loader.files());
        let mut scene = scene?;
        match &mut scene {
            AnyScene::D2(scene) => self.adjust(&mut scene.settings)?,
            AnyScene::D3(scene) => self.adjust(&mut scene.settings)?,
        }
        Ok(scene)
    }

    fn adjust<const N: usize>(&self, settings: &mut Settings<N>) -> Result<()> {
        settings.rank = self.rank.unwrap_or(settings.rank);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.tick_rate = self.tick_rate.unwrap_or(settings.tick_rate);
        Ok(settings.faults().first()?)
    }
}

/// The ticks nearest to the time that an option gives, which may be up to `most` seconds.
pub fn ticks_in<const N: usize>(
    option: &str,
    seconds: f64,
    most: f64,
    settings: &Settings<N>,
) -> Result<u64> {
    ensure!(
        (0.0..=most).contains(&seconds),
        "{option} must be from 0 to {most}"
    );
    Ok((seconds * settings.tick_rate).round() as u64)
}

/// The playfield, or else the bounds.
pub fn area_of<const N: usize>(settings: &Settings<N>) -> Option<Bounds<N>> {
    settings
        .field
        .map(|field| Bounds::new(field.min, field.max))
        .or(settings.bounds)
}
