use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use serde_json::json;

use super::*;
use crate::phrase::Catalog;
use crate::result::Frame;

const ENTRY: &str = "student_solution.py";
const ENGLISH: &str = include_str!("../../../../../assets/locales/en/explanations.ftl");

/// The browser tests run the same examples, which shows that `error` is what Python really says.
#[derive(Deserialize)]
struct Example {
    code: String,
    error: Option<String>,
    line: Option<u32>,
    /// The functions of the traceback, where a rule reads them.
    #[serde(default)]
    stack: Vec<String>,
    /// A test's `call == expected`, and what the call gave.
    test: Option<String>,
    gave: Option<String>,
    says: Option<String>,
}

fn examples() -> Vec<Example> {
    include_str!("examples.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn files(code: &str) -> Files {
    Files::from([(ENTRY.into(), code.into())])
}

fn fault(kind: FaultKind, message: &str, line: Option<u32>) -> Fault {
    Fault { line, file: Some(ENTRY.into()), ..Fault::new(kind, message) }
}

fn explain_run(code: &str, fault: Fault) -> Option<Explanation> {
    let mut result = RunResult { error: Some(fault), ..RunResult::default() };
    annotate_run(&mut result, &Exercise::default(), &files(code));
    result.error.unwrap().explanation
}

fn explain_example(example: &Example, code: &str) -> Option<Explanation> {
    let error = example.error.as_ref().map(|message| {
        let is_syntax = message.starts_with("SyntaxError") || message.starts_with("IndentationError");
        let kind = if is_syntax { FaultKind::Syntax } else { FaultKind::Runtime };
        let frame = |function: &String| Frame { file: ENTRY.into(), line: 1, function: function.clone() };
        Fault { traceback: example.stack.iter().map(frame).collect(), ..fault(kind, message, example.line) }
    });
    let comparison = example.gave.clone().map(|actual| {
        let (call, expected) = example.test.as_ref().unwrap().split_once(" == ").unwrap();
        Comparison { call: Some(call.into()), expected: expected.into(), actual, ..Comparison::default() }
    });
    let detail = TestDetail { error, comparison, ..TestDetail::default() };
    explain_test(&detail, None, &Program::new(&files(code), ENTRY))
}

fn fixed(code: &str, message: &str, line: u32) -> Option<(String, String)> {
    let explanation = explain_run(code, fault(FaultKind::Syntax, message, Some(line)))?;
    Some((explanation.phrase.id, explanation.fix?.remove(ENTRY)?))
}

#[test]
fn each_example_gets_its_sentence_however_the_file_was_saved() {
    for example in examples() {
        let windows = format!("\u{feff}{}\r\n", example.code.replace('\n', "\r\n"));
        for code in [&example.code, &windows] {
            let said = explain_example(&example, code).map(|explanation| explanation.message);
            assert_eq!(said, example.says, "{code}");
        }
    }
}

#[test]
fn every_sentence_has_an_example() {
    let ids = examples().into_iter().filter_map(|example| explain_example(&example, &example.code));
    let shown: BTreeSet<String> = ids.map(|explanation| explanation.phrase.id).collect();
    let tested_here = |id: &str| include_str!("mod.rs").contains(&format!("\"{id}\""));
    let missing: Vec<_> = messages(ENGLISH).into_keys().filter(|id| !shown.contains(*id) && !tested_here(id)).collect();
    assert_eq!(missing, [""; 0]);
}

/// Each message's id, with the names of its arguments.
fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let entries = source.lines().filter_map(|line| line.split_once(" = "));
    entries
        .map(|(id, text)| (id, text.split("{ $").skip(1).filter_map(|rest| rest.split(' ').next()).collect()))
        .collect()
}

#[test]
fn every_language_has_every_sentence_with_the_same_arguments() {
    for language in ["de", "es", "fr"] {
        let path = format!("{}/../../assets/locales/{language}/explanations.ftl", env!("CARGO_MANIFEST_DIR"));
        let source = std::fs::read_to_string(path).unwrap();
        assert_eq!(messages(&source), messages(ENGLISH), "{language}");
        let catalog = Catalog::new(language, [source]);
        for id in messages(ENGLISH).into_keys() {
            assert!(catalog.render(&crate::phrase!(id)).is_some(), "{language}: {id}");
        }
    }
}

#[test]
fn limits_are_explained_by_the_loop_that_ran() {
    let id = |code, kind, line| explain_run(code, fault(kind, "", line)).unwrap().phrase.id;
    assert_eq!(id("while n < 3:\n    pass", FaultKind::Timeout, Some(2)), "explain-endless-while");
    assert_eq!(id("while True:\n    pass", FaultKind::Timeout, Some(2)), "explain-endless-while-true");
    assert_eq!(id("while n:\n    pass\nslow()", FaultKind::Timeout, Some(3)), "explain-timeout");
    assert_eq!(id("", FaultKind::Memory, None), "explain-memory");
}

#[test]
fn the_main_guard_is_advised_only_for_input_on_import() {
    let error = fault(FaultKind::Runtime, "EOFError: EOF when reading a line", Some(1));
    assert_eq!(explain_run("input()", error.clone()), None);
    let mut result = CheckResult::ungraded("id", "", error);
    annotate_check(&mut result, &Exercise::default(), &files("input()"));
    assert_eq!(result.error.unwrap().explanation.unwrap().phrase.id, "explain-input-on-import");
}

#[test]
fn the_authors_and_our_own_faults_are_not_blamed_on_the_learner() {
    for kind in [FaultKind::Exercise, FaultKind::Infrastructure, FaultKind::Cancelled] {
        assert_eq!(explain_run("1 / 0", fault(kind, "ZeroDivisionError", Some(1))), None);
    }
}

#[test]
fn curly_quotes_are_straightened_except_in_real_strings_and_comments() {
    for (broken, mended) in [
        ("print(“hi”)", "print(\"hi\")"),
        ("print(„hi“, ‘it’s’)", "print(\"hi\", 'it’s')"),
        ("print(\"it’s”)", "print(\"it’s\")"),
        ("x = “a # b”, \"“c”\"  # “d”", "x = \"a # b\", \"“c”\"  # “d”"),
        ("x = “”\n'''\n“a”\u{a0}\n'''", "x = \"\"\n'''\n“a”\u{a0}\n'''"),
        ("“““One\ntwo.”””\r\n", "\"\"\"One\ntwo.\"\"\"\r\n"),
    ] {
        assert_eq!(fixed(broken, "SyntaxError", 1), Some(("explain-curly-quotes".into(), mended.into())));
    }
}

#[test]
fn one_fix_mends_every_pasted_character() {
    let mended = "if x:\n    y = 2 - 1, \"\u{a0}–\"";
    let broken = "if\u{a0}x:\u{200b}\n\u{a0}\u{a0}\u{a0}\u{a0}y = 2 – 1, “\u{a0}–”";
    assert_eq!(fixed(broken, "SyntaxError", 1), Some(("explain-invisible-character".into(), mended.into())));
    assert_eq!(fixed("2 − 1", "SyntaxError", 1), Some(("explain-long-dash".into(), "2 - 1".into())));
}

#[test]
fn tabs_become_as_many_spaces_as_make_the_blocks_line_up() {
    for (width, error) in [(4, "IndentationError: unindent does not match"), (8, "TabError")] {
        let spaces = " ".repeat(width);
        let broken = format!("if x:\n\ta = '''\n\t'''\n{spaces}b =\t1");
        let mended = format!("if x:\n{spaces}a = '''\n\t'''\n{spaces}b =\t1");
        assert_eq!(fixed(&broken, error, 4), Some(("explain-mixed-tabs".into(), mended)));
    }
}

#[test]
fn no_fix_is_offered_for_another_mistake() {
    assert_eq!(fixed("if x:\n\ta\nif y:\n    b\n  c", "IndentationError: unindent", 5), None);
    assert_eq!(fixed("if \"“a”\"\n    pass", "SyntaxError: expected ':'", 1), None);
}

#[test]
fn a_check_carries_the_fix_once_and_says_nothing_of_hidden_tests() {
    let error = fault(FaultKind::Syntax, "SyntaxError", Some(1));
    let mut result = CheckResult::ungraded("id", "", error.clone());
    let hidden = json!({"hidden": true, "weight": 1.0, "status": "errored"});
    let visible =
        json!({"hidden": false, "weight": 1, "status": "errored", "name": "a", "durationMs": 0, "error": error});
    result.tests = serde_json::from_value(json!([visible, hidden])).unwrap();
    annotate_check(&mut result, &Exercise::default(), &files("print(“hi”)"));

    let overall = result.error.unwrap().explanation.unwrap();
    assert!(overall.fix.is_some());
    assert_eq!(result.tests[0].detail.as_ref().unwrap().explanation, Some(Explanation { fix: None, ..overall }));
    assert_eq!(json!(result.tests[1]), hidden);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pieces_cover_any_text_exactly(source in "[a \"'“”‘’#\\\\\r\n\t]{0,40}") {
        let joined: String = pieces::pieces(&source).map(|piece| match piece {
            pieces::Piece::Code(text) | pieces::Piece::Comment(text) => text.into(),
            pieces::Piece::String { open, body, close } => [open, body, close].concat(),
        }).collect();
        prop_assert_eq!(joined, source);
    }

    #[test]
    fn any_error_with_any_code_gives_a_whole_sentence_or_none(error in 0..1000usize, code in 0..1000usize, line in 0..8u32) {
        let mut all = examples();
        let code = all[code % all.len()].code.clone();
        let example = Example { line: Some(line), ..all.swap_remove(error % all.len()) };
        let said = explain_example(&example, &code).map(|explanation| explanation.message);
        prop_assert_eq!(said.filter(|sentence| sentence.contains("{$")), None);
    }
}
