//! A* from stop to stop. A stop is the state just after something new is picked up, or the exit reached.
//!
//! No bound overestimates, and a stop is opened again when a shorter way to it turns up, so the first winning stop out
//! of the heap is optimal.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    bounds::Bounds,
    flags::{Flags, Pieces, letters_of},
    graph::Graph,
    letter_mask::{LetterMask, goal_letters},
    precedence::FAR,
    sites::Sites,
};
use crate::{
    maze::{Cell, KeySet, Maze, Route, State},
    solver::{Budget, BudgetExceeded, EngineResult, ParBounds},
};

/// The tables begin this large, which is enough for most mazes with few loops.
const USUAL_STOPS: usize = 400;

/// Why one run of A* ended without a route.
pub(super) enum AStarFailure {
    /// Nothing beats the best route that is known, or nothing wins.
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

/// A stop, and the best way there so far.
#[derive(Clone, Copy)]
pub(super) struct StopNode {
    pub site: u32,
    pub held: Pieces,
    pub moves: u32,
    /// No route from here is shorter than this.
    pub bound: u32,
    /// The index of the stop before, and the number of the hop from there. The first stop, at index 0, has neither.
    pub parent: u32,
    pub hop: u32,
}

/// Searches one maze, from the state that it was made for. A classic maze can be searched from any later key too.
pub struct GraphSearch {
    pub(super) sites: Sites,
    pub(super) bounds: Bounds,
    /// The letters that a win still needs.
    goal: LetterMask,
    /// The keys that change nothing, and so count as held.
    useless: Pieces,
    /// The exact moves to go that earlier runs found, by site and flags held.
    known: FxHashMap<(u32, Pieces), u32>,
    pub(super) stops: Vec<StopNode>,
    /// How many stops earlier runs had.
    pub(super) earlier_stops: usize,
    /// No route from the start is shorter than this.
    pub(super) lower_bound: u32,
    pub(super) best_route: Option<Route>,
}

impl GraphSearch {
    /// `None` if it is plain that no route wins.
    pub fn new(maze: &Maze, from: State, budget: &Budget) -> Result<Option<Self>, BudgetExceeded> {
        Sites::of(maze, from, budget)?.map_or(Ok(None), |sites| Self::over(sites, maze, from, budget))
    }

    /// Like [`Self::new`], with the maze's `sites` given.
    pub(super) fn over(
        mut sites: Sites,
        maze: &Maze,
        from: State,
        budget: &Budget,
    ) -> Result<Option<Self>, BudgetExceeded> {
        let goal = goal_letters(maze, from);
        let useless = Pieces::from(maze.keys().minus(maze.useful_keys()).bits());
        let bounds = Bounds::new(&mut sites, goal, useless, budget)?;
        Ok((!bounds.precedence.is_circular()).then(|| Self {
            sites,
            bounds,
            goal,
            useless,
            known: FxHashMap::default(),
            stops: Vec::new(),
            earlier_stops: 0,
            lower_bound: 0,
            best_route: None,
        }))
    }

    /// The fewest moves that win a classic maze from the key on `cell`. Runs A* once, and fails past `first_max_states`.
    pub fn remaining(&mut self, cell: Cell, held: KeySet, budget: &Budget) -> Result<usize, BudgetExceeded> {
        self.begin_at(self.sites.at(cell), held.bits().into());
        let last = self.astar(self.first_max_states(), budget, &drop).map_err(|_| BudgetExceeded)?;
        let total = self.stops[last].moves + self.stops[last].bound;
        for index in self.way_back(last).chain([0]).collect::<Vec<usize>>() {
            let stop = self.stops[index];
            self.known.insert((stop.site, stop.held), total - stop.moves);
        }
        Ok(total as usize)
    }

    /// The first run's limit of states. Its lower bounds are poor if a letter has several keys, so it then ends early.
    pub(super) fn first_max_states(&self) -> usize {
        let precedence = &self.bounds.precedence;
        if precedence.singles == precedence.wanted && self.sites.graph.is_reversible {
            200_000
        } else {
            3_000
        }
    }

    /// How many stops have been reached.
    pub fn states(&self) -> usize {
        self.earlier_stops + self.stops.len()
    }

    pub(super) fn par_bounds(&self) -> ParBounds {
        ParBounds { least: self.lower_bound as usize, most: self.best_route.as_ref().map(Route::len) }
    }

    /// The result of a search that ended without a new route. Frees the stops, since another engine may need the memory.
    pub(super) fn give_up(&mut self, failure: AStarFailure) -> EngineResult {
        self.begin_at(self.sites.start, 0);
        self.bounds.forget();
        match (failure, self.best_route.clone()) {
            (AStarFailure::Exhausted, Some(route)) => EngineResult::Found(route),
            (AStarFailure::Exhausted, None) => EngineResult::Exhausted,
            (AStarFailure::TooManyStates | AStarFailure::OutOfBudget, best_route) => {
                EngineResult::OutOfBudget { lower_bound: self.lower_bound as usize, best_route }
            }
        }
    }

    /// A route is of use only if it is shorter than this. A bound of [`FAR`] means that nothing wins.
    pub(super) fn to_beat(&self) -> u32 {
        self.best_route.as_ref().map_or(FAR as u32, |route| route.len() as u32)
    }

    pub(super) fn bytes(&self) -> usize {
        self.sites.bytes + self.bounds.bytes() + size_of_val(&self.stops[..])
    }

    pub(super) fn wins(&self, stop: StopNode) -> bool {
        self.goal & !letters_of(stop.held) == 0
    }

    /// Makes this the only stop.
    pub(super) fn begin_at(&mut self, site: usize, held: Pieces) {
        let (site, held) = (site as u32, held | self.useless);
        let bound = self.known.get(&(site, held)).copied().unwrap_or(0);
        self.earlier_stops += self.stops.len();
        self.stops = vec![StopNode { site, held, moves: 0, bound, parent: 0, hop: 0 }];
    }

    /// One run of A* from the first stop. Returns the index of the stop at which a shortest route wins or joins a known
    /// route.
    pub(super) fn astar(
        &mut self,
        max_states: usize,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<usize, AStarFailure> {
        let mut index_of: FxHashMap<(u32, Pieces), u32> = FxHashMap::default();
        index_of.reserve(USUAL_STOPS);
        self.stops.reserve(USUAL_STOPS);
        // The lowest estimate first, and of equal estimates the stop with the most moves made.
        let mut heap = BinaryHeap::from([(Reverse(0), 0, 0u32)]);
        let (mut next_stops, mut opened) = (Vec::new(), 0usize);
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
                    watch(self.par_bounds());
                }
            }
            if self.wins(stop) || self.known.contains_key(&(stop.site, stop.held)) {
                return Ok(index as usize);
            }
            if opened % 64 == 0 {
                if self.stops.len() > max_states {
                    return Err(AStarFailure::TooManyStates);
                }
                // An entry of the hash table has 24 bytes and a control byte, and one of the heap has 12.
                budget.check(self.bytes() + index_of.capacity() * 25 + heap.len() * 12)?;
            }
            opened += 1;
            self.next_stops(index as usize, &mut next_stops, budget)?;
            if let Some(later) = self.put_off_skips(stop, estimate, &mut next_stops) {
                heap.push((Reverse(later), moves, index));
            }
            for &next in &next_stops {
                let index = *index_of.entry((next.site, next.held)).or_insert(self.stops.len() as u32);
                if index as usize == self.stops.len() {
                    let new = self.with_bound(next);
                    self.stops.push(new);
                } else if next.moves < self.stops[index as usize].moves {
                    self.stops[index as usize] = StopNode { bound: self.stops[index as usize].bound, ..next };
                } else {
                    continue;
                }
                heap.push((Reverse(next.moves + self.stops[index as usize].bound), next.moves, index));
            }
        }
        Err(AStarFailure::Exhausted)
    }

    /// Removes each of `next_stops` that skips a branch, if no route within `estimate` could end in that branch. Returns
    /// the estimate at which one could, when `stop` has to be opened again.
    fn put_off_skips(&self, stop: StopNode, estimate: u32, next_stops: &mut Vec<StopNode>) -> Option<u32> {
        let (hops, mut later) = (self.sites.hops(stop.site as usize), self.to_beat());
        next_stops.retain(|next| {
            let total = match hops[next.hop as usize].skips & self.bounds.missing(next.held) {
                0 => return true,
                ends => next.moves + self.bounds.ending_at(&self.sites, next.site as usize, next.held, ends),
            };
            if total > estimate {
                later = later.min(total);
            }
            total <= estimate
        });
        (later < self.to_beat()).then_some(later)
    }

    /// Fills `next_stops` with the stops that can follow the stop at `index` and might beat the best route. Their bounds
    /// are only those that cost nothing to work out.
    pub(super) fn next_stops(
        &mut self,
        index: usize,
        next_stops: &mut Vec<StopNode>,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        let stop = self.stops[index];
        self.sites.find_hops(stop.site as usize, budget)?;
        next_stops.clear();
        if !self.sites.graph.is_reversible && self.is_cut_off(stop) {
            return Ok(());
        }
        let Graph { layout, payable, .. } = &self.sites.graph;
        let (missing, to_beat) = (self.bounds.missing(stop.held), self.to_beat());
        let coins = layout.coins_in_hand(stop.held);
        let too_early = !self.bounds.precedence.ready(missing);
        let unmet = !(layout.with_conditions(stop.held) | Flags::from(*payable));
        let tours = self.bounds.tours.as_ref().map(|tours| tours.row(missing));
        // The site for which a hop has been found that pays no toll on the way. No longer hop can be better.
        let mut settled = u32::MAX;
        for (hop, number) in self.sites.hops(stop.site as usize).iter().zip(0..) {
            let moves = stop.moves + hop.moves;
            let bound =
                tours.map_or(0, |row| row[hop.to as usize] as u32).max(stop.bound.saturating_sub(hop.moves));
            if moves + bound >= to_beat
                || hop.gives & !stop.held == 0
                || letters_of(hop.gives) & too_early != 0
                || hop.needs & unmet != 0
                || hop.to == settled
            {
                continue;
            }
            let paid = layout.tolls_of(hop.needs | Flags::from(hop.gives)) & !stop.held;
            if paid != 0 && paid.count_ones() > coins {
                continue;
            }
            if paid & !hop.gives == 0 {
                settled = hop.to;
            }
            if hop.passes & !stop.held == 0 {
                let held = stop.held | hop.gives | paid;
                next_stops.push(StopNode {
                    site: hop.to,
                    held,
                    moves,
                    bound,
                    parent: index as u32,
                    hop: number,
                });
            }
        }
        Ok(())
    }

    /// Whether some wanted letter can't be reached any more, whatever is picked up.
    fn is_cut_off(&self, stop: StopNode) -> bool {
        let ended = self.sites.graph.layout.ended_conditions(stop.held);
        let hops = self.sites.hops(stop.site as usize).iter().filter(|hop| hop.needs & ended == 0);
        self.bounds.missing(hops.fold(stop.held, |reached, hop| reached | hop.gives)) != 0
    }

    /// The stop with its best bound.
    pub(super) fn with_bound(&mut self, stop: StopNode) -> StopNode {
        let exact = self.known.get(&(stop.site, stop.held)).copied();
        let bound = exact.unwrap_or_else(|| self.bounds.at(&self.sites, stop.site as usize, stop.held));
        StopNode { bound: bound.max(stop.bound), ..stop }
    }

    /// The stops from `last` back to the second.
    fn way_back(&self, last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |&index| Some(self.stops[index].parent as usize))
            .take_while(|&index| index > 0)
    }

    pub(super) fn route(&self, last: usize) -> Route {
        let mut route = Route(Vec::with_capacity(self.stops[last].moves as usize));
        for index in self.way_back(last).collect::<Vec<usize>>().into_iter().rev() {
            let StopNode { parent, hop, .. } = self.stops[index];
            self.sites.expand(self.stops[parent as usize].site as usize, hop as usize, &mut route);
        }
        route
    }
}
