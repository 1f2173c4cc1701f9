//! A learner's marks and work across the exercises of a page.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;

use super::marks::Mark;
use super::{Checked, Member, Report, Scoring};
use crate::phrase;
use crate::phrase::Phrase;
use crate::work::{ExerciseWork, UnreadableWork, Work};

/// The largest file of work, or state from a platform, that is read.
pub const MAX_WORK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Workbook {
    pub name: String,
    pub scoring: Scoring,
    /// Marks then come only from the platform and from this visit's checks. A draft or a file may
    /// be someone else's, or from an attempt that the teacher has deleted.
    pub is_on_platform: bool,
    pub(super) members: Vec<Member>,
    pub(super) marks: BTreeMap<String, Mark>,
    /// The work that the platform holds; `None` until it has said.
    held: Option<BTreeMap<String, ExerciseWork>>,
    held_score: Option<f64>,
    /// The exercises worked on in this visit. For the others, the platform's work stands.
    touched: BTreeSet<String>,
    has_checked: bool,
    /// Work that waits for its exercise to load, and whether it is from a file.
    waiting: BTreeMap<String, (ExerciseWork, bool)>,
}

/// Work for an element's `offerState`, which leaves the choice to a learner who has other work there.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub index: usize,
    pub state: ExerciseWork,
    pub save_draft: bool,
}

impl Workbook {
    pub fn set_members(&mut self, members: Vec<Member>) {
        if !self.is_on_platform {
            members.iter().filter_map(Member::last_check).for_each(|checked| self.record(&checked));
        }
        self.members = members;
    }

    pub fn checked(&mut self, checked: &Checked) {
        if checked.score.is_some() {
            self.record(checked);
            self.edited(&checked.exercise_id);
            self.has_checked = true;
        }
    }

    pub fn edited(&mut self, id: &str) {
        self.touched.insert(id.into());
    }

    fn record(&mut self, checked: &Checked) {
        if let Some(mark) = Mark::of(checked) {
            let earlier = self.marks.entry(checked.exercise_id.clone()).or_default();
            *earlier = earlier.followed_by(mark);
        }
    }

    fn add_earlier_marks(&mut self, work: &Work) {
        for (id, earlier) in work.exercises.iter().filter_map(|(id, work)| Some((id, Mark::kept_in(work)?))) {
            self.marks.entry(id.clone()).and_modify(|mark| *mark = earlier.followed_by(*mark)).or_insert(earlier);
        }
    }

    /// Joins the marks with those that this browser has stored, and gives what it should store now.
    pub fn join_stored_marks(&mut self, stored: &str) -> Option<Work> {
        if self.is_on_platform {
            return None;
        }
        let stored = Work::from_json(stored).ok();
        stored.iter().for_each(|stored| self.add_earlier_marks(stored));
        Some(self.with_marks(BTreeMap::new(), None)).filter(|work| !work.exercises.is_empty())
    }

    /// For when another learner takes over the page.
    pub fn forget_learner(&mut self) {
        if !self.is_on_platform {
            *self = Self { name: std::mem::take(&mut self.name), scoring: self.scoring, ..Self::default() };
        }
    }

    /// Everything, for the learner to hand in or to carry to another device.
    pub fn work(&self, learner: &str) -> Work {
        let mut exercises = self.held.clone().unwrap_or_default();
        exercises.extend(self.waiting.iter().map(|(id, (work, _))| (id.clone(), work.clone())));
        exercises.extend(self.members.iter().filter_map(|member| Some((member.id().into(), member.state.clone()?))));
        self.with_marks(exercises, Some(learner.trim().to_owned()).filter(|name| !name.is_empty()))
    }

    fn with_marks(&self, mut exercises: BTreeMap<String, ExerciseWork>, learner: Option<String>) -> Work {
        for (id, mark) in &self.marks {
            mark.keep_in(exercises.entry(id.clone()).or_default());
        }
        Work::new(self.name.clone(), learner, exercises)
    }

    /// Takes in a file of work. Either way the phrase tells the learner what happened.
    pub fn open(&mut self, json: &str) -> Result<Phrase, Phrase> {
        let work = if json.len() > MAX_WORK_BYTES { Err(UnreadableWork::NotWork) } else { Work::from_json(json) };
        let work = work.map_err(|unreadable| match unreadable {
            UnreadableWork::NotWork => phrase!("workbook-not-work"),
            UnreadableWork::Newer(_) => phrase!("workbook-newer"),
            UnreadableWork::Damaged(_) => phrase!("workbook-damaged"),
        })?;
        if work.workbook != self.name {
            return Err(phrase!("workbook-other", name = work.workbook));
        }
        if !self.is_on_platform {
            self.add_earlier_marks(&work);
        }
        self.waiting.extend(work.exercises.into_iter().map(|(id, work)| (id, (work, true))));
        Ok(if self.is_on_platform { phrase!("workbook-opened-on-platform") } else { phrase!("workbook-opened") })
    }

    /// Takes in what the platform holds, however late. `None` means that it holds no work.
    pub fn resume(&mut self, report: Option<Report>) {
        let held = report.map(|report| {
            self.resume_score(report.score);
            self.add_earlier_marks(&report.work);
            report.work.exercises
        });
        for (id, work) in self.held.insert(held.unwrap_or_default()).iter() {
            self.waiting.entry(id.clone()).or_insert_with(|| (work.clone(), false));
        }
    }

    pub(super) fn resume_score(&mut self, score: Option<f64>) {
        self.held_score = higher(self.held_score, score.filter(|score| (0.0..=1.0).contains(score)));
    }

    /// The waiting work whose exercises are here, and which holds something that they lack.
    pub fn take_offers(&mut self) -> Vec<Offer> {
        let offers = self.members.iter().enumerate().filter_map(|(index, member)| {
            let current = member.state.as_ref()?;
            let (mut state, save_draft) = self.waiting.remove(member.id())?;
            if state.files.is_empty() || state.files == current.files || member.is_starter(&state.files) {
                return None;
            }
            state.rest.extend([("version".into(), json!(1)), ("exerciseId".into(), json!(member.id()))]);
            if self.is_on_platform {
                state.rest.remove("result");
            }
            if save_draft && member.is_starter(&current.files) {
                self.touched.insert(member.id().into());
            }
            Some(Offer { index, state, save_draft })
        });
        offers.collect()
    }

    /// `None` if there is no news. A platform that has not said what it holds hears only of checks.
    pub fn report(&self) -> Option<Report> {
        if self.touched.is_empty() || (self.held.is_none() && !self.has_checked) {
            return None;
        }
        let mut exercises = self.held.clone().unwrap_or_default();
        for member in self.members.iter().filter(|member| self.touched.contains(member.id())) {
            let Some(mut work) = member.state.clone() else { continue };
            work.rest.retain(|field, _| ["starter", "hintsShown"].contains(&field.as_str()));
            if member.is_starter(&work.files) {
                work.files.clear();
            }
            exercises.insert(member.id().into(), work);
        }
        let progress = self.progress();
        let score = progress.score.filter(|_| !self.marks.is_empty());
        // The marks of an exercise that did not load are missing from the score.
        let may_fall = self.scoring == Scoring::Latest && score.is_some() && self.has_loaded();
        Some(Report {
            score: if may_fall { score } else { higher(score, self.held_score) },
            is_complete: progress.solved == progress.total,
            work: self.with_marks(exercises, None),
        })
    }

    pub(super) fn has_loaded(&self) -> bool {
        self.members.iter().all(|member| member.listing.is_some())
    }

    /// The titles of these exercises, as a list for a sentence.
    pub fn titles(&self, ids: &[String], language: &str) -> String {
        let member = |id: &str| self.members.iter().find(|member| member.id() == id);
        let titles = ids.iter().map(|id| member(id).map_or(id.as_str(), |member| member.title(language)));
        titles.collect::<Vec<_>>().join(", ")
    }
}

fn higher(one: Option<f64>, other: Option<f64>) -> Option<f64> {
    one.into_iter().chain(other).reduce(f64::max)
}
