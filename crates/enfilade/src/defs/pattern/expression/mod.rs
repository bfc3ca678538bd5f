//! Formulas: their parser, and their evaluation with the same bits on every CPU.

use crate::math::Real;
use crate::{Tag, limits};

/// What a formula can ask of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// A place in the running call's values.
    Local(u32),
    /// With its default.
    Variable(Tag, f64),
    Random,
    Rank,
    /// Since the script began.
    Age,
    WorldTime,
    /// By axis.
    Position(u8),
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Formula(u32);

macro_rules! functions {
    ($($variant:ident $name:literal ($($operand:ident),*) $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Function { $($variant),* }

        /// Each with its spelling and its number of operands.
        const FUNCTIONS: &[(&str, Function, usize)] = &[$(($name, Function::$variant, [$(stringify!($operand)),*].len())),*];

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
    Below "<" (a, b) f64::from(a < b);
    AtMost "<=" (a, b) f64::from(a <= b);
    Above ">" (a, b) f64::from(a > b);
    AtLeast ">=" (a, b) f64::from(a >= b);
    Equal "==" (a, b) f64::from(a == b);
    Unequal "!=" (a, b) f64::from(a != b);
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
    Clamp "clamp" (a, least, most) a.exact_max(least).exact_min(most);
    Lerp "lerp" (a, b, share) a + (b - a) * share;
    If "if" (condition, yes, no) if condition != 0.0 { yes } else { no };
}

/// The binary operators, from the loosest binding to the tightest.
const PRECEDENCE: [&[&str]; 5] = [
    &["or"],
    &["and"],
    &["<=", ">=", "==", "!=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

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
        let (scale, shift) = (self.number(scale), self.number(shift));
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

    /// `lookup` gives the meaning of a name, or says what is wrong with it. The error completes "the formula ...".
    pub fn parse(
        &mut self,
        text: &str,
        lookup: &mut dyn FnMut(&str) -> Result<Input, String>,
    ) -> Result<Formula, String> {
        if text.len() > limits::FORMULA_BYTES {
            return Err(format!(
                "is longer than the limit of {} bytes",
                limits::FORMULA_BYTES
            ));
        }
        let mut parser = Parser {
            formulas: self,
            text,
            rest: text,
            lookup,
            depth: 0,
        };
        let formula = parser.binary(0)?;
        if parser.rest.trim().is_empty() {
            Ok(formula)
        } else {
            Err(parser.expected("an operator"))
        }
    }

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

struct Parser<'a> {
    formulas: &'a mut Formulas,
    text: &'a str,
    rest: &'a str,
    lookup: &'a mut dyn FnMut(&str) -> Result<Input, String>,
    depth: usize,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &str) -> String {
        match self.rest.trim_start() {
            "" => format!("needs {what} at its end"),
            rest => format!(
                "needs {what} at character {}",
                self.text[..self.text.len() - rest.len()].chars().count() + 1
            ),
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let is_whole = |rest: &&str| !(token.ends_with(is_in_word) && rest.starts_with(is_in_word));
        self.rest
            .trim_start()
            .strip_prefix(token)
            .filter(is_whole)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(
            self.rest
                .find(|character| !belongs(character))
                .unwrap_or(self.rest.len()),
        );
        taken
    }

    /// Works out at once what depends on nothing.
    fn apply(&mut self, name: &str, operands: &[Formula]) -> Result<Formula, String> {
        let Some(&(_, function, count)) = FUNCTIONS.iter().find(|(known, ..)| *known == name)
        else {
            let known = FUNCTIONS.iter().map(|(known, ..)| *known).chain(["rand"]);
            return Err(format!(
                "has an unknown function `{name}`{}",
                crate::error::did_you_mean(crate::error::nearest(name, known))
            ));
        };
        if count != operands.len() {
            return Err(format!(
                "gives `{name}` {} values, but it takes {count}",
                operands.len()
            ));
        }
        let node = Node::Apply(
            function,
            std::array::from_fn(|index| operands.get(index).copied().unwrap_or_default()),
        );
        let formula = self.formulas.push(node);
        if operands
            .iter()
            .all(|&operand| self.formulas.constant(operand).is_some())
        {
            self.formulas.0[formula.0 as usize] =
                Node::Number(self.formulas.evaluate(formula, &mut |_| 0.0));
        }
        Ok(formula)
    }

    fn binary(&mut self, level: usize) -> Result<Formula, String> {
        let Some(operators) = PRECEDENCE.get(level) else {
            return self.nested(Self::unary);
        };
        if level == 2 && self.take("not") {
            let operand = self.nested(|parser| parser.binary(level))?;
            return self.apply("not", &[operand]);
        }
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.binary(level + 1)?;
            left = self.apply(operator, &[left, right])?;
        }
        Ok(left)
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Formula, String>,
    ) -> Result<Formula, String> {
        self.depth += 1;
        if self.depth > limits::DEPTH {
            return Err(format!("is nested past the limit of {}", limits::DEPTH));
        }
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn unary(&mut self) -> Result<Formula, String> {
        if self.take("-") {
            let operands = [self.formulas.number(-1.0), self.nested(Self::unary)?];
            return self.apply("*", &operands);
        }
        let base = if self.take("+") {
            self.nested(Self::unary)?
        } else {
            self.atom()?
        };
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        self.apply("^", &[base, exponent])
    }

    fn atom(&mut self) -> Result<Formula, String> {
        if self.take("(") {
            let inner = self.binary(0)?;
            return if self.take(")") {
                Ok(inner)
            } else {
                Err(self.expected("a `)`"))
            };
        }
        self.rest = self.rest.trim_start();
        if self
            .rest
            .starts_with(|character: char| character.is_ascii_digit() || character == '.')
        {
            return self.number();
        }
        let name = self.take_while(is_in_word);
        if name.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        if !self.take("(") {
            return (self.lookup)(name).map(|input| self.formulas.input(input));
        }
        let mut operands = vec![self.binary(0)?];
        while !self.take(")") {
            if !self.take(",") {
                return Err(self.expected("a `,` or a `)`"));
            }
            operands.push(self.binary(0)?);
        }
        match (name, &operands[..]) {
            ("rand", &[least, most]) => {
                let share = self.formulas.input(Input::Random);
                self.apply("lerp", &[least, most, share])
            }
            ("rand", _) => Err(format!(
                "gives `rand` {} values, but it takes 2",
                operands.len()
            )),
            _ => self.apply(name, &operands),
        }
    }

    fn number(&mut self) -> Result<Formula, String> {
        let start = self.rest;
        self.take_while(|character| character.is_ascii_digit() || character == '.');
        if let Some(exponent) = self.rest.strip_prefix(['e', 'E']) {
            self.rest = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            self.take_while(|character| character.is_ascii_digit());
        }
        let written = &start[..start.len() - self.rest.len()];
        written
            .parse()
            .map(|number| self.formulas.number(number))
            .map_err(|_| format!("has a bad number `{written}`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f64, String> {
        let mut formulas = Formulas::default();
        let formula = formulas.parse(text, &mut |name| {
            (name == "rank")
                .then_some(Input::Rank)
                .ok_or(name.to_owned())
        })?;
        Ok(formulas.evaluate(formula, &mut |_| 0.25))
    }

    #[test]
    fn follows_the_usual_rules() {
        let cases = [
            ("1 + 2 * 3 - 4 / 8", 6.5),
            ("8 - 2 - 1", 5.0),
            ("-2 ^ 2 + 2 ^ 3 ^ 2", 508.0),
            ("-(-2) + +.5 + 2. + 1e2 + 7 % 4", 107.5),
            ("rank < 0.5 and not rank == 1 or 0", 1.0),
            (
                "if(rank >= 1, 3, clamp(9, 0, max(4, 5))) + rand(4, 8)",
                10.0,
            ),
            ("round(100 * sin(30)) + floor(-0.5) + atan2(1, 0)", 139.0),
        ];
        cases
            .into_iter()
            .for_each(|(text, expected)| assert_eq!(value(text), Ok(expected), "{text}"));
    }

    #[test]
    fn says_what_is_wrong_and_where() {
        let cases = [
            ("1 +", "needs a number or a name at its end"),
            ("2 * (3 + 1", "needs a `)` at its end"),
            ("7 rank", "needs an operator at character 3"),
            (
                "sine(3)",
                "has an unknown function `sine`; did you mean `sin`?",
            ),
            ("min(1)", "gives `min` 1 values, but it takes 2"),
            ("1.2.3", "has a bad number `1.2.3`"),
            (&"(".repeat(500), "is nested past the limit of 64"),
        ];
        cases
            .into_iter()
            .for_each(|(text, expected)| assert_eq!(value(text), Err(expected.to_owned())));
    }
}
