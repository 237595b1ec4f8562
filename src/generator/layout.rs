//! Walls that look designed: a symmetric lattice of rooms or corridors, joined by a tree and some loops.

use std::ops::Range;

use super::rng::SeededRng;
use crate::{
    draft::{Mirror, edited},
    maze::{Cell, Grid, Tile},
};

/// Sets of lengths that a room's sides may have. A lattice uses one set. Rooms of one cell join into corridors.
pub const ANY_ROOMS: &[&[i32]] = &[&[1], &[1], &[1, 3], &[1, 2, 3], &[2, 3], &[3]];
pub const CORRIDORS: &[&[i32]] = &[&[1]];

/// A gap that could be opened in the wall between two rooms.
struct Door {
    cell: Cell,
    rooms: [usize; 2],
    /// Doors of a lower rank are tried first.
    rank: usize,
}

/// `loop_percent` is the chance that a door is opened although its rooms are already joined. Mirrored doors make
/// further loops, except at 0 percent, which gives a tree of rooms.
pub fn lattice(
    width: usize,
    height: usize,
    room_sizes: &[&[i32]],
    loop_percent: usize,
    rng: &mut SeededRng,
) -> Grid {
    let spans = rng.pick(room_sizes);
    let (columns, rows) = (partition(width as i32, spans, rng), partition(height as i32, spans, rng));
    let mirror = rng.pick(&[Mirror::LeftRight, Mirror::LeftRight, Mirror::Both, Mirror::HalfTurn]);
    let within = |spans: &[Range<i32>], at: i32| spans.iter().any(|span| span.contains(&at));
    let mut grid = Grid::from_fn(width, height, |cell| {
        if within(&rows, cell.row) && within(&columns, cell.col) { Tile::Floor } else { Tile::Wall }
    });

    // Kruskal's algorithm, opening each door together with its mirror images. Joined rooms have the same group.
    let doors = doors(&rows, &columns, rng);
    let mut group: Vec<usize> = (0..rows.len() * columns.len()).collect();
    for door in &doors {
        let joins_rooms = group[door.rooms[0]] != group[door.rooms[1]];
        if grid.tile(door.cell) != Tile::Wall || !(joins_rooms || rng.below(100) < loop_percent) {
            continue;
        }
        let gaps = mirror.paint(&grid, door.cell, Tile::Floor);
        // A wall of even length has two middles, so a gap may lie beside the wall's door.
        let is_opened = |other: &&Door| {
            gaps.iter()
                .any(|(gap, _)| gap.row.abs_diff(other.cell.row) + gap.col.abs_diff(other.cell.col) <= 1)
        };
        let (mut joined, mut makes_loop) = (group.clone(), false);
        for opened in doors.iter().filter(is_opened) {
            let [old, new] = opened.rooms.map(|room| joined[room]);
            makes_loop |= old == new;
            joined.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
        }
        if loop_percent > 0 || !makes_loop {
            group = joined;
            grid = edited(&grid, &gaps);
        }
    }

    // Either put a pillar in the middle of each 3 by 3 room, or remove each single wall that has floor all round.
    let pillars = rng.below(2) == 0;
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

/// Single walls scattered in symmetry, for a grid too small to hold many different lattices. All the floor is joined.
pub fn scatter(width: usize, height: usize, rng: &mut SeededRng) -> Grid {
    let mirror = rng.pick(&[Mirror::LeftRight, Mirror::TopBottom, Mirror::HalfTurn]);
    let mut grid = Grid::filled(width, height, Tile::Floor);
    for _ in 0..width * height / 6 {
        let cell = Cell::new(rng.below(height) as i32, rng.below(width) as i32);
        let walled = edited(&grid, &mirror.paint(&grid, cell, Tile::Wall));
        let floor: Vec<Cell> = walled.find(Tile::Floor).collect();
        if walled.region(floor[0]).len() == floor.len() {
            grid = walled;
        }
    }
    grid
}

/// Divides a side into rooms, the same from both ends, with one wall between neighbours. The rooms take their sizes
/// from `spans`, except in the middle, where they fill what is left.
fn partition(length: i32, spans: &[i32], rng: &mut SeededRng) -> Vec<Range<i32>> {
    let (mut rooms, mut from) = (Vec::new(), 0);
    loop {
        let middle = length - 2 * from;
        let fitting: Vec<i32> = spans.iter().copied().filter(|span| middle > 2 * (span + 1)).collect();
        let span = match middle {
            _ if !fitting.is_empty() => rng.pick(&fitting),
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

/// Every door, in the order in which to try them. One time in three, the doors along each ring of rooms round the
/// middle tend to come first, which gives circular corridors.
fn doors(rows: &[Range<i32>], columns: &[Range<i32>], rng: &mut SeededRng) -> Vec<Door> {
    let ring_bias = rng.pick(&[0, 0, 600]);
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
                    let rank = rng.below(1000) + if ring(r, c) == ring(r2, c2) { 0 } else { ring_bias };
                    doors.push(Door { cell, rooms: [r * columns.len() + c, r2 * columns.len() + c2], rank });
                }
            }
        }
    }
    doors.sort_by_key(|door| door.rank);
    doors
}
