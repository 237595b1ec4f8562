//! Mazes for tests: drawn inline or seeded, and a naive search to compare with.

use std::collections::{HashSet, VecDeque};

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

pub const BEND: &[&str] = &["@.a.#", "###.#", "b.A.B"];

pub fn tiles(rows: &[&str]) -> Grid {
    Grid::from_fn(rows[0].len(), rows.len(), |cell| {
        Tile::from_char(rows[cell.row as usize].as_bytes()[cell.col as usize] as char).unwrap()
    })
}

pub fn maze(rows: &[&str]) -> Maze {
    Maze::from_tiles(&tiles(rows), None).unwrap()
}

pub fn maze_with(rows: &[&str], goal: Goal) -> Maze {
    Maze::from_tiles(&tiles(rows), Some(goal)).unwrap()
}

/// The same cases on every run. `KEYMAZE_CASES` asks for more of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("KEYMAZE_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(864),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Open and cramped grids with loops, twin keys, keyless locks, several exits and every goal.
pub fn any_maze(side: usize, letters: usize) -> impl Strategy<Value = Maze> {
    (1..=side, 2..=side, 0..40u32, 1..=letters, 2..16u32, 0..3usize, any::<u64>()).prop_map(
        |(height, width, walls, letters, things, goal, seed)| {
            let mut dice = crate::generator::Dice::new(seed);
            let mut grid = Grid::from_fn(width, height, |_| {
                if dice.below(100) < walls as usize { Tile::Wall } else { Tile::Floor }
            });
            let mut place = |tile: &dyn Fn(Key) -> Tile| {
                let key = Key::nth(dice.below(letters) * 3);
                grid.set(Cell::new(dice.below(height) as i32, dice.below(width) as i32), tile(key));
            };
            for thing in 0..things {
                match thing % 9 {
                    2 | 8 => place(&|_| Tile::Exit),
                    1 | 4 | 6 => place(&Tile::Lock),
                    _ => place(&Tile::Key),
                }
            }
            place(&|_| Tile::Start);
            let goal = [Goal::Keys, Goal::Exit, Goal::KeysThenExit][goal];
            Maze::from_tiles(&grid, Some(goal)).or_else(|_| Maze::from_tiles(&grid, None)).unwrap()
        },
    )
}

pub fn any_moves(most: usize) -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(Direction::ALL.to_vec()), 0..=most)
}

/// Tries each of `moves`, and keeps those that are not blocked.
pub fn wander(maze: &Maze, moves: &[Direction]) -> (Route, State) {
    let mut state = maze.start();
    let route =
        moves.iter().copied().filter(|&d| maze.step(state, d).map(|step| state = step.to).is_ok()).collect();
    (route, state)
}

/// The fewest moves that win. It reads characters, and shares no rule with the code under test.
pub fn naive(maze: &Maze, from: State) -> Option<usize> {
    let rows: Vec<Vec<char>> = maze.tiles().text_rows().iter().map(|row| row.chars().collect()).collect();
    let bit = |ch: char| 1u32 << (ch.to_ascii_lowercase() as u8 - b'a');
    let all = rows.iter().flatten().filter(|ch| ch.is_ascii_lowercase()).fold(0, |all, &ch| all | bit(ch));
    let first = (from.cell.row as usize, from.cell.col as usize, from.keys.bits());
    let (mut seen, mut queue) = (HashSet::from([first]), VecDeque::from([(first, 0)]));
    while let Some(((r, c, held), moves)) = queue.pop_front() {
        if (maze.goal() == Goal::Exit || held == all) && (maze.goal() == Goal::Keys || rows[r][c] == '$') {
            return Some(moves);
        }
        for (r, c) in [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            let ch = rows.get(r).and_then(|row| row.get(c)).copied().unwrap_or('#');
            let next = (r, c, if ch.is_ascii_lowercase() { held | bit(ch) } else { held });
            if ch != '#' && !(ch.is_ascii_uppercase() && held & bit(ch) == 0) && seen.insert(next) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}
