//! Small pieces of markup. Each shape is built in one place, which also keeps the download small.

use exercise_core::phrase;
use exercise_core::transcript::tail_of;
use leptos::prelude::*;

use super::icons::Icon;
use super::ui::Ui;

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn maybe(view: Option<AnyView>) -> AnyView {
    view.unwrap_or_else(nothing)
}

pub fn words(text: impl Into<String>) -> AnyView {
    text.into().into_any()
}

pub fn div(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn span(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <span class=class>{children}</span> }.into_any()
}

pub fn text(class: &'static str, text: String) -> AnyView {
    span(class, vec![words(text)])
}

pub fn list(class: &'static str, items: Vec<AnyView>) -> AnyView {
    if items.is_empty() {
        return nothing();
    }
    let items: Vec<AnyView> = items.into_iter().map(|item| view! { <li>{item}</li> }.into_any()).collect();
    view! { <ul class=class>{items}</ul> }.into_any()
}

/// One of our own sentences, in which backticks mark code.
pub fn sentence(message: &str) -> AnyView {
    let message = clip(message);
    let pieces = message.split('`').enumerate();
    div("sentence", pieces.map(|(index, piece)| text(if index % 2 == 1 { "code" } else { "" }, piece.into())).collect())
}

/// Text from a program, cut to what a person would read.
pub fn clip(text: &str) -> String {
    const MOST_BYTES: usize = 2000;
    if text.len() <= MOST_BYTES { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(MOST_BYTES)]) }
}

/// A labelled box of monospaced text that the keyboard can scroll.
pub fn scroller(label: String, children: Vec<AnyView>) -> AnyView {
    view! { <pre class="scroller" dir="ltr" role="group" tabindex="0" aria-label=label>{children}</pre> }.into_any()
}

pub fn section(heading: String, body: AnyView) -> AnyView {
    div("section", vec![text("caption", heading), body])
}

pub fn printed(ui: Ui, label: &str, output: &str) -> AnyView {
    if output.is_empty() {
        return nothing();
    }
    let tail = tail_of(output);
    let note = (tail.len() < output.len()).then(|| text("clipped", ui.say(phrase!("ui-output-clipped"))));
    section(ui.label(label), scroller(ui.label(label), vec![maybe(note), words(tail)]))
}

pub struct Button {
    label: String,
    act: Box<dyn Fn(Ui) + Send>,
    icon: Option<Icon>,
    class: &'static str,
    part: &'static str,
    enabled: bool,
    expanded: Option<bool>,
    current: bool,
    icon_only: bool,
}

impl Button {
    pub fn new(label: String, act: impl Fn(Ui) + Send + 'static) -> Self {
        let (icon, expanded, act) = (None, None, Box::new(act));
        Self {
            label,
            act,
            icon,
            class: "button",
            part: "button",
            enabled: true,
            expanded,
            current: false,
            icon_only: false,
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn icon_only(self, icon: Icon) -> Self {
        Self { icon_only: true, ..self.icon(icon) }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn part(self, part: &'static str) -> Self {
        Self { part, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn expanded(self, expanded: bool) -> Self {
        Self { expanded: Some(expanded), ..self }
    }

    pub fn current(self, current: bool) -> Self {
        Self { current, ..self }
    }

    pub fn view(self, ui: Ui) -> AnyView {
        let Self { label, act, icon, class, part, enabled, expanded, current, icon_only } = self;
        view! {
            <button
                type="button"
                class=class
                part=part
                title=icon_only.then(|| label.clone())
                disabled=!enabled
                aria-expanded=expanded.map(|expanded| if expanded { "true" } else { "false" })
                aria-current=current.then_some("true")
                on:click=move |_| act(ui)
            >
                {maybe(icon.map(Icon::view))}
                {text(if icon_only { "spoken" } else { "label" }, label.clone())}
            </button>
        }
        .into_any()
    }
}

/// "Line 3", which puts the cursor there.
pub fn line_link(ui: Ui, file: Option<&str>, line: u32) -> AnyView {
    let model = ui.model();
    let path = file.map_or_else(|| model.entry_file(), String::from);
    let label = if path == model.entry_file() {
        phrase!("ui-line", line = line)
    } else {
        phrase!("ui-line-of", line = line, file = &path)
    };
    Button::new(ui.say(label), move |ui| super::editor::go_to(ui, &path, line)).class("link").view(ui)
}
