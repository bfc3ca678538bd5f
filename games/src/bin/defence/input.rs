//! Keys and the mouse, as orders.

use bevy::prelude::*;
use bevy_enfilade::prelude::Pointer2d;
use enfilade_kits::defence::{Cell, Defence, Order};

use crate::hud::{Card, Panel};
use crate::session::Session;

const FAST: f32 = 4.0;
const DIGITS: [KeyCode; 9] = {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    [
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ]
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>()
        .add_systems(Update, (choose, click, hurry).chain());
}

/// What the player is about to do.
#[derive(Resource, Default)]
pub struct Hand {
    /// The kind of tower to build.
    pub kind: usize,
    /// The cell under the cursor.
    pub cell: Option<Cell>,
}

impl Hand {
    /// What a click would order.
    pub fn order(&self, game: &Defence) -> Option<Order> {
        let cell = self.cell?;
        Some(if game.towers().contains_key(&cell) {
            Order::Upgrade(cell)
        } else {
            Order::Build(self.kind, cell)
        })
    }
}

fn choose(
    mut hand: ResMut<Hand>,
    session: Res<Session>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    cards: Query<(&Card, &Interaction)>,
    panels: Query<&Interaction, With<Panel>>,
    pointer: Single<&Pointer2d>,
) {
    let is_touched = |interaction: &Interaction| *interaction != Interaction::None;
    let card = cards
        .iter()
        .find(|(_, interaction)| is_touched(interaction))
        .map(|(card, _)| card.0);
    let typed = DIGITS
        .iter()
        .take(session.game.rules().towers.len())
        .position(|&key| keys.just_pressed(key));
    hand.kind = card
        .filter(|_| buttons.just_pressed(MouseButton::Left))
        .or(typed)
        .unwrap_or(hand.kind);
    let cell = pointer
        .cursor()
        .map(|cursor| cursor.round().as_ivec2().to_array());
    let is_covered = card.is_some() || panels.iter().any(is_touched);
    hand.cell = cell.filter(|&cell| !is_covered && session.game.ground(cell).is_some());
}

fn click(mut session: ResMut<Session>, hand: Res<Hand>, buttons: Res<ButtonInput<MouseButton>>) {
    for button in buttons.get_just_pressed() {
        let order = match button {
            MouseButton::Left => hand.order(&session.game),
            MouseButton::Right => hand.cell.map(Order::Sell),
            _ => None,
        };
        if let Some(order) = order {
            session.order(order);
        }
    }
}

fn hurry(
    mut session: ResMut<Session>,
    mut time: ResMut<Time<Virtual>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if keys.just_pressed(KeyCode::Space) {
        session.order(Order::CallWave);
    }
    if keys.just_pressed(KeyCode::KeyF) {
        let speed = if time.relative_speed() == 1.0 {
            FAST
        } else {
            1.0
        };
        time.set_relative_speed(speed);
    }
}
