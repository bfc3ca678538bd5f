//! Emitters and patterns.

use bytemuck::AnyBitPattern;
use enfilade::{Clock, PatternId};

use super::{BodyHandle, EmitterHandle, Optional, Result, Tag, Vec3, World, invalid};

/// A pattern, and the place where it runs.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Emitter {
    /// The name of the pattern.
    pub pattern: Tag,
    /// The body that carries it and owns its bullets. It stops when that body is destroyed.
    pub carrier: BodyHandle,
    /// Its position, relative to the carrier if it has one.
    pub position: Vec3,
    /// The direction that its angles are measured from, relative to the carrier if it has one; +x
    /// by default.
    pub direction: Vec3,
    /// The body that it aims at.
    pub target: BodyHandle,
    /// A team to use instead of its carrier's.
    pub team: Tag,
    /// The seconds before it starts.
    pub delay: f64,
    /// The clock that it and its bullets run on.
    pub clock: u8,
    /// A value of your own, which its events report and its bullets inherit.
    pub user: u64,
}

/// A value for one of a pattern's parameters.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Parameter {
    /// The parameter's name.
    pub name: Tag,
    /// The value to give it.
    pub value: f64,
}

/// Finds the text of a parameter's tag, because the library takes parameters by their text.
fn parameter_name(arsenal: &enfilade::Arsenal, tag: Tag) -> Result<String> {
    for pattern in arsenal.definitions().patterns.values() {
        for name in pattern.parameters.keys() {
            if tag == enfilade::Tag::from(name.as_str()).into() {
                return Ok(name.clone());
            }
        }
    }
    let problem = format!("names `{}`, which no pattern has", tag.text());
    Err(invalid("parameters", &problem))
}

impl<const N: usize> World<N> {
    /// Adds an emitter, which starts its pattern in the next step. It stays in the world after the
    /// pattern has finished, until you stop it.
    pub fn add_emitter(
        &mut self,
        emitter: &Emitter,
        parameters: Optional<&[Parameter]>,
    ) -> Result<EmitterHandle> {
        let arsenal = self.inner.arsenal();
        let named = |parameter: &Parameter| {
            Ok((parameter_name(&arsenal, parameter.name)?, parameter.value))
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

    /// Returns whether an emitter's pattern is still running.
    pub fn is_emitting(&self, emitter: EmitterHandle) -> Result<bool> {
        self.inner.is_emitting(emitter.get())
    }

    /// Moves an emitter. Both vectors are relative to its carrier, if it has one.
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

    /// Removes an emitter. The bullets that it has fired keep flying.
    pub fn stop_emitter(&mut self, emitter: EmitterHandle) -> Result {
        self.inner.stop_emitter(emitter.get())
    }

    /// Removes an emitter, and cancels its bullets and their children, even those that are immune.
    pub fn clear_emitter(&mut self, emitter: EmitterHandle) -> Result {
        self.inner.clear_emitter(emitter.get())
    }

    /// Sets a pattern variable for one emitter and its bullets. With no emitter, it sets the
    /// variable for all that have no value of their own.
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
