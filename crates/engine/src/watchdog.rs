//! Notices a worker that has gone silent, as one does that is stuck in C and cannot read its clock.

use gloo_timers::future::TimeoutFuture;
use js_sys::Date;

const TICK_MS: u32 = 50;
/// A hidden tab ticks once a second. A longer gap means that the device slept, which is not counted.
const SLEEP_GAP_MS: f64 = 1500.0;

pub struct Watchdog {
    limit_ms: f64,
    pub elapsed_ms: f64,
    last_read: f64,
}

impl Watchdog {
    pub fn new(limit_ms: f64) -> Self {
        Self { limit_ms, elapsed_ms: 0.0, last_read: Date::now() }
    }

    pub fn read(&mut self) -> f64 {
        let now = Date::now();
        let gap = now - std::mem::replace(&mut self.last_read, now);
        self.elapsed_ms += if (0.0..SLEEP_GAP_MS).contains(&gap) { gap } else { TICK_MS.into() };
        self.elapsed_ms
    }

    pub async fn expiry(&mut self) {
        while self.read() < self.limit_ms {
            TimeoutFuture::new(TICK_MS).await;
        }
        // If the page's thread was busy, the worker's word may be waiting behind this timer.
        TimeoutFuture::new(TICK_MS).await;
    }
}
