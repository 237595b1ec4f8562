//! Sites, where the search stops: the start, and each node that gives something. A hop is a walk between two sites.

use super::{
    branches::mark_branches,
    flags::{Flags, Pieces},
    graph::Graph,
    letter_mask::{EXIT_LETTER, LetterMask, goal_letters},
    site_walks::{self, SiteWalk, SiteWalks, WalkOrigin},
};
use crate::{
    maze::{Cell, Maze, Route, State},
    solver::{Budget, BudgetExceeded},
};

/// A [`SiteWalk`] from one site to the site `to`.
#[derive(Clone, Copy)]
pub struct Hop {
    pub to: u32,
    pub moves: u32,
    /// What the site `to` gives.
    pub gives: Pieces,
    pub needs: Flags,
    pub passes: Pieces,
    pub skips: LetterMask,
    walk: u32,
}

/// Every hop from one site, grouped by destination, with the shortest of each group first.
struct Departures {
    hops: Vec<Hop>,
    origins: Vec<WalkOrigin>,
}

pub struct Sites {
    pub graph: Graph,
    /// The graph node of each site, in reading order.
    nodes: Vec<usize>,
    /// The hops from each site, worked out when first needed: of many keys with one letter, few are ever stood on.
    departures: Vec<Option<Departures>>,
    walks: SiteWalks,
    pub start: usize,
    pub bytes: usize,
}

impl Sites {
    /// The sites of a search from `from`. `None` if something that a win needs is plainly out of reach.
    pub fn of(maze: &Maze, from: State, budget: &Budget) -> Result<Option<Self>, BudgetExceeded> {
        let mut graph = Graph::new(maze, from, budget)?;
        let goal = goal_letters(maze, from);
        if goal & !graph.obtainable() != 0 {
            return Ok(None);
        }
        if graph.is_reversible {
            mark_branches(&mut graph, goal);
        }
        Ok(Some(Self::new(graph)))
    }

    pub fn new(graph: Graph) -> Self {
        let is_site = |&node: &usize| graph.nodes[node].gives != 0 || node == graph.start;
        let nodes: Vec<usize> = (0..graph.nodes.len()).filter(is_site).collect();
        let departures = nodes.iter().map(|_| None).collect();
        let start = nodes.partition_point(|&node| node < graph.start);
        Self { bytes: graph.bytes(), graph, nodes, departures, walks: SiteWalks::default(), start }
    }

    /// The site on `cell`, which must be the start or a key, in a maze without switches.
    pub fn at(&self, cell: Cell) -> usize {
        self.nodes.partition_point(|&node| self.graph.nodes[node].cell < cell)
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn cell(&self, site: usize) -> Cell {
        self.graph.nodes[self.nodes[site]].cell
    }

    pub fn gives(&self, site: usize) -> Pieces {
        self.graph.nodes[self.nodes[site]].gives
    }

    /// Works out the hops from `site`, unless that has been done.
    pub fn find_hops(&mut self, site: usize, budget: &Budget) -> Result<&[Hop], BudgetExceeded> {
        if self.departures[site].is_none() {
            self.walks.search(&self.graph, std::iter::once(self.nodes[site]), self.bytes, budget)?;
            let (hops, origins) = (self.collect_hops(), self.walks.origins.clone());
            self.bytes += size_of_val(&origins[..]) + size_of_val(&hops[..]);
            self.departures[site] = Some(Departures { hops, origins });
        }
        Ok(self.hops(site))
    }

    /// Works out the hops from every site. If the budget ends first, a later call goes on from there.
    pub fn find_all_hops(&mut self, budget: &Budget) -> Result<(), BudgetExceeded> {
        (0..self.count()).try_for_each(|site| self.find_hops(site, budget).map(drop))
    }

    /// The hops that [`Self::find_hops`] has found.
    pub fn hops(&self, site: usize) -> &[Hop] {
        self.departures[site].as_ref().map_or(&[], |departures| &departures.hops)
    }

    /// For each site, the fewest moves from the nearest of `sources` while the locks of `shut` stay shut.
    pub fn distances_from(
        &mut self,
        sources: &[usize],
        shut: LetterMask,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Option<u32>>, BudgetExceeded> {
        self.walks.search(&self.graph, sources.iter().map(|&site| self.nodes[site]), self.bytes, budget)?;
        let walks = &self.walks;
        Ok(self.nodes.iter().map(move |&node| {
            let open = walks.to(node).filter(|(_, walk)| walk.needs & Flags::from(shut) == 0);
            open.map(|(_, walk)| walk.moves).min()
        }))
    }

    /// Adds the moves of one of the hops from `site` to `route`.
    pub fn expand(&self, site: usize, hop: usize, route: &mut Route) {
        if let Some(Departures { hops, origins }) = &self.departures[site] {
            site_walks::expand(&self.graph, origins, hops[hop].walk, route);
        }
    }

    fn collect_hops(&self) -> Vec<Hop> {
        let mut hops = Vec::with_capacity(self.nodes.len());
        for (site, &node) in (0..).zip(&self.nodes) {
            let (gives, first) = (self.graph.nodes[node].gives, hops.len());
            for (walk, &SiteWalk { moves, needs, passes, skips, .. }) in self.walks.to(node) {
                if Flags::from(gives) & !needs != 0 {
                    // Passing an exit does no harm: if that wins, a shorter route is found first.
                    hops.push(Hop {
                        to: site,
                        moves,
                        gives,
                        needs,
                        passes: passes & !(1 << EXIT_LETTER),
                        skips,
                        walk,
                    });
                }
            }
            if hops.len() > first + 1 {
                hops[first..].sort_unstable_by_key(|hop| hop.moves);
            }
        }
        hops
    }
}
