//! What the element's class calls: one [`Controller`] for each element.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use exercise_core::task::Action;
use js_sys::Promise;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlElement;

use crate::bridges::{Catalog, Host, to_js};
use crate::model::{self, Model};
use crate::view;

#[wasm_bindgen]
pub struct Controller {
    model: Rc<Model>,
    /// Dropping it takes the view out of the page.
    view: RefCell<Option<Box<dyn Any>>>,
}

#[wasm_bindgen]
impl Controller {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Self {
        Self { model: Model::new(host), view: RefCell::default() }
    }

    pub fn mount(&self, parent: HtmlElement) {
        if self.view.borrow().is_none() {
            parent.set_text_content(None);
            self.view.replace(Some(view::mount(parent, self.model.clone())));
            self.model.catch_up_with_draft();
        }
    }

    pub fn unmount(&self) {
        self.model.stop();
        self.model.stop_preparing();
        self.view.take();
    }

    pub fn configure(&self, settings: JsValue) -> Result<(), JsValue> {
        self.model.configure(from_value(settings)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setCatalog)]
    pub fn set_catalog(&self, catalog: Option<Catalog>) {
        self.model.catalog.set(catalog);
    }

    #[wasm_bindgen(js_name = setSource)]
    pub fn set_source(&self, source: JsValue) -> Result<(), JsValue> {
        self.model.set_source(from_value(source)?);
        Ok(())
    }

    pub fn value(&self) -> String {
        self.model.code()
    }

    #[wasm_bindgen(js_name = setValue)]
    pub fn set_value(&self, code: String) {
        self.model.host_sets_code(code);
    }

    pub fn files(&self) -> JsValue {
        to_js(&self.model.files())
    }

    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, files: JsValue) -> Result<(), JsValue> {
        self.model.host_sets_files(from_value(files)?);
        Ok(())
    }

    pub fn state(&self) -> JsValue {
        self.model.state()
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&self, state: JsValue, terms: JsValue) -> Result<(), JsValue> {
        self.model.host_sets_state(state, from_value(terms)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = storageChanged)]
    pub fn storage_changed(&self, key: Option<String>) {
        self.model.storage_changed(key);
    }

    pub fn check(&self) -> Promise {
        self.perform(model::CHECK)
    }

    pub fn run(&self, stdin: Option<String>) -> Promise {
        self.perform(Action::Run { stdin })
    }

    pub fn prepare(&self) {
        self.model.prepare();
    }

    pub fn stop(&self) {
        self.model.stop();
    }

    pub fn reset(&self) {
        self.model.reset();
    }

    fn perform(&self, action: Action) -> Promise {
        let result = self.model.perform(action);
        future_to_promise(async { Ok(result.await) })
    }
}

/// For when the page's last exercise has gone.
#[wasm_bindgen(js_name = releaseWorkers)]
pub fn release_workers() {
    model::release_workers();
}
