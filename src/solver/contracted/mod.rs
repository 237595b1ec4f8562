//! The search for many keys: A* over the same states, stopping only where a key is picked up.
//!
//! Between two pickups a shortest route is a shortest walk for the keys held, so nothing is lost by
//! hopping from key to key. A hop that passes a key not yet held is skipped: stopping there first costs
//! the same. The three lower bounds never overestimate, and a state is opened again when a shorter way
//! to it turns up, so the first winning state out of the heap is optimal.

mod cuts;
mod effort;
mod graph;
mod order;
mod sites;
mod spanning;
mod tours;
mod walks;

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    Budget, BudgetExceeded, EngineResult, ParBounds,
    flat::{FlatIndex, FlatMaze},
};
use crate::maze::{Key, KeySet, Route, State};
use cuts::Cuts;
use graph::Graph;
use order::KeyPrecedence;
use sites::Sites;
use spanning::Spanning;
use tours::Tours;

/// A bit for each key letter, and one more for the exit, which is planned like a last key.
type LetterMask = u32;
const EXIT_LETTER: usize = Key::COUNT;
const LETTERS: usize = Key::COUNT + 1;

fn each(mut letters: LetterMask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then(|| letters.trailing_zeros() as usize);
        letters &= letters.wrapping_sub(1);
        letter
    })
}

/// The lowest bit of each byte. The product gathers them in its top byte.
fn low_bits(bytes: [u8; 8]) -> u8 {
    ((u64::from_le_bytes(bytes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The letters that win.
fn goal_of(flat: &FlatMaze) -> LetterMask {
    flat.maze.required().bits() | LetterMask::from(flat.maze.goal().needs_exit()) << EXIT_LETTER
}

/// `is_eager` prepares the bound for twins at once, which tests need on mazes that are too easy for it.
pub fn search(
    flat: &FlatMaze,
    from: State,
    is_eager: bool,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> (EngineResult, usize) {
    let Ok(graph) = Graph::new(flat, from, budget) else { return (EngineResult::spent(0), 0) };
    if goal_of(flat) & !from.held.keys.bits() & !graph.obtainable(flat.place(from.cell)) != 0 {
        return (EngineResult::Exhausted, 0);
    }
    let Ok(mut planner) = GraphSearch::on(graph, flat, from, budget) else {
        return (EngineResult::spent(0), 0);
    };
    let prepared = if is_eager { planner.sharpen_first(from.held.keys, budget) } else { Ok(()) };
    let end = match prepared.and_then(|()| planner.solve(from.held.keys, budget, watch)) {
        Ok(route) => EngineResult::Found(route),
        Err(BudgetExceeded) => {
            EngineResult::Spent { lower_bound: planner.proven as usize, best_route: planner.best }
        }
    };
    (end, planner.earlier_stops + planner.stops.len())
}

/// Why a plan has no result.
enum PlanFailure {
    /// Nothing beats the best route that is known.
    Exhausted,
    Impatient,
    Spent,
}

impl From<BudgetExceeded> for PlanFailure {
    fn from(BudgetExceeded: BudgetExceeded) -> Self {
        Self::Spent
    }
}

/// A state of the search, and the best way to it so far.
#[derive(Clone, Copy)]
struct PlanNode {
    site: u32,
    held: LetterMask,
    moves: u32,
    /// No route from here is shorter than this.
    bound: u32,
    /// The stop before, and which of its hops led here.
    parent: Option<(u32, u32)>,
}

/// Plans on one solvable maze, from the state that it was made for or from any key reached after it.
pub struct GraphSearch {
    sites: Sites,
    order: KeyPrecedence,
    cuts: Cuts,
    /// Left out where the fences alone are nearly exact, since it costs more to work out.
    spanning: Option<Spanning>,
    /// Made only once a search has turned out to be hard.
    tours: Option<Tours>,
    /// The letters that win, and those that change nothing and so count as held.
    goal: LetterMask,
    useless: LetterMask,
    /// The exact distances that earlier plans found.
    known: FxHashMap<(u32, LetterMask), u32>,
    stops: Vec<PlanNode>,
    earlier_stops: usize,
    /// From the start: no route is shorter than this, and the shortest that is known.
    proven: u32,
    best: Option<Route>,
}

impl GraphSearch {
    pub fn new(flat: &FlatMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Self::on(Graph::new(flat, from, budget)?, flat, from, budget)
    }

    fn on(graph: Graph, flat: &FlatMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let (mut sites, goal) = (Sites::new(graph, flat.place(from.cell)), goal_of(flat));
        let order = KeyPrecedence::new(&mut sites, goal & !from.held.keys.bits(), budget)?;
        let cuts = Cuts::new(&order);
        let stops = flat.useful_keys().minus(from.held.keys).bits() | order.wanted;
        let spanning =
            (cuts.singles != stops || !cuts.are_tight(&order)).then(|| Spanning::new(&order, sites.start));
        let useless = flat.maze.keys().minus(flat.useful_keys()).bits();
        Ok(Self {
            sites,
            order,
            cuts,
            spanning,
            goal,
            useless,
            known: FxHashMap::default(),
            stops: vec![],
            tours: None,
            earlier_stops: 0,
            proven: 0,
            best: None,
        })
    }

    /// The fewest moves that win from the key at `place`. It is for many easy questions, and gives up on a hard one.
    pub fn remaining(
        &mut self,
        place: FlatIndex,
        held: KeySet,
        budget: &Budget,
    ) -> Result<usize, BudgetExceeded> {
        let last = self
            .plan(self.sites.at(place), held, self.patience(), budget, &drop)
            .map_err(|_| BudgetExceeded)?;
        let total = self.stops[last].moves + self.stops[last].bound;
        let mut next = Some(last);
        while let Some(stop) = next.map(|index| self.stops[index]) {
            self.known.insert((stop.site, stop.held), total - stop.moves);
            next = stop.parent.map(|(parent, _)| parent as usize);
        }
        Ok(total as usize)
    }

    fn bounds(&self) -> ParBounds {
        ParBounds { least: self.proven as usize, most: self.best.as_ref().map(Route::len) }
    }

    fn to_beat(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |route| route.len() as u32)
    }

    fn bytes(&self) -> usize {
        self.sites.bytes
            + self.spanning.as_ref().map_or(0, Spanning::bytes)
            + self.tours.as_ref().map_or(0, Tours::bytes)
            + size_of_val(&self.stops[..])
    }

    fn begin(&mut self, site: usize, held: KeySet) {
        let (site, held) = (site as u32, held.bits() | self.useless);
        let bound = self.known.get(&(site, held)).copied().unwrap_or(0);
        self.earlier_stops += self.stops.len();
        self.stops = vec![PlanNode { site, held, moves: 0, bound, parent: None }];
    }

    /// Returns the stop at which a shortest route wins or joins one that is known.
    fn plan(
        &mut self,
        site: usize,
        held: KeySet,
        patience: usize,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<usize, PlanFailure> {
        self.begin(site, held);
        let mut index_of: FxHashMap<(u32, LetterMask), u32> = FxHashMap::default();
        // The lowest estimate first, and of equals the one that has come farthest.
        let mut heap = BinaryHeap::from([(Reverse(0), 0, 0u32)]);
        let (mut hops, mut opened) = (Vec::new(), 0usize);
        while let Some((Reverse(estimate), moves, index)) = heap.pop() {
            let stop = self.stops[index as usize];
            if moves != stop.moves {
                continue;
            }
            if estimate.max(self.proven) >= self.to_beat() {
                break;
            }
            if estimate > self.proven {
                self.proven = estimate;
                if self.best.is_some() {
                    watch(self.bounds());
                }
            }
            if self.goal & !stop.held == 0 || self.known.contains_key(&(stop.site, stop.held)) {
                return Ok(index as usize);
            }
            if opened % 64 == 0 {
                if self.stops.len() > patience {
                    return Err(PlanFailure::Impatient);
                }
                budget.check(self.bytes() + index_of.capacity() * 13 + heap.len() * 12)?;
            }
            opened += 1;
            self.open_hops(stop, &mut hops, budget)?;
            for &(number, hop, least) in &hops {
                let (held, moves, parent) = (stop.held | hop.gives, moves + hop.moves, Some((index, number)));
                let next = *index_of.entry((hop.to, held)).or_insert(self.stops.len() as u32);
                if next as usize == self.stops.len() {
                    let bound = self.bound(hop.to, hop.gives, held).max(least);
                    self.stops.push(PlanNode { site: hop.to, held, moves: u32::MAX, bound, parent });
                }
                let stop = &mut self.stops[next as usize];
                if moves < stop.moves {
                    (stop.moves, stop.parent) = (moves, parent);
                    heap.push((Reverse(moves + stop.bound), moves, next));
                }
            }
        }
        Err(PlanFailure::Exhausted)
    }

    /// The shortest hop to each site that gives something new, unless it passes something new or can't beat the best
    /// route. Each has its number, and what the tours say is left after it.
    fn open_hops(
        &mut self,
        stop: PlanNode,
        open: &mut Vec<(u32, sites::Hop, u32)>,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        let exit_is_shut = self.goal & !stop.held & !(1 << EXIT_LETTER) != 0;
        let pointless = stop.held | LetterMask::from(exit_is_shut) << EXIT_LETTER;
        let (mut served, to_beat) = (u32::MAX, self.to_beat());
        let tours = self.tours.as_ref().map(|tours| tours.row(self.order.wanted & !stop.held));
        open.clear();
        for (&hop, number) in self.sites.hops(stop.site as usize, budget)?.iter().zip(0..) {
            if hop.gives & pointless == 0 && hop.needs & !stop.held == 0 && hop.to != served {
                served = hop.to;
                let least = tours.map_or(0, |row| row[hop.to as usize] as u32);
                if hop.passes & !stop.held == 0 && stop.moves + hop.moves + least < to_beat {
                    open.push((number, hop, least));
                }
            }
        }
        Ok(())
    }

    fn bound(&mut self, site: u32, letter: LetterMask, held: LetterMask) -> u32 {
        if let Some(&exact) = self.known.get(&(site, held)) {
            return exact;
        }
        let missing = self.order.wanted & !held;
        let fences = self.cuts.bound(&self.order, letter.trailing_zeros() as usize, missing);
        fences.max(
            self.spanning.as_mut().map_or(0, |spanning| spanning.bound(&self.order, site as usize, missing)),
        )
    }

    fn route(&self, last: usize) -> Route {
        let parent = |index: u32| self.stops[index as usize].parent;
        let hops: Vec<(u32, u32)> =
            std::iter::successors(parent(last as u32), |&(index, _)| parent(index)).collect();
        let mut route = Route(Vec::with_capacity(self.stops[last].moves as usize));
        for &(index, hop) in hops.iter().rev() {
            self.sites.expand(self.stops[index as usize].site as usize, hop as usize, &mut route);
        }
        route
    }
}
