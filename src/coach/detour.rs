//! Where a walk left an optimal way, and where it came back to it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{advise, aim::DistancesToStop};
use crate::{
    maze::{Direction, Maze, State, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, Outcome},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detour {
    /// How many moves it took, from the first wasted one until it was back on the better way.
    pub moves: usize,
    /// Between the same two states. Every move of it is optimal for the win.
    pub better: Trail,
}

/// `wasted` are moves of `leg`, counted from its beginning. The better way begins with `instead`, which is optimal, if
/// that is given. There is no detour to show if the walk never came back, since that would give the route away.
pub fn detour(
    maze: &Maze,
    leg: &Trail,
    wasted: Range<usize>,
    instead: Option<Direction>,
    charts: &DistanceCache,
    budget: &Budget,
) -> Result<Option<Detour>, Outcome> {
    advise(maze, charts, budget, |distances, _| {
        let mut way = maze.follow(leg.state(wasted.start), &instead.into_iter().collect());
        let later: FxHashSet<State> = leg.states().skip(wasted.end).collect();
        way.steps.extend(optimal_way(distances, leg, way.end(), &|state| later.contains(&state))?.steps);
        let along: FxHashMap<State, usize> = way.states().zip(0..).skip(1).collect();
        Ok((wasted.end..=leg.len()).find_map(|made| {
            Some(Detour { moves: made - wasted.start, better: way.until(*along.get(&leg.state(made))?) })
        }))
    })
}

/// From `from` to where `leg` ends if that is optimal for the win, and otherwise to the win.
fn optimal_way(
    distances: &mut dyn Distances,
    leg: &Trail,
    from: State,
    is_liked: &dyn Fn(State) -> bool,
) -> Result<Trail, BudgetExceeded> {
    if let Some(stop) = leg.stops().next().filter(|_| leg.start.held.is_same_leg(from.held))
        && let Some(way) = DistancesToStop::new(distances, leg.start, stop.to)?.way_to_win(from, is_liked)?
        && distances.moves_left(stop.to)?.moves().map(|left| way.len() + left)
            == distances.moves_left(from)?.moves()
    {
        return Ok(way);
    }
    Ok(distances.way_to_win(from, is_liked)?.expect("an optimal move leaves a way to win"))
}
