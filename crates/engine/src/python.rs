//! Python itself: the sandbox's frame with the interpreter compiled in it, and what workers start from.

use std::rc::Rc;

use exercise_core::result::Fault;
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
    /// Everything downloads at once, and each file is put to use as it arrives.
    pub async fn load(files: Rc<OwnFiles>) -> Result<Rc<Self>, Fault> {
        let frame = async {
            let opened = Frame::open(&files.url("sandbox.html"), &files.url("frame.js")).await;
            opened.map_err(|thrown| {
                infrastructure(format!("Python's sandbox, sandbox.html, did not open: {}", bridge::cause(&thrown)))
            })
        }
        .shared();
        let provide = async |name, provide: fn(&Frame, _)| {
            let bytes = files.get(name).await?;
            provide(&frame.clone().await?, bytes);
            Ok::<_, Fault>(())
        };
        let (frame, wasm, script, snapshot, stdlib) = join!(
            frame.clone(),
            provide("pyodide.asm.wasm", Frame::provide_wasm),
            provide("worker.txt", Frame::provide_script),
            snapshot(&files, "python.snapshot"),
            files.get("python_stdlib.zip"),
        );
        // Made first, so that any failure closes the frame.
        let mut python = Self { frame: frame?, stdlib: JsValue::NULL, snapshot: JsValue::NULL };
        wasm.and(script)?;
        (python.stdlib, python.snapshot) = (stdlib?.into(), snapshot?);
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
