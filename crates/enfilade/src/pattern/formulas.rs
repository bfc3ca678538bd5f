//! Evaluates a program's formulas, for a running thread.

use super::ScriptHost;
use super::interpreter::Interpreter;
use crate::colour::Colour;
use crate::defs::pattern::program::ColourSource;
use crate::defs::pattern::{Formula, Input};
use crate::event::Fault;
use crate::flight::Motion;
use crate::limits;
use crate::math::{Vector, atan2};
use crate::time::Time;

impl<H: ScriptHost<N>, const N: usize> Interpreter<'_, '_, H, N> {
    /// A formula's value, if its size is no more than `limit`.
    #[inline(always)]
    pub fn value_within(&mut self, formula: Formula, limit: f64) -> Result<f64, Fault> {
        let value = self
            .program
            .formulas
            .evaluate(formula, &mut |input| self.read(input));
        if value.abs() <= limit {
            Ok(value)
        } else {
            Err(Fault::BadNumber)
        }
    }

    #[inline(always)]
    pub fn value(&mut self, formula: Formula) -> Result<f64, Fault> {
        self.value_within(formula, limits::MAGNITUDE)
    }

    pub fn optional(&mut self, formula: Option<Formula>) -> Result<Option<f32>, Fault> {
        match formula {
            Some(formula) => Ok(Some(self.value(formula)? as f32)),
            None => Ok(None),
        }
    }

    pub fn optional_turn_rate(&mut self, formula: Option<Formula>) -> Result<Option<f32>, Fault> {
        Ok(self.optional(formula)?.map(clamp_turn_rate))
    }

    pub fn duration(&mut self, seconds: Formula) -> Result<Time, Fault> {
        Ok(Time::from_seconds(
            self.value(seconds)?.clamp(0.0, limits::SECONDS),
        ))
    }

    pub fn optional_duration(&mut self, seconds: Option<Formula>) -> Result<Option<Time>, Fault> {
        seconds.map(|seconds| self.duration(seconds)).transpose()
    }

    pub fn optional_colour(
        &mut self,
        colour: Option<ColourSource>,
    ) -> Result<Option<Colour>, Fault> {
        Ok(match colour {
            Some(ColourSource::Hue(hue)) => Some(Colour::from_hue(self.value(hue)? as f32)),
            Some(ColourSource::Fixed(colour)) => Some(colour),
            None => None,
        })
    }

    /// One of the running call's values.
    #[inline]
    pub fn local(&self, index: u32) -> f64 {
        let index = self.thread.registers.base as usize + index as usize;
        self.thread.stack.get(index).copied().unwrap_or_default()
    }

    fn read(&mut self, input: Input) -> f64 {
        let runner = &mut *self.runner;
        let Motion {
            position,
            heading,
            speed,
        } = runner.actor.motion;
        let to_target = || runner.vector_to(runner.actor.target);
        let coordinate = |point: Vector<N>, axis: u8| f64::from(point.resize::<3>()[axis.into()]);
        match input {
            Input::Local(index) => self.local(index),
            Input::Variable(name, default) => runner.variable(name).unwrap_or(default),
            Input::Random => runner.random(),
            Input::Rank => runner.cx.settings.rank,
            Input::Age => (runner.actor.now - runner.state.started).seconds(),
            Input::WorldTime => runner.cx.timing.now.seconds(),
            Input::Position(axis) => coordinate(position, axis),
            Input::Target(axis) => coordinate(position + to_target().unwrap_or_default(), axis),
            Input::TargetDistance => to_target().unwrap_or_default().length().into(),
            Input::TargetAngle => yaw_of(to_target().unwrap_or(heading)),
            Input::Speed => speed.into(),
            Input::Heading => yaw_of(heading),
        }
    }
}

pub(super) fn clamp_turn_rate(rate: f32) -> f32 {
    rate.clamp(-limits::TURN_RATE as f32, limits::TURN_RATE as f32)
}

/// The degrees from +x: anticlockwise in 2D, and about +y in 3D.
fn yaw_of<const N: usize>(direction: Vector<N>) -> f64 {
    let [x, y, z] = direction.resize().0;
    atan2(if N == 2 { y } else { -z }, x).into()
}
