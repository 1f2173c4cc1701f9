//! Environment markers, such as `python_version < "3.11" and extra == "plot"`.
//! `pep508_rs` would add `regex` and `url`, with their Unicode tables, to every learner's download.

use std::collections::BTreeSet;

use pep440_rs::{Version, VersionSpecifier};

use super::requirement::normalize;
use super::target::Target;

/// Bounds the recursion on brackets.
const MAX_DEPTH: usize = 32;

/// `None` if the marker is malformed.
pub fn holds(marker: &str, target: &Target, extras: &BTreeSet<String>) -> Option<bool> {
    let mut extras = extras.iter().map(String::as_str).chain([""]);
    extras.try_fold(false, |held, extra| {
        let mut parser = Parser { rest: marker, target, extra };
        let holds = parser.any(0)?;
        parser.rest.trim().is_empty().then_some(held | holds)
    })
}

struct Parser<'a> {
    rest: &'a str,
    target: &'a Target,
    extra: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn any(&mut self, depth: usize) -> Option<bool> {
        let mut holds = self.all(depth)?;
        while self.eat("or") {
            holds |= self.all(depth)?;
        }
        Some(holds)
    }

    fn all(&mut self, depth: usize) -> Option<bool> {
        let mut holds = self.term(depth)?;
        while self.eat("and") {
            holds &= self.term(depth)?;
        }
        Some(holds)
    }

    fn term(&mut self, depth: usize) -> Option<bool> {
        if depth < MAX_DEPTH && self.eat("(") {
            return self.any(depth + 1).filter(|_| self.eat(")"));
        }
        let (left, left_is_extra) = self.value()?;
        let negated = self.eat("not");
        let operator =
            ["in", "===", "==", "!=", "<=", ">=", "~=", "<", ">"].into_iter().find(|token| self.eat(token))?;
        let (right, right_is_extra) = self.value()?;
        let holds = if left_is_extra || right_is_extra {
            compare(&normalize(&left), operator, &normalize(&right))
        } else {
            compare(&left, operator, &right)
        };
        Some(holds != negated)
    }

    /// A string or a variable's value, and whether that variable is `extra`.
    fn value(&mut self) -> Option<(String, bool)> {
        if let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            let (text, rest) = self.rest.split_once(quote)?;
            self.rest = rest;
            return Some((text.into(), false));
        }
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || matches!(c, '_' | '.'));
        match &text[..text.len() - self.rest.len()] {
            "extra" => Some((self.extra.into(), true)),
            name => Some((self.target.variable(name)?, false)),
        }
    }
}

fn compare(left: &str, operator: &str, right: &str) -> bool {
    if let (Ok(version), Ok(specifier)) =
        (left.parse::<Version>(), format!("{operator}{right}").parse::<VersionSpecifier>())
    {
        return specifier.contains(&version);
    }
    match operator {
        "in" => right.contains(left),
        "!=" => left != right,
        "<" | ">" => false,
        _ => left == right,
    }
}
