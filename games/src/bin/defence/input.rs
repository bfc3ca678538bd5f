//! Turns keys and clicks into orders for the game.

use bevy::prelude::*;
use bevy_enfilade::prelude::Pointer2d;
use enfilade_kits::defence::{Cell, Defence, Order};

use crate::hud::{Card, Panel};
use crate::session::Session;

/// The game's speed while it is fast-forwarded.
const FAST_SPEED: f32 = 4.0;
const DIGITS: [KeyCode; 9] = {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    [
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ]
};

pub fn plugin(app: &mut App) {
    let systems = (select_kind, select_cell, read_clicks, read_speed_keys);
    app.init_resource::<Selection>()
        .add_systems(Update, systems.chain());
}

#[derive(Resource, Default)]
pub struct Selection {
    /// The index of the kind of tower to build.
    pub kind: usize,
    /// The cell under the cursor.
    pub cell: Option<Cell>,
}

impl Selection {
    /// Returns the order that a left click on a cell would give.
    pub fn order_at(&self, cell: Cell, game: &Defence) -> Order {
        if game.towers().contains_key(&cell) {
            Order::Upgrade(cell)
        } else {
            Order::Build(self.kind, cell)
        }
    }
}

fn select_kind(
    mut selection: ResMut<Selection>,
    session: Res<Session>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    cards: Query<(&Card, &Interaction)>,
) {
    let kinds = session.game.rules().towers.len();
    let mut digits = DIGITS.iter().take(kinds);
    if let Some(kind) = digits.position(|&key| keys.just_pressed(key)) {
        selection.kind = kind;
    }
    if buttons.just_pressed(MouseButton::Left) {
        for (&Card(kind), &interaction) in &cards {
            if interaction != Interaction::None {
                selection.kind = kind;
            }
        }
    }
}

type CoversMap = Or<(With<Card>, With<Panel>)>;

fn select_cell(
    mut selection: ResMut<Selection>,
    session: Res<Session>,
    widgets: Query<&Interaction, CoversMap>,
    pointer: Single<&Pointer2d>,
) {
    selection.cell = None;
    let is_over_widget = widgets.iter().any(|&state| state != Interaction::None);
    if is_over_widget {
        return;
    }
    let Some(cursor) = pointer.cursor() else {
        return;
    };
    let cell = cursor.round().as_ivec2().to_array();
    if session.game.ground(cell).is_some() {
        selection.cell = Some(cell);
    }
}

fn read_clicks(
    mut session: ResMut<Session>,
    selection: Res<Selection>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    let Some(cell) = selection.cell else { return };
    for button in buttons.get_just_pressed() {
        let order = match button {
            MouseButton::Left => selection.order_at(cell, &session.game),
            MouseButton::Right => Order::Sell(cell),
            _ => continue,
        };
        session.order(order);
    }
}

fn read_speed_keys(
    mut session: ResMut<Session>,
    mut time: ResMut<Time<Virtual>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if keys.just_pressed(KeyCode::Space) {
        session.order(Order::CallWave);
    }
    if keys.just_pressed(KeyCode::KeyF) {
        let speed = if time.relative_speed() == 1.0 {
            FAST_SPEED
        } else {
            1.0
        };
        time.set_relative_speed(speed);
    }
}
