//! Days of the calendar.

use std::fmt;

use jiff::{
    Span,
    civil::{Date, date},
};
use serde::{Deserialize, Serialize};

/// A date in the player's own calendar. It prints as "Saturday 26 December 2026".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Day(pub Date);

impl Day {
    /// Where the calendar begins.
    pub const FIRST: Self = Self(date(2026, 1, 1));

    /// The number of the day's puzzle, which is 1 on the first day and less than 1 before it.
    pub fn number(self) -> i64 {
        self.0.duration_since(Self::FIRST.0).as_hours() / 24 + 1
    }

    pub fn later(self, days: i32) -> Self {
        Self(self.0.saturating_add(Span::new().days(days)))
    }

    /// The first day of this month, or of an earlier or later month.
    pub fn month_start(self, months_later: i32) -> Self {
        Self(self.0.first_of_month().saturating_add(Span::new().months(months_later)))
    }

    /// The weeks of this day's month, each from Monday, with `None` for the days of other months.
    pub fn weeks_of_month(self) -> Vec<Vec<Option<Self>>> {
        let first = self.month_start(0);
        let mut days = vec![None; first.0.weekday().to_monday_zero_offset() as usize];
        days.extend((0..self.0.days_in_month()).map(|later| Some(first.later(later.into()))));
        days.resize(days.len().next_multiple_of(7), None);
        days.chunks(7).map(Vec::from).collect()
    }

    /// "December 2026".
    pub fn month_name(self) -> String {
        self.0.strftime("%B %Y").to_string()
    }

    /// "Sat 26 Dec".
    pub fn short_name(self) -> String {
        self.0.strftime("%a %-d %b").to_string()
    }

    pub fn number_in_month(self) -> i8 {
        self.0.day()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%A %-d %B %Y").fmt(f)
    }
}
