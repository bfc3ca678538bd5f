//! The window of `enfilade view`, which shows a file and follows its edits.

mod controls;
mod gun_overlays;
mod inspector;
mod moves;
mod orbit;
mod overlays;
mod paint;
mod panels;
mod playback;
mod stage;
mod steering;
mod textures;
mod timeline;
mod trails;
mod watch;

use std::io::{Write, stdout};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Result, anyhow};
use eframe::egui::{self, Ui};
use enfilade::AnyScene;

use self::controls::Controls;
use self::stage::{AnyStage, Stage};
use self::textures::SpriteTextures;
use self::watch::Loaded;
use crate::view::Options;

/// Opens the window, and returns when it is closed.
pub fn open(options: &Options) -> Result<()> {
    let file_name = options.source.path.file_name().unwrap_or_default();
    let file_name = file_name.to_string_lossy().into_owned();
    let viewport = egui::ViewportBuilder::default()
        .with_title(format!("{file_name} - Enfilade"))
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([800.0, 480.0]);
    let create_app: eframe::AppCreator<'_> = Box::new(|creation| {
        panels::set_style(&creation.egui_ctx);
        Ok(Box::new(App {
            loads: watch::watch(options.source.clone(), creation.egui_ctx.clone()),
            controls: Controls::new(file_name, options.seconds, options.at),
            last_good: None,
            stage: None,
            next_stage: None,
            error: None,
            load_started: None,
        }))
    });
    let native_options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    eframe::run_native("enfilade", native_options, create_app)
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

struct App {
    loads: Receiver<Result<Loaded>>,
    controls: Controls,
    /// The last scene that loaded without errors.
    last_good: Option<(AnyScene, SpriteTextures)>,
    /// The stage that is shown.
    stage: Option<Box<dyn AnyStage>>,
    /// The stage that will take its place, once it has run to the same moment.
    next_stage: Option<Box<dyn AnyStage>>,
    /// What is wrong with the files as they are now.
    error: Option<String>,
    /// The start of a load that is not shown yet.
    load_started: Option<Instant>,
}

impl App {
    fn receive_loads(&mut self) {
        for load in self.loads.try_iter() {
            match load {
                Ok(loaded) => {
                    self.error = None;
                    self.last_good = Some((loaded.scene, SpriteTextures::new(loaded.sprites)));
                    self.load_started = Some(loaded.started);
                    self.controls.needs_restart = true;
                }
                Err(error) => self.error = Some(format!("{error:#}")),
            }
        }
    }

    /// Any change runs the scene again from its start, so what is shown is what a game would get.
    fn restart(&mut self) -> Result<()> {
        let Some((scene, textures)) = self.last_good.clone() else {
            return Ok(());
        };
        self.next_stage = Some(match scene {
            AnyScene::D2(scene) => Box::new(Stage::new(scene, textures, &self.controls)?),
            AnyScene::D3(scene) => Box::new(Stage::new(scene, textures, &self.controls)?),
        });
        Ok(())
    }

    /// Runs the next stage for a while, and shows it once it has caught up.
    fn advance_next_stage(&mut self) {
        let Some(next) = &mut self.next_stage else {
            return;
        };
        if !next.catch_up(&self.controls) {
            return;
        }
        self.stage = self.next_stage.take();
        if let Some(started) = self.load_started.take() {
            let name = &self.controls.file_name;
            let time = self.controls.time;
            let wait = started.elapsed().as_millis();
            // The window goes on even if nothing reads its output.
            writeln!(
                stdout(),
                "{name}: loaded and run to {time:.2} s in {wait} ms"
            )
            .ok();
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.receive_loads();
        if std::mem::take(&mut self.controls.needs_restart)
            && let Err(error) = self.restart()
        {
            self.error = Some(format!("{error:#}"));
        }
        self.advance_next_stage();
        if let Some(error) = &self.error {
            panels::show_errors(ui.ctx(), error, self.stage.is_some());
        }
        let has_next_stage = self.next_stage.is_some();
        let is_busy = match &mut self.stage {
            Some(stage) => stage.show(ui, &mut self.controls, has_next_stage),
            None => false,
        };
        if is_busy || has_next_stage || self.controls.needs_restart {
            ui.ctx().request_repaint();
        }
    }
}
