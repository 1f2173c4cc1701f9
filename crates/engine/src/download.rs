//! Downloads: our own files, checked against the build's manifest, and the exercise's.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hasher;
use std::rc::Rc;

use exercise_core::limits::MAX_DOWNLOAD_BYTES;
use exercise_core::packages::{Fetch, FetchError};
use exercise_core::result::Fault;
use js_sys::{Function, Uint8Array};
use serde::Deserialize;
use serde_json::{Value, json};
use twox_hash::XxHash32;
use wasm_bindgen::prelude::*;

use crate::bridge::{self, infrastructure};
use crate::once::Once;

/// Written by the build, beside the files that it describes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    files: HashMap<String, Checksum>,
    pub entry_points: Value,
    pub distribution_url: String,
    pub index_url: String,
}

#[derive(Clone, Copy, Deserialize)]
struct Checksum {
    size: u32,
    xxh32: u32,
}

/// Gives a body's chunks to `on_chunk`.
pub async fn stream(
    url: &str,
    options: Value,
    mut on_chunk: impl FnMut(Uint8Array) + 'static,
) -> Result<(), FetchError> {
    let received = Rc::new(Cell::new(0));
    let counted = received.clone();
    let on_chunk = Closure::new(move |chunk: Uint8Array| {
        counted.set(counted.get() + chunk.length() as usize);
        on_chunk(chunk);
        counted.get() <= MAX_DOWNLOAD_BYTES
    });
    let status = bridge::download(url, bridge::object(&options), &on_chunk).await;
    match status.map_err(|thrown| FetchError::Failed(bridge::cause(&thrown)))?.as_f64().unwrap_or_default() as u16 {
        _ if received.get() > MAX_DOWNLOAD_BYTES => {
            Err(FetchError::Failed(format!("it is over {} MB", MAX_DOWNLOAD_BYTES >> 20)))
        }
        200..300 => Ok(()),
        404 | 410 => Err(FetchError::NotFound),
        status => Err(FetchError::Failed(format!("the server answered with status {status}"))),
    }
}

pub fn describe(error: FetchError) -> String {
    match error {
        FetchError::NotFound => "the server does not have it (404)".into(),
        FetchError::Failed(cause) => cause,
    }
}

pub struct OwnFiles {
    file_url: Function,
    pub manifest: Manifest,
    /// The bytes received of each file that is wanted.
    received: Rc<RefCell<HashMap<&'static str, u32>>>,
    /// After a failure the browser's cache may hold the damage, so it is bypassed.
    distrust_cache: Cell<bool>,
}

impl OwnFiles {
    pub fn new(file_url: Function, manifest: Manifest) -> Self {
        Self { file_url, manifest, received: Rc::default(), distrust_cache: Cell::new(false) }
    }

    fn url(&self, name: &str) -> String {
        self.file_url.call1(&JsValue::NULL, &name.into()).ok().and_then(|url| url.as_string()).unwrap_or_default()
    }

    /// Counts a file that will be fetched later, so that the progress shown never goes back.
    pub fn announce(&self, name: &'static str) {
        self.received.borrow_mut().insert(name, 0);
    }

    pub fn fraction_loaded(&self) -> f64 {
        let received = self.received.borrow();
        let wanted: u32 = received.keys().filter_map(|&name| Some(self.manifest.files.get(name)?.size)).sum();
        f64::from(received.values().sum::<u32>()) / f64::from(wanted.max(1))
    }

    pub async fn get(&self, name: &'static str) -> Result<Uint8Array, Fault> {
        let Checksum { size, xxh32 } =
            *self.manifest.files.get(name).ok_or_else(|| infrastructure(format!("{name} was not built")))?;
        self.announce(name);
        let bytes = Uint8Array::new_with_length(size);
        let state = Rc::new(RefCell::new((0, XxHash32::default())));
        let (filled, shared, received) = (bytes.clone(), state.clone(), self.received.clone());
        let on_chunk = move |chunk: Uint8Array| {
            let (length, hasher) = &mut *shared.borrow_mut();
            if *length + chunk.length() <= size {
                filled.set(&chunk, *length);
                hasher.write(&chunk.to_vec());
            }
            *length += chunk.length();
            received.borrow_mut().insert(name, size.min(*length));
        };
        let cache = if self.distrust_cache.get() { "reload" } else { "default" };
        let streamed = stream(&self.url(name), json!({ "cache": cache }), on_chunk).await;
        let (length, hasher) = state.take();
        let cause = match streamed {
            Ok(()) if length == size && hasher.finish_32() == xxh32 => return Ok(bytes),
            Ok(()) if length < size => "it was cut short".into(),
            Ok(()) => "it is damaged, or from another release".into(),
            Err(error) => describe(error),
        };
        self.received.borrow_mut().remove(name);
        self.distrust_cache.set(true);
        Err(infrastructure(format!("Python's file {name} did not load: {cause}")))
    }

    pub async fn text(&self, name: &'static str) -> Result<String, Fault> {
        Ok(String::from_utf8_lossy(&self.get(name).await?.to_vec()).into_owned())
    }
}

/// Wheels and index pages, each fetched once a page.
#[derive(Default)]
pub struct PackageFiles {
    fetched: Once<String, Rc<[u8]>, FetchError>,
    distrust_cache: Cell<bool>,
}

impl PackageFiles {
    /// For after a failure, whose cause may be a damaged file that we or the browser kept.
    pub fn distrust(&self) {
        self.fetched.forget_if(|_| true);
        self.distrust_cache.set(true);
    }
}

impl Fetch for PackageFiles {
    async fn fetch(&self, url: &str, accept: Option<&str>) -> Result<Rc<[u8]>, FetchError> {
        let cache = if self.distrust_cache.get() { "reload" } else { "default" };
        let (owned, options) =
            (url.to_owned(), json!({ "cache": cache, "headers": { "Accept": accept.unwrap_or("*/*") } }));
        let work = async move {
            let body = Rc::new(RefCell::new(Vec::new()));
            let filled = body.clone();
            stream(&owned, options, move |chunk| filled.borrow_mut().extend(chunk.to_vec())).await?;
            Ok(body.take().into())
        };
        self.fetched.get(url.into(), work).await
    }
}
