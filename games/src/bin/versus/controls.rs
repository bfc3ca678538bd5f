//! The keyboard and gamepads, as agents.

use bevy::input::InputSystems;
use bevy::prelude::*;
use enfilade_kits::versus::{Agent, Input, Match, Screen, Side};

use crate::session::Session;

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_systems(PreUpdate, read.after(InputSystems));
}

/// Each side's.
#[derive(Resource, Default)]
pub struct Controls(pub [Hands; 2]);

/// What one player is pressing.
#[derive(Default)]
pub struct Hands {
    held: Input,
    /// Pressed since the last tick, so that a tap counts however short it was.
    tapped: Input,
}

impl Agent for Hands {
    fn input(&mut self, _: &Match, _: Side) -> Input {
        either(self.held, std::mem::take(&mut self.tapped))
    }
}

/// Left, right, down, up, focus, fire, charge and pause.
type Bindings<T> = [&'static [T]; 8];

const LEFT_KEYS: Bindings<KeyCode> = {
    use KeyCode::{Enter, Escape, KeyA, KeyB, KeyD, KeyN, KeyS, KeyV, KeyW, KeyX, KeyZ, ShiftLeft};
    [
        &[KeyA],
        &[KeyD],
        &[KeyS],
        &[KeyW],
        &[ShiftLeft, KeyN],
        &[KeyZ, KeyV, Enter],
        &[KeyX, KeyB],
        &[Escape],
    ]
};
const RIGHT_KEYS: Bindings<KeyCode> = [
    &[],
    &[],
    &[],
    &[],
    &[KeyCode::Slash],
    &[KeyCode::Comma],
    &[KeyCode::Period],
    &[],
];
const ARROWS: Bindings<KeyCode> = {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    [
        &[ArrowLeft],
        &[ArrowRight],
        &[ArrowDown],
        &[ArrowUp],
        &[],
        &[],
        &[],
        &[],
    ]
};
const BUTTONS: Bindings<GamepadButton> = {
    use GamepadButton::*;
    const SHOULDERS: &[GamepadButton] = &[LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2];
    [
        &[DPadLeft],
        &[DPadRight],
        &[DPadDown],
        &[DPadUp],
        SHOULDERS,
        &[South],
        &[East, West],
        &[Start],
    ]
};
/// How far a stick must lean on an axis. This is the sine of 22.5°, so that its eight directions are equally wide.
const LEAN: f32 = 0.38;

/// Whether the arrows and the keys near them are the right side's, apart from the rest.
pub fn shares_keys(session: &Session) -> bool {
    let [left, right] = Side::BOTH.map(|side| session.arcade.seat(side).computer.is_none());
    session.local_side().is_none() && right && (left || session.arcade.screen() == Screen::Select)
}

fn read(
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<(Entity, &Gamepad)>,
    session: Res<Session>,
    mut controls: ResMut<Controls>,
) {
    let [first, second, arrows] = match session.arcade.seat(Side::Right).computer {
        _ if session.local_side().is_some() => [0; 3],
        _ if shares_keys(&session) => [0, 1, 1],
        Some(_) => [0, 1, 0],
        None => [1; 3],
    };

    controls
        .0
        .iter_mut()
        .for_each(|hands| hands.held = Input::default());
    let mut press = |player: usize, held: Input, tapped: Input| {
        let hands = &mut controls.0[player];
        (hands.held, hands.tapped) = (either(hands.held, held), either(tapped, hands.tapped));
    };
    for (player, bindings) in [(first, LEFT_KEYS), (second, RIGHT_KEYS), (arrows, ARROWS)] {
        press(
            player,
            bound(bindings, |key| keys.pressed(key)),
            bound(bindings, |key| keys.just_pressed(key)),
        );
    }
    let mut gamepads: Vec<_> = gamepads.iter().collect();
    gamepads.sort_by_key(|(entity, _)| entity.index_u32());
    for (player, (_, gamepad)) in [first, second].into_iter().zip(gamepads) {
        let [x, y] = gamepad
            .left_stick()
            .to_array()
            .map(|lean| i8::from(lean > LEAN) - i8::from(lean < -LEAN));
        let held = either(
            bound(BUTTONS, |button| gamepad.pressed(button)),
            Input { x, y, ..default() },
        );
        press(
            player,
            held,
            bound(BUTTONS, |button| gamepad.just_pressed(button)),
        );
    }
}

fn bound<T: Copy>(bindings: Bindings<T>, is_down: impl Fn(T) -> bool) -> Input {
    let [left, right, down, up, focus, fire, charge, pause] =
        bindings.map(|any| any.iter().copied().any(&is_down));
    Input {
        x: i8::from(right) - i8::from(left),
        y: i8::from(up) - i8::from(down),
        focus,
        fire,
        charge,
        pause,
    }
}

/// What is down in either. On an axis, the first has the say.
fn either(first: Input, second: Input) -> Input {
    Input {
        x: if first.x == 0 { second.x } else { first.x },
        y: if first.y == 0 { second.y } else { first.y },
        focus: first.focus || second.focus,
        fire: first.fire || second.fire,
        charge: first.charge || second.charge,
        pause: first.pause || second.pause,
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use enfilade_kits::versus::{Arcade, Rules, Seat};

    use super::*;

    #[test]
    fn gamepads_and_keys_reach_their_sides_and_a_tap_counts_once() {
        let arcade = Arcade::new(Rules::standard(), [Seat::default(); 2], 0).unwrap();
        let (mut world, game) = (World::new(), arcade.game().clone());
        let (mut first, mut second, mut keys) = (
            Gamepad::default(),
            Gamepad::default(),
            ButtonInput::default(),
        );
        first.analog_mut().set(GamepadAxis::LeftStickX, -0.9);
        first.analog_mut().set(GamepadAxis::LeftStickY, 0.2);
        second.digital_mut().press(GamepadButton::East);
        keys.press(KeyCode::ArrowUp);
        keys.press(KeyCode::KeyZ);
        keys.release(KeyCode::KeyZ);
        world.spawn(first);
        world.spawn(second);
        world.insert_resource::<ButtonInput<KeyCode>>(keys);
        world.insert_resource(Session::new(arcade, None, None));
        world.init_resource::<Controls>();
        world.run_system_once(read).unwrap();

        let [left, right] = &mut world.resource_mut::<Controls>().into_inner().0;
        assert_eq!(
            left.input(&game, Side::Left),
            Input {
                x: -1,
                fire: true,
                ..default()
            }
        );
        assert_eq!(left.input(&game, Side::Left), Input { x: -1, ..default() });
        assert_eq!(
            right.input(&game, Side::Right),
            Input {
                y: 1,
                charge: true,
                ..default()
            }
        );
    }
}
