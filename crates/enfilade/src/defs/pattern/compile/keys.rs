//! Which keys of a step go together.

use crate::check::{self, Faults};
use crate::defs::Step;
use crate::error::Error;

const AIMING: [&str; 5] = ["aim", "aim_back", "absolute", "angle", "pitch"];
const SHAPES: [&str; 14] = [
    "offset",
    "ring",
    "polygon",
    "per_side",
    "sphere",
    "cone",
    "fan",
    "scatter",
    "spread",
    "line",
    "width",
    "stack",
    "speed_step",
    "radius",
];
const PROPERTIES: [&str; 5] = ["speed", "acceleration", "turn_rate", "colour", "hue"];

/// A step that changes its projectile has no key of its own.
const CHANGE: &str = "";

/// Each kind of step: its main key, and the other keys that it may have. The first match counts.
const KINDS: [(&str, &[&[&str]]); 10] = [
    ("wait", &[]),
    ("until", &[]),
    ("repeat", &[&["every", "counter", "steps"]]),
    ("parallel", &[]),
    ("call", &[&["with"], &AIMING, &SHAPES]),
    ("emit", &[]),
    ("vanish", &[]),
    (
        "fire",
        &[&["delay", "timeline"], &AIMING, &SHAPES, &PROPERTIES],
    ),
    ("steps", &[&AIMING, &SHAPES]),
    (
        CHANGE,
        &[
            &["kind", "weave", "period", "orbit", "over", "ease"],
            &AIMING,
            &PROPERTIES,
        ],
    ),
];

/// Keys that make sense only with one of some others.
const NEEDS: [(&str, &[&str]); 12] = [
    ("repeat", &["steps"]),
    ("fan", &["spread"]),
    ("cone", &["spread"]),
    ("scatter", &["spread"]),
    ("spread", &["fan", "cone", "scatter"]),
    ("line", &["width"]),
    ("width", &["line"]),
    ("stack", &["speed_step"]),
    ("speed_step", &["stack"]),
    ("per_side", &["polygon"]),
    ("period", &["weave"]),
    ("ease", &["over"]),
];

pub(super) fn faults(step: &Step, dimensions: Option<usize>) -> Faults {
    let keys: Vec<&str> = step.keys().collect();
    let has = |key: &str| keys.contains(&key);
    let mut faults = Faults::default();

    let kind = KINDS.into_iter().find(|(main_key, _)| has(main_key));
    let (main_key, allowed) = kind.unwrap_or(KINDS[KINDS.len() - 1]);
    for &key in &keys {
        if key == main_key || allowed.iter().any(|group| group.contains(&key)) {
            continue;
        }
        let problem = match main_key {
            CHANGE if ["every", "counter"].contains(&key) => "needs `repeat`".into(),
            CHANGE => "needs `fire`, `call` or `steps`".into(),
            _ => format!("cannot go with `{main_key}`; give it a step of its own"),
        };
        faults.0.push(Error::invalid(key, problem));
    }
    for (key, others) in NEEDS {
        if has(key) && !others.iter().any(|other| has(other)) {
            let problem = format!("needs `{}`", others.join("` or `"));
            faults.0.push(Error::invalid(key, problem));
        }
    }
    if dimensions == Some(2) {
        for key in ["pitch", "sphere", "cone"] {
            faults.note([check::that(key, !has(key), "is only for 3D")]);
        }
    }

    let aims = [step.aim, step.aim_back, step.absolute];
    let aim_count = aims.iter().filter(|&&aim| aim == Some(true)).count();
    let has_two_colours = has("hue") && has("colour");
    faults.note([
        check::that(
            "",
            aim_count < 2,
            "can have only one of `aim`, `aim_back` and `absolute`",
        ),
        check::that("hue", !has_two_colours, "cannot go with `colour`"),
        check::that("", !keys.is_empty(), "is empty"),
    ]);
    faults
}
