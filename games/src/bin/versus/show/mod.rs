//! What is on the screen.

mod effects;
mod field;
mod hud;
mod menus;
mod select;

use bevy::prelude::*;
use bevy_enfilade::prelude::View2d;
use enfilade::Colour;
use enfilade_kits::versus::{Character, Playfield, Screen, Side};

use crate::art::{Figure, Motion, Ornament, Picture};
use crate::painter::{Layer, Painter, Present};
use crate::session::{self, Session};
use crate::stage::{Shows, Stage};
use effects::Effects;

const WHITE: Colour = Colour([214, 220, 255, 255]);
const GREY: Colour = Colour([132, 132, 168, 255]);
const SLATE: Colour = Colour([40, 38, 66, 255]);
const NIGHT: Colour = Colour([6, 5, 14, 255]);
const GOLD: Colour = Colour([255, 200, 70, 255]);
const RED: Colour = Colour([255, 60, 90, 255]);

pub fn plugin(app: &mut App) {
    app.init_resource::<Effects>()
        .add_systems(FixedUpdate, effects::tick.after(session::tick))
        .add_systems(
            Update,
            (paint.before(Present), show_bullets, effects::shake),
        );
}

/// What a frame is painted from.
struct Scene<'a> {
    session: &'a Session,
    stage: &'a Stage,
    /// The share of a tick by which the picture is behind the state.
    lag: f32,
    /// For animation in the fields; it stops with them.
    clock: f32,
    /// For animation in the menus.
    time: f32,
}

impl Scene<'_> {
    fn field(&self, side: Side) -> &Playfield {
        self.session.arcade.game().field(side)
    }

    fn character(&self, side: Side) -> &Character {
        self.field(side).avatar().character()
    }
}

fn lag(session: &Session, time: &Time<Fixed>) -> f32 {
    if session.is_moving {
        1.0 - time.overstep_fraction()
    } else {
        0.0
    }
}

fn show_bullets(
    session: Res<Session>,
    time: Res<Time<Fixed>>,
    mut views: Query<(&mut View2d, &Shows)>,
) {
    for (mut view, &Shows(side)) in &mut views {
        view.fill(
            session.arcade.game().field(side).world(),
            1.0 - lag(&session, &time),
        );
    }
}

fn paint(
    mut painter: ResMut<Painter>,
    session: Res<Session>,
    stage: Res<Stage>,
    effects: Res<Effects>,
    fixed: Res<Time<Fixed>>,
    time: Res<Time>,
) {
    let (painter, lag) = (&mut *painter, lag(&session, &fixed));
    let scene = Scene {
        session: &session,
        stage: &stage,
        lag,
        clock: effects.clock(lag),
        time: time.elapsed_secs_wrapped(),
    };
    for side in Side::BOTH {
        field::paint(painter, &scene, side);
        effects.paint(painter, &scene, side);
    }
    painter.layer = Layer::Stage;
    hud::paint_frames(painter, &scene);
    if session.arcade.screen() == Screen::Select {
        select::paint(painter, &scene);
    } else {
        field::paint_crossings(painter, &scene);
        hud::paint(painter, &scene);
    }
    menus::paint(painter, &scene);
}

/// How a figure stands.
#[derive(Clone, Copy)]
struct Pose {
    at: Vec2,
    size: f32,
    lean: f32,
    opacity: f32,
    time: f32,
}

impl Pose {
    fn new(at: Vec2, size: f32, time: f32) -> Self {
        Self {
            at,
            size,
            lean: 0.0,
            opacity: 1.0,
            time,
        }
    }
}

fn paint_figure(painter: &mut Painter, sprite: &str, colour: Colour, pose: Pose) {
    let (
        figure,
        Pose {
            at,
            size,
            lean,
            opacity,
            time,
        },
    ) = (Figure::named(sprite), pose);
    painter
        .stamp(Ornament::Glow.into(), colour, at, size * 2.2)
        .opacity(0.4 * opacity);
    let wings = painter
        .stamp(Picture::Wings(figure), colour, at, size)
        .opacity(opacity);
    match figure.motion() {
        Motion::Flap(rate) => wings
            .turned(lean)
            .stretched(0.88 + 0.12 * (rate * time).sin(), 1.0),
        Motion::Spin(rate) => wings.turned(rate * time),
    };
    painter
        .stamp(Picture::Body(figure), colour, at, size)
        .opacity(opacity)
        .turned(lean);
}

/// From 0 to 1, quickly at first.
fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(3)
}

fn rect(centre: Vec2, width: f32, height: f32) -> Rect {
    Rect::from_center_size(centre, Vec2::new(width, height))
}
