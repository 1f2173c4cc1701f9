//! The result of a check, most urgent first.

use leptos::prelude::*;

use super::parts::{div, maybe, nothing, printed, section, text};
use super::ui::Ui;
use super::{faults, rules, tests_list};

pub fn results(ui: Ui) -> AnyView {
    let Some(graded) = ui.model().activity.graded.get() else { return nothing() };
    let result = &graded.result;
    let feedback = result.feedback.iter().map(|feedback| div("card note", vec![ui.markdown(&feedback.message)]));
    let has_other_marks = !result.constraints.is_empty() || result.learner_tests.is_some();
    let tests = tests_list::tests(ui, result);
    div(
        "stack",
        vec![
            ui.draw(outdated),
            maybe(result.error.as_ref().map(|fault| faults::card(ui, fault))),
            div("stack", feedback.collect()),
            rules::constraints(ui, &result.constraints),
            if has_other_marks && !result.tests.is_empty() { section(ui.label("ui-tests"), tests) } else { tests },
            maybe(result.learner_tests.as_ref().map(|marks| rules::learner_tests(ui, marks))),
            maybe(result.style.as_ref().map(|style| rules::style(ui, style))),
            rules::points(ui, &result.points),
            printed(ui, "ui-output", &result.stdout),
            printed(ui, "ui-error-output", &result.stderr),
        ],
    )
}

fn outdated(ui: Ui) -> AnyView {
    maybe((!ui.model().is_current()).then(|| text("outdated", ui.label("ui-outdated"))))
}
