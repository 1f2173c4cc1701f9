use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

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

    /// Python that passes unless it raises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,

    /// What the program reads from standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// What the program must print.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_output: Option<String>,

    /// The function to call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_name: Option<String>,
    /// Its arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<Value>>,
    /// What it must return; `null` is `None`.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected_result: Option<Value>,
    /// The name of the type that it must return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_type: Option<String>,
    /// The relative tolerance for numbers.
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
