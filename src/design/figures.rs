//! Par and the trap: the two figures that are quick enough to work out for an edit on every cell. The trap is how many
//! moves over par a player takes who always walks to the nearest key, coin, toll or win.

use serde::{Deserialize, Serialize};

use crate::{
    coach::{Trap, trap},
    maze::{Goal, Grid, Maze},
    solver::{self, Budget, BudgetExceeded},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LevelFigures {
    Solved {
        par: usize,
        trap: Trap,
    },
    NoWin,
    /// The tiles are not a valid level, for instance because they have no start.
    NoLevel,
    /// The budget ended first.
    Undecided,
}

impl LevelFigures {
    pub fn of(tiles: &Grid, goal: Option<Goal>, budget: &Budget) -> Self {
        let Ok(maze) = Maze::from_tiles(tiles, goal) else { return Self::NoLevel };
        let figures = || -> Result<Self, BudgetExceeded> {
            let Some(par) = solver::par(&maze, budget)? else { return Ok(Self::NoWin) };
            Ok(Self::Solved { par, trap: trap(&maze, par, budget)? })
        };
        figures().unwrap_or(Self::Undecided)
    }

    pub fn words(self) -> String {
        match self {
            Self::Solved { par, trap } => format!("par {par}, and the obvious route {}", trap.words()),
            Self::NoWin => "no way to win".into(),
            Self::NoLevel => "not a level".into(),
            Self::Undecided => "too large to tell".into(),
        }
    }
}
