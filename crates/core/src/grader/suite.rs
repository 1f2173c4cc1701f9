//! unittest and pytest files: listing their cases, and running them so that one cannot sink the rest.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::needs::framework;
use super::plan::Item;
use super::runner::{Runner, Sandbox, Seen};
use super::sheet::Sheet;
use super::verdict::{End, Verdict};
use super::workspace::{Workspace, as_utf8_source};
use crate::exercise::{Files, ListedTest, Problem};
use crate::phrase;
use crate::protocol::{Case, Job, Report, Request, Suite};
use crate::result::{Fault, FaultKind, Status};

pub struct PlannedSuite {
    suite: Suite,
    files: Files,
    hidden: bool,
    cases: Vec<Case>,
    /// The index of its first case among the plan's items.
    first: usize,
}

impl PlannedSuite {
    /// Lists the cases with no learner code in reach, so that no answer can shrink the total weight.
    pub async fn collect(
        workspace: &Workspace<'_>,
        runner: &mut Runner<'_, impl Sandbox>,
        listed: ListedTest<'_>,
        first: usize,
    ) -> Result<Result<(Self, Vec<Item>), Problem>, Fault> {
        let test = listed.test;
        let suite = Suite { file: test.file.clone().unwrap_or_default(), framework: framework(test) };
        let source = test.source.as_deref().unwrap_or_default();
        let files = Files::from([(suite.file.clone(), as_utf8_source(source))]);
        let mut problem = Problem::new(format!("{}.source", listed.path()), "the suite has no tests");
        let mut found = None;
        // A suite that a stand-in does not satisfy, as with `import *`, gets the starter.
        for stand_in in [true, false] {
            let request = Request::Collect { program: workspace.program(), suite: suite.clone(), stand_in };
            let observation = runner.run(Job { files: files.clone(), ..workspace.authors_job(request) }).await?;
            match observation.end(workspace.exercise) {
                End::Value(value) => {
                    let cases = serde_json::from_value::<Vec<Case>>(value.clone()).ok();
                    found = cases.filter(|cases| !cases.is_empty()).or(found);
                }
                _ if !stand_in => {}
                End::Raised(exception) => {
                    problem = listed.fault("source", observation.finished[0].value.as_u64(), Some(exception))
                }
                End::CutShort(fault) => problem.message = fault.message,
            }
            if found.as_ref().is_some_and(|cases| !are_made_from_the_answer(cases, source)) {
                break;
            }
        }
        let Some(cases) = found else { return Ok(Err(problem)) };
        Ok(items(listed, &cases).map(|items| (Self { suite, files, hidden: listed.hidden, cases, first }, items)))
    }

    /// The job that runs every case but those in `done`.
    pub fn job(&self, workspace: &Workspace, done: impl IntoIterator<Item = usize>) -> Job {
        let (suite, cases) = (self.suite.clone(), self.cases.clone());
        let request = Request::Suite { program: workspace.program(), suite, cases, done: done.into_iter().collect() };
        // A lap for each case and for each class's set-up, and some for cases beyond the plan.
        let laps = 2 * self.cases.len() as u32 + 100;
        Job { files: self.files.clone(), with_hidden_fixtures: self.hidden, laps, ..workspace.job(request) }
    }

    /// The job that runs only the case at this index of the plan, if it is one of this suite's.
    pub fn job_for_item(&self, workspace: &Workspace, item: usize) -> Option<Job> {
        let only = item.checked_sub(self.first).filter(|case| *case < self.cases.len())?;
        Some(self.job(workspace, (0..self.cases.len()).filter(|case| *case != only)))
    }

    /// When a case ends the job, it alone takes the blame and a new job runs the rest.
    pub async fn run(
        &self,
        workspace: &Workspace<'_>,
        runner: &mut Runner<'_, impl Sandbox>,
        sheet: &mut Sheet<'_>,
    ) -> Result<(), Fault> {
        let exercise = workspace.exercise;
        let mut left: BTreeSet<usize> = (0..self.cases.len()).collect();
        while !left.is_empty() {
            let job = self.job(workspace, (0..self.cases.len()).filter(|case| !left.contains(case)));
            let (left_before, mut running) = (left.len(), None::<Vec<usize>>);
            let mut tell = |_, seen: Seen| match seen {
                Seen::Output(..) => {}
                Seen::Report(Report::CasesStarted { indexes }) => running = Some(indexes),
                Seen::Report(Report::CaseFinished { index, exception, skipped, duration_ms })
                    if left.remove(&index) =>
                {
                    let verdict = match exception {
                        Some(exception)
                            if exception.is("SkipTest") || exception.is("Skipped") || exception.is("XFailed") =>
                        {
                            Verdict::wrong_answer(phrase!("suite-learner-skip"), None)
                        }
                        Some(exception) => Verdict::of_exception(&exception, exercise),
                        None => Verdict::new(if skipped { Status::Skipped } else { Status::Passed }),
                    };
                    sheet.record(self.first + index, verdict, duration_ms);
                }
                Seen::Report(_) => {}
                Seen::Ended(observation) => {
                    sheet.keep_output(self.hidden, &observation);
                    let fault = observation.fault(exercise);
                    let blamed: Vec<usize> = match (&fault, running.take()) {
                        (Some(_), Some(running))
                            if left.len() < left_before || running.iter().any(|case| left.contains(case)) =>
                        {
                            running
                        }
                        (Some(fault), None) if left.len() == self.cases.len() && observation.ending.is_some() => {
                            sheet.import_failed(self.hidden, fault);
                            left.iter().copied().collect()
                        }
                        _ => left.iter().copied().collect(),
                    };
                    let fault =
                        fault.unwrap_or_else(|| Fault::phrased(FaultKind::Runtime, phrase!("suite-case-missing")));
                    for case in blamed.into_iter().filter(|case| left.remove(case)) {
                        sheet.record(self.first + case, Verdict::of_fault(fault.clone()), 0.0);
                    }
                }
            };
            runner.watch(vec![job], &mut tell).await?;
        }
        Ok(())
    }
}

/// A stand-in has no doctests for `load_tests` to find, and a case named after one ends in its `repr`.
fn are_made_from_the_answer(cases: &[Case], source: &str) -> bool {
    source.contains("def load_tests") || cases.iter().any(|case| case.name.ends_with("'>"))
}

fn items(listed: ListedTest, cases: &[Case]) -> Result<Vec<Item>, Problem> {
    let (test, shared) = (listed.test, Item::new(listed, listed.test));
    let mut items: Vec<Item> = cases
        .iter()
        .map(|case| Item {
            name: case.name.as_str().into(),
            points: [&shared.points[..], &case.points].concat(),
            ..shared.clone()
        })
        .collect();
    for (index, entry) in test.overrides.iter().flatten().enumerate() {
        let pattern = WildMatch::new(&entry.pattern);
        let mut fitting = items
            .iter_mut()
            .zip(cases)
            .filter(|(_, case)| spellings(&case.name).any(|name| pattern.matches(name)))
            .peekable();
        if fitting.peek().is_none() {
            return Err(Problem::new(
                format!("{}.overrides[{index}].match", listed.path()),
                "no case of the suite has such a name",
            ));
        }
        for (item, _) in fitting {
            item.weight = entry.weight.unwrap_or(item.weight);
            item.points.extend(entry.points.iter().flatten().cloned());
            if entry.hint.is_some() && test.show_hint.unwrap_or(!listed.hidden) {
                item.hint.clone_from(&entry.hint);
            }
        }
    }
    for item in &mut items {
        let mut seen = BTreeSet::new();
        item.points.retain(|point| seen.insert(point.clone()));
    }
    Ok(items)
}

/// `Class::test[id]` with and without its class, and with and without its id.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let function = name.split('[').next().unwrap_or(name);
    let own = function.rfind("::").map_or(0, |colons| colons + 2);
    [name, function, &name[own..], &function[own..]].into_iter()
}
