//! Checks, runs and traces: one at a time, the newest winning.

use std::cell::RefCell;
use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::result::{CheckResult, Fault, FaultKind, Grade, RunResult, Status};
use exercise_core::task::{Action, Download, PlannedTest, Progress, Trace};
use exercise_core::transcript::{Transcript, Voice};
use js_sys::{JSON, JsString};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::job::{Job, cancelled, engine_fault};
use super::work::Work;
use super::{Model, Source};
use crate::bridges::{field, to_js, ungraded_result, unstarted_run};
use crate::live::Live;

pub const CHECK: Action = Action::Check { reveal_hidden: false };

#[derive(Default)]
pub struct Activity {
    pub job: Live<Option<Rc<Job>>>,
    /// Set once Python was asked for ahead of need.
    preparation: RefCell<Option<Rc<Job>>>,
    pub loading: Live<Option<(Download, Option<f64>)>>,
    pub panel: Live<Panel>,
    /// The tests of the check under way.
    pub planned: Live<Vec<(PlannedTest, Option<Status>)>>,
    /// The last result that has a score.
    pub graded: Live<Option<Rc<Graded>>>,
    pub transcript: Live<Transcript>,
    pub wants_input: Live<bool>,
    pub ran: Live<Option<Rc<RunResult>>>,
    /// The debugger's place in its trace.
    pub step: Live<usize>,
    /// The line of the last error, until the code changes.
    pub mark: Live<Option<Mark>>,
}

/// What shows under the editor.
#[derive(Clone, Default)]
pub enum Panel {
    #[default]
    Empty,
    Checking,
    Results,
    Console,
    /// With the index of the traced test, if it was one.
    Debugger(Rc<Trace>, Option<usize>),
    /// This action could not be carried out.
    Failure(Rc<Fault>, Action),
}

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub path: String,
    pub line: u32,
}

pub struct Graded {
    pub result: CheckResult,
    /// Hosts get a fresh copy each time, so what they do to it changes nothing here.
    json: JsString,
}

fn decode<T: DeserializeOwned>(value: &JsValue) -> Result<T, Fault> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|error| engine_fault(error.to_string()))
}

impl Graded {
    pub(super) fn read(value: &JsValue) -> Result<Self, Fault> {
        Ok(Self { result: decode(value)?, json: JSON::stringify(value).unwrap_or_else(|_| "null".into()) })
    }

    pub(super) fn to_js(&self) -> JsValue {
        JSON::parse(&String::from(&self.json)).unwrap_or(JsValue::NULL)
    }
}

impl Activity {
    pub(super) fn clear(&self) {
        self.panel.set(Panel::Empty);
        self.graded.set(None);
    }

    fn begin(&self, job: &Rc<Job>) {
        self.job.set(Some(job.clone()));
        self.mark.change(None);
        if job.action == CHECK {
            self.planned.set(Vec::new());
            self.panel.set(Panel::Checking);
        } else {
            self.transcript.set(Transcript::default());
            self.ran.set(None);
            self.panel.set(Panel::Console);
        }
    }

    fn end(&self) {
        self.job.set(None);
        self.loading.change(None);
        self.wants_input.change(false);
    }

    fn follow(&self, progress: Progress) {
        match progress {
            Progress::Loading { what, fraction } => self.loading.stream(|loading| *loading = Some((what, fraction))),
            Progress::Started => self.loading.change(None),
            Progress::Planned { tests } => {
                self.planned.stream(|planned| *planned = tests.into_iter().map(|test| (test, None)).collect());
            }
            Progress::Tested { index, test } => self.planned.stream(|planned| {
                if let Some((_, status)) = planned.get_mut(index) {
                    *status = Some(test.status);
                }
            }),
            Progress::Output { stream, text } => {
                self.transcript.stream(|transcript| transcript.push(Voice::Program(stream), &text));
            }
            Progress::InputWanted => {
                self.transcript.redraw();
                self.wants_input.set(true);
            }
        }
    }
}

impl Model {
    /// Starts on the work as it is now. The future gives the result for the host, and never fails.
    pub fn perform(self: &Rc<Self>, action: Action) -> impl Future<Output = JsValue> + use<> {
        self.stop();
        let job = Rc::new(Job::new(action));
        self.activity.begin(&job);
        self.help.drop_advice();
        // Until the exercise is here, a draft or a state may still fill in for work not yet given.
        let work = Some(self.work.get()).filter(|work| self.loaded().is_some() || !work.is_empty());
        self.clone().carry_out(job, work, self.settled_source())
    }

    /// For the learner's own presses of a button.
    pub fn start(self: &Rc<Self>, action: Action) {
        self.claim_work();
        self.reload();
        let result = self.perform(action);
        spawn_local(async { drop(result.await) });
    }

    pub fn stop(&self) {
        let Some(job) = self.activity.job.get() else { return };
        self.activity.end();
        if job.action == CHECK {
            self.activity.panel.set(Panel::Failure(Rc::new(cancelled()), CHECK));
        } else {
            self.activity.ran.set(Some(Rc::new(RunResult { error: Some(cancelled()), ..RunResult::default() })));
        }
        job.stop();
    }

    /// `None` ends the input.
    pub fn answer(&self, line: Option<String>) {
        let Some(job) = self.activity.job.get().filter(|_| self.activity.wants_input.get()) else { return };
        let echo = format!("{}\n", line.as_deref().unwrap_or_default());
        self.activity.transcript.stream(|transcript| transcript.push(Voice::Learner, &echo));
        self.activity.transcript.redraw();
        self.activity.wants_input.set(false);
        job.answer(line);
    }

    /// Loads Python ahead of need. A failure shows only when the learner asks for something.
    pub fn prepare(self: &Rc<Self>) {
        let settings = self.settings.get();
        if !settings.is_usable() || self.activity.preparation.borrow().is_some() {
            return;
        }
        let job = Rc::new(Job::new(Action::Prepare));
        self.activity.preparation.replace(Some(job.clone()));
        let (model, source) = (self.clone(), self.settled_source());
        spawn_local(async move {
            if let Ok(Ok(Source::Ready(loaded))) = job.unless_stopped(source).await {
                let _ = job.run(&loaded, &settings, &Files::new(), model.listener(&job)).await;
                if model.activity.job.get().is_none() {
                    model.activity.loading.change(None);
                }
            }
        });
    }

    pub fn stop_preparing(&self) {
        if let Some(job) = self.activity.preparation.take() {
            job.stop();
        }
    }

    fn listener(self: &Rc<Self>, job: &Rc<Job>) -> Box<dyn Fn(JsValue)> {
        let (model, job) = (Rc::downgrade(self), Rc::downgrade(job));
        Box::new(move |value| {
            let (Some(model), Some(job)) = (model.upgrade(), job.upgrade()) else { return };
            let Some(progress) = decode(&value).ok().filter(|_| !job.is_stopped()) else { return };
            let is_test = matches!(progress, Progress::Tested { .. });
            model.activity.follow(progress);
            if is_test && job.action == CHECK {
                let total = model.activity.planned.with(Vec::len);
                let detail = TestProgress { index: field(&value, "index"), total, test: field(&value, "test") };
                model.host.emit("test", &to_js(&detail));
            }
        })
    }

    async fn carry_out(
        self: Rc<Self>,
        job: Rc<Job>,
        work: Option<Work>,
        source: impl Future<Output = Result<Source, futures::channel::oneshot::Canceled>>,
    ) -> JsValue {
        let source = job.unless_stopped(source).await.ok().and_then(Result::ok).unwrap_or_default();
        let work = work.unwrap_or_else(|| self.work.get());
        let (id, files, outcome) = match source {
            Source::Ready(loaded) => {
                let files = work.over(&loaded);
                let outcome = job.run(&loaded, &self.settings.get(), &files, self.listener(&job)).await;
                (loaded.exercise.id.clone(), Some((loaded.exercise.entry_file.clone(), files)), outcome)
            }
            Source::Failed(fault, id) => (id, None, Err(Fault::clone(&fault))),
            Source::Loading => (self.exercise_id(), None, Err(cancelled())),
        };
        let code = files.as_ref().and_then(|(entry, files)| files.get(entry).cloned()).or(work.code).unwrap_or_default();
        let is_check = job.action == CHECK;
        let failed = |fault: &Fault| if is_check { ungraded_result(&id, &code, &to_js(fault)) } else { unstarted_run(&to_js(fault)) };
        if job.is_stopped() {
            // A stopped run still gives what it printed.
            return outcome.ok().filter(|_| !is_check).map_or_else(|| failed(&cancelled()), |ran| field(&ran, "result"));
        }
        self.activity.end();
        let is_current = files.is_some_and(|(_, files)| files == self.files());
        let shown = outcome.and_then(|outcome| self.show(&job.action, &outcome, is_current).map(|()| outcome));
        let result = shown.map(|outcome| field(&outcome, "result")).unwrap_or_else(|fault| {
            let result = failed(&fault);
            self.activity.panel.set(Panel::Failure(Rc::new(fault), job.action.clone()));
            result
        });
        let was_cancelled = field(&field(&result, "error"), "kind") == "cancelled";
        match job.action {
            Action::Check { .. } if !was_cancelled => self.host.emit("graded", &result),
            Action::Run { .. } => self.host.emit("run", &result),
            _ => {}
        }
        result
    }

    /// `is_current` says that the code has not changed since, so that its lines can be marked.
    fn show(&self, action: &Action, outcome: &JsValue, is_current: bool) -> Result<(), Fault> {
        let (activity, result) = (&self.activity, field(outcome, "result"));
        let error = if *action == CHECK {
            let graded = Rc::new(Graded::read(&result)?);
            let in_tests = graded.result.tests.iter().find_map(|test| test.detail.as_ref()?.error.as_ref());
            let error = graded.result.error.as_ref().or(in_tests).cloned();
            if graded.result.grade != Grade::GradingError {
                activity.graded.set(Some(graded));
                activity.panel.set(Panel::Results);
                self.save_result();
            }
            error
        } else {
            let ran = Rc::new(decode::<RunResult>(&result)?);
            activity.ran.set(Some(ran.clone()));
            activity.transcript.redraw();
            if let Action::Trace { test, .. } = action {
                let trace: Trace = decode(&field(outcome, "trace"))?;
                if !trace.steps.is_empty() && is_current {
                    activity.step.set(0);
                    activity.panel.set(Panel::Debugger(Rc::new(trace), *test));
                }
            }
            ran.error.clone()
        };
        match error {
            Some(fault) if matches!(fault.kind, FaultKind::Exercise | FaultKind::Infrastructure | FaultKind::Cancelled) => {
                activity.panel.set(Panel::Failure(Rc::new(fault), action.clone()));
            }
            Some(Fault { line: Some(line), file, .. }) if is_current => {
                activity.mark.set(Some(Mark { path: file.unwrap_or_else(|| self.entry_file()), line }));
            }
            _ => {}
        }
        Ok(())
    }
}

#[derive(serde::Serialize)]
struct TestProgress {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    index: JsValue,
    total: usize,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    test: JsValue,
}
