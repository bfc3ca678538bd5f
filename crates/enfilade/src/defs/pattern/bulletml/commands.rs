//! The operations that each element compiles to.

use super::grammar::COMMANDS;
use super::{CallSite, Compiler, MAX_PARAMETERS};
use crate::defs::pattern::expression::{Formula, Input};
use crate::defs::pattern::program::{Op, Quantity, ValueType};
use crate::error::{did_you_mean, nearest};

impl<'a> Compiler<'a> {
    pub(super) fn command(&mut self, index: usize) {
        if self.must_stop() {
            return;
        }
        match self.elements[index].name.as_str() {
            "action" => self.action(index),
            "actionRef" => self.reference(index, "action"),
            "fireRef" => self.reference(index, "fire"),
            "bulletRef" => self.reference(index, "bullet"),
            "fire" => self.fire(index),
            "bullet" => self.bullet(index),
            "repeat" => self.repeat(index),
            "wait" => {
                let frames = self.formula(index);
                self.program.add(Op::WaitFrames(frames));
                self.add_resume_point(index, "");
            }
            "vanish" => {
                self.program.add(Op::Vanish);
            }
            _ => self.ramps(index),
        }
    }

    fn action(&mut self, index: usize) {
        if self.elements[index].descendants == 0 {
            self.program.add(Op::Pass);
        }
        for child in self.children(index) {
            self.command(child);
        }
    }

    fn repeat(&mut self, index: usize) {
        let count = self.required_formula(index, &["times"]);
        let start = self.program.add(Op::Loop {
            count,
            at_least_once: true,
            end: 0,
        });
        let mut body = self.children_named(index, COMMANDS).peekable();
        if body.peek().is_none() {
            self.fault(index, "needs an <action>");
        }
        for command in body {
            self.command(command);
        }
        self.program.add(Op::Again(start + 1));
        // The loop's count and counter.
        self.program.add(Op::Drop(2));
    }

    /// A call of the element with the name `callee_name` and this element's label.
    fn reference(&mut self, index: usize, callee_name: &'a str) {
        let mut parameters = Vec::new();
        for parameter in self.children(index) {
            parameters.push(self.formula(parameter));
        }
        let Some(label) = self.elements[index].label.as_deref() else {
            self.fault(index, "needs a `label`");
            return;
        };
        let Some(&callee) = self.labels.get(&(callee_name, label)) else {
            let known = self.labels.keys().filter(|(name, _)| *name == callee_name);
            let hint = did_you_mean(nearest(label, known.map(|&(_, label)| label)));
            self.fault(index, format_args!("has an unknown label `{label}`{hint}"));
            return;
        };
        self.call(callee, &parameters);
        self.add_resume_point(index, "");
    }

    /// A parameter that is not given is 1.
    pub(super) fn call(&mut self, callee: usize, parameters: &[Formula]) {
        let arguments = self.arities[callee];
        for index in 0..arguments as usize {
            let value = match parameters.get(index) {
                Some(&given) => given,
                None => self.program.formulas.number(1.0),
            };
            self.program.add(Op::Push(value));
        }
        let address = self.program.add(Op::Call {
            program: None,
            entry: 0,
            arguments,
        });
        self.calls.push(CallSite { address, callee });
    }

    fn add_resume_point(&mut self, element: usize, suffix: &str) {
        let path = format!("bulletml.{}.{element}{suffix}", self.procedure);
        self.program.add_resume_point(path);
    }

    fn fire(&mut self, index: usize) {
        let address = self.program.add(Op::NewShot);
        let path = format!("pattern.{}.bulletml.{index}", self.name);
        self.program.paths.insert(address, path.into());
        self.speed_and_direction(index);
        if let Some(bullet) = self.required_child(index, &["bullet", "bulletRef"]) {
            self.command(bullet);
        }
    }

    fn bullet(&mut self, index: usize) {
        self.speed_and_direction(index);
        let entry = self.bullet_script(index);
        self.program.add(Op::Shoot {
            kind: self.kind,
            entry,
            arguments: self.arities[self.procedure],
        });
    }

    /// Compiles a bullet's actions, which the firing thread jumps over, and returns their address.
    fn bullet_script(&mut self, bullet: usize) -> Option<u32> {
        let mut actions: Vec<usize> = self.children_named(bullet, &["action"]).collect();
        actions.extend(self.children_named(bullet, &["actionRef"]));
        if actions.is_empty() {
            return None;
        }
        let jump = self.program.add(Op::Jump(0));
        for (order, &action) in actions.iter().enumerate() {
            if order > 0 {
                self.program.add(Op::Yield);
            }
            self.add_resume_point(action, ".start");
            self.command(action);
        }
        self.program.add(Op::Return);
        self.program.patch_jump(jump);
        Some(jump + 1)
    }

    fn speed_and_direction(&mut self, index: usize) {
        if let Some(speed) = self.children_named(index, &["speed"]).next() {
            let (value_type, value) = self.typed_value(speed);
            self.program.add(Op::ShotSpeed(value_type, value));
        }
        if let Some(direction) = self.children_named(index, &["direction"]).next() {
            let (value_type, value) = self.typed_value(direction);
            self.program.add(Op::ShotDirection(value_type, value));
        }
    }

    /// `changeDirection`, `changeSpeed` and `accel`.
    fn ramps(&mut self, index: usize) {
        let term = self.required_formula(index, &["term"]);
        let parts = match self.elements[index].name.as_str() {
            "changeDirection" => Vec::from_iter(self.required_child(index, &["direction"])),
            "changeSpeed" => Vec::from_iter(self.required_child(index, &["speed"])),
            _ => Vec::from_iter(self.children_named(index, &["horizontal", "vertical"])),
        };
        if parts.is_empty() {
            self.program.add(Op::Pass);
        }
        for part in parts {
            let (value_type, mut value) = self.typed_value(part);
            // A horizontal document swaps the axes of `accel`, and reverses one.
            let quantity = match (self.elements[part].name.as_str(), self.is_horizontal()) {
                ("direction", _) => Quantity::Direction,
                ("speed", _) => Quantity::Speed,
                ("horizontal", false) | ("vertical", true) => Quantity::DriftRight,
                _ => Quantity::DriftDown,
            };
            if quantity == Quantity::DriftDown && self.is_horizontal() {
                value = self.program.formulas.linear(value, -1.0, 0.0);
            }
            self.program.add(Op::Ramp {
                quantity,
                value_type,
                value,
                term,
            });
        }
    }

    fn is_horizontal(&self) -> bool {
        self.elements[0].kind.as_deref() == Some("horizontal")
    }

    /// The `type` and the formula of a direction, a speed or an axis of `accel`.
    fn typed_value(&mut self, element: usize) -> (ValueType, Formula) {
        let is_direction = self.elements[element].name == "direction";
        let value_type = match self.elements[element].kind.as_deref() {
            Some("relative") => ValueType::Relative,
            Some("sequence") => ValueType::Sequence,
            Some("aim") | None if is_direction => ValueType::Aim,
            _ => ValueType::Absolute,
        };
        // Published patterns write `<direction type="aim"/>` for a shot straight at the target.
        let mut value = if is_direction && self.elements[element].text.is_empty() {
            self.program.formulas.number(0.0)
        } else {
            self.formula(element)
        };
        if is_direction && value_type == ValueType::Absolute && self.is_horizontal() {
            value = self.program.formulas.linear(value, 1.0, -90.0);
        }
        (value_type, value)
    }

    fn required_formula(&mut self, parent: usize, names: &'static [&'static str]) -> Formula {
        match self.required_child(parent, names) {
            Some(element) => self.formula(element),
            None => self.program.formulas.number(0.0),
        }
    }

    /// A formula with a fault is noted, and compiles to 0.
    fn formula(&mut self, element: usize) -> Formula {
        let text = &self.elements[element].text;
        self.other_operations += text.len();
        if self.must_stop() {
            return Formula::default();
        }
        match self.program.formulas.parse(text.trim(), &mut resolve) {
            Ok(formula) => formula,
            Err(problem) => {
                self.fault(element, problem);
                self.program.formulas.number(0.0)
            }
        }
    }
}

/// The meaning of a name in a formula.
fn resolve(name: &str) -> Result<Input, String> {
    let parameter = name.strip_prefix('$').map(str::parse::<u32>);
    match (name, parameter) {
        ("$rand", _) => Ok(Input::Random),
        ("$rank", _) => Ok(Input::Rank),
        (_, Some(Ok(number @ 1..=MAX_PARAMETERS))) => Ok(Input::Local(number - 1)),
        _ => Err(format!("has an unknown name `{name}`")),
    }
}
