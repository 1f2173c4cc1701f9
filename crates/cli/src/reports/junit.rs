//! JUnit XML, with a suite for each result.

use anyhow::Result;
use exercise_core::result::{Grade, Status};
use minijinja::context;

use super::{Graded, Output, Report, marks};
use crate::templates;

pub struct Junit {
    output: Output,
    has_begun: bool,
}

impl Junit {
    pub fn new(output: Output) -> Self {
        Self { output, has_begun: false }
    }
}

impl Report for Junit {
    fn add(&mut self, graded: &Graded) -> Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) {
            writeln!(self.output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>")?;
        }
        let mut cases = Vec::new();
        for mark in marks(&graded.result) {
            let tag = match mark.status {
                Status::Passed => "",
                Status::Failed => "failure",
                Status::Skipped => "skipped",
                Status::Errored | Status::Timeout | Status::Memory => "error",
            };
            cases.push(context! { name => mark.name, tag, message => mark.message, seconds => format!("{:.3}", mark.duration_ms / 1000.0) });
        }
        if graded.result.grade == Grade::GradingError || cases.is_empty() && graded.result.error.is_some() {
            cases.push(context! { name => "grading", tag => "error", message => graded.note(), seconds => 0 });
        }
        Ok(self
            .output
            .write_all(templates::render("junit.xml", context! { name => graded.label(), cases })?.as_bytes())?)
    }

    fn finish(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "</testsuites>")?)
    }
}
