//! How much a search invests. Most mazes are done at once. Whenever one is not, the search begins again with a sharper
//! bound, and with a good route that a beam has found, which no state needs to beat unless it could be shorter.

use rustc_hash::FxHashMap;

use super::{GraphSearch, LetterMask, PlanFailure, PlanNode, tours::Tours};
use crate::{
    maze::{KeySet, Route},
    solver::{Budget, BudgetExceeded, ParBounds},
};

struct Round {
    /// In the table of tours.
    letters: usize,
    /// How many states of each layer the beam keeps.
    beam: usize,
    /// After so many states, the next round is the better bet.
    states: usize,
}

const ROUNDS: [Round; 4] = [
    Round { letters: 14, beam: 30, states: 20_000 },
    Round { letters: 17, beam: 200, states: 150_000 },
    Round { letters: 19, beam: 1_000, states: 800_000 },
    Round { letters: 21, beam: 5_000, states: usize::MAX },
];

impl GraphSearch {
    /// For the first try. The bounds that cost nothing to prepare are good for single keys, and poor for twins.
    pub(super) fn patience(&self) -> usize {
        if self.cuts.singles == self.order.wanted { 200_000 } else { 3_000 }
    }

    /// A shortest route from the start. If the budget ends first, `best` and `proven` hold what is known.
    pub(super) fn solve(
        &mut self,
        held: KeySet,
        budget: &Budget,
        watch: &dyn Fn(ParBounds),
    ) -> Result<Route, BudgetExceeded> {
        let (mut rounds, mut patience) = (ROUNDS.iter(), self.patience());
        loop {
            match self.plan(self.sites.start, held, patience, budget, watch) {
                Ok(last) => return Ok(self.route(last)),
                Err(PlanFailure::Exhausted) => return self.best.take().ok_or(BudgetExceeded),
                Err(PlanFailure::Spent) => return Err(BudgetExceeded),
                Err(PlanFailure::Impatient) => {}
            }
            let round = rounds.next().expect("the last round never runs out of patience");
            self.sharpen(round, held, budget)?;
            watch(self.bounds());
            patience = round.states;
        }
    }

    pub(super) fn sharpen_first(&mut self, held: KeySet, budget: &Budget) -> Result<(), BudgetExceeded> {
        self.sharpen(&ROUNDS[0], held, budget)
    }

    fn sharpen(&mut self, round: &Round, held: KeySet, budget: &Budget) -> Result<(), BudgetExceeded> {
        if self.tours.is_none() {
            self.tours = Tours::new(&mut self.sites, &self.order, budget)?;
        }
        if let Some(tours) = &mut self.tours {
            tours.grow(round.letters, budget.room() * 2 / 3, &self.order, self.sites.start, budget)?;
            self.proven = self.proven.max(tours.row(self.order.wanted)[self.sites.start] as u32);
        }
        self.beam(round.beam, held, budget)
    }

    /// Keeps only the most promising states after each number of hops. That proves nothing, but comes close.
    fn beam(&mut self, width: usize, held: KeySet, budget: &Budget) -> Result<(), BudgetExceeded> {
        self.begin(self.sites.start, held);
        let (mut layer, mut hops) = (0..1, Vec::new());
        while !layer.is_empty() {
            budget.check(self.bytes())?;
            let mut next: FxHashMap<(u32, LetterMask), PlanNode> = FxHashMap::default();
            for index in layer {
                let stop = self.stops[index];
                if self.goal & !stop.held == 0 && stop.moves < self.to_beat() {
                    self.best = Some(self.route(index));
                }
                self.open_hops(stop, &mut hops, budget)?;
                for &(number, hop, least) in &hops {
                    let (held, moves) = (stop.held | hop.gives, stop.moves + hop.moves);
                    if next.get(&(hop.to, held)).is_none_or(|other| moves < other.moves) {
                        let bound = self.bound(hop.to, hop.gives, held).max(least);
                        next.insert(
                            (hop.to, held),
                            PlanNode {
                                site: hop.to,
                                held,
                                moves,
                                bound,
                                parent: Some((index as u32, number)),
                            },
                        );
                    }
                }
            }
            let mut next: Vec<PlanNode> = next.into_values().collect();
            next.sort_unstable_by_key(|stop| (stop.moves + stop.bound, stop.moves, stop.site, stop.held));
            next.truncate(width);
            layer = self.stops.len()..self.stops.len() + next.len();
            self.stops.extend(next);
        }
        Ok(())
    }
}
