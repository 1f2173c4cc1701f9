//! An exercise's fixtures, decoded or downloaded.

use std::cell::RefCell;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use exercise_core::exercise::{Fixture, Problem};
use exercise_core::packages::join_url;
use exercise_core::result::Fault;
use futures::future::try_join_all;
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::JsValue;

use crate::archive::Archive;
use crate::bridge::infrastructure;
use crate::download::{describe, stream};
use crate::pace::CHUNK_BYTES;

pub struct Fixtures {
    pub visible: JsValue,
    pub hidden: JsValue,
}

impl Fixtures {
    pub async fn load(fixtures: &[Fixture], base_url: &str) -> Result<Self, Fault> {
        let contents =
            try_join_all(fixtures.iter().enumerate().map(|(index, fixture)| contents(index, fixture, base_url)))
                .await?;
        let (mut visible, mut hidden) = (Archive::default(), Archive::default());
        for (fixture, chunks) in fixtures.iter().zip(contents) {
            let archive = if fixture.hidden { &mut hidden } else { &mut visible };
            archive.start_file(fixture.path.clone());
            for chunk in chunks {
                archive.write(&chunk).await;
            }
        }
        Ok(Self { visible: visible.pack(), hidden: hidden.pack() })
    }
}

async fn contents(index: usize, fixture: &Fixture, base_url: &str) -> Result<Vec<Uint8Array>, Fault> {
    let content = fixture.content.as_deref().unwrap_or_default();
    match &fixture.url {
        Some(url) => {
            let (url, chunks) = (join_url(base_url, url), Rc::new(RefCell::new(Vec::new())));
            let filled = chunks.clone();
            // Revalidated, so that an author's correction, or a retry, gets the current file.
            let streamed =
                stream(&url, json!({ "cache": "no-cache" }), move |chunk| filled.borrow_mut().push(chunk)).await;
            streamed.map_err(|error| {
                infrastructure(format!("the fixture {} did not load from {url}: {}", fixture.path, describe(error)))
            })?;
            Ok(chunks.take())
        }
        None if fixture.is_binary => {
            // The `base64` command breaks its output into lines.
            let bytes =
                BASE64_STANDARD.decode(content.split_ascii_whitespace().collect::<String>()).map_err(|error| {
                    Fault::of_exercise(&[Problem::new(
                        format!("fixtures[{index}].content"),
                        format!("{} is not base64: {error}", fixture.path),
                    )])
                })?;
            Ok(in_chunks(&bytes))
        }
        None => Ok(in_chunks(content.as_bytes())),
    }
}

fn in_chunks(bytes: &[u8]) -> Vec<Uint8Array> {
    bytes.chunks(CHUNK_BYTES).map(Into::into).collect()
}
