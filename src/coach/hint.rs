//! What the five hints say: how much is lost, where to go next, why, and how.

use serde::{Deserialize, Serialize};

use super::{FatalMove, Stop, StopPair, advise, choice::StopChoice, last_where, winning_way};
use crate::{
    maze::{Key, Maze, State, Tile, Trail},
    solver::{self, Budget, BudgetExceeded, Distance, DistanceCache, Distances, Engine, Outcome},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Advice {
    Onward(Hint),
    Stuck(FatalMove),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    /// Moves made + moves remaining − par. It says nothing if the hint is not proven, and nor does `undo`.
    pub lost: usize,
    /// How many moves to take back to be on par again.
    pub undo: usize,
    /// `None` once the level is won.
    pub next_stop: Option<Stop>,
    pub why: HintReason,
    /// A shortest way to the win from where the player stands, or else the best that is known.
    pub way: Trail,
}

/// Why the next stop is the one to go for. `away` is the fewest moves to it with no other stop on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintReason {
    /// The nearest piece that is a worse choice.
    Rival {
        rival: Stop,
        rival_away: usize,
        away: usize,
        price: ChoiceCost,
    },
    /// No piece is a worse choice, but a shortest walk to this one can leave the gates the wrong way round.
    Gates {
        price: ChoiceCost,
    },
    /// `are_all_keys` is that the level has no coins or tolls.
    OnlyChoice {
        away: usize,
        are_all_keys: bool,
    },
    AllAlike {
        away: usize,
    },
    /// The next stop is an exit, and wins.
    Exit {
        away: usize,
    },
    /// The way is not proved to be a shortest. None is shorter than `least`.
    Unproven {
        least: usize,
    },
    Won,
}

/// What a choice costs, even at its best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChoiceCost {
    Moves(usize),
    NoWin,
}

impl ChoiceCost {
    /// `None` if a choice that wins in `total` moves costs nothing.
    fn of(total: Option<usize>, fewest: usize) -> Option<Self> {
        total.map_or(Some(Self::NoWin), |total| (total > fewest).then(|| Self::Moves(total - fewest)))
    }
}

impl Hint {
    pub const STEPS: usize = 5;
    /// The step that gives a reason.
    pub const WHY: usize = 3;

    /// `None` when no key is left to take.
    pub fn next_key(&self) -> Option<Key> {
        self.way.key_order().first().copied()
    }

    pub fn is_proven(&self) -> bool {
        !matches!(self.why, HintReason::Unproven { .. })
    }

    /// The choice that `why` speaks of. [`super::weigh`] has more to say of it.
    pub fn dilemma(&self) -> Option<StopPair> {
        let HintReason::Rival { rival, .. } = self.why else { return None };
        Some(StopPair { from: self.way.start, worse: rival, better: self.next_stop? })
    }
}

/// For where there is no exact hint. It searches for a tenth of the time.
pub fn unproven_hint(maze: &Maze, from: State, budget: &Budget) -> Option<Hint> {
    let outcome = solver::search(maze, from, Engine::Auto, &budget.part(10)).outcome;
    let way = maze.follow(from, outcome.best_route()?);
    let next_stop = way.stops().next().map(|step| Stop::at(maze, step.to));
    Some(Hint { lost: 0, undo: 0, next_stop, why: HintReason::Unproven { least: outcome.least_par()? }, way })
}

/// `trail` is the attempt so far. A fifth of the time is left over, for [`unproven_hint`] or [`super::weigh`].
pub fn hint(maze: &Maze, trail: &Trail, charts: &DistanceCache, budget: &Budget) -> Result<Advice, Outcome> {
    let budget = &budget.all_but_part(5);
    advise(maze, charts, budget, |distances, par| {
        if let Some(fatal) = FatalMove::find(distances, trail, budget)? {
            return Ok(Advice::Stuck(fatal));
        }
        let way = winning_way(distances, trail.end())?;
        let lost = trail.len() + way.len() - par;
        let is_on_par =
            |made: usize| Ok(distances.moves_left(trail.state(made))? == Distance::Moves(par - made));
        let on_par = if lost == 0 { trail.len() } else { last_where(trail.len().min(par), is_on_par)? };
        let next_stop = way.stops().next().map(|step| Stop::at(maze, step.to));
        let why = next_stop.map_or(Ok(HintReason::Won), |next| why(distances, &way, next))?;
        Ok(Advice::Onward(Hint { lost, undo: trail.len() - on_par, next_stop, why, way }))
    })
}

/// Compares going to `chosen`, the first stop of `way`, with the most tempting other choice.
fn why(distances: &mut dyn Distances, way: &Trail, chosen: Stop) -> Result<HintReason, BudgetExceeded> {
    let maze = distances.maze();
    let legs = distances.legs(way.start);
    let own = StopChoice::new(distances, &legs, chosen.cell)?;
    let away = own.nearest().moves;
    let is_exit = chosen.tile == Tile::Exit;
    let others = || legs.iter().filter(|leg| leg.to.cell != chosen.cell);
    // Of two exits the farther is no choice worth naming.
    for leg in others().filter(|leg| !(is_exit && maze.is_won(leg.to))) {
        let other = StopChoice::new(distances, &legs, leg.to.cell)?;
        if let Some(price) = ChoiceCost::of(other.total(), way.len()) {
            let (rival, rival_away) = (Stop::at(maze, leg.to), other.nearest().moves);
            return Ok(HintReason::Rival { rival, rival_away, away, price });
        }
    }
    let mut shortest_walks = own.arrivals.iter().filter(|arrival| arrival.moves == away);
    Ok(match shortest_walks.find_map(|arrival| ChoiceCost::of(arrival.total(), way.len())) {
        Some(price) => HintReason::Gates { price },
        None if is_exit => HintReason::Exit { away },
        None if others().next().is_none() => {
            HintReason::OnlyChoice { away, are_all_keys: maze.tokens().is_empty() }
        }
        None => HintReason::AllAlike { away },
    })
}
