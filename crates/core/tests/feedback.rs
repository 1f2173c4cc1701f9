#![cfg(test)]

use exercise_core::exercise::FeedbackRule;
use exercise_core::feedback::{Outcomes, Tested};
use exercise_core::result::Status::{self, *};
use serde_json::{Value, json};

fn outcomes() -> Outcomes {
    let inline = |name, status: Status| Tested { name, file: None, hidden: name == "crash", status };
    let case = |name, status| Tested { name, file: Some("tests/test_calc.py"), hidden: false, status };
    Outcomes::new([
        inline("empty", Passed),
        inline("crash", Errored),
        inline("mixed[a]", Passed),
        inline("mixed[b]", Timeout),
        inline("good[1]", Passed),
        inline("good[2]", Passed),
        case("test_eval[2+4-6]", Failed),
        case("test_eval[[1]::x]", Failed),
        case("TestSum::test_zero", Passed),
        case("test_later", Skipped),
    ])
}

fn rules(rules: Value) -> Vec<FeedbackRule> {
    serde_json::from_value(rules).unwrap()
}

fn shown(given: Value) -> Vec<String> {
    outcomes().feedback(&rules(given)).iter().map(|feedback| feedback.message.in_language("en").into()).collect()
}

#[test]
fn an_outcome_holds_for_one_test_for_all_cases_or_for_any() {
    let holding = [
        "empty::passed",
        "crash::failed",
        "mixed[b]::failed",
        "good[*]::passed",
        "mixed[?]::passed",
        "mixed[?]::failed",
        "test_eval[*]::failed",
        "test_calc::test_eval[2+4-6]::failed",
        "test_eval[[1]::x]::failed",
        "tests/test_calc.py::TestSum::test_zero::passed",
        "test_zero::passed",
    ];
    let not_holding = [
        "empty::failed",
        "mixed[*]::passed",
        "mixed[*]::failed",
        "good[?]::failed",
        "test_later::passed",
        "test_later::failed",
    ];
    for (list, count) in [(&holding[..], 1), (&not_holding[..], 0)] {
        for outcome in list {
            let rule = json!([{"when": [outcome], "message": "m"}]);
            assert_eq!(outcomes().problems(&rules(rule.clone())), []);
            assert_eq!(shown(rule).len(), count, "{outcome}");
        }
    }
}

#[test]
fn a_rule_needs_all_of_its_outcomes_and_one_with_none_always_applies() {
    let given = json!([{"when": ["empty::passed", "crash::passed"], "message": "half"}, {"when": ["empty::passed", "crash::failed"], "message": "both"}, {"message": "always"}]);
    assert_eq!(shown(given), ["both", "always"]);
}

#[test]
fn each_group_shows_its_highest_level_or_else_its_default() {
    let given = json!([
        {"group": "a", "level": 1, "message": "low"},
        {"group": "a", "level": 2, "message": "high"},
        {"group": "a", "level": 3, "when": ["empty::failed"], "message": "unmet"},
        {"group": "a", "level": 9, "default": true, "message": "default of a"},
        {"group": "b", "default": true, "message": "default of b"},
    ]);
    assert_eq!(shown(given), ["high", "default of b"]);
}

#[test]
fn an_exclusive_rule_replaces_all_others_only_when_it_applies() {
    let with = |outcome| {
        shown(
            json!([{"group": "a", "level": 5, "message": "usual"}, {"when": [outcome], "exclusive": true, "message": "only"}]),
        )
    };
    assert_eq!(with("crash::failed"), ["only"]);
    assert_eq!(with("crash::passed"), ["usual"]);
}

#[test]
fn a_rule_that_names_no_test_is_the_authors_error() {
    let problems = outcomes().problems(&rules(
        json!([{"when": ["empty::passed", "emtpy::failed", "empty[*]::failed", "crahs::failed"], "message": "m"}]),
    ));
    assert_eq!(problems[0].to_string(), "feedback[0].when[1]: no test is named `emtpy`; did you mean `empty`?");
    assert_eq!(problems[2].message, "no test has this name", "`crash` is hidden");
}
