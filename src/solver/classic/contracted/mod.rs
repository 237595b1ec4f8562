//! The search for many keys: A* that hops from key to key over the maze's graph of corridors.
//!
//! Between two pickups a shortest route is a shortest walk for the keys held, so nothing is lost by hopping. A
//! hop that passes a key not yet held is skipped, because stopping at that key first costs the same.
//!
//! The heuristic is the greatest of up to three lower bounds: `cut_bound`, `spanning_tree_bound` and `tour_bound`. None
//! overestimates, and a state is opened again when a shorter way to it turns up, so the first winning state out of the
//! heap is optimal.

mod cut_bound;
mod graph;
mod letter_mask;
mod precedence;
mod rounds;
mod site_walks;
mod sites;
mod spanning_tree_bound;
mod tour_bound;

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::flat_maze::{FlatIndex, FlatMaze};
use crate::{
    maze::{KeySet, Route, State},
    solver::{Budget, BudgetExceeded, EngineResult, ParBounds},
};
use cut_bound::CutBound;
use graph::Graph;
use letter_mask::{EXIT_LETTER, LetterMask};
use precedence::KeyPrecedence;
use sites::Sites;
use spanning_tree_bound::SpanningTreeBound;
use tour_bound::TourBound;

/// The letters that win.
fn goal_letters(flat: &FlatMaze) -> LetterMask {
    flat.maze.required().bits() | LetterMask::from(flat.maze.goal().needs_exit()) << EXIT_LETTER
}

/// Returns the result, and how many states were reached. `is_eager` builds the tour bound at once, so that
/// tests can try that bound on easy mazes.
pub fn search(
    flat: &FlatMaze,
    from: State,
    is_eager: bool,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> (EngineResult, usize) {
    let Ok(graph) = Graph::new(flat, from, budget) else { return (EngineResult::out_of_budget(0), 0) };
    if goal_letters(flat) & !from.held.keys.bits() & !graph.obtainable(flat.pos(from.cell)) != 0 {
        return (EngineResult::Exhausted, 0);
    }
    let Ok(mut search) = GraphSearch::from_graph(graph, flat, from, budget) else {
        return (EngineResult::out_of_budget(0), 0);
    };
    let result = match search.solve(from.held.keys, is_eager, budget, watch) {
        Ok(route) => EngineResult::Found(route),
        Err(BudgetExceeded) => EngineResult::OutOfBudget {
            lower_bound: search.lower_bound as usize,
            best_route: search.best_route,
        },
    };
    (result, search.earlier_stops + search.stops.len())
}

/// Why one run of A* ended without a route.
enum AStarFailure {
    /// Nothing beats the best route that is known.
    Exhausted,
    /// The run passed its limit of states, and should start again with tighter bounds.
    TooManyStates,
    OutOfBudget,
}

impl From<BudgetExceeded> for AStarFailure {
    fn from(BudgetExceeded: BudgetExceeded) -> Self {
        Self::OutOfBudget
    }
}

/// A stop (the state on reaching a new key or the exit), and the best way there so far. `site` numbers its cell.
#[derive(Clone, Copy)]
struct StopNode {
    site: u32,
    held: LetterMask,
    moves: u32,
    /// No route from here is shorter than this.
    bound: u32,
    /// The index of the stop before, and the number of the hop from there.
    parent: Option<(u32, u32)>,
}

/// Searches one solvable maze, from the state that it was made for or from any key reached after that state.
pub struct GraphSearch {
    sites: Sites,
    precedence: KeyPrecedence,
    cuts: CutBound,
    /// Left out where the cut bound alone is nearly exact, since this bound costs more to work out.
    spanning: Option<SpanningTreeBound>,
    /// Made only once a search has turned out to be hard.
    tours: Option<TourBound>,
    /// The letters that win.
    goal: LetterMask,
    /// The keys that change nothing, and so count as held.
    useless: LetterMask,
    /// The exact moves to go that earlier runs found, by site and letters held.
    known: FxHashMap<(u32, LetterMask), u32>,
    stops: Vec<StopNode>,
    /// How many stops earlier runs had.
    earlier_stops: usize,
    /// No route from the start is shorter than this.
    lower_bound: u32,
    best_route: Option<Route>,
}

impl GraphSearch {
    pub fn new(flat: &FlatMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Self::from_graph(Graph::new(flat, from, budget)?, flat, from, budget)
    }

    fn from_graph(
        graph: Graph,
        flat: &FlatMaze,
        from: State,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let mut sites = Sites::new(graph, flat.pos(from.cell));
        let goal = goal_letters(flat);
        let precedence = KeyPrecedence::new(&mut sites, goal & !from.held.keys.bits(), budget)?;
        let cuts = CutBound::new(&precedence);
        let letters = flat.useful_keys().minus(from.held.keys).bits() | precedence.wanted;
        let spanning = (cuts.singles != letters || !cuts.is_tight(&precedence))
            .then(|| SpanningTreeBound::new(&precedence, sites.start));
        let useless = flat.maze.keys().minus(flat.useful_keys()).bits();
        Ok(Self {
            sites,
            precedence,
            cuts,
            spanning,
            goal,
            useless,
            known: FxHashMap::default(),
            stops: vec![],
            tours: None,
            earlier_stops: 0,
            lower_bound: 0,
            best_route: None,
        })
    }

    /// The fewest moves that win from the key at `pos`. Runs A* once, and fails past `first_max_states`.
    pub fn remaining(
        &mut self,
        pos: FlatIndex,
        held: KeySet,
        budget: &Budget,
    ) -> Result<usize, BudgetExceeded> {
        let last = self
            .astar(self.sites.at(pos), held, self.first_max_states(), budget, &drop)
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
        ParBounds { least: self.lower_bound as usize, most: self.best_route.as_ref().map(Route::len) }
    }

    fn to_beat(&self) -> u32 {
        self.best_route.as_ref().map_or(u32::MAX, |route| route.len() as u32)
    }

    fn bytes(&self) -> usize {
        self.sites.bytes
            + self.spanning.as_ref().map_or(0, SpanningTreeBound::bytes)
            + self.tours.as_ref().map_or(0, TourBound::bytes)
            + size_of_val(&self.stops[..])
    }

    fn reset(&mut self, site: usize, held: KeySet) {
        let (site, held) = (site as u32, held.bits() | self.useless);
        let bound = self.known.get(&(site, held)).copied().unwrap_or(0);
        self.earlier_stops += self.stops.len();
        self.stops = vec![StopNode { site, held, moves: 0, bound, parent: None }];
    }

    /// One run of A*. Returns the index of the stop at which a shortest route wins or joins a known route.
    fn astar(
        &mut self,
        site: usize,
        held: KeySet,
        max_states: usize,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<usize, AStarFailure> {
        self.reset(site, held);
        let mut index_of: FxHashMap<(u32, LetterMask), u32> = FxHashMap::default();
        // The lowest estimate first, and of equal estimates the stop with the most moves made.
        let mut heap = BinaryHeap::from([(Reverse(0), 0, 0u32)]);
        let (mut hops, mut opened) = (Vec::new(), 0usize);
        while let Some((Reverse(estimate), moves, index)) = heap.pop() {
            let stop = self.stops[index as usize];
            if moves != stop.moves {
                continue;
            }
            if estimate.max(self.lower_bound) >= self.to_beat() {
                break;
            }
            if estimate > self.lower_bound {
                self.lower_bound = estimate;
                if self.best_route.is_some() {
                    watch(self.bounds());
                }
            }
            if self.goal & !stop.held == 0 || self.known.contains_key(&(stop.site, stop.held)) {
                return Ok(index as usize);
            }
            if opened % 64 == 0 {
                if self.stops.len() > max_states {
                    return Err(AStarFailure::TooManyStates);
                }
                // An entry of either collection has 12 bytes, and the hash table adds a control byte.
                budget.check(self.bytes() + index_of.capacity() * 13 + heap.len() * 12)?;
            }
            opened += 1;
            self.open_hops(stop, &mut hops, budget)?;
            for &(number, hop, least) in &hops {
                let held = stop.held | hop.gives;
                let moves = moves + hop.moves;
                let parent = Some((index, number));
                let next = *index_of.entry((hop.to, held)).or_insert(self.stops.len() as u32);
                if next as usize == self.stops.len() {
                    let bound = self.bound(hop.to, hop.gives, held).max(least);
                    self.stops.push(StopNode { site: hop.to, held, moves: u32::MAX, bound, parent });
                }
                let stop = &mut self.stops[next as usize];
                if moves < stop.moves {
                    stop.moves = moves;
                    stop.parent = parent;
                    heap.push((Reverse(moves + stop.bound), moves, next));
                }
            }
        }
        Err(AStarFailure::Exhausted)
    }

    /// Fills `open` with the shortest hop to each site that gives a new letter, unless the hop passes another new key
    /// or can't beat the best route. Each hop comes with its number, and the tour bound at its end.
    fn open_hops(
        &mut self,
        stop: StopNode,
        open: &mut Vec<(u32, sites::Hop, u32)>,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        let exit_is_shut = self.goal & !stop.held & !(1 << EXIT_LETTER) != 0;
        let unwanted = stop.held | LetterMask::from(exit_is_shut) << EXIT_LETTER;
        let mut last_site = u32::MAX;
        let to_beat = self.to_beat();
        let tours = self.tours.as_ref().map(|tours| tours.row(self.precedence.wanted & !stop.held));
        open.clear();
        for (&hop, number) in self.sites.hops(stop.site as usize, budget)?.iter().zip(0..) {
            if hop.gives & unwanted == 0 && hop.needs & !stop.held == 0 && hop.to != last_site {
                last_site = hop.to;
                let least = tours.map_or(0, |row| row[hop.to as usize] as u32);
                if hop.passes & !stop.held == 0 && stop.moves + hop.moves + least < to_beat {
                    open.push((number, hop, least));
                }
            }
        }
        Ok(())
    }

    /// A lower bound on the moves that win after picking up `letter` at `site`.
    fn bound(&mut self, site: u32, letter: LetterMask, held: LetterMask) -> u32 {
        if let Some(&exact) = self.known.get(&(site, held)) {
            return exact;
        }
        let missing = self.precedence.wanted & !held;
        let by_cuts = self.cuts.bound(&self.precedence, letter.trailing_zeros() as usize, missing);
        let Some(spanning) = &mut self.spanning else { return by_cuts };
        by_cuts.max(spanning.bound(&self.precedence, site as usize, missing))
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
