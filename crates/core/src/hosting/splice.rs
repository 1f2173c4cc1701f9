//! The SPLICE frame protocol: the messages that go to the parent page, and its one answer.

use serde_json::{Value, json};

use super::{Report, Workbook};

pub struct Session {
    /// Makes message ids unique among the frames of a page.
    nonce: String,
    sent: usize,
    is_answered: bool,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub learner: Option<String>,
    /// False if the platform gave an error, or a state that this release cannot read.
    pub is_resumed: bool,
}

impl Session {
    pub fn new(nonce: String) -> Self {
        Self { nonce, sent: 0, is_answered: false }
    }

    fn id(&self, number: usize) -> String {
        format!("{}-{number}", self.nonce)
    }

    fn next_id(&mut self) -> String {
        self.sent += 1;
        self.id(self.sent)
    }

    pub fn get_state(&self) -> Value {
        json!({ "subject": "SPLICE.getState", "message_id": self.id(0) })
    }

    pub fn report(&mut self, report: &Report) -> Value {
        let (id, score) = (self.next_id(), report.score.unwrap_or(0.0));
        json!({ "subject": "SPLICE.reportScoreAndState", "message_id": id, "score": score, "state": report })
    }

    pub fn resize(&mut self, width: u32, height: u32) -> Value {
        json!({ "subject": "lti.frameResize", "message_id": self.next_id(), "height": height, "width": width })
    }

    /// `None` for any message but the first answer to [`Self::get_state`].
    pub fn receive(&mut self, message: &Value, workbook: &mut Workbook) -> Option<Answer> {
        if self.is_answered || message["subject"] != "SPLICE.getState.response" || message["message_id"] != self.id(0) {
            return None;
        }
        self.is_answered = true;
        let held = match &message["state"] {
            _ if !message["error"].is_null() => None,
            Value::Null => Some(None),
            Value::Object(fields) if fields.is_empty() => Some(None),
            // Some platforms give back the text that they stored.
            Value::String(text) if ["", "null", "{}"].contains(&text.as_str()) => Some(None),
            Value::String(text) => Report::from_json(text).map(Some),
            state => Report::from_json(&state.to_string()).map(Some),
        };
        let is_resumed = held.map(|held| workbook.resume(held)).is_some();
        let learner = match &message["user_id"] {
            Value::String(id) if !id.is_empty() => Some(id.clone()),
            Value::Number(id) => Some(id.to_string()),
            _ => None,
        };
        Some(Answer { learner, is_resumed })
    }
}

/// Reads one origin that an author allows, such as `https://runestone.academy`.
pub fn allowed_origin(text: &str) -> Result<String, String> {
    let iri = oxiri::Iri::parse(text.to_ascii_lowercase()).ok();
    let origin = iri.as_ref().and_then(|iri| {
        let default_port =
            [("http", ":80"), ("https", ":443")].into_iter().find(|(scheme, _)| *scheme == iri.scheme())?.1;
        let host =
            iri.authority().filter(|host| !host.is_empty() && host.is_ascii() && !host.contains(['*', '@', ',']))?;
        let is_bare = ["", "/"].contains(&iri.path()) && iri.query().is_none() && iri.fragment().is_none();
        is_bare.then(|| format!("{}://{}", iri.scheme(), host.strip_suffix(default_port).unwrap_or(host)))
    });
    origin.ok_or_else(|| format!("`{text}` is not an origin. Name each platform in full, as in https://example.edu."))
}
