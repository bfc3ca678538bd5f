//! The ground, and the marks that follow the cursor over it.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use enfilade_kits::defence::{Cell, Ground, MapDef, Order};
use tiny_skia::{ColorU8, Pixmap};

use crate::art::{Art, Prop};
use crate::input::Selection;
use crate::session::Session;

const VERGE: Color = Color::srgb_u8(112, 98, 66);
const TRACK: Color = Color::srgb_u8(178, 152, 108);

/// The z of each layer of sprites. Projectiles are at 0.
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
        .add_systems(Startup, (spawn_grass, spawn_lanes, spawn_preview))
        .add_systems(PostUpdate, mark_cell.before(TransformSystems::Propagate));
}

pub fn centre_of(cell: Cell) -> Vec2 {
    IVec2::from(cell).as_vec2()
}

pub fn transform_at(position: Vec2, layer: f32) -> Transform {
    Transform::from_translation(position.extend(layer))
}

/// Makes a chequerboard, with one texel for each cell of the map.
fn grass_image(map: &MapDef, random: &mut fastrand::Rng) -> Option<Image> {
    let [width, height] = map.size;
    let mut pixmap = Pixmap::new(width, height)?;
    for (index, texel) in (0..).zip(pixmap.pixels_mut()) {
        let parity = ((index % width + index / width) % 2) as u8;
        let light = random.u8(0..4) + 5 * parity;
        *texel = ColorU8::from_rgba(72 + light, 122 + light, 68 + light / 2, 255).premultiply();
    }
    Some(Image {
        sampler: ImageSampler::nearest(),
        ..enfilade_games::image(pixmap)
    })
}

fn spawn_grass(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    const MAX_TUFTS: usize = 400;

    let map = session.game.map();
    let size = UVec2::from(map.size).as_vec2();
    let mut random = fastrand::Rng::with_seed(1);
    let image = grass_image(map, &mut random).ok_or("the map is empty")?;
    let grass = Sprite {
        image: images.add(image),
        custom_size: Some(size),
        ..default()
    };
    commands.spawn((grass, transform_at((size - 1.0) / 2.0, layer::GRASS)));

    let cell_count = size.element_product() as usize;
    for _ in 0..(cell_count / 3).min(MAX_TUFTS) {
        let position = Vec2::new(random.f32(), random.f32()) * (size - 1.0);
        let tuft = art.prop(Prop::Tuft, 0.24, Color::WHITE);
        commands.spawn((tuft, transform_at(position, layer::TUFTS)));
    }
    for &cell in &map.blocked {
        if session.game.ground(cell) == Some(Ground::Blocked) {
            spawn_obstacle(&mut commands, &art, cell, &mut random);
        }
    }
    Ok(())
}

fn spawn_obstacle(commands: &mut Commands, art: &Art, cell: Cell, random: &mut fastrand::Rng) {
    let (prop, size) = if random.u8(..3) == 0 {
        (Prop::Rock, 0.95)
    } else {
        (Prop::Tree, 1.1 + 0.3 * random.f32())
    };
    let shadow = art.prop(Prop::Disc, size * 0.82, Color::BLACK.with_alpha(0.35));
    let shadow_centre = centre_of(cell) + Vec2::new(0.1, -0.12);
    commands.spawn((shadow, transform_at(shadow_centre, layer::TUFTS + 0.5)));
    let sprite = art.prop(prop, size, Color::WHITE);
    commands.spawn((sprite, transform_at(centre_of(cell), layer::BASES)));
}

fn spawn_lanes(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    for lane in &session.game.map().lanes {
        spawn_path(&mut commands, &art, lane, VERGE, 1.0, layer::LANES);
        spawn_path(&mut commands, &art, lane, TRACK, 0.86, layer::LANES + 0.5);
        if let Some(&end) = lane.last() {
            let keep = art.prop(Prop::Keep, 1.7, Color::WHITE);
            commands.spawn((keep, transform_at(centre_of(end), layer::HEADS)));
        }
    }
}

/// Spawns a strip between each pair of corners, and a disc that rounds off each corner.
fn spawn_path(
    commands: &mut Commands,
    art: &Art,
    corners: &[Cell],
    colour: Color,
    width: f32,
    z: f32,
) {
    /// The part of its picture that `Prop::Disc` fills.
    const DISC_FILL: f32 = 0.96;

    for pair in corners.windows(2) {
        let from = centre_of(pair[0]);
        let to = centre_of(pair[1]);
        let strip = Sprite::from_color(colour, Vec2::new(from.distance(to), width));
        let rotation = Quat::from_rotation_z((to - from).to_angle());
        let transform = transform_at(from.midpoint(to), z).with_rotation(rotation);
        commands.spawn((strip, transform));
    }
    for &corner in corners {
        let disc = art.prop(Prop::Disc, width / DISC_FILL, colour);
        commands.spawn((disc, transform_at(centre_of(corner), z - 0.1)));
    }
}

/// The faint picture of the tower that a click would build.
#[derive(Component)]
struct Preview;

fn spawn_preview(mut commands: Commands) {
    commands.spawn((Preview, Sprite::default(), Visibility::Hidden));
}

/// Outlines the cell under the cursor, and shows the range and preview of a tower there.
fn mark_cell(
    mut gizmos: Gizmos,
    preview: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<Preview>>,
    session: Res<Session>,
    selection: Res<Selection>,
    art: Res<Art>,
) {
    let game = &session.game;
    let (mut sprite, mut transform, mut visibility) = preview.into_inner();
    *visibility = Visibility::Hidden;
    if game.is_over() {
        return;
    }
    let Some(cell) = selection.cell else { return };
    let order = selection.order_at(cell, game);
    let colour = if game.price(order).is_ok() {
        Color::WHITE
    } else {
        Color::srgb(1.0, 0.35, 0.3)
    };
    gizmos.rect_2d(centre_of(cell), Vec2::ONE, colour);
    if game.ground(cell) != Some(Ground::Open) {
        return;
    }

    let range = match game.towers().get(&cell) {
        Some(tower) => game.range(tower.kind, tower.level),
        None => game.range(selection.kind, 0),
    };
    if let Some(range) = range {
        gizmos
            .circle_2d(centre_of(cell), range, Color::WHITE.with_alpha(0.5))
            .resolution(64);
    }
    if let Order::Build(kind, _) = order {
        *sprite = art.sprite(art.head(kind), crate::units::HEAD_SIZE);
        sprite.color = colour.with_alpha(0.7);
        transform.translation = centre_of(cell).extend(layer::SKY);
        *visibility = Visibility::Inherited;
    }
}
