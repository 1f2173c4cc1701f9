//! Errors: the learner's with their explanation, and those that are not the learner's.

use exercise_core::phrase::Phrase;
use exercise_core::result::{Explanation, Fault, FaultKind};
use exercise_core::task::Action;
use leptos::prelude::*;

use super::icons;
use super::parts::{Button, clip, div, line_link, list, maybe, nothing, sentence, span, text};
use super::toolbar::MAIN_BUTTON;
use super::ui::Ui;
use crate::model::CHECK;

pub const TOP_LEVEL: &str = "<module>";
const MOST_FRAMES: usize = 8;

pub fn card(ui: Ui, fault: &Fault) -> AnyView {
    if fault.kind == FaultKind::Cancelled {
        return nothing();
    }
    div("card bad", vec![maybe(fault.explanation.as_ref().map(|why| explanation(ui, why))), details(ui, fault)])
}

/// Python's own words, the line, and the calls that led there.
pub fn details(ui: Ui, fault: &Fault) -> AnyView {
    let place = fault.line.map(|line| line_link(ui, fault.file.as_deref(), line));
    let innermost = &fault.traceback[fault.traceback.len().saturating_sub(MOST_FRAMES)..];
    let frames = innermost.iter().filter(|_| innermost.len() > 1).map(|frame| {
        span(
            "place",
            vec![line_link(ui, Some(&frame.file), frame.line), text("muted", scope_name(ui, &frame.function))],
        )
    });
    div(
        "stack",
        vec![
            div("place", vec![maybe(place), message(ui, &fault.message, fault.phrase.as_ref())]),
            list("traceback", frames.collect()),
        ],
    )
}

pub fn message(ui: Ui, english: &str, phrase: Option<&Phrase>) -> AnyView {
    if phrase.is_some() { sentence(&ui.reword(english, phrase)) } else { text("verbatim", clip(english)) }
}

pub fn scope_name(ui: Ui, function: &str) -> String {
    if function == TOP_LEVEL { ui.label("ui-top-level") } else { format!("{function}()") }
}

pub fn explanation(ui: Ui, explanation: &Explanation) -> AnyView {
    let model = ui.model();
    // A fix is whole files: laid over newer code, it would undo the learner's edits.
    let is_offered = || model.is_current() && model.settings.get().is_editable();
    let fix = explanation.fix.clone().filter(|_| is_offered()).map(|files| {
        let apply = move |ui: Ui| {
            ui.model().apply_fix(files.clone());
            ui.focus(MAIN_BUTTON);
        };
        Button::new(ui.label("ui-fix"), apply).icon(icons::TICK).view(ui)
    });
    div("explanation", vec![sentence(&ui.reword(&explanation.message, Some(&explanation.phrase))), maybe(fix)])
}

pub fn failure(ui: Ui, fault: &Fault, action: Action) -> AnyView {
    let message = text("verbatim", clip(&ui.reword(&fault.message, fault.phrase.as_ref())));
    match fault.kind {
        FaultKind::Cancelled => nothing(),
        FaultKind::Exercise => div("card warn", vec![sentence(&ui.label("ui-authors-fault")), message]),
        _ => {
            let retry = move |ui: Ui| {
                ui.model().start(if action == Action::Prepare { CHECK } else { action.clone() });
                ui.focus(MAIN_BUTTON);
            };
            let retry = Button::new(ui.label("ui-retry"), retry)
                .icon(icons::RESET)
                .enabled(ui.model().settings.get().is_usable());
            div("card warn", vec![sentence(&ui.label("ui-our-fault")), message, retry.view(ui)])
        }
    }
}
