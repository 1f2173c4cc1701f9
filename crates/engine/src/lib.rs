//! The part of the widget that loads when a learner shows intent: the `PythonRuntime` service, and
//! the grader on top of it. `assets/bridges/engine.ts` describes what it exports.

mod archive;
mod bridge;
mod download;
mod environment;
mod exercises;
mod fixtures;
mod network;
mod once;
mod pace;
mod pool;
mod python;
mod runtime;
mod session;
mod tasks;
mod watchdog;
mod worker;

use std::rc::Rc;

use exercise_core::task::{Progress, Task};
use futures::channel::mpsc;
use futures::future::AbortHandle;
use js_sys::{Function, JsString, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use exercises::Exercises;
use runtime::PythonRuntime;
use session::Client;

#[wasm_bindgen]
pub struct Engine {
    runtime: Rc<PythonRuntime>,
    exercises: Rc<Exercises>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(file_url: Function, open_frame: Function, manifest: &str, cores: usize) -> Result<Self, JsError> {
        let runtime = PythonRuntime::new(file_url, open_frame, serde_json::from_str(manifest)?, cores.clamp(2, 4));
        Ok(Self { runtime: Rc::new(runtime), exercises: Rc::default() })
    }

    pub fn start(&self, exercise: JsString, task: &str, on_progress: Function) -> Result<RunningTask, JsError> {
        let Task { hosting, files, action } = serde_json::from_str(task)?;
        let (stop, stopped) = AbortHandle::new_pair();
        let (answers, lines) = mpsc::unbounded();
        let listener = move |progress: Progress| {
            // A listener that throws has no say in the grade.
            let _ = on_progress.call1(&JsValue::NULL, &bridge::json(&progress).into());
        };
        let client = Client { listener: Rc::new(listener), lines, stop: stop.clone() };
        let (runtime, exercises) = (self.runtime.clone(), self.exercises.clone());
        runtime.pool.resume();
        let outcome = future_to_promise(async move {
            let exercise = exercises.get(exercise, hosting).await;
            Ok(bridge::json(&tasks::perform(runtime, exercise, files, action, client, stopped).await).into())
        });
        Ok(RunningTask { outcome, answers, stop })
    }

    pub fn release(&self) {
        self.runtime.pool.release();
    }

    #[wasm_bindgen(js_name = setMaxWorkers)]
    pub fn set_max_workers(&self, count: usize) {
        self.runtime.pool.set_size(count.max(1));
    }
}

#[wasm_bindgen]
pub struct RunningTask {
    outcome: Promise,
    answers: mpsc::UnboundedSender<Option<String>>,
    stop: AbortHandle,
}

#[wasm_bindgen]
impl RunningTask {
    #[wasm_bindgen(getter, unchecked_return_type = "Promise<string>")]
    pub fn outcome(&self) -> Promise {
        self.outcome.clone()
    }

    pub fn answer(&self, line: Option<String>) {
        // The task may have ended meanwhile.
        let _ = self.answers.unbounded_send(line);
    }

    pub fn stop(&self) {
        self.stop.abort();
    }
}
