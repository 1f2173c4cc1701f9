use serde_json::{Value, json};

use crate::support::{Desk, HALF_RIGHT, RIGHT, double, zipped};

fn double_with(changes: Value) -> String {
    let mut exercise = double();
    for (field, value) in changes.as_object().into_iter().flatten() {
        exercise[field] = value.clone();
    }
    format!("{exercise:#}")
}

#[test]
fn check_proves_a_new_exercise_and_reports_every_fault_of_others_with_its_place() {
    let desk = Desk::new();
    assert_eq!(desk.run("new good").status, 0);
    desk.run("new broken-test");
    desk.put("broken-test/hidden_tests/test_edges.py", "def test_a():\n    pass\ndef test_b(:\n");
    desk.run("new crashing");
    desk.put("crashing/solution.py", "def median(numbers):\n    return 1 / 0\n");
    desk.put("a.json", double_with(json!({ "solution": HALF_RIGHT })));
    desk.put("b.json", double_with(json!({ "starterCode": "double = lambda n: n + n" })));
    desk.put("c.json", double_with(json!({ "id": "c", "fixtures": [{ "path": "x.csv", "url": "gone.csv" }] })));
    let hungry = "def double(n):\n    bytearray(70_000_000)\n    return 2 * n";
    desk.put("hungry.json", double_with(json!({ "id": "hungry", "solution": hungry })));
    desk.put("typo.json", "{\"id\": \"typo\",\n\"visibleTest\": [], \"starterCode\": \"\"}");
    desk.put("settings.json", "{\"theme\": \"dark\"}");

    let ran = desk.run("check . --format json");
    assert_eq!(ran.status, 1, "{ran:?}");
    let problems = ran.map("exercise", "problems");
    let expected = [
        ("./broken-test", "test_edges.py\",\"line\":3"),
        ("./crashing", "solution.py\",\"line\":2"),
        ("./a.json", "the solution fails `negative`"),
        ("./b.json", "starterPasses"),
        ("./b.json", "is also the id of ./a.json"),
        ("./c.json", "gone.csv"),
        ("./typo.json", "\"line\":2"),
    ];
    for (exercise, words) in expected {
        assert!(problems[exercise].to_string().contains(words), "{exercise}: {}", problems[exercise]);
    }
    assert_eq!([&problems["./good"], &problems["./hungry.json"]], [&json!([]); 2]);
    assert!(ran.map("exercise", "warnings")["./hungry.json"].to_string().contains("quarter"));
    assert_eq!(ran.lines().len(), 8);
}

#[test]
fn a_wrong_call_exits_with_2_and_changes_nothing() {
    let desk = Desk::new();
    desk.put("double.json", double().to_string()).put("mine/index.html", "mine");
    let calls = [
        "check gone",
        "check mine",
        "grade double.json gone.py",
        "new mine",
        "build double.json --out mine",
        "check . --browser gone",
        "frobnicate",
    ];
    for call in calls {
        assert_eq!(desk.run(call).status, 2, "{call}");
    }
    assert_eq!(desk.text("mine/index.html"), "mine");
}

#[test]
fn build_leaves_out_solutions_and_on_request_all_that_is_hidden() {
    let desk = Desk::new();
    let feedback = json!([{ "when": ["two::failed"], "message": "Try 2." }, { "when": ["negative::failed"], "message": "Signs!" },
        { "default": true, "message": "Also negative ones work." }]);
    let fixtures = json!([{ "path": "key.txt", "url": "key.txt", "hidden": true }]);
    desk.put("double.json", double_with(json!({ "feedback": feedback, "fixtures": fixtures }))).put("key.txt", "42");
    assert_eq!(desk.run("build .").status, 0);
    let built: Value = serde_json::from_str(&desk.text("site/exercises/double.json")).unwrap();
    let key = format!("site/exercises/{}", built["fixtures"][0]["url"].as_str().unwrap());
    assert_eq!((&built["solution"], desk.text(&key).as_str()), (&Value::Null, "42"));

    desk.put("site/CNAME", "kept");
    assert_eq!(desk.run("build . --strip-hidden").status, 0);
    let stripped = desk.text("site/exercises/double.json");
    assert!(
        stripped.contains("Try 2.") && !stripped.contains("negative") && !stripped.contains("key.txt"),
        "{stripped}"
    );
    assert!(!desk.path(&key).exists() && desk.path("site/CNAME").exists());
}

#[test]
fn a_site_without_its_hidden_marks_can_still_be_checked_and_a_folder_without_a_manifest_is_named() {
    let desk = Desk::new();
    let examples = json!({ "visibleTests": [{ "code": "assert double(2) == 4", "weight": 0 }] });
    desk.put("course/double.json", double_with(examples)).put("course/half/starter.py", "").put("ada.py", RIGHT);
    assert!(desk.run("build course --strip-hidden").stderr.contains("half is left out"));
    assert_eq!(desk.run("grade site/exercises/double.json ada.py --format json").lines()[0]["grade"], "CORRECT");
}

#[test]
fn an_exercise_cannot_publish_files_from_outside_the_folders_named() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    elsewhere.put("private.txt", "private");
    desk.put(
        "double.json",
        double_with(json!({ "fixtures": [{ "path": "x", "url": elsewhere.path("private.txt") }] })),
    );
    let ran = desk.run("build double.json");
    assert!(ran.status == 1 && ran.stderr.contains("outside") && !desk.path("site").exists(), "{ran:?}");
}

#[test]
fn a_wheel_beside_an_exercise_is_installed_for_its_check() {
    let desk = Desk::new();
    let wheel = zipped(&[("twice.py", b"def of(n): return 2 * n"), ("twice-1.dist-info/METADATA", b"Name: twice")]);
    desk.put("my wheels/twice-1-py3-none-any.whl", wheel);
    let changes =
        json!({ "packages": ["my%20wheels/twice-1-py3-none-any.whl"], "solution": "from twice import of as double" });
    let ran = desk.put("double.json", double_with(changes)).run("check double.json");
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn the_committed_schema_is_current() {
    let committed = include_str!("../../../../docs/exercise.schema.json");
    assert!(Desk::new().run("schema").stdout == committed, "run `python-exercise schema > docs/exercise.schema.json`");
}
