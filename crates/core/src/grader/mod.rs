//! Grades and runs a learner's files, in any [`Sandbox`].
//!
//! [`Grader`] plans once for an exercise, running only the author's code, so that a broken
//! exercise is never mistaken for a wrong answer, nor the other way round. Every check then
//! follows that plan.

mod check;
mod findings;
mod inline;
mod needs;
mod plan;
mod run;
mod runner;
mod sheet;
mod suite;
#[cfg(test)]
mod tests;
mod trace;
mod verdict;
mod workspace;

use std::cell::OnceCell;

pub use needs::{Needs, is_pytest};
pub use runner::Sandbox;

use crate::exercise::Exercise;
use crate::result::Fault;
use crate::task::{PlannedTest, Progress};
use plan::Plan;

/// Hears of progress as it happens.
pub type Listener<'a> = &'a dyn Fn(Progress);

pub struct Grader {
    pub exercise: Exercise,
    pub needs: Needs,
    plan: OnceCell<Plan>,
}

impl Grader {
    pub fn new(exercise: Exercise) -> Self {
        Self { needs: Needs::of(&exercise), exercise, plan: OnceCell::new() }
    }

    /// Lists every test, hidden ones in full, and runs none.
    pub async fn scan(&self, sandbox: &mut impl Sandbox) -> Result<Vec<PlannedTest>, Fault> {
        Ok(self.plan(sandbox).await?.items.iter().map(|item| item.planned(true)).collect())
    }

    async fn plan(&self, sandbox: &mut impl Sandbox) -> Result<&Plan, Fault> {
        if let Some(plan) = self.plan.get() {
            return Ok(plan);
        }
        let plan = Plan::make(&self.exercise, sandbox).await?;
        Ok(self.plan.get_or_init(|| plan))
    }
}
