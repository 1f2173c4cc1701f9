//! Faults in constraints, feedback rules, learner tests and style.

use super::validate::{Problems, is_identifier};
use super::{Constraint, ConstraintKind, ConstraintValue, Exercise, LearnerTests};
use crate::feedback::Condition;

pub(super) fn check_rules(exercise: &Exercise, problems: &mut Problems) {
    for (index, constraint) in exercise.constraints.iter().enumerate() {
        check_constraint(constraint, &format!("constraints[{index}]"), problems);
    }
    for (index, rule) in exercise.feedback.iter().enumerate() {
        for (position, outcome) in rule.when.iter().enumerate() {
            let message = format!("`{outcome}` must end in `::passed` or `::failed`");
            problems.require(
                Condition::parse(outcome).is_some(),
                format!("feedback[{index}].when[{position}]"),
                message,
            );
        }
    }
    if let Some(tests) = &exercise.learner_tests {
        check_learner_tests(tests, problems);
    }
    if let Some(style) = &exercise.style {
        problems.require(style.max_line_length != Some(0), "style.maxLineLength", "must be at least 1");
        for code in &style.ignore {
            let is_code =
                code.strip_prefix(['E', 'W']).is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
            problems.require(is_code, "style.ignore", format!("`{code}` is not a code such as `E501` or `W2`"));
        }
    }
}

fn check_constraint(constraint: &Constraint, path: &str, problems: &mut Problems) {
    problems.weight(constraint.weight, path);
    let targets = constraint.target.as_slice();
    let are_filled = |words: &[String]| !words.is_empty() && words.iter().all(|word| !word.trim().is_empty());
    problems.require(are_filled(targets), format!("{path}.target"), "cannot be empty");
    let field = format!("{path}.value");
    match constraint.kind {
        ConstraintKind::Max | ConstraintKind::Min => {
            problems.require(constraint.count().is_some(), field, "`max` and `min` need a whole number");
        }
        ConstraintKind::Required | ConstraintKind::Forbidden => {
            let is_count = matches!(constraint.value, Some(ConstraintValue::Count(_)));
            problems.require(
                !is_count,
                &field,
                "give `true`, a name or a piece of code; for a number use `max` or `min`",
            );
            problems.require(constraint.names().is_none_or(are_filled), field, "cannot be empty");
        }
        ConstraintKind::Allowed => {
            let is_listable = matches!(targets, [only] if ["library", "import", "builtin"].contains(&only.as_str()));
            problems.require(
                is_listable,
                format!("{path}.target"),
                "`allowed` goes with `library`, `import` or `builtin`",
            );
            problems.require(constraint.names().is_some(), field, "`allowed` needs a list of names");
        }
    }
}

fn check_learner_tests(tests: &LearnerTests, problems: &mut Problems) {
    problems.require(is_identifier(&tests.function_name), "learnerTests.functionName", "is not a Python name");
    let has_faulty = !tests.faulty_implementations.is_empty();
    problems.require(
        has_faulty || !tests.required_cases.is_empty(),
        "learnerTests",
        "give `requiredCases` or `faultyImplementations` to mark",
    );
    problems.require(
        has_faulty == tests.published_solution.is_some(),
        "learnerTests.publishedSolution",
        "goes together with `faultyImplementations`: it is the right version that the asserts must accept, and learners can read it",
    );
    for (index, case) in tests.required_cases.iter().enumerate() {
        problems.weight(case.weight, &format!("learnerTests.requiredCases[{index}]"));
    }
    for (index, faulty) in tests.faulty_implementations.iter().enumerate() {
        problems.weight(faulty.weight, &format!("learnerTests.faultyImplementations[{index}]"));
    }
}
