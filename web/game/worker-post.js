// How src/jobs/worker.rs talks to the pool in jobs.js.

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
