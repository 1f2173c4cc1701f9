//! The parts of a result that are not the author's tests.

use exercise_core::exercise::StyleStrategy;
use exercise_core::phrase;
use exercise_core::result::{ConstraintResult, LearnerTestsResult, Point, Status, StyleResult};
use leptos::prelude::*;

use super::parts::{div, line_link, list, maybe, nothing, section, sentence, text, words};
use super::tests_list::{expandable, row};
use super::ui::{PAGE_OF_ROWS, Ui};
use super::{faults, help};

const MOST_PLACES: usize = 5;

fn marked_row(ui: Ui, passed: bool, name: String, [yes, no]: [&str; 2]) -> AnyView {
    let (status, outcome) = if passed { (Status::Passed, yes) } else { (Status::Failed, no) };
    row(Some(status), words(name), ui.label(outcome))
}

pub fn constraints(ui: Ui, constraints: &[ConstraintResult]) -> AnyView {
    let broken = || constraints.iter().filter(|rule| !rule.passed);
    if constraints.is_empty() {
        return nothing();
    }
    let rows = broken().map(|rule| {
        let wording = match &rule.hint {
            Some(hint) => ui.markdown(hint),
            None => sentence(&ui.reword(rule.message.as_deref().unwrap_or_default(), Some(&rule.rule))),
        };
        let places = rule.places.iter().take(MOST_PLACES).map(|place| line_link(ui, Some(&place.file), place.line));
        row(
            Some(Status::Failed),
            div("place", [wording].into_iter().chain(places).collect()),
            ui.label("ui-rule-broken"),
        )
    });
    let kept = constraints.len() - broken().count();
    let kept = (kept > 0).then(|| {
        row(
            Some(Status::Passed),
            words(ui.say(phrase!("ui-rules-kept", kept = kept, total = constraints.len()))),
            String::new(),
        )
    });
    let forfeit = broken().any(|rule| rule.weight.is_none()).then(|| sentence(&ui.label("ui-rules-forfeit")));
    section(ui.label("ui-rules"), div("stack", vec![list("rows", rows.chain(kept).collect()), maybe(forfeit)]))
}

pub fn learner_tests(ui: Ui, marks: &LearnerTestsResult) -> AnyView {
    let first_missed = marks.items.iter().position(|item| !item.passed);
    let items = marks.items.iter().enumerate().map(|(index, item)| {
        let outcomes =
            if item.faulty { ["ui-bug-caught", "ui-bug-missed"] } else { ["ui-case-covered", "ui-case-missed"] };
        let summary = marked_row(ui, item.passed, ui.text(&item.name), outcomes);
        match &item.message {
            Some(hint) => expandable(summary, div("row-body", vec![help::hint(ui, hint)]), first_missed == Some(index)),
            None => summary,
        }
    });
    let ignored = marks.ignored.iter().take(PAGE_OF_ROWS).map(|assert| {
        div(
            "place",
            vec![line_link(ui, None, assert.line), sentence(&ui.reword(&assert.message, Some(&assert.phrase)))],
        )
    });
    let lost = marks
        .message
        .as_ref()
        .map(|message| div("card bad", vec![faults::message(ui, message, marks.phrase.as_ref())]));
    section(
        ui.label("ui-your-tests"),
        div("stack", vec![maybe(lost), list("rows", items.collect()), list("plain", ignored.collect())]),
    )
}

pub fn style(ui: Ui, style: &StyleResult) -> AnyView {
    if style.violations.is_empty() {
        return nothing();
    }
    let lines = style.violations.iter().take(PAGE_OF_ROWS).map(|violation| {
        let link = line_link(ui, Some(&violation.file), violation.line);
        div("place", vec![link, text("", violation.message.clone()), text("muted", violation.code.clone())])
    });
    let id = if style.strategy == StyleStrategy::Fail { "ui-style-forfeit" } else { "ui-style-advice" };
    let summary = sentence(&ui.say(phrase!(id, count = style.violations.len())));
    section(ui.label("ui-style"), div("stack", vec![summary, list("plain", lines.collect())]))
}

pub fn points(ui: Ui, points: &[Point]) -> AnyView {
    let rows = points
        .iter()
        .map(|point| marked_row(ui, point.earned, point.name.clone(), ["ui-point-earned", "ui-point-missed"]));
    if points.is_empty() { nothing() } else { section(ui.label("ui-points"), list("rows", rows.collect())) }
}
