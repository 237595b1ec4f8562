//! Runs the contracted search in rounds of growing effort.
//!
//! Most mazes are solved by the first run. When a run passes its limit of states, the search starts again with
//! a tighter tour bound, and with a good route from a beam search. States that can't beat that route are
//! dropped. If none is left, the route is optimal.

use rustc_hash::FxHashMap;

use super::{
    astar::{AStarFailure, GraphSearch, StopNode},
    flags::Pieces,
    tour_bound::TourBound,
};
use crate::solver::{Budget, BudgetExceeded, EngineResult, ParBounds};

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
    /// Searches from the start. `is_eager` builds the tour bound at once, so that tests can try it on easy mazes.
    pub fn solve(&mut self, is_eager: bool, budget: &Budget, watch: &dyn Fn(ParBounds)) -> EngineResult {
        match self.run_rounds(is_eager, budget, watch) {
            Ok(last) => EngineResult::Found(self.route(last)),
            Err(failure) => self.give_up(failure),
        }
    }

    fn run_rounds(
        &mut self,
        is_eager: bool,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<usize, AStarFailure> {
        if is_eager {
            self.tighten_bounds(&ROUNDS[0], budget)?;
        }
        let mut rounds = ROUNDS.iter();
        let mut max_states = self.first_max_states();
        loop {
            self.begin_at(self.sites.start, 0);
            match self.astar(max_states, budget, watch) {
                Err(AStarFailure::TooManyStates) => {}
                ended => return ended,
            }
            let round = rounds.next().expect("the last round has no limit of states");
            self.tighten_bounds(round, budget)?;
            watch(self.par_bounds());
            max_states = round.states;
        }
    }

    fn tighten_bounds(&mut self, round: &Round, budget: &Budget) -> Result<(), BudgetExceeded> {
        let (precedence, tours) = (&self.bounds.precedence, &mut self.bounds.tours);
        if tours.is_none() {
            *tours = TourBound::new(&mut self.sites, precedence, budget)?;
        }
        if let Some(tours) = tours {
            let bytes = budget.max_table_bytes() * 2 / 3;
            tours.grow(round.letters, bytes, precedence, self.sites.start, budget)?;
            let from_start = tours.row(precedence.wanted)[self.sites.start];
            self.lower_bound = self.lower_bound.max(from_start as u32);
        }
        self.beam(round.beam, budget)
    }

    /// Looks for a better `best_route`, keeping only the `width` most promising states after each hop.
    fn beam(&mut self, width: usize, budget: &Budget) -> Result<(), BudgetExceeded> {
        self.begin_at(self.sites.start, 0);
        let (mut layer, mut next_stops) = (0..1, Vec::new());
        while !layer.is_empty() {
            budget.check(self.bytes())?;
            let mut next: FxHashMap<(u32, Pieces), StopNode> = FxHashMap::default();
            for index in layer {
                let stop = self.stops[index];
                if self.wins(stop) && stop.moves < self.to_beat() {
                    self.best_route = Some(self.route(index));
                }
                self.next_stops(index, &mut next_stops, budget)?;
                for &stop in &next_stops {
                    if next.get(&(stop.site, stop.held)).is_none_or(|other| stop.moves < other.moves) {
                        next.insert((stop.site, stop.held), self.with_bound(stop));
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
