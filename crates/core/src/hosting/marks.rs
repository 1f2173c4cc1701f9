//! What a learner has earned in one exercise, over all their checks.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::result::Grade;
use crate::work::ExerciseWork;

/// Which of a learner's checks counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scoring {
    #[default]
    Best,
    Latest,
}

impl Scoring {
    pub fn named(name: &str) -> Option<Self> {
        let known = [("best", Self::Best), ("latest", Self::Latest)];
        known.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, scoring)| scoring)
    }
}

/// The part of a result that earns marks.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    pub exercise_id: String,
    pub grade: Grade,
    pub score: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark {
    best: f64,
    latest: f64,
    /// Some check was `CORRECT`.
    pub was_solved: bool,
}

impl Mark {
    const FIELD: &str = "mark";

    /// `None` for a check that could not judge the work.
    pub fn of(checked: &Checked) -> Option<Self> {
        let score = checked.score?;
        Self { best: score, latest: score, was_solved: checked.grade == Grade::Correct }.if_in_range()
    }

    pub fn kept_in(work: &ExerciseWork) -> Option<Self> {
        Self::deserialize(work.rest.get(Self::FIELD)?).ok()?.if_in_range()
    }

    pub fn keep_in(self, work: &mut ExerciseWork) {
        work.rest.insert(Self::FIELD.into(), json!(self));
    }

    fn if_in_range(self) -> Option<Self> {
        [self.best, self.latest].iter().all(|score| (0.0..=1.0).contains(score)).then_some(self)
    }

    pub fn followed_by(self, later: Self) -> Self {
        Self { best: self.best.max(later.best), latest: later.latest, was_solved: self.was_solved || later.was_solved }
    }

    pub fn score(self, scoring: Scoring) -> f64 {
        match scoring {
            Scoring::Best => self.best,
            Scoring::Latest => self.latest,
        }
    }

    pub fn is_solved(self, scoring: Scoring) -> bool {
        self.was_solved && self.score(scoring) == 1.0
    }
}

/// Rounds to so many parts of the whole, but never up to all of them.
pub(super) fn in_parts(score: f64, parts: f64) -> f64 {
    if score < 1.0 { (score * parts).round().min(parts - 1.0) } else { parts }
}

/// Whether the page that saved this work had seen a `CORRECT` check of it.
pub fn was_solved(work: &ExerciseWork) -> bool {
    Mark::kept_in(work).is_some_and(|mark| mark.was_solved)
}
