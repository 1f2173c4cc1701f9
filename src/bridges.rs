//! The TypeScript that the element calls, and conversions to and from its values.

use js_sys::{Function, JsString, Promise, Reflect};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "@assets/bridges/engine")]
extern "C" {
    #[derive(Clone)]
    pub type Engine;
    #[derive(Clone)]
    pub type RunningTask;

    #[wasm_bindgen(js_name = loadEngine)]
    pub fn load_engine() -> Promise;
    #[wasm_bindgen(method, catch)]
    pub fn start(
        this: &Engine,
        exercise: &JsValue,
        task: &JsString,
        on_progress: &JsValue,
    ) -> Result<RunningTask, JsValue>;
    #[wasm_bindgen(method)]
    pub fn release(this: &Engine);

    #[wasm_bindgen(method, getter)]
    pub fn outcome(this: &RunningTask) -> Promise;
    #[wasm_bindgen(method)]
    pub fn answer(this: &RunningTask, line: Option<String>);
    #[wasm_bindgen(method)]
    pub fn stop(this: &RunningTask);
}

#[wasm_bindgen(raw_module = "@assets/element/outcomes")]
extern "C" {
    #[wasm_bindgen(js_name = ungradedResult)]
    pub fn ungraded_result(exercise_id: &str, code: &str, fault: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = unstartedRun)]
    pub fn unstarted_run(fault: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = reasonOf)]
    pub fn reason_of(error: &JsValue) -> String;
}

#[wasm_bindgen(raw_module = "@assets/element/messages")]
extern "C" {
    #[derive(Clone)]
    pub type Catalog;

    #[wasm_bindgen(method)]
    pub fn render(this: &Catalog, phrase: &JsValue) -> Option<String>;
    /// One of the element's own phrases; the grader's English is not in the first download.
    pub fn english(phrase: &JsValue) -> String;
}

#[wasm_bindgen(raw_module = "@assets/element/markdown")]
extern "C" {
    #[wasm_bindgen(js_name = markdownToHtml)]
    pub fn markdown_to_html(markdown: &str, base_url: &str) -> String;
    #[wasm_bindgen(js_name = resolveUrl)]
    pub fn resolve_url(address: &str, base_url: &str) -> String;
}

#[wasm_bindgen(raw_module = "@assets/element/disk")]
extern "C" {
    #[wasm_bindgen(js_name = downloadText)]
    pub fn download_text(name: &str, text: &str);
    /// Resolves to the text of the file that the learner picks, or to `undefined`.
    #[wasm_bindgen(js_name = pickText)]
    pub fn pick_text(max_bytes: usize) -> Promise;
}

#[wasm_bindgen(raw_module = "@assets/element/viewport")]
extern "C" {
    /// Returns the function that ends the watch.
    #[wasm_bindgen(js_name = whenNear)]
    pub fn when_near(element: &HtmlElement, on_near: &JsValue) -> Function;
}

#[wasm_bindgen(raw_module = "@assets/element/editor/editor")]
extern "C" {
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, path: &str, text: &str, options: &JsValue, on_edit: &JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, path: &str, text: &str);
    #[wasm_bindgen(method)]
    pub fn configure(this: &Editor, options: &JsValue);
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, line: Option<u32>, kind: &str);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    pub fn press(this: &Editor, key: &str);
    #[wasm_bindgen(method)]
    pub fn search(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}

#[wasm_bindgen]
extern "C" {
    /// Unlike `js_sys`'s, this takes text that is already in JavaScript without copying it.
    #[wasm_bindgen(catch, js_namespace = JSON, js_name = parse)]
    pub fn parse_json(text: &JsValue) -> Result<JsValue, JsValue>;

    /// The element as its controller sees it: `Host` in `assets/element/link.ts`.
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, name: &str, detail: &JsValue);
    #[wasm_bindgen(method, js_name = workChanged)]
    pub fn work_changed(this: &Host);
    #[wasm_bindgen(method, js_name = refreshSource)]
    pub fn refresh_source(this: &Host);
    #[wasm_bindgen(method)]
    pub fn scaffold(this: &Host, code: &str, result: &JsValue) -> Promise;
}

/// Plain objects and `null`s, as JSON would give.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
