//! The daily levels that have been won, and the streak that they make.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::{LevelId, Progress};
use crate::{generator::Day, words::count};

/// The days whose daily level has been won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diary {
    version: u32,
    won: BTreeMap<Day, DailyWin>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DailyWin {
    /// The day's level, whose record has the stars, so that the calendar can show stars without reading the level.
    level: LevelId,
    /// The level was opened on its day, and won by the end of the next. Only such a win counts for the streak.
    on_the_day: bool,
}

impl Default for Diary {
    fn default() -> Self {
        Self { version: Self::VERSION, won: BTreeMap::new() }
    }
}

impl Diary {
    pub const VERSION: u32 = 1;

    pub fn add_win(&mut self, day: Day, level: LevelId, on_the_day: bool) {
        let on_the_day = on_the_day || self.counts(day);
        self.won.insert(day, DailyWin { level, on_the_day });
    }

    pub fn merge(&mut self, other: Self) {
        for (day, win) in other.won {
            self.add_win(day, win.level, win.on_the_day);
        }
    }

    pub fn is_won(&self, day: Day) -> bool {
        self.won.contains_key(&day)
    }

    pub fn stars(&self, day: Day, progress: &Progress) -> u8 {
        self.won.get(&day).map_or(0, |win| progress.stars(&win.level))
    }

    /// How many days in a row, up to today, have an `on_the_day` win. Today breaks no streak while it is unwon.
    pub fn streak(&self, today: Day) -> usize {
        let earlier = (1..).take_while(|&ago| self.counts(today.later(-ago))).count();
        earlier + usize::from(self.counts(today))
    }

    /// A line on today's level and the streak, such as "Today's puzzle is solved · 3-day streak".
    pub fn status(&self, today: Day) -> String {
        let state = if self.is_won(today) { "Today's puzzle is solved" } else { "Today's puzzle is ready" };
        match self.streak(today) {
            0 => state.into(),
            days => format!("{state} · {days}-day streak"),
        }
    }

    /// What follows a win at the local time `now`: "3-day streak. The next one comes in about 7 hours."
    pub fn outlook(&self, now: DateTime) -> String {
        let today = Day(now.date());
        let minutes = 24 * 60 - (60 * now.hour() as usize + now.minute() as usize);
        let next = match minutes {
            _ if !self.is_won(today) => "Today's puzzle is ready.".into(),
            ..60 => format!("The next one comes in {}.", count(minutes, "minute")),
            _ => format!("The next one comes in about {}.", count((minutes + 30) / 60, "hour")),
        };
        match self.streak(today) {
            0 => next,
            days => format!("{days}-day streak. {next}"),
        }
    }

    /// Each day that has been won, with the id of its level.
    pub fn wins(&self) -> impl Iterator<Item = (Day, &LevelId)> {
        self.won.iter().map(|(&day, win)| (day, &win.level))
    }

    /// The id of the level that was won on `day`.
    pub fn won_level(&self, day: Day) -> Option<&LevelId> {
        Some(&self.won.get(&day)?.level)
    }

    fn counts(&self, day: Day) -> bool {
        self.won.get(&day).is_some_and(|win| win.on_the_day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TODAY: Day = Day(jiff::civil::date(2027, 3, 1));

    #[test]
    fn a_streak_lasts_until_a_day_is_missed_and_a_late_win_does_not_mend_it() {
        let mut diary = Diary::default();
        let mut win = |ago: i32, on_the_day| {
            diary.add_win(TODAY.later(-ago), LevelId("1".into()), on_the_day);
            diary.status(TODAY)
        };
        assert_eq!(win(4, true), "Today's puzzle is ready");
        assert_eq!(win(2, true), "Today's puzzle is ready");
        assert_eq!(win(1, true), "Today's puzzle is ready · 2-day streak");
        assert_eq!(win(3, false), "Today's puzzle is ready · 2-day streak");
        assert_eq!(win(0, true), "Today's puzzle is solved · 3-day streak");
        assert_eq!(win(1, false), "Today's puzzle is solved · 3-day streak");
        assert_eq!((diary.streak(TODAY.later(1)), diary.streak(TODAY.later(2))), (3, 0));
    }

    #[test]
    fn the_outlook_has_the_streak_and_the_time_until_midnight() {
        let mut diary = Diary::default();
        assert_eq!(diary.outlook(TODAY.0.at(9, 0, 0, 0)), "Today's puzzle is ready.");
        diary.add_win(TODAY, LevelId("1".into()), true);
        assert_eq!(
            diary.outlook(TODAY.0.at(17, 10, 0, 0)),
            "1-day streak. The next one comes in about 7 hours."
        );
        assert_eq!(diary.outlook(TODAY.0.at(23, 59, 0, 0)), "1-day streak. The next one comes in 1 minute.");
    }
}
