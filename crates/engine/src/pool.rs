//! Keeps the number of workers bounded, however many exercises a page has.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::AbortHandle;

use crate::worker::{Recipe, Worker};

pub struct Pool {
    size: Cell<usize>,
    seats_taken: Cell<usize>,
    queue: RefCell<VecDeque<oneshot::Sender<Seat>>>,
    /// The least recently used first. Some may still be starting.
    idle: RefCell<Vec<Worker>>,
    /// Runs that wait for someone to type, the longest waiting first.
    unattended: RefCell<VecDeque<std::rc::Weak<AbortHandle>>>,
    released: Cell<bool>,
}

/// The right to use one worker.
pub struct Seat(Rc<Pool>);

impl Pool {
    pub fn new(size: usize) -> Self {
        Self {
            size: size.into(),
            seats_taken: 0.into(),
            queue: RefCell::default(),
            idle: RefCell::default(),
            unattended: RefCell::default(),
            released: false.into(),
        }
    }

    /// First come, first served.
    pub async fn seat(self: &Rc<Self>) -> Seat {
        let (sender, seat) = oneshot::channel();
        self.queue.borrow_mut().push_back(sender);
        self.admit();
        seat.await.expect("the pool keeps each sender until it sends")
    }

    fn admit(self: &Rc<Self>) {
        self.queue.borrow_mut().retain(|waiting| !waiting.is_canceled());
        while self.seats_taken.get() < self.size.get() {
            let Some(waiting) = self.queue.borrow_mut().pop_front() else { return };
            self.seats_taken.update(|taken| taken + 1);
            let _ = waiting.send(Seat(self.clone()));
        }
        // Programs left at a prompt would hold their seats for ever.
        let mut unattended = self.unattended.borrow_mut();
        unattended.retain(|run| run.strong_count() > 0);
        if unattended.len() >= self.size.get()
            && !self.queue.borrow().is_empty()
            && let Some(oldest) = unattended.pop_front().and_then(|run| run.upgrade())
        {
            oldest.abort();
        }
    }

    /// While the returned value lives, the run may be stopped if every seat is held by such a run.
    pub fn mark_unattended(self: &Rc<Self>, stop: AbortHandle) -> Rc<AbortHandle> {
        let stop = Rc::new(stop);
        self.unattended.borrow_mut().push_back(Rc::downgrade(&stop));
        self.admit();
        stop
    }

    pub fn set_size(self: &Rc<Self>, size: usize) {
        self.size.set(size);
        self.admit();
    }

    /// Ends the idle workers, and keeps none until [`Self::resume`].
    pub fn release(&self) {
        self.released.set(true);
        self.idle.take();
    }

    pub fn resume(&self) {
        self.released.set(false);
    }
}

impl Seat {
    /// An idle worker made from `recipe`, or else a new one in place of the least used.
    pub fn worker(&self, recipe: &Recipe) -> Worker {
        let pool = &self.0;
        let mut idle = pool.idle.borrow_mut();
        if let Some(index) = idle.iter().rposition(|worker| worker.recipe == *recipe) {
            return idle.remove(index);
        }
        let surplus = (idle.len() + pool.seats_taken.get()).saturating_sub(pool.size.get()).min(idle.len());
        idle.drain(..surplus);
        Worker::start(recipe.clone())
    }

    /// `make` gives the worker to keep for the next task.
    pub fn keep(&self, make: impl FnOnce() -> Worker) {
        if !self.0.released.get() {
            self.0.idle.borrow_mut().push(make());
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.seats_taken.update(|taken| taken - 1);
        self.0.admit();
    }
}
