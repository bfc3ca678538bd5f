//! The city, as one mesh.

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade_kits::vehicle::{Building, City};

use crate::model::{GLASS, Model, STEEL, WHITE, Workshop};
use crate::session::Session;

const STOREY: f32 = 3.2;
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

fn spawn(mut commands: Commands, mut workshop: Workshop, session: Res<Session>) {
    let (city, mut model, mut random) = (
        session.battle.city(),
        Model::default(),
        fastrand::Rng::with_seed(1),
    );
    pave(&mut model, city);
    city.buildings()
        .iter()
        .for_each(|building| raise(&mut model, building, &mut random));
    plant(&mut model, city.half_side(), &mut random);
    let finish = workshop.finish();
    commands.spawn(workshop.part(&mut model, &finish));
}

/// Each layer of the ground is a little above the last.
fn lay(model: &mut Model, size: Vec2, middle: Vec3, layer: f32, colour: Color) {
    let place = Transform::from_translation(middle.with_y(0.02 * layer));
    model.add(Plane3d::new(Vec3::Y, size / 2.0), place, colour);
}

fn pave(model: &mut Model, city: &City) {
    let (block, street, half) = (city.def().block, city.def().street, city.half_side());
    let pitch = block + street;
    lay(model, Vec2::splat(half * 8.0), Vec3::ZERO, -3.0, GRASS);
    lay(
        model,
        Vec2::splat(half * 2.0),
        Vec3::ZERO,
        0.0,
        Color::srgb(0.36, 0.38, 0.42),
    );
    for crossing in city.crossings().map(VectorExt::to_vec3) {
        let middle = crossing + Vec3::new(pitch, 0.0, pitch) / 2.0;
        if middle.x.max(middle.z) < half {
            lay(
                model,
                Vec2::splat(block + street * 0.25),
                middle,
                1.0,
                PAVEMENT,
            );
        }
        for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
            if crossing.dot(along) + pitch > half {
                continue;
            }
            let mut stripe = |length: f32, width: f32, far: f32, aside: f32, colour: Color| {
                lay(
                    model,
                    (along * length + across * width).xz(),
                    crossing + along * far + across * aside,
                    1.0,
                    colour,
                );
            };
            for dash in [-0.27, -0.09, 0.09, 0.27] {
                stripe(
                    block * 0.09,
                    0.3,
                    pitch / 2.0 + block * dash,
                    0.0,
                    Color::srgb(0.9, 0.76, 0.3),
                );
            }
            for bar in -3i8..=3 {
                for far in [street / 2.0 + 0.5, pitch - street / 2.0 - 0.5] {
                    stripe(
                        2.6,
                        street * 0.045,
                        far,
                        f32::from(bar) * street * 0.1,
                        Color::srgb(0.72, 0.72, 0.7),
                    );
                }
            }
        }
    }
    for square in city.squares().iter().map(|square| square.to_vec3()) {
        for corner in [
            vec3(1.0, 0.0, 1.0),
            vec3(1.0, 0.0, -1.0),
            vec3(-1.0, 0.0, 1.0),
            vec3(-1.0, 0.0, -1.0),
        ] {
            lay(
                model,
                Vec2::splat(block * 0.4),
                square + corner * block * 0.28,
                2.0,
                GRASS,
            );
        }
    }
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let size = Vec3::splat(2.0 * half + 2.0).with_y(1.4) - side.abs() * (2.0 * half + 1.0);
        model.block(size, side * (half + 0.5) + Vec3::Y * 0.7, WHITE);
    }
}

/// Woods, outside the wall.
fn plant(model: &mut Model, half_side: f32, random: &mut fastrand::Rng) {
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        for _ in 0..110 {
            let (along, out) = (
                (random.f32() * 2.0 - 1.0) * (half_side + 40.0),
                half_side + 6.0 + 50.0 * random.f32(),
            );
            let tree = Cone {
                radius: 2.2 + 1.4 * random.f32(),
                height: 7.0 + 4.0 * random.f32(),
            };
            let place = Transform::from_translation(
                side * out + side.cross(Vec3::Y) * along + Vec3::Y * tree.height / 2.0,
            );
            model.add(
                tree.mesh().resolution(7),
                place,
                Color::hsl(110.0 + 40.0 * random.f32(), 0.4, 0.3),
            );
        }
    }
}

/// Bands of glass for storeys, crossed by piers. All is just inside the box that shots hit.
fn raise(model: &mut Model, building: &Building, random: &mut fastrand::Rng) {
    let (ground, size, wall) = (
        building.position.to_vec3(),
        building.size.to_vec3(),
        WALLS[random.usize(..WALLS.len())],
    );
    let (size, middle) = (
        (size - vec3(0.2, 0.0, 0.2)).max(Vec3::ZERO),
        ground + Vec3::Y * size.y / 2.0,
    );
    model.block(size, middle, wall);
    for storey in 0..((size.y / STOREY) as u8).min(40) {
        let band = (size + 0.08).with_y(1.4);
        model.block(
            band,
            ground + Vec3::Y * (1.9 + STOREY * f32::from(storey)),
            GLASS,
        );
    }
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        let (length, bays) = (
            size.dot(along),
            ((size.dot(along) / 3.0) as u8).clamp(1, 20),
        );
        for pier in 0..=bays {
            let offset = (f32::from(pier) / f32::from(bays) - 0.5) * (length - 1.0);
            model.block(
                along * 0.9 + across * (size.dot(across) + 0.16) + Vec3::Y * (size.y - 0.1),
                middle + along * offset,
                wall,
            );
        }
    }
    let top = ground + Vec3::Y * size.y;
    model.block(
        (size - 1.2).max(Vec3::ZERO).with_y(0.1),
        top,
        wall.mix(&STEEL, 0.6),
    );
    for _ in 0..2 {
        let place =
            top + size.with_y(0.0) * vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 0.55;
        model.block(
            [1.2 + 1.5 * random.f32(), 1.4 + random.f32(), 1.6],
            place,
            PAVEMENT.lighter(0.15),
        );
    }
}
