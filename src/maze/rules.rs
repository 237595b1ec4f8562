//! A maze that can be played: its terrain, start, exits and goal, and what wins it.

use serde::{Deserialize, Serialize};

use super::{Cell, Grid, Inventory, KeySet, Kind, State, Tile, Tokens};

/// What wins a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Hold every key letter in the grid.
    Keys,
    /// Stand on an exit.
    Exit,
    /// Stand on an exit while holding every key letter.
    KeysThenExit,
}

impl Goal {
    pub(crate) const fn default_for(has_exit: bool) -> Self {
        if has_exit { Self::KeysThenExit } else { Self::Keys }
    }

    pub(crate) const fn needs_keys(self) -> bool {
        !matches!(self, Self::Exit)
    }

    pub(crate) const fn needs_exit(self) -> bool {
        !matches!(self, Self::Keys)
    }

    /// The goal's name in files. Level ids are made from this name, so it never changes.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Keys => "Keys",
            Self::Exit => "Exit",
            Self::KeysThenExit => "KeysThenExit",
        }
    }

    /// The goal as it is put to a player, on a level with these `keys`.
    pub(crate) fn words(self, keys: KeySet) -> &'static str {
        match (self, keys.len()) {
            (Self::Exit, _) | (Self::KeysThenExit, 0) => "Reach the exit",
            (Self::Keys, 0) => "There is nothing to collect",
            (Self::Keys, 1) => "Collect the key",
            (Self::Keys, _) => "Collect every key",
            (Self::KeysThenExit, 1) => "Collect the key, then reach the exit",
            (Self::KeysThenExit, _) => "Collect every key, then reach the exit",
        }
    }
}

/// Why some tiles don't make a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("there is no start; put one '@' in the grid")]
    NoStart,
    #[error("there is a second start '@' at {1}; the first is at {0}, and a level has exactly one")]
    SecondStart(Cell, Cell),
    #[error("the goal is {0:?}, but there is no exit; put a '$' in the grid or choose the goal Keys")]
    NoExit(Goal),
    #[error("there is a 33rd coin or toll; a level has at most 32 together, and this has {count}")]
    TooManyTokens { count: usize, cell: Cell },
}

/// The part of a level that the rules read. The start and the exits are laid over the terrain, so they may
/// coincide or lie on a wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    terrain: Grid,
    start: Cell,
    /// Sorted.
    exits: Vec<Cell>,
    goal: Goal,
    summary: TerrainSummary,
}

/// What a terrain holds, worked out once so that no move has to scan the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct TerrainSummary {
    keys: KeySet,
    locks: KeySet,
    shutters: KeySet,
    /// The cells of the coins and tolls, sorted.
    tokens: Vec<Cell>,
    /// Sorted.
    kinds: Vec<Kind>,
}

impl TerrainSummary {
    fn of(terrain: &Grid) -> Self {
        let mut summary = Self::default();
        for (row, tiles) in (0..).zip(terrain.rows()) {
            for (col, &tile) in (0..).zip(tiles) {
                match tile {
                    Tile::Floor | Tile::Wall | Tile::Start | Tile::Exit => continue,
                    Tile::Key(key) => summary.keys = summary.keys.with(key),
                    Tile::Lock(key) => summary.locks = summary.locks.with(key),
                    Tile::Shutter(key) => summary.shutters = summary.shutters.with(key),
                    Tile::Coin | Tile::Toll => summary.tokens.push(Cell::new(row, col)),
                    Tile::Arrow(_) | Tile::Switch | Tile::Gate { .. } | Tile::Ice => {}
                }
                if let Some(kind) = tile.kind().filter(|kind| !summary.kinds.contains(kind)) {
                    summary.kinds.push(kind);
                }
            }
        }
        summary.kinds.sort_unstable();
        summary
    }
}

impl Maze {
    /// Builds a maze from tiles as they are written, with `@` and `$` among them.
    pub fn from_tiles(tiles: &Grid, goal: Option<Goal>) -> Result<Self, MazeError> {
        let mut starts = tiles.find(Tile::Start);
        let start = starts.next().ok_or(MazeError::NoStart)?;
        if let Some(second) = starts.next() {
            return Err(MazeError::SecondStart(start, second));
        }
        let terrain =
            tiles.map(|tile| if matches!(tile, Tile::Start | Tile::Exit) { Tile::Floor } else { tile });
        Self::new(terrain, start, tiles.find(Tile::Exit).collect(), goal)
    }

    pub fn new(
        terrain: Grid,
        start: Cell,
        mut exits: Vec<Cell>,
        goal: Option<Goal>,
    ) -> Result<Self, MazeError> {
        let goal = goal.unwrap_or(Goal::default_for(!exits.is_empty()));
        if goal.needs_exit() && exits.is_empty() {
            return Err(MazeError::NoExit(goal));
        }
        exits.sort_unstable();
        exits.dedup();
        let summary = TerrainSummary::of(&terrain);
        if let Some(&cell) = summary.tokens.get(Tokens::MOST) {
            return Err(MazeError::TooManyTokens { count: summary.tokens.len(), cell });
        }
        Ok(Self { terrain, start, exits, goal, summary })
    }

    /// The same maze with every `old` tile of the terrain turned into `new`, which must not be a coin or a toll.
    pub fn replacing(&self, old: Tile, new: Tile) -> Self {
        self.with_terrain(self.terrain.map(|tile| if tile == old { new } else { tile }))
    }

    /// The same maze with floor for every tile of these kinds.
    pub fn without(&self, kinds: &[Kind]) -> Self {
        let is_removed = |tile: Tile| tile.kind().is_some_and(|kind| kinds.contains(&kind));
        self.with_terrain(self.terrain.map(|tile| if is_removed(tile) { Tile::Floor } else { tile }))
    }

    fn with_terrain(&self, terrain: Grid) -> Self {
        Self { summary: TerrainSummary::of(&terrain), terrain, exits: self.exits.clone(), ..*self }
    }

    pub fn terrain(&self) -> &Grid {
        &self.terrain
    }

    pub fn exits(&self) -> &[Cell] {
        &self.exits
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The letters that have a key in the grid.
    pub fn keys(&self) -> KeySet {
        self.summary.keys
    }

    /// The letters that have a lock in the grid.
    pub fn locks(&self) -> KeySet {
        self.summary.locks
    }

    /// The letters that have a shutter in the grid.
    pub fn shutters(&self) -> KeySet {
        self.summary.shutters
    }

    /// The cells of the coins and tolls, in reading order.
    pub fn tokens(&self) -> &[Cell] {
        &self.summary.tokens
    }

    /// The coin or toll in `cell`, or the empty set.
    pub fn token_at(&self, cell: Cell) -> Tokens {
        self.tokens().binary_search(&cell).map_or(Tokens::NONE, Tokens::nth)
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.summary.kinds
    }

    /// Whether the terrain has only walls, floor, keys and locks.
    pub fn is_classic(&self) -> bool {
        self.kinds().is_empty()
    }

    /// The keys that the goal asks for.
    pub fn required(&self) -> KeySet {
        if self.goal.needs_keys() { self.keys() } else { KeySet::NONE }
    }

    /// The keys that the goal asks for, or that have a lock or a shutter. Holding any other key changes nothing.
    pub fn useful_keys(&self) -> KeySet {
        self.keys().common(self.required().union(self.locks()).union(self.shutters()))
    }

    pub fn start(&self) -> State {
        State { cell: self.start, held: Inventory::NOTHING }
    }

    pub fn is_exit(&self, cell: Cell) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }

    /// The exit at `cell`, or else the terrain there.
    pub fn tile_at(&self, cell: Cell) -> Tile {
        if self.is_exit(cell) { Tile::Exit } else { self.terrain.tile(cell) }
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain.tile(cell) == Tile::Wall
    }

    /// The terrain with the start and exits drawn in. Either is left out on a wall, and the start hides an exit.
    pub fn tiles(&self) -> Grid {
        let mut tiles = self.terrain.clone();
        for (cell, tile) in
            self.exits.iter().map(|&exit| (exit, Tile::Exit)).chain([(self.start, Tile::Start)])
        {
            if !self.is_wall(cell) {
                tiles.set(cell, tile);
            }
        }
        tiles
    }

    /// Why this maze can't be written with one character for each cell, if it can't.
    pub fn unwritable(&self) -> Option<&'static str> {
        if self.is_wall(self.start) {
            Some("the start lies on a wall")
        } else if self.exits.iter().any(|&exit| self.is_wall(exit)) {
            Some("the exit lies on a wall")
        } else {
            self.is_exit(self.start).then_some("the start and the exit are the same cell")
        }
    }

    /// The win rule, for someone who holds `keys` and does or does not stand on an exit.
    pub fn wins(&self, keys: KeySet, on_exit: bool) -> bool {
        keys.covers(self.required()) && (on_exit || !self.goal.needs_exit())
    }

    pub fn is_won(&self, state: State) -> bool {
        self.wins(state.held.keys, self.is_exit(state.cell)) && !self.is_wall(state.cell)
    }
}
