//! What the user has chosen. It outlives each load of the file.

use eframe::egui::{InputState, Key};

use super::moves::BodyMoves;
use super::orbit::Orbit;

pub const MIN_SPEED: f64 = 1.0 / 16.0;
pub const MAX_SPEED: f64 = 16.0;

/// Which overlays are shown.
#[derive(Clone, Copy)]
pub struct OverlayToggles {
    pub hitboxes: bool,
    pub trails: bool,
    pub ranges: bool,
    pub cones: bool,
}

pub struct Controls {
    pub file_name: String,
    /// The moment to show, in seconds.
    pub time: f64,
    /// The length of the timeline, in seconds.
    pub length: f64,
    pub is_playing: bool,
    pub speed: f64,
    /// These override the scene's.
    pub rank: Option<f64>,
    pub seed: Option<u64>,
    pub moves: BodyMoves,
    /// The name of the body that was last dragged.
    pub dragged_body: Option<String>,
    pub is_dragging_body: bool,
    /// The key of the projectile that was clicked.
    pub selected: Option<u64>,
    /// The key of the last projectile whose causes were printed.
    pub last_printed: Option<u64>,
    pub overlays: OverlayToggles,
    /// `None` until the action has been framed.
    pub orbit: Option<Orbit>,
    /// The scene must be run again from its start.
    pub needs_restart: bool,
}

impl Controls {
    pub fn new(file_name: String, length: f64, paused_at: Option<f64>) -> Self {
        let time = paused_at.unwrap_or(0.0);
        Self {
            file_name,
            time,
            length: length.max(time).max(1.0),
            is_playing: paused_at.is_none(),
            speed: 1.0,
            rank: None,
            seed: None,
            moves: BodyMoves::default(),
            dragged_body: None,
            is_dragging_body: false,
            selected: None,
            last_printed: None,
            overlays: OverlayToggles {
                hitboxes: false,
                trails: false,
                ranges: true,
                cones: true,
            },
            orbit: None,
            needs_restart: false,
        }
    }

    /// The number of ticks that must run to reach the moment to show.
    pub fn tick(&self, tick_rate: f64) -> u64 {
        (self.time * tick_rate - 1e-6).ceil() as u64
    }

    /// Lets some seconds of real time pass. From the end, it goes back to the start.
    pub fn play(&mut self, seconds: f64) {
        if self.time < self.length {
            self.time = (self.time + seconds * self.speed).min(self.length);
        } else {
            self.time = 0.0;
        }
    }

    /// Pauses, some ticks later or earlier.
    pub fn step(&mut self, ticks: i64, tick_rate: f64) {
        let tick = self.tick(tick_rate).saturating_add_signed(ticks);
        self.time = (tick as f64 / tick_rate).min(self.length);
        self.is_playing = false;
    }

    pub fn handle_keys(&mut self, input: &InputState, tick_rate: f64) {
        let presses = |key: Key| input.num_presses(key) as i32;
        let ticks = presses(Key::Period) - presses(Key::Comma);
        if ticks != 0 {
            self.step(ticks.into(), tick_rate);
        }
        let doublings = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
        self.speed = (self.speed * 2f64.powi(doublings)).clamp(MIN_SPEED, MAX_SPEED);

        let toggle = |key: Key, flag: &mut bool| {
            if presses(key) % 2 == 1 {
                *flag = !*flag;
            }
        };
        toggle(Key::Space, &mut self.is_playing);
        toggle(Key::H, &mut self.overlays.hitboxes);
        toggle(Key::P, &mut self.overlays.trails);
        toggle(Key::R, &mut self.overlays.ranges);
        toggle(Key::C, &mut self.overlays.cones);

        if input.key_pressed(Key::Home) {
            self.time = 0.0;
        }
        if input.key_pressed(Key::F) {
            self.orbit = None;
        }
        if input.key_pressed(Key::Escape) {
            self.selected = None;
        }
    }
}
