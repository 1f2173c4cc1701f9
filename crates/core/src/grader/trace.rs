//! Records a run, or one visible test, for the step debugger.

use super::runner::{Runner, Sandbox};
use super::verdict::{End, Verdict};
use super::{Grader, Listener};
use crate::exercise::Files;
use crate::protocol::{Ending, Job, Report, Request, Start};
use crate::result::{Fault, FaultKind, RunResult};
use crate::task::Trace;

/// On top of the exercise's limit, so that the cost of recording makes nothing time out.
const RECORDING_MS: u32 = 5000;

impl Grader {
    /// As [`Self::run`], recorded.
    pub async fn trace_run(
        &self,
        sandbox: &mut impl Sandbox,
        files: &Files,
        stdin: Option<String>,
        seed: [u32; 4],
        listener: Listener<'_>,
    ) -> Result<(Trace, RunResult), Fault> {
        let workspace = self.open_workspace(files, listener)?;
        let mut runner = Runner::new(sandbox, &workspace.files, None);
        self.record(&mut runner, workspace.free_run(stdin, seed), files, listener).await
    }

    /// `index` is the test's place in a result. A hidden test is refused.
    pub async fn trace_test(
        &self,
        sandbox: &mut impl Sandbox,
        files: &Files,
        index: usize,
        listener: Listener<'_>,
    ) -> Result<(Trace, RunResult), Fault> {
        let plan = self.plan(sandbox).await?;
        let workspace = self.open_workspace(files, listener)?.for_tests();
        let inline = plan.inline.iter().find(|(item, _)| *item == index).map(|(_, inline)| inline.job(&workspace));
        let job = inline
            .or_else(|| plan.suites.iter().find_map(|suite| suite.job_for_item(&workspace, index)))
            .filter(|_| !plan.items[index].hidden)
            .ok_or_else(|| Fault::new(FaultKind::Exercise, format!("there is no visible test at index {index}")))?;

        let mut runner = Runner::new(sandbox, &workspace.files, None);
        if job.start != Start::Kept {
            return self.record(&mut runner, job, files, listener).await;
        }
        let import = self.load_job(&workspace, true);
        if runner.run(import.clone()).await?.fault(&self.exercise).is_none() {
            let recorded = self.record(&mut runner, job, files, listener).await?;
            if !recorded.0.steps.is_empty() {
                return Ok(recorded);
            }
        }
        // The import failed, or the test only looks at what the top-level code left behind.
        self.record(&mut runner, import, files, listener).await
    }

    async fn record(
        &self,
        runner: &mut Runner<'_, impl Sandbox>,
        job: Job,
        files: &Files,
        listener: Listener<'_>,
    ) -> Result<(Trace, RunResult), Fault> {
        let is_program = matches!(job.request, Request::Main { .. });
        let request = Request::Traced { request: Box::new(job.request) };
        let job = Job { request, timeout_ms: job.timeout_ms + RECORDING_MS, ..job };
        let (mut trace, mut raised_in_case) = (Trace::default(), None);
        let reported = |report| match report {
            Report::Traced { trace: recorded } => trace = recorded,
            Report::CaseFinished { exception, .. } => raised_in_case = exception,
            _ => {}
        };
        let observed = runner.stream(job, listener, reported).await?;

        let exercise = &self.exercise;
        let error = match (raised_in_case.as_ref(), observed.end(exercise)) {
            _ if trace.truncated && observed.ending == Some(Ending::Exited) => None,
            // A wrong answer is no error of the program's.
            (Some(exception), _) | (_, End::Raised(exception)) if !is_program => {
                Verdict::of_exception(exception, exercise).error.map(|error| *error)
            }
            _ => observed.program_fault(exercise),
        };
        Ok((trace, self.run_result(&observed, error, files)))
    }
}
