//! Rules that judge the code itself, or turn outcomes into advice.

use serde::{Deserialize, Serialize};

use super::Text;

/// A rule on the syntax tree of the learner's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Constraint {
    /// What is asked of the target.
    #[serde(rename = "type")]
    pub kind: ConstraintKind,
    /// What is counted: `if`, `for`, `while`, `loop`, `function`, `class`, `import`, `library`,
    /// `comprehension`, `try`, `recursion`, `call`, `method`, `builtin`, `docstring`, or any other
    /// piece of code. A list is counted together.
    pub target: Words,
    /// A number for `max` and `min`; otherwise `true`, or the names or code that are meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ConstraintValue>,
    /// Markdown, shown when the rule is broken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Text>,
    /// With a weight the rule counts like a test. Without, breaking it forfeits the tests' marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}

/// What a constraint asks of its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ConstraintKind {
    Max,
    Min,
    Required,
    Forbidden,
    /// Of the libraries or builtins, only those in `value` may be used.
    Allowed,
}

/// One word or several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(untagged, expecting = "expected text or a list of texts")]
pub enum Words {
    One(String),
    Several(Vec<String>),
}

impl Words {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(word) => std::slice::from_ref(word),
            Self::Several(words) => words,
        }
    }
}

/// A count, a switch, or names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(untagged, expecting = "expected a whole number from 0, `true`, text or a list of texts")]
pub enum ConstraintValue {
    Switch(bool),
    Count(u32),
    Names(Words),
}

impl Constraint {
    /// The names or pieces of code that `value` narrows the target to.
    pub fn names(&self) -> Option<&[String]> {
        match &self.value {
            Some(ConstraintValue::Names(names)) => Some(names.as_slice()),
            _ => None,
        }
    }

    /// The number of a `max` or `min`. ICS3 also takes it in quotes.
    pub fn count(&self) -> Option<u32> {
        match self.value.as_ref()? {
            ConstraintValue::Count(count) => Some(*count),
            ConstraintValue::Names(Words::One(text)) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// `"value": false` switches a rule off.
    pub fn is_active(&self) -> bool {
        self.value != Some(ConstraintValue::Switch(false))
    }
}

/// A message that is shown when a set of outcomes holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FeedbackRule {
    /// Outcomes that must all hold, such as `empty list::failed`. `name[*]` stands for every case
    /// of a table and `name[?]` for any. With none, the rule always applies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<String>,
    /// Markdown.
    pub message: Text,
    /// Each group shows only its highest level that applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// 0 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// Shown only when no other rule of its group applies.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub default: bool,
    /// When it applies, it replaces the feedback of every group.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exclusive: bool,
}

/// Marks for the learner's own top-level `assert`s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LearnerTests {
    /// The function that the asserts are about.
    pub function_name: String,
    /// A Python lambda over the function's arguments. Calls that it rejects are ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid: Option<String>,
    /// Cases that the asserts must cover.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub required_cases: Vec<RequiredCase>,
    /// Wrong versions of the function, for the asserts to catch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faulty_implementations: Vec<FaultyImplementation>,
    /// A right version, needed with `faultyImplementations`. Unlike `solution`, it is sent to the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published_solution: Option<String>,
}

impl LearnerTests {
    /// The right implementation and the faulty ones, each with its path in the exercise.
    pub fn implementations(&self) -> impl Iterator<Item = (String, &str)> {
        let right = self.published_solution.as_deref().map(|code| ("learnerTests.publishedSolution".into(), code));
        let faulty = self.faulty_implementations.iter().enumerate();
        right.into_iter().chain(
            faulty.map(|(index, faulty)| {
                (format!("learnerTests.faultyImplementations[{index}].code"), faulty.code.as_str())
            }),
        )
    }
}

/// A kind of call that the learner's asserts must include.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequiredCase {
    /// Shown to the learner.
    pub name: Text,
    /// A Python lambda over the function's arguments that is true for such a call.
    pub when: String,
    /// 1 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Markdown, shown when the case is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Text>,
}

/// Caught by an assert that fails on it and passes on `publishedSolution`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FaultyImplementation {
    /// Shown to the learner.
    pub name: Text,
    /// Python that defines the function.
    pub code: String,
    /// 1 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Markdown, shown when no assert catches it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Text>,
}

/// A check of the learner's files by pycodestyle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Style {
    /// `warn` unless given.
    #[serde(default)]
    pub strategy: StyleStrategy,
    /// 79 unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_line_length: Option<u32>,
    /// Codes or their beginnings, such as `E501` or `W2`, on top of those that pycodestyle ignores.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignore: Vec<String>,
}

/// What a style fault costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StyleStrategy {
    /// It forfeits the tests' marks.
    Fail,
    /// It is only shown.
    #[default]
    Warn,
    Off,
}
