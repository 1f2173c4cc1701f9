//! Turns an exercise into the list of tests that every check of it runs.

use super::findings;
use super::inline::Inline;
use super::runner::{Runner, Sandbox};
use super::suite::PlannedSuite;
use super::verdict::cut_short_fault;
use super::workspace::Workspace;
use crate::exercise::{Exercise, Files, ListedTest, Problem, Test, Text};
use crate::limits::MAX_TESTS;
use crate::protocol::Request;
use crate::result::{Fault, Status};
use crate::task::PlannedTest;

#[derive(Default)]
pub struct Plan {
    /// In the order of the result.
    pub items: Vec<Item>,
    /// Each with the index of its item.
    pub inline: Vec<(usize, Inline)>,
    pub suites: Vec<PlannedSuite>,
}

/// One row of the result.
#[derive(Clone)]
pub struct Item {
    pub name: Text,
    pub hidden: bool,
    pub weight: f64,
    /// Only if it may be shown.
    pub hint: Option<Text>,
    pub points: Vec<String>,
    pub file: Option<String>,
}

impl Item {
    pub fn new(listed: ListedTest, test: &Test) -> Self {
        let unnamed = || format!("{} {}", if listed.hidden { "Hidden test" } else { "Test" }, listed.index + 1).into();
        Self {
            name: test.name.clone().unwrap_or_else(unnamed),
            hidden: listed.hidden,
            weight: test.weight.unwrap_or(1.0),
            hint: test.hint.clone().filter(|_| test.show_hint.unwrap_or(!listed.hidden)),
            points: test.points.clone().unwrap_or_default(),
            file: test.file.clone(),
        }
    }

    pub fn planned(&self, reveal_hidden: bool) -> PlannedTest {
        let shown = reveal_hidden || !self.hidden;
        PlannedTest {
            name: shown.then(|| self.name.clone()),
            hidden: self.hidden,
            weight: self.weight,
            points: if shown { self.points.clone() } else { Vec::new() },
            file: self.file.clone().filter(|_| shown),
        }
    }
}

impl Plan {
    /// Fails with every fault of the author's that it finds.
    pub async fn make(exercise: &Exercise, sandbox: &mut impl Sandbox) -> Result<Self, Fault> {
        let mut problems = exercise.code_problems();
        if !problems.is_empty() {
            return Err(Fault::of_exercise(&problems));
        }
        let workspace = Workspace::new(exercise, &Files::new());
        let mut runner = Runner::new(sandbox, &workspace.files, None);
        let mut plan = Self::default();
        let tests: Vec<(ListedTest, Test)> = exercise
            .tests()
            .flat_map(|listed| listed.expand().into_iter().map(move |(_, test)| (listed, test)))
            .collect();
        let mut compiled = compile(&workspace, &mut runner, &tests).await?.into_iter();
        for (listed, test) in &tests {
            if test.file.is_some() {
                match PlannedSuite::collect(&workspace, &mut runner, *listed, plan.items.len()).await? {
                    Ok((suite, items)) => {
                        plan.suites.push(suite);
                        plan.items.extend(items);
                    }
                    Err(problem) => problems.push(problem),
                }
                continue;
            }
            let bytecode = test.code.as_ref().and_then(|_| compiled.next()).transpose();
            match bytecode.and_then(|bytecode| Inline::new(test, bytecode)) {
                Ok(inline) => {
                    plan.inline.push((plan.items.len(), inline));
                    plan.items.push(Item::new(*listed, test));
                }
                Err(problem) => problems.push(problem),
            }
        }
        // Every row of a table has the fault of the table's code.
        problems.dedup();
        problems.extend(findings::implementation_problems(&workspace, &mut runner).await?);
        if problems.is_empty() {
            problems.extend(plan.problem(exercise));
            problems.extend(
                findings::outcomes(&plan.items, std::iter::repeat(Status::Skipped)).problems(&exercise.feedback),
            );
        }
        if problems.is_empty() { Ok(plan) } else { Err(Fault::of_exercise(&problems)) }
    }

    fn problem(&self, exercise: &Exercise) -> Option<Problem> {
        let message = if !exercise.is_graded() {
            "this exercise has no tests, so there is nothing to check".into()
        } else if self.items.len() > MAX_TESTS {
            format!("the exercise comes to over {MAX_TESTS} tests")
        } else if self.items.iter().all(|item| item.weight == 0.0 && item.points.is_empty())
            && !findings::carry_weight(exercise)
        {
            "every test has weight 0, so there is nothing to score".into()
        } else {
            return None;
        };
        Some(Problem::new("", message))
    }
}

/// Tries the setup, then gives the bytecode of each test that has `code`.
async fn compile(
    workspace: &Workspace<'_>,
    runner: &mut Runner<'_, impl Sandbox>,
    tests: &[(ListedTest<'_>, Test)],
) -> Result<Vec<Result<String, Problem>>, Fault> {
    let code_tests = || tests.iter().filter_map(|(listed, test)| Some((listed, test.code.as_ref()?)));
    let sources: Vec<String> = code_tests().map(|(_, code)| code.trim_start_matches('\u{feff}').into()).collect();
    let (program, count) = (workspace.program(), sources.len());
    if program.setup.is_empty() && count == 0 {
        return Ok(Vec::new());
    }
    let observation = runner.run(workspace.authors_job(Request::Compile { program, tests: sources })).await?;
    let broken = |path: &str, message: &str| Fault::of_exercise(&[Problem::new(path, message)]);
    let Some((setup, compiled)) = observation.finished.split_first().filter(|(_, compiled)| compiled.len() == count)
    else {
        let path = if observation.finished.is_empty() { "setupCode" } else { "a test did not compile" };
        return Err(broken(path, &cut_short_fault(&observation, workspace.exercise).message));
    };
    if let Some(exception) = &setup.exception {
        return Err(broken("setupCode", &exception.summary));
    }
    let results = code_tests().zip(compiled).map(|((listed, _), finished)| {
        match (&finished.exception, finished.value.as_str()) {
            (None, Some(bytecode)) => Ok(bytecode.to_owned()),
            (exception, _) => Err(listed.fault("code", finished.value.as_u64(), exception.as_ref())),
        }
    });
    Ok(results.collect())
}

impl ListedTest<'_> {
    /// The author's fault in a test's Python. Of a hidden test, only the kind of exception is told.
    pub(super) fn fault(
        &self,
        field: &str,
        line: Option<u64>,
        exception: Option<&crate::protocol::Exception>,
    ) -> Problem {
        let what = exception
            .and_then(|exception| if self.hidden { exception.classes.first() } else { Some(&exception.summary) });
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Problem::new(
            format!("{}.{field}", self.path()),
            format!("{place}{}", what.map_or("it does not load", String::as_str)),
        )
    }
}
