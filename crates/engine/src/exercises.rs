//! Exercises that tasks have named, with what was prepared for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use exercise_core::exercise::Exercise;
use exercise_core::grader::Grader;
use exercise_core::result::Fault;
use exercise_core::task::Hosting;
use js_sys::JsString;

use crate::fixtures::Fixtures;
use crate::once::Once;
use crate::pace::{CHUNK_BYTES, Pace};

const MAX_KEPT: usize = 64;
const MAX_KEPT_CHARACTERS: u32 = 64 << 20;

pub struct Prepared {
    json: JsString,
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
    pub async fn get(&self, json: JsString, hosting: Hosting) -> Result<Rc<Prepared>, Fault> {
        let prepared = match self.take(&json, &hosting) {
            Some(prepared) => prepared,
            None => {
                let exercise = parse(&json).await?;
                // Another task may have read the same text meanwhile.
                self.take(&json, &hosting).unwrap_or_else(|| {
                    Rc::new(Prepared { json, hosting, grader: Grader::new(exercise), fixtures: Once::default() })
                })
            }
        };
        let mut kept = self.0.borrow_mut();
        while kept.len() >= MAX_KEPT || kept.iter().map(|kept| kept.json.length()).sum::<u32>() > MAX_KEPT_CHARACTERS {
            kept.pop_back();
        }
        kept.push_front(prepared.clone());
        Ok(prepared)
    }

    fn take(&self, json: &JsString, hosting: &Hosting) -> Option<Rc<Prepared>> {
        let mut kept = self.0.borrow_mut();
        let index = kept.iter().position(|prepared| prepared.json == *json && prepared.hosting == *hosting)?;
        kept.remove(index)
    }
}

async fn parse(json: &JsString) -> Result<Exercise, Fault> {
    let mut pace = Pace::default();
    let (mut copy, mut start) = (String::with_capacity(json.length() as usize), 0);
    while start < json.length() {
        let end = start + CHUNK_BYTES as u32;
        // Not between the halves of a surrogate pair.
        let end = end + u32::from(json.code_point_at(end - 1).as_f64() > Some(u16::MAX.into()));
        copy += &String::from(json.slice(start, end));
        start = end;
        pace.pause_if_due().await;
    }
    let exercise = Exercise::from_json(&copy);
    pace.pause_if_due().await;
    exercise.map_err(|problems| Fault::of_exercise(&problems))
}
