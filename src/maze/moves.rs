//! What a move does, and playing a whole route move by move.

use super::{Blocked, Direction, Effect, Maze, Route, RouteError, State, Step, Tile, Trail};

impl Maze {
    /// Makes one move by the rules, with any slide over ice, and reports all that the move does.
    pub fn step(&self, state: State, direction: Direction) -> Result<Step, Blocked> {
        if self.is_won(state) {
            return Err(Blocked::AlreadyWon);
        }
        let mut to = self.enter(state, direction)?;
        while self.terrain().tile(to.cell) == Tile::Ice
            && let Ok(further) = self.enter(to, direction)
        {
            to = further;
        }
        let effect = match self.terrain().tile(to.cell) {
            _ if to.held == state.held => None,
            Tile::Key(key) => {
                Some(Effect::Key { key, opens: self.locks().has(key), shuts: self.shutters().has(key) })
            }
            Tile::Coin => Some(Effect::Coin),
            Tile::Toll => Some(Effect::Toll),
            Tile::Switch => Some(Effect::Switch),
            _ => None,
        };
        Ok(Step { from: state.cell, direction, to, effect, wins: self.is_won(to) })
    }

    /// Steps into the next cell, without sliding on.
    fn enter(&self, state: State, direction: Direction) -> Result<State, Blocked> {
        let cell = state.cell.step(direction);
        let tile = self.terrain().tile(cell);
        match [tile, self.terrain().tile(state.cell)].into_iter().find(|tile| tile.bars(direction)) {
            Some(Tile::Wall) => Err(Blocked::Wall),
            Some(_) => Err(Blocked::Arrow),
            None => Ok(State { cell, held: tile.enter(state.held, self.token_at(cell))? }),
        }
    }

    /// Every move that can be made from `state`.
    pub fn steps(&self, state: State) -> impl Iterator<Item = Step> + '_ {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(state, direction).ok())
    }

    /// Makes the moves of `route`, and stops before the first blocked move.
    pub fn follow(&self, from: State, route: &Route) -> Trail {
        let mut trail = Trail::new(from);
        for &direction in route.moves() {
            let Ok(step) = self.step(trail.end(), direction) else { break };
            trail.steps.push(step);
        }
        trail
    }

    /// Makes all the moves of `route` from the start, or says which move can't be made.
    pub fn walk(&self, route: &Route) -> Result<Trail, RouteError> {
        let trail = self.follow(self.start(), route);
        let Some(&direction) = route.moves().get(trail.len()) else { return Ok(trail) };
        let here = trail.end().cell;
        let there = here.step(direction);
        let problem = match self.step(trail.end(), direction).err() {
            Some(Blocked::Wall) | None => format!("walks into a wall from {here}"),
            Some(Blocked::Lock(key)) => {
                format!("walks into lock {} at {there} without key {key}", key.lock_letter())
            }
            Some(Blocked::Arrow) => format!("goes against an arrow from {here}"),
            Some(Blocked::Shutter(key)) => {
                format!("walks into the shutter at {there}, which key {key} has shut")
            }
            Some(Blocked::Toll) => format!("walks into the toll at {there} without a coin"),
            Some(Blocked::Gate) => format!("walks into the shut gate at {there}"),
            Some(Blocked::AlreadyWon) => "comes after the win".into(),
        };
        Err(RouteError { number: trail.len() + 1, problem: format!("({}) {problem}", direction.letter()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{
        Cell, Goal, Key, MazeError,
        samples::{BEND, maze, maze_with, tiles},
    };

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
        let key = |index, opens| Some(Effect::Key { key: Key::nth(index), opens, shuts: false });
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

    #[test]
    fn each_kind_blocks_by_its_own_rule_and_says_so() {
        let cases = [
            ("a>@", "L", "move 1 (L) goes against an arrow from row 1, column 3"),
            ("@>.a", "RL", "move 2 (L) goes against an arrow from row 1, column 2"),
            ("a@1b", "LRR", "move 3 (R) walks into the shutter at row 1, column 3, which key a has shut"),
            ("%*@%a", "LLRRR", "move 5 (R) walks into the toll at row 1, column 4 without a coin"),
            ("@!:a", "RR", "move 2 (R) walks into the shut gate at row 1, column 3"),
        ];
        for (row, moves, error) in cases {
            assert_eq!(after(&maze(&[row]), moves).unwrap_err(), error);
        }
        assert!(after(&maze(&["@", ">", "a"]), "DUDD").is_ok());
    }

    #[test]
    fn a_slide_is_one_move_and_acts_on_its_last_cell() {
        let maze = maze(&["@~~*~%~A", "######a#"]);
        let trail = maze.walk(&"RRRD".parse().unwrap()).unwrap();
        let told: Vec<_> = trail.steps.iter().map(|step| (step.cells().count(), step.effect)).collect();
        let key = Effect::Key { key: Key::nth(0), opens: true, shuts: false };
        assert_eq!(told, [(3, Some(Effect::Coin)), (2, Some(Effect::Toll)), (1, None), (1, Some(key))]);
        assert_eq!(trail.cells().count(), 8);
    }

    #[test]
    fn thirty_two_coins_and_tolls_are_the_most() {
        let row = format!("@{}", "*%".repeat(16));
        assert!(Maze::from_tiles(&tiles(&[&row]), None).is_ok());
        let error = MazeError::TooManyTokens { count: 33, cell: Cell::new(0, 33) };
        assert_eq!(Maze::from_tiles(&tiles(&[&(row + "*")]), None), Err(error));
    }
}
