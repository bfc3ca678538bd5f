//! The battle in progress, and the player's input to it.

use bevy::prelude::*;
use bevy_enfilade::prelude::{Pointer3d, VectorExt};
use enfilade::PointerSource;
use enfilade_games::{Solo, SoloKeys};
use enfilade_kits::vehicle::{Autopilot, Battle, Command, Drive, Notice, Vehicle};

pub fn plugin(app: &mut App) {
    let reading = (log_pause, read_command)
        .after(SoloKeys)
        .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.add_plugins(Session::plugin)
        .add_systems(RunFixedMainLoop, reading)
        .add_systems(FixedUpdate, step);
}

#[derive(Resource)]
pub struct Session {
    pub battle: Battle,
    /// The input for the next tick: the player's, or the computer's while it plays.
    pub command: Command,
    pub is_computer: bool,
    pilot: Autopilot,
    /// The battle as it began, to restart from.
    start: Battle,
}

impl Session {
    pub fn new(battle: Battle) -> Self {
        Self {
            start: battle.clone(),
            battle,
            command: default(),
            is_computer: false,
            pilot: default(),
        }
    }

    pub fn step(&mut self) -> Result<(), enfilade::Error> {
        if self.is_computer {
            self.command = self.pilot.command(&self.battle);
        }
        self.battle.step(&self.command)
    }
}

impl Solo for Session {
    fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    fn restart(&mut self) {
        *self = Self {
            is_computer: self.is_computer,
            ..Self::new(self.start.clone())
        };
    }

    fn hand_over(&mut self) {
        self.is_computer = !self.is_computer;
    }
}

/// Returns where to draw a vehicle: part of the way through its last tick, as projectiles are
/// drawn.
pub fn pose_of(vehicle: &Vehicle, fixed: &Time<Fixed>) -> Transform {
    let state = vehicle.state();
    let lag = fixed.timestep().saturating_sub(fixed.overstep());
    let lag = lag.as_secs_f32();
    let position = state.position - state.velocity() * lag;
    let turned = state.speed * lag * state.steer_angle / vehicle.def().radius_factor;
    let rotation = Quat::from_rotation_y((state.heading - turned).to_radians());
    Transform::from_translation(position.to_vec3()).with_rotation(rotation)
}

fn read_command(
    mut session: ResMut<Session>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Single<&Pointer3d>,
    mut last_tick: Local<u64>,
) {
    if session.is_computer {
        return;
    }
    // A click in a frame that ran no tick is kept for the next frame.
    let tick = session.battle.world().tick();
    let pending = if tick == *last_tick {
        session.command
    } else {
        default()
    };
    *last_tick = tick;

    let is_down = |button: MouseButton| buttons.pressed(button) || buttons.just_pressed(button);
    let is_space_down = keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space);
    let arrows = enfilade_games::arrows(&keys);
    session.command = Command {
        drive: Drive {
            throttle: arrows.y,
            steering: -arrows.x,
        },
        pointer: pointer.pointer(),
        gun: pending.gun || is_down(MouseButton::Left),
        mortar: pending.mortar || is_down(MouseButton::Right) || is_space_down,
    };
}

fn log_pause(session: Res<Session>, time: Res<Time<Virtual>>, mut was_paused: Local<bool>) {
    let has_just_paused = time.is_paused() && !*was_paused;
    *was_paused = time.is_paused();
    if !has_just_paused {
        return;
    }
    let world = session.battle.world();
    let player = session.battle.player();
    let shots = |index: usize| world.gun(player.guns[index]).map_or(0, |gun| gun.shots);
    info!(
        "paused, with shots of the gun: {}, of the mortar: {}, {:?}",
        shots(0),
        shots(1),
        player.vehicle.state()
    );
}

pub fn step(mut session: ResMut<Session>) -> Result {
    let was_over = session.is_over();
    session.step()?;
    let battle = &session.battle;
    let is_destruction = |notice: &Notice| matches!(notice, Notice::Destroyed { .. });
    if battle.notices().iter().any(is_destruction) {
        let towers = battle.towers_left();
        let chasers = battle.chasers_left();
        info!("{towers} towers and {chasers} chasers are left");
    }
    if !was_over && let Some(outcome) = battle.outcome() {
        info!("{outcome:?}");
    }
    Ok(())
}
