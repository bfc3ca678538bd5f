//! The panels: the score above, and the towers for sale below.

use bevy::prelude::*;
use enfilade_games::{Banner, label};
use enfilade_kits::defence::{Defence, Order, Phase, TowerDef};

use crate::art::Art;
use crate::input::Selection;
use crate::session::Session;

// The panels' heights, in pixels.
pub const TOP_PANEL: f32 = 40.0;
pub const BOTTOM_PANEL: f32 = 76.0;

const TEXT: Color = Color::srgb_u8(226, 230, 236);
const FAINT_TEXT: Color = Color::srgb_u8(170, 180, 195);
const GOLD: Color = Color::srgb_u8(255, 208, 80);
const SLATE: Color = Color::srgb_u8(42, 50, 64);
const KEYS: &str = "Space: wave  F: fast  P: pause  C: computer  Wheel: zoom";

pub fn plugin(app: &mut App) {
    app.add_plugins(Banner::plugin)
        .add_systems(Startup, (spawn_top_panel, spawn_bottom_panel).chain())
        .add_systems(Update, (update_readouts, highlight_cards, show_banner));
}

/// Takes clicks that would otherwise reach the map.
#[derive(Component)]
#[require(Interaction)]
pub struct Panel;

/// A button that selects the kind of tower with this index.
#[derive(Component)]
#[require(Button)]
pub struct Card(pub usize);

/// A text that follows the game's state.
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

fn pushed_right() -> Node {
    Node {
        margin: UiRect::left(Val::Auto),
        ..default()
    }
}

fn spawn_top_panel(mut commands: Commands) {
    let spaced = Node {
        margin: UiRect::right(px(20)),
        ..default()
    };
    let red = Color::srgb_u8(255, 120, 120);
    commands.spawn((
        panel(TOP_PANEL, px(0), Val::Auto),
        children![
            (Readout::Lives, label("", 20.0, red), spaced.clone()),
            (Readout::Money, label("", 20.0, GOLD), spaced),
            (Readout::Wave, label("", 20.0, TEXT)),
            (Readout::Keys, label("", 13.0, FAINT_TEXT), pushed_right()),
        ],
    ));
}

fn spawn_bottom_panel(mut commands: Commands, session: Res<Session>, art: Res<Art>) {
    let mut panel = commands.spawn(panel(BOTTOM_PANEL, Val::Auto, px(0)));
    for (kind, tower) in session.game.rules().towers.iter().enumerate() {
        panel.with_child(card(kind, tower, &art));
    }
    panel.with_child((Readout::Hint, label("", 14.0, TEXT), pushed_right()));
}

fn card(kind: usize, tower: &TowerDef, art: &Art) -> impl Bundle {
    let node = Node {
        width: px(154),
        flex_shrink: 0.0,
        height: px(60),
        align_items: AlignItems::Center,
        border: UiRect::all(px(2)),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    let icon = ImageNode::from_atlas_image(art.image.clone(), art.atlas(art.head(kind)));
    let icon_node = Node {
        width: px(54),
        height: px(54),
        ..default()
    };
    let text = format!("{}\n[{}] ${}", tower.name, kind + 1, tower.levels[0].cost);
    let contents = children![(icon, icon_node), label(text, 15.0, TEXT)];
    (Card(kind), node, BackgroundColor(SLATE), contents)
}

fn update_readouts(
    mut readouts: Query<(&Readout, &mut Text)>,
    session: Res<Session>,
    selection: Res<Selection>,
    time: Res<Time<Virtual>>,
) {
    let game = &session.game;
    for (readout, mut text) in &mut readouts {
        let new_text = match readout {
            Readout::Lives => format!("Lives {}", game.lives()),
            Readout::Money => format!("${}", game.money()),
            Readout::Wave => wave_text(game),
            // A pause has no banner, as towers can still be built.
            Readout::Keys if time.is_paused() => "PAUSED    P: go on  R: start again".into(),
            Readout::Keys => KEYS.into(),
            Readout::Hint => hint_text(game, &selection),
        };
        text.set_if_neq(Text(new_text));
    }
}

fn wave_text(game: &Defence) -> String {
    let wave = format!("Wave {}/{}", game.wave() + 1, game.map().waves.len());
    if let Phase::Rest { until } = game.phase() {
        let seconds = (until - game.world().time()).max(0.0).ceil();
        return format!("{wave} in {seconds:.0} s");
    }
    let enemies = game.enemies().len();
    let towers = game.towers().len();
    format!("{wave}: {enemies} enemies, {towers} towers")
}

/// Says what a click would do, and what it would cost.
fn hint_text(game: &Defence, selection: &Selection) -> String {
    let offer = |button: &str, verb: &str, order: Order| match game.price(order) {
        Ok(price) => format!("{button}: {verb} for ${price}"),
        Err(refusal) => format!("Cannot {verb}: {refusal}"),
    };
    let cell = match selection.cell {
        Some(cell) if !game.is_over() => cell,
        _ => return "Click the grass to build,\nor a tower to upgrade it".into(),
    };
    let Some(tower) = game.towers().get(&cell) else {
        return offer("Click", "build", Order::Build(selection.kind, cell));
    };
    let name = &game.rules().towers[tower.kind].name;
    let upgrade = offer("Click", "upgrade", Order::Upgrade(cell));
    let sell = offer("Right click", "sell", Order::Sell(cell));
    format!("{name}, level {}\n{upgrade}\n{sell}", tower.level + 1)
}

fn highlight_cards(
    mut cards: Query<(&Card, &mut BorderColor, &mut BackgroundColor)>,
    session: Res<Session>,
    selection: Res<Selection>,
) {
    let game = &session.game;
    for (&Card(kind), mut border, mut background) in &mut cards {
        let is_affordable = game.rules().towers[kind].levels[0].cost <= game.money();
        let border_colour = if kind == selection.kind { GOLD } else { SLATE };
        let fill = if is_affordable { SLATE } else { Color::NONE };
        border.set_if_neq(BorderColor::all(border_colour));
        background.set_if_neq(BackgroundColor(fill));
    }
}

fn show_banner(mut banner: ResMut<Banner>, session: Res<Session>) {
    let lines = match session.game.phase() {
        Phase::Won => Some(["The keep stands", "R: play again"]),
        Phase::Lost => Some(["The keep has fallen", "R: try again"]),
        _ => None,
    };
    banner.set_if_neq(Banner(lines));
}
