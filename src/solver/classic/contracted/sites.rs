//! Sites (the start, each key and each exit), where the contracted search stops, and the hops between them.

use super::{
    graph::Graph,
    letter_mask::{EXIT_LETTER, LetterMask},
    site_walks::{SiteWalk, SiteWalks},
};
use crate::{
    maze::Route,
    solver::{Budget, BudgetExceeded, classic::flat_maze::FlatIndex},
};

/// A [`SiteWalk`] from one site to the site `to`, which `gives` a letter: a key's, or the exit's.
#[derive(Clone, Copy)]
pub struct Hop {
    pub to: u32,
    pub gives: LetterMask,
    pub moves: u32,
    pub needs: LetterMask,
    pub passes: LetterMask,
    walk: u32,
}

/// Every hop from one site, grouped by destination, with the shortest of each group first.
struct Departures {
    hops: Vec<Hop>,
    walks: SiteWalks,
}

pub struct Sites {
    graph: Graph,
    /// The graph node of each site, in order of position.
    nodes: Vec<usize>,
    /// The hops from each site, worked out when first needed: of many keys with one letter, few are ever stood on.
    departures: Vec<Option<Departures>>,
    pub start: usize,
    pub bytes: usize,
}

impl Sites {
    pub fn new(graph: Graph, start: FlatIndex) -> Self {
        let is_site = |&node: &usize| graph.nodes[node].gives != 0 || graph.nodes[node].pos == start;
        let nodes: Vec<usize> = (0..graph.nodes.len()).filter(is_site).collect();
        let departures = nodes.iter().map(|_| None).collect();
        let mut sites = Self { bytes: graph.bytes(), graph, nodes, departures, start: 0 };
        sites.start = sites.at(start);
        sites
    }

    /// The site at `pos`, which must be the start or a key.
    pub fn at(&self, pos: FlatIndex) -> usize {
        self.nodes.partition_point(|&node| self.graph.nodes[node].pos < pos)
    }

    /// The sites that give `letter`.
    pub fn of(&self, letter: usize) -> Vec<usize> {
        (0..self.nodes.len())
            .filter(|&site| self.graph.nodes[self.nodes[site]].gives == 1 << letter)
            .collect()
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn hops(&mut self, site: usize, budget: &Budget) -> Result<&[Hop], BudgetExceeded> {
        if self.departures[site].is_none() {
            let walks = SiteWalks::new(&self.graph, &[self.nodes[site]], self.bytes, budget)?;
            let hops = self.collect_hops(&walks);
            self.bytes += walks.bytes() + size_of_val(&hops[..]);
            self.departures[site] = Some(Departures { hops, walks });
        }
        Ok(self.departures[site].as_ref().map_or(&[], |departures| &departures.hops))
    }

    /// For each site, the fewest moves to the nearest of `sources` while the locks of `shut` stay shut.
    pub fn distances_from(
        &mut self,
        sources: &[usize],
        shut: LetterMask,
        budget: &Budget,
    ) -> Result<Vec<u32>, BudgetExceeded> {
        let several;
        let walks = if let &[site] = sources {
            self.hops(site, budget)?;
            &self.departures[site].as_ref().expect("`hops` has filled it in").walks
        } else {
            let nodes: Vec<usize> = sources.iter().map(|&site| self.nodes[site]).collect();
            several = SiteWalks::new(&self.graph, &nodes, self.bytes, budget)?;
            &several
        };
        let shortest = |&node: &usize| {
            walks.to(node).filter(|(_, walk)| walk.needs & shut == 0).map(|(_, walk)| walk.moves).min()
        };
        Ok(self.nodes.iter().map(|node| shortest(node).unwrap_or(u32::MAX)).collect())
    }

    /// Adds the moves of one of the hops from `site` to `route`.
    pub fn expand(&self, site: usize, hop: usize, route: &mut Route) {
        if let Some(departures) = &self.departures[site] {
            departures.walks.expand(&self.graph, departures.hops[hop].walk, route);
        }
    }

    fn collect_hops(&self, walks: &SiteWalks) -> Vec<Hop> {
        let mut hops = Vec::with_capacity(self.nodes.len());
        for (site, &node) in self.nodes.iter().enumerate() {
            let (gives, first) = (self.graph.nodes[node].gives, hops.len());
            for (walk, &SiteWalk { moves, needs, passes, .. }) in walks.to(node) {
                if gives != 0 && needs & gives == 0 {
                    hops.push(Hop {
                        to: site as u32,
                        gives,
                        moves,
                        needs,
                        passes: passes & !(1 << EXIT_LETTER),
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
