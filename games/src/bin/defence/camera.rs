//! The camera: it fits the map between the panels, and zooms and pans within it.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy_enfilade::prelude::Pointer2d;
use enfilade_kits::defence::MapDef;

use crate::hud::{BOTTOM_PANEL, TOP_PANEL};
use crate::session::Session;

/// The most pixels to a cell that zooming goes to.
const CLOSEST: f32 = 96.0;
/// In pixels a second.
const PAN_SPEED: f32 = 700.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lens>()
        .add_systems(Startup, spawn)
        .add_systems(Update, frame);
}

#[derive(Resource, Default)]
pub struct Lens {
    /// The pixels to a cell.
    pub pixels: f32,
    /// How many times closer it is than a view of the whole map.
    zoom: f32,
    /// The point in the middle of the room between the panels.
    focus: Vec2,
}

fn spawn(mut commands: Commands) {
    let camera = commands.spawn((Camera2d, Msaa::Off)).id();
    commands.spawn(Pointer2d::mouse(camera));
}

fn room(window: Vec2) -> Vec2 {
    (window - Vec2::Y * (TOP_PANEL + BOTTOM_PANEL)).max(Vec2::ONE)
}

/// The pixels to a cell at which a window shows a whole map.
pub fn fit(window: Vec2, map: &MapDef) -> f32 {
    (room(window) / UVec2::from(map.size).as_vec2()).min_element()
}

fn frame(
    mut lens: ResMut<Lens>,
    camera: Single<(&mut Transform, &mut Projection)>,
    (window, pointer): (Single<&Window>, Single<&Pointer2d>),
    (keys, scroll): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseScroll>),
    session: Res<Session>,
    time: Res<Time<Real>>,
) {
    let (map, whole) = (session.game.map(), fit(window.size(), session.game.map()));
    let zoom = (lens.zoom * 1.25f32.powf(scroll.delta.y.clamp(-3.0, 3.0)))
        .min(CLOSEST / whole)
        .max(1.0);
    let pixels = whole * zoom;
    // What is under the cursor stays there.
    let pivot = pointer.cursor().unwrap_or(lens.focus);
    let pan = enfilade_games::arrows(&keys);
    let focus =
        pivot.lerp(lens.focus, lens.zoom / zoom) + pan * PAN_SPEED * time.delta_secs() / pixels;

    let size = UVec2::from(map.size).as_vec2();
    let (middle, slack) = (
        (size - 1.0) / 2.0,
        ((size - room(window.size()) / pixels) / 2.0).max(Vec2::ZERO),
    );
    *lens = Lens {
        pixels,
        zoom,
        focus: focus.clamp(middle - slack, middle + slack),
    };
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation =
        (lens.focus + Vec2::Y * (TOP_PANEL - BOTTOM_PANEL) / 2.0 / pixels).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = pixels.recip();
    }
}
