//! Jobs (slow work, such as solving) in web workers. Workers share no memory, so jobs and answers travel as JSON.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::{
    game::platform::{JobRequest, Platform},
    jobs::{AnyAnswer, JobProgress},
    solver::Budget,
};

#[wasm_bindgen(raw_module = "./jobs.js")]
extern "C" {
    #[wasm_bindgen(js_name = onJobMessages)]
    fn on_job_messages(on_progress: JsValue, on_answer: JsValue);
    #[wasm_bindgen(js_name = submitJob)]
    fn submit_job(number: u32, job: &str, is_urgent: bool);
    #[wasm_bindgen(js_name = cancelJob)]
    fn cancel_job(number: u32);
}

/// What stays in the page of a [`JobRequest`] while a worker runs its job.
struct RunningJob {
    budget: Budget,
    report: Box<dyn Fn(JobProgress) + Send>,
    deliver: Box<dyn FnOnce(AnyAnswer) + Send>,
}

thread_local! {
    static RUNNING: RefCell<BTreeMap<u32, RunningJob>> = const { RefCell::new(BTreeMap::new()) };
    static LAST_NUMBER: Cell<u32> = const { Cell::new(0) };
}

pub fn plugin(app: &mut App) {
    on_job_messages(
        Closure::<dyn Fn(u32, usize, Option<usize>)>::new(report).into_js_value(),
        Closure::<dyn Fn(u32, String) -> Result<(), JsError>>::new(deliver).into_js_value(),
    );
    app.add_systems(Last, end_cancelled);
}

impl Platform {
    pub fn start_job(&self, JobRequest { job, budget, report, deliver }: JobRequest) {
        end_cancelled();
        let number = LAST_NUMBER.get() + 1;
        LAST_NUMBER.set(number);
        RUNNING.with_borrow_mut(|running| running.insert(number, RunningJob { budget, report, deliver }));
        submit_job(
            number,
            &serde_json::to_string(&job).expect("every job can be written as JSON"),
            job.is_urgent(),
        );
    }
}

fn report(number: u32, reached: usize, most: Option<usize>) {
    RUNNING.with_borrow(|running| {
        if let Some(job) = running.get(&number) {
            (job.report)(JobProgress { reached, most });
        }
    });
}

fn deliver(number: u32, answer: String) -> Result<(), JsError> {
    if let Some(job) = RUNNING.with_borrow_mut(|running| running.remove(&number)) {
        (job.deliver)(serde_json::from_str(&answer)?);
    }
    Ok(())
}

/// Stops the workers whose jobs have been cancelled. A worker shares no memory, so it can't see that by itself.
fn end_cancelled() {
    RUNNING.with_borrow_mut(|running| {
        for (number, _) in running.extract_if(.., |_, job| job.budget.is_cancelled()) {
            cancel_job(number);
        }
    });
}
