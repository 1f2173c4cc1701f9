//! Faults in one test or table.

use std::collections::BTreeSet;

use super::validate::{Problems, is_identifier};
use super::{Case, ListedTest, Matching, Test};

pub(super) fn check_test(listed: ListedTest, problems: &mut Problems) {
    let (test, path) = (listed.test, listed.path());
    for (index, entry) in test.overrides.iter().flatten().enumerate() {
        problems.weight(entry.weight, &format!("{path}.overrides[{index}]"));
    }
    match &test.cases {
        None => check_fields(test, &path, problems),
        Some(_) if test.file.is_some() => {
            problems.require(false, format!("{path}.cases"), "a suite has its own cases; use `overrides`")
        }
        Some(cases) => check_table(cases, &Test { cases: None, ..test.clone() }, &path, problems),
    }
}

fn check_table(cases: &[Case], table: &Test, path: &str, problems: &mut Problems) {
    problems.require(!cases.is_empty(), format!("{path}.cases"), "a table needs at least one row");
    let mut ids = BTreeSet::new();
    for (index, case) in cases.iter().enumerate() {
        let (path, id) = (format!("{path}.cases[{index}]"), case.id_at(index));
        problems.require(ids.insert(id.clone()), format!("{path}.id"), format!("`{id}` is given twice"));
        for name in case.variables.iter().flat_map(|variables| variables.keys()) {
            let field = format!("{path}.variables");
            problems.require(table.code.is_some(), &field, "goes with `code` only");
            problems.require(is_identifier(name), field, format!("`{name}` is not a Python name"));
        }
        check_fields(&case.laid_over(table.clone()), &path, problems);
    }
}

fn check_fields(test: &Test, path: &str, problems: &mut Problems) {
    problems.weight(test.weight, path);
    let kinds = [&test.code, &test.expected_output, &test.function_name, &test.file].map(Option::is_some);
    if kinds.iter().filter(|&&is_given| is_given).count() != 1 {
        return problems.require(
            false,
            path,
            "a test needs exactly one of `code`, `expectedOutput`, `functionName` and `file`",
        );
    }
    let [_, is_output, is_function, is_suite] = kinds;
    let (output, function, suite) =
        ((is_output, "`expectedOutput`"), (is_function, "`functionName`"), (is_suite, "`file`"));
    for (field, is_given, (fits, owner)) in [
        ("input", test.input.is_some(), output),
        ("match", test.matching.is_some(), output),
        ("ignoreCase", test.ignore_case.is_some(), output),
        ("includePrompts", test.include_prompts.is_some(), output),
        ("args", test.args.is_some(), function),
        ("argsLiteral", test.args_literal.is_some(), function),
        ("expectedResult", test.expected_result.is_some(), function),
        ("expectedLiteral", test.expected_literal.is_some(), function),
        ("expectedType", test.expected_type.is_some(), function),
        ("tolerance", test.tolerance.is_some(), (is_output || is_function, "`expectedOutput` or `functionName`")),
        ("framework", test.framework.is_some(), suite),
        ("overrides", test.overrides.is_some(), suite),
    ] {
        if is_given && !fits {
            problems.require(false, format!("{path}.{field}"), format!("goes with {owner} only"));
        }
    }
    problems.require(is_suite == test.source.is_some(), path, "`file` and `source` go together");
    if let Some(tolerance) = test.tolerance {
        let field = format!("{path}.tolerance");
        problems.require(tolerance >= 0.0, &field, "cannot be negative");
        let searches = matches!(test.matching, Some(Matching::Contains | Matching::Regex));
        problems.require(!searches, field, "does not go with `contains` or `regex`");
    }
    if let Some(name) = &test.function_name {
        let message = format!("`{name}` is not a Python name; give the name alone, without brackets");
        problems.require(name.split('.').all(is_identifier), format!("{path}.functionName"), message);
        problems.require(
            test.args.is_none() || test.args_literal.is_none(),
            path,
            "give `args` or `argsLiteral`, not both",
        );
        let (as_json, as_literal) = (test.expected_result.is_some(), test.expected_literal.is_some());
        problems.require(!(as_json && as_literal), path, "give `expectedResult` or `expectedLiteral`, not both");
        let message = "a function test needs `expectedResult` (`null` is `None`), `expectedLiteral` or `expectedType`";
        problems.require(as_json || as_literal || test.expected_type.is_some(), path, message);
    }
}
