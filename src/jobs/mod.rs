//! Slow work that runs off the frame. A job and its answer can both be serialised, so a job can run on a thread
//! or be sent to a web worker that shares no memory with the game.

mod design;
mod play;
#[cfg(all(target_family = "wasm", not(feature = "game")))]
pub mod worker;

use std::time::Duration;

pub use design::*;
pub use play::*;
use serde::{Deserialize, Serialize};

use crate::solver::{Budget, DistanceCache};

/// The memory limit of each job, in bytes. Three jobs can run at once, and the whole game should stay under 2 GiB.
pub const MEMORY: usize = 512 << 20;

/// How far a running job has come: the bounds on par for [`Solve`], and the layouts tried for [`Generate`].
#[derive(Clone, Copy)]
pub struct JobProgress {
    pub reached: usize,
    /// The highest value that `reached` can get to, if that is known.
    pub most: Option<usize>,
}

/// What a job can use while it runs.
pub struct JobContext<'a> {
    pub budget: Budget,
    /// Shared by all the jobs of one process or web worker.
    pub cache: &'a DistanceCache,
    pub report: &'a dyn Fn(JobProgress),
}

pub trait Job: Sized {
    type Answer: Send + Sync + 'static;

    /// Whether the player is waiting for this job. An urgent job never queues behind jobs that are not urgent.
    const IS_URGENT: bool = false;
    const TIME_LIMIT: Duration = Budget::DEFAULT_TIME;

    fn run(self, context: &JobContext) -> Self::Answer;
}

/// The same kind of job for each item of a list, such as the levels of a pack. Each item gets two seconds, and the
/// answers are in the order of the items.
#[derive(Serialize, Deserialize)]
pub struct Batch<J>(pub Vec<J>);

impl<J: Job> Job for Batch<J> {
    type Answer = Vec<J::Answer>;
    const TIME_LIMIT: Duration = Duration::MAX;

    fn run(self, context: &JobContext) -> Self::Answer {
        let run = |job: J| {
            let budget = context.budget.at_most(Duration::from_secs(2));
            job.run(&JobContext { budget, cache: context.cache, report: &|_| {} })
        };
        self.0.into_iter().map(run).collect()
    }
}

/// A job that has a variant in [`AnyJob`] and [`AnyAnswer`], and so can be sent to a thread or a worker.
pub trait SerializableJob: Job + Send + Sync + 'static {
    fn into_any(self) -> AnyJob;
    /// `None` if `answer` belongs to another kind of job.
    fn answer_from_any(answer: AnyAnswer) -> Option<Self::Answer>;
}

/// Defines [`AnyJob`] and [`AnyAnswer`], with a variant for each `Name(JobType)`.
macro_rules! jobs {
    ($($name:ident($job:ty)),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyJob { $($name(Box<$job>)),* }

        #[derive(Serialize, Deserialize)]
        pub enum AnyAnswer { $($name(Box<<$job as Job>::Answer>)),* }

        impl AnyJob {
            pub fn is_urgent(&self) -> bool {
                match self { $(Self::$name(_) => <$job>::IS_URGENT),* }
            }

            /// The job's time limit counts from this call. Cancelling `budget` ends the job early.
            pub fn run(self, budget: &Budget, cache: &DistanceCache, report: &dyn Fn(JobProgress)) -> AnyAnswer {
                match self {
                    $(Self::$name(job) => {
                        let context = JobContext { budget: budget.at_most(<$job>::TIME_LIMIT), cache, report };
                        AnyAnswer::$name(Box::new(job.run(&context)))
                    }),*
                }
            }
        }

        $(impl SerializableJob for $job {
            fn into_any(self) -> AnyJob {
                AnyJob::$name(Box::new(self))
            }

            fn answer_from_any(answer: AnyAnswer) -> Option<Self::Answer> {
                if let AnyAnswer::$name(answer) = answer { Some(*answer) } else { None }
            }
        })*
    };
}

jobs!(
    Solve(Solve),
    SolveEach(Batch<Solve>),
    GiveHint(GiveHint),
    CheckStuck(CheckStuck),
    Compare(Compare),
    CompareEach(Batch<Compare>),
    ExplainChoice(ExplainChoice),
    FindDetour(FindDetour),
    Analyse(Analyse),
    Criticise(Criticise),
    CriticiseEach(Batch<Criticise>),
    TryCells(TryCells),
    Suggest(Suggest),
    Furnish(Furnish),
    RecordSearch(RecordSearch),
    Generate(Generate),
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

    /// Runs the job as a web worker would: the job and its answer each pass through JSON.
    fn run_as_json<J: SerializableJob>(job: J) -> J::Answer {
        let job: AnyJob = serde_json::from_str(&serde_json::to_string(&job.into_any()).unwrap()).unwrap();
        let answer =
            serde_json::to_string(&job.run(&Budget::default(), &DistanceCache::default(), &|_| {})).unwrap();
        J::answer_from_any(serde_json::from_str(&answer).unwrap()).unwrap()
    }

    #[test]
    fn jobs_and_their_answers_survive_being_sent_as_text() {
        let maze = Arc::new(maze(BEND));
        let trail = maze.walk(&"RL".parse().unwrap()).unwrap();
        let optimal = run_as_json(Batch(vec![Solve::from_start(&maze)]))[0].outcome.route().unwrap().clone();
        assert_eq!(optimal.to_string(), "RRRDDLLL");
        let advice = run_as_json(GiveHint { maze: maze.clone(), trail: trail.clone(), is_par_hard: false });
        assert!(matches!(advice, Ok(Advice::Hint(hint)) if hint.lost == 2));
        assert_eq!(run_as_json(Compare { maze: maze.clone(), trail }).unwrap().costs, [0, 2]);
        assert_eq!(run_as_json(Criticise { maze: maze.clone(), optimal }).trap(), Some(0));
        assert!(run_as_json(RecordSearch { maze, mistakes: BfsMistakes::default() }).tree.winner.is_some());
        let raw = run_as_json(Generate(Recipe::default())).unwrap();
        assert!(run_as_json(Analyse(raw)).par().is_some());
    }
}
