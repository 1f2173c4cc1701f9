//! Python itself: the sandbox's frame with the interpreter compiled in it, and what workers start from.

use std::rc::Rc;

use exercise_core::result::Fault;
use futures::join;
use js_sys::{Function, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::bridge::{self, Frame, infrastructure};
use crate::download::OwnFiles;

pub struct Python {
    pub frame: Frame,
    pub stdlib: JsValue,
    pub snapshot: JsValue,
}

impl Python {
    /// The standard library comes last, so that all else is made ready while it downloads.
    pub async fn load(files: Rc<OwnFiles>, open_frame: Function) -> Result<Rc<Self>, Fault> {
        let frame = async {
            let opening =
                open_frame.call0(&JsValue::NULL).map_or_else(|thrown| Promise::reject(&thrown), Promise::from);
            JsFuture::from(opening).await.map(Frame::from).map_err(|thrown| {
                infrastructure(format!("Python's sandbox, sandbox.html, did not open: {}", bridge::cause(&thrown)))
            })
        };
        files.announce("python_stdlib.zip");
        let interpreter = async {
            let (frame, wasm) = join!(frame, files.get("pyodide.asm.wasm"));
            // Made first, so that any failure closes the frame.
            let mut python = Self { frame: frame?, stdlib: JsValue::NULL, snapshot: JsValue::NULL };
            python.frame.provide_wasm(wasm?);
            python.stdlib = files.get("python_stdlib.zip").await?.into();
            Ok::<_, Fault>(python)
        };
        let (python, snapshot) = join!(interpreter, snapshot(&files, "python.snapshot"));
        let mut python = python?;
        python.snapshot = snapshot?;
        Ok(Rc::new(python))
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        self.frame.close();
    }
}

pub async fn snapshot(files: &OwnFiles, name: &'static str) -> Result<JsValue, Fault> {
    let unpacked = bridge::gunzip(files.get(name).await?).await;
    unpacked
        .map(Into::into)
        .map_err(|thrown| infrastructure(format!("Python's file {name} did not unpack: {}", bridge::cause(&thrown))))
}
