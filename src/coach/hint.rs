//! Hints in five steps, each giving away a little more.

use serde::{Deserialize, Serialize};

use super::{Stop, advise};
use crate::{
    maze::{Cell, Key, Maze, State, Trail},
    solver::{Budget, Distances, Left, Outcome, Spent},
    words::count,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hint {
    /// Moves made + moves remaining − par.
    pub lost: usize,
    /// How many moves to take back to be on par again.
    pub undo: usize,
    /// `None` when only the exit is left.
    pub next_key: Option<Key>,
    /// Where that key, or the exit, lies.
    pub target: Cell,
    pub why: String,
    /// A shortest way to the win from where the player stands.
    pub way: Trail,
}

impl Hint {
    pub const STEPS: usize = 5;

    /// What the hint says at `step`, from 1 to [`Self::STEPS`].
    pub fn words(&self, step: usize) -> String {
        let Some(next_move) = self.way.steps.first().map(|step| step.direction) else {
            return "The level is won.".into();
        };
        match step {
            ..=1 if self.lost == 0 => "Par is still within reach.".into(),
            ..=1 => format!(
                "You have lost {}. Undo {} to be on par again.",
                count(self.lost, "move"),
                count(self.undo, "move")
            ),
            2 => self.next_key.map_or("Go for the exit.".into(), |key| format!("Go for key {key} next.")),
            3 => self.why.clone(),
            4 => format!("Move {}.", next_move.word()),
            _ => format!("{} to go.", count(self.way.len(), "move")),
        }
    }
}

/// `trail` is the attempt so far.
pub fn hint(maze: &Maze, trail: &Trail, budget: &Budget) -> Result<Hint, Outcome> {
    advise(maze, budget, |distances, par| {
        let mut on_par = 0;
        while on_par < trail.len().min(par)
            && distances.moves_left(trail.state(on_par + 1))? == Left::Moves(par - on_par - 1)
        {
            on_par += 1;
        }
        let way = distances.way_to_win(trail.end(), &|_| true)?.ok_or(Spent)?;
        let next = way.stops().next();
        let why = match next {
            Some(next) => why(distances, &way, next.to)?,
            None => "The level is won.".into(),
        };
        Ok(Hint {
            lost: trail.len() + way.len() - par,
            undo: trail.len() - on_par,
            next_key: next.and_then(|step| step.key()),
            target: next.map_or(way.start.cell, |step| step.to.cell),
            why,
            way,
        })
    })
}

/// Compares going to `target`, the first stop of `way`, with the most tempting other choice.
fn why(distances: &mut dyn Distances, way: &Trail, target: State) -> Result<String, Spent> {
    let maze = distances.maze();
    let from = way.start;
    let legs = distances.legs(from);
    let own = *legs.iter().find(|leg| leg.to == target).ok_or(Spent)?;
    let chosen = Stop::at(maze, target.cell);
    let name = |cell: Cell| Stop::at(maze, cell).name_beside(chosen);
    let mut worse = None;
    for &leg in &legs {
        let Left::Moves(beyond) = distances.moves_left(leg.to)? else { continue };
        let extra = leg.moves + beyond - way.len();
        // Of two exits the farther is no choice worth naming.
        if extra > 0 && (leg.to.keys != from.keys || own.to.keys != from.keys) {
            worse = Some((leg, extra));
            break;
        }
    }
    let (own_name, away) = (chosen.name(), count(own.moves, "move"));
    let clause = match worse {
        Some((rival, extra)) => {
            let (rival_name, verb) = (
                name(rival.to.cell),
                if rival.to.keys == from.keys { "going there now" } else { "taking it first" },
            );
            match rival.moves.cmp(&own.moves) {
                std::cmp::Ordering::Less => format!("{rival_name} is nearer, but {verb} costs {extra} more"),
                std::cmp::Ordering::Equal => {
                    format!("{rival_name} is just as near, but {verb} costs {extra} more")
                }
                std::cmp::Ordering::Greater => {
                    format!("{own_name} is {away} away, and going for {rival_name} first costs {extra} more")
                }
            }
        }
        None if own.to.keys == from.keys => {
            format!("{own_name} is {away} away, and no detour makes that shorter")
        }
        None if legs.len() == 1 => format!("{own_name} is the only key that you can reach next, {away} away"),
        None => format!("{own_name} is {away} away, and every choice from here costs the same"),
    };
    Ok(crate::words::sentence(&clause))
}
