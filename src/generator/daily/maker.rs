//! Searches for the levels of the days after the stored list's last. `scripts/dailies` runs it.

use std::{ops::RangeInclusive, time::Duration};

use rayon::prelude::*;

use super::{
    Day,
    likeness::{DAYS_APART, Likeness},
    list::{LEVELS, grid, turned},
    theme::Theme,
};
use crate::{
    generator::{Recipe, SeededRng, search::Candidate, twist::TwistRecipe},
    solver::Budget,
};

const PARS: RangeInclusive<usize> = 12..=45;
/// How many searches run for a day before its best level is looked at. Each search tries thousands of levels.
const SEARCHES: u64 = 2;
/// The best level of the first searches may have this shortfall, and after each further round [`LENIENCE`] more.
const FIRST_SHORTFALL: usize = 6;
const LENIENCE: usize = 4;

/// Calls `add_line` with the rows of each of the next `days` days' levels.
pub fn make_more_dailies(days: usize, mut add_line: impl FnMut(&str)) {
    let mut earlier: Vec<Likeness> = LEVELS.lines().map(|rows| Likeness::of(&grid(rows))).collect();
    let count = earlier.len() + days;
    for index in earlier.len()..count {
        // After its end the list comes round again, so its last days are followed by its first.
        let following = (count % 7 + DAYS_APART + index + 1).saturating_sub(count).min(index);
        let neighbours = earlier[index.saturating_sub(DAYS_APART)..].iter().chain(&earlier[..following]);
        let is_new = |level: &Candidate| {
            let likeness = Likeness::of(&level.tiles);
            !neighbours.clone().any(|other| likeness.is_near(other))
        };
        let best = best_level(Day::FIRST.later(index as i32), is_new);
        // The search always mirrors left and right, so the levels are turned to look less alike.
        let tiles = turned(best.tiles, SeededRng::new(index as u64).below(8));
        add_line(&tiles.text_rows().join("/"));
        earlier.push(Likeness::of(&tiles));
    }
}

fn best_level(day: Day, is_new: impl Fn(&Candidate) -> bool + Sync) -> Candidate {
    let mut best: Option<Candidate> = None;
    for round in 0.. {
        let found =
            (round * SEARCHES..(round + 1) * SEARCHES).into_par_iter().map(|number| search(day, number));
        let is_fit = |level: &Candidate| {
            level.evaluation.is_acceptable
                && level.evaluation.par.is_some_and(|par| PARS.contains(&par))
                && is_new(level)
        };
        let found: Vec<Candidate> = found.filter(is_fit).collect();
        best = best.into_iter().chain(found).min_by_key(|level| level.evaluation.shortfall);
        if best
            .as_ref()
            .is_some_and(|level| level.evaluation.shortfall <= FIRST_SHORTFALL + LENIENCE * round as usize)
        {
            break;
        }
    }
    best.expect("the rounds end only with a level")
}

fn search(day: Day, number: u64) -> Candidate {
    let &Theme { insight, kinds, keys, difficulty, sizes, .. } = Theme::of(day);
    let seed = day.number().unsigned_abs() << 16 | number;
    let mut rng = SeededRng::new(seed);
    let recipe =
        Recipe { tiles: kinds.to_vec().into(), ..Recipe::new(seed, rng.pick(sizes), keys, difficulty) };
    let no_limit = Budget::new(Duration::MAX, Budget::DEFAULT_MEMORY);
    TwistRecipe { recipe, insight }.search(&mut rng, &no_limit).expect("the budget has no limit of time")
}
