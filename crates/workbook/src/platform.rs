//! The workbook's line to a learning platform.

use exercise_core::hosting::{Report, Workbook, scorm, splice};
use exercise_core::phrase;
use exercise_core::phrase::Phrase;
use wasm_bindgen::prelude::*;

use crate::{Book, Fallible};

#[wasm_bindgen(raw_module = "@assets/hosting/scorm")]
extern "C" {
    type ScormApi;

    #[wasm_bindgen(js_name = findScormApi)]
    fn find_scorm_api(name: &str) -> Option<ScormApi>;

    #[wasm_bindgen(method, catch, js_name = call)]
    fn try_call(this: &ScormApi, method: &str, arguments: Vec<String>) -> Result<String, JsValue>;

    #[wasm_bindgen(js_name = isOnline)]
    fn is_online() -> bool;
}

impl scorm::Api for ScormApi {
    fn call(&self, method: &str, arguments: &[&str]) -> String {
        self.try_call(method, arguments.iter().map(|&argument| argument.into()).collect()).unwrap_or_default()
    }

    fn is_online(&self) -> bool {
        is_online()
    }
}

#[derive(Default)]
pub struct Platform {
    scorm: Option<scorm::Session<ScormApi>>,
    splice: Option<splice::Session>,
    learner: Option<String>,
    delivered: Option<Report>,
    /// The author's mistakes in the attributes.
    pub faults: Vec<String>,
    /// What went wrong at the start.
    trouble: Option<Phrase>,
    was_refused: bool,
    left_out: Vec<String>,
}

impl Platform {
    pub fn warnings(&self, workbook: &Workbook, language: &str) -> Vec<Phrase> {
        let too_long = || phrase!("workbook-too-long", titles = workbook.titles(&self.left_out, language));
        let warnings = [
            self.trouble.clone(),
            self.was_refused.then(|| phrase!("workbook-not-saved")),
            (!self.left_out.is_empty()).then(too_long),
        ];
        warnings.into_iter().flatten().collect()
    }
}

#[wasm_bindgen]
impl Book {
    /// The platform's id for the learner.
    #[wasm_bindgen(getter)]
    pub fn learner(&self) -> Option<String> {
        self.platform.learner.clone()
    }

    #[wasm_bindgen(js_name = startScorm)]
    pub fn start_scorm(&mut self, version: &str) {
        let version: scorm::Version = match version.parse() {
            Ok(version) => version,
            Err(fault) => return self.platform.faults.push(fault),
        };
        let session = find_scorm_api(version.api_name()).and_then(|api| scorm::Session::start(api, version).ok());
        self.platform.trouble = match &session {
            None => Some(phrase!("workbook-no-platform")),
            Some(session) => {
                self.workbook.is_on_platform = true;
                self.platform.learner = session.learner();
                let unresumed = (!session.resume(&mut self.workbook)).then(|| phrase!("workbook-not-resumed"));
                unresumed.or((!session.is_recording()).then(|| phrase!("workbook-review")))
            }
        };
        self.platform.scorm = session;
    }

    #[wasm_bindgen(js_name = finishScorm)]
    pub fn finish_scorm(&mut self, seconds: u32) {
        if let Some(session) = &self.platform.scorm {
            self.platform.was_refused |= session.finish(seconds).is_err();
        }
    }

    /// The origins in the attribute's text that may be spoken to.
    #[wasm_bindgen(js_name = allowedOrigins)]
    pub fn allowed_origins(&mut self, list: &str) -> Vec<String> {
        let origins = list.split_whitespace().map(splice::allowed_origin);
        let mut origins: Vec<_> =
            origins.filter_map(|origin| origin.map_err(|fault| self.platform.faults.push(fault)).ok()).collect();
        origins.sort();
        origins.dedup();
        origins
    }

    /// Returns the first message for the parent.
    #[wasm_bindgen(js_name = startSplice)]
    pub fn start_splice(&mut self, nonce: String) -> String {
        self.workbook.is_on_platform = true;
        self.platform.splice.insert(splice::Session::new(nonce)).get_state().to_string()
    }

    /// True if the message was the answer that the session waited for.
    #[wasm_bindgen(js_name = receiveSplice)]
    pub fn receive_splice(&mut self, message: &str) -> Fallible<bool> {
        let message = serde_json::from_str(message)?;
        let session = self.platform.splice.as_mut();
        let Some(answer) = session.and_then(|session| session.receive(&message, &mut self.workbook)) else {
            return Ok(false);
        };
        self.platform.learner = answer.learner;
        self.platform.trouble = (!answer.is_resumed).then(|| phrase!("workbook-not-resumed"));
        Ok(true)
    }

    #[wasm_bindgen(js_name = resizeMessage)]
    pub fn resize_message(&mut self, width: u32, height: u32) -> Option<String> {
        Some(self.platform.splice.as_mut()?.resize(width, height).to_string())
    }

    /// Tells the platform any news. For SPLICE it returns the message to post.
    pub fn report(&mut self) -> Option<String> {
        let platform = &mut self.platform;
        let report = self.workbook.report().filter(|report| platform.delivered.as_ref() != Some(report))?;
        if let Some(session) = &mut platform.scorm {
            let outcome = session.report(&report);
            platform.was_refused = outcome.is_err();
            platform.left_out = outcome.unwrap_or_default();
        }
        let message = platform.splice.as_mut().map(|session| session.report(&report).to_string());
        platform.delivered = (!platform.was_refused).then_some(report);
        message
    }
}
