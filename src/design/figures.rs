//! The two figures that are quick enough to work out for every cell: par and the trap.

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
    /// It has no start, say.
    NoLevel,
    Undecided,
}

impl LevelFigures {
    pub fn of(tiles: &Grid, goal: Option<Goal>, budget: &Budget) -> Self {
        let Ok(maze) = Maze::from_tiles(tiles, goal) else { return Self::NoLevel };
        let figures = || -> Result<Self, BudgetExceeded> {
            match solver::par(&maze, budget)? {
                Some(par) => Ok(Self::Solved { par, trap: trap(&maze, par, budget)? }),
                None => Ok(Self::NoWin),
            }
        };
        figures().unwrap_or(Self::Undecided)
    }

    pub fn words(self) -> String {
        match self {
            Self::Solved { par, trap } => format!("par {par}, trap {trap}"),
            Self::NoWin => "no way to win".into(),
            Self::NoLevel => "not a level".into(),
            Self::Undecided => "too large to tell".into(),
        }
    }
}
