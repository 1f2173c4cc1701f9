//! Plain sentences that name the mistake behind an error or a wrong answer.

use crate::exercise::{Exercise, Files};
use crate::phrase;
use crate::result::{CheckResult, Explanation, Fault, FaultKind, RunResult};

/// Fills the `explanation` fields. Call it after hidden tests have lost their details.
pub fn annotate_check(result: &mut CheckResult, _exercise: &Exercise, _files: &Files) {
    result.error.iter_mut().for_each(annotate);
    for detail in result.tests.iter_mut().filter_map(|test| test.detail.as_mut()) {
        detail.error.iter_mut().for_each(annotate);
        detail.explanation = detail.error.as_ref().and_then(|fault| fault.explanation.clone());
    }
}

/// Fills the `explanation` of the error that ended a run.
pub fn annotate_run(result: &mut RunResult, _exercise: &Exercise, _files: &Files) {
    result.error.iter_mut().for_each(annotate);
}

fn annotate(fault: &mut Fault) {
    let phrase = match fault.kind {
        FaultKind::Timeout => phrase!("explain-timeout"),
        FaultKind::Memory => phrase!("explain-memory"),
        _ => return,
    };
    fault.explanation = Some(Explanation { message: phrase.english(), phrase, fix: None });
}
