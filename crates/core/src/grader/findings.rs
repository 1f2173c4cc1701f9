//! The parts of a check besides the author's tests: constraints, style, feedback and the learner's own asserts.

use super::plan::Item;
use super::runner::{Runner, Sandbox};
use super::verdict::End;
use super::workspace::Workspace;
use crate::constraints;
use crate::exercise::{Exercise, Files, Problem, StyleStrategy};
use crate::feedback::{Outcomes, Tested};
use crate::learner_tests::{self, Inquiry, Probe};
use crate::protocol::{Job, Request};
use crate::result::{
    ConstraintResult, Fault, FaultKind, Feedback, LearnerTestsResult, Status, StyleResult, StyleViolation, TestResult,
};
use crate::score::Mark;

const DEFAULT_LINE_LENGTH: u32 = 79;

pub struct Findings {
    pub constraints: Vec<ConstraintResult>,
    pub style: Option<StyleResult>,
    pub learner_tests: Option<LearnerTestsResult>,
}

impl Findings {
    /// Whether the author's tests earn nothing.
    pub fn forfeit(&self) -> bool {
        self.constraints.iter().any(|rule| !rule.passed && rule.weight.is_none())
            || self
                .style
                .as_ref()
                .is_some_and(|style| style.strategy == StyleStrategy::Fail && !style.violations.is_empty())
    }

    /// Their own marks, which nothing forfeits.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let of_rules =
            self.constraints.iter().filter_map(|rule| Some(Mark { weight: rule.weight?, earned: rule.passed }));
        let items = self.learner_tests.iter().flat_map(|tests| &tests.items);
        of_rules.chain(items.map(|item| Mark { weight: item.weight, earned: item.passed }))
    }
}

/// Whether anything besides the author's tests carries weight.
pub fn carry_weight(exercise: &Exercise) -> bool {
    let learner_tests = exercise.learner_tests.as_ref().map(learner_tests::unassessed);
    let nothing_earned = Findings { constraints: constraints::unreadable(exercise), style: None, learner_tests };
    nothing_earned.marks().any(|mark| mark.weight > 0.0)
}

impl Workspace<'_> {
    /// The files as the author's tests see them: with `learnerTests`, without the learner's asserts.
    pub fn for_tests(&self) -> Self {
        let mut files = self.files.clone();
        if self.exercise.learner_tests.is_some() && self.too_large().is_none() {
            files
                .entry(self.exercise.entry_file.clone())
                .and_modify(|code| *code = learner_tests::without_asserts(code));
        }
        Self { exercise: self.exercise, files }
    }
}

pub fn feedback(exercise: &Exercise, items: &[Item], tests: &[TestResult]) -> Vec<Feedback> {
    if exercise.feedback.is_empty() {
        return Vec::new();
    }
    outcomes(items, tests.iter().map(|test| test.status)).feedback(&exercise.feedback)
}

/// Feedback rules see hidden tests by name too, so this starts from the plan and not from the result.
pub fn outcomes(items: &[Item], statuses: impl Iterator<Item = Status>) -> Outcomes {
    Outcomes::new(items.iter().zip(statuses).map(|(item, status)| Tested {
        name: item.name.in_language("en"),
        file: item.file.as_deref(),
        hidden: item.hidden,
        status,
    }))
}

fn compiles(load_fault: Option<&Fault>) -> bool {
    load_fault.is_none_or(|fault| fault.kind != FaultKind::Syntax)
}

pub fn check_constraints(written: &Workspace, load_fault: Option<&Fault>) -> Vec<ConstraintResult> {
    if compiles(load_fault) {
        constraints::check(written.exercise, &written.files)
    } else {
        constraints::unreadable(written.exercise)
    }
}

pub async fn check_style(
    written: &Workspace<'_>,
    sandbox: &mut impl Sandbox,
    load_fault: Option<&Fault>,
) -> Result<Option<StyleResult>, Fault> {
    let style =
        written.exercise.style.as_ref().filter(|style| compiles(load_fault) && style.strategy != StyleStrategy::Off);
    let Some(style) = style else { return Ok(None) };
    let max_line_length = style.max_line_length.unwrap_or(DEFAULT_LINE_LENGTH);
    let request = Request::Style { files: written.program().files, max_line_length, ignore: style.ignore.clone() };
    // No code of the learner's runs here, so it does not count against the time for the whole check.
    let observation = Runner::new(sandbox, &written.files, None).run(written.authors_job(request)).await?;
    let found = match observation.end(written.exercise) {
        End::Value(value) => serde_json::from_value(value.clone()).ok(),
        _ => None,
    };
    // Code that is too much for the checker must not thereby pass it. E902 is its code for "not read".
    let unchecked = || StyleViolation {
        file: written.exercise.entry_file.clone(),
        line: 1,
        column: 1,
        code: "E902".into(),
        message: "the style check did not finish".into(),
    };
    Ok(Some(StyleResult { strategy: style.strategy, violations: found.unwrap_or_else(|| vec![unchecked()]) }))
}

fn probe_job(workspace: &Workspace, mut probe: Probe) -> Job {
    let files = Files::from([(workspace.exercise.entry_file.clone(), std::mem::take(&mut probe.source))]);
    Job { files, ..workspace.job(Request::Probe { program: workspace.program(), probe }) }
}

pub async fn mark_asserts(
    written: &Workspace<'_>,
    runner: &mut Runner<'_, impl Sandbox>,
    load_fault: Option<&Fault>,
) -> Result<Option<LearnerTestsResult>, Fault> {
    let Some(tests) = &written.exercise.learner_tests else { return Ok(None) };
    if load_fault.is_some() {
        return Ok(Some(learner_tests::unassessed(tests)));
    }
    let source = &written.files[&written.exercise.entry_file];
    learner_tests::mark(tests, source, async |probe| {
        let observation = runner.run(probe_job(written, probe)).await?;
        Ok(match observation.end(written.exercise) {
            End::Value(answers) => Some(serde_json::from_value(answers.clone()).unwrap_or_default()),
            // The end of the whole check's time says nothing about the assert.
            End::CutShort(_) if !runner.is_out_of_time() => None,
            _ => Some(Vec::new()),
        })
    })
    .await
    .map(Some)
}

/// Loads each of the author's implementations: one that does not define the function would be caught by nothing.
pub async fn implementation_problems(
    workspace: &Workspace<'_>,
    runner: &mut Runner<'_, impl Sandbox>,
) -> Result<Vec<Problem>, Fault> {
    let Some(tests) = &workspace.exercise.learner_tests else { return Ok(Vec::new()) };
    let mut problems = Vec::new();
    for (path, code) in tests.implementations() {
        let inquiry = Inquiry::Verdict { implementation: code.into() };
        let probe = Probe { source: String::new(), as_main: false, function: tests.function_name.clone(), inquiry };
        let fault = runner.run(probe_job(workspace, probe)).await?.fault(workspace.exercise);
        problems.extend(fault.map(|fault| Problem::new(path, fault.message)));
    }
    Ok(problems)
}
