//! Cars: their wheels steer and roll, and their panels come loose as they are damaged.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::BodyHandle;
use enfilade_games::Restarted;
use enfilade_kits::vehicle::{Car, Mount};

use crate::guns;
use crate::model::{GLASS, Model, ModelAssets, RUBBER, STEEL, SharedMaterial, WHITE};
use crate::session::{Session, pose_of};

pub const PLAYER_PAINT: Color = Color::srgb(0.12, 0.55, 0.95);
const CHASER_PAINTS: [Color; 2] = [Color::srgb(0.9, 0.14, 0.12), Color::srgb(0.95, 0.5, 0.08)];

pub fn plugin(app: &mut App) {
    app.add_observer(clear)
        .add_systems(Update, (spawn_cars, update_cars).chain());
}

/// The root of a car's entities.
#[derive(Component)]
struct Chassis(BodyHandle);

/// How a child of a chassis moves.
#[derive(Component)]
enum Joint {
    Wheel {
        steers: bool,
        radius: f32,
        /// In radians.
        roll: f32,
    },
    /// The hinge of a panel that comes loose.
    Hinge {
        /// The fraction of health below which it starts to open.
        opens_below: f32,
        /// Its rotation at no health, as a scaled axis.
        full_turn: Vec3,
    },
}

/// A moving part of a car. Its model's origin is at its joint.
struct Part {
    joint: Joint,
    model: Model,
    position: Vec3,
}

fn clear(_: On<Restarted>, mut commands: Commands, cars: Query<Entity, With<Chassis>>) {
    for car in &cars {
        commands.entity(car).despawn();
    }
}

fn spawn_cars(
    mut commands: Commands,
    mut assets: ModelAssets,
    spawned: Query<&Chassis>,
    session: Res<Session>,
) {
    let rules = session.battle.rules();
    for car in session.battle.cars() {
        if spawned.iter().any(|chassis| chassis.0 == car.body) {
            continue;
        }
        let paint = match car.chaser {
            Some(kind) => CHASER_PAINTS[kind % CHASER_PAINTS.len()],
            None => PLAYER_PAINT,
        };
        let mounts: Vec<&Mount> = match car.chaser {
            Some(kind) => rules.chasers[kind].guns.iter().collect(),
            None => vec![&rules.player.gun, &rules.player.mortar],
        };
        let size = car.vehicle.def().size.to_vec3();
        let material = assets.new_material();

        let body = assets.build(bodywork(size, paint), &material);
        let mut chassis = commands.spawn((Chassis(car.body), body, material.clone()));
        let panels = [bumper(size, car), spoiler(size), bonnet(size, paint)];
        for part in wheels(size).into_iter().chain(panels) {
            let transform = Transform::from_translation(part.position);
            chassis.with_child((part.joint, assets.build(part.model, &material), transform));
        }
        for (&gun, mount) in car.guns.iter().zip(mounts) {
            let model = assets.build(guns::model(mount, paint, &session), &material);
            chassis.with_child((guns::barrel(gun, mount, size.y), model));
        }
    }
}

/// The numbers are fractions of the car's size. It is narrow, so that its wheels show from above.
fn bodywork(size: Vec3, paint: Color) -> Model {
    const HEADLIGHT: Color = Color::srgb(1.0, 0.95, 0.7);
    const TAIL_LIGHT: Color = Color::srgb(1.0, 0.1, 0.1);

    let mut model = Model::default();
    let mut block = |sides: [f32; 3], centre: [f32; 3], colour: Color| {
        model.block(size * Vec3::from(sides), size * Vec3::from(centre), colour);
    };
    block([0.94, 0.36, 0.62], [0.0, 0.42, 0.0], paint); // hull
    block([0.3, 0.3, 0.94], [0.0, 0.4, 0.0], paint); // side pods
    block([0.26, 0.04, 0.5], [0.32, 0.6, 0.0], RUBBER); // engine bay
    block([0.42, 0.3, 0.58], [-0.03, 0.75, 0.0], GLASS); // cabin
    block([0.32, 0.08, 0.62], [-0.05, 0.94, 0.0], paint); // roof
    block([0.32, 0.02, 0.14], [-0.05, 0.98, 0.0], WHITE); // stripe
    for side in [-0.22, 0.22] {
        block([0.03, 0.12, 0.14], [0.47, 0.52, side], HEADLIGHT);
        block([0.03, 0.12, 0.14], [-0.47, 0.52, side], TAIL_LIGHT);
    }
    model
}

/// A wheel's model has its axle along x.
fn wheels(size: Vec3) -> [Part; 4] {
    let radius = size.x * 0.115;
    let half_width = size.z * 0.1;
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
    corners.map(|[end, side]| {
        let mut model = Model::default();
        model.tube(radius, [-half_width, half_width], RUBBER);
        // A cross on the hub shows that it rolls.
        let hub_width = half_width * 2.1;
        model.block([hub_width, radius * 1.2, radius * 0.4], Vec3::ZERO, WHITE);
        model.block([hub_width, radius * 0.4, radius * 1.2], Vec3::ZERO, WHITE);
        Part {
            joint: Joint::Wheel {
                steers: end > 0.0,
                radius,
                roll: 0.0,
            },
            model,
            position: vec3(size.x * 0.3 * end, radius, size.z * 0.46 * side),
        }
    })
}

fn bumper(size: Vec3, car: &Car) -> Part {
    let is_rammer = car.guns.is_empty();
    let depth = if is_rammer { 0.1 } else { 0.05 };
    let centre = size * vec3(0.0, 0.0, 0.4);
    let mut model = Model::default();
    model.block(size * vec3(depth, 0.2, 0.95), centre, STEEL.lighter(0.2));
    Part {
        joint: Joint::Hinge {
            opens_below: 0.9,
            full_turn: vec3(0.15, 0.55, 0.0),
        },
        model,
        position: size * vec3(0.48, 0.3, -0.4),
    }
}

fn spoiler(size: Vec3) -> Part {
    let centre = size * vec3(0.0, 0.0, -0.3);
    let mut model = Model::default();
    model.block(size * vec3(0.08, 0.04, 0.8), centre, WHITE);
    Part {
        joint: Joint::Hinge {
            opens_below: 0.75,
            full_turn: vec3(-0.3, 0.7, 0.0),
        },
        model,
        position: size * vec3(-0.47, 0.72, 0.3),
    }
}

fn bonnet(size: Vec3, paint: Color) -> Part {
    let centre = size * vec3(0.14, 0.0, 0.0);
    let mut model = Model::default();
    model.block(size * vec3(0.28, 0.04, 0.6), centre, paint);
    model.block(size * vec3(0.28, 0.05, 0.14), centre, WHITE);
    Part {
        joint: Joint::Hinge {
            opens_below: 0.6,
            full_turn: vec3(0.2, 0.2, 1.0),
        },
        model,
        position: size * vec3(0.18, 0.63, 0.0),
    }
}

fn update_cars(
    mut commands: Commands,
    mut assets: ModelAssets,
    mut cars: Query<(Entity, &Chassis, &SharedMaterial, &Children, &mut Transform)>,
    mut joints: Query<(&mut Joint, &mut Transform), Without<Chassis>>,
    session: Res<Session>,
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
) {
    let alive = session.battle.cars();
    for (entity, chassis, material, children, mut transform) in &mut cars {
        let Some(car) = alive.iter().find(|car| car.body == chassis.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let state = car.vehicle.state();
        let health = state.health / car.vehicle.def().health;
        *transform = pose_of(&car.vehicle, &fixed);
        assets.scorch(material, health);

        let mut joints = joints.iter_many_mut(children);
        while let Some((mut joint, mut transform)) = joints.fetch_next() {
            transform.rotation = match &mut *joint {
                Joint::Wheel {
                    steers,
                    radius,
                    roll,
                } => {
                    *roll += state.speed * time.delta_secs() / *radius;
                    let steer = if *steers { state.steer_angle } else { 0.0 };
                    let yaw = steer.to_radians() + FRAC_PI_2;
                    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(*roll)
                }
                Joint::Hinge {
                    opens_below,
                    full_turn,
                } => {
                    let openness = (1.0 - health / *opens_below).max(0.0);
                    Quat::from_scaled_axis(*full_turn * openness)
                }
            };
        }
    }
}
