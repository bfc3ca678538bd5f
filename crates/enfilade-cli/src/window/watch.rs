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

/// Asking this often works with every editor's way of saving, through links, and on shared folders.
const POLL: Duration = Duration::from_millis(50);

pub struct Loaded {
    pub scene: AnyScene,
    pub sprites: Sprites,
    pub began: Instant,
}

/// By file, its time and size; `None` while it is missing.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    file.metadata()
        .and_then(|metadata| Ok((metadata.modified()?, metadata.len())))
        .ok()
}

/// Gives the outcome of each load, and wakes the window for it.
pub fn watch(source: Source, window: Context) -> Receiver<Result<Loaded>> {
    let (sender, loads) = channel();
    std::thread::spawn(move || {
        let mut before = Stamps::from([(source.path.clone(), stamp(&source.path))]);
        loop {
            let mut files = Vec::new();
            let outcome = load(&source, &mut files);
            // By their stamps from before the load, so that a save during it is not missed.
            let stamp_of =
                |file: &PathBuf| before.get(file).copied().unwrap_or_else(|| stamp(file));
            let loaded = files
                .into_iter()
                .map(|file| (file.clone(), stamp_of(&file)))
                .collect();
            outcome.as_ref().err().into_iter().for_each(crate::complain);
            if sender.send(outcome).is_err() {
                return;
            }
            window.request_repaint();
            before = wait_for_change(&loaded);
        }
    });
    loads
}

/// A change counts once it has held for a poll, as editors empty or move a file on the way to saving it.
fn wait_for_change(loaded: &Stamps) -> Stamps {
    let mut last = loaded.clone();
    loop {
        std::thread::sleep(POLL);
        let now: Stamps = loaded
            .keys()
            .map(|file| (file.clone(), stamp(file)))
            .collect();
        if now == last && now != *loaded {
            return now;
        }
        last = now;
    }
}

fn load(source: &Source, files: &mut Vec<PathBuf>) -> Result<Loaded> {
    fn sprites_of<const N: usize>(scene: &Scene<N>, files: &mut Vec<PathBuf>) -> Result<Sprites> {
        files.extend(Sprites::files(scene).map(|(_, file)| file));
        Sprites::load(scene)
    }
    let began = Instant::now();
    let scene = source.load_noting(files)?;
    let sprites = match &scene {
        AnyScene::D2(scene) => sprites_of(scene, files)?,
        AnyScene::D3(scene) => sprites_of(scene, files)?,
    };
    Ok(Loaded {
        scene,
        sprites,
        began,
    })
}
