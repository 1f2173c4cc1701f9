//! Carries out a task, and gives it an outcome however it ends.

use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::result::{CheckResult, Fault, RunResult};
use exercise_core::task::{Action, Outcome, Trace};
use futures::future::{AbortRegistration, Abortable};

use crate::bridge;
use crate::exercises::Prepared;
use crate::runtime::PythonRuntime;
use crate::session::{Client, Session};

pub async fn perform(
    runtime: Rc<PythonRuntime>,
    exercise: Result<Rc<Prepared>, Fault>,
    files: Files,
    action: Action,
    client: Client,
    stopped: AbortRegistration,
) -> Outcome {
    let work = async { attempt(runtime, exercise.clone()?, &files, action.clone(), client).await };
    let error = match Abortable::new(work, stopped).await {
        Ok(Ok(outcome)) => return outcome,
        Ok(Err(fault)) => fault,
        Err(_) => Fault::cancelled(),
    };
    let failed_run = |error| RunResult { error: Some(error), ..RunResult::default() };
    match (action, exercise) {
        (Action::Prepare, _) => Outcome::Ready { error: Some(error) },
        (Action::Check { .. }, Ok(exercise)) => {
            Outcome::Checked { result: Box::new(exercise.grader.ungraded(&files, error)) }
        }
        (Action::Check { .. }, Err(_)) => Outcome::Checked { result: Box::new(CheckResult::ungraded("", "", error)) },
        (Action::Run { .. }, _) => Outcome::Ran { result: failed_run(error) },
        (Action::Scan, _) => Outcome::Scanned { tests: Vec::new(), error: Some(error) },
        (Action::Trace { .. }, _) => Outcome::Traced { trace: Trace::default(), result: failed_run(error) },
    }
}

async fn attempt(
    runtime: Rc<PythonRuntime>,
    exercise: Rc<Prepared>,
    files: &Files,
    action: Action,
    client: Client,
) -> Result<Outcome, Fault> {
    let (grader, listener) = (&exercise.grader, client.listener.clone());
    let sandbox = &mut Session::open(runtime, exercise.clone(), client).await?;
    let seed = || bridge::random_seed().try_into().unwrap_or([1; 4]);
    Ok(match action {
        Action::Prepare => Outcome::Ready { error: None },
        Action::Check { reveal_hidden } => {
            Outcome::Checked { result: Box::new(grader.check(sandbox, files, reveal_hidden, &*listener).await?) }
        }
        Action::Run { stdin } => Outcome::Ran { result: grader.run(sandbox, files, stdin, seed(), &*listener).await? },
        Action::Trace { test, stdin } => {
            let (trace, result) = match test {
                Some(index) => grader.trace_test(sandbox, files, index, &*listener).await?,
                None => grader.trace_run(sandbox, files, stdin, seed(), &*listener).await?,
            };
            Outcome::Traced { trace, result }
        }
        Action::Scan => Outcome::Scanned { tests: grader.scan(sandbox).await?, error: None },
    })
}
