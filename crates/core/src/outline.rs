//! The part of an exercise that a page needs in order to show it.
//!
//! Reading and validating a whole `Exercise` would add 100 KB to the first download, so that is
//! left to the engine.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::exercise::{Constraint, DEFAULT_ENTRY_FILE, FORMAT_VERSION, Files, Fixture, Text};

/// Each field is the one of the same name in `Exercise`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Outline {
    format_version: u32,
    pub id: String,
    pub title: Text,
    pub instructions: Text,
    pub hints: Vec<Text>,
    pub estimated_time_in_minutes: Option<f64>,
    starter_code: String,
    pub entry_file: String,
    starter_files: Files,
    pub fixtures: Vec<Fixture>,
    pub requires: Vec<String>,
    visible_tests: Vec<IgnoredAny>,
    hidden_tests: Vec<IgnoredAny>,
    learner_tests: Option<IgnoredAny>,
    constraints: Vec<Constraint>,
}

impl Default for Outline {
    fn default() -> Self {
        Self {
            format_version: FORMAT_VERSION,
            id: String::new(),
            title: Text::default(),
            instructions: Text::default(),
            hints: Vec::new(),
            estimated_time_in_minutes: None,
            starter_code: String::new(),
            entry_file: DEFAULT_ENTRY_FILE.into(),
            starter_files: Files::new(),
            fixtures: Vec::new(),
            requires: Vec::new(),
            visible_tests: Vec::new(),
            hidden_tests: Vec::new(),
            learner_tests: None,
            constraints: Vec::new(),
        }
    }
}

impl Outline {
    /// Whether it is plain from the outline alone that the engine will refuse the exercise.
    pub fn is_broken(&self) -> bool {
        self.id.trim().is_empty() || self.format_version > FORMAT_VERSION
    }

    /// As `Exercise::starter`.
    pub fn starter(&self) -> Files {
        let mut files = self.starter_files.clone();
        files.insert(self.entry_file.clone(), self.starter_code.clone());
        files
    }

    /// As `Exercise::is_graded`.
    pub fn is_graded(&self) -> bool {
        let has_tests = !self.visible_tests.is_empty() || !self.hidden_tests.is_empty() || self.learner_tests.is_some();
        has_tests || self.constraints.iter().any(|rule| rule.is_active() && rule.weight.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Exercise;

    #[test]
    fn an_outline_agrees_with_its_exercise() {
        for fields in [
            r#""starterCode": "x", "starterFiles": {"b.py": "y"}"#,
            r#""entryFile": "main.py", "visibleTests": [{"code": "pass"}]"#,
            r#""hiddenTests": [{"code": "pass"}]"#,
            r#""constraints": [{"type": "required", "target": "for"}]"#,
            r#""constraints": [{"type": "required", "target": "for", "weight": 1}]"#,
            r#""learnerTests": {"functionName": "f", "requiredCases": [{"name": "n", "when": "lambda: True"}]}"#,
        ] {
            let json = format!(r#"{{"id": "a", {fields}}}"#);
            let (outline, exercise): (Outline, _) =
                (serde_json::from_str(&json).unwrap(), Exercise::from_json(&json).unwrap());
            assert!(!outline.is_broken());
            assert_eq!((outline.starter(), outline.is_graded()), (exercise.starter(), exercise.is_graded()), "{json}");
        }
    }
}
