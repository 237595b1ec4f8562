//! The terms that every daily level has to meet, and the calendar.

use jiff::civil::{Weekday, date};
use rayon::prelude::*;

use super::{
    Day,
    likeness::{DAYS_APART, Likeness},
    list::{LEVELS, turned},
    theme::Theme,
};
use crate::{
    coach::{Critique, Trap, TwistKind, can_be_lost},
    generator::twist::Insight,
    maze::{
        Kind, Tile,
        samples::{naive, tiles},
    },
    profile::LevelId,
    solver::{Budget, DistanceCache, distances},
};

fn stored_days() -> Vec<Day> {
    (0..LEVELS.lines().count() as i32).map(|days| Day::FIRST.later(days)).collect()
}

/// Holds the day's level to its terms, and returns its estimate of difficulty.
fn assert_terms(day: Day) -> usize {
    let (level, theme) = (day.level(), Theme::of(day.in_list().1));
    let (maze, cache) = (&level.maze, DistanceCache::default());
    let budget = Budget::new(std::time::Duration::MAX, 1 << 30);
    let critique = Critique::new(maze, level.solve(&budget).route().unwrap(), &cache, &budget);
    let (par, twists) = (critique.par, critique.twists.as_ref().unwrap());
    assert_eq!(naive(maze, maze.start()), Some(par), "{day}");
    assert!(maze.terrain().area() <= 81 && (12..=45).contains(&par), "{day}");
    assert!(level.to_raw().warnings().is_empty() && critique.idle_pieces == Some(Vec::new()), "{day}");
    assert_eq!(critique.kinds_that(true).unwrap(), theme.kinds, "{day}");
    let has_twist = |is_brake: bool, kind: Option<Kind>| {
        twists.iter().any(|twist| (twist.kind == TwistKind::Brake) == is_brake && twist.tile.kind() == kind)
    };
    let is_deep = critique.nearest_first.unwrap().trap(par) >= Trap::Moves(par.div_ceil(4).max(6));
    let count = |tile: Tile| maze.terrain().find(tile).count();
    let has_insight = match theme.insight {
        Insight::Twist => !twists.is_empty(),
        Insight::Brake(kind) => has_twist(true, kind),
        Insight::InTheWay(kind) => has_twist(false, kind),
        Insight::FewCoins => is_deep && count(Tile::Toll) >= count(Tile::Coin) + 2,
        Insight::OneWay => is_deep && !can_be_lost(&mut *distances(maze, &cache, &budget).unwrap()).unwrap(),
    };
    assert!(has_insight, "{day}");
    critique.difficulty.unwrap()
}

#[test]
fn every_day_through_2028_has_its_weekdays_insight_and_the_week_grows_harder() {
    let days = stored_days();
    assert!(*days.last().unwrap() >= Day(date(2028, 12, 31)));
    let from_monday: Vec<Day> =
        days.iter().copied().skip_while(|day| day.0.weekday() != Weekday::Monday).collect();
    days[..days.len() - from_monday.len()].iter().for_each(|&day| _ = assert_terms(day));
    let estimates: Vec<usize> = from_monday.into_par_iter().map(assert_terms).collect();
    let totals: Vec<usize> =
        (0..7).map(|weekday| estimates.chunks_exact(7).map(|week| week[weekday]).sum()).collect();
    // The estimate adds much for ice, so the days that always, never and sometimes have ice are compared among
    // themselves.
    let [monday, tuesday, wednesday, thursday, friday, saturday, sunday] = totals[..] else { unreachable!() };
    assert!([tuesday, thursday, sunday].is_sorted() && wednesday < friday, "{totals:?}");
    assert!(
        totals[1..6].iter().all(|&total| monday < total && total < sunday) && friday < saturday,
        "{totals:?}"
    );
}

#[test]
fn no_daily_is_a_near_copy_of_another_within_ninety_days_even_where_the_list_comes_round() {
    let days =
        (0..stored_days().len() + DAYS_APART).into_par_iter().map(|days| Day::FIRST.later(days as i32));
    let likenesses: Vec<Likeness> = days.map(|day| Likeness::of(&day.level().maze.tiles())).collect();
    likenesses.par_iter().enumerate().for_each(|(index, likeness)| {
        let earlier = &likenesses[index.saturating_sub(DAYS_APART)..index];
        assert!(!earlier.iter().any(|other| likeness.is_near(other)), "day {}", index + 1);
    });
}

#[test]
fn a_level_is_a_near_copy_by_its_outline_or_by_its_route_however_it_is_turned() {
    let is_near = |one: &[&str], other: &[&str]| {
        Likeness::of(&tiles(one)).is_near(&Likeness::of(&turned(tiles(other), 5)))
    };
    let level = ["@.....#", "#####.#", "a.....#"];
    assert!(is_near(&level, &["a@....#", "#####.#", "......."]));
    assert!(is_near(&level, &["@.....", "#####.", "#a...."]));
    assert!(!is_near(&level, &["@#....", "....#a"]));
}

/// Players' records belong to these grids. More days may be added, but none of these may change.
#[test]
fn the_dailies_through_2028_are_pinned() {
    let hash = LEVELS
        .lines()
        .take(1096)
        .flat_map(str::bytes)
        .fold(0u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(hash, 8_685_316_643_328_911_867);
}

#[test]
fn after_the_list_each_weekdays_levels_come_round_turned_and_relettered() {
    let period = stored_days().len() as i32 / 7 * 7;
    for day in stored_days().into_iter().skip(7).step_by(150) {
        let (first, again) = (day.level(), day.later(period).level());
        assert_eq!(again.maze.terrain().width(), first.maze.terrain().height());
        assert_ne!(again.maze.tiles(), turned(first.maze.tiles(), 1));
        assert_eq!(naive(&again.maze, again.maze.start()), naive(&first.maze, first.maze.start()));
    }
    for day in [date(2029, 1, 1), date(2525, 6, 7), date(9999, 12, 31), date(1970, 1, 1)] {
        assert_terms(Day(day));
    }
}

#[test]
fn the_levels_of_earlier_releases_are_kept_under_the_ids_of_their_records() {
    let old_levels = stored_days().into_iter().map_while(Day::old_level);
    let ids: String = old_levels.map(|level| LevelId::of(&level.maze).0[..2].to_owned()).collect();
    assert_eq!(ids, include_str!("../../../tests/fixtures/v1/daily-ids.txt").replace('\n', ""));
}

#[test]
fn a_month_is_laid_out_in_weeks_from_monday() {
    let numbers =
        |week: &Vec<Option<Day>>| week.iter().map(|day| day.map_or(0, Day::number_in_month)).collect();
    let weeks: Vec<Vec<i8>> =
        Day::FIRST.month_start(25).later(9).weeks_of_month().iter().map(numbers).collect();
    assert_eq!((&weeks[0][..], &weeks[4][..]), (&[0, 1, 2, 3, 4, 5, 6][..], &[28, 29, 0, 0, 0, 0, 0][..]));
}
