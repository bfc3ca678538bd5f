//! Compiles the pattern language, and checks it on the way.

mod keys;

use std::collections::BTreeMap;

use super::expression::{Formula, Input};
use super::program::{
    Alteration, Bearing, FIRE_POINT_SIZE, Figure, Launch, Op, Orientation, Outline, Paint, Program,
};
use super::{Expr, PatternDef, Step};
use crate::check::{self, Checked, Faults};
use crate::error::{did_you_mean, nearest};
use crate::{Definitions, Error, limits};

/// Gives the numbers of projectiles and of patterns, by name.
pub(crate) type Numbers<'a> = [&'a dyn Fn(&str) -> u32; 2];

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

impl PatternDef {
    /// `operations` is what the arsenal's BulletML has compiled to so far.
    pub(crate) fn faults(
        &self,
        all: &Definitions,
        dimensions: Option<usize>,
        operations: &mut usize,
    ) -> Faults {
        let Some(bulletml) = &self.bulletml else {
            return compile("", self, all, dimensions, [&|_| 0; 2]).1;
        };
        let has_steps =
            !self.steps.is_empty() || !self.parameters.is_empty() || !self.variables.is_empty();
        let mut faults = Faults::of([
            check::that(
                "bulletml",
                !has_steps,
                "cannot go with `steps`, `parameters` or `variables`",
            ),
            all.check_projectile_name("projectile", self.projectile.as_deref().unwrap_or_default()),
        ]);
        let problems = bulletml.compile("", 0, operations).1;
        faults.note(
            problems
                .into_iter()
                .map(|(_, problem)| Err(Error::invalid("bulletml", problem))),
        );
        faults
    }
}

/// `dimensions` is that of the world, once there is one. The program is only good if [`PatternDef::faults`] has none.
pub(crate) fn compile(
    name: &str,
    def: &PatternDef,
    all: &Definitions,
    dimensions: Option<usize>,
    numbers: Numbers<'_>,
) -> (Program, Faults) {
    if let Some(bulletml) = &def.bulletml {
        let kind = numbers[0](def.projectile.as_deref().unwrap_or_default());
        return (bulletml.compile(name, kind, &mut 0).0, Faults::default());
    }
    let mut compiler = Compiler::new(name, &def.variables, all, dimensions, numbers);
    compiler.faults.note([check::that(
        "projectile",
        def.projectile.is_none(),
        "is only for `bulletml`",
    )]);
    for (key, values) in [
        ("parameters", &def.parameters),
        ("variables", &def.variables),
    ] {
        compiler
            .faults
            .each(key, values, |&value| Faults::of([check::number("", value)]));
    }
    compiler.program.parameters = def.parameters.clone().into_iter().collect();
    def.parameters
        .keys()
        .for_each(|name| compiler.push(Some(name)));
    compiler.finish("steps", &def.steps)
}

/// As [`compile`], for the timeline in a projectile's definition.
pub(crate) fn compile_timeline(
    name: &str,
    steps: &[Step],
    all: &Definitions,
    dimensions: Option<usize>,
    numbers: Numbers<'_>,
) -> (Program, Faults) {
    Compiler::new(name, &BTreeMap::new(), all, dimensions, numbers).finish("timeline", steps)
}

struct Compiler<'a> {
    name: &'a str,
    program: Program,
    faults: Faults,
    variables: &'a BTreeMap<String, f64>,
    all: &'a Definitions,
    dimensions: Option<usize>,
    numbers: Numbers<'a>,
    /// The path of the step in hand.
    path: Vec<String>,
    /// The values that the call will have at this point, and the names of some.
    size: u32,
    names: Vec<(&'a str, u32)>,
    /// Where the place in force is.
    place: u32,
}

impl<'a> Compiler<'a> {
    fn new(
        name: &'a str,
        variables: &'a BTreeMap<String, f64>,
        all: &'a Definitions,
        dimensions: Option<usize>,
        numbers: Numbers<'a>,
    ) -> Self {
        let program = Program {
            entries: vec![0],
            variables: variables.keys().map(|name| name.as_str().into()).collect(),
            ..Program::new(name)
        };
        let (faults, path, names) = Default::default();
        Self {
            name,
            program,
            faults,
            variables,
            all,
            dimensions,
            numbers,
            path,
            size: 0,
            names,
            place: 0,
        }
    }

    /// A call's values start with its parameters, and then its place.
    fn finish(mut self, key: &str, steps: &'a [Step]) -> (Program, Faults) {
        self.push_place();
        self.thread_steps(key, steps);
        self.program.add(Op::Return);
        (self.program, self.faults)
    }

    fn check(&mut self, checked: Checked) {
        if checked.is_err() && !self.faults.is_full() {
            self.faults.under(self.path.join("."), [checked]);
        }
    }

    fn push(&mut self, name: Option<&'a str>) {
        self.names.extend(name.map(|name| (name, self.size)));
        self.size += 1;
    }

    fn push_place(&mut self) {
        self.place = self.size;
        self.size += FIRE_POINT_SIZE;
    }

    /// Undoes what `work` pushes.
    fn scoped(&mut self, work: impl FnOnce(&mut Self)) {
        let (size, names, place) = (self.size, self.names.len(), self.place);
        work(self);
        if self.size != size {
            self.program.add(Op::Keep(size));
        }
        self.names.truncate(names);
        (self.size, self.place) = (size, place);
    }

    fn formula(&mut self, key: &str, expr: &Expr) -> Formula {
        if self.faults.is_full() {
            return self.program.formulas.number(0.0);
        }
        let (names, variables) = (&self.names, self.variables);
        let mut lookup = |name: &str| {
            let local = names
                .iter()
                .rfind(|(known, _)| *known == name)
                .map(|&(_, place)| Input::Local(place));
            let variable = || {
                variables
                    .get(name)
                    .map(|&default| Input::Variable(name.into(), default))
            };
            let input = || {
                INPUTS
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map(|&(_, input)| input)
            };
            local.or_else(variable).or_else(input).ok_or_else(|| {
                let known = names
                    .iter()
                    .map(|local| local.0)
                    .chain(variables.keys().map(String::as_str))
                    .chain(INPUTS.map(|input| input.0));
                format!(
                    "has an unknown name `{name}`{}",
                    did_you_mean(nearest(name, known))
                )
            })
        };
        match self.program.formulas.parse(&expr.0, &mut lookup) {
            Ok(formula) => {
                let least = if matches!(key, "wait" | "every" | "over" | "delay") {
                    0.0
                } else {
                    -limits::MAGNITUDE
                };
                self.check(check::some(
                    self.program.formulas.constant(formula),
                    |value| check::range(key, value, least, limits::MAGNITUDE),
                ));
                formula
            }
            Err(problem) => {
                self.check(Err(Error::invalid(key, problem)));
                self.program.formulas.number(0.0)
            }
        }
    }

    fn optional(&mut self, key: &str, expr: &Option<Expr>) -> Option<Formula> {
        expr.as_ref().map(|expr| self.formula(key, expr))
    }

    fn kind(&mut self, key: &str, name: &str) -> u32 {
        self.check(self.all.check_projectile_name(key, name));
        self.numbers[0](name)
    }

    fn steps(&mut self, key: &str, steps: &'a [Step]) {
        if self.path.len() >= limits::DEPTH {
            return self.check(Err(Error::invalid(
                key,
                format!("is nested past the limit of {}", limits::DEPTH),
            )));
        }
        for (index, step) in steps.iter().enumerate() {
            if self.faults.is_full() {
                break;
            }
            self.path.push(format!("{key}.{index}"));
            keys::faults(step, self.dimensions)
                .0
                .into_iter()
                .for_each(|fault| self.check(Err(fault)));
            self.scoped(|compiler| compiler.step(step));
            self.path.pop();
        }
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
                let entry = self.aside(|compiler| compiler.thread_steps(&key, branch));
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
            self.formation(step);
        } else {
            let change = self.change(step);
            self.add_waiting(change);
        }
    }

    /// Compiles the body of another thread or script, which this one jumps over, and gives where it starts.
    fn aside(&mut self, body: impl FnOnce(&mut Self)) -> u32 {
        let jump = self.program.add(Op::Jump(0));
        self.scoped(body);
        self.program.add(Op::Return);
        self.program.land(jump);
        jump + 1
    }

    fn looped(&mut self, count: Formula, counter: &'a str, body: impl FnOnce(&mut Self, u32)) {
        let (start, count_at) = (
            self.program.add(Op::Loop {
                count,
                at_least_once: false,
                end: 0,
            }),
            self.size,
        );
        self.push(None);
        self.push(Some(counter));
        self.scoped(|compiler| body(compiler, count_at));
        self.program.add(Op::Again(start + 1));
        self.program.land(start);
    }

    fn repeat(&mut self, step: &'a Step, count: &Expr) {
        let count = if count.0 == "forever" {
            self.program.formulas.number(1e15)
        } else {
            self.formula("repeat", count)
        };
        self.looped(
            count,
            step.counter.as_deref().unwrap_or("i"),
            |compiler, _| {
                let every = compiler.optional("every", &step.every);
                if every.is_some() {
                    compiler.program.add(Op::Mark);
                    compiler.push(None);
                }
                compiler.steps("steps", step.steps.as_deref().unwrap_or_default());
                if let Some(every) = every {
                    compiler.add_waiting(Op::WaitFromMark(every));
                    compiler.size -= 1;
                }
            },
        );
    }

    fn orientation(&mut self, step: &Step) -> Option<Orientation> {
        let flags = [
            (step.aim, Bearing::Target),
            (step.aim_back, Bearing::Owner),
            (step.absolute, Bearing::Absolute),
        ];
        let bearing = flags
            .into_iter()
            .find(|(flag, _)| *flag == Some(true))
            .map_or(Bearing::Same, |(_, bearing)| bearing);
        let offset: Vec<Formula> = step
            .offset
            .iter()
            .flatten()
            .map(|length| self.formula("offset", length))
            .collect();
        let fits = self
            .dimensions
            .map_or(matches!(offset.len(), 2 | 3), |dimensions| {
                dimensions == offset.len()
            });
        self.check(check::that(
            "offset",
            step.offset.is_none() || fits,
            "needs a number for each of the world's axes",
        ));
        let (angle, pitch) = (
            self.optional("angle", &step.angle),
            self.optional("pitch", &step.pitch),
        );
        (bearing != Bearing::Same || angle.or(pitch).is_some() || !offset.is_empty()).then_some(
            Orientation {
                offset,
                bearing,
                angle,
                pitch,
            },
        )
    }

    fn formation(&mut self, step: &'a Step) {
        if let Some(orientation) = self.orientation(step) {
            self.program.add(Op::Orient {
                from: self.place,
                orientation: Box::new(orientation),
            });
            self.push_place();
        }
        let shapes = [
            (Outline::Ring, "ring", &step.ring, "", &None),
            (
                Outline::Polygon,
                "polygon",
                &step.polygon,
                "per_side",
                &step.per_side,
            ),
            (Outline::Sphere, "sphere", &step.sphere, "", &None),
            (Outline::Cone, "cone", &step.cone, "spread", &step.spread),
            (Outline::Fan, "fan", &step.fan, "spread", &step.spread),
            (
                Outline::Scatter,
                "scatter",
                &step.scatter,
                "spread",
                &step.spread,
            ),
            (Outline::Line, "line", &step.line, "width", &step.width),
            (
                Outline::Stack,
                "stack",
                &step.stack,
                "speed_step",
                &step.speed_step,
            ),
        ];
        let shapes = shapes
            .into_iter()
            .filter_map(|(outline, key, count, size_key, size)| {
                Some((outline, key, count.as_ref()?, size_key, size))
            });
        self.shapes(step, &shapes.collect::<Vec<_>>());
    }

    /// Each shape is a loop around the next. Its counter goes by its name, and the innermost's also by `k`.
    fn shapes(
        &mut self,
        step: &'a Step,
        shapes: &[(Outline, &'a str, &Expr, &str, &Option<Expr>)],
    ) {
        let Some((&(outline, key, count, size_key, size), inner)) = shapes.split_first() else {
            return self.at_each_place(step);
        };
        let (mut count, size) = (self.formula(key, count), self.optional(size_key, size));
        let size_at = self.size;
        let size = size.unwrap_or_else(|| self.program.formulas.number(4.0));
        self.program.add(Op::Push(size));
        self.push(None);
        let size = self.program.formulas.input(Input::Local(size_at));
        if outline == Outline::Polygon {
            count = self.program.formulas.whole_product(count, size);
        }
        self.looped(count, key, |compiler, count| {
            compiler.names.push(("k", count + 1));
            compiler.program.add(Op::Spread {
                from: compiler.place,
                count,
                figure: Figure { outline, size },
            });
            compiler.push_place();
            compiler.shapes(step, inner);
        });
    }

    fn at_each_place(&mut self, step: &'a Step) {
        if let Some(size) = self.optional("radius", &step.radius) {
            self.program.add(Op::Spread {
                from: self.place,
                count: 0,
                figure: Figure {
                    outline: Outline::Outward,
                    size,
                },
            });
            self.push_place();
        }
        if let Some(name) = &step.call {
            self.call(step, name);
        } else if let Some(name) = &step.fire {
            self.fire(step, name);
        } else {
            self.steps("steps", step.steps.as_deref().unwrap_or_default());
        }
    }

    fn call(&mut self, step: &Step, name: &str) {
        self.check(self.all.check_pattern_name("call", name));
        let Some(callee) = self.all.patterns.get(name) else {
            return;
        };
        self.check(check::that(
            "call",
            callee.bulletml.is_none(),
            "names BulletML, which needs an emitter of its own",
        ));
        let strangers = step
            .with
            .iter()
            .flat_map(BTreeMap::keys)
            .filter(|it| !callee.parameters.contains_key(*it));
        for given in strangers.take(limits::FAULTS) {
            let unknown = Error::unknown(
                "parameter",
                given,
                callee.parameters.keys().map(String::as_str),
            );
            self.check(Err(unknown.within(format_args!("with.{given}"))));
        }
        for (parameter, &default) in &callee.parameters {
            let value = match step.with.as_ref().and_then(|with| with.get(parameter)) {
                Some(given) => self.formula(&format!("with.{parameter}"), given),
                None => self.program.formulas.number(default),
            };
            self.program.add(Op::Push(value));
        }
        let same = Orientation {
            offset: Vec::new(),
            bearing: Bearing::Same,
            angle: None,
            pitch: None,
        };
        self.program.add(Op::Orient {
            from: self.place,
            orientation: Box::new(same),
        });
        let arguments = callee.parameters.len() as u32 + FIRE_POINT_SIZE;
        self.add_waiting(Op::Call {
            program: Some(self.numbers[1](name)),
            entry: 0,
            arguments,
        });
    }

    fn paint(&mut self, step: &Step) -> Option<Paint> {
        self.optional("hue", &step.hue)
            .map(Paint::Hue)
            .or(step.colour.map(Paint::Fixed))
    }

    fn fire(&mut self, step: &'a Step, name: &str) {
        // A timeline starts with a copy of the values here, and a fresh place on top.
        let timeline = step.timeline.as_ref().map(|steps| {
            self.aside(|compiler| {
                compiler.push_place();
                compiler.thread_steps("timeline", steps);
            })
        });
        let launch = Launch {
            kind: self.kind("fire", name),
            place: self.place,
            speed: self.optional("speed", &step.speed),
            acceleration: self.optional("acceleration", &step.acceleration),
            turn_rate: self.optional("turn_rate", &step.turn_rate),
            delay: self.optional("delay", &step.delay),
            colour: self.paint(step),
            timeline,
        };
        let (op, path) = (
            self.program.add(Op::Fire(Box::new(launch))),
            self.path.join("."),
        );
        let section = if path.starts_with("timeline") {
            "projectile"
        } else {
            "pattern"
        };
        self.program
            .paths
            .insert(op, format!("{section}.{}.{path}", self.name).into());
    }

    fn change(&mut self, step: &Step) -> Op {
        let period = self.formula("period", step.period.as_ref().unwrap_or(&1.0.into()));
        Op::Change(Box::new(Alteration {
            speed: self.optional("speed", &step.speed),
            acceleration: self.optional("acceleration", &step.acceleration),
            turn_rate: self.optional("turn_rate", &step.turn_rate),
            heading: self.orientation(step),
            colour: self.paint(step),
            kind: step.kind.as_ref().map(|name| self.kind("kind", name)),
            weave: self
                .optional("weave", &step.weave)
                .map(|weave| (weave, period)),
            orbit: self.optional("orbit", &step.orbit),
            over: self.optional("over", &step.over),
            ease: step.ease.unwrap_or_default(),
        }))
    }
}
