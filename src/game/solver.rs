//! The solver system: work off the frame thread, where only the newest question counts.
//!
//! Each kind of answer `T` has a resource with a thread of its own, so a slow par holds up no hint.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{Step, pace::Waker};
use crate::solver::Budget;

/// Par, a hint, the meter and a review can run at once, and the whole game should stay under 2 GiB.
const MEMORY: usize = 512 << 20;

pub fn plugin<T: Send + Sync + 'static>(app: &mut App) {
    app.init_resource::<Solver<T>>().add_systems(Update, collect_answer::<T>.in_set(Step::Solver));
}

/// Triggered when `Solver<T>` has a new answer.
#[derive(Event)]
pub struct Answered<T>(std::marker::PhantomData<T>);

struct Request<T> {
    revision: u64,
    budget: Budget,
    work: Box<dyn FnOnce(&Budget) -> T + Send>,
}

#[derive(Resource)]
pub struct Solver<T: Send + Sync + 'static> {
    revision: u64,
    /// The budget of the open question, by which it is cancelled.
    working: Option<Budget>,
    answer: Option<T>,
    requests: mpsc::Sender<Request<T>>,
    finished: Arc<Mutex<Option<(u64, T)>>>,
}

impl<T: Send + Sync + 'static> FromWorld for Solver<T> {
    fn from_world(world: &mut World) -> Self {
        let (requests, inbox) = mpsc::channel::<Request<T>>();
        let (finished, waker) = (Arc::new(Mutex::new(None)), world.resource::<Waker>().clone());
        let outbox = finished.clone();
        thread::spawn(move || {
            for Request { revision, budget, work } in
                inbox.into_iter().filter(|request| !request.budget.is_cancelled())
            {
                let answer = work(&budget);
                if let Ok(mut outbox) = outbox.lock() {
                    *outbox = Some((revision, answer));
                }
                waker.wake();
            }
        });
        Self { revision: 0, working: None, answer: None, requests, finished }
    }
}

impl<T: Send + Sync + 'static> Solver<T> {
    /// Cancels the open question and forgets the old answer, so that it is never shown as current.
    pub fn ask(&mut self, work: impl FnOnce(&Budget) -> T + Send + 'static) {
        self.ask_within(Budget::DEFAULT_TIME, work);
    }

    pub fn ask_within(&mut self, time: Duration, work: impl FnOnce(&Budget) -> T + Send + 'static) {
        self.forget();
        let budget = Budget::new(time, MEMORY);
        let sent = self.requests.send(Request {
            revision: self.revision,
            budget: budget.clone(),
            work: Box::new(work),
        });
        self.working = sent.ok().map(|()| budget);
    }

    pub fn forget(&mut self) {
        self.working.take().iter().for_each(Budget::cancel);
        (self.revision, self.answer) = (self.revision + 1, None);
    }

    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }
}

impl<T: Send + Sync + 'static> Drop for Solver<T> {
    fn drop(&mut self) {
        self.forget();
    }
}

fn collect_answer<T: Send + Sync + 'static>(mut solver: ResMut<Solver<T>>, mut commands: Commands) {
    let finished = solver.finished.lock().ok().and_then(|mut finished| finished.take());
    if let Some((_, answer)) = finished.filter(|&(revision, _)| revision == solver.revision) {
        (solver.answer, solver.working) = (Some(answer), None);
        commands.trigger(Answered::<T>(default()));
    }
}
