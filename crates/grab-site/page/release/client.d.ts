// What start.js uses of the script that wasm-bindgen writes.

export default function start(options: { module_or_path: Response }): Promise<unknown>;
