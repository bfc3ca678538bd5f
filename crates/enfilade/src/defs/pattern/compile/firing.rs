//! The steps that aim, lay out shapes, fire, call, and change a projectile.

use std::collections::BTreeMap;

use super::Compiler;
use crate::check;
use crate::defs::pattern::expression::Input;
use crate::defs::pattern::program::{
    BaseDirection, ChangeStep, ColourSource, FIRE_POINT_SIZE, Formation, FormationKind, Launch, Op,
    Orientation,
};
use crate::defs::{Expr, Step};
use crate::error::Error;
use crate::limits;

/// A polygon's points per side, if its step does not say. No other shape's size is optional.
const DEFAULT_SIZE: f64 = 4.0;

/// The keys of one of a step's shapes.
#[derive(Clone, Copy)]
struct ShapeKeys<'a> {
    kind: FormationKind,
    count_key: &'static str,
    count: &'a Expr,
    size_key: &'static str,
    size: &'a Option<Expr>,
}

/// A step's shapes, from the outermost in.
fn shapes_of<'a>(step: &'a Step) -> Vec<ShapeKeys<'a>> {
    use FormationKind::{Cone, Fan, Line, Polygon, Ring, Scatter, Sphere, Stack};
    let mut shapes = Vec::new();
    let mut add = |kind, count_key, count: &'a Option<Expr>, size_key, size| {
        if let Some(count) = count {
            shapes.push(ShapeKeys {
                kind,
                count_key,
                count,
                size_key,
                size,
            });
        }
    };
    add(Ring, "ring", &step.ring, "", &None);
    add(
        Polygon,
        "polygon",
        &step.polygon,
        "per_side",
        &step.per_side,
    );
    add(Sphere, "sphere", &step.sphere, "", &None);
    add(Cone, "cone", &step.cone, "spread", &step.spread);
    add(Fan, "fan", &step.fan, "spread", &step.spread);
    add(Scatter, "scatter", &step.scatter, "spread", &step.spread);
    add(Line, "line", &step.line, "width", &step.width);
    add(Stack, "stack", &step.stack, "speed_step", &step.speed_step);
    shapes
}

impl<'a> Compiler<'a> {
    /// A step with `fire`, `call` or `steps`, which runs once at each point of its shapes.
    pub(super) fn firing_step(&mut self, step: &'a Step) {
        if let Some(orientation) = self.orientation(step) {
            self.add_orient(orientation);
            self.push_fire_point();
        }
        self.shape_loops(step, &shapes_of(step));
    }

    /// `None` if the step neither moves nor turns its fire point.
    fn orientation(&mut self, step: &Step) -> Option<Orientation> {
        let base = match (step.aim, step.aim_back, step.absolute) {
            (Some(true), _, _) => BaseDirection::Target,
            (_, Some(true), _) => BaseDirection::Owner,
            (_, _, Some(true)) => BaseDirection::Absolute,
            _ => BaseDirection::Unchanged,
        };
        let mut offset = Vec::new();
        if let Some(lengths) = &step.offset {
            for length in lengths {
                offset.push(self.formula("offset", length));
            }
            let fits = match self.dimensions {
                Some(dimensions) => offset.len() == dimensions,
                None => matches!(offset.len(), 2 | 3),
            };
            let problem = "needs a number for each of the world's axes";
            self.check(check::that("offset", fits, problem));
        }
        let angle = self.optional("angle", &step.angle);
        let pitch = self.optional("pitch", &step.pitch);
        let turns = base != BaseDirection::Unchanged || angle.is_some() || pitch.is_some();
        if !turns && offset.is_empty() {
            return None;
        }
        Some(Orientation {
            offset,
            base,
            angle,
            pitch,
        })
    }

    fn add_orient(&mut self, orientation: Orientation) {
        self.program.add(Op::Orient {
            from: self.fire_point,
            orientation: Box::new(orientation),
        });
    }

    fn add_spread(&mut self, count_index: u32, formation: Formation) {
        self.program.add(Op::Spread {
            from: self.fire_point,
            count: count_index,
            formation,
        });
        self.push_fire_point();
    }

    /// Each shape is a loop around the next. Its counter has the shape's name, and the innermost
    /// counter is also `k`.
    fn shape_loops(&mut self, step: &'a Step, shapes: &[ShapeKeys<'a>]) {
        let Some((shape, inner)) = shapes.split_first() else {
            self.at_each_point(step);
            return;
        };
        let mut count = self.formula(shape.count_key, shape.count);
        let size = self.optional(shape.size_key, shape.size);
        let size = size.unwrap_or_else(|| self.program.formulas.number(DEFAULT_SIZE));

        // The size is evaluated once, before the loop.
        self.program.add(Op::Push(size));
        let size_index = self.push_value();
        let size = self.program.formulas.input(Input::Local(size_index));
        let kind = shape.kind;
        if kind == FormationKind::Polygon {
            count = self.program.formulas.whole_product(count, size);
        }
        self.counted_loop(count, shape.count_key, |compiler, count_index| {
            compiler.locals.push(("k", count_index + 1));
            compiler.add_spread(count_index, Formation { kind, size });
            compiler.shape_loops(step, inner);
        });
    }

    fn at_each_point(&mut self, step: &'a Step) {
        if let Some(size) = self.optional("radius", &step.radius) {
            let kind = FormationKind::Outward;
            self.add_spread(0, Formation { kind, size });
        }
        if let Some(name) = &step.call {
            self.call(step, name);
        } else if let Some(name) = &step.fire {
            self.fire(step, name);
        } else {
            self.inner_steps(step);
        }
    }

    fn call(&mut self, step: &Step, name: &str) {
        self.check(self.all.check_pattern_name("call", name));
        let Some(callee) = self.all.patterns.get(name) else {
            return;
        };
        let problem = "names BulletML, which needs an emitter of its own";
        self.check(check::that("call", callee.bulletml.is_none(), problem));
        let no_arguments = BTreeMap::new();
        let arguments = step.with.as_ref().unwrap_or(&no_arguments);
        self.push_arguments(arguments, &callee.parameters);

        // The last argument is a copy of the fire point.
        self.add_orient(Orientation {
            offset: Vec::new(),
            base: BaseDirection::Unchanged,
            angle: None,
            pitch: None,
        });
        self.add_waiting(Op::Call {
            program: Some((self.linker.pattern_number)(name)),
            entry: 0,
            arguments: callee.parameters.len() as u32 + FIRE_POINT_SIZE,
        });
    }

    fn push_arguments(
        &mut self,
        given: &BTreeMap<String, Expr>,
        parameters: &BTreeMap<String, f64>,
    ) {
        let unknown = given.keys().filter(|name| !parameters.contains_key(*name));
        for name in unknown.take(limits::FAULTS) {
            let error = Error::unknown("parameter", name, parameters.keys().map(String::as_str));
            self.check(Err(error.within(format_args!("with.{name}"))));
        }
        for (name, &default) in parameters {
            let value = match given.get(name) {
                Some(expr) => self.formula(&format!("with.{name}"), expr),
                None => self.program.formulas.number(default),
            };
            self.program.add(Op::Push(value));
        }
    }

    fn fire(&mut self, step: &'a Step, name: &str) {
        // A timeline starts with a copy of the values here, and a fire point of its own on top.
        let timeline = step.timeline.as_ref().map(|steps| {
            self.out_of_line(|compiler| {
                compiler.push_fire_point();
                compiler.thread_steps("timeline", steps);
            })
        });
        let launch = Launch {
            kind: self.kind_number("fire", name),
            fire_point: self.fire_point,
            speed: self.optional("speed", &step.speed),
            acceleration: self.optional("acceleration", &step.acceleration),
            turn_rate: self.optional("turn_rate", &step.turn_rate),
            delay: self.optional("delay", &step.delay),
            colour: self.colour(step),
            timeline,
        };
        let address = self.program.add(Op::Fire(Box::new(launch)));

        let path = self.path.join(".");
        let section = if path.starts_with("timeline") {
            "projectile"
        } else {
            "pattern"
        };
        let full_path = format!("{section}.{}.{path}", self.name);
        self.program.paths.insert(address, full_path.into());
    }

    pub(super) fn change(&mut self, step: &Step) -> Op {
        let period = self.formula("period", step.period.as_ref().unwrap_or(&1.0.into()));
        let with_period = |degrees| (degrees, period);
        Op::Change(Box::new(ChangeStep {
            speed: self.optional("speed", &step.speed),
            acceleration: self.optional("acceleration", &step.acceleration),
            turn_rate: self.optional("turn_rate", &step.turn_rate),
            heading: self.orientation(step),
            colour: self.colour(step),
            kind: step
                .kind
                .as_ref()
                .map(|name| self.kind_number("kind", name)),
            weave: self.optional("weave", &step.weave).map(with_period),
            orbit: self.optional("orbit", &step.orbit),
            over: self.optional("over", &step.over),
            ease: step.ease.unwrap_or_default(),
        }))
    }

    fn colour(&mut self, step: &Step) -> Option<ColourSource> {
        match self.optional("hue", &step.hue) {
            Some(hue) => Some(ColourSource::Hue(hue)),
            None => step.colour.map(ColourSource::Fixed),
        }
    }

    fn kind_number(&mut self, key: &str, name: &str) -> u32 {
        self.check(self.all.check_projectile_name(key, name));
        (self.linker.kind_number)(name)
    }
}
