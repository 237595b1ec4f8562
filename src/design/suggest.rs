//! A few small changes that each make a level better, in different ways.
//!
//! Every tweak gets its par and trap, which is quick. Only the most promising then get the rest. If no single
//! tweak gives a real trap, a second is tried on top of the best few.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{LevelFigures, tweak::Tweak};
use crate::{
    coach::{LockRole, LockRoles, Trap, count_orders},
    draft::{Mirror, edited},
    level::RawLevel,
    maze::{Cell, Grid, Maze, Tile},
    solver::{Budget, BudgetExceeded, DistanceCache, distances},
    words::{sentence, sequence},
};

const MOST_SUGGESTED: usize = 4;
/// How many tweaks are looked at closely, unless none of those is better.
const MOST_EXAMINED: usize = 300;
/// The first look at all tweaks may take one in so many parts of the time.
const FIRST_LOOK_PARTS: u32 = 3;
const REAL_TRAP: Trap = Trap::Moves(4);
const MOST_FOLLOWED_UP: usize = 6;
/// A trap beyond this makes a level longer, and no better.
const AMPLE_TRAP: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suggestions {
    pub found: Vec<Suggestion>,
    /// The budget did not reach every change, so one that is better may have been missed.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suggestion {
    pub changes: Vec<(Cell, Tile)>,
    pub tiles: Grid,
    pub quality: Quality,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quality {
    pub par: usize,
    pub trap: Trap,
    pub optimal_orders: u64,
    /// Lock letters, and tiles of the five kinds, that change nothing.
    pub idle: usize,
}

impl Quality {
    fn of(
        tiles: &Grid,
        sheet: &RawLevel,
        par: usize,
        trap: Trap,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let maze = Maze::from_tiles(tiles, sheet.details.goal).expect("it has a par, so it is a maze");
        let roles = LockRoles::new(&maze, par, budget)?;
        let idle_locks =
            roles.of_locks(budget)?.into_iter().filter(|&(_, role)| role == LockRole::Idle).count();
        let orders = count_orders(&mut *distances(&maze, &DistanceCache::default(), budget)?, par)?;
        Ok(Self {
            par,
            trap,
            optimal_orders: orders.optimal,
            idle: idle_locks + roles.idle_tiles(budget)?.len(),
        })
    }

    /// More is better in each.
    fn merits(self) -> [i64; 3] {
        [worth(self.trap) as i64, -(self.optimal_orders.min(1000) as i64), -(self.idle as i64)]
    }

    fn is_better_than(self, old: Self) -> bool {
        self.merits() != old.merits() && self.merits().iter().zip(old.merits()).all(|(&new, old)| new >= old)
    }

    fn score(self) -> i64 {
        let [trap, orders, idle] = self.merits();
        2 * trap + 3 * orders.max(-4) + 5 * idle + if self.optimal_orders == 1 { 6 } else { 0 }
    }

    /// What has changed since `old`, which is `None` for a level that can't be won.
    fn news(self, old: Option<Self>) -> String {
        let Some(old) = old else {
            return format!("it can be won, with par {} and trap {}", self.par, self.trap);
        };
        let trap = (self.trap != old.trap).then(|| format!("trap {} → {}", old.trap, self.trap));
        let orders = match self.optimal_orders {
            same if same == old.optimal_orders => None,
            1 => Some("a single optimal order".into()),
            fewer => Some(format!("optimal orders {} → {fewer}", old.optimal_orders)),
        };
        let idle = match self.idle {
            same if same == old.idle => None,
            0 => Some("no idle piece".into()),
            fewer => Some(format!("idle pieces {} → {fewer}", old.idle)),
        };
        sequence([trap, orders, idle].into_iter().flatten())
    }
}

fn worth(trap: Trap) -> usize {
    match trap {
        Trap::Moves(moves) => moves.min(AMPLE_TRAP),
        Trap::Stuck => AMPLE_TRAP,
    }
}

/// Each is better in the trap, the number of optimal orders or the idle pieces, and worse in none. If the
/// budget ends, they are the best of those that it reached.
pub fn suggest(sheet: &RawLevel, mirror: Mirror, pins: &[Cell], budget: &Budget) -> Suggestions {
    let cut_short = Suggestions { found: Vec::new(), is_cut_short: true };
    let RawLevel { tiles, details } = sheet;
    let old = match LevelFigures::of(tiles, details.goal, budget) {
        LevelFigures::Solved { par, trap } => match Quality::of(tiles, sheet, par, trap, budget) {
            Ok(quality) => Some(quality),
            Err(BudgetExceeded) => return cut_short,
        },
        LevelFigures::NoWin => None,
        LevelFigures::NoLevel => return Suggestions::default(),
        LevelFigures::Undecided => return cut_short,
    };

    let mut search = SuggestionSearch { sheet, mirror, pins, old, budget, is_cut_short: false };
    let singles = search.promising(&[Candidate::default()]);
    let mut better = search.better(&singles);
    let traps = old.iter().chain(better.iter().map(|(_, one)| &one.quality)).map(|quality| quality.trap);
    if traps.max().is_some_and(|trap| trap < REAL_TRAP) {
        let mut subjects = FxHashSet::default();
        let firsts = singles.into_iter().filter(|single| subjects.insert(single.tweaks[0].subject()));
        let mut pairs = search.promising(&firsts.take(MOST_FOLLOWED_UP).collect::<Vec<Candidate>>());
        pairs.retain(|pair| pair.figures.is_some_and(|(_, trap)| trap >= REAL_TRAP));
        better.extend(search.better(&pairs));
    }
    Suggestions { found: choose(better), is_cut_short: search.is_cut_short }
}

#[derive(Clone, Default)]
struct Candidate {
    tweaks: Vec<Tweak>,
    changes: Vec<(Cell, Tile)>,
    /// Par and the trap, once there is a tweak.
    figures: Option<(usize, Trap)>,
}

impl Candidate {
    fn size(&self) -> u32 {
        self.tweaks.iter().map(|tweak| tweak.size()).sum()
    }
}

struct SuggestionSearch<'a> {
    sheet: &'a RawLevel,
    mirror: Mirror,
    pins: &'a [Cell],
    /// `None` for a level that can't be won.
    old: Option<Quality>,
    budget: &'a Budget,
    is_cut_short: bool,
}

impl SuggestionSearch<'_> {
    /// Each of `bases` with one more tweak, if that leaves the trap no smaller. The largest traps come first.
    fn promising(&mut self, bases: &[Candidate]) -> Vec<Candidate> {
        let budget = self.budget.part(FIRST_LOOK_PARTS);
        let mut promising = Vec::new();
        for base in bases {
            let tiles = edited(&self.sheet.tiles, &base.changes);
            let pins: Vec<Cell> =
                self.pins.iter().copied().chain(base.changes.iter().map(|&(cell, _)| cell)).collect();
            for tweak in Tweak::all(&tiles).take_while(|_| budget.check(0).is_ok()) {
                let Some(changes) = tweak.changes(&tiles, self.mirror, &pins) else { continue };
                let figures = LevelFigures::of(&edited(&tiles, &changes), self.sheet.details.goal, &budget);
                self.is_cut_short |= figures == LevelFigures::Undecided;
                if let LevelFigures::Solved { par, trap } = figures
                    && self.old.is_none_or(|old| worth(trap) >= worth(old.trap))
                {
                    let mut candidate = Candidate { figures: Some((par, trap)), ..base.clone() };
                    candidate.tweaks.push(tweak);
                    candidate.changes.extend(changes);
                    promising.push(candidate);
                }
            }
        }
        self.is_cut_short |= budget.check(0).is_err();
        promising.sort_by_key(|one| (Reverse(one.figures.map(|(_, trap)| worth(trap))), one.size()));
        promising
    }

    fn better(&mut self, candidates: &[Candidate]) -> Vec<(Candidate, Suggestion)> {
        let mut better = Vec::new();
        for (examined, candidate) in candidates.iter().enumerate() {
            if examined >= MOST_EXAMINED && !better.is_empty() {
                break;
            }
            match self.examine(candidate) {
                Ok(suggestion) => better.extend(suggestion.map(|suggestion| (candidate.clone(), suggestion))),
                Err(BudgetExceeded) => self.is_cut_short = true,
            }
        }
        better
    }

    /// `None` if it is not better.
    fn examine(&self, candidate: &Candidate) -> Result<Option<Suggestion>, BudgetExceeded> {
        self.budget.check(0)?;
        let Some((par, trap)) = candidate.figures else { return Ok(None) };
        let tiles = edited(&self.sheet.tiles, &candidate.changes);
        let quality = Quality::of(&tiles, self.sheet, par, trap, self.budget)?;
        let tweaks: Vec<String> =
            candidate.tweaks.iter().map(|tweak| tweak.words(&self.sheet.tiles, self.mirror)).collect();
        Ok(self.old.is_none_or(|old| quality.is_better_than(old)).then(|| {
            let words = sentence(&format!("{}: {}", tweaks.join(", and "), quality.news(self.old)));
            Suggestion { changes: candidate.changes.clone(), tiles, quality, words }
        }))
    }
}

/// The best of all, then the best for each merit that none so far serves as well, and then the next best.
/// No two are about the same tile.
fn choose(mut better: Vec<(Candidate, Suggestion)>) -> Vec<Suggestion> {
    better.sort_by_key(|(candidate, new)| {
        (Reverse(4 * new.quality.score() - i64::from(candidate.size())), new.quality.par)
    });
    let mut chosen: Vec<Suggestion> = Vec::new();
    let mut merits = 0..3;
    while !better.is_empty() && chosen.len() < MOST_SUGGESTED {
        let most = |all: &mut dyn Iterator<Item = &Suggestion>, merit: usize| {
            all.map(|one| one.quality.merits()[merit]).max()
        };
        let unserved = |merit: usize| {
            let best = most(&mut better.iter().map(|(_, one)| one), merit)
                .filter(|&best| Some(best) > most(&mut chosen.iter(), merit))?;
            better.iter().position(|(_, one)| one.quality.merits()[merit] == best)
        };
        let index = if chosen.is_empty() { 0 } else { merits.find_map(unserved).unwrap_or(0) };
        let (candidate, next) = better.remove(index);
        better.retain(|(other, one)| {
            other.tweaks[0].subject() != candidate.tweaks[0].subject() && one.tiles != next.tiles
        });
        chosen.push(next);
    }
    chosen
}
