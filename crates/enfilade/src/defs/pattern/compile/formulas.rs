//! The names that a step's formulas can use.

use std::collections::BTreeMap;

use super::Compiler;
use crate::check;
use crate::defs::Expr;
use crate::defs::pattern::expression::{Formula, Input};
use crate::error::{Error, did_you_mean, nearest};
use crate::limits;

/// The names that every formula has.
const INPUTS: [(&str, Input); 14] = [
    ("rand", Input::Random),
    ("rank", Input::Rank),
    ("t", Input::Age),
    ("time", Input::WorldTime),
    ("x", Input::Position(0)),
    ("y", Input::Position(1)),
    ("z", Input::Position(2)),
    ("target_x", Input::Target(0)),
    ("target_y", Input::Target(1)),
    ("target_z", Input::Target(2)),
    ("target_distance", Input::TargetDistance),
    ("target_angle", Input::TargetAngle),
    ("speed", Input::Speed),
    ("heading", Input::Heading),
];

impl Compiler<'_> {
    /// A formula with a fault is noted, and compiles to 0.
    pub(super) fn formula(&mut self, key: &str, expr: &Expr) -> Formula {
        if self.faults.is_full() {
            return self.program.formulas.number(0.0);
        }
        let mut lookup = |name: &str| resolve(name, &self.locals, self.variables);
        let formula = match self.program.formulas.parse(&expr.0, &mut lookup) {
            Ok(formula) => formula,
            Err(problem) => {
                self.check(Err(Error::invalid(key, problem)));
                return self.program.formulas.number(0.0);
            }
        };
        if let Some(value) = self.program.formulas.constant(formula) {
            let is_duration = matches!(key, "wait" | "every" | "over" | "delay");
            let min = if is_duration { 0.0 } else { -limits::MAGNITUDE };
            self.check(check::range(key, value, min, limits::MAGNITUDE));
        }
        formula
    }

    pub(super) fn optional(&mut self, key: &str, expr: &Option<Expr>) -> Option<Formula> {
        expr.as_ref().map(|expr| self.formula(key, expr))
    }
}

/// Locals hide variables, which hide the built-in names.
fn resolve(
    name: &str,
    locals: &[(&str, u32)],
    variables: &BTreeMap<String, f64>,
) -> Result<Input, String> {
    if let Some(&(_, index)) = locals.iter().rfind(|(known, _)| *known == name) {
        return Ok(Input::Local(index));
    }
    if let Some(&default) = variables.get(name) {
        return Ok(Input::Variable(name.into(), default));
    }
    if let Some(&(_, input)) = INPUTS.iter().find(|(known, _)| *known == name) {
        return Ok(input);
    }
    let locals = locals.iter().map(|&(known, _)| known);
    let variables = variables.keys().map(String::as_str);
    let built_in = INPUTS.map(|(known, _)| known);
    let hint = did_you_mean(nearest(name, locals.chain(variables).chain(built_in)));
    Err(format!("has an unknown name `{name}`{hint}"))
}
