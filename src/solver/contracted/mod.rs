//! The search for many keys: A* over the same states, stopping only where a key is picked up.
//!
//! Between two pickups a shortest route is a shortest walk for the keys held, so nothing is lost by
//! hopping from key to key. A hop that passes a key not yet held is skipped: stopping there first costs
//! the same. The two lower bounds never overestimate, and a state is opened again when a shorter way
//! to it turns up, so the first winning state out of the heap is optimal.

mod cuts;
mod graph;
mod order;
mod sites;
mod spanning;
mod walks;

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    Budget, End, Flood, Spent,
    flat::{Flat, Place},
};
use crate::maze::{Key, KeySet, Route, State};
use cuts::Cuts;
use order::Order;
use sites::Sites;
use spanning::Spanning;

/// A bit for each key letter, and one more for the exit, which is planned like a last key.
type Letters = u32;
const EXIT_LETTER: usize = Key::COUNT;
const LETTERS: usize = Key::COUNT + 1;

fn each(mut letters: Letters) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then(|| letters.trailing_zeros() as usize);
        letters &= letters.wrapping_sub(1);
        letter
    })
}

pub fn search(flat: &Flat, from: State, budget: &Budget) -> (End, usize) {
    if !Flood::over(flat).wins {
        return (End::Exhausted, 0);
    }
    let Ok(mut planner) = Planner::new(flat, from, budget) else { return (End::Spent { lower_bound: 0 }, 0) };
    let end = match planner.plan(planner.sites.start, from.held.keys, budget) {
        Ok(last) => End::Found(planner.route(last)),
        Err(Spent) => End::Spent { lower_bound: planner.proven as usize },
    };
    (end, planner.stops.len())
}

/// A state of the search, and the best way to it so far.
#[derive(Clone, Copy)]
struct Stop {
    site: u32,
    held: Letters,
    moves: u32,
    /// No route from here is shorter than this.
    bound: u32,
    /// The stop before, and which of its hops led here.
    parent: Option<(u32, u32)>,
}

/// Plans on one solvable maze, from the state that it was made for or from any key reached after it.
pub struct Planner {
    sites: Sites,
    order: Order,
    cuts: Cuts,
    /// Left out where the fences alone are nearly exact, since it costs more to work out.
    spanning: Option<Spanning>,
    /// The letters that win, and those that change nothing and so count as held.
    goal: Letters,
    useless: Letters,
    /// The exact distances that earlier plans found.
    known: FxHashMap<(u32, Letters), u32>,
    stops: Vec<Stop>,
    /// No route is shorter than this, as far as the last plan came.
    proven: u32,
}

impl Planner {
    pub fn new(flat: &Flat, from: State, budget: &Budget) -> Result<Self, Spent> {
        let mut sites = Sites::new(flat, from, budget)?;
        let goal = flat.maze.required().bits() | Letters::from(flat.maze.goal().needs_exit()) << EXIT_LETTER;
        let order = Order::new(&mut sites, goal & !from.held.keys.bits(), budget)?;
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
            proven: 0,
        })
    }

    /// The fewest moves that win from the key at `place`.
    pub fn remaining(&mut self, place: Place, held: KeySet, budget: &Budget) -> Result<usize, Spent> {
        let last = self.plan(self.sites.at(place), held, budget)?;
        let total = self.stops[last].moves + self.stops[last].bound;
        let mut next = Some(last);
        while let Some(stop) = next.map(|index| self.stops[index]) {
            self.known.insert((stop.site, stop.held), total - stop.moves);
            next = stop.parent.map(|(parent, _)| parent as usize);
        }
        Ok(total as usize)
    }

    /// Returns the stop at which a shortest route wins or joins one that is known.
    fn plan(&mut self, site: usize, held: KeySet, budget: &Budget) -> Result<usize, Spent> {
        let first =
            Stop { site: site as u32, held: held.bits() | self.useless, moves: 0, bound: 0, parent: None };
        let bound = self.known.get(&(first.site, first.held)).copied().unwrap_or(0);
        (self.stops, self.proven) = (vec![Stop { bound, ..first }], 0);
        let mut index_of: FxHashMap<(u32, Letters), u32> = FxHashMap::default();
        // The lowest estimate first, and of equals the one that has come farthest.
        let mut heap = BinaryHeap::from([(Reverse(0), 0, 0u32)]);
        let (mut hops, mut opened) = (Vec::new(), 0usize);
        while let Some((Reverse(estimate), moves, index)) = heap.pop() {
            let stop = self.stops[index as usize];
            if moves != stop.moves {
                continue;
            }
            self.proven = self.proven.max(estimate);
            if self.goal & !stop.held == 0 || self.known.contains_key(&(stop.site, stop.held)) {
                return Ok(index as usize);
            }
            if opened % 64 == 0 {
                let tables =
                    self.stops.len() * size_of::<Stop>() + index_of.capacity() * 13 + heap.len() * 12;
                budget
                    .check(self.sites.bytes + self.spanning.as_ref().map_or(0, Spanning::bytes) + tables)?;
            }
            opened += 1;
            self.open_hops(stop, &mut hops, budget)?;
            for &(number, hop) in &hops {
                let (held, moves, parent) = (stop.held | hop.gives, moves + hop.moves, Some((index, number)));
                let next = *index_of.entry((hop.to, held)).or_insert(self.stops.len() as u32);
                if next as usize == self.stops.len() {
                    let bound = self.bound(hop.to, hop.gives, held);
                    self.stops.push(Stop { site: hop.to, held, moves: u32::MAX, bound, parent });
                }
                let stop = &mut self.stops[next as usize];
                if moves < stop.moves {
                    (stop.moves, stop.parent) = (moves, parent);
                    heap.push((Reverse(moves + stop.bound), moves, next));
                }
            }
        }
        Err(Spent)
    }

    /// The shortest hop to each site that gives something new, unless it passes something new.
    fn open_hops(
        &mut self,
        stop: Stop,
        open: &mut Vec<(u32, sites::Hop)>,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let exit_is_shut = self.goal & !stop.held & !(1 << EXIT_LETTER) != 0;
        let pointless = stop.held | Letters::from(exit_is_shut) << EXIT_LETTER;
        let mut served = u32::MAX;
        open.clear();
        for (&hop, number) in self.sites.hops(stop.site as usize, budget)?.iter().zip(0..) {
            if hop.gives & pointless == 0 && hop.needs & !stop.held == 0 && hop.to != served {
                served = hop.to;
                if hop.passes & !stop.held == 0 {
                    open.push((number, hop));
                }
            }
        }
        Ok(())
    }

    fn bound(&mut self, site: u32, letter: Letters, held: Letters) -> u32 {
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
