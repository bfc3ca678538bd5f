//! The values that a script keeps for the steps that it is inside.
//!
//! They follow from the path to a step alone:
//!
//! | a step with | keeps |
//! |---|---|
//! | `repeat`, or a `<repeat>` | a loop; with `every`, also the start of the round |
//! | an aim, angle, pitch or offset | a fire point |
//! | each shape, such as `ring` | its size, a loop and a fire point |
//! | `radius` | a fire point |
//!
//! A pattern and a timeline also begin with a fire point.

use serde::{Deserialize, Serialize};

use super::{Quaternion, Time};
use crate::defs::pattern::Element;
use crate::defs::{PatternDef, Step};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Scope {
    Loop {
        count: f64,
        index: f64,
    },
    RoundStart(Time),
    /// A shape's `spread`, `width`, `per_side` or `speed_step`.
    ShapeSize(f64),
    FirePoint(FirePoint),
}

/// Where shots start from, and which way they go, relative to what fires them.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FirePoint {
    pub rotation: Quaternion,
    /// The rotation is in the world, and not from the heading of what fires.
    pub is_absolute: bool,
    pub offset: [f32; 3],
    /// A shot's speed has the gain added, and is then scaled.
    pub speed_scale: f32,
    pub speed_gain: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum ScopeKind {
    Loop,
    RoundStart,
    ShapeSize,
    FirePoint,
}

/// What a script runs.
#[derive(Clone, Copy)]
pub(crate) enum ScriptBody<'a> {
    Steps(&'a [Step]),
    BulletMl(&'a [Element]),
}

impl Step {
    /// Whether it fires, calls or holds steps at the places of its shapes.
    pub(in crate::persist) fn is_formation(&self) -> bool {
        let has_action = self.fire.is_some() || self.call.is_some() || self.steps.is_some();
        has_action && self.repeat.is_none()
    }

    pub(in crate::persist) fn moves_fire_point(&self) -> bool {
        [self.aim, self.aim_back, self.absolute].contains(&Some(true))
            || self.angle.is_some()
            || self.pitch.is_some()
            || self
                .offset
                .as_ref()
                .is_some_and(|offset| !offset.is_empty())
    }

    pub(in crate::persist) fn shape_count(&self) -> usize {
        let Self {
            ring,
            polygon,
            sphere,
            cone,
            fan,
            scatter,
            line,
            stack,
            ..
        } = self;
        let shapes = [ring, polygon, sphere, cone, fan, scatter, line, stack];
        shapes.iter().filter(|count| count.is_some()).count()
    }
}

impl<'a> ScriptBody<'a> {
    pub fn of_pattern(pattern: &'a PatternDef) -> Self {
        match &pattern.bulletml {
            Some(document) => Self::BulletMl(&document.0),
            None => Self::Steps(&pattern.steps),
        }
    }

    fn scopes_at(self, path: &str) -> Option<Vec<ScopeKind>> {
        match self {
            Self::Steps(steps) => scopes_in_steps(steps, path),
            Self::BulletMl(elements) => scopes_in_bulletml(elements, path),
        }
    }

    /// Whether scopes are of the kinds that a call has at a path.
    pub fn has_scopes(self, path: &str, scopes: &[Scope]) -> bool {
        let kinds = scopes.iter().map(Scope::kind);
        self.scopes_at(path)
            .is_some_and(|expected| kinds.eq(expected))
    }

    /// Splits the numbers of a call into its parameters and its scopes. `None` if they do not fit
    /// the path. This is the reverse of [`Scope::flatten`].
    pub fn split(self, path: &str, numbers: &[f64]) -> Option<(Vec<f64>, Vec<Scope>)> {
        let kinds = self.scopes_at(path)?;
        let mut rest = numbers;
        let mut scopes = Vec::with_capacity(kinds.len());
        for &kind in kinds.iter().rev() {
            scopes.push(Scope::pop(kind, &mut rest)?);
        }
        scopes.reverse();
        Some((rest.to_vec(), scopes))
    }
}

fn scopes_in_steps(mut list: &[Step], path: &str) -> Option<Vec<ScopeKind>> {
    let mut kinds = vec![ScopeKind::FirePoint];
    let mut parts = path.split('.').skip(1);
    while let Some(index) = parts.next() {
        let step = list.get(index.parse::<usize>().ok()?)?;
        if step.repeat.is_some() {
            kinds.push(ScopeKind::Loop);
        } else if step.is_formation() {
            if step.moves_fire_point() {
                kinds.push(ScopeKind::FirePoint);
            }
            for _ in 0..step.shape_count() {
                kinds.extend([ScopeKind::ShapeSize, ScopeKind::Loop, ScopeKind::FirePoint]);
            }
            if step.radius.is_some() {
                kinds.push(ScopeKind::FirePoint);
            }
        }
        match parts.next() {
            None => break,
            Some("steps") => {
                if step.every.is_some() {
                    kinds.push(ScopeKind::RoundStart);
                }
                list = step.steps.as_ref()?;
            }
            Some("timeline") => {
                kinds.push(ScopeKind::FirePoint);
                list = step.timeline.as_ref()?;
            }
            Some(_parallel) => {
                let branch: usize = parts.next()?.parse().ok()?;
                list = step.parallel.as_ref()?.get(branch)?;
            }
        }
    }
    Some(kinds)
}

fn scopes_in_bulletml(elements: &[Element], path: &str) -> Option<Vec<ScopeKind>> {
    let mut numbers = path
        .split('.')
        .filter_map(|part| part.parse::<usize>().ok());
    let called = numbers.next()?;
    let current = numbers.next().unwrap_or(called);
    let mut kinds = Vec::new();
    for (index, element) in (called..).zip(elements.get(called..current)?) {
        let is_around = current - index <= element.descendants as usize;
        match element.name.as_str() {
            "repeat" if is_around => kinds.push(ScopeKind::Loop),
            // A bullet's actions are a script of their own.
            "bullet" if is_around => kinds.clear(),
            _ => {}
        }
    }
    Some(kinds)
}

fn pop<const COUNT: usize>(numbers: &mut &[f64]) -> Option<[f64; COUNT]> {
    let (rest, last) = numbers.split_last_chunk()?;
    *numbers = rest;
    Some(*last)
}

impl Scope {
    fn kind(&self) -> ScopeKind {
        match self {
            Self::Loop { .. } => ScopeKind::Loop,
            Self::RoundStart(_) => ScopeKind::RoundStart,
            Self::ShapeSize(_) => ScopeKind::ShapeSize,
            Self::FirePoint(_) => ScopeKind::FirePoint,
        }
    }

    fn pop(kind: ScopeKind, numbers: &mut &[f64]) -> Option<Self> {
        Some(match kind {
            ScopeKind::Loop => {
                let [count, index] = pop(numbers)?;
                Self::Loop { count, index }
            }
            ScopeKind::RoundStart => {
                let [bits] = pop(numbers)?;
                Self::RoundStart(bits.to_bits() as Time)
            }
            ScopeKind::ShapeSize => {
                let [size] = pop(numbers)?;
                Self::ShapeSize(size)
            }
            ScopeKind::FirePoint => {
                let [rotation @ .., is_absolute, x, y, z, speed_scale, speed_gain] =
                    pop::<10>(numbers)?.map(|number| number as f32);
                Self::FirePoint(FirePoint {
                    rotation,
                    is_absolute: is_absolute != 0.0,
                    offset: [x, y, z],
                    speed_scale,
                    speed_gain,
                })
            }
        })
    }

    /// Appends it to a stack of numbers, as format 1 and the script runner hold it.
    pub fn flatten(&self, numbers: &mut Vec<f64>) {
        match *self {
            Self::Loop { count, index } => numbers.extend([count, index]),
            Self::RoundStart(time) => numbers.push(f64::from_bits(time as u64)),
            Self::ShapeSize(size) => numbers.push(size),
            Self::FirePoint(ref point) => {
                numbers.extend(point.rotation.map(f64::from));
                numbers.push(point.is_absolute.into());
                numbers.extend(point.offset.map(f64::from));
                numbers.extend([point.speed_scale, point.speed_gain].map(f64::from));
            }
        }
    }
}
