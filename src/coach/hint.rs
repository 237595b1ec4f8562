//! Hints in five steps, each giving away a little more.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Dilemma, Fatal, Stop, advise, last_where};
use crate::{
    maze::{Key, Maze, State, Tile, Trail},
    solver::{self, Budget, Charts, Distances, Engine, Left, Leg, Outcome, Spent},
    words::{count, sentence},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Advice {
    Onward(Hint),
    Stuck(Fatal),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    /// Moves made + moves remaining − par.
    pub lost: usize,
    /// How many moves to take back to be on par again.
    pub undo: usize,
    /// `None` once the level is won.
    pub next_stop: Option<Stop>,
    pub why: String,
    /// The choice that `why` speaks of. [`super::weigh`] has more to say of it.
    pub dilemma: Option<Dilemma>,
    /// A shortest way to the win from where the player stands.
    pub way: Trail,
    /// If not, `way` is only the best that is known, and `lost` and `undo` say nothing.
    pub is_proven: bool,
}

impl Hint {
    pub const STEPS: usize = 5;
    /// The step that gives a reason.
    pub const WHY: usize = 3;

    /// `None` when no key is left to take.
    pub fn next_key(&self) -> Option<Key> {
        self.way.key_order().first().copied()
    }

    /// What the hint says at `step`, from 1 to [`Self::STEPS`].
    pub fn words(&self, step: usize) -> String {
        let (Some(next_move), Some(next_stop)) = (self.way.steps.first(), self.next_stop) else {
            return "The level is won.".into();
        };
        let words = match step {
            ..=1 if !self.is_proven => {
                return "Par is undecided, so hints follow the best known route.".into();
            }
            ..=1 if self.lost == 0 => "Par is still within reach.".into(),
            ..=1 => format!(
                "You have lost {}. Undo {} to be on par again.",
                count(self.lost, "move"),
                count(self.undo, "move")
            ),
            2 if next_stop.tile == Tile::Exit => "Go for the exit.".into(),
            2 => format!("Go for {} next.", next_stop.name()),
            Self::WHY => self.why.clone(),
            4 => format!("Move {}.", next_move.direction.word()),
            _ => format!("{} to go.", count(self.way.len(), "move")),
        };
        if self.is_proven { words } else { format!("On the best known route: {words}") }
    }
}

/// For where there is no exact hint. It searches for a tenth of the time.
pub fn unproven_hint(maze: &Maze, from: State, budget: &Budget) -> Option<Hint> {
    let outcome = solver::search(maze, from, Engine::Auto, &budget.renewed().part(10)).outcome;
    let way = maze.follow(from, outcome.best_route()?);
    let why = format!(
        "It takes {} from here, and none takes under {}.",
        count(way.len(), "move"),
        outcome.least_par()?
    );
    let next_stop = way.stops().next().map(|step| Stop::at(maze, step.to));
    Some(Hint { lost: 0, undo: 0, next_stop, why, dilemma: None, way, is_proven: false })
}

/// `trail` is the attempt so far.
pub fn hint(maze: &Maze, trail: &Trail, charts: &Charts, budget: &Budget) -> Result<Advice, Outcome> {
    advise(maze, charts, budget, |distances, par| {
        if let Some(fatal) = Fatal::find(distances, trail, budget)? {
            return Ok(Advice::Stuck(fatal));
        }
        let way = distances.way_to_win(trail.end(), &|_| true)?.ok_or(Spent)?;
        let lost = trail.len() + way.len() - par;
        let is_on_par = |made: usize| Ok(distances.moves_left(trail.state(made))? == Left::Moves(par - made));
        let on_par = if lost == 0 { trail.len() } else { last_where(trail.len().min(par), is_on_par)? };
        let next = way.stops().next();
        let (why, rival) = match next {
            Some(next) => why(distances, &way, next.to)?,
            None => ("the level is won".into(), None),
        };
        Ok(Advice::Onward(Hint {
            lost,
            is_proven: true,
            undo: trail.len() - on_par,
            next_stop: next.map(|step| Stop::at(maze, step.to)),
            why: sentence(&why),
            dilemma: rival.zip(next).map(|(worse, next)| Dilemma { from: way.start, worse, better: next.to }),
            way,
        }))
    })
}

/// Compares going to `target`, the first stop of `way`, with the most tempting other choice.
fn why(distances: &mut dyn Distances, way: &Trail, target: State) -> Result<(String, Option<State>), Spent> {
    let maze = distances.maze();
    let legs = distances.legs(way.start);
    let own = *legs.iter().find(|leg| leg.to == target).ok_or(Spent)?;
    let chosen = Stop::at(maze, target);
    let (name, away) = (chosen.name(), count(own.moves, "move"));
    // Of two exits the farther is no choice worth naming.
    let is_choice = |leg: &&Leg| chosen.tile != Tile::Exit || !maze.is_exit(leg.to.cell);
    for leg in legs.iter().filter(|leg| leg.to != target).filter(is_choice) {
        let price = match distances.moves_left(leg.to)? {
            Left::Stuck => "leaves no way to win".into(),
            Left::Moves(beyond) if leg.moves + beyond > way.len() => {
                format!("costs {} more", leg.moves + beyond - way.len())
            }
            Left::Moves(_) => continue,
        };
        let rival = Stop::at(maze, leg.to);
        let rival_name = rival.name_beside(chosen);
        let verb = match rival.tile {
            Tile::Exit => "going there now",
            Tile::Toll => "paying it first",
            _ => "taking it first",
        };
        let why = match leg.moves.cmp(&own.moves) {
            _ if rival.cell == chosen.cell => {
                format!("reaching {name} with the gates the other way round {price}")
            }
            Ordering::Less => format!("{rival_name} is nearer, but {verb} {price}"),
            Ordering::Equal => format!("{rival_name} is just as near, but {verb} {price}"),
            Ordering::Greater => format!("{name} is {away} away, and going for {rival_name} first {price}"),
        };
        return Ok((why, Some(leg.to)));
    }
    let thing = if maze.tokens().is_empty() { "key" } else { "thing" };
    let why = match chosen.tile {
        Tile::Exit => format!("{name} is {away} away, and no detour makes that shorter"),
        _ if legs.len() == 1 => format!("{name} is the only {thing} that you can reach next, {away} away"),
        _ => format!("{name} is {away} away, and every choice from here costs the same"),
    };
    Ok((why, None))
}
