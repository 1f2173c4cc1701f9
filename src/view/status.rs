//! The one line that says how things stand. Screen readers announce it.

use exercise_core::phrase;
use exercise_core::result::{CheckResult, FaultKind, Grade, Status};
use exercise_core::task::{Action, Download};
use leptos::prelude::*;

use super::icons::{self, Icon};
use super::parts::{div, maybe, nothing, span, text};
use super::ui::Ui;
use crate::model::{CHECK, Panel};

pub fn status(ui: Ui) -> AnyView {
    let model = ui.model();
    let activity = &model.activity;
    let plain = |class, icon, id| line(class, icon, ui.label(id), None, None);
    let stopped = || plain("status", icons::STOP, "ui-stopped");
    if let Some(job) = activity.job.get() {
        return match activity.loading.get() {
            _ if activity.wants_input.get() => plain("status", icons::FORWARD, "ui-waiting"),
            Some((what, _)) => line("status busy", icons::BUSY, loading_label(ui, what), None, None),
            None => plain("status busy", icons::BUSY, if job.action == CHECK { "ui-checking" } else { "ui-running" }),
        };
    }
    match activity.panel.get() {
        Panel::Empty | Panel::Checking => nothing(),
        Panel::Results => maybe(activity.graded.get().map(|graded| verdict(ui, &graded.result))),
        Panel::Console => match activity.ran.get().and_then(|ran| Some(ran.error.as_ref()?.kind)) {
            None => plain("status", icons::PLAY, "ui-finished"),
            Some(FaultKind::Cancelled) => stopped(),
            Some(_) => plain("status bad", icons::ALERT, "ui-crashed"),
        },
        Panel::Debugger(_, test) => {
            plain("status", icons::STEPS, if test.is_some() { "ui-debugging-test" } else { "ui-debugging" })
        }
        Panel::Failure(fault, _) if fault.kind == FaultKind::Cancelled => stopped(),
        Panel::Failure(_, Action::Prepare) => plain("status warn", icons::ALERT, "ui-not-loaded"),
        Panel::Failure(_, action) => {
            plain("status warn", icons::ALERT, if action == CHECK { "ui-not-checked" } else { "ui-not-run" })
        }
    }
}

pub fn loading_label(ui: Ui, what: Download) -> String {
    ui.label(match what {
        Download::Python => "ui-loading-python",
        Download::Packages => "ui-loading-packages",
        Download::Fixtures => "ui-loading-fixtures",
    })
}

fn verdict(ui: Ui, result: &CheckResult) -> AnyView {
    let (class, icon, id) = match result.grade {
        Grade::Correct => ("status good", icons::TICK, "ui-correct"),
        Grade::PartiallyCorrect => ("status warn", icons::HALF, "ui-partly-correct"),
        Grade::Incorrect | Grade::GradingError => ("status bad", icons::CROSS, "ui-incorrect"),
    };
    let (passed, total) = tally(result.tests.iter().map(|test| Some(test.status)));
    let count = (total > 0).then(|| ui.say(phrase!("ui-tests-passed", passed = passed, total = total)));
    let rounded = (result.score.unwrap_or(0.0) * 100.0).round() as u32;
    // Rounding must not show full marks, or none, for work that is partly right.
    let percent = if result.grade == Grade::PartiallyCorrect { rounded.clamp(1, 99) } else { rounded };
    line(class, icon, ui.label(id), count, Some(ui.say(phrase!("ui-percent", percent = percent))))
}

/// How many tests passed, of those that count.
pub fn tally(statuses: impl Iterator<Item = Option<Status>>) -> (usize, usize) {
    let counted = statuses.filter(|status| *status != Some(Status::Skipped));
    counted.fold((0, 0), |(passed, total), status| (passed + usize::from(status == Some(Status::Passed)), total + 1))
}

fn line(class: &'static str, icon: Icon, heading: String, detail: Option<String>, score: Option<String>) -> AnyView {
    let wording = div("wording", vec![text("strong", heading), maybe(detail.map(|detail| text("muted", detail)))]);
    let children = vec![span("disc", vec![icon.view()]), wording, maybe(score.map(|score| text("score", score)))];
    view! { <div class=class part="status">{children}</div> }.into_any()
}
