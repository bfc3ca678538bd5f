//! The one form that every pattern is compiled to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Ease;
use super::expression::{Formula, Formulas};
use crate::colour::Colour;
use crate::tag::Tag;

/// An instruction of a stack machine.
///
/// A thread keeps its parameters, counters and fire points on one stack of numbers. An operation
/// refers to one by its index from the start of the running call's values.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    /// Pushes a value.
    Push(Formula),
    /// Truncates the call's values to this many.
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
    /// Steps the counter that is on top, and jumps back to this address while it is below the
    /// count.
    Again(u32),
    /// Calls `entry`, with the top `arguments` values as the new call's. `program` is a pattern's
    /// number; by default this one's.
    Call {
        program: Option<u32>,
        entry: u32,
        arguments: u32,
    },
    Return,
    /// Starts a thread at this address, with a copy of the call's values.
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

    /// Pushes the fire point at `from`, moved and turned.
    Orient {
        from: u32,
        orientation: Box<Orientation>,
    },
    /// Pushes one point of a formation about the fire point at `from`. The loop whose count is at
    /// the index `count` says which.
    Spread {
        from: u32,
        count: u32,
        formation: Formation,
    },
    Fire(Box<Launch>),
    Change(Box<ChangeStep>),

    // BulletML's, in frames and its own degrees.
    WaitFrames(Formula),
    /// Goes on no sooner than the frame after the last command.
    Yield,
    /// An action with nothing in it, which still counts as a command.
    Pass,
    /// Begins a shot with neither a speed nor a direction.
    NewShot,
    ShotSpeed(ValueType, Formula),
    ShotDirection(ValueType, Formula),
    /// Fires the shot. Its script, if it has one, starts at `entry` with the first `arguments` of
    /// the call's values.
    Shoot {
        kind: u32,
        entry: Option<u32>,
        arguments: u32,
    },
    Ramp {
        quantity: Quantity,
        value_type: ValueType,
        value: Formula,
        term: Formula,
    },
}

/// A `fire` step.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub kind: u32,
    /// The index of its fire point among the call's values.
    pub fire_point: u32,
    pub speed: Option<Formula>,
    pub acceleration: Option<Formula>,
    pub turn_rate: Option<Formula>,
    pub delay: Option<Formula>,
    pub colour: Option<ColourSource>,
    /// The address at which its timeline starts, with a copy of the call's values.
    pub timeline: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ColourSource {
    Fixed(Colour),
    Hue(Formula),
}

/// A step that changes the projectile that runs it.
#[derive(Clone, Debug)]
pub(crate) struct ChangeStep {
    pub speed: Option<Formula>,
    pub acceleration: Option<Formula>,
    pub turn_rate: Option<Formula>,
    pub heading: Option<Orientation>,
    pub colour: Option<ColourSource>,
    pub kind: Option<u32>,
    /// Its degrees to each side, and its period.
    pub weave: Option<(Formula, Formula)>,
    pub orbit: Option<Formula>,
    pub over: Option<Formula>,
    pub ease: Ease,
}

/// The numbers that a fire point takes on a thread's stack.
pub(crate) const FIRE_POINT_SIZE: u32 = 10;

/// The direction that a step's `angle` and `pitch` count from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BaseDirection {
    /// The way that it faces already.
    Unchanged,
    /// Along +x.
    Absolute,
    Target,
    Owner,
}

/// How a step moves and turns its fire point.
#[derive(Clone, Debug)]
pub(crate) struct Orientation {
    pub offset: Vec<Formula>,
    pub base: BaseDirection,
    pub angle: Option<Formula>,
    pub pitch: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FormationKind {
    Ring,
    /// Its size is the number of points on each side.
    Polygon,
    Sphere,
    Cone,
    Fan,
    Scatter,
    Line,
    Stack,
    /// For `radius`: a move of one point along its direction.
    Outward,
}

/// One of a step's shapes, such as a ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Formation {
    pub kind: FormationKind,
    /// Its spread, width or step.
    pub size: Formula,
}

/// The `type` of a BulletML direction or speed, which says what its value counts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueType {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

/// What a BulletML command can change over time.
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
    /// The address at which each of its first threads starts.
    pub entries: Vec<u32>,
    /// With their defaults, in the order in which it takes them.
    pub parameters: Vec<(String, f64)>,
    pub variables: Vec<Tag>,
    pub is_bulletml: bool,
    /// By address, the [`Origin::path`](crate::Origin::path) of each operation that fires.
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
        Self {
            name: name.into(),
            ops: Vec::new(),
            formulas: Formulas::default(),
            entries: Vec::new(),
            parameters: Vec::new(),
            variables: Vec::new(),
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

    /// The address that the next operation will have.
    pub(super) fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    /// Adds an operation, and returns its address.
    pub(super) fn add(&mut self, op: Op) -> u32 {
        self.ops.push(op);
        self.here() - 1
    }

    /// Points the jump or loop at `address` to the next operation that is added.
    pub(super) fn patch_jump(&mut self, address: u32) {
        let here = self.here();
        match &mut self.ops[address as usize] {
            Op::Jump(target) | Op::Loop { end: target, .. } => *target = here,
            other => debug_assert!(false, "{other:?} does not jump"),
        }
    }

    /// Whether a thread that is anywhere in this program can go on from the same address in
    /// `other`.
    pub(crate) fn flows_like(&self, other: &Self) -> bool {
        let ours = self.ops.iter().map(Op::flow);
        let theirs = other.ops.iter().map(Op::flow);
        self.parameters.len() == other.parameters.len() && ours.eq(theirs)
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
