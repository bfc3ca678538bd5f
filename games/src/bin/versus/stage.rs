//! The screen's layout, and the cameras.
//!
//! Everything is laid out on a stage of fixed size, which is scaled to fit the window.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ScalingMode, Viewport};
use bevy::prelude::*;
use bevy_enfilade::prelude::View2d;
use enfilade_kits::versus::Side;

/// The size of the stage, whose origin is at its centre.
pub const SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The size of the slot that each field is fitted into.
const SLOT: Vec2 = Vec2::new(480.0, 636.0);
/// The centre of the right slot. The left one mirrors it.
const SLOT_CENTRE: Vec2 = Vec2::new(368.0, -2.0);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.027, 0.024, 0.055)))
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, fit_to_window);
}

#[derive(Resource)]
pub struct Stage {
    field: enfilade::Field<2>,
    /// The window's physical pixels to a unit of the stage.
    pub physical_scale: f32,
    /// The same in logical pixels, which text is sized in.
    pub logical_scale: f32,
}

/// Marks a field's camera, and its view of the bullets.
#[derive(Component)]
pub struct FieldSide(pub Side);

impl Stage {
    pub fn new(field: enfilade::Field<2>) -> Self {
        Self {
            field,
            physical_scale: 1.0,
            logical_scale: 1.0,
        }
    }

    /// Returns the space for a side's field, which may not fill it.
    pub fn slot(side: Side) -> Rect {
        Rect::from_center_size(SLOT_CENTRE * Vec2::new(Self::outward(side), 1.0), SLOT)
    }

    /// Returns the sign of x on a side.
    pub fn outward(side: Side) -> f32 {
        match side {
            Side::Left => -1.0,
            Side::Right => 1.0,
        }
    }

    pub fn field(&self, side: Side) -> Rect {
        Rect::from_center_size(Self::slot(side).center(), self.field_size() * self.scale())
    }

    /// Returns the stage's units to one unit of a field.
    pub fn scale(&self) -> f32 {
        (SLOT / self.field_size()).min_element()
    }

    /// Converts a point in a field, from 0 to 1 on each axis, to a point on the stage.
    pub fn normalised_to_stage(&self, side: Side, point: enfilade::Vec2) -> Vec2 {
        let field = self.field(side);
        field.min + field.size() * Vec2::from(point.0)
    }

    /// Converts a position in a field's world to a point on the stage.
    pub fn world_to_stage(&self, side: Side, position: enfilade::Vec2) -> Vec2 {
        self.normalised_to_stage(side, self.field.normalise(position))
    }

    fn field_size(&self) -> Vec2 {
        (self.field.max - self.field.min).0.into()
    }
}

/// Returns a field's own render layer, or with `None`, the layer that is drawn over both fields.
pub fn layers(side: Option<Side>) -> RenderLayers {
    RenderLayers::layer(side.map_or(0, |side| side.index() + 1))
}

/// Makes a camera. The first clears the window, and the others draw over it.
fn camera(order: usize, scaling_mode: ScalingMode) -> impl Bundle {
    let clear_color = if order == 0 {
        ClearColorConfig::Default
    } else {
        ClearColorConfig::None
    };
    let camera = Camera {
        order: order as isize,
        clear_color,
        ..default()
    };
    let projection = OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    };
    (Camera2d, camera, Projection::from(projection), Msaa::Off)
}

fn spawn(mut commands: Commands, stage: Res<Stage>) {
    for side in Side::BOTH {
        let field = stage.field(side);
        let scaling = ScalingMode::Fixed {
            width: field.width(),
            height: field.height(),
        };
        let layers = layers(Some(side));
        let camera = camera(side.index(), scaling);
        commands.spawn((camera, layers.clone(), FieldSide(side)));

        let origin = stage.world_to_stage(side, enfilade::Vec2::ZERO);
        let transform = Transform::from_translation(origin.extend(0.0))
            .with_scale(Vec2::splat(stage.scale()).extend(1.0));
        commands.spawn((View2d::default(), transform, layers, FieldSide(side)));
    }
    let whole_stage = ScalingMode::AutoMin {
        min_width: SIZE.x,
        min_height: SIZE.y,
    };
    commands.spawn((camera(2, whole_stage), layers(None)));
}

fn fit_to_window(
    window: Single<&Window>,
    mut stage: ResMut<Stage>,
    mut cameras: Query<(&mut Camera, &FieldSide)>,
) {
    let window_size = window.physical_size().max(UVec2::ONE).as_vec2();
    let scale = (window_size / SIZE).min_element();
    stage.physical_scale = scale;
    stage.logical_scale = scale / window.scale_factor();
    for (mut camera, &FieldSide(side)) in &mut cameras {
        let field = stage.field(side);
        let top_left = window_size / 2.0 + Vec2::new(field.min.x, -field.max.y) * scale;
        let size = (field.size() * scale).round().as_uvec2();
        camera.viewport = Some(Viewport {
            physical_position: top_left.round().as_uvec2(),
            physical_size: size.max(UVec2::ONE),
            ..default()
        });
    }
}
