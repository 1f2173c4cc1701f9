//! What shows under the editor: the check, run or trace under way, or how the last one ended.

use std::cell::RefCell;
use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::result::{CheckResult, Fault, RunResult, Status};
use exercise_core::task::{Action, Download, PlannedTest, Trace};
use exercise_core::transcript::{Transcript, Voice};
use js_sys::{JSON, JsString};
use wasm_bindgen::JsValue;

use super::Model;
use super::job::{Job, decode};
use crate::bridges::{field, parse_json};
use crate::live::{Live, note_task};

pub const CHECK: Action = Action::Check { reveal_hidden: false };

#[derive(Default)]
pub struct Activity {
    pub job: Live<Option<Rc<Job>>>,
    /// Set once Python was asked for ahead of need.
    pub(super) preparation: RefCell<Option<Rc<Job>>>,
    pub loading: Live<Option<(Download, Option<f64>)>>,
    pub panel: Live<Panel>,
    /// The tests of the check under way.
    pub planned: Live<Vec<(PlannedTest, Option<Status>)>>,
    /// The last result that has a score.
    pub graded: Live<Option<Rc<Graded>>>,
    pub transcript: Live<Transcript>,
    pub wants_input: Live<bool>,
    pub ran: Live<Option<Rc<RunResult>>>,
    /// The files of the last task that ended.
    pub(super) used_files: RefCell<Files>,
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

impl Graded {
    pub(super) fn read(value: &JsValue) -> Result<Self, Fault> {
        Ok(Self { result: decode(value)?, json: JSON::stringify(value).unwrap_or_else(|_| "null".into()) })
    }

    pub(super) fn to_js(&self) -> JsValue {
        parse_json(&self.json).unwrap_or(JsValue::NULL)
    }
}

impl Activity {
    pub(super) fn clear(&self) {
        self.panel.set(Panel::Empty);
        self.graded.set(None);
    }

    pub(super) fn drop_failure(&self) {
        if matches!(self.panel.get(), Panel::Failure(..)) {
            self.panel.set(Panel::Empty);
        }
    }

    pub(super) fn begin(&self, job: &Rc<Job>) {
        note_task();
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

    pub(super) fn end(&self) {
        self.job.set(None);
        self.loading.change(None);
        self.wants_input.change(false);
    }

    /// Takes a `Progress`, and reads only the fields that are drawn: a check sends one for each test.
    pub(super) fn follow(&self, progress: &JsValue) -> Result<(), Fault> {
        let part = |name| field(progress, name);
        match part("type").as_string().unwrap_or_default().as_str() {
            "loading" => {
                let news = (decode(&part("what"))?, part("fraction").as_f64());
                self.loading.stream(|loading| *loading = Some(news));
            }
            "started" => self.loading.change(None),
            "planned" => {
                let tests: Vec<PlannedTest> = decode(&part("tests"))?;
                self.planned.stream(|planned| *planned = tests.into_iter().map(|test| (test, None)).collect());
            }
            "tested" => {
                let (index, news): (usize, _) = (decode(&part("index"))?, decode(&field(&part("test"), "status"))?);
                self.planned.stream(|planned| planned.get_mut(index).map_or((), |(_, status)| *status = Some(news)));
            }
            "output" => {
                let (stream, text): (_, String) = (decode(&part("stream"))?, decode(&part("text"))?);
                self.transcript.stream(|transcript| transcript.push(Voice::Program(stream), &text));
            }
            "inputWanted" => {
                self.transcript.redraw();
                self.wants_input.set(true);
            }
            _ => {}
        }
        Ok(())
    }
}

impl Model {
    /// Whether the panel speaks of the code as it is now.
    pub fn is_current(&self) -> bool {
        match (self.activity.panel.get(), self.activity.graded.get()) {
            (Panel::Results, Some(graded)) if graded.result.files.is_empty() => graded.result.code == self.code(),
            (Panel::Results, Some(graded)) => graded.result.files == self.files(),
            _ => self.files() == *self.activity.used_files.borrow(),
        }
    }

    pub fn step_to(&self, index: usize) {
        if let Panel::Debugger(trace, _) = self.activity.panel.get()
            && let Some(step) = trace.steps.get(index)
        {
            self.show_file(&step.file);
            self.activity.step.set(index);
        }
    }

    /// Goes back to the test that it was opened from, or to the run's output.
    pub fn close_debugger(&self) {
        if let Panel::Debugger(_, test) = self.activity.panel.get() {
            self.activity.panel.set(if test.is_some() { Panel::Results } else { Panel::Console });
        }
    }
}
