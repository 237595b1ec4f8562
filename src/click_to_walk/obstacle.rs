//! Why a click on a cell makes no moves, in a sentence for the player.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::way::is_choice;
use crate::{
    maze::{Blocked, Cell, Direction, Maze, State, Tile},
    words::sentence,
};

/// The cell that is in the way, and the sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub cell: Cell,
    pub words: String,
}

/// The cost of a path, compared field by field, so that one shut tile is worse than any number of choices. A choice is
/// a step that a click won't make on the way, such as onto ice or a winning exit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ObstacleCount {
    shut: usize,
    choices: usize,
    steps: usize,
}

/// Explains a click that has no [`super::way_to`]: the first obstacle on the path with the fewest obstacles.
pub fn first_obstacle(maze: &Maze, from: State, to: Cell) -> Obstacle {
    let mut seen = maze.terrain().map(|tile| tile == Tile::Wall);
    let mut open = BinaryHeap::from([Reverse((ObstacleCount::default(), from.cell, None))]);
    while let Some(Reverse((count, cell, first))) = open.pop() {
        if seen.get(cell) != Some(false) {
            continue;
        }
        seen.set(cell, true);
        if let Some((before, side)) = first.filter(|_| cell == to) {
            return describe(maze, State { cell: before, ..from }, Direction::ALL[side]);
        }
        for direction in Direction::ALL {
            let next = cell.step(direction);
            let step = maze.step(State { cell, ..from }, direction);
            let needs_choice = step.is_ok_and(|step| {
                next != to && (step.wins && step.effect.is_none() || is_choice(maze, step))
            });
            let count = ObstacleCount {
                shut: count.shut + usize::from(step.is_err()),
                choices: count.choices + usize::from(needs_choice),
                steps: count.steps + 1,
            };
            // The first shut tile is named in preference to any choice.
            let is_first = if step.is_err() { count.shut == 1 } else { needs_choice && first.is_none() };
            let first = if is_first && step != Err(Blocked::AlreadyWon) {
                Some((cell, direction.index()))
            } else {
                first
            };
            open.push(Reverse((count, next, first)));
        }
    }
    Obstacle {
        cell: to,
        words: if maze.is_wall(to) { "That is a wall." } else { "Walls cut that place off." }.into(),
    }
}

/// The obstacle that the move from `from` in `direction` meets.
fn describe(maze: &Maze, from: State, direction: Direction) -> Obstacle {
    let next = from.cell.step(direction);
    let tile = maze.tile_at(next);
    let words = match maze.step(from, direction) {
        Err(Blocked::Lock(key)) => format!("Lock {} is in the way, and needs key {key}.", key.lock_letter()),
        Err(Blocked::Shutter(key)) => format!("A shutter is in the way. Key {key} has dropped it."),
        Err(Blocked::Toll) => "A toll is in the way, and you have no coin.".into(),
        Err(Blocked::Gate) => "A shut gate is in the way.".into(),
        Err(Blocked::Arrow) => "An arrow points against the way there.".into(),
        Err(Blocked::Wall | Blocked::AlreadyWon) => "Walls cut that place off.".into(),
        Ok(_) if tile == Tile::Exit => "The exit lies on the way, and ends the level.".into(),
        Ok(_) if tile == Tile::Ice => "The way there crosses ice. Choose the ringed tile to slide.".into(),
        Ok(_) if matches!(tile, Tile::Key(_)) => {
            sentence(&format!("{} is in the way. Go there first", tile.name()))
        }
        Ok(_) => format!("The ringed {} is in the way. Go there first.", tile.name()),
    };
    let is_behind = maze.terrain().tile(from.cell).bars(direction);
    Obstacle { cell: if is_behind { from.cell } else { next }, words }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Goal, samples::*};

    #[test]
    fn a_place_that_cannot_be_reached_names_what_is_in_the_way() {
        let cases: [(&[&str], i32, &str); 8] = [
            (&["@.A.a"], 2, "Lock A is in the way, and needs key a."),
            (&["@AB.a", ".###C", "....."], 4, "Lock C is in the way, and needs key c."),
            (&["@.#.a"], 4, "Walls cut that place off."),
            (&["@a..#"], 4, "That is a wall."),
            (&["@*.%a"], 3, "A toll is in the way, and you have no coin."),
            (&["@.<.a"], 2, "An arrow points against the way there."),
            (&["@=..a", ".~.##"], 1, "The way there crosses ice. Choose the ringed tile to slide."),
            (&["@.$.a"], 2, "The exit lies on the way, and ends the level."),
        ];
        for (rows, col, words) in cases {
            let maze = maze_with(rows, if rows[0].contains('$') { Goal::Exit } else { Goal::Keys });
            let found = first_obstacle(&maze, maze.start(), Cell::new(0, 4));
            assert_eq!((found.cell.col, found.words.as_str()), (col, words), "{rows:?}");
        }
    }
}
