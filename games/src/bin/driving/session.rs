//! The battle that is being fought, and the keys and mouse that fight it.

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
    /// The player's, or the computer's while it plays.
    pub command: Command,
    pub is_computer: bool,
    pilot: Autopilot,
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
        self.is_computer ^= true;
    }
}

/// Where a frame shows a vehicle: part of the way through its last tick, as it does projectiles.
pub fn pose_of(vehicle: &Vehicle, ticks: &Time<Fixed>) -> Transform {
    let (state, lag) = (
        vehicle.state(),
        (ticks.timestep().saturating_sub(ticks.overstep())).as_secs_f32(),
    );
    let heading =
        state.heading - state.speed * lag * state.steer_angle / vehicle.def().radius_factor;
    Transform::from_translation((state.position - state.velocity() * lag).to_vec3())
        .with_rotation(Quat::from_rotation_y(heading.to_radians()))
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
    // A click in a frame that runs no tick is kept for the next.
    let tick = session.battle.world().tick();
    let unused = if std::mem::replace(&mut *last_tick, tick) == tick {
        session.command
    } else {
        default()
    };
    let is_down = |button: MouseButton| buttons.pressed(button) || buttons.just_pressed(button);
    let way = enfilade_games::arrows(&keys);
    session.command = Command {
        drive: Drive {
            throttle: way.y,
            steering: -way.x,
        },
        pointer: pointer.pointer(),
        gun: unused.gun || is_down(MouseButton::Left),
        mortar: unused.mortar
            || is_down(MouseButton::Right)
            || keys.pressed(KeyCode::Space)
            || keys.just_pressed(KeyCode::Space),
    };
}

fn log_pause(session: Res<Session>, time: Res<Time<Virtual>>, mut was_paused: Local<bool>) {
    if !std::mem::replace(&mut *was_paused, time.is_paused()) && time.is_paused() {
        let (player, world) = (session.battle.player(), session.battle.world());
        let [gun, mortar] =
            [0, 1].map(|index| world.gun(player.guns[index]).map_or(0, |gun| gun.shots));
        info!(
            "paused, with shots of the gun: {gun}, of the mortar: {mortar}, {:?}",
            player.vehicle.state()
        );
    }
}

pub fn step(mut session: ResMut<Session>) -> Result {
    let before = session.battle.outcome();
    session.step()?;
    let battle = &session.battle;
    if battle
        .notices()
        .iter()
        .any(|notice| matches!(notice, Notice::Destroyed { .. }))
    {
        info!(
            "{} towers and {} chasers are left",
            battle.towers_left(),
            battle.chasers_left()
        );
    }
    if let Some(outcome) = battle.outcome().filter(|_| before.is_none()) {
        info!("{outcome:?}");
    }
    Ok(())
}
