//! A small pool of threads for jobs. One is kept for urgent jobs, so a slow par holds up no hint.

use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex},
    thread,
};

use crate::{
    game::platform::{JobRequest, Platform},
    solver::DistanceCache,
};

const THREADS: usize = 3;

#[derive(Default)]
struct Tray {
    orders: VecDeque<JobRequest>,
    is_closed: bool,
}

pub struct Workers(Arc<(Mutex<Tray>, Condvar)>);

impl Default for Workers {
    fn default() -> Self {
        let shared: Arc<(Mutex<Tray>, Condvar)> = Arc::default();
        let charts: Arc<DistanceCache> = Arc::default();
        for number in 0..THREADS {
            let shared = shared.clone();
            let charts = charts.clone();
            thread::spawn(move || {
                while let Some(order) = next_order(&shared, number == 0) {
                    (order.deliver)(order.job.run(&order.budget, &charts, &order.report));
                }
            });
        }
        Self(shared)
    }
}

/// `None` once the pool is closed.
fn next_order((tray, changed): &(Mutex<Tray>, Condvar), only_urgent: bool) -> Option<JobRequest> {
    let mut tray = tray.lock().ok()?;
    while !tray.is_closed {
        tray.orders.retain(|order| !order.budget.is_cancelled());
        match tray.orders.iter().position(|order| order.job.is_urgent() || !only_urgent) {
            Some(index) => return tray.orders.remove(index),
            None => tray = changed.wait(tray).ok()?,
        }
    }
    None
}

impl Workers {
    fn change(&self, change: impl FnOnce(&mut Tray)) {
        let (tray, changed) = &*self.0;
        if let Ok(mut tray) = tray.lock() {
            change(&mut tray);
        }
        changed.notify_all();
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.change(|tray| tray.is_closed = true);
    }
}

impl Platform {
    pub fn start_job(&self, order: JobRequest) {
        self.machine.workers.change(|tray| tray.orders.push_back(order));
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, time::Duration};

    use super::*;
    use crate::{
        jobs::{AnyJob, FindPar, GiveHint, SerializableJob},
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
        let order = |job: AnyJob, deliver| JobRequest {
            job,
            budget: Budget::default(),
            report: Box::new(drop),
            deliver,
        };
        // Each par keeps its thread until the test ends.
        let mut holds = Vec::new();
        for _ in 0..2 * THREADS {
            let (hold, release) = mpsc::channel::<()>();
            holds.push(hold);
            platform.start_job(order(
                FindPar(maze.clone()).pack(),
                Box::new(move |_| release.recv().unwrap_or(())),
            ));
        }
        let (answered, answer) = mpsc::channel();
        let hint = GiveHint { trail: Trail::new(maze.start()), maze, is_par_hard: false }.pack();
        platform.start_job(order(hint, Box::new(move |answer| answered.send(answer).unwrap())));
        let hint = GiveHint::unpack(answer.recv_timeout(Duration::from_secs(60)).unwrap());
        assert!(matches!(hint, Some(Ok(crate::coach::Advice::Onward(hint))) if hint.way.len() == 8));
    }
}
