//! Sparks, rings and shakes, set off by the fields' events.

use std::f32::consts::TAU;

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_kits::versus::{Event, EventKind, Playfield, Side, TICK_RATE};

use super::{GOLD, RED, Scene, WHITE, ease_out};
use crate::art::Ornament::{self, Bubble, Glow, Sigil, Sparkle, Vignette};
use crate::painter::{Layer, Painter};
use crate::session::Session;
use crate::stage::{Shows, Stage};

const TICK: f32 = 1.0 / TICK_RATE as f32;

#[derive(Resource, Default)]
pub struct Effects {
    ticks: u32,
    fields: [FieldEffects; 2],
}

#[derive(Default)]
struct FieldEffects {
    sparks: Vec<Spark>,
    /// 1 at a hit, and then falling to 0.
    shock: f32,
    /// The chain's count, where its last link burst, and how long ago.
    chain: (u32, Vec2, f32),
}

/// A picture that flies, changes size and fades.
#[derive(Clone, Copy)]
struct Spark {
    ornament: Ornament,
    colour: Colour,
    from: Vec2,
    to: Vec2,
    sizes: [f32; 2],
    seconds: f32,
    age: f32,
}

impl Spark {
    fn new(ornament: Ornament, colour: Colour, at: Vec2, sizes: [f32; 2], seconds: f32) -> Self {
        Self {
            ornament,
            colour,
            from: at,
            to: at,
            sizes,
            seconds,
            age: 0.0,
        }
    }

    fn scattered(self, count: usize, reach: f32) -> impl Iterator<Item = Self> {
        (0..count).map(move |_| {
            let way =
                Vec2::from_angle(TAU * fastrand::f32()) * reach * (0.3 + 0.7 * fastrand::f32());
            Self {
                to: self.from + way,
                seconds: self.seconds * (0.6 + 0.4 * fastrand::f32()),
                ..self
            }
        })
    }
}

pub fn tick(mut effects: ResMut<Effects>, session: Res<Session>, stage: Res<Stage>) {
    if !session.is_moving {
        return;
    }
    // Wrapped each hour, to keep the precision of what follows from it.
    effects.ticks = (effects.ticks + 1) % (3600 * TICK_RATE);
    for (effects, side) in effects.fields.iter_mut().zip(Side::BOTH) {
        effects.shock = (effects.shock - 2.0 * TICK).max(0.0);
        effects.chain.2 += TICK;
        effects
            .sparks
            .iter_mut()
            .for_each(|spark| spark.age += TICK);
        effects.sparks.retain(|spark| spark.age < spark.seconds);

        let game = session.arcade.game();
        let (field, hit_clears) = (game.field(side), game.rules().hit_clears);
        for &Event { kind, place } in field.events() {
            effects.set_off(
                kind,
                stage.place(side, place),
                field,
                hit_clears,
                stage.scale(),
            );
        }
        let avatar = field.avatar();
        if avatar.lives() > 0 && fastrand::u8(..3) == 0 {
            let tail = stage.position(side, avatar.position())
                + Vec2::new(16.0 * fastrand::f32() - 8.0, -20.0);
            let ember = Spark::new(Glow, avatar.character().colour, tail, [22.0, 6.0], 0.5);
            effects.sparks.push(Spark {
                to: tail - Vec2::Y * 45.0,
                ..ember
            });
        }
    }
}

impl FieldEffects {
    fn set_off(
        &mut self,
        kind: EventKind,
        at: Vec2,
        field: &Playfield,
        hit_clears: f32,
        scale: f32,
    ) {
        let (avatar, sparks) = (field.avatar(), &mut self.sparks);
        let own = avatar.character().colour;
        let sparkle = |colour: Colour, size: f32, seconds: f32| {
            Spark::new(Sparkle, colour, at, [size, 0.3 * size], seconds)
        };
        let ring = |ornament, colour, radius: f32| {
            Spark::new(ornament, colour, at, [20.0, 2.0 * radius * scale], 0.55)
        };
        match kind {
            EventKind::Struck => sparks.extend(sparkle(own, 16.0, 0.2).scattered(1, 18.0)),
            EventKind::Grazed => sparks.extend(sparkle(WHITE, 13.0, 0.35).scattered(2, 36.0)),
            EventKind::Cleared => sparks.push(Spark {
                to: at + Vec2::Y * 16.0,
                ..sparkle(GOLD, 20.0, 0.45)
            }),
            EventKind::Burst { link } => {
                let colour = field.bursts().last().map_or(own, |burst| burst.kind.colour);
                sparks.extend(sparkle(colour, 18.0, 0.55).scattered(6, 60.0));
                self.chain = (link, at, 0.0);
            }
            EventKind::Charged => sparks.push(Spark::new(Bubble, own, at, [130.0, 40.0], 0.25)),
            EventKind::Released { level } => {
                let clears = avatar.character().levels[level - 1].clears;
                sparks.extend([ring(Bubble, own, clears), ring(Sigil, own, 0.8 * clears)]);
                self.shock = self.shock.max(0.12 * level as f32).min(1.0);
            }
            EventKind::Hit => {
                sparks.push(ring(Bubble, RED, hit_clears));
                sparks.extend(sparkle(RED, 30.0, 0.8).scattered(20, 130.0));
                if avatar.lives() == 0 {
                    sparks.extend(sparkle(own, 46.0, 2.0).scattered(70, 420.0));
                    sparks.push(Spark::new(Glow, WHITE, at, [200.0, 1400.0], 1.0));
                }
                self.shock = 1.0;
            }
            _ => {}
        }
    }
}

impl Effects {
    pub fn clock(&self, lag: f32) -> f32 {
        (self.ticks as f32 - lag) * TICK
    }

    pub(super) fn paint(&self, painter: &mut Painter, scene: &Scene, side: Side) {
        let FieldEffects {
            ref sparks,
            shock,
            chain: (links, at, age),
        } = self.fields[side.index()];
        // Under the bullets, which nothing may hide.
        painter.layer = Layer::Under(side);
        for spark in sparks {
            let share = ((spark.age - scene.lag * TICK) / spark.seconds).max(0.0);
            let (at, size) = (
                spark.from.lerp(spark.to, ease_out(share)),
                spark.sizes[0].lerp(spark.sizes[1], ease_out(share)),
            );
            painter
                .stamp(spark.ornament.into(), spark.colour, at, size)
                .opacity((1.0 - share).powi(2));
        }
        let area = scene.stage.field(side);
        if links >= 3 && age < 1.0 {
            let inside = area.inflate(-70.0);
            let at = at.max(inside.min).min(inside.max) + Vec2::Y * 24.0 * ease_out(age);
            painter.title(
                &format!("{links} chain"),
                GOLD,
                at,
                19.0 - 6.0 * ease_out(5.0 * age),
                2.0 - 2.0 * age,
            );
        }
        if shock > 0.5 {
            painter
                .fill(Vignette.into(), RED, area.inflate(12.0))
                .opacity(shock - 0.5);
        }
    }
}

pub fn shake(
    effects: Res<Effects>,
    stage: Res<Stage>,
    mut cameras: Query<(&mut Transform, &Shows), With<Camera>>,
) {
    for (mut transform, &Shows(side)) in &mut cameras {
        let jolt = Vec2::from_angle(2.4 * effects.ticks as f32)
            * 9.0
            * effects.fields[side.index()].shock.powi(2);
        transform.translation = (stage.field(side).center() + jolt).extend(0.0);
    }
}
