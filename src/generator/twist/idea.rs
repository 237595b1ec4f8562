//! The score of a level with a twist. `docs/designing.md` says what each part is for, and how it was rated.
//!
//! The parts are counted from the cheapest to the dearest, and counting stops once the search would drop the level.

use std::ops::RangeInclusive;

use super::{Insight, form, mirrored::Symmetry};
use crate::{
    coach::{LockRole, TileRoles, Twist, TwistSearch, braked_against, can_be_lost, trap},
    generator::{
        Difficulty, Recipe,
        search::{Evaluation, Score},
    },
    maze::{Cell, Grid, Kind, Maze, Step, Tile, Trail},
    solver::{self, Budget, BudgetExceeded, DistanceCache, Distances, Leg},
};

const NO_WIN: usize = 200;
/// More coins and tolls make a level slow to search and hard to read.
const MOST_TOKENS: usize = 6;
/// This many moves in a row over plain floor are not yet a chore.
const MOST_PLAIN_MOVES: usize = 3;
/// This many moves may follow the last decision or brake.
const MOST_MOVES_AFTER: usize = 5;
/// A next stop is a wrong choice if it loses this many moves.
const WRONG_CHOICE_LOSS: usize = 6;

pub struct IdeaScore<'a> {
    /// Its `tiles` is never empty.
    pub recipe: &'a Recipe,
    pub insight: Insight,
    pub symmetry: Symmetry,
    pub budget: &'a Budget,
}

impl Score for IdeaScore<'_> {
    fn evaluate(&self, tiles: &Grid, to_beat: usize) -> Result<Evaluation, BudgetExceeded> {
        let mut evaluation = Evaluation::FLAWLESS;
        form::add_flaws(tiles, self.recipe.tiles, &mut evaluation);
        if evaluation.shortfall > to_beat {
            return Ok(evaluation);
        }
        let Some(maze) = Maze::from_tiles(tiles, None)
            .ok()
            .filter(|maze| !maze.is_classic() && maze.tokens().len() <= MOST_TOKENS)
        else {
            evaluation.add_fault(2 * NO_WIN);
            return Ok(evaluation);
        };
        let mut distances = solver::distances(&maze, &DistanceCache::default(), self.budget)?;
        let Some(optimal) = distances.way_to_win(maze.start(), &|_| true)? else {
            evaluation.add_fault(NO_WIN);
            return Ok(evaluation);
        };
        evaluation.par = Some(optimal.len());
        let mut entries = tiles.map(|_| 0);
        optimal.cells().for_each(|cell| entries.set(cell, entries.get(cell).unwrap_or(0) + 1));
        let mut level = SolvedLevel {
            score: self,
            maze: &maze,
            distances: &mut *distances,
            optimal,
            entries,
            evaluation,
            to_beat,
        };
        let parts = [
            SolvedLevel::judge_route,
            SolvedLevel::judge_twists,
            SolvedLevel::judge_choices,
            SolvedLevel::judge_pieces,
            SolvedLevel::judge_kinds,
        ];
        for part in parts {
            if !level.is_beaten() {
                part(&mut level)?;
            }
        }
        Ok(level.evaluation)
    }
}

/// A level that can be won, and its flaws so far.
struct SolvedLevel<'a, 'm> {
    score: &'a IdeaScore<'a>,
    maze: &'m Maze,
    distances: &'a mut dyn Distances<'m>,
    optimal: Trail,
    /// How often `optimal` enters each cell.
    entries: Grid<usize>,
    evaluation: Evaluation,
    to_beat: usize,
}

impl SolvedLevel<'_, '_> {
    /// The route should be of the right length, use the board, and not be a chore.
    fn judge_route(&mut self) -> Result<(), BudgetExceeded> {
        let (par, wanted) = (self.optimal.len(), self.wanted_par());
        let unwalked =
            |tile: Tile| self.maze.terrain().find(tile).filter(|&cell| !self.is_walked(cell)).count();
        let spare = unwalked(Tile::Floor) / 2 + unwalked(Tile::Ice) / 6;
        let is_plain = |step: &Step| self.tile(step.to.cell) == Tile::Floor && !step.is_slide();
        let walks = self.optimal.steps.split(|step| !is_plain(step));
        let walking: usize = walks.map(|walk| walk.len().saturating_sub(MOST_PLAIN_MOVES)).sum();
        // Stepping off a switch and back on is bookkeeping.
        let is_bounce =
            |pair: &&[Step]| self.tile(pair[0].from) == Tile::Switch && pair[1].to.cell == pair[0].from;
        let bounces = self.optimal.steps.windows(2).filter(is_bounce).count();
        let flaws = 2 * (wanted.start().saturating_sub(par) + par.saturating_sub(*wanted.end()))
            + spare
            + walking
            + 6 * bounces
            + self.mirrored_moves() / 2
            + 6 * self.missing_laps();
        self.evaluation.add_flaw(flaws);
        Ok(())
    }

    fn wanted_par(&self) -> RangeInclusive<usize> {
        let Recipe { width, height, difficulty, .. } = *self.score.recipe;
        let across = width + height;
        match difficulty {
            Difficulty::Easy => across - 2..=across + 6,
            Difficulty::Medium => across + 4..=across + 20,
            Difficulty::Hard => across + 10..=across + 26,
        }
    }

    /// The moves of the longer legs that only mirror an earlier leg, which is the same errand twice.
    fn mirrored_moves(&self) -> usize {
        let legs: Vec<&[Step]> =
            self.optimal.steps.split_inclusive(|step| step.is_stop()).filter(|leg| leg.len() > 3).collect();
        let image = |step: &Step| self.score.symmetry.image(step.to.cell);
        let mirrors = |leg: &[Step], other: &[Step]| {
            leg.iter()
                .rev()
                .map(image)
                .zip(other.iter().rev())
                .take_while(|(cell, step)| *cell == step.to.cell)
                .count()
        };
        let longest = |index: usize| {
            legs[..index].iter().map(|earlier| mirrors(legs[index], earlier)).max().unwrap_or(0)
        };
        (0..legs.len()).map(longest).filter(|&moves| moves > 3).sum()
    }

    /// With arrows and no ice, the idea is one-way routing: the route should come round to one arrow again and again.
    fn missing_laps(&self) -> usize {
        let arrows = self.maze.terrain().iter().filter(|(_, tile)| matches!(tile, Tile::Arrow(_)));
        let laps = arrows.filter_map(|(cell, _)| self.entries.get(cell)).max();
        if self.has_ice() || !self.score.recipe.tiles.has(Kind::Arrows) {
            0
        } else {
            self.wanted([2, 3, 3]).saturating_sub(laps.unwrap_or(0))
        }
    }

    /// With ice, counts the brakes, and prefers those that the route also passes. Without, counts pieces in the way.
    fn judge_twists(&mut self) -> Result<(), BudgetExceeded> {
        if self.score.insight == Insight::OneWay {
            self.evaluation.add_fault(if can_be_lost(self.distances)? { 25 } else { 0 });
            return Ok(());
        }
        if self.score.insight == Insight::FewCoins {
            let [coins, tolls] = [Tile::Coin, Tile::Toll].map(|tile| self.maze.terrain().find(tile).count());
            self.evaluation.add_fault(12 * (coins + 2).saturating_sub(tolls));
            return Ok(());
        }
        let has_ice = self.has_ice();
        let twists =
            if has_ice && self.optimal.steps.iter().all(|&step| braked_against(self.maze, step).is_none()) {
                Vec::new()
            } else {
                let search = TwistSearch::new(self.maze, &self.optimal, self.score.budget)?;
                if has_ice { search.brakes()? } else { search.pieces_in_the_way()? }
            };
        self.evaluation.add_fault(25 * self.wanted([1, 1, 2]).saturating_sub(twists.len()));
        if let Insight::Brake(kind) | Insight::InTheWay(kind) = self.score.insight {
            self.evaluation.add_fault(if twists.iter().any(|twist| twist.tile.kind() == kind) {
                0
            } else {
                15
            });
        }
        if has_ice {
            let wanted = self.wanted([1, 2, 3]);
            let passed = twists.iter().filter(|twist| self.is_walked(twist.cell)).count();
            self.evaluation
                .add_flaw(12 * wanted.saturating_sub(twists.len()) + 3 * wanted.saturating_sub(passed));
        }
        Ok(())
    }

    /// The order should take thought and have one answer, and the level should end soon after the last decision.
    fn judge_choices(&mut self) -> Result<(), BudgetExceeded> {
        let par = self.optimal.len();
        let (mut decisions, mut free_choices, mut last_decision) = (0, 0, 0);
        for moves in self.optimal.legs() {
            let stop = self.optimal.state(moves.end).cell;
            let (mut has_wrong, mut has_other_right) = (false, false);
            for Leg { to, moves: there } in self.distances.legs(self.optimal.state(moves.start)) {
                let total = self.distances.moves_left(to)?.moves().map(|left| moves.start + there + left);
                let is_wrong = total.is_none_or(|total| total >= par + WRONG_CHOICE_LOSS);
                has_wrong |= is_wrong;
                has_other_right |= !is_wrong
                    && to.cell != stop
                    && ![to.cell, stop].iter().any(|&cell| self.tile(cell) == Tile::Coin);
            }
            decisions += usize::from(has_wrong);
            free_choices += usize::from(has_other_right);
            last_decision = if has_wrong { moves.end } else { last_decision };
        }
        let last_brake =
            self.optimal.steps.iter().rposition(|&step| braked_against(self.maze, step).is_some());
        let moves_after = par - last_decision.max(last_brake.map_or(0, |index| index + 1));
        let wanted =
            self.wanted(if self.has_ice() { [1, 2, 2] } else { [2, 3, 3] }).min(self.score.recipe.keys - 1);
        self.evaluation.add_flaw(
            4 * wanted.saturating_sub(decisions)
                + 3 * free_choices
                + moves_after.saturating_sub(MOST_MOVES_AFTER),
        );
        let Recipe { difficulty, tiles, .. } = *self.score.recipe;
        // With no twist, the trap is the whole puzzle.
        let difficulty = if self.score.insight == Insight::OneWay { Difficulty::Hard } else { difficulty };
        if difficulty != Difficulty::Easy && !self.is_beaten() {
            let trap = trap(self.maze, par, self.score.budget)?;
            self.evaluation.add_fault(4 * difficulty.trap_shortfall(trap, par, tiles).min(3));
        }
        Ok(())
    }

    /// Par has to depend on every piece. Without ice, the idea comes from pieces with two roles: the route goes through
    /// them at one time, and they cost it moves at another.
    fn judge_pieces(&mut self) -> Result<(), BudgetExceeded> {
        let (par, budget) = (self.optimal.len(), self.score.budget);
        let roles = TileRoles::new(self.maze, par, budget)?;
        let mut two_roles = 0;
        for piece in self.maze.terrain().pieces() {
            let tile = self.tile(piece[0]);
            if matches!(tile, Tile::Key(_)) || self.is_beaten() {
                continue;
            }
            let par_without = roles.par_without(&piece, budget)?;
            self.evaluation.add_fault(if par_without == Some(par) { 5 } else { 0 });
            let costs_moves = par_without.is_some_and(|moves| moves + Twist::LEAST_SAVING <= par);
            two_roles += usize::from(tile.is_obstacle() && self.is_walked(piece[0]) && costs_moves);
        }
        if !self.has_ice() {
            self.evaluation.add_flaw(5 * self.wanted([2, 4, 5]).saturating_sub(two_roles));
        }
        Ok(())
    }

    /// What every generated level promises: each kind matters, and no lock is idle.
    fn judge_kinds(&mut self) -> Result<(), BudgetExceeded> {
        let budget = self.score.budget;
        let roles = TileRoles::new(self.maze, self.optimal.len(), budget)?;
        let idle_kinds = roles.of_kinds(budget)?.into_iter().filter(|&(_, matters)| !matters).count();
        let idle_locks =
            roles.of_locks(budget)?.into_iter().filter(|&(_, role)| role == LockRole::Idle).count();
        self.evaluation.add_fault(5 * (idle_kinds + idle_locks));
        Ok(())
    }

    /// Picks the number for the recipe's difficulty.
    fn wanted(&self, [easy, medium, hard]: [usize; 3]) -> usize {
        match self.score.recipe.difficulty {
            Difficulty::Easy => easy,
            Difficulty::Medium => medium,
            Difficulty::Hard => hard,
        }
    }

    fn is_beaten(&self) -> bool {
        self.evaluation.shortfall > self.to_beat
    }

    fn has_ice(&self) -> bool {
        self.score.recipe.tiles.has(Kind::Ice)
    }

    fn is_walked(&self, cell: Cell) -> bool {
        self.entries.get(cell) != Some(0)
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.maze.terrain().tile(cell)
    }
}
