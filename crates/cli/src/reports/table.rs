//! For people: a line for each result, as it comes.

use anyhow::Result;
use exercise_core::result::Grade;

use super::{Graded, Mark, Output, Report, marks, shown_score};
use crate::terminal::{counted, hanging};

/// Where the last column starts.
const INDENT: usize = 26;

pub struct Table {
    output: Output,
    verbose: bool,
    graded: usize,
    correct: usize,
    ungraded: usize,
    total_score: f64,
}

impl Table {
    pub fn new(output: Output, verbose: bool) -> Self {
        Self { output, verbose, graded: 0, correct: 0, ungraded: 0, total_score: 0.0 }
    }

    fn detail(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.output, "{:INDENT$}  {}", "", hanging(text, INDENT + 4))?)
    }
}

impl Report for Table {
    fn add(&mut self, graded: &Graded) -> Result<()> {
        if self.graded + self.ungraded == 0 {
            writeln!(self.output, "Score   Passed  Grade     Submission")?;
        }
        let result = &graded.result;
        *if result.score.is_some() { &mut self.graded } else { &mut self.ungraded } += 1;
        self.correct += usize::from(result.grade == Grade::Correct);
        self.total_score += result.score.unwrap_or_default();

        let marks = marks(result);
        let passed = format!("{}/{}", marks.iter().filter(|mark| !mark.is_lost()).count(), marks.len());
        let grade = match result.grade {
            Grade::Correct => "correct",
            Grade::PartiallyCorrect => "partial",
            Grade::Incorrect => "wrong",
            Grade::GradingError => "UNGRADED",
        };
        writeln!(
            self.output,
            "{:>5}  {passed:>7}  {grade:8}  {}",
            shown_score(result.score),
            hanging(&graded.label(), INDENT)
        )?;
        if let Some(fault) = &result.error {
            self.detail(&format!("{}{}", at(fault.line), fault.message))?;
        }
        if self.verbose {
            for Mark { name, message, line, .. } in
                marks.iter().filter(|mark| mark.is_lost() && (mark.message.is_empty() || mark.message != graded.note()))
            {
                self.detail(&format!("{name}: {}{message}", at(*line)))?;
            }
            for point in &result.points {
                self.detail(&format!("point {}: {}", point.name, if point.earned { "earned" } else { "not earned" }))?;
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        if self.graded + self.ungraded > 1 {
            let mean = shown_score((self.graded > 0).then(|| self.total_score / self.graded as f64));
            let results = counted(self.graded + self.ungraded, "result");
            writeln!(
                self.output,
                "\n{results}: {} correct, {} not graded; mean score {mean}.",
                self.correct, self.ungraded
            )?;
        }
        Ok(())
    }
}

fn at(line: Option<u32>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
}
