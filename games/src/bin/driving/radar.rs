//! A map of the city that turns with the camera.

use bevy::prelude::*;
use enfilade::BodyHandle;
use enfilade_games::Restarted;

use crate::session::Session;

const SIDE: f32 = 190.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_observer(clear)
        .add_systems(Update, (turn, add_blips, move_blips).chain());
}

#[derive(Component)]
struct Chart;

#[derive(Component)]
struct Blip(BodyHandle);

/// A rectangle on the chart, by its middle and size in the city.
fn patch(session: &Session, middle: enfilade::Vec3, size: Vec2) -> Node {
    let scale = 50.0 / session.battle.city().half_side();
    let (corner, size) = (
        (Vec2::new(middle[0], middle[2]) - size / 2.0) * scale + 50.0,
        size * scale,
    );
    let (left, top, width, height) = (
        percent(corner.x),
        percent(corner.y),
        percent(size.x),
        percent(size.y),
    );
    Node {
        position_type: PositionType::Absolute,
        left,
        top,
        width,
        height,
        ..default()
    }
}

fn spawn(mut commands: Commands, session: Res<Session>) {
    let dial = Node {
        position_type: PositionType::Absolute,
        right: px(14),
        top: px(14),
        width: px(SIDE),
        height: px(SIDE),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let chart = Node {
        width: percent(70),
        height: percent(70),
        ..default()
    };
    let dial = commands
        .spawn((dial, BackgroundColor(crate::hud::SHADE)))
        .id();
    commands
        .spawn((
            Chart,
            chart,
            BackgroundColor(Color::srgb(0.16, 0.18, 0.22)),
            ChildOf(dial),
        ))
        .with_children(|chart| {
            for building in session.battle.city().buildings() {
                let node = patch(
                    &session,
                    building.position,
                    Vec2::new(building.size[0], building.size[2]),
                );
                chart.spawn((node, BackgroundColor(Color::srgb(0.36, 0.39, 0.45))));
            }
        });
}

fn clear(_: On<Restarted>, mut commands: Commands, blips: Query<Entity, With<Blip>>) {
    blips
        .iter()
        .for_each(|blip| commands.entity(blip).despawn());
}

fn turn(
    mut chart: Single<&mut UiTransform, With<Chart>>,
    camera: Single<&Transform, With<Camera>>,
) {
    chart.rotation = Rot2::radians(-camera.right().xz().to_angle());
}

fn add_blips(
    mut commands: Commands,
    chart: Single<Entity, With<Chart>>,
    blips: Query<&Blip>,
    session: Res<Session>,
) {
    let cars = session.battle.cars().iter().map(|car| {
        (
            car.body,
            car.chaser.map_or(crate::cars::PLAYER, |_| crate::hud::GUN),
        )
    });
    let towers = session
        .battle
        .towers()
        .iter()
        .map(|tower| (tower.body, crate::towers::PAINT));
    for (body, colour) in towers
        .chain(cars)
        .filter(|(body, _)| blips.iter().all(|blip| blip.0 != *body))
    {
        commands.spawn((
            Blip(body),
            Node::default(),
            BackgroundColor(colour.lighter(0.08)),
            ChildOf(*chart),
        ));
    }
}

fn move_blips(
    mut commands: Commands,
    mut blips: Query<(Entity, &Blip, &mut Node)>,
    session: Res<Session>,
) {
    let side = session.battle.city().half_side() * 0.12;
    for (entity, blip, mut node) in &mut blips {
        let Ok(body) = session.battle.world().body(blip.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let size = Vec2::splat(if body.health == Some(0.0) { 0.0 } else { side });
        *node = Node {
            border_radius: BorderRadius::MAX,
            ..patch(&session, body.position, size)
        };
    }
}
