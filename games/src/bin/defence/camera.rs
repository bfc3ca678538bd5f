//! The camera: it fits the map between the panels, and zooms and pans within it.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy_enfilade::prelude::Pointer2d;
use enfilade_kits::defence::MapDef;

use crate::hud::{BOTTOM_PANEL, TOP_PANEL};
use crate::session::Session;

/// Zooming in stops at this many pixels to a cell.
const MAX_PIXELS_PER_CELL: f32 = 96.0;
/// The factor by which one notch of the wheel zooms.
const ZOOM_STEP: f32 = 1.25;
/// In pixels a second.
const PAN_SPEED: f32 = 700.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<MapView>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (zoom_and_pan, move_camera).chain());
}

/// The part of the map that is in view.
#[derive(Resource, Default)]
pub struct MapView {
    pub pixels_per_cell: f32,
    /// It is 1 when the whole map is in view.
    zoom: f32,
    /// The point of the map that is midway between the panels.
    focus: Vec2,
}

fn spawn(mut commands: Commands) {
    let camera = commands.spawn((Camera2d, Msaa::Off)).id();
    commands.spawn(Pointer2d::mouse(camera));
}

/// Returns the size of the part of the window that is between the panels.
fn viewport_size(window: Vec2) -> Vec2 {
    (window - Vec2::Y * (TOP_PANEL + BOTTOM_PANEL)).max(Vec2::ONE)
}

/// Returns the pixels to a cell at which a window shows the whole map.
pub fn scale_to_fit(window: Vec2, map: &MapDef) -> f32 {
    (viewport_size(window) / UVec2::from(map.size).as_vec2()).min_element()
}

fn zoom_and_pan(
    mut view: ResMut<MapView>,
    window: Single<&Window>,
    pointer: Single<&Pointer2d>,
    keys: Res<ButtonInput<KeyCode>>,
    scroll: Res<AccumulatedMouseScroll>,
    session: Res<Session>,
    time: Res<Time<Real>>,
) {
    let map = session.game.map();
    let fitted = scale_to_fit(window.size(), map);
    let notches = scroll.delta.y.clamp(-3.0, 3.0);
    let wanted_zoom = view.zoom * ZOOM_STEP.powf(notches);
    // Not `clamp`: on a small map, the upper limit is below 1.
    let zoom = wanted_zoom.min(MAX_PIXELS_PER_CELL / fitted).max(1.0);
    let pixels_per_cell = fitted * zoom;

    // Zoom about the cursor, so that what is under it stays there.
    let pivot = pointer.cursor().unwrap_or(view.focus);
    let pan = enfilade_games::arrows(&keys) * PAN_SPEED * time.delta_secs() / pixels_per_cell;
    let focus = pivot.lerp(view.focus, view.zoom / zoom) + pan;

    let map_size = UVec2::from(map.size).as_vec2();
    let middle = (map_size - 1.0) / 2.0;
    let visible_size = viewport_size(window.size()) / pixels_per_cell;
    let max_offset = ((map_size - visible_size) / 2.0).max(Vec2::ZERO);
    *view = MapView {
        pixels_per_cell,
        zoom,
        focus: focus.clamp(middle - max_offset, middle + max_offset),
    };
}

fn move_camera(camera: Single<(&mut Transform, &mut Projection)>, view: Res<MapView>) {
    let (mut transform, mut projection) = camera.into_inner();
    let panel_offset = Vec2::Y * (TOP_PANEL - BOTTOM_PANEL) / 2.0 / view.pixels_per_cell;
    transform.translation = (view.focus + panel_offset).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.pixels_per_cell.recip();
    }
}
