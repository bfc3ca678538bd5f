//! The one form that every pattern is compiled to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Ease;
use super::expression::{Formula, Formulas};
use crate::{Colour, Tag};

/// A thread keeps its parameters, counters and places on one stack of numbers. Operations name them by their
/// distance from the start of the running call.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    /// Pushes a value.
    Push(Formula),
    /// Cuts the call's values down to this many.
    Keep(u32),
    /// Pops this many values.
    Drop(u32),
    Jump(u32),
    /// Pushes a count and a counter, and jumps to `end` if the count is below 1.
    Loop {
        count: Formula,
        at_least_once: bool,
        end: u32,
    },
    /// Steps the counter that is on top, and jumps back while it is below the count.
    Again(u32),
    /// The values on top become the new call's. `program` is a pattern's number; by default this one's.
    Call {
        program: Option<u32>,
        entry: u32,
        arguments: u32,
    },
    Return,
    /// Starts a thread with a copy of the call's values.
    Fork(u32),
    /// Waits for the threads that this one has started.
    Join,
    Wait(Formula),
    /// Pushes the thread's clock.
    Mark,
    /// Pops a mark, and waits until this long after it.
    WaitFromMark(Formula),
    Until(Formula),
    Emit(Tag),
    Vanish,

    /// Pushes the place at `from`, moved and turned.
    Orient {
        from: u32,
        orientation: Box<Orientation>,
    },
    /// Pushes the place at `from`, as the figure has it for the loop whose count is at `count`.
    Spread {
        from: u32,
        count: u32,
        figure: Figure,
    },
    Fire(Box<Launch>),
    Change(Box<Alteration>),

    // BulletML's, in frames and its own degrees.
    WaitFrames(Formula),
    /// Goes on no sooner than the frame after the last command.
    Yield,
    /// An action with nothing in it, which still counts as a command.
    Pass,
    /// Begins a shot with neither a speed nor a direction.
    NewShot,
    ShotSpeed(Reckoning, Formula),
    ShotDirection(Reckoning, Formula),
    /// Fires the shot. Its script, if it has one, starts at `entry` with this many of the call's values.
    Shoot {
        kind: u32,
        entry: Option<u32>,
        arguments: u32,
    },
    Ramp {
        quantity: Quantity,
        reckoning: Reckoning,
        value: Formula,
        term: Formula,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub kind: u32,
    /// Where its place is.
    pub place: u32,
    pub speed: Option<Formula>,
    pub acceleration: Option<Formula>,
    pub turn_rate: Option<Formula>,
    pub delay: Option<Formula>,
    pub colour: Option<Paint>,
    /// Where its timeline starts, with a copy of the call's values.
    pub timeline: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    Fixed(Colour),
    Hue(Formula),
}

#[derive(Clone, Debug)]
pub(crate) struct Alteration {
    pub speed: Option<Formula>,
    pub acceleration: Option<Formula>,
    pub turn_rate: Option<Formula>,
    pub heading: Option<Orientation>,
    pub colour: Option<Paint>,
    pub kind: Option<u32>,
    /// With its period.
    pub weave: Option<(Formula, Formula)>,
    pub orbit: Option<Formula>,
    pub over: Option<Formula>,
    pub ease: Ease,
}

/// The numbers that a fire point takes on a thread's stack.
pub(crate) const FIRE_POINT_SIZE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bearing {
    /// The way that it faces already.
    Same,
    Absolute,
    Target,
    Owner,
}

#[derive(Clone, Debug)]
pub(crate) struct Orientation {
    pub offset: Vec<Formula>,
    pub bearing: Bearing,
    pub angle: Option<Formula>,
    pub pitch: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outline {
    Ring,
    /// Its size is the places on each side.
    Polygon,
    Sphere,
    Cone,
    Fan,
    Scatter,
    Line,
    Stack,
    /// Not a figure, but a move of one place along its direction.
    Outward,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub outline: Outline,
    /// Its spread, width or step.
    pub size: Formula,
}

/// The `type` of a direction or speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reckoning {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Quantity {
    Direction,
    Speed,
    DriftRight,
    DriftDown,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Of the pattern, or of the projectile whose timeline it is.
    pub name: Tag,
    pub ops: Vec<Op>,
    pub formulas: Formulas,
    /// Where each of its first threads starts.
    pub entries: Vec<u32>,
    /// With their defaults, in the order in which it takes them.
    pub parameters: Vec<(String, f64)>,
    pub variables: Vec<Tag>,
    pub is_bulletml: bool,
    /// By operation, the [`Origin::path`](crate::Origin::path) of each that fires.
    pub paths: BTreeMap<u32, Arc<str>>,
    /// In order of address.
    pub resume_points: Vec<ResumePoint>,
}

/// An address that a thread can be at between two steps, or can return to. A saved game holds the
/// path, so that the compiler can change.
#[derive(Clone, Debug)]
pub(crate) struct ResumePoint {
    pub address: u32,
    /// Of the step that the thread waits in, or of the list that it is about to start.
    pub path: String,
}

impl Program {
    pub(super) fn new(name: &str) -> Self {
        let (ops, entries, parameters, variables) = Default::default();
        Self {
            name: name.into(),
            ops,
            formulas: Formulas::default(),
            entries,
            parameters,
            variables,
            is_bulletml: false,
            paths: BTreeMap::new(),
            resume_points: Vec::new(),
        }
    }

    /// Says that a thread can wait just before the next operation that is added.
    pub(super) fn add_resume_point(&mut self, path: String) {
        let address = self.here();
        self.resume_points.push(ResumePoint { address, path });
    }

    /// Where two paths have one address, either leads back to it.
    pub fn resume_path(&self, address: u32) -> Option<&str> {
        let index = self
            .resume_points
            .partition_point(|point| point.address < address);
        let point = self.resume_points.get(index)?;
        (point.address == address).then_some(&point.path)
    }

    /// Where the next operation will be.
    pub(super) fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    /// Adds an operation, and gives its place.
    pub(super) fn add(&mut self, op: Op) -> u32 {
        self.ops.push(op);
        self.here() - 1
    }

    /// Points the operation at `place` to the next one that is added.
    pub(super) fn land(&mut self, place: u32) {
        let here = self.here();
        if let Op::Jump(to) | Op::Fork(to) | Op::Loop { end: to, .. } | Op::Call { entry: to, .. } =
            &mut self.ops[place as usize]
        {
            *to = here;
        }
    }
}

impl Op {
    /// What decides where control goes and how the stack is laid out.
    fn flow(&self) -> impl PartialEq {
        let numbers = match *self {
            Self::Keep(number)
            | Self::Drop(number)
            | Self::Jump(number)
            | Self::Again(number)
            | Self::Fork(number) => [number, 0],
            Self::Loop { end, .. } => [end, 0],
            Self::Call {
                entry, arguments, ..
            } => [entry, arguments],
            _ => [0, 0],
        };
        (std::mem::discriminant(self), numbers)
    }
}

impl Program {
    /// Whether a thread that is anywhere in this program can go on from the same place in `other`.
    pub(crate) fn flows_like(&self, other: &Self) -> bool {
        self.parameters.len() == other.parameters.len()
            && self
                .ops
                .iter()
                .map(Op::flow)
                .eq(other.ops.iter().map(Op::flow))
    }
}
