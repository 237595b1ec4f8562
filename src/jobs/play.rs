//! The jobs of play and review.

use std::{ops::Range, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Job, JobContext, JobProgress};
use crate::{
    coach::{self, Advice, ChoiceExplanation, Comparison, Detour, FatalMove, StopPair},
    maze::{Direction, KeySet, Maze, State, Trail},
    solver::{self, Engine, Outcome, ParBounds},
};

/// A hint or a review may have to find par first, and then search again.
const ADVICE_TIME: Duration = Duration::from_secs(20);

/// Finds a shortest route that wins from a state. It reports the bounds on the route's length as they narrow.
#[derive(Serialize, Deserialize)]
pub struct Solve {
    pub maze: Arc<Maze>,
    pub from: State,
}

impl Solve {
    /// The job that finds par.
    pub fn from_start(maze: &Arc<Maze>) -> Self {
        Self { maze: maze.clone(), from: maze.start() }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Solution {
    pub outcome: Outcome,
    /// The keys that the level can be won without. Only a search from the start looks for them.
    pub optional_keys: KeySet,
}

impl Job for Solve {
    type Answer = Solution;

    fn run(self, context: &JobContext) -> Solution {
        let report = |ParBounds { least, most }| (context.report)(JobProgress { reached: least, most });
        let outcome =
            solver::search_watched(&self.maze, self.from, Engine::Auto, &context.budget, &report).outcome;
        let optional_keys = if self.from == self.maze.start() {
            solver::optional_keys(&self.maze, &context.budget.at_most(Duration::from_secs(1)))
        } else {
            KeySet::default()
        };
        Solution { outcome, optional_keys }
    }
}

/// Finds a hint for the player, who has made the moves of `trail`.
#[derive(Serialize, Deserialize)]
pub struct GiveHint {
    pub maze: Arc<Maze>,
    pub trail: Trail,
    /// Par is undecided or still being searched for, so a quick hint without proof is tried first.
    pub is_par_hard: bool,
}

impl Job for GiveHint {
    type Answer = Result<Advice, Outcome>;
    const TIME_LIMIT: Duration = ADVICE_TIME;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Self::Answer {
        let unproven =
            || coach::unproven_hint(&self.maze, self.trail.end(), &context.budget).map(Advice::Hint);
        if self.is_par_hard
            && let Some(advice) = unproven()
        {
            return Ok(advice);
        }
        coach::hint(&self.maze, &self.trail, context.cache, &context.budget)
            .or_else(|known| unproven().ok_or(known))
    }
}

/// Decides whether to tell the player, unasked, that the moves of `trail` have left no way to win.
#[derive(Serialize, Deserialize)]
pub struct CheckStuck {
    pub maze: Arc<Maze>,
    pub trail: Trail,
    /// Tell right after the fatal move, which lost the level. Otherwise wait until no stop (a key, coin, toll or win)
    /// can be reached.
    pub at_once: bool,
}

#[derive(Serialize, Deserialize)]
pub enum StuckStatus {
    NothingToTell,
    Stuck(FatalMove),
    /// No stop is within reach, but the level is unsolvable, or too large to find the fatal move in.
    Stranded,
}

impl Job for CheckStuck {
    type Answer = StuckStatus;

    fn run(self, context: &JobContext) -> StuckStatus {
        let is_stranded = solver::is_stranded(&self.maze, self.trail.end());
        if !is_stranded && !self.at_once {
            return StuckStatus::NothingToTell;
        }
        match coach::fatal_move(&self.maze, &self.trail, context.cache, &context.budget) {
            Ok(Some(fatal)) => StuckStatus::Stuck(fatal),
            _ if is_stranded => StuckStatus::Stranded,
            _ => StuckStatus::NothingToTell,
        }
    }
}

/// Compares an attempt with the optimum.
#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub maze: Arc<Maze>,
    pub trail: Trail,
}

impl Job for Compare {
    type Answer = Result<Comparison, Outcome>;
    const TIME_LIMIT: Duration = ADVICE_TIME;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Self::Answer {
        coach::review(&self.maze, &self.trail, context.cache, &context.budget)
    }
}

/// Finds out why going to one stop next is worse than going to another.
#[derive(Serialize, Deserialize)]
pub struct ExplainChoice {
    pub maze: Arc<Maze>,
    pub stop_pair: StopPair,
}

impl Job for ExplainChoice {
    type Answer = Option<ChoiceExplanation>;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Self::Answer {
        coach::explain_choice(&self.maze, self.stop_pair, context.cache, &context.budget).ok()
    }
}

/// Finds the shorter way that the `wasted` moves of a leg (the walk from one stop to the next) could have taken.
#[derive(Serialize, Deserialize)]
pub struct FindDetour {
    pub maze: Arc<Maze>,
    pub leg: Trail,
    pub wasted: Range<usize>,
    /// The better first move, if the review has named one.
    pub instead: Option<Direction>,
}

impl Job for FindDetour {
    type Answer = Option<Detour>;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Self::Answer {
        coach::detour(&self.maze, &self.leg, self.wasted, self.instead, context.cache, &context.budget)
            .ok()?
    }
}
