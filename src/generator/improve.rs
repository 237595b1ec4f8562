//! Placing keys and locks on a layout, and moving them about until the critique is satisfied.

use super::{Difficulty, Recipe, SeededRng, allowance::Allowance, locks::Locks};
use crate::{
    coach::trap,
    maze::{Cell, Grid, Key, Maze, Tile},
    solver::{self, BudgetExceeded},
};

/// Where things look right: what bars the way in passages, and the rest in dead ends and corners.
pub struct Spots {
    passages: Vec<Cell>,
    nooks: Vec<Cell>,
}

impl Spots {
    pub fn of(walls: &Grid) -> Self {
        let mut spots = Self { passages: Vec::new(), nooks: Vec::new() };
        for cell in walls.find(Tile::Floor) {
            match cell.neighbours().map(|next| walls.tile(next) != Tile::Wall) {
                [true, true, false, false] | [false, false, true, true] => spots.passages.push(cell),
                open => match open.iter().filter(|&&open| open).count() {
                    1 => spots.nooks.extend([cell; 4]),
                    2 => spots.nooks.push(cell),
                    _ => {}
                },
            }
        }
        spots
    }

    pub fn keep(&mut self, is_kept: impl Fn(Cell) -> bool) {
        self.passages.retain(|&cell| is_kept(cell));
        self.nooks.retain(|&cell| is_kept(cell));
    }

    /// A free spot that touches nothing else.
    pub fn pick(&self, tile: Tile, tiles: &Grid, dice: &mut SeededRng) -> Option<Cell> {
        let bars = matches!(
            tile,
            Tile::Lock(_) | Tile::Arrow(_) | Tile::Shutter(_) | Tile::Toll | Tile::Gate { .. }
        );
        let spots = if bars { &self.passages } else { &self.nooks };
        let is_clear = |cell: Cell| {
            cell.neighbours().iter().all(|&next| matches!(tiles.tile(next), Tile::Floor | Tile::Wall))
        };
        let mut tries = (0..40).take_while(|_| !spots.is_empty()).map(|attempt| (attempt, dice.pick(spots)));
        tries
            .find(|&(attempt, cell)| tiles.tile(cell) == Tile::Floor && (attempt > 20 || is_clear(cell)))
            .map(|(_, cell)| cell)
    }
}

pub struct Design {
    pub tiles: Grid,
    spots: Spots,
    things: Vec<(Tile, Cell)>,
    /// How far it is from the recipe: 0 when it is done.
    shortfall: usize,
}

const UNSOLVABLE: usize = 1000;
/// How many places are tried for a tile that is added.
const PLACES: usize = 40;

impl Design {
    /// `None` if the layout has no room for the recipe.
    pub fn new(walls: Grid, recipe: &Recipe, dice: &mut SeededRng) -> Option<Self> {
        let exit = (recipe.keys < 2 || dice.below(2) == 0).then_some(Tile::Exit);
        let keys = (0..recipe.keys).map(|index| Tile::Key(Key::nth(index)));
        let locks = (0..(2 * recipe.keys).div_ceil(3)).map(|index| Tile::Lock(Key::nth(index)));
        let mut design =
            Self { spots: Spots::of(&walls), tiles: walls, things: Vec::new(), shortfall: usize::MAX };
        for tile in [Tile::Start].into_iter().chain(exit).chain(keys).chain(locks) {
            let cell = design.spots.pick(tile, &design.tiles, dice)?;
            design.tiles.set(cell, tile);
            design.things.push((tile, cell));
        }
        Some(design)
    }

    /// `None` if these walls don't lead to a level.
    pub fn finished(
        walls: Grid,
        recipe: &Recipe,
        dice: &mut SeededRng,
        allowance: &Allowance,
    ) -> Result<Option<Self>, BudgetExceeded> {
        let Some(mut design) = Self::new(walls, recipe, dice) else { return Ok(None) };
        for _ in 0..100 + 60 * recipe.keys {
            design.nudge(recipe, dice, allowance)?;
            if design.shortfall == 0 {
                return Ok(Some(design));
            }
        }
        Ok(None)
    }

    /// Adds a tile to a finished level, where that leaves it finished. Returns whether it found such a place.
    pub fn add(
        &mut self,
        tile: Tile,
        recipe: &Recipe,
        dice: &mut SeededRng,
        allowance: &Allowance,
    ) -> Result<bool, BudgetExceeded> {
        let floor: Vec<Cell> = self.tiles.find(Tile::Floor).collect();
        for tried in 0..PLACES {
            // A key will do on any floor, once the spots that look best have been tried.
            let is_picky = tried < PLACES / 2 || matches!(tile, Tile::Lock(_)) || floor.is_empty();
            let place =
                if is_picky { self.spots.pick(tile, &self.tiles, dice) } else { Some(dice.pick(&floor)) };
            let Some(place) = place else { continue };
            self.tiles.set(place, tile);
            if shortfall(&self.tiles, recipe, 0, allowance)? == 0 {
                return Ok(true);
            }
            self.tiles.set(place, Tile::Floor);
        }
        Ok(false)
    }

    /// Moves one thing, and takes that back if the level got worse.
    fn nudge(
        &mut self,
        recipe: &Recipe,
        dice: &mut SeededRng,
        allowance: &Allowance,
    ) -> Result<(), BudgetExceeded> {
        let index = dice.below(self.things.len());
        let (tile, from) = self.things[index];
        let Some(to) = self.spots.pick(tile, &self.tiles, dice) else { return Ok(()) };
        let mut tiles = self.tiles.clone();
        tiles.set(from, Tile::Floor);
        tiles.set(to, tile);
        let shortfall = shortfall(&tiles, recipe, self.shortfall, allowance)?;
        if shortfall <= self.shortfall {
            self.tiles = tiles;
            self.things[index].1 = to;
            self.shortfall = shortfall;
        }
        Ok(())
    }
}

/// Stops counting once it is past `to_beat`, which saves most of the solves.
fn shortfall(
    tiles: &Grid,
    recipe: &Recipe,
    to_beat: usize,
    allowance: &Allowance,
) -> Result<usize, BudgetExceeded> {
    let Ok(maze) = Maze::from_tiles(tiles, None) else { return Ok(usize::MAX) };
    let (outcome, budget) = (allowance.solve(&maze)?, &allowance.budget);
    let Some(optimal) = outcome.route() else {
        // The more keys can be had, the nearer it is to solvable.
        let reach = solver::reachable(&maze, budget)?;
        let lost = tiles
            .iter()
            .filter(|&(cell, tile)| matches!(tile, Tile::Key(_)) && reach.get(cell) == Some(false));
        return Ok(UNSOLVABLE + lost.count());
    };
    let par = optimal.len();
    let trap = trap(&maze, par, budget)?.moves().unwrap_or(usize::MAX);
    let mut shortfall = match recipe.difficulty {
        Difficulty::Easy => trap,
        Difficulty::Medium => 2usize.saturating_sub(trap),
        Difficulty::Hard => par.div_ceil(10).max(4).saturating_sub(trap),
    }
    .min(UNSOLVABLE / 2);
    // A route should cross the board, not end in a corner of it.
    shortfall += ((recipe.width + recipe.height) * 3 / 4).saturating_sub(par).min(100);
    let locks = Locks::new(&maze, optimal, allowance);
    for key in locks.suspects() {
        if shortfall > to_beat {
            return Ok(shortfall);
        }
        shortfall += 3 * usize::from(locks.is_idle(key)?);
    }
    let lacks_a_bind = recipe.difficulty == Difficulty::Hard && !locks.any_binds()?;
    Ok(shortfall + 3 * usize::from(lacks_a_bind))
}
