//! What the benchmarks and `scripts/dailies` need beyond the public API. Nothing here is stable.

pub use crate::generator::make_more_dailies;
use crate::{
    Budget, Difficulty, Level, Outcome, Recipe, Route, coach,
    design::{LevelFigures, PlacementTrial},
    draft::{HeldPiece, Mirror},
    maze::{Cell, Kind, Tile},
    solver::{self, DistanceCache},
};

/// Works out par, `hints` hints along an optimal route, and the critique (the figures that judge a level's design), as
/// the game would. Returns whether all were given.
pub fn hints_and_critique(level: &Level, hints: usize) -> bool {
    let maze = &level.maze;
    let cache = DistanceCache::default();
    let budget = Budget::default();
    let Outcome::Solved(route) = solver::solve(maze, &budget) else { return false };
    let trail = maze.follow(maze.start(), &route);
    let is_hinted = |number: usize| {
        coach::hint(maze, &trail.until(number * trail.len() / hints), &cache, &budget).is_ok()
    };
    (0..hints).all(is_hinted) && coach::Critique::new(maze, &route, &cache, &budget).difficulty.is_some()
}

/// Solves the level with a new `tile` on each cell in turn, or with its first such tile moved there if `lifts`. Returns
/// how many of the placements can be won.
pub fn what_if_map(level: &Level, tile: char, lifts: bool) -> Option<usize> {
    let (sheet, tile) = (level.to_raw(), Tile::from_char(tile)?);
    let hand = if lifts { HeldPiece::Lifted(sheet.tiles.find(tile).next()?) } else { HeldPiece::New(tile) };
    let (trial, budget) =
        (PlacementTrial { level: sheet, piece: hand, mirror: Mirror::Off }, Budget::default());
    let can_be_won = |&cell: &Cell| matches!(trial.at(cell, &budget), Some(LevelFigures::Solved { .. }));
    Some(trial.cells_around(Cell::default()).into_iter().filter(can_be_won).count())
}

/// The recipe of a medium 7 × 7 level with ice, three keys and a twist.
pub fn ice_twist_recipe(seed: u64) -> Recipe {
    Recipe { keys: 3, tiles: vec![Kind::Ice].into(), ..Recipe::with_twist(seed, Difficulty::Medium) }
}

/// Works out the critique, twists included, and returns its estimate of difficulty.
pub fn critique(level: &Level, optimal: &Route) -> Option<usize> {
    coach::Critique::new(&level.maze, optimal, &DistanceCache::default(), &Budget::default()).difficulty
}

/// Finds the twists alone, as the critique does.
pub fn count_twists(level: &Level, optimal: &Route) -> Option<usize> {
    let trail = level.maze.follow(level.maze.start(), optimal);
    Some(coach::twists(&level.maze, &trail, &Budget::default()).ok()?.len())
}
