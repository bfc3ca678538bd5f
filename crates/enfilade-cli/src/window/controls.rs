//! What the user has chosen, which outlives each load of the file.

use eframe::egui::{InputState, Key};

use super::orbit::Orbit;
use super::steering::Routes;

pub const SPEEDS: [f64; 2] = [1.0 / 16.0, 16.0];

#[derive(Clone, Copy)]
pub struct Overlays {
    pub hitboxes: bool,
    pub paths: bool,
    pub ranges: bool,
    pub cones: bool,
}

pub struct Controls {
    /// Of the file.
    pub name: String,
    /// The moment to show, and the end of the timeline, in seconds.
    pub time: f64,
    pub length: f64,
    pub is_playing: bool,
    pub speed: f64,
    /// In place of the scene's.
    pub rank: Option<f64>,
    pub seed: Option<u64>,
    pub routes: Routes,
    /// The name of the body that was last dragged, and whether it still is.
    pub held: Option<String>,
    pub is_dragging: bool,
    /// The key of the projectile that was clicked.
    pub selected: Option<u64>,
    /// That of the last whose causes were printed.
    pub printed: Option<u64>,
    pub overlays: Overlays,
    /// `None` until the action has been framed.
    pub orbit: Option<Orbit>,
    /// The scene must be run again from its start.
    pub is_stale: bool,
}

impl Controls {
    pub fn new(name: String, length: f64, paused_at: Option<f64>) -> Self {
        let time = paused_at.unwrap_or(0.0);
        Self {
            name,
            time,
            length: length.max(time).max(1.0),
            is_playing: paused_at.is_none(),
            speed: 1.0,
            rank: None,
            seed: None,
            routes: Routes::default(),
            held: None,
            is_dragging: false,
            selected: None,
            printed: None,
            overlays: Overlays {
                hitboxes: false,
                paths: false,
                ranges: true,
                cones: true,
            },
            orbit: None,
            is_stale: false,
        }
    }

    /// The tick that the moment is in, or at the end of.
    pub fn tick(&self, tick_rate: f64) -> u64 {
        (self.time * tick_rate - 1e-6).ceil() as u64
    }

    /// Lets real time pass.
    pub fn play(&mut self, seconds: f64) {
        self.time = if self.time < self.length {
            (self.time + seconds * self.speed).min(self.length)
        } else {
            0.0
        };
    }

    pub fn step(&mut self, ticks: i64, tick_rate: f64) {
        self.time =
            (self.tick(tick_rate).saturating_add_signed(ticks) as f64 / tick_rate).min(self.length);
        self.is_playing = false;
    }

    pub fn take_keys(&mut self, input: &InputState, tick_rate: f64) {
        let balance =
            |less: Key, more: Key| input.num_presses(more) as i64 - input.num_presses(less) as i64;
        let ticks = balance(Key::Comma, Key::Period);
        if ticks != 0 {
            self.step(ticks, tick_rate);
        }
        let doublings = balance(Key::Minus, Key::Equals) + input.num_presses(Key::Plus) as i64;
        self.speed = (self.speed * 2f64.powi(doublings as i32)).clamp(SPEEDS[0], SPEEDS[1]);
        let Overlays {
            hitboxes,
            paths,
            ranges,
            cones,
        } = &mut self.overlays;
        let playing = &mut self.is_playing;
        for (key, flag) in [
            (Key::Space, playing),
            (Key::H, hitboxes),
            (Key::P, paths),
            (Key::R, ranges),
            (Key::C, cones),
        ] {
            *flag ^= input.num_presses(key) % 2 == 1;
        }
        self.time = if input.key_pressed(Key::Home) {
            0.0
        } else {
            self.time
        };
        self.orbit.take_if(|_| input.key_pressed(Key::F));
        self.selected.take_if(|_| input.key_pressed(Key::Escape));
    }
}
