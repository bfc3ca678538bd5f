//! Particles and screen shake, started by the fields' events.

use std::f32::consts::TAU;

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Avatar, Event, EventKind, Match, Side, TICK_RATE};

use super::{Frame, GOLD, RED, WHITE, ease_out};
use crate::art::Ornament::{self, Bubble, Glow, Sigil, Sparkle, Vignette};
use crate::painter::{Layer, Painter};
use crate::session::Session;
use crate::stage::{FieldSide, Stage};

/// The length of a tick, in seconds.
const TICK: f32 = 1.0 / TICK_RATE as f32;
/// A chain of fewer bursts than this gets no caption.
const MIN_CHAIN_SHOWN: u32 = 3;

#[derive(Resource, Default)]
pub struct Effects {
    ticks: u32,
    fields: [FieldEffects; 2],
}

#[derive(Default)]
struct FieldEffects {
    particles: Vec<Particle>,
    /// The strength of the screen shake. It is 1 at a hit, and then falls to 0.
    shake: f32,
    last_burst: LastBurst,
}

/// The latest burst in a field, for the caption that counts a chain.
#[derive(Default)]
struct LastBurst {
    chain_length: u32,
    at: Vec2,
    age: f32,
}

/// A picture that flies, changes size and fades.
#[derive(Clone, Copy)]
struct Particle {
    ornament: Ornament,
    colour: Colour,
    from: Vec2,
    to: Vec2,
    /// Its first and last size.
    sizes: [f32; 2],
    lifetime: f32,
    age: f32,
}

impl Particle {
    fn new(ornament: Ornament, colour: Colour, at: Vec2, sizes: [f32; 2], lifetime: f32) -> Self {
        Self {
            ornament,
            colour,
            from: at,
            to: at,
            sizes,
            lifetime,
            age: 0.0,
        }
    }

    fn moving_by(self, offset: Vec2) -> Self {
        Self {
            to: self.from + offset,
            ..self
        }
    }

    /// Returns copies that fly in random directions, as far as `max_distance`.
    fn scattered(self, count: usize, max_distance: f32) -> impl Iterator<Item = Self> {
        (0..count).map(move |_| {
            let direction = Vec2::from_angle(TAU * fastrand::f32());
            let mut copy = self.moving_by(direction * max_distance * (0.3 + 0.7 * fastrand::f32()));
            copy.lifetime *= 0.6 + 0.4 * fastrand::f32();
            copy
        })
    }

    fn paint(&self, painter: &mut Painter, lag: f32) {
        let progress = ((self.age - lag * TICK) / self.lifetime).max(0.0);
        let eased = ease_out(progress);
        let at = self.from.lerp(self.to, eased);
        let size = self.sizes[0].lerp(self.sizes[1], eased);
        painter
            .sprite(self.ornament, self.colour, at, size)
            .opacity((1.0 - progress).powi(2));
    }
}

pub fn tick(mut effects: ResMut<Effects>, session: Res<Session>, stage: Res<Stage>) {
    if !session.has_advanced {
        return;
    }
    // It wraps each hour, so that it stays precise as an `f32`.
    effects.ticks = (effects.ticks + 1) % (3600 * TICK_RATE);
    let game = session.arcade.game();
    for side in Side::BOTH {
        let effects = &mut effects.fields[side.index()];
        effects.age();
        for event in game.field(side).events() {
            effects.start(event, game, side, &stage);
        }
        effects.add_ember(game.field(side).avatar(), side, &stage);
    }
}

impl FieldEffects {
    fn age(&mut self) {
        self.shake = (self.shake - 2.0 * TICK).max(0.0);
        self.last_burst.age += TICK;
        self.particles.retain_mut(|particle| {
            particle.age += TICK;
            particle.age < particle.lifetime
        });
    }

    /// Leaves an ember behind a living avatar, in one tick out of three.
    fn add_ember(&mut self, avatar: &Avatar, side: Side, stage: &Stage) {
        if avatar.lives() == 0 || fastrand::u8(..3) != 0 {
            return;
        }
        let offset = Vec2::new(16.0 * fastrand::f32() - 8.0, -20.0);
        let tail = stage.world_to_stage(side, avatar.position()) + offset;
        let ember = Particle::new(Glow, avatar.character().colour, tail, [22.0, 6.0], 0.5);
        self.particles.push(ember.moving_by(Vec2::NEG_Y * 45.0));
    }

    fn start(&mut self, event: &Event, game: &Match, side: Side, stage: &Stage) {
        let field = game.field(side);
        let character = field.avatar().character();
        let at = stage.normalised_to_stage(side, event.place);
        let sparkle = |colour: Colour, size: f32, lifetime: f32| {
            Particle::new(Sparkle, colour, at, [size, 0.3 * size], lifetime)
        };
        let ring = |ornament: Ornament, colour: Colour, radius: f32| {
            let last_size = 2.0 * radius * stage.scale();
            Particle::new(ornament, colour, at, [20.0, last_size], 0.55)
        };

        let colour = character.colour;
        let particles = &mut self.particles;
        match event.kind {
            EventKind::Struck => particles.extend(sparkle(colour, 16.0, 0.2).scattered(1, 18.0)),
            EventKind::Grazed => particles.extend(sparkle(WHITE, 13.0, 0.35).scattered(2, 36.0)),
            EventKind::Cleared => {
                particles.push(sparkle(GOLD, 20.0, 0.45).moving_by(Vec2::Y * 16.0));
            }
            EventKind::Burst { link } => {
                let burst = field.bursts().last();
                let colour = burst.map_or(colour, |burst| burst.kind.colour);
                particles.extend(sparkle(colour, 18.0, 0.55).scattered(6, 60.0));
                self.last_burst = LastBurst {
                    chain_length: link,
                    at,
                    age: 0.0,
                };
            }
            EventKind::Charged => {
                particles.push(Particle::new(Bubble, colour, at, [130.0, 40.0], 0.25));
            }
            EventKind::Released { level } => {
                let radius = character.levels[level - 1].clears;
                particles.push(ring(Bubble, colour, radius));
                particles.push(ring(Sigil, colour, 0.8 * radius));
                self.shake = self.shake.max(0.12 * level as f32).min(1.0);
            }
            EventKind::Hit => {
                particles.push(ring(Bubble, RED, game.rules().hit_clears));
                particles.extend(sparkle(RED, 30.0, 0.8).scattered(20, 130.0));
                if field.avatar().lives() == 0 {
                    particles.extend(sparkle(colour, 46.0, 2.0).scattered(70, 420.0));
                    particles.push(Particle::new(Glow, WHITE, at, [200.0, 1400.0], 1.0));
                }
                self.shake = 1.0;
            }
            _ => {}
        }
    }
}

impl LastBurst {
    fn paint_caption(&self, painter: &mut Painter, field: Rect) {
        if self.chain_length < MIN_CHAIN_SHOWN || self.age >= 1.0 {
            return;
        }
        let inside = field.inflate(-70.0);
        let rise = Vec2::Y * 24.0 * ease_out(self.age);
        let at = self.at.max(inside.min).min(inside.max) + rise;
        let height = 19.0 - 6.0 * ease_out(5.0 * self.age);
        let text = format!("{} chain", self.chain_length);
        painter.title(&text, GOLD, at, height, 2.0 - 2.0 * self.age);
    }
}

impl Effects {
    /// Returns the seconds for which the fields have run, `lag` ticks ago.
    pub fn field_time(&self, lag: f32) -> f32 {
        (self.ticks as f32 - lag) * TICK
    }

    pub(super) fn paint(&self, painter: &mut Painter, frame: &Frame, side: Side) {
        let effects = &self.fields[side.index()];
        let field = frame.stage.field(side);
        // Nothing may hide a bullet.
        painter.layer = Layer::Under(side);
        for particle in &effects.particles {
            particle.paint(painter, frame.lag);
        }
        effects.last_burst.paint_caption(painter, field);
        if effects.shake > 0.5 {
            painter
                .fill(Vignette, RED, field.inflate(12.0))
                .opacity(effects.shake - 0.5);
        }
    }
}

pub fn shake(
    effects: Res<Effects>,
    stage: Res<Stage>,
    mut cameras: Query<(&mut Transform, &FieldSide), With<Camera>>,
) {
    // Turning by about the golden angle in each tick looks random.
    let direction = Vec2::from_angle(2.4 * effects.ticks as f32);
    for (mut transform, &FieldSide(side)) in &mut cameras {
        let offset = direction * 9.0 * effects.fields[side.index()].shake.powi(2);
        transform.translation = (stage.field(side).center() + offset).extend(0.0);
    }
}
