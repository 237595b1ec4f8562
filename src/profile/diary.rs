//! The daily levels that have been won, the streak that they make, and a day's result as text to share.

use std::collections::BTreeMap;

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
    /// The day's level, whose record has the stars, so that the calendar can show stars without generating the level.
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

    /// A line on today's level and the streak, such as "Today's is done · 3-day streak".
    pub fn status(&self, today: Day) -> String {
        let state = if self.is_won(today) { "Today's is done" } else { "Today's is waiting" };
        match self.streak(today) {
            0 => state.into(),
            days => format!("{state} · {days}-day streak"),
        }
    }

    /// The result to share: a few lines that give away nothing of the level, not even its par.
    pub fn result(&self, day: Day, today: Day, progress: &Progress) -> Option<String> {
        let level = &self.won.get(&day)?.level;
        let (record, stars) = (progress.record(level), usize::from(progress.stars(level)));
        let attempt = record.best.as_ref().map(|_| record.best_attempt())?;
        let over = attempt.and_then(|attempt| attempt.losses).map(|losses| losses.lost());
        let score = match over {
            _ if stars == 3 => "par".into(),
            Some(over) => format!("{} over par", count(over, "move")),
            None => "solved".into(),
        };
        let mut line = format!("{}{} {score}", "★".repeat(stars), "☆".repeat(3 - stars));
        if let Some(attempt) = attempt {
            line += &format!(", on try {}", attempt.number);
        }
        if attempt.map_or(record.is_best_helped(), |attempt| attempt.helped) {
            line += ", with help";
        }
        let mut lines = vec![format!("keymaze daily, {day}"), line];
        if day == today && self.streak(today) > 1 {
            lines.push(format!("{}-day streak", self.streak(today)));
        }
        Some(lines.join("\n"))
    }

    fn counts(&self, day: Day) -> bool {
        self.won.get(&day).is_some_and(|win| win.on_the_day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::{Ending, Losses, RecordChange};

    const TODAY: Day = Day(jiff::civil::date(2027, 3, 1));

    #[test]
    fn a_streak_lasts_until_a_day_is_missed_and_a_late_win_does_not_mend_it() {
        let mut diary = Diary::default();
        let mut win = |ago: i32, on_the_day| {
            diary.add_win(TODAY.later(-ago), LevelId("1".into()), on_the_day);
            diary.status(TODAY)
        };
        assert_eq!(win(4, true), "Today's is waiting");
        assert_eq!(win(2, true), "Today's is waiting");
        assert_eq!(win(1, true), "Today's is waiting · 2-day streak");
        assert_eq!(win(3, false), "Today's is waiting · 2-day streak");
        assert_eq!(win(0, true), "Today's is done · 3-day streak");
        assert_eq!(win(1, false), "Today's is done · 3-day streak");
        assert_eq!((diary.streak(TODAY.later(1)), diary.streak(TODAY.later(2))), (3, 0));
    }

    #[test]
    fn a_later_win_takes_no_help_off_a_par() {
        let (mut diary, mut progress, id) = (Diary::default(), Progress::default(), LevelId("1".into()));
        let won = |route: &str| RecordChange::Won(Ending { route: route.into(), when: 0, goes_on: false });
        diary.add_win(TODAY, id.clone(), true);
        let mut result_after = |changes: Vec<RecordChange>| {
            changes.into_iter().for_each(|change| progress.apply(&id, change));
            let line = diary.result(TODAY, TODAY, &progress).unwrap().lines().nth(1).unwrap().to_owned();
            (line, progress.record(&id).has_par_without_help())
        };
        let helped_then_longer =
            vec![RecordChange::Shown, won("RR"), RecordChange::Rated { least_par: 2 }, won("RLRR")];
        assert_eq!(result_after(helped_then_longer), ("★★★ par, on try 1, with help".into(), false));
        assert_eq!(result_after(vec![won("RR")]), ("★★★ par, on try 3".into(), true));
    }

    #[test]
    fn a_result_has_the_stars_and_the_loss_but_no_route_and_no_par() {
        let (mut diary, mut progress, id) = (Diary::default(), Progress::default(), LevelId("1".into()));
        assert_eq!(diary.result(TODAY, TODAY, &progress), None);
        let ending = |route: &str| Ending { route: route.into(), when: 0, goes_on: false };
        for change in [
            RecordChange::GaveUp(ending("L")),
            RecordChange::Shown,
            RecordChange::Won(ending("RRRLRRR")),
            RecordChange::Rated { least_par: 5 },
            RecordChange::Scored { route: "RRRLRRR".into(), losses: Losses { par: 5, order: 0, walking: 2 } },
        ] {
            progress.apply(&id, change);
        }
        diary.add_win(TODAY.later(-1), id.clone(), true);
        diary.add_win(TODAY, id, true);
        assert_eq!(
            diary.result(TODAY, TODAY, &progress).unwrap(),
            "keymaze daily, Monday 1 March 2027\n★★☆ 2 moves over par, on try 2, with help\n2-day streak"
        );
    }
}
