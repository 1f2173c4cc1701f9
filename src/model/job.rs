//! One task for the engine, from before the engine has loaded until its outcome.

use std::cell::{Cell, RefCell};
use std::pin::pin;

use exercise_core::exercise::Files;
use exercise_core::phrase;
use exercise_core::result::{Fault, FaultKind};
use exercise_core::task::{Action, Hosting, Task};
use futures::channel::oneshot;
use futures::future::{Either, select};
use js_sys::JSON;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{Loaded, Settings, fault};
use crate::bridges::{Engine, RunningTask, load_engine, parse_json, reason_of, to_js};

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

pub fn release_workers() {
    if let Some(engine) = ENGINE.with_borrow(Clone::clone) {
        engine.release();
    }
}

pub struct Job {
    pub action: Action,
    stopped: Cell<bool>,
    /// Dropped to end a wait that comes before the engine has the task.
    waiting: Cell<Option<oneshot::Sender<()>>>,
    running: RefCell<Option<RunningTask>>,
}

pub fn cancelled() -> Fault {
    fault(FaultKind::Cancelled, phrase!("ui-cancelled"))
}

fn engine_fault(reason: String) -> Fault {
    fault(FaultKind::Infrastructure, phrase!("ui-engine-failed", reason = reason))
}

pub fn decode<T: DeserializeOwned>(value: &JsValue) -> Result<T, Fault> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|error| engine_fault(error.to_string()))
}

impl Job {
    pub fn new(action: Action) -> Self {
        Self { action, stopped: Cell::new(false), waiting: Cell::new(None), running: RefCell::default() }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.get()
    }

    pub fn stop(&self) {
        self.stopped.set(true);
        self.waiting.take();
        if let Some(running) = self.running.take() {
            running.stop();
        }
    }

    pub fn answer(&self, line: Option<String>) {
        let running = self.running.borrow().clone();
        if let Some(running) = running {
            running.answer(line);
        }
    }

    pub async fn unless_stopped<T>(&self, future: impl Future<Output = T>) -> Result<T, Fault> {
        let (sender, stopped) = oneshot::channel();
        self.waiting.set((!self.is_stopped()).then_some(sender));
        match select(stopped, pin!(future)).await {
            Either::Right((value, _)) => Ok(value),
            Either::Left(_) => Err(cancelled()),
        }
    }

    /// Gives the parsed JSON of an `Outcome`; `on_progress` gets that of each `Progress`.
    pub async fn run(
        &self,
        loaded: &Loaded,
        settings: &Settings,
        files: &Files,
        on_progress: Box<dyn Fn(JsValue)>,
    ) -> Result<JsValue, Fault> {
        let broken = |error| engine_fault(reason_of(&error));
        let engine: Engine =
            self.unless_stopped(JsFuture::from(load_engine())).await?.map_err(broken)?.unchecked_into();
        ENGINE.set(Some(engine.clone()));
        // Left to the garbage collector, because the engine may still call it after the outcome.
        let on_progress = Closure::<dyn Fn(JsValue)>::new(move |json| parse_json(&json).map_or((), &on_progress));
        let hosting = Hosting {
            base_url: loaded.base_url.clone(),
            package_base_url: settings.package_base_url.clone(),
            package_index_url: settings.package_index_url.clone(),
        };
        let task = Task { hosting, files: files.clone(), action: self.action.clone() };
        let task = JSON::stringify(&to_js(&task)).map_err(broken)?;
        let running = engine.start(&loaded.json, &task, &on_progress.into_js_value()).map_err(broken)?;
        self.running.replace(Some(running.clone()));
        let outcome = JsFuture::from(running.outcome()).await;
        self.running.take();
        outcome.and_then(|json| parse_json(&json)).map_err(broken)
    }
}
