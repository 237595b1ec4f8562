//! The maze as junctions and the corridors between them. [`Passages`] says which cells those are.

use super::{passages::Passages, tile_simplifier::TileSimplifier};
use crate::{
    maze::{Cell, Direction, Maze, State, Tile},
    solver::{Budget, BudgetExceeded},
};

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

impl Corridors {
    pub fn new(maze: &Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let simplifier = TileSimplifier::new(maze, from.held);
        let (passages, positions) = Passages::new(&simplifier, from.cell);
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
            for side in passages.sides(start) {
                if junctions[number].corridors[side].is_some() {
                    continue;
                }
                let first = moves.len();
                let end = passages.walk(start, side, &mut moves);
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
