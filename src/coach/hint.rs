//! Hints in five steps, each giving away a little more.

use super::advise;
use crate::{
    maze::{Cell, Key, Maze, Route, State, Tile},
    solver::{Budget, Distances, Outcome, Spent},
    words::count,
};

#[derive(Clone, Debug)]
pub struct Hint {
    pub from: State,
    /// Moves made + moves remaining − par.
    pub lost: usize,
    /// How many moves to take back to be on par again.
    pub undo: usize,
    /// `None` when only the exit is left.
    pub next_key: Option<Key>,
    /// Where that key, or the exit, lies.
    pub target: Cell,
    pub why: String,
    pub route: Route,
}

impl Hint {
    pub const STEPS: usize = 5;

    /// What the hint says at `step`, from 1 to [`Self::STEPS`].
    pub fn words(&self, step: usize) -> String {
        let Some(next_move) = self.route.moves().first() else { return "The level is won.".into() };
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
            _ => format!("{} to go.", count(self.route.len(), "move")),
        }
    }
}

/// `trail` is every state of the attempt so far, the start included.
pub fn hint(maze: &Maze, trail: &[State], budget: &Budget) -> Result<Hint, Outcome> {
    advise(maze, budget, |distances| {
        let (par, made) = (distances.remaining(maze.start())?, trail.len() - 1);
        let mut on_par = 0;
        while on_par < made && on_par + 1 + distances.remaining(trail[on_par + 1])? == par {
            on_par += 1;
        }
        let from = trail[made];
        let route = distances.route(from, |_| true)?;
        let next = maze.pickups(from, &route).first().map(|&(_, key, cell)| (key, cell));
        let target = next.map_or(route.cells(from.cell)[route.len()], |(_, cell)| cell);
        let why = if route.is_empty() { "The level is won.".into() } else { why(distances, from, target)? };
        Ok(Hint {
            from,
            lost: made + route.len() - par,
            undo: made - on_par,
            next_key: next.map(|(key, _)| key),
            target,
            why,
            route,
        })
    })
}

/// Compares going to `target` with the most tempting other choice.
fn why(distances: &mut Distances, from: State, target: Cell) -> Result<String, Spent> {
    let maze = distances.maze();
    let (best, legs) = (distances.remaining(from)?, distances.walker.legs(from));
    let own = *legs.iter().find(|leg| leg.to.cell == target).ok_or(Spent)?;
    let chosen = maze.terrain().tile(target);
    let name = |cell: Cell| match maze.terrain().tile(cell) {
        tile @ Tile::Key(key) if tile == chosen && cell != target => format!("the other key {key}"),
        Tile::Key(key) => format!("key {key}"),
        _ => "the exit".into(),
    };
    let mut worse = None;
    for &leg in &legs {
        let extra = leg.moves + distances.beyond(leg.to)? - best;
        // Of two exits the farther is no choice worth naming.
        if extra > 0 && (leg.to.keys != from.keys || own.to.keys != from.keys) {
            worse = Some((leg, extra));
            break;
        }
    }
    let (own_name, away) = (name(target), count(own.moves, "move"));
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
