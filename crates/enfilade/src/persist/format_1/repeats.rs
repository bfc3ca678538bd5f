//! Mends BulletML that only format 1's compiler accepted.
//!
//! That compiler took the first action of a `<repeat>` and never looked at the others, so they
//! could have any fault. Today all are compiled.

use crate::defs::pattern::{BulletMl, Element};

/// Each pass mends up to [`limits::FAULTS`](crate::limits::FAULTS) commands.
const MAX_PASSES: usize = 16;

const COMMANDS: [&str; 8] = [
    "repeat",
    "fire",
    "fireRef",
    "actionRef",
    "changeSpeed",
    "changeDirection",
    "accel",
    "wait",
];

/// Makes each faulty command that was skipped do nothing, as it did then.
pub(super) fn blank_skipped_faults(document: &mut BulletMl) {
    for _ in 0..MAX_PASSES {
        let (_, faults) = document.compile("", 0, &mut 0);
        let commands = faults.iter();
        let commands = commands.filter_map(|&(element, _)| skipped_command(&document.0, element));
        let commands: Vec<usize> = commands.collect();
        if commands.is_empty() {
            return;
        }
        let mut elements = document.0.to_vec();
        for command in commands {
            let length = (elements[command].descendants as usize).saturating_add(1);
            // Stored scripts rely on the index of each element, and on the `$n` in its text.
            for element in elements[command..].iter_mut().take(length) {
                element.name = "action".into();
                element.label = None;
                element.kind = None;
            }
        }
        *document = BulletMl(elements.into());
    }
}

/// The innermost command that holds an element, if that is in an action that was skipped.
fn skipped_command(elements: &[Element], element: usize) -> Option<usize> {
    let holds = |index: usize| element - index <= elements[index].descendants as usize;
    let ancestry: Vec<usize> = (0..elements.len().min(element + 1))
        .filter(|&index| holds(index))
        .collect();
    let is_action = |index: usize| matches!(elements[index].name.as_str(), "action" | "actionRef");
    let is_skipped = ancestry.windows(2).any(|pair| {
        let (parent, child) = (pair[0], pair[1]);
        elements[parent].name == "repeat" && is_action(child) && (parent + 1..child).any(is_action)
    });
    let is_command = |&index: &usize| COMMANDS.contains(&elements[index].name.as_str());
    ancestry
        .into_iter()
        .rfind(is_command)
        .filter(|_| is_skipped)
}
