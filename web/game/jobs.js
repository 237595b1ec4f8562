// A small pool of workers for jobs. One worker is reserved for urgent jobs, so a slow search for par delays no hint.

/**
 * A job with `givesUp` is run with a cancelled budget. A slot outlives the workers that are started in it.
 * @typedef {{number: number, text: string, isUrgent: boolean, givesUp: boolean}} Job
 * @typedef {{worker?: Worker, isReady: boolean, job?: Job, onlyUrgent: boolean, failedLoads: number}} WorkerSlot
 */

/** Most jobs end sooner than a new worker would start, so a cancelled job gets this long to end by itself. */
const GRACE_MILLISECONDS = 150;
/** A worker that can't be loaded is tried again after a second, then after two, and so on up to this many seconds. */
const MAX_SECONDS_BETWEEN_LOADS = 30;

/** @type {WorkerSlot[]} */
const slots = [false, false, true].map((onlyUrgent) => ({ isReady: false, onlyUrgent, failedLoads: 0 }));
/** @type {Job[]} */
let queue = [];
/** @type {(number: number, reached: number, most?: number) => void} */
let onProgress;
/** @type {(number: number, answer: string) => void} */
let onAnswer;

/**
 * @param {typeof onProgress} progress
 * @param {typeof onAnswer} answer
 */
export function onJobMessages(progress, answer) {
  onProgress = progress;
  onAnswer = answer;
}

/** Does nothing the second time. The other workers start once this one is ready, and find its files in the cache. */
export function startFirstWorker() {
  if (!slots[0].worker) {
    startWorker(slots[0]);
  }
}

/**
 * @param {number} number
 * @param {string} text
 * @param {boolean} isUrgent
 */
export function submitJob(number, text, isUrgent) {
  queue.push({ number, text, isUrgent, givesUp: false });
  assignJobs();
}

/**
 * A worker can't be interrupted, so a running job is cancelled by replacing its worker.
 * @param {number} number
 */
export function cancelJob(number) {
  queue = queue.filter((job) => job.number !== number);
  setTimeout(() => slots.filter((slot) => slot.job?.number === number).forEach(startWorker), GRACE_MILLISECONDS);
}

/** @param {WorkerSlot} slot */
function startWorker(slot) {
  slot.worker?.terminate();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  Object.assign(slot, { worker, isReady: false, job: undefined });
  worker.addEventListener("message", ({ data }) => slot.worker === worker && handleMessage(slot, data));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    if (slot.worker === worker) {
      handleFailure(slot);
    }
  });
}

/**
 * @param {WorkerSlot} slot
 * @param {{progress?: {reached: number, most?: number}, answer?: string}} message With neither field, the message
 * says that the worker is ready.
 */
function handleMessage(slot, { progress, answer }) {
  const { job } = slot;
  if (job && progress !== undefined) {
    return onProgress(job.number, progress.reached, progress.most);
  }
  Object.assign(slot, { isReady: true, job: undefined, failedLoads: 0 });
  if (job && answer !== undefined) {
    onAnswer(job.number, answer);
  }
  assignJobs();
  slots.filter(({ worker }) => !worker).forEach(startWorker);
}

/**
 * Replaces a worker that has failed. A phone may have less memory than a job's budget, so the worker's job is retried
 * with no budget, and then answers "undecided". A job that fails even so is left unanswered.
 * @param {WorkerSlot} slot
 */
function handleFailure(slot) {
  if (!slot.isReady) {
    slot.failedLoads += 1;
    setTimeout(() => startWorker(slot), 1000 * Math.min(slot.failedLoads, MAX_SECONDS_BETWEEN_LOADS));
    return;
  }
  if (slot.job && !slot.job.givesUp) {
    queue.unshift({ ...slot.job, givesUp: true });
  }
  startWorker(slot);
}

function assignJobs() {
  for (const slot of slots.filter(({ isReady, job }) => isReady && !job)) {
    const index = queue.findIndex((job) => job.isUrgent || !slot.onlyUrgent);
    if (index >= 0) {
      [slot.job] = queue.splice(index, 1);
      slot.worker?.postMessage(slot.job);
    }
  }
}
