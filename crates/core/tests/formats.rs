use std::collections::BTreeMap;

use exercise_core::exercise::{Matching, Text};
use exercise_core::formats::{Flaw, Imported, Layout, Tree, decode_source, read_json};
use exercise_core::work::{UnreadableWork, Work};

struct InMemory(BTreeMap<String, Vec<u8>>);

impl Tree for InMemory {
    fn paths(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(path).cloned().ok_or_else(|| "there is no such file".into())
    }
}

fn tree(files: &[(&str, &str)]) -> InMemory {
    InMemory(files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect())
}

fn read(files: &[(&str, &str)]) -> Result<Imported, Vec<Flaw>> {
    let layout = Layout::recognise(|wanted| files.iter().any(|(path, _)| path.starts_with(wanted)));
    layout.expect("a known layout").read("two-fer", &tree(files))
}

fn flaws(files: &[(&str, &str)]) -> Vec<String> {
    read(files).expect_err("a faulty exercise").iter().map(ToString::to_string).collect()
}

fn fixtures(imported: &Imported) -> Vec<(&str, bool)> {
    imported.exercise.fixtures.iter().map(|fixture| (fixture.path.as_str(), fixture.hidden)).collect()
}

const CASE: &str = "def test_one():\n    assert True\n";
const FOLDER: [(&str, &str); 10] = [
    ("exercise.toml", "title = 'Two'\n\n[[visibleTests]]\nfile = 'tests/test_a.py'\nweight = 2\n"),
    ("instructions.md", "Share.\n"),
    ("instructions.de.md", "Teile.\n"),
    ("starter.py", "x = ...\n"),
    ("solution.py", "x = 1\n"),
    ("tests/test_a.py", CASE),
    ("hidden_tests/test_b.py", CASE),
    ("hidden_tests/answers.txt", "42"),
    ("data/names.csv", "Ada"),
    ("solutoin.py", ""),
];

#[test]
fn a_folder_fills_the_fields_from_its_files() {
    let imported = read(&FOLDER).unwrap();
    let exercise = &imported.exercise;
    assert_eq!((exercise.id.as_str(), exercise.instructions.in_language("de-CH")), ("two-fer", "Teile.\n"));
    assert_eq!(exercise.solved().unwrap()["student_solution.py"], "x = 1\n");
    assert_eq!(
        (exercise.visible_tests.len(), exercise.visible_tests[0].weight, exercise.hidden_tests.len()),
        (1, Some(2.0), 1)
    );
    assert_eq!(fixtures(&imported), [("hidden_tests/answers.txt", true), ("data/names.csv", false)]);
    assert_eq!(imported.unused, ["solutoin.py"]);
}

#[test]
fn a_test_file_of_bare_asserts_is_a_test_and_one_with_none_a_helper() {
    let imported =
        read(&[("exercise.toml", ""), ("tests/test_x.py", "assert x"), ("tests/test_data.py", "N = 1")]).unwrap();
    assert_eq!(imported.exercise.visible_tests[0].code.as_deref(), Some("assert x"));
    assert_eq!(fixtures(&imported), [("tests/test_data.py", false)]);
}

#[test]
fn files_saved_on_windows_give_the_same_exercise() {
    let windows = FOLDER.map(|(path, text)| {
        (path, if text.contains('\n') { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text.into() })
    });
    let windows: Vec<(&str, &str)> = windows.iter().map(|(path, text)| (*path, text.as_str())).collect();
    assert_eq!(read(&windows).unwrap().exercise, read(&FOLDER).unwrap().exercise);
}

#[test]
fn faults_name_their_file_and_line() {
    let manifest = "title = 'x'\n[[visibleTests]]\nfile = 'gone.py'\n[[visibleTests]]\ncode = 'pass'\nwieght = 1\n";
    let found = flaws(&[("exercise.toml", manifest)]);
    assert!(found[0].starts_with("exercise.toml:3: ") && found[0].contains("gone.py"), "{found:?}");
    assert!(found[1].starts_with("exercise.toml:6: ") && found[1].contains("`weight`"), "{found:?}");
    assert!(flaws(&[("exercise.toml", "\ntitle = ")])[0].starts_with("exercise.toml:2: "));

    let json = tree(&[(
        "a.json",
        "{\"id\": \"a\",\n\"hiddenTests\": [{\"code\": \"\"},\n{\"code\": \"\",\n\"weight\": -1}]}",
    )]);
    assert_eq!(read_json("a.json", &json).unwrap_err()[0].line, Some(4));
}

#[test]
fn exercism_helpers_become_fixtures_whether_listed_or_not() {
    let config = r#"{"files": {"solution": ["two.py"], "test": ["two_test.py", "test_utils.py"], "exemplar": [".meta/exemplar.py"]}}"#;
    let imported = read(&[
        (".meta/config.json", config),
        (".meta/exemplar.py", "x = 1"),
        (".docs/instructions.md", "# Instructions\n\nShare."),
        (
            ".docs/hints.md",
            "# Hints\n\n## General\n\n- See [docs][].\n\n## 1. Go\n\n- Try.\n\n[docs]: https://example.org\n",
        ),
        ("two.py", "pass"),
        ("two_test.py", CASE),
        ("test_utils.py", "ZEN = 1"),
        ("unlisted.py", ""),
    ])
    .unwrap();
    assert_eq!(fixtures(&imported), [("test_utils.py", false), ("unlisted.py", false)]);
    assert_eq!(imported.exercise.solved().unwrap()["two.py"], "x = 1");
    let hints = ["**General**\n\n- See [docs][].\n\n[docs]: https://example.org", "**1. Go**\n\n- Try."];
    assert_eq!(imported.exercise.hints, hints.map(Text::from));
    assert!(imported.is_learner_file("two.py") && !imported.is_learner_file("two_test.py"));
}

#[test]
fn ics3_output_is_trimmed_and_includes_prompts() {
    let config = r#"{"constraints": [{"type": "max", "target": "if", "value": 3}], "tests": [{"input": "3\n", "expectedOutput": "7"}]}"#;
    let exercise = read(&[("main.py", ""), ("test-config.json", config)]).unwrap().exercise;
    assert_eq!(
        (exercise.visible_tests[0].matching, exercise.visible_tests[0].include_prompts),
        (Some(Matching::Trimmed), Some(true))
    );
    assert_eq!(exercise.constraints.len(), 1);
    assert!(!read(&[("main.py", ""), ("instructions.md", "")]).unwrap().exercise.is_graded());
    assert!(
        flaws(&[("test-config.json", "{\"tests\": [\n{\"functionName\": \"f\"}]}")])[0]
            .starts_with("test-config.json:2: tests[0]")
    );
}

#[test]
fn ics3_publishes_data_and_imported_helpers_but_no_stray_answer() {
    let files =
        [("main.py", "import shapes"), ("instructions.md", ""), ("shapes.py", ""), ("answer.py", ""), ("a.txt", "")];
    assert_eq!(fixtures(&read(&files).unwrap()), [("a.txt", false), ("shapes.py", false)]);
}

#[test]
fn tmc_markers_part_starter_from_solution_and_visible_from_hidden() {
    let code = "def f():\n    # BEGIN SOLUTION\n    return 1\n    # END SOLUTION\n    # STUB: pass\n";
    let tests = "class T(TestCase):\n    @points('1')\n    def test_open(self):\n        f()\n    # BEGIN HIDDEN\n    def test_secret(self):\n        f()\n    # END HIDDEN\n";
    let exercise = read(&[
        ("tmc/__main__.py", ""),
        ("src/f.py", code),
        ("src/g.py", "# SOLUTION FILE\ng = 1\n"),
        ("test/test_f.py", tests),
    ])
    .unwrap()
    .exercise;
    assert_eq!(exercise.starter(), [("src/f.py".to_owned(), "def f():\n    pass\n".to_owned())].into());
    assert_eq!(exercise.solved().unwrap().into_values().collect::<Vec<_>>(), ["def f():\n    return 1\n", "g = 1\n"]);
    let [visible, hidden] =
        [&exercise.visible_tests, &exercise.hidden_tests].map(|tests| tests[0].source.clone().unwrap());
    assert!(visible.contains("test_open") && !visible.contains("test_secret"));
    assert!(hidden.contains("test_secret") && !hidden.contains("test_open") && !hidden.contains("@points"));
}

#[test]
fn tmc_takes_only_student_files() {
    let project = "tests_timeout_ms: 2000\nextra_student_files:\n  - test/mine.py\nextra_exercise_files: [src/given]\n";
    let imported = read(&[(".tmcproject.yml", project), ("src/f.py", "")]).unwrap();
    assert_eq!(imported.exercise.total_timeout_ms, Some(2000));
    for path in ["src/f.py", "src/data.csv", "top.py", "lib/x.txt", "test/mine.py", "src/given2.py"] {
        assert!(imported.is_learner_file(path), "{path}");
    }
    for path in
        [".tmcproject.yml", "test/test_f.py", "tmc/points.py", "notes.txt", "src/given/a.py", "src/__pycache__/f.pyc"]
    {
        assert!(!imported.is_learner_file(path), "{path}");
    }
}

#[test]
fn source_is_decoded_as_cpython_decodes_it() {
    assert_eq!(
        decode_source(b"#!python\r\n# -*- coding: cp1252 -*-\r\ns = '\x80'").unwrap(),
        "#!python\n# -*- coding: utf-8 -*-\ns = '€'"
    );
    assert_eq!(decode_source(b"# coding=Latin_1\n'\x80\xe9'").unwrap(), "# coding=utf-8\n'\u{80}é'");
    assert_eq!(decode_source(b"x = 1\n# coding: latin-1\n'\xe9'").unwrap_err().line, 3);
    let prose = "# Run-length encoding: count repeats\n";
    assert_eq!(decode_source(prose.as_bytes()).unwrap(), prose);
    assert!(decode_source(b"# coding: klingon\n'\xe9'").unwrap_err().message.contains("klingon"));
}

#[test]
fn handed_in_work_is_told_from_other_newer_and_damaged_files() {
    let json = serde_json::to_string(&Work::new("w".into(), None, BTreeMap::new())).unwrap();
    assert_eq!(Work::from_json(&format!("\u{feff}{json}")).unwrap().workbook, "w");
    assert_eq!(Work::from_json("[1]"), Err(UnreadableWork::NotWork));
    assert_eq!(Work::from_json(&json.replace(":1", ":2")), Err(UnreadableWork::Newer(2)));
    assert!(matches!(Work::from_json(&json[..40]), Err(UnreadableWork::Damaged(_))));
}

#[test]
fn a_file_whose_asserts_are_in_a_loop_is_a_test_and_a_helper_is_not() {
    let exercise = read(&[
        ("exercise.toml", ""),
        ("tests/test_loop.py", "for n in range(5):\n    assert double(n) == 2 * n\n"),
        ("tests/test_utils.py", "def check(x):\n    assert x\n"),
    ]);
    let exercise = exercise.unwrap().exercise;
    assert_eq!((exercise.visible_tests.len(), exercise.fixtures[0].path.as_str()), (1, "tests/test_utils.py"));
}

#[test]
fn infinity_in_a_manifest_is_refused_by_name() {
    let manifest = "[[visibleTests]]\nfunctionName = 'f'\nargs = []\nexpectedResult = [inf]";
    assert!(flaws(&[("exercise.toml", manifest)])[0].contains("expectedLiteral"));
}

#[test]
fn hidden_data_outside_a_tmc_case_makes_a_hidden_copy_of_every_case() {
    let suite =
        "DATA = [1]\n# BEGIN HIDDEN\nDATA += [2]\n# END HIDDEN\nclass A(TestCase):\n    def test_a(self): f(DATA)\n";
    let files = [("tmc/__main__.py", ""), ("src/a.py", ""), ("test/test_a.py", suite)];
    let hidden = read(&files).unwrap().exercise.hidden_tests.remove(0).source.unwrap();
    assert!(hidden.contains("DATA += [2]") && hidden.contains("def test_a"), "{hidden}");
}

#[test]
fn past_a_hundred_problems_are_counted_and_not_listed() {
    let flaws = flaws(&[("exercise.toml", &"[[visibleTests]]\ncode = 'x'\nweight = -1\n".repeat(130))]);
    assert!(flaws.len() == 101 && flaws[100].ends_with("and 30 more problems"), "{flaws:?}");
}

#[test]
fn tests_in_a_file_of_another_name_are_not_passed_over() {
    assert!(flaws(&[("exercise.toml", ""), ("hidden_tests/more.py", CASE)])[0].contains("would never run"));
    let listed = ("exercise.toml", "[[fixtures]]\npath = 'hidden_tests/more.py'");
    assert_eq!(fixtures(&read(&[listed, ("hidden_tests/more.py", CASE)]).unwrap()), [("hidden_tests/more.py", true)]);
}
