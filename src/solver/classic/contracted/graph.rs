//! The maze as a graph, with its dead ends filled in and its corridors contracted to edges.
//!
//! A dead end with no key, exit or start lies on no shortest walk between such cells, whichever locks it has,
//! so filling it in changes no distance. A corridor offers no choice, so only its length matters. Keys and
//! locks stay as nodes, and so every loop and every way round a lock is still there.

use super::letter_mask::{EXIT_LETTER, LetterMask, low_bits, set_bits};
use crate::{
    maze::{Direction, KeySet, Route, State, Tile},
    solver::{
        Budget, BudgetExceeded,
        classic::flat_maze::{FlatIndex, FlatMaze, keys_on},
    },
};

/// The first of four kinds of cell: a wall, or a lock that has no key.
const SHUT: u8 = 0;
const PLAIN: u8 = 1;
const LOCK: u8 = 2;
/// A cell that is never filled in: the start, a new key or an exit.
const ANCHOR: u8 = 3;

#[derive(Clone, Copy, Default)]
pub struct GraphEdge {
    pub to: u32,
    /// 0 where there is no edge.
    pub moves: u32,
    /// The letter that opens the node at the far end.
    pub needs: LetterMask,
}

pub struct GraphNode {
    pub pos: FlatIndex,
    /// The letter that opens this node, and the letter that it gives; each may be empty.
    pub needs: LetterMask,
    pub gives: LetterMask,
    /// Indexed by side: the index in `Direction::ALL` of the first move. `side ^ 1` is the opposite side.
    pub edges: [GraphEdge; 4],
}

pub struct Graph {
    /// In order of position.
    pub nodes: Vec<GraphNode>,
    /// For each position, a bit for each side that is still open.
    open_sides: Vec<u8>,
    /// What a step to each side adds to a position.
    offsets: [isize; 4],
}

impl Graph {
    pub fn new(flat: &FlatMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut kinds = kinds(flat, from.held.keys);
        kinds[flat.pos(from.cell)] = ANCHOR;
        let stride = flat.stride as isize;
        let mut graph = Self {
            nodes: Vec::new(),
            open_sides: open_sides(&kinds, flat.stride),
            offsets: [-stride, stride, -1, 1],
        };
        graph.fill_dead_ends(&kinds);
        budget.check(0)?;

        let is_node: Vec<bool> = kinds
            .iter()
            .zip(&graph.open_sides)
            .map(|(&kind, &open_sides)| {
                let count =
                    (open_sides & 1) + (open_sides >> 1 & 1) + (open_sides >> 2 & 1) + (open_sides >> 3);
                (count > 2) | (kind == ANCHOR) | ((kind == LOCK) & (open_sides != 0))
            })
            .collect();
        for pos in marked_positions(&is_node) {
            if graph.nodes.len() % 4096 == 4095 {
                budget.check(graph.bytes())?;
            }
            let (needs, gives) = match flat.tile(pos) {
                Tile::Lock(key) if !from.held.keys.has(key) => (1 << key.index(), 0),
                Tile::Key(key) if !from.held.keys.has(key) => (0, 1 << key.index()),
                Tile::Exit => (0, 1 << EXIT_LETTER),
                _ => (0, 0),
            };
            graph.nodes.push(GraphNode { pos, needs, gives, edges: Default::default() });
        }
        for node in 0..graph.nodes.len() {
            if node % 4096 == 0 {
                budget.check(graph.bytes())?;
            }
            let start = graph.nodes[node].pos;
            for side in 0..4 {
                if graph.open_sides[start] >> side & 1 == 1 && graph.nodes[node].edges[side].moves == 0 {
                    let mut steps = graph.corridor(start, side).zip(1..);
                    let end = steps.find(|&((pos, _), _)| is_node[pos]);
                    let ((pos, last), moves) = end.expect("a corridor ends at a node");
                    let to = graph.node_at(pos);
                    drop(steps);
                    graph.join(node, side, to, moves);
                    graph.join(to, last ^ 1, node, moves);
                }
            }
        }
        Ok(graph)
    }

    fn join(&mut self, from: usize, side: usize, to: usize, moves: u32) {
        self.nodes[from].edges[side] = GraphEdge { to: to as u32, moves, needs: self.nodes[to].needs };
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<GraphNode>() + self.open_sides.len() * 4
    }

    fn node_at(&self, pos: FlatIndex) -> usize {
        self.nodes.partition_point(|node| node.pos < pos)
    }

    /// The letters that can be had from `pos`, by a flood fill that passes each lock once its key is reached.
    pub fn obtainable(&self, pos: FlatIndex) -> LetterMask {
        let (mut letters, mut reached) = (0, vec![false; self.nodes.len()]);
        let (mut stack, mut waiting) = (vec![self.node_at(pos)], Vec::new());
        while let Some(index) = stack.pop() {
            let node = &self.nodes[index];
            if node.needs & !letters != 0 {
                waiting.push(index);
                continue;
            }
            if node.gives & !letters != 0 {
                letters |= node.gives;
                stack.append(&mut waiting);
            }
            let next = node.edges.iter().filter(|edge| edge.moves > 0).map(|edge| edge.to as usize);
            stack.extend(next.filter(|&next| !std::mem::replace(&mut reached[next], true)));
        }
        letters
    }

    /// Adds the moves along one edge to `route`.
    pub fn expand(&self, node: usize, side: usize, route: &mut Route) {
        let node = &self.nodes[node];
        let steps = self.corridor(node.pos, side).take(node.edges[side].moves as usize);
        route.0.extend(steps.map(|(_, side)| Direction::ALL[side]));
    }

    /// Each position along the corridor that leaves `pos` by `side`, with the side of the step that led there.
    fn corridor(&self, mut pos: FlatIndex, mut side: usize) -> impl Iterator<Item = (FlatIndex, usize)> + '_ {
        std::iter::repeat_with(move || {
            let taken = side;
            pos = pos.wrapping_add_signed(self.offsets[taken]);
            side = (self.open_sides[pos] & !(1 << (taken ^ 1))).trailing_zeros() as usize & 3;
            (pos, taken)
        })
    }

    fn fill_dead_ends(&mut self, kinds: &[u8]) {
        let is_end: Vec<bool> = self
            .open_sides
            .iter()
            .map(|&open_sides| (open_sides != 0) & (open_sides & open_sides.wrapping_sub(1) == 0))
            .collect();
        for mut pos in marked_positions(&is_end) {
            while self.open_sides[pos].is_power_of_two() && kinds[pos] != ANCHOR {
                let side = std::mem::take(&mut self.open_sides[pos]).trailing_zeros() as usize & 3;
                pos = pos.wrapping_add_signed(self.offsets[side]);
                self.open_sides[pos] &= !(1 << (side ^ 1));
            }
        }
    }
}

/// The positions where `marks` is true. Such positions are rare, so eight marks are tested at a time.
fn marked_positions(marks: &[bool]) -> impl Iterator<Item = FlatIndex> {
    let (eights, rest) = marks.as_chunks::<8>();
    let last = std::array::from_fn(|index| rest.get(index) == Some(&true));
    let bytes = eights.iter().copied().chain([last]).map(|eight| low_bits(eight.map(u8::from)));
    bytes.enumerate().flat_map(|(number, bits)| set_bits(bits.into()).map(move |bit| 8 * number + bit))
}

fn kinds(flat: &FlatMaze, held: KeySet) -> Vec<u8> {
    let ever = flat.maze.keys().union(held);
    let kinds = flat.by_code(SHUT, |tile| match (keys_on(tile, held), keys_on(tile, ever)) {
        (_, None) => SHUT,
        (None, _) => LOCK,
        (Some(after), _) if after != held || tile == Tile::Exit => ANCHOR,
        _ => PLAIN,
    });
    flat.codes.iter().map(|&code| kinds[code as usize]).collect()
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
