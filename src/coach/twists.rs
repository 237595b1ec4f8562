//! Finds a level's twists: the pieces that work against their nature, in a way that the solver can prove. A lock may be
//! needed shut, to stop a slide, or a key may lie in the way.

use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, Goal, Grid, Kind, Maze, Step, Tile, Trail},
    solver::{self, Budget, BudgetExceeded, ChangedRules, Outcome},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Twist {
    pub cell: Cell,
    pub tile: Tile,
    pub kind: TwistKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TwistKind {
    /// A lock, shutter, toll, gate or arrow. The level can't be won unless a slide ends against it.
    Brake,
    /// A key, coin or switch. Par would fall by `saves` if the player could also step on it and leave it as it is.
    InTheWay { saves: usize },
}

impl Twist {
    /// The fewest moves that a piece must cost to be in the way.
    pub const LEAST_SAVING: usize = 4;

    /// Whether one of `twists` is the same tile on the same cell.
    pub fn is_among(self, twists: &[Self]) -> bool {
        twists.iter().any(|other| (other.cell, other.tile) == (self.cell, self.tile))
    }
}

/// Whether a level with these kinds of tile can have a twist at all.
pub fn can_have_twist(kinds: impl IntoIterator<Item = Kind>) -> bool {
    kinds.into_iter().any(|kind| matches!(kind, Kind::Ice | Kind::Shutters | Kind::Switches))
}

/// The twists of a maze, in reading order. `optimal` is a shortest win from the start.
pub fn twists(maze: &Maze, optimal: &Trail, budget: &Budget) -> Result<Vec<Twist>, BudgetExceeded> {
    if !can_have_twist(maze.kinds().iter().copied()) {
        return Ok(Vec::new());
    }
    let search = TwistSearch::new(maze, optimal, budget)?;
    let mut twists = search.brakes()?;
    twists.extend(search.pieces_in_the_way()?);
    twists.sort_by_key(|twist| twist.cell);
    Ok(twists)
}

/// Like [`twists`], for tiles that have not been solved yet. They have none unless they are a level that can be won.
pub fn twists_in(tiles: &Grid, goal: Option<Goal>, budget: &Budget) -> Result<Vec<Twist>, BudgetExceeded> {
    let maze = Maze::from_tiles(tiles, goal).ok();
    let Some(maze) = maze.filter(|maze| can_have_twist(maze.kinds().iter().copied())) else {
        return Ok(Vec::new());
    };
    match solver::solve(&maze, budget) {
        Outcome::Solved(route) => twists(&maze, &maze.follow(maze.start(), &route), budget),
        Outcome::Unsolvable(_) => Ok(Vec::new()),
        Outcome::Undecided { .. } => Err(BudgetExceeded),
    }
}

/// The cell of the lock, shutter, toll, gate or arrow against which `step` ends on ice, if it does.
pub fn braked_against(maze: &Maze, step: Step) -> Option<Cell> {
    let ahead = step.to.cell.step(step.direction);
    (maze.terrain().tile(step.to.cell) == Tile::Ice && maze.terrain().tile(ahead).is_obstacle())
        .then_some(ahead)
}

/// Looks for the twists that lie ahead of the state in which `optimal` begins.
pub struct TwistSearch<'a> {
    maze: &'a Maze,
    optimal: &'a Trail,
    rules: ChangedRules<'a>,
    budget: &'a Budget,
}

impl<'a> TwistSearch<'a> {
    /// `optimal` is a shortest win, and may begin in the middle of a level.
    pub fn new(maze: &'a Maze, optimal: &'a Trail, budget: &'a Budget) -> Result<Self, BudgetExceeded> {
        Ok(Self { maze, optimal, rules: ChangedRules::new(maze, optimal.start, budget)?, budget })
    }

    /// A piece is a brake only if every win stops against it, so only those that `optimal` stops against are tried.
    pub fn brakes(&self) -> Result<Vec<Twist>, BudgetExceeded> {
        let mut cells: Vec<Cell> =
            self.optimal.steps.iter().filter_map(|&step| braked_against(self.maze, step)).collect();
        cells.sort_unstable();
        cells.dedup();
        let mut brakes = Vec::new();
        for cell in cells {
            if !self.rules.has_win_without_braking(cell, self.budget)? {
                brakes.push(Twist { cell, tile: self.maze.terrain().tile(cell), kind: TwistKind::Brake });
            }
        }
        Ok(brakes)
    }

    pub fn pieces_in_the_way(&self) -> Result<Vec<Twist>, BudgetExceeded> {
        self.maze.terrain().iter().filter_map(|(cell, _)| self.in_the_way(cell).transpose()).collect()
    }

    /// The twist of the piece on `cell`, if that piece is in the way.
    pub fn in_the_way(&self, cell: Cell) -> Result<Option<Twist>, BudgetExceeded> {
        let (tile, par) = (self.maze.terrain().tile(cell), self.optimal.len());
        if par < Twist::LEAST_SAVING || !self.can_do_harm(tile) {
            return Ok(None);
        }
        let moves = self.rules.moves_with_stepping_over(cell, par - Twist::LEAST_SAVING, self.budget)?;
        Ok(moves.map(|moves| Twist { cell, tile, kind: TwistKind::InTheWay { saves: par - moves } }))
    }

    /// A piece that only opens a way can do harm only on ice, where an open way no longer stops a slide.
    fn can_do_harm(&self, tile: Tile) -> bool {
        let has_ice = self.maze.kinds().contains(&Kind::Ice);
        match tile {
            Tile::Key(key) => self.maze.shutters().has(key) || (has_ice && self.maze.locks().has(key)),
            Tile::Coin => has_ice,
            Tile::Switch => true,
            _ => false,
        }
    }
}
