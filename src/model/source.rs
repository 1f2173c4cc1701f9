//! The exercise, from its arrival as JSON text.

use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::outline::Outline;
use exercise_core::phrase;
use exercise_core::result::{Fault, FaultKind};
use futures::channel::oneshot;
use js_sys::{Array, JsString, Reflect};
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};

use super::{Model, fault};
use crate::bridges::{field, parse_json};

pub const FIXTURE_PREVIEW_BYTES: usize = 20_000;

/// What the page gave: `Delivery` in `assets/element/source.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Delivery {
    Absent,
    Loading,
    Text {
        #[serde(with = "serde_wasm_bindgen::preserve")]
        json: JsValue,
        base_url: String,
    },
    Unreachable {
        file: String,
        reason: String,
    },
    Malformed {
        reason: String,
    },
}

#[derive(Clone, Default)]
pub enum Source {
    #[default]
    Loading,
    Ready(Rc<Loaded>),
    Failed(Rc<Fault>),
}

pub struct Loaded {
    pub exercise: Outline,
    pub base_url: String,
    pub starter: Files,
    /// The exercise's text, left in JavaScript for the engine.
    pub(super) json: JsValue,
}

/// Tasks that wait for the exercise.
pub(super) type Arrival = Vec<oneshot::Sender<Source>>;

/// What cannot be read gives an empty outline, and the engine then says what is wrong with it.
fn load(json: JsValue, base_url: String) -> Loaded {
    let parsed = parse_json(&json).ok().inspect(cut_fixtures_short);
    let exercise: Outline = parsed.and_then(|parsed| serde_wasm_bindgen::from_value(parsed).ok()).unwrap_or_default();
    Loaded { starter: exercise.starter(), exercise, base_url, json }
}

/// Only their start is shown, and copying the rest would hold the page up.
fn cut_fixtures_short(exercise: &JsValue) {
    for fixture in field(exercise, "fixtures").dyn_into::<Array>().unwrap_or_default() {
        if let Ok(content) = field(&fixture, "content").dyn_into::<JsString>() {
            let _ = Reflect::set(&fixture, &"content".into(), &content.slice(0, 2 * FIXTURE_PREVIEW_BYTES as u32));
        }
    }
}

impl Model {
    pub fn set_source(self: &Rc<Self>, delivery: Delivery) {
        let failed = |fault| Source::Failed(Rc::new(fault));
        let source = match delivery {
            Delivery::Loading => Source::Loading,
            Delivery::Text { json, base_url } => Source::Ready(Rc::new(load(json, base_url))),
            Delivery::Absent => failed(fault(FaultKind::Exercise, phrase!("ui-no-exercise"))),
            Delivery::Malformed { reason } => failed(Fault::new(FaultKind::Exercise, reason)),
            Delivery::Unreachable { file, reason } => {
                failed(fault(FaultKind::Infrastructure, phrase!("ui-load-failed", file = file, reason = reason)))
            }
        };
        // A grade for an exercise that is no longer here would be filed under the wrong one.
        if !matches!(self.source.get(), Source::Loading) {
            self.stop();
            self.stop_preparing();
        }
        // From here on, what the host sets is meant for the exercise that is coming.
        if matches!(source, Source::Loading) && self.exercise.take().is_some() {
            self.start_over();
        }
        self.source.set(source.clone());
        if let Source::Ready(loaded) = &source {
            let before = self.exercise.replace(Some(loaded.clone()));
            self.activity.drop_failure();
            self.change_exercise(before.as_deref(), loaded);
            if loaded.exercise.is_broken() {
                self.prepare();
            }
        }
        if !matches!(source, Source::Loading) {
            for waiting in self.arrival.take() {
                // A task that was stopped no longer listens.
                let _ = waiting.send(source.clone());
            }
        }
    }

    pub fn loaded(&self) -> Option<Rc<Loaded>> {
        match self.source.get() {
            Source::Ready(loaded) => Some(loaded),
            _ => None,
        }
    }

    pub fn reload(&self) {
        self.host.refresh_source();
    }

    /// The source as it is now, or once it has stopped loading.
    pub(super) fn settled_source(&self) -> oneshot::Receiver<Source> {
        let (sender, receiver) = oneshot::channel();
        match self.source.get() {
            Source::Loading => self.arrival.borrow_mut().push(sender),
            source => drop(sender.send(source)),
        }
        receiver
    }
}
