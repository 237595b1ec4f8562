//! Finds where an attempt left an optimal way, and where it rejoined that way.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::queries::{DistancesToStop, with_distances};
use crate::{
    maze::{Direction, Maze, State, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, Outcome},
};

/// A stretch of an attempt, and a shorter way between the same two states.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detour {
    /// How many moves the player made from the first wasted move until rejoining `better`.
    pub moves: usize,
    /// Every move of this way is optimal for the win.
    pub better: Trail,
}

/// The detour that begins with the `wasted` moves. They are indices into `leg`, the attempt's moves from one stop (a
/// key, coin, toll or win) to the next. If `first_move` is given, it must be optimal, and the better way begins with
/// it.
///
/// Returns `None` if the player did not rejoin the better way within `leg`: showing all of it would give the route
/// away.
pub fn detour(
    maze: &Maze,
    leg: &Trail,
    wasted: Range<usize>,
    first_move: Option<Direction>,
    cache: &DistanceCache,
    budget: &Budget,
) -> Result<Option<Detour>, Outcome> {
    with_distances(maze, cache, budget, |distances, _| {
        let mut way = maze.follow(leg.state(wasted.start), &first_move.into_iter().collect());
        let later: FxHashSet<State> = leg.states().skip(wasted.end).collect();
        way.steps.extend(optimal_way(distances, leg, way.end(), &|state| later.contains(&state))?.steps);
        let moves_to_state: FxHashMap<State, usize> = way.states().zip(0..).skip(1).collect();
        Ok((wasted.end..=leg.len()).find_map(|made| {
            Some(Detour {
                moves: made - wasted.start,
                better: way.until(*moves_to_state.get(&leg.state(made))?),
            })
        }))
    })
}

/// A shortest way from `from` to the stop that ends `leg`, if a shortest win goes that way, and otherwise to the win.
fn optimal_way(
    distances: &mut dyn Distances,
    leg: &Trail,
    from: State,
    is_preferred: &dyn Fn(State) -> bool,
) -> Result<Trail, BudgetExceeded> {
    if let Some(stop) = leg.stops().next().filter(|_| leg.start.held.is_same_leg(from.held))
        && let Some(way) =
            DistancesToStop::new(distances, leg.start, stop.to)?.way_to_win(from, is_preferred)?
        && distances.moves_left(stop.to)?.moves().map(|left| way.len() + left)
            == distances.moves_left(from)?.moves()
    {
        return Ok(way);
    }
    Ok(distances.way_to_win(from, is_preferred)?.expect("an optimal move leaves a way to win"))
}
