//! Tabs for the learner's files and the fixtures, and the view of a fixture.

use exercise_core::exercise::Fixture;
use leptos::prelude::*;

use super::icons;
use super::parts::{Button, div, maybe, nothing, scroller, text, words};
use super::ui::Ui;
use crate::bridges::resolve_url;
use crate::model::FIXTURE_PREVIEW_BYTES;

pub fn tabs(ui: Ui) -> AnyView {
    let model = ui.model();
    let Some(loaded) = model.loaded() else { return nothing() };
    let entry = model.entry_file();
    let others = model.files().into_keys().filter(|path| *path != entry).map(|path| (path, false));
    let fixtures = loaded.exercise.fixtures.iter().filter(|fixture| !fixture.hidden);
    let paths: Vec<_> =
        [(entry.clone(), false)].into_iter().chain(others).chain(fixtures.map(|f| (f.path.clone(), true))).collect();
    if paths.len() < 2 {
        return nothing();
    }
    let shown = model.shown_path();
    let tab = |(path, is_fixture): (String, bool)| {
        let is_shown = path == shown;
        let button = Button::new(path.clone(), move |ui| ui.model().open_path.set(Some(path.clone())));
        let button = button.class("tab").part("tab").current(is_shown);
        if is_fixture { button.icon(icons::LOCK) } else { button }.view(ui)
    };
    let tabs: Vec<AnyView> = paths.into_iter().map(tab).collect();
    view! { <div class="tabs" role="group" aria-label=ui.label("ui-files")>{tabs}</div> }.into_any()
}

pub fn open_fixture(ui: Ui) -> Option<Fixture> {
    let model = ui.model();
    let path = model.open_path.get()?;
    model.loaded()?.exercise.fixtures.iter().find(|fixture| fixture.path == path && !fixture.hidden).cloned()
}

pub fn fixture(ui: Ui) -> AnyView {
    let Some(Fixture { path, content, is_binary, url, .. }) = open_fixture(ui) else { return nothing() };
    let body = match content {
        Some(content) if !is_binary => {
            let shown = &content[..content.floor_char_boundary(FIXTURE_PREVIEW_BYTES)];
            let note = (shown.len() < content.len()).then(|| text("clipped", ui.label("ui-fixture-clipped")));
            scroller(path, vec![words(shown), maybe(note)])
        }
        Some(_) => text("", ui.label("ui-fixture-binary")),
        None => {
            let href = url.map(|url| resolve_url(&url, &ui.base_url())).filter(|url| url.starts_with("http"));
            view! { <a href=href target="_blank" rel="noopener">{ui.label("ui-fixture-open")}</a> }.into_any()
        }
    };
    div("fixture", vec![text("caption", ui.label("ui-fixture-note")), body])
}
