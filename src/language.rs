//! Puts phrases into the element's language.

use std::cell::RefCell;
use std::rc::Rc;

use exercise_core::phrase::{Catalog, Phrase};

thread_local! {
    static ENGLISH: Catalog = Catalog::new("en", [include_str!("../assets/locales/en/element.ftl").into()]);
    /// The exercises of a page nearly always share one language, so it is parsed once.
    static LATEST: RefCell<(String, String, Language)> = RefCell::default();
}

/// Messages that take precedence over English.
#[derive(Clone, Default)]
pub struct Language(Option<Rc<Catalog>>);

impl Language {
    pub fn new(tag: String, messages: String) -> Self {
        LATEST.with_borrow_mut(|latest| {
            if (&latest.0, &latest.1) != (&tag, &messages) {
                let catalog = Catalog::new(&tag, [messages.clone()]);
                *latest = (tag, messages, Self(Some(Rc::new(catalog))));
            }
            latest.2.clone()
        })
    }

    /// One of the element's own phrases.
    pub fn say(&self, phrase: &Phrase) -> String {
        self.translate(phrase).unwrap_or_else(|| english(phrase))
    }

    /// A sentence from a result, which carries its own English.
    pub fn reword(&self, english: &str, phrase: Option<&Phrase>) -> String {
        phrase.and_then(|phrase| self.translate(phrase)).unwrap_or_else(|| english.into())
    }

    fn translate(&self, phrase: &Phrase) -> Option<String> {
        self.0.as_ref()?.render(phrase)
    }
}

/// Unlike [`Phrase::english`], this leaves the grader's messages out of the first download.
pub fn english(phrase: &Phrase) -> String {
    ENGLISH.with(|catalog| catalog.render(phrase)).unwrap_or_else(|| phrase.id.clone())
}
