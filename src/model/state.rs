//! A learner's whole state as one versioned JSON value, for hosts and for drafts.

use std::rc::Rc;

use exercise_core::exercise::Files;
use exercise_core::phrase;
use js_sys::JSON;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{from_value, preserve};
use wasm_bindgen::JsValue;

use super::work::{Origin, Remedy, Work};
use super::{Graded, Model, Panel};
use crate::bridges::to_js;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    version: u32,
    exercise_id: String,
    pub(super) files: Files,
    /// A fingerprint of the starter that the work began from.
    #[serde(default)]
    pub(super) starter: u32,
    #[serde(default)]
    hints_shown: usize,
    /// The last result that has a score, or `null`.
    #[serde(default, with = "preserve")]
    pub(super) result: JsValue,
}

/// How a state from the host is taken in.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// Other work of the learner's stays, and the state is only offered.
    keep_edits: bool,
    save_draft: bool,
}

impl State {
    pub(super) fn is_edited(&self) -> bool {
        fingerprint(&self.files) != self.starter
    }

    /// Takes the value or its JSON text.
    pub(super) fn read(value: JsValue) -> Option<Self> {
        let value = value.as_string().map_or(Ok(value), |text| JSON::parse(&text)).ok()?;
        from_value(value).ok().filter(|state: &Self| state.version == VERSION)
    }
}

impl Model {
    pub fn state(&self) -> JsValue {
        if let Some((state, _)) = &*self.early_state.borrow() {
            return to_js(state);
        }
        if self.exercise.borrow().is_some() { to_js(&self.snapshot()) } else { JsValue::NULL }
    }

    pub fn host_sets_state(&self, value: JsValue, terms: Terms) {
        match State::read(value) {
            Some(state) if self.loaded().is_some() => self.receive(state, terms),
            Some(state) => drop(self.early_state.replace(Some((state, terms)))),
            None => self.tell(phrase!("ui-state-unreadable"), None),
        }
    }

    pub(super) fn receive(&self, state: State, terms: Terms) {
        if state.exercise_id != self.exercise_id() {
            return self.tell(phrase!("ui-state-unreadable"), None);
        }
        // A file of work is also weighed against work that a platform gave back.
        let is_own = self.origin.get().is_own() || terms.save_draft;
        if is_own && !self.is_starter() && state.files != self.files() {
            if terms.keep_edits {
                return self.offer(state);
            }
            self.offer_undo(phrase!("ui-was-replaced"));
        }
        self.adopt(&state, if terms.save_draft { Origin::Learner } else { self.origin.get().after_host() });
    }

    /// Leaves the choice between two versions to the learner.
    pub(super) fn offer(&self, state: State) {
        let action = (phrase!("ui-use-other"), Remedy::SwitchTo(Rc::new(state)));
        if self.settings.get().readonly {
            return self.notice.set(None);
        }
        self.tell(phrase!("ui-other-version"), Some(action));
    }

    pub(super) fn snapshot(&self) -> State {
        let result = self.activity.graded.get().map_or(JsValue::NULL, |graded| graded.to_js());
        State { result, ..self.snapshot_without_result() }
    }

    pub(super) fn snapshot_without_result(&self) -> State {
        State {
            version: VERSION,
            exercise_id: self.exercise_id(),
            files: self.files(),
            starter: self.starter_fingerprint(),
            hints_shown: self.help.hints_shown.get(),
            result: JsValue::NULL,
        }
    }

    pub(super) fn adopt(&self, state: &State, origin: Origin) {
        self.help.clear();
        self.help.hints_shown.set(state.hints_shown);
        let graded = Graded::read(&state.result).ok().map(Rc::new);
        if self.activity.job.get().is_none() {
            self.activity.panel.set(if graded.is_some() { Panel::Results } else { Panel::Empty });
        }
        self.activity.graded.set(graded);
        self.put_work(Work { files: state.files.clone(), code: None }, origin);
        self.save_result();
        self.host.emit("restore", &self.state());
    }

    pub(super) fn exercise_id(&self) -> String {
        self.exercise.borrow().as_ref().map(|loaded| loaded.exercise.id.clone()).unwrap_or_default()
    }

    pub(super) fn starter_fingerprint(&self) -> u32 {
        self.exercise.borrow().as_ref().map_or(0, |loaded| fingerprint(&loaded.starter))
    }
}

/// FNV-1a. It is stored, so it cannot be the standard library's hasher, which may change.
fn fingerprint(files: &Files) -> u32 {
    let bytes = files.iter().flat_map(|(path, text)| path.bytes().chain(text.bytes()));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
