//! The panels: the score above, and the towers for sale below.

use bevy::prelude::*;
use enfilade_games::{Banner, label};
use enfilade_kits::defence::{Defence, Order, Phase};

use crate::art::Art;
use crate::input::Hand;
use crate::session::Session;

pub const TOP_PANEL: f32 = 40.0;
pub const BOTTOM_PANEL: f32 = 76.0;

const INK: Color = Color::srgb_u8(226, 230, 236);
const FAINT: Color = Color::srgb_u8(170, 180, 195);
const GOLD: Color = Color::srgb_u8(255, 208, 80);
const SLATE: Color = Color::srgb_u8(42, 50, 64);
const KEYS: &str = "Space: wave  F: fast  P: pause  C: computer  Wheel: zoom";

pub fn plugin(app: &mut App) {
    app.add_plugins(Banner::plugin)
        .add_systems(Startup, spawn)
        .add_systems(Update, (write, light_cards, announce));
}

/// Takes clicks that would otherwise reach the map.
#[derive(Component)]
#[require(Interaction)]
pub struct Panel;

/// Chooses a kind of tower.
#[derive(Component)]
#[require(Button)]
pub struct Card(pub usize);

#[derive(Component)]
enum Readout {
    Lives,
    Money,
    Wave,
    Keys,
    Hint,
}

fn panel(height: f32, top: Val, bottom: Val) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: px(height),
        top,
        bottom,
        align_items: AlignItems::Center,
        padding: UiRect::horizontal(px(14)),
        column_gap: px(8),
        ..default()
    };
    (Panel, node, BackgroundColor(Color::srgb_u8(22, 27, 36)))
}

fn spawn(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    let spaced = Node {
        margin: UiRect::right(px(20)),
        ..default()
    };
    let last = Node {
        margin: UiRect::left(Val::Auto),
        ..default()
    };
    commands
        .spawn(panel(TOP_PANEL, px(0), Val::Auto))
        .with_children(|panel| {
            panel.spawn((
                Readout::Lives,
                label("", 20.0, Color::srgb_u8(255, 120, 120)),
                spaced.clone(),
            ));
            panel.spawn((Readout::Money, label("", 20.0, GOLD), spaced));
            panel.spawn((Readout::Wave, label("", 20.0, INK)));
            panel.spawn((Readout::Keys, label("", 13.0, FAINT), last.clone()));
        });
    commands
        .spawn(panel(BOTTOM_PANEL, Val::Auto, px(0)))
        .with_children(|panel| {
            for (kind, tower) in session.game.rules().towers.iter().enumerate() {
                let card = Node {
                    width: px(154),
                    flex_shrink: 0.0,
                    height: px(60),
                    align_items: AlignItems::Center,
                    border: UiRect::all(px(2)),
                    border_radius: BorderRadius::all(px(8)),
                    ..default()
                };
                let icon =
                    ImageNode::from_atlas_image(art.image.clone(), art.atlas(art.head(kind)));
                let text = format!("{}\n[{}] ${}", tower.name, kind + 1, tower.levels[0].cost);
                panel
                    .spawn((Card(kind), card, BackgroundColor(SLATE)))
                    .with_child((
                        icon,
                        Node {
                            width: px(54),
                            height: px(54),
                            ..default()
                        },
                    ))
                    .with_child(label(text, 15.0, INK));
            }
            panel.spawn((Readout::Hint, label("", 14.0, INK), last));
        });
}

fn hint(game: &Defence, hand: &Hand) -> String {
    let offer = |button: &str, verb: &str, order: Order| match game.price(order) {
        Ok(price) => format!("{button}: {verb} for ${price}"),
        Err(refusal) => format!("Cannot {verb}: {refusal}"),
    };
    match hand.order(game).filter(|_| !game.is_over()) {
        Some(order @ Order::Upgrade(cell)) => {
            let tower = game.towers()[&cell];
            let (upgrade, sell) = (
                offer("Click", "upgrade", order),
                offer("Right click", "sell", Order::Sell(cell)),
            );
            format!(
                "{}, level {}\n{upgrade}\n{sell}",
                game.rules().towers[tower.kind].name,
                tower.level + 1
            )
        }
        Some(order) => offer("Click", "build", order),
        None => "Click the grass to build,\nor a tower to upgrade it".into(),
    }
}

fn write(
    mut readouts: Query<(&Readout, &mut Text)>,
    session: Res<Session>,
    hand: Res<Hand>,
    time: Res<Time<Virtual>>,
) {
    let game = &session.game;
    for (readout, mut text) in &mut readouts {
        text.set_if_neq(Text(match readout {
            Readout::Lives => format!("Lives {}", game.lives()),
            Readout::Money => format!("${}", game.money()),
            // No banner, as towers can be built while it is paused.
            Readout::Keys if time.is_paused() => "PAUSED    P: go on  R: start again".into(),
            Readout::Keys => KEYS.into(),
            Readout::Hint => hint(game, &hand),
            Readout::Wave => {
                let wave = format!("Wave {}/{}", game.wave() + 1, game.map().waves.len());
                match game.phase() {
                    Phase::Rest { until } => {
                        format!(
                            "{wave} in {:.0} s",
                            (until - game.world().time()).max(0.0).ceil()
                        )
                    }
                    _ => format!(
                        "{wave}: {} enemies, {} towers",
                        game.enemies().len(),
                        game.towers().len()
                    ),
                }
            }
        }));
    }
}

fn light_cards(
    mut cards: Query<(&Card, &mut BorderColor, &mut BackgroundColor)>,
    session: Res<Session>,
    hand: Res<Hand>,
) {
    for (&Card(kind), mut border, mut background) in &mut cards {
        let is_affordable =
            session.game.rules().towers[kind].levels[0].cost <= session.game.money();
        border.set_if_neq(BorderColor::all(if kind == hand.kind {
            GOLD
        } else {
            SLATE
        }));
        background.set_if_neq(BackgroundColor(if is_affordable {
            SLATE
        } else {
            Color::NONE
        }));
    }
}

fn announce(mut banner: ResMut<Banner>, session: Res<Session>) {
    banner.set_if_neq(Banner(match session.game.phase() {
        Phase::Won => Some(["The keep stands", "R: play again"]),
        Phase::Lost => Some(["The keep has fallen", "R: try again"]),
        _ => None,
    }));
}
