//! The API for emitters and patterns.

use std::sync::Arc;

use crate::pattern::Mount;
use crate::projectile::Source;
use crate::record::Call;
use crate::time::Time;
use crate::{
    BodyHandle, Emitter, EmitterHandle, Error, Pattern, PatternId, Tag, Vector, World, check,
};

impl<const N: usize> World<N> {
    /// Makes a pattern in code available to emitters, and gives its id. It hides one of that name in the arsenal.
    pub fn register_pattern(
        &mut self,
        name: &str,
        pattern: impl Pattern<N> + 'static,
    ) -> PatternId {
        Arc::make_mut(&mut self.extensions)
            .patterns
            .insert(name.into(), Arc::new(pattern));
        name.into()
    }

    /// Adds an emitter, which starts its pattern in the next step. It stays after that has finished, until it is
    /// stopped.
    pub fn add_emitter(&mut self, emitter: Emitter<N>) -> Result<EmitterHandle, Error> {
        self.record(|| Call::add_emitter(emitter.clone()));
        let Emitter {
            pattern,
            carrier,
            position,
            target,
            team,
            clock,
            user,
            ..
        } = emitter;
        let program = if self.extensions.patterns.contains_key(&pattern) {
            None
        } else {
            Some(self.catalog.pattern_number(pattern)?)
        };
        let parameters =
            program.map_or(&[][..], |program| &self.catalog.program(program).parameters);
        emitter
            .faults(parameters.iter().map(|(name, _)| name.as_str()))
            .first()?;
        carrier
            .into_iter()
            .chain(target)
            .try_for_each(|body| self.own_body(body).map(drop))?;

        let (direction, source) = (
            emitter.direction.unit_or(Vector::X),
            Source {
                owner: carrier,
                team,
                user,
                ..Source::default()
            },
        );
        let mount = Mount {
            pattern,
            serial: 0,
            position,
            direction,
            source,
            target,
            power: 1.0,
            clock,
            script: None,
            runs: None,
        };
        let with = emitter
            .with
            .iter()
            .map(|(name, &value)| (name.as_str().into(), value))
            .collect();
        Ok(self.mount(
            mount,
            program,
            with,
            self.timing.now_on(clock) + Time::from_seconds(emitter.delay),
            None,
        ))
    }

    /// Whether an emitter's pattern is still running.
    pub fn is_emitting(&self, emitter: EmitterHandle) -> Result<bool, Error> {
        Ok(self.patterns.emitters.get(emitter)?.mount.script.is_some())
    }

    /// Moves an emitter; in its carrier's frame, if it has one.
    pub fn move_emitter(
        &mut self,
        emitter: EmitterHandle,
        position: impl Into<Vector<N>>,
        direction: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let (position, direction) = (position.into(), direction.into());
        self.record(|| Call::move_emitter(emitter, position, direction));
        check::vector("position", position)?;
        let (unit, mount) = (
            check::direction("direction", direction)?,
            &mut self.patterns.emitters.get_mut(emitter)?.mount,
        );
        (mount.position, mount.direction) = (position, unit);
        Ok(())
    }

    /// Changes what an emitter aims at. Its bullets in flight keep their target.
    pub fn set_emitter_target(
        &mut self,
        emitter: EmitterHandle,
        target: Option<BodyHandle>,
    ) -> Result<(), Error> {
        self.record(|| Call::set_emitter_target(emitter, target));
        check::some(target, |target| self.own_body(target).map(drop))?;
        self.patterns.emitters.get_mut(emitter)?.mount.target = target;
        Ok(())
    }

    /// Removes an emitter. Its bullets fly on.
    pub fn stop_emitter(&mut self, emitter: EmitterHandle) -> Result<(), Error> {
        self.record(|| Call::stop_emitter(emitter));
        self.remove_emitter(emitter)
    }

    fn remove_emitter(&mut self, emitter: EmitterHandle) -> Result<(), Error> {
        let script = self.patterns.emitters.remove(emitter)?.mount.script;
        script
            .into_iter()
            .for_each(|script| self.patterns.scripts.remove(script));
        Ok(())
    }

    /// Removes an emitter, and cancels its bullets and theirs, immune or not.
    pub fn clear_emitter(&mut self, emitter: EmitterHandle) -> Result<(), Error> {
        self.record(|| Call::clear_emitter(emitter));
        self.remove_emitter(emitter)?;
        self.patterns.forget_bullets_of(emitter);
        self.with_list(|world, slots| {
            slots.extend(
                world
                    .pool
                    .live_slots()
                    .filter(|&slot| world.pool.extra(slot).source.emitter == Some(emitter)),
            );
            slots.iter().for_each(|&slot| world.cancel_one(slot));
        });
        Ok(())
    }

    /// Sets a variable for one emitter and its bullets, or with `None` for all that have no value of their own.
    pub fn set_variable(
        &mut self,
        emitter: Option<EmitterHandle>,
        name: impl Into<Tag>,
        value: f64,
    ) -> Result<(), Error> {
        let name = name.into();
        self.record(|| Call::set_variable(emitter, name, value));
        check::number("value", value)?;
        let is_read =
            !self.extensions.patterns.is_empty() || self.catalog.variables.contains(&name);
        if !is_read {
            let problem = format!("is `{name}`, which is not among any pattern's `variables`");
            return Err(Error::invalid("name", problem));
        }
        let variables = match emitter {
            Some(emitter) => &mut self.patterns.emitters.get_mut(emitter)?.variables,
            None => &mut self.patterns.variables,
        };
        match variables.iter_mut().find(|(known, _)| *known == name) {
            Some(variable) => variable.1 = value,
            None => variables.push((name, value)),
        }
        Ok(())
    }

    /// Sets the difficulty that patterns read, from 0 to 1.
    pub fn set_rank(&mut self, rank: f64) -> Result<(), Error> {
        self.record(|| Call::set_rank(rank));
        check::range("rank", rank, 0.0, 1.0)?;
        self.settings.rank = rank;
        Ok(())
    }
}
