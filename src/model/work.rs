//! The learner's files. Whatever replaces them leaves a way back.

use std::rc::Rc;

use exercise_core::exercise::{DEFAULT_ENTRY_FILE, Files};
use exercise_core::limits::MAX_CODE_BYTES;
use exercise_core::outline::Outline;
use exercise_core::phrase;
use exercise_core::phrase::Phrase;
use serde::Serialize;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::state::State;
use super::{Loaded, Model, Panel};
use crate::bridges::{download_text, pick_text, to_js};

/// What lies over the starter. It can be set before the exercise, and so its entry file, is known.
#[derive(Clone, Default)]
pub(super) struct Work {
    pub files: Files,
    /// The entry file's text; wins over `files`.
    pub code: Option<String>,
}

impl Work {
    pub fn is_empty(&self) -> bool {
        self.code.is_none() && self.files.is_empty()
    }

    pub fn over(&self, loaded: &Loaded) -> Files {
        let mut files = loaded.starter.clone();
        let code = self.code.clone().map(|code| (loaded.exercise.entry_file.clone(), code));
        files.extend(self.files.clone().into_iter().chain(code));
        files
    }
}

/// Who last gave the work its content.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Origin {
    #[default]
    Starter,
    /// Not saved as a draft, so that showing someone's submission overwrites nothing.
    Host,
    Draft,
    Learner,
}

impl Origin {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Learner | Self::Draft)
    }

    /// Once the learner has worked here, what the host sets is part of their work.
    pub fn after_host(self) -> Self {
        if self == Self::Learner { self } else { Self::Host }
    }
}

/// Tells the learner what happened to their work.
#[derive(Clone)]
pub struct Notice {
    pub message: Phrase,
    /// A button's label, and what it does.
    pub action: Option<(Phrase, Remedy)>,
}

#[derive(Clone)]
pub enum Remedy {
    Reset,
    SwitchTo(Rc<State>),
}

#[derive(Serialize)]
struct ChangeDetail {
    value: String,
    files: Files,
}

impl Model {
    pub fn files(&self) -> Files {
        self.work.with(|work| match &*self.exercise.borrow() {
            Some(loaded) => work.over(loaded),
            None => {
                work.files.clone().into_iter().chain(work.code.clone().map(|code| (self.entry_file(), code))).collect()
            }
        })
    }

    pub fn code(&self) -> String {
        self.files().remove(&self.entry_file()).unwrap_or_default()
    }

    pub fn entry_file(&self) -> String {
        let loaded = self.exercise.borrow();
        loaded.as_ref().map_or_else(|| Outline::default().entry_file, |loaded| loaded.exercise.entry_file.clone())
    }

    pub fn shown_path(&self) -> String {
        self.open_path.get().unwrap_or_else(|| self.entry_file())
    }

    /// Does nothing for a file that is not the learner's.
    pub fn show_file(&self, path: &str) {
        if self.files().contains_key(path) && path != self.shown_path() {
            self.open_path.set(Some(path.into()));
        }
    }

    pub fn is_starter(&self) -> bool {
        let files = self.files();
        self.exercise.borrow().as_ref().is_none_or(|loaded| loaded.starter == files)
    }

    pub fn host_sets_code(&self, code: String) {
        self.host_sets(Work { code: Some(code), ..self.work.get() });
    }

    pub fn host_sets_files(&self, files: Files) {
        self.host_sets(Work { files, code: None });
    }

    fn host_sets(&self, work: Work) {
        let origin = self.origin.get().after_host();
        let draft = (self.origin.get() == Origin::Draft).then(|| self.snapshot());
        self.early_state.take();
        self.put_work(work, origin);
        if let Some(draft) = draft.filter(|draft| draft.files != self.files()) {
            self.offer(draft);
        }
    }

    pub fn learner_edits(&self, path: String, text: String) {
        let mut files = self.files();
        files.insert(path, text);
        self.put_work(Work { files, code: None }, Origin::Learner);
        self.announce_change();
    }

    /// Lays whole files over the learner's, at their request.
    fn learner_replaces(&self, replacements: Files, message: Phrase) {
        let mut files = self.files();
        files.extend(replacements);
        self.offer_undo(message);
        self.put_work(Work { files, code: None }, Origin::Learner);
        self.announce_change();
    }

    pub fn learner_resets(&self) {
        self.reset();
        self.announce_change();
    }

    pub fn reset(&self) {
        if !self.is_starter() {
            self.offer_undo(phrase!("ui-was-reset"));
        }
        if self.origin.get() != Origin::Host {
            self.delete_draft();
        }
        self.early_state.take();
        self.stop();
        self.start_over();
    }

    pub fn apply_fix(&self, files: Files) {
        self.learner_replaces(files, phrase!("ui-was-fixed"));
        self.activity.panel.set(Panel::Empty);
    }

    pub fn follow_notice(&self) {
        let Some((_, remedy)) = self.notice.get().and_then(|notice| notice.action) else { return };
        self.notice.set(None);
        match &remedy {
            Remedy::Reset => self.learner_resets(),
            Remedy::SwitchTo(state) => {
                if !self.is_starter() {
                    self.offer_undo(phrase!("ui-was-replaced"));
                }
                self.adopt(state, Origin::Learner);
                self.announce_change();
            }
        }
    }

    pub fn download(&self) {
        let path = self.shown_path();
        if let Some(text) = self.files().get(&path) {
            // Most exercises share the default name, and `grade` tells whose file is whose by the id.
            let name = if path == DEFAULT_ENTRY_FILE { format!("{}.py", self.exercise_id()) } else { path };
            download_text(name.rsplit('/').next().unwrap_or(&name), text);
        }
    }

    pub fn open_from_disk(self: Rc<Self>) {
        let (path, picked) = (self.shown_path(), JsFuture::from(pick_text(MAX_CODE_BYTES)));
        spawn_local(async move {
            match picked.await.map(|text| text.as_string()) {
                Ok(Some(text)) => self.learner_replaces([(path, text)].into(), phrase!("ui-was-replaced")),
                Ok(None) => {}
                Err(_) => self.tell(phrase!("ui-open-failed", megabytes = MAX_CODE_BYTES >> 20), None),
            }
        });
    }

    pub(super) fn put_work(&self, work: Work, origin: Origin) {
        self.work.set(work);
        self.origin.set(origin);
        self.activity.mark.change(None);
        self.close_debugger();
        if origin == Origin::Learner {
            self.save_draft();
        }
        self.host.work_changed();
    }

    pub(super) fn tell(&self, message: Phrase, action: Option<(Phrase, Remedy)>) {
        self.notice.set(Some(Notice { message, action }));
    }

    pub(super) fn offer_undo(&self, message: Phrase) {
        self.tell(message, Some((phrase!("ui-undo"), Remedy::SwitchTo(Rc::new(self.snapshot())))));
    }

    pub(super) fn change_exercise(&self, before: Option<&Loaded>, loaded: &Loaded) {
        let keeps_work = before.is_none_or(|before| {
            let is_own = self.origin.get().is_own();
            before.exercise.id == loaded.exercise.id && (is_own || before.starter == loaded.starter)
        });
        if keeps_work {
            self.put_work(self.work.get(), self.origin.get());
        } else {
            self.notice.set(None);
            self.start_over();
        }
        self.restore_draft();
        if let Some((state, terms)) = self.early_state.take() {
            self.receive(state, terms);
        }
    }

    /// What was typed before the host named anyone is taken to be the named learner's.
    pub(super) fn change_learner(&self, was_named: bool) {
        if was_named || self.origin.get() == Origin::Draft {
            self.notice.set(None);
            self.stop();
            self.start_over();
        }
    }

    pub(super) fn start_over(&self) {
        self.activity.clear();
        self.help.clear();
        self.open_path.change(None);
        self.put_work(Work::default(), Origin::Starter);
    }

    pub(super) fn announce_change(&self) {
        self.host.emit("change", &to_js(&ChangeDetail { value: self.code(), files: self.files() }));
    }
}
