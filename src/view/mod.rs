//! Draws the model. Each region is a plain function from [`Ui`] to markup, which is run again, and
//! patched into the page, when something that it read has changed.

mod brief;
mod console;
mod debugger;
mod editor;
mod faults;
mod files;
mod help;
mod icons;
mod parts;
mod results;
mod rules;
mod status;
mod tests_list;
mod toolbar;
mod ui;

use std::any::Any;
use std::rc::Rc;

use exercise_core::task::Action;
use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::model::{CHECK, Model, Panel, Source};
use ui::Ui;

const RUN: Action = Action::Run { stdin: None };

pub fn mount(parent: HtmlElement, model: Rc<Model>) -> Box<dyn Any> {
    Box::new(mount_to(parent.clone(), move || {
        let ui = Ui::new(model, parent);
        editor::keep_in_step(ui);
        console::focus_answers(ui);
        view! {
            {ui.draw(brief::brief)}
            <div
                class="bench"
                hidden=move || matches!(ui.model().source.get(), Source::Failed(..))
                on:keydown=move |event| follow_shortcut(ui, &event)
            >
                {ui.draw(files::tabs)}
                <div class="editor" part="editor" dir="ltr" hidden=move || files::open_fixture(ui).is_some()>
                    {ui.draw(editor::still)}
                    <div class="editor-slot"></div>
                    {ui.draw(editor::key_help)}
                </div>
                {ui.draw(files::fixture)}
                {ui.draw(editor::touch_keys)}
                {ui.draw(toolbar::toolbar)}
                <div aria-live="polite">{ui.draw(toolbar::notices)}</div>
                <div class="hints" part="hints" aria-live="polite">{ui.draw(help::hints)}</div>
                <div role="status">{ui.draw(status::status)}</div>
                {ui.draw(panel)}
            </div>
        }
    }))
}

fn panel(ui: Ui) -> AnyView {
    let content = match ui.model().activity.panel.get() {
        Panel::Empty => return ().into_any(),
        Panel::Checking => ui.draw(tests_list::live_tests),
        Panel::Results => results::results(ui),
        Panel::Console => console::console(ui),
        Panel::Debugger(trace, _) => debugger::debugger(ui, &trace),
        Panel::Failure(fault, action) => faults::failure(ui, &fault, action),
    };
    view! { <div class="panel" part="panel">{content}</div> }.into_any()
}

fn follow_shortcut(ui: Ui, event: &KeyboardEvent) {
    let model = ui.model();
    if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) && model.settings.get().is_usable() {
        event.prevent_default();
        model.start(if event.shift_key() && ui.is_graded() { CHECK } else { RUN });
    }
}
