//! One load of a scene in the window: each frame it takes the user's input, moves its timeline, and draws it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{
    CentralPanel, Color32, Frame, Mesh, Painter, Panel, PointerButton, Rect, Response, ScrollArea,
    Sense, Ui,
};
use enfilade::{Colour, DrawData, ProjectileInfo, Scene, Target, Vec3, Vector};

use super::controls::Controls;
use super::inspector::{self, Cause};
use super::orbit::Orbit;
use super::overlays::Overlay;
use super::paint::{self, pixel, pos};
use super::sheets::Sheets;
use super::timeline::Timeline;
use super::{panels, steering};
use crate::picture::{self, Camera};
use crate::source::area_of;

/// What one frame may spend on reaching the moment to show, and on running ahead of it.
const SEEKING: Duration = Duration::from_millis(150);
const SCOUTING: Duration = Duration::from_millis(6);
/// The seconds of action that are framed, in a world with no bounds.
const FRAMED: f64 = 6.0;
/// The share of the framed action that a steered body crosses in a second.
const PACE: f32 = 0.25;

/// A stage of either dimensions.
pub trait AnyStage {
    /// Moves toward the moment to show, and says whether it is there.
    fn catch_up(&mut self, controls: &Controls) -> bool;

    /// Says whether it needs another frame. While it `is_outgoing`, time stands still for the one that is to come.
    fn show(&mut self, ui: &mut Ui, controls: &mut Controls, is_outgoing: bool) -> bool;
}

pub struct Stage<const N: usize> {
    timeline: Timeline<N>,
    sheets: Sheets,
    data: DrawData<N>,
    /// 3D walls, as they were last seen.
    facets: Option<((Orbit, Rect), Arc<Mesh>)>,
    /// Of the projectile with this key.
    causes: Option<(u64, Vec<Cause>)>,
}

impl<const N: usize> AnyStage for Stage<N> {
    fn catch_up(&mut self, controls: &Controls) -> bool {
        self.timeline.seek(
            controls.tick(self.tick_rate()),
            &controls.routes,
            Instant::now() + SEEKING,
        )
    }

    fn show(&mut self, ui: &mut Ui, controls: &mut Controls, is_outgoing: bool) -> bool {
        let tick_rate = self.tick_rate();
        if !ui.ctx().egui_wants_keyboard_input() {
            ui.input(|input| controls.take_keys(input, tick_rate));
        }
        let margins = Frame::side_top_panel(ui.style()).inner_margin(12);
        let bottom = Panel::bottom("time").frame(margins).show(ui, |ui| {
            panels::transport(ui, controls, tick_rate)
                | panels::plots(ui, controls, &self.timeline.samples, tick_rate)
        });
        let side = Panel::right("side")
            .frame(margins)
            .exact_size(panels::SIDE_WIDTH)
            .resizable(false);
        side.show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.side(ui, controls))
        });
        controls.is_stale |=
            controls.overlays.paths != self.timeline.paths.is_some() && !is_outgoing;

        let is_there = self.timeline.world.tick() == controls.tick(tick_rate);
        let is_running = controls.is_playing && is_there && !(bottom.inner || is_outgoing);
        let sky = Frame::new().fill(paint::colour(Colour(picture::BACKGROUND)));
        let is_settled = CentralPanel::default().frame(sky).show(ui, |ui| {
            let (response, mut painter) = ui.allocate_painter(
                ui.available_size().max([1.0; 2].into()),
                Sense::click_and_drag(),
            );
            let mut orbit = controls
                .orbit
                .filter(|it| it.dimensions == N)
                .unwrap_or_else(|| self.frame(response.rect));
            let is_steered = self.take_input(&response, &mut orbit, controls, is_running);
            controls.orbit = Some(orbit);
            let is_settled = !is_outgoing && self.catch_up(controls) && !is_steered;
            self.draw(&mut painter, orbit, controls);
            is_settled
        });
        let end = (controls.length * tick_rate).ceil() as u64;
        let is_done = is_settled.inner
            && self
                .timeline
                .scout(end, &controls.routes, Instant::now() + SCOUTING);
        controls.is_playing || !(is_done && is_there)
    }
}

impl<const N: usize> Stage<N> {
    pub fn new(mut scene: Scene<N>, sheets: Sheets, controls: &Controls) -> Result<Self> {
        scene.settings.rank = controls.rank.unwrap_or(scene.settings.rank);
        scene.settings.seed = controls.seed.unwrap_or(scene.settings.seed);
        controls.routes.place(&mut scene);
        let timeline = Timeline::new(scene, controls.overlays.paths)?;
        Ok(Self {
            timeline,
            sheets,
            data: DrawData::with_details(),
            facets: None,
            causes: None,
        })
    }

    fn tick_rate(&self) -> f64 {
        self.timeline.scene.settings.tick_rate
    }

    fn frame(&self, area: Rect) -> Orbit {
        let mut scene = self.timeline.scene.clone();
        let is_bounded = N == 2 && area_of(&scene.settings).is_some();
        let ticks = if is_bounded {
            0
        } else {
            (FRAMED * self.tick_rate()) as u64
        };
        scene.settings.report_launches = true;
        Orbit::framing(
            picture::rehearse(
                scene.world().as_ref().unwrap_or(&self.timeline.world),
                ticks,
            )
            .0,
            area,
        )
    }

    /// Also lets time pass, if it `is_running`. Says whether a body is being steered.
    fn take_input(
        &mut self,
        response: &Response,
        orbit: &mut Orbit,
        controls: &mut Controls,
        is_running: bool,
    ) -> bool {
        let (camera, Timeline { scene, world, .. }) = (orbit.camera(response.rect), &self.timeline);
        let (seconds, press) = response
            .ctx
            .input(|input| (input.stable_dt.min(0.1), input.pointer.press_origin()));
        if response.drag_started_by(PointerButton::Primary) {
            let grabbed =
                press.and_then(|press| steering::body_at(scene, world, &camera, pixel(press)));
            (controls.is_dragging, controls.held) =
                (grabbed.is_some(), grabbed.or(controls.held.take()));
        }
        let pointer = response.interact_pointer_pos().map(pixel);
        if let Some(pointer) = pointer.filter(|_| response.clicked()) {
            let clicked = inspector::projectile_at(&self.data, &camera, pointer);
            controls.selected =
                clicked.and_then(|handle| Some(world.projectile(handle).ok()?.identity.key));
            response.ctx.request_repaint();
        }
        orbit.follow(response, !controls.is_dragging);

        let steer = |controls: &Controls| {
            let held = controls
                .held
                .as_deref()
                .and_then(|name| scene.body(name).ok());
            let body = held.or_else(|| steering::target(scene, world))?;
            let (name, from): (_, Vec3) = (
                scene.name_of(Target::Body(body))?,
                world.body(body).ok()?.position.resize(),
            );
            if let Some(pointer) = pointer.filter(|_| controls.is_dragging) {
                let is_moved = (camera.project(from).pixel - pointer).length() > 0.5;
                return is_moved.then(|| (name, steering::drag::<N>(&camera, from, pointer)));
            }
            let has_keys = !response.ctx.egui_wants_keyboard_input();
            let way = response
                .ctx
                .input(|input| steering::keys::<N>(input, &camera, from));
            // A move that no tick has taken yet is built on, so that slow motion steers as far.
            let from = controls
                .routes
                .at(name, world.time())
                .filter(|_| is_running)
                .unwrap_or(from);
            let seconds = seconds
                * if is_running {
                    controls.speed as f32
                } else {
                    1.0
                };
            (has_keys && way != Vector::ZERO).then(|| {
                (
                    name,
                    steering::in_field(world, from + way * (PACE * orbit.size * seconds)),
                )
            })
        };
        let moved = steer(controls);
        controls.is_dragging &= response.dragged();
        if let Some((name, to)) = moved {
            if is_running {
                controls.routes.put(name, world.time(), to);
            } else if !controls.is_playing {
                controls.routes.start(name, to);
                controls.is_stale = true;
            }
        }
        let is_steered = moved.is_some();
        if is_running {
            if is_steered {
                self.timeline.forget_future();
            }
            controls.play(seconds.into());
        }
        is_steered
    }

    fn selected(&self, controls: &Controls) -> Option<ProjectileInfo<N>> {
        let key = controls.selected?;
        self.timeline
            .world
            .projectiles()
            .find(|it| it.identity.key == key)
    }

    fn side(&mut self, ui: &mut Ui, controls: &mut Controls) {
        panels::choices(ui, controls, &self.timeline.scene.settings);
        for fault in &self.timeline.faults {
            ui.colored_label(panels::WARNING, fault);
        }
        let Some(key) = controls.selected else {
            panels::heading(ui, "Mouse and keys");
            return panels::help(ui, N);
        };
        panels::heading(ui, "Projectile");
        self.causes.take_if(|(traced, _)| *traced != key);
        if let Some(it) = self.selected(controls) {
            inspector::show_state(ui, &self.timeline.scene, &it);
            self.causes.get_or_insert_with(|| {
                let causes = inspector::causes(
                    &self.timeline.scene,
                    &self.timeline.ancestry(it.identity, &controls.routes),
                );
                if controls.printed.replace(key) != Some(key) {
                    inspector::print(&causes);
                }
                (key, causes)
            });
        } else {
            ui.weak("It is not in flight at this moment.");
        }
        self.causes
            .iter()
            .for_each(|(_, causes)| inspector::show_causes(ui, causes));
    }

    fn draw(&mut self, painter: &mut Painter, orbit: Orbit, controls: &Controls) {
        let (area, overlays, selected) = (
            painter.clip_rect(),
            controls.overlays,
            self.selected(controls),
        );
        let (
            camera,
            Timeline {
                scene,
                world,
                paths,
                ..
            },
        ): (Camera, _) = (orbit.camera(area), &self.timeline);
        // Between ticks in slow motion; but hitboxes, and the state on show, are those of the tick's end.
        let is_between = controls.is_playing && !overlays.hitboxes && selected.is_none();
        let share = if is_between {
            1.0 - (world.time() - controls.time) * self.tick_rate()
        } else {
            1.0
        };
        world.write_instances_at(share as f32, &mut self.data);

        let overlay = Overlay {
            painter: &painter.clone(),
            camera: &camera,
            scene,
            world,
        };
        overlay.field();
        self.facets.take_if(|(seen, _)| *seen != (orbit, area));
        painter.add(
            self.facets
                .get_or_insert_with(|| ((orbit, area), paint::facets(&camera, world)))
                .1
                .clone(),
        );
        picture::draw_flat_walls(painter, &camera, world);
        overlays.ranges.then(|| overlay.ranges());
        overlays.cones.then(|| overlay.cones());
        paths.iter().for_each(|paths| overlay.paths(paths));
        picture::draw_bodies(painter, &camera, world);
        picture::draw_guns(painter, &camera, world);
        self.sheets.draw(painter, &camera, &self.data);
        overlays.hitboxes.then(|| overlay.hitboxes(&self.data));
        overlay.labels();
        if let Some(it) = selected.filter(|it| camera.sees(it.position)) {
            let at = pos(camera.project(it.position).pixel);
            painter.circle_stroke(at, 14.0, (4.0, Color32::BLACK));
            painter.circle_stroke(at, 14.0, (2.0, Color32::WHITE));
        }
    }
}
