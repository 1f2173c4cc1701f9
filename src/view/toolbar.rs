//! The buttons under the editor, and notices about the learner's work.

use exercise_core::task::Action;
use leptos::prelude::*;

use super::editor::with_editor;
use super::parts::{Button, div, maybe, nothing, text};
use super::ui::Ui;
use super::{RUN, icons};
use crate::bridges::Editor;
use crate::model::{CHECK, Notice};

/// Where the focus goes when the button that had it disappears.
pub const MAIN_BUTTON: &str = ".primary";

pub fn toolbar(ui: Ui) -> AnyView {
    let (main, side) = (ui.draw(main_buttons), ui.draw(side_buttons));
    view! {
        <div class="toolbar" part="toolbar">{ui.draw(loading_bar)} {main} {side}</div>
        {ui.draw(more_tools)}
    }
    .into_any()
}

fn main_buttons(ui: Ui) -> AnyView {
    let is_usable = ui.model().settings.get().is_usable();
    let check =
        Button::new(ui.label("ui-check"), |ui| ui.model().start(CHECK)).icon(icons::TICK).part("button check-button");
    let run = Button::new(ui.label("ui-run"), |ui| ui.model().start(RUN)).icon(icons::PLAY).part("button run-button");
    let buttons =
        if ui.is_graded() { vec![check.class("button primary"), run] } else { vec![run.class("button primary")] };
    let buttons = buttons.into_iter().map(|button| button.enabled(is_usable).view(ui)).collect();
    div("buttons", vec![div("buttons", buttons), ui.draw(stop_button)])
}

fn stop_button(ui: Ui) -> AnyView {
    let stop = |ui: Ui| {
        ui.model().stop();
        ui.focus(MAIN_BUTTON);
    };
    let button = |_| {
        Button::new(ui.label("ui-stop"), stop)
            .icon(icons::STOP)
            .class("button stop")
            .part("button stop-button")
            .view(ui)
    };
    maybe(ui.model().activity.job.get().map(button))
}

fn side_buttons(ui: Ui) -> AnyView {
    let (model, is_open) = (ui.model(), ui.screen().shows_more_tools.get());
    let settings = model.settings.get();
    let hint = model.can_help().then(|| {
        let label = if model.help.hints_shown.get() > 0 && model.hints_left() > 0 { "ui-next-hint" } else { "ui-hint" };
        let ask = |ui: Ui| {
            ui.model().ask_for_help();
            if !ui.model().can_help() {
                ui.focus(MAIN_BUTTON);
            }
        };
        let button = Button::new(ui.label(label), ask).icon(icons::BULB).part("button hint-button");
        button.class("button quiet").enabled(settings.is_usable()).view(ui)
    });
    let reset = Button::new(ui.label("ui-reset"), |ui| ui.model().learner_resets())
        .icon(icons::RESET)
        .part("button reset-button");
    let more =
        Button::new(ui.label("ui-more"), move |ui| ui.screen().shows_more_tools.set(!is_open)).icon_only(icons::MORE);
    div(
        "buttons side",
        vec![
            maybe(hint),
            reset.class("button quiet").enabled(settings.is_editable()).view(ui),
            more.class("button quiet").expanded(is_open).enabled(settings.is_usable()).view(ui),
        ],
    )
}

fn more_tools(ui: Ui) -> AnyView {
    let settings = ui.model().settings.get();
    if !ui.screen().shows_more_tools.get() || !settings.is_usable() {
        return nothing();
    }
    let shows_code = super::files::open_fixture(ui).is_none();
    let tools = [
        Button::new(ui.label("ui-debug"), |ui| ui.model().start(Action::Trace { test: None, stdin: None }))
            .icon(icons::STEPS),
        Button::new(ui.label("ui-find"), |ui| with_editor(ui, Editor::search)).icon(icons::SEARCH).enabled(shows_code),
        Button::new(ui.label("ui-download"), |ui| ui.model().download()).icon(icons::DOWNLOAD).enabled(shows_code),
        Button::new(ui.label("ui-open"), |ui| ui.model().open_from_disk())
            .icon(icons::OPEN)
            .enabled(shows_code && settings.is_editable()),
    ];
    div("buttons more-tools", tools.map(|tool| tool.class("button quiet").view(ui)).into())
}

fn loading_bar(ui: Ui) -> AnyView {
    let Some((what, fraction)) = ui.model().activity.loading.get() else { return nothing() };
    let label = super::status::loading_label(ui, what);
    view! { <progress class="loading" aria-label=label value=fraction.map(|fraction| fraction.to_string()) /> }
        .into_any()
}

pub fn notices(ui: Ui) -> AnyView {
    let model = ui.model();
    let unsaved = model.unsaved.get().then(|| {
        let download = Button::new(ui.label("ui-download"), |ui| ui.model().download()).class("link");
        div("notice warn", vec![text("", ui.label("ui-unsaved")), download.view(ui)])
    });
    div("notices", vec![maybe(unsaved), maybe(model.notice.get().map(|notice| self::notice(ui, notice)))])
}

fn notice(ui: Ui, Notice { message, action }: Notice) -> AnyView {
    let action = action.map(|(label, _)| {
        let apply = |ui: Ui| {
            ui.model().follow_notice();
            with_editor(ui, Editor::focus);
        };
        Button::new(ui.say(label), apply).class("link").enabled(ui.model().settings.get().is_editable()).view(ui)
    });
    let dismiss = |ui: Ui| {
        ui.model().notice.set(None);
        ui.focus(MAIN_BUTTON);
    };
    let dismiss = Button::new(ui.label("ui-dismiss"), dismiss).icon_only(icons::CROSS).class("button quiet side");
    div("notice", vec![text("", ui.say(message)), maybe(action), dismiss.view(ui)])
}
