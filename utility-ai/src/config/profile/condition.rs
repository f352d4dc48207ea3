//! Conditions, such as `health < 20 and not (shielded or context in (Solo, Group))`.

use super::scope::{Operand, Scope};
use crate::config::document::Entry;
use crate::config::{ConfigError, ConfigProblem};
use crate::model::names;
use crate::profile::program::{Code, Op, REGISTERS, Test};

const MAX_CONDITION_BYTES: usize = 2000;
const MAX_DEPTH: usize = 32;

const TESTS: [(&str, Test); 7] = [
    ("<", Test::Below),
    ("<=", Test::AtMost),
    ("==", Test::Equal),
    ("=", Test::Equal),
    ("!=", Test::Unequal),
    (">=", Test::AtLeast),
    (">", Test::Above),
];

impl Scope<'_> {
    /// Code that leaves the condition's truth in `register`.
    pub(super) fn condition(&mut self, entry: Entry<'_>, register: usize) -> Result<Code, ConfigError> {
        let start = self.program.ops.len();
        self.parse(entry, |parser| parser.any(register))?;
        Ok(self.program.code_since(start, register))
    }

    /// The condition in parts that must all hold, each with its text.
    pub(super) fn gates(&mut self, entry: Entry<'_>) -> Result<Vec<(String, Code)>, ConfigError> {
        self.parse(entry, |parser| {
            let is_conjunction = !parser.has_outer_or();
            let mut gates = Vec::new();
            loop {
                let (start, text) = (parser.scope.program.ops.len(), parser.rest);
                if is_conjunction {
                    parser.single(0)?;
                } else {
                    parser.any(0)?;
                }
                let text = text[..text.len() - parser.rest.len()].trim().to_owned();
                gates.push((text, parser.scope.program.code_since(start, 0)));
                if !parser.take("and") {
                    return Ok(gates);
                }
            }
        })
    }

    fn parse<T>(
        &mut self,
        entry: Entry<'_>,
        read: impl FnOnce(&mut Parser<'_, '_, '_>) -> Result<T, ConfigProblem>,
    ) -> Result<T, ConfigError> {
        let text = entry.value().as_str().ok_or_else(|| entry.expected("a condition in quotes"))?;
        if text.len() > MAX_CONDITION_BYTES {
            return Err(entry.invalid(format!("a condition may be {MAX_CONDITION_BYTES} bytes long at most")));
        }
        let mut parser = Parser { scope: self, text, rest: text, depth: 0 };
        let result = read(&mut parser)
            .and_then(|read| if parser.peek().is_empty() { Ok(read) } else { Err(parser.expected("`and` or `or`")) });
        result.map_err(|problem| entry.error(problem))
    }
}

struct Parser<'s, 'a, 't> {
    scope: &'s mut Scope<'a>,
    text: &'t str,
    rest: &'t str,
    depth: usize,
}

/// The first word, number or sign of `text`, and what follows it. At the end, the token is empty.
fn split_token(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let run = |belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    let length = match text.chars().next() {
        None => 0,
        Some('<' | '>' | '=' | '!') => run(|c| "<>=!".contains(c)),
        Some(first) => run(|c| c.is_alphanumeric() || "_.-+".contains(c)).max(first.len_utf8()),
    };
    text.split_at(length)
}

impl<'t> Parser<'_, '_, 't> {
    fn peek(&self) -> &'t str {
        split_token(self.rest).0
    }

    fn next(&mut self) -> &'t str {
        let token;
        (token, self.rest) = split_token(self.rest);
        token
    }

    fn take(&mut self, token: &str) -> bool {
        self.peek().eq_ignore_ascii_case(token) && !self.next().is_empty()
    }

    fn require(&mut self, token: &str) -> Result<(), ConfigProblem> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, expected: &str) -> ConfigProblem {
        let found = match self.peek() {
            "" => "the end".to_owned(),
            token => format!("`{}`", names::excerpt(token)),
        };
        ConfigProblem::Syntax(format!("in `{}`: expected {expected}, but found {found}", names::excerpt(self.text)))
    }

    fn has_outer_or(&self) -> bool {
        let (mut rest, mut depth) = (self.rest, 0);
        loop {
            let token;
            (token, rest) = split_token(rest);
            match token {
                "" => return false,
                "(" => depth += 1,
                ")" => depth -= 1,
                _ if depth == 0 && token.eq_ignore_ascii_case("or") => return true,
                _ => {}
            }
        }
    }

    fn any(&mut self, register: usize) -> Result<(), ConfigProblem> {
        self.all(register)?;
        while self.take("or") {
            self.all(register + 1)?;
            self.scope.program.push(register, Op::OrNext);
        }
        Ok(())
    }

    fn all(&mut self, register: usize) -> Result<(), ConfigProblem> {
        self.single(register)?;
        while self.take("and") {
            self.single(register + 1)?;
            self.scope.program.push(register, Op::AndNext);
        }
        Ok(())
    }

    fn single(&mut self, register: usize) -> Result<(), ConfigProblem> {
        self.depth += 1;
        if register >= REGISTERS || self.depth > MAX_DEPTH {
            return Err(ConfigProblem::Invalid(format!("`{}` is nested too deeply", names::excerpt(self.text))));
        }
        if self.take("(") {
            self.any(register)?;
            self.require(")")?;
        } else {
            let op = if self.take("not") {
                self.single(register)?;
                Op::Not
            } else if self.take("context") {
                self.contexts()?
            } else {
                self.comparison()?
            };
            self.scope.program.push(register, op);
        }
        self.depth -= 1;
        Ok(())
    }

    fn contexts(&mut self) -> Result<Op, ConfigProblem> {
        let set = if self.take("==") || self.take("=") {
            self.context()?
        } else if self.take("!=") {
            !self.context()?
        } else if self.take("in") {
            self.context_list()?
        } else if self.take("not") {
            self.require("in")?;
            !self.context_list()?
        } else {
            return Err(self.expected("`==`, `!=`, `in` or `not in`"));
        };
        let sets = &mut self.scope.program.context_sets;
        sets.push(set);
        Ok(Op::InContexts(sets.len() as u32 - 1))
    }

    fn context_list(&mut self) -> Result<u128, ConfigProblem> {
        self.require("(")?;
        let mut set = self.context()?;
        while self.take(",") {
            set |= self.context()?;
        }
        self.require(")")?;
        Ok(set)
    }

    fn context(&mut self) -> Result<u128, ConfigProblem> {
        if !self.peek().starts_with(char::is_alphanumeric) {
            return Err(self.expected("a context's name"));
        }
        let name = self.next();
        Ok(1 << self.scope.matrix.context(name)?.index())
    }

    fn comparison(&mut self) -> Result<Op, ConfigProblem> {
        let left = self.operand()?;
        let (test, right) = match TESTS.iter().find(|(sign, _)| self.take(sign)) {
            Some(&(_, test)) => (test, self.operand()?),
            None => (Test::Unequal, Operand::Number(0.0)),
        };
        match (left, right) {
            (Operand::Input(input), Operand::Number(with)) => Ok(Op::Compare { input, test, with }),
            (Operand::Number(with), Operand::Input(input)) => Ok(Op::Compare { input, test: test.mirrored(), with }),
            (Operand::Input(input), Operand::Input(with)) => Ok(Op::CompareInputs { input, test, with }),
            (Operand::Number(_), Operand::Number(_)) => {
                let whole = names::excerpt(self.text);
                Err(ConfigProblem::Invalid(format!("in `{whole}`: a comparison needs an input on one side")))
            }
        }
    }

    fn operand(&mut self) -> Result<Operand, ConfigProblem> {
        let token = self.peek();
        let operand = match token.to_ascii_lowercase().as_str() {
            "true" => Operand::Number(1.0),
            "false" => Operand::Number(0.0),
            _ if token.starts_with(char::is_alphabetic) => self.scope.operand(token)?,
            _ => match token.parse::<f32>() {
                Ok(number) if number.is_finite() => Operand::Number(number),
                _ => return Err(self.expected("an input or a number")),
            },
        };
        self.next();
        Ok(operand)
    }
}
