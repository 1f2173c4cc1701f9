//! Marks the learner's own asserts, apart from whether their function is right.
//!
//! The asserts never run against the learner's function. Each is probed on its own, so one that
//! fails or never ends cannot cost another its marks.

mod asserts;

use serde::Serialize;

use asserts::Asserts;

use crate::exercise::{LearnerTests, Text};
use crate::phrase;
use crate::phrase::Phrase;
use crate::result::{Fault, IgnoredAssert, LearnerTestItem, LearnerTestsResult};

/// Each call costs a run of the file, so asserts past this many calls are ignored.
const MAX_CALLS: usize = 200;

/// Whether a file asserts outside its functions and classes. One that does not parse counts if it has the word.
pub fn has_asserts(source: &str) -> bool {
    Asserts::find(source, "").map_or_else(|_| source.contains("assert"), |asserts| !asserts.all.is_empty())
}

/// One run of the learner's file with a single assert rewritten.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Probe {
    /// Reaches the sandbox as the entry file.
    #[serde(skip)]
    pub source: String,
    pub as_main: bool,
    pub function: String,
    pub inquiry: Inquiry,
}

/// What is answered each time that the rewritten assert is reached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Inquiry {
    /// For each lambda, whether it holds for the call's arguments.
    #[cfg_attr(feature = "schema", schemars(title = "ArgumentsInquiry"))]
    Arguments { predicates: Vec<String> },
    /// Whether the assert holds with the function that this code defines.
    #[cfg_attr(feature = "schema", schemars(title = "VerdictInquiry"))]
    Verdict { implementation: String },
}

/// The distinct answers to a probe; `None` where it ran into a limit.
pub type Answers = Option<Vec<Vec<bool>>>;

/// The entry file as the author's tests see it. One that does not parse is left for Python to report.
pub fn without_asserts(source: &str) -> String {
    Asserts::find(source, "").map_or_else(|_| source.into(), |asserts| asserts.rewrite(None))
}

/// Every mark lost, as for a file that fails outside its asserts.
pub fn unassessed(tests: &LearnerTests) -> LearnerTestsResult {
    marks(tests, &[], &[], Vec::new(), Some(phrase!("learner-tests-unassessed")))
}

/// Marks a file that runs without its asserts. `ask` fails only where the work cannot be judged.
pub async fn mark(
    tests: &LearnerTests,
    source: &str,
    mut ask: impl AsyncFnMut(Probe) -> Result<Answers, Fault>,
) -> Result<LearnerTestsResult, Fault> {
    let Ok(asserts) = Asserts::find(source, &tests.function_name) else { return Ok(unassessed(tests)) };
    let probe = |index: usize, expression: &str, inquiry| Probe {
        source: asserts.rewrite(Some((index, expression))),
        as_main: asserts.all[index].needs_main,
        function: tests.function_name.clone(),
        inquiry,
    };
    let valid = tests.valid.as_deref().unwrap_or("lambda *arguments, **named: True");
    let predicates = std::iter::once(valid).chain(tests.required_cases.iter().map(|case| case.when.as_str()));
    let about_arguments = Inquiry::Arguments { predicates: predicates.map(|code| code.trim().into()).collect() };

    let mut covered = vec![false; tests.required_cases.len()];
    let (mut wholly_valid, mut ignored, mut calls) = (Vec::new(), Vec::new(), 0);
    for (index, assert) in asserts.all.iter().enumerate() {
        calls += assert.calls.len();
        if calls > MAX_CALLS {
            ignored.push(ignore(assert.line, phrase!("learner-tests-too-many", count = MAX_CALLS)));
            break;
        }
        let mut answers = Vec::new();
        for call in &assert.calls {
            answers.extend(ask(probe(index, call, about_arguments.clone())).await?.unwrap_or_default());
        }
        let valid_answers: Vec<_> = answers.iter().filter_map(|answer| answer.strip_prefix(&[true])).collect();
        for answer in &valid_answers {
            covered.iter_mut().zip(*answer).for_each(|(is_covered, holds)| *is_covered |= holds);
        }
        let function = &tests.function_name;
        match (answers.len(), valid_answers.len()) {
            _ if assert.calls.is_empty() => {
                ignored.push(ignore(assert.line, phrase!("learner-tests-no-call", function = function)))
            }
            (0, _) => ignored.push(ignore(assert.line, phrase!("learner-tests-no-arguments"))),
            (_, 0) => ignored.push(ignore(assert.line, phrase!("learner-tests-invalid", function = function))),
            (all, valid) if all == valid => wholly_valid.push(index),
            _ => {}
        }
    }

    let mut first_to_fail = async |implementation: &str| {
        for &index in &wholly_valid {
            let inquiry = Inquiry::Verdict { implementation: implementation.into() };
            let answers = ask(probe(index, &asserts.all[index].condition, inquiry)).await?;
            if answers.is_none_or(|answers| answers.contains(&vec![false])) {
                return Ok(Some(asserts.all[index].line));
            }
        }
        Ok::<_, Fault>(None)
    };
    let mut caught = Vec::new();
    if let Some(solution) = &tests.published_solution {
        // Were a wrong assert merely left out, guessing every expected value would catch everything.
        if let Some(line) = first_to_fail(solution).await? {
            return Ok(marks(tests, &covered, &[], ignored, Some(phrase!("learner-tests-reject-right", line = line))));
        }
        for faulty in &tests.faulty_implementations {
            caught.push(first_to_fail(&faulty.code).await?.is_some());
        }
    }
    Ok(marks(tests, &covered, &caught, ignored, None))
}

fn ignore(line: u32, phrase: Phrase) -> IgnoredAssert {
    IgnoredAssert { line, message: phrase.english(), phrase }
}

/// An item past the end of `covered` or `caught` was not assessed: it has neither marks nor advice.
fn marks(
    tests: &LearnerTests,
    covered: &[bool],
    caught: &[bool],
    ignored: Vec<IgnoredAssert>,
    phrase: Option<Phrase>,
) -> LearnerTestsResult {
    let item =
        |name: &Text, weight: Option<f64>, message: &Option<Text>, faulty, earned: Option<&bool>| LearnerTestItem {
            name: name.clone(),
            faulty,
            weight: weight.unwrap_or(1.0),
            passed: earned == Some(&true),
            message: message.clone().filter(|_| earned == Some(&false)),
        };
    let cases = tests
        .required_cases
        .iter()
        .enumerate()
        .map(|(index, case)| item(&case.name, case.weight, &case.message, false, covered.get(index)));
    let faulty = tests
        .faulty_implementations
        .iter()
        .enumerate()
        .map(|(index, faulty)| item(&faulty.name, faulty.weight, &faulty.message, true, caught.get(index)));
    LearnerTestsResult {
        items: cases.chain(faulty).collect(),
        message: phrase.as_ref().map(Phrase::english),
        phrase,
        ignored,
    }
}
