//! Files packed for a worker, as `Archive` in `assets/sandbox/messages.ts`.

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::bridge::{self, Opaque};
use crate::pace::Pace;

/// Parts are folded into a blob at this size, which keeps each copy short.
const FOLD_BYTES: u32 = 4 << 20;

#[derive(Default)]
pub struct Archive {
    blobs: Array,
    parts: Array,
    part_bytes: u32,
    entries: Vec<(String, u32)>,
    pace: Pace,
}

impl Archive {
    pub fn start_file(&mut self, path: String) {
        self.entries.push((path, 0));
    }

    /// Adds to the file that was started last.
    pub async fn write(&mut self, bytes: &Uint8Array) {
        self.pace.pause_if_due().await;
        if let Some((_, size)) = self.entries.last_mut() {
            *size += bytes.length();
        }
        self.parts.push(bytes);
        self.part_bytes += bytes.length();
        if self.part_bytes > FOLD_BYTES {
            self.blobs.push(&bridge::to_blob(&std::mem::take(&mut self.parts)));
            self.part_bytes = 0;
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(path, _)| path.as_str())
    }

    pub fn pack(&self) -> JsValue {
        #[derive(Serialize)]
        struct Packed<'a> {
            blob: Opaque,
            entries: &'a [(String, u32)],
        }
        bridge::object(&Packed {
            blob: Opaque(bridge::to_blob(&self.blobs.concat(&self.parts))),
            entries: &self.entries,
        })
    }
}
