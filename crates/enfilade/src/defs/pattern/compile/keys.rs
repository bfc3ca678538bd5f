//! Which keys of a step go together.

use crate::Error;
use crate::Step;
use crate::check::{self, Faults};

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
const TRAITS: [&str; 5] = ["speed", "acceleration", "turn_rate", "colour", "hue"];

/// Each kind of step: the key that marks it, and the others that it may have. A change has no mark.
const KINDS: [(&str, &[&[&str]]); 10] = [
    ("wait", &[]),
    ("until", &[]),
    ("repeat", &[&["every", "counter", "steps"]]),
    ("parallel", &[]),
    ("call", &[&["with"], &AIMING, &SHAPES]),
    ("emit", &[]),
    ("vanish", &[]),
    ("fire", &[&["delay", "timeline"], &AIMING, &SHAPES, &TRAITS]),
    ("steps", &[&AIMING, &SHAPES]),
    (
        "",
        &[
            &["kind", "weave", "period", "orbit", "over", "ease"],
            &AIMING,
            &TRAITS,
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
    let (keys, mut faults): (Vec<&str>, _) = (step.keys().collect(), Faults::default());
    let has = |key: &str| keys.contains(&key);
    let (mark, allowed) = KINDS
        .into_iter()
        .find(|(mark, _)| has(mark))
        .unwrap_or(KINDS[KINDS.len() - 1]);
    for &key in keys
        .iter()
        .filter(|&&key| key != mark && !allowed.iter().any(|group| group.contains(&key)))
    {
        let problem = match mark {
            "" if ["every", "counter"].contains(&key) => "needs `repeat`".into(),
            "" => "needs `fire`, `call` or `steps`".into(),
            _ => format!("cannot go with `{mark}`; give it a step of its own"),
        };
        faults.0.push(Error::invalid(key, problem));
    }
    for (key, others) in NEEDS
        .iter()
        .filter(|(key, others)| has(key) && !others.iter().any(|other| has(other)))
    {
        faults.0.push(Error::invalid(
            *key,
            format!("needs `{}`", others.join("` or `")),
        ));
    }
    let fits = |key: &str| check::that(key, dimensions != Some(2) || !has(key), "is only for 3D");
    faults.note(["pitch", "sphere", "cone"].map(fits));
    let bearings = [step.aim, step.aim_back, step.absolute]
        .into_iter()
        .filter(|&flag| flag == Some(true))
        .count();
    faults.note([
        check::that(
            "",
            bearings < 2,
            "can have only one of `aim`, `aim_back` and `absolute`",
        ),
        check::that(
            "hue",
            !(has("hue") && has("colour")),
            "cannot go with `colour`",
        ),
        check::that("", !keys.is_empty(), "is empty"),
    ]);
    faults
}
