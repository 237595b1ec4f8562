//! Slow work, as typed questions with typed answers. Both can be serialised, so a job can run on a thread
//! or be sent to a worker that shares no memory with the game.

use std::{ops::Range, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    coach::{self, Advice, Comparison, Critique, Detour, Fatal, Weighing},
    generator::Recipe,
    level::{Problem, Sheet},
    maze::{Grid, KeySet, Maze, Route, State, Trail},
    profile::{LevelId, Losses},
    solver::{self, Budget, Charts, Engine, Outcome, recording::Recording, reference::Mistakes},
};

/// What a job has at hand while it runs.
pub struct Bench<'a> {
    pub budget: Budget,
    /// Shared by all the jobs that share memory.
    pub charts: &'a Charts,
    /// Hears how far the job has come, in the job's own terms.
    pub report: &'a dyn Fn(usize),
}

pub trait Job: Sized {
    type Answer: Send + Sync + 'static;

    /// Someone has pressed a key and is waiting for it, so it never queues behind the others.
    const IS_URGENT: bool = false;
    const TIME: Duration = Budget::DEFAULT_TIME;

    fn run(self, bench: &Bench) -> Self::Answer;
}

/// A job that [`AnyJob`] can carry.
pub trait Portable: Job + Send + Sync + 'static {
    fn pack(self) -> AnyJob;
    fn unpack(answer: AnyAnswer) -> Option<Self::Answer>;
}

macro_rules! jobs {
    ($($job:ident),*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyJob { $($job(Box<$job>)),* }

        #[derive(Serialize, Deserialize)]
        pub enum AnyAnswer { $($job(Box<<$job as Job>::Answer>)),* }

        impl AnyJob {
            pub fn is_urgent(&self) -> bool {
                match self { $(Self::$job(_) => $job::IS_URGENT),* }
            }

            /// Its time counts from now. Cancelling `budget` ends it.
            pub fn run(self, budget: &Budget, charts: &Charts, report: &dyn Fn(usize)) -> AnyAnswer {
                match self {
                    $(Self::$job(job) => {
                        let bench = Bench { budget: budget.at_most($job::TIME), charts, report };
                        AnyAnswer::$job(Box::new(job.run(&bench)))
                    }),*
                }
            }
        }

        $(impl Portable for $job {
            fn pack(self) -> AnyJob {
                AnyJob::$job(Box::new(self))
            }

            fn unpack(answer: AnyAnswer) -> Option<Self::Answer> {
                if let AnyAnswer::$job(answer) = answer { Some(*answer) } else { None }
            }
        })*
    };
}

jobs!(
    FindPar,
    FindPars,
    RateWin,
    CountMovesLeft,
    GiveHint,
    CheckStuck,
    Compare,
    Weigh,
    FindDetour,
    ScoreWins,
    Analyse,
    Criticise,
    Record,
    Generate
);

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

    fn run(self, bench: &Bench) -> Par {
        let outcome = solver::solve(&self.0, &bench.budget);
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

    fn run(self, bench: &Bench) -> Self::Answer {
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

    fn run(self, bench: &Bench) -> Self::Answer {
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

    fn run(self, bench: &Bench) -> Outcome {
        solver::search(&self.maze, self.from, Engine::Auto, &bench.budget).outcome
    }
}

#[derive(Serialize, Deserialize)]
pub struct GiveHint {
    pub maze: Arc<Maze>,
    pub trail: Trail,
}

impl Job for GiveHint {
    type Answer = Result<Advice, Outcome>;
    const IS_URGENT: bool = true;

    fn run(self, bench: &Bench) -> Self::Answer {
        coach::hint(&self.maze, &self.trail, bench.charts, &bench.budget)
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
pub enum Plight {
    NothingToTell,
    Stuck(Fatal),
    /// No stop is within reach, but the level is unsolvable, or too large to find the fatal move in.
    Stranded,
}

impl Job for CheckStuck {
    type Answer = Plight;

    fn run(self, bench: &Bench) -> Plight {
        let is_stranded = solver::is_stranded(&self.maze, self.trail.end());
        if !is_stranded && !self.at_once {
            return Plight::NothingToTell;
        }
        match coach::fatal_move(&self.maze, &self.trail, bench.charts, &bench.budget) {
            Ok(Some(fatal)) => Plight::Stuck(fatal),
            _ if is_stranded => Plight::Stranded,
            _ => Plight::NothingToTell,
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
    const IS_URGENT: bool = true;

    fn run(self, bench: &Bench) -> Self::Answer {
        coach::review(&self.maze, &self.trail, bench.charts, &bench.budget)
    }
}

/// Why the leg from `from` to `worse` is not the best.
#[derive(Serialize, Deserialize)]
pub struct Weigh {
    pub maze: Arc<Maze>,
    pub from: State,
    pub worse: State,
}

impl Job for Weigh {
    type Answer = Option<Weighing>;
    const IS_URGENT: bool = true;

    fn run(self, bench: &Bench) -> Self::Answer {
        coach::weigh(&self.maze, self.from, self.worse, bench.charts, &bench.budget).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindDetour {
    pub maze: Arc<Maze>,
    pub leg: Trail,
    pub wasted: Range<usize>,
}

impl Job for FindDetour {
    type Answer = Option<Detour>;
    const IS_URGENT: bool = true;

    fn run(self, bench: &Bench) -> Self::Answer {
        coach::detour(&self.maze, &self.leg, self.wasted, bench.charts, &bench.budget).ok()
    }
}

/// For wins that were stored before their losses were known. Each gets two seconds.
#[derive(Serialize, Deserialize)]
pub struct ScoreWins(pub Vec<(LevelId, Arc<Maze>, String)>);

impl Job for ScoreWins {
    type Answer = Vec<(LevelId, String, Losses)>;
    const TIME: Duration = Duration::MAX;

    fn run(self, bench: &Bench) -> Self::Answer {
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

/// Even making a level of a draft is left to the job, so that a stroke costs the frame only a copy.
#[derive(Serialize, Deserialize)]
pub struct Analyse(pub Sheet);

#[derive(Serialize, Deserialize)]
pub struct Analysis {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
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

    fn run(self, bench: &Bench) -> Analysis {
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

    fn run(self, bench: &Bench) -> Critique {
        Critique::new(&self.maze, &self.optimal, bench.charts, &bench.budget)
    }
}

/// Runs the reference search for the lab.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub maze: Arc<Maze>,
    pub mistakes: Mistakes,
}

impl Job for Record {
    type Answer = Recording;
    const IS_URGENT: bool = true;

    fn run(self, bench: &Bench) -> Recording {
        Recording::new(&self.maze, self.mistakes, &bench.budget)
    }
}

/// It reports how many layouts it has been through.
#[derive(Serialize, Deserialize)]
pub struct Generate(pub Recipe);

impl Job for Generate {
    type Answer = Result<Sheet, String>;
    const IS_URGENT: bool = true;
    const TIME: Duration = Duration::from_secs(120);

    fn run(self, bench: &Bench) -> Self::Answer {
        let level = self.0.generate_watched(&bench.budget, bench.report);
        level.map(|level| level.sheet()).map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::samples::{BEND, maze};

    /// As if the job and its answer had each been sent through a pipe.
    fn elsewhere<J: Portable>(job: J) -> J::Answer {
        let job: AnyJob = serde_json::from_str(&serde_json::to_string(&job.pack()).unwrap()).unwrap();
        let answer =
            serde_json::to_string(&job.run(&Budget::default(), &Charts::default(), &|_| {})).unwrap();
        J::unpack(serde_json::from_str(&answer).unwrap()).unwrap()
    }

    #[test]
    fn jobs_and_their_answers_survive_being_sent_as_text() {
        let maze = Arc::new(maze(BEND));
        let trail = maze.walk(&"RL".parse().unwrap()).unwrap();
        let optimal = elsewhere(FindPar(maze.clone())).outcome.route().unwrap().clone();
        assert_eq!(optimal.to_string(), "RRRDDLLL");
        let advice = elsewhere(GiveHint { maze: maze.clone(), trail: trail.clone() });
        assert!(matches!(advice, Ok(Advice::Onward(hint)) if hint.lost == 2));
        assert_eq!(elsewhere(Compare { maze: maze.clone(), trail }).unwrap().costs, [0, 2]);
        assert_eq!(elsewhere(Criticise { maze: maze.clone(), optimal }).trap(), Some(0));
        assert!(elsewhere(Record { maze, mistakes: Mistakes::default() }).tree.winner.is_some());
        let sheet = elsewhere(Generate(Recipe::default())).unwrap();
        assert!(elsewhere(Analyse(sheet)).par().is_some());
    }
}
