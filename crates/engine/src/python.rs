//! Python itself: the sandbox's frame with the interpreter compiled in it, and what workers start from.

use std::rc::Rc;

use exercise_core::result::Fault;
use futures::future::Shared;
use futures::{FutureExt, join};
use wasm_bindgen::JsValue;

use crate::bridge::{self, Frame, infrastructure};
use crate::download::OwnFiles;

pub struct Python {
    pub frame: Frame,
    pub stdlib: JsValue,
    pub snapshot: JsValue,
}

impl Python {
    /// The interpreter comes first, so that it is compiled and started while its data downloads.
    pub async fn load(files: Rc<OwnFiles>) -> Result<Rc<Self>, Fault> {
        let frame = async {
            let opened = Frame::open(&files.url("sandbox.html"), &files.url("frame.js")).await;
            opened.map_err(|thrown| {
                infrastructure(format!("Python's sandbox, sandbox.html, did not open: {}", bridge::cause(&thrown)))
            })
        }
        .shared();
        let fetch = |name| files.get(name).shared();
        let (script, wasm) = (fetch("worker.txt"), fetch("pyodide.asm.wasm"));
        let provide = async |bytes: Shared<_>, provide: fn(&Frame, _)| {
            let bytes: Result<_, Fault> = bytes.await;
            provide(&frame.clone().await?, bytes?);
            Ok::<_, Fault>(())
        };
        let data = async {
            wasm.clone().await?;
            let (snapshot, stdlib) = join!(snapshot(&files, "python.snapshot"), files.get("python_stdlib.zip"));
            Ok::<_, Fault>((snapshot?, stdlib?.into()))
        };
        let (frame, script, wasm, data) = join!(
            frame.clone(),
            provide(script, Frame::provide_script),
            provide(wasm.clone(), Frame::provide_wasm),
            data,
        );
        // Made first, so that any failure closes the frame.
        let mut python = Self { frame: frame?, stdlib: JsValue::NULL, snapshot: JsValue::NULL };
        wasm.and(script)?;
        (python.snapshot, python.stdlib) = data?;
        Ok(Rc::new(python))
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        self.frame.close();
    }
}

pub async fn snapshot(files: &OwnFiles, name: &str) -> Result<JsValue, Fault> {
    let unpacked = bridge::gunzip(files.get(name).await?).await;
    unpacked
        .map(Into::into)
        .map_err(|thrown| infrastructure(format!("Python's file {name} did not unpack: {}", bridge::cause(&thrown))))
}
