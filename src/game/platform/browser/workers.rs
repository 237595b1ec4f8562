//! Jobs in web workers. They share no memory with the game, so a job and its answer travel as JSON.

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
    fn listen(on_progress: JsValue, on_answer: JsValue);
    fn start(number: u32, job: &str, is_urgent: bool);
    fn cancel(number: u32);
}

/// What is left here of an order whose job is out.
struct Waiting {
    budget: Budget,
    report: Box<dyn Fn(JobProgress) + Send>,
    deliver: Box<dyn FnOnce(AnyAnswer) + Send>,
}

thread_local! {
    static WAITING: RefCell<BTreeMap<u32, Waiting>> = const { RefCell::new(BTreeMap::new()) };
    static LAST_NUMBER: Cell<u32> = const { Cell::new(0) };
}

pub fn plugin(app: &mut App) {
    listen(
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
        WAITING.with_borrow_mut(|waiting| waiting.insert(number, Waiting { budget, report, deliver }));
        start(
            number,
            &serde_json::to_string(&job).expect("every job can be written as JSON"),
            job.is_urgent(),
        );
    }
}

fn report(number: u32, reached: usize, most: Option<usize>) {
    WAITING.with_borrow(|waiting| {
        if let Some(order) = waiting.get(&number) {
            (order.report)(JobProgress { reached, most });
        }
    });
}

fn deliver(number: u32, answer: String) -> Result<(), JsError> {
    if let Some(order) = WAITING.with_borrow_mut(|waiting| waiting.remove(&number)) {
        (order.deliver)(serde_json::from_str(&answer)?);
    }
    Ok(())
}

/// A worker can't see its budget being cancelled.
fn end_cancelled() {
    WAITING.with_borrow_mut(|waiting| {
        for (number, _) in waiting.extract_if(.., |_, order| order.budget.is_cancelled()) {
            cancel(number);
        }
    });
}
