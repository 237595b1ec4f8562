//! The cells that a shortest walk needs, and which of them are junctions.
//!
//! A dead end with nothing to pick up lies on no shortest walk, so filling it in changes no distance. A corridor of
//! floor offers no choice, so only its length matters. Every other tile stays as a junction, and so every loop and
//! every way round a lock is still there. Turning back is of use only beside ice or a switch, so those cells stay too.
//!
//! An open floor has few dead ends and corridors. There the corners are filled in too, and every cell that is left
//! counts as a junction. All edges then have one length, so a search of the graph finds the shortest walks first.

use super::{
    letter_mask::{low_bits, set_bits},
    tile_simplifier::TileSimplifier,
};
use crate::maze::{Cell, Direction, Tile};

/// The first of four kinds of cell: a wall, or a tile that never opens.
const SHUT: u8 = 0;
const PLAIN: u8 = 1;
/// A tile that is a junction unless it lies in a dead end: a lock, a shutter, a gate or an arrow.
const OBSTACLE: u8 = 2;
/// A cell that is never filled in.
const ANCHOR: u8 = 3;

/// The two open sides that lead up and down.
const VERTICAL: u8 = 0b11;

/// Which way leads on from each cell. A cell's position counts along the rows of a grid with a border of walls.
pub struct Passages {
    stride: usize,
    /// For each position, a bit for each of `Direction::ALL` that is still open. `side ^ 1` is the opposite side.
    open_sides: Vec<u8>,
    is_junction: Vec<bool>,
}

impl Passages {
    /// Also returns the positions of the junctions, in order.
    pub fn new(simplifier: &TileSimplifier, start: Cell) -> (Self, Vec<usize>) {
        let stride = simplifier.maze.terrain().width() + 1;
        let mut passages = Self { stride, open_sides: Vec::new(), is_junction: Vec::new() };
        let kinds = passages.kinds(simplifier, start);
        passages.open_sides = open_sides(&kinds, stride);
        passages.fill_dead_ends(&kinds);
        let mut junctions = passages.mark_junctions(&kinds, 3);

        let open_cells: u32 = passages.open_sides.iter().map(|&sides| u32::from(sides != 0)).sum();
        let is_open_floor = 3 * junctions.len() > 2 * open_cells as usize;
        if is_open_floor {
            passages.fill_corners(&kinds);
            junctions = passages.mark_junctions(&kinds, 1);
        }
        (passages, junctions)
    }

    /// The index in `Direction::ALL` of each open side.
    pub fn sides(&self, pos: usize) -> impl Iterator<Item = usize> {
        set_bits(self.open_sides[pos].into())
    }

    fn pos(&self, cell: Cell) -> usize {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }

    pub fn cell(&self, pos: usize) -> Cell {
        let (pos, stride) = (pos as u32, self.stride as u32);
        Cell::new((pos / stride) as i32 - 1, (pos % stride) as i32 - 1)
    }

    /// What a step to each side adds to a position.
    fn offsets(&self) -> [isize; 4] {
        [-(self.stride as isize), self.stride as isize, -1, 1]
    }

    /// Follows the corridor that leaves `pos` by `side`, and adds its moves to `moves`. Returns where it ends.
    pub fn walk(&self, mut pos: usize, mut side: usize, moves: &mut Vec<Direction>) -> usize {
        let offsets = self.offsets();
        loop {
            moves.push(Direction::ALL[side]);
            pos = pos.wrapping_add_signed(offsets[side]);
            if self.is_junction[pos] {
                return pos;
            }
            side = (self.open_sides[pos] & !(1 << (side ^ 1))).trailing_zeros() as usize & 3;
        }
    }

    fn kinds(&self, simplifier: &TileSimplifier, start: Cell) -> Vec<u8> {
        let maze = simplifier.maze;
        let mut kinds = vec![SHUT; self.stride * (maze.terrain().height() + 2) + 1];
        // Walls and floor first, without a branch: the processor can't predict which comes next.
        let mut is_other = vec![false; kinds.len()];
        for (row, tiles) in (0..).zip(maze.terrain().rows()) {
            let first = self.pos(Cell::new(row, 0));
            for ((kind, is_other), tile) in kinds[first..].iter_mut().zip(&mut is_other[first..]).zip(tiles) {
                *kind = if matches!(tile, Tile::Wall) { SHUT } else { PLAIN };
                *is_other = !matches!(tile, Tile::Wall | Tile::Floor);
            }
        }
        let mut anchors = vec![start];
        for cell in marked_positions(&is_other).map(|pos| self.cell(pos)).chain(maze.exits().iter().copied())
        {
            let tile = simplifier.tile(cell);
            kinds[self.pos(cell)] = match tile {
                Tile::Wall => SHUT,
                Tile::Floor | Tile::Start => PLAIN,
                Tile::Lock(_) | Tile::Shutter(_) | Tile::Gate { .. } | Tile::Arrow(_) => OBSTACLE,
                Tile::Key(_) | Tile::Exit | Tile::Coin | Tile::Toll | Tile::Switch | Tile::Ice => ANCHOR,
            };
            if matches!(tile, Tile::Ice | Tile::Switch) {
                anchors.extend(cell.neighbours());
            }
        }
        for pos in anchors.into_iter().map(|cell| self.pos(cell)) {
            if kinds[pos] != SHUT {
                kinds[pos] = ANCHOR;
            }
        }
        kinds
    }

    /// Returns the positions of the junctions. A plain cell is a junction if it has at least `least_sides` open sides.
    fn mark_junctions(&mut self, kinds: &[u8], least_sides: u8) -> Vec<usize> {
        let is_junction = |(&kind, &sides): (&u8, &u8)| {
            let count = (sides & 1) + (sides >> 1 & 1) + (sides >> 2 & 1) + (sides >> 3);
            (count >= least_sides) | (kind == ANCHOR) | ((kind == OBSTACLE) & (sides != 0))
        };
        self.is_junction = kinds.iter().zip(&self.open_sides).map(is_junction).collect();
        marked_positions(&self.is_junction).collect()
    }

    fn fill_dead_ends(&mut self, kinds: &[u8]) {
        let is_end: Vec<bool> = self.open_sides.iter().map(|&sides| is_one_side(sides)).collect();
        for pos in marked_positions(&is_end) {
            self.fill_dead_end(pos, kinds);
        }
    }

    /// Fills in the dead end whose tip is `pos`, if there is one. Returns the first position on from there that stays.
    #[inline]
    fn fill_dead_end(&mut self, mut pos: usize, kinds: &[u8]) -> usize {
        let offsets = self.offsets();
        while is_one_side(self.open_sides[pos]) && kinds[pos] != ANCHOR {
            let side = std::mem::take(&mut self.open_sides[pos]).trailing_zeros() as usize & 3;
            pos = pos.wrapping_add_signed(offsets[side]);
            self.open_sides[pos] &= !(1 << (side ^ 1));
        }
        pos
    }

    /// A corner has just two open sides, at a right angle, and so lies in a block of 2 × 2 cells. If all four are plain
    /// and still open, a walk can cross the opposite cell of the block instead, in as many moves.
    fn fill_corners(&mut self, kinds: &[u8]) {
        let offsets = self.offsets();
        let is_corner = |sides: u8| is_one_side(sides & VERTICAL) && is_one_side(sides & !VERTICAL);
        let mut stack: Vec<usize> = (0..kinds.len()).filter(|&pos| is_corner(self.open_sides[pos])).collect();
        while let Some(pos) = stack.pop() {
            let pos = self.fill_dead_end(pos, kinds);
            let open = self.open_sides[pos];
            if !is_corner(open) {
                continue;
            }
            let sides = [open & VERTICAL, open & !VERTICAL].map(|side| side.trailing_zeros() as usize);
            let beside = sides.map(|side| pos.wrapping_add_signed(offsets[side]));
            let block = [pos, beside[0], beside[1], beside[0] + beside[1] - pos];
            if block.iter().all(|&cell| kinds[cell] == PLAIN && self.open_sides[cell] != 0) {
                self.open_sides[pos] = 0;
                for (side, neighbour) in sides.into_iter().zip(beside) {
                    self.open_sides[neighbour] &= !(1 << (side ^ 1));
                    stack.push(neighbour);
                }
            }
        }
    }
}

/// The same as `is_power_of_two`, in a form that vectorises.
fn is_one_side(sides: u8) -> bool {
    (sides != 0) & (sides & sides.wrapping_sub(1) == 0)
}

/// The positions where `marks` is true. Such positions are rare, so eight marks are tested at a time.
fn marked_positions(marks: &[bool]) -> impl Iterator<Item = usize> {
    let (eights, rest) = marks.as_chunks::<8>();
    let last = std::array::from_fn(|index| rest.get(index) == Some(&true));
    let bytes = eights.iter().copied().chain([last]).map(|eight| low_bits(eight.map(u8::from)));
    bytes.enumerate().flat_map(|(number, bits)| set_bits(bits.into()).map(move |bit| 8 * number + bit))
}

fn open_sides(kinds: &[u8], stride: usize) -> Vec<u8> {
    let mut open_sides = vec![0; kinds.len()];
    let count = kinds.len() - 2 * stride;
    let [up, left, here, right, down] =
        [0, stride - 1, stride, stride + 1, 2 * stride].map(|at| &kinds[at..][..count]);
    for (i, sides) in open_sides[stride..][..count].iter_mut().enumerate() {
        let open = |kinds: &[u8]| u8::from(kinds[i] != SHUT);
        *sides = open(here) * (open(up) | open(down) << 1 | open(left) << 2 | open(right) << 3);
    }
    open_sides
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::samples::maze;

    /// The maze with `+` for each junction.
    fn junctions(rows: &[&str]) -> Vec<String> {
        let maze = maze(rows);
        let simplifier = TileSimplifier::new(&maze, maze.start().held);
        let (passages, positions) = Passages::new(&simplifier, maze.start().cell);
        let mut rows: Vec<String> = rows.iter().map(|row| row.to_string()).collect();
        for Cell { row, col } in positions.into_iter().map(|pos| passages.cell(pos)) {
            rows[row as usize].replace_range(col as usize..=col as usize, "+");
        }
        rows
    }

    #[test]
    fn among_corridors_only_pieces_and_forks_are_junctions() {
        assert_eq!(junctions(&["@......a", "##.##.##", "##b##.B#"]), ["+.+....+", "##.##.##", "##+##.B#"]);
    }

    #[test]
    fn an_open_floor_keeps_only_the_cells_near_the_ways_between_its_pieces() {
        let rows = ["@.........", "..........", "...a......", "..........", ".........."];
        let kept = junctions(&rows);
        assert!(kept.iter().all(|row| row.ends_with(".....")) && kept[4] == rows[4], "{kept:#?}");
    }
}
