//! The maze with its dead ends filled and its corridors contracted to edges.
//!
//! A dead end with no key, exit or start in it lies on no shortest walk between those, whichever locks
//! it has, so filling it changes no distance. A corridor offers no choice, so only its length matters.
//! Keys and locks stay as nodes, and so every loop and every way round a lock is still there.

use super::{EXIT_LETTER, LetterMask, each, low_bits};
use crate::{
    maze::{Direction, KeySet, Route, State, Tile},
    solver::classic::keys_on,
    solver::{
        Budget, BudgetExceeded,
        flat::{FlatIndex, FlatMaze},
    },
};

const SHUT: u8 = 0;
const PLAIN: u8 = 1;
const LOCK: u8 = 2;
/// Never filled in.
const ANCHOR: u8 = 3;

#[derive(Clone, Copy, Default)]
pub struct GraphEdge {
    pub to: u32,
    /// 0 where there is no edge.
    pub moves: u32,
    /// What the node at the far end needs.
    pub needs: LetterMask,
}

pub struct GraphNode {
    pub place: FlatIndex,
    /// The letter that opens this node, and the letter that it gives; each may be empty.
    pub needs: LetterMask,
    pub gives: LetterMask,
    /// By the direction of the first move.
    pub edges: [GraphEdge; 4],
}

pub struct Graph {
    /// In order of place.
    pub nodes: Vec<GraphNode>,
    /// For each place, a bit for each direction that is still open.
    ways: Vec<u8>,
    steps: [isize; 4],
}

impl Graph {
    pub fn new(flat: &FlatMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut kinds = kinds(flat, from.held.keys);
        kinds[flat.place(from.cell)] = ANCHOR;
        let stride = flat.stride as isize;
        let mut graph =
            Self { nodes: Vec::new(), ways: ways(&kinds, flat.stride), steps: [-stride, stride, -1, 1] };
        graph.fill_dead_ends(&kinds);
        budget.check(0)?;

        let is_node: Vec<bool> = kinds
            .iter()
            .zip(&graph.ways)
            .map(|(&kind, &ways)| {
                let count = (ways & 1) + (ways >> 1 & 1) + (ways >> 2 & 1) + (ways >> 3);
                (count > 2) | (kind == ANCHOR) | ((kind == LOCK) & (ways != 0))
            })
            .collect();
        for place in places_of(&is_node) {
            if graph.nodes.len() % 4096 == 4095 {
                budget.check(graph.bytes())?;
            }
            let (needs, gives) = match flat.tile(place) {
                Tile::Lock(key) if !from.held.keys.has(key) => (1 << key.index(), 0),
                Tile::Key(key) if !from.held.keys.has(key) => (0, 1 << key.index()),
                Tile::Exit => (0, 1 << EXIT_LETTER),
                _ => (0, 0),
            };
            graph.nodes.push(GraphNode { place, needs, gives, edges: Default::default() });
        }
        for node in 0..graph.nodes.len() {
            if node % 4096 == 0 {
                budget.check(graph.bytes())?;
            }
            let start = graph.nodes[node].place;
            for side in 0..4 {
                if graph.ways[start] >> side & 1 == 1 && graph.nodes[node].edges[side].moves == 0 {
                    let mut steps = graph.corridor(start, side).zip(1..);
                    let end = steps.find(|&((place, _), _)| is_node[place]);
                    let ((place, last), moves) = end.expect("a corridor ends at a node");
                    let to = graph.node_at(place);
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
        self.nodes.len() * size_of::<GraphNode>() + self.ways.len() * 4
    }

    fn node_at(&self, place: FlatIndex) -> usize {
        self.nodes.partition_point(|node| node.place < place)
    }

    /// The letters that can be had from `place`. This is [`crate::solver::FloodFill`], over far fewer places.
    pub fn obtainable(&self, place: FlatIndex) -> LetterMask {
        let (mut letters, mut wet) = (0, vec![false; self.nodes.len()]);
        let (mut stack, mut waiting) = (vec![self.node_at(place)], Vec::new());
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
            stack.extend(next.filter(|&next| !std::mem::replace(&mut wet[next], true)));
        }
        letters
    }

    /// Adds the moves along one edge to `route`.
    pub fn expand(&self, node: usize, side: usize, route: &mut Route) {
        let node = &self.nodes[node];
        let steps = self.corridor(node.place, side).take(node.edges[side].moves as usize);
        route.0.extend(steps.map(|(_, side)| Direction::ALL[side]));
    }

    /// Each place along the corridor that leaves `place` by `side`, with the side that led to it.
    fn corridor(
        &self,
        mut place: FlatIndex,
        mut side: usize,
    ) -> impl Iterator<Item = (FlatIndex, usize)> + '_ {
        std::iter::repeat_with(move || {
            let taken = side;
            place = place.wrapping_add_signed(self.steps[taken]);
            side = (self.ways[place] & !(1 << (taken ^ 1))).trailing_zeros() as usize & 3;
            (place, taken)
        })
    }

    fn fill_dead_ends(&mut self, kinds: &[u8]) {
        let is_end: Vec<bool> =
            self.ways.iter().map(|&ways| (ways != 0) & (ways & ways.wrapping_sub(1) == 0)).collect();
        for mut place in places_of(&is_end) {
            while self.ways[place].is_power_of_two() && kinds[place] != ANCHOR {
                let side = std::mem::take(&mut self.ways[place]).trailing_zeros() as usize & 3;
                place = place.wrapping_add_signed(self.steps[side]);
                self.ways[place] &= !(1 << (side ^ 1));
            }
        }
    }
}

/// Where `marks` is true. That is rare, so they are looked at eight at a time.
fn places_of(marks: &[bool]) -> impl Iterator<Item = FlatIndex> {
    let (eights, rest) = marks.as_chunks::<8>();
    let last = std::array::from_fn(|index| rest.get(index) == Some(&true));
    let bytes = eights.iter().copied().chain([last]).map(|eight| low_bits(eight.map(u8::from)));
    bytes.enumerate().flat_map(|(number, bits)| each(bits.into()).map(move |bit| 8 * number + bit))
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

fn ways(kinds: &[u8], stride: usize) -> Vec<u8> {
    let (mut ways, count) = (vec![0; kinds.len()], kinds.len() - 2 * stride);
    let [up, left, here, right, down] =
        [0, stride - 1, stride, stride + 1, 2 * stride].map(|at| &kinds[at..][..count]);
    for (i, way) in ways[stride..][..count].iter_mut().enumerate() {
        let open = |kinds: &[u8]| u8::from(kinds[i] != SHUT);
        *way = open(here) * (open(up) | open(down) << 1 | open(left) << 2 | open(right) << 3);
    }
    ways
}
