//! Compiles the pattern language, and checks it on the way.
//!
//! This file has the entry points and the control flow. `firing` has the steps that fire or change
//! projectiles, and `formulas` resolves the names in formulas.

mod firing;
mod formulas;
mod keys;

use std::collections::BTreeMap;

use super::expression::Formula;
use super::program::{FIRE_POINT_SIZE, Op, Program};
use super::{BulletMl, Expr, PatternDef, Step};
use crate::check::{self, Checked, Faults};
use crate::defs::Definitions;
use crate::error::Error;
use crate::limits;

/// The count of a repeat that runs `"forever"`.
const FOREVER: f64 = 1e15;

/// Gives the catalog's numbers for the names that a program uses.
#[derive(Clone, Copy)]
pub(crate) struct Linker<'a> {
    pub kind_number: &'a dyn Fn(&str) -> u32,
    pub pattern_number: &'a dyn Fn(&str) -> u32,
}

impl Linker<'_> {
    /// For compiling only to find faults.
    pub const UNLINKED: Self = Self {
        kind_number: &|_| 0,
        pattern_number: &|_| 0,
    };
}

impl PatternDef {
    /// `operations` counts what the arsenal's BulletML has compiled to so far.
    pub(crate) fn faults(
        &self,
        all: &Definitions,
        dimensions: Option<usize>,
        operations: &mut usize,
    ) -> Faults {
        if let Some(bulletml) = &self.bulletml {
            return self.bulletml_faults(bulletml, all, operations);
        }
        let (_, faults) = compile("", self, all, dimensions, Linker::UNLINKED);
        faults
    }

    fn bulletml_faults(
        &self,
        bulletml: &BulletMl,
        all: &Definitions,
        operations: &mut usize,
    ) -> Faults {
        let is_alone =
            self.steps.is_empty() && self.parameters.is_empty() && self.variables.is_empty();
        let problem = "cannot go with `steps`, `parameters` or `variables`";
        let projectile = self.projectile.as_deref().unwrap_or_default();
        let mut faults = Faults::of([
            check::that("bulletml", is_alone, problem),
            all.check_projectile_name("projectile", projectile),
        ]);
        let (_, problems) = bulletml.compile("", 0, operations);
        for (_, problem) in problems {
            faults.0.push(Error::invalid("bulletml", problem));
        }
        faults
    }
}

/// `dimensions` is that of the world, once there is one. The program is only fit to run if
/// [`PatternDef::faults`] finds none.
pub(crate) fn compile(
    name: &str,
    def: &PatternDef,
    all: &Definitions,
    dimensions: Option<usize>,
    linker: Linker<'_>,
) -> (Program, Faults) {
    if let Some(bulletml) = &def.bulletml {
        let kind = (linker.kind_number)(def.projectile.as_deref().unwrap_or_default());
        let (program, _) = bulletml.compile(name, kind, &mut 0);
        return (program, Faults::default());
    }
    let mut compiler = Compiler::new(name, &def.variables, all, dimensions, linker);
    let faults = &mut compiler.faults;
    let has_projectile = def.projectile.is_some();
    faults.note([check::that(
        "projectile",
        !has_projectile,
        "is only for `bulletml`",
    )]);
    let check_default = |&value: &f64| Faults::of([check::number("", value)]);
    faults.each("parameters", &def.parameters, check_default);
    faults.each("variables", &def.variables, check_default);

    for (name, &default) in &def.parameters {
        compiler.program.parameters.push((name.clone(), default));
        compiler.push_local(name);
    }
    compiler.finish("steps", &def.steps)
}

/// As [`compile`], for the timeline in a projectile's definition.
pub(crate) fn compile_timeline(
    name: &str,
    steps: &[Step],
    all: &Definitions,
    dimensions: Option<usize>,
    linker: Linker<'_>,
) -> (Program, Faults) {
    Compiler::new(name, &BTreeMap::new(), all, dimensions, linker).finish("timeline", steps)
}

struct Compiler<'a> {
    name: &'a str,
    program: Program,
    faults: Faults,
    variables: &'a BTreeMap<String, f64>,
    all: &'a Definitions,
    dimensions: Option<usize>,
    linker: Linker<'a>,
    /// The path of the step that is being compiled.
    path: Vec<String>,
    /// How many values the running call will have on the stack at this point.
    stack_size: u32,
    /// Those that have names, with their indices. A later one hides an earlier one.
    locals: Vec<(&'a str, u32)>,
    /// The index of the current fire point.
    fire_point: u32,
}

impl<'a> Compiler<'a> {
    fn new(
        name: &'a str,
        variables: &'a BTreeMap<String, f64>,
        all: &'a Definitions,
        dimensions: Option<usize>,
        linker: Linker<'a>,
    ) -> Self {
        let program = Program {
            entries: vec![0],
            variables: variables.keys().map(|name| name.as_str().into()).collect(),
            ..Program::new(name)
        };
        Self {
            name,
            program,
            faults: Faults::default(),
            variables,
            all,
            dimensions,
            linker,
            path: Vec::new(),
            stack_size: 0,
            locals: Vec::new(),
            fire_point: 0,
        }
    }

    /// A call's values start with its parameters, and then its fire point.
    fn finish(mut self, key: &str, steps: &'a [Step]) -> (Program, Faults) {
        self.push_fire_point();
        self.thread_steps(key, steps);
        self.program.add(Op::Return);
        (self.program, self.faults)
    }

    /// Notes a fault of the current step.
    fn check(&mut self, checked: Checked) {
        if checked.is_err() && !self.faults.is_full() {
            self.faults.under(self.path.join("."), [checked]);
        }
    }

    // These three add no operation. They keep count of what the operations push.

    fn push_value(&mut self) -> u32 {
        self.stack_size += 1;
        self.stack_size - 1
    }

    fn push_local(&mut self, name: &'a str) {
        let index = self.push_value();
        self.locals.push((name, index));
    }

    fn push_fire_point(&mut self) {
        self.fire_point = self.stack_size;
        self.stack_size += FIRE_POINT_SIZE;
    }

    /// Compiles `body`, and then pops whatever it pushed.
    fn scoped(&mut self, body: impl FnOnce(&mut Self)) {
        let stack_size = self.stack_size;
        let local_count = self.locals.len();
        let fire_point = self.fire_point;
        body(self);
        if self.stack_size != stack_size {
            self.program.add(Op::Keep(stack_size));
        }
        self.stack_size = stack_size;
        self.locals.truncate(local_count);
        self.fire_point = fire_point;
    }

    fn steps(&mut self, key: &str, steps: &'a [Step]) {
        if self.path.len() >= limits::DEPTH {
            let problem = format!("is nested past the limit of {}", limits::DEPTH);
            self.check(Err(Error::invalid(key, problem)));
            return;
        }
        for (index, step) in steps.iter().enumerate() {
            if self.faults.is_full() {
                break;
            }
            self.path.push(format!("{key}.{index}"));
            for fault in keys::faults(step, self.dimensions).0 {
                self.check(Err(fault));
            }
            self.scoped(|compiler| compiler.step(step));
            self.path.pop();
        }
    }

    /// The list under a step's `steps` key.
    fn inner_steps(&mut self, step: &'a Step) {
        self.steps("steps", step.steps.as_deref().unwrap_or_default());
    }

    /// Steps that a thread starts at.
    fn thread_steps(&mut self, key: &str, steps: &'a [Step]) {
        self.path.push(key.to_owned());
        self.add_resume_point();
        self.path.pop();
        self.steps(key, steps);
    }

    fn add_resume_point(&mut self) {
        self.program.add_resume_point(self.path.join("."));
    }

    /// Adds an operation after which the thread may have to wait.
    fn add_waiting(&mut self, op: Op) {
        self.program.add(op);
        self.add_resume_point();
    }

    fn step(&mut self, step: &'a Step) {
        if let Some(wait) = &step.wait {
            let seconds = self.formula("wait", wait);
            self.add_waiting(Op::Wait(seconds));
        } else if let Some(until) = &step.until {
            // It runs again until it is true, so the thread waits before it.
            self.add_resume_point();
            let condition = self.formula("until", until);
            self.program.add(Op::Until(condition));
        } else if let Some(count) = &step.repeat {
            self.repeat(step, count);
        } else if let Some(branches) = &step.parallel {
            for (index, branch) in branches.iter().enumerate() {
                let fork = self.program.add(Op::Fork(0));
                let key = format!("parallel.{index}");
                let entry = self.out_of_line(|compiler| compiler.thread_steps(&key, branch));
                self.program.ops[fork as usize] = Op::Fork(entry);
            }
            self.add_waiting(Op::Join);
        } else if let Some(name) = &step.emit {
            self.program.add(Op::Emit(name.as_str().into()));
        } else if let Some(vanishes) = step.vanish {
            if vanishes {
                self.program.add(Op::Vanish);
            }
        } else if step.fire.is_some() || step.call.is_some() || step.steps.is_some() {
            self.firing_step(step);
        } else {
            let change = self.change(step);
            self.add_waiting(change);
        }
    }

    /// Compiles the body of another thread or script, which this one jumps over, and returns its
    /// address.
    fn out_of_line(&mut self, body: impl FnOnce(&mut Self)) -> u32 {
        let jump = self.program.add(Op::Jump(0));
        self.scoped(body);
        self.program.add(Op::Return);
        self.program.patch_jump(jump);
        jump + 1
    }

    /// `body` is given the index of the loop's count, which its counter follows.
    fn counted_loop(
        &mut self,
        count: Formula,
        counter: &'a str,
        body: impl FnOnce(&mut Self, u32),
    ) {
        let start = self.program.add(Op::Loop {
            count,
            at_least_once: false,
            end: 0,
        });
        let count_index = self.push_value();
        self.push_local(counter);
        self.scoped(|compiler| body(compiler, count_index));
        self.program.add(Op::Again(start + 1));
        self.program.patch_jump(start);
    }

    fn repeat(&mut self, step: &'a Step, count: &Expr) {
        let count = if count.0 == "forever" {
            self.program.formulas.number(FOREVER)
        } else {
            self.formula("repeat", count)
        };
        let counter = step.counter.as_deref().unwrap_or("i");
        self.counted_loop(count, counter, |compiler, _| compiler.repeat_pass(step));
    }

    fn repeat_pass(&mut self, step: &'a Step) {
        let Some(every) = self.optional("every", &step.every) else {
            self.inner_steps(step);
            return;
        };
        self.program.add(Op::Mark);
        self.push_value();
        self.inner_steps(step);
        self.add_waiting(Op::WaitFromMark(every));
        // That pops the mark.
        self.stack_size -= 1;
    }
}
