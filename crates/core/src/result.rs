//! What a check or a run gives back. Hosts store these, so fields are only ever added.

use serde::{Deserialize, Serialize};

use crate::exercise::{Files, StyleStrategy, Text};
use crate::phrase::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Grade {
    Correct,
    PartiallyCorrect,
    Incorrect,
    /// The work could not be judged. Nothing that a learner writes causes it.
    GradingError,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CheckResult {
    pub exercise_id: String,
    pub grade: Grade,
    /// From 0 to 1; `null` with `GRADING_ERROR`, so that no host records a zero.
    pub score: Option<f64>,
    /// The entry file as it was graded.
    pub code: String,
    /// Every file as it was graded, where the learner has more than one.
    #[serde(default, skip_serializing_if = "Files::is_empty")]
    pub files: Files,
    /// In the author's order, visible ones first.
    pub tests: Vec<TestResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Point>,
    /// One for each of the exercise's constraints that is switched on, kept or broken.
    /// After a syntax error, only those with a weight.
    pub constraints: Vec<ConstraintResult>,
    pub feedback: Vec<Feedback>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learner_tests: Option<LearnerTestsResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<StyleResult>,
    pub stdout: String,
    pub stderr: String,
    pub error: Option<Fault>,
}

impl CheckResult {
    /// The result for work that could not be judged.
    pub fn ungraded(exercise_id: &str, code: &str, fault: Fault) -> Self {
        Self {
            exercise_id: exercise_id.into(),
            grade: Grade::GradingError,
            score: None,
            code: code.into(),
            files: Files::new(),
            tests: Vec::new(),
            points: Vec::new(),
            constraints: Vec::new(),
            feedback: Vec::new(),
            learner_tests: None,
            style: None,
            stdout: String::new(),
            stderr: String::new(),
            error: Some(fault),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ConstraintResult {
    pub passed: bool,
    /// `null` where breaking the rule forfeits the tests' marks.
    pub weight: Option<f64>,
    /// The rule in our own words, such as "Use at most 2 of: loops."
    pub rule: Phrase,
    /// For a broken rule, in English: the author's message, or else `rule`.
    pub message: Option<String>,
    /// For a broken rule: the author's message, as Markdown in each of its languages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    /// The line of the first of `places`.
    pub line: Option<u32>,
    /// Where the rule is broken. Empty when something is missing.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: u32,
}

/// The message of a feedback rule that applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Feedback {
    /// Markdown.
    pub message: Text,
    pub group: Option<String>,
}

/// The marks for the learner's own asserts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LearnerTestsResult {
    /// The required cases, then the faulty implementations.
    pub items: Vec<LearnerTestItem>,
    /// Why some or all of the items could not be assessed, in English.
    pub message: Option<String>,
    /// `message` as data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Phrase>,
    /// Asserts that earned nothing, and cost nothing.
    pub ignored: Vec<IgnoredAssert>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LearnerTestItem {
    pub name: Text,
    /// A faulty implementation to catch, and not a case to cover.
    pub faulty: bool,
    pub weight: f64,
    pub passed: bool,
    /// The author's Markdown, for a mark that was not earned.
    pub message: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct IgnoredAssert {
    /// From 1, in the entry file.
    pub line: u32,
    /// Why, in English.
    pub message: String,
    pub phrase: Phrase,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StyleResult {
    /// With `fail`, any violation forfeits the tests' marks.
    pub strategy: StyleStrategy,
    pub violations: Vec<StyleViolation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct StyleViolation {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// Such as `E225`.
    pub code: String,
    /// pycodestyle's own words, in English.
    pub message: String,
}

/// A named point, earned when every test that carries it passes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct Point {
    pub name: String,
    pub earned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Passed,
    /// A wrong answer.
    Failed,
    /// Any other exception.
    Errored,
    Timeout,
    Memory,
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub hidden: bool,
    pub weight: f64,
    pub status: Status,
    /// Only for a test that did not pass and whose hint may be shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    /// Absent for a hidden test, unless the command line asked for it.
    #[serde(flatten)]
    pub detail: Option<TestDetail>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TestDetail {
    /// A suite's cases are named `Class::method`, `function` or `function[id]`.
    pub name: String,
    /// The name in each language, where the author gave several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Text>,
    /// The suite that the case belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Why it did not pass, in English.
    pub message: Option<String>,
    /// `message` as data, where it is one of our own sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Phrase>,
    pub duration_ms: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// The exception or limit that ended the test.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Fault>,
    /// A plain sentence that names the likely mistake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// What a failed test wanted beside what it got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The call that was made, as Python.
    pub call: Option<String>,
    /// What the program was given on standard input.
    pub input: Option<String>,
    pub expected: String,
    pub actual: String,
    /// For output: both texts line by line, with invisible differences made visible.
    pub diff: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct DiffLine {
    pub side: Side,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum FaultKind {
    Syntax,
    Runtime,
    Timeout,
    Memory,
    /// The author's.
    Exercise,
    /// Ours, the network's or the browser's: trying again can help.
    Infrastructure,
    /// Stopped, or overtaken by a newer check.
    Cancelled,
}

/// Something that went wrong, and whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub kind: FaultKind,
    /// In English. For an exception, Python's own last line, such as `KeyError: 'a'`.
    pub message: String,
    /// From 1, in the learner's `file`.
    pub line: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// `message` as data, where it is one of our own sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Phrase>,
    /// The learner's frames only, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traceback: Vec<Frame>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        let (message, traceback) = (message.into(), Vec::new());
        Self { kind, message, line: None, file: None, phrase: None, traceback, explanation: None }
    }

    pub fn phrased(kind: FaultKind, phrase: Phrase) -> Self {
        let fault = Self::new(kind, phrase.english());
        Self { phrase: Some(phrase), ..fault }
    }

    pub fn cancelled() -> Self {
        Self::phrased(FaultKind::Cancelled, crate::phrase!("fault-cancelled"))
    }

    /// One line for each of the author's mistakes.
    pub fn of_exercise(problems: &[crate::exercise::Problem]) -> Self {
        let lines: Vec<String> = problems.iter().map(ToString::to_string).collect();
        Self::new(FaultKind::Exercise, lines.join("\n"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Frame {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// `<module>` at the top level.
    pub function: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct Explanation {
    /// In English; backticks mark code.
    pub message: String,
    pub phrase: Phrase,
    /// The whole file with the mistake mended, where that is safe to offer in one click.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Files>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct RunResult {
    pub stdout: String,
    pub stderr: String,
    pub error: Option<Fault>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
}

/// A turtle drawing or a matplotlib figure. The learner's code made it: show it only in an `<img>`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(tag = "format", content = "data", rename_all = "camelCase")]
pub enum Picture {
    Svg(String),
    /// Base64.
    Png(String),
}
