use exercise_core::exercise::Text;
use exercise_core::phrase;
use leptos::prelude::*;

use super::icons;
use super::parts::{div, nothing, sentence, span, words};
use super::ui::Ui;
use crate::model::Advice;

pub fn hints(ui: Ui) -> AnyView {
    let model = ui.model();
    let Some(loaded) = model.loaded() else { return nothing() };
    let all = &loaded.exercise.hints;
    let shown = all.iter().take(model.help.hints_shown.get()).zip(1_usize..);
    let numbered =
        shown.map(|(text, number)| (phrase!("ui-hint-number", number = number, total = all.len()), ui.markdown(text)));
    let advice = model.help.advice.get().map(|advice| match advice {
        Advice::Awaited => sentence(&ui.label("ui-advice-awaited")),
        Advice::Scaffolded(markdown) => ui.markdown(&markdown.into()),
        Advice::BuiltIn(phrase) => sentence(&ui.say(phrase)),
    });
    let cards = numbered.chain(advice.map(|body| (phrase!("ui-advice"), body)));
    div("stack", cards.map(|(heading, body)| card(ui.say(heading), body)).collect())
}

/// A hint that belongs to a result.
pub fn hint(ui: Ui, text: &Text) -> AnyView {
    card(ui.label("ui-hint"), ui.markdown(text))
}

fn card(heading: String, body: AnyView) -> AnyView {
    div("hint", vec![span("caption", vec![icons::BULB.view(), words(heading)]), body])
}
