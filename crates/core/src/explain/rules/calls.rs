//! Calls that were left out, or made wrongly, or whose result was misread.

use std::collections::BTreeSet;

use super::types::involves;
use crate::explain::case::{Case, quoted};
use crate::explain::outline::{Binding, Callee, Operation, Value};
use crate::phrase;
use crate::phrase::Phrase;

/// Methods that change their object and give back `None`.
const IN_PLACE_METHODS: [&str; 9] =
    ["add", "append", "clear", "extend", "insert", "remove", "reverse", "sort", "update"];
const FUNCTION_TYPES: [&str; 3] = ["builtin_function_or_method", "function", "method"];
const OFTEN_SHADOWED: [&str; 12] =
    ["dict", "input", "int", "len", "list", "max", "min", "print", "range", "sorted", "str", "sum"];

pub(super) fn is_in_place(callee: &Callee) -> bool {
    callee.owner.is_some() && IN_PLACE_METHODS.contains(&callee.name)
}

/// The bindings in reach of the names that the line of the error mentions.
fn mentioned<'c, 'a>(case: &Case<'c, 'a>) -> impl Iterator<Item = &'c Binding<'a>> + use<'c, 'a> {
    let line = case.line_text().unwrap_or_default();
    let words: BTreeSet<_> = line.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let in_reach = case.outline().bindings_of(case.function()).chain(case.outline().bindings_of(None));
    in_reach.filter(move |binding| words.contains(binding.name))
}

/// The calls whose results the line of the error may be using, each with its line.
fn sources<'a>(case: &Case<'_, 'a>) -> Vec<(u32, Callee<'a>)> {
    let stored = mentioned(case).filter_map(|binding| match binding.value? {
        Value::Call(callee) => Some((binding.line, callee)),
        _ => None,
    });
    // A call that is the whole statement has a result that nothing uses.
    let statement = case.line_text().unwrap_or_default().trim();
    let is_statement =
        |callee: &Callee| statement.starts_with(&format!("{}.{}(", callee.owner.unwrap_or_default(), callee.name));
    let direct = case.operations().filter_map(|operation| match operation {
        Operation::Call(callee) if !is_statement(callee) => Some((case.line()?, *callee)),
        _ => None,
    });
    stored.chain(direct).collect()
}

pub fn result_of_in_place_method(case: &Case) -> Option<Phrase> {
    involves(case, "NoneType")?;
    let (line, callee) = sources(case).into_iter().find(|(_, callee)| is_in_place(callee))?;
    Some(phrase!("explain-in-place-method", method = callee.name, line = line))
}

pub fn result_of_function_without_return(case: &Case) -> Option<Phrase> {
    involves(case, "NoneType")?;
    let called: BTreeSet<_> = sources(case).into_iter().map(|(_, callee)| callee.name).collect();
    let function = case
        .outline()
        .functions
        .iter()
        .find(|function| function.returns.is_empty() && called.contains(function.name))?;
    Some(super::answers::lack_of_return(case, function))
}

pub fn brackets_for_call(case: &Case) -> Option<Phrase> {
    let [kind] = case.error("TypeError: '{}' object is not subscriptable")?;
    let is_function = FUNCTION_TYPES.contains(&kind);
    (is_function && stored_method(case).is_none()).then(|| phrase!("explain-brackets-for-call"))
}

fn stored_method<'a>(case: &Case<'_, 'a>) -> Option<(u32, &'a str)> {
    mentioned(case).find_map(|binding| match binding.value? {
        Value::Attribute(method) => Some((binding.line, method)),
        _ => None,
    })
}

pub fn function_not_called(case: &Case) -> Option<Phrase> {
    FUNCTION_TYPES.iter().find_map(|kind| involves(case, kind))?;
    Some(match stored_method(case) {
        Some((line, method)) => {
            phrase!("explain-method-not-called", method = quoted(method), line = line)
        }
        None => phrase!("explain-function-not-called"),
    })
}

pub fn shadowed_function(case: &Case) -> Option<Phrase> {
    let [_] = case.error("TypeError: '{}' object is not callable")?;
    let is_called = |name| case.line_text().is_some_and(|line| line.contains(&format!("{name}(")));
    let shadow = mentioned(case).find(|binding| OFTEN_SHADOWED.contains(&binding.name) && is_called(binding.name))?;
    Some(phrase!("explain-shadowed-function", name = shadow.name, line = shadow.line))
}

pub fn not_a_function(case: &Case) -> Option<Phrase> {
    let [kind] = case.error("TypeError: '{}' object is not callable")?;
    Some(match kind {
        "list" | "tuple" | "str" | "dict" => phrase!("explain-parentheses-for-index", kind = kind),
        _ => phrase!("explain-not-a-function", kind = quoted(kind)),
    })
}

pub fn too_many_arguments(case: &Case) -> Option<Phrase> {
    let [function, takes, _, given] = case.error("TypeError: {}() takes {} positional {} but {} w")?;
    let name = function.rsplit('.').next()?;
    let is_method = function.contains('.') && !function.contains("<locals>");
    let definition = case.outline().functions.iter().find(|function| function.name == name);
    Some(match definition {
        Some(method) if is_method && method.parameters.first() != Some(&"self") => {
            phrase!("explain-method-without-self", function = name)
        }
        _ => {
            phrase!("explain-too-many-arguments", function = quoted(name), takes = quoted(takes), given = quoted(given))
        }
    })
}

pub fn missing_arguments(case: &Case) -> Option<Phrase> {
    let [function, _, names] = case.error("TypeError: {}() missing {}: {}")?;
    let names = quoted(&names.replace(", and", ",").replace(" and ", ", ").replace('\'', ""));
    Some(phrase!("explain-missing-arguments", function = quoted(function), names = names))
}
