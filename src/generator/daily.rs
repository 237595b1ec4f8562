//! The daily level: the same for everyone, from a stored list or from the date's recipe.

use std::fmt;

use jiff::{
    Span,
    civil::{Date, Weekday, date},
};
use serde::{Deserialize, Serialize};

use super::{Difficulty, GenerateError, Recipe};
use crate::{
    level::{Level, RawLevel},
    maze::Kind,
    solver::Budget,
};

/// A line for each day: the date, the rows with `/` between them, and the name. Players' records belong to these grids,
/// so no line ever changes. Before a change to the generator, add the days that can have been played.
const STORED: &str = include_str!("../../assets/dailies.txt");

/// A date in the player's own calendar. It prints as "Saturday 26 December 2026".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Day(pub Date);

impl Day {
    /// Where the calendar begins.
    pub const FIRST: Self = Self(date(2026, 1, 1));

    /// The day's level, with a note that says what it has.
    pub fn sheet(self, budget: &Budget) -> Result<RawLevel, GenerateError> {
        let mut recipe = self.recipe();
        let mut sheet = match self.stored() {
            Some(sheet) => sheet,
            None => recipe.generate(budget)?.to_raw(),
        };
        // Some stored levels have a gate and no switch, or a toll and no coin.
        let incomplete: Vec<Kind> =
            sheet.warnings().iter().filter_map(|warning| warning.lacking?.kind()).collect();
        recipe.tiles =
            recipe.tiles.iter().filter(|kind| !incomplete.contains(kind)).collect::<Vec<_>>().into();
        sheet.details.note = recipe.summary();
        Ok(sheet)
    }

    /// Whether its level comes from the list, and so need not be the one that its recipe gives.
    pub fn is_stored(self) -> bool {
        self.stored().is_some()
    }

    fn stored(self) -> Option<RawLevel> {
        let date = format!("{} ", self.0);
        let (rows, name) = STORED.lines().find_map(|line| line.strip_prefix(&date))?.split_once(' ')?;
        let mut sheet = Level::parse(format!("Level(grid: {:?})", rows.split('/').collect::<Vec<_>>()))
            .expect("a test reads every stored level")
            .to_raw();
        sheet.details.name = name.into();
        Some(sheet)
    }

    pub fn recipe(self) -> Recipe {
        let (side, keys, difficulty, kinds) = match self.0.weekday() {
            Weekday::Monday => (7, 3, Difficulty::Medium, 1),
            Weekday::Tuesday => (7, 4, Difficulty::Hard, 1),
            Weekday::Wednesday => (9, 4, Difficulty::Hard, 1),
            Weekday::Thursday => (9, 4, Difficulty::Hard, 2),
            Weekday::Friday => (9, 5, Difficulty::Hard, 2),
            Weekday::Saturday => (11, 6, Difficulty::Hard, 2),
            Weekday::Sunday => (11, 6, Difficulty::Hard, 3),
        };
        // The first kind moves on by one each day, and the gap to the others each week.
        let number = self.0.duration_since(Self::FIRST.0).as_hours() / 24;
        let gap = 1 + i64::from(self.0.iso_week_date().week()) % 4;
        let kind = |index: i64| Kind::ALL[(number + index * gap).rem_euclid(Kind::ALL.len() as i64) as usize];
        let tiles: Vec<Kind> = (0..kinds).map(kind).collect();
        let seed =
            i64::from(self.0.year()) * 10_000 + i64::from(self.0.month()) * 100 + i64::from(self.0.day());
        Recipe { tiles: tiles.into(), ..Recipe::new(seed.unsigned_abs(), (side, side), keys, difficulty) }
    }

    pub fn later(self, days: i32) -> Self {
        Self(self.0.saturating_add(Span::new().days(days)))
    }

    /// The first day of this month, or of one before or after it.
    pub fn month_start(self, months_later: i32) -> Self {
        Self(self.0.first_of_month().saturating_add(Span::new().months(months_later)))
    }

    /// The weeks of its month, each from Monday, with `None` for the days of other months.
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
