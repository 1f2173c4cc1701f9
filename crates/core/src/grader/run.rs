//! A free run of the learner's program.

use serde::Deserialize;

use super::runner::{Observation, Runner, Sandbox, Seen};
use super::sheet::truncation_notice;
use super::workspace::Workspace;
use super::{Grader, Listener};
use crate::exercise::Files;
use crate::explain;
use crate::protocol::{Job, Report, Request};
use crate::result::{Fault, RunResult};
use crate::task::{Progress, Stream};

impl Grader {
    /// Without `stdin`, the sandbox asks for each line. `seed` should be new for each run.
    pub async fn run(
        &self,
        sandbox: &mut impl Sandbox,
        files: &Files,
        stdin: Option<String>,
        seed: [u32; 4],
        listener: Listener<'_>,
    ) -> Result<RunResult, Fault> {
        let workspace = self.open_workspace(files, listener)?;
        let mut runner = Runner::new(sandbox, &workspace.files, None);
        let observed = runner.stream(workspace.free_run(stdin, seed), listener, |_| {}).await?;
        Ok(self.run_result(&observed, observed.program_fault(&self.exercise), files))
    }

    pub(super) fn open_workspace(&self, files: &Files, listener: Listener) -> Result<Workspace<'_>, Fault> {
        let workspace = Workspace::new(&self.exercise, files);
        workspace.too_large().map_or(Ok(()), Err)?;
        listener(Progress::Started);
        Ok(workspace)
    }

    pub(super) fn run_result(&self, observed: &Observation, error: Option<Fault>, files: &Files) -> RunResult {
        let pictures = observed.finished.first().and_then(|finished| Vec::deserialize(&finished.value).ok());
        let (stdout, stderr) = (observed.printed(false), observed.printed(true));
        let mut result = RunResult { stdout, stderr, error, pictures: pictures.unwrap_or_default() };
        explain::annotate_run(&mut result, &self.exercise, files);
        result
    }
}

impl Workspace<'_> {
    pub(super) fn free_run(&self, stdin: Option<String>, seed: [u32; 4]) -> Job {
        // Making the pictures has a lap of its own.
        Job { stdin, seed, laps: 1, ..self.job(Request::Main { program: self.program(), free_run: true }) }
    }
}

impl<S: Sandbox> Runner<'_, S> {
    /// Runs a job, passing on its output as it comes.
    pub(super) async fn stream(
        &mut self,
        job: Job,
        listener: Listener<'_>,
        mut reported: impl FnMut(Report),
    ) -> Result<Observation, Fault> {
        let mut observed = Observation::default();
        let mut tell = |_, seen: Seen| match seen {
            Seen::Output(stream, text) => listener(Progress::Output { stream, text: text.into() }),
            Seen::Report(report) => reported(report),
            Seen::Ended(observation) => observed = observation,
        };
        self.watch(vec![job], &mut tell).await?;
        if observed.truncated {
            listener(Progress::Output { stream: Stream::Stdout, text: truncation_notice() });
            observed.output.push((Stream::Stdout, truncation_notice()));
        }
        Ok(observed)
    }
}
