// A worker: the solver, the coach and the generator, without Bevy.

import start from "./keymaze-jobs.js";

await start().catch(reportError);
