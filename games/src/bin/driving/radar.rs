//! A map of the city that turns with the camera.

use bevy::prelude::*;
use enfilade::BodyHandle;
use enfilade_games::Restarted;

use crate::session::Session;
use crate::{cars, hud, towers};

/// The diameter of the radar, in pixels.
const DIAMETER: f32 = 190.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_observer(clear)
        .add_systems(Update, (turn_map, spawn_blips, move_blips).chain());
}

/// The square map inside the radar's circle.
#[derive(Component)]
struct RadarMap;

/// The dot for a car or a tower.
#[derive(Component)]
struct Blip(BodyHandle);

/// Makes the node on the map for a rectangle in the city.
fn map_node(session: &Session, centre: enfilade::Vec3, size: Vec2) -> Node {
    let percent_per_metre = 50.0 / session.battle.city().half_side();
    let corner = (Vec2::new(centre[0], centre[2]) - size / 2.0) * percent_per_metre + 50.0;
    let size = size * percent_per_metre;
    Node {
        position_type: PositionType::Absolute,
        left: percent(corner.x),
        top: percent(corner.y),
        width: percent(size.x),
        height: percent(size.y),
        ..default()
    }
}

fn spawn(mut commands: Commands, session: Res<Session>) {
    let circle = Node {
        position_type: PositionType::Absolute,
        right: px(hud::MARGIN),
        top: px(hud::MARGIN),
        width: px(DIAMETER),
        height: px(DIAMETER),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let circle = commands.spawn((circle, BackgroundColor(hud::PANEL))).id();

    // This is about the largest square that can turn inside the circle.
    let square = Node {
        width: percent(70),
        height: percent(70),
        ..default()
    };
    let streets = BackgroundColor(Color::srgb(0.16, 0.18, 0.22));
    let mut map = commands.spawn((RadarMap, square, streets, ChildOf(circle)));
    for building in session.battle.city().buildings() {
        let size = Vec2::new(building.size[0], building.size[2]);
        let node = map_node(&session, building.position, size);
        map.with_child((node, BackgroundColor(Color::srgb(0.36, 0.39, 0.45))));
    }
}

fn clear(_: On<Restarted>, mut commands: Commands, blips: Query<Entity, With<Blip>>) {
    for blip in &blips {
        commands.entity(blip).despawn();
    }
}

fn turn_map(
    mut map: Single<&mut UiTransform, With<RadarMap>>,
    camera: Single<&Transform, With<Camera>>,
) {
    map.rotation = Rot2::radians(-camera.right().xz().to_angle());
}

fn spawn_blips(
    mut commands: Commands,
    map: Single<Entity, With<RadarMap>>,
    blips: Query<&Blip>,
    session: Res<Session>,
) {
    let mut spawn_if_new = |body: BodyHandle, colour: Color| {
        if blips.iter().all(|blip| blip.0 != body) {
            let colour = BackgroundColor(colour.lighter(0.08));
            commands.spawn((Blip(body), Node::default(), colour, ChildOf(*map)));
        }
    };
    for tower in session.battle.towers() {
        spawn_if_new(tower.body, towers::PAINT);
    }
    for car in session.battle.cars() {
        let colour = match car.chaser {
            Some(_) => hud::GUN,
            None => cars::PLAYER_PAINT,
        };
        spawn_if_new(car.body, colour);
    }
}

fn move_blips(
    mut commands: Commands,
    mut blips: Query<(Entity, &Blip, &mut Node)>,
    session: Res<Session>,
) {
    let diameter = session.battle.city().half_side() * 0.12;
    for (entity, blip, mut node) in &mut blips {
        let Ok(body) = session.battle.world().body(blip.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let is_destroyed = body.health == Some(0.0);
        let size = Vec2::splat(if is_destroyed { 0.0 } else { diameter });
        *node = map_node(&session, body.position, size);
        node.border_radius = BorderRadius::MAX;
    }
}
