//! Chooses the author's messages by which tests passed.

use std::collections::BTreeMap;

use crate::exercise::{FeedbackRule, Problem, nearest_name};
use crate::result::{Feedback, Status};

/// One test, hidden or not, under its real name.
#[derive(Clone, Copy, Debug)]
pub struct Tested<'a> {
    pub name: &'a str,
    /// The suite that it belongs to.
    pub file: Option<&'a str>,
    pub hidden: bool,
    pub status: Status,
}

/// One entry of a rule's `when`.
pub(crate) struct Condition {
    /// With `[*]` for the cases of a table.
    tests: String,
    any_case: bool,
    passed: bool,
}

impl Condition {
    pub(crate) fn parse(outcome: &str) -> Option<Self> {
        let (tests, passed) = match outcome.rsplit_once("::")? {
            (tests, "passed") => (tests, true),
            (tests, "failed") => (tests, false),
            _ => return None,
        };
        let table = tests.strip_suffix("[?]");
        Some(Self {
            tests: table.map_or_else(|| tests.into(), |table| format!("{table}[*]")),
            any_case: table.is_some(),
            passed,
        })
    }

    fn holds(&self, tally: Tally) -> bool {
        let (with, without) = if self.passed { (tally.passed, tally.failed) } else { (tally.failed, tally.passed) };
        with && (self.any_case || !without)
    }
}

/// Whether any of some tests passed, and whether any failed. A skipped one did neither.
#[derive(Clone, Copy, Default)]
struct Tally {
    passed: bool,
    failed: bool,
    hidden: bool,
}

/// The outcomes of a check, under every name that a rule may use for them.
pub struct Outcomes(BTreeMap<String, Tally>);

impl Outcomes {
    pub fn new<'a>(tests: impl IntoIterator<Item = Tested<'a>>) -> Self {
        let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
        for test in tests {
            for name in names(test) {
                let tally = tallies.entry(name).or_default();
                tally.hidden |= test.hidden;
                tally.passed |= test.status == Status::Passed;
                tally.failed |= !matches!(test.status, Status::Passed | Status::Skipped);
            }
        }
        Self(tallies)
    }

    /// The author's mistakes: each outcome that names no test.
    pub fn problems(&self, rules: &[FeedbackRule]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            for (position, outcome) in rule.when.iter().enumerate() {
                let Some(Condition { tests, .. }) =
                    Condition::parse(outcome).filter(|condition| !self.0.contains_key(&condition.tests))
                else {
                    continue;
                };
                let nearest = nearest_name(&tests, self.0.keys().map(String::as_str));
                let message = match nearest {
                    Some(name) if !self.0[name].hidden => format!("no test is named `{tests}`; did you mean `{name}`?"),
                    // The page shows this, and even a slip gives away the name of a hidden test.
                    _ => "no test has this name".into(),
                };
                problems.push(Problem::new(format!("feedback[{index}].when[{position}]"), message));
            }
        }
        problems
    }

    /// The messages to show, in the author's order.
    pub fn feedback(&self, rules: &[FeedbackRule]) -> Vec<Feedback> {
        let holds = |outcome: &String| {
            Condition::parse(outcome)
                .is_some_and(|condition| self.0.get(&condition.tests).is_some_and(|&tally| condition.holds(tally)))
        };
        let mut applying: Vec<_> = rules.iter().filter(|rule| rule.when.iter().all(holds)).collect();
        if applying.iter().any(|rule| rule.exclusive) {
            applying.retain(|rule| rule.exclusive);
        }
        let rank = |rule: &FeedbackRule| (!rule.default, rule.level.unwrap_or(0));
        let mut highest = BTreeMap::new();
        for rule in &applying {
            let best = highest.entry(&rule.group).or_insert(rank(rule));
            *best = rank(rule).max(*best);
        }
        let shown = applying.iter().filter(|rule| highest.get(&rule.group) == Some(&rank(rule)));
        shown.map(|rule| Feedback { message: rule.message.clone(), group: rule.group.clone() }).collect()
    }
}

/// A suite's case may be named with or without its module or file, and with or without its class.
fn names(test: Tested) -> Vec<String> {
    // An inline test's name is free text, while in a suite it is the id that may hold brackets.
    let bracket = if test.file.is_some() { test.name.find('[') } else { test.name.rfind('[') };
    let (stem, id) = test.name.split_at(bracket.filter(|_| test.name.ends_with(']')).unwrap_or(test.name.len()));
    let mut stems = vec![stem.to_owned()];
    if let Some(file) = test.file {
        let path = file.trim_end_matches(".py");
        let module = path.rsplit('/').next().unwrap_or(path);
        for stem in [stem, stem.rsplit("::").next().unwrap_or(stem)] {
            stems.push(stem.into());
            stems.extend([file, module, &path.replace('/', ".")].map(|owner| format!("{owner}::{stem}")));
        }
    }
    let ids: &[&str] = if id.is_empty() { &[""] } else { &[id, "[*]"] };
    stems.iter().flat_map(|stem| ids.iter().map(move |id| format!("{stem}{id}"))).collect()
}
