//! Steps forwards and backwards through a recorded run.

use exercise_core::phrase;
use exercise_core::task::{Scope, Step, Trace};
use leptos::prelude::*;

use super::parts::{Button, clip, div, list, maybe, nothing, printed, section, sentence, text};
use super::toolbar::MAIN_BUTTON;
use super::ui::Ui;
use super::{console, faults, icons};

pub fn debugger(ui: Ui, trace: &Trace) -> AnyView {
    let index = ui.model().activity.step.get();
    let Some(step) = trace.steps.get(index) else { return nothing() };
    let before = index.checked_sub(1).and_then(|index| trace.steps.get(index));
    let is_call = |depth| scope_at(trace, step, depth).is_some_and(|scope| scope.function != faults::TOP_LEVEL);
    let scopes = (0..step.stack.len()).filter_map(|depth| {
        let returned = step.returned.as_ref().filter(|_| depth + 1 == step.stack.len() && is_call(depth));
        Some(scope(
            ui,
            scope_at(trace, step, depth)?,
            before.and_then(|before| scope_at(trace, before, depth)),
            returned,
        ))
    });
    let is_last = index + 1 == trace.steps.len();
    div(
        "stack",
        vec![
            controls(ui, index, trace.steps.len(), step),
            div("scopes", scopes.collect()),
            printed(
                ui,
                "ui-output-so-far",
                trace.output.get(..if is_last { trace.output.len() } else { step.printed }).unwrap_or_default(),
            ),
            maybe((is_last && trace.truncated).then(|| sentence(&ui.label("ui-trace-truncated")))),
            maybe(is_last.then(|| console::aftermath(ui))),
        ],
    )
}

fn scope_at<'a>(trace: &'a Trace, step: &Step, depth: usize) -> Option<&'a Scope> {
    trace.scopes.get(*step.stack.get(depth)?)
}

fn controls(ui: Ui, index: usize, count: usize, step: &Step) -> AnyView {
    let last = count - 1;
    // The buttons stay enabled at either end: disabling one would drop the keyboard's focus.
    let go = |id, icon, to: usize| Button::new(ui.label(id), move |ui| ui.model().step_to(to)).icon_only(icon);
    let close = |ui: Ui| {
        ui.model().close_debugger();
        ui.focus(MAIN_BUTTON);
    };
    let place = ui.say(phrase!("ui-step", step = index + 1, total = count, line = step.line));
    view! {
        <div class="stepper" dir="ltr">
            {go("ui-step-first", icons::FIRST, 0).view(ui)}
            {go("ui-step-back", icons::BACK, index.saturating_sub(1)).view(ui)}
            {go("ui-step-forward", icons::FORWARD, last.min(index + 1)).class("button step-forward").view(ui)}
            {go("ui-step-last", icons::LAST, last).view(ui)}
            <input
                type="range"
                max=last.to_string()
                prop:value=index.to_string()
                aria-label=ui.label("ui-step-slider")
                aria-valuetext=place.clone()
                on:input=move |event| ui.model().step_to(event_target_value(&event).parse().unwrap_or(0))
            />
            <span class="muted" dir="auto" aria-live="polite">{place.clone()}</span>
            {Button::new(ui.label("ui-close"), close).icon_only(icons::CROSS).class("button quiet side").view(ui)}
        </div>
    }
    .into_any()
}

fn scope(ui: Ui, scope: &Scope, before: Option<&Scope>, returned: Option<&String>) -> AnyView {
    let binding =
        |class, name: String, value: &str| div(class, vec![text("variable", name), text("value", clip(value))]);
    let variables = scope.variables.iter().map(|variable| {
        let is_new = before.is_none_or(|before| !before.variables.contains(variable));
        binding(if is_new { "binding changed" } else { "binding" }, variable.0.clone(), &variable.1)
    });
    let rows: Vec<_> =
        variables.chain(returned.map(|value| binding("binding returned", ui.label("ui-returns"), value))).collect();
    let body = if rows.is_empty() { text("muted", ui.label("ui-no-variables")) } else { list("plain", rows) };
    div("scope", vec![section(faults::scope_name(ui, &scope.function), body)])
}
