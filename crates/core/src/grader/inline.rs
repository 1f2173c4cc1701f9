//! The kinds of test that an exercise spells out itself: what each runs, and how it is judged.

use super::runner::Observation;
use super::verdict::{End, Verdict};
use super::workspace::Workspace;
use crate::exercise::{Exercise, Test};
use crate::protocol::{Job, Request};
use crate::result::Status;

pub enum Inline {
    Code { bytecode: String },
}

impl Inline {
    /// `bytecode` is the compiled form of the test's `code`, if it has any.
    pub fn new(_test: &Test, bytecode: Option<String>) -> Result<Self, String> {
        bytecode.map(|bytecode| Self::Code { bytecode }).ok_or_else(|| "this kind of test is not supported".into())
    }

    /// Whether it goes on from the learner's import, and is lost with it.
    pub fn imports(&self) -> bool {
        matches!(self, Self::Code { .. })
    }

    pub fn job(&self, workspace: &Workspace) -> Job {
        match self {
            Self::Code { bytecode } => workspace.job_after_import(Request::Code { bytecode: bytecode.clone() }),
        }
    }

    pub fn judge(&self, observation: &Observation, exercise: &Exercise) -> Verdict {
        match observation.end(exercise) {
            End::Value(_) => Verdict::new(Status::Passed),
            End::Raised(exception) => Verdict::of_exception(exception, exercise),
            End::CutShort(fault) => Verdict::of_fault(fault),
        }
    }
}
