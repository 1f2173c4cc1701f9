//! The one file in which a learner hands in, or carries to another device, a whole workbook.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::exercise::Files;

const FORMAT: &str = "python-exercise-work";
const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    format: String,
    format_version: u64,
    pub workbook: String,
    /// The name that the learner typed, if any.
    pub learner: Option<String>,
    /// By exercise id.
    pub exercises: BTreeMap<String, ExerciseWork>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExerciseWork {
    pub files: Files,
    /// What the page keeps beside the code, such as a score. The learner can edit it, so grading ignores it.
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UnreadableWork {
    /// Some other kind of file.
    NotWork,
    Newer(u64),
    Damaged(String),
}

impl std::fmt::Display for UnreadableWork {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotWork => write!(formatter, "it is not a file of work saved from a workbook"),
            Self::Newer(version) => {
                write!(formatter, "its version, {version}, is newer than this release reads; update python-exercise")
            }
            Self::Damaged(cause) => write!(formatter, "it is damaged ({cause}); save it from the workbook again"),
        }
    }
}

impl Work {
    pub fn new(workbook: String, learner: Option<String>, exercises: BTreeMap<String, ExerciseWork>) -> Self {
        Self { format: FORMAT.into(), format_version: FORMAT_VERSION, workbook, learner, exercises }
    }

    pub fn from_json(json: &str) -> Result<Self, UnreadableWork> {
        let damaged = |error: serde_json::Error| UnreadableWork::Damaged(error.to_string());
        let value: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| if json.contains(FORMAT) { damaged(error) } else { UnreadableWork::NotWork })?;
        if value["format"] != FORMAT {
            return Err(UnreadableWork::NotWork);
        }
        match value["formatVersion"].as_u64() {
            Some(version) if version > FORMAT_VERSION => Err(UnreadableWork::Newer(version)),
            _ => serde_json::from_value(value).map_err(damaged),
        }
    }
}
