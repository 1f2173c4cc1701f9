//! Decides what an exception or a broken limit means for a test.

use serde_json::Value;

use super::runner::Observation;
use crate::exercise::Exercise;
use crate::phrase;
use crate::phrase::Phrase;
use crate::protocol::{Assertion, Ending, Exception};
use crate::result::{Comparison, Fault, FaultKind, Frame, Status};

/// How one test came out.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub status: Status,
    pub message: Option<String>,
    pub phrase: Option<Phrase>,
    pub comparison: Option<Box<Comparison>>,
    pub error: Option<Box<Fault>>,
}

impl Verdict {
    pub fn new(status: Status) -> Self {
        Self { status, message: None, phrase: None, comparison: None, error: None }
    }

    pub fn wrong_answer(phrase: Phrase, comparison: Option<Comparison>) -> Self {
        let comparison = comparison.map(Box::new);
        Self { message: Some(phrase.english()), phrase: Some(phrase), comparison, ..Self::new(Status::Failed) }
    }

    pub fn of_fault(fault: Fault) -> Self {
        let status = match fault.kind {
            FaultKind::Timeout => Status::Timeout,
            FaultKind::Memory => Status::Memory,
            _ => Status::Errored,
        };
        let (message, phrase) = (Some(fault.message.clone()), fault.phrase.clone());
        Self { message, phrase, error: Some(Box::new(fault)), ..Self::new(status) }
    }

    /// For an exception that left a test's own code: a failed assertion is a wrong answer.
    pub fn of_exception(exception: &Exception, exercise: &Exercise) -> Self {
        let is_wrong_answer =
            exception.is("AssertionError") || exception.is("OutcomeException") && exception.is("Failed");
        match &exception.assertion {
            Some(assertion) => failed_assert(assertion, &exception.text),
            None if is_wrong_answer => {
                let message = if exception.text.is_empty() { &exception.summary } else { &exception.text };
                // Raised in the learner's own file, it has a line worth marking.
                let error = (!exception.frames.is_empty()).then(|| Box::new(exception_fault(exception, exercise)));
                Self { message: Some(message.clone()), error, ..Self::new(Status::Failed) }
            }
            None => Self::of_fault(exception_fault(exception, exercise)),
        }
    }
}

fn failed_assert(assertion: &Assertion, note: &str) -> Verdict {
    let note = if note.is_empty() { String::new() } else { format!("{note}\n") };
    let source = &assertion.source;
    match (assertion.operator.as_deref(), &assertion.operands[..]) {
        (Some("Eq" | "Is"), [left, right]) => {
            // Most people write `f(2) == 4`, but some `4 == f(2)`.
            let (actual, expected) = if left.is_literal && !right.is_literal { (right, left) } else { (left, right) };
            let phrase = phrase!(
                "assert-unequal",
                note = note,
                call = &actual.source,
                actual = &actual.value,
                expected = &expected.value
            );
            let comparison = Comparison {
                call: Some(actual.source.clone()),
                expected: expected.value.clone(),
                actual: actual.value.clone(),
                ..Comparison::default()
            };
            Verdict::wrong_answer(phrase, Some(comparison))
        }
        (_, [left, right]) => Verdict::wrong_answer(
            phrase!("assert-compared", note = note, source = source, left = &left.value, right = &right.value),
            None,
        ),
        _ if note.is_empty() => Verdict::wrong_answer(phrase!("assert-false", source = source), None),
        _ => Verdict { message: Some(note.trim_end().into()), ..Verdict::new(Status::Failed) },
    }
}

fn located(mut fault: Fault, frames: &[Frame]) -> Fault {
    if let Some(innermost) = frames.last() {
        (fault.file, fault.line) = (Some(innermost.file.clone()), Some(innermost.line));
    }
    Fault { traceback: frames.to_vec(), ..fault }
}

fn memory_fault(exercise: &Exercise) -> Fault {
    Fault::phrased(FaultKind::Memory, phrase!("fault-memory", megabytes = exercise.memory_limit_mb))
}

pub fn exception_fault(exception: &Exception, exercise: &Exercise) -> Fault {
    let fault = match exception {
        _ if exception.while_compiling => Fault::new(FaultKind::Syntax, &exception.summary),
        _ if exception.is("MemoryError") => memory_fault(exercise),
        _ if exception.is("SystemExit") => {
            Fault::phrased(FaultKind::Runtime, phrase!("fault-exit", summary = &exception.summary))
        }
        _ => Fault::new(FaultKind::Runtime, &exception.summary),
    };
    located(fault, &exception.frames)
}

/// Why a job ended without the harness's last word.
pub fn cut_short_fault(observation: &Observation, exercise: &Exercise) -> Fault {
    let seconds = |milliseconds: u32| f64::from(milliseconds) / 1000.0;
    let timeout = |phrase| located(Fault::phrased(FaultKind::Timeout, phrase), &observation.interrupted_at);
    let had_its_time = observation.duration_ms >= exercise.timeout_ms.into();
    match (observation.ending, exercise.total_timeout_ms) {
        (None | Some(Ending::Timeout), Some(total)) if !had_its_time => {
            timeout(phrase!("fault-total-timeout", seconds = seconds(total)))
        }
        (None | Some(Ending::Timeout), _) => timeout(phrase!("fault-timeout", seconds = seconds(exercise.timeout_ms))),
        (Some(Ending::DiskFull), _) => {
            Fault::phrased(FaultKind::Memory, phrase!("fault-disk-full", megabytes = exercise.memory_limit_mb))
        }
        _ if observation.out_of_memory => memory_fault(exercise),
        (Some(Ending::StackOverflow), _) => {
            Fault::new(FaultKind::Runtime, "RecursionError: maximum recursion depth exceeded")
        }
        (Some(Ending::Exited), _) => Fault::phrased(FaultKind::Runtime, phrase!("fault-exit", summary = "os._exit")),
        (Some(Ending::Returned | Ending::Crashed), _) => Fault::phrased(FaultKind::Runtime, phrase!("fault-crash")),
    }
}

/// How a job with one request ended.
pub enum End<'a> {
    Value(&'a Value),
    Raised(&'a Exception),
    CutShort(Fault),
}

impl Observation {
    pub fn end(&self, exercise: &Exercise) -> End<'_> {
        // The harness reports once and then returns. Anything else is the learner's doing.
        match (&self.finished[..], self.ending) {
            ([finished], Some(Ending::Returned)) => {
                finished.exception.as_ref().map_or(End::Value(&finished.value), End::Raised)
            }
            _ => End::CutShort(cut_short_fault(self, exercise)),
        }
    }

    /// `None` if the code came to its end.
    pub fn fault(&self, exercise: &Exercise) -> Option<Fault> {
        match self.end(exercise) {
            End::Value(_) => None,
            End::Raised(exception) => Some(exception_fault(exception, exercise)),
            End::CutShort(fault) => Some(fault),
        }
    }

    /// As [`Self::fault`] for a whole program, which may also end with `sys.exit()`.
    pub fn program_fault(&self, exercise: &Exercise) -> Option<Fault> {
        match self.end(exercise) {
            End::Raised(exit) if exit.is("SystemExit") && matches!(exit.text.as_str(), "" | "0" | "None" | "False") => {
                None
            }
            _ => self.fault(exercise),
        }
    }
}
