//! The maze as a directed graph, in which each edge says what it needs the player to hold.
//!
//! A node is a junction of the [`Corridors`]. With switches there are two nodes for each junction, one for each position
//! of the gates. A slide over ice is one edge, and where the tile at its end may be shut, a second edge stops short.
//!
//! Most keys and coins only help, so a walk may pass them and need not care whether it picks them up. Others can do
//! harm: a key may drop a shutter or open a lock that would end a slide. The edges that leave such a piece need it to be
//! held already, so the search stops there to pick it up, and also knows the ways round it.

use std::ops::Range;

use super::{
    corridors::{Corridor, Corridors, Junction},
    flags::{Condition, FlagLayout, Flags, Pieces, letters_of, token_flag},
    letter_mask::{COIN_LETTER, EXIT_LETTER, LetterMask, SWITCH_LETTER},
};
use crate::{
    maze::{Cell, Direction, Inventory, KeySet, Maze, State, Tile, Tokens},
    solver::{Budget, BudgetExceeded},
};

#[derive(Clone, Copy)]
pub struct GraphEdge {
    pub to: u32,
    pub moves: u32,
    pub needs: Flags,
    /// The keys at the tips of the branches that this edge leads past: see [`super::branches`].
    pub skips: LetterMask,
    /// Where the edge's moves begin in [`Graph::corridor_moves`].
    first: u32,
}

pub struct GraphNode {
    pub cell: Cell,
    /// What stepping here picks up or pays. A toll gives its flag only if [`Graph::payable`] is empty.
    pub gives: Pieces,
    /// The edges that leave this node.
    pub edges: Range<u32>,
}

pub struct Graph {
    /// In reading order.
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
    pub start: usize,
    pub layout: FlagLayout,
    /// The tolls that a walk may pay on its way. If a toll can end a slide, it matters when each coin is spent. Then
    /// this is empty, and the search stops at each toll.
    pub payable: Pieces,
    /// Every walk can be walked back with the same keys, as in a classic maze.
    pub is_reversible: bool,
    corridor_moves: Vec<Direction>,
}

impl Graph {
    pub fn new(maze: &Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let corridors = Corridors::new(maze, from, budget)?;
        let junctions = &corridors.junctions;
        let mut builder = GraphBuilder::new(maze, from, &corridors);
        let mut nodes = Vec::with_capacity(junctions.len() * builder.copies);
        for (number, junction) in junctions.iter().enumerate() {
            if number % 4096 == 0 {
                budget.check(
                    junctions.len() * builder.copies * (size_of::<GraphNode>() + 4 * size_of::<GraphEdge>()),
                )?;
            }
            for flipped in [false, true].into_iter().take(builder.copies) {
                let first = builder.edges.len() as u32;
                builder.add_edges(junction, flipped);
                let edges = first..builder.edges.len() as u32;
                nodes.push(GraphNode { cell: junction.cell, gives: builder.gives(junction), edges });
            }
        }
        let start = junctions.partition_point(|junction| junction.cell < from.cell);
        Ok(Self {
            nodes,
            start: builder.node(start as u32, from.held.flipped) as usize,
            payable: if builder.tolls_end_slides { 0 } else { builder.layout.tolls },
            edges: builder.edges,
            layout: builder.layout,
            is_reversible: maze.is_classic(),
            corridor_moves: corridors.moves,
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + self.corridor_moves.len()
    }

    pub fn edges_from(&self, node: usize) -> &[GraphEdge] {
        let Range { start, end } = self.nodes[node].edges;
        &self.edges[start as usize..end as usize]
    }

    pub fn edges_from_mut(&mut self, node: usize) -> &mut [GraphEdge] {
        let Range { start, end } = self.nodes[node].edges;
        &mut self.edges[start as usize..end as usize]
    }

    /// The letters that might be had, by a flood fill that takes each edge once the letters that it needs are reached.
    pub fn obtainable(&self) -> LetterMask {
        let (mut letters, mut reached) = (0, vec![false; self.nodes.len()]);
        let (mut stack, mut waiting) = (Vec::from_iter(self.edges_from(self.start)), Vec::new());
        while let Some(edge) = stack.pop() {
            let node = edge.to as usize;
            if letters_of(edge.needs) & !letters != 0 {
                waiting.push(edge);
            } else if !std::mem::replace(&mut reached[node], true) {
                if letters_of(self.nodes[node].gives) & !letters != 0 {
                    letters |= letters_of(self.nodes[node].gives);
                    stack.append(&mut waiting);
                }
                stack.extend(self.edges_from(node));
            }
        }
        letters | letters_of(self.nodes[self.start].gives)
    }

    pub fn moves_along(&self, edge: &GraphEdge) -> &[Direction] {
        &self.corridor_moves[edge.first as usize..][..edge.moves as usize]
    }
}

struct GraphBuilder<'a> {
    maze: &'a Maze,
    from: State,
    junctions: &'a [Junction],
    corridor_moves: &'a [Direction],
    layout: FlagLayout,
    /// How many nodes each junction has.
    copies: usize,
    /// The letters for a coin and a switch, if the player has had them before the search begins.
    had: Pieces,
    harmful_keys: KeySet,
    tolls_end_slides: bool,
    edges: Vec<GraphEdge>,
}

impl<'a> GraphBuilder<'a> {
    fn new(maze: &'a Maze, from: State, corridors: &'a Corridors) -> Self {
        let junctions = &corridors.junctions;
        let tiles_beside_ice = || {
            let ice = junctions.iter().filter(|junction| junction.tile == Tile::Ice);
            ice.flat_map(|ice| ice.corridors.into_iter().flatten()).map(|way| junctions[way.to as usize].tile)
        };
        let is_on_switch = maze.terrain().tile(from.cell) == Tile::Switch;
        let locks_beside_ice = tiles_beside_ice().filter(|tile| matches!(tile, Tile::Lock(_)));
        Self {
            maze,
            from,
            junctions,
            corridor_moves: &corridors.moves,
            layout: FlagLayout::new(maze, from.held),
            copies: if junctions.iter().any(|junction| junction.tile == Tile::Switch) { 2 } else { 1 },
            had: Pieces::from(from.held.coins > 0) << COIN_LETTER
                | Pieces::from(is_on_switch) << SWITCH_LETTER,
            harmful_keys: maze.shutters().union(locks_beside_ice.filter_map(Tile::letter).collect()),
            tolls_end_slides: tiles_beside_ice().any(|tile| tile == Tile::Toll),
            edges: Vec::with_capacity(4 * junctions.len()),
        }
    }

    fn node(&self, junction: u32, flipped: bool) -> u32 {
        if self.copies == 2 { 2 * junction + u32::from(flipped) } else { junction }
    }

    fn token(&self, junction: &Junction) -> Pieces {
        token_flag(self.maze.token_at(junction.cell))
    }

    fn gives(&self, junction: &Junction) -> Pieces {
        let gives = match junction.tile {
            Tile::Key(key) => 1 << key.index(),
            Tile::Exit => 1 << EXIT_LETTER,
            Tile::Switch => 1 << SWITCH_LETTER,
            Tile::Coin => 1 << COIN_LETTER | self.token(junction),
            Tile::Toll if self.tolls_end_slides => self.token(junction),
            _ => 0,
        };
        gives & !self.had
    }

    fn add_edges(&mut self, junction: &Junction, flipped: bool) {
        let must_stop = match junction.tile {
            Tile::Key(key) => self.harmful_keys.has(key),
            Tile::Coin | Tile::Toll => self.tolls_end_slides,
            Tile::Switch => true,
            _ => false,
        };
        let to_leave = if must_stop { self.gives(junction).into() } else { 0 };
        for direction in Direction::ALL.into_iter().filter(|&direction| !junction.tile.bars(direction)) {
            let Some(Corridor { mut to, moves, first }) = self.corridor(junction, direction) else {
                continue;
            };
            // The cells beside ice are junctions, so each corridor of a slide is one cell long.
            let mut last_ice = None;
            while self.junctions[to as usize].tile == Tile::Ice
                && let Some(onward) = self.corridor(&self.junctions[to as usize], direction)
            {
                last_ice = Some(to);
                to = onward.to;
            }
            let end = &self.junctions[to as usize];
            let edge =
                |to: u32, needs: Flags| GraphEdge { to, moves, needs: needs | to_leave, skips: 0, first };
            if let Some(needs) = self.needs_to_enter(end, flipped) {
                self.edges.push(edge(self.node(to, flipped != (end.tile == Tile::Switch)), needs));
            }
            if let Some(ice) = last_ice
                && let Some(needs) = self.needs_to_be_shut(end, flipped)
            {
                self.edges.push(edge(self.node(ice, flipped), needs));
            }
        }
    }

    /// The corridor that leaves a junction, unless an arrow at its far end points back.
    fn corridor(&self, junction: &Junction, direction: Direction) -> Option<Corridor> {
        let last_move = |way: &Corridor| self.corridor_moves[(way.first + way.moves - 1) as usize];
        junction.corridors[direction.index()]
            .filter(|way| !self.junctions[way.to as usize].tile.bars(last_move(way)))
    }

    /// `None` if the tile is a gate that is shut.
    fn needs_to_enter(&mut self, junction: &Junction, flipped: bool) -> Option<Flags> {
        let coin = 1 << COIN_LETTER & !self.had;
        Some(match junction.tile {
            Tile::Lock(key) => 1 << key.index(),
            Tile::Shutter(_) => self.condition(junction, true),
            Tile::Toll if self.tolls_end_slides => coin.into(),
            Tile::Toll => (coin | self.token(junction)).into(),
            Tile::Gate { .. } if !self.is_gate_open(junction, flipped) => return None,
            _ => 0,
        })
    }

    /// `None` if the tile can always be entered.
    fn needs_to_be_shut(&mut self, junction: &Junction, flipped: bool) -> Option<Flags> {
        Some(match junction.tile {
            Tile::Lock(_) | Tile::Toll => self.condition(junction, false),
            Tile::Shutter(key) => 1 << key.index(),
            Tile::Gate { .. } if !self.is_gate_open(junction, flipped) => 0,
            _ => return None,
        })
    }

    fn is_gate_open(&self, gate: &Junction, flipped: bool) -> bool {
        gate.tile.enter(Inventory { flipped, ..self.from.held }, Tokens::NONE).is_ok()
    }

    fn condition(&mut self, junction: &Junction, is_open: bool) -> Flags {
        self.layout.flag_of(Condition {
            tile: junction.tile,
            token: self.maze.token_at(junction.cell),
            is_open,
        })
    }
}
