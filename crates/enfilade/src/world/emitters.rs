//! The API for emitters and patterns.

use std::sync::Arc;

use super::World;
use crate::check::{self, Checked};
use crate::defs::Emitter;
use crate::error::Error;
use crate::handle::{BodyHandle, EmitterHandle};
use crate::math::{Flush, Vector};
use crate::pattern::Pattern;
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::tag::{PatternId, Tag};

/// # Emitters and patterns
///
/// Each call that takes an emitter's handle fails with [`Error::Stale`] once that has been stopped.
///
/// An emitter whose carrier has been removed finishes in the next step, and is removed in the one
/// after. [`is_emitting`](Self::is_emitting), [`stop_emitter`](Self::stop_emitter) and
/// [`clear_emitter`](Self::clear_emitter) still succeed for it.
impl<const N: usize> World<N> {
    /// Adds an emitter, which starts its pattern in the next step. It stays after the pattern has
    /// finished, until it is [stopped](Self::stop_emitter) or its carrier is removed.
    ///
    /// ```
    /// use enfilade::{Arsenal, Emitter, Settings, World2};
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.rice = {}
    ///      pattern.burst = { parameters = { count = 8 }, steps = [
    ///          { fire = 'rice', ring = 'count', speed = 100 },
    ///      ] }",
    /// )?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.add_emitter(Emitter::new(arsenal.pattern("burst")?).with("count", 24.0))?;
    /// world.step();
    /// assert_eq!(world.projectile_count(), 24);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::Unknown`] if the world has no pattern of that name.
    /// - [`Error::Invalid`] if a number is out of range, or the pattern has no such parameter.
    /// - [`Error::Stale`] if the carrier or the target has been removed.
    pub fn add_emitter(&mut self, emitter: Emitter<N>) -> Result<EmitterHandle, Error> {
        precompiled!(
            |world: &mut World<N>, emitter: Emitter<N>| -> Result<EmitterHandle, Error> {
                world.record(|| Call::AddEmitter(emitter.clone()));
                let catalog = &world.simulation.catalog;
                let is_code = world
                    .simulation
                    .patterns
                    .code
                    .contains_key(&emitter.pattern);
                let program = if is_code {
                    None
                } else {
                    Some(catalog.pattern_number(emitter.pattern)?)
                };
                let parameters =
                    program.map_or(&[][..], |program| &catalog.program(program).parameters);
                emitter
                    .faults(parameters.iter().map(|(name, _)| name.as_str()))
                    .first()?;
                world.check_body(emitter.carrier)?;
                world.check_body(emitter.target)?;
                Ok(world.simulation.with_patterns(|patterns, cx| {
                    patterns.add_emitter(&emitter.flushed(), program, cx)
                }))
            }
        )(self, emitter)
    }

    /// Makes a pattern in code available to emitters, and returns its id. It hides any pattern of
    /// that name in the arsenal.
    pub fn register_pattern(
        &mut self,
        name: &str,
        pattern: impl Pattern<N> + 'static,
    ) -> PatternId {
        let id = PatternId::from(name);
        precompiled!(
            |world: &mut World<N>, id: PatternId, pattern: Arc<dyn Pattern<N>>| {
                Arc::make_mut(&mut world.simulation.patterns.code).insert(id, pattern);
            }
        )(self, id, Arc::new(pattern));
        id
    }

    /// Whether an emitter's pattern is still running.
    pub fn is_emitting(&self, emitter: EmitterHandle) -> Result<bool, Error> {
        let patterns = &self.simulation.patterns;
        if patterns.orphans.may_have_been(emitter) {
            return Ok(false);
        }
        Ok(patterns.emitters.get(emitter)?.script.is_some())
    }

    /// Moves and turns an emitter. If it has a carrier, both are in the carrier's frame.
    pub fn move_emitter(
        &mut self,
        emitter: EmitterHandle,
        position: impl Into<Vector<N>>,
        direction: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let position = position.into();
        let direction = direction.into();
        self.record(|| Call::MoveEmitter(emitter, position, direction));
        check::vector("position", position)?;
        let direction = check::direction("direction", direction)?;
        let emitter = self.simulation.patterns.emitters.get_mut(emitter)?;
        emitter.position = position.flushed();
        emitter.direction = direction;
        Ok(())
    }

    /// Changes the body that an emitter aims at. Its bullets in flight keep the target that they
    /// have.
    pub fn set_emitter_target(
        &mut self,
        emitter: EmitterHandle,
        target: Option<BodyHandle>,
    ) -> Result<(), Error> {
        self.record(|| Call::SetEmitterTarget(emitter, target));
        self.check_body(target)?;
        self.simulation.patterns.emitters.get_mut(emitter)?.target = target;
        Ok(())
    }

    /// Removes an emitter. Its bullets fly on.
    pub fn stop_emitter(&mut self, emitter: EmitterHandle) -> Result<(), Error> {
        self.record(|| Call::StopEmitter(emitter));
        self.simulation.patterns.remove_emitter(emitter)
    }

    /// Removes an emitter, and cancels its bullets and all that they have fired, immune or not.
    pub fn clear_emitter(&mut self, emitter: EmitterHandle) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>, emitter: EmitterHandle| -> Checked {
            world.record(|| Call::ClearEmitter(emitter));
            world.simulation.patterns.remove_emitter(emitter)?;
            world.simulation.patterns.drop_pending_from(emitter);
            world
                .simulation
                .with_projectiles(|system| system.cancel_from_emitter(emitter));
            Ok(())
        })(self, emitter)
    }

    /// Sets a pattern variable for one emitter and its bullets. With `None`, it sets it for all
    /// that have no value of their own.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the value is out of range, or no pattern lists the name in its
    /// `variables`. Once a pattern in code is registered, any name is accepted.
    pub fn set_variable(
        &mut self,
        emitter: Option<EmitterHandle>,
        name: impl Into<Tag>,
        value: f64,
    ) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>,
                      emitter: Option<EmitterHandle>,
                      name: Tag,
                      value: f64|
         -> Checked {
            world.record(|| Call::SetVariable(emitter, name, value));
            check::number("value", value)?;
            let patterns = &mut world.simulation.patterns;
            if patterns.code.is_empty() && !world.simulation.catalog.variables.contains(&name) {
                let problem = format!("is `{name}`, which is not among any pattern's `variables`");
                return Err(Error::invalid("name", problem));
            }
            match emitter {
                Some(emitter) => patterns
                    .emitters
                    .get_mut(emitter)?
                    .variables
                    .set(name, value),
                None => patterns.variables.set(name, value),
            }
            Ok(())
        })(self, emitter, name.into(), value)
    }

    /// Sets the difficulty that patterns read as `rank`, from 0 to 1.
    pub fn set_rank(&mut self, rank: f64) -> Result<(), Error> {
        self.record(|| Call::SetRank(rank));
        check::range("rank", rank, 0.0, 1.0)?;
        self.simulation.settings.rank = rank;
        Ok(())
    }
}
