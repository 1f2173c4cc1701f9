//! The forms in which `grade` reports. Each takes results one at a time and keeps only what it must.

mod class_report;
mod gradebook;
mod json;
mod junit;
mod marks;
mod table;
mod tmc;

use std::fs::File;
use std::io::{LineWriter, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use exercise_core::result::CheckResult;

use crate::commands::WrongCall;
use crate::submissions::Submission;

pub use marks::{Mark, marks, test_name};
pub use tmc::tmc_name;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Junit,
    Tmc,
    Html,
}

pub struct Graded<'a> {
    /// The exercise's path.
    pub exercise: String,
    pub submission: &'a Submission,
    /// The submission has results for other exercises, too.
    pub is_one_of_several: bool,
    pub result: CheckResult,
}

impl Graded<'_> {
    fn label(&self) -> String {
        let path = &self.submission.path;
        if self.is_one_of_several { format!("{path}: {}", self.result.exercise_id) } else { path.clone() }
    }

    /// What went wrong with the work as a whole.
    fn note(&self) -> &str {
        self.result.error.as_ref().map_or("", |fault| &fault.message)
    }
}

pub trait Report {
    fn add(&mut self, graded: &Graded) -> Result<()>;

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

type Output = Box<dyn Write>;

/// One report on standard output, and one in each file.
pub fn open(format: Format, files: &[PathBuf], verbose: bool) -> Result<Vec<Box<dyn Report>>> {
    let formats = files.iter().map(|path| format_of(path)).collect::<Result<Vec<_>>>()?;
    let mut outputs: Vec<(Format, Output)> = vec![(format, Box::new(stdout()))];
    for (path, format) in files.iter().zip(formats) {
        let mut file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        if format == Format::Csv {
            // Without this mark, Excel garbles accented names.
            file.write_all("\u{feff}".as_bytes())?;
        }
        outputs.push((format, Box::new(LineWriter::new(file))));
    }
    let reports = outputs.into_iter().map(|(format, output)| -> Box<dyn Report> {
        match format {
            Format::Table => Box::new(table::Table::new(output, verbose)),
            Format::Json => Box::new(json::JsonLines(output)),
            Format::Csv => Box::new(gradebook::Gradebook::new(output)),
            Format::Junit => Box::new(junit::Junit::new(output)),
            Format::Tmc => Box::new(tmc::RunResults(output)),
            Format::Html => Box::new(class_report::ClassReport::new(output)),
        }
    });
    Ok(reports.collect())
}

fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "csv" => Format::Csv,
        "html" => Format::Html,
        "xml" => Format::Junit,
        "jsonl" => Format::Json,
        _ => bail!(WrongCall(format!("--report {}: the name must end in .csv, .html, .xml or .jsonl", path.display()))),
    })
}

/// Rounded down, so that only full marks read as 100%.
fn percent(score: f64) -> usize {
    ((score * 100.0 + 1e-9) as usize).min(if score < 1.0 { 99 } else { 100 })
}

fn shown_score(score: Option<f64>) -> String {
    score.map_or("–".into(), |score| format!("{}%", percent(score)))
}
