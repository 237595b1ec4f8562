//! Which level a day has for a player, and their result on it as text to share.

use super::{Diary, LevelId, Progress};
use crate::{
    coach::{self, WalkedLeg},
    generator::Day,
    level::Level,
    maze::Maze,
    solver::{Budget, DistanceCache},
    words::count,
};

/// The day's level. Whoever has played the level that the day had in an earlier release keeps that level.
pub fn daily_level(day: Day, progress: &Progress) -> Level {
    let has_record = |old: &Level| progress.records.contains_key(&LevelId::of(&old.maze));
    day.old_level().filter(has_record).unwrap_or_else(|| day.level())
}

/// A few lines that give away neither the route nor par. `None` unless the day has been won.
pub fn daily_result(day: Day, today: Day, diary: &Diary, progress: &Progress) -> Option<String> {
    let id = diary.won_level(day)?;
    let (record, stars) = (progress.record(id), usize::from(progress.stars(id)));
    let (route, attempt) = (&record.best.as_ref()?.route, record.best_attempt());
    let maze = Some(daily_level(day, progress).maze).filter(|maze| LevelId::of(maze) == *id);
    let legs = maze.and_then(|maze| walked_legs(&maze, route));
    let score = match &legs {
        _ if stars == 3 => "par".into(),
        Some(legs) => format!(
            "{} over par",
            count(legs.iter().map(|leg| leg.order_loss + leg.walking_loss).sum(), "move")
        ),
        None => "solved".into(),
    };
    let mut line = format!("{}{} {score}", "★".repeat(stars), "☆".repeat(3 - stars));
    if let Some(attempt) = attempt {
        line += &format!(", on try {}", attempt.number);
    }
    if attempt.map_or(record.is_best_helped(), |attempt| attempt.helped) {
        line += ", with help";
    }
    let mut lines = vec![format!("keymaze daily {}", day.number()), line];
    lines.extend(legs.map(|legs| legs.iter().map(square).collect()));
    if day == today && diary.streak(today) > 0 {
        lines.push(format!("{}-day streak", diary.streak(today)));
    }
    Some(lines.join("\n"))
}

/// The legs of a win, each from one key, coin or toll to the next. A daily level is so small that this takes no job.
fn walked_legs(maze: &Maze, route: &str) -> Option<Vec<WalkedLeg>> {
    let trail = maze.walk(&route.parse().ok()?).ok()?;
    Some(coach::review(maze, &trail, &DistanceCache::default(), &Budget::default()).ok()?.legs)
}

/// Red for a leg that went to the wrong place, yellow for one that took a longer way, and otherwise green.
fn square(leg: &WalkedLeg) -> char {
    match (leg.order_loss, leg.walking_loss) {
        (0, 0) => '🟩',
        (0, _) => '🟨',
        _ => '🟥',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::{Ending, RecordChange};

    /// A Monday, on which always going for the nearest key wins, but over par.
    const DAY: Day = Day(jiff::civil::date(2026, 1, 5));

    fn won(route: &str) -> RecordChange {
        RecordChange::Won(Ending { route: route.into(), when: 0, goes_on: false })
    }

    #[test]
    fn a_day_keeps_its_old_level_for_whoever_has_a_record_on_it() {
        let (mut progress, old) = (Progress::default(), DAY.old_level().unwrap());
        assert_eq!(daily_level(DAY, &progress), DAY.level());
        progress.apply(&LevelId::of(&old.maze), RecordChange::Attempt("D".into()));
        assert_eq!(daily_level(DAY, &progress), old);
        assert_eq!(daily_level(DAY.later(1), &progress), DAY.later(1).level());
    }

    #[test]
    fn a_result_has_a_square_for_each_leg_and_a_later_win_takes_no_help_off_a_par() {
        let level = DAY.level();
        let (id, optimal) =
            (LevelId::of(&level.maze), level.solve(&Budget::default()).route().unwrap().clone());
        let nearest =
            coach::Critique::new(&level.maze, &optimal, &DistanceCache::default(), &Budget::default())
                .nearest_first
                .unwrap()
                .route;
        let (mut diary, mut progress) = (Diary::default(), Progress::default());
        assert_eq!(daily_result(DAY, DAY, &diary, &progress), None);
        diary.add_win(DAY, id.clone(), true);
        let mut result_after = |changes: Vec<RecordChange>| {
            changes.into_iter().for_each(|change| progress.apply(&id, change));
            progress.apply(&id, RecordChange::Rated { least_par: optimal.len() });
            daily_result(DAY, DAY, &diary, &progress).unwrap()
        };
        let result = result_after(vec![won(&nearest.to_string())]);
        let over = nearest.len() - optimal.len();
        assert!(
            result.starts_with(&format!("keymaze daily 5\n★☆☆ {over} moves over par, on try 1\n")),
            "{result}"
        );
        assert!(result.contains('🟥') && !result.contains('🟨'), "{result}");

        let green = "🟩".repeat(level.maze.follow(level.maze.start(), &optimal).legs().count());
        let helped_then_longer =
            vec![RecordChange::Shown, won(&optimal.to_string()), won(&nearest.to_string())];
        assert_eq!(
            result_after(helped_then_longer),
            format!("keymaze daily 5\n★★★ par, on try 2, with help\n{green}\n1-day streak")
        );
        assert!(result_after(vec![won(&optimal.to_string())]).contains("★★★ par, on try 4\n"));
    }
}
