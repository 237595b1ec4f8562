// A worker's side of the messages between src/jobs/worker.rs and the pool in jobs.js.

/** @param {(job: string, givesUp: boolean) => string} run */
export function takeJobs(run) {
  addEventListener("message", ({ data }) => postMessage({ answer: run(data.text, data.givesUp) }));
  postMessage({});
}

/**
 * @param {number} reached
 * @param {number | undefined} most
 */
export function report(reached, most) {
  postMessage({ progress: { reached, most } });
}
