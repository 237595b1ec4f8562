//! Where a walk left the shortest way to its stop, and where it came back to it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{advise, aim::Aim};
use crate::{
    maze::{Maze, State, Trail},
    solver::{Budget, Charts, Distances, Outcome, Spent},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detour {
    /// How many moves it took, from the first wasted one until it was back on the better way.
    pub moves: usize,
    /// Between the same two states. If the walk never came back, it is only the first move, since
    /// more would give the route away.
    pub better: Trail,
    pub comes_back: bool,
}

/// `wasted` are moves of `leg`, counted from its beginning.
pub fn detour(
    maze: &Maze,
    leg: &Trail,
    wasted: Range<usize>,
    charts: &Charts,
    budget: &Budget,
) -> Result<Detour, Outcome> {
    advise(maze, charts, budget, |distances, _| {
        let mut aim = Aim::new(distances, leg.start, leg.stops().next().map(|step| step.to))?;
        let later: FxHashSet<State> = leg.states().skip(wasted.end).collect();
        let way = aim.way_to_win(leg.state(wasted.start), &|state| later.contains(&state))?.ok_or(Spent)?;
        let along: FxHashMap<State, usize> = way.states().zip(0..).skip(1).collect();
        let meeting = (wasted.end..=leg.len()).find_map(|made| Some((made, *along.get(&leg.state(made))?)));
        let (made, better_moves) = meeting.unwrap_or((wasted.end, 1));
        Ok(Detour {
            moves: made - wasted.start,
            better: way.until(better_moves),
            comes_back: meeting.is_some(),
        })
    })
}
