//! Messages between the grader and the sandbox. The TypeScript and Python types are generated
//! from these.
//!
//! The worker reads [`Batch`] and sends [`Event`]. The Python harness inside it reads [`Request`]
//! and sends [`Report`]. Learner code shares the harness's interpreter, so a report is a claim.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::exercise::{Files, Framework};
use crate::learner_tests::Probe;
use crate::network::HttpRequest;
use crate::result::Frame;
use crate::task::{Stream, Trace};

/// Jobs to run in order, each in a rewound interpreter.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
pub struct Batch {
    /// The learner's files.
    pub files: Files,
    pub jobs: Vec<Job>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Job {
    #[cfg_attr(feature = "schema", ts(type = "unknown"))]
    pub request: Request,
    pub start: Start,
    /// Files for this job alone, laid over the learner's.
    pub files: Files,
    pub with_hidden_fixtures: bool,
    /// `None` asks the learner for each line.
    pub stdin: Option<String>,
    /// Decides every random byte that the job gets.
    pub seed: [u32; 4],
    /// The limit from one lap to the next.
    pub timeout_ms: u32,
    /// How often the harness may restart that clock.
    pub laps: u32,
    /// The limit for all laps together.
    pub total_timeout_ms: Option<u32>,
    pub max_output_bytes: usize,
    /// See `harness/recursion.py`.
    pub flat_recursion: bool,
}

/// The state that a job starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// A clean interpreter. Whatever was kept is dropped.
    Clean,
    /// The same, and the state that the job ends in is kept.
    CleanAndKeep,
    /// The kept state.
    Kept,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The clock started, or started again.
    Lap,
    Output {
        stream: Stream,
        text: String,
    },
    /// The JSON of a [`Report`].
    Report {
        json: String,
    },
    /// The JSON of a [`Question`]. The clock stands still until it is answered.
    Question {
        json: String,
    },
    Ended {
        ending: Ending,
        duration_ms: f64,
        /// Output past the job's limit was dropped.
        truncated: bool,
        /// The interpreter was refused memory at some point.
        out_of_memory: bool,
        /// This worker cannot be rewound any more, and runs no further job of the batch.
        spent: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The harness came to its end.
    Returned,
    /// `os._exit`.
    Exited,
    Timeout,
    /// The code wrote more to files than the memory limit allows.
    DiskFull,
    /// Recursion through C filled the browser's stack. The rest of the batch is not run.
    StackOverflow,
    Crashed,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Imports packages, so that every rewind finds them loaded.
    #[cfg_attr(feature = "schema", schemars(title = "PreloadRequest"))]
    Preload { modules: Vec<String> },
    /// Runs the setup and compiles `tests`, reporting [`Report::Finished`] for each in that order.
    /// The `value` for a test is its bytecode.
    #[cfg_attr(feature = "schema", schemars(title = "CompileRequest"))]
    Compile { program: Program, tests: Vec<String> },
    /// Compiles the learner's files, and imports the entry file if `import`.
    #[cfg_attr(feature = "schema", schemars(title = "LoadRequest"))]
    Load {
        program: Program,
        #[serde(rename = "runImport")]
        import: bool,
        /// Modules that the tests import.
        preload: Vec<String>,
    },
    /// Runs a compiled test in the namespace of the imported entry file.
    #[cfg_attr(feature = "schema", schemars(title = "CodeRequest"))]
    Code { bytecode: String },
    /// Calls a function of the imported entry file. The `value` is what it [`Returned`](crate::compare::Returned).
    #[cfg_attr(feature = "schema", schemars(title = "CallRequest"))]
    Call { function: String, arguments: String },
    /// Runs a rewritten entry file. The `value` lists the answers.
    #[cfg_attr(feature = "schema", schemars(title = "ProbeRequest"))]
    Probe { program: Program, probe: Probe },
    /// The `value` lists each [`StyleViolation`](crate::result::StyleViolation).
    #[cfg_attr(feature = "schema", schemars(title = "StyleRequest"))]
    Style { files: Vec<String>, max_line_length: u32, ignore: Vec<String> },
    /// Runs the entry file as `__main__`. A free run gets new randomness and reports its pictures.
    #[cfg_attr(feature = "schema", schemars(title = "MainRequest"))]
    Main { program: Program, free_run: bool },
    /// Lists a suite's cases as the `value`, with the learner's modules replaced if `stand_in`.
    #[cfg_attr(feature = "schema", schemars(title = "CollectRequest"))]
    Collect { program: Program, suite: Suite, stand_in: bool },
    /// Runs `cases` but those whose indexes are `done`.
    #[cfg_attr(feature = "schema", schemars(title = "SuiteRequest"))]
    Suite { program: Program, suite: Suite, cases: Vec<Case>, done: Vec<usize> },
    /// Carries out `request`, and then reports [`Report::Traced`].
    #[cfg_attr(feature = "schema", schemars(title = "TracedRequest"))]
    Traced {
        #[cfg_attr(feature = "schema", schemars(with = "Value"))]
        request: Box<Request>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Program {
    pub entry: String,
    /// The paths of the learner's Python files.
    pub files: Vec<String>,
    pub setup: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Suite {
    pub file: String,
    pub framework: Framework,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Case {
    /// `Class::method`, `function` or `function[id]`.
    pub name: String,
    /// From TMC's `@points`.
    pub points: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Report {
    /// The request was carried out. What `value` holds depends on the request.
    #[cfg_attr(feature = "schema", schemars(title = "Finished"))]
    Finished { exception: Option<Exception>, value: Value },
    /// Where the learner's code was when time ran out.
    #[cfg_attr(feature = "schema", schemars(title = "Interrupted"))]
    Interrupted { frames: Vec<Frame> },
    /// What runs from now on counts against these cases: one case, or the set-up that several share.
    #[cfg_attr(feature = "schema", schemars(title = "CasesStarted"))]
    CasesStarted { indexes: Vec<usize> },
    #[cfg_attr(feature = "schema", schemars(title = "CaseFinished"))]
    CaseFinished { index: usize, exception: Option<Exception>, skipped: bool, duration_ms: f64 },
    /// A full recording ends its job at once.
    #[cfg_attr(feature = "schema", schemars(title = "Traced"))]
    Traced {
        #[cfg_attr(feature = "schema", schemars(with = "Value"))]
        trace: Trace,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Raised"))]
#[serde(rename_all = "camelCase")]
pub struct Exception {
    /// The names of its class and of every base class.
    pub classes: Vec<String>,
    /// Python's own last line, such as `KeyError: 'a'`.
    pub summary: String,
    /// `str()` of it.
    pub text: String,
    /// The learner's frames, outermost first.
    pub frames: Vec<Frame>,
    /// The learner's files did not compile.
    pub while_compiling: bool,
    pub assertion: Option<Assertion>,
}

impl Exception {
    pub fn is(&self, class: &str) -> bool {
        self.classes.iter().any(|name| name == class)
    }
}

/// An `assert` of a code test that did not hold.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Assertion {
    /// The condition as Python.
    pub source: String,
    /// Where the condition is a single comparison: its operator and both sides.
    pub operator: Option<String>,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Operand {
    pub source: String,
    pub is_literal: bool,
    /// The `repr` of what it came to.
    pub value: String,
}

/// What running code needs from outside. The answer is text, or nothing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Question {
    /// Answered with a line and its line end.
    #[cfg_attr(feature = "schema", schemars(title = "InputQuestion"))]
    Input,
    /// Answered with the JSON of a `Result`: the response as base64, or why there is none.
    #[cfg_attr(feature = "schema", schemars(title = "FetchQuestion"))]
    Fetch(HttpRequest),
}
