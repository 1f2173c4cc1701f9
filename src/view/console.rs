//! A run: its output, the field for `input()`, its error and its pictures.

use exercise_core::phrase;
use exercise_core::result::Picture;
use exercise_core::task::Stream;
use exercise_core::transcript::Voice;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::faults;
use super::parts::{Button, div, maybe, nothing, text};
use super::toolbar::MAIN_BUTTON;
use super::ui::Ui;
use crate::bridges::download_text;
use crate::model::Panel;

pub fn console(ui: Ui) -> AnyView {
    div("stack", vec![ui.draw(terminal), ui.draw(aftermath)])
}

pub fn focus_answers(ui: Ui) {
    ui.follow(|ui| {
        let activity = &ui.model().activity;
        let is_running = activity.job.get().is_some();
        if activity.wants_input.get() {
            ui.focus(".answer");
        } else if !is_running && matches!(activity.panel.get(), Panel::Debugger(..)) {
            ui.focus(".step-forward");
        }
    });
}

fn terminal(ui: Ui) -> AnyView {
    let activity = &ui.model().activity;
    let (pieces, clipped) = activity.transcript.with(|transcript| {
        let tail = transcript.tail();
        let pieces: Vec<AnyView> =
            tail.pieces.into_iter().map(|(voice, piece)| text(class_of(voice), piece.into())).collect();
        (pieces, tail.clipped)
    });
    let wants_input = activity.wants_input.get();
    if pieces.is_empty() && !wants_input {
        let is_silent = activity.ran.get().is_some_and(|ran| ran.error.is_none() && ran.pictures.is_empty());
        return maybe(is_silent.then(|| text("muted", ui.label("ui-no-output"))));
    }
    let note = clipped.then(|| {
        let download =
            |ui: Ui| ui.model().activity.transcript.with(|transcript| download_text("output.txt", transcript.text()));
        div(
            "place",
            vec![
                text("muted", ui.label("ui-output-clipped")),
                Button::new(ui.label("ui-download-output"), download).class("link").view(ui),
            ],
        )
    });
    // A flood read aloud would drown out everything else.
    let liveness = if clipped { "off" } else { "polite" };
    view! {
        {maybe(note)}
        <div class="console" part="console" dir="ltr" role="log" tabindex="0" aria-live=liveness aria-label=ui.label("ui-output")>
            <pre>{pieces} {maybe(wants_input.then(|| answer_field(ui)))}</pre>
        </div>
    }
    .into_any()
}

fn class_of(voice: Voice) -> &'static str {
    match voice {
        Voice::Program(Stream::Stderr) => "stderr",
        Voice::Program(_) => "",
        Voice::Learner => "typed",
    }
}

fn answer_field(ui: Ui) -> AnyView {
    let on_key = move |event: KeyboardEvent| {
        let field = event_target::<web_sys::HtmlInputElement>(&event);
        let line = match event.key().as_str() {
            "Enter" if !event.is_composing() && !event.ctrl_key() && !event.meta_key() => Some(field.value()),
            "d" if event.ctrl_key() => None,
            _ => return,
        };
        event.prevent_default();
        field.set_value("");
        // The field is about to go; the console keeps the keyboard's place until the next one.
        let _ = ui.find(".console").or_else(|| ui.find(MAIN_BUTTON)).map(|place| place.focus());
        ui.model().answer(line);
    };
    let prompt = ui
        .model()
        .activity
        .transcript
        .with(|transcript| super::parts::clip(transcript.text().rsplit('\n').next().unwrap_or_default()));
    view! {
        <input
            class="answer"
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            enterkeyhint="send"
            aria-label=ui.say(phrase!("ui-answer", prompt = prompt))
            on:keydown=on_key
        />
    }
    .into_any()
}

/// What is known only once the program has ended.
pub fn aftermath(ui: Ui) -> AnyView {
    let Some(ran) = ui.model().activity.ran.get() else { return nothing() };
    let pictures = ran.pictures.iter().map(|picture| {
        // In an `<img>`, an SVG can neither run a script nor reach the network.
        let src = match picture {
            Picture::Svg(svg) => format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg)),
            Picture::Png(base64) => format!("data:image/png;base64,{base64}"),
        };
        view! { <img class="picture" part="picture" src=src alt=ui.label("ui-picture") /> }.into_any()
    });
    div("stack", vec![maybe(ran.error.as_ref().map(|fault| faults::card(ui, fault))), div("stack", pictures.collect())])
}
