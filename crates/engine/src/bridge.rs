//! The TypeScript in `assets/engine/`, as Rust sees it.

use exercise_core::result::{Fault, FaultKind};
use js_sys::{Array, ArrayBuffer, Error, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "@assets/engine/download")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub async fn download(
        url: &str,
        options: JsValue,
        on_chunk: &Closure<dyn FnMut(Uint8Array) -> bool>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn request(
        url: &str,
        options: JsValue,
        body: Option<Uint8Array>,
        max_bytes: usize,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn gunzip(bytes: Uint8Array) -> Result<ArrayBuffer, JsValue>;
    #[wasm_bindgen(js_name = toBlob)]
    pub fn to_blob(parts: &Array) -> JsValue;
    #[wasm_bindgen(js_name = randomSeed)]
    pub fn random_seed() -> Vec<u32>;
}

#[wasm_bindgen(raw_module = "@assets/engine/frame")]
extern "C" {
    pub type Frame;
    #[wasm_bindgen(method, js_name = provideWasm)]
    pub fn provide_wasm(this: &Frame, bytes: Uint8Array);
    #[wasm_bindgen(method, js_name = isAlive)]
    pub async fn is_alive(this: &Frame) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn close(this: &Frame);
    #[wasm_bindgen(method)]
    pub fn spawn(this: &Frame, listener: &Closure<dyn FnMut(JsValue)>) -> WorkerPort;

    pub type WorkerPort;
    #[wasm_bindgen(method)]
    pub fn boot(this: &WorkerPort, boot: JsValue);
    #[wasm_bindgen(method, js_name = setFixtures)]
    pub fn set_fixtures(this: &WorkerPort, visible: &JsValue, hidden: &JsValue);
    #[wasm_bindgen(method)]
    pub fn run(this: &WorkerPort, batch: &str);
    #[wasm_bindgen(method)]
    pub fn answer(this: &WorkerPort, text: Option<String>);
    #[wasm_bindgen(method, js_name = hasVanished)]
    pub async fn has_vanished(this: &WorkerPort) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn terminate(this: &WorkerPort);
}

/// A JavaScript value that serde passes through untouched.
#[derive(Clone, Serialize, serde::Deserialize)]
pub struct Opaque(#[serde(with = "serde_wasm_bindgen::preserve")] pub JsValue);

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text for keys")
}

pub fn object(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("our types have only text for keys")
}

/// The message of something that JavaScript threw.
pub fn cause(thrown: &JsValue) -> String {
    thrown.dyn_ref::<Error>().map_or_else(|| format!("{thrown:?}"), |error| error.message().into())
}

pub fn infrastructure(message: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Infrastructure, message)
}
