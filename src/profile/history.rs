//! What is kept of a level's earlier attempts, and of the orders that have been tried on it. An order is the sequence
//! in which the stops (keys, coins, tolls and the win) are reached.

use serde::{Deserialize, Serialize};

use crate::{
    coach::Comparison,
    maze::{Maze, Trail},
};

/// How many of the latest attempts are kept, beside the first and the best.
const RECENT: usize = 8;
/// How many wins are kept for the trend, which shows whether the player is getting closer to par.
pub(super) const MOST_WINS: usize = 60;
const MOST_ORDERS: usize = 20;

/// An attempt that has just been won or given up, before it is added to the history.
#[derive(Clone, Debug)]
pub struct Ending {
    pub route: String,
    /// In milliseconds since 1970.
    pub when: i64,
    /// The attempt continues the last attempt in the history, whose win or restart the player undid.
    pub goes_on: bool,
}

/// An attempt that was won, or given up by a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastAttempt {
    /// Counted from 1. It is 0 for a best win that was stored before attempts were counted.
    pub number: u32,
    pub route: String,
    pub won: bool,
    /// The solution, or a part of it, had been shown.
    pub helped: bool,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub when: i64,
    /// `None` until a win has been compared with the optimum.
    pub losses: Option<Losses>,
}

/// The moves that a win took beyond par: `order` were lost by the order of stops, and `walking` between the stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Losses {
    pub par: usize,
    pub order: usize,
    pub walking: usize,
}

impl Losses {
    /// `None` unless the attempt was a win.
    pub fn of(review: &Comparison) -> Option<Self> {
        review.won.then_some(Self { par: review.par, order: review.order_loss, walking: review.walking_loss })
    }

    pub fn lost(self) -> usize {
        self.order + self.walking
    }

    /// `moves` as a fraction of par.
    pub fn part(self, moves: usize) -> f32 {
        moves as f32 / self.par.max(1) as f32
    }
}

/// What the trend needs of a win without help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EarlierWin {
    pub when: i64,
    pub losses: Losses,
}

impl EarlierWin {
    pub fn of(past: &PastAttempt) -> Option<Self> {
        Some(Self { when: past.when, losses: past.losses.filter(|_| !past.helped)? })
    }
}

pub(super) fn add_earlier_wins(wins: &mut Vec<EarlierWin>, new: impl IntoIterator<Item = EarlierWin>) {
    for win in new {
        if !wins.contains(&win) {
            wins.push(win);
        }
    }
    wins.sort_by_key(|win| win.when);
    wins.drain(..wins.len().saturating_sub(MOST_WINS));
}

/// The shortest win. Among equals, it is the first without help, or else the first.
pub(super) fn best_of(history: &[PastAttempt]) -> Option<&PastAttempt> {
    history.iter().filter(|past| past.won).min_by_key(|past| (past.route.len(), past.helped))
}

/// Adds `new` to the history, and gives it its number. Returns the attempts that are no longer kept.
pub(super) fn add_attempt(
    history: &mut Vec<PastAttempt>,
    mut new: PastAttempt,
    goes_on: bool,
) -> Vec<PastAttempt> {
    new.number = match history.last() {
        None => 1,
        // The same route ends the attempt again, as after an undo and a redo.
        Some(last) if goes_on && last.route == new.route => return Vec::new(),
        // The restart that gave up the last attempt was undone, so `new` replaces that attempt.
        Some(last) if goes_on && !last.won => last.number,
        Some(last) => last.number.saturating_add(1).max(2),
    };
    history.retain(|past| past.number != new.number);
    let oldest = new.number.saturating_sub(RECENT as u32);
    history.push(new);
    let best = best_of(history).map(|past| past.number);
    history
        .extract_if(.., |past| past.number <= oldest && past.number != 1 && Some(past.number) != best)
        .collect()
}

/// Adds the attempts from another device that `history` lacks, sorts all by time, and makes their numbers rise.
pub(super) fn merge_attempts(history: &mut Vec<PastAttempt>, mut others: Vec<PastAttempt>) {
    others.retain(|other| history.iter().all(|past| (&past.route, past.when) != (&other.route, other.when)));
    history.extend(others);
    history.sort_by_key(|past| past.when);
    for index in 1..history.len() {
        history[index].number = history[index].number.max(history[index - 1].number.saturating_add(1)).max(2);
    }
}

/// An order of stops that ended in a win, or in a state from which the level can't be won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TriedOrder {
    /// The row and column of each stop, which tell one order from another.
    stops: String,
    /// The shortest route by which this order was tried. A shorter route that was only planned has an entry of its own.
    pub route: String,
    pub won: bool,
    /// The order was really walked, and not only planned.
    pub walked: bool,
}

impl TriedOrder {
    pub fn of(maze: &Maze, trail: &Trail, walked: bool) -> Self {
        let stops: Vec<String> =
            trail.stops().map(|step| format!("{},{}", step.to.cell.row + 1, step.to.cell.col + 1)).collect();
        Self {
            stops: stops.join(" "),
            route: trail.route().to_string(),
            won: maze.is_won(trail.end()),
            walked,
        }
    }

    /// Whether `self` makes `other` needless: the same stops, a route at least as short, and walked if `other` was.
    fn covers(&self, other: &Self) -> bool {
        self.stops == other.stops && self.route.len() <= other.route.len() && (self.walked || !other.walked)
    }
}

pub(super) fn add_order(orders: &mut Vec<TriedOrder>, new: TriedOrder) {
    if !orders.iter().any(|old| old.covers(&new)) {
        orders.retain(|old| !new.covers(old));
        orders.push(new);
        orders.drain(..orders.len().saturating_sub(MOST_ORDERS));
    }
}
