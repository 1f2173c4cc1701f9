//! A function that ran to its end and gave back the wrong thing.

use super::calls::is_in_place;
use crate::explain::case::{Case, quoted};
use crate::explain::outline::{Callee, Function, Operation, Value};
use crate::phrase;
use crate::phrase::Phrase;

/// The `repr`s of what a test got and of what it wanted.
fn answer<'c>(case: &Case<'c, '_>) -> Option<(&'c str, &'c str)> {
    // A test that raised has a comparison too, but no answer in it.
    let comparison = case.comparison.filter(|_| case.fault.is_none())?;
    let is_output = comparison.call.is_none() && (comparison.input.is_some() || !comparison.diff.is_empty());
    (!is_output).then_some((&comparison.actual, &comparison.expected))
}

/// The learner's function that gave the answer: the one that the test calls, or their only one.
fn tested<'c, 'a>(case: &Case<'c, 'a>) -> Option<&'c Function<'a>> {
    answer(case)?;
    let functions = &case.outline().functions;
    let Some(call) = &case.comparison?.call else {
        return functions.first().filter(|_| functions.len() == 1);
    };
    let (callee, _) = call.split_once('(').filter(|_| call.ends_with(')'))?;
    let name = callee.rsplit('.').next()?;
    functions.iter().rfind(|function| function.name == name)
}

fn gave_none<'c, 'a>(case: &Case<'c, 'a>) -> Option<&'c Function<'a>> {
    answer(case).filter(|(actual, expected)| *actual == "None" && *expected != "None")?;
    tested(case)
}

fn is_print(callee: &Callee) -> bool {
    callee.owner.is_none() && callee.name == "print"
}

/// For a function that returns no value.
pub(super) fn lack_of_return(case: &Case, function: &Function) -> Phrase {
    let mut operations = case.outline().operations_in(&function.lines);
    match operations.any(|(_, operation)| matches!(operation, Operation::Call(callee) if is_print(callee))) {
        true => phrase!("explain-prints-instead-of-returning", function = function.name),
        false => phrase!("explain-no-return", function = function.name),
    }
}

pub fn nothing_returned(case: &Case) -> Option<Phrase> {
    let function = gave_none(case)?;
    let returns_print = |(_, value): &(u32, Value)| matches!(value, Value::Call(callee) if is_print(callee));
    function.returns.iter().all(returns_print).then(|| lack_of_return(case, function))
}

pub fn in_place_result_returned(case: &Case) -> Option<Phrase> {
    gave_none(case)?.returns.iter().find_map(|(line, value)| match value {
        Value::Call(callee) if is_in_place(callee) => {
            Some(phrase!("explain-in-place-method", method = callee.name, line = *line))
        }
        _ => None,
    })
}

pub fn return_not_reached(case: &Case) -> Option<Phrase> {
    let function = gave_none(case).filter(|function| !function.always_leaves)?;
    Some(phrase!("explain-return-not-reached", function = function.name))
}

pub fn function_returned(case: &Case) -> Option<Phrase> {
    let (actual, expected) = answer(case)?;
    let is_function =
        |text: &str| ["<function ", "<built-in ", "<bound method "].iter().any(|start| text.starts_with(start));
    (is_function(actual) && !is_function(expected)).then(|| phrase!("explain-function-not-called"))
}

pub fn text_returned_for_value(case: &Case) -> Option<Phrase> {
    let (actual, expected) = answer(case)?;
    let is_quoted = actual.strip_prefix('\'')?.strip_suffix('\'')? == expected;
    is_quoted.then(|| phrase!("explain-text-returned-for-value", value = quoted(expected)))
}

pub fn wrong_collection_returned(case: &Case) -> Option<Phrase> {
    fn opened(text: &str) -> Option<(&str, &str)> {
        let list = || Some(("list", text.strip_prefix('[')?.strip_suffix(']')?));
        let tuple = || Some(("tuple", text.strip_prefix('(')?.strip_suffix(')')?));
        list().or_else(tuple).map(|(kind, items)| (kind, items.trim_end_matches(',')))
    }
    let (actual, expected) = answer(case)?;
    let ((actual, items), (expected, wanted)) = (opened(actual)?, opened(expected)?);
    (actual != expected && items == wanted)
        .then(|| phrase!("explain-wrong-collection-returned", actual = actual, expected = expected))
}

pub fn removal_while_looping(case: &Case) -> Option<Phrase> {
    let (function, outline) = (tested(case)?, case.outline());
    let inside = outline.loops.iter().filter(|each| !each.is_while && function.lines.contains(each.lines.start()));
    inside.take(20).find_map(|each| {
        let line = outline.removal_from(each.head, &each.lines)?;
        Some(phrase!("explain-removal-while-looping", sequence = quoted(each.head), line = line))
    })
}

pub fn return_in_first_pass(case: &Case) -> Option<Phrase> {
    let function = tested(case)?;
    let cut_short =
        case.outline().loops.iter().find(|each| each.runs_once && function.lines.contains(each.lines.start()))?;
    Some(phrase!("explain-return-in-first-pass", line = *cut_short.lines.start()))
}
