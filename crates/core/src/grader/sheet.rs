//! Collects a check's verdicts and output. Whatever a hidden test must not give away stops here.

use super::Listener;
use super::plan::Item;
use super::runner::Observation;
use super::verdict::Verdict;
use crate::exercise::Text;
use crate::phrase;
use crate::result::{Fault, Status, TestDetail, TestResult};
use crate::task::Progress;

/// Of each stream. Hosts store results, so this is far below what a run may print.
const MAX_KEPT_OUTPUT_BYTES: usize = 64 << 10;

pub struct Sheet<'a> {
    items: &'a [Item],
    reveal_hidden: bool,
    listener: Listener<'a>,
    tests: Vec<Option<TestResult>>,
    pub stdout: String,
    pub stderr: String,
    truncated: bool,
    /// What went wrong outside any one test.
    pub error: Option<Fault>,
}

impl<'a> Sheet<'a> {
    pub fn new(items: &'a [Item], reveal_hidden: bool, listener: Listener<'a>) -> Self {
        listener(Progress::Planned { tests: items.iter().map(|item| item.planned(reveal_hidden)).collect() });
        let (stdout, stderr) = Default::default();
        Self {
            items,
            reveal_hidden,
            listener,
            tests: vec![None; items.len()],
            stdout,
            stderr,
            truncated: false,
            error: None,
        }
    }

    fn shows(&self, hidden: bool) -> bool {
        self.reveal_hidden || !hidden
    }

    pub fn record(&mut self, index: usize, verdict: Verdict, duration_ms: f64) {
        let (item, status) = (&self.items[index], verdict.status);
        let detail = self.shows(item.hidden).then(|| TestDetail {
            name: item.name.in_language("en").into(),
            label: matches!(item.name, Text::Translated(_)).then(|| item.name.clone()),
            file: item.file.clone(),
            message: verdict.message,
            phrase: verdict.phrase,
            duration_ms: (duration_ms * 10.0).round() / 10.0,
            points: item.points.clone(),
            comparison: verdict.comparison.map(|comparison| *comparison),
            error: verdict.error.map(|error| *error),
            explanation: None,
        });
        let test = TestResult {
            hidden: item.hidden,
            weight: if status == Status::Skipped { 0.0 } else { item.weight },
            status,
            hint: item.hint.clone().filter(|_| !matches!(status, Status::Passed | Status::Skipped)),
            detail,
        };
        (self.listener)(Progress::Tested { index, test: Box::new(test.clone()) });
        self.tests[index] = Some(test);
    }

    /// Gives each of these tests the same fault.
    pub fn lose(&mut self, fault: &Fault, lost: impl IntoIterator<Item = usize>) {
        for index in lost {
            self.record(index, Verdict::of_fault(fault.clone()), 0.0);
        }
    }

    pub fn import_failed(&mut self, hidden: bool, fault: &Fault) {
        if self.shows(hidden) {
            self.error.get_or_insert_with(|| fault.clone());
        }
    }

    pub fn keep_output(&mut self, hidden: bool, observation: &Observation) {
        if !self.shows(hidden) {
            return;
        }
        for (kept, errors) in [(&mut self.stdout, false), (&mut self.stderr, true)] {
            let printed = observation.printed(errors);
            let fits = printed.floor_char_boundary(MAX_KEPT_OUTPUT_BYTES - kept.len());
            kept.push_str(&printed[..fits]);
            self.truncated |= observation.truncated || fits < printed.len();
        }
    }

    /// Every test's result, in the plan's order.
    pub fn close(&mut self) -> Vec<TestResult> {
        if self.truncated {
            self.stdout.push_str(&truncation_notice());
        }
        debug_assert!(self.tests.iter().all(Option::is_some), "a test has no verdict");
        self.tests.drain(..).flatten().collect()
    }
}

pub fn truncation_notice() -> String {
    format!("\n{}\n", phrase!("output-truncated").english())
}
