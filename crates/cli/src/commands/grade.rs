use std::path::PathBuf;

use anyhow::{Result, bail};
use exercise_core::exercise::Exercise;
use exercise_core::result::{CheckResult, Fault, FaultKind, Grade};

use super::{RunOptions, Runnable, Verdict, WrongCall};
use crate::browser::Engine;
use crate::catalog::{self, Found};
use crate::parallel;
use crate::reports::{self, Format, Graded};
use crate::submissions::{self, Attempt, Course, Submission};

/// Earns nothing under any exercise, so it stands in for work that Python could not even read.
const UNREADABLE_CODE: &str = ")";

#[derive(clap::Args)]
pub struct Args {
    /// An exercise, or a folder that holds several
    exercise: PathBuf,
    /// Files, folders, work saved from a workbook, or zips from Moodle or Canvas [default: the learner's files in each exercise's own folder]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// What to print; `json` and `tmc` print one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also write a .csv, .html, .xml (JUnit) or .jsonl file; may be repeated
    #[arg(long, value_name = "FILE")]
    report: Vec<PathBuf>,
    /// In the table, show each lost mark even for a whole class
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let mut exercises = catalog::find(std::slice::from_ref(&args.exercise))?;
    if exercises.len() > 1 {
        exercises.retain(|found| found.imported.as_ref().map_or(true, |imported| imported.exercise.is_graded()));
    }
    let course = Course::new(&exercises);
    let submissions = match &args.submissions[..] {
        [] => exercises.iter().map(submissions::in_place).collect(),
        paths => {
            if let Some((&index, flaw)) = catalog::repeated_ids(&exercises).first_key_value() {
                bail!("{}", exercises[index].placed(flaw));
            }
            submissions::find(paths, &course)?
        }
    };
    let pairs: Vec<(usize, usize)> = if args.submissions.is_empty() {
        (0..exercises.len()).map(|index| (index, index)).collect()
    } else {
        (0..submissions.len())
            .flat_map(|submission| (0..exercises.len()).map(move |exercise| (submission, exercise)))
            .collect()
    };
    if pairs.is_empty() {
        bail!(WrongCall("there is nothing to grade: no submission, or no exercise with tests, was found".into()));
    }
    let (engine, runnables) = args.options.start(&exercises, pairs.len())?;
    // Only now, so that a missing browser empties no earlier report.
    let mut reports = reports::open(args.format, &args.report, args.verbose || pairs.len() == 1)?;
    let mut ungraded = 0;
    parallel::in_order(
        pairs.into_iter(),
        engine.jobs,
        |(submission, exercise)| {
            let (submission, found) = (&submissions[submission], &exercises[exercise]);
            let result = grade(&engine, found, &runnables[exercise], submission, &course)?;
            Ok(Graded {
                exercise: found.shown(),
                submission,
                is_one_of_several: exercises.len() > 1 && !args.submissions.is_empty(),
                result,
            })
        },
        |graded| {
            ungraded += usize::from(graded.result.grade == Grade::GradingError);
            reports.iter_mut().try_for_each(|report| report.add(&graded))
        },
    )?;
    reports.iter_mut().try_for_each(|report| report.finish())?;
    Ok(Verdict::of(ungraded))
}

fn grade(
    engine: &Engine,
    found: &Found,
    runnable: &Runnable,
    submission: &Submission,
    course: &Course,
) -> Result<CheckResult> {
    let (imported, exercise) = match (&found.imported, runnable) {
        (Ok(imported), Ok(exercise)) => (imported, exercise),
        (Err(flaws), _) | (_, Err(flaws)) => {
            let id = found.imported.as_ref().map_or_else(|_| found.shown(), |imported| imported.exercise.id.clone());
            return Ok(CheckResult::ungraded(&id, "", Fault::new(FaultKind::Exercise, found.describe(flaws))));
        }
    };
    match submission.attempt(found, imported, course) {
        Attempt::Code { files, fixtures } if fixtures.is_empty() => engine.check(exercise, &files),
        Attempt::Code { files, mut fixtures } => {
            let given: Vec<_> = exercise
                .fixtures
                .iter()
                .filter(|given| fixtures.iter().all(|own| own.path != given.path))
                .cloned()
                .collect();
            fixtures.extend(given);
            let extended = Exercise { fixtures, ..exercise.clone() };
            // A learner's file may be named like one of the exercise's folders.
            engine.check(if extended.problems().is_empty() { &extended } else { exercise }, &files)
        }
        Attempt::Worthless { code, fault } => worthless(engine, exercise, code, fault),
        Attempt::Unclear(reason) => {
            Ok(CheckResult::ungraded(&exercise.id, "", Fault::new(FaultKind::Infrastructure, reason)))
        }
    }
}

/// A result like that for a syntax error, with the true reason in its place.
fn worthless(engine: &Engine, exercise: &Exercise, code: String, fault: Fault) -> Result<CheckResult> {
    let mut files = exercise.starter();
    files.insert(exercise.entry_file.clone(), UNREADABLE_CODE.into());
    let mut result = engine.check(exercise, &files)?;
    if result.grade != Grade::GradingError {
        for detail in result.tests.iter_mut().filter_map(|test| test.detail.as_mut()) {
            (detail.message, detail.phrase, detail.error, detail.explanation) =
                (Some(fault.message.clone()), None, None, None);
        }
        result = CheckResult { error: Some(fault), style: None, stderr: String::new(), ..result };
    }
    Ok(CheckResult { code, files: Default::default(), ..result })
}
