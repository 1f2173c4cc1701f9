use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::Text;

/// One test. Its fields decide its kind: `code`, `expectedOutput`, `functionName` or `file`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Test {
    /// Shown to the learner, and used by feedback rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    /// 1 unless given. In a suite or a table it is for each case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Markdown, shown when the test fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    /// True for a visible test and false for a hidden one, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show_hint: Option<bool>,
    /// Named points. One is earned when every test that carries it passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<String>>,
    /// A table. Each row is a test of its own, named `name[id]`, whose fields replace these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<Vec<Case>>,

    /// Python that passes unless it raises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,

    /// What the program reads from standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// What the program must print.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_output: Option<String>,
    /// How the output is compared; `lines` unless given.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub matching: Option<Matching>,
    /// Capital and small letters in the output count as the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore_case: Option<bool>,
    /// The prompts of `input()` are part of the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_prompts: Option<bool>,

    /// The function to call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_name: Option<String>,
    /// Its arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<Value>>,
    /// In place of `args`: Python literals as between a call's brackets, such as `(1, 2), key={3}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args_literal: Option<String>,
    /// What it must return; `null` is `None`.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected_result: Option<Value>,
    /// In place of `expectedResult`: a Python literal, such as `(1, {2})`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_literal: Option<String>,
    /// The name of the type that it must return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_type: Option<String>,
    /// The relative tolerance for numbers: 1e-9 in a result and none in output, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,

    /// The path of a unittest or pytest file. It exists only while its own cases run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The text of that file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Told from the source unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub framework: Option<Framework>,
    /// Settings for some of the suite's cases. Later entries win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Vec<CaseOverride>>,
}

/// One row of a table of cases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Case {
    /// The row's number, from 1, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// In place of the table's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// In place of the table's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    /// For a code test: variables that its code sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<Map<String, Value>>,
    /// What the program reads from standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// What the program must print.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_output: Option<String>,
    /// The function's arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<Value>>,
    /// In place of `args`: Python literals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args_literal: Option<String>,
    /// What the function must return; `null` is `None`.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected_result: Option<Value>,
    /// In place of `expectedResult`: a Python literal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_literal: Option<String>,
    /// The name of the type that the function must return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_type: Option<String>,
    /// The relative tolerance for numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
}

/// How a program's output is held against `expectedOutput`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Matching {
    /// The same lines, whatever their line ends, trailing white space or final blank lines.
    #[default]
    Lines,
    /// The same text, but for line-end style and white space at its very start and end.
    Trimmed,
    /// The same characters.
    Exact,
    /// The expected text is somewhere in the output.
    Contains,
    /// The expected text is a regular expression, found somewhere in the output.
    Regex,
}

/// Tells `null` from an absent field.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

/// What runs a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Framework {
    Unittest,
    Pytest,
}

/// Settings for the cases of a suite whose names fit a pattern.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CaseOverride {
    /// A case's name, with or without its class; `*` stands for any text.
    #[serde(rename = "match")]
    pub pattern: String,
    /// The weight of each case that fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Markdown, shown when such a case fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Text>,
    /// Named points that these cases carry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<String>>,
}

/// A test with its place in the exercise.
#[derive(Clone, Copy, Debug)]
pub struct ListedTest<'a> {
    pub test: &'a Test,
    pub hidden: bool,
    /// From 0, within its own list.
    pub index: usize,
}

impl ListedTest<'_> {
    /// Such as `hiddenTests[2]`.
    pub fn path(&self) -> String {
        let list = if self.hidden { "hiddenTests" } else { "visibleTests" };
        format!("{list}[{}]", self.index)
    }
}
