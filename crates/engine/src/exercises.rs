//! Exercises that tasks have named, with what was prepared for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use exercise_core::exercise::Exercise;
use exercise_core::grader::Grader;
use exercise_core::result::Fault;
use exercise_core::task::Hosting;

use crate::fixtures::Fixtures;
use crate::once::Once;

const MAX_KEPT: usize = 64;
const MAX_KEPT_BYTES: usize = 64 << 20;

pub struct Prepared {
    json: String,
    pub hosting: Hosting,
    pub grader: Grader,
    fixtures: Once<(), Rc<Fixtures>, Fault>,
}

impl Prepared {
    pub fn fixtures(self: &Rc<Self>) -> impl Future<Output = Result<Rc<Fixtures>, Fault>> + use<> {
        let this = self.clone();
        self.fixtures.get((), async move {
            Fixtures::load(&this.grader.exercise.fixtures, &this.hosting.base_url).await.map(Rc::new)
        })
    }
}

/// The most recently used first.
#[derive(Default)]
pub struct Exercises(RefCell<VecDeque<Rc<Prepared>>>);

impl Exercises {
    pub fn get(&self, json: String, hosting: Hosting) -> Result<Rc<Prepared>, Fault> {
        let mut kept = self.0.borrow_mut();
        let known = kept.iter().position(|prepared| prepared.json == json && prepared.hosting == hosting);
        let prepared = match known.and_then(|index| kept.remove(index)) {
            Some(prepared) => prepared,
            None => {
                let exercise = Exercise::from_json(&json).map_err(|problems| Fault::of_exercise(&problems))?;
                Rc::new(Prepared { json, hosting, grader: Grader::new(exercise), fixtures: Once::default() })
            }
        };
        while kept.len() >= MAX_KEPT || kept.iter().map(|prepared| prepared.json.len()).sum::<usize>() > MAX_KEPT_BYTES
        {
            kept.pop_back();
        }
        kept.push_front(prepared.clone());
        Ok(prepared)
    }
}
