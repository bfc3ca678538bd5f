//! The city, as one mesh.

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade_kits::vehicle::{Building, City, CityDef};

use crate::model::{GLASS, Model, ModelAssets, STEEL, WHITE};
use crate::session::Session;

const STOREY_HEIGHT: f32 = 3.2;
/// The outward direction of each side of the city.
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
/// The two ways that a street or a wall can run: along it, and across it.
const AXES: [(Vec3, Vec3); 2] = [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)];

const ASPHALT: Color = Color::srgb(0.36, 0.38, 0.42);
const CENTRE_LINE: Color = Color::srgb(0.9, 0.76, 0.3);
const ZEBRA: Color = Color::srgb(0.72, 0.72, 0.7);
const PAVEMENT: Color = Color::srgb(0.62, 0.6, 0.57);
const GRASS: Color = Color::srgb(0.38, 0.54, 0.3);
const WALLS: [Color; 6] = [
    Color::srgb(0.86, 0.78, 0.64),
    Color::srgb(0.76, 0.45, 0.35),
    Color::srgb(0.62, 0.7, 0.76),
    Color::srgb(0.88, 0.86, 0.82),
    Color::srgb(0.84, 0.66, 0.42),
    Color::srgb(0.55, 0.66, 0.6),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn);
}

fn spawn(mut commands: Commands, mut assets: ModelAssets, session: Res<Session>) {
    let city = session.battle.city();
    let mut model = Model::default();
    let mut random = fastrand::Rng::with_seed(1);
    add_streets(&mut model, city);
    add_lawns(&mut model, city);
    add_boundary_wall(&mut model, city.half_side());
    for building in city.buildings() {
        add_building(&mut model, building, &mut random);
    }
    add_woods(&mut model, city.half_side(), &mut random);
    let material = assets.new_material();
    commands.spawn(assets.build(model, &material));
}

/// Adds a flat rectangle. Each layer is a little above the last, so that they do not z-fight.
fn add_ground(model: &mut Model, size: Vec2, centre: Vec3, layer: f32, colour: Color) {
    let transform = Transform::from_translation(centre.with_y(0.02 * layer));
    model.add(Plane3d::new(Vec3::Y, size / 2.0), transform, colour);
}

fn add_streets(model: &mut Model, city: &City) {
    let CityDef { block, street, .. } = *city.def();
    let half_side = city.half_side();
    let pitch = block + street;
    add_ground(model, Vec2::splat(half_side * 8.0), Vec3::ZERO, -3.0, GRASS);
    add_ground(
        model,
        Vec2::splat(half_side * 2.0),
        Vec3::ZERO,
        0.0,
        ASPHALT,
    );
    for crossing in city.crossings().map(VectorExt::to_vec3) {
        let block_centre = crossing + Vec3::new(pitch, 0.0, pitch) / 2.0;
        if block_centre.x.max(block_centre.z) < half_side {
            let size = Vec2::splat(block + street * 0.25);
            add_ground(model, size, block_centre, 1.0, PAVEMENT);
        }
        for (along, across) in AXES {
            if crossing.dot(along) + pitch <= half_side {
                add_road_markings(model, city.def(), crossing, along, across);
            }
        }
    }
}

/// Paints the street that runs from `crossing` to the next one.
fn add_road_markings(model: &mut Model, def: &CityDef, crossing: Vec3, along: Vec3, across: Vec3) {
    let CityDef { block, street, .. } = *def;
    let pitch = block + street;
    // In sizes and offsets here, x is along the street and y is across it.
    let mut stripe = |size: Vec2, offset: Vec2, colour: Color| {
        let size = (along * size.x + across * size.y).xz();
        let centre = crossing + along * offset.x + across * offset.y;
        add_ground(model, size, centre, 1.0, colour);
    };
    for dash in [-0.27, -0.09, 0.09, 0.27] {
        let offset = vec2(pitch / 2.0 + block * dash, 0.0);
        stripe(vec2(block * 0.09, 0.3), offset, CENTRE_LINE);
    }
    for bar in -3i8..=3 {
        for distance in [street / 2.0 + 0.5, pitch - street / 2.0 - 0.5] {
            let offset = vec2(distance, f32::from(bar) * street * 0.1);
            stripe(vec2(2.6, street * 0.045), offset, ZEBRA);
        }
    }
}

/// Adds four lawns to each square.
fn add_lawns(model: &mut Model, city: &City) {
    let block = city.def().block;
    for square in city.squares() {
        for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let centre = square.to_vec3() + vec3(x, 0.0, z) * block * 0.28;
            add_ground(model, Vec2::splat(block * 0.4), centre, 2.0, GRASS);
        }
    }
}

fn add_boundary_wall(model: &mut Model, half_side: f32) {
    let enclosure = Vec3::splat(2.0 * half_side + 2.0).with_y(1.4);
    for side in SIDES {
        // It is a metre thick.
        let size = enclosure - side.abs() * (2.0 * half_side + 1.0);
        model.block(size, side * (half_side + 0.5) + Vec3::Y * 0.7, WHITE);
    }
}

fn add_woods(model: &mut Model, half_side: f32, random: &mut fastrand::Rng) {
    const TREES_PER_SIDE: usize = 110;

    for side in SIDES {
        for _ in 0..TREES_PER_SIDE {
            let along = (random.f32() * 2.0 - 1.0) * (half_side + 40.0);
            let outward = half_side + 6.0 + 50.0 * random.f32();
            let tree = Cone {
                radius: 2.2 + 1.4 * random.f32(),
                height: 7.0 + 4.0 * random.f32(),
            };
            let colour = Color::hsl(110.0 + 40.0 * random.f32(), 0.4, 0.3);
            let foot = side * outward + side.cross(Vec3::Y) * along;
            let transform = Transform::from_translation(foot + Vec3::Y * tree.height / 2.0);
            model.add(tree.mesh().resolution(7), transform, colour);
        }
    }
}

/// Adds walls with a band of glass for each storey, piers across those, and a roof. The walls are
/// just inside the box that shots hit.
fn add_building(model: &mut Model, building: &Building, random: &mut fastrand::Rng) {
    let colour = WALLS[random.usize(..WALLS.len())];
    let foot = building.position.to_vec3();
    let size = (building.size.to_vec3() - vec3(0.2, 0.0, 0.2)).max(Vec3::ZERO);
    let centre = foot + Vec3::Y * size.y / 2.0;
    model.block(size, centre, colour);

    let storeys = ((size.y / STOREY_HEIGHT) as u8).min(40);
    for storey in 0..storeys {
        let height = 1.9 + STOREY_HEIGHT * f32::from(storey);
        model.block((size + 0.08).with_y(1.4), foot + Vec3::Y * height, GLASS);
    }

    for (along, across) in AXES {
        let length = size.dot(along);
        let bays = ((length / 3.0) as u8).clamp(1, 20);
        // One slab through the building makes the piers of both its faces.
        let slab = along * 0.9 + across * (size.dot(across) + 0.16) + Vec3::Y * (size.y - 0.1);
        for pier in 0..=bays {
            let offset = (f32::from(pier) / f32::from(bays) - 0.5) * (length - 1.0);
            model.block(slab, centre + along * offset, colour);
        }
    }

    let top = foot + Vec3::Y * size.y;
    let roof = (size - 1.2).max(Vec3::ZERO).with_y(0.1);
    model.block(roof, top, colour.mix(&STEEL, 0.6));
    for _ in 0..2 {
        let offset = size.with_y(0.0) * vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 0.55;
        let vent = [1.2 + 1.5 * random.f32(), 1.4 + random.f32(), 1.6];
        model.block(vent, top + offset, PAVEMENT.lighter(0.15));
    }
}
