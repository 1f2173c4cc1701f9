#![cfg(test)]

use exercise_core::compare::{FunctionCheck, Mismatch, OutputCheck, Returned, Value};
use exercise_core::exercise::{Test, parse_json};
use exercise_core::result::Side;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn test_from(fields: &str) -> Test {
    serde_json::from_value(parse_json(&format!("{{{fields}}}")).unwrap()).unwrap()
}

fn judge(fields: &str, literal: &str, types: &str) -> Option<Mismatch> {
    let check = FunctionCheck::new(&test_from(&format!(r#""functionName": "f", {fields}"#))).unwrap();
    check.judge(&Returned { literal: literal.into(), type_names: types.split(' ').map(String::from).collect() })
}

fn accepts(expected: &str, returned: &str) -> bool {
    judge(&format!(r#""expectedLiteral": {}"#, json!(expected)), returned, "object").is_none()
}

#[test]
fn equal_values_pass_however_they_are_spelt() {
    for (expected, returned) in [
        ("None", "None"),
        ("2", "2.0"),
        ("100000000000000000000", "1.0000000000000002e20"),
        ("2.0", "2"),
        ("0.3", "0.30000000000000004"),
        ("3", "3.0000000000000004"),
        ("0", "-0.0"),
        ("0.0", "5.5e-17"),
        ("float('nan')", "float('nan')"),
        ("0x10", "16"),
        ("1+2j", "complex(1.0,2.0)"),
        ("{'a': 1, 'b': [2]}", "{'b':[2.0,],'a':1,}"),
        ("{1: 'a'}", "{1.0:'a',}"),
        ("{3, 1, 2, 1}", "set([2,3,1,])"),
        ("{0.3, 1}", "frozenset([1,0.30000000000000004,])"),
        ("set()", "set([])"),
        ("b'a\\n'", "b'a\\x0a'"),
        ("100_000_000_000_000_000_001", "100000000000000000001"),
    ] {
        assert!(accepts(expected, returned), "{expected} against {returned}");
    }
}

#[test]
fn near_misses_fail() {
    for (expected, returned) in [
        ("[[1], 2]", "[1,[2,],]"),
        ("1", "True"),
        ("True", "1"),
        ("[False]", "[0,]"),
        ("None", "'None'"),
        ("None", "0"),
        ("'1'", "1"),
        ("[1]", "(1,)"),
        ("(1,)", "[1,]"),
        ("[]", "{}"),
        ("{}", "set([])"),
        ("[1, 2]", "[2,1,]"),
        ("[1]", "[1,1,]"),
        ("{'a': 1}", "{'a':2,}"),
        ("{'a': 1}", "{'b':1,}"),
        ("{'1': 1}", "{1:1,}"),
        ("{1}", "set([True,])"),
        ("1.0", "1.00001"),
        ("0", "1e-9"),
        ("1e-20", "2e-20"),
        ("1.0", "float('nan')"),
        ("1e308", "float('inf')"),
        ("'a'", "b'a'"),
        ("10000000000", "10000000001"),
        ("100000000000000000001", "100000000000000000000"),
        ("100000000000000000001", "1e20"),
        ("1", "opaque('AlwaysEqual')"),
        ("[1]", "[...,]"),
        ("1", "not python"),
    ] {
        assert!(!accepts(expected, returned), "{expected} against {returned}");
    }
}

#[test]
fn a_json_integer_past_64_bits_is_compared_exactly() {
    let fields = r#""args": [-15511210043330985984000001], "expectedResult": [15511210043330985984000000]"#;
    assert_eq!(judge(fields, "[15511210043330985984000000]", "list"), None);
    let mismatch = judge(fields, "[15511210043330985984000001]", "list").unwrap();
    assert_eq!(mismatch.comparison.call.unwrap(), "f(-15511210043330985984000001)");
}

#[test]
fn a_named_type_must_match() {
    let passes = |expected: &str, named: &str, literal, types| {
        judge(&format!(r#""expectedResult": {expected}, "expectedType": "{named}""#), literal, types).is_none()
    };
    assert!(passes("2", "float", "2.0", "float object"));
    assert!(!passes("2", "int", "2.0", "float object"));
    assert!(passes("[1, [2]]", "Tuple", "(1,(2,),)", "tuple object"));
    assert!(!passes("[1]", "tuple", "[1,]", "list object"));
    assert!(passes("[2, 1]", "set", "set([1,2,])", "set object"));
    assert!(passes("{}", "dict", "{}", "Counter dict object"));
    assert!(passes("null", "None", "None", "NoneType object"));
    assert!(judge(r#""expectedType": "int""#, "True", "bool int object").is_some());
}

#[test]
fn the_authors_tolerance_replaces_the_default() {
    assert!(judge(r#""expectedResult": 1000, "tolerance": 0.01"#, "1009", "int").is_none());
    assert!(judge(r#""expectedResult": 1000, "tolerance": 0.01"#, "1011", "int").is_some());
    assert!(judge(r#""expectedResult": 0.3, "tolerance": 0"#, "0.30000000000000004", "float").is_some());
}

#[test]
fn a_wrong_result_names_the_part_that_differs() {
    let mismatch =
        judge(r#""argsLiteral": "(1,), key={2}", "expectedResult": [{"a": "x y"}]"#, "[{'a':'x\\xa0y'}]", "list")
            .unwrap();
    assert_eq!(
        mismatch.phrase.english(),
        r"In what `f((1,), key={2})` returned, `[0]['a']` is `'x\xa0y'`, but it should be `'x y'`."
    );
}

#[test]
fn only_literals_are_taken_as_literals() {
    for code in ["2**100", "open('x')", "x", "...", "opaque('a')", "[*a]", "{**a}", "0x1_0000_0000_0000_0000", ""] {
        assert!(Value::parse(code).is_err(), "{code}");
    }
    for arguments in ["1)(2", "*[1]", "**{}", "1), (2"] {
        assert_eq!(
            FunctionCheck::new(&test_from(&format!(r#""argsLiteral": "{arguments}""#))).unwrap_err().path,
            "argsLiteral"
        );
    }
}

fn output(options: &str, expected: &str, printed: &str) -> Option<Mismatch> {
    OutputCheck::new(&test_from(&format!(r#"{options} "expectedOutput": {}"#, json!(expected)))).unwrap().judge(printed)
}

#[test]
fn each_way_of_matching_accepts_its_own_leeway_and_no_more() {
    for (options, expected, right, wrong) in [
        ("", "a\r\nb", "a \nb\t\n\n", "a\n\nb"),
        ("", "a", "a\n", " a"),
        ("", "", "\n", "a"),
        ("", "1.0", "1.0", "1"),
        (r#""match": "trimmed","#, "a\nb", "\n a\r\nb ", "a \nb"),
        (r#""match": "exact","#, "a\n", "a\n", "a"),
        (r#""match": "contains","#, "b\nc\n", "a b \nc d", "b c"),
        (r#""match": "regex","#, r"^Total: \d+$", "Total: 12\n", "Total: 12x\n"),
        (r#""match": "regex","#, r"\d\n", "7\n", "x\n"),
        (r#""match": "regex", "ignoreCase": true,"#, r"été\D", "ÉTÉ!", "ÉTÉ1"),
        (r#""ignoreCase": true,"#, "Été", "éTÉ", "ete"),
        (r#""tolerance": 0.01,"#, "pi is 3.14, e is -2.7", "pi is 3.14159, e is -2.70", "pi is 3.14, e is 2.7"),
        (r#""tolerance": 0.01,"#, "x 1", "x 1.0", "y 1"),
        (r#""tolerance": 0.01,"#, "1 2", "1 2.001", "1 2 3"),
    ] {
        assert_eq!(output(options, expected, right), None, "{options} {right:?}");
        assert!(output(options, expected, wrong).is_some(), "{options} {wrong:?}");
    }
}

#[test]
fn a_diff_makes_invisible_differences_visible() {
    let mismatch = output(r#""input": "3\r\n","#, "same\na b c", "same\n a  b\u{a0}c\td").unwrap();
    let lines: Vec<_> = mismatch.comparison.diff.iter().map(|line| (line.side, line.text.as_str())).collect();
    assert_eq!(lines, [(Side::Both, "same"), (Side::Expected, "a b c"), (Side::Actual, "·a··b‹U+00A0›c→d")]);
    assert_eq!(mismatch.comparison.input.unwrap(), "3\n");
}

#[test]
fn the_sentence_says_how_the_output_differs() {
    let sentence = |printed| output("", "a\nb", printed).unwrap().phrase.english();
    assert_eq!(sentence(""), "Your program printed nothing.");
    assert_eq!(sentence("a"), "The output ends too early. Line 2 should be `b`.");
    assert_eq!(sentence("a\nB"), "Line 2 of the output is `B`, but it should be `b`.");
    assert_eq!(sentence("a\nb\nc"), "The output goes on too long. It should end before line 3, `c`.");
}

#[test]
fn a_diff_of_long_outputs_is_short_and_holds_the_first_difference() {
    let expected = "x\n".repeat(50_000);
    let diff = output("", &expected, &("x\n".repeat(20_000) + &"y\n".repeat(50_000))).unwrap().comparison.diff;
    assert!(diff.len() < 250 && diff.iter().any(|line| line.text == "y"));
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::None),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(|int| Value::Int(int.to_string())),
        any::<f64>().prop_map(Value::Float),
        prop::collection::vec(any::<char>(), 0..6).prop_map(|text| Value::Str(text.into_iter().collect())),
        any::<Vec<u8>>().prop_map(Value::Bytes),
    ];
    leaf.prop_recursive(4, 30, 4, |inner| {
        let items = || prop::collection::vec(inner.clone(), 0..4);
        let numbered = |items: Vec<Value>| {
            Value::Dict(items.into_iter().enumerate().map(|(key, item)| (Value::Int(key.to_string()), item)).collect())
        };
        prop_oneof![items().prop_map(Value::List), items().prop_map(Value::Tuple), items().prop_map(numbered)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_value_survives_being_written_as_python(value in values()) {
        prop_assert_eq!(Value::parse(&value.to_string()), Ok(value));
    }

    #[test]
    fn a_value_equals_itself_and_not_a_list_of_itself(value in values()) {
        let literal = value.to_string();
        prop_assert!(accepts(&literal, &literal));
        prop_assert!(!accepts(&literal, &Value::List(vec![value]).to_string()));
    }

    #[test]
    fn a_failed_output_always_shows_a_difference(expected in "[ab \n\r\té]{0,12}", printed in "[ab \n\r\té]{0,12}", exact: bool) {
        let options = if exact { r#""match": "exact","# } else { "" };
        prop_assert_eq!(output(options, &expected, &expected), None);
        if let Some(mismatch) = output(options, &expected, &printed) {
            let side = |side| mismatch.comparison.diff.iter().filter(|line| line.side == side).map(|line| &line.text).collect::<Vec<_>>();
            prop_assert!(!side(Side::Expected).is_empty() || !side(Side::Actual).is_empty());
        }
    }
}
