//! Runs the contracted search in rounds of growing effort.
//!
//! Most mazes are solved by the first run. When a run passes its limit of states, the search starts again with
//! a tighter tour bound, and with a good route from a beam search. States that can't beat that route are
//! dropped. If none is left, the route is optimal.

use rustc_hash::FxHashMap;

use super::{AStarFailure, GraphSearch, LetterMask, StopNode, tour_bound::TourBound};
use crate::{
    maze::{KeySet, Route},
    solver::{Budget, BudgetExceeded, ParBounds},
};

/// How much effort one round spends on its bounds, and then on A*.
struct Round {
    /// How many letters the tour bound covers.
    letters: usize,
    /// How many states of each layer the beam keeps.
    beam: usize,
    /// The limit of states, past which the next round is likely to be quicker.
    states: usize,
}

const ROUNDS: [Round; 4] = [
    Round { letters: 14, beam: 30, states: 20_000 },
    Round { letters: 17, beam: 200, states: 150_000 },
    Round { letters: 19, beam: 1_000, states: 800_000 },
    Round { letters: 21, beam: 5_000, states: usize::MAX },
];

impl GraphSearch {
    /// The first run's limit of states. Its lower bounds are poor if a letter has several keys, so it then ends early.
    pub(super) fn first_max_states(&self) -> usize {
        if self.cuts.singles == self.precedence.wanted { 200_000 } else { 3_000 }
    }

    /// A shortest route from the start. If the budget ends first, `best_route` and `lower_bound` still bound par.
    pub(super) fn solve(
        &mut self,
        held: KeySet,
        is_eager: bool,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<Route, BudgetExceeded> {
        if is_eager {
            self.tighten_bounds(&ROUNDS[0], held, budget)?;
        }
        let mut rounds = ROUNDS.iter();
        let mut max_states = self.first_max_states();
        loop {
            match self.astar(self.sites.start, held, max_states, budget, watch) {
                Ok(last) => return Ok(self.route(last)),
                Err(AStarFailure::Exhausted) => return self.best_route.take().ok_or(BudgetExceeded),
                Err(AStarFailure::OutOfBudget) => return Err(BudgetExceeded),
                Err(AStarFailure::TooManyStates) => {}
            }
            let round = rounds.next().expect("the last round has no limit of states");
            self.tighten_bounds(round, held, budget)?;
            watch(self.bounds());
            max_states = round.states;
        }
    }

    fn tighten_bounds(&mut self, round: &Round, held: KeySet, budget: &Budget) -> Result<(), BudgetExceeded> {
        if self.tours.is_none() {
            self.tours = TourBound::new(&mut self.sites, &self.precedence, budget)?;
        }
        if let Some(tours) = &mut self.tours {
            let bytes = budget.max_table_bytes() * 2 / 3;
            tours.grow(round.letters, bytes, &self.precedence, self.sites.start, budget)?;
            let from_start = tours.row(self.precedence.wanted)[self.sites.start];
            self.lower_bound = self.lower_bound.max(from_start as u32);
        }
        self.beam(round.beam, held, budget)
    }

    /// Looks for a better `best_route`, keeping only the `width` most promising states after each hop.
    fn beam(&mut self, width: usize, held: KeySet, budget: &Budget) -> Result<(), BudgetExceeded> {
        self.reset(self.sites.start, held);
        let (mut layer, mut hops) = (0..1, Vec::new());
        while !layer.is_empty() {
            budget.check(self.bytes())?;
            let mut next: FxHashMap<(u32, LetterMask), StopNode> = FxHashMap::default();
            for index in layer {
                let stop = self.stops[index];
                if self.goal & !stop.held == 0 && stop.moves < self.to_beat() {
                    self.best_route = Some(self.route(index));
                }
                self.open_hops(stop, &mut hops, budget)?;
                for &(number, hop, least) in &hops {
                    let (held, moves) = (stop.held | hop.gives, stop.moves + hop.moves);
                    if next.get(&(hop.to, held)).is_none_or(|other| moves < other.moves) {
                        let bound = self.bound(hop.to, hop.gives, held).max(least);
                        let parent = Some((index as u32, number));
                        next.insert((hop.to, held), StopNode { site: hop.to, held, moves, bound, parent });
                    }
                }
            }
            let mut next: Vec<StopNode> = next.into_values().collect();
            next.sort_unstable_by_key(|stop| (stop.moves + stop.bound, stop.moves, stop.site, stop.held));
            next.truncate(width);
            layer = self.stops.len()..self.stops.len() + next.len();
            self.stops.extend(next);
        }
        Ok(())
    }
}
