//! Loads a file again whenever it, or anything that it names, changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use eframe::egui::Context;
use enfilade::{AnyScene, Scene};

use crate::picture::Sprites;
use crate::source::Source;
use crate::terminal;

/// Polling works with every editor's way of saving, through links, and on shared folders.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Loaded {
    pub scene: AnyScene,
    pub sprites: Sprites,
    /// When the load began.
    pub started: Instant,
}

#[derive(Clone, Copy, PartialEq)]
struct FileVersion {
    modified: SystemTime,
    size: u64,
}

/// A file's version is `None` while it is missing.
type Versions = BTreeMap<PathBuf, Option<FileVersion>>;

fn version_of(file: &Path) -> Option<FileVersion> {
    let metadata = file.metadata().ok()?;
    Some(FileVersion {
        modified: metadata.modified().ok()?,
        size: metadata.len(),
    })
}

/// Starts a thread that sends the outcome of each load, and wakes the window for it.
pub fn watch(source: Source, window: Context) -> Receiver<Result<Loaded>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut before_load = Versions::from([(source.path.clone(), version_of(&source.path))]);
        loop {
            let mut files = Vec::new();
            let outcome = load(&source, &mut files);
            // A version from before the load is preferred, so that a save during it is not missed.
            let mut loaded = Versions::new();
            for file in files {
                let known = before_load.get(&file).copied();
                let version = known.unwrap_or_else(|| version_of(&file));
                loaded.insert(file, version);
            }
            if let Err(error) = &outcome {
                terminal::print_error(error);
            }
            if sender.send(outcome).is_err() {
                return;
            }
            window.request_repaint();
            before_load = wait_for_change(&loaded);
        }
    });
    receiver
}

/// A change counts once it has held for a poll, as editors empty or move a file while they save it.
fn wait_for_change(loaded: &Versions) -> Versions {
    let mut previous = loaded.clone();
    loop {
        std::thread::sleep(POLL_INTERVAL);
        let current: Versions = loaded
            .keys()
            .map(|file| (file.clone(), version_of(file)))
            .collect();
        if current == previous && current != *loaded {
            return current;
        }
        previous = current;
    }
}

/// Adds to `files` each file that it read or tried to read.
fn load(source: &Source, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    let started = Instant::now();
    let scene = source.load_listing_files(files)?;
    let sprites = match &scene {
        AnyScene::D2(scene) => load_sprites(scene, files)?,
        AnyScene::D3(scene) => load_sprites(scene, files)?,
    };
    Ok(Loaded {
        scene,
        sprites,
        started,
    })
}

fn load_sprites<const N: usize>(scene: &Scene<N>, files: &mut Vec<PathBuf>) -> Result<Sprites> {
    files.extend(Sprites::files(scene).into_values());
    Sprites::load(scene)
}
