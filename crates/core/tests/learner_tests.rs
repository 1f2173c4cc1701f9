//! What is asked of the sandbox, and what its answers earn. `tests/kinds-learner.spec.mjs` has Python answer.

#![cfg(test)]

use exercise_core::learner_tests::{Answers, Inquiry, Probe, mark, without_asserts};
use exercise_core::result::LearnerTestsResult;
use futures::executor::block_on;
use serde_json::json;

fn marked(source: &str, mut answer: impl FnMut(&Probe) -> Answers) -> LearnerTestsResult {
    let tests = json!({
        "functionName": "f",
        "requiredCases": [{"name": "zero", "when": "lambda n: n == 0", "message": "Try 0."}],
        "publishedSolution": "right",
        "faultyImplementations": [{"name": "wrong", "code": "wrong", "message": "Look closer."}],
    });
    block_on(mark(&serde_json::from_value(tests).unwrap(), source, async |probe| Ok(answer(&probe)))).unwrap()
}

fn earned(result: &LearnerTestsResult) -> Vec<bool> {
    result.items.iter().map(|item| item.passed).collect()
}

#[test]
fn asserts_outside_functions_are_left_out_and_other_lines_stay_put() {
    let source = "assert (a,\r\n  b), 'x'; c = 1\nif c:\n  assert d\ndef f():\n  assert e\n'assert f' # assert g";
    assert_eq!(without_asserts(source), "(\r\n); c = 1\nif c:\n  ()\ndef f():\n  assert e\n'assert f' # assert g");
    assert_eq!(without_asserts("assert = ="), "assert = =");
}

#[test]
fn each_call_is_probed_alone_without_the_expected_value() {
    let mut probes = Vec::new();
    marked("assert f(1) == g() == f(n=2)\nif __name__ == '__main__': assert all(f(x) for x in (xs) if (x))", |probe| {
        probes.push((probe.source.replace("if __name__ == '__main__': ", ""), probe.as_main));
        Some(Vec::new())
    });
    let expected = [
        ("([__probe__(1)])\n()", false),
        ("([__probe__(n=2)])\n()", false),
        ("()\n([__probe__(x) for x in (xs) if (x)])", true),
    ];
    assert_eq!(probes, expected.map(|(source, as_main)| (source.to_owned(), as_main)));
}

#[test]
fn an_implementation_that_never_ends_is_caught() {
    let result = marked("assert f(1)", |probe| match &probe.inquiry {
        Inquiry::Arguments { .. } => Some(vec![vec![true, false]]),
        Inquiry::Verdict { implementation } => (implementation == "right").then(|| vec![vec![true]]),
    });
    assert_eq!(earned(&result), [false, true]);
    assert_eq!(json!([result.items[0].message, result.items[1].message]), json!(["Try 0.", null]));
}

#[test]
fn an_assert_that_rejects_the_right_implementation_catches_nothing() {
    let result = marked("\nassert f(0)", |probe| {
        Some(vec![if matches!(probe.inquiry, Inquiry::Verdict { .. }) { vec![false] } else { vec![true, true] }])
    });
    assert_eq!(earned(&result), [true, false]);
    assert!(result.message.unwrap().starts_with("Your assert on line 2 rejects a correct function."));
}

#[test]
fn a_flood_of_asserts_costs_a_bounded_number_of_runs() {
    let mut runs = 0;
    let result = marked(&"assert f(1)\n".repeat(5000), |_| {
        runs += 1;
        Some(vec![vec![false, false]])
    });
    assert_eq!((runs, result.ignored.last().unwrap().line), (200, 201));
}
