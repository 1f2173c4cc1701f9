//! Keeps CodeMirror in step with the model. It is made only when the exercise comes near the
//! viewport; until then plain text of the same size stands in.

use std::collections::BTreeMap;

use exercise_core::phrase;
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::parts::{Button, div, nothing};
use super::ui::Ui;
use crate::bridges::{Editor, to_js, when_near};
use crate::live::after_drawing;
use crate::model::Panel;

/// CodeMirror's labels, by the English text that it looks them up with.
const PHRASES: [(&str, &str); 13] = [
    ("Find", "ui-find"),
    ("Replace", "ui-replace-with"),
    ("next", "ui-find-next"),
    ("previous", "ui-find-previous"),
    ("replace", "ui-replace"),
    ("replace all", "ui-replace-all"),
    ("match case", "ui-match-case"),
    ("close", "ui-close"),
    ("Completions", "ui-suggestions"),
    ("Control character", "ui-invisible-character"),
    ("current match", "ui-current-match"),
    ("on line", "ui-on-line"),
    ("Syntax", "ui-syntax-mark"),
];

const TOUCH_KEYS: [&str; 14] = [":", "(", ")", "[", "]", "=", "\"", "'", "_", "#", "{", "}", "<", ">"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    label: String,
    described_by: &'static str,
    read_only: bool,
    phrases: BTreeMap<String, String>,
}

pub fn keep_in_step(ui: Ui) {
    let screen = ui.screen();
    let on_near = Closure::<dyn Fn()>::new({
        let screen = std::rc::Rc::downgrade(&screen);
        move || screen.upgrade().map_or((), |screen| screen.is_near.change(true))
    });
    let stop_watching = when_near(&screen.root, &on_near.into_js_value());
    let held = StoredValue::new_local((screen, stop_watching));
    on_cleanup(move || {
        if let Some((screen, stop_watching)) = held.try_get_value() {
            let _ = stop_watching.call0(&JsValue::NULL);
            screen.editor.get().inspect(|editor| editor.destroy());
        }
    });

    // Undo must never bring back another exercise's code, or another learner's.
    let mut made_for = None;
    ui.follow(move |ui| {
        let model = ui.model();
        let owner = model.loaded().map(|loaded| (loaded.exercise.id.clone(), model.settings.get().learner.clone()));
        if ui.screen().is_near.get() && owner != made_for {
            untrack(|| replace_editor(ui, owner.is_some()));
            made_for = owner;
        }
    });
    for step in [show_file, configure, mark_line] {
        ui.follow(move |ui| ui.screen().editor.get().map_or((), |editor| step(ui, &editor)));
    }
}

fn replace_editor(ui: Ui, is_wanted: bool) {
    let (screen, model) = (ui.screen(), ui.model());
    screen.editor.get().inspect(|editor| editor.destroy());
    let path = model.shown_path();
    // While a fixture is on show, the editor waits behind it with the entry file.
    let (path, text) = model.files().remove_entry(&path).unwrap_or_else(|| (model.entry_file(), model.code()));
    let on_edit = Closure::<dyn Fn(String, String)>::new(move |path, text| model.learner_edits(path, text));
    let slot = ui.find(".editor-slot").filter(|_| is_wanted);
    let editor = slot.map(|slot| Editor::new(&slot, &path, &text, &options(ui), &on_edit.into_js_value()));
    if let Some(editor) = editor.as_ref().filter(|_| ui.find(".still:focus").is_some()) {
        editor.focus();
    }
    screen.editor.set(editor);
}

fn show_file(ui: Ui, editor: &Editor) {
    let model = ui.model();
    let path = model.shown_path();
    if let Some(text) = model.files().get(&path) {
        editor.show(&path, text);
    }
}

fn configure(ui: Ui, editor: &Editor) {
    editor.configure(&options(ui));
}

fn options(ui: Ui) -> JsValue {
    to_js(&Options {
        label: name(ui),
        described_by: "key-help",
        read_only: !ui.model().settings.get().is_editable(),
        phrases: PHRASES.iter().map(|(english, id)| ((*english).into(), ui.label(id))).collect(),
    })
}

fn mark_line(ui: Ui, editor: &Editor) {
    let model = ui.model();
    let (place, kind) = match model.activity.panel.get() {
        Panel::Debugger(trace, _) => {
            (trace.steps.get(model.activity.step.get()).map(|step| (step.file.clone(), step.line)), "step")
        }
        _ => (model.activity.mark.get().map(|mark| (mark.path, mark.line)), "error"),
    };
    // The mark belongs to a file, which must be in the editor first.
    untrack(|| show_file(ui, editor));
    let shown = model.shown_path();
    editor.mark(place.filter(|(path, _)| *path == shown).map(|(_, line)| line), kind);
}

fn name(ui: Ui) -> String {
    match ui.model().open_path.get() {
        Some(file) => ui.say(phrase!("ui-editor-of-file", title = ui.title(), file = file)),
        None => ui.say(phrase!("ui-editor", title = ui.title())),
    }
}

pub fn still(ui: Ui) -> AnyView {
    let (screen, model) = (ui.screen(), ui.model());
    if screen.editor.get().is_some() {
        return nothing();
    }
    let code = format!("{}\n", model.files().remove(&model.shown_path()).unwrap_or_default());
    view! {
        <pre class="still" role="textbox" aria-multiline="true" tabindex="0" aria-label=name(ui) on:focus=move |_| ui.screen().is_near.change(true)>
            {code}
        </pre>
    }
    .into_any()
}

pub fn key_help(ui: Ui) -> AnyView {
    let label = ui.label(if ui.is_graded() { "ui-keys" } else { "ui-keys-run-only" });
    view! { <div class="key-help" id="key-help" dir="auto">{label}</div> }.into_any()
}

pub fn touch_keys(ui: Ui) -> AnyView {
    if !ui.model().settings.get().is_editable() || super::files::open_fixture(ui).is_some() {
        return nothing();
    }
    if !ui.screen().is_near.get() {
        return div("touch-keys", Vec::new());
    }
    let key = |label, key: &'static str| {
        Button::new(label, move |ui| with_editor(ui, |editor| editor.press(key))).class("key")
    };
    let indents = [
        key(ui.label("ui-indent"), "Tab").icon_only(super::icons::LAST),
        key(ui.label("ui-outdent"), "Shift-Tab").icon_only(super::icons::FIRST),
    ];
    let keys: Vec<AnyView> =
        indents.into_iter().chain(TOUCH_KEYS.map(|text| key(text.into(), text))).map(|key| key.view(ui)).collect();
    // Keeping the focus in the editor keeps the on-screen keyboard open.
    view! {
        <div class="touch-keys" dir="ltr" role="group" aria-label=ui.label("ui-touch-keys") on:mousedown=|event| event.prevent_default()>
            {keys}
        </div>
    }
    .into_any()
}

pub fn with_editor(ui: Ui, act: impl FnOnce(&Editor)) {
    ui.screen().editor.get().as_ref().map(act);
}

pub fn go_to(ui: Ui, path: &str, line: u32) {
    ui.model().show_file(path);
    let screen = ui.screen();
    after_drawing(Box::new(move || screen.editor.get().map_or((), |editor| editor.go_to(line))));
}
