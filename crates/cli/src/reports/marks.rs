//! Everything in a result that can earn or cost marks, in one form.

use exercise_core::exercise::StyleStrategy;
use exercise_core::result::{CheckResult, Status, TestResult};

/// A test, a constraint, a mark for the learner's own tests, or a style fault that counts.
pub struct Mark {
    pub name: String,
    pub status: Status,
    /// Why it was lost.
    pub message: String,
    /// Where, in the learner's files.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub duration_ms: f64,
}

impl Mark {
    fn new(name: String, passed: bool, message: &str) -> Self {
        let status = if passed { Status::Passed } else { Status::Failed };
        Self { name, status, message: message.into(), file: None, line: None, duration_ms: 0.0 }
    }

    pub fn is_lost(&self) -> bool {
        !matches!(self.status, Status::Passed | Status::Skipped)
    }
}

/// As pytest writes it.
pub fn test_name(file: Option<&str>, name: &str) -> String {
    file.map_or_else(|| name.into(), |file| format!("{file}::{name}"))
}

/// Starts with the tests, in their order.
pub fn marks(result: &CheckResult) -> Vec<Mark> {
    let mut marks: Vec<Mark> = result.tests.iter().map(of_test).collect();
    marks.extend(result.constraints.iter().map(|rule| Mark {
        file: rule.places.first().map(|place| place.file.clone()),
        line: rule.line,
        ..Mark::new(
            format!("constraint: {}", rule.rule.english()),
            rule.passed,
            rule.message.as_deref().unwrap_or_default(),
        )
    }));
    if let Some(own) = &result.learner_tests {
        marks.extend(own.items.iter().map(|item| {
            let message = own.message.as_deref().or(item.message.as_ref().map(|text| text.in_language("en")));
            Mark::new(format!("own tests: {}", item.name.in_language("en")), item.passed, message.unwrap_or_default())
        }));
    }
    let counted_style = result.style.iter().filter(|style| style.strategy == StyleStrategy::Fail);
    marks.extend(counted_style.flat_map(|style| &style.violations).map(|violation| Mark {
        file: Some(violation.file.clone()),
        line: Some(violation.line),
        ..Mark::new(format!("style: {}", violation.code), false, &violation.message)
    }));
    marks
}

fn of_test(test: &TestResult) -> Mark {
    let detail = test.detail.clone().unwrap_or_default();
    let (file, line) = detail.error.map(|fault| (fault.file, fault.line)).unwrap_or_default();
    let mut message = detail.message.unwrap_or_default();
    if let Some(comparison) = detail.comparison.filter(|comparison| !comparison.diff.is_empty()) {
        let start = |text: &str| text.chars().take(200).collect::<String>();
        message += &format!(" Expected {:?}, got {:?}.", start(&comparison.expected), start(&comparison.actual));
    }
    Mark {
        name: test_name(detail.file.as_deref(), &detail.name),
        status: test.status,
        message,
        file,
        line,
        duration_ms: detail.duration_ms,
    }
}
