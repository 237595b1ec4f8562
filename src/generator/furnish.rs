//! Placing keys, locks and other tiles within given walls, and moving them about until the level keeps a promise.

use serde::{Deserialize, Serialize};

use super::{
    Difficulty, GenerateError, SeededRng,
    improve::Spots,
    promise::{Promise, Shortfall},
};
use crate::{
    coach::{LockRole, TileRoles},
    level::{LevelDetails, RawLevel},
    maze::{Cell, Direction, Grid, Key, Kind, Kinds, Maze, Tile},
    solver::{self, Budget, BudgetExceeded},
};

/// How many changes a round tries for every thing that it has placed.
const NUDGES: usize = 80;
/// After so many rounds, a level that keeps the promise will do without being polished.
const PICKY_ROUNDS: usize = 4;

/// How hard it tries within one set of walls.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How often it begins afresh.
    rounds: usize,
    /// A round ends after so many changes for every thing that bring it no nearer.
    patience: usize,
}

impl Effort {
    /// A designer's walls are the only ones there are.
    const THOROUGH: Self = Self { rounds: 40, patience: NUDGES };
    /// The generator does better to try other walls.
    pub const BRIEF: Self = Self { rounds: 1, patience: 5 };
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Furnishing {
    pub seed: u64,
    pub keys: usize,
    pub difficulty: Difficulty,
    pub kinds: Kinds,
}

impl Furnishing {
    pub const MOST_KEYS: usize = 9;

    /// The walls of `sheet` stay, and so do the pinned cells. Every other piece is replaced.
    pub fn furnish(&self, sheet: &RawLevel, pins: &[Cell], budget: &Budget) -> Result<Grid, GenerateError> {
        self.furnish_with(Effort::THOROUGH, sheet, pins, budget)
    }

    pub(super) fn furnish_with(
        &self,
        effort: Effort,
        sheet: &RawLevel,
        pins: &[Cell],
        budget: &Budget,
    ) -> Result<Grid, GenerateError> {
        let stays = |cell: Cell| pins.contains(&cell) || sheet.tiles.tile(cell) == Tile::Wall;
        let bare = Grid::from_fn(sheet.tiles.width(), sheet.tiles.height(), |cell| {
            if stays(cell) { sheet.tiles.tile(cell) } else { Tile::Floor }
        });
        let floor: Vec<Cell> = bare.find(Tile::Floor).filter(|&cell| !stays(cell)).collect();
        let has_exit = sheet.tiles.find(Tile::Exit).next().is_some()
            || sheet.details.goal.is_some_and(|goal| goal.needs_exit());
        let things = self.things(&bare, has_exit, floor.len());
        if floor.len() <= things.len() {
            return Err(GenerateError::refusal(format!(
                "{} pieces need more floor than these {} tiles",
                things.len(),
                floor.len()
            )));
        }
        let mut spots = Spots::of(&bare);
        spots.keep(|cell| !stays(cell));
        let room = FurnishArea { bare, floor, spots, effort };
        let promise = Promise { difficulty: self.difficulty, kinds: self.kinds, goal: sheet.details.goal };
        room.furnish(&things, &promise, &mut SeededRng::new(self.seed), budget)
            .map_err(GenerateError::spent)?
            .ok_or_else(|| {
                let cure = "try more keys, fewer kinds, or walls with a loop and some passages";
                GenerateError::refusal(format!("found no {} level in these walls; {cure}", self.difficulty))
            })
    }

    /// What is to be placed. A start, exit, key or lock that is pinned is not placed again.
    fn things(&self, bare: &Grid, has_exit: bool, floor: usize) -> Vec<Tile> {
        let keys = (0..self.keys).map(Key::nth);
        let locks = if self.kinds.is_empty() { (2 * self.keys).div_ceil(3) } else { self.keys / 2 };
        let mut things = vec![Tile::Start];
        things.extend((has_exit || self.keys < 2).then_some(Tile::Exit));
        things.extend(keys.clone().map(Tile::Key).chain(keys.clone().take(locks).map(Tile::Lock)));
        things.retain(|&tile| bare.find(tile).next().is_none());
        for kind in self.kinds.iter() {
            match kind {
                Kind::Arrows => {
                    things.extend([Direction::Up, Direction::Left, Direction::Right].map(Tile::Arrow))
                }
                Kind::Shutters => things.extend(keys.clone().rev().take(2).map(Tile::Shutter)),
                Kind::Coins => things.extend([Tile::Coin, Tile::Coin, Tile::Toll, Tile::Toll, Tile::Toll]),
                Kind::Switches => things.extend([
                    Tile::Switch,
                    Tile::Gate { starts_open: false },
                    Tile::Gate { starts_open: true },
                    Tile::Gate { starts_open: false },
                ]),
                Kind::Ice => things.extend(vec![Tile::Ice; (floor / 6).clamp(3, 16)]),
            }
        }
        things
    }
}

struct FurnishArea {
    bare: Grid,
    /// Where anything may go.
    floor: Vec<Cell>,
    spots: Spots,
    effort: Effort,
}

impl FurnishArea {
    fn furnish(
        &self,
        things: &[Tile],
        promise: &Promise,
        dice: &mut SeededRng,
        budget: &Budget,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let mut best = (Shortfall::WORST, self.bare.clone());
        let rounds = self.effort.rounds;
        for round in 1..=rounds {
            let climbed = match self.climb(things, promise, dice, budget) {
                Err(BudgetExceeded) if best.0.keeps_promise() => return Ok(Some(best.1)),
                climbed => climbed?,
            };
            if climbed.0 < best.0 {
                best = climbed;
            }
            if best.0 == Shortfall::NONE || (best.0.keeps_promise() && round >= PICKY_ROUNDS.min(rounds)) {
                // A level that the budget leaves unpruned keeps its promise all the same.
                let pruned = self
                    .prune(best.1.clone(), promise, budget)
                    .unwrap_or_else(|BudgetExceeded| best.1.clone());
                // A gate whose switch did nothing is only a wall, and so is a toll whose coins did nothing.
                if warnings(&pruned) <= warnings(&best.1) {
                    return Ok(Some(pruned));
                }
                best.0 = Shortfall::WORST;
            }
        }
        Ok(None)
    }

    /// Changes one thing at a time, and takes that back if the level got worse.
    fn climb(
        &self,
        things: &[Tile],
        promise: &Promise,
        dice: &mut SeededRng,
        budget: &Budget,
    ) -> Result<(Shortfall, Grid), BudgetExceeded> {
        let mut tiles = self.bare.clone();
        let mut places: Vec<Cell> = Vec::new();
        for &thing in things {
            let place = self.spot_for(thing, &tiles, dice);
            tiles.set(place, thing);
            places.push(place);
        }
        let mut shortfall = promise.shortfall(&tiles, Shortfall::WORST, budget)?;
        let mut fruitless = 0;
        for _ in 0..NUDGES * things.len() {
            if shortfall == Shortfall::NONE || fruitless >= self.effort.patience * things.len() {
                break;
            }
            let index = dice.below(things.len());
            let thing = varied(tiles.tile(places[index]), dice);
            let mut changed = tiles.clone();
            changed.set(places[index], Tile::Floor);
            let place = self.spot_for(thing, &changed, dice);
            changed.set(place, thing);
            let new = promise.shortfall(&changed, shortfall, budget)?;
            fruitless = if new < shortfall { 0 } else { fruitless + 1 };
            if new <= shortfall {
                tiles = changed;
                places[index] = place;
                shortfall = new;
            }
        }
        Ok((shortfall, tiles))
    }

    /// A free cell, and if it can be had one that suits the thing.
    fn spot_for(&self, thing: Tile, tiles: &Grid, dice: &mut SeededRng) -> Cell {
        let free: Vec<Cell> =
            self.floor.iter().copied().filter(|&cell| tiles.tile(cell) == Tile::Floor).collect();
        let beside_ice = |cell: &Cell| cell.neighbours().iter().any(|&next| tiles.tile(next) == Tile::Ice);
        let suited = match thing {
            // Ice looks right in sheets.
            Tile::Ice => (0..12).map(|_| dice.pick(&free)).find(beside_ice),
            _ => self.spots.pick(thing, tiles, dice),
        };
        suited.unwrap_or_else(|| dice.pick(&free))
    }

    /// Takes away each lock and tile that changes nothing, for as long as the promise holds without it.
    fn prune(&self, mut tiles: Grid, promise: &Promise, budget: &Budget) -> Result<Grid, BudgetExceeded> {
        'again: loop {
            let maze = Maze::from_tiles(&tiles, promise.goal).expect("it keeps the promise, so it is a maze");
            let par = solver::par(&maze, budget)?.expect("it keeps the promise, so it can be won");
            let roles = TileRoles::new(&maze, par, budget)?;
            let idle_locks = roles.of_locks(budget)?.into_iter().filter(|&(_, role)| role == LockRole::Idle);
            let mut idle: Vec<Cell> = idle_locks.flat_map(|(key, _)| tiles.find(Tile::Lock(key))).collect();
            idle.extend(roles.idle_tiles(budget)?);
            for cell in idle.into_iter().filter(|cell| self.floor.contains(cell)) {
                let mut fewer = tiles.clone();
                fewer.set(cell, Tile::Floor);
                if promise.shortfall(&fewer, Shortfall::WORST, budget)?.keeps_promise() {
                    tiles = fewer;
                    continue 'again;
                }
            }
            return Ok(tiles);
        }
    }
}

fn warnings(tiles: &Grid) -> usize {
    RawLevel { details: LevelDetails::default(), tiles: tiles.clone() }.warnings().len()
}

/// An arrow may be turned, and a gate swapped.
fn varied(thing: Tile, dice: &mut SeededRng) -> Tile {
    match thing {
        Tile::Arrow(_) => Tile::Arrow(dice.pick(&Direction::ALL)),
        Tile::Gate { .. } => Tile::Gate { starts_open: dice.below(2) == 0 },
        other => other,
    }
}
