use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use exercise_core::exercise::Files;
use exercise_core::hosting::scorm::{self, Version};
use exercise_core::hosting::{Checked, Listing, Member, Overview, Scoring, Workbook, splice};
use exercise_core::phrase::Catalog;
use exercise_core::result::Grade;
use exercise_core::work::ExerciseWork;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const ENGLISH: &str = include_str!("../../../assets/locales/en/workbook.ftl");

fn files(code: &str) -> Files {
    [("main.py".into(), code.into())].into()
}

/// `"b<a"` is the exercise `b`, which requires `a`. `practice` has no tests, and `missing` did not load.
fn member(notation: &str, code: &str) -> Member {
    let mut ids = notation.split('<').map(String::from);
    let id = ids.next().unwrap_or_default();
    if id == "missing" {
        return Member::default();
    }
    let (title, graded) = (id.to_uppercase().into(), id != "practice");
    Member {
        listing: Some(Listing { id, title, graded, requires: ids.collect(), starter: files("") }),
        state: Some(ExerciseWork { files: files(code), ..ExerciseWork::default() }),
        ..Member::default()
    }
}

fn workbook(notation: &str) -> Workbook {
    let mut workbook = Workbook::default();
    workbook.set_members(notation.split(' ').map(|notation| member(notation, "")).collect());
    workbook
}

fn on_platform(notation: &str) -> Workbook {
    let mut workbook = workbook(notation);
    workbook.is_on_platform = true;
    workbook
}

fn write(workbook: &mut Workbook, code: &[(&str, &str)]) {
    workbook.set_members(code.iter().map(|(id, code)| member(id, code)).collect());
    code.iter().filter(|(_, code)| !code.is_empty()).for_each(|(id, _)| workbook.edited(id));
}

fn check(workbook: &mut Workbook, id: &str, score: impl Into<Option<f64>>) {
    let score = score.into();
    let grade = score.map_or(Grade::GradingError, |score| if score == 1.0 { Grade::Correct } else { Grade::Incorrect });
    workbook.checked(&Checked { exercise_id: id.into(), grade, score });
}

fn overview(workbook: &Workbook) -> Overview {
    let catalog = Catalog::new("en", [ENGLISH.into()]);
    workbook.overview("en", |phrase| catalog.render(&phrase).expect("an English message"))
}

fn standings(workbook: &Workbook) -> String {
    overview(workbook).rows.iter().map(|row| row.standing).collect::<Vec<_>>().join(" ")
}

fn offered(workbook: &mut Workbook) -> Vec<(usize, String)> {
    workbook.take_offers().into_iter().map(|offer| (offer.index, offer.state.files["main.py"].clone())).collect()
}

#[test]
fn the_score_is_the_mean_over_exercises_with_tests_loaded_or_not() {
    let mut book = workbook("a b practice missing c");
    check(&mut book, "a", 1.0);
    check(&mut book, "b", 0.5);
    assert_eq!(overview(&book).summary, "1 of 4 solved · 38%");
    assert_eq!(standings(&book), "solved partial practice open open");
    assert_eq!(workbook("practice").progress().score, None);
}

#[test]
fn almost_everything_never_shows_as_everything() {
    let mut book = workbook("a");
    check(&mut book, "a", 0.99999);
    assert_eq!(overview(&book).summary, "0 of 1 solved · 99%");
}

#[test]
fn an_exercise_opens_once_all_that_it_requires_was_solved_and_stays_open() {
    let mut book = workbook("a b c<a<b");
    book.scoring = Scoring::Latest;
    check(&mut book, "a", 1.0);
    check(&mut book, "b", 0.9);
    assert_eq!(overview(&book).rows[2].lock.as_deref(), Some("Solve this first: B"));
    check(&mut book, "b", 1.0);
    check(&mut book, "a", 0.0);
    assert_eq!(standings(&book), "partial solved open");
}

#[test]
fn a_requirement_that_cannot_be_met_is_named_and_locks_nobody_out() {
    for (notation, fault) in [
        ("loops b<lops", "`b` requires `lops`, which is not in this workbook. Did you mean `loops`?"),
        ("a<a", "`a` requires itself."),
        ("a<c b<a c<b", "`a`, `b`, `c` require one another in a cycle. Remove one `requires`."),
        ("practice a<practice", "`a` requires `practice`, which has no tests and so cannot be solved."),
        ("a a", "Two exercises have the id `a`. Give each its own."),
    ] {
        let book = workbook(notation);
        assert_eq!(overview(&book).faults, [fault]);
        assert!(!standings(&book).contains("locked"), "{notation}");
    }
}

#[test]
fn an_id_is_not_called_unknown_while_an_exercise_is_loading() {
    let book = workbook("missing b<a");
    assert!(overview(&book).faults.is_empty());
    assert_eq!(standings(&book), "open locked");
}

#[test]
fn a_file_of_work_brings_code_and_marks_also_to_an_exercise_that_loads_later() {
    let mut home = workbook("a b c");
    write(&mut home, &[("a", "A"), ("b", "B"), ("c", "")]);
    check(&mut home, "a", 1.0);
    let mut school = workbook("a missing c");
    write(&mut school, &[("a", ""), ("missing", ""), ("c", "mine")]);
    assert!(school.open(&format!("\u{feff}{}", json!(home.work("Ada")))).is_ok());
    assert_eq!(offered(&mut school), [(0, "A".into())]);
    assert_eq!(school.work("").exercises["b"].files, files("B"));
    write(&mut school, &[("a", "A"), ("b", ""), ("c", "mine")]);
    assert_eq!(offered(&mut school), [(1, "B".into())]);
    assert_eq!(standings(&school), "solved open open");
}

#[test]
fn any_other_file_is_refused_by_its_cause() {
    let mut book = workbook("a");
    let mut refusal = |json: &str| book.open(json).expect_err("a refusal").id;
    let work = |name, version| {
        json!({"format": "python-exercise-work", "formatVersion": version, "workbook": name, "exercises": {}})
            .to_string()
    };
    assert_eq!(refusal("print(1)"), "workbook-not-work");
    assert_eq!(refusal(&work("", 2)), "workbook-newer");
    assert_eq!(refusal(&work("", 1)[..50]), "workbook-damaged");
    assert_eq!(refusal(&work("Week 2", 1)), "workbook-other");
}

#[test]
fn on_a_platform_neither_a_file_nor_the_browser_earns_marks() {
    let mut other = workbook("a");
    write(&mut other, &[("a", "A")]);
    check(&mut other, "a", 1.0);
    let json = json!(other.work("")).to_string();
    let mut book = on_platform("a");
    assert!(book.open(&json).is_ok());
    assert_eq!(book.join_stored_marks(&json), None);
    assert_eq!((offered(&mut book), book.progress().score), (vec![(0, "A".into())], Some(0.0)));
}

fn answer(book: &mut Workbook, state: Value) -> Option<splice::Answer> {
    let mut session = splice::Session::new("n".into());
    let id = &session.get_state()["message_id"];
    session.receive(&json!({"subject": "SPLICE.getState.response", "message_id": id, "state": state}), book)
}

fn earlier_visit() -> Value {
    let mut book = on_platform("a b");
    write(&mut book, &[("a", "A"), ("b", "B")]);
    check(&mut book, "a", 1.0);
    splice::Session::new("n".into()).report(&book.report().expect("a report"))["state"].take()
}

#[test]
fn a_platform_that_has_not_answered_hears_only_of_checks_that_have_a_score() {
    let mut book = on_platform("a");
    write(&mut book, &[("a", "A")]);
    check(&mut book, "a", None);
    assert_eq!(book.report(), None);
    check(&mut book, "a", 0.5);
    assert_eq!(book.report().unwrap().score, Some(0.5));
}

#[test]
fn state_that_comes_late_joins_the_marks_and_yields_to_edits() {
    for state in [earlier_visit(), earlier_visit().to_string().into()] {
        let mut book = on_platform("a b");
        write(&mut book, &[("a", ""), ("b", "newer")]);
        check(&mut book, "b", 0.5);
        assert!(answer(&mut book, state).unwrap().is_resumed);
        let report = book.report().unwrap();
        assert_eq!(report.score, Some(0.75));
        assert_eq!(report.work.exercises["a"].files, files("A"));
        assert_eq!(report.work.exercises["b"].files, files("newer"));
    }
}

#[test]
fn an_exercise_that_did_not_load_costs_neither_its_marks_nor_its_code() {
    let mut book = on_platform("missing b");
    book.scoring = Scoring::Latest;
    answer(&mut book, earlier_visit());
    check(&mut book, "b", 0.0);
    let report = book.report().unwrap();
    assert_eq!((report.score, &report.work.exercises["a"].files), (Some(0.5), &files("A")));
}

#[test]
fn a_state_that_cannot_be_read_is_not_overwritten_by_typing() {
    let mut book = on_platform("a");
    assert!(!answer(&mut book, json!({"format": "python-exercise-work", "formatVersion": 9})).unwrap().is_resumed);
    write(&mut book, &[("a", "A")]);
    assert_eq!(book.report(), None);
}

#[test]
fn only_a_whole_origin_can_be_allowed() {
    assert_eq!(splice::allowed_origin("HTTPS://Example.edu:443/").as_deref(), Ok("https://example.edu"));
    assert_eq!(splice::allowed_origin("http://localhost:8080").as_deref(), Ok("http://localhost:8080"));
    for text in ["*", "null", "example.edu", "https://*.edu", "https://a.edu/course", "https://a@b.edu", "file:///"] {
        assert!(splice::allowed_origin(text).is_err(), "{text}");
    }
}

#[derive(Default)]
struct Platform {
    data: RefCell<BTreeMap<String, String>>,
    refused: Cell<&'static str>,
}

impl Platform {
    fn get(&self, element: &str) -> String {
        self.data.borrow().get(element).cloned().unwrap_or_default()
    }

    fn visit(&self, notation: &str) -> (scorm::Session<&Self>, Workbook) {
        let session = scorm::Session::start(self, Version::V1_2).expect("a session");
        let mut book = on_platform(notation);
        session.resume(&mut book);
        (session, book)
    }
}

impl scorm::Api for &Platform {
    fn call(&self, method: &str, arguments: &[&str]) -> String {
        match (method, arguments) {
            ("LMSGetValue", [element]) => return self.get(element),
            ("LMSSetValue", [element, _]) if *element == self.refused.get() => return "false".into(),
            ("LMSSetValue", [element, value]) => {
                drop(self.data.borrow_mut().insert((*element).into(), (*value).into()))
            }
            _ => {}
        }
        "true".into()
    }

    fn is_online(&self) -> bool {
        true
    }
}

/// As Moodle's SCORM 1.2 player: a commit sends what changed since the last, whether or not that one arrived.
#[derive(Default)]
struct Moodle {
    player: Platform,
    committed: RefCell<BTreeMap<String, String>>,
    server: Platform,
    is_offline: Cell<bool>,
}

impl scorm::Api for &Moodle {
    fn call(&self, method: &str, arguments: &[&str]) -> String {
        if method == "LMSCommit" {
            let now = self.player.data.borrow().clone().into_iter().collect::<BTreeMap<_, _>>();
            let before = self.committed.replace(now.clone());
            let changed = now.into_iter().filter(|(element, value)| before.get(element) != Some(value));
            self.server.data.borrow_mut().extend(changed.filter(|_| !self.is_offline.get()));
        }
        (&self.player).call(method, arguments)
    }

    fn is_online(&self) -> bool {
        !self.is_offline.get()
    }
}

#[test]
fn work_finished_offline_reaches_moodle_once_the_network_is_back() {
    let moodle = Moodle::default();
    let (mut session, mut book) = (scorm::Session::start(&moodle, Version::V1_2).unwrap(), on_platform(""));
    session.resume(&mut book);
    write(&mut book, &[("a", "x = 1")]);
    check(&mut book, "a", 1.0);
    let report = book.report().unwrap();
    moodle.is_offline.set(true);
    assert_eq!(session.report(&report), Err(scorm::Refused));
    moodle.is_offline.set(false);
    session.report(&report).unwrap();
    let held = ["cmi.core.score.raw", "cmi.core.lesson_status"].map(|element| moodle.server.get(element));
    assert_eq!(held, ["100", "completed"]);
    assert_eq!(moodle.server.get("cmi.suspend_data"), moodle.player.get("cmi.suspend_data"));
}

/// Text that compresses to about half.
fn noise(length: usize) -> String {
    (0..length / 64).map(|block| format!("{:x}", Sha256::digest(format!("{length}{block}")))).collect()
}

#[test]
fn code_that_does_not_fit_is_named_and_the_rest_resumes_whole() {
    let platform = Platform::default();
    let (mut session, mut book) = platform.visit("");
    let (solved, unsolved) = (noise(3000), noise(3500));
    write(&mut book, &[("a", &solved), ("b", &unsolved), ("c", &noise(9000)), ("d", "short")]);
    check(&mut book, "a", 1.0);
    check(&mut book, "c", 1.0);
    assert_eq!(session.report(&book.report().unwrap()).unwrap(), ["a", "c"]);
    assert!(platform.get("cmi.suspend_data").len() <= 4096);

    let (_, mut book) = platform.visit("a b c d");
    assert_eq!(offered(&mut book), [(1, unsolved), (3, "short".into())]);
    assert_eq!(standings(&book), "solved open solved open");
}

#[test]
fn a_refused_state_is_reported_and_costs_no_score_then_or_later() {
    let platform = Platform { refused: "cmi.suspend_data".into(), ..Platform::default() };
    for score in [1.0, 0.0] {
        let (mut session, mut book) = platform.visit("a");
        check(&mut book, "a", score);
        assert_eq!(session.report(&book.report().unwrap()), Err(scorm::Refused));
        assert_eq!([platform.get("cmi.core.score.raw"), platform.get("cmi.core.lesson_status")], ["100", "completed"]);
    }
}

#[test]
fn typing_alone_records_no_score_and_a_review_records_nothing() {
    let platform = Platform::default();
    let (mut session, mut book) = platform.visit("a");
    write(&mut book, &[("a", "A")]);
    session.report(&book.report().unwrap()).unwrap();
    assert_eq!([platform.get("cmi.core.score.raw"), platform.get("cmi.core.lesson_status")], ["", "incomplete"]);

    platform.data.borrow_mut().insert("cmi.core.lesson_mode".into(), "review".into());
    let before = platform.data.borrow().clone();
    let (mut session, mut book) = platform.visit("a");
    check(&mut book, "a", 1.0);
    session.report(&book.report().unwrap()).unwrap();
    assert_eq!(*platform.data.borrow(), before);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn over_any_visits_the_platform_has_each_exercises_best_or_latest_score(
        is_best: bool,
        visits in prop::collection::vec(prop::collection::vec((0..2usize, prop::option::of(0..=4u8)), 0..4), 1..4),
    ) {
        let (platform, mut counted) = (Platform::default(), [0.0f64; 2]);
        for checks in visits {
            let (mut session, mut book) = platform.visit("0 1");
            book.scoring = if is_best { Scoring::Best } else { Scoring::Latest };
            for (index, quarters) in checks {
                let score = quarters.map(|quarters| f64::from(quarters) / 4.0);
                check(&mut book, &index.to_string(), score);
                counted[index] = score.map_or(counted[index], |score| if is_best { score.max(counted[index]) } else { score });
                book.report().map(|report| session.report(&report));
                prop_assert_eq!(platform.get("cmi.core.score.raw").parse().unwrap_or(0.0), (counted[0] + counted[1]) * 50.0);
            }
        }
    }
}
