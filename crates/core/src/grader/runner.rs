//! Runs jobs to their end, whatever becomes of the workers that run them.

use std::collections::VecDeque;

use serde_json::Value;

use crate::exercise::Files;
use crate::protocol::{Batch, Ending, Event, Exception, Job, Report, Start};
use crate::result::{Fault, FaultKind, Frame};
use crate::task::Stream;

/// A place to run jobs that has the exercise's packages and fixtures.
#[expect(async_fn_in_trait, reason = "a page has one thread, so no future needs to be `Send`")]
pub trait Sandbox {
    /// After a spent or lost worker, the batch goes to a new one.
    async fn submit(&mut self, batch: Batch) -> Result<(), Fault>;

    /// The batch's next event; questions are answered by the sandbox itself.
    /// `None` if the worker was lost through no fault of the job.
    async fn next(&mut self) -> Result<Option<Event>, Fault>;
}

const MAX_LOST_WORKERS: u32 = 3;

/// All that one job did.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// `None` if the check's total time ran out before the job could start.
    pub ending: Option<Ending>,
    pub duration_ms: f64,
    /// In the order that it was printed.
    pub output: Vec<(Stream, String)>,
    pub truncated: bool,
    /// It asked for a line or made a request, so it cannot be run again unnoticed.
    pub asked: bool,
    pub out_of_memory: bool,
    /// One for most requests; none if the job was cut short.
    pub finished: Vec<Finished>,
    /// Where the learner's code was when time ran out.
    pub interrupted_at: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub exception: Option<Exception>,
    pub value: Value,
}

impl Observation {
    /// Standard output with the prompts in it, or standard error.
    pub fn printed(&self, errors: bool) -> String {
        self.output
            .iter()
            .filter(|(stream, _)| (*stream == Stream::Stderr) == errors)
            .map(|(_, text)| text.as_str())
            .collect()
    }
}

/// What [`Runner::watch`] tells of a job.
pub enum Seen<'a> {
    Output(Stream, &'a str),
    /// A report other than those that [`Observation`] holds.
    Report(Report),
    Ended(Observation),
}

pub struct Runner<'a, S> {
    sandbox: &'a mut S,
    files: &'a Files,
    /// What is left of the check's total time.
    budget_ms: Option<f64>,
    /// The job that makes the kept state, for when a worker no longer holds it.
    keeper: Option<Job>,
    holds_kept_state: bool,
    /// Set once a job has overflowed the stack; that job is then run again.
    flat_recursion: bool,
    /// How many bytes of the first waiting job's output were told before it had to start again.
    told_bytes: usize,
}

impl<'a, S: Sandbox> Runner<'a, S> {
    pub fn new(sandbox: &'a mut S, files: &'a Files, budget_ms: Option<u32>) -> Self {
        Self {
            sandbox,
            files,
            budget_ms: budget_ms.map(f64::from),
            keeper: None,
            holds_kept_state: false,
            flat_recursion: false,
            told_bytes: 0,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.budget_ms.is_some_and(|left| left < 1.0)
    }

    pub async fn run(&mut self, job: Job) -> Result<Observation, Fault> {
        let mut observed = Observation::default();
        self.run_all(vec![job], |_, observation| observed = observation).await?;
        Ok(observed)
    }

    /// Calls `ended` once for each job, in order, with its index.
    pub async fn run_all(&mut self, jobs: Vec<Job>, mut ended: impl FnMut(usize, Observation)) -> Result<(), Fault> {
        self.watch(jobs, &mut |index, seen| {
            if let Seen::Ended(observation) = seen {
                ended(index, observation);
            }
        })
        .await
    }

    /// As [`Self::run_all`], also telling what happens on the way.
    pub async fn watch(&mut self, jobs: Vec<Job>, tell: &mut dyn FnMut(usize, Seen)) -> Result<(), Fault> {
        let mut waiting: VecDeque<(usize, Job)> = jobs.into_iter().enumerate().collect();
        // The job that is due, and how often its worker was lost.
        let mut losses = (0, 0);
        while let Some((index, next)) = waiting.front() {
            let (index, needs_keeper) = (*index, next.start == Start::Kept && !self.holds_kept_state);
            if self.is_out_of_time() {
                tell(index, Seen::Ended(Observation::default()));
                waiting.pop_front();
                continue;
            }
            let worker_survived = match self.keeper.clone().filter(|_| needs_keeper) {
                Some(keeper) => {
                    self.submit(vec![keeper.clone()]).await?;
                    let redone = self.observe(&keeper, &mut |_| {}).await?;
                    // It worked before, but a job near its limit may not this time.
                    if let Some((observation, _)) = redone.clone().filter(|_| !self.holds_kept_state) {
                        tell(index, Seen::Ended(observation));
                        waiting.pop_front();
                    }
                    redone.is_some()
                }
                None => self.run_batch(&mut waiting, tell).await?,
            };
            let due = waiting.front().map_or(index, |(due, _)| *due);
            losses = (due, if losses.0 == due { losses.1 } else { 0 } + u32::from(!worker_survived));
            if losses.1 == MAX_LOST_WORKERS {
                return Err(Fault::new(
                    FaultKind::Infrastructure,
                    "the browser keeps ending Python's worker; close other tabs and try again",
                ));
            }
        }
        Ok(())
    }

    /// Runs as many of the first jobs as can go together. Returns false if the worker was lost.
    async fn run_batch(
        &mut self,
        waiting: &mut VecDeque<(usize, Job)>,
        tell: &mut dyn FnMut(usize, Seen),
    ) -> Result<bool, Fault> {
        // Bounded, so that little is sent again after a worker dies. With a budget, each job's
        // limit depends on those before it.
        let most = if self.budget_ms.is_some() { 1 } else { 64 };
        let start = waiting.front().map(|(_, job)| job.start);
        let together = waiting.iter().take(most).take_while(|(_, job)| Some(job.start) == start);
        let total_timeout_ms = self.budget_ms.map(|left| left as u32);
        let jobs: Vec<Job> = together.map(|(_, job)| Job { total_timeout_ms, ..job.clone() }).collect();
        let count = jobs.len();
        self.submit(jobs).await?;
        for _ in 0..count {
            let Some((index, job)) = waiting.pop_front() else { break };
            let Some((observation, spent)) = self.observe(&job, &mut |seen| tell(index, seen)).await? else {
                waiting.push_front((index, job));
                return Ok(false);
            };
            let overflowed = observation.ending == Some(Ending::StackOverflow);
            if overflowed && !observation.asked && !self.flat_recursion {
                (self.flat_recursion, self.holds_kept_state) = (true, false);
                waiting.push_front((index, job));
                break;
            }
            self.told_bytes = 0;
            self.budget_ms = self.budget_ms.map(|left| left - observation.duration_ms);
            tell(index, Seen::Ended(observation));
            if job.start == Start::CleanAndKeep {
                self.keeper = Some(job);
            }
            if spent || overflowed {
                break;
            }
        }
        Ok(true)
    }

    async fn submit(&mut self, mut jobs: Vec<Job>) -> Result<(), Fault> {
        jobs.iter_mut().for_each(|job| job.flat_recursion = self.flat_recursion);
        let needs_files = jobs.iter().any(|job| job.start != Start::Kept);
        let files = if needs_files { self.files.clone() } else { Files::new() };
        self.sandbox.submit(Batch { files, jobs }).await
    }

    /// Follows one job to its end, and says whether that spent the worker. `None` if it was lost.
    async fn observe(&mut self, job: &Job, tell: &mut dyn FnMut(Seen)) -> Result<Option<(Observation, bool)>, Fault> {
        let (mut observation, mut printed_bytes) = (Observation::default(), 0);
        self.holds_kept_state = false;
        while let Some(event) = self.sandbox.next().await? {
            match event {
                Event::Lap => {}
                Event::Question { .. } => observation.asked = true,
                Event::Output { stream, text } => {
                    let untold = text.get(self.told_bytes.saturating_sub(printed_bytes)..).unwrap_or_default();
                    if !untold.is_empty() {
                        tell(Seen::Output(stream, untold));
                    }
                    printed_bytes += text.len();
                    self.told_bytes = self.told_bytes.max(printed_bytes);
                    observation.output.push((stream, text));
                }
                Event::Report { json } => match serde_json::from_str(&json) {
                    Ok(Report::Finished { exception, value }) => {
                        observation.finished.push(Finished { exception, value })
                    }
                    Ok(Report::Interrupted { frames }) => observation.interrupted_at = frames,
                    Ok(report) => tell(Seen::Report(report)),
                    // Learner code has broken the harness. With no report, its job cannot pass.
                    Err(_) => {}
                },
                Event::Ended { ending, duration_ms, truncated, out_of_memory, spent } => {
                    let kept_now = job.start == Start::CleanAndKeep && ending == Ending::Returned;
                    self.holds_kept_state = !spent && (kept_now || job.start == Start::Kept);
                    return Ok(Some((
                        Observation { ending: Some(ending), duration_ms, truncated, out_of_memory, ..observation },
                        spent,
                    )));
                }
            }
        }
        Ok(None)
    }
}
