//! A free run of the learner's program.

use super::runner::{Observation, Runner, Sandbox, Seen};
use super::sheet::truncation_notice;
use super::workspace::Workspace;
use super::{Grader, Listener};
use crate::exercise::Files;
use crate::explain;
use crate::protocol::{Job, Request};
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
        let workspace = Workspace::new(&self.exercise, files);
        workspace.too_large().map_or(Ok(()), Err)?;
        let job = Job { stdin, seed, ..workspace.job(Request::Main { program: workspace.program(), free_run: true }) };
        listener(Progress::Started);
        let mut observed = Observation::default();
        let mut tell = |_, seen: Seen| match seen {
            Seen::Output(stream, text) => listener(Progress::Output { stream, text: text.into() }),
            Seen::Report(_) => {}
            Seen::Ended(observation) => observed = observation,
        };
        Runner::new(sandbox, &workspace.files, None).watch(vec![job], &mut tell).await?;

        if observed.truncated {
            listener(Progress::Output { stream: Stream::Stdout, text: truncation_notice() });
            observed.output.push((Stream::Stdout, truncation_notice()));
        }
        let error = observed.program_fault(&self.exercise);
        let mut result =
            RunResult { stdout: observed.printed(false), stderr: observed.printed(true), error, pictures: Vec::new() };
        explain::annotate_run(&mut result, &self.exercise, files);
        Ok(result)
    }
}
