//! The runner and the workspace, against a sandbox whose workers fail on cue.

use std::collections::VecDeque;

use futures::executor::block_on;

use super::Needs;
use super::runner::{Runner, Sandbox, Seen};
use super::workspace::Workspace;
use crate::exercise::{Exercise, Files};
use crate::protocol::{Batch, Ending, Event, Job, Request, Start};
use crate::result::{Fault, FaultKind};
use crate::task::Stream;

#[derive(Clone, Copy)]
enum Fate {
    Returns,
    Hangs,
    Overflows,
    IsLost,
}

/// Meets each job that it begins with the next fate, and then with `Returns`.
#[derive(Default)]
struct Scripted {
    fates: VecDeque<Fate>,
    events: VecDeque<Event>,
    begun: Vec<String>,
}

impl Sandbox for Scripted {
    async fn submit(&mut self, batch: Batch) -> Result<(), Fault> {
        for job in batch.jobs {
            let name = job.stdin.unwrap_or_default();
            self.events.push_back(Event::Output { stream: Stream::Stdout, text: name.clone() });
            self.begun.push(if job.flat_recursion { format!("flat {name}") } else { name });
            let (ending, spent) = match self.fates.pop_front().unwrap_or(Fate::Returns) {
                Fate::Returns => (Ending::Returned, false),
                Fate::Hangs => (Ending::Timeout, true),
                Fate::Overflows => (Ending::StackOverflow, false),
                Fate::IsLost => break,
            };
            self.events.push_back(Event::Ended {
                ending,
                duration_ms: 60.0,
                truncated: false,
                out_of_memory: false,
                spent,
            });
            if ending != Ending::Returned {
                break;
            }
        }
        Ok(())
    }

    async fn next(&mut self) -> Result<Option<Event>, Fault> {
        Ok(self.events.pop_front())
    }
}

#[derive(Debug, Default)]
struct Story {
    begun: Vec<String>,
    endings: Vec<Option<Ending>>,
    printed: String,
}

/// Runs an import and then the tests `a`, `b` and `c` on it.
fn story(fates: &[Fate], budget_ms: Option<u32>) -> Result<Story, Fault> {
    let job = |name: &str, start| Job {
        stdin: Some(name.into()),
        start,
        ..Job::new(Request::Preload { modules: Vec::new() }, 100)
    };
    let (mut sandbox, files) =
        (Scripted { fates: fates.iter().copied().collect(), ..Scripted::default() }, Files::new());
    let (mut runner, mut story) = (Runner::new(&mut sandbox, &files, budget_ms), Story::default());
    block_on(runner.run(job("import", Start::CleanAndKeep)))?;
    block_on(runner.watch(["a", "b", "c"].map(|name| job(name, Start::Kept)).into(), &mut |_, seen| match seen {
        Seen::Output(_, text) => story.printed += text,
        Seen::Ended(observation) => story.endings.push(observation.ending),
        Seen::Report(_) => {}
    }))?;
    Ok(Story { begun: sandbox.begun, ..story })
}

const RETURNED: Option<Ending> = Some(Ending::Returned);

#[test]
fn after_a_test_spends_the_worker_the_import_is_redone_and_the_rest_run() {
    let story = story(&[Fate::Returns, Fate::Returns, Fate::Hangs], None).unwrap();
    assert_eq!(story.begun, ["import", "a", "b", "import", "c"]);
    assert_eq!(story.endings, [RETURNED, Some(Ending::Timeout), RETURNED]);
}

#[test]
fn a_test_whose_worker_was_lost_runs_again_and_its_output_is_told_once() {
    let story = story(&[Fate::Returns, Fate::Returns, Fate::IsLost], None).unwrap();
    assert_eq!(story.begun, ["import", "a", "b", "import", "b", "c"]);
    assert_eq!((story.endings, story.printed), (vec![RETURNED; 3], "abc".into()));
}

#[test]
fn a_test_that_keeps_losing_its_worker_is_our_fault_and_not_the_learners() {
    let fates = [[Fate::Returns, Fate::IsLost]; 3].concat();
    assert_eq!(story(&fates, None).unwrap_err().kind, FaultKind::Infrastructure);
}

#[test]
fn an_overflow_gets_one_more_try_with_flat_recursion() {
    let story = story(&[Fate::Returns, Fate::Overflows, Fate::Returns, Fate::Overflows], None).unwrap();
    assert_eq!(story.begun, ["import", "a", "flat import", "flat a", "flat b", "flat c"]);
    assert_eq!(story.endings, [Some(Ending::StackOverflow), RETURNED, RETURNED]);
}

#[test]
fn tests_past_the_total_time_are_not_begun() {
    let story = story(&[], Some(100)).unwrap();
    assert_eq!((story.begun, story.endings), (vec!["import".into(), "a".into()], vec![RETURNED, None, None]));
}

fn exercise(fields: serde_json::Value) -> Exercise {
    serde_json::from_value(fields).unwrap()
}

#[test]
fn a_learners_file_never_takes_the_place_of_the_authors() {
    let exercise = exercise(serde_json::json!({
        "fixtures": [{"path": "data/a.txt", "content": ""}],
        "visibleTests": [{"file": "test_a.py", "source": ""}],
    }));
    let paths = ["helper.py", "data/a.txt", "data", "test_a.py", "conftest.py", "../up.py", "student_solution.py/x"];
    let workspace = Workspace::new(&exercise, &paths.map(|path| (path.to_owned(), String::new())).into());
    assert_eq!(workspace.files.keys().collect::<Vec<_>>(), ["helper.py", "student_solution.py"]);
}

#[test]
fn pytest_is_needed_only_by_code_that_uses_it() {
    let needs_pytest = |source: &str| {
        Needs::of(&exercise(serde_json::json!({"visibleTests": [{"file": "t.py", "source": source}]}))).pytest
    };
    assert!(
        needs_pytest("def test_a(): pass")
            && needs_pytest("class TestA: pass")
            && needs_pytest("from pytest import approx")
    );
    assert!(!needs_pytest("# import pytest\nclass TestA(unittest.TestCase):\n    def test_a(self): pass"));
}
