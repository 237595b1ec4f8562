//! Works out a hint: how many moves are lost, which stop (a key, coin, toll or win) is next, why, and by which way.

use serde::{Deserialize, Serialize};

use super::{
    FatalMove, Stop, StopPair,
    choice::StopChoice,
    queries::{last_true, shortest_win, with_distances},
};
use crate::{
    maze::{Key, Maze, State, Tile, Trail},
    solver::{self, Budget, BudgetExceeded, Distance, DistanceCache, Distances, Engine, Outcome},
};

/// The answer to a request for a hint.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Advice {
    Hint(Hint),
    Stuck(FatalMove),
}

/// Everything that the five steps of a hint reveal. A hint is unproven if it comes from [`unproven_hint`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    /// Moves made + moves remaining − par. In an unproven hint, this and `undo` are 0 and mean nothing.
    pub lost: usize,
    /// How many moves to take back to be on par again.
    pub undo: usize,
    /// The stop to go for next, and why. It is `None` once the level is won.
    pub next: Option<(Stop, HintReason)>,
    /// A shortest way to the win from where the player stands. In an unproven hint, it is the best way known.
    pub way: Trail,
}

/// Why the next stop is the right choice. `distance` is the fewest moves to it with no other stop on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintReason {
    /// `rival` is the nearest stop that is a worse choice.
    Rival { rival: Stop, rival_distance: usize, distance: usize, cost: ChoiceCost },
    /// No stop is a worse choice, but a shortest walk to the next stop can leave the gates the wrong way round.
    Gates { cost: ChoiceCost },
    /// No other stop can be reached. `are_all_keys` is true if the level has no coins or tolls.
    OnlyChoice { distance: usize, are_all_keys: bool },
    /// Every stop that can be reached is an equally good choice.
    AllAlike { distance: usize },
    /// The next stop is an exit, and wins.
    Exit { distance: usize },
    /// The next stop is on a shortest way. There was no time to compare it with the others.
    NotCompared { distance: usize },
    /// The way is not proved to be a shortest way. No way takes fewer moves than `lower_bound`.
    Unproven { lower_bound: usize },
}

/// What a worse choice costs, even if the rest is played perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChoiceCost {
    Moves(usize),
    NoWin,
}

impl ChoiceCost {
    /// The cost of a choice that wins in `total` moves, or `None` if that is as good as `fewest`.
    fn of(total: Option<usize>, fewest: usize) -> Option<Self> {
        total.map_or(Some(Self::NoWin), |total| (total > fewest).then(|| Self::Moves(total - fewest)))
    }
}

impl Hint {
    /// How many steps a hint is revealed in.
    pub const STEPS: usize = 5;
    /// The step that names the key, coin, toll or exit to go to next.
    pub const NEXT_STOP: usize = 2;
    /// The step that gives a reason.
    pub const WHY: usize = 3;
    /// The step that shows the next move. The last step shows the whole route.
    pub const NEXT_MOVE: usize = 4;

    /// `None` when no key is left to take.
    pub fn next_key(&self) -> Option<Key> {
        self.way.key_order().first().copied()
    }

    pub fn next_stop(&self) -> Option<Stop> {
        self.next.map(|(stop, _)| stop)
    }

    /// The next stop and its rival, if the hint's reason names a rival. [`super::explain_choice`] says more about them.
    pub fn stop_pair(&self) -> Option<StopPair> {
        let (better, HintReason::Rival { rival, .. }) = self.next? else { return None };
        Some(StopPair { from: self.way.start, worse: rival, better })
    }
}

/// A hint along the best route that a tenth of the budget's time finds, for when [`hint`] gives none.
pub fn unproven_hint(maze: &Maze, from: State, budget: &Budget) -> Option<Hint> {
    let outcome = solver::search(maze, from, Engine::Auto, &budget.part(10)).outcome;
    let way = maze.follow(from, outcome.best_route()?);
    let reason = HintReason::Unproven { lower_bound: outcome.least_par()? };
    let next = Stop::along(maze, &way).next().map(|stop| (stop, reason));
    Some(Hint { lost: 0, undo: 0, next, way })
}

/// The hint after the moves of `trail`. A fifth of the time is left for [`unproven_hint`] or [`super::explain_choice`].
pub fn hint(maze: &Maze, trail: &Trail, cache: &DistanceCache, budget: &Budget) -> Result<Advice, Outcome> {
    let budget = &budget.all_but_part(5);
    with_distances(maze, cache, budget, |distances, par| {
        if let Some(fatal) = FatalMove::find(distances, trail, budget)? {
            return Ok(Advice::Stuck(fatal));
        }
        let way = shortest_win(distances, trail.end())?;
        let lost = trail.len() + way.len() - par;
        let is_on_par =
            |made: usize| Ok(distances.moves_left(trail.state(made))? == Distance::Moves(par - made));
        let on_par = if lost == 0 { trail.len() } else { last_true(trail.len().min(par), is_on_par)? };
        let next_stop = Stop::along(maze, &way).next();
        let reason = next_stop.map(|stop| match reason_for(distances, &way, stop) {
            // Without a table, each other stop takes a search as long as that for par.
            Err(BudgetExceeded) if !distances.is_table() => {
                Ok(HintReason::NotCompared { distance: way.legs().next().map_or(0, |leg| leg.len()) })
            }
            reason => reason,
        });
        let reason = reason.transpose()?;
        Ok(Advice::Hint(Hint { lost, undo: trail.len() - on_par, next: next_stop.zip(reason), way }))
    })
}

/// Compares going to `chosen`, the first stop of `way`, with the nearest stop that is a worse choice, if there is any.
fn reason_for(
    distances: &mut dyn Distances,
    way: &Trail,
    chosen: Stop,
) -> Result<HintReason, BudgetExceeded> {
    let maze = distances.maze();
    let legs = distances.legs(way.start);
    let own = StopChoice::new(distances, &legs, chosen.cell)?;
    let distance = own.nearest().moves;
    let is_exit = chosen.tile == Tile::Exit;
    let others = || legs.iter().filter(|leg| leg.to.cell != chosen.cell);
    // A farther exit is not worth naming as a rival to a nearer exit.
    for leg in others().filter(|leg| !(is_exit && maze.is_won(leg.to))) {
        let other = StopChoice::new(distances, &legs, leg.to.cell)?;
        if let Some(cost) = ChoiceCost::of(other.total(), way.len()) {
            let (rival, rival_distance) = (Stop::at(maze, leg.to), other.nearest().moves);
            return Ok(HintReason::Rival { rival, rival_distance, distance, cost });
        }
    }
    let mut shortest_walks = own.arrivals.iter().filter(|arrival| arrival.moves == distance);
    Ok(match shortest_walks.find_map(|arrival| ChoiceCost::of(arrival.total(), way.len())) {
        Some(cost) => HintReason::Gates { cost },
        None if is_exit => HintReason::Exit { distance },
        None if others().next().is_none() => {
            HintReason::OnlyChoice { distance, are_all_keys: maze.tokens().is_empty() }
        }
        None => HintReason::AllAlike { distance },
    })
}
