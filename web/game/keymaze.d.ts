// wasm-bindgen writes keymaze.js.
export default function start(options: { module_or_path: Response }): Promise<unknown>;
