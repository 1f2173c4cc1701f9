//! One page for the teacher: the spread of scores, and the tests that fail most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::{Value, context};

use super::{Graded, Output, Report, marks, percent, shown_score};
use crate::templates;

const MESSAGE_CHARS: usize = 300;

pub struct ClassReport {
    output: Output,
    exercises: Vec<Tally>,
}

#[derive(Default)]
struct Tally {
    path: String,
    id: String,
    scores: Vec<f64>,
    rows: Vec<Value>,
    /// For each test, how often it failed with each message.
    failures: BTreeMap<String, BTreeMap<String, usize>>,
}

impl ClassReport {
    pub fn new(output: Output) -> Self {
        Self { output, exercises: Vec::new() }
    }
}

fn shortened(message: &str) -> String {
    message.chars().take(MESSAGE_CHARS).collect()
}

impl Report for ClassReport {
    fn add(&mut self, graded: &Graded) -> Result<()> {
        let index = self.exercises.iter().position(|tally| tally.path == graded.exercise).unwrap_or_else(|| {
            self.exercises.push(Tally {
                path: graded.exercise.clone(),
                id: graded.result.exercise_id.clone(),
                ..Tally::default()
            });
            self.exercises.len() - 1
        });
        let tally = &mut self.exercises[index];
        tally.scores.extend(graded.result.score);
        tally.rows.push(context! { learner => graded.submission.learner, score => shown_score(graded.result.score), note => shortened(graded.note()) });
        // A style fault can come many times in one result, and counts once.
        let lost: BTreeMap<_, _> = marks(&graded.result)
            .into_iter()
            // Work that is missing says nothing of which tests are hard.
            .filter(|mark| mark.is_lost() && !graded.result.code.is_empty())
            .map(|mark| (mark.name, mark.message))
            .collect();
        for (name, message) in lost {
            *tally.failures.entry(name).or_default().entry(shortened(&message)).or_default() += 1;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let exercises: Vec<Value> = self.exercises.drain(..).map(summarise).collect();
        Ok(self.output.write_all(templates::render("class-report.html", context! { exercises })?.as_bytes())?)
    }
}

fn summarise(Tally { id, mut scores, rows, failures, .. }: Tally) -> Value {
    scores.sort_by(f64::total_cmp);
    let graded = scores.len();
    let mut spread = vec![0; 11];
    scores.iter().for_each(|&score| spread[percent(score) / 10] += 1);
    let mean = (graded > 0).then(|| scores.iter().sum::<f64>() / graded as f64);
    let median = (graded > 0).then(|| f64::midpoint(scores[(graded - 1) / 2], scores[graded / 2]));
    let mut failing: Vec<(usize, &String, Option<&String>)> = failures
        .iter()
        .map(|(name, messages)| {
            (
                messages.values().sum(),
                name,
                messages.iter().max_by_key(|(_, count)| **count).map(|(message, _)| message),
            )
        })
        .collect();
    failing.sort_by_key(|(count, ..)| Reverse(*count));
    let failing: Vec<Value> =
        failing.into_iter().map(|(count, name, message)| context! { count, name, message }).collect();
    context! { id, graded, ungraded => rows.len() - graded, mean => shown_score(mean), median => shown_score(median), spread, failing, rows }
}
