//! Makes the requests that an exercise allows its code.

use base64::prelude::{BASE64_STANDARD, Engine};
use exercise_core::limits::MAX_RESPONSE_BYTES;
use exercise_core::network::{HttpRequest, http_response};
use js_sys::Uint8Array;
use serde::Deserialize;
use serde_json::json;

use crate::bridge::{self, Opaque};

#[derive(Deserialize)]
struct Response {
    status: u16,
    reason: String,
    headers: Vec<(String, String)>,
    body: Opaque,
}

/// The whole response as base64, or why there is none.
pub async fn fetch(request: &HttpRequest, allowed_origins: &[String]) -> Result<String, String> {
    let url = request.url(allowed_origins)?;
    let body = BASE64_STANDARD.decode(&request.body).map_err(|error| error.to_string())?;
    // Nothing of the page or its user goes along, and a redirect could lead anywhere.
    let options = json!({
        "method": request.method,
        "headers": request.headers_to_send().collect::<Vec<_>>(),
        "credentials": "omit",
        "referrerPolicy": "no-referrer",
        "redirect": "error",
    });
    let body = (!body.is_empty()).then(|| body[..].into());
    let response = bridge::request(&url, bridge::object(&options), body, MAX_RESPONSE_BYTES).await;
    let response = response.map_err(|thrown| format!("the request to {url} failed: {}", bridge::cause(&thrown)))?;
    let Response { status, reason, headers, body } =
        serde_wasm_bindgen::from_value(response).map_err(|error| error.to_string())?;
    Ok(BASE64_STANDARD.encode(http_response(status, &reason, &headers, &Uint8Array::new(&body.0).to_vec())))
}
