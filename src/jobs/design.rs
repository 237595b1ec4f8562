//! The jobs of the editor, the generator and the lab (the screen that shows a search step by step).

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Job, JobContext, JobProgress};
use crate::{
    coach::Critique,
    design::{self, LevelFigures, PlacementTrial, Suggestions, TwistChange},
    draft::Mirror,
    generator::{Furnishing, Recipe},
    level::{LevelProblem, RawLevel},
    maze::{Cell, Grid, Maze, Route, Trail},
    solver::{self, Outcome, recording::Recording, reference::BfsMistakes},
};

/// Checks and solves the editor's draft. Even the checks run here, so that the frame only has to copy the draft.
#[derive(Serialize, Deserialize)]
pub struct Analyse(pub RawLevel);

#[derive(Serialize, Deserialize)]
pub struct Analysis {
    pub errors: Vec<LevelProblem>,
    pub warnings: Vec<LevelProblem>,
    /// `None` while the draft is not a level.
    pub solved: Option<(Arc<Maze>, Outcome)>,
    /// The best route that is known, played out move by move.
    pub trail: Option<Trail>,
    /// The cells that can be reached, when the level can't be won.
    pub reachable: Option<Grid<bool>>,
}

impl Analysis {
    pub fn par(&self) -> Option<usize> {
        self.solved.as_ref().and_then(|(_, outcome)| outcome.par())
    }
}

impl Job for Analyse {
    type Answer = Analysis;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Analysis {
        let raw = self.0;
        let mut analysis = Analysis {
            errors: raw.errors(),
            warnings: raw.warnings(),
            solved: None,
            trail: None,
            reachable: None,
        };
        let Ok(level) = raw.level() else { return analysis };
        let outcome = solver::solve(&level.maze, &context.budget);
        analysis.trail = outcome.best_route().map(|route| level.maze.follow(level.maze.start(), route));
        if matches!(outcome, Outcome::Unsolvable(_)) {
            let briefly = context.budget.at_most(Duration::from_secs(1));
            analysis.reachable = solver::reachable(&level.maze, &briefly).ok();
        }
        analysis.solved = Some((level.maze, outcome));
        analysis
    }
}

/// Works out the figures that judge a level's design. `optimal` is a shortest route that wins.
#[derive(Serialize, Deserialize)]
pub struct Criticise {
    pub maze: Arc<Maze>,
    pub optimal: Route,
}

impl Job for Criticise {
    type Answer = Critique;

    fn run(self, context: &JobContext) -> Critique {
        Critique::new(&self.maze, &self.optimal, context.cache, &context.budget)
    }
}

/// Solves the level with a piece placed on one cell after another, and starts no new cell after 60 ms.
#[derive(Serialize, Deserialize)]
pub struct TryCells {
    pub trial: Arc<PlacementTrial>,
    /// The cells are tried in the order of their distance from this cell.
    pub first: Cell,
    /// How many cells earlier jobs have tried.
    pub done: usize,
    /// Without this, which takes several more solves a cell, every cell's [`TwistChange`] is `Same`.
    pub finds_twists: bool,
}

impl Job for TryCells {
    type Answer = Vec<(Cell, Option<LevelFigures>, TwistChange)>;

    fn run(self, context: &JobContext) -> Self::Answer {
        let cells = self.trial.cells_around(self.first);
        let time_slice = context.budget.at_most(Duration::from_millis(60));
        let for_one_solve = || context.budget.at_most(Duration::from_secs(1));
        let twists = self.finds_twists.then(|| self.trial.twists(&for_one_solve()));
        let mut answers = Vec::new();
        for &cell in cells.iter().skip(self.done) {
            let figures = self.trial.at(cell, &for_one_solve());
            let change = match (&twists, figures) {
                (Some(Ok(old)), Some(LevelFigures::Solved { .. })) => {
                    self.trial.twist_change_at(cell, old, &for_one_solve())
                }
                (Some(Err(_)), Some(LevelFigures::Solved { .. })) => TwistChange::Undecided,
                _ => TwistChange::Same,
            };
            answers.push((cell, figures, change));
            if time_slice.check(0).is_err() {
                break;
            }
        }
        answers
    }
}

/// Looks for small edits that improve a draft, and leaves the cells in `pins` alone.
#[derive(Serialize, Deserialize)]
pub struct Suggest {
    pub raw: RawLevel,
    pub mirror: Mirror,
    pub pins: Vec<Cell>,
}

impl Job for Suggest {
    type Answer = Suggestions;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Self::Answer {
        design::suggest(&self.raw, self.mirror, &self.pins, &context.budget)
    }
}

/// Places new pieces in a draft's walls, and leaves the cells in `pins` alone.
#[derive(Serialize, Deserialize)]
pub struct Furnish {
    pub raw: RawLevel,
    pub pins: Vec<Cell>,
    pub furnishing: Furnishing,
}

impl Job for Furnish {
    type Answer = Result<Grid, String>;
    const IS_URGENT: bool = true;
    const TIME_LIMIT: Duration = Duration::from_secs(20);

    fn run(self, context: &JobContext) -> Self::Answer {
        self.furnishing.furnish(&self.raw, &self.pins, &context.budget).map_err(|error| error.to_string())
    }
}

/// Records a run of the textbook breadth-first search, for the lab.
#[derive(Serialize, Deserialize)]
pub struct RecordSearch {
    pub maze: Arc<Maze>,
    pub mistakes: BfsMistakes,
}

impl Job for RecordSearch {
    type Answer = Recording;
    const IS_URGENT: bool = true;

    fn run(self, context: &JobContext) -> Recording {
        Recording::new(&self.maze, self.mistakes, &context.budget)
    }
}

/// Makes a level, and reports how many layouts it has tried.
#[derive(Serialize, Deserialize)]
pub struct Generate(pub Recipe);

impl Job for Generate {
    type Answer = Result<RawLevel, String>;
    const IS_URGENT: bool = true;
    const TIME_LIMIT: Duration = Duration::from_secs(120);

    fn run(self, context: &JobContext) -> Self::Answer {
        let report = |reached| (context.report)(JobProgress { reached, most: None });
        let level = self.0.generate_watched(&context.budget, report);
        level.map(|level| level.to_raw()).map_err(|error| error.to_string())
    }
}
