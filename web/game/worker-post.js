// How src/jobs/worker.rs talks to the pool in jobs.js.

/** @param {(job: string, givesUp: boolean) => string} run */
export function takeJobs(run) {
  addEventListener("message", ({ data }) => postMessage({ answer: run(data.text, data.givesUp) }));
  postMessage({});
}

/** @param {number} progress */
export function report(progress) {
  postMessage({ progress });
}
