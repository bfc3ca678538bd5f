//! The gauges, and what is left to destroy.

use bevy::prelude::*;
use enfilade_games::{Banner, label};
use enfilade_kits::vehicle::Outcome;

use crate::session::Session;

pub const GUN: Color = Color::srgb(1.0, 0.82, 0.3);
pub const MORTAR: Color = Color::srgb(0.5, 0.86, 1.0);
pub const SHADE: Color = Color::srgba(0.05, 0.06, 0.09, 0.9);
const KEYS: &str = "WASD: drive  Mouse: aim  Left: gun  Right: mortar  P: pause  C: computer";

pub fn plugin(app: &mut App) {
    app.add_plugins(Banner::plugin)
        .add_systems(Startup, spawn)
        .add_systems(Update, (fill_gauges, count, announce));
}

#[derive(Component, Clone, Copy)]
enum Gauge {
    Health,
    Speed,
    Gun,
    Mortar,
}

#[derive(Component)]
struct Tally;

fn panel(corner: Node) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(12), px(8)),
        row_gap: px(4),
        border_radius: BorderRadius::all(px(8)),
        ..corner
    };
    (node, BackgroundColor(SHADE))
}

fn spawn(mut commands: Commands) {
    commands
        .spawn(panel(Node {
            left: px(14),
            top: px(14),
            ..default()
        }))
        .with_child((Tally, label("", 20.0, Color::WHITE)));
    commands
        .spawn(panel(Node {
            right: px(14),
            bottom: px(14),
            ..default()
        }))
        .with_child(label(KEYS, 13.0, Color::WHITE));
    commands
        .spawn(panel(Node {
            left: px(14),
            bottom: px(14),
            ..default()
        }))
        .with_children(|panel| {
            for (gauge, name, colour) in [
                (Gauge::Health, "armour", Color::srgb(0.35, 0.9, 0.4)),
                (Gauge::Speed, "speed", Color::WHITE),
                (Gauge::Gun, "gun", GUN),
                (Gauge::Mortar, "mortar", MORTAR),
            ] {
                let track = (
                    Node {
                        width: px(180),
                        height: px(10),
                        ..default()
                    },
                    BackgroundColor(Color::srgb(0.2, 0.22, 0.27)),
                );
                panel.spawn((
                    Node {
                        align_items: AlignItems::Center,
                        ..default()
                    },
                    children![
                        (
                            label(name, 14.0, colour),
                            Node {
                                width: px(64),
                                ..default()
                            }
                        ),
                        (
                            track,
                            children![(gauge, Node::default(), BackgroundColor(colour))]
                        ),
                    ],
                ));
            }
        });
}

fn fill_gauges(mut gauges: Query<(&Gauge, &mut Node)>, session: Res<Session>) -> Result {
    let (world, player) = (session.battle.world(), session.battle.player());
    let (state, def) = (player.vehicle.state(), player.vehicle.def());
    for (gauge, mut node) in &mut gauges {
        let share = match gauge {
            Gauge::Health => state.health / def.health,
            Gauge::Speed => state.speed.abs() / def.top_speed,
            Gauge::Gun => 1.0 - world.gun(player.guns[0])?.heat,
            Gauge::Mortar => {
                let mortar = world.gun(player.guns[1])?;
                if mortar.cooldown_left > 0.0 {
                    mortar.progress
                } else {
                    1.0
                }
            }
        };
        node.width = percent(100.0 * share.min(1.0));
    }
    Ok(())
}

fn count(mut tally: Single<&mut Text, With<Tally>>, session: Res<Session>) {
    tally.set_if_neq(Text(format!(
        "Towers {}   Chasers {}",
        session.battle.towers_left(),
        session.battle.chasers_left()
    )));
}

fn announce(mut banner: ResMut<Banner>, session: Res<Session>, time: Res<Time<Virtual>>) {
    banner.set_if_neq(Banner(match session.battle.outcome() {
        Some(Outcome::Won) => Some(["The city is yours", "R: play again"]),
        Some(Outcome::Lost) => Some(["Wrecked", "R: try again"]),
        None => time
            .is_paused()
            .then_some(["Paused", "P: go on    R: start again"]),
    }));
}
