//! Finds what a file is allowed to say, but is unlikely to mean.

use std::collections::{BTreeMap, BTreeSet};

use enfilade::{Definitions, Expr, ProjectileDef, Step, Tag, limits};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    /// It is sure to fail when it runs.
    Error,
}

pub struct Lint {
    pub severity: Severity,
    /// From the top of the file, such as `pattern.spiral.steps.0`.
    pub path: String,
    pub problem: String,
}

/// Gives the first [`limits::FAULTS`]. `armours` has the path and the armour of each thing that
/// can be hurt.
pub fn find<'a>(
    definitions: &Definitions,
    has_gravity: bool,
    armours: impl IntoIterator<Item = (String, &'a BTreeMap<Tag, f32>)>,
) -> Vec<Lint> {
    let mut linter = Linter {
        definitions,
        has_gravity,
        waiting_patterns: waiting_patterns(definitions),
        lints: Vec::new(),
    };
    for (name, pattern) in &definitions.patterns {
        let path = format!("pattern.{name}.steps");
        linter.lint_recursion(&path, name, &pattern.steps);
        linter.lint_steps(&path, &pattern.steps);
    }
    for (name, projectile) in &definitions.projectiles {
        linter.lint_steps(&format!("projectile.{name}.timeline"), &projectile.timeline);
    }
    let dealt = damage_types(definitions);
    for (owner, armour) in armours {
        for damage_type in armour.keys().filter(|it| !dealt.contains(it)) {
            let problem = format!("is against `{damage_type}`, which is nothing's `damage_type`");
            linter.add(Severity::Warning, &format!("{owner}.armour"), problem);
        }
    }
    linter.lints
}

fn damage_types(definitions: &Definitions) -> BTreeSet<Tag> {
    let projectiles = definitions.projectiles.values();
    let of_projectiles = projectiles.filter_map(|projectile| projectile.damage_type);
    let weapons = definitions.weapons.values();
    let of_beams = weapons.filter_map(|weapon| weapon.beam?.damage_type);
    of_projectiles.chain(of_beams).collect()
}

struct Linter<'a> {
    definitions: &'a Definitions,
    has_gravity: bool,
    waiting_patterns: BTreeSet<&'a str>,
    lints: Vec<Lint>,
}

impl Linter<'_> {
    fn add(&mut self, severity: Severity, path: &str, problem: impl Into<String>) {
        if self.lints.len() < limits::FAULTS {
            self.lints.push(Lint {
                severity,
                path: path.to_owned(),
                problem: problem.into(),
            });
        }
    }

    fn lint_steps(&mut self, path: &str, steps: &[Step]) {
        for (index, step) in steps.iter().enumerate() {
            let path = format!("{path}.{index}");
            let is_endless = step.repeat.as_ref().is_some_and(|it| it.0 == "forever");
            if is_endless && !self.may_wait(step) {
                let problem = "repeats for ever with no wait; give it an `every`";
                self.add(Severity::Error, &path, problem);
            }
            if self.fires_what_never_moves(step) {
                let problem = "has no `speed`, so what it fires never moves; if that is meant, say `speed = 0`";
                self.add(Severity::Warning, &path, problem);
            }
            for (key, inner) in [("steps", &step.steps), ("timeline", &step.timeline)] {
                self.lint_steps(
                    &format!("{path}.{key}"),
                    inner.as_deref().unwrap_or_default(),
                );
            }
            for (number, branch) in step.parallel.iter().flatten().enumerate() {
                self.lint_steps(&format!("{path}.parallel.{number}"), branch);
            }
        }
    }

    /// A call within a `repeat` or a shape is not reported, as a count of 0 can end it.
    fn lint_recursion(&mut self, path: &str, name: &str, steps: &[Step]) {
        if self.waiting_patterns.contains(name) {
            return;
        }
        let calls_itself = |step: &Step| step.call.as_deref() == Some(name) && !has_shape(step);
        if let Some(index) = steps.iter().position(calls_itself) {
            let problem = "calls its own pattern for ever, with no wait";
            self.add(Severity::Error, &format!("{path}.{index}"), problem);
        }
    }

    fn may_wait(&self, step: &Step) -> bool {
        let mut may_wait = false;
        visit_own_steps(step, &mut |step| {
            let callee = step.call.as_deref();
            may_wait |= pauses(step) || callee.is_some_and(|it| self.waiting_patterns.contains(it));
        });
        may_wait
    }

    fn fires_what_never_moves(&self, step: &Step) -> bool {
        let projectiles = &self.definitions.projectiles;
        let Some(projectile) = step.fire.as_ref().and_then(|name| projectiles.get(name)) else {
            return false;
        };
        let is_given_motion = step.speed.is_some()
            || step.speed_step.is_some()
            || step.acceleration.is_some()
            || step.timeline.is_some();
        let falls = self.has_gravity && projectile.gravity_scale != 0.0;
        !is_given_motion && !falls && !needs_no_speed(projectile)
    }
}

/// Whether a projectile moves by itself, or is of a kind that does its job where it is.
fn needs_no_speed(projectile: &ProjectileDef) -> bool {
    projectile.acceleration != 0.0
        || !projectile.timeline.is_empty()
        || projectile.physical.is_some()
        || projectile.attach.is_some()
        || projectile.laser.is_some()
        || projectile.fuse.is_some()
}

fn has_shape(step: &Step) -> bool {
    let counts = [
        &step.ring,
        &step.polygon,
        &step.sphere,
        &step.cone,
        &step.fan,
        &step.scatter,
        &step.line,
        &step.stack,
    ];
    counts.iter().any(|count| count.is_some())
}

/// Whether a step itself may take time, or end its script.
fn pauses(step: &Step) -> bool {
    let may_be_long = |duration: &Option<Expr>| {
        let is_zero = |Expr(text): &Expr| text.trim().parse() == Ok(0.0);
        duration.as_ref().is_some_and(|it| !is_zero(it))
    };
    may_be_long(&step.wait)
        || may_be_long(&step.every)
        || may_be_long(&step.over)
        || step.until.is_some()
        || step.vanish == Some(true)
}

/// Visits a step and those inside it, but not the timelines that it gives to what it fires.
fn visit_own_steps<'a>(step: &'a Step, visit: &mut impl FnMut(&'a Step)) {
    visit(step);
    let branches = step.parallel.iter().flatten();
    for inner in step.steps.iter().chain(branches).flatten() {
        visit_own_steps(inner, visit);
    }
}

/// The patterns that may take time, by their own steps or by those of a pattern that they call.
fn waiting_patterns(definitions: &Definitions) -> BTreeSet<&str> {
    let mut callers: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut found: Vec<&str> = Vec::new();
    for (name, pattern) in &definitions.patterns {
        for step in &pattern.steps {
            visit_own_steps(step, &mut |step| {
                if pauses(step) {
                    found.push(name);
                }
                if let Some(callee) = &step.call {
                    callers.entry(callee).or_default().push(name);
                }
            });
        }
    }
    let mut waiting = BTreeSet::new();
    while let Some(name) = found.pop() {
        waiting.insert(name);
        found.extend(callers.remove(name).unwrap_or_default());
    }
    waiting
}
