//! Runs jobs (slow work, such as solving) on threads. One thread takes only urgent jobs, such as hints, so that a slow
//! search for par does not hold them up.

use std::sync::{Arc, Mutex};

use bevy::tasks::{TaskPool, TaskPoolBuilder};

use crate::{
    game::platform::{JobRequest, Platform},
    solver::DistanceCache,
};

const SHARED_THREADS: usize = 2;

/// Bevy's `AsyncComputeTaskPool` is not used, since it has a single thread on a small machine.
pub struct JobPools {
    shared: TaskPool,
    urgent: TaskPool,
    cache: Arc<DistanceCache>,
}

impl Default for JobPools {
    fn default() -> Self {
        Self {
            shared: TaskPoolBuilder::new().num_threads(SHARED_THREADS).build(),
            urgent: TaskPoolBuilder::new().num_threads(1).build(),
            cache: Arc::default(),
        }
    }
}

impl Platform {
    /// An urgent job is offered to both pools, and the first that has a free thread takes it.
    pub fn start_job(&self, request: JobRequest) {
        let JobPools { shared, urgent, cache } = &*self.machine.job_pools;
        let pools = if request.job.is_urgent() { vec![urgent, shared] } else { vec![shared] };
        let offer = Arc::new(Mutex::new(Some(request)));
        for pool in pools {
            let offer = offer.clone();
            let cache = cache.clone();
            let task = pool.spawn(async move {
                let request = offer.lock().ok().and_then(|mut offer| offer.take());
                if let Some(request) = request.filter(|request| !request.budget.is_cancelled()) {
                    (request.deliver)(request.job.run(&request.budget, &cache, &request.report));
                }
            });
            task.detach();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, time::Duration};

    use super::*;
    use crate::{
        jobs::{AnyJob, GiveHint, SerializableJob, Solve},
        maze::{
            Trail,
            samples::{BEND, maze},
        },
        solver::Budget,
    };

    #[test]
    fn a_hint_is_answered_while_pars_take_up_the_pool() {
        let platform = Platform::over(Arc::new(crate::store::MemoryStorage::default()));
        let maze = Arc::new(maze(BEND));
        let request = |job: AnyJob, deliver| JobRequest {
            job,
            budget: Budget::default(),
            report: Box::new(drop),
            deliver,
        };
        // Each of these jobs keeps its thread until the test ends.
        let mut holds = Vec::new();
        for _ in 0..3 * SHARED_THREADS {
            let (hold, release) = mpsc::channel::<()>();
            holds.push(hold);
            platform.start_job(request(
                Solve::from_start(&maze).into_any(),
                Box::new(move |_| release.recv().unwrap_or(())),
            ));
        }
        let (answered, answer) = mpsc::channel();
        let hint = GiveHint { trail: Trail::new(maze.start()), maze, is_par_hard: false }.into_any();
        platform.start_job(request(hint, Box::new(move |answer| answered.send(answer).unwrap())));
        let hint = GiveHint::answer_from_any(answer.recv_timeout(Duration::from_secs(60)).unwrap());
        assert!(matches!(hint, Some(Ok(crate::coach::Advice::Hint(hint))) if hint.way.len() == 8));
    }
}
