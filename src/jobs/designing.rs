//! The jobs of the editor, the lab and the generator.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Job, JobContext};
use crate::{
    coach::{Critique, Trap},
    design::{self, LevelFigures, PlacementTrial, Suggestions},
    draft::Mirror,
    generator::{Day, Furnishing, Recipe},
    level::{LevelProblem, RawLevel},
    maze::{Cell, Grid, Maze, Route, Trail},
    profile::LevelId,
    solver::{self, Outcome, recording::Recording, reference::BfsMistakes},
};

/// Even making a level of a draft is left to the job, so that a stroke costs the frame only a copy.
#[derive(Serialize, Deserialize)]
pub struct Analyse(pub RawLevel);

#[derive(Serialize, Deserialize)]
pub struct Analysis {
    pub errors: Vec<LevelProblem>,
    pub warnings: Vec<LevelProblem>,
    /// `None` while the draft is not a level.
    pub solved: Option<(Arc<Maze>, Outcome)>,
    /// The best route that is known.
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

    fn run(self, bench: &JobContext) -> Analysis {
        let sheet = self.0;
        let mut analysis = Analysis {
            errors: sheet.errors(),
            warnings: sheet.warnings(),
            solved: None,
            trail: None,
            reachable: None,
        };
        let Ok(level) = sheet.level() else { return analysis };
        let outcome = solver::solve(&level.maze, &bench.budget);
        analysis.trail = outcome.best_route().map(|route| level.maze.follow(level.maze.start(), route));
        if matches!(outcome, Outcome::Unsolvable(_)) {
            let briefly = bench.budget.at_most(Duration::from_secs(1));
            analysis.reachable = solver::reachable(&level.maze, &briefly).ok();
        }
        analysis.solved = Some((level.maze, outcome));
        analysis
    }
}

#[derive(Serialize, Deserialize)]
pub struct Criticise {
    pub maze: Arc<Maze>,
    pub optimal: Route,
}

impl Job for Criticise {
    type Answer = Critique;

    fn run(self, bench: &JobContext) -> Critique {
        Critique::new(&self.maze, &self.optimal, bench.charts, &bench.budget)
    }
}

/// For a list of levels, each of which gets a second or two.
#[derive(Serialize, Deserialize)]
pub struct RateLevels(pub Vec<(LevelId, Arc<Maze>)>);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Rating {
    pub trap: Option<Trap>,
    pub difficulty: Option<usize>,
}

impl Job for RateLevels {
    type Answer = Vec<(LevelId, Rating)>;
    const TIME: Duration = Duration::MAX;

    fn run(self, bench: &JobContext) -> Self::Answer {
        let rate = |maze: &Maze| {
            let budget = bench.budget.at_most(Duration::from_secs(2));
            let critique = Critique::new(maze, solver::solve(maze, &budget).route()?, bench.charts, &budget);
            Some(Rating {
                trap: critique.nearest_first.as_ref().map(|nearest| nearest.trap(critique.par)),
                difficulty: critique.difficulty,
            })
        };
        self.0.into_iter().map(|(id, maze)| (id, rate(&maze).unwrap_or_default())).collect()
    }
}

/// A part of a what-if map: as many cells as take a moment, after those that are `done`.
#[derive(Serialize, Deserialize)]
pub struct TryCells {
    pub trial: Arc<PlacementTrial>,
    /// The cells nearest to this go first.
    pub first: Cell,
    pub done: usize,
}

impl Job for TryCells {
    type Answer = Vec<(Cell, Option<LevelFigures>)>;

    fn run(self, bench: &JobContext) -> Self::Answer {
        let cells = self.trial.cells_around(self.first);
        let moment = bench.budget.at_most(Duration::from_millis(60));
        let mut answers = Vec::new();
        for &cell in cells.iter().skip(self.done) {
            answers.push((cell, self.trial.at(cell, &bench.budget.at_most(Duration::from_secs(1)))));
            if moment.check(0).is_err() {
                break;
            }
        }
        answers
    }
}

#[derive(Serialize, Deserialize)]
pub struct Suggest {
    pub sheet: RawLevel,
    pub mirror: Mirror,
    pub pins: Vec<Cell>,
}

impl Job for Suggest {
    type Answer = Suggestions;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Self::Answer {
        design::suggest(&self.sheet, self.mirror, &self.pins, &bench.budget)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Furnish {
    pub sheet: RawLevel,
    pub pins: Vec<Cell>,
    pub furnishing: Furnishing,
}

impl Job for Furnish {
    type Answer = Result<Grid, String>;
    const IS_URGENT: bool = true;
    const TIME: Duration = Duration::from_secs(20);

    fn run(self, bench: &JobContext) -> Self::Answer {
        self.furnishing.furnish(&self.sheet, &self.pins, &bench.budget).map_err(|error| error.to_string())
    }
}

/// Runs the reference search for the lab.
#[derive(Serialize, Deserialize)]
pub struct RecordSearch {
    pub maze: Arc<Maze>,
    pub mistakes: BfsMistakes,
}

impl Job for RecordSearch {
    type Answer = Recording;
    const IS_URGENT: bool = true;

    fn run(self, bench: &JobContext) -> Recording {
        Recording::new(&self.maze, self.mistakes, &bench.budget)
    }
}

/// It reports how many layouts it has been through.
#[derive(Serialize, Deserialize)]
pub struct Generate(pub Recipe);

impl Job for Generate {
    type Answer = Result<RawLevel, String>;
    const IS_URGENT: bool = true;
    const TIME: Duration = Duration::from_secs(120);

    fn run(self, bench: &JobContext) -> Self::Answer {
        let level = self.0.generate_watched(&bench.budget, |reached| {
            (bench.report)(super::JobProgress { reached, most: None })
        });
        level.map(|level| level.sheet()).map_err(|error| error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeDaily(pub Day);

impl Job for MakeDaily {
    type Answer = (Day, Result<RawLevel, String>);
    const IS_URGENT: bool = true;
    const TIME: Duration = Generate::TIME;

    fn run(self, bench: &JobContext) -> Self::Answer {
        (self.0, self.0.sheet(&bench.budget).map_err(|error| error.to_string()))
    }
}
