use std::path::PathBuf;

use anyhow::Result;
use exercise_core::task::PlannedTest;
use serde_json::json;

use super::{RunOptions, Verdict, print_line};
use crate::catalog::{self, Found};
use crate::parallel;
use crate::reports::{test_name, tmc_name};
use crate::terminal::{counted, printable};

#[derive(clap::Args)]
pub struct Args {
    /// Exercises, or folders that hold them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// `json` and `tmc` print one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Tmc,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let exercises = catalog::find(&args.paths)?;
    let (engine, runnables) = args.options.start(&exercises, exercises.len())?;
    let mut faults = 0;
    parallel::in_order(
        exercises.iter().zip(&runnables),
        engine.jobs,
        |(found, runnable)| {
            Ok(match runnable {
                Ok(exercise) => match engine.scan(exercise)? {
                    Ok(tests) => Ok(describe(found, &exercise.id, &tests, args.format)),
                    Err(fault) => Err(format!("{}: {}", found.shown(), fault.message)),
                },
                Err(flaws) => Err(found.describe(flaws)),
            })
        },
        |scanned| match scanned {
            Ok(description) => print_line(description),
            Err(fault) => {
                faults += 1;
                eprintln!("error: {}", printable(&fault));
                Ok(())
            }
        },
    )?;
    Ok(Verdict::of(faults))
}

fn describe(found: &Found, id: &str, tests: &[PlannedTest], format: Format) -> String {
    let name = |test: &PlannedTest| test.name.as_ref().map_or("", |name| name.in_language("en")).to_owned();
    match format {
        Format::Json => json!({ "exercise": found.shown(), "exerciseId": id, "tests": tests }).to_string(),
        Format::Tmc => {
            let tests: Vec<_> = tests
                .iter()
                .map(|test| json!({ "name": tmc_name(test.file.as_deref(), &name(test)), "points": test.points }))
                .collect();
            json!({ "name": id, "tests": tests }).to_string()
        }
        Format::Table => {
            let lines = tests.iter().map(|test| {
                let points = if test.points.is_empty() {
                    String::new()
                } else {
                    format!("  points: {}", test.points.join(", "))
                };
                let visibility = if test.hidden { "hidden" } else { "visible" };
                format!(
                    "\n  {visibility:7}  weight {}  {}{points}",
                    test.weight,
                    test_name(test.file.as_deref(), &name(test))
                )
            });
            printable(&format!("{}: {}{}", found.shown(), counted(tests.len(), "test"), lines.collect::<String>()))
        }
    }
}
