//! The title and the instructions, or why there are none.

use exercise_core::phrase;
use exercise_core::result::{FaultKind, Grade};
use leptos::prelude::*;

use super::icons;
use super::parts::{Button, div, maybe, nothing, span, text, words};
use super::ui::Ui;
use crate::model::Source;

pub fn brief(ui: Ui) -> AnyView {
    let loaded = ui.model().loaded();
    view! {
        <div class="brief" part="brief">
            <div class="heading">
                <slot name="title"><h2 class="title" part="title" dir="auto">{ui.title()}</h2></slot>
                {ui.draw(badges)}
            </div>
            <div class="instructions" part="instructions">
                {maybe(loaded.map(|loaded| ui.markdown(&loaded.exercise.instructions)))}
                <slot />
            </div>
            {ui.draw(obstacle)}
        </div>
    }
    .into_any()
}

fn badges(ui: Ui) -> AnyView {
    let model = ui.model();
    let badge = |class, icon: icons::Icon, label| span(class, vec![icon.view(), words(ui.say(label))]);
    if model.activity.graded.get().is_some_and(|graded| graded.result.grade == Grade::Correct) {
        return badge("badge good", icons::TICK, phrase!("ui-solved"));
    }
    let minutes = model.loaded().and_then(|loaded| loaded.exercise.estimated_time_in_minutes);
    maybe(minutes.map(|minutes| badge("badge", icons::CLOCK, phrase!("ui-minutes", minutes = minutes))))
}

fn obstacle(ui: Ui) -> AnyView {
    let model = ui.model();
    if let Source::Failed(fault) = model.source.get() {
        let retry = (fault.kind == FaultKind::Infrastructure)
            .then(|| Button::new(ui.label("ui-retry"), |ui| ui.model().reload()).icon(icons::RESET).view(ui));
        let message = text("verbatim", ui.reword(&fault.message, fault.phrase.as_ref()));
        let card = div("card warn", vec![text("strong", ui.label("ui-not-loaded")), message, maybe(retry)]);
        return view! { <div role="alert">{card}</div> }.into_any();
    }
    match model.settings.get().locked.clone() {
        Some(reason) => {
            let reason = if reason.is_empty() { ui.label("ui-locked") } else { reason };
            div("locked", vec![icons::LOCK.view(), words(reason)])
        }
        None => nothing(),
    }
}
