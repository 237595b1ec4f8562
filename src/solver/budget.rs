//! How much time and memory a search may take, and the means to cancel it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

// `std::time::Instant`, except in a browser, where the standard clock panics.
use web_time::Instant;

/// Limits on a search. The clock starts when the budget is made; clones share it, and are cancelled together.
#[derive(Clone, Debug)]
pub struct Budget {
    timeout: Duration,
    deadline: Option<Instant>,
    max_memory: usize,
    cancelled: Arc<AtomicBool>,
}

/// The budget ended before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BudgetExceeded;

impl Budget {
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);
    pub(crate) const DEFAULT_MEMORY: usize = 1 << 30;

    /// A budget of `timeout` from now and `max_memory` bytes.
    pub fn new(timeout: Duration, max_memory: usize) -> Self {
        Self { timeout, deadline: Instant::now().checked_add(timeout), max_memory, cancelled: Arc::default() }
    }

    /// Ends every search that runs on this budget or a clone of it. Call it from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// A part of this budget that ends after `timeout` at the latest.
    pub(crate) fn at_most(&self, timeout: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(timeout)].into_iter().flatten().min();
        Self { timeout: self.timeout.min(timeout), deadline, ..self.clone() }
    }

    /// A part of this budget, with its time divided by `parts`.
    pub(crate) fn part(&self, parts: u32) -> Self {
        self.at_most(self.timeout / parts)
    }

    /// A part of this budget that leaves `1 / parts` of the time over.
    pub(crate) fn all_but_part(&self, parts: u32) -> Self {
        self.at_most(self.timeout - self.timeout / parts)
    }

    /// The same budget, with at most this much memory.
    pub(crate) fn with_memory(&self, bytes: usize) -> Self {
        Self { max_memory: self.max_memory.min(bytes), ..self.clone() }
    }

    /// The same budget, less the `bytes` that something else holds.
    pub(crate) fn without_memory(&self, bytes: usize) -> Self {
        self.with_memory(self.max_memory.saturating_sub(bytes))
    }

    /// The same budget with half of the memory. An earlier search still holds some, and what that search has freed may
    /// not have gone back to the system.
    pub(crate) fn after_another_search(&self) -> Self {
        self.with_memory(self.max_memory / 2)
    }

    pub(crate) fn max_memory(&self) -> usize {
        self.max_memory
    }

    /// The bytes that a search's tables may hold. A table that doubles is briefly there in both sizes, so the tables
    /// get a third of the memory limit.
    pub(crate) fn max_table_bytes(&self) -> usize {
        self.max_memory / 3
    }

    /// Fails if the time is up, the budget is cancelled, or a search's tables hold too many `bytes`.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), BudgetExceeded> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.is_cancelled() || bytes > self.max_table_bytes() {
            Err(BudgetExceeded)
        } else {
            Ok(())
        }
    }
}

/// Ten seconds and 1 GiB.
impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TIME, Self::DEFAULT_MEMORY)
    }
}
