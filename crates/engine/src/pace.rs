//! Lets the page draw and take input between the steps of long work.

use gloo_timers::future::TimeoutFuture;
use js_sys::Date;

/// How long work may hold the page's thread.
const SLICE_MS: f64 = 20.0;
/// How much to copy in one step.
pub const CHUNK_BYTES: usize = 1 << 20;

pub struct Pace {
    slice_start: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { slice_start: Date::now() }
    }
}

impl Pace {
    pub async fn pause_if_due(&mut self) {
        if Date::now() - self.slice_start > SLICE_MS {
            TimeoutFuture::new(0).await;
            *self = Self::default();
        }
    }
}
