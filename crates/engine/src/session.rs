//! One task's hold on a worker: the [`Sandbox`] that the grader drives.

use std::collections::VecDeque;
use std::pin::pin;
use std::rc::Rc;

use exercise_core::grader::Sandbox;
use exercise_core::protocol::{Batch, Ending, Event, Job, Question};
use exercise_core::result::Fault;
use exercise_core::task::{Download, Progress};
use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{AbortHandle, Either, select};

use crate::bridge::{infrastructure, json};
use crate::exercises::Prepared;
use crate::fixtures::Fixtures;
use crate::network;
use crate::pool::Seat;
use crate::runtime::{PythonRuntime, with_progress};
use crate::watchdog::Watchdog;
use crate::worker::{BOOT_TIMEOUT_MS, Message, Recipe, Worker};

/// A worker normally ends a late job itself, which is far cheaper than replacing it.
const GRACE_MS: f64 = 150.0;
/// A worker that takes longer to begin a job is dead.
const BEGIN_TIMEOUT_MS: f64 = 5000.0;
/// For a job that no person attends. Each answer restarts its clock.
const MAX_QUESTIONS: u32 = 100;
/// A job under which more workers than this vanish is the cause of it.
const MAX_VANISHED: u32 = 2;

/// Whoever started the task.
pub struct Client {
    pub listener: Rc<dyn Fn(Progress)>,
    /// The lines that they type; `None` ends the input.
    pub lines: mpsc::UnboundedReceiver<Option<String>>,
    pub stop: AbortHandle,
}

pub struct Session {
    runtime: Rc<PythonRuntime>,
    exercise: Rc<Prepared>,
    client: Client,
    recipe: Recipe,
    fixtures: Rc<Fixtures>,
    worker: Option<Worker>,
    /// Sent to the worker and not yet ended.
    jobs: VecDeque<Job>,
    current: Current,
    vanished_in_a_row: u32,
    seat: Seat,
}

/// The first of the jobs.
struct Current {
    watchdog: Watchdog,
    begun: bool,
    /// Of the laps before this one.
    earlier_ms: f64,
    questions: u32,
}

impl Current {
    fn new() -> Self {
        Self { watchdog: Watchdog::new(BEGIN_TIMEOUT_MS), begun: false, earlier_ms: 0.0, questions: 0 }
    }
}

impl Session {
    /// Resolves once a worker is ready, so that no time limit counts loading.
    pub async fn open(runtime: Rc<PythonRuntime>, exercise: Rc<Prepared>, client: Client) -> Result<Self, Fault> {
        let fixtures = exercise.fixtures();
        let recipe = runtime.recipe(&exercise, &*client.listener).await?;
        let fixtures = with_progress(fixtures, Download::Fixtures, || None, &*client.listener).await?;
        let seat = runtime.pool.seat().await;
        let mut session = Self {
            runtime,
            exercise,
            client,
            recipe,
            fixtures,
            worker: None,
            jobs: VecDeque::new(),
            current: Current::new(),
            vanished_in_a_row: 0,
            seat,
        };
        let what = if session.recipe.environment.packages.is_some() { Download::Packages } else { Download::Python };
        let listener = session.client.listener.clone();
        with_progress(session.boot(), what, || None, &*listener).await?;
        Ok(session)
    }

    /// Makes sure that there is a worker, and that it has started.
    async fn boot(&mut self) -> Result<(), Fault> {
        let mut waited = Watchdog::new(0.0);
        loop {
            let worker = self.worker.get_or_insert_with(|| self.seat.worker(&self.recipe));
            if worker.booted {
                return Ok(());
            }
            match next_message(worker, &mut Watchdog::new(1000.0)).await {
                Some(Message::Booted) => worker.booted = true,
                Some(Message::Failed(cause)) => {
                    self.worker = None;
                    self.runtime.forget(&self.recipe.python);
                    return Err(infrastructure(format!("Python did not start: {cause}")));
                }
                _ if waited.read() > BOOT_TIMEOUT_MS.into() => {
                    self.worker = None;
                    return Err(infrastructure("Python did not start within three minutes"));
                }
                _ if worker.has_vanished().await => self.worker = None,
                _ => drop(self.replace_lost_frame().await?),
            }
        }
    }

    /// Loads Python anew if the frame is gone, and says whether it was.
    async fn replace_lost_frame(&mut self) -> Result<bool, Fault> {
        let lost = self.recipe.python.frame.is_alive().await.is_falsy();
        if lost {
            self.worker = None;
            self.runtime.forget(&self.recipe.python);
            self.recipe = self.runtime.recipe(&self.exercise, &*self.client.listener).await?;
        }
        Ok(lost)
    }

    fn drop_worker(&mut self) {
        self.worker = None;
        self.jobs.clear();
    }

    fn start_lap(&mut self) {
        let Some(job) = self.jobs.front() else { return };
        let current = &mut self.current;
        if std::mem::replace(&mut current.begun, true) {
            current.earlier_ms += current.watchdog.read();
        }
        let total_left = job.total_timeout_ms.map_or(f64::INFINITY, |total| f64::from(total) - current.earlier_ms);
        current.watchdog = Watchdog::new(total_left.min(job.timeout_ms.into()) + GRACE_MS);
    }

    /// Past its allowance a job gets no answer, and so runs out of time.
    async fn answer(&mut self, question: &str) {
        let attended = self.jobs.front().is_some_and(|job| job.stdin.is_none());
        self.current.earlier_ms += self.current.watchdog.read();
        let answer = match serde_json::from_str(question) {
            Ok(Question::Input) if attended => {
                self.current.questions = 0;
                let _unattended = self.runtime.pool.mark_unattended(self.client.stop.clone());
                (self.client.listener)(Progress::InputWanted);
                self.client.lines.next().await.flatten().map(|line| line + "\n")
            }
            _ if self.current.questions >= MAX_QUESTIONS => return,
            Ok(Question::Fetch(request)) => {
                Some(json(&network::fetch(&request, &self.exercise.grader.exercise.allowed_origins).await))
            }
            _ => None,
        };
        self.current.questions += 1;
        self.current.watchdog = Watchdog::new(BEGIN_TIMEOUT_MS);
        if let Some(worker) = &self.worker {
            worker.answer(answer);
        }
    }
}

/// `None` if the watchdog expired first.
async fn next_message(worker: &mut Worker, watchdog: &mut Watchdog) -> Option<Message> {
    match select(pin!(worker.next()), pin!(watchdog.expiry())).await {
        Either::Left((message, _)) => Some(message),
        Either::Right(_) => None,
    }
}

impl Sandbox for Session {
    async fn submit(&mut self, batch: Batch) -> Result<(), Fault> {
        self.boot().await?;
        if let Some(worker) = &mut self.worker {
            worker.run(&batch, &self.fixtures);
        }
        (self.jobs, self.current) = (batch.jobs.into(), Current::new());
        Ok(())
    }

    async fn next(&mut self) -> Result<Option<Event>, Fault> {
        let Some(worker) = &mut self.worker else { return Ok(None) };
        let ending = match next_message(worker, &mut self.current.watchdog).await {
            Some(Message::Event(event)) => {
                if matches!(event, Event::Ended { .. }) {
                    self.vanished_in_a_row = 0;
                }
                match &event {
                    Event::Lap => self.start_lap(),
                    Event::Question { json } => self.answer(json).await,
                    Event::Ended { spent: true, .. } => self.drop_worker(),
                    Event::Ended { ending: Ending::StackOverflow, .. } => self.jobs.clear(),
                    Event::Ended { .. } => (_, self.current) = (self.jobs.pop_front(), Current::new()),
                    Event::Output { .. } | Event::Report { .. } => {}
                }
                return Ok(Some(event));
            }
            Some(_) => Ending::Crashed,
            None => Ending::Timeout,
        };
        let has_vanished = self.vanished_in_a_row < MAX_VANISHED && worker.has_vanished().await;
        self.vanished_in_a_row = if has_vanished { self.vanished_in_a_row + 1 } else { 0 };
        self.drop_worker();
        let duration_ms = self.current.earlier_ms + self.current.watchdog.elapsed_ms;
        let is_the_jobs_doing = !self.replace_lost_frame().await? && self.current.begun && !has_vanished;
        Ok(is_the_jobs_doing.then_some(Event::Ended {
            ending,
            duration_ms,
            truncated: false,
            out_of_memory: false,
            spent: true,
        }))
    }
}

impl Drop for Session {
    /// A worker that is still running was stopped. Its replacement starts now, ahead of need.
    fn drop(&mut self) {
        match self.worker.take().filter(|_| self.jobs.is_empty()) {
            Some(worker) => self.seat.keep(|| worker),
            None if self.current.begun || !self.jobs.is_empty() => {
                self.seat.keep(|| Worker::start(self.recipe.clone()))
            }
            None => {}
        }
    }
}
