//! Keeps the learner's state in `localStorage`, written at every edit.
//!
//! The result has a key of its own: typing does not rewrite it, and when it is too large to store
//! the code is still kept.

use exercise_core::phrase;
use js_sys::JSON;
use wasm_bindgen::JsValue;
use web_sys::Storage;

use super::Model;
use super::state::{State, VERSION};
use super::work::{Origin, Remedy};
use crate::bridges::to_js;

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn read(key: &str) -> Option<JsValue> {
    JSON::parse(&storage()?.get_item(key).ok()??).ok()
}

fn write(key: &str, value: &JsValue) -> Option<()> {
    storage()?.set_item(key, &String::from(JSON::stringify(value).ok()?)).ok()
}

fn remove(key: &str) {
    // Storage that refuses this holds nothing of ours.
    let _ = storage().map(|storage| storage.remove_item(key));
}

fn result_key(key: &str) -> String {
    format!("{key}:result")
}

impl Model {
    fn draft_key(&self) -> Option<String> {
        let settings = self.settings.get();
        self.exercise.borrow().as_ref()?;
        let owner = (settings.draft_scope.as_ref()?, self.exercise_id(), &settings.learner);
        Some(format!("python-exercise:{VERSION}:{}", JSON::stringify(&to_js(&owner)).ok()?))
    }

    fn stored_draft(&self) -> Option<State> {
        let key = self.draft_key()?;
        let mut state = State::read(read(&key)?)?;
        state.result = read(&result_key(&key)).unwrap_or(JsValue::NULL);
        Some(state)
    }

    pub(super) fn save_draft(&self) {
        let Some(key) = self.draft_key() else { return };
        let draft = to_js(&self.snapshot_without_result());
        let saved = write(&key, &draft).or_else(|| {
            remove(&result_key(&key));
            write(&key, &draft)
        });
        self.unsaved.change(saved.is_none());
    }

    /// Stores the hints shown and the last result, if the work is the learner's own.
    pub(super) fn save_result(&self) {
        let Some(key) = self.draft_key().filter(|_| self.origin.get() == Origin::Learner) else { return };
        if self.activity.graded.get().and_then(|graded| write(&result_key(&key), &graded.to_js())).is_none() {
            remove(&result_key(&key));
        }
        self.save_draft();
    }

    /// Pressing a button makes the starter, or a restored draft, the learner's own work.
    pub(super) fn claim_work(&self) {
        if self.origin.get() != Origin::Host {
            self.origin.set(Origin::Learner);
        }
    }

    pub(super) fn delete_draft(&self) {
        if let Some(key) = self.draft_key() {
            remove(&result_key(&key));
            remove(&key);
        }
    }

    pub(super) fn restore_draft(&self) {
        let Some(draft) = self.stored_draft() else { return self.save_result() };
        let is_outdated = draft.starter != self.starter_fingerprint();
        let is_untouched = self.origin.get() == Origin::Starter;
        if is_untouched && (draft.is_edited() || !is_outdated) {
            self.adopt(&draft, Origin::Draft);
        }
        if is_untouched && draft.is_edited() {
            let message = if is_outdated { phrase!("ui-restored-outdated") } else { phrase!("ui-restored") };
            self.tell(message, Some((phrase!("ui-start-fresh"), Remedy::Reset)));
        } else if draft.is_edited() && draft.files != self.files() {
            self.offer(draft);
        }
    }

    /// `None` if any key may have changed.
    pub fn storage_changed(&self, key: Option<String>) {
        if key.is_none() || key == self.draft_key() {
            self.catch_up_with_draft();
        }
    }

    /// Follows another tab, so that typing here carries on from its work and does not overwrite it.
    pub fn catch_up_with_draft(&self) {
        let Some(draft) = self.stored_draft().filter(|draft| draft.is_edited() && draft.files != self.files()) else {
            return;
        };
        match self.origin.get() {
            Origin::Host => {}
            _ if self.unsaved.get() => self.offer(draft),
            origin => {
                if origin == Origin::Learner {
                    self.offer_undo(phrase!("ui-other-tab"));
                }
                self.adopt(&draft, Origin::Draft);
            }
        }
    }
}
