//! TMC's run result, with its style result beside it.

use std::collections::BTreeMap;

use anyhow::Result;
use exercise_core::exercise::StyleStrategy;
use exercise_core::result::{CheckResult, Fault, FaultKind, Grade, Status, StyleResult};
use serde_json::{Value, json};

use super::{Graded, Output, Report, marks};

pub struct RunResults(pub Output);

/// As unittest writes it: `test.test_file.Class.method`.
pub fn tmc_name(file: Option<&str>, name: &str) -> String {
    file.map_or_else(
        || name.into(),
        |file| format!("{}.{}", file.trim_end_matches(".py").replace('/', "."), name.replace("::", ".")),
    )
}

impl Report for RunResults {
    fn add(&mut self, graded: &Graded) -> Result<()> {
        let result = &graded.result;
        let tests = marks(result).into_iter().enumerate().filter(|(_, mark)| mark.status != Status::Skipped).map(
            |(index, mark)| {
                let detail = result.tests.get(index).and_then(|test| test.detail.as_ref());
                json!({
                    "name": detail.map_or(mark.name, |detail| tmc_name(detail.file.as_deref(), &detail.name)),
                    "successful": mark.status == Status::Passed,
                    "points": detail.map_or(&[][..], |detail| &detail.points),
                    "message": mark.message,
                    "exception": detail.and_then(|detail| detail.error.as_ref()).map(traceback).unwrap_or_default(),
                })
            },
        );
        let stderr = [result.stderr.as_str(), graded.note()]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        let line = json!({
            "exercise": graded.exercise,
            "submission": graded.submission.path,
            "status": status(result),
            "testResults": tests.collect::<Vec<_>>(),
            "logs": { "stdout": result.stdout, "stderr": stderr },
            "points": result.points.iter().filter(|point| point.earned).map(|point| &point.name).collect::<Vec<_>>(),
            "style": style(result.style.as_ref()),
        });
        Ok(writeln!(self.0, "{line}")?)
    }
}

fn status(result: &CheckResult) -> &'static str {
    match (result.grade, result.error.as_ref().map(|fault| fault.kind)) {
        // A test without points can fail at no cost to the grade.
        (Grade::Correct, _) if !marks(result).iter().any(|mark| mark.is_lost()) => "PASSED",
        (Grade::GradingError, _) => "GENERIC_ERROR",
        (_, Some(FaultKind::Syntax)) => "COMPILE_FAILED",
        (_, Some(FaultKind::Timeout)) => "TESTRUN_INTERRUPTED",
        _ => "TESTS_FAILED",
    }
}

fn traceback(fault: &Fault) -> Vec<String> {
    let frames = fault
        .traceback
        .iter()
        .map(|frame| format!("File \"{}\", line {}, in {}", frame.file, frame.line, frame.function));
    frames.chain([fault.message.clone()]).collect()
}

fn style(style: Option<&StyleResult>) -> Value {
    let strategy = match style.map(|style| style.strategy) {
        Some(StyleStrategy::Fail) => "FAIL",
        Some(StyleStrategy::Warn) => "WARN",
        Some(StyleStrategy::Off) | None => "DISABLED",
    };
    let mut errors: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for violation in style.iter().flat_map(|style| &style.violations) {
        let error = json!({ "line": violation.line, "column": violation.column, "message": violation.message, "sourceName": violation.code });
        errors.entry(&violation.file).or_default().push(error);
    }
    json!({ "strategy": strategy, "validationErrors": errors })
}
