//! Reads the keyboard and gamepads into each side's input.

use bevy::input::InputSystems;
use bevy::prelude::*;
use enfilade_kits::versus::{Agent, Input, Match, Screen, Side};

use crate::session::Session;

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_systems(PreUpdate, read_devices.after(InputSystems));
}

/// The input of each side's player, left first.
#[derive(Resource, Default)]
pub struct Controls(pub [PlayerInput; 2]);

/// What one player is pressing.
#[derive(Default)]
pub struct PlayerInput {
    held: Input,
    /// Pressed since the last tick, so that a tap counts however short it was.
    tapped: Input,
}

impl PlayerInput {
    /// Adds the input from one device.
    fn add(&mut self, held: Input, tapped: Input) {
        self.held = merge(self.held, held);
        self.tapped = merge(tapped, self.tapped);
    }
}

impl Agent for PlayerInput {
    fn input(&mut self, _: &Match, _: Side) -> Input {
        merge(self.held, std::mem::take(&mut self.tapped))
    }
}

/// The keys or buttons for each action.
struct Bindings<T: 'static> {
    left: &'static [T],
    right: &'static [T],
    down: &'static [T],
    up: &'static [T],
    focus: &'static [T],
    fire: &'static [T],
    charge: &'static [T],
    pause: &'static [T],
}

impl<T: Copy> Bindings<T> {
    const NONE: Self = Self {
        left: &[],
        right: &[],
        down: &[],
        up: &[],
        focus: &[],
        fire: &[],
        charge: &[],
        pause: &[],
    };

    fn read(&self, is_down: impl Fn(T) -> bool) -> Input {
        let any = |buttons: &[T]| buttons.iter().any(|&button| is_down(button));
        Input {
            x: i8::from(any(self.right)) - i8::from(any(self.left)),
            y: i8::from(any(self.up)) - i8::from(any(self.down)),
            focus: any(self.focus),
            fire: any(self.fire),
            charge: any(self.charge),
            pause: any(self.pause),
        }
    }
}

const LEFT_KEYS: Bindings<KeyCode> = Bindings {
    left: &[KeyCode::KeyA],
    right: &[KeyCode::KeyD],
    down: &[KeyCode::KeyS],
    up: &[KeyCode::KeyW],
    focus: &[KeyCode::ShiftLeft, KeyCode::KeyN],
    fire: &[KeyCode::KeyZ, KeyCode::KeyV, KeyCode::Enter],
    charge: &[KeyCode::KeyX, KeyCode::KeyB],
    pause: &[KeyCode::Escape],
};
const RIGHT_KEYS: Bindings<KeyCode> = Bindings {
    focus: &[KeyCode::Slash],
    fire: &[KeyCode::Comma],
    charge: &[KeyCode::Period],
    ..Bindings::NONE
};
const ARROWS: Bindings<KeyCode> = Bindings {
    left: &[KeyCode::ArrowLeft],
    right: &[KeyCode::ArrowRight],
    down: &[KeyCode::ArrowDown],
    up: &[KeyCode::ArrowUp],
    ..Bindings::NONE
};
const BUTTONS: Bindings<GamepadButton> = Bindings {
    left: &[GamepadButton::DPadLeft],
    right: &[GamepadButton::DPadRight],
    down: &[GamepadButton::DPadDown],
    up: &[GamepadButton::DPadUp],
    focus: &[
        GamepadButton::LeftTrigger,
        GamepadButton::RightTrigger,
        GamepadButton::LeftTrigger2,
        GamepadButton::RightTrigger2,
    ],
    fire: &[GamepadButton::South],
    charge: &[GamepadButton::East, GamepadButton::West],
    pause: &[GamepadButton::Start],
};
/// How far a stick must tilt on an axis. The sine of 22.5° makes its eight directions equally wide.
const STICK_THRESHOLD: f32 = 0.38;

/// Returns whether two players share the keyboard, so that the arrows and the keys near them belong
/// to the right side.
pub fn shares_keys(session: &Session) -> bool {
    let is_human = |side: Side| session.arcade.seat(side).computer.is_none();
    let left_may_join = session.arcade.screen() == Screen::Select;
    let is_local = session.local_side().is_none();
    is_local && is_human(Side::Right) && (is_human(Side::Left) || left_may_join)
}

/// The index in [`Controls`] that each group of keys and buttons goes to.
struct Assignment {
    /// The left keys and the first gamepad.
    first: usize,
    /// The right keys and the second gamepad.
    second: usize,
    arrows: usize,
}

impl Assignment {
    fn of(session: &Session) -> Self {
        let all_to = |player: usize| Self {
            first: player,
            second: player,
            arrows: player,
        };
        let split = |arrows: usize| Self {
            first: 0,
            second: 1,
            arrows,
        };
        if session.local_side().is_some() {
            all_to(0)
        } else if shares_keys(session) {
            split(1)
        } else if session.arcade.seat(Side::Right).computer.is_some() {
            // The right keys stay with the right side, so that a second player can join.
            split(0)
        } else {
            all_to(1)
        }
    }
}

fn read_devices(
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<(Entity, &Gamepad)>,
    session: Res<Session>,
    mut controls: ResMut<Controls>,
) {
    let players = &mut controls.0;
    for player in players.iter_mut() {
        player.held = Input::default();
    }

    let assignment = Assignment::of(&session);
    let mut read_keys = |player: usize, bindings: Bindings<KeyCode>| {
        let held = bindings.read(|key| keys.pressed(key));
        let tapped = bindings.read(|key| keys.just_pressed(key));
        players[player].add(held, tapped);
    };
    read_keys(assignment.first, LEFT_KEYS);
    read_keys(assignment.second, RIGHT_KEYS);
    read_keys(assignment.arrows, ARROWS);

    let mut gamepads: Vec<_> = gamepads.iter().collect();
    gamepads.sort_by_key(|(entity, _)| entity.index_u32());
    let owners = [assignment.first, assignment.second];
    for (player, (_, gamepad)) in owners.into_iter().zip(gamepads) {
        let held = BUTTONS.read(|button| gamepad.pressed(button));
        let tapped = BUTTONS.read(|button| gamepad.just_pressed(button));
        players[player].add(merge(held, read_stick(gamepad)), tapped);
    }
}

fn read_stick(gamepad: &Gamepad) -> Input {
    let axis = |tilt: f32| i8::from(tilt > STICK_THRESHOLD) - i8::from(tilt < -STICK_THRESHOLD);
    let stick = gamepad.left_stick();
    Input {
        x: axis(stick.x),
        y: axis(stick.y),
        ..default()
    }
}

/// Returns what is down in either input. On an axis, the first takes priority.
fn merge(first: Input, second: Input) -> Input {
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
        let game = arcade.game().clone();
        let mut world = World::new();
        let mut first = Gamepad::default();
        let mut second = Gamepad::default();
        let mut keys = ButtonInput::default();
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
        world.run_system_once(read_devices).unwrap();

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
