//! What the element, or the command line's page, asks of the engine, and what it hears back.

use serde::{Deserialize, Serialize};

use crate::exercise::{Files, Text};
use crate::result::{CheckResult, Fault, RunResult, TestResult};

/// What to do with an exercise, whose own JSON is passed beside this because it can be large.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub hosting: Hosting,
    /// The learner's files.
    pub files: Files,
    pub action: Action,
}

/// Where an exercise's downloads come from. All URLs are absolute.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Hosting {
    /// What the exercise's relative URLs start from.
    pub base_url: String,
    /// A folder with the wheels of Pyodide's distribution, in place of its CDN.
    pub package_base_url: Option<String>,
    /// A simple-API index, in place of PyPI's.
    pub package_index_url: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    /// Loads Python, packages and fixtures ahead of need. Ends with [`Outcome::Ready`].
    Prepare,
    /// Ends with [`Outcome::Checked`].
    Check {
        /// For the command line: hidden tests report as fully as visible ones.
        #[serde(default)]
        reveal_hidden: bool,
    },
    /// Without `stdin`, each `input()` raises [`Progress::InputWanted`]. Ends with [`Outcome::Ran`].
    Run { stdin: Option<String> },
    /// Lists every test, hidden ones in full, and runs none. Ends with [`Outcome::Scanned`].
    Scan,
    /// Records a run, or the visible test at this index of a result. Ends with [`Outcome::Traced`].
    Trace { test: Option<usize>, stdin: Option<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Progress {
    /// `fraction` is from 0 to 1, where the size is known.
    Loading {
        what: Download,
        fraction: Option<f64>,
    },
    /// Loading is over and code is running.
    Started,
    /// The tests about to run, in the order of the result.
    Planned {
        tests: Vec<PlannedTest>,
    },
    Tested {
        index: usize,
        test: Box<TestResult>,
    },
    /// Only a run or a trace streams its output.
    Output {
        stream: Stream,
        text: String,
    },
    /// The program waits for a line. The engine does not echo the answer.
    InputWanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Download {
    Python,
    Packages,
    Fixtures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Stream {
    Stdout,
    Stderr,
    /// What `input()` printed.
    Prompt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedTest {
    /// `None` for a hidden test, unless revealed.
    pub name: Option<Text>,
    pub hidden: bool,
    pub weight: f64,
    pub points: Vec<String>,
    /// The suite that the case belongs to.
    pub file: Option<String>,
}

/// How a task ended. Every task ends with one, also when it is stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Outcome {
    Ready { error: Option<Fault> },
    Checked { result: Box<CheckResult> },
    Ran { result: RunResult },
    Scanned { tests: Vec<PlannedTest>, error: Option<Fault> },
    Traced { trace: Trace, result: RunResult },
}

/// A recorded run to step through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Each distinct state of a frame, once; steps refer to them by index.
    pub scopes: Vec<Scope>,
    /// All that the program printed while it was recorded.
    pub output: String,
    /// Recording stopped at its limit before the program ended.
    pub truncated: bool,
}

/// The moment before a line runs, or as a function returns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Step {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// Indexes into [`Trace::scopes`], outermost first; of a deep stack, the top level and the innermost calls.
    pub stack: Vec<usize>,
    /// How many bytes of [`Trace::output`] were printed so far.
    pub printed: usize,
    /// The `repr` of the value, where this step is a return.
    pub returned: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scope {
    /// `<module>` at the top level.
    pub function: String,
    /// Each name with the `repr` of its value.
    pub variables: Vec<(String, String)>,
}
