//! The handle through which every region reads the model and speaks the learner's language.

use std::rc::Rc;

use exercise_core::exercise::Text;
use exercise_core::phrase;
use exercise_core::phrase::Phrase;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use crate::bridges::{Editor, english, markdown_to_html, to_js};
use crate::live::Live;
use crate::model::Model;

/// How many rows a long list shows at first, and adds at a time.
pub const PAGE_OF_ROWS: usize = 30;

/// What only the view needs to know.
pub struct Screen {
    model: Rc<Model>,
    pub root: HtmlElement,
    /// Made once the exercise is near the viewport.
    pub editor: Live<Option<Editor>>,
    pub is_near: Live<bool>,
    pub shows_more_tools: Live<bool>,
    pub extra_rows: Live<usize>,
}

#[derive(Clone, Copy)]
pub struct Ui(StoredValue<Rc<Screen>, LocalStorage>);

impl Ui {
    pub fn new(model: Rc<Model>, root: HtmlElement) -> Self {
        let (editor, is_near, shows_more_tools, extra_rows) = Default::default();
        Self(StoredValue::new_local(Rc::new(Screen { model, root, editor, is_near, shows_more_tools, extra_rows })))
    }

    pub fn screen(self) -> Rc<Screen> {
        self.0.get_value()
    }

    pub fn model(self) -> Rc<Model> {
        self.screen().model.clone()
    }

    /// A region that follows the model by itself.
    pub fn draw(self, region: fn(Self) -> AnyView) -> AnyView {
        (move || region(self)).into_any()
    }

    /// Runs `effect` now and whenever something that it read has changed.
    pub fn follow(self, effect: impl FnMut(Self) + 'static) {
        // Boxed so that Leptos's machinery is compiled once.
        fn start(ui: Ui, mut effect: Box<dyn FnMut(Ui)>) {
            Effect::new(move || effect(ui));
        }
        start(self, Box::new(effect));
    }

    pub fn find(self, selector: &str) -> Option<HtmlElement> {
        self.screen().find(selector)
    }

    /// Moves the focus once the changes made so far are drawn.
    pub fn focus(self, selector: &'static str) {
        let screen = self.screen();
        crate::live::after_drawing(Box::new(move || {
            let _ = screen.find(selector).map(|element| element.focus());
        }));
    }

    pub fn say(self, phrase: Phrase) -> String {
        let phrase = to_js(&phrase);
        self.translate(&phrase).unwrap_or_else(|| english(&phrase))
    }

    pub fn label(self, id: &str) -> String {
        self.say(phrase!(id))
    }

    /// A sentence from a result, which carries its own English.
    pub fn reword(self, message: &str, phrase: Option<&Phrase>) -> String {
        phrase.and_then(|phrase| self.translate(&to_js(phrase))).unwrap_or_else(|| message.into())
    }

    fn translate(self, phrase: &JsValue) -> Option<String> {
        self.model().catalog.get()?.render(phrase)
    }

    pub fn text(self, text: &Text) -> String {
        text.in_language(&self.model().settings.get().lang).into()
    }

    /// What the exercise's relative addresses start from.
    pub fn base_url(self) -> String {
        self.model().loaded().map(|loaded| loaded.base_url.clone()).unwrap_or_default()
    }

    pub fn markdown(self, text: &Text) -> AnyView {
        let html = markdown_to_html(&self.text(text), &self.base_url());
        view! { <div class="prose" dir="auto" inner_html=html></div> }.into_any()
    }

    pub fn title(self) -> String {
        let model = self.model();
        let own = || model.loaded().map(|loaded| self.text(&loaded.exercise.title));
        let title = model.settings.get().slotted_title.clone().or_else(own).filter(|title| !title.trim().is_empty());
        title.unwrap_or_else(|| self.label("ui-untitled"))
    }

    pub fn is_graded(self) -> bool {
        self.model().loaded().is_none_or(|loaded| loaded.exercise.is_graded() || loaded.exercise.is_broken())
    }
}

impl Screen {
    fn find(&self, selector: &str) -> Option<HtmlElement> {
        Some(self.root.query_selector(selector).ok()??.unchecked_into())
    }
}
