//! One check: load the learner's files, run the plan's tests, add up the marks.

use super::findings::{self, Findings};
use super::plan::Plan;
use super::runner::{Runner, Sandbox};
use super::sheet::Sheet;
use super::workspace::Workspace;
use super::{Grader, Listener};
use crate::exercise::Files;
use crate::explain;
use crate::protocol::{Job, Request, Start};
use crate::result::{CheckResult, Fault, FaultKind, Status, TestResult};
use crate::score::{self, Mark};
use crate::task::Progress;

impl Grader {
    /// `Err` is for work that could not be judged.
    pub async fn check(
        &self,
        sandbox: &mut impl Sandbox,
        files: &Files,
        reveal_hidden: bool,
        listener: Listener<'_>,
    ) -> Result<CheckResult, Fault> {
        let exercise = &self.exercise;
        let plan = self.plan(sandbox).await?;
        listener(Progress::Started);
        let written = Workspace::new(exercise, files);
        let workspace = written.for_tests();
        let mut sheet = Sheet::new(&plan.items, reveal_hidden, listener);
        let mut runner = Runner::new(sandbox, &workspace.files, exercise.total_timeout_ms);
        let load_fault = self.run_tests(plan, &workspace, &mut runner, &mut sheet).await?;
        let findings = Findings {
            constraints: findings::check_constraints(&written, load_fault.as_ref()),
            learner_tests: findings::mark_asserts(&written, &mut runner, load_fault.as_ref()).await?,
            style: findings::check_style(&written, sandbox, load_fault.as_ref()).await?,
        };

        let tests = sheet.close();
        let counted = || plan.items.iter().zip(&tests).filter(|(_, test)| test.status != Status::Skipped);
        let forfeit = findings.forfeit();
        let earns = |test: &TestResult| test.status == Status::Passed && !forfeit;
        let points = score::points(counted().map(|(item, test)| (&item.points[..], earns(test))));
        let mut marks: Vec<Mark> = if plan.items.iter().any(|item| !item.points.is_empty()) {
            points.iter().map(|point| Mark { weight: 1.0, earned: point.earned }).collect()
        } else {
            tests.iter().map(|test| Mark { weight: test.weight, earned: earns(test) }).collect()
        };
        marks.extend(findings.marks());
        let (grade, score) = score::score(&marks);
        let mut result = CheckResult {
            grade,
            score: Some(score),
            files: if files.len() > 1 { files.clone() } else { Files::new() },
            feedback: findings::feedback(exercise, &plan.items, &tests),
            tests,
            points,
            constraints: findings.constraints,
            learner_tests: findings.learner_tests,
            style: findings.style,
            stdout: sheet.stdout,
            stderr: sheet.stderr,
            error: sheet.error,
            ..self.ungraded(files, Fault::cancelled())
        };
        explain::annotate_check(&mut result, exercise, files);
        Ok(result)
    }

    /// The result to give when a check of `files` ended in `fault`.
    pub fn ungraded(&self, files: &Files, fault: Fault) -> CheckResult {
        let code = files.get(&self.exercise.entry_file).unwrap_or(&self.exercise.starter_code);
        CheckResult::ungraded(&self.exercise.id, code, fault)
    }

    /// The job that compiles the learner's files and, if `import`, keeps the imported entry file.
    pub(super) fn load_job(&self, workspace: &Workspace, import: bool) -> Job {
        let preload = self.needs.test_imports.iter().cloned().collect();
        let start = if import { Start::CleanAndKeep } else { Start::Clean };
        Job { start, laps: 1, ..workspace.job(Request::Load { program: workspace.program(), import, preload }) }
    }

    /// Gives what kept the learner's files from loading, if anything.
    async fn run_tests(
        &self,
        plan: &Plan,
        workspace: &Workspace<'_>,
        runner: &mut Runner<'_, impl Sandbox>,
        sheet: &mut Sheet<'_>,
    ) -> Result<Option<Fault>, Fault> {
        let exercise = &self.exercise;
        let (importing, standalone): (Vec<_>, Vec<_>) = plan.inline.iter().partition(|(_, inline)| inline.imports());
        sheet.error = workspace.too_large();
        if sheet.error.is_none() {
            let import = !importing.is_empty() || exercise.learner_tests.is_some();
            let loaded = runner.run(self.load_job(workspace, import)).await?;
            sheet.keep_output(false, &loaded);
            sheet.error = loaded.fault(exercise);
        }
        let load_fault = sheet.error.clone();
        let runnable = match load_fault.clone() {
            Some(fault) if fault.kind == FaultKind::Syntax => {
                sheet.lose(&fault, 0..plan.items.len());
                return Ok(load_fault);
            }
            Some(fault) => {
                sheet.lose(&fault, importing.iter().map(|(index, _)| *index));
                standalone
            }
            // Those that import go first, while the worker still holds the import.
            None => [importing, standalone].concat(),
        };
        let jobs = runnable
            .iter()
            .map(|(index, inline)| Job { with_hidden_fixtures: plan.items[*index].hidden, ..inline.job(workspace) });
        runner
            .run_all(jobs.collect(), |position, observation| {
                let (index, inline) = runnable[position];
                sheet.keep_output(plan.items[*index].hidden, &observation);
                sheet.record(*index, inline.judge(&observation, exercise), observation.duration_ms);
            })
            .await?;
        for suite in &plan.suites {
            suite.run(workspace, runner, sheet).await?;
        }
        Ok(load_fault)
    }
}
