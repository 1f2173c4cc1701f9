//! Plain sentences that name the mistake behind an error or a wrong answer.
//!
//! Rules read a result and the learner's source, never the exercise's tests, so an explanation
//! tells nothing that the result does not. To add one, see [`rules`].

mod case;
mod outline;
mod pieces;
mod rules;
#[cfg(test)]
mod tests;
mod typography;

use crate::exercise::{Exercise, Files};
use crate::result::{CheckResult, Comparison, Explanation, Fault, FaultKind, RunResult, Status, TestDetail};
use case::{Case, Program};

/// Nobody reads more, and each one searches the learner's code.
const MAX_EXPLAINED_TESTS: usize = 200;

/// Fills the `explanation` fields. A failed test has the same one as its `error`.
pub fn annotate_check(result: &mut CheckResult, exercise: &Exercise, files: &Files) {
    let program = Program::new(files, &exercise.entry_file);
    if let Some(fault) = &mut result.error {
        annotate_fault(fault, &program, true);
    }
    let unpassed = result.tests.iter_mut().filter(|test| !matches!(test.status, Status::Passed | Status::Skipped));
    for detail in unpassed.filter_map(|test| test.detail.as_mut()).take(MAX_EXPLAINED_TESTS) {
        detail.explanation = explain_test(detail, result.error.as_ref(), &program);
        if let Some(fault) = &mut detail.error {
            fault.explanation = detail.explanation.clone();
        }
    }
}

/// Fills the `explanation` of the error that ended a run.
pub fn annotate_run(result: &mut RunResult, exercise: &Exercise, files: &Files) {
    if let Some(fault) = &mut result.error {
        annotate_fault(fault, &Program::new(files, &exercise.entry_file), false);
    }
}

fn annotate_fault(fault: &mut Fault, program: &Program, on_import: bool) {
    use FaultKind::{Memory, Runtime, Syntax, Timeout};
    if matches!(fault.kind, Syntax | Runtime | Timeout | Memory) {
        fault.explanation = explain(&Case { program, fault: Some(fault), comparison: None, on_import });
    }
}

fn explain_test(detail: &TestDetail, overall: Option<&Fault>, program: &Program) -> Option<Explanation> {
    let fault = detail.error.as_ref();
    if let Some((own, overall)) = fault.zip(overall)
        && (&own.message, own.line) == (&overall.message, overall.line)
    {
        // A fix holds the whole file, so a result carries it once.
        let Explanation { message, phrase, .. } = overall.explanation.as_ref()?;
        return Some(Explanation { message: message.clone(), phrase: phrase.clone(), fix: None });
    }
    let from_suite = detail.message.as_deref().and_then(unwanted_none);
    explain(&Case { program, fault, comparison: detail.comparison.as_ref().or(from_suite.as_ref()), on_import: false })
}

/// Reads `None` for an answer out of unittest's or pytest's own words.
fn unwanted_none(message: &str) -> Option<Comparison> {
    let rest = message.strip_prefix("None != ").or_else(|| message.strip_prefix("assert None == "))?;
    let call = rest.lines().find_map(|line| Some(line.split_once("where None = ")?.1.into()));
    Some(Comparison { call, actual: "None".into(), expected: rest.lines().next()?.into(), ..Comparison::default() })
}

fn explain(case: &Case) -> Option<Explanation> {
    let (phrase, fix) = match typography::mistake(case) {
        Some((phrase, mended)) => (phrase, Some(mended)),
        None => (rules::ALL.iter().find_map(|rule| rule(case))?, None),
    };
    Some(Explanation { message: phrase.english(), phrase, fix })
}
