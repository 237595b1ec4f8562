//! All that is kept about one level, and the changes that play makes to it.

use serde::{Deserialize, Serialize};

use super::{
    Ending, Losses, PastAttempt, TriedOrder,
    history::{EarlierWin, add_attempt, add_earlier_wins, add_order, best_of, merge_attempts},
};

/// The shortest win of a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub route: String,
    pub stars: u8,
    /// The win had help: the solution, or a part of it, had been shown. Use [`Record::is_best_helped`], since versions
    /// before 3 cleared this too readily.
    pub(super) helped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    version: u32,
    pub best: Option<Best>,
    /// The unfinished attempt, as `Attempt::history` writes it.
    pub attempt: String,
    /// The solution, or a part of it, has been shown since the last win, so the next win counts as helped.
    pub shown: bool,
    /// Past attempts, and the orders of keys, coins and tolls that have been tried. Both lists are oldest first.
    pub history: Vec<PastAttempt>,
    pub orders: Vec<TriedOrder>,
    /// The wins without help that `history` has dropped, oldest first.
    earlier_wins: Vec<EarlierWin>,
}

/// A change to a [`Record`]. It is applied to the record in memory and, separately, to the latest stored record.
#[derive(Clone, Debug)]
pub enum RecordChange {
    Attempt(String),
    Shown,
    /// A win earns one star at once, and more when par is known.
    Won(Ending),
    GaveUp(Ending),
    /// Par is at least this, so the best route can be given its stars.
    Rated {
        least_par: usize,
    },
    /// The win by `route` has been compared with an optimal route, and lost these moves.
    Scored {
        route: String,
        losses: Losses,
    },
    Tried(TriedOrder),
    /// The same level's record from another device.
    Merged(Box<Record>),
}

/// The stars for a win: three at par, two within a fifth of par or 2 moves (whichever is more), and otherwise one.
pub fn stars(moves: usize, par: usize) -> u8 {
    match moves.saturating_sub(par) {
        0 => 3,
        over if over <= (par / 5).max(2) => 2,
        _ => 1,
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Record {
    pub const VERSION: u32 = 3;
    pub(super) const EMPTY: Self = Self {
        version: Self::VERSION,
        best: None,
        attempt: String::new(),
        shown: false,
        history: Vec::new(),
        orders: Vec::new(),
        earlier_wins: Vec::new(),
    };

    /// Version 1 kept no history, so its best win becomes the only past attempt.
    pub(super) fn migrate(&mut self) {
        self.history.extend(self.best.clone().map(|Best { route, helped, .. }| PastAttempt {
            number: 0,
            route,
            won: true,
            helped,
            when: 0,
            losses: None,
        }));
    }

    /// Whether there is no win yet, or another attempt is under way.
    pub fn is_unfinished(&self) -> bool {
        self.best.is_none() || !self.attempt.is_empty()
    }

    /// The past attempt that is as short as `best`. Among equals, it is the first without help, or else the first.
    pub fn best_attempt(&self) -> Option<&PastAttempt> {
        best_of(&self.history)
            .filter(|past| self.best.as_ref().is_some_and(|best| best.route.len() == past.route.len()))
    }

    /// Whether every win as short as the best had help.
    pub fn is_best_helped(&self) -> bool {
        // A history with gaps may have dropped an equally short win without help, so only a whole history is proof.
        let has_no_gap = self.history.iter().zip(1..).all(|(past, number)| past.number == number);
        self.best.as_ref().is_some_and(|best| best.helped)
            || (has_no_gap && self.best_attempt().is_some_and(|past| past.helped))
    }

    pub fn has_par_without_help(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.stars >= 3) && !self.is_best_helped()
    }

    /// Whether the first attempt was won at par, without help.
    pub fn is_par_at_first_try(&self) -> bool {
        self.has_par_without_help()
            && self.best_attempt().is_some_and(|past| past.number == 1 && !past.helped)
    }

    /// Whether this route was won with help, and never without.
    pub fn is_helped_win(&self, route: &str) -> bool {
        let mut wins = self.history.iter().filter(|past| past.won && past.route == route).peekable();
        wins.peek().is_some() && wins.all(|past| past.helped)
    }

    /// Each win without help that has been compared with the optimum, oldest first.
    pub(super) fn wins_without_help(&self) -> Vec<EarlierWin> {
        let mut wins = self.earlier_wins.clone();
        add_earlier_wins(&mut wins, self.history.iter().filter_map(EarlierWin::of));
        wins
    }

    pub fn apply(&mut self, change: RecordChange) {
        self.upgrade();
        match change {
            RecordChange::Attempt(history) => self.attempt = history,
            RecordChange::Shown => self.shown = true,
            RecordChange::Won(ending) => {
                let helped = std::mem::take(&mut self.shown);
                let new = Best { route: ending.route.clone(), stars: 1, helped };
                let best = self.best.get_or_insert_with(|| new.clone());
                if (new.route.len(), helped) < (best.route.len(), best.helped) {
                    *best = Best { stars: best.stars, ..new };
                }
                self.attempt.clear();
                self.remember(ending, true, helped);
            }
            RecordChange::GaveUp(ending) => self.remember(ending, false, self.shown),
            RecordChange::Rated { least_par } => {
                if let Some(best) = &mut self.best {
                    best.stars = best.stars.max(stars(best.route.len(), least_par));
                }
            }
            RecordChange::Scored { route, losses } => {
                for past in self.history.iter_mut().filter(|past| past.route == route) {
                    past.losses = Some(losses);
                }
            }
            RecordChange::Tried(order) => add_order(&mut self.orders, order),
            RecordChange::Merged(other) => self.merge(*other),
        }
    }

    /// Raises the version. `Best::helped` of an older record is corrected first, while the history can still prove it.
    fn upgrade(&mut self) {
        let helped = self.is_best_helped();
        self.best.iter_mut().for_each(|best| best.helped = helped);
        self.version = Self::VERSION;
    }

    /// Adds another device's record. The shorter route is the best, and an attempt that is under way here stays.
    fn merge(&mut self, mut other: Self) {
        other.upgrade();
        let bests = || self.best.iter().chain(&other.best);
        let stars = bests().map(|best| best.stars).max().unwrap_or(0);
        let best = bests().min_by_key(|best| (best.route.len(), best.helped));
        self.best = best.cloned().map(|best| Best { stars, ..best });
        // A win clears `attempt` and `shown`, so a record from before that win must not bring them back.
        if other.has_won_since(self, |past| past.helped) {
            self.shown = false;
        }
        if !self.has_won_since(&other, |_| true) {
            self.shown |= other.shown;
            if self.attempt.is_empty() {
                self.attempt = other.attempt;
            }
        }
        merge_attempts(&mut self.history, other.history);
        add_earlier_wins(&mut self.earlier_wins, other.earlier_wins);
        for order in other.orders {
            add_order(&mut self.orders, order);
        }
    }

    /// Whether this record has a win of the wanted kind that is later than every attempt in `other`.
    fn has_won_since(&self, other: &Self, is_wanted: impl Fn(&PastAttempt) -> bool) -> bool {
        let last_known = other.history.iter().map(|past| past.when).max();
        self.history.iter().any(|past| past.won && is_wanted(past) && Some(past.when) > last_known)
    }

    fn remember(&mut self, Ending { route, when, goes_on }: Ending, won: bool, helped: bool) {
        let attempt = PastAttempt { number: 0, route, won, helped, when, losses: None };
        let dropped = add_attempt(&mut self.history, attempt, goes_on);
        add_earlier_wins(&mut self.earlier_wins, dropped.iter().filter_map(EarlierWin::of));
    }
}
