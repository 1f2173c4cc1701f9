//! Joins `exercise_core::hosting` to the bridges in `assets/hosting/`. Values cross as JSON text.

mod platform;

use exercise_core::hosting::{Listing, MAX_WORK_BYTES, Overview, Scoring, Workbook};
use exercise_core::phrase;
use exercise_core::phrase::Phrase;
use serde::Serialize;
use serde_json::{from_str, to_string};
use wasm_bindgen::prelude::*;

use platform::Platform;

type Fallible<T> = Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    /// In `assets/hosting/translator.ts`.
    pub type Translator;

    #[wasm_bindgen(method, getter)]
    fn language(this: &Translator) -> String;

    #[wasm_bindgen(method)]
    fn render(this: &Translator, phrase: &str) -> String;
}

impl Translator {
    fn say(&self, phrase: Phrase) -> String {
        to_string(&phrase).map_or(phrase.id, |json| self.render(&json))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Book {
    workbook: Workbook,
    platform: Platform,
    scoring_fault: Option<String>,
    /// What became of the last file that the learner opened.
    notice: Option<Phrase>,
}

/// `View` in `assets/hosting/view.ts`.
#[derive(Serialize)]
struct View {
    #[serde(flatten)]
    overview: Overview,
    warnings: Vec<String>,
    notice: Option<String>,
    labels: Labels,
}

#[derive(Serialize)]
struct Labels {
    contents: String,
    name: String,
    download: String,
    open: String,
}

#[wasm_bindgen]
impl Book {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn configure(&mut self, name: String, scoring: Option<String>) {
        let known = scoring.as_deref().map_or(Some(Scoring::default()), Scoring::named);
        self.scoring_fault = scoring
            .filter(|_| known.is_none())
            .map(|name| format!("`{name}` is not a way of scoring. Use best or latest."));
        (self.workbook.name, self.workbook.scoring) = (name, known.unwrap_or_default());
    }

    /// Returns the offers that are due.
    #[wasm_bindgen(js_name = setMembers)]
    pub fn set_members(&mut self, members: &str) -> Fallible<String> {
        self.workbook.set_members(from_str(members)?);
        Ok(to_string(&self.workbook.take_offers())?)
    }

    pub fn checked(&mut self, result: &str) -> Fallible<()> {
        self.workbook.checked(&from_str(result)?);
        Ok(())
    }

    pub fn edited(&mut self, id: &str) {
        self.workbook.edited(id);
    }

    #[wasm_bindgen(js_name = forgetLearner)]
    pub fn forget_learner(&mut self) {
        self.workbook.forget_learner();
        self.notice = None;
    }

    #[wasm_bindgen(js_name = joinStoredMarks)]
    pub fn join_stored_marks(&mut self, stored: &str) -> Fallible<Option<String>> {
        Ok(self.workbook.join_stored_marks(stored).as_ref().map(to_string).transpose()?)
    }

    pub fn work(&self, learner: &str) -> Fallible<String> {
        Ok(serde_json::to_string_pretty(&self.workbook.work(learner))?)
    }

    /// Returns why the file was refused, if it was.
    pub fn open(&mut self, json: &str, translator: &Translator) -> Option<String> {
        let outcome = self.workbook.open(json);
        let refusal = outcome.clone().err().map(|phrase| translator.say(phrase));
        self.notice = Some(outcome.unwrap_or_else(|refusal| refusal));
        refusal
    }

    pub fn view(&self, translator: &Translator) -> Fallible<String> {
        let (language, say) = (&translator.language(), |phrase| translator.say(phrase));
        let mut overview = self.workbook.overview(language, say);
        overview.faults.extend(self.scoring_fault.iter().chain(&self.platform.faults).cloned());
        Ok(to_string(&View {
            overview,
            warnings: self.platform.warnings(&self.workbook, language).into_iter().map(say).collect(),
            notice: self.notice.clone().map(say),
            labels: Labels {
                contents: say(phrase!("workbook-contents")),
                name: say(phrase!("workbook-name")),
                download: say(phrase!("workbook-download")),
                open: say(phrase!("workbook-open")),
            },
        })?)
    }
}

#[wasm_bindgen]
pub fn listing(exercise: &str) -> Fallible<String> {
    Ok(to_string(&Listing::from_json(exercise.as_bytes())?)?)
}

#[wasm_bindgen(js_name = maxWorkBytes)]
pub fn max_work_bytes() -> usize {
    MAX_WORK_BYTES
}
