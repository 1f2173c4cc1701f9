use anyhow::Result;
use exercise_core::result::CheckResult;
use serde::Serialize;

use super::{Graded, Output, Report};

pub struct JsonLines(pub Output);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    exercise: &'a str,
    submission: &'a str,
    learner: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    learner_id: Option<&'a str>,
    #[serde(flatten)]
    result: &'a CheckResult,
}

impl Report for JsonLines {
    fn add(&mut self, Graded { exercise, submission, result, .. }: &Graded) -> Result<()> {
        let line = Line {
            exercise,
            submission: &submission.path,
            learner: &submission.learner,
            learner_id: submission.learner_id.as_deref(),
            result,
        };
        Ok(writeln!(self.0, "{}", serde_json::to_string(&line)?)?)
    }
}
