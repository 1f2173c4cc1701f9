//! The exercise format. Doc comments on its fields become the JSON Schema's descriptions.

mod cases;
mod json;
mod parse;
mod rules;
mod test;
mod text;
mod validate;
mod validate_code;
mod validate_rules;
mod validate_tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use json::{big_integer, parse_json};
pub use parse::{Problem, nearest_name};
pub use rules::*;
pub use test::*;
pub use text::Text;
pub use validate::check_path;
pub(crate) use validate::is_identifier;

/// The newest format that this release reads.
pub const FORMAT_VERSION: u32 = 1;
pub const DEFAULT_ENTRY_FILE: &str = "student_solution.py";

/// Text files by their path inside the exercise's folder.
pub type Files = BTreeMap<String, String>;

/// A graded Python exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Exercise {
    /// Where editors find the JSON Schema.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of this format.
    pub format_version: u32,
    /// Names the exercise in results and drafts. Required.
    pub id: String,
    /// Plain text.
    pub title: Text,
    /// Markdown.
    pub instructions: Text,
    /// Markdown hints that the learner reveals one at a time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Text>,
    /// Shown beside the title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_time_in_minutes: Option<f64>,
    /// What the entry file holds at first.
    pub starter_code: String,
    /// The file that `starterCode` fills and Run runs.
    pub entry_file: String,
    /// Further files that the learner edits.
    #[serde(skip_serializing_if = "Files::is_empty")]
    pub starter_files: Files,
    /// A model answer for `python-exercise check`. `build` removes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
    /// Runs before the learner's code, in its namespace.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub setup_code: String,
    /// Tests that the learner sees in full.
    pub visible_tests: Vec<Test>,
    /// Tests that the learner sees only as a total.
    pub hidden_tests: Vec<Test>,
    /// Rules on the code itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<Constraint>,
    /// Messages chosen by which tests passed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub feedback: Vec<FeedbackRule>,
    /// Marks for the learner's own top-level `assert`s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learner_tests: Option<LearnerTests>,
    /// A style check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Names from Pyodide's distribution, pure-Python PyPI requirements, or wheel URLs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packages: Vec<String>,
    /// Files that the code finds in its working folder.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixtures: Vec<Fixture>,
    /// The limit for each test, and for the learner's top-level code.
    pub timeout_ms: u32,
    /// The limit for a whole check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_timeout_ms: Option<u32>,
    /// What the code may use on top of the interpreter and its packages.
    pub memory_limit_mb: u32,
    /// Origins, such as `https://api.example.org`, that the code may send requests to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allowed_origins: Vec<String>,
    /// Ids of exercises on the same page that must be solved first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    /// The starter passes on purpose, as in a refactoring task, so `check` accepts that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub starter_passes: bool,
}

impl Default for Exercise {
    fn default() -> Self {
        Self {
            schema: None,
            format_version: FORMAT_VERSION,
            id: String::new(),
            title: Text::default(),
            instructions: Text::default(),
            hints: Vec::new(),
            estimated_time_in_minutes: None,
            starter_code: String::new(),
            entry_file: DEFAULT_ENTRY_FILE.into(),
            starter_files: Files::new(),
            solution: None,
            setup_code: String::new(),
            visible_tests: Vec::new(),
            hidden_tests: Vec::new(),
            constraints: Vec::new(),
            feedback: Vec::new(),
            learner_tests: None,
            style: None,
            packages: Vec::new(),
            fixtures: Vec::new(),
            timeout_ms: 5000,
            total_timeout_ms: None,
            memory_limit_mb: 128,
            allowed_origins: Vec::new(),
            requires: Vec::new(),
            starter_passes: false,
        }
    }
}

/// The entry file's text, or the text of each file by its path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(untagged, expecting = "expected code, or a map from path to code")]
pub enum Solution {
    Code(String),
    Files(Files),
}

/// A file given by `content` or by `url`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Fixture {
    /// Relative to the working folder.
    pub path: String,
    /// Text, or base64 if `isBinary`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// Whether `content` is base64.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_binary: bool,
    /// Relative to the exercise's own URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The file exists only while hidden tests run, and is never shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Exercise {
    /// The learner's files before they edit any.
    pub fn starter(&self) -> Files {
        let mut files = self.starter_files.clone();
        files.insert(self.entry_file.clone(), self.starter_code.clone());
        files
    }

    /// The starter's files with the model answer laid over them.
    pub fn solved(&self) -> Option<Files> {
        let mut files = self.starter();
        match self.solution.clone()? {
            Solution::Code(code) => files.extend([(self.entry_file.clone(), code)]),
            Solution::Files(solved) => files.extend(solved),
        }
        Some(files)
    }

    /// Visible tests, then hidden ones.
    pub fn tests(&self) -> impl Iterator<Item = ListedTest<'_>> {
        [(&self.visible_tests, false), (&self.hidden_tests, true)].into_iter().flat_map(|(tests, hidden)| {
            tests.iter().enumerate().map(move |(index, test)| ListedTest { test, hidden, index })
        })
    }

    /// Without anything to mark, an exercise offers Run alone.
    pub fn is_graded(&self) -> bool {
        self.tests().next().is_some()
            || self.learner_tests.is_some()
            || self.constraints.iter().any(|rule| rule.is_active() && rule.weight.is_some())
    }
}
