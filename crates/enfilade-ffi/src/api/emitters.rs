//! Emitters and patterns.

use bytemuck::AnyBitPattern;
use enfilade::{Clock, PatternId};

use super::{BodyHandle, EmitterHandle, Optional, Result, Tag, Vec3, World, invalid};

/// A pattern, and where it runs.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Emitter {
    /// The name of what it runs.
    pub pattern: Tag,
    /// The body that it rides on, which owns its bullets. It stops when that is destroyed.
    pub carrier: BodyHandle,
    /// Where it is; in the carrier's frame, if it has one.
    pub position: Vec3,
    /// Where its angles count from; in the carrier's frame, if it has one. +x by default.
    pub direction: Vec3,
    /// What it aims at.
    pub target: BodyHandle,
    /// In place of its carrier's.
    pub team: Tag,
    /// The seconds before it starts.
    pub delay: f64,
    /// The clock that it and its bullets run on.
    pub clock: u8,
    /// Yours, reported in its events and passed on to its bullets.
    pub user: u64,
}

/// A value for one of a pattern's parameters.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Parameter {
    /// Which.
    pub name: Tag,
    /// Its value.
    pub value: f64,
}

impl<const N: usize> World<N> {
    /// Adds an emitter, which starts its pattern in the next step. It stays after that has finished, until it is
    /// stopped.
    pub fn add_emitter(
        &mut self,
        emitter: &Emitter,
        parameters: Optional<&[Parameter]>,
    ) -> Result<EmitterHandle> {
        let arsenal = self.inner.arsenal();
        let named = |parameter: &Parameter| {
            let mut names = arsenal
                .definitions()
                .patterns
                .values()
                .flat_map(|pattern| pattern.parameters.keys());
            let name = names.find(|name| Some(name.as_str().into()) == parameter.name.optional());
            Ok((
                name.ok_or_else(|| invalid("parameters", "names one that no pattern has"))?
                    .clone(),
                parameter.value,
            ))
        };
        let emitter = enfilade::Emitter {
            pattern: PatternId(emitter.pattern.get()),
            carrier: emitter.carrier.optional(),
            position: emitter.position.get(),
            direction: emitter.direction.direction(),
            target: emitter.target.optional(),
            team: emitter.team.optional(),
            delay: emitter.delay,
            with: parameters.iter().map(named).collect::<Result<_>>()?,
            clock: Clock(emitter.clock),
            user: emitter.user,
        };
        self.inner.add_emitter(emitter).map(Into::into)
    }

    /// Whether an emitter's pattern is still running.
    pub fn is_emitting(&self, emitter: EmitterHandle) -> Result<bool> {
        self.inner.is_emitting(emitter.get())
    }

    /// Moves an emitter; in its carrier's frame, if it has one.
    pub fn move_emitter(
        &mut self,
        emitter: EmitterHandle,
        position: Vec3,
        direction: Vec3,
    ) -> Result {
        self.inner
            .move_emitter(emitter.get(), position.get(), direction.get())
    }

    /// Changes what an emitter aims at. Its bullets in flight keep their target.
    pub fn set_emitter_target(
        &mut self,
        emitter: EmitterHandle,
        target: Optional<BodyHandle>,
    ) -> Result {
        self.inner
            .set_emitter_target(emitter.get(), target.optional())
    }

    /// Removes an emitter. Its bullets fly on.
    pub fn stop_emitter(&mut self, emitter: EmitterHandle) -> Result {
        self.inner.stop_emitter(emitter.get())
    }

    /// Removes an emitter, and cancels its bullets and theirs, immune or not.
    pub fn clear_emitter(&mut self, emitter: EmitterHandle) -> Result {
        self.inner.clear_emitter(emitter.get())
    }

    /// Sets a variable for one emitter and its bullets, or with none, for all that have no value of their own.
    pub fn set_variable(
        &mut self,
        name: Tag,
        value: f64,
        emitter: Optional<EmitterHandle>,
    ) -> Result {
        self.inner
            .set_variable(emitter.optional(), name.get(), value)
    }

    /// Sets the difficulty that patterns read, from 0 to 1.
    pub fn set_rank(&mut self, rank: f64) -> Result {
        self.inner.set_rank(rank)
    }
}
