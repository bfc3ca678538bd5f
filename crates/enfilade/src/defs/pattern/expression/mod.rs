//! Formulas, and their evaluation with the same bits on every CPU.

mod parse;

use crate::math::Real;
use crate::tag::Tag;

/// A value that a formula can read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// The value at this index in the running call's part of the stack.
    Local(u32),
    /// A variable that the game sets, with its default.
    Variable(Tag, f64),
    Random,
    Rank,
    /// The seconds since the script began.
    Age,
    WorldTime,
    /// One axis of the position of whatever runs the script.
    Position(u8),
    /// One axis of its target's position.
    Target(u8),
    TargetDistance,
    TargetAngle,
    Speed,
    Heading,
}

/// A node of a formula. Its operands are earlier nodes.
#[derive(Clone, Copy, Debug)]
enum Node {
    Number(f64),
    Input(Input),
    Apply(Function, [Formula; 3]),
}

/// The index of a formula's root in its [`Formulas`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Formula(u32);

/// Each line is a function: its variant, its spelling, its operands and its value.
macro_rules! functions {
    ($($variant:ident $name:literal ($($operand:ident),*) $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Function { $($variant),* }

        /// Each with its spelling and its number of operands.
        const FUNCTIONS: &[(&str, Function, usize)] = &[
            $(($name, Function::$variant, [$(stringify!($operand)),*].len())),*
        ];

        impl Function {
            #[inline]
            fn apply(self, mut next: impl FnMut() -> f64) -> f64 {
                match self {
                    $(Self::$variant => { $(let $operand = next();)* $value })*
                }
            }
        }
    };
}
functions! {
    Add "+" (a, b) a + b;
    Subtract "-" (a, b) a - b;
    Multiply "*" (a, b) a * b;
    Divide "/" (a, b) a / b;
    Remainder "%" (a, b) libm::fmod(a, b);
    Power "^" (a, b) libm::pow(a, b);
    Less "<" (a, b) f64::from(a < b);
    LessOrEqual "<=" (a, b) f64::from(a <= b);
    Greater ">" (a, b) f64::from(a > b);
    GreaterOrEqual ">=" (a, b) f64::from(a >= b);
    Equal "==" (a, b) f64::from(a == b);
    NotEqual "!=" (a, b) f64::from(a != b);
    And "and" (a, b) f64::from(a != 0.0 && b != 0.0);
    Or "or" (a, b) f64::from(a != 0.0 || b != 0.0);
    Not "not" (a) f64::from(a == 0.0);
    Sin "sin" (degrees) libm::sin(libm::fmod(degrees, 360.0).to_radians());
    Cos "cos" (degrees) libm::cos(libm::fmod(degrees, 360.0).to_radians());
    Atan2 "atan2" (y, x) libm::atan2(y, x).to_degrees();
    Sqrt "sqrt" (a) a.sqrt();
    Abs "abs" (a) a.abs();
    Floor "floor" (a) libm::floor(a);
    Round "round" (a) libm::round(a);
    Min "min" (a, b) a.exact_min(b);
    Max "max" (a, b) a.exact_max(b);
    Clamp "clamp" (a, min, max) a.exact_max(min).exact_min(max);
    Lerp "lerp" (a, b, fraction) a + (b - a) * fraction;
    If "if" (condition, yes, no) if condition != 0.0 { yes } else { no };
}

/// The nodes of all of a program's formulas.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formulas(Vec<Node>);

impl Formulas {
    fn push(&mut self, node: Node) -> Formula {
        self.0.push(node);
        Formula(self.0.len() as u32 - 1)
    }

    pub fn number(&mut self, number: f64) -> Formula {
        self.push(Node::Number(number))
    }

    pub fn input(&mut self, input: Input) -> Formula {
        self.push(Node::Input(input))
    }

    fn combine(&mut self, function: Function, a: Formula, b: Formula) -> Formula {
        self.push(Node::Apply(function, [a, b, Formula::default()]))
    }

    /// `formula` · `scale` + `shift`.
    pub fn linear(&mut self, formula: Formula, scale: f64, shift: f64) -> Formula {
        let scale = self.number(scale);
        let shift = self.number(shift);
        let scaled = self.combine(Function::Multiply, formula, scale);
        self.combine(Function::Add, scaled, shift)
    }

    /// The product of the whole parts of two formulas.
    pub fn whole_product(&mut self, a: Formula, b: Formula) -> Formula {
        let [a, b] = [a, b].map(|factor| self.combine(Function::Floor, factor, factor));
        self.combine(Function::Multiply, a, b)
    }

    /// Its value, if it is a plain number.
    pub fn constant(&self, formula: Formula) -> Option<f64> {
        if let Node::Number(number) = self.0[formula.0 as usize] {
            Some(number)
        } else {
            None
        }
    }

    /// `read` is called for each input in the order in which they are written, which keeps random
    /// numbers in order.
    #[inline(always)]
    pub fn evaluate(&self, formula: Formula, read: &mut impl FnMut(Input) -> f64) -> f64 {
        match self.0[formula.0 as usize] {
            Node::Number(number) => number,
            Node::Input(input) => read(input),
            Node::Apply(function, operands) => self.apply(function, operands, read),
        }
    }

    fn apply(
        &self,
        function: Function,
        operands: [Formula; 3],
        read: &mut impl FnMut(Input) -> f64,
    ) -> f64 {
        let mut operands = operands.into_iter();
        function.apply(|| self.evaluate(operands.next().unwrap_or_default(), read))
    }
}
