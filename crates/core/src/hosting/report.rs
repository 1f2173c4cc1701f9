//! What a learning platform keeps for a learner.

use serde::{Deserialize, Serialize};

use crate::work::Work;

/// As JSON it is a file of [`Work`], which `python-exercise grade` reads, with one more field.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// `None` until something has been graded.
    pub score: Option<f64>,
    #[serde(skip)]
    pub is_complete: bool,
    #[serde(flatten)]
    pub work: Work,
}

impl Report {
    pub(super) fn from_json(json: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Scored {
            score: Option<f64>,
        }
        let Scored { score } = serde_json::from_str(json).ok()?;
        Some(Self { score, is_complete: false, work: Work::from_json(json).ok()? })
    }
}
