use serde_json::json;

use crate::support::{Desk, HALF_RIGHT, RIGHT, double, zipped};

fn work(learner: Option<&str>, id: &str, code: &str) -> String {
    let exercises = json!({ id: { "files": { "student_solution.py": code }, "score": 1 } });
    json!({ "format": "python-exercise-work", "formatVersion": 1, "workbook": "w", "learner": learner, "exercises": exercises }).to_string()
}

#[test]
fn a_class_is_graded_in_every_form_and_no_bad_submission_touches_another() {
    let desk = Desk::new();
    desk.put("double.json", double().to_string())
        .put("class/ada.py", "import builtins, math\nmath.pi = 3\ndef double(n): return 4")
        .put("class/ben/student_solution.py", "import math\ndef double(n): return 2 * n if math.pi > 3 else 0")
        .put("class/ben/notes.py", "not Python (")
        .put("class/Zoë B/Homework 1.PY", format!("\u{feff}{}", RIGHT.replace('\n', "\r\n")))
        .put("class/latin.py", b"# coding: latin-1\ndef double(n): return len('\xe9\xe9') * n")
        .put("class/ansi.py", b"def double(n): return len('\xe9\xe9') * n")
        .put("class/exits.py", "import os\nos._exit(0)")
        .put("class/zipped.zip", zipped(&[("hw/student_solution.py", RIGHT.as_bytes()), ("__MACOSX/hw/._x.py", b"\0")]))
        .put("class/damaged.zip", "PK")
        .put("class/two/a.py", RIGHT)
        .put("class/two/b.py", HALF_RIGHT)
        .put("class/saved.json", work(Some("=1+1 <b>"), "double", HALF_RIGHT))
        .put("class/essay.docx", "")
        .put("class/.DS_Store", "");

    let ran = desk.run("grade double.json class --format json --report r.csv --report r.html --report r.xml");
    let scores = json!({ "ada": 0.5, "ben": 1.0, "Zoë B": 1.0, "latin": 1.0, "ansi": 0.0, "exits": 0.0, "zipped": 1.0,
        "damaged": null, "two": null, "=1+1 <b>": 0.5 });
    assert_eq!((ran.map("learner", "score"), ran.status), (scores, 1), "{}", ran.stderr);
    assert_eq!(ran.map("learner", "error")["ansi"]["kind"], "syntax");
    assert_eq!(ran.map("learner", "tests")["ada"][1]["name"], "negative");

    assert!(ran.stderr.contains("without essay.docx"));

    let csv = desk.text("r.csv");
    assert!(csv.contains("\n'=1+1 <b>,,class/saved.json,0.5,") && csv.contains("class/damaged.zip,,"), "{csv}");
    let html = desk.text("r.html");
    assert!(html.contains("=1+1 &lt;b&gt;") && html.contains(">negative</th><td class=\"number\">4<"), "{html}");
    assert!(desk.text("r.xml").contains(r#"ada.py" tests="2" failures="1" errors="0""#));
}

#[test]
fn zips_from_moodle_and_canvas_give_one_result_for_each_learner() {
    let desk = Desk::new();
    let inner = zipped(&[("student_solution.py", RIGHT.as_bytes())]);
    let moodle = zipped(&[
        ("Ada L_11_assignsubmission_file/mine.py", HALF_RIGHT.as_bytes()),
        ("Ben_12_assignsubmission_file_/hw.zip", &inner),
    ]);
    let canvas =
        zipped(&[("cy_LATE_21_901_student_solution-1.py", RIGHT.as_bytes()), ("cy_LATE_21_902_scratch.py", b"")]);
    desk.put("double.json", double().to_string()).put("moodle.zip", moodle).put("canvas.zip", canvas);
    let ran = desk.run("grade double.json moodle.zip canvas.zip --format json");
    assert_eq!((ran.map("learnerId", "score"), ran.status), (json!({ "11": 0.5, "12": 1.0, "21": 1.0 }), 0));
}

#[test]
fn a_workbook_gets_a_column_for_each_exercise_and_a_blank_where_one_is_broken() {
    let desk = Desk::new();
    for (id, test) in [("one", "assert double(1) == 2"), ("two", "assert double(2) == 4"), ("x", "assert (")] {
        desk.put(&format!("book/{id}.json"), json!({ "id": id, "visibleTests": [{ "code": test }] }).to_string());
    }
    desk.put("in/ada.json", work(None, "two", RIGHT))
        .put("in/ben/one.py", RIGHT)
        .put("in/ben/two/student_solution.py", "");
    let ran = desk.run("grade book in --format csv");
    let rows: Vec<Vec<&str>> = ran.stdout.lines().map(|row| row.split(',').skip(3).take(4).collect()).collect();
    assert_eq!(rows, [["one", "two", "x", "score"], ["0", "1", "", ""], ["1", "0", "", ""]], "{ran:?}");
}

const TMC_POINTS: &str = "from collections import defaultdict
point_register = {'suite': defaultdict(list), 'test': defaultdict(list)}
def points(*names):
    def mark(owner):
        point_register['suite' if isinstance(owner, type) else 'test'][f'{owner.__module__}.{owner.__qualname__}'] += names
        return owner
    return mark
def _parse_points(test):
    return point_register['test'][test.id()] + point_register['suite'][test.id().rpartition('.')[0]]
";
const TMC_TESTS: &str = "import unittest
from tmc import points
class Double(unittest.TestCase):
    @points('1.1')
    def test_two(self):
        from src.double import double
        self.assertEqual(double(2), 4)
    @points('1.2')
    def test_zero(self):
        from src.double import double
        self.assertEqual(double(0), 0)
";

#[test]
fn tmc_exercises_report_their_points_and_replacing_their_tests_gains_nothing() {
    let desk = Desk::new();
    for (path, text) in
        [("tmc/__main__.py", ""), ("tmc/__init__.py", "from .points import points"), ("tmc/points.py", TMC_POINTS)]
    {
        desk.put(&format!("ex/{path}"), text);
    }
    desk.put("ex/test/__init__.py", "").put("ex/test/test_double.py", TMC_TESTS).put("ex/src/double.py", HALF_RIGHT);
    desk.put("cheat/src/double.py", HALF_RIGHT).put("cheat/test/test_double.py", TMC_TESTS.replace("double(0)", "0"));
    desk.put("tidy/src/double.py", "from src.helper import double").put("tidy/src/helper.py", RIGHT);

    let ran = desk.run("grade ex cheat tidy --format tmc");
    assert_eq!(ran.map("submission", "points"), json!({ "cheat": ["1.1"], "tidy": ["1.1", "1.2"] }), "{ran:?}");
    assert_eq!(ran.map("submission", "status"), json!({ "cheat": "TESTS_FAILED", "tidy": "PASSED" }));
    let described = desk.run("scan ex --format tmc").lines();
    assert_eq!(described[0]["tests"][1], json!({ "name": "test.test_double.Double.test_zero", "points": ["1.2"] }));

    desk.put("ex/test/test_double.py", TMC_TESTS.replace("    @points('1.2')\n", ""));
    assert_eq!(desk.run("grade ex cheat --format tmc").lines()[0]["status"], "TESTS_FAILED");
}

#[test]
fn ics3_folders_are_graded_in_place_without_the_bugs_of_their_own_tester() {
    let io = json!({ "tests": [{ "input": "3\n4\n", "expectedOutput": "a? 7" }],
        "constraints": [{ "type": "max", "target": "if", "value": 0, "message": "No branches." },
            { "type": "forbidden", "target": "library", "value": "random", "message": "No luck." }] });
    let function = json!({ "testType": "function", "constraints": [{ "type": "forbidden", "target": "recursion", "value": true }],
        "tests": [{ "functionName": "f", "args": [1], "expectedResult": [1, { "a": 2 }], "expectedType": "Tuple" }] });
    let desk = Desk::new();
    let folders = [
        ("sum", &io, "# if random\nrandom_sum = int(input('a? ')) + int(input())\nprint(random_sum, '\\n')", 1.0),
        ("branch", &io, "print(7 if input('a? ') else 0)", 0.0),
        ("lucky", &io, "import random as r\nprint('a? 7')", 0.0),
        ("status", &io, "print('a? 7')\nraise SystemExit(1)", 0.0),
        (
            "pair",
            &function,
            "def g(): return 2\ndef f(n):\n    print(n)\n    return n, {'a': g()}\nif __name__ == '__main__': input()",
            1.0,
        ),
        ("list", &function, "def f(n): return [n, {'a': 2}]", 0.0),
        ("dict", &function, "def f(n): return n, {}", 0.0),
    ];
    for (name, config, code, _) in folders {
        desk.put(&format!("{name}/test-config.json"), config.to_string()).put(&format!("{name}/main.py"), code);
    }
    let expected: serde_json::Value = folders.iter().map(|(name, .., score)| (*name, *score)).collect();
    assert_eq!(desk.run("grade . --format json").map("exerciseId", "score"), expected);
}

#[test]
fn work_that_may_lie_under_another_name_is_a_blank_and_never_a_zero() {
    let desk = Desk::new();
    for id in ["ex-1", "ex-2"] {
        let exercise = json!({ "id": id, "visibleTests": [{ "code": "assert double(3) == 6" }] });
        desk.put(&format!("book/{id}.json"), exercise.to_string());
    }
    let lost = work(None, "ex-1", "")
        .replace(r#"{"student_solution.py":""}"#, r#"{},"mark":{"best":1,"latest":1,"was_solved":true}"#);
    desk.put("in/ada_11_901_ex-1.py", RIGHT)
        .put("in/ada_11_902_ex-2-1.py", RIGHT)
        .put("in/ben/ex-1.py", RIGHT)
        .put("in/ben/ex-2 (1).py", RIGHT)
        .put("in/cy/saved.json", work(None, "ex-1", HALF_RIGHT))
        .put("in/cy/ex-1.py", RIGHT)
        .put("in/cy/ex-2.py", RIGHT)
        .put("in/dee.json", lost)
        .put("in/eli/ex-1.py", RIGHT)
        .put("in/eli/student_solution.py", RIGHT)
        .put("in/flo/ex-1.py", "")
        .put("in/flo/ex-1 (1).py", RIGHT)
        .put("in/flo/ex-2.py", RIGHT)
        .put("in/gus/ex-1.py", RIGHT)
        .put("in/gus/ex-2", RIGHT);
    let ran = desk.run("grade book in --format csv");
    let rows: Vec<Vec<&str>> = ran.stdout.lines().skip(1).map(|row| row.split(',').skip(3).take(2).collect()).collect();
    assert_eq!(rows, [["1", "1"], ["1", ""], ["", "1"], ["", "0"], ["1", ""], ["", "1"], ["1", ""]], "{ran:?}");

    desk.put("again/eve/ex-1/student_solution.py", "")
        .put("again/eve/ex-2/student_solution.py", RIGHT)
        .put("again/fay/main.py", "")
        .put("again/fay/work/answer.py", RIGHT);
    let ran = desk.run("grade book/ex-2.json again --format json");
    assert_eq!(ran.map("learner", "score"), json!({ "eve": 1.0, "fay": null }), "{ran:?}");
}

#[test]
fn a_folder_of_downloads_is_a_class_though_one_has_the_expected_name() {
    let desk = Desk::new();
    desk.put("double.json", double().to_string())
        .put("copies/student_solution.py", RIGHT)
        .put("copies/student_solution (1).py", HALF_RIGHT)
        .put("saved/student_solution.py", "")
        .put("saved/a.json", work(Some("Ada"), "double", RIGHT))
        .put("saved/b.json", work(Some("Bo"), "double", HALF_RIGHT));
    let scores = |folder| desk.run(&format!("grade double.json {folder} --format json")).map("learner", "score");
    assert_eq!(scores("copies"), json!({ "student_solution": 1.0, "student_solution (1)": 0.5 }));
    assert_eq!(scores("saved"), json!({ "Ada": 1.0, "Bo": 0.5, "student_solution": 0.0 }));
}

#[test]
fn repeated_uploads_and_a_text_file_that_is_not_utf8_are_blanks() {
    let desk = Desk::new();
    let mut exercise = double();
    exercise["starterFiles"] = json!({ "answers.txt": "" });
    desk.put("double.json", exercise.to_string())
        .put("in/ada_11_901_student_solution.py", HALF_RIGHT)
        .put("in/ada_11_902_student_solution-1.py", RIGHT)
        .put("in/ada_11_903_student_solution-2.py", HALF_RIGHT)
        .put("in/ben/student_solution.py", RIGHT)
        .put("in/ben/answers.txt", b"caf\xe9");
    let ran = desk.run("grade double.json in --format json");
    assert_eq!(ran.map("learner", "score"), json!({ "ada": null, "ben": null }), "{ran:?}");
}

#[test]
fn a_report_survives_a_missing_browser_and_does_not_count_missing_work_against_tests() {
    let desk = Desk::new();
    desk.put("double.json", double().to_string()).put("r.html", "earlier");
    let empty = json!({ "format": "python-exercise-work", "formatVersion": 1, "workbook": "w", "exercises": {} });
    desk.put("ada.json", empty.to_string());
    assert_eq!(desk.run("grade double.json ada.json --report r.html --browser missing").status, 2);
    assert_eq!(desk.text("r.html"), "earlier");
    desk.run("grade double.json ada.json --report r.html");
    let html = desk.text("r.html");
    assert!(html.contains("nothing was handed in") && !html.contains("negative"), "{html}");
}

#[test]
fn a_second_upload_to_canvas_is_found_where_any_python_file_may_be_the_learners() {
    let desk = Desk::new();
    for (exercise, entry) in [("one", "double"), ("two", "triple")] {
        let suite = format!(
            "import unittest, src.{entry}\nclass A(unittest.TestCase):\n    def test_a(self): src.{entry}.double(1)"
        );
        desk.put(&format!("book/{exercise}/tmc/__main__.py"), "")
            .put(&format!("book/{exercise}/src/{entry}.py"), "")
            .put(&format!("book/{exercise}/test/test_a.py"), suite);
    }
    desk.put("in/ada_11_901_double-1.py", RIGHT);
    let ran = desk.run("grade book in --format json");
    assert_eq!(ran.map("exerciseId", "score"), json!({ "one": 1.0, "two": 0.0 }), "{ran:?}");
}

#[test]
fn unclear_code_beside_saved_work_that_lacks_the_exercise_is_a_blank() {
    let desk = Desk::new();
    let empty = json!({ "format": "python-exercise-work", "formatVersion": 1, "workbook": "w", "exercises": {} });
    desk.put("double.json", double().to_string()).put("in/ada/saved.json", empty.to_string());
    desk.put("in/ben/saved.json", work(None, "double", RIGHT));
    for file in ["ada/a.py", "ada/b.py", "ben/a.py", "ben/b.py"] {
        desk.put(&format!("in/{file}"), HALF_RIGHT);
    }
    let ran = desk.run("grade double.json in --format json");
    assert_eq!(ran.map("learner", "score"), json!({ "ada": null, "ben": 1.0 }), "{ran:?}");
}
