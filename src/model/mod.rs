//! Everything that one element knows, and the ways in which it changes. Nothing here draws.

mod activity;
mod drafts;
mod help;
mod job;
mod source;
mod state;
mod tasks;
mod work;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use exercise_core::phrase::Phrase;
use exercise_core::result::{Fault, FaultKind};
use serde::Deserialize;

pub use activity::{Activity, CHECK, Graded, Panel};
pub use help::{Advice, Help};
pub use job::release_workers;
pub use source::{FIXTURE_PREVIEW_BYTES, Loaded, Source};
pub use work::Notice;

use crate::bridges::{Catalog, Host, english, to_js};
use crate::live::Live;

/// The element's attributes and surroundings: `Settings` in `assets/element/settings.ts`.
#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub lang: String,
    pub readonly: bool,
    pub disabled: bool,
    /// The reason, which may be empty.
    pub locked: Option<String>,
    pub learner: Option<String>,
    /// Tells this place's drafts from those of other pages; `None` turns drafts off.
    pub draft_scope: Option<String>,
    pub package_base_url: Option<String>,
    pub package_index_url: Option<String>,
    /// The text of the child in the `title` slot.
    pub slotted_title: Option<String>,
    pub has_scaffolder: bool,
}

impl Settings {
    pub fn is_usable(&self) -> bool {
        !self.disabled && self.locked.is_none()
    }

    pub fn is_editable(&self) -> bool {
        self.is_usable() && !self.readonly
    }
}

pub struct Model {
    host: Host,
    pub settings: Live<Rc<Settings>>,
    /// Messages that take precedence over English.
    pub catalog: Live<Option<Catalog>>,
    pub source: Live<Source>,
    /// The last exercise that loaded. The work belongs to it, also while a broken one stands in its place.
    exercise: RefCell<Option<Rc<Loaded>>>,
    arrival: RefCell<source::Arrival>,
    work: Live<work::Work>,
    origin: Cell<work::Origin>,
    /// A state that came before its exercise.
    early_state: RefCell<Option<(state::State, state::Terms)>>,
    /// The learner's file or fixture on show; `None` is the entry file.
    pub open_path: Live<Option<String>>,
    pub notice: Live<Option<Notice>>,
    /// The browser refused the last draft.
    pub unsaved: Live<bool>,
    pub activity: Activity,
    pub help: Help,
}

impl Model {
    pub fn new(host: Host) -> Rc<Self> {
        Rc::new(Self {
            host,
            settings: Live::default(),
            catalog: Live::default(),
            source: Live::default(),
            exercise: RefCell::default(),
            arrival: RefCell::default(),
            work: Live::default(),
            origin: Cell::default(),
            early_state: RefCell::default(),
            open_path: Live::default(),
            notice: Live::default(),
            unsaved: Live::default(),
            activity: Activity::default(),
            help: Help::default(),
        })
    }

    pub fn configure(&self, settings: Settings) {
        let before = self.settings.get();
        let drafts_moved = (&before.learner, &before.draft_scope) != (&settings.learner, &settings.draft_scope);
        let learner_changed = before.learner != settings.learner;
        if before.is_usable() && !settings.is_usable() {
            self.stop();
        }
        self.settings.change(Rc::new(settings));
        if learner_changed {
            self.change_learner(before.learner.is_some());
        }
        if drafts_moved {
            self.restore_draft();
        }
    }
}

/// A fault that the element finds itself, worded in `element.ftl`.
fn fault(kind: FaultKind, phrase: Phrase) -> Fault {
    let fault = Fault::new(kind, english(&to_js(&phrase)));
    Fault { phrase: Some(phrase), ..fault }
}
