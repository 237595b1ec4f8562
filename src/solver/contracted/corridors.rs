//! The maze as junctions and the corridors between them, with its dead ends filled in.
//!
//! A dead end with nothing to pick up lies on no shortest walk, so filling it in changes no distance. A corridor of
//! floor offers no choice, so only its length matters. Every other tile stays as a junction, and so every loop and
//! every way round a lock is still there. Turning back is of use only beside ice or a switch, so those cells stay too.

use super::letter_mask::{low_bits, set_bits};
use crate::{
    maze::{Cell, Direction, Inventory, Kind, Maze, State, Tile},
    solver::{Budget, BudgetExceeded},
};

/// The first of four kinds of cell: a wall, or a tile that never opens.
const SHUT: u8 = 0;
const PLAIN: u8 = 1;
/// A tile that is a junction unless it lies in a dead end: a lock, a shutter, a gate or an arrow.
const OBSTACLE: u8 = 2;
/// A cell that is never filled in.
const ANCHOR: u8 = 3;

#[derive(Clone, Copy)]
pub struct Corridor {
    /// The junction at the far end.
    pub to: u32,
    pub moves: u32,
    /// Where the corridor's moves begin in [`Corridors::moves`].
    pub first: u32,
}

pub struct Junction {
    pub cell: Cell,
    /// What the tile amounts to from now on: see [`TileSimplifier`].
    pub tile: Tile,
    /// By the direction of the first move, in the order of `Direction::ALL`.
    pub corridors: [Option<Corridor>; 4],
}

pub struct Corridors {
    /// In reading order.
    pub junctions: Vec<Junction>,
    /// The moves along each corridor, in each of its two directions.
    pub moves: Vec<Direction>,
}

/// Which way leads on from each cell. A cell's position counts along the rows of a grid with a border of walls.
struct Passages {
    stride: usize,
    /// For each position, a bit for each of `Direction::ALL` that is still open. `side ^ 1` is the opposite side.
    open_sides: Vec<u8>,
}

impl Corridors {
    pub fn new(maze: &Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let simplifier = TileSimplifier::new(maze, from.held);
        let mut passages = Passages { stride: maze.terrain().width() + 1, open_sides: Vec::new() };
        let kinds = passages.kinds(&simplifier, from.cell);
        passages.open_sides = open_sides(&kinds, passages.stride);
        passages.fill_dead_ends(&kinds);

        let is_junction: Vec<bool> = kinds
            .iter()
            .zip(&passages.open_sides)
            .map(|(&kind, &sides)| {
                let count = (sides & 1) + (sides >> 1 & 1) + (sides >> 2 & 1) + (sides >> 3);
                (count > 2) | (kind == ANCHOR) | ((kind == OBSTACLE) & (sides != 0))
            })
            .collect();
        let positions: Vec<usize> = marked_positions(&is_junction).collect();
        budget.check(positions.len() * size_of::<Junction>())?;
        let junction = |&pos: &usize| {
            let cell = passages.cell(pos);
            Junction { cell, tile: simplifier.tile(cell), corridors: [None; 4] }
        };
        let mut junctions: Vec<Junction> = positions.iter().map(junction).collect();
        let mut moves: Vec<Direction> = Vec::new();
        for (number, &start) in positions.iter().enumerate() {
            if number % 4096 == 4095 {
                budget.check(0)?;
            }
            for side in set_bits(passages.open_sides[start].into()) {
                if junctions[number].corridors[side].is_some() {
                    continue;
                }
                let first = moves.len();
                let end = passages.walk(start, side, &is_junction, &mut moves);
                let (to, back) = (positions.partition_point(|&other| other < end), moves.len());
                moves.extend_from_within(first..);
                moves[back..].reverse();
                moves[back..].iter_mut().for_each(|direction| *direction = direction.opposite());
                let corridor = |to: usize, first_move: usize| {
                    Some(Corridor { to: to as u32, moves: (back - first) as u32, first: first_move as u32 })
                };
                junctions[number].corridors[side] = corridor(to, first);
                junctions[to].corridors[moves[back].index()] = corridor(number, back);
            }
        }
        Ok(Self { junctions, moves })
    }
}

impl Passages {
    fn pos(&self, cell: Cell) -> usize {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }

    fn cell(&self, pos: usize) -> Cell {
        let (pos, stride) = (pos as u32, self.stride as u32);
        Cell::new((pos / stride) as i32 - 1, (pos % stride) as i32 - 1)
    }

    /// What a step to each side adds to a position.
    fn offsets(&self) -> [isize; 4] {
        [-(self.stride as isize), self.stride as isize, -1, 1]
    }

    /// Follows the corridor that leaves `pos` by `side`, and adds its moves to `moves`. Returns where it ends.
    fn walk(
        &self,
        mut pos: usize,
        mut side: usize,
        is_junction: &[bool],
        moves: &mut Vec<Direction>,
    ) -> usize {
        let offsets = self.offsets();
        loop {
            moves.push(Direction::ALL[side]);
            pos = pos.wrapping_add_signed(offsets[side]);
            if is_junction[pos] {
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

    fn fill_dead_ends(&mut self, kinds: &[u8]) {
        let offsets = self.offsets();
        let is_end: Vec<bool> = self
            .open_sides
            .iter()
            .map(|&sides| (sides != 0) & (sides & sides.wrapping_sub(1) == 0))
            .collect();
        for mut pos in marked_positions(&is_end) {
            while self.open_sides[pos].is_power_of_two() && kinds[pos] != ANCHOR {
                let side = std::mem::take(&mut self.open_sides[pos]).trailing_zeros() as usize & 3;
                pos = pos.wrapping_add_signed(offsets[side]);
                self.open_sides[pos] &= !(1 << (side ^ 1));
            }
        }
    }
}

/// Replaces a tile that will never change anything again by floor or a wall: a lock whose key is held or missing, a
/// paid toll, a switch with no gate, and so on.
struct TileSimplifier<'m> {
    maze: &'m Maze,
    held: Inventory,
    has_toll_to_pay: bool,
    has_switch_and_gate: bool,
}

impl<'m> TileSimplifier<'m> {
    fn new(maze: &'m Maze, held: Inventory) -> Self {
        let is_unpaid_toll =
            |&cell: &Cell| maze.terrain().tile(cell) == Tile::Toll && !held.taken.meets(maze.token_at(cell));
        let has = |is_it: fn(&Tile) -> bool| maze.terrain().rows().flatten().any(is_it);
        let has_switch_and_gate = maze.kinds().contains(&Kind::Switches)
            && has(|tile| *tile == Tile::Switch)
            && has(|tile| matches!(tile, Tile::Gate { .. }));
        Self { maze, held, has_toll_to_pay: maze.tokens().iter().any(is_unpaid_toll), has_switch_and_gate }
    }

    fn tile(&self, cell: Cell) -> Tile {
        let Self { maze, held, .. } = *self;
        let tile = maze.terrain().tile(cell);
        let can_change = match tile {
            Tile::Floor | Tile::Start | Tile::Exit if maze.goal().needs_exit() && maze.is_exit(cell) => {
                return Tile::Exit;
            }
            Tile::Floor | Tile::Start | Tile::Exit => return Tile::Floor,
            Tile::Wall | Tile::Arrow(_) | Tile::Ice => return tile,
            Tile::Key(key) | Tile::Lock(key) | Tile::Shutter(key) => maze.keys().minus(held.keys).has(key),
            Tile::Coin | Tile::Toll => self.has_toll_to_pay && !held.taken.meets(maze.token_at(cell)),
            Tile::Switch | Tile::Gate { .. } => self.has_switch_and_gate,
        };
        match can_change {
            true => tile,
            false if tile.enter(held, maze.token_at(cell)).is_ok() => Tile::Floor,
            false => Tile::Wall,
        }
    }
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
