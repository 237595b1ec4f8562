//! The clock, the calendar, and fresh seeds.

use std::time::Duration;

use jiff::civil::DateTime;
use web_time::{Instant, SystemTime, UNIX_EPOCH};

use super::{Platform, machine};
use crate::generator::Day;

#[derive(Clone, Copy)]
pub struct SystemClock {
    /// `None` for the tests' manual clock, which advances only by [`Platform::skip`].
    began: Option<Instant>,
    skipped: Duration,
}

impl SystemClock {
    pub fn real() -> Self {
        Self { began: Some(Instant::now()), skipped: Duration::ZERO }
    }

    #[cfg(any(test, feature = "harness"))]
    pub fn manual() -> Self {
        Self { began: None, skipped: Duration::ZERO }
    }
}

impl Platform {
    /// The time since the game began.
    pub fn now(&self) -> Duration {
        self.time.skipped + self.time.began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    #[cfg(any(test, feature = "harness"))]
    pub fn skip(&mut self, time: Duration) {
        self.time.skipped += time;
    }

    /// The local date and time. The manual clock begins at noon on Wednesday 3 March 2027.
    pub fn local_time(&self) -> DateTime {
        match self.time.began {
            Some(_) => machine::local_time(),
            None => jiff::civil::date(2027, 3, 3).at(12, 0, 0, 0).saturating_add(self.time.skipped),
        }
    }

    pub fn today(&self) -> Day {
        Day(self.local_time().date())
    }

    /// The present time, in milliseconds since 1970.
    pub fn timestamp(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_millis() as i64)
    }

    pub fn fresh_seed(&self) -> u64 {
        machine::fresh_seed()
    }

    /// A name that no other window or tab of the game has.
    pub fn unique_name(&self) -> String {
        format!("{}-{}", self.timestamp(), self.fresh_seed())
    }
}
