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

    /// As files write it. Level ids are made from this, so it never changes.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Keys => "Keys",
            Self::Exit => "Exit",
            Self::KeysThenExit => "KeysThenExit",
        }
    }

    pub(crate) const fn words(self) -> &'static str {
        match self {
            Self::Keys => "Collect every key",
            Self::Exit => "Reach the exit",
            Self::KeysThenExit => "Collect every key, then reach the exit",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("there is no start; put one '@' in the grid")]
    NoStart,
    #[error("there is a second start '@' at {1}; the first is at {0}, and a level has exactly one")]
    SecondStart(Cell, Cell),
    #[error("the goal is {0:?}, but there is no exit; put a '$' in the grid or choose the goal Keys")]
    NoExit(Goal),
    #[error("there are {count} coins and tolls, and a level has at most 32 together; the 33rd is at {cell}")]
    TooManyTokens { count: usize, cell: Cell },
}

/// The start and the exits are laid over the terrain, so they may coincide or lie on a wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    terrain: Grid,
    start: Cell,
    /// Sorted.
    exits: Vec<Cell>,
    goal: Goal,
    contents: TerrainSummary,
}

/// What a terrain holds, noted once so that no move has to look through it.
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
        let mut contents = Self::default();
        for (row, tiles) in (0..).zip(terrain.rows()) {
            for (col, &tile) in (0..).zip(tiles) {
                match tile {
                    Tile::Floor | Tile::Wall | Tile::Start | Tile::Exit => continue,
                    Tile::Key(key) => contents.keys = contents.keys.with(key),
                    Tile::Lock(key) => contents.locks = contents.locks.with(key),
                    Tile::Shutter(key) => contents.shutters = contents.shutters.with(key),
                    Tile::Coin | Tile::Toll => contents.tokens.push(Cell::new(row, col)),
                    Tile::Arrow(_) | Tile::Switch | Tile::Gate { .. } | Tile::Ice => {}
                }
                if let Some(kind) = tile.kind().filter(|kind| !contents.kinds.contains(kind)) {
                    contents.kinds.push(kind);
                }
            }
        }
        contents.kinds.sort_unstable();
        contents
    }
}

impl Maze {
    /// From tiles as they are written, with `@` and `$` among them.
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
        let contents = TerrainSummary::of(&terrain);
        if let Some(&cell) = contents.tokens.get(Tokens::MOST) {
            return Err(MazeError::TooManyTokens { count: contents.tokens.len(), cell });
        }
        Ok(Self { terrain, start, exits, goal, contents })
    }

    /// The same maze with every `old` tile of the terrain turned into `new`, which is no coin or toll.
    pub fn replacing(&self, old: Tile, new: Tile) -> Self {
        self.with_terrain(self.terrain.map(|tile| if tile == old { new } else { tile }))
    }

    /// The same maze with floor for every tile of these kinds.
    pub fn without(&self, kinds: &[Kind]) -> Self {
        let goes = |tile: Tile| tile.kind().is_some_and(|kind| kinds.contains(&kind));
        self.with_terrain(self.terrain.map(|tile| if goes(tile) { Tile::Floor } else { tile }))
    }

    fn with_terrain(&self, terrain: Grid) -> Self {
        Self { contents: TerrainSummary::of(&terrain), terrain, exits: self.exits.clone(), ..*self }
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
        self.contents.keys
    }

    /// The letters that have a lock in the grid.
    pub fn locks(&self) -> KeySet {
        self.contents.locks
    }

    /// The letters that have a shutter in the grid.
    pub fn shutters(&self) -> KeySet {
        self.contents.shutters
    }

    /// The cells of the coins and tolls, in reading order.
    pub fn tokens(&self) -> &[Cell] {
        &self.contents.tokens
    }

    /// The coin or toll in `cell`, or none.
    pub fn token_at(&self, cell: Cell) -> Tokens {
        self.tokens().binary_search(&cell).map_or(Tokens::NONE, Tokens::nth)
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.contents.kinds
    }

    pub fn is_classic(&self) -> bool {
        self.kinds().is_empty()
    }

    /// The keys that the goal asks for.
    pub fn required(&self) -> KeySet {
        if self.goal.needs_keys() { self.keys() } else { KeySet::NONE }
    }

    pub fn start(&self) -> State {
        State { cell: self.start, held: Inventory::NOTHING }
    }

    pub fn is_exit(&self, cell: Cell) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }

    /// The terrain there, or the exit that lies over it.
    pub fn tile_at(&self, cell: Cell) -> Tile {
        if self.is_exit(cell) { Tile::Exit } else { self.terrain.tile(cell) }
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain.tile(cell) == Tile::Wall
    }

    /// The tiles as they are written. A start or exit that [`Self::unwritable`] names is left out.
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

    /// Why one character a cell can't hold this maze, if it can't.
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
