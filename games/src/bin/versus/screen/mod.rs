//! Paints the screen from the arcade's state.

mod effects;
mod field;
mod hud;
mod menus;
mod select;

use bevy::prelude::*;
use bevy_enfilade::prelude::View2d;
use enfilade::Colour;
use enfilade_kits::versus::{Character, Match, Playfield, Screen, Side};

use crate::art::{Figure, Motion, Ornament, Picture};
use crate::painter::{Layer, Painter, Present};
use crate::session::{self, Session};
use crate::stage::{FieldSide, Stage};
use effects::Effects;

const WHITE: Colour = Colour([214, 220, 255, 255]);
const GREY: Colour = Colour([132, 132, 168, 255]);
const SLATE: Colour = Colour([40, 38, 66, 255]);
const NIGHT: Colour = Colour([6, 5, 14, 255]);
const GOLD: Colour = Colour([255, 200, 70, 255]);
const RED: Colour = Colour([255, 60, 90, 255]);

/// The height of the text above each field.
const HEADING_HEIGHT: f32 = 19.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Effects>()
        .add_systems(FixedUpdate, effects::tick.after(session::tick))
        .add_systems(
            Update,
            (paint.before(Present), show_bullets, effects::shake),
        );
}

/// Everything that one frame is painted from.
struct Frame<'a> {
    session: &'a Session,
    stage: &'a Stage,
    /// How far the picture is behind the state, in ticks.
    lag: f32,
    /// The seconds for animation in the fields. It stops when they do.
    field_time: f32,
    /// The seconds for animation in the menus.
    menu_time: f32,
}

impl Frame<'_> {
    fn game(&self) -> &Match {
        self.session.arcade.game()
    }

    fn field(&self, side: Side) -> &Playfield {
        self.game().field(side)
    }

    fn character(&self, side: Side) -> &Character {
        self.field(side).avatar().character()
    }

    /// Returns the words that say who plays a side.
    fn agent_name(&self, side: Side) -> String {
        if let Some(strength) = self.session.arcade.seat(side).computer {
            return format!("{} CPU", strength.name());
        }
        match self.session.local_side() {
            Some(local) if local == side => "you".to_owned(),
            Some(_) => "remote".to_owned(),
            None => format!("player {}", side.index() + 1),
        }
    }
}

fn lag(session: &Session, time: &Time<Fixed>) -> f32 {
    if session.has_advanced {
        1.0 - time.overstep_fraction()
    } else {
        0.0
    }
}

fn show_bullets(
    session: Res<Session>,
    time: Res<Time<Fixed>>,
    mut views: Query<(&mut View2d, &FieldSide)>,
) {
    let fraction = 1.0 - lag(&session, &time);
    for (mut view, &FieldSide(side)) in &mut views {
        view.fill(session.arcade.game().field(side).world(), fraction);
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
    let painter = &mut *painter;
    let lag = lag(&session, &fixed);
    let frame = Frame {
        session: &session,
        stage: &stage,
        lag,
        field_time: effects.field_time(lag),
        menu_time: time.elapsed_secs_wrapped(),
    };
    for side in Side::BOTH {
        field::paint(painter, &frame, side);
        effects.paint(painter, &frame, side);
    }
    painter.layer = Layer::Stage;
    hud::paint_surround(painter, &frame);
    if session.arcade.screen() == Screen::Select {
        select::paint(painter, &frame);
    } else {
        field::paint_crossings(painter, &frame);
        hud::paint(painter, &frame);
    }
    menus::paint(painter, &frame);
}

/// Where and how to paint a figure.
#[derive(Clone, Copy)]
struct Pose {
    at: Vec2,
    size: f32,
    /// In radians.
    lean: f32,
    opacity: f32,
    /// The seconds that animate its wings.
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
    let figure = Figure::named(sprite);
    painter
        .sprite(Ornament::Glow, colour, pose.at, pose.size * 2.2)
        .opacity(0.4 * pose.opacity);

    let wings = painter.sprite(Picture::Wings(figure), colour, pose.at, pose.size);
    wings.opacity(pose.opacity);
    match figure.motion() {
        Motion::Flap(rate) => {
            let span = 0.88 + 0.12 * (rate * pose.time).sin();
            wings.rotation(pose.lean).scale(span, 1.0);
        }
        Motion::Spin(rate) => {
            wings.rotation(rate * pose.time);
        }
    }

    painter
        .sprite(Picture::Body(figure), colour, pose.at, pose.size)
        .opacity(pose.opacity)
        .rotation(pose.lean);
}

/// Goes from 0 to 1 as `fraction` does, quickly at first.
fn ease_out(fraction: f32) -> f32 {
    1.0 - (1.0 - fraction.clamp(0.0, 1.0)).powi(3)
}

/// Returns the y of the line of text above a field.
fn heading_y(side: Side) -> f32 {
    Stage::slot(side).max.y + 23.0
}

fn rect(centre: Vec2, width: f32, height: f32) -> Rect {
    Rect::from_center_size(centre, Vec2::new(width, height))
}
