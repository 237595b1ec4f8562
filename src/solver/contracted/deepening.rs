//! Iterative deepening, which goes on in a fixed amount of memory when A* has filled its own.
//!
//! Each pass searches depth-first for a win within the lower bound. If it finds none, the bound rises to the least total
//! that the pass had to turn down. What a pass proves about a stop is kept in a table, in which a newer entry replaces
//! an older one. Losing an entry only costs time.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{
    astar::{AStarFailure, GraphSearch},
    flags::Pieces,
};
use crate::solver::{Budget, BudgetExceeded, EngineResult, ParBounds};

/// What is held at a stop, its site, and a lower bound on the moves that win from there.
type ProvedBound = (Pieces, u32, u32);

impl GraphSearch {
    /// Without a limit of time it gives up at once, since it might go on for ever.
    pub fn deepen(&mut self, budget: &Budget, watch: &dyn Fn(ParBounds)) -> EngineResult {
        if !budget.has_deadline() || budget.check(0).is_err() {
            return self.give_up(AStarFailure::OutOfBudget);
        }
        let mut table = vec![(0, 0, 0); budget.max_table_bytes() / size_of::<ProvedBound>() + 1];
        while self.lower_bound < self.to_beat() {
            self.begin_at(self.sites.start, 0);
            match self.search_below(&mut table, budget) {
                Ok(total) => self.lower_bound = total.min(self.to_beat()).max(self.lower_bound),
                Err(BudgetExceeded) => return self.give_up(AStarFailure::OutOfBudget),
            }
            watch(self.par_bounds());
        }
        self.give_up(AStarFailure::Exhausted)
    }

    /// Searches on from the last of `stops`, which are the way there. Returns a lower bound on the routes that begin so.
    fn search_below(&mut self, table: &mut [ProvedBound], budget: &Budget) -> Result<u32, BudgetExceeded> {
        let index = self.stops.len() - 1;
        let stop = self.stops[index];
        if self.wins(stop) {
            if stop.moves < self.to_beat() {
                self.best_route = Some(self.route(index));
            }
            return Ok(stop.moves);
        }
        let slot = (FxBuildHasher.hash_one((stop.site, stop.held)) % table.len() as u64) as usize;
        let (held, site, proved) = table[slot];
        let total = stop.moves + if (held, site) == (stop.held, stop.site) { proved } else { 0 };
        if total > self.lower_bound {
            return Ok(total);
        }
        let total = total.max(stop.moves + self.with_bound(stop).bound);
        if total > self.lower_bound {
            return Ok(total);
        }

        self.earlier_stops += 1;
        if self.bounds.kept_bytes() > budget.max_table_bytes() / 4 {
            self.bounds.forget();
        }
        budget.check(0)?;
        let mut next_stops = Vec::new();
        self.next_stops(index, &mut next_stops, budget)?;
        // The stops that were left out can't beat the best route.
        let mut least = self.to_beat();
        for next in next_stops {
            self.stops.push(next);
            least = least.min(self.search_below(table, budget)?);
            self.stops.pop();
            if self.lower_bound >= self.to_beat() {
                return Ok(least);
            }
        }
        table[slot] = (stop.held, stop.site, least.saturating_sub(stop.moves));
        Ok(least)
    }
}
