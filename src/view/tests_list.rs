//! A row for each visible test and one for all hidden ones, while they run and afterwards.

use exercise_core::phrase;
use exercise_core::result::{CheckResult, Comparison, Side, Status, TestDetail, TestResult};
use exercise_core::task::Action;
use leptos::prelude::*;

use super::parts::{Button, clip, div, list, maybe, nothing, scroller, section, span, text, words};
use super::status::tally;
use super::ui::{PAGE_OF_ROWS, Ui};
use super::{faults, help, icons};

const MOST_DIFF_LINES: usize = 60;
const MOST_HIDDEN_HINTS: usize = 10;

/// An icon, a name and the outcome in words. `None` is a test that has not ended.
pub fn row(status: Option<Status>, name: AnyView, outcome: String) -> AnyView {
    let (class, icon) = match status {
        None => ("row busy", icons::BUSY),
        Some(Status::Passed) => ("row good", icons::TICK),
        Some(Status::Skipped) => ("row", icons::DASH),
        Some(_) => ("row bad", icons::CROSS),
    };
    div(class, vec![icon.view(), div("name", vec![name]), text("outcome", outcome)])
}

pub fn expandable(summary: AnyView, body: AnyView, is_open: bool) -> AnyView {
    view! { <details open=is_open><summary>{summary}</summary>{body}</details> }.into_any()
}

fn test_row(ui: Ui, status: Option<Status>, name: String) -> AnyView {
    row(status, words(name), outcome(ui, status))
}

fn outcome(ui: Ui, status: Option<Status>) -> String {
    ui.label(match status {
        None => "ui-test-running",
        Some(Status::Passed) => "ui-test-passed",
        Some(Status::Failed) => "ui-test-failed",
        Some(Status::Errored) => "ui-test-errored",
        Some(Status::Timeout) => "ui-test-timeout",
        Some(Status::Memory) => "ui-test-memory",
        Some(Status::Skipped) => "ui-test-skipped",
    })
}

fn hidden_row(ui: Ui, statuses: Vec<Option<Status>>) -> Option<AnyView> {
    let is_over = statuses.iter().all(Option::is_some);
    let limit = statuses.iter().find(|status| matches!(status, Some(Status::Timeout | Status::Memory)));
    let note = limit.map(|limit| outcome(ui, *limit)).unwrap_or_default();
    let (passed, total) = tally(statuses.into_iter());
    let status = is_over.then_some(if passed == total { Status::Passed } else { Status::Failed });
    let count = || words(ui.say(phrase!("ui-hidden-passed", passed = passed, total = total)));
    (total > 0).then(|| row(status, count(), note))
}

pub fn live_tests(ui: Ui) -> AnyView {
    ui.model().activity.planned.with(|planned| {
        let visible = || planned.iter().filter(|(test, _)| !test.hidden);
        // A long list shows the part that is running.
        let ended = visible().take_while(|(_, status)| status.is_some()).count();
        let rows = visible().skip(ended.saturating_sub(PAGE_OF_ROWS - 1)).take(PAGE_OF_ROWS);
        let rows = rows.map(|(test, status)| {
            test_row(ui, *status, test.name.as_ref().map(|name| ui.text(name)).unwrap_or_default())
        });
        let hidden = planned.iter().filter(|(test, _)| test.hidden).map(|(_, status)| *status);
        list("rows", rows.chain(hidden_row(ui, hidden.collect())).collect())
    })
}

fn has_failed(test: &TestResult) -> bool {
    !matches!(test.status, Status::Passed | Status::Skipped)
}

pub fn tests(ui: Ui, result: &CheckResult) -> AnyView {
    let visible = result.tests.iter().enumerate().filter(|(_, test)| !test.hidden);
    let mut visible: Vec<_> = visible.filter_map(|(index, test)| Some((index, test, test.detail.as_ref()?))).collect();
    if visible.len() > PAGE_OF_ROWS {
        let (failed, others): (Vec<_>, Vec<_>) = visible.into_iter().partition(|(_, test, _)| has_failed(test));
        visible = [failed, others].concat();
    }
    // One problem at a time: the first failure is open, unless an error above explains them all.
    let open = visible.iter().find(|(_, test, _)| has_failed(test) && result.error.is_none()).map(|(index, ..)| *index);
    let limit = PAGE_OF_ROWS + ui.screen().extra_rows.get();
    let rows = visible.iter().take(limit).map(|&(index, test, detail)| {
        let name = detail.label.as_ref().map_or_else(|| detail.name.clone(), |label| ui.text(label));
        let summary = test_row(ui, Some(test.status), name);
        if !has_failed(test) {
            return summary;
        }
        expandable(summary, failure(ui, index, test, detail), open == Some(index))
    });
    let more = (visible.len() > limit).then(|| {
        let label = ui.say(phrase!("ui-show-more", count = visible.len() - limit));
        Button::new(label, move |ui| ui.screen().extra_rows.set(limit)).class("link more-rows").view(ui)
    });
    list("rows", rows.chain(more).chain(hidden(ui, result)).collect())
}

fn hidden(ui: Ui, result: &CheckResult) -> Option<AnyView> {
    let tests = || result.tests.iter().filter(|test| test.hidden);
    let mut hints = Vec::new();
    for hint in tests().filter_map(|test| test.hint.as_ref()) {
        if hints.len() < MOST_HIDDEN_HINTS && !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    let summary = hidden_row(ui, tests().map(|test| Some(test.status)).collect())?;
    Some(div("", vec![summary, div("row-body", hints.into_iter().map(|hint| help::hint(ui, hint)).collect())]))
}

fn failure(ui: Ui, index: usize, test: &TestResult, detail: &TestDetail) -> AnyView {
    let explanation = detail.explanation.as_ref().or_else(|| detail.error.as_ref()?.explanation.as_ref());
    let error = detail.error.as_ref().filter(|error| error.line.is_some());
    let is_repeated = |message: &&String| error.is_some_and(|error| error.message == **message);
    let message = detail.message.as_ref().filter(|message| !is_repeated(message));
    let trace = move |ui: Ui| ui.model().start(Action::Trace { test: Some(index), stdin: None });
    let trace =
        Button::new(ui.label("ui-debug-test"), trace).icon(icons::STEPS).enabled(ui.model().settings.get().is_usable());
    div(
        "row-body",
        vec![
            maybe(explanation.map(|explanation| faults::explanation(ui, explanation))),
            maybe(message.map(|message| faults::message(ui, message, detail.phrase.as_ref()))),
            maybe(error.map(|error| faults::details(ui, error))),
            maybe(detail.comparison.as_ref().map(|sides| comparison(ui, sides, message))),
            maybe(test.hint.as_ref().map(|hint| help::hint(ui, hint))),
            trace.view(ui),
        ],
    )
}

fn comparison(ui: Ui, comparison: &Comparison, message: Option<&String>) -> AnyView {
    let value = |id, value: Option<&String>| {
        let content = |value: &String| {
            if value.is_empty() { text("clipped", ui.label("ui-nothing")) } else { words(clip(value)) }
        };
        maybe(value.map(|value| section(ui.label(id), scroller(ui.label(id), vec![content(value)]))))
    };
    let sides = if comparison.diff.is_empty() {
        div(
            "pair",
            vec![value("ui-expected", Some(&comparison.expected)), value("ui-actual", Some(&comparison.actual))],
        )
    } else {
        diff(ui, comparison)
    };
    let call = comparison.call.as_ref().filter(|call| !message.is_some_and(|message| message.contains(*call)));
    let input = comparison.input.as_ref().filter(|input| !input.is_empty());
    div("stack", vec![value("ui-call", call), value("ui-input", input), sides])
}

fn diff(ui: Ui, Comparison { diff, .. }: &Comparison) -> AnyView {
    const CONTEXT_LINES: usize = 5;
    let start = diff.iter().position(|line| line.side != Side::Both).unwrap_or(0).saturating_sub(CONTEXT_LINES);
    let lines = diff.iter().skip(start).take(MOST_DIFF_LINES).map(|line| {
        let (class, side) = match line.side {
            Side::Both => ("diff-line", String::new()),
            Side::Expected => ("diff-line good", ui.label("ui-expected")),
            Side::Actual => ("diff-line bad", ui.label("ui-actual")),
        };
        span(class, vec![text("diff-side", side), text("diff-text", clip(&line.text))])
    });
    let gap = |is_cut: bool| if is_cut { text("clipped", "…".into()) } else { nothing() };
    let body = vec![gap(start > 0), span("diff", lines.collect()), gap(diff.len() > start + MOST_DIFF_LINES)];
    section(ui.label("ui-output"), scroller(ui.label("ui-output"), body))
}
