// The entry point of a worker, which runs the solver, the coach and the generator without Bevy.

import start from "./keymaze-jobs.js";

await start().catch(reportError);
