//! Which elements may hold which.

use super::{Compiler, MAX_PARAMETERS};
use crate::error::{did_you_mean, nearest};
use crate::limits;

const IN_REPEAT: &[&str] = &[
    "times",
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
/// All of those but `times`.
pub(super) const COMMANDS: &[&str] = IN_REPEAT.split_at(1).1;
const SPEED_TYPES: &[&str] = &["absolute", "relative", "sequence"];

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
    ("repeat", IN_REPEAT, &[]),
    ("bulletRef", &["param"], &[]),
    ("actionRef", &["param"], &[]),
    ("fireRef", &["param"], &[]),
    (
        "direction",
        &[],
        &["aim", "absolute", "relative", "sequence"],
    ),
    ("speed", &[], SPEED_TYPES),
    ("horizontal", &[], SPEED_TYPES),
    ("vertical", &[], SPEED_TYPES),
    ("wait", &[], &[]),
    ("vanish", &[], &[]),
    ("term", &[], &[]),
    ("times", &[], &[]),
    ("param", &[], &[]),
];

impl Compiler<'_> {
    /// Checks the document's structure, and finds its labels and arities.
    pub(super) fn check_grammar(&mut self) {
        match self.elements.first() {
            Some(root) if root.name == "bulletml" => self.check_element(0, 0),
            Some(_) => self.fault(0, "is not BulletML, whose root is <bulletml>"),
            None => self.faults.push((0, "is empty".into())),
        }
    }

    fn check_element(&mut self, index: usize, depth: usize) {
        let element = &self.elements[index];
        let rule = GRAMMAR.iter().find(|(name, ..)| *name == element.name);
        let Some(&(_, allowed_children, types)) = rule else {
            return;
        };
        if depth >= limits::DEPTH {
            let limit = limits::DEPTH;
            self.fault(index, format_args!("is nested past the limit of {limit}"));
            return;
        }
        if let Some(kind) = element.kind.as_deref()
            && !types.contains(&kind)
        {
            let hint = did_you_mean(nearest(kind, types.iter().copied()));
            self.fault(index, format_args!("has an unknown type `{kind}`{hint}"));
        }
        if let Some(label) = &element.label {
            self.labels.insert((&element.name, label), index);
        }
        self.arities[index] = highest_parameter(&element.text);
        for child in self.children(index) {
            if self.faults.len() >= limits::FAULTS {
                break;
            }
            let name = &self.elements[child].name;
            if allowed_children.contains(&name.as_str()) {
                self.check_element(child, depth + 1);
                self.arities[index] = self.arities[index].max(self.arities[child]);
            } else {
                let hint = did_you_mean(nearest(name, allowed_children.iter().copied()));
                self.fault(child, format_args!("cannot be in <{}>{hint}", element.name));
            }
        }
    }
}

/// The highest `$n` in a formula, or 0.
fn highest_parameter(text: &str) -> u32 {
    let mut highest = 0;
    for after_sign in text.split('$').skip(1) {
        let digit_count = after_sign.bytes().take_while(u8::is_ascii_digit).count();
        if let Ok(number) = after_sign[..digit_count].parse::<u32>() {
            highest = highest.max(number);
        }
    }
    highest.min(MAX_PARAMETERS)
}
