//! A workbook's combined score for hosts, and its contents for learners.

use std::collections::BTreeSet;

use serde::Serialize;

use super::marks::in_parts;
use super::{Member, Workbook, requirement_faults};
use crate::phrase;
use crate::phrase::Phrase;

/// `WorkbookProgress` in `assets/hosting/types.ts`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Progress {
    /// The mean over the exercises that have tests; `None` if there are none.
    pub score: Option<f64>,
    pub solved: usize,
    pub total: usize,
    pub exercises: Vec<ExerciseProgress>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct ExerciseProgress {
    pub id: String,
    /// `None` until it is checked.
    pub score: Option<f64>,
    pub solved: bool,
}

/// Everything that the workbook shows, in the learner's language.
#[derive(Debug, Serialize)]
pub struct Overview {
    pub progress: Progress,
    pub summary: String,
    pub rows: Vec<Row>,
    /// For the author.
    pub faults: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub title: String,
    /// `solved`, `partial`, `open`, `locked` or `practice`.
    pub standing: &'static str,
    pub label: String,
    /// Why the learner cannot work on it yet.
    pub lock: Option<String>,
}

impl Workbook {
    pub fn progress(&self) -> Progress {
        let graded = self.members.iter().filter(|member| member.is_graded());
        let exercises: Vec<_> = graded.map(|member| self.progress_in(member)).collect();
        let earned = exercises.iter().filter_map(|exercise| exercise.score).fold(0.0, |sum, score| sum + score);
        Progress {
            score: (!exercises.is_empty()).then(|| earned / exercises.len() as f64),
            solved: exercises.iter().filter(|exercise| exercise.solved).count(),
            total: exercises.len(),
            exercises,
        }
    }

    fn progress_in(&self, member: &Member) -> ExerciseProgress {
        let mark = self.marks.get(member.id());
        ExerciseProgress {
            id: member.id().into(),
            score: mark.map(|mark| mark.score(self.scoring)),
            solved: mark.is_some_and(|mark| mark.is_solved(self.scoring)),
        }
    }

    pub fn overview(&self, language: &str, say: impl Fn(Phrase) -> String) -> Overview {
        let listings: Vec<_> = self.members.iter().filter_map(|member| member.listing.as_ref()).collect();
        let faults = requirement_faults(&listings, self.has_loaded());
        let stay_open: BTreeSet<&String> = faults.iter().flat_map(|fault| &fault.exercises).collect();
        let row = |member: &Member| {
            let listing = member.listing.iter().filter(|listing| !stay_open.contains(&listing.id));
            let is_unmet = |id: &&String| !self.marks.get(*id).is_some_and(|mark| mark.was_solved);
            let unmet: Vec<String> = listing.flat_map(|listing| &listing.requires).filter(is_unmet).cloned().collect();
            let (standing, label) = match self.progress_in(member) {
                _ if !unmet.is_empty() => ("locked", phrase!("workbook-locked")),
                _ if !member.is_graded() => ("practice", phrase!("workbook-practice")),
                ExerciseProgress { solved: true, .. } => ("solved", phrase!("workbook-solved")),
                ExerciseProgress { score: Some(score), .. } => {
                    ("partial", phrase!("workbook-partial", percent = in_parts(score, 100.0)))
                }
                _ => ("open", phrase!("workbook-unchecked")),
            };
            let lock =
                (!unmet.is_empty()).then(|| phrase!("workbook-requires", titles = self.titles(&unmet, language)));
            Row { title: member.title(language).into(), standing, label: say(label), lock: lock.map(&say) }
        };
        let rows = self.members.iter().map(row).collect();
        let progress = self.progress();
        let summary = progress.score.map(|score| {
            let percent = in_parts(score, 100.0);
            say(phrase!("workbook-summary", solved = progress.solved, total = progress.total, percent = percent))
        });
        let faults = faults.into_iter().map(|fault| fault.message).collect();
        Overview { progress, summary: summary.unwrap_or_default(), rows, faults }
    }
}
