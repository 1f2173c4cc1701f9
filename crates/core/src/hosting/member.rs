//! What a workbook knows of each exercise in it.

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::exercise::{Files, Text};
use crate::outline::Outline;
use crate::work::ExerciseWork;

/// The part of an exercise that a workbook needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub title: Text,
    pub graded: bool,
    pub requires: Vec<String>,
    pub starter: Files,
}

impl Listing {
    /// Reads an exercise's JSON.
    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        let outline: Outline = serde_json::from_slice(json)?;
        let (graded, starter) = (outline.is_graded(), outline.starter());
        Ok(Self { id: outline.id, title: outline.title, graded, requires: outline.requires, starter })
    }
}

/// One `<python-exercise>`. It has neither listing nor state while its exercise is missing or broken.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Member {
    pub element_id: String,
    pub slotted_title: Option<String>,
    pub listing: Option<Listing>,
    /// The element's `state`.
    pub state: Option<ExerciseWork>,
}

impl Member {
    pub(super) fn id(&self) -> &str {
        self.listing.as_ref().map_or(&self.element_id, |listing| &listing.id)
    }

    pub(super) fn title(&self, language: &str) -> &str {
        let own = self.listing.as_ref().map(|listing| listing.title.in_language(language));
        let titles = [self.slotted_title.as_deref(), own].into_iter().flatten();
        titles.map(str::trim).find(|title| !title.is_empty()).unwrap_or(self.id())
    }

    /// One that has not loaded counts, so that a failed download never raises the score.
    pub(super) fn is_graded(&self) -> bool {
        self.listing.as_ref().is_none_or(|listing| listing.graded)
    }

    pub(super) fn is_starter(&self, files: &Files) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.starter == *files)
    }

    pub(super) fn last_check(&self) -> Option<Checked> {
        Checked::deserialize(self.state.as_ref()?.rest.get("result")?).ok()
    }
}
