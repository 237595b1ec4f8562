// A small pool of workers for jobs. One is kept for urgent jobs, so a slow par holds up no hint.

/**
 * @typedef {{number: number, text: string, isUrgent: boolean, givesUp: boolean}} Job
 * @typedef {{worker?: Worker, isReady: boolean, job?: Job, onlyUrgent: boolean, failedLoads: number}} Seat
 */

/** Most jobs end sooner than a new worker would start, so one that is cancelled gets this long to do so. */
const GRACE_MILLISECONDS = 150;
/** A worker that can't be loaded is tried again after a second, then after two, and so on up to this many. */
const MOST_SECONDS_BETWEEN_LOADS = 30;

/** @type {Seat[]} */
const seats = [false, false, true].map((onlyUrgent) => ({ isReady: false, onlyUrgent, failedLoads: 0 }));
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
export function listen(progress, answer) {
  onProgress = progress;
  onAnswer = answer;
  seats.forEach(hire);
}

/**
 * @param {number} number
 * @param {string} text
 * @param {boolean} isUrgent
 */
export function start(number, text, isUrgent) {
  queue.push({ number, text, isUrgent, givesUp: false });
  handOut();
}

/**
 * A worker can't be interrupted, only ended.
 * @param {number} number
 */
export function cancel(number) {
  queue = queue.filter((job) => job.number !== number);
  setTimeout(() => seats.filter((seat) => seat.job?.number === number).forEach(hire), GRACE_MILLISECONDS);
}

/** @param {Seat} seat */
function hire(seat) {
  seat.worker?.terminate();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  Object.assign(seat, { worker, isReady: false, job: undefined });
  worker.addEventListener("message", ({ data }) => seat.worker === worker && hear(seat, data));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    if (seat.worker === worker) {
      recover(seat);
    }
  });
}

/**
 * @param {Seat} seat
 * @param {{progress?: {reached: number, most?: number}, answer?: string}} message With neither, the worker has started.
 */
function hear(seat, { progress, answer }) {
  const { job } = seat;
  if (job && progress !== undefined) {
    return onProgress(job.number, progress.reached, progress.most);
  }
  Object.assign(seat, { isReady: true, job: undefined, failedLoads: 0 });
  if (job && answer !== undefined) {
    onAnswer(job.number, answer);
  }
  handOut();
}

/**
 * A phone may have less memory than a job's budget. The job is then run with none, and so answers "undecided".
 * A job that fails even so is left unanswered, and the game goes on without it.
 * @param {Seat} seat
 */
function recover(seat) {
  if (!seat.isReady) {
    seat.failedLoads += 1;
    setTimeout(() => hire(seat), 1000 * Math.min(seat.failedLoads, MOST_SECONDS_BETWEEN_LOADS));
    return;
  }
  if (seat.job && !seat.job.givesUp) {
    queue.unshift({ ...seat.job, givesUp: true });
  }
  hire(seat);
}

function handOut() {
  for (const seat of seats.filter(({ isReady, job }) => isReady && !job)) {
    const index = queue.findIndex((job) => job.isUrgent || !seat.onlyUrgent);
    if (index >= 0) {
      [seat.job] = queue.splice(index, 1);
      seat.worker?.postMessage(seat.job);
    }
  }
}
