//! How good a level is, by the figures that the editor's Suggest tries to improve.

use serde::{Deserialize, Serialize};

use crate::{
    coach::{LockRole, TileRoles, Trap, count_orders},
    maze::Maze,
    solver::{Budget, BudgetExceeded, DistanceCache, distances},
    words::listed,
};

/// A trap (the moves lost by always going for what is nearest) beyond this makes a level longer, but no better.
const MAX_USEFUL_TRAP: usize = 12;
/// More twists than this blur a level's idea.
const MAX_USEFUL_TWISTS: usize = 3;

/// The figures by which a suggestion is compared with the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quality {
    pub par: usize,
    /// How many pieces work against their nature.
    pub twists: usize,
    pub trap: Trap,
    pub optimal_orders: u64,
    /// How many lock letters, and pieces that have a `Kind` (such as a patch of ice), make no difference to par.
    pub idle: usize,
}

impl Quality {
    pub(super) fn of(
        maze: &Maze,
        par: usize,
        twists: usize,
        trap: Trap,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let roles = TileRoles::new(maze, par, budget)?;
        let idle_locks =
            roles.of_locks(budget)?.into_iter().filter(|&(_, role)| role == LockRole::Idle).count();
        let orders = count_orders(&mut *distances(maze, &DistanceCache::default(), budget)?, par)?;
        Ok(Self {
            par,
            twists,
            trap,
            optimal_orders: orders.optimal,
            idle: idle_locks + roles.idle_pieces(budget)?.len(),
        })
    }

    /// The twists, the trap, the number of key orders that make par (up to 1000), and `idle`, each signed so that more
    /// is better.
    pub(super) fn merits(self) -> [i64; 4] {
        let twists = self.twists.min(MAX_USEFUL_TWISTS) as i64;
        [twists, capped_trap(self.trap) as i64, -(self.optimal_orders.min(1000) as i64), -(self.idle as i64)]
    }

    pub(super) fn is_better_than(self, old: Self) -> bool {
        self.merits() != old.merits() && self.merits().iter().zip(old.merits()).all(|(&new, old)| new >= old)
    }

    /// The merits as one weighted sum, for ranking. Orders beyond 4 cost no more, and a single optimal order earns a
    /// bonus.
    pub(super) fn score(self) -> i64 {
        let [twists, trap, orders, idle] = self.merits();
        40 * twists + 2 * trap + 3 * orders.max(-4) + 5 * idle + if self.optimal_orders == 1 { 6 } else { 0 }
    }

    /// What has changed since `old`, in words. `old` is `None` for a level that could not be won.
    pub(super) fn change_words(self, old: Option<Self>) -> String {
        let Some(old) = old else {
            return "it can now be won".into();
        };
        let twists = match self.twists - old.twists {
            0 => None,
            1 => Some("there is a new twist".into()),
            more => Some(format!("there are {more} new twists")),
        };
        let trap = (self.trap != old.trap).then(|| format!("the obvious route now {}", self.trap.words()));
        let orders = match self.optimal_orders {
            same if same == old.optimal_orders => None,
            1 => Some("only one order of the keys makes par".into()),
            _ => Some("fewer orders of the keys make par".into()),
        };
        let idle = match self.idle {
            same if same == old.idle => None,
            0 => Some("every lock and special tile matters".into()),
            _ => Some("fewer pieces are needless".into()),
        };
        listed([twists, trap, orders, idle].into_iter().flatten())
    }
}

/// The trap in moves, up to [`MAX_USEFUL_TRAP`]. A trap that leaves no way to win counts as that maximum.
pub(super) fn capped_trap(trap: Trap) -> usize {
    match trap {
        Trap::Moves(moves) => moves.min(MAX_USEFUL_TRAP),
        Trap::Stuck => MAX_USEFUL_TRAP,
    }
}
