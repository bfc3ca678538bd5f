//! The gauges, and what is left to destroy.

use bevy::prelude::*;
use enfilade_games::{Banner, label};
use enfilade_kits::vehicle::Outcome;

use crate::session::Session;

pub const GUN: Color = Color::srgb(1.0, 0.82, 0.3);
pub const MORTAR: Color = Color::srgb(0.5, 0.86, 1.0);
pub const PANEL: Color = Color::srgba(0.05, 0.06, 0.09, 0.9);
/// The gap between a panel and the window's edge, in pixels.
pub const MARGIN: f32 = 14.0;
const KEYS: &str = "WASD: drive  Mouse: aim  Left: gun  Right: mortar  P: pause  C: computer";

pub fn plugin(app: &mut App) {
    app.add_plugins(Banner::plugin)
        .add_systems(Startup, spawn)
        .add_systems(Update, (fill_gauges, update_tally, show_banner));
}

#[derive(Component, Clone, Copy)]
enum Gauge {
    Health,
    Speed,
    Gun,
    Mortar,
}

/// The count of what is left to destroy.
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
    (node, BackgroundColor(PANEL))
}

fn spawn(mut commands: Commands) {
    let top_left = Node {
        left: px(MARGIN),
        top: px(MARGIN),
        ..default()
    };
    let tally = (Tally, label("", 20.0, Color::WHITE));
    commands.spawn((panel(top_left), children![tally]));

    let bottom_right = Node {
        right: px(MARGIN),
        bottom: px(MARGIN),
        ..default()
    };
    let keys = label(KEYS, 13.0, Color::WHITE);
    commands.spawn((panel(bottom_right), children![keys]));

    let bottom_left = Node {
        left: px(MARGIN),
        bottom: px(MARGIN),
        ..default()
    };
    let gauges = children![
        gauge_row(Gauge::Health, "armour", Color::srgb(0.35, 0.9, 0.4)),
        gauge_row(Gauge::Speed, "speed", Color::WHITE),
        gauge_row(Gauge::Gun, "gun", GUN),
        gauge_row(Gauge::Mortar, "mortar", MORTAR),
    ];
    commands.spawn((panel(bottom_left), gauges));
}

/// Makes a caption, and beside it a track that holds the gauge's bar.
fn gauge_row(gauge: Gauge, name: &'static str, colour: Color) -> impl Bundle {
    let row = Node {
        align_items: AlignItems::Center,
        ..default()
    };
    let caption_node = Node {
        width: px(64),
        ..default()
    };
    let track_node = Node {
        width: px(180),
        height: px(10),
        ..default()
    };
    let caption = (label(name, 14.0, colour), caption_node);
    let bar = (gauge, Node::default(), BackgroundColor(colour));
    let track_colour = BackgroundColor(Color::srgb(0.2, 0.22, 0.27));
    let track = (track_node, track_colour, children![bar]);
    (row, children![caption, track])
}

fn fill_gauges(mut gauges: Query<(&Gauge, &mut Node)>, session: Res<Session>) -> Result {
    let world = session.battle.world();
    let player = session.battle.player();
    let state = player.vehicle.state();
    let def = player.vehicle.def();
    for (gauge, mut node) in &mut gauges {
        let fraction = match gauge {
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
        node.width = percent(100.0 * fraction.min(1.0));
    }
    Ok(())
}

fn update_tally(mut tally: Single<&mut Text, With<Tally>>, session: Res<Session>) {
    let towers = session.battle.towers_left();
    let chasers = session.battle.chasers_left();
    tally.set_if_neq(Text(format!("Towers {towers}   Chasers {chasers}")));
}

fn show_banner(mut banner: ResMut<Banner>, session: Res<Session>, time: Res<Time<Virtual>>) {
    let lines = match session.battle.outcome() {
        Some(Outcome::Won) => Some(["The city is yours", "R: play again"]),
        Some(Outcome::Lost) => Some(["Wrecked", "R: try again"]),
        None if time.is_paused() => Some(["Paused", "P: go on    R: start again"]),
        None => None,
    };
    banner.set_if_neq(Banner(lines));
}
