//! One worker in the sandbox. Dropping it ends it.

use std::rc::{Rc, Weak};

use exercise_core::protocol::{Batch, Event, Job, Request};
use futures::StreamExt;
use futures::channel::mpsc;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::bridge::{self, Opaque, WorkerPort};
use crate::environment::Environment;
use crate::fixtures::Fixtures;
use crate::python::Python;

/// For starting Python and importing packages on a slow device.
pub const BOOT_TIMEOUT_MS: u32 = 180_000;

/// All that a worker is made from.
#[derive(Clone)]
pub struct Recipe {
    pub python: Rc<Python>,
    pub environment: Rc<Environment>,
    pub entry_points: Value,
    /// Memory never shrinks, so a worker that was allowed more cannot enforce less.
    pub memory_limit_mb: u32,
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.python, &other.python)
            && Rc::ptr_eq(&self.environment, &other.environment)
            && self.memory_limit_mb == other.memory_limit_mb
    }
}

/// `Boot` in `assets/sandbox/messages.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Boot<'a> {
    stdlib: Opaque,
    snapshots: Vec<Opaque>,
    entry_points: &'a Value,
    memory_limit_bytes: f64,
    packages: Option<BootPackages>,
}

#[derive(Serialize)]
struct BootPackages {
    files: Opaque,
    preload: Job,
    snapshot: Option<Opaque>,
}

#[derive(Deserialize)]
struct Notice {
    /// Only if something failed.
    message: Option<String>,
    snapshot: Option<Opaque>,
}

pub enum Message {
    Booted,
    Event(Event),
    Failed(String),
}

pub struct Worker {
    pub recipe: Recipe,
    pub booted: bool,
    port: WorkerPort,
    messages: mpsc::UnboundedReceiver<Message>,
    fixtures: Weak<Fixtures>,
    _listener: Closure<dyn FnMut(JsValue)>,
}

impl Worker {
    pub fn start(recipe: Recipe) -> Self {
        let (sender, messages) = mpsc::unbounded();
        let environment = recipe.environment.clone();
        let listener = Closure::new(move |data: JsValue| {
            for message in read(data, &environment) {
                let _ = sender.unbounded_send(message);
            }
        });
        let port = recipe.python.frame.spawn(&listener);
        let Recipe { python, environment, entry_points, memory_limit_mb } = &recipe;
        port.boot(bridge::object(&Boot {
            stdlib: Opaque(python.stdlib.clone()),
            snapshots: [&python.snapshot]
                .into_iter()
                .chain(&environment.pytest_snapshot)
                .cloned()
                .map(Opaque)
                .collect(),
            entry_points,
            memory_limit_bytes: f64::from(*memory_limit_mb) * 1024.0 * 1024.0,
            packages: environment.packages.as_ref().map(|packages| BootPackages {
                files: Opaque(packages.archive.clone()),
                preload: Job::new(Request::Preload { modules: environment.preload.clone() }, BOOT_TIMEOUT_MS),
                snapshot: environment.packages_snapshot.borrow().clone(),
            }),
        }));
        Self { recipe, booted: false, port, messages, fixtures: Weak::new(), _listener: listener }
    }

    pub fn run(&mut self, batch: &Batch, fixtures: &Rc<Fixtures>) {
        if !self.fixtures.ptr_eq(&Rc::downgrade(fixtures)) {
            self.port.set_fixtures(&fixtures.visible, &fixtures.hidden);
            self.fixtures = Rc::downgrade(fixtures);
        }
        self.port.run(&bridge::json(batch));
    }

    pub fn answer(&self, text: Option<String>) {
        self.port.answer(text);
    }

    /// Whether the browser has ended it. Not every browser can tell.
    pub async fn has_vanished(&self) -> bool {
        self.port.has_vanished().await.is_truthy()
    }

    pub async fn next(&mut self) -> Message {
        self.messages.next().await.expect("the listener holds the sender")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.port.terminate();
    }
}

fn read(data: JsValue, environment: &Environment) -> Vec<Message> {
    if let Some(json) = data.as_string() {
        return match serde_json::from_str::<Vec<Event>>(&json) {
            Ok(events) => events.into_iter().map(Message::Event).collect(),
            Err(error) => vec![Message::Failed(error.to_string())],
        };
    }
    vec![match serde_wasm_bindgen::from_value(data) {
        Ok(Notice { message: Some(message), .. }) => Message::Failed(message),
        Ok(Notice { snapshot, .. }) => {
            if snapshot.is_some() {
                environment.packages_snapshot.replace(snapshot);
            }
            Message::Booted
        }
        Err(error) => Message::Failed(error.to_string()),
    }]
}
