//! CSV with a row for each submission and a column for each exercise.

use anyhow::Result;

use super::{Graded, Output, Report};

pub struct Gradebook {
    writer: csv::Writer<Output>,
    /// The exercises of the first row; every row has as many.
    exercise_ids: Vec<String>,
    has_heading: bool,
    row: Option<Row>,
}

struct Row {
    /// Tells submissions apart, even one that was named twice.
    identity: usize,
    cells: [String; 3],
    scores: Vec<Option<f64>>,
    notes: Vec<String>,
}

impl Gradebook {
    pub fn new(output: Output) -> Self {
        Self { writer: csv::Writer::from_writer(output), exercise_ids: Vec::new(), has_heading: false, row: None }
    }

    fn write_row(&mut self) -> Result<()> {
        let Some(Row { cells, scores, notes, .. }) = self.row.take() else { return Ok(()) };
        if !std::mem::replace(&mut self.has_heading, true) {
            let exercises = self.exercise_ids.iter().map(String::as_str);
            self.writer.write_record(
                ["learner", "learner_id", "submission"]
                    .into_iter()
                    .chain(exercises)
                    .chain(["score", "note"])
                    .map(as_text),
            )?;
        }
        // One blank makes the mean blank: a mean of the rest would pass for a grade.
        let mean = scores.iter().copied().sum::<Option<f64>>().map(|sum| sum / scores.len() as f64);
        let numbers = scores
            .into_iter()
            .take(self.exercise_ids.len())
            .chain([mean])
            .map(|score| score.map(number).unwrap_or_default());
        Ok(self
            .writer
            .write_record(cells.iter().map(|cell| as_text(cell)).chain(numbers).chain([as_text(&notes.join("; "))]))?)
    }
}

impl Report for Gradebook {
    fn add(&mut self, graded: &Graded) -> Result<()> {
        let (submission, id) = (graded.submission, &graded.result.exercise_id);
        let identity = std::ptr::from_ref(submission).addr();
        if self.row.as_ref().is_some_and(|row| row.identity != identity) {
            self.write_row()?;
        }
        let row = self.row.get_or_insert_with(|| {
            let cells = [
                submission.learner.clone(),
                submission.learner_id.clone().unwrap_or_default(),
                submission.path.clone(),
            ];
            Row { identity, cells, scores: Vec::new(), notes: Vec::new() }
        });
        row.scores.push(graded.result.score);
        if let Some(note) = graded.note().lines().next() {
            row.notes.push(if graded.is_one_of_several { format!("{id}: {note}") } else { note.into() });
        }
        if graded.is_one_of_several && !self.has_heading {
            self.exercise_ids.push(id.clone());
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.write_row()?;
        Ok(self.writer.flush()?)
    }
}

fn number(score: f64) -> String {
    ((score * 1e6).round() / 1e6).to_string()
}

/// A spreadsheet would run a cell that starts like a formula. Where it splits cells at `;`, so does what follows one.
fn as_text(cell: &str) -> String {
    let cell = crate::terminal::printable(cell).replace(['\n', '\t'], " ");
    let parts = cell.split(';').map(|part| {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.into()
        }
    });
    parts.collect::<Vec<_>>().join(";")
}
