//! The ground, and the marks that the cursor makes on it.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use enfilade_kits::defence::{Cell, Ground, MapDef, Order};
use tiny_skia::{ColorU8, Pixmap};

use crate::art::{Art, Prop};
use crate::input::Hand;
use crate::session::Session;

const VERGE: Color = Color::srgb_u8(112, 98, 66);
const TRACK: Color = Color::srgb_u8(178, 152, 108);

/// The order of drawing. Projectiles are at 0.
pub mod layer {
    pub const GRASS: f32 = -9.0;
    pub const TUFTS: f32 = -8.0;
    pub const LANES: f32 = -7.0;
    pub const ENEMIES: f32 = -5.0;
    pub const BASES: f32 = -3.0;
    pub const HEADS: f32 = -2.0;
    pub const SKY: f32 = 2.0;
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(52, 92, 58)))
        .add_systems(Startup, (lay_grass, lay_lanes, spawn_ghost))
        .add_systems(PostUpdate, mark_cell.before(TransformSystems::Propagate));
}

pub fn point_of(cell: Cell) -> Vec2 {
    IVec2::from(cell).as_vec2()
}

/// A texel for each cell, as a chequerboard.
fn turf(map: &MapDef, random: &mut fastrand::Rng) -> Option<Image> {
    let mut pixmap = Pixmap::new(map.size[0], map.size[1])?;
    for (index, texel) in (0..).zip(pixmap.pixels_mut()) {
        let light = random.u8(0..4) + 5 * ((index % map.size[0] + index / map.size[0]) % 2) as u8;
        *texel = ColorU8::from_rgba(72 + light, 122 + light, 68 + light / 2, 255).premultiply();
    }
    Some(Image {
        sampler: ImageSampler::nearest(),
        ..enfilade_games::image(pixmap)
    })
}

fn lay_grass(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    let (map, mut random) = (session.game.map(), fastrand::Rng::with_seed(1));
    let (size, image) = (
        UVec2::from(map.size).as_vec2(),
        images.add(turf(map, &mut random).ok_or("the map is empty")?),
    );
    let grass = Sprite {
        image,
        custom_size: Some(size),
        ..default()
    };
    commands.spawn((
        grass,
        Transform::from_translation(((size - 1.0) / 2.0).extend(layer::GRASS)),
    ));
    for _ in 0..(size.element_product() as usize / 3).min(400) {
        let place = Vec2::new(random.f32(), random.f32()) * (size - 1.0);
        commands.spawn((
            art.prop(Prop::Tuft, 0.24, Color::WHITE),
            Transform::from_translation(place.extend(layer::TUFTS)),
        ));
    }
    for &cell in map
        .blocked
        .iter()
        .filter(|&&cell| session.game.ground(cell) == Some(Ground::Blocked))
    {
        let (prop, side) = if random.u8(..3) == 0 {
            (Prop::Rock, 0.95)
        } else {
            (Prop::Tree, 1.1 + 0.3 * random.f32())
        };
        let shadow = (point_of(cell) + Vec2::new(0.1, -0.12)).extend(layer::TUFTS + 0.5);
        commands.spawn((
            art.prop(Prop::Disc, side * 0.82, Color::BLACK.with_alpha(0.35)),
            Transform::from_translation(shadow),
        ));
        commands.spawn((
            art.prop(prop, side, Color::WHITE),
            Transform::from_translation(point_of(cell).extend(layer::BASES)),
        ));
    }
    Ok(())
}

fn lay_lanes(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    for lane in &session.game.map().lanes {
        for (colour, width, z) in [
            (VERGE, 1.0, layer::LANES),
            (TRACK, 0.86, layer::LANES + 0.5),
        ] {
            for pair in lane.windows(2) {
                let (from, to) = (point_of(pair[0]), point_of(pair[1]));
                let place = Transform::from_translation(from.midpoint(to).extend(z));
                let strip = Sprite::from_color(colour, Vec2::new(from.distance(to), width));
                commands.spawn((
                    strip,
                    place.with_rotation(Quat::from_rotation_z((to - from).to_angle())),
                ));
            }
            for &corner in lane {
                let place = Transform::from_translation(point_of(corner).extend(z - 0.1));
                commands.spawn((art.prop(Prop::Disc, width / 0.96, colour), place));
            }
        }
        let ends = lane
            .last()
            .map(|&end| Transform::from_translation(point_of(end).extend(layer::HEADS)));
        commands.spawn((
            art.prop(Prop::Keep, 1.7, Color::WHITE),
            ends.unwrap_or_default(),
        ));
    }
}

/// The tower that a click would build.
#[derive(Component)]
struct Ghost;

fn spawn_ghost(mut commands: Commands) {
    commands.spawn((Ghost, Sprite::default(), Visibility::Hidden));
}

fn mark_cell(
    mut gizmos: Gizmos,
    ghost: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<Ghost>>,
    session: Res<Session>,
    hand: Res<Hand>,
    art: Res<Art>,
) {
    let (game, (mut sprite, mut transform, mut visibility)) = (&session.game, ghost.into_inner());
    *visibility = Visibility::Hidden;
    let Some((cell, order)) = hand.cell.zip(hand.order(game)).filter(|_| !game.is_over()) else {
        return;
    };
    let colour = if game.price(order).is_ok() {
        Color::WHITE
    } else {
        Color::srgb(1.0, 0.35, 0.3)
    };
    gizmos.rect_2d(point_of(cell), Vec2::ONE, colour);
    if game.ground(cell) != Some(Ground::Open) {
        return;
    }
    let (kind, level) = game
        .towers()
        .get(&cell)
        .map_or((hand.kind, 0), |tower| (tower.kind, tower.level));
    if let Some(range) = game.range(kind, level) {
        gizmos
            .circle_2d(point_of(cell), range, Color::WHITE.with_alpha(0.5))
            .resolution(64);
    }
    if matches!(order, Order::Build(..)) {
        *sprite = Sprite {
            color: colour.with_alpha(0.7),
            ..art.sprite(art.head(kind), crate::figures::HEAD_SIZE)
        };
        (transform.translation, *visibility) =
            (point_of(cell).extend(layer::SKY), Visibility::Inherited);
    }
}
