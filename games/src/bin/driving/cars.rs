//! Cars: their wheels steer and roll, and their panels come loose as they are damaged.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::BodyHandle;
use enfilade_games::Restarted;
use enfilade_kits::vehicle::Car;

use crate::guns;
use crate::model::{Finish, GLASS, Model, RUBBER, STEEL, WHITE, Workshop};
use crate::session::{Session, pose_of};

pub const PLAYER: Color = Color::srgb(0.12, 0.55, 0.95);
const CHASERS: [Color; 2] = [Color::srgb(0.9, 0.14, 0.12), Color::srgb(0.95, 0.5, 0.08)];

pub fn plugin(app: &mut App) {
    app.add_observer(clear)
        .add_systems(Update, (add, pose).chain());
}

#[derive(Component)]
struct Chassis(BodyHandle);

#[derive(Component)]
enum Part {
    Wheel {
        steers: bool,
        radius: f32,
        rolled: f32,
    },
    /// It starts to turn on its hinge below this share of health, and at none has turned this far.
    Panel { from: f32, turn: Vec3 },
}

fn clear(_: On<Restarted>, mut commands: Commands, cars: Query<Entity, With<Chassis>>) {
    cars.iter().for_each(|car| commands.entity(car).despawn());
}

fn add(
    mut commands: Commands,
    mut workshop: Workshop,
    shown: Query<&Chassis>,
    session: Res<Session>,
) {
    let rules = session.battle.rules();
    for car in session
        .battle
        .cars()
        .iter()
        .filter(|car| shown.iter().all(|chassis| chassis.0 != car.body))
    {
        let (paint, mounts) = match car.chaser {
            Some(kind) => (
                CHASERS[kind % CHASERS.len()],
                rules.chasers[kind].guns.iter().collect(),
            ),
            None => (PLAYER, vec![&rules.player.gun, &rules.player.mortar]),
        };
        let (size, finish) = (car.vehicle.def().size.to_vec3(), workshop.finish());
        let shell = workshop.part(&mut shell(size, paint), &finish);
        commands
            .spawn((Chassis(car.body), shell, finish.clone()))
            .with_children(|parent| {
                for (part, mut model, place) in wheels(size).chain(panels(size, paint, car)) {
                    parent.spawn((
                        part,
                        workshop.part(&mut model, &finish),
                        Transform::from_translation(place),
                    ));
                }
                for (&gun, mount) in car.guns.iter().zip(mounts) {
                    let (mut model, barrel) = guns::model(gun, mount, size.y, paint, &session);
                    parent.spawn((barrel, workshop.part(&mut model, &finish)));
                }
            });
    }
}

/// The models are in shares of the car's size. The body is narrow, so that its wheels show from above.
fn shell(size: Vec3, paint: Color) -> Model {
    let mut model = Model::default();
    let mut block = |sides: [f32; 3], middle: [f32; 3], colour: Color| {
        model.block(size * Vec3::from(sides), size * Vec3::from(middle), colour);
    };
    block([0.94, 0.36, 0.62], [0.0, 0.42, 0.0], paint);
    block([0.3, 0.3, 0.94], [0.0, 0.4, 0.0], paint);
    block([0.26, 0.04, 0.5], [0.32, 0.6, 0.0], RUBBER);
    block([0.42, 0.3, 0.58], [-0.03, 0.75, 0.0], GLASS);
    block([0.32, 0.08, 0.62], [-0.05, 0.94, 0.0], paint);
    block([0.32, 0.02, 0.14], [-0.05, 0.98, 0.0], WHITE);
    for side in [-0.22, 0.22] {
        block(
            [0.03, 0.12, 0.14],
            [0.47, 0.52, side],
            Color::srgb(1.0, 0.95, 0.7),
        );
        block(
            [0.03, 0.12, 0.14],
            [-0.47, 0.52, side],
            Color::srgb(1.0, 0.1, 0.1),
        );
    }
    model
}

fn wheels(size: Vec3) -> impl Iterator<Item = (Part, Model, Vec3)> {
    let (radius, half) = (size.x * 0.115, size.z * 0.1);
    [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .into_iter()
        .map(move |[end, side]| {
            let mut model = Model::default();
            model.tube(radius, [-half, half], RUBBER).block(
                [half * 2.1, radius * 1.2, radius * 0.4],
                Vec3::ZERO,
                WHITE,
            );
            model.block([half * 2.1, radius * 0.4, radius * 1.2], Vec3::ZERO, WHITE);
            let part = Part::Wheel {
                steers: end > 0.0,
                radius,
                rolled: 0.0,
            };
            (
                part,
                model,
                vec3(size.x * 0.3 * end, radius, size.z * 0.46 * side),
            )
        })
}

/// The bumper, the spoiler and the bonnet. Each model is about its hinge.
fn panels(size: Vec3, paint: Color, car: &Car) -> [(Part, Model, Vec3); 3] {
    let [mut bumper, mut spoiler, mut bonnet] = [(); 3].map(|()| Model::default());
    let depth = if car.guns.is_empty() { 0.1 } else { 0.05 };
    bumper.block(
        size * vec3(depth, 0.2, 0.95),
        size * vec3(0.0, 0.0, 0.4),
        STEEL.lighter(0.2),
    );
    spoiler.block(
        size * vec3(0.08, 0.04, 0.8),
        size * vec3(0.0, 0.0, -0.3),
        WHITE,
    );
    bonnet.block(
        size * vec3(0.28, 0.04, 0.6),
        size * vec3(0.14, 0.0, 0.0),
        paint,
    );
    bonnet.block(
        size * vec3(0.28, 0.05, 0.14),
        size * vec3(0.14, 0.0, 0.0),
        WHITE,
    );
    [
        (
            Part::Panel {
                from: 0.9,
                turn: vec3(0.15, 0.55, 0.0),
            },
            bumper,
            size * vec3(0.48, 0.3, -0.4),
        ),
        (
            Part::Panel {
                from: 0.75,
                turn: vec3(-0.3, 0.7, 0.0),
            },
            spoiler,
            size * vec3(-0.47, 0.72, 0.3),
        ),
        (
            Part::Panel {
                from: 0.6,
                turn: vec3(0.2, 0.2, 1.0),
            },
            bonnet,
            size * vec3(0.18, 0.63, 0.0),
        ),
    ]
}

fn pose(
    mut commands: Commands,
    mut workshop: Workshop,
    mut cars: Query<(Entity, &Chassis, &Finish, &Children, &mut Transform)>,
    mut parts: Query<(&mut Part, &mut Transform), Without<Chassis>>,
    session: Res<Session>,
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
) {
    for (entity, chassis, finish, children, mut transform) in &mut cars {
        let Some(Car { vehicle, .. }) = session
            .battle
            .cars()
            .iter()
            .find(|car| car.body == chassis.0)
        else {
            commands.entity(entity).despawn();
            continue;
        };
        let (state, health) = (
            vehicle.state(),
            vehicle.state().health / vehicle.def().health,
        );
        *transform = pose_of(vehicle, &ticks);
        workshop.scorch(finish, health);
        let mut parts = parts.iter_many_mut(children);
        while let Some((mut part, mut transform)) = parts.fetch_next() {
            transform.rotation = match &mut *part {
                Part::Wheel {
                    steers,
                    radius,
                    rolled,
                } => {
                    *rolled += state.speed * time.delta_secs() / *radius;
                    let steer = if *steers {
                        state.steer_angle.to_radians()
                    } else {
                        0.0
                    };
                    // A wheel's model has its axle along x.
                    Quat::from_rotation_y(steer + FRAC_PI_2) * Quat::from_rotation_x(*rolled)
                }
                Part::Panel { from, turn } => {
                    Quat::from_scaled_axis(*turn * (1.0 - health / *from).max(0.0))
                }
            };
        }
    }
}
