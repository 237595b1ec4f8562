//! Walls that look designed: a symmetric lattice of rooms or corridors, joined by a tree and some loops.

use std::ops::Range;

use super::SeededRng;
use crate::{
    draft::{Mirror, edited, region},
    maze::{Cell, Grid, Tile},
};

#[derive(Clone, Copy)]
enum Symmetry {
    Mirror,
    BothMirrors,
    HalfTurn,
}

/// A gap that could be opened in the wall between two rooms.
struct Door {
    cell: Cell,
    rooms: [usize; 2],
    rank: usize,
}

pub fn layout(width: usize, height: usize, dice: &mut SeededRng) -> Grid {
    lattice(width, height, &[8, 15, 25], dice)
}

/// With no loops but those that its symmetry makes. Many keys are much quicker to solve in it.
pub fn tree(width: usize, height: usize, dice: &mut SeededRng) -> Grid {
    lattice(width, height, &[0], dice)
}

/// One of `loops` is the chance in a hundred that a door is opened which is not needed.
fn lattice(width: usize, height: usize, loops: &[usize], dice: &mut SeededRng) -> Grid {
    let spans: &[i32] = dice.pick(&[&[1][..], &[1], &[1, 3], &[1, 2, 3], &[2, 3], &[3]]);
    let (columns, rows) = (partition(width as i32, spans, dice), partition(height as i32, spans, dice));
    let symmetry =
        dice.pick(&[Symmetry::Mirror, Symmetry::Mirror, Symmetry::BothMirrors, Symmetry::HalfTurn]);
    let within = |spans: &[Range<i32>], at: i32| spans.iter().any(|span| span.contains(&at));
    let mut grid = Grid::from_fn(width, height, |cell| {
        if within(&rows, cell.row) && within(&columns, cell.col) { Tile::Floor } else { Tile::Wall }
    });
    let last = grid.last_cell();
    let images = |Cell { row, col }: Cell| {
        let (across, turned) = (Cell::new(row, last.col - col), Cell::new(last.row - row, last.col - col));
        match symmetry {
            Symmetry::Mirror => vec![Cell::new(row, col), across],
            Symmetry::HalfTurn => vec![Cell::new(row, col), turned],
            Symmetry::BothMirrors => {
                vec![Cell::new(row, col), across, turned, Cell::new(last.row - row, col)]
            }
        }
    };

    // Kruskal's algorithm, opening each door together with its images.
    let doors = doors(&rows, &columns, dice);
    let mut group: Vec<usize> = (0..rows.len() * columns.len()).collect();
    let loops = dice.pick(loops);
    for door in &doors {
        let twins = images(door.cell);
        let beside = |other: &Door| {
            twins
                .iter()
                .any(|twin| (twin.row - other.cell.row).abs() + (twin.col - other.cell.col).abs() <= 1)
        };
        if grid.tile(door.cell) == Tile::Wall
            && (group[door.rooms[0]] != group[door.rooms[1]] || dice.below(100) < loops)
        {
            for twin in doors.iter().filter(|other| beside(other)) {
                let [old, new] = twin.rooms.map(|room| group[room]);
                group.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
            }
            twins.into_iter().for_each(|twin| grid.set(twin, Tile::Floor));
        }
    }

    // A pillar in the middle of each large room, or a court in the middle of the corridors.
    let pillars = dice.below(2) == 0;
    for (cell, tile) in grid.clone().iter() {
        let around = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            .map(|(r, c)| cell.shifted(r, c));
        let is_middle =
            |spans: &[Range<i32>], at: i32| spans.iter().any(|span| span.len() == 3 && span.start + 1 == at);
        if pillars && is_middle(&rows, cell.row) && is_middle(&columns, cell.col) {
            grid.set(cell, Tile::Wall);
        } else if !pillars && tile == Tile::Wall && around.iter().all(|&cell| grid.tile(cell) == Tile::Floor)
        {
            grid.set(cell, Tile::Floor);
        }
    }
    grid
}

/// Walls strewn in symmetry, for a grid too small to hold many lattices. All of its floor is joined.
pub fn scatter(width: usize, height: usize, dice: &mut SeededRng) -> Grid {
    let mirror = dice.pick(&[Mirror::LeftRight, Mirror::TopBottom, Mirror::HalfTurn]);
    let mut grid = Grid::filled(width, height, Tile::Floor);
    for _ in 0..width * height / 6 {
        let cell = Cell::new(dice.below(height) as i32, dice.below(width) as i32);
        let walled = edited(&grid, &mirror.paint(&grid, cell, Tile::Wall));
        let floor: Vec<Cell> = walled.find(Tile::Floor).collect();
        if region(&walled, floor[0]).len() == floor.len() {
            grid = walled;
        }
    }
    grid
}

/// Rooms along one side, the same from both ends, with one wall between each two.
fn partition(length: i32, spans: &[i32], dice: &mut SeededRng) -> Vec<Range<i32>> {
    let (mut rooms, mut from) = (Vec::new(), 0);
    loop {
        let middle = length - 2 * from;
        let fitting: Vec<i32> = spans.iter().copied().filter(|span| middle > 2 * (span + 1)).collect();
        let span = match middle {
            _ if !fitting.is_empty() => dice.pick(&fitting),
            5.. => 1 + (middle - 5) / 2,
            _ => break,
        };
        rooms.extend([from..from + span, length - from - span..length - from]);
        from += span + 1;
    }
    rooms.push(from..length - from);
    rooms.sort_by_key(|room| room.start);
    rooms
}

/// In the order in which to try them. Ranking the doors along a ring first gives circular corridors.
fn doors(rows: &[Range<i32>], columns: &[Range<i32>], dice: &mut SeededRng) -> Vec<Door> {
    let ring_bias = dice.pick(&[0, 0, 600]);
    let ring = |r: usize, c: usize| r.min(c).min(rows.len() - 1 - r).min(columns.len() - 1 - c);
    let middle = |span: &Range<i32>| (span.start + span.end - 1) / 2;
    let mut doors = Vec::new();
    for (r, row) in rows.iter().enumerate() {
        for (c, column) in columns.iter().enumerate() {
            for (cell, r2, c2) in [
                (Cell::new(middle(row), column.end), r, c + 1),
                (Cell::new(row.end, middle(column)), r + 1, c),
            ] {
                if r2 < rows.len() && c2 < columns.len() {
                    let rank = dice.below(1000) + if ring(r, c) == ring(r2, c2) { 0 } else { ring_bias };
                    doors.push(Door { cell, rooms: [r * columns.len() + c, r2 * columns.len() + c2], rank });
                }
            }
        }
    }
    doors.sort_by_key(|door| door.rank);
    doors
}
