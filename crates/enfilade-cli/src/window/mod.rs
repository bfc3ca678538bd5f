//! The window of `enfilade view`, which shows a file and follows its edits.

mod controls;
mod inspector;
mod orbit;
mod overlays;
mod paint;
mod panels;
mod paths;
mod sheets;
mod stage;
mod steering;
mod timeline;
mod watch;

use std::io::Write;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Result, anyhow};
use eframe::egui::{self, Ui};
use enfilade::AnyScene;

use self::controls::Controls;
use self::sheets::Sheets;
use self::stage::{AnyStage, Stage};
use self::watch::Loaded;
use crate::view::Options;

pub fn open(options: &Options) -> Result<()> {
    let path = &options.source.path;
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let viewport = egui::ViewportBuilder::default()
        .with_title(format!("{name} - Enfilade"))
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([800.0, 480.0]);
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        panels::set_style(&creation.egui_ctx);
        Ok(Box::new(App {
            loads: watch::watch(options.source.clone(), creation.egui_ctx.clone()),
            controls: Controls::new(name, options.seconds, options.at),
            scene: None,
            stages: [None, None],
            error: None,
            began: None,
        }))
    });
    let window = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    eframe::run_native("enfilade", window, create)
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

struct App {
    loads: Receiver<Result<Loaded>>,
    controls: Controls,
    /// The last that was good.
    scene: Option<(AnyScene, Sheets)>,
    /// The one on show, and one that will take its place once it has caught up.
    stages: [Option<Box<dyn AnyStage>>; 2],
    /// What is wrong with the files as they are now.
    error: Option<String>,
    /// The start of a load that is not yet on show.
    began: Option<Instant>,
}

impl App {
    fn take_loads(&mut self) {
        for load in self.loads.try_iter() {
            self.error = load.as_ref().err().map(|error| format!("{error:#}"));
            if let Ok(Loaded {
                scene,
                sprites,
                began,
            }) = load
            {
                (self.scene, self.began) = (Some((scene, Sheets::new(sprites))), Some(began));
                self.controls.is_stale = true;
            }
        }
    }

    /// Any change runs the scene again from its start, so what is on show is what a game would get.
    fn restage(&mut self) -> Result<()> {
        let Some((scene, sheets)) = &self.scene else {
            return Ok(());
        };
        self.stages[1] = Some(match scene {
            AnyScene::D2(scene) => {
                Box::new(Stage::new(scene.clone(), sheets.clone(), &self.controls)?)
            }
            AnyScene::D3(scene) => {
                Box::new(Stage::new(scene.clone(), sheets.clone(), &self.controls)?)
            }
        });
        Ok(())
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.take_loads();
        if std::mem::take(&mut self.controls.is_stale)
            && let Err(error) = self.restage()
        {
            self.error = Some(format!("{error:#}"));
        }
        let [shown, coming] = &mut self.stages;
        if let Some(stage) = coming.take_if(|stage| stage.catch_up(&self.controls)) {
            *shown = Some(stage);
            if let Some(wait) = self.began.take().map(|began| began.elapsed().as_millis()) {
                let Controls { name, time, .. } = &self.controls;
                writeln!(
                    std::io::stdout(),
                    "{name}: loaded and run to {time:.2} s in {wait} ms"
                )
                .ok();
            }
        }
        if let Some(error) = &self.error {
            panels::errors(ui.ctx(), error, shown.is_some());
        }
        let is_busy = shown
            .as_mut()
            .is_some_and(|stage| stage.show(ui, &mut self.controls, coming.is_some()));
        if is_busy || coming.is_some() || self.controls.is_stale {
            ui.ctx().request_repaint();
        }
    }
}
