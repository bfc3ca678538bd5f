//! Migrates emitters and scripts.

use super::numbering::Numbering;
use super::{new, old};
use crate::persist::msgpack::MaybeNonFinite;

/// Format 1's list of scripts, from which each owner takes its own.
pub(super) struct Scripts<'a> {
    pub records: old::Arena<old::Script>,
    pub numbering: Numbering<'a>,
}

impl Scripts<'_> {
    pub fn emitter(&mut self, emitter: old::Emitting) -> Option<new::Emitter> {
        let mount = emitter.mount;
        let mut script = None;
        if let Some(key) = mount.script {
            let record = self.records.take(key)?;
            script = Some(match mount.runs {
                Some(_) => without_steps(record),
                None => self.migrate(record)?,
            });
        }
        Some(new::Emitter {
            pattern: mount.pattern,
            serial: mount.serial,
            position: mount.position,
            direction: mount.direction,
            barrel: None,
            source: mount.source.into(),
            user: mount.source.user,
            target: mount.target,
            damage_scale: mount.power,
            clock: mount.clock,
            parameters: emitter.with,
            variables: emitter.variables,
            custom: mount.runs.map(|runs| new::CustomPattern {
                runs,
                state: emitter.state,
            }),
            script,
        })
    }

    pub fn pending_shot(&mut self, pending: old::Pending) -> Option<new::PendingShot> {
        let spawn = pending.spawn;
        let mut script = None;
        if let Some(key) = pending.script {
            let record = self.records.take(key)?;
            script = Some(self.migrate(record)?);
        }
        Some(new::PendingShot {
            definition: self.numbering.projectile(spawn.kind)?,
            clock: spawn.clock,
            time: spawn.local,
            position: spawn.motion.position,
            heading: spawn.motion.heading,
            speed: spawn.motion.speed,
            barrel: None,
            source: spawn.source.into(),
            user: spawn.source.user,
            key: spawn.lineage,
            target: spawn.target,
            damage_scale: spawn.power,
            script,
            parent_pattern: pending.parent,
        })
    }

    pub fn migrate(&mut self, script: old::Script) -> Option<new::Script> {
        let mut threads = Vec::new();
        for thread in &script.threads {
            threads.push(match thread.registers.status {
                old::Status::Done => None,
                old::Status::Ready => Some(self.thread(thread, None)?),
                old::Status::Joining(count) => Some(self.thread(thread, Some(count))?),
            });
        }
        Some(new::Script {
            definition: Some(self.numbering.program(script.core.program)?.0),
            threads,
            ..without_steps(script)
        })
    }

    fn thread(&mut self, thread: &old::Thread, waiting_for: Option<u32>) -> Option<new::Thread> {
        let registers = &thread.registers;
        let mut stack = &thread.values.0[..];
        let mut program = registers.program;
        let mut address = registers.next;
        let mut base = registers.base as usize;
        let mut calls = Vec::new();
        loop {
            let (below, values) = stack.split_at_checked(base)?;
            let place = self.numbering.place(program, address)?;
            let (parameters, scopes) = place.body.split(&place.path, values)?;
            calls.push(new::CallFrame {
                definition: place.definition,
                path: place.path,
                parameters,
                scopes: MaybeNonFinite(scopes),
            });
            if below.is_empty() {
                break;
            }
            let (callers, caller) = below.split_last_chunk::<3>()?;
            stack = callers;
            program = caller[0] as u32;
            address = caller[1] as u32;
            base = caller[2] as usize;
        }
        calls.reverse();
        Some(new::Thread {
            parent: registers.parent,
            waiting_for,
            time: registers.clock,
            not_before: registers.resume,
            last_command: registers.last,
            last_direction: registers.previous[0],
            last_speed: registers.previous[1],
            calls,
        })
    }
}

/// All of a script but its definition and its threads, which a pattern in code does not have.
fn without_steps(script: old::Script) -> new::Script {
    let core = script.core;
    new::Script {
        definition: None,
        started: core.started,
        due: core.wake,
        random: core.random,
        key_seed: core.lineage,
        shots_fired: core.shots,
        orbit_anchor: core.home.0,
        orbit_centre: core.home.1,
        orbit_parent: None,
        threads: Vec::new(),
        tweens: script.tweens.into_iter().map(migrate_tween).collect(),
        base_turn_rate: core.resting_rates[0],
        base_acceleration: core.resting_rates[1],
        bulletml_motion: core.pose,
        ramps: script.ramps.into_iter().map(migrate_ramp).collect(),
    }
}

fn migrate_tween(tween: old::Tween) -> new::Tween {
    let change = match tween.subject {
        old::Subject::Speed([from, to]) => new::TweenChange::Speed { from, to },
        old::Subject::Acceleration([from, to]) => new::TweenChange::Acceleration { from, to },
        old::Subject::TurnRate([from, to]) => new::TweenChange::TurnRate { from, to },
        old::Subject::Turn(degrees, axis) => new::TweenChange::Turn { degrees, axis },
        old::Subject::Colour([from, to]) => new::TweenChange::Colour { from, to },
        old::Subject::Weave(degrees, period) => new::TweenChange::Weave { degrees, period },
        old::Subject::Orbit => new::TweenChange::Orbit,
    };
    new::Tween {
        change,
        span: tween.span,
        ease: tween.ease,
    }
}

fn migrate_ramp(ramp: old::Ramp) -> new::Ramp {
    new::Ramp {
        thread: ramp.thread,
        quantity: match ramp.quantity {
            old::Quantity::Direction => new::Quantity::Direction,
            old::Quantity::Speed => new::Quantity::Speed,
            old::Quantity::DriftRight => new::Quantity::DriftRight,
            old::Quantity::DriftDown => new::Quantity::DriftDown,
        },
        from: ramp.from,
        to: ramp.to,
        span: new::Span {
            start: ramp.start,
            end: ramp.end,
        },
    }
}
