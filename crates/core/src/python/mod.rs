//! Python source as a syntax tree. All parsing goes through here, never straight to ruff, because
//! a tree that is too deep overflows the stack and takes the whole wasm module down.

mod nesting;

use std::fmt;

use ruff_python_ast::token::Tokens;
use ruff_python_ast::{Expr, ModModule, PySourceType, Stmt};
use ruff_python_parser::{ParseError, Parsed};
use ruff_source_file::LineIndex;
use ruff_text_size::TextSize;

/// Why source has no tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Unparsable {
    /// `message` is ruff's, for authors; learners get Python's own.
    Syntax { message: String, line: u32 },
    /// Python itself may accept it.
    TooDeep,
}

impl Unparsable {
    fn syntax(error: &ParseError, lines: &Lines) -> Self {
        Self::Syntax { message: error.error.to_string(), line: lines.line(error.location.start()) }
    }
}

impl fmt::Display for Unparsable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { message, line } => write!(formatter, "syntax error on line {line}: {message}"),
            Self::TooDeep => write!(formatter, "the code is nested too deeply to be read"),
        }
    }
}

/// A parsed file, shallow enough to walk by recursion.
pub struct Module<'a> {
    pub source: &'a str,
    pub lines: Lines,
    parsed: Parsed<ModModule>,
}

impl<'a> Module<'a> {
    pub fn parse(source: &'a str) -> Result<Self, Unparsable> {
        let module = Self::parse_leniently(source)?;
        match module.parsed.errors().first() {
            Some(error) => Err(Unparsable::syntax(error, &module.lines)),
            None => Ok(module),
        }
    }

    /// Makes what it can of source with syntax errors; fails only with [`Unparsable::TooDeep`].
    pub fn parse_leniently(source: &'a str) -> Result<Self, Unparsable> {
        nesting::check(source)?;
        let parsed = ruff_python_parser::parse_unchecked_source(source, PySourceType::Python);
        Ok(Self { source, lines: Lines::new(source), parsed })
    }

    pub fn body(&self) -> &[Stmt] {
        self.parsed.suite()
    }

    pub fn tokens(&self) -> &Tokens {
        self.parsed.tokens()
    }
}

/// Parses one expression, as `eval` would.
pub fn parse_expression(source: &str) -> Result<Expr, Unparsable> {
    nesting::check(source)?;
    match ruff_python_parser::parse_expression(source) {
        Ok(parsed) => Ok(parsed.into_expr()),
        Err(error) => Err(Unparsable::syntax(&error, &Lines::new(source))),
    }
}

/// Turns the byte offsets of a tree into lines.
pub struct Lines(LineIndex);

impl Lines {
    pub fn new(source: &str) -> Self {
        Self(LineIndex::from_source_text(source))
    }

    /// From 1.
    pub fn line(&self, offset: TextSize) -> u32 {
        self.0.line_index(offset).get() as u32
    }
}
