//! Reads an exercise from JSON, naming the place and the cure of each fault.

use std::fmt;

use serde_json::Value;

use super::{Exercise, FORMAT_VERSION, parse_json};
use crate::limits::MAX_EXERCISE_BYTES;

/// A fault in an exercise, for its author.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Such as `visibleTests[0].weight`; empty for the exercise as a whole.
    pub path: String,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => write!(formatter, "{}", self.message),
            path => write!(formatter, "{path}: {}", self.message),
        }
    }
}

impl Exercise {
    /// Parses and validates.
    pub fn from_json(json: &str) -> Result<Self, Vec<Problem>> {
        let whole = |message| vec![Problem::new("", message)];
        if json.len() > MAX_EXERCISE_BYTES {
            let megabytes = MAX_EXERCISE_BYTES >> 20;
            return Err(whole(format!("the exercise is over {megabytes} MB; give large fixtures by `url`")));
        }
        let value = parse_json(json).map_err(|error| whole(format!("the exercise is not valid JSON: {error}")))?;
        Self::from_value(value)
    }

    /// As [`Self::from_json`], for data from any format.
    pub fn from_value(value: Value) -> Result<Self, Vec<Problem>> {
        if !value.is_object() {
            return Err(vec![Problem::new("", "an exercise is a JSON object with an `id`")]);
        }
        // Looked at first: a newer format may have fields that this release would call mistakes.
        if let Some(version) = value["formatVersion"].as_u64().filter(|&v| v > FORMAT_VERSION.into()) {
            let message = format!(
                "version {version} is newer than this release, which reads version {FORMAT_VERSION}; update python-exercise"
            );
            return Err(vec![Problem::new("formatVersion", message)]);
        }
        let exercise: Self = serde_path_to_error::deserialize(value)
            .map_err(|error| vec![Problem::new(error.path().to_string(), suggest_name(error.inner().to_string()))])?;
        match exercise.problems() {
            problems if problems.is_empty() => Ok(exercise),
            problems => Err(problems),
        }
    }
}

/// Cuts serde's list of every known field or choice down to the nearest one.
fn suggest_name(message: String) -> String {
    let suggestion =
        [("unknown field `", "field"), ("unknown variant `", "value")].into_iter().find_map(|(prefix, what)| {
            let (unknown, known) = message.strip_prefix(prefix)?.split_once("`, expected")?;
            let nearest = nearest_name(unknown, known.split('`').skip(1).step_by(2))?;
            Some(format!("unknown {what} `{unknown}`; did you mean `{nearest}`?"))
        });
    let wants_list = message.ends_with("expected a sequence");
    let advice = "; write a list, such as `[1]`, or in TOML a heading in double brackets";
    suggestion.unwrap_or(if wants_list { message + advice } else { message })
}

/// The known name that `unknown` is most likely a slip for.
pub fn nearest_name<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Likeness costs the product of both lengths, and the start of a name is enough to tell.
    let start = |name: &str| name.chars().take(100).flat_map(char::to_lowercase).collect::<String>();
    let unknown = start(unknown);
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&start(name), &unknown), name));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
