//! Days of the calendar, and each day's level: the same for everyone, from a stored list or from the date's recipe.

use std::fmt;

use jiff::{
    Span,
    civil::{Date, Weekday, date},
};
use serde::{Deserialize, Serialize};

use super::{Difficulty, GenerateError, Recipe};
use crate::{
    level::{LevelDetails, RawLevel},
    maze::{Grid, Kind},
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
    /// The last day of [`STORED`], which has every day from the first.
    const LAST_STORED: Self = Self(date(2027, 1, 31));

    /// The day's level, with a note that says what the level has.
    pub fn raw_level(self, budget: &Budget) -> Result<RawLevel, GenerateError> {
        let mut recipe = self.recipe();
        let mut level = match self.stored() {
            Some(level) => level,
            None => recipe.generate(budget)?.to_raw(),
        };
        // Some stored levels have a gate and no switch, or a toll and no coin. The note leaves such a kind out.
        let incomplete: Vec<Kind> =
            level.warnings().iter().filter_map(|warning| warning.lacking?.kind()).collect();
        recipe.tiles =
            recipe.tiles.iter().filter(|kind| !incomplete.contains(kind)).collect::<Vec<_>>().into();
        level.details.note = recipe.summary();
        Ok(level)
    }

    /// Whether the day's level comes from the stored list, and not from the day's recipe.
    pub fn is_stored(self) -> bool {
        (Self::FIRST..=Self::LAST_STORED).contains(&self)
    }

    fn stored(self) -> Option<RawLevel> {
        let date = format!("{} ", self.0);
        let (rows, name) = STORED.lines().find_map(|line| line.strip_prefix(&date))?.split_once(' ')?;
        let tiles = Grid::from_rows(rows.split('/')).expect("a test reads every stored level");
        Some(RawLevel { details: LevelDetails { name: name.into(), ..LevelDetails::default() }, tiles })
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
        // The first kind moves on by one each day, and the gap to the other kinds each week.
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
