// The entry point of a worker, which runs the solver, the coach and the generator without Bevy.

import start from "./keymaze-jobs.js";

// The first message is the compiled module, which all workers share.
addEventListener("message", ({ data }) => start({ module_or_path: data }).catch(reportError), { once: true });
