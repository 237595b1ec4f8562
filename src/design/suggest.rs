//! Suggests a few small changes that each make a level better, in different ways.
//!
//! Every tweak (one tile moved or replaced) is first screened by what is quick to find: whether the level can be won,
//! its twists, and its trap (the moves lost by always going for what is nearest). Only the most promising tweaks get
//! their whole [`Quality`] worked out. If neither the level nor any improvement of it has a trap of [`REAL_TRAP`], a
//! second tweak is tried on top of the best few.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    LevelFigures,
    quality::{Quality, capped_trap},
    tweak::Tweak,
};
use crate::{
    coach::{Audience, Trap, Twist, twists_in},
    draft::{Mirror, edited},
    level::RawLevel,
    maze::{Cell, Grid, Maze, Tile},
    solver::{Budget, BudgetExceeded},
    words::sentence,
};

const MAX_SUGGESTED: usize = 4;
/// How many candidates get their quality worked out. More are examined only while none has turned out better.
const MAX_EXAMINED: usize = 300;
/// Each round of screening may take the budget's time divided by this.
const SCREENING_PARTS: u32 = 3;
/// The least trap that is worth offering a pair of tweaks for.
const REAL_TRAP: Trap = Trap::Moves(4);
/// How many single tweaks get a second tweak tried on top.
const MAX_PAIR_BASES: usize = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suggestions {
    pub found: Vec<Suggestion>,
    /// The budget ended before every change was tried, so a better change may have been missed.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suggestion {
    pub changes: Vec<(Cell, Tile)>,
    /// The level's tiles after `changes`.
    pub tiles: Grid,
    pub quality: Quality,
    tweaks: Vec<Tweak>,
    /// The level's quality before the change, or `None` if it could not be won.
    old: Option<Quality>,
}

impl Suggestion {
    /// The change to `tiles` and what it gains, as two sentences.
    pub fn words(&self, tiles: &Grid, mirror: Mirror, audience: Audience) -> [String; 2] {
        let tweaks: Vec<String> =
            self.tweaks.iter().map(|tweak| tweak.words(tiles, mirror, audience)).collect();
        [tweaks.join(", and "), self.quality.change_words(self.old)].map(|clause| sentence(&clause))
    }
}

/// Each suggestion is better in at least one of [`Quality::merits`] and worse in none, or makes an unwinnable level
/// winnable. No cell of `pins` is changed, and every twist stays. If the budget ends, the suggestions are the best
/// of the changes tried so far.
pub fn suggest(level: &RawLevel, mirror: Mirror, pins: &[Cell], budget: &Budget) -> Suggestions {
    let cut_short = Suggestions { found: Vec::new(), is_cut_short: true };
    let Ok(twists) = twists_in(&level.tiles, level.details.goal, budget) else { return cut_short };
    let mut search =
        SuggestionSearch { level, mirror, pins, twists: &twists, old: None, budget, is_cut_short: false };
    search.old = match LevelFigures::of(&level.tiles, level.details.goal, budget) {
        LevelFigures::Solved { par, trap } => match search.quality(&level.tiles, par, twists.len(), trap) {
            Ok(quality) => Some(quality),
            Err(BudgetExceeded) => return cut_short,
        },
        LevelFigures::NoWin => None,
        LevelFigures::NoLevel => return Suggestions::default(),
        LevelFigures::Undecided => return cut_short,
    };

    let singles = search.screen([TweakList::default()]);
    let mut improvements = search.improvements(&singles);
    let qualities = search.old.into_iter().chain(improvements.iter().map(|improvement| improvement.quality));
    if qualities.map(|quality| quality.trap).max().is_some_and(|trap| trap < REAL_TRAP) {
        let mut subjects = FxHashSet::default();
        let bases =
            singles.into_iter().map(|single| single.edit).filter(|edit| subjects.insert(edit.subject()));
        let mut pairs = search.screen(bases.take(MAX_PAIR_BASES));
        pairs.retain(|pair| pair.trap >= REAL_TRAP);
        improvements.extend(search.improvements(&pairs));
    }
    let suggestion = |Improvement { edit, tiles, quality }| Suggestion {
        changes: edit.changes,
        tiles,
        quality,
        tweaks: edit.tweaks,
        old: search.old,
    };
    let found = choose(improvements).into_iter().map(suggestion).collect();
    Suggestions { found, is_cut_short: search.is_cut_short }
}

/// Tweaks made one after the other, and the tiles that they paint.
#[derive(Clone, Default)]
struct TweakList {
    tweaks: Vec<Tweak>,
    changes: Vec<(Cell, Tile)>,
}

impl TweakList {
    fn subject(&self) -> Cell {
        self.tweaks[0].subject()
    }

    fn size(&self) -> u32 {
        self.tweaks.iter().map(|tweak| tweak.size()).sum()
    }
}

/// An edit that passed screening, with the par, the number of twists and the trap that it gives.
struct ScreenedEdit {
    edit: TweakList,
    par: usize,
    twists: usize,
    trap: Trap,
}

/// An edit that makes the level better, with the tiles and the quality that it gives.
struct Improvement {
    edit: TweakList,
    tiles: Grid,
    quality: Quality,
}

struct SuggestionSearch<'a> {
    level: &'a RawLevel,
    mirror: Mirror,
    pins: &'a [Cell],
    twists: &'a [Twist],
    /// The level's quality before any tweak, or `None` if it can't be won.
    old: Option<Quality>,
    budget: &'a Budget,
    is_cut_short: bool,
}

impl SuggestionSearch<'_> {
    /// Adds every possible tweak to each of `bases`, and keeps the edits that keep every twist and leave the
    /// [`capped_trap`] no smaller. The most twists come first, and then the largest traps.
    fn screen(&mut self, bases: impl IntoIterator<Item = TweakList>) -> Vec<ScreenedEdit> {
        let budget = self.budget.part(SCREENING_PARTS);
        let mut candidates = Vec::new();
        for base in bases {
            let tiles = edited(&self.level.tiles, &base.changes);
            let pins: Vec<Cell> =
                self.pins.iter().copied().chain(base.changes.iter().map(|&(cell, _)| cell)).collect();
            for tweak in Tweak::all(&tiles).take_while(|_| budget.check(0).is_ok()) {
                let Some(changes) = tweak.changes(&tiles, self.mirror, &pins) else { continue };
                let (after, goal) = (edited(&tiles, &changes), self.level.details.goal);
                let figures = LevelFigures::of(&after, goal, &budget);
                self.is_cut_short |= figures == LevelFigures::Undecided;
                let LevelFigures::Solved { par, trap } = figures else { continue };
                if self.old.is_some_and(|old| capped_trap(trap) < capped_trap(old.trap)) {
                    continue;
                }
                match twists_in(&after, goal, &budget) {
                    Ok(twists) if self.twists.iter().all(|twist| twist.is_among(&twists)) => {
                        let mut edit = base.clone();
                        edit.tweaks.push(tweak);
                        edit.changes.extend(changes);
                        candidates.push(ScreenedEdit { edit, par, twists: twists.len(), trap });
                    }
                    Ok(_) => {}
                    Err(BudgetExceeded) => self.is_cut_short = true,
                }
            }
        }
        self.is_cut_short |= budget.check(0).is_err();
        candidates.sort_by_key(|candidate| {
            (Reverse((candidate.twists, capped_trap(candidate.trap))), candidate.edit.size())
        });
        candidates
    }

    /// The candidates whose quality is better than the level's.
    fn improvements(&mut self, candidates: &[ScreenedEdit]) -> Vec<Improvement> {
        let mut improvements = Vec::new();
        for (examined, ScreenedEdit { edit, par, twists, trap }) in candidates.iter().enumerate() {
            if examined >= MAX_EXAMINED && !improvements.is_empty() {
                break;
            }
            if self.budget.check(0).is_err() {
                self.is_cut_short = true;
                break;
            }
            let tiles = edited(&self.level.tiles, &edit.changes);
            match self.quality(&tiles, *par, *twists, *trap) {
                Ok(quality) if self.old.is_none_or(|old| quality.is_better_than(old)) => {
                    improvements.push(Improvement { edit: edit.clone(), tiles, quality });
                }
                Ok(_) => {}
                Err(BudgetExceeded) => self.is_cut_short = true,
            }
        }
        improvements
    }

    fn quality(
        &self,
        tiles: &Grid,
        par: usize,
        twists: usize,
        trap: Trap,
    ) -> Result<Quality, BudgetExceeded> {
        let maze = Maze::from_tiles(tiles, self.level.details.goal).expect("tiles with a par are a maze");
        Quality::of(&maze, par, twists, trap, self.budget)
    }
}

/// Picks the best improvement of all, then the best for each merit in which it beats every pick so far, and then the
/// next best of all. Improvements are ranked by 4 × score − edit size. No two picks begin by changing the same cell.
fn choose(mut rest: Vec<Improvement>) -> Vec<Improvement> {
    rest.sort_by_key(|new| (Reverse(4 * new.quality.score() - i64::from(new.edit.size())), new.quality.par));
    let highest =
        |list: &[Improvement], merit: usize| list.iter().map(|new| new.quality.merits()[merit]).max();
    let mut chosen = Vec::new();
    let mut merits = 0..4;
    while !rest.is_empty() && chosen.len() < MAX_SUGGESTED {
        let best_for = |merit: usize| {
            let best = highest(&rest, merit).filter(|&best| Some(best) > highest(&chosen, merit))?;
            rest.iter().position(|new| new.quality.merits()[merit] == best)
        };
        let index = if chosen.is_empty() { 0 } else { merits.find_map(best_for).unwrap_or(0) };
        let next = rest.remove(index);
        rest.retain(|other| other.edit.subject() != next.edit.subject() && other.tiles != next.tiles);
        chosen.push(next);
    }
    chosen
}
