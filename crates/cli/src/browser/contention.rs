//! Tells a slow program from a busy machine. The sandbox's limits are wall-clock time, so load eats into them.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// As long as the period over which containers are throttled.
const PROBE: Duration = Duration::from_millis(100);
/// Below this, a slowdown is noise.
const TOLERATED_SLOWDOWN: f64 = 1.3;
/// The share of time in which something waited for a core, past which there was other load.
const TOLERATED_WAITING: f64 = 0.3;
/// Load varies, so a stretched limit has room to spare.
const HEADROOM: f64 = 1.25;

/// Observes the machine during one check.
pub struct Watch {
    started: Instant,
    waited: Option<Duration>,
}

impl Watch {
    pub fn start() -> Self {
        Self { started: Instant::now(), waited: time_waited_for_cores() }
    }

    /// After a timeout under limits stretched by `stretch`: the stretch to try again with, or `None` if it was fair.
    pub fn fair_stretch(&self, stretch: f64, is_first: bool) -> Option<f64> {
        let waited = time_waited_for_cores().zip(self.waited).map(|(now, before)| now.saturating_sub(before));
        let waiting = waited.map_or(0.0, |waited| waited.div_duration_f64(self.started.elapsed()));
        decide(stretch, slowdown(), is_first && waiting > TOLERATED_WAITING)
    }
}

/// `was_loaded` covers load that has ended since, which only Linux records.
fn decide(stretch: f64, slowdown: f64, was_loaded: bool) -> Option<f64> {
    (was_loaded || slowdown > stretch * TOLERATED_SLOWDOWN).then_some(slowdown.max(stretch) * HEADROOM)
}

/// How much longer work takes now than on an idle core. The caller's worker is idle, so this thread stands in for it.
fn slowdown() -> f64 {
    let (wall, cpu) = (Instant::now(), ThreadTime::now());
    while wall.elapsed() < PROBE {
        std::hint::spin_loop();
    }
    wall.elapsed().div_duration_f64(cpu.elapsed().max(Duration::from_millis(1)))
}

fn time_waited_for_cores() -> Option<Duration> {
    let pressure = std::fs::read_to_string("/proc/pressure/cpu").ok()?;
    pressure.lines().next()?.rsplit_once("total=")?.1.parse().ok().map(Duration::from_micros)
}

#[cfg(test)]
mod tests {
    use super::decide;

    #[test]
    fn a_timeout_stands_on_an_idle_machine_or_once_the_limit_covers_the_load() {
        assert_eq!(decide(1.0, 1.05, false), None);
        assert_eq!(decide(5.0, 4.0, false), None);
    }

    #[test]
    fn load_during_or_after_a_check_earns_another_try_with_more_time() {
        assert_eq!(decide(1.0, 4.0, false), Some(5.0));
        assert_eq!(decide(1.0, 1.0, true), Some(1.25));
    }
}
