//! One module for each subcommand.

mod build;
mod check;
mod export;
mod grade;
mod new;
mod scan;
mod schema;
mod serve;

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use exercise_core::exercise::Exercise;
use exercise_core::formats::Flaw;

use crate::browser::{BrowserOptions, Engine};
use crate::catalog::Found;
use crate::downloads::{Downloads, PackageOptions};
use crate::portable::Attachments;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a working exercise to start from
    New(new::Args),
    /// Prove every exercise under the paths: the solution passes, the starter does not
    Check(check::Args),
    /// Preview exercises in a page that reloads when their files change
    Serve(serve::Args),
    /// Make a static workbook that works with no internet
    Build(build::Args),
    /// Grade one submission or a class
    Grade(grade::Args),
    /// List the tests and points of exercises
    Scan(scan::Args),
    /// Print exercises in the JSON format, one a line, with their solutions and hidden tests
    Export(export::Args),
    /// Print the JSON Schema of the exercise format
    Schema,
}

/// How a command that did its job ended.
pub enum Verdict {
    Done,
    /// An exercise has a problem, or some work could not be graded.
    Faulty,
}

impl Verdict {
    fn of(faults: usize) -> Self {
        if faults == 0 { Self::Done } else { Self::Faulty }
    }
}

impl Command {
    pub fn run(self) -> Result<Verdict> {
        match self {
            Self::New(args) => new::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Build(args) => build::run(&args),
            Self::Grade(args) => grade::run(&args),
            Self::Scan(args) => scan::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Schema => schema::run(),
        }
    }
}

/// A mistake in the command line itself.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

pub fn require_existing(path: &Path) -> Result<()> {
    if !path.exists() {
        bail!(WrongCall(format!("{} does not exist; check the path", path.display())));
    }
    Ok(())
}

/// What every command that runs Python takes.
#[derive(clap::Args)]
struct RunOptions {
    #[command(flatten)]
    browser: BrowserOptions,
    #[command(flatten)]
    packages: PackageOptions,
}

/// An exercise as the engine gets it, or what keeps it from running.
type Runnable = Result<Exercise, Vec<Flaw>>;

impl RunOptions {
    /// Starts the engine for so many tasks, and gives it what the exercises would download.
    fn start(&self, exercises: &[Found], tasks: usize) -> Result<(Engine, Vec<Runnable>)> {
        let online = exercises
            .iter()
            .flat_map(|found| &found.imported)
            .any(|imported| !imported.exercise.allowed_origins.is_empty());
        let engine = Engine::start(&self.browser, tasks, online)?;
        let (downloads, mut attachments) = (Downloads::new(&self.packages), Attachments::default());
        let runnables = exercises.iter().map(|found| {
            let imported = match &found.imported {
                Ok(imported) => imported,
                Err(flaws) => return Ok(Err(flaws.clone())),
            };
            let mut exercise = Exercise { solution: None, ..imported.exercise.clone() };
            let mut problems = exercise.code_problems();
            problems.extend(attachments.gather(&mut exercise, &found.folder, &downloads)?);
            Ok(if problems.is_empty() {
                Ok(exercise)
            } else {
                Err(problems.iter().map(|problem| imported.locate(problem)).collect())
            })
        });
        let runnables = runnables.collect::<Result<_>>()?;
        engine.attach(attachments);
        Ok((engine, runnables))
    }
}

/// Writes a line to standard output. Unlike `println!`, it does not panic when the reader has gone.
fn print_line(line: impl fmt::Display) -> Result<()> {
    use std::io::Write;
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
