use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An author's text for learners: one string, or a string for each language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(untagged, expecting = "expected text, or a map from language to text")]
pub enum Text {
    Plain(String),
    Translated(BTreeMap<String, String>),
}

impl Text {
    /// The closest match for a tag such as `de-CH`: itself, its language, English, then any.
    pub fn in_language(&self, tag: &str) -> &str {
        let translations = match self {
            Self::Plain(text) => return text,
            Self::Translated(translations) => translations,
        };
        let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or("").to_ascii_lowercase();
        let distance = |candidate: &str| match candidate {
            _ if candidate.eq_ignore_ascii_case(tag) => 0,
            _ if language(candidate) == language(tag) => 1,
            _ if language(candidate) == "en" => 2,
            _ => 3,
        };
        let closest = translations.iter().min_by_key(|(candidate, _)| distance(candidate));
        closest.map_or("", |(_, text)| text)
    }

    /// The same text with `suffix` added in every language.
    pub fn followed_by(&self, suffix: &str) -> Self {
        match self {
            Self::Plain(text) => Self::Plain(format!("{text}{suffix}")),
            Self::Translated(translations) => Self::Translated(
                translations.iter().map(|(tag, text)| (tag.clone(), format!("{text}{suffix}"))).collect(),
            ),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.in_language("en").is_empty()
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Plain(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Plain(text.into())
    }
}
