use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use exercise_core::exercise::{Exercise, Files, Problem};
use exercise_core::formats::{Flaw, Imported, Layout};
use exercise_core::result::{CheckResult, Fault, Grade, Status};
use serde::Serialize;

use super::{RunOptions, Runnable, Verdict, print_line};
use crate::browser::Engine;
use crate::catalog::{self, Found};
use crate::parallel;
use crate::reports::{Mark, marks};
use crate::terminal::{counted, hanging};

/// Learners' devices and answers can be this many times slower, or larger, than the author's.
const MARGIN: u32 = 4;

#[derive(clap::Args)]
pub struct Args {
    /// Exercises, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
}

#[derive(Serialize)]
struct Report {
    exercise: String,
    ok: bool,
    problems: Vec<Flaw>,
    warnings: Vec<Flaw>,
}

impl Report {
    fn table(&self) -> String {
        let lines = [("error", &self.problems), ("warning", &self.warnings)].into_iter().flat_map(|(level, flaws)| {
            flaws.iter().map(move |flaw| format!("\n  {level}: {}", hanging(&flaw.to_string(), 4)))
        });
        format!(
            "{:4}  {}{}",
            if self.ok { "ok" } else { "FAIL" },
            hanging(&self.exercise, 6),
            lines.collect::<String>()
        )
    }
}

pub fn run(args: &Args) -> Result<Verdict> {
    let exercises = catalog::find(&args.paths)?;
    let (engine, runnables) = args.options.start(&exercises, exercises.len())?;
    let repeated = catalog::repeated_ids(&exercises);
    let ids =
        exercises.iter().flat_map(|found| &found.imported).map(|imported| imported.exercise.id.as_str()).collect();
    let mut failed = 0;
    parallel::in_order(
        exercises.iter().zip(&runnables).enumerate(),
        engine.jobs,
        |(index, (found, runnable))| examine(&engine, found, runnable, &ids, repeated.get(&index)),
        |report| {
            failed += usize::from(!report.ok);
            print_line(if args.format == Format::Json { serde_json::to_string(&report)? } else { report.table() })
        },
    )?;
    if args.format == Format::Table {
        print_line(format!(
            "\nChecked {}: {} ok, {failed} with problems.",
            counted(exercises.len(), "exercise"),
            exercises.len() - failed
        ))?;
    }
    Ok(Verdict::of(failed))
}

fn examine(
    engine: &Engine,
    found: &Found,
    runnable: &Runnable,
    ids: &BTreeSet<&str>,
    repeated_id: Option<&Flaw>,
) -> Result<Report> {
    let (mut problems, mut warnings) = (Vec::from_iter(repeated_id.cloned()), Vec::new());
    problems.extend(runnable.as_ref().err().into_iter().flatten().cloned());
    if let Ok(imported) = &found.imported {
        warnings.extend(
            imported
                .unused
                .iter()
                .map(|file| Flaw::new(file, None, "the exercise does not use this file; rename, list or remove it")),
        );
        for id in imported.exercise.requires.iter().filter(|id| !ids.contains(id.as_str())) {
            warnings.push(
                imported.locate(&Problem::new("requires", format!("none of the exercises checked has the id `{id}`"))),
            );
        }
        if let Ok(exercise) = runnable {
            let mut proof = Proof { engine, imported, exercise, problems: &mut problems, warnings: &mut warnings };
            proof.prove(found.layout)?;
        }
    }
    let placed = |flaws: Vec<Flaw>| flaws.iter().map(|flaw| found.placed(flaw)).collect();
    Ok(Report {
        exercise: found.shown(),
        ok: problems.is_empty(),
        problems: placed(problems),
        warnings: placed(warnings),
    })
}

fn ran_out_of_memory(result: &CheckResult) -> bool {
    result.tests.iter().any(|test| test.status == Status::Memory)
}

/// The part of a check that runs Python.
struct Proof<'a> {
    engine: &'a Engine,
    imported: &'a Imported,
    exercise: &'a Exercise,
    problems: &'a mut Vec<Flaw>,
    warnings: &'a mut Vec<Flaw>,
}

impl Proof<'_> {
    fn flaw(&self, field: &str, message: impl Into<String>) -> Flaw {
        self.imported.locate(&Problem::new(field, message))
    }

    fn prove(&mut self, layout: Option<Layout>) -> Result<()> {
        if !self.exercise.is_graded() {
            self.warnings.push(self.flaw("", "there are no tests, so learners get Run alone"));
            return Ok(());
        }
        let solved = self.imported.exercise.solved();
        // These systems hand exercises out with no solution, and their starter is the file being worked on.
        let is_handout = solved.is_none() && matches!(layout, Some(Layout::Tmc | Layout::Ics3 | Layout::Exercism));
        let is_fair = |result: &CheckResult| result.grade != Grade::GradingError && !ran_out_of_memory(result);
        let (starter, _) = self.check_frugally(&self.exercise.starter(), is_fair)?;
        if let (Grade::GradingError, Some(fault)) = (starter.grade, &starter.error) {
            self.problems.extend(fault.message.lines().map(|line| self.author_fault(line)).collect::<Vec<_>>());
            return Ok(());
        }
        if starter.grade == Grade::Correct && !self.exercise.starter_passes {
            let flaw = self.flaw(
                "starterCode",
                "the starter already gets full marks; add a test that it fails, or set `starterPasses`",
            );
            if is_handout { self.warnings.push(flaw) } else { self.problems.push(flaw) }
        }
        match solved {
            Some(solved) => self.prove_solution(&solved)?,
            None if is_handout => {
                self.warnings.push(self.flaw("", "there is no solution, so nothing shows that the tests can be passed"))
            }
            None => self
                .problems
                .push(self.flaw("", "there is no solution; add `solution`, or a `solution.py` to a folder")),
        }
        Ok(())
    }

    /// The engine words an author's fault as `field: message`.
    fn author_fault(&self, line: &str) -> Flaw {
        let (field, message) = line.split_once(": ").filter(|(field, _)| !field.contains(' ')).unwrap_or(("", line));
        self.flaw(field, message)
    }

    /// Results do not say how much memory was used, so the first try is with a quarter of the limit.
    /// Unless its result `stands`, the full limit follows. Also tells whether that was needed.
    fn check_frugally(&self, files: &Files, stands: impl Fn(&CheckResult) -> bool) -> Result<(CheckResult, bool)> {
        let frugal =
            Exercise { memory_limit_mb: self.exercise.memory_limit_mb.div_ceil(MARGIN), ..self.exercise.clone() };
        match self.engine.check(&frugal, files)? {
            first if stands(&first) => Ok((first, false)),
            first => Ok((self.engine.check(self.exercise, files)?, ran_out_of_memory(&first))),
        }
    }

    fn prove_solution(&mut self, solved: &Files) -> Result<()> {
        let (result, is_hungry) = self.check_frugally(solved, |result| result.grade == Grade::Correct)?;
        if result.grade != Grade::Correct {
            self.report_losses(&result);
            return Ok(());
        }
        if is_hungry {
            let limit = self.exercise.memory_limit_mb;
            self.warnings.push(self.flaw(
                "memoryLimitMb",
                format!("the solution needs over a quarter of the {limit} MB; raise the limit"),
            ));
        }
        let durations = || marks(&result).into_iter().map(|mark| mark.duration_ms);
        let limits = [
            ("timeoutMs", durations().fold(0.0, f64::max), Some(self.exercise.timeout_ms)),
            ("totalTimeoutMs", durations().sum(), self.exercise.total_timeout_ms),
        ];
        for (field, used, limit) in limits {
            if let Some(limit) = limit.filter(|&limit| used * f64::from(MARGIN) > f64::from(limit)) {
                let message = format!(
                    "the solution takes {used:.0} ms, over a quarter of the {limit} ms; raise the limit for slower devices"
                );
                self.warnings.push(self.flaw(field, message));
            }
        }
        Ok(())
    }

    fn report_losses(&mut self, result: &CheckResult) {
        let lost: Vec<Mark> = marks(result).into_iter().filter(Mark::is_lost).collect();
        let mut flaws = Vec::new();
        if let Some(Fault { message, line, file, .. }) = &result.error {
            flaws.push(self.in_solution(file.as_deref(), *line, &format!("the solution fails: {message}")));
        }
        for Mark { name, message, file, line, .. } in lost {
            // What fails the whole solution is said once.
            if result.error.as_ref().is_none_or(|fault| fault.message != message) {
                flaws.push(self.in_solution(file.as_deref(), line, &format!("the solution fails `{name}`: {message}")));
            }
        }
        if flaws.is_empty() {
            flaws.push(self.flaw("solution", "the solution does not get full marks"));
        }
        self.problems.extend(flaws);
    }

    fn in_solution(&self, file: Option<&str>, line: Option<u32>, message: &str) -> Flaw {
        let file = file.unwrap_or(&self.exercise.entry_file);
        match (self.imported.origin("solution").filter(|_| file == self.exercise.entry_file), line) {
            (Some(origin), _) => Flaw::new(origin, line, message),
            (None, Some(line)) => self.flaw("solution", format!("{message} ({file}, line {line})")),
            (None, None) => self.flaw("solution", message),
        }
    }
}
