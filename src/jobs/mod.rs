//! Slow work, as typed questions with typed answers. Both can be serialised, so a job can run on a thread
//! or be sent to a worker that shares no memory with the game.

mod designing;
mod playing;
#[cfg(all(target_family = "wasm", not(feature = "game")))]
pub mod worker;

use std::time::Duration;

pub use designing::*;
pub use playing::*;
use serde::{Deserialize, Serialize};

use crate::solver::{Budget, DistanceCache};

/// For each job. Three can run at once, and the whole game should stay under 2 GiB.
pub const MEMORY: usize = 512 << 20;

/// How far a job has come, in its own terms: the layouts that were tried, or the bounds on par.
#[derive(Clone, Copy)]
pub struct JobProgress {
    pub reached: usize,
    /// Where it ends at the latest, if that is known.
    pub most: Option<usize>,
}

/// What a job has at hand while it runs.
pub struct JobContext<'a> {
    pub budget: Budget,
    /// Shared by all the jobs that share memory.
    pub charts: &'a DistanceCache,
    pub report: &'a dyn Fn(JobProgress),
}

pub trait Job: Sized {
    type Answer: Send + Sync + 'static;

    /// Someone has pressed a key and is waiting for it, so it never queues behind the others.
    const IS_URGENT: bool = false;
    const TIME: Duration = Budget::DEFAULT_TIME;

    fn run(self, bench: &JobContext) -> Self::Answer;
}

/// A job that [`AnyJob`] can carry.
pub trait SerializableJob: Job + Send + Sync + 'static {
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
            pub fn run(self, budget: &Budget, charts: &DistanceCache, report: &dyn Fn(JobProgress)) -> AnyAnswer {
                match self {
                    $(Self::$job(job) => {
                        let bench = JobContext { budget: budget.at_most($job::TIME), charts, report };
                        AnyAnswer::$job(Box::new(job.run(&bench)))
                    }),*
                }
            }
        }

        $(impl SerializableJob for $job {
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
    ExplainChoice,
    FindDetour,
    ScoreWins,
    Analyse,
    Criticise,
    RateLevels,
    TryCells,
    Suggest,
    Furnish,
    RecordSearch,
    Generate,
    MakeDaily
);

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        coach::Advice,
        generator::Recipe,
        maze::samples::{BEND, maze},
        solver::reference::BfsMistakes,
    };

    /// As if the job and its answer had each been sent through a pipe.
    fn elsewhere<J: SerializableJob>(job: J) -> J::Answer {
        let job: AnyJob = serde_json::from_str(&serde_json::to_string(&job.pack()).unwrap()).unwrap();
        let answer =
            serde_json::to_string(&job.run(&Budget::default(), &DistanceCache::default(), &|_| {})).unwrap();
        J::unpack(serde_json::from_str(&answer).unwrap()).unwrap()
    }

    #[test]
    fn jobs_and_their_answers_survive_being_sent_as_text() {
        let maze = Arc::new(maze(BEND));
        let trail = maze.walk(&"RL".parse().unwrap()).unwrap();
        let optimal = elsewhere(FindPar(maze.clone())).outcome.route().unwrap().clone();
        assert_eq!(optimal.to_string(), "RRRDDLLL");
        let advice = elsewhere(GiveHint { maze: maze.clone(), trail: trail.clone(), is_par_hard: false });
        assert!(matches!(advice, Ok(Advice::Onward(hint)) if hint.lost == 2));
        assert_eq!(elsewhere(Compare { maze: maze.clone(), trail }).unwrap().costs, [0, 2]);
        assert_eq!(elsewhere(Criticise { maze: maze.clone(), optimal }).trap(), Some(0));
        assert!(elsewhere(RecordSearch { maze, mistakes: BfsMistakes::default() }).tree.winner.is_some());
        let sheet = elsewhere(Generate(Recipe::default())).unwrap();
        assert!(elsewhere(Analyse(sheet)).par().is_some());
    }
}
