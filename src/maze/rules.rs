//! A maze that can be played: its terrain, start, exits and goal, and what a move does.

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Effect, Grid, Key, KeySet, Route, RouteError, Step, Tile, Trail};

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

/// Everything that matters about a moment of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    pub cell: Cell,
    pub keys: KeySet,
}

/// Why a step is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blocked {
    Wall,
    Lock(Key),
    AlreadyWon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("there is no start; put one '@' in the grid")]
    NoStart,
    #[error("there is a second start '@' at {1}; the first is at {0}, and a level has exactly one")]
    SecondStart(Cell, Cell),
    #[error("the goal is {0:?}, but there is no exit; put a '$' in the grid or choose the goal Keys")]
    NoExit(Goal),
}

/// The start and the exits are laid over the terrain, so they may coincide or lie on a wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    terrain: Grid,
    start: Cell,
    /// Sorted.
    exits: Vec<Cell>,
    goal: Goal,
    keys: KeySet,
    locks: KeySet,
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
        let mut maze = Self { terrain, start, exits, goal, keys: KeySet::NONE, locks: KeySet::NONE };
        maze.note_letters();
        Ok(maze)
    }

    fn note_letters(&mut self) {
        self.keys = KeySet::NONE;
        self.locks = KeySet::NONE;
        for &tile in self.terrain.rows().flatten() {
            match tile {
                Tile::Key(key) => self.keys = self.keys.with(key),
                Tile::Lock(key) => self.locks = self.locks.with(key),
                Tile::Floor | Tile::Wall | Tile::Start | Tile::Exit => {}
            }
        }
    }

    /// The same maze with every `old` tile of the terrain turned into `new`.
    pub fn replacing(&self, old: Tile, new: Tile) -> Self {
        let terrain = self.terrain.map(|tile| if tile == old { new } else { tile });
        let mut maze = Self { terrain, exits: self.exits.clone(), ..*self };
        maze.note_letters();
        maze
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
        self.keys
    }

    /// The letters that have a lock in the grid.
    pub fn locks(&self) -> KeySet {
        self.locks
    }

    /// The keys that the goal asks for.
    pub fn required(&self) -> KeySet {
        if self.goal.needs_keys() { self.keys } else { KeySet::NONE }
    }

    pub fn start(&self) -> State {
        State { cell: self.start, keys: KeySet::NONE }
    }

    pub fn is_exit(&self, cell: Cell) -> bool {
        self.exits.binary_search(&cell).is_ok()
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
        self.wins(state.keys, self.is_exit(state.cell)) && !self.is_wall(state.cell)
    }

    /// The rules of a move, and all that it does.
    pub fn step(&self, state: State, direction: Direction) -> Result<Step, Blocked> {
        if self.is_won(state) {
            return Err(Blocked::AlreadyWon);
        }
        if self.is_wall(state.cell) {
            return Err(Blocked::Wall);
        }
        let cell = state.cell.step(direction);
        let tile = self.terrain.tile(cell);
        let Some(keys) = tile.enter(state.keys) else {
            return Err(if let Tile::Lock(key) = tile { Blocked::Lock(key) } else { Blocked::Wall });
        };
        let effect = match tile {
            Tile::Key(key) if keys != state.keys => Some(Effect::Key { key, opens: self.locks.has(key) }),
            _ => None,
        };
        let to = State { cell, keys };
        Ok(Step { from: state.cell, direction, to, effect, wins: self.is_won(to) })
    }

    /// Every move that can be made.
    pub fn steps(&self, state: State) -> impl Iterator<Item = Step> + '_ {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(state, direction).ok())
    }

    /// Makes the moves of `route` up to the first that is blocked.
    pub fn follow(&self, from: State, route: &Route) -> Trail {
        let mut trail = Trail::new(from);
        for &direction in route.moves() {
            let Ok(step) = self.step(trail.end(), direction) else { break };
            trail.steps.push(step);
        }
        trail
    }

    /// Makes all the moves of `route` from the start, or says which can't be made.
    pub fn walk(&self, route: &Route) -> Result<Trail, RouteError> {
        let trail = self.follow(self.start(), route);
        let Some(&direction) = route.moves().get(trail.len()) else { return Ok(trail) };
        let here = trail.end().cell;
        let problem = match self.step(trail.end(), direction).err() {
            Some(Blocked::Wall) | None => format!("walks into a wall from {here}"),
            Some(Blocked::Lock(key)) => {
                format!("walks into lock {} at {} without key {key}", key.lock_letter(), here.step(direction))
            }
            Some(Blocked::AlreadyWon) => "comes after the win".into(),
        };
        Err(RouteError { number: trail.len() + 1, problem: format!("({}) {problem}", direction.letter()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::samples::{BEND, maze, maze_with, tiles};

    fn after(maze: &Maze, moves: &str) -> Result<State, String> {
        let trail = maze.walk(&moves.parse().map_err(|e: RouteError| e.to_string())?);
        trail.map(|trail| trail.end()).map_err(|e| e.to_string())
    }

    #[test]
    fn a_lock_opens_only_for_its_key() {
        let maze = maze(&["A@b", "#a#"]);
        assert_eq!(
            after(&maze, "L").unwrap_err(),
            "move 1 (L) walks into lock A at row 1, column 1 without key a"
        );
        assert!(after(&maze, "DULRL").is_ok());
    }

    #[test]
    fn a_step_tells_what_it_picked_up_and_opened() {
        let trail = maze(&["@abA"]).walk(&"RLRR".parse().unwrap()).unwrap();
        let key = |index, opens| Some(Effect::Key { key: Key::nth(index), opens });
        let told: Vec<_> = trail.steps.iter().map(|step| (step.effect, step.wins)).collect();
        assert_eq!(told, [(key(0, true), false), (None, false), (None, false), (key(1, false), true)]);
    }

    #[test]
    fn the_edge_is_a_wall() {
        assert_eq!(
            after(&maze(BEND), "r u").unwrap_err(),
            "move 2 (U) walks into a wall from row 1, column 2"
        );
    }

    #[test]
    fn play_ends_on_the_first_win() {
        let maze = maze(BEND);
        assert!(maze.is_won(after(&maze, "RRRDDLLL").unwrap()));
        assert_eq!(after(&maze, "RRRDDLLLR").unwrap_err(), "move 9 (R) comes after the win");
    }

    #[test]
    fn each_goal_wins_at_its_own_moment() {
        for (goal, moves) in [(Goal::Exit, "R"), (Goal::Keys, "RR"), (Goal::KeysThenExit, "RRL")] {
            let maze = maze_with(&["@$a"], goal);
            assert!(maze.is_won(after(&maze, moves).unwrap()), "{goal:?}");
        }
    }

    #[test]
    fn either_twin_counts_and_no_keys_is_won_at_once() {
        let twins = maze(&["a@a"]);
        assert!(twins.is_won(after(&twins, "L").unwrap()) && twins.is_won(after(&twins, "R").unwrap()));
        assert!(maze(&["@."]).is_won(maze(&["@."]).start()));
    }

    #[test]
    fn a_maze_needs_one_start_and_an_exit_for_exit_goals() {
        assert_eq!(Maze::from_tiles(&tiles(&[".a"]), None), Err(MazeError::NoStart));
        assert!(matches!(Maze::from_tiles(&tiles(&["@@"]), None), Err(MazeError::SecondStart(..))));
        assert_eq!(Maze::from_tiles(&tiles(&["@a"]), Some(Goal::Exit)), Err(MazeError::NoExit(Goal::Exit)));
    }

    #[test]
    fn a_stray_letter_in_moves_is_named_by_its_number() {
        assert_eq!(
            after(&maze(BEND), "R X").unwrap_err(),
            "move 2 is 'X', but a move is one of U, D, L and R"
        );
    }
}
