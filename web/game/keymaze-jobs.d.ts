// wasm-bindgen writes keymaze-jobs.js.
export default function start(): Promise<unknown>;
