//! What a rule may look at.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::outline::{Function, Operation, Outline};
use crate::exercise::Files;
use crate::result::{Comparison, Fault, FaultKind};

const MAX_QUOTED_CHARS: usize = 60;

/// The learner's files, each parsed when a rule first needs it.
pub struct Program<'a> {
    pub files: &'a Files,
    pub entry_file: &'a str,
    outlines: BTreeMap<&'a str, OnceCell<Outline<'a>>>,
    unknown: Outline<'a>,
}

impl<'a> Program<'a> {
    pub fn new(files: &'a Files, entry_file: &'a str) -> Self {
        let outlines = files.keys().map(|path| (path.as_str(), OnceCell::new())).collect();
        Self { files, entry_file, outlines, unknown: Outline::default() }
    }

    fn source(&self, path: &str) -> &'a str {
        self.files.get(path).map_or("", String::as_str)
    }

    fn outline(&self, path: &str) -> &Outline<'a> {
        let parse = || Outline::of(self.source(path));
        self.outlines.get(path).map_or(&self.unknown, |cell| cell.get_or_init(parse))
    }
}

/// One error or wrong answer.
pub struct Case<'c, 'a> {
    pub program: &'c Program<'a>,
    pub fault: Option<&'c Fault>,
    pub comparison: Option<&'c Comparison>,
    /// The error arose while a check imported the learner's file.
    pub on_import: bool,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn is(&self, kind: FaultKind) -> bool {
        self.fault.is_some_and(|fault| fault.kind == kind)
    }

    /// Fits `pattern` to the start of Python's message, and gives the text at each `{}`.
    pub fn error<const N: usize>(&self, pattern: &str) -> Option<[&'c str; N]> {
        let mut literals = pattern.split("{}");
        let mut rest = self.fault?.message.strip_prefix(literals.next()?)?;
        let mut captures = Vec::new();
        for literal in literals {
            let (capture, after) = if literal.is_empty() { (rest, "") } else { rest.split_once(literal)? };
            captures.push(capture);
            rest = after;
        }
        captures.try_into().ok()
    }

    /// The first of several patterns that fits.
    pub fn any_error<const N: usize>(&self, patterns: &[&str]) -> Option<[&'c str; N]> {
        patterns.iter().find_map(|pattern| self.error(pattern))
    }

    /// Python's own "Did you mean".
    pub fn suggestion(&self) -> Option<&'c str> {
        let [_, name] = self.error("{}Did you mean: '{}'")?;
        Some(name)
    }

    /// `None` where the error arose outside the learner's code.
    pub fn line(&self) -> Option<u32> {
        self.fault?.line
    }

    /// The file of the error, or else the entry file.
    pub fn path(&self) -> &'c str {
        let file = self.fault.and_then(|fault| fault.line.and(fault.file.as_deref()));
        file.unwrap_or(self.program.entry_file)
    }

    pub fn source(&self) -> &'a str {
        self.program.source(self.path())
    }

    pub fn line_text(&self) -> Option<&'a str> {
        self.source().lines().nth(self.line()?.checked_sub(1)? as usize)
    }

    pub fn outline(&self) -> &'c Outline<'a> {
        self.program.outline(self.path())
    }

    /// The innermost function round the error.
    pub fn function(&self) -> Option<&'c Function<'a>> {
        let line = self.line()?;
        self.outline().functions.iter().rfind(|function| function.lines.contains(&line))
    }

    /// What the line of the error does.
    pub fn operations(&self) -> impl Iterator<Item = &'c Operation<'a>> + use<'c, 'a> {
        let line = self.line();
        let on_line = self.outline().operations.iter().filter(move |(at, _)| Some(*at) == line);
        on_line.map(|(_, operation)| operation)
    }
}

/// Code or a value, made fit to stand between backticks in a sentence.
pub fn quoted(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() || c == '`' { ' ' } else { c });
    let mut short: String = characters.by_ref().take(MAX_QUOTED_CHARS).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}
