//! One run of a scene in the window. Each frame it takes the user's input, moves its timeline, and
//! draws it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{
    CentralPanel, Frame, Mesh, Painter, Panel, PointerButton, Rect, Response, ScrollArea, Sense, Ui,
};
use enfilade::{Colour, DrawData, ProjectileInfo, Scene, Target, Vec3, Vector};

use super::controls::Controls;
use super::inspector::{self, Cause};
use super::orbit::Orbit;
use super::overlays::Overlay;
use super::paint::{self, from_pos, to_color};
use super::textures::SpriteTextures;
use super::timeline::Timeline;
use super::{panels, playback, steering};
use crate::picture::{self, Camera};
use crate::source::play_area;

/// What one frame may spend on reaching the moment to show, and on running ahead of it.
const SEEK_BUDGET: Duration = Duration::from_millis(150);
const RUN_AHEAD_BUDGET: Duration = Duration::from_millis(6);
/// A slower frame counts as this many seconds.
const MAX_FRAME_SECONDS: f32 = 0.1;
/// The seconds of action that are framed, in a world with no bounds.
const FRAMED_SECONDS: f64 = 6.0;
/// The fraction of the framed action that a steered body crosses in a second.
const STEERING_SPEED: f32 = 0.25;

/// A 2D or 3D stage.
pub trait AnyStage {
    /// Moves toward the moment to show, and says whether it got there.
    fn catch_up(&mut self, controls: &Controls) -> bool;

    /// Shows a frame, and says whether it needs another. While it `is_being_replaced`, time stands
    /// still, so that the next stage can catch up.
    fn show(&mut self, ui: &mut Ui, controls: &mut Controls, is_being_replaced: bool) -> bool;
}

pub struct Stage<const N: usize> {
    timeline: Timeline<N>,
    textures: SpriteTextures,
    draw_data: DrawData<N>,
    wall_cache: Option<WallCache>,
    causes_cache: Option<CausesCache>,
}

/// The mesh of the 3D walls from one point of view.
struct WallCache {
    orbit: Orbit,
    viewport: Rect,
    mesh: Arc<Mesh>,
}

/// What fired the projectile that has this key.
struct CausesCache {
    key: u64,
    causes: Vec<Cause>,
}

/// Where the user wants a body to be.
struct Move<'a> {
    body_name: &'a str,
    to: Vec3,
}

impl<const N: usize> AnyStage for Stage<N> {
    fn catch_up(&mut self, controls: &Controls) -> bool {
        let tick = controls.tick(self.tick_rate());
        let deadline = Instant::now() + SEEK_BUDGET;
        self.timeline.seek(tick, &controls.moves, deadline)
    }

    fn show(&mut self, ui: &mut Ui, controls: &mut Controls, is_being_replaced: bool) -> bool {
        let tick_rate = self.tick_rate();
        if !ui.ctx().egui_wants_keyboard_input() {
            ui.input(|input| controls.handle_keys(input, tick_rate));
        }
        let is_scrubbing = self.show_panels(ui, controls);
        if controls.overlays.trails != self.timeline.trails.is_some() && !is_being_replaced {
            controls.needs_restart = true;
        }

        let was_caught_up = self.timeline.world.tick() == controls.tick(tick_rate);
        let is_running =
            controls.is_playing && was_caught_up && !is_scrubbing && !is_being_replaced;
        let background = Frame::new().fill(to_color(Colour(picture::BACKGROUND)));
        let viewport = CentralPanel::default().frame(background).show(ui, |ui| {
            let size = ui.available_size().max([1.0; 2].into());
            let (response, mut painter) = ui.allocate_painter(size, Sense::click_and_drag());
            let mut orbit = match controls.orbit {
                Some(orbit) if orbit.dimensions == N => orbit,
                _ => self.frame_action(response.rect),
            };
            let is_steering = self.handle_input(&response, &mut orbit, controls, is_running);
            controls.orbit = Some(orbit);
            let is_caught_up = !is_being_replaced && self.catch_up(controls);
            self.draw(&mut painter, orbit, controls);
            is_caught_up && !is_steering
        });

        let has_spare_time = viewport.inner;
        let has_whole_history = has_spare_time && self.run_ahead(controls);
        controls.is_playing || !was_caught_up || !has_whole_history
    }
}

impl<const N: usize> Stage<N> {
    pub fn new(mut scene: Scene<N>, textures: SpriteTextures, controls: &Controls) -> Result<Self> {
        scene.settings.rank = controls.rank.unwrap_or(scene.settings.rank);
        scene.settings.seed = controls.seed.unwrap_or(scene.settings.seed);
        controls.moves.apply_starts(&mut scene);
        Ok(Self {
            timeline: Timeline::new(scene, controls.overlays.trails)?,
            textures,
            draw_data: DrawData::with_details(),
            wall_cache: None,
            causes_cache: None,
        })
    }

    fn tick_rate(&self) -> f64 {
        self.timeline.scene.settings.tick_rate
    }

    /// Runs toward the end of the timeline, and says whether it got there.
    fn run_ahead(&mut self, controls: &Controls) -> bool {
        let end = (controls.length * self.tick_rate()).ceil() as u64;
        let deadline = Instant::now() + RUN_AHEAD_BUDGET;
        self.timeline.run_ahead(end, &controls.moves, deadline)
    }

    fn frame_action(&self, viewport: Rect) -> Orbit {
        let mut scene = self.timeline.scene.clone();
        scene.settings.report_launches = true;
        let has_fixed_bounds = N == 2 && play_area(&scene.settings).is_some();
        let ticks = if has_fixed_bounds {
            0
        } else {
            (FRAMED_SECONDS * self.tick_rate()) as u64
        };
        let new_world = scene.world();
        let world = new_world.as_ref().unwrap_or(&self.timeline.world);
        Orbit::framing(picture::measure_run(world, ticks).bounds, viewport)
    }

    /// Says whether a body is being steered. If the timeline `is_running`, it also lets time pass.
    fn handle_input(
        &mut self,
        response: &Response,
        orbit: &mut Orbit,
        controls: &mut Controls,
        is_running: bool,
    ) -> bool {
        let camera = orbit.camera(response.rect);
        self.pick(response, &camera, controls);
        orbit.handle_input(response, !controls.is_dragging_body);

        let frame_seconds = response.ctx.input(|input| input.stable_dt);
        let frame_seconds = frame_seconds.min(MAX_FRAME_SECONDS);
        let steered_seconds = if is_running {
            frame_seconds * controls.speed as f32
        } else {
            frame_seconds
        };
        let key_distance = STEERING_SPEED * orbit.action_size * steered_seconds;
        let wanted = self.wanted_move(response, &camera, controls, key_distance, is_running);
        if !response.dragged() {
            controls.is_dragging_body = false;
        }

        let is_steering = wanted.is_some();
        if let Some(Move { body_name, to }) = wanted {
            if is_running {
                let time = self.timeline.world.time();
                controls.moves.record(body_name, time, to);
                self.timeline.forget_future();
            } else if !controls.is_playing {
                controls.moves.set_start(body_name, to);
                controls.needs_restart = true;
            }
        }
        if is_running {
            controls.play(frame_seconds.into());
        }
        is_steering
    }

    /// Grabs the body where a drag starts, and selects the projectile that is clicked.
    fn pick(&self, response: &Response, camera: &Camera, controls: &mut Controls) {
        let Timeline { scene, world, .. } = &self.timeline;
        if response.drag_started_by(PointerButton::Primary) {
            let press = response.ctx.input(|input| input.pointer.press_origin());
            let grabbed =
                press.and_then(|at| steering::body_at(scene, world, camera, from_pos(at)));
            controls.is_dragging_body = grabbed.is_some();
            if grabbed.is_some() {
                controls.dragged_body = grabbed;
            }
        }
        if response.clicked()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let handle = inspector::projectile_at(&self.draw_data, camera, from_pos(pointer));
            let projectile = handle.and_then(|handle| world.projectile(handle).ok());
            controls.selected = projectile.map(|projectile| projectile.identity.key);
            response.ctx.request_repaint();
        }
    }

    /// The move that a drag or the keys ask for. The keys move a body by `key_distance`.
    fn wanted_move(
        &self,
        response: &Response,
        camera: &Camera,
        controls: &Controls,
        key_distance: f32,
        is_running: bool,
    ) -> Option<Move<'_>> {
        let Timeline { scene, world, .. } = &self.timeline;
        let dragged_name = controls.dragged_body.as_deref();
        let dragged = dragged_name.and_then(|name| scene.body(name).ok());
        let body = dragged.or_else(|| steering::default_body(scene, world))?;
        let body_name = scene.name_of(Target::Body(body))?;
        let mut from: Vec3 = world.body(body).ok()?.position.resize();

        if controls.is_dragging_body
            && let Some(pointer) = response.interact_pointer_pos().map(from_pos)
        {
            let has_moved = (camera.project(from).pixel - pointer).length() > 0.5;
            return has_moved.then(|| Move {
                body_name,
                to: steering::drag_to::<N>(camera, from, pointer),
            });
        }

        let context = &response.ctx;
        let direction = context.input(|input| steering::key_direction::<N>(input, camera, from));
        if direction == Vector::ZERO || context.egui_wants_keyboard_input() {
            return None;
        }
        // A move that no tick has taken yet is built on, so that slow motion steers as far.
        if is_running && let Some(pending) = controls.moves.recorded_at(body_name, world.time()) {
            from = pending;
        }
        let to = steering::clamp_to_field(world, from + direction * key_distance);
        Some(Move { body_name, to })
    }

    fn selected_projectile(&self, controls: &Controls) -> Option<ProjectileInfo<N>> {
        let key = controls.selected?;
        let mut projectiles = self.timeline.world.projectiles();
        projectiles.find(|projectile| projectile.identity.key == key)
    }

    /// Shows the bottom and side panels, and says whether the user is scrubbing.
    fn show_panels(&mut self, ui: &mut Ui, controls: &mut Controls) -> bool {
        let tick_rate = self.tick_rate();
        let frame = Frame::side_top_panel(ui.style()).inner_margin(12);
        let bottom = Panel::bottom("time").frame(frame).show(ui, |ui| {
            let stats = &self.timeline.history.stats;
            let holds_slider = playback::show_transport(ui, controls, tick_rate);
            let holds_plot = playback::show_plots(ui, controls, stats, tick_rate);
            holds_slider || holds_plot
        });
        let side = Panel::right("side")
            .frame(frame)
            .exact_size(panels::SIDE_WIDTH)
            .resizable(false);
        side.show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.show_side(ui, controls))
        });
        bottom.inner
    }

    fn show_side(&mut self, ui: &mut Ui, controls: &mut Controls) {
        panels::show_settings(ui, controls, &self.timeline.scene.settings);
        for fault in &self.timeline.history.faults {
            ui.colored_label(panels::WARNING, fault);
        }
        match controls.selected {
            Some(key) => self.show_inspector(ui, controls, key),
            None => panels::show_help(ui, N),
        }
    }

    fn show_inspector(&mut self, ui: &mut Ui, controls: &mut Controls, key: u64) {
        panels::heading(ui, "Projectile");
        self.causes_cache.take_if(|cache| cache.key != key);
        if let Some(projectile) = self.selected_projectile(controls) {
            inspector::show_state(ui, &self.timeline.scene, &projectile);
            if self.causes_cache.is_none() {
                let ancestry = self.timeline.ancestry(projectile.identity, &controls.moves);
                let causes = inspector::causes(&self.timeline.scene, &ancestry);
                if controls.last_printed != Some(key) {
                    controls.last_printed = Some(key);
                    inspector::print_causes(&causes);
                }
                self.causes_cache = Some(CausesCache { key, causes });
            }
        } else {
            ui.weak("It is not in flight at this moment.");
        }
        if let Some(cache) = &self.causes_cache {
            inspector::show_causes(ui, &cache.causes);
        }
    }

    fn wall_mesh(&mut self, orbit: Orbit, viewport: Rect) -> Arc<Mesh> {
        self.wall_cache
            .take_if(|cache| cache.orbit != orbit || cache.viewport != viewport);
        let cache = self.wall_cache.get_or_insert_with(|| WallCache {
            orbit,
            viewport,
            mesh: Arc::new(paint::wall_mesh(
                &orbit.camera(viewport),
                &self.timeline.world,
            )),
        });
        Arc::clone(&cache.mesh)
    }

    fn draw(&mut self, painter: &mut Painter, orbit: Orbit, controls: &Controls) {
        let camera = orbit.camera(painter.clip_rect());
        let walls = self.wall_mesh(orbit, painter.clip_rect());
        let selected = self.selected_projectile(controls);
        let shown = controls.overlays;
        let world = &self.timeline.world;
        // Play is smooth between ticks, unless hitboxes or a state of the tick's end are shown.
        let interpolates = controls.is_playing && !shown.hitboxes && selected.is_none();
        let fraction = if interpolates {
            1.0 - (world.time() - controls.time) * self.tick_rate()
        } else {
            1.0
        };
        world.write_instances_at(fraction as f32, &mut self.draw_data);

        let overlay = Overlay {
            painter: &painter.clone(),
            camera: &camera,
            scene: &self.timeline.scene,
            world,
        };
        overlay.draw_field();
        painter.add(walls);
        picture::draw_unshaded_walls(painter, &camera, world);
        if shown.ranges {
            overlay.draw_ranges();
        }
        if shown.cones {
            overlay.draw_cones();
        }
        if let Some(trails) = &self.timeline.trails {
            overlay.draw_trails(trails);
        }
        picture::draw_bodies(painter, &camera, world);
        picture::draw_guns(painter, &camera, world);
        self.textures.draw(painter, &camera, &self.draw_data);
        if shown.hitboxes {
            overlay.draw_hitboxes(&self.draw_data);
        }
        overlay.draw_labels();
        if let Some(projectile) = selected {
            overlay.draw_selection(projectile.position);
        }
    }
}
