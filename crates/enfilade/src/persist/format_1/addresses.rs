//! Where format 1's compiler put each step.
//!
//! Format 1 stored a script's place as an address in compiled code. This counts the operations
//! that its compiler made for each step, and so gives the path for each address at which a thread
//! could wait. It must not follow changes to today's compiler.

use std::collections::{BTreeMap, BTreeSet};

use crate::defs::Step;
use crate::defs::pattern::Element;

/// Paths as in [`CallFrame::path`](crate::persist::format_2::CallFrame::path), by address.
pub(super) type Paths = BTreeMap<u32, String>;

/// `key` is `steps` or `timeline`. `parameter_count` gives that of a pattern by its name.
pub(super) fn in_steps(
    key: &str,
    steps: &[Step],
    parameter_count: &dyn Fn(&str) -> usize,
) -> Paths {
    let mut counter = StepCounter {
        address: 0,
        paths: Paths::new(),
        parameter_count,
    };
    counter.entry(key, steps);
    counter.paths
}

struct StepCounter<'a> {
    address: u32,
    paths: Paths,
    parameter_count: &'a dyn Fn(&str) -> usize,
}

impl StepCounter<'_> {
    fn mark(&mut self, path: &str) {
        self.paths
            .entry(self.address)
            .or_insert_with(|| path.to_owned());
    }

    /// Steps that a thread starts at.
    fn entry(&mut self, path: &str, steps: &[Step]) {
        self.mark(path);
        self.list(path, steps);
    }

    fn list(&mut self, path: &str, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            self.step(&format!("{path}.{index}"), step);
        }
    }

    fn inner_steps(&mut self, path: &str, step: &Step) {
        self.list(
            &format!("{path}.steps"),
            step.steps.as_deref().unwrap_or_default(),
        );
    }

    fn step(&mut self, path: &str, step: &Step) {
        if step.until.is_some() {
            // It runs again until it is true.
            self.mark(path);
            self.address += 1;
        } else if step.repeat.is_some() {
            self.address += 1; // Loop
            if step.every.is_some() {
                self.address += 1; // Mark
            }
            self.inner_steps(path, step);
            if step.every.is_some() {
                self.address += 1; // WaitFromMark
                self.mark(path);
            }
            self.address += 2; // Again, Keep
        } else if let Some(branches) = &step.parallel {
            for (index, branch) in branches.iter().enumerate() {
                self.address += 2; // Fork, Jump
                self.entry(&format!("{path}.parallel.{index}"), branch);
                self.address += 1; // Return
            }
            self.address += 1; // Join
            self.mark(path);
        } else if step.emit.is_some() {
            self.address += 1;
        } else if let Some(vanishes) = step.vanish {
            self.address += u32::from(vanishes);
        } else if step.is_formation() {
            self.formation(path, step);
        } else {
            self.address += 1; // Wait or Change
            self.mark(path);
        }
    }

    fn formation(&mut self, path: &str, step: &Step) {
        let shapes = step.shape_count() as u32;
        self.address += u32::from(step.moves_fire_point()); // Orient
        self.address += 3 * shapes; // Push, Loop, Spread
        self.address += u32::from(step.radius.is_some()); // Spread
        if let Some(callee) = &step.call {
            self.address += (self.parameter_count)(callee) as u32; // Push
            self.address += 2; // Orient, Call
            self.mark(path);
        } else if step.fire.is_some() {
            if let Some(timeline) = &step.timeline {
                self.address += 1; // Jump
                self.entry(&format!("{path}.timeline"), timeline);
                self.address += 2; // Keep, Return
            }
            self.address += 1; // Fire
        } else {
            self.inner_steps(path, step);
        }
        self.address += 2 * shapes; // Keep, Again
        if step.moves_fire_point() || shapes > 0 || step.radius.is_some() {
            self.address += 1; // Keep
        }
    }
}

/// For a document that has been checked.
pub(super) fn in_bulletml(elements: &[Element]) -> Paths {
    let mut counter = ElementCounter {
        elements,
        address: 0,
        paths: Paths::new(),
        labels: BTreeMap::new(),
        arities: vec![0; elements.len()],
        procedure: 0,
        waiting: Vec::new(),
    };
    counter.survey(0);

    let is_top = |&index: &usize| {
        let Element { name, label, .. } = &elements[index];
        name == "action" && label.as_ref().is_some_and(|label| label.starts_with("top"))
    };
    let tops: Vec<usize> = (0..elements.len()).filter(is_top).collect();
    for &top in &tops {
        counter
            .paths
            .insert(counter.address, format!("bulletml.{top}.start"));
        counter.address += counter.arities[top] + 2; // Push, Call, Return
    }

    // Each procedure was compiled once, the last to be found first.
    counter.waiting = children(elements, 0).chain(tops).collect();
    let mut done = BTreeSet::new();
    while let Some(procedure) = counter.waiting.pop() {
        if done.insert(procedure) {
            counter.procedure = procedure;
            counter.element(procedure);
            counter.address += 1; // Return
        }
    }
    counter.paths
}

fn children(elements: &[Element], parent: usize) -> impl Iterator<Item = usize> {
    let after = |index: usize| (index + 1).saturating_add(elements[index].descendants as usize);
    let end = after(parent).min(elements.len());
    let mut next = parent + 1;
    std::iter::from_fn(move || {
        let child = (next < end).then_some(next)?;
        next = after(child);
        Some(child)
    })
}

struct ElementCounter<'a> {
    elements: &'a [Element],
    address: u32,
    paths: Paths,
    /// By element name and label. The last of two wins.
    labels: BTreeMap<(&'a str, &'a str), usize>,
    /// By element, the highest `$n` in it.
    arities: Vec<u32>,
    procedure: usize,
    /// The procedures that are still to be counted.
    waiting: Vec<usize>,
}

impl<'a> ElementCounter<'a> {
    fn survey(&mut self, index: usize) {
        const MAX_PARAMETERS: u32 = 99;
        let element = &self.elements[index];
        if let Some(label) = &element.label {
            self.labels.insert((&element.name, label), index);
        }
        let mut arity = 0;
        for after_dollar in element.text.split('$').skip(1) {
            let digits = after_dollar.split(|c: char| !c.is_ascii_digit()).next();
            let number = digits.and_then(|digits| digits.parse().ok());
            arity = arity.max(number.unwrap_or(0));
        }
        for child in children(self.elements, index) {
            self.survey(child);
            arity = arity.max(self.arities[child]);
        }
        self.arities[index] = arity.min(MAX_PARAMETERS);
    }

    fn named(&self, parent: usize, names: &[&str]) -> Vec<usize> {
        let has_name = |&child: &usize| names.contains(&self.elements[child].name.as_str());
        children(self.elements, parent).filter(has_name).collect()
    }

    fn mark(&mut self, element: usize, suffix: &str) {
        let path = format!("bulletml.{}.{element}{suffix}", self.procedure);
        self.paths.entry(self.address).or_insert(path);
    }

    /// Only the first of several such children was compiled.
    fn first_child(&mut self, parent: usize, names: &[&str]) {
        if let Some(&child) = self.named(parent, names).first() {
            self.element(child);
        }
    }

    fn speed_and_direction(&mut self, parent: usize) {
        for name in ["speed", "direction"] {
            self.address += u32::from(!self.named(parent, &[name]).is_empty());
        }
    }

    fn element(&mut self, index: usize) {
        let element = &self.elements[index];
        match element.name.as_str() {
            "action" if element.descendants > 0 => {
                for child in children(self.elements, index) {
                    self.element(child);
                }
            }
            "actionRef" => self.reference(index, "action"),
            "fireRef" => self.reference(index, "fire"),
            "bulletRef" => self.reference(index, "bullet"),
            "fire" => {
                self.address += 1; // NewShot
                self.speed_and_direction(index);
                self.first_child(index, &["bullet", "bulletRef"]);
            }
            "bullet" => self.bullet(index),
            "repeat" => {
                self.address += 1; // Loop
                self.first_child(index, &["action", "actionRef"]);
                self.address += 2; // Again, Drop
            }
            "wait" => {
                self.address += 1;
                self.mark(index, "");
            }
            "accel" => {
                let ramps = self.named(index, &["horizontal", "vertical"]).len();
                self.address += ramps.max(1) as u32;
            }
            _ => self.address += 1,
        }
    }

    fn reference(&mut self, index: usize, to: &'a str) {
        let label = self.elements[index].label.as_deref().unwrap_or_default();
        if let Some(&callee) = self.labels.get(&(to, label)) {
            self.address += self.arities[callee] + 1; // Push, Call
            self.mark(index, "");
            self.waiting.push(callee);
        }
    }

    fn bullet(&mut self, index: usize) {
        self.speed_and_direction(index);
        let mut actions = self.named(index, &["action"]);
        actions.extend(self.named(index, &["actionRef"]));
        for &action in &actions {
            self.address += 1; // Jump before the first, and Yield before the others
            self.mark(action, ".start");
            self.element(action);
        }
        self.address += u32::from(!actions.is_empty()); // Return
        self.address += 1; // Shoot
    }
}
