//! The program of a web worker: jobs come in as text, and their answers go back as text.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::{AnyJob, MEMORY};
use crate::solver::{Budget, DistanceCache};

#[wasm_bindgen(raw_module = "./worker-messages.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeJobs)]
    fn take_jobs(run: &JsValue);
    fn report(reached: usize, most: Option<usize>);
}

pub fn serve() {
    let cache = DistanceCache::default();
    let run = move |job: String, gives_up: bool| -> Result<String, JsError> {
        let budget = Budget::new(Duration::MAX, MEMORY);
        // The page sets this for a job whose first worker has failed, to get an answer without the work.
        if gives_up {
            budget.cancel();
        }
        let answer = serde_json::from_str::<AnyJob>(&job)?
            .run(&budget, &cache, &|progress| report(progress.reached, progress.most));
        Ok(serde_json::to_string(&answer)?)
    };
    take_jobs(&Closure::<dyn Fn(String, bool) -> Result<String, JsError>>::new(run).into_js_value());
}
