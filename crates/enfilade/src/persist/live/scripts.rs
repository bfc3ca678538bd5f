//! Stores and restores running scripts.

use super::{Directory, coords, restore_count, stored};
use crate::defs::pattern::program::Quantity;
use crate::math::Random;
use crate::pattern::{
    Patterns, Ramp, Registers, Script, ScriptState, Thread, ThreadStatus, Tween, Tweened,
};
use crate::persist::msgpack::MaybeNonFinite;
use crate::store::Key;
use crate::tick::Home;
use crate::time::Time;

pub(super) fn store<const N: usize>(
    script: &Script<N>,
    directory: &Directory<'_>,
) -> stored::Script {
    let threads = script
        .threads
        .all()
        .iter()
        .map(|thread| store_thread(thread, directory));
    stored::Script {
        definition: Some(directory.scripts[script.state.program as usize].id),
        threads: threads.collect(),
        ..store_without_steps(script)
    }
}

/// All of a script but its definition and its threads, which a pattern in code does not have.
pub(super) fn store_without_steps<const N: usize>(script: &Script<N>) -> stored::Script {
    let state = &script.state;
    stored::Script {
        definition: None,
        started: state.started.0,
        due: state.due.0,
        random: state.random.state(),
        key_seed: state.key_seed,
        shots_fired: state.shots,
        orbit_anchor: state.home.anchor,
        orbit_centre: coords(state.home.position),
        orbit_parent: state.home.parent,
        threads: Vec::new(),
        tweens: script.tweens.iter().map(store_tween).collect(),
        base_turn_rate: state.base_turn_rate,
        base_acceleration: state.base_acceleration,
        bulletml_motion: state.bulletml_motion,
        ramps: script.ramps.iter().map(store_ramp).collect(),
    }
}

/// Adds a script to the pattern system. The caller must give it an owner.
pub(super) fn restore<const N: usize>(
    stored: stored::Script,
    patterns: &mut Patterns<N>,
    directory: &Directory<'_>,
) -> Option<Key> {
    let mut threads = Vec::with_capacity(stored.threads.len());
    for thread in &stored.threads {
        threads.push(match thread {
            Some(thread) => restore_thread(thread, directory)?,
            None => Thread::default(),
        });
    }
    let key = restore_without_steps(&stored, patterns)?;
    let script = &mut patterns.scripts[key];
    script.state.program = directory.program_number(stored.definition?)?;
    script.threads = threads.into();
    Some(key)
}

pub(super) fn restore_without_steps<const N: usize>(
    stored: &stored::Script,
    patterns: &mut Patterns<N>,
) -> Option<Key> {
    let key = patterns.scripts.allocate();
    let script = &mut patterns.scripts[key];
    script.state = ScriptState {
        program: 0,
        due: Time(stored.due),
        started: Time(stored.started),
        random: Random::from_state(stored.random),
        shots: restore_count(stored.shots_fired)?,
        key_seed: stored.key_seed,
        home: Home {
            anchor: stored.orbit_anchor,
            position: stored.orbit_centre.vector(),
            parent: stored.orbit_parent,
        },
        bulletml_motion: stored.bulletml_motion,
        base_turn_rate: stored.base_turn_rate,
        base_acceleration: stored.base_acceleration,
        last_tick: 0,
        operations: 0,
    };
    script.tweens = stored.tweens.iter().map(restore_tween).collect();
    script.ramps = stored.ramps.iter().map(restore_ramp).collect();
    Some(key)
}

/// `None` for one that is done.
fn store_thread(thread: &Thread, directory: &Directory<'_>) -> Option<stored::Thread> {
    let registers = &thread.registers;
    let waiting_for = match registers.status {
        ThreadStatus::Done => return None,
        ThreadStatus::Ready => None,
        ThreadStatus::Joining(count) => Some(count),
    };
    let calls = store_calls(thread, directory);
    debug_assert!(
        calls.is_some(),
        "a thread waits where its program has no resume point"
    );
    Some(stored::Thread {
        parent: registers.parent,
        waiting_for,
        time: registers.clock.0,
        not_before: registers.not_before.0,
        last_command: registers.last_command.0,
        last_direction: registers.last_direction,
        last_speed: registers.last_speed,
        calls: calls.unwrap_or_default(),
    })
}

/// Under each call's values but the first, the stack has its caller's program, address and base.
fn store_calls(thread: &Thread, directory: &Directory<'_>) -> Option<Vec<stored::CallFrame>> {
    let mut stack = &thread.stack[..];
    let mut program = thread.registers.program;
    let mut address = thread.registers.next;
    let mut base = thread.registers.base as usize;
    let mut calls = Vec::new();
    loop {
        let (below, values) = stack.split_at_checked(base)?;
        let script = directory.scripts.get(program as usize)?;
        let path = script.program.resume_path(address)?;
        let (parameters, scopes) = script.body.split(path, values)?;
        calls.push(stored::CallFrame {
            definition: script.id,
            path: path.to_owned(),
            parameters,
            scopes: MaybeNonFinite(scopes),
        });
        let Some((callers, caller)) = below.split_last_chunk::<3>() else {
            calls.reverse();
            return Some(calls);
        };
        stack = callers;
        program = caller[0] as u32;
        address = caller[1] as u32;
        base = caller[2] as usize;
    }
}

fn restore_thread(thread: &stored::Thread, directory: &Directory<'_>) -> Option<Thread> {
    let mut registers = Registers {
        status: thread
            .waiting_for
            .map_or(ThreadStatus::Ready, ThreadStatus::Joining),
        call_depth: (thread.calls.len() as u32).checked_sub(1)?,
        parent: thread.parent,
        clock: Time(thread.time),
        not_before: Time(thread.not_before),
        last_command: Time(thread.last_command),
        last_direction: thread.last_direction,
        last_speed: thread.last_speed,
        ..Registers::default()
    };
    let mut stack = Vec::new();
    for (depth, call) in thread.calls.iter().enumerate() {
        if depth > 0 {
            stack.extend([registers.program, registers.next, registers.base].map(f64::from));
        }
        registers.program = directory.program_number(call.definition)?;
        registers.next = directory.address(registers.program, &call.path)?;
        registers.base = stack.len() as u32;
        stack.extend(&call.parameters);
        for scope in &call.scopes.0 {
            scope.flatten(&mut stack);
        }

        let body = directory.scripts[registers.program as usize].body;
        if !body.has_scopes(&call.path, &call.scopes.0) {
            return None;
        }
    }
    Some(Thread { registers, stack })
}

fn store_tween(tween: &Tween) -> stored::Tween {
    use stored::TweenChange as Change;
    let change = match tween.tweened {
        Tweened::Speed([from, to]) => Change::Speed { from, to },
        Tweened::Acceleration([from, to]) => Change::Acceleration { from, to },
        Tweened::TurnRate([from, to]) => Change::TurnRate { from, to },
        Tweened::Turn { degrees, axis } => Change::Turn {
            degrees,
            axis: coords(axis),
        },
        Tweened::Colour([from, to]) => Change::Colour { from, to },
        Tweened::Weave { degrees, period } => Change::Weave {
            degrees,
            period: period.0,
        },
        Tweened::Orbit => Change::Orbit,
    };
    stored::Tween {
        change,
        span: tween.span.into(),
        ease: tween.ease,
    }
}

fn restore_tween(tween: &stored::Tween) -> Tween {
    use stored::TweenChange as Change;
    let tweened = match tween.change {
        Change::Speed { from, to } => Tweened::Speed([from, to]),
        Change::Acceleration { from, to } => Tweened::Acceleration([from, to]),
        Change::TurnRate { from, to } => Tweened::TurnRate([from, to]),
        Change::Turn { degrees, axis } => Tweened::Turn {
            degrees,
            axis: axis.vector(),
        },
        Change::Colour { from, to } => Tweened::Colour([from, to]),
        Change::Weave { degrees, period } => Tweened::Weave {
            degrees,
            period: Time(period),
        },
        Change::Orbit => Tweened::Orbit,
    };
    Tween {
        tweened,
        span: tween.span.into(),
        ease: tween.ease,
    }
}

fn store_ramp(ramp: &Ramp) -> stored::Ramp {
    stored::Ramp {
        thread: ramp.thread,
        quantity: match ramp.quantity {
            Quantity::Direction => stored::Quantity::Direction,
            Quantity::Speed => stored::Quantity::Speed,
            Quantity::DriftRight => stored::Quantity::DriftRight,
            Quantity::DriftDown => stored::Quantity::DriftDown,
        },
        from: ramp.from,
        to: ramp.to,
        span: stored::Span {
            start: ramp.start.0,
            end: ramp.end.0,
        },
    }
}

fn restore_ramp(ramp: &stored::Ramp) -> Ramp {
    Ramp {
        thread: ramp.thread,
        quantity: match ramp.quantity {
            stored::Quantity::Direction => Quantity::Direction,
            stored::Quantity::Speed => Quantity::Speed,
            stored::Quantity::DriftRight => Quantity::DriftRight,
            stored::Quantity::DriftDown => Quantity::DriftDown,
        },
        from: ramp.from,
        to: ramp.to,
        start: Time(ramp.span.start),
        end: Time(ramp.span.end),
    }
}
