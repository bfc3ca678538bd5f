//! Where things are on the screen, and the cameras. All is laid out on one stage, which is scaled to the window.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ScalingMode, Viewport};
use bevy::prelude::*;
use bevy_enfilade::prelude::View2d;
use enfilade_kits::versus::Side;

/// The stage's origin is at its centre.
pub const SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The room for a field, and the centre of the right one's.
const SLOT: Vec2 = Vec2::new(480.0, 636.0);
const SLOT_CENTRE: Vec2 = Vec2::new(368.0, -2.0);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.027, 0.024, 0.055)))
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, fit);
}

#[derive(Resource)]
pub struct Stage {
    field: enfilade::Field<2>,
    /// The window's pixels to a unit of the stage.
    pub pixels: f32,
    /// The same in logical pixels, which text is sized in.
    pub points: f32,
}

/// Marks a field's camera, and its view of the bullets.
#[derive(Component)]
pub struct Shows(pub Side);

impl Stage {
    pub fn new(field: enfilade::Field<2>) -> Self {
        Self {
            field,
            pixels: 1.0,
            points: 1.0,
        }
    }

    /// The room for a side's field, whatever its shape.
    pub fn slot(side: Side) -> Rect {
        Rect::from_center_size(SLOT_CENTRE * Vec2::new(Self::outward(side), 1.0), SLOT)
    }

    /// The sign of x on a side.
    pub fn outward(side: Side) -> f32 {
        [-1.0, 1.0][side.index()]
    }

    pub fn field(&self, side: Side) -> Rect {
        Rect::from_center_size(Self::slot(side).center(), self.field_size() * self.scale())
    }

    /// The stage's units to one of a field's.
    pub fn scale(&self) -> f32 {
        (SLOT / self.field_size()).min_element()
    }

    /// Where a normalised place in a field is.
    pub fn place(&self, side: Side, place: enfilade::Vec2) -> Vec2 {
        self.field(side).min + self.field(side).size() * Vec2::from(place.0)
    }

    /// Where a position in a field's world is.
    pub fn position(&self, side: Side, position: enfilade::Vec2) -> Vec2 {
        self.place(side, self.field.normalise(position))
    }

    fn field_size(&self) -> Vec2 {
        (self.field.max - self.field.min).0.into()
    }
}

/// A field's own layer, or the one over both.
pub fn layers(side: Option<Side>) -> RenderLayers {
    RenderLayers::layer(side.map_or(0, |side| side.index() + 1))
}

fn spawn(mut commands: Commands, stage: Res<Stage>) {
    let camera = |order: usize, scaling_mode: ScalingMode| {
        let clear_color = if order == 0 {
            ClearColorConfig::Default
        } else {
            ClearColorConfig::None
        };
        let projection = OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        };
        (
            Camera2d,
            Camera {
                order: order as isize,
                clear_color,
                ..default()
            },
            Projection::from(projection),
            Msaa::Off,
        )
    };
    for side in Side::BOTH {
        let field = stage.field(side);
        let shown = ScalingMode::Fixed {
            width: field.width(),
            height: field.height(),
        };
        commands.spawn((camera(side.index(), shown), layers(Some(side)), Shows(side)));
        let origin =
            Transform::from_translation(stage.position(side, enfilade::Vec2::ZERO).extend(0.0));
        let transform = origin.with_scale(Vec2::splat(stage.scale()).extend(1.0));
        commands.spawn((
            View2d::default(),
            transform,
            layers(Some(side)),
            Shows(side),
        ));
    }
    commands.spawn((
        camera(
            2,
            ScalingMode::AutoMin {
                min_width: SIZE.x,
                min_height: SIZE.y,
            },
        ),
        layers(None),
    ));
}

fn fit(
    window: Single<&Window>,
    mut stage: ResMut<Stage>,
    mut cameras: Query<(&mut Camera, &Shows)>,
) {
    let size = window.physical_size().max(UVec2::ONE).as_vec2();
    stage.pixels = (size / SIZE).min_element();
    stage.points = stage.pixels / window.scale_factor();
    for (mut camera, &Shows(side)) in &mut cameras {
        let field = stage.field(side);
        let corner = size / 2.0 + Vec2::new(field.min.x, -field.max.y) * stage.pixels;
        let physical_size = (field.size() * stage.pixels)
            .round()
            .as_uvec2()
            .max(UVec2::ONE);
        camera.viewport = Some(Viewport {
            physical_position: corner.round().as_uvec2(),
            physical_size,
            ..default()
        });
    }
}
