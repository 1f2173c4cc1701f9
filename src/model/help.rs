//! The author's hints, then advice on the last result.

use std::cell::Cell;
use std::rc::Rc;

use exercise_core::phrase;
use exercise_core::phrase::Phrase;
use exercise_core::result::{CheckResult, Grade, Status};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::Model;
use crate::live::Live;

#[derive(Default)]
pub struct Help {
    pub hints_shown: Live<usize>,
    pub advice: Live<Option<Advice>>,
    /// Counts requests, so that a late answer to an old one is dropped.
    request: Cell<u32>,
}

#[derive(Clone, PartialEq)]
pub enum Advice {
    Awaited,
    /// Markdown from the host's scaffolder.
    Scaffolded(String),
    BuiltIn(Phrase),
}

impl Help {
    pub(super) fn clear(&self) {
        self.hints_shown.change(0);
        self.drop_advice();
    }

    pub(super) fn drop_advice(&self) {
        self.request.set(self.request.get().wrapping_add(1));
        self.advice.change(None);
    }
}

impl Model {
    pub fn hints_left(&self) -> usize {
        self.loaded().map_or(0, |loaded| loaded.exercise.hints.len()).saturating_sub(self.help.hints_shown.get())
    }

    pub fn can_help(&self) -> bool {
        let has_failed = self.activity.graded.get().is_some_and(|graded| graded.result.grade != Grade::Correct);
        self.hints_left() > 0 || has_failed || self.settings.get().has_scaffolder
    }

    pub fn ask_for_help(self: Rc<Self>) {
        if self.hints_left() > 0 {
            self.help.hints_shown.set(self.help.hints_shown.get() + 1);
            self.claim_work();
            return self.save_result();
        }
        if self.help.advice.get() == Some(Advice::Awaited) {
            return;
        }
        let graded = self.activity.graded.get();
        let built_in = Advice::BuiltIn(advise(graded.as_ref().map(|graded| &graded.result)));
        if !self.settings.get().has_scaffolder {
            return self.help.advice.set(Some(built_in));
        }
        self.help.advice.set(Some(Advice::Awaited));
        let request = self.help.request.get();
        let answer = self.host.scaffold(&self.code(), &graded.map_or(JsValue::NULL, |graded| graded.to_js()));
        spawn_local(async move {
            let markdown = JsFuture::from(answer).await.ok().and_then(|answer| answer.as_string());
            if self.help.request.get() == request {
                self.help
                    .advice
                    .set(Some(markdown.filter(|text| !text.is_empty()).map_or(built_in, Advice::Scaffolded)));
            }
        });
    }
}

fn advise(result: Option<&CheckResult>) -> Phrase {
    let Some(result) = result else { return phrase!("ui-advice-start") };
    let failure = result.tests.iter().find(|test| !matches!(test.status, Status::Passed | Status::Skipped));
    match failure {
        Some(test) if test.status == Status::Timeout => phrase!("ui-advice-timeout"),
        Some(test) if test.status == Status::Memory => phrase!("ui-advice-memory"),
        _ if result.error.is_some() => phrase!("ui-advice-error"),
        Some(test) if test.hidden => phrase!("ui-advice-hidden"),
        Some(test) if test.status == Status::Errored => phrase!("ui-advice-error"),
        Some(_) => phrase!("ui-advice-wrong"),
        None => phrase!("ui-advice-reread"),
    }
}
