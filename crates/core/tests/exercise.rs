#![cfg(test)]

use exercise_core::exercise::{Exercise, Text, big_integer, check_path, parse_json};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn with_id(mut fields: Value) -> Value {
    fields["id"] = "x".into();
    fields
}

/// Every fault, from whichever stage finds it first.
fn faults(fields: Value) -> Vec<String> {
    let problems =
        Exercise::from_value(with_id(fields)).map_or_else(|problems| problems, |exercise| exercise.code_problems());
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn an_id_alone_is_an_exercise_that_offers_run_alone() {
    let exercise = Exercise::from_json("\u{feff}{\r\n\"id\": \"x\"}").unwrap();
    assert_eq!(
        (exercise.timeout_ms, exercise.entry_file.as_str(), exercise.is_graded()),
        (5000, "student_solution.py", false)
    );
}

#[test]
fn only_what_carries_marks_makes_an_exercise_graded() {
    let is_graded = |fields| Exercise::from_value(with_id(fields)).unwrap().is_graded();
    assert!(is_graded(json!({"constraints": [{"type": "required", "target": "for", "weight": 1}]})));
    assert!(!is_graded(json!({"constraints": [{"type": "required", "target": "for"}]})));
    assert!(is_graded(
        json!({"learnerTests": {"functionName": "f", "requiredCases": [{"name": "n", "when": "lambda: True"}]}})
    ));
}

#[test]
fn a_slip_gives_its_path_and_the_nearest_name() {
    for (fields, fault) in [
        (json!({"visibleTest": []}), "visibleTest: unknown field `visibleTest`; did you mean `visibleTests`?"),
        (
            json!({"hiddenTests": [{"cases": [{"arg": []}]}]}),
            "hiddenTests[0].cases[0].arg: unknown field `arg`; did you mean `args`?",
        ),
        (
            json!({"constraints": [{"type": "forbiden"}]}),
            "constraints[0].type: unknown value `forbiden`; did you mean `forbidden`?",
        ),
        (json!({"style": {"Strategy": "warn"}}), "style.Strategy: unknown field `Strategy`; did you mean `strategy`?"),
    ] {
        assert_eq!(faults(fields), [fault]);
    }
}

#[test]
fn each_fault_is_reported_at_its_field() {
    let test = |test| json!({"visibleTests": [test]});
    let rule = |rule| json!({"constraints": [rule]});
    let case = json!([{"name": "n", "when": "len(xs) == 0"}]);
    for (fields, start) in [
        (json!({"formatVersion": 2, "fromTheFuture": 1}), "formatVersion: version 2 is newer"),
        (json!({"timeoutMs": "5"}), "timeoutMs: invalid type"),
        (json!({"allowedOrigins": ["api.example.org"]}), "allowedOrigins[0]: write an origin"),
        (json!({"timeoutMs": 0}), "timeoutMs: must be from 1"),
        (json!({"title": 3}), "title: expected text"),
        (json!({"fixtures": [{"path": "../a", "content": ""}]}), "fixtures[0].path: `../a` leaves"),
        (json!({"fixtures": [{"path": "a"}]}), "fixtures[0]: give either"),
        (json!({"starterFiles": {"student_solution.py": ""}}), "starterFiles: `student_solution.py` is given twice"),
        (test(json!({"code": "", "expectedOutput": ""})), "visibleTests[0]: a test needs exactly one"),
        (test(json!({"code": "", "weight": -1})), "visibleTests[0].weight:"),
        (test(json!({"code": "", "args": []})), "visibleTests[0].args: goes with `functionName` only"),
        (test(json!({"functionName": "f"})), "visibleTests[0]: a function test needs"),
        (test(json!({"functionName": "f()", "expectedResult": null})), "visibleTests[0].functionName:"),
        (
            test(json!({"functionName": "f", "expectedLiteral": "2**9"})),
            "visibleTests[0].expectedLiteral: not a literal",
        ),
        (
            test(json!({"expectedOutput": "(", "match": "regex"})),
            "visibleTests[0].expectedOutput: not a regular expression",
        ),
        (test(json!({"expectedOutput": "", "match": "contains", "tolerance": 1})), "visibleTests[0].tolerance:"),
        (test(json!({"code": "", "cases": []})), "visibleTests[0].cases:"),
        (test(json!({"code": "", "cases": [{"id": "2"}, {}]})), "visibleTests[0].cases[1].id: `2` is given twice"),
        (
            test(json!({"code": "", "cases": [{"variables": {"in": 1}}]})),
            "visibleTests[0].cases[0].variables: `in` is not",
        ),
        (test(json!({"cases": [{"expectedOutput": ""}, {"input": ""}]})), "visibleTests[0].cases[1]: a test needs"),
        (rule(json!({"type": "max", "target": "if"})), "constraints[0].value:"),
        (rule(json!({"type": "allowed", "target": "if", "value": []})), "constraints[0].target:"),
        (rule(json!({"type": "forbidden", "target": "call"})), "constraints[0]: `call` needs names"),
        (rule(json!({"type": "allowed", "target": "builtin", "value": ["lenght"]})), "constraints[0]: `lenght` is not"),
        (json!({"feedback": [{"when": ["a"], "message": ""}]}), "feedback[0].when[0]:"),
        (json!({"style": {"ignore": ["line-too-long"]}}), "style.ignore:"),
        (
            json!({"learnerTests": {"functionName": "f", "requiredCases": case}}),
            "learnerTests.requiredCases[0].when: write a lambda",
        ),
        (
            json!({"solution": "", "learnerTests": {"functionName": "f", "faultyImplementations": [{"name": "n", "code": ""}]}}),
            "learnerTests.publishedSolution:",
        ),
    ] {
        let faults = faults(fields);
        assert!(faults.len() == 1 && faults[0].starts_with(start), "{start} in {faults:?}");
    }
}

#[test]
fn all_faults_are_reported_at_once() {
    assert_eq!(faults(json!({"timeoutMs": 0, "entryFile": "a.txt", "hiddenTests": [{}]})).len(), 3);
}

#[test]
fn each_row_of_a_table_is_a_test_with_the_tables_other_fields() {
    let exercise = Exercise::from_value(with_id(json!({"visibleTests": [
        {"functionName": "f", "weight": 2, "args": [0], "expectedResult": 1, "cases": [{"id": "none", "expectedResult": null}, {"argsLiteral": "()", "weight": 3}]},
        {"name": {"de": "Tabelle"}, "code": "assert f(n)", "cases": [{"variables": {"n": [true, "it's"]}}]},
    ]})));
    let tests: Vec<_> = exercise.unwrap().tests().flat_map(|listed| listed.expand()).map(|(_, test)| test).collect();
    let expected = json!([
        {"name": "f[none]", "weight": 2.0, "functionName": "f", "args": [0], "expectedResult": null},
        {"name": "f[2]", "weight": 3.0, "functionName": "f", "argsLiteral": "()", "expectedResult": 1},
        {"name": {"de": "Tabelle[1]"}, "code": "n = [True, \"it's\"]\nassert f(n)"},
    ]);
    assert_eq!(json!(tests), expected);
}

#[test]
fn text_falls_back_to_its_language_then_english_then_any() {
    let text: Text = serde_json::from_value(json!({"de": "de", "de-CH": "ch", "en-GB": "en", "fr": "fr"})).unwrap();
    assert_eq!(["DE-ch", "de-AT", "ja"].map(|tag| text.in_language(tag)), ["ch", "de", "en"]);
    assert_eq!(serde_json::from_value::<Text>(json!({"fr": "fr"})).unwrap().in_language("ja"), "fr");
}

fn any_json() -> impl Strategy<Value = Value> {
    let key = "id|visibleTests|cases|code|args|functionName|expectedResult|constraints|type|target|value|feedback|when|message|fixtures|path";
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        (-2..3).prop_map(Value::from),
        "max|allowed|if|é:|a::passed|".prop_map(Value::from)
    ];
    leaf.prop_recursive(5, 30, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..3).prop_map(Value::from_iter)
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_json_is_refused_with_a_reason_or_survives_being_saved(json in any_json()) {
        match Exercise::from_value(if json.is_object() { with_id(json) } else { json }) {
            Ok(exercise) => prop_assert_eq!(Exercise::from_json(&json!(exercise).to_string()), Ok(exercise)),
            Err(problems) => prop_assert!(!problems.is_empty() && problems.iter().all(|problem| !problem.message.is_empty())),
        }
    }

    #[test]
    fn integers_of_any_size_keep_their_digits_and_strings_are_left_alone(digits in "-?[1-9][0-9]{0,400}", text in r#"["\\9é]{0,3}9{25}"#) {
        let parsed = parse_json(&format!("[{}, {digits}, 1e30]", json!(text))).unwrap();
        prop_assert_eq!(big_integer(&parsed[1]).map_or_else(|| parsed[1].to_string(), String::from), digits);
        prop_assert_eq!((&parsed[0], &parsed[2]), (&json!(text), &json!(1e30)));
        prop_assert_eq!(parse_json(&parsed.to_string()).unwrap(), parsed);
    }

    #[test]
    fn an_accepted_path_stays_inside_its_folder(path in r"[a./\\:é]{0,8}") {
        let is_plain = std::path::Path::new(&path).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        prop_assert!(check_path(&path).is_err() || (is_plain && !path.is_empty()));
    }
}
