//! Mazes for tests: drawn inline or seeded.

use proptest::{prelude::*, test_runner::RngSeed};
use rand_pcg::{Pcg32, rand_core::Rng};

pub use super::naive::{NaiveRules, naive, naive_with_stepping_over, naive_without_braking};
use super::*;

pub const BEND: &[&str] = &["@.a.#", "###.#", "b.A.B"];

/// The toll at the bottom is a brake, and the coin beside the start is in the way.
pub const EMPTY_PURSE: &[&str] = &["#*.#.A#", "%.~~~*.", "..~~~.@", "##~~~##", "#b%#.a#"];

/// The lock is a brake: only a slide that ends against it stops above key a.
pub const DOORSTOP: &[&str] = &["b~A~~~.", "###a##~", "@~~~~~."];

pub fn tiles(rows: &[&str]) -> Grid {
    Grid::from_rows(rows.iter().copied()).unwrap()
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

fn below(rng: &mut Pcg32, limit: usize) -> usize {
    ((u64::from(rng.next_u32()) * limit as u64) >> 32) as usize
}

/// Open and cramped grids with loops, twin keys, keyless locks, several exits and every goal.
pub fn any_maze(side: usize, letters: usize) -> impl Strategy<Value = Maze> {
    (1..=side, 2..=side, 0..40u32, 1..=letters, 2..16u32, 0..3usize, any::<u64>()).prop_map(
        |(height, width, walls, letters, things, goal, seed)| {
            let mut rng = Pcg32::new(seed, 864);
            let mut grid = Grid::from_fn(width, height, |_| {
                if below(&mut rng, 100) < walls as usize { Tile::Wall } else { Tile::Floor }
            });
            let mut place = |tile: &dyn Fn(Key) -> Tile| {
                let key = Key::nth(below(&mut rng, letters) * 3);
                grid.set(Cell::new(below(&mut rng, height) as i32, below(&mut rng, width) as i32), tile(key));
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

/// Corridors with few loops or none, as in Advent of Code. Most keys have no twin, and half lie at a dead end.
pub fn any_corridor_maze() -> impl Strategy<Value = Maze> {
    (2..7usize, 2..7usize, 0..3usize, 3..9usize, 0..3usize, any::<u64>())
        .prop_map(|(rows, columns, loops, keys, goal, seed)| {
            let mut rng = Pcg32::new(seed, 864);
            let mut grid = Grid::filled(2 * columns - 1, 2 * rows - 1, Tile::Wall);
            let any_cell = |rng: &mut Pcg32| {
                Cell::new(below(rng, 2 * rows - 1) as i32, below(rng, 2 * columns - 1) as i32)
            };
            let open_sides = |grid: &Grid, cell: Cell| {
                cell.neighbours().into_iter().filter(|&next| grid.tile(next) != Tile::Wall).count()
            };
            grid.set(any_cell(&mut rng), Tile::Floor);
            for cell in (0..20 * rows * columns).map(|_| any_cell(&mut rng)) {
                if open_sides(&grid, cell) == 1 {
                    grid.set(cell, Tile::Floor);
                }
            }
            (0..loops).for_each(|_| grid.set(any_cell(&mut rng), Tile::Floor));
            let floor: Vec<Cell> = grid.find(Tile::Floor).collect();
            let tips: Vec<Cell> = floor.iter().copied().filter(|&cell| open_sides(&grid, cell) < 2).collect();
            let letters = (0..=keys).map(|index| Key::nth(index % keys));
            let pieces = letters.clone().step_by(3).map(Tile::Lock).chain(letters.map(Tile::Key));
            for piece in pieces.chain([Tile::Exit, Tile::Start]) {
                let cells = if tips.is_empty() || below(&mut rng, 2) == 0 { &floor } else { &tips };
                grid.set(cells[below(&mut rng, cells.len())], piece);
            }
            let goal = [Goal::Keys, Goal::Keys, Goal::KeysThenExit][goal];
            Maze::from_tiles(&grid, Some(goal)).or_else(|_| Maze::from_tiles(&grid, Some(Goal::Exit)))
        })
        .prop_filter_map("the start has covered the only piece", Result::ok)
}

/// Like [`any_maze`], with some of the five kinds of tile scattered over the floor, thinly or thickly.
pub fn any_mixed_maze(side: usize, letters: usize) -> impl Strategy<Value = Maze> {
    (any_maze(side, letters), 1..32usize, 5..60usize, any::<u64>()).prop_map(|(maze, kinds, share, seed)| {
        let mut rng = Pcg32::new(seed, 864);
        let groups = ["^_<>", "1477", "**%", "!=:", "~~~~"].into_iter().enumerate();
        let chosen: Vec<char> =
            groups.filter(|(bit, _)| kinds >> bit & 1 == 1).flat_map(|(_, group)| group.chars()).collect();
        let mut tokens = 0;
        let grid = maze.tiles().map(|tile| {
            let new = Tile::from_char(chosen[below(&mut rng, chosen.len())]).unwrap();
            if tile != Tile::Floor || below(&mut rng, 100) >= share {
                return tile;
            }
            tokens += usize::from(new.kind() == Some(Kind::Coins));
            if new.kind() == Some(Kind::Coins) && tokens > 5 { tile } else { new }
        });
        Maze::from_tiles(&grid, Some(maze.goal())).unwrap()
    })
}

pub fn any_moves(most: usize) -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(Direction::ALL.to_vec()), 0..=most)
}

/// Tries each of `moves` from the start. Returns the moves that were not blocked, and the state after them.
pub fn wander(maze: &Maze, moves: &[Direction]) -> (Route, State) {
    let mut state = maze.start();
    let route =
        moves.iter().copied().filter(|&d| maze.step(state, d).map(|step| state = step.to).is_ok()).collect();
    (route, state)
}
