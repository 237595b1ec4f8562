//! The jobs of play and review.

use std::{ops::Range, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Job, JobContext, JobProgress};
use crate::{
    coach::{self, Advice, ChoiceExplanation, Comparison, Detour, FatalMove, StopPair},
    maze::{Direction, KeySet, Maze, State, Trail},
    profile::{LevelId, Losses},
    solver::{self, Engine, Outcome, ParBounds},
};

/// A hint or a review may have to find par first, and then search again.
const ADVICE_TIME: Duration = Duration::from_secs(20);

#[derive(Serialize, Deserialize)]
pub struct FindPar(pub Arc<Maze>);

/// What the solver says about a level as a whole.
#[derive(Serialize, Deserialize)]
pub struct Par {
    pub outcome: Outcome,
    pub optional_keys: KeySet,
}

impl Job for FindPar {
    type Answer = Par;

    fn run(self, bench: &JobContext) -> Par {
        let watch = |ParBounds { least, most }| (bench.report)(JobProgress { reached: least, most });
        let outcome =
            solver::search_watched(&self.0, self.0.start(), Engine::Auto, &bench.budget, &watch).outcome;
        let briefly = bench.budget.at_most(Duration::from_secs(1));
        Par { outcome, optional_keys: solver::optional_keys(&self.0, &briefly) }
    }
}

/// For a list of levels, each of which gets a second.
#[derive(Serialize, Deserialize)]
pub struct FindPars(pub Vec<(LevelId, Arc<Maze>)>);

impl Job for FindPars {
    type Answer = Vec<(LevelId, Outcome)>;
    const TIME: Duration = Duration::MAX;

    fn run(self, bench: &JobContext) -> Self::Answer {
        let solve = |maze: &Maze| solver::solve(maze, &bench.budget.at_most(Duration::from_secs(1)));
        self.0.into_iter().map(|(id, maze)| (id, solve(&maze))).collect()
    }
}

/// For a win that came before par did. It names its level, since the player may go on meanwhile.
#[derive(Serialize, Deserialize)]
pub struct RateWin {
    pub id: LevelId,
    pub maze: Arc<Maze>,
}

impl Job for RateWin {
    type Answer = (LevelId, Outcome);

    fn run(self, bench: &JobContext) -> Self::Answer {
        (self.id, solver::solve(&self.maze, &bench.budget))
    }
}

#[derive(Serialize, Deserialize)]
pub struct CountMovesLeft {
    pub maze: Arc<Maze>,
    pub from: State,
}

impl Job for CountMovesLeft {
    type Answer = Outcome;

    fn run(self, bench: &JobContext) -> Outcome {
        solver::search(&self.maze, self.from, Engine::Auto, &bench.budget).outcome
    }
}

#[derive(Serialize, Deserialize)]
pub struct GiveHint {
    pub maze: Arc<Maze>,
    pub trail: Trail,
    /// It is undecided or still being worked out, so the player should not wait for it.
    pub is_par_hard: bool,
}

impl Job for GiveHint {
    type Answer = Result<Advice, Outcome>;
    const TIME: Duration = ADVICE_TIME;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Self::Answer {
        let unproven =
            || coach::unproven_hint(&self.maze, self.trail.end(), &bench.budget).map(Advice::Onward);
        if self.is_par_hard
            && let Some(advice) = unproven()
        {
            return Ok(advice);
        }
        coach::hint(&self.maze, &self.trail, bench.charts, &bench.budget)
            .or_else(|known| unproven().ok_or(known))
    }
}

/// Whether to tell the player, unasked, that they are stuck.
#[derive(Serialize, Deserialize)]
pub struct CheckStuck {
    pub maze: Arc<Maze>,
    pub trail: Trail,
    /// Not only once no stop is within reach.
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

    fn run(self, bench: &JobContext) -> StuckStatus {
        let is_stranded = solver::is_stranded(&self.maze, self.trail.end());
        if !is_stranded && !self.at_once {
            return StuckStatus::NothingToTell;
        }
        match coach::fatal_move(&self.maze, &self.trail, bench.charts, &bench.budget) {
            Ok(Some(fatal)) => StuckStatus::Stuck(fatal),
            _ if is_stranded => StuckStatus::Stranded,
            _ => StuckStatus::NothingToTell,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub maze: Arc<Maze>,
    pub trail: Trail,
}

impl Job for Compare {
    type Answer = Result<Comparison, Outcome>;
    const TIME: Duration = ADVICE_TIME;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Self::Answer {
        coach::review(&self.maze, &self.trail, bench.charts, &bench.budget)
    }
}

/// Why one leg is worse than another.
#[derive(Serialize, Deserialize)]
pub struct ExplainChoice {
    pub maze: Arc<Maze>,
    pub dilemma: StopPair,
}

impl Job for ExplainChoice {
    type Answer = Option<ChoiceExplanation>;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Self::Answer {
        coach::weigh(&self.maze, self.dilemma, bench.charts, &bench.budget).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindDetour {
    pub maze: Arc<Maze>,
    pub leg: Trail,
    pub wasted: Range<usize>,
    pub instead: Option<Direction>,
}

impl Job for FindDetour {
    type Answer = Option<Detour>;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Self::Answer {
        coach::detour(&self.maze, &self.leg, self.wasted, self.instead, bench.charts, &bench.budget).ok()?
    }
}

/// For wins that were stored before their losses were known. Each gets two seconds.
#[derive(Serialize, Deserialize)]
pub struct ScoreWins(pub Vec<(LevelId, Arc<Maze>, String)>);

impl Job for ScoreWins {
    type Answer = Vec<(LevelId, String, Losses)>;
    const TIME: Duration = Duration::MAX;

    fn run(self, bench: &JobContext) -> Self::Answer {
        let score = |(id, maze, route): (LevelId, Arc<Maze>, String)| {
            let trail = maze.walk(&route.parse().ok()?).ok()?;
            let review =
                coach::review(&maze, &trail, bench.charts, &bench.budget.at_most(Duration::from_secs(2)))
                    .ok()?;
            Some((id, route, Losses::of(&review)?))
        };
        self.0.into_iter().filter_map(score).collect()
    }
}
