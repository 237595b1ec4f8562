//! The search for many keys or coins: A* that hops from stop to stop over the maze's graph of corridors.
//!
//! Between two pickups a shortest route is a shortest walk for what is held, so nothing is lost by hopping. A
//! hop that passes a piece not yet held is skipped, because stopping at that piece first costs the same.
//!
//! - `tile_simplifier`, `passages`, `corridors` and `graph` turn the maze into a directed graph, whose edges need `flags`.
//! - `sites` and `site_walks` find the hops, and `branches` shows which of them can wait.
//! - `bounds` is the heuristic, made of `cut_bound`, `spanning_tree_bound`, `tour_bound` and `coin_bound`.
//! - `astar` is the search itself. `rounds` runs it with growing effort, and `deepening` goes on when memory is full.

mod astar;
mod bounds;
mod branches;
mod coin_bound;
mod corridors;
mod cut_bound;
mod deepening;
mod flags;
mod graph;
mod letter_mask;
mod passages;
mod precedence;
mod reason;
mod rounds;
mod site_walks;
mod sites;
mod spanning_tree_bound;
mod tile_simplifier;
mod tour_bound;

pub use astar::GraphSearch;
pub use reason::plain_reason;
use sites::Sites;

use super::{Budget, BudgetExceeded, EngineResult, ParBounds};
use crate::maze::{Maze, State};

/// Runs A* within `first`, which is a part of `budget`. If that decides nothing, `other` has its turn, and then any time
/// that is left goes to a search that needs no more memory. Returns the result, and how many states were reached.
pub fn search(
    maze: &Maze,
    from: State,
    first: &Budget,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
    other: impl FnOnce() -> EngineResult,
) -> (EngineResult, usize) {
    let mut sites = match Sites::of(maze, from, first) {
        Ok(Some(sites)) => sites,
        Ok(None) => return (EngineResult::Exhausted, 0),
        Err(BudgetExceeded) => return (other(), 0),
    };
    if sites.graph.is_reversible || sites.find_all_hops(first).is_ok() {
        return search_sites(sites, maze, from, first, budget, watch, other);
    }
    // A maze that is not classic needs every hop before A* can begin, and on a floor that is thick with obstacles they
    // have taken all of `first`. So `other` has its turn now, and the work on the hops goes on afterwards.
    let tried = other();
    if !matches!(tried, EngineResult::OutOfBudget { .. }) {
        return (tried, 0);
    }
    search_sites(sites, maze, from, budget, budget, watch, || tried)
}

/// Like [`search`], with the maze's `sites` given.
fn search_sites(
    sites: Sites,
    maze: &Maze,
    from: State,
    first: &Budget,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
    other: impl FnOnce() -> EngineResult,
) -> (EngineResult, usize) {
    let mut search = match GraphSearch::over(sites, maze, from, first) {
        Ok(Some(search)) => search,
        Ok(None) => return (EngineResult::Exhausted, 0),
        Err(BudgetExceeded) => return (other(), 0),
    };
    let mut result =
        search.solve(false, first, watch).or_else(other).or_else(|| search.deepen(budget, watch));
    if let EngineResult::OutOfBudget { best_route: Some(route), .. } = &mut result {
        // A route that is not a shortest may cross an exit that wins, and then it ends there.
        *route = maze.follow(from, route).route();
    }
    (result, search.states())
}
