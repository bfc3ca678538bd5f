//! A recursive-descent parser for formulas. Each error completes "the formula ...".

use super::{FUNCTIONS, Formula, Formulas, Input, Node};
use crate::error::{did_you_mean, nearest};
use crate::limits;

type Parsed = Result<Formula, String>;

/// The binary operators, from the loosest binding to the tightest.
const PRECEDENCE: [&[&str]; 5] = [
    &["or"],
    &["and"],
    &["<=", ">=", "==", "!=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// `not` applies to a whole comparison, which is this level of [`PRECEDENCE`].
const COMPARISON_LEVEL: usize = 2;

impl Formulas {
    /// `lookup` gives the meaning of a name, or says what is wrong with it.
    pub fn parse(
        &mut self,
        text: &str,
        lookup: &mut dyn FnMut(&str) -> Result<Input, String>,
    ) -> Parsed {
        let limit = limits::FORMULA_BYTES;
        if text.len() > limit {
            return Err(format!("is longer than the limit of {limit} bytes"));
        }
        let mut parser = Parser {
            formulas: self,
            text,
            rest: text,
            lookup,
            depth: 0,
        };
        let formula = parser.expression()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("an operator"));
        }
        Ok(formula)
    }
}

struct Parser<'a> {
    formulas: &'a mut Formulas,
    text: &'a str,
    /// The end of `text`, which has not been read yet.
    rest: &'a str,
    lookup: &'a mut dyn FnMut(&str) -> Result<Input, String>,
    depth: usize,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parsed {
        self.binary(0)
    }

    /// Operands joined by the operators of one level of [`PRECEDENCE`].
    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = PRECEDENCE.get(level) else {
            return self.nested(Self::unary);
        };
        if level == COMPARISON_LEVEL && self.take("not") {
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

    /// Signs and powers. A power binds tighter than a minus before it.
    fn unary(&mut self) -> Parsed {
        if self.take("-") {
            let minus_one = self.formulas.number(-1.0);
            let operand = self.nested(Self::unary)?;
            return self.apply("*", &[minus_one, operand]);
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

    /// A formula in brackets, a number, a name or a call.
    fn atom(&mut self) -> Parsed {
        if self.take("(") {
            let inner = self.expression()?;
            if !self.take(")") {
                return Err(self.expected("a `)`"));
            }
            return Ok(inner);
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(is_in_number) {
            return self.number();
        }
        let name = self.take_while(is_in_word);
        if name.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        if self.take("(") {
            return self.call(name);
        }
        let input = (self.lookup)(name)?;
        Ok(self.formulas.input(input))
    }

    /// The rest of a call, after its opening bracket.
    fn call(&mut self, name: &str) -> Parsed {
        let mut operands = vec![self.expression()?];
        while !self.take(")") {
            if !self.take(",") {
                return Err(self.expected("a `,` or a `)`"));
            }
            operands.push(self.expression()?);
        }
        if name != "rand" {
            return self.apply(name, &operands);
        }
        let [min, max] = operands[..] else {
            return Err(wrong_count(name, operands.len(), 2));
        };
        let fraction = self.formulas.input(Input::Random);
        self.apply("lerp", &[min, max, fraction])
    }

    fn number(&mut self) -> Parsed {
        let start = self.rest;
        self.take_while(is_in_number);
        if let Some(exponent) = self.rest.strip_prefix(['e', 'E']) {
            self.rest = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            self.take_while(|character| character.is_ascii_digit());
        }
        let written = &start[..start.len() - self.rest.len()];
        match written.parse() {
            Ok(number) => Ok(self.formulas.number(number)),
            Err(_) => Err(format!("has a bad number `{written}`")),
        }
    }

    /// Adds the node for a function or an operator, and folds it if its operands are constants.
    fn apply(&mut self, name: &str, operands: &[Formula]) -> Parsed {
        let found = FUNCTIONS.iter().find(|(known, ..)| *known == name);
        let Some(&(_, function, count)) = found else {
            let known = FUNCTIONS.iter().map(|(known, ..)| *known).chain(["rand"]);
            let hint = did_you_mean(nearest(name, known));
            return Err(format!("has an unknown function `{name}`{hint}"));
        };
        if count != operands.len() {
            return Err(wrong_count(name, operands.len(), count));
        }
        let mut padded = [Formula::default(); 3];
        padded[..count].copy_from_slice(operands);
        let formula = self.formulas.push(Node::Apply(function, padded));

        let is_constant = |&operand: &Formula| self.formulas.constant(operand).is_some();
        if operands.iter().all(is_constant) {
            let value = self.formulas.evaluate(formula, &mut |_| 0.0);
            self.formulas.0[formula.0 as usize] = Node::Number(value);
        }
        Ok(formula)
    }

    /// Runs a rule that may recurse, within the limit on depth.
    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > limits::DEPTH {
            return Err(format!("is nested past the limit of {}", limits::DEPTH));
        }
        let formula = parse(self)?;
        self.depth -= 1;
        Ok(formula)
    }

    /// Reads `token` if it comes next, and is not just the start of a longer word.
    fn take(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else {
            return false;
        };
        if token.ends_with(is_in_word) && rest.starts_with(is_in_word) {
            return false;
        }
        self.rest = rest;
        true
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start_matches(belongs);
        let taken = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> String {
        let rest = self.rest.trim_start();
        if rest.is_empty() {
            return format!("needs {what} at its end");
        }
        let read = &self.text[..self.text.len() - rest.len()];
        format!("needs {what} at character {}", read.chars().count() + 1)
    }
}

fn wrong_count(function: &str, given: usize, wanted: usize) -> String {
    format!("gives `{function}` {given} values, but it takes {wanted}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f64, String> {
        let mut formulas = Formulas::default();
        let formula = formulas.parse(text, &mut |name| match name {
            "rank" => Ok(Input::Rank),
            _ => Err(name.to_owned()),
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
        for (text, expected) in cases {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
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
        for (text, expected) in cases {
            assert_eq!(value(text), Err(expected.to_owned()));
        }
    }
}
