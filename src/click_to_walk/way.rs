//! The moves that a click on a cell makes.

use std::collections::VecDeque;

use crate::maze::{Cell, Direction, Maze, Route, State, Step, Tile, Trail};

/// The shortest walk that a click on `to` makes. A click never chooses for the player, so only the last step may be a
/// [choice](is_choice). In a classic maze (only walls, keys and locks) the walk may pass over keys, but is planned with
/// the keys held at `from`. It avoids an exit that wins with those keys, and ends early if a key on the way leads to a
/// win before `to` is reached. A cell that one slide ends on is reached by that slide.
pub fn way_to(maze: &Maze, from: State, to: Cell) -> Option<Trail> {
    if let Some(slide) = maze.steps(from).find(|step| step.is_slide() && step.to.cell == to) {
        return Some(maze.follow(from, &Route(vec![slide.direction])));
    }
    let mut came_by = maze.terrain().map(|_| None::<(Cell, Direction)>);
    let mut queue = VecDeque::from([from.cell]);
    while to != from.cell && came_by.get(to)?.is_none() {
        for step in maze.steps(State { cell: queue.pop_front()?, ..from }) {
            let arrives = step.from.step(step.direction) == to;
            let cell = if arrives { to } else { step.to.cell };
            let is_new = cell != from.cell && came_by.get(cell) == Some(None);
            if is_new && (arrives || !is_choice(maze, step)) {
                came_by.set(cell, Some((step.from, step.direction)));
                queue.push_back(cell);
            }
        }
    }
    let back = |cell: Cell| came_by.get(cell).flatten();
    let mut moves: Vec<Direction> =
        std::iter::successors(back(to), |&(cell, _)| back(cell)).map(|(_, direction)| direction).collect();
    moves.reverse();
    Some(maze.follow(from, &Route(moves)))
}

/// Whether `step` takes, pays or switches something, or enters ice or an arrow. In a classic maze no step counts.
pub(super) fn is_choice(maze: &Maze, step: Step) -> bool {
    let entered = maze.terrain().tile(step.from.step(step.direction));
    !maze.is_classic() && (step.effect.is_some() || matches!(entered, Tile::Ice | Tile::Arrow(_)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::samples::maze;

    fn click(rows: &[&str], col: i32) -> Option<String> {
        let maze = maze(rows);
        way_to(&maze, maze.start(), Cell::new(0, col)).map(|trail| trail.route().to_string())
    }

    #[test]
    fn a_click_goes_round_every_choice_but_may_end_on_one() {
        for choice in [">", "!", "a", "*"] {
            let row = format!("@{choice}.#z=");
            assert_eq!(click(&[&row, "...###"], 2).unwrap(), "DRRU", "{row}");
            assert_eq!(click(&[&row], 2), None, "{row}");
            assert_eq!(click(&[&row], 1).unwrap(), "R", "{row}");
        }
        assert_eq!(click(&["@a.#z"], 2).unwrap(), "RR");
    }

    #[test]
    fn a_click_slides_only_to_where_one_slide_ends() {
        assert_eq!(click(&["@~~..a"], 3).unwrap(), "R");
        assert_eq!(click(&["@~~#.a"], 2).unwrap(), "R");
        assert_eq!(click(&["@~~..a"], 2), None);
        assert_eq!(click(&["@~~..a"], 4), None);
        assert_eq!(click(&["@~..a", "...##"], 3).unwrap(), "DRRUR");
    }

    #[test]
    fn a_click_crosses_what_is_taken_but_pays_no_toll_on_the_way() {
        let maze = maze(&[".*@%.a"]);
        let way = |moves: &str, col| {
            way_to(&maze, maze.walk(&moves.parse().unwrap()).unwrap().end(), Cell::new(0, col))
        };
        assert_eq!(way("LL", 3).unwrap().len(), 3);
        assert_eq!(way("LL", 4), None);
        assert_eq!(way("LRRL", 4).unwrap().len(), 2);
    }
}
