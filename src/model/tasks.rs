//! Checks, runs and traces: one at a time, the newest winning.

use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::result::{Fault, FaultKind, Grade, RunResult};
use exercise_core::task::{Action, Trace};
use exercise_core::transcript::Voice;
use futures::channel::oneshot;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::activity::Mark;
use super::job::{Job, cancelled, decode};
use super::work::Work;
use super::{CHECK, Graded, Model, Panel, Source};
use crate::bridges::{field, to_js, ungraded_result, unstarted_run};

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

    /// Loads Python ahead of need. An author's mistake shows at once; any other failure only when
    /// the learner asks for something.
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
                let outcome = job.run(&loaded, &settings, &Files::new(), model.listener(&job)).await;
                if model.activity.job.get().is_some() {
                    return;
                }
                model.activity.loading.change(None);
                let fault =
                    outcome.and_then(|outcome| decode::<Option<Fault>>(&field(&outcome, "error"))).unwrap_or_else(Some);
                let is_news = |fault: &Fault| {
                    !job.is_stopped() && (fault.kind == FaultKind::Exercise || loaded.exercise.is_broken())
                };
                if let Some(fault) = fault.filter(is_news) {
                    model.activity.panel.set(Panel::Failure(Rc::new(fault), Action::Prepare));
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
            if job.is_stopped() || model.activity.follow(&value).is_err() {
                return;
            }
            if field(&value, "type") == "tested" && job.action == CHECK {
                let total = model.activity.planned.with(Vec::len);
                let detail = TestProgress { index: field(&value, "index"), total, test: field(&value, "test") };
                model.host.emit("test", &to_js(&detail));
            }
        })
    }

    async fn carry_out(self: Rc<Self>, job: Rc<Job>, work: Option<Work>, source: oneshot::Receiver<Source>) -> JsValue {
        let source = job.unless_stopped(source).await.ok().and_then(Result::ok).unwrap_or_default();
        let work = work.unwrap_or_else(|| self.work.get());
        let (id, files, outcome) = match source {
            Source::Ready(loaded) => {
                let files = work.over(&loaded);
                let outcome = job.run(&loaded, &self.settings.get(), &files, self.listener(&job)).await;
                (loaded.exercise.id.clone(), Some((loaded.exercise.entry_file.clone(), files)), outcome)
            }
            Source::Failed(fault) => (String::new(), None, Err(Fault::clone(&fault))),
            Source::Loading => (self.exercise_id(), None, Err(cancelled())),
        };
        let code =
            files.as_ref().and_then(|(entry, files)| files.get(entry).cloned()).or(work.code).unwrap_or_default();
        let is_check = job.action == CHECK;
        let failed = |fault: &Fault| {
            if is_check { ungraded_result(&id, &code, &to_js(fault)) } else { unstarted_run(&to_js(fault)) }
        };
        if job.is_stopped() {
            // A stopped run still gives what it printed.
            return outcome
                .ok()
                .filter(|_| !is_check)
                .map_or_else(|| failed(&cancelled()), |ran| field(&ran, "result"));
        }
        self.activity.end();
        let files = files.map(|(_, files)| files).unwrap_or_default();
        let is_current = files == self.files();
        self.activity.used_files.replace(files);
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
            // The engine cannot name an exercise that it could not read.
            if let Some(fault) = error.clone().filter(|_| graded.result.exercise_id.is_empty()) {
                return Err(fault);
            }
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
                    activity.panel.set(Panel::Debugger(Rc::new(trace), *test));
                    self.step_to(0);
                }
            }
            ran.error.clone()
        };
        match error {
            Some(fault)
                if matches!(fault.kind, FaultKind::Exercise | FaultKind::Infrastructure | FaultKind::Cancelled) =>
            {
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
