//! The kinds of test that an exercise spells out itself: what each runs, and how it is judged.

use super::runner::Observation;
use super::verdict::{End, Verdict, cut_short_fault};
use super::workspace::Workspace;
use crate::compare::{FunctionCheck, Mismatch, OutputCheck};
use crate::exercise::{Exercise, Problem, Test};
use crate::phrase;
use crate::protocol::{Job, Request};
use crate::result::{Comparison, Status};
use crate::task::Stream;

pub enum Inline {
    Code { bytecode: String },
    Function(FunctionCheck),
    Output(OutputCheck),
}

impl Inline {
    /// `bytecode` is the compiled form of the test's `code`, if it has any.
    pub fn new(test: &Test, bytecode: Option<String>) -> Result<Self, Problem> {
        Ok(match bytecode {
            Some(bytecode) => Self::Code { bytecode },
            None if test.function_name.is_some() => Self::Function(FunctionCheck::new(test)?),
            None => Self::Output(OutputCheck::new(test)?),
        })
    }

    /// Whether it goes on from the learner's import, and is lost with it.
    pub fn imports(&self) -> bool {
        !matches!(self, Self::Output(_))
    }

    pub fn job(&self, workspace: &Workspace) -> Job {
        match self {
            Self::Code { bytecode } => workspace.job_after_import(Request::Code { bytecode: bytecode.clone() }),
            Self::Function(check) => workspace.job_after_import(Request::Call {
                function: check.function.clone(),
                arguments: check.arguments.clone(),
            }),
            Self::Output(check) => Job {
                stdin: Some(check.input.clone()),
                ..workspace.job(Request::Main { program: workspace.program(), free_run: false })
            },
        }
    }

    pub fn judge(&self, observation: &Observation, exercise: &Exercise) -> Verdict {
        match (self, observation.end(exercise)) {
            (Self::Output(check), _) => judge_output(check, observation, exercise),
            (Self::Code { .. }, End::Value(_)) => Verdict::new(Status::Passed),
            (Self::Function(check), End::Value(value)) => match serde_json::from_value(value.clone()) {
                Ok(returned) => of_mismatch(check.judge(&returned)),
                Err(_) => Verdict::of_fault(cut_short_fault(observation, exercise)),
            },
            (_, End::Raised(exception)) => self.with_call(Verdict::of_exception(exception, exercise)),
            (_, End::CutShort(fault)) => self.with_call(Verdict::of_fault(fault)),
        }
    }

    /// An exception means little without the call that led to it.
    fn with_call(&self, verdict: Verdict) -> Verdict {
        match self {
            Self::Function(check) => showing(check.comparison(), verdict),
            _ => verdict,
        }
    }
}

fn judge_output(check: &OutputCheck, observation: &Observation, exercise: &Exercise) -> Verdict {
    let counts = |stream| stream == Stream::Stdout || (stream == Stream::Prompt && check.include_prompts);
    let output: String =
        observation.output.iter().filter(|(stream, _)| counts(*stream)).map(|(_, text)| text.as_str()).collect();
    let Some(fault) = observation.program_fault(exercise) else {
        return if observation.truncated {
            Verdict::wrong_answer(phrase!("output-flood"), Some(check.comparison(&output)))
        } else {
            of_mismatch(check.judge(&output))
        };
    };
    let mut verdict = showing(check.comparison(&output), Verdict::of_fault(fault));
    if matches!(observation.end(exercise), End::Raised(error) if error.summary == "EOFError: EOF when reading a line") {
        let phrase = phrase!("input-exhausted", count = check.input.lines().count());
        (verdict.message, verdict.phrase) = (Some(phrase.english()), Some(phrase));
    }
    verdict
}

fn of_mismatch(mismatch: Option<Mismatch>) -> Verdict {
    mismatch.map_or(Verdict::new(Status::Passed), |found| Verdict::wrong_answer(found.phrase, Some(found.comparison)))
}

fn showing(comparison: Comparison, verdict: Verdict) -> Verdict {
    Verdict { comparison: Some(Box::new(comparison)), ..verdict }
}
