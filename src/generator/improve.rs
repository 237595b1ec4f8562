//! Placing keys and locks on a layout, and moving them about until the critique is satisfied.

use super::{Dice, Difficulty, Recipe};
use crate::{
    coach::{LockRole, Roles, nearest_first},
    maze::{Cell, Grid, Key, Maze, Tile},
    solver::{self, Budget, Outcome, Spent},
};

pub struct Design {
    pub tiles: Grid,
    /// Where things look right: locks in passages, and the rest in dead ends and corners.
    passages: Vec<Cell>,
    nooks: Vec<Cell>,
    things: Vec<(Tile, Cell)>,
    /// How far it is from the recipe: 0 when it is done.
    pub shortfall: usize,
}

const UNSOLVABLE: usize = 1000;

impl Design {
    /// `None` if the layout has no room for the recipe.
    pub fn new(walls: Grid, recipe: &Recipe, dice: &mut Dice) -> Option<Self> {
        let (mut passages, mut nooks) = (Vec::new(), Vec::new());
        for cell in walls.find(Tile::Floor) {
            match cell.neighbours().map(|next| walls.tile(next) == Tile::Floor) {
                [true, true, false, false] | [false, false, true, true] => passages.push(cell),
                open => match open.iter().filter(|&&open| open).count() {
                    1 => nooks.extend([cell; 4]),
                    2 => nooks.push(cell),
                    _ => {}
                },
            }
        }
        let exit = (recipe.keys < 2 || dice.below(2) == 0).then_some(Tile::Exit);
        let keys = (0..recipe.keys).map(|index| Tile::Key(Key::nth(index)));
        let locks = (0..(2 * recipe.keys).div_ceil(3)).map(|index| Tile::Lock(Key::nth(index)));
        let mut design = Self { tiles: walls, passages, nooks, things: Vec::new(), shortfall: usize::MAX };
        for tile in [Tile::Start].into_iter().chain(exit).chain(keys).chain(locks) {
            let cell = design.spot_for(tile, dice)?;
            design.tiles.set(cell, tile);
            design.things.push((tile, cell));
        }
        Some(design)
    }

    /// Moves one thing, and takes that back if the level got worse.
    pub fn nudge(&mut self, recipe: &Recipe, dice: &mut Dice, budget: &Budget) -> Result<(), Spent> {
        let index = dice.below(self.things.len());
        let (tile, from) = self.things[index];
        let Some(to) = self.spot_for(tile, dice) else { return Ok(()) };
        let mut tiles = self.tiles.clone();
        tiles.set(from, Tile::Floor);
        tiles.set(to, tile);
        let shortfall = shortfall(&tiles, recipe, self.shortfall, budget)?;
        if shortfall <= self.shortfall {
            (self.tiles, self.things[index].1, self.shortfall) = (tiles, to, shortfall);
        }
        Ok(())
    }

    /// A free spot that touches nothing else.
    fn spot_for(&self, tile: Tile, dice: &mut Dice) -> Option<Cell> {
        let spots = if matches!(tile, Tile::Lock(_)) { &self.passages } else { &self.nooks };
        let is_clear = |cell: Cell| {
            cell.neighbours().iter().all(|&next| matches!(self.tiles.tile(next), Tile::Floor | Tile::Wall))
        };
        let mut tries = (0..40).take_while(|_| !spots.is_empty()).map(|attempt| (attempt, dice.pick(spots)));
        tries
            .find(|&(attempt, cell)| self.tiles.tile(cell) == Tile::Floor && (attempt > 20 || is_clear(cell)))
            .map(|(_, cell)| cell)
    }
}

/// Stops counting once it is past `to_beat`, which saves most of the solves.
fn shortfall(tiles: &Grid, recipe: &Recipe, to_beat: usize, budget: &Budget) -> Result<usize, Spent> {
    let Ok(maze) = Maze::from_tiles(tiles, None) else { return Ok(usize::MAX) };
    let par = match solver::solve(&maze, budget) {
        Outcome::Solved(route) => route.len(),
        Outcome::Undecided { .. } => return Err(Spent),
        Outcome::Unsolvable(_) => {
            // The more keys can be had, the nearer it is to solvable.
            let reach = solver::reachable(&maze, budget)?;
            let lost = tiles
                .iter()
                .filter(|&(cell, tile)| matches!(tile, Tile::Key(_)) && reach.get(cell) == Some(false));
            return Ok(UNSOLVABLE + lost.count());
        }
    };
    let trap = nearest_first(&maze, budget)?.route.len() - par;
    let mut shortfall = match recipe.difficulty {
        Difficulty::Easy => trap,
        Difficulty::Medium => 2usize.saturating_sub(trap),
        Difficulty::Hard => par.div_ceil(10).max(4).saturating_sub(trap),
    }
    .min(UNSOLVABLE / 2);
    // A route should cross the board, not end in a corner of it.
    shortfall += ((recipe.width + recipe.height) * 3 / 4).saturating_sub(par).min(100);
    let mut binds = recipe.difficulty != Difficulty::Hard;
    let roles = Roles::new(&maze, par, budget)?;
    for key in maze.locks().iter() {
        if shortfall > to_beat {
            return Ok(shortfall);
        }
        match roles.of_lock(key, budget)? {
            LockRole::Binds => binds = true,
            LockRole::Used => {}
            LockRole::Idle => shortfall += 3,
        }
    }
    Ok(shortfall + if binds { 0 } else { 3 })
}
