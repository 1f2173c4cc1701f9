//! Values that are current at once for the model, and reach the view at a bounded rate.
//!
//! A person's action is drawn straight away. A flood of output, or a host that checks thousands of
//! submissions in a row, is drawn in batches.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::{ArcTrigger, Notify, Track};
use leptos::reactive::graph::Observer;

const BATCH_MS: u32 = 60;
const RUSH_BATCH_MS: u32 = 500;
/// A rush is this many tasks in a row, each started within `RUSH_GAP_MS` of the last.
const RUSH_TASKS: u32 = 8;
const RUSH_GAP_MS: f64 = 250.0;

#[derive(Default)]
pub struct Live<T> {
    value: RefCell<T>,
    changed: ArcTrigger,
}

impl<T> Live<T> {
    pub fn with<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        if Observer::get().is_some() {
            self.changed.track();
        }
        read(&self.value.borrow())
    }

    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.with(T::clone)
    }

    pub fn set(&self, value: T) {
        self.value.replace(value);
        redraw(&self.changed, true);
    }

    /// Draws what was streamed without waiting for the batch.
    pub fn redraw(&self) {
        redraw(&self.changed, true);
    }

    /// As [`Self::set`], but redraws nothing for an equal value.
    pub fn change(&self, value: T)
    where
        T: PartialEq,
    {
        if *self.value.borrow() != value {
            self.set(value);
        }
    }

    /// For changes that come many at a time: always drawn with the next batch.
    pub fn stream(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.borrow_mut());
        redraw(&self.changed, false);
    }
}

#[derive(Default)]
struct Pace {
    waiting: Vec<ArcTrigger>,
    last_task: f64,
    streak: u32,
}

thread_local! {
    static PACE: RefCell<Pace> = RefCell::default();
}

impl Pace {
    fn follows_task(&self) -> bool {
        (Date::now() - self.last_task).abs() < RUSH_GAP_MS
    }

    fn is_rush(&self) -> bool {
        self.streak >= RUSH_TASKS && self.follows_task()
    }
}

/// To be called as each check or run starts.
pub fn note_task() {
    PACE.with_borrow_mut(|pace| {
        pace.streak = if pace.follows_task() { pace.streak.saturating_add(1) } else { 1 };
        pace.last_task = Date::now();
    });
}

fn redraw(changed: &ArcTrigger, at_once: bool) {
    let is_rush = PACE.with_borrow(Pace::is_rush);
    if at_once && !is_rush {
        return changed.notify();
    }
    PACE.with_borrow_mut(|pace| {
        if pace.waiting.is_empty() {
            Timeout::new(if is_rush { RUSH_BATCH_MS } else { BATCH_MS }, draw_batch).forget();
        }
        pace.waiting.push(changed.clone());
    });
}

fn draw_batch() {
    let waiting = PACE.with_borrow_mut(|pace| std::mem::take(&mut pace.waiting));
    waiting.iter().for_each(Notify::notify);
}

/// Runs `act` once every change made so far is in the page.
pub fn after_drawing(act: Box<dyn FnOnce()>) {
    draw_batch();
    Timeout::new(0, act).forget();
}
