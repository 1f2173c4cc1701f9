//! Values that are current at once for the model, and reach the view at a bounded rate.
//!
//! A person's action is drawn straight away. A flood of output, or a host that checks thousands of
//! submissions in a row, is drawn in batches.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use leptos::prelude::{ArcTrigger, Notify, Track};
use leptos::reactive::graph::Observer;

const BATCH_MS: u32 = 80;
/// How many redraws may come in quick succession before batching starts.
const BURST: f64 = 10.0;
/// Changes this close together are drawn together.
const SAME_REDRAW_MS: f64 = 2.0;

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

    /// As [`Self::set`], for what must never wait for a batch.
    pub fn set_now(&self, value: T) {
        self.value.replace(value);
        self.changed.notify();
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
    last_redraw: f64,
    /// Grows by one with each redraw and shrinks by one in each `BATCH_MS`.
    debt: f64,
}

thread_local! {
    static PACE: RefCell<Pace> = RefCell::default();
}

impl Pace {
    fn allows_redraw(&mut self) -> bool {
        let now = js_sys::Date::now();
        let elapsed = (now - self.last_redraw).abs();
        if elapsed < SAME_REDRAW_MS {
            return true;
        }
        let debt = (self.debt - elapsed / f64::from(BATCH_MS)).max(0.0);
        if debt < BURST {
            (self.debt, self.last_redraw) = (debt + 1.0, now);
            return true;
        }
        false
    }
}

fn redraw(changed: &ArcTrigger, at_once: bool) {
    if at_once && PACE.with_borrow_mut(Pace::allows_redraw) {
        return changed.notify();
    }
    PACE.with_borrow_mut(|pace| {
        if pace.waiting.is_empty() {
            Timeout::new(BATCH_MS, draw_batch).forget();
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
