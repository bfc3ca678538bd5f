//! The pattern language, as a designer writes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::BulletMl;
use crate::Colour;
use crate::spelling::NumberOrText;

/// A pattern: either steps, or BulletML.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PatternDef {
    /// What it does, in order.
    pub steps: Vec<Step>,
    /// The values that a caller or an emitter may give it, with their defaults.
    pub parameters: BTreeMap<String, f64>,
    /// The values that the host may set while it runs, with their defaults.
    pub variables: BTreeMap<String, f64>,
    /// In place of steps. In a file, the path of the XML.
    pub bulletml: Option<BulletMl>,
    /// The name of the projectile that BulletML fires.
    pub projectile: Option<String>,
}

impl PatternDef {
    /// A pattern of steps.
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
        Ok(
            match NumberOrText::read(deserializer, "a number, or a formula in quotes")? {
                NumberOrText::Number(number) => number.into(),
                NumberOrText::Text(formula) => Self(formula),
            },
        )
    }
}

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    /// Steadily.
    #[default]
    Linear,
    /// Starting slowly.
    In,
    /// Ending slowly.
    Out,
    /// Starting and ending slowly.
    InOut,
}

impl Ease {
    pub(crate) fn at(self, share: f32) -> f32 {
        match self {
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
            Self::InOut => share * share * (3.0 - 2.0 * share),
        }
    }
}

/// One step of a pattern or a timeline. The keys that it has say what it does.
///
/// - `wait`, `until`, `repeat`, `parallel`, `call`, `emit` and `vanish` direct the flow.
/// - With `fire` it launches a projectile at each place of its shapes; with `steps` instead, it runs those there.
/// - With none of these it changes the projectile whose timeline it is in, and takes `over` seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Step {
    /// Waits this many seconds.
    pub wait: Option<Expr>,
    /// Waits for the first tick at which this is true.
    pub until: Option<Expr>,
    /// Runs `steps` this many times, or `"forever"`.
    pub repeat: Option<Expr>,
    /// The seconds from the start of one repeat to the next.
    pub every: Option<Expr>,
    /// The name of the repeat's counter, which runs from 0; `i` by default.
    pub counter: Option<String>,
    /// What a repeat or a shape runs.
    pub steps: Option<Vec<Step>>,
    /// Runs these lists of steps side by side, and waits for them all.
    pub parallel: Option<Vec<Vec<Step>>>,
    /// Runs the pattern of this name.
    pub call: Option<String>,
    /// The parameters for the call.
    pub with: Option<BTreeMap<String, Expr>>,
    /// Reports an event of this name.
    pub emit: Option<String>,
    /// Ends the projectile, or the emitter's pattern.
    pub vanish: Option<bool>,

    /// Launches the projectile of this name.
    pub fire: Option<String>,
    /// Points at the target first.
    pub aim: Option<bool>,
    /// Points at the owner first.
    pub aim_back: Option<bool>,
    /// Points along +x first, whichever way the emitter or projectile faces.
    pub absolute: Option<bool>,
    /// Then turns by these degrees: anticlockwise in 2D, and to the left in 3D.
    pub angle: Option<Expr>,
    /// Then tilts up by these degrees, in 3D.
    pub pitch: Option<Expr>,
    /// Moves the origin by these lengths along the world's axes, before aiming.
    pub offset: Option<Vec<Expr>>,
    /// This many places, evenly all round.
    pub ring: Option<Expr>,
    /// The outline of a polygon with this many sides, which keeps its shape as it grows.
    pub polygon: Option<Expr>,
    /// The places along each of its sides; 4 by default.
    pub per_side: Option<Expr>,
    /// This many places, evenly over a sphere, in 3D.
    pub sphere: Option<Expr>,
    /// This many places round the rim of a cone of `spread`, in 3D.
    pub cone: Option<Expr>,
    /// This many places, evenly across `spread`.
    pub fan: Option<Expr>,
    /// This many places, at random within `spread`.
    pub scatter: Option<Expr>,
    /// The full angle of a fan, cone or scatter.
    pub spread: Option<Expr>,
    /// This many places, abreast across `width`.
    pub line: Option<Expr>,
    /// The width of a line.
    pub width: Option<Expr>,
    /// This many places, each faster than the last by `speed_step`.
    pub stack: Option<Expr>,
    /// The difference in speed within a stack.
    pub speed_step: Option<Expr>,
    /// Moves each place this far along its direction.
    pub radius: Option<Expr>,
    /// The seconds for which each projectile waits, still and harmless.
    pub delay: Option<Expr>,
    /// Steps that each projectile runs. They can use the counters and parameters in force here.
    pub timeline: Option<Vec<Step>>,

    /// The speed to launch at, or to change to.
    pub speed: Option<Expr>,
    /// The acceleration to launch with, or to change to.
    pub acceleration: Option<Expr>,
    /// The turn rate to launch with, or to change to.
    pub turn_rate: Option<Expr>,
    /// The colour to launch with, or to change to.
    pub colour: Option<Colour>,
    /// The same, as degrees round the colour wheel from red.
    pub hue: Option<Expr>,
    /// Turns the projectile into the one of this name.
    pub kind: Option<String>,
    /// Swings its heading this many degrees to each side.
    pub weave: Option<Expr>,
    /// The seconds of one whole swing; 1 by default.
    pub period: Option<Expr>,
    /// Circles what fired it, at these degrees a second; 0 lets go.
    pub orbit: Option<Expr>,
    /// The seconds that a change takes. Without it a change is at once, and a weave or orbit is for good.
    pub over: Option<Expr>,
    /// How the change is spread over that time.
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
            wait until repeat every counter steps parallel call with emit vanish fire aim aim_back absolute angle pitch
            offset ring polygon per_side sphere cone fan scatter spread line width stack speed_step radius delay timeline
            speed acceleration turn_rate colour hue kind weave period orbit over ease
        )
    }
}
