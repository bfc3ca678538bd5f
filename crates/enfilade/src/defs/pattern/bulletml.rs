//! BulletML's elements, and their compilation. Where libBulletML departs from the specification this follows the
//! library, as published patterns were tuned against it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::expression::{Formula, Input};
use super::program::{Op, Program, Quantity, Reckoning};
use crate::error::{did_you_mean, nearest};
use crate::limits;

/// A BulletML document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BulletMl(
    /// In document order, so the root comes first.
    pub(crate) Arc<[Element]>,
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Element {
    pub name: String,
    pub label: Option<String>,
    pub kind: Option<String>,
    pub text: String,
    /// The number of elements that it holds, at any depth. They follow it.
    pub descendants: u32,
}

/// A fault, with the number of its element.
pub(crate) type Tagged = (usize, String);

const COMMANDS: &[&str] = &[
    "repeat",
    "fire",
    "fireRef",
    "changeSpeed",
    "changeDirection",
    "accel",
    "wait",
    "vanish",
    "action",
    "actionRef",
];
const RELATIVE: &[&str] = &["absolute", "relative", "sequence"];

/// Each element, with those that it may hold and the values of its `type`.
const GRAMMAR: [(&str, &[&str], &[&str]); 20] = [
    (
        "bulletml",
        &["bullet", "action", "fire"],
        &["none", "vertical", "horizontal"],
    ),
    (
        "bullet",
        &["direction", "speed", "action", "actionRef"],
        &[],
    ),
    ("action", COMMANDS, &[]),
    ("fire", &["direction", "speed", "bullet", "bulletRef"], &[]),
    ("changeDirection", &["direction", "term"], &[]),
    ("changeSpeed", &["speed", "term"], &[]),
    ("accel", &["horizontal", "vertical", "term"], &[]),
    ("repeat", &["times", "action", "actionRef"], &[]),
    ("bulletRef", &["param"], &[]),
    ("actionRef", &["param"], &[]),
    ("fireRef", &["param"], &[]),
    (
        "direction",
        &[],
        &["aim", "absolute", "relative", "sequence"],
    ),
    ("speed", &[], RELATIVE),
    ("horizontal", &[], RELATIVE),
    ("vertical", &[], RELATIVE),
    ("wait", &[], &[]),
    ("vanish", &[], &[]),
    ("term", &[], &[]),
    ("times", &[], &[]),
    ("param", &[], &[]),
];

/// The highest `$n`.
const MOST_PARAMETERS: u32 = 99;

impl BulletMl {
    /// `kind` is the number of the projectile that it fires. The program is only good if there are no faults.
    /// `spent` is of [`limits::OPERATIONS`], which documents that are loaded together share.
    pub(crate) fn compile(
        &self,
        name: &str,
        kind: u32,
        spent: &mut usize,
    ) -> (Program, Vec<Tagged>) {
        let program = Program {
            is_bulletml: true,
            ..Program::new(name)
        };
        let (labels, faults, calls) = Default::default();
        let mut compiler = Compiler {
            name,
            elements: &self.0,
            program,
            kind,
            labels,
            faults,
            calls,
            spent: *spent,
            procedure: 0,
            arguments: 0,
            arities: Vec::new(),
        };
        compiler.survey();
        if compiler.faults.is_empty() {
            compiler.procedures();
        }
        *spent = compiler.operations();
        (compiler.program, compiler.faults)
    }
}

struct Compiler<'a> {
    name: &'a str,
    elements: &'a [Element],
    program: Program,
    kind: u32,
    /// By element name and label. The last of two wins.
    labels: BTreeMap<(&'a str, &'a str), usize>,
    faults: Vec<Tagged>,
    /// Each call, with the element that it is to.
    calls: Vec<(u32, usize)>,
    /// The operations of earlier documents, and the bytes of this one's formulas.
    spent: usize,
    /// The element that is being compiled for others to call, and the number of its arguments.
    procedure: usize,
    arguments: u32,
    /// By element, the highest `$n` in it.
    arities: Vec<u32>,
}

impl<'a> Compiler<'a> {
    fn operations(&self) -> usize {
        self.spent + self.program.ops.len()
    }

    /// A small document can compile to a very large program, or have very many faults.
    fn must_stop(&self) -> bool {
        self.operations() > limits::OPERATIONS as usize || self.faults.len() >= limits::FAULTS
    }

    fn fault(&mut self, element: usize, problem: impl std::fmt::Display) {
        if self.faults.len() < limits::FAULTS {
            self.faults.push((
                element,
                format!("<{}> {problem}", self.elements[element].name),
            ));
        }
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> + use<'a> {
        let elements = self.elements;
        let after = move |element: usize| {
            (element + 1).saturating_add(elements[element].descendants as usize)
        };
        let end = after(parent).min(elements.len());
        std::iter::successors(Some(parent + 1), move |&child| {
            (child < end).then(|| after(child))
        })
        .take_while(move |&child| child < end)
    }

    fn named(
        &self,
        parent: usize,
        names: &'static [&'static str],
    ) -> impl Iterator<Item = usize> + use<'a> {
        let elements = self.elements;
        self.children(parent)
            .filter(move |&child| names.contains(&elements[child].name.as_str()))
    }

    fn needed(&mut self, parent: usize, names: &'static [&'static str]) -> Option<usize> {
        let found = self.named(parent, names).next();
        if found.is_none() {
            self.fault(parent, format_args!("needs a <{}>", names[0]));
        }
        found
    }

    /// Checks the structure, and finds the labels and arities.
    fn survey(&mut self) {
        self.arities = vec![0; self.elements.len()];
        match self.elements.first() {
            Some(root) if root.name == "bulletml" => self.survey_element(0, 0),
            Some(_) => self.fault(0, "is not BulletML, whose root is <bulletml>"),
            None => self.faults.push((0, "is empty".into())),
        }
    }

    fn survey_element(&mut self, index: usize, depth: usize) {
        let element = &self.elements[index];
        let Some(&(_, holds, types)) = GRAMMAR.iter().find(|(name, ..)| *name == element.name)
        else {
            return;
        };
        if depth >= limits::DEPTH {
            return self.fault(
                index,
                format_args!("is nested past the limit of {}", limits::DEPTH),
            );
        }
        if let Some(kind) = element.kind.as_deref().filter(|kind| !types.contains(kind)) {
            self.fault(
                index,
                format_args!(
                    "has an unknown type `{kind}`{}",
                    did_you_mean(nearest(kind, types.iter().copied()))
                ),
            );
        }
        if let Some(label) = &element.label {
            self.labels.insert((&element.name, label), index);
        }
        let numbers = element.text.split('$').skip(1).filter_map(|rest| {
            rest.split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        });
        self.arities[index] = numbers.max().unwrap_or(0).min(MOST_PARAMETERS);
        for child in self.children(index) {
            let name = &self.elements[child].name;
            if self.faults.len() >= limits::FAULTS {
                break;
            } else if holds.contains(&name.as_str()) {
                self.survey_element(child, depth + 1);
                self.arities[index] = self.arities[index].max(self.arities[child]);
            } else {
                self.fault(
                    child,
                    format_args!(
                        "cannot be in <{}>{}",
                        element.name,
                        did_you_mean(nearest(name, holds.iter().copied()))
                    ),
                );
            }
        }
    }

    /// Compiles each top-level element, used or not so that all are checked, and each other that is referred to.
    fn procedures(&mut self) {
        let mut entries = BTreeMap::new();
        let is_top = |element: &Element| {
            element.name == "action"
                && element
                    .label
                    .as_ref()
                    .is_some_and(|label| label.starts_with("top"))
        };
        let tops: Vec<usize> = (0..self.elements.len())
            .filter(|&index| is_top(&self.elements[index]))
            .collect();
        for &top in &tops {
            if self.must_stop() {
                break;
            }
            self.program.entries.push(self.program.here());
            self.program
                .add_resume_point(format!("bulletml.{top}.start"));
            self.call(top, &[]);
            self.program.add(Op::Return);
        }
        let mut waiting: Vec<usize> = self.children(0).chain(tops).collect();
        while let Some(element) = waiting.pop().filter(|_| !self.must_stop()) {
            if let std::collections::btree_map::Entry::Vacant(entry) = entries.entry(element) {
                entry.insert(self.program.here());
                let known = self.calls.len();
                self.procedure = element;
                self.arguments = self.arities[element];
                self.element(element);
                self.program.add(Op::Return);
                waiting.extend(self.calls[known..].iter().map(|call| call.1));
            }
        }
        if self.must_stop() {
            let limit = limits::OPERATIONS;
            return self.fault(
                0,
                format_args!("passes the limit of {limit} operations for an arsenal's BulletML"),
            );
        }
        for &(call, element) in &self.calls {
            if let Op::Call { entry, .. } = &mut self.program.ops[call as usize] {
                *entry = entries[&element];
            }
        }
    }

    fn formula(&mut self, element: usize) -> Formula {
        self.spent += self.elements[element].text.len();
        if self.must_stop() {
            return Formula::default();
        }
        let mut lookup = |name: &str| match (
            name,
            name.strip_prefix('$')
                .and_then(|number| number.parse::<u32>().ok()),
        ) {
            ("$rand", _) => Ok(Input::Random),
            ("$rank", _) => Ok(Input::Rank),
            (_, Some(number @ 1..=MOST_PARAMETERS)) => Ok(Input::Local(number - 1)),
            _ => Err(format!("has an unknown name `{name}`")),
        };
        self.program
            .formulas
            .parse(self.elements[element].text.trim(), &mut lookup)
            .unwrap_or_else(|problem| {
                self.fault(element, problem);
                self.program.formulas.number(0.0)
            })
    }

    fn needed_formula(&mut self, parent: usize, name: &'static [&'static str]) -> Formula {
        self.needed(parent, name)
            .map(|element| self.formula(element))
            .unwrap_or_else(|| self.program.formulas.number(0.0))
    }

    fn is_horizontal(&self) -> bool {
        self.elements[0].kind.as_deref() == Some("horizontal")
    }

    fn reckoned(&mut self, element: usize) -> (Reckoning, Formula) {
        let (is_direction, value) = (
            self.elements[element].name == "direction",
            self.formula(element),
        );
        match self.elements[element].kind.as_deref() {
            Some("relative") => (Reckoning::Relative, value),
            Some("sequence") => (Reckoning::Sequence, value),
            Some("absolute") if is_direction && self.is_horizontal() => (
                Reckoning::Absolute,
                self.program.formulas.linear(value, 1.0, -90.0),
            ),
            Some("aim") | None if is_direction => (Reckoning::Aim, value),
            _ => (Reckoning::Absolute, value),
        }
    }

    /// A parameter that is not given is 1.
    fn call(&mut self, callee: usize, parameters: &[Formula]) {
        let arguments = self.arities[callee];
        for index in 0..arguments as usize {
            let value = parameters
                .get(index)
                .copied()
                .unwrap_or_else(|| self.program.formulas.number(1.0));
            self.program.add(Op::Push(value));
        }
        self.calls.push((
            self.program.add(Op::Call {
                program: None,
                entry: 0,
                arguments,
            }),
            callee,
        ));
    }

    fn add_resume_point(&mut self, element: usize, suffix: &str) {
        let path = format!("bulletml.{}.{element}{suffix}", self.procedure);
        self.program.add_resume_point(path);
    }

    fn reference(&mut self, index: usize, to: &'a str) {
        let parameters: Vec<Formula> = self
            .children(index)
            .map(|parameter| self.formula(parameter))
            .collect();
        let Some(label) = self.elements[index].label.as_deref() else {
            return self.fault(index, "needs a `label`");
        };
        match self.labels.get(&(to, label)) {
            Some(&callee) => {
                self.call(callee, &parameters);
                self.add_resume_point(index, "");
            }
            None => {
                let known = self
                    .labels
                    .keys()
                    .filter(|(name, _)| *name == to)
                    .map(|(_, label)| *label);
                self.fault(
                    index,
                    format_args!(
                        "has an unknown label `{label}`{}",
                        did_you_mean(nearest(label, known))
                    ),
                );
            }
        }
    }

    fn element(&mut self, index: usize) {
        if self.must_stop() {
            return;
        }
        let op = match self.elements[index].name.as_str() {
            "action" if self.elements[index].descendants == 0 => Op::Pass,
            "action" => {
                return self
                    .children(index)
                    .for_each(|command| self.element(command));
            }
            "actionRef" => return self.reference(index, "action"),
            "fireRef" => return self.reference(index, "fire"),
            "bulletRef" => return self.reference(index, "bullet"),
            "fire" => {
                let op = self.program.add(Op::NewShot);
                self.program
                    .paths
                    .insert(op, format!("pattern.{}.bulletml.{index}", self.name).into());
                self.speed_and_direction(index);
                return self
                    .needed(index, &["bullet", "bulletRef"])
                    .into_iter()
                    .for_each(|bullet| self.element(bullet));
            }
            "bullet" => self.bullet(index),
            "repeat" => {
                let count = self.needed_formula(index, &["times"]);
                let start = self.program.add(Op::Loop {
                    count,
                    at_least_once: true,
                    end: 0,
                });
                self.needed(index, &["action", "actionRef"])
                    .into_iter()
                    .for_each(|action| self.element(action));
                self.program.add(Op::Again(start + 1));
                Op::Drop(2)
            }
            "wait" => {
                let frames = self.formula(index);
                self.program.add(Op::WaitFrames(frames));
                return self.add_resume_point(index, "");
            }
            "vanish" => Op::Vanish,
            _ => return self.ramps(index),
        };
        self.program.add(op);
    }

    fn speed_and_direction(&mut self, index: usize) {
        if let Some((reckoning, value)) = self
            .named(index, &["speed"])
            .next()
            .map(|speed| self.reckoned(speed))
        {
            self.program.add(Op::ShotSpeed(reckoning, value));
        }
        if let Some((reckoning, value)) = self
            .named(index, &["direction"])
            .next()
            .map(|direction| self.reckoned(direction))
        {
            self.program.add(Op::ShotDirection(reckoning, value));
        }
    }

    fn bullet(&mut self, index: usize) -> Op {
        self.speed_and_direction(index);
        let actions: Vec<usize> = self
            .named(index, &["action"])
            .chain(self.named(index, &["actionRef"]))
            .collect();
        let entry = (!actions.is_empty()).then(|| {
            let jump = self.program.add(Op::Jump(0));
            for (order, &action) in actions.iter().enumerate() {
                self.program.ops.extend((order > 0).then_some(Op::Yield));
                self.add_resume_point(action, ".start");
                self.element(action);
            }
            self.program.add(Op::Return);
            self.program.land(jump);
            jump + 1
        });
        Op::Shoot {
            kind: self.kind,
            entry,
            arguments: self.arguments,
        }
    }

    /// `changeDirection`, `changeSpeed` and `accel`.
    fn ramps(&mut self, index: usize) {
        let term = self.needed_formula(index, &["term"]);
        let parts: Vec<usize> = match self.elements[index].name.as_str() {
            "changeDirection" => self.needed(index, &["direction"]).into_iter().collect(),
            "changeSpeed" => self.needed(index, &["speed"]).into_iter().collect(),
            _ => self.named(index, &["horizontal", "vertical"]).collect(),
        };
        self.program
            .ops
            .extend(parts.is_empty().then_some(Op::Pass));
        for part in parts {
            let (reckoning, mut value) = self.reckoned(part);
            let quantity = match (self.elements[part].name.as_str(), self.is_horizontal()) {
                ("direction", _) => Quantity::Direction,
                ("speed", _) => Quantity::Speed,
                ("horizontal", false) | ("vertical", true) => Quantity::DriftRight,
                (_, is_horizontal) => {
                    value = if is_horizontal {
                        self.program.formulas.linear(value, -1.0, 0.0)
                    } else {
                        value
                    };
                    Quantity::DriftDown
                }
            };
            self.program.add(Op::Ramp {
                quantity,
                reckoning,
                value,
                term,
            });
        }
    }
}
