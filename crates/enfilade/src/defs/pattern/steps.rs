//! The pattern language, as a designer writes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::BulletMl;
use crate::colour::Colour;
use crate::spelling::NumberOrText;

/// A script that fires bullets: either a list of steps, or BulletML.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PatternDef {
    /// The steps that it runs, in order.
    pub steps: Vec<Step>,
    /// The values that a caller or an emitter may give it, with their defaults.
    pub parameters: BTreeMap<String, f64>,
    /// The values that the game may set while it runs, with their defaults.
    pub variables: BTreeMap<String, f64>,
    /// Instead of `steps`: a BulletML document. In a file, this is the path of the XML.
    pub bulletml: Option<BulletMl>,
    /// The name of the projectile that the BulletML fires.
    pub projectile: Option<String>,
}

impl PatternDef {
    /// Makes a pattern from its steps.
    pub fn new(steps: impl Into<Vec<Step>>) -> Self {
        Self {
            steps: steps.into(),
            ..Self::default()
        }
    }
}

/// A number, or a formula such as `"150 + 100 * rank"`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Expr(pub String);

impl From<f64> for Expr {
    fn from(number: f64) -> Self {
        Self(format!("{number:?}"))
    }
}

impl From<&str> for Expr {
    fn from(formula: &str) -> Self {
        Self(formula.to_owned())
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return String::deserialize(deserializer).map(Self);
        }
        match NumberOrText::read(deserializer, "a number, or a formula in quotes")? {
            NumberOrText::Number(number) => Ok(number.into()),
            NumberOrText::Text(formula) => Ok(Self(formula)),
        }
    }
}

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    /// The change is steady.
    #[default]
    Linear,
    /// The change starts slowly.
    In,
    /// The change ends slowly.
    Out,
    /// The change starts and ends slowly.
    InOut,
}

impl Ease {
    /// How much of the change is done at a fraction of its time.
    pub(crate) fn at(self, fraction: f32) -> f32 {
        match self {
            Self::Linear => fraction,
            Self::In => fraction * fraction,
            Self::Out => fraction * (2.0 - fraction),
            Self::InOut => fraction * fraction * (3.0 - 2.0 * fraction),
        }
    }
}

/// One step of a pattern or a timeline. The keys that it has say what it does.
///
/// - `wait`, `until`, `repeat`, `parallel`, `call`, `emit` and `vanish` control the flow.
/// - With `fire`, it launches a projectile at each point of its shapes. With `steps` instead, it
///   runs those at each point.
/// - With none of these, it changes the projectile whose timeline it is in, over `over` seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Step {
    /// Waits this many seconds.
    pub wait: Option<Expr>,
    /// Waits for the first tick in which this formula is true.
    pub until: Option<Expr>,
    /// Runs `steps` this many times, or `"forever"`.
    pub repeat: Option<Expr>,
    /// The seconds from the start of one pass of a repeat to the start of the next.
    pub every: Option<Expr>,
    /// The name of the repeat's counter, which runs from 0; `i` by default.
    pub counter: Option<String>,
    /// The steps that a repeat runs in each pass, or that a shape runs at each point.
    pub steps: Option<Vec<Step>>,
    /// Runs these lists of steps at once, and waits for them all.
    pub parallel: Option<Vec<Vec<Step>>>,
    /// Runs the pattern of this name.
    pub call: Option<String>,
    /// The values of the called pattern's parameters.
    pub with: Option<BTreeMap<String, Expr>>,
    /// Reports a signal event with this name.
    pub emit: Option<String>,
    /// Ends the emitter's pattern. In a timeline, it ends the projectile.
    pub vanish: Option<bool>,

    /// Launches the projectile of this name.
    pub fire: Option<String>,
    /// Points at the target, before `angle` applies.
    pub aim: Option<bool>,
    /// Points at the owner, before `angle` applies.
    pub aim_back: Option<bool>,
    /// Points along +x before `angle` applies, whichever way the emitter or projectile faces.
    pub absolute: Option<bool>,
    /// Turns by this many degrees: anticlockwise in 2D, and to the left in 3D.
    pub angle: Option<Expr>,
    /// Tilts up by this many degrees after `angle` applies, in 3D.
    pub pitch: Option<Expr>,
    /// Moves the origin by these lengths along the world's axes, before aiming.
    pub offset: Option<Vec<Expr>>,
    /// Lays out this many points evenly round a circle.
    pub ring: Option<Expr>,
    /// Lays out points along a polygon with this many sides, which keeps its shape as it expands.
    pub polygon: Option<Expr>,
    /// The number of points along each side of a polygon; 4 by default.
    pub per_side: Option<Expr>,
    /// Lays out this many points evenly over a sphere, in 3D.
    pub sphere: Option<Expr>,
    /// Lays out this many points round the rim of a cone whose full angle is `spread`, in 3D.
    pub cone: Option<Expr>,
    /// Lays out this many points evenly across the angle `spread`.
    pub fan: Option<Expr>,
    /// Lays out this many points at random within the angle `spread`.
    pub scatter: Option<Expr>,
    /// The full angle of a fan, cone or scatter, in degrees.
    pub spread: Option<Expr>,
    /// Lays out this many points side by side, across `width`.
    pub line: Option<Expr>,
    /// The width of a line.
    pub width: Option<Expr>,
    /// Lays out this many points in one direction, each faster than the last by `speed_step`.
    pub stack: Option<Expr>,
    /// The difference in speed from one point of a stack to the next.
    pub speed_step: Option<Expr>,
    /// Moves each point this far outward, along its own direction.
    pub radius: Option<Expr>,
    /// The seconds for which each projectile waits, still and harmless.
    pub delay: Option<Expr>,
    /// The steps that each projectile runs. They can use the counters and parameters that this step
    /// can.
    pub timeline: Option<Vec<Step>>,

    /// The speed to launch at or to change to, in units per second.
    pub speed: Option<Expr>,
    /// The acceleration to launch with or to change to, in units per second squared.
    pub acceleration: Option<Expr>,
    /// The turn rate to launch with or to change to, in degrees per second.
    pub turn_rate: Option<Expr>,
    /// The colour to launch with, or to change to.
    pub colour: Option<Colour>,
    /// Instead of `colour`: a bright colour, as degrees round the colour wheel from red.
    pub hue: Option<Expr>,
    /// Turns the projectile into one of the definition with this name.
    pub kind: Option<String>,
    /// Swings the projectile's heading this many degrees to each side.
    pub weave: Option<Expr>,
    /// The seconds that one whole swing of a weave takes; 1 by default.
    pub period: Option<Expr>,
    /// Makes the projectile circle whatever fired it, at this many degrees per second. 0 ends the
    /// orbit.
    pub orbit: Option<Expr>,
    /// The seconds that a change takes. Without this a change is instant, and a weave or orbit does
    /// not end.
    pub over: Option<Expr>,
    /// The easing of a change that takes time.
    pub ease: Option<Ease>,
}

impl Step {
    /// The keys that it has.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        macro_rules! present {
            ($($key:ident)*) => {{
                let Self { $($key),* } = self;
                [$($key.as_ref().map(|_| stringify!($key))),*].into_iter().flatten()
            }};
        }
        present!(
            wait until repeat every counter steps parallel call with emit vanish
            fire aim aim_back absolute angle pitch offset
            ring polygon per_side sphere cone fan scatter spread line width stack speed_step radius
            delay timeline speed acceleration turn_rate colour hue
            kind weave period orbit over ease
        )
    }
}
